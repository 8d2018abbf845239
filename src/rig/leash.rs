//! A camera that its target drags on a rod.

use super::{Rig, SavedState};
use crate::assets::Assets;
use crate::config::config;
use crate::debug::{Kind, Sink, arc, screen_mark};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Angle, Quat, Vec2, Vec3, smoothstep};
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
        /// The camera's pitch. Negative looks down.
        pitch: f32 [pitch] = -0.3,
        /// The yaw before the target first moves. Positive is to the left.
        start_yaw: f32 [angle] = 0.0,
        /// Where the target goes on the screen, exactly.
        screen: Vec2 [screen] = Vec2::ZERO,
        /// What the camera sees.
        lens: Lens = Lens::default(),
        /// How long an inherited pitch and distance take to become the camera's own.
        inherit_time: f32 [time] = 1.0,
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
    }
}

impl<L: Lane> LeashInput<L> {
    /// The input for a target at this position, and a turn in radians to the left.
    pub const fn new(target: Vec3<L>, turn: L) -> Self {
        Self { target, turn }
    }
}

lanes! {
    #[repr(C)]
    pub struct LeashParams<L> {
        /// From the target to the eye at a heading of zero.
        arm: Vec3<L>,
        /// One over the arm's length on the ground; 0 if it is vertical.
        curvature: L,
        pitch: Angle<L>,
        start: Angle<L>,
        lens: Lens<L>,
        inherit_rate: L,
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
    }
}

impl Rig for Leash {
    const NAME: &'static str = "leash";
    const STATE_VERSION: u32 = 2;
    const RIDING_NAME: Option<&'static str> = Some("riding-leash");
    type Params<L: Lane> = LeashParams<L>;
    type State<L: Lane> = LeashState<L>;
    type Input<L: Lane> = LeashInput<L>;

    fn prepare(&self) -> Result<LeashParams, ConfigError> {
        let Self { distance, pitch, start_yaw, screen, lens, inherit_time } = self.checked()?;
        let (pitch, start) = (Angle::from_radians(pitch), Angle::from_radians(start_yaw));
        let arm = leash_arm(&lens, screen, distance, pitch);
        let curvature = if has_reach(arm) { 1.0 / Lane::sqrt(arm.ground_squared()) } else { 0.0 };
        let inherit_rate = rate_of(inherit_time);
        Ok(LeashParams { arm, curvature, pitch, start: start.renormalized(), lens, inherit_rate })
    }

    fn input_at(hero: Vec3) -> Option<LeashInput> {
        Some(LeashInput::new(hero, 0.0))
    }

    fn start(params: &LeashParams) -> LeashState {
        LeashState { heading: params.start, inherited_pitch: Angle::ZERO, ..Record::ZEROED }
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<LeashState> {
        let (target, heading) = saved.read()?;
        Some(LeashState { target, heading, inherited_pitch: Angle::ZERO, ..Record::ZEROED })
    }

    fn inherit(_: &LeashParams, state: &mut LeashState, on_screen: &Shot) {
        let Pose { position, rotation } = on_screen.pose;
        (state.heading, state.inherited_pitch) = (rotation.heading(), rotation.elevation());
        let distance = (on_screen.target - position).flush().length();
        (state.inherited_distance, state.inheriting) = (Lane::min(distance, MAX_COORDINATE), true);
    }

    #[inline]
    fn settle<L: Lane>(
        _: &LeashParams<L>,
        state: &mut LeashState<L>,
        input: &LeashInput<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        (state.target, state.heading) = (input.target, turned(state.heading, input.turn));
        (state.inherited_left, state.inheriting) = (L::ONE.keep(state.inheriting), L::Mask::NONE);
        Status::OK
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &LeashParams<L>,
        state: &mut LeashState<L>,
        input: &LeashInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let heading = dragged(params, state.heading, input.target - state.target);
        (state.target, state.heading) = (input.target, turned(heading, input.turn));
        if state.inherited_left.greater(0.0).any() {
            let left = state.inherited_left - params.inherit_rate * dt;
            state.inherited_left = left.keep(left.greater(1e-4));
        }
        Status::OK
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &LeashParams<L>, state: &LeashState<L>) -> Shot<L> {
        let (mut arm, mut pitch) = (params.arm, params.pitch);
        if state.inherited_left.greater(0.0).any() {
            (arm, pitch) = inherited_rod(params, state);
        }
        let rotation = Quat::level(state.heading.into(), pitch.into());
        let position = state.target + state.heading.yaw(arm);
        Shot::new(Pose::new(position, rotation), params.lens, state.target)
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
        let (center, reach) =
            (state.target + Vec3::Y * params.arm.y, Lane::sqrt(params.arm.ground_squared()));
        arc(
            sink,
            Kind::BoomLimit,
            center,
            [Vec3::X * reach, Vec3::Z * reach],
            [0.0, core::f32::consts::TAU],
        );
    }
}

/// The arm and the pitch, on their way from the inherited ones to the camera's own.
#[cold]
#[inline(never)]
fn inherited_rod<L: Lane>(params: &LeashParams<L>, state: &LeashState<L>) -> (Vec3<L>, Angle<L>) {
    let weight = smoothstep(state.inherited_left);
    let mix = |own: L, inherited: L| own + (inherited - own) * weight;
    let (own, inherited) = (params.pitch, state.inherited_pitch);
    let pitch = Angle::along(mix(own.sin, inherited.sin), mix(own.cos, inherited.cos), Angle::ZERO);
    let scale = mix(L::ONE, state.inherited_distance / params.arm.length().max(1e-9));
    let arm = (pitch - own).pitch(params.arm) * scale;
    state.inherited_left.greater(0.0).select((arm, pitch), (params.arm, own))
}

/// The heading after the target `moved` in a straight line, however many frames that took.
///
/// The eye runs along a tractrix: the tangent of half the rod's angle to the path decays with the
/// distance covered, as a damped value does with time.
#[inline(always)]
fn dragged<L: Lane>(params: &LeashParams<L>, heading: Angle<L>, moved: Vec3<L>) -> Angle<L> {
    let covered = moved.ground_squared().sqrt();
    let Decay { gain, drag } = Decay::new(params.curvature, covered);
    let rod = heading.yaw(params.arm) * (params.curvature * params.curvature * drag);
    let sin = (rod.x * moved.z - rod.z * moved.x).flush();
    let cos = L::splat(2.0) - gain - (rod.x * moved.x + rod.z * moved.z);
    // These give half of the turn, not yet of unit length.
    let half = Angle { sin, cos };
    let sum = heading + (half + half);
    sin.equals(0.0).select(heading, Angle::along(sum.sin, sum.cos, heading))
}

#[inline(always)]
fn turned<L: Lane>(heading: Angle<L>, turn: L) -> Angle<L> {
    let idle = turn.equals(0.0);
    if idle.all() {
        return heading;
    }
    idle.select(heading, (heading + Angle::from_radians(turn)).renormalized())
}
