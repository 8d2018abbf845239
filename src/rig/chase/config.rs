//! What the game tells a chase camera.

use crate::config::{Checked, choice, config};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Angle, Interval, Quat, Vec3, atan2, vec3};
use crate::rig::input::input;
use crate::shot::zoomed;
use crate::solve::rate_of;
use crate::view::{Lens, Pose};

/// A view is top-down if the square of its slope is over this, which is about 70°.
const TOP_DOWN: f32 = 8.0;
/// Speed widens half of the field of view to no more than this, in radians.
const WIDEST_HALF: f32 = 1.5;

choice! {
    /// How much of its target's rotation the arm of a [`Chase`] takes.
    #[derive(Default)]
    pub enum Binding as "BINDING" {
        /// All of it, for a plane or a spaceship.
        Whole,
        /// The yaw and the pitch, so that the horizon stays level.
        #[default]
        NoRoll,
        /// The yaw alone, for a car or a boat that pitches.
        Yaw,
        /// None: the arm is in world axes.
        World,
    }
}

config! {
    /// Rides an arm that turns with a car, a plane or a ship.
    ///
    /// The input is a [`ChaseInput`]. The arm's space is the target's, as far as `binding` says.
    pub struct Chase {
        /// The way from the target to the camera at rest, in the arm's space.
        arm: Vec3 [offset] = vec3(0.0, 2.0, 6.0),
        /// The way from the target to the point that the camera looks at, in the arm's space.
        aim: Vec3 [offset] = vec3(0.0, 1.0, 0.0),
        /// How much of the target's rotation the arm's space takes.
        binding: Binding = Binding::NoRoll,
        /// The time constants of the camera's position: to the side, up, and along the arm's space.
        damping: Vec3 [time] = vec3(0.1, 0.2, 0.15),
        /// The time constant of the rotation of the arm's space.
        turn_damping: f32 [time] = 0.25,
        /// Whether all the damping is by critically damped springs, which trail as far but start
        /// and stop gently.
        spring: bool = true,
        /// The farthest that the camera lags on each axis, and that it looks ahead. The lag eases
        /// into this limit from half of it.
        max_lag: f32 [length] = 2.0,
        /// How far the arm leans from the target's nose to its direction of travel.
        drift: f32 [0 to 1 One] = 0.0,
        /// Under this speed, that lean fades to none.
        drift_speed: f32 [0.001 to 1e6 MetresPerSecond] = 5.0,
        /// The share of the target's bank that the camera takes, where the binding leaves it out.
        /// Past a quarter turn it fades again, so a whole roll has no jump.
        bank: f32 [-1 to 1 One] = 0.0,
        /// How much speed adds to the vertical field of view of a perspective lens.
        widen: f32 [half_turn] = 0.0,
        /// The speeds at which that starts, and at which it is whole.
        widen_speeds: Interval [0 to 1e6 MetresPerSecond] = Interval::new(10.0, 60.0),
        /// Follows the point that the target will reach in this time. 0 turns it off.
        look_ahead: f32 [time] = 0.0,
        /// The time constant of the velocity that `drift`, `widen` and `look_ahead` go by.
        velocity_damping: f32 [time] = 0.3,
        /// How long an inherited heading takes to become the camera's own.
        inherit_time: f32 [time] = 1.0,
        /// What the camera sees at rest.
        lens: Lens = Lens::default(),
    }
}

