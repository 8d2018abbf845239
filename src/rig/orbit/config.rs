//! What the game tells an orbit camera.

use crate::config::{Checked, config, require};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, Vec2, Vec3, vec2, vec3};
use crate::rig::input::input;
use crate::solve::rate_of;
use crate::view::Lens;

config! {
    /// Third-person and first-person control from a stick or a mouse.
    ///
    /// The input is an [`OrbitInput`].
    pub struct Orbit {
        /// The way from the target to the point that the camera goes round, in world axes.
        pivot: Vec3 [offset] = vec3(0.0, 1.5, 0.0),
        /// How far the camera is to the right of the pivot and above it, in its own axes.
        shoulder: Vec2 [offset] = Vec2::ZERO,
        /// How far the camera is behind the pivot before any zoom.
        distance: f32 [length] = 5.0,
        /// How far the zoom can take the distance. An orthographic lens scales with it.
        distance_limits: Interval [length] = Interval::new(0.5, 50.0),
        /// The yaw at the start. Positive is to the left.
        start_yaw: f32 [angle] = 0.0,
        /// The pitch at the start and after recentring. Negative looks down.
        pitch: f32 [pitch] = -0.25,
        /// The range of the yaw. With none, the camera goes all the way round.
        yaw_limits: Option<Interval> [turn] = None,
        /// The range of the pitch.
        pitch_limits: Interval [pitch] = Interval::new(-1.4, 1.2),
        /// The turn at a stick deflection of 1. Negative inverts an axis.
        stick_speed: Vec2 [-1e6 to 1e6 RadiansPerSecond] = vec2(3.0, 2.0),
        /// The turn for one unit of mouse motion. Negative inverts an axis.
        mouse_sensitivity: Vec2 [angle] = vec2(0.002, 0.002),
        /// The time constant of following the target.
        damping: f32 [time] = 0.1,
        /// The time constant of the yaw and the pitch.
        turn_damping: f32 [time] = 0.0,
        /// The time constant of the distance and the shoulder.
        zoom_damping: f32 [time] = 0.15,
        /// Whether the camera swings behind a moving target when the player leaves it alone.
        recenter: bool = false,
        /// How long after the last turn recentring may start.
        recenter_delay: f32 [time] = 1.5,
        /// The time constant of recentring, which is a critically damped spring.
        recenter_damping: f32 [time] = 0.8,
        /// The ground speed above which the target counts as moving.
        recenter_speed: f32 [0 to 1e6 MetresPerSecond] = 0.5,
        /// The time constant with which a pose that was taken over becomes an orbit.
        take_over_damping: f32 [time] = 0.3,
        /// What the camera sees.
        lens: Lens = Lens::default(),
        /// Whether `damping`, `turn_damping` and `zoom_damping` are critically damped springs,
        /// which trail as far but start and stop gently.
        spring: bool = false,
        /// Whether recentring goes by the input's `facing`, and not by the way that the target moves.
        /// With a `recenter_speed` of 0, it then turns for a target that stands still too.
        recenter_on_facing: bool = false,
    }
}

impl Orbit {
    /// A level camera at the pivot, with no zoom and no damping.
    pub fn first_person() -> Self {
        Self::default()
            .distance(0.0)
            .distance_limits(Interval::new(0.0, 0.0))
            .pitch(0.0)
            .pitch_limits(Interval::new(-1.55, 1.55))
            .damping(0.0)
    }

