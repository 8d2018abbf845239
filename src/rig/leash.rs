//! A camera that its target drags on a rod.

use super::{Rig, SavedState};
use crate::assets::Assets;
use crate::config::config;
use crate::debug::{Kind, Sink, arc, screen_mark};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Angle, Interval, Quat, Vec2, Vec3, smoothstep};
use crate::rig::input::input;
use crate::shot::Shot;
use crate::solve::{Decay, has_reach, leash_arm, rate_of};
use crate::status::Status;
use crate::view::{Lens, Pose};

config! {
    /// Keeps its distance from the target, and turns only as much as the target drags it round.
    ///
    /// The input is a [`LeashInput`].
    pub struct Leash {
        /// From the camera to the target; with an orthographic lens, the depth. A shorter rod
        /// swings round sooner.
        distance: f32 [0.001 to 1e6 Metres] = 6.0,
        /// The camera's pitch, until the player tilts it. Negative looks down.
        pitch: f32 [pitch] = -0.3,
        /// The yaw before the target first moves. Positive is to the left.
        start_yaw: f32 [angle] = 0.0,
        /// Where the target goes on the screen, exactly.
        screen: Vec2 [screen] = Vec2::ZERO,
        /// What the camera sees.
        lens: Lens = Lens::default(),
        /// How long an inherited pitch and distance take to become the camera's own.
        inherit_time: f32 [time] = 1.0,
        /// How far down and up the player can tilt it. They are widened to take in `pitch`.
        pitch_limits: Interval [pitch] = Interval::new(-1.3, 0.5),
    }
}

input! {
    /// One frame's input to a [`Leash`].
    #[derive(Default)]
    pub struct LeashInput<L> {
        /// The target's position.
        pub target: Vec3<L>,
        /// How far the player turns the camera in this frame, in radians to the left.
        pub turn: L,
        /// How far the player tilts the camera in this frame, in radians. Positive looks up.
        pub tilt: L [since 2],
    }
}

impl<L: Lane> LeashInput<L> {
    /// The input for a target at this position, and a turn in radians to the left.
    pub const fn new(target: Vec3<L>, turn: L) -> Self {
        Self { target, turn, tilt: L::ZERO }
    }

    /// With this tilt, in radians upward.
    #[must_use]
    pub const fn tilt(self, tilt: L) -> Self {
        Self { tilt, ..self }
    }
}

lanes! {
    #[repr(C)]
    struct Rod<L> {
        /// From the target to the eye at a heading of zero.
        arm: Vec3<L>,
        /// One over the arm's length on the ground; 0 if it is vertical.
        curvature: L,
        pitch: Angle<L>,
    }
}

lanes! {
    #[repr(C)]
    pub struct LeashParams<L> {
        rod: Rod<L>,
        start: Angle<L>,
        lens: Lens<L>,
        inherit_rate: L,
        /// The player's tilts that the limits allow.
        tilts: Interval<L>,
    }
}

lanes! {
    #[repr(C)]
    pub struct LeashState<L> {
        target: Vec3<L>,
        heading: Angle<L>,
        /// How much is left of the inherited pitch and distance, from 1 to 0.
        inherited_left: L,
        inherited_pitch: Angle<L>,
        inherited_distance: L,
        /// Whether they outlast the next settling.
        inheriting: L::Mask,
        /// How far the player has tilted it from the config's pitch, in radians.
        tilt: L,
    }
}

impl Rig for Leash {
    const NAME: &'static str = "leash";
    const STATE_VERSION: u32 = 3;
    const RIDING_NAME: Option<&'static str> = Some("riding-leash");
    type Params<L: Lane> = LeashParams<L>;
    type State<L: Lane> = LeashState<L>;
    type Input<L: Lane> = LeashInput<L>;

    fn prepare(&self) -> Result<LeashParams, ConfigError> {
        let config = self.checked()?;
        let Self { pitch, pitch_limits: Interval { min, max }, lens, .. } = config;
        let tilts = Interval::new(Lane::min(min - pitch, 0.0), Lane::max(max - pitch, 0.0));
        let pitch = angle(pitch);
        Ok(LeashParams {
            rod: Rod::new(leash_arm(&lens, config.screen, config.distance, pitch), pitch),
            start: angle(config.start_yaw).renormalized(),
            lens,
            inherit_rate: rate_of(config.inherit_time),
            tilts,
        })
    }