impl Chase {
    pub(super) fn params(&self) -> Checked<ChaseParams> {
        let config @ Self { arm, aim, binding, lens, .. } = self.checked()?;
        let way = (aim - arm).flush();
        let way = if way.length() < 1e-3 { -Vec3::Z } else { way };
        let ground = Lane::sqrt(way.ground_squared());
        let (tilt, sight) = if way.y * way.y > way.ground_squared() * TOP_DOWN {
            (Angle::along(way.y, ground, Angle::ZERO), Vec3::Z * -way.length())
        } else {
            (Angle::ZERO, vec3(0.0, way.y, -ground))
        };
        let heading = Angle::along(-way.x, -way.z, Angle::ZERO);

        let half = atan2(lens.half_size().y, 1.0);
        let wide = Angle::from_radians(Lane::min(half + config.widen * 0.5, WIDEST_HALF));
        let scale = zoomed(&lens, wide.sin / wide.cos).0.half_size().y / lens.half_size().y;
        let widens = config.widen > 0.0 && !lens.orthographic && scale > 1.0;
        let speeds = config.widen_speeds;
        Ok(ChaseParams {
            aim: (arm + way).flush(),
            gimbal: Quat::level(heading.into(), tilt.into()).flush(),
            sight: sight.flush(),
            anchor_height: Lane::max(aim.y, 0.0),
            whole: binding == Binding::Whole,
            levelled: matches!(binding, Binding::NoRoll | Binding::Yaw),
            pitched: matches!(binding, Binding::Whole | Binding::NoRoll),
            rates: config.damping.map(rate_of),
            turn_rate: rate_of(config.turn_damping),
            spring: config.spring,
            max_lag: config.max_lag,
            drift: config.drift.keep(binding != Binding::World),
            drift_speed: config.drift_speed,
            bank: config.bank.keep(binding != Binding::Whole),
            widening: (scale - 1.0).keep(widens),
            widen_from: speeds.min,
            per_widen_speed: 1.0 / Lane::max(speeds.max - speeds.min, 1e-3),
            look_ahead: config.look_ahead,
            velocity_rate: rate_of(config.velocity_damping),
            inherit_rate: rate_of(config.inherit_time),
            lens,
        })
    }
}

input! {
    /// One frame's input to a [`Chase`].
    #[derive(Default)]
    pub struct ChaseInput<L> {
        /// Where the target is, and how it is turned. It faces as a camera does.
        pub target: Pose<L>,
        /// Whether the camera is in front, and looks back. Each change is a cut.
        pub look_back: L::Mask,
        /// The target's velocity over the ground, or zero. Only a camera that settles takes it, so as
        /// to start with its lag and its field of view.
        pub velocity: Vec3<L>,
    }
}

impl<L: Lane> ChaseInput<L> {
    /// The input for a target at this pose, which faces along its -Z.
    pub const fn new(target: Pose<L>) -> Self {
        Self { target, look_back: L::Mask::NONE, velocity: Vec3::ZERO }
    }

    /// With this velocity, in metres a second.
    #[must_use]
    pub const fn velocity(self, velocity: Vec3<L>) -> Self {
        Self { velocity, ..self }
    }

    /// Looking back, or not.
    #[must_use]
    pub const fn look_back(self, look_back: L::Mask) -> Self {
        Self { look_back, ..self }
    }
}

lanes! {
    #[repr(C)]
    pub struct ChaseParams<L> {
        pub(super) aim: Vec3<L>,
        /// The axes, in the arm's space, that the camera yaws and pitches in. A top-down camera's
        /// are pitched with it, or a little lag would spin its picture round.
        pub(super) gimbal: Quat<L>,
        /// From the eye at rest to the aim, in those axes. Z is negative.
        pub(super) sight: Vec3<L>,
        pub(super) anchor_height: L,
        pub(super) whole: L::Mask,
        /// Whether the binding takes the yaw and leaves out the roll.
        pub(super) levelled: L::Mask,
        pub(super) pitched: L::Mask,
        pub(super) rates: Vec3<L>,
        pub(super) turn_rate: L,
        pub(super) spring: L::Mask,
        pub(super) max_lag: L,
        pub(super) drift: L,
        pub(super) drift_speed: L,
        pub(super) bank: L,
        /// How much the lens's tangents grow at full speed, as a share.
        pub(super) widening: L,
        pub(super) widen_from: L,
        pub(super) per_widen_speed: L,
        pub(super) look_ahead: L,
        pub(super) velocity_rate: L,
        pub(super) inherit_rate: L,
        pub(super) lens: Lens<L>,
    }
}