    pub(super) fn params(&self) -> Checked<OrbitParams> {
        let config = self.checked()?;
        let params = OrbitParams {
            pivot: config.pivot,
            shoulder: config.shoulder,
            distance: config.distance,
            distance_limits: config.distance_limits,
            yaw_is_limited: config.yaw_limits.is_some(),
            yaw_limits: config.yaw_limits.unwrap_or_default(),
            pitch_limits: config.pitch_limits,
            stick_speed: config.stick_speed,
            mouse_sensitivity: config.mouse_sensitivity,
            follow_rate: rate_of(config.damping),
            turn_rate: rate_of(config.turn_damping),
            zoom_rate: rate_of(config.zoom_damping),
            recenter: config.recenter,
            recenter_delay: config.recenter_delay,
            recenter_rate: rate_of(config.recenter_damping),
            recenter_speed: config.recenter_speed,
            take_over_rate: rate_of(config.take_over_damping),
            rest: vec2(config.start_yaw, config.pitch),
            lens: config.lens,
            spring: config.spring,
            recenter_on_facing: config.recenter_on_facing,
        };
        let Interval { min, max } = params.distance_limits;
        require(
            params.lens_at(min).is_usable() && params.lens_at(max).is_usable(),
            "distance_limits",
            "such that the orthographic lens scales to between 1 mm and 1e6 m",
        )?;
        Ok(params)
    }
}

input! {
    /// One frame's input to an [`Orbit`].
    #[derive(Default)]
    pub struct OrbitInput<L> {
        /// The target's position.
        pub target: Vec3<L>,
        /// The stick's deflection, a rate. +X looks right and +Y looks up.
        pub stick: Vec2<L>,
        /// The mouse's motion in this frame. +X looks right and +Y looks up.
        pub mouse: Vec2<L>,
        /// How much farther away the camera goes in this frame, in metres.
        pub zoom: L as length,
        /// The way that the hero faces, of any length, for `recenter_on_facing`. Zero is none.
        pub facing: Vec3<L> as direction [since 2],
    }
}

impl<L: Lane> OrbitInput<L> {
    /// The input for a target at this position, with the controls at rest.
    pub const fn new(target: Vec3<L>) -> Self {
        Self { target, stick: Vec2::ZERO, mouse: Vec2::ZERO, zoom: L::ZERO, facing: Vec3::ZERO }
    }

    /// With this deflection of the stick.
    #[must_use]
    pub const fn stick(self, stick: Vec2<L>) -> Self {
        Self { stick, ..self }
    }

    /// With this motion of the mouse.
    #[must_use]
    pub const fn mouse(self, mouse: Vec2<L>) -> Self {
        Self { mouse, ..self }
    }

    /// With this change of distance, in metres.
    #[must_use]
    pub const fn zoom(self, zoom: L) -> Self {
        Self { zoom, ..self }
    }

    /// With the hero facing this way.
    #[must_use]
    pub const fn facing(self, facing: Vec3<L>) -> Self {
        Self { facing, ..self }
    }
}

lanes! {
    #[repr(C)]
    pub struct OrbitParams<L> {
        pub(super) pivot: Vec3<L>,
        pub(super) shoulder: Vec2<L>,
        pub(super) distance: L,
        pub(super) distance_limits: Interval<L>,
        pub(super) yaw_is_limited: L::Mask,
        pub(super) yaw_limits: Interval<L>,
        pub(super) pitch_limits: Interval<L>,
        pub(super) stick_speed: Vec2<L>,
        pub(super) mouse_sensitivity: Vec2<L>,
        pub(super) follow_rate: L,
        pub(super) turn_rate: L,
        pub(super) zoom_rate: L,
        pub(super) recenter: L::Mask,
        pub(super) recenter_delay: L,
        pub(super) recenter_rate: L,
        pub(super) recenter_speed: L,
        pub(super) take_over_rate: L,
        /// The yaw at the start, and the pitch at rest.
        pub(super) rest: Vec2<L>,
        pub(super) lens: Lens<L>,
        pub(super) spring: L::Mask,
        pub(super) recenter_on_facing: L::Mask,
    }
}

impl<L: Lane> OrbitParams<L> {
    /// Distance alone would not zoom an orthographic lens.
    #[inline(always)]
    pub(super) fn lens_at(&self, distance: L) -> Lens<L> {
        let zooms = self.lens.orthographic & self.distance.greater(0.0);
        if !zooms.any() {
            return self.lens;
        }
        let scale = self.distance_limits.clamp(distance) / self.distance.max(1e-9);
        zooms.select(self.lens.scaled(scale), self.lens)
    }
}