    fn input_at(hero: Vec3) -> Option<LeashInput> {
        Some(LeashInput::new(hero, 0.0))
    }

    fn start(params: &LeashParams) -> LeashState {
        LeashState { heading: params.start, inherited_pitch: Angle::ZERO, ..Record::ZEROED }
    }

    fn upgrade(version: u32, saved: &mut SavedState<'_>) -> Option<LeashState> {
        let (target, heading) = saved.read()?;
        let (inherited_left, inherited_pitch, inherited_distance, inheriting) =
            if version > 1 { saved.read()? } else { (0.0, Angle::ZERO, 0.0, false) };
        Some(LeashState {
            target,
            heading,
            inherited_left,
            inherited_pitch,
            inherited_distance,
            inheriting,
            tilt: 0.0,
        })
    }

    fn inherit(_: &LeashParams, state: &mut LeashState, on_screen: &Shot) {
        let Pose { position, rotation } = on_screen.pose;
        (state.heading, state.inherited_pitch) = (rotation.heading(), rotation.elevation());
        let distance = (on_screen.target - position).flush().length();
        (state.inherited_distance, state.inheriting) = (Lane::min(distance, MAX_COORDINATE), true);
    }

    #[inline]
    fn settle<L: Lane>(
        params: &LeashParams<L>,
        state: &mut LeashState<L>,
        input: &LeashInput<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        state.target = input.target;
        (state.inherited_left, state.inheriting) = (L::ONE.keep(state.inheriting), L::Mask::NONE);
        steer(params, state, input)
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &LeashParams<L>,
        state: &mut LeashState<L>,
        input: &LeashInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let tilted = (!state.tilt.equals(0.0).all()).then(|| tilted_rod(params, state.tilt));
        let rod = tilted.as_ref().unwrap_or(&params.rod);
        state.heading = dragged(rod, state.heading, input.target - state.target);
        state.target = input.target;
        if state.inherited_left.greater(0.0).any() {
            let left = state.inherited_left - params.inherit_rate * dt;
            state.inherited_left = left.keep(left.greater(1e-4));
        }
        steer(params, state, input)
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &LeashParams<L>, state: &LeashState<L>) -> Shot<L> {
        let (mut arm, mut pitch) = (params.rod.arm, params.rod.pitch);
        if (state.inherited_left.greater(0.0) | !state.tilt.equals(0.0)).any() {
            (arm, pitch) = shown_rod(params, state);
        }
        let rotation = Quat::level(state.heading.into(), pitch.into());
        let position = state.target + state.heading.yaw(arm);
        Shot::new(Pose::new(position, rotation), params.lens, state.target)
    }

    fn hero_mut<'a>(&self, input: &'a mut LeashInput) -> Option<&'a mut Vec3> {
        Some(&mut input.target)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    #[inline(always)]
    fn rider<L: Lane>(input: &LeashInput<L>) -> Vec3<L> {
        input.target
    }

    #[inline]
    fn teleport<L: Lane>(_: &LeashParams<L>, state: &mut LeashState<L>, delta: Vec3<L>) {
        state.target = (state.target + delta).flush();
    }

    fn draw(params: &LeashParams, state: &LeashState, _: &dyn Assets, sink: &mut dyn Sink) {
        let shot = Self::shot(params, state);
        shot.draw(sink);
        let view = shot.pose.rotation.basis().to_view(shot.target - shot.pose.position);
        screen_mark(sink, params.lens.screen_of(view));
        let arm = tilted_rod(params, state.tilt).arm;
        let (center, reach) = (state.target + Vec3::Y * arm.y, Lane::sqrt(arm.ground_squared()));
        arc(
            sink,
            Kind::BoomLimit,
            center,
            [Vec3::X * reach, Vec3::Z * reach],
            [0.0, core::f32::consts::TAU],
        );
    }
}

impl<L: Lane> Rod<L> {
    #[inline(never)]
    fn new(arm: Vec3<L>, pitch: Angle<L>) -> Self {
        let reach = arm.ground_squared().max(1e-30).sqrt();
        Self { arm, curvature: (L::ONE / reach).keep(has_reach(arm)), pitch }
    }
}

/// One copy of the sine serves all, to save flash.
#[inline(never)]
fn angle<L: Lane>(radians: L) -> Angle<L> {
    Angle::from_radians(radians)
}

/// The rod as the player has tilted it.
#[inline(never)]
fn tilted_rod<L: Lane>(params: &LeashParams<L>, tilt: L) -> Rod<L> {
    let (Rod { arm, pitch, .. }, turn) = (params.rod, angle(params.tilts.clamp(tilt)));
    let Angle { sin, cos } = pitch + turn;
    let tilted = Rod::new(turn.pitch(arm).flush(), Angle { sin: sin.flush(), cos: cos.flush() });
    tilt.equals(0.0).select(params.rod, tilted)
}

/// That arm and pitch, or those on the way to them from the inherited ones.
#[inline(never)]
fn shown_rod<L: Lane>(params: &LeashParams<L>, state: &LeashState<L>) -> (Vec3<L>, Angle<L>) {
    let (rod, inherits) = (tilted_rod(params, state.tilt), state.inherited_left.greater(0.0));
    if !inherits.any() {
        return (rod.arm, rod.pitch);
    }
    let weight = smoothstep(state.inherited_left);
    let mix = |own: L, inherited: L| own + (inherited - own) * weight;
    let (own, inherited) = (rod.pitch, state.inherited_pitch);
    let pitch = Angle::along(mix(own.sin, inherited.sin), mix(own.cos, inherited.cos), Angle::ZERO);
    let scale = mix(L::ONE, state.inherited_distance / rod.arm.length().max(1e-9));
    inherits.select(((pitch - own).pitch(rod.arm) * scale, pitch), (rod.arm, own))
}

/// The heading after the target `moved` in a straight line, however many frames that took.
///
/// The eye runs along a tractrix: the tangent of half the rod's angle to the path decays with the
/// distance covered, as a damped value does with time.
#[inline(always)]
fn dragged<L: Lane>(rod: &Rod<L>, heading: Angle<L>, moved: Vec3<L>) -> Angle<L> {
    let covered = moved.ground_squared().sqrt();
    let Decay { gain, drag } = Decay::new(rod.curvature, covered);
    let rod = heading.yaw(rod.arm) * (rod.curvature * rod.curvature * drag);
    let sin = (rod.x * moved.z - rod.z * moved.x).flush();
    let cos = L::splat(2.0) - gain - (rod.x * moved.x + rod.z * moved.z);
    // These give half of the turn, not yet of unit length.
    let half = Angle { sin, cos };
    let sum = heading + (half + half);
    sin.equals(0.0).select(heading, Angle::along(sum.sin, sum.cos, heading))
}

/// Takes the player's turn and tilt.
#[inline(always)]
fn steer<L: Lane>(
    params: &LeashParams<L>,
    state: &mut LeashState<L>,
    input: &LeashInput<L>,
) -> Status<L> {
    if (input.turn.equals(0.0) & input.tilt.equals(0.0)).all() {
        return Status::OK;
    }
    // One camera saves flash by a call, which would cost a batch time.
    if L::WIDTH == 1 {
        return steered_apart(&params.tilts, state, input.turn, input.tilt);
    }
    steered(&params.tilts, state, (input.turn, Angle::from_radians(input.turn)), input.tilt)
}

#[inline(never)]
fn steered_apart<L: Lane>(
    tilts: &Interval<L>,
    state: &mut LeashState<L>,
    turn: L,
    tilt: L,
) -> Status<L> {
    steered(tilts, state, (turn, angle(turn)), tilt)
}

#[inline(always)]
fn steered<L: Lane>(
    tilts: &Interval<L>,
    state: &mut LeashState<L>,
    (turn, by): (L, Angle<L>),
    tilt: L,
) -> Status<L> {
    state.heading = turn.equals(0.0).select(state.heading, (state.heading + by).renormalized());
    if tilt.equals(0.0).all() {
        return Status::OK;
    }
    let wanted = tilts.clamp(state.tilt) + tilt;
    let allowed = tilts.clamp(wanted);
    state.tilt = tilt.equals(0.0).select(state.tilt, allowed.flush());
    Status::when(!allowed.equals(wanted), Status::PITCH_LIMITED)
}
