//! The step of an orbit camera.

use super::config::{Orbit, OrbitInput, OrbitParams};
use super::state::{OrbitState, at_rest, boom, nearest_turn};
use super::take_over::looking;
use crate::assets::Assets;
use crate::debug::{Kind, Sink, arc};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_TIME;
use crate::math::{Quat, Vec3, sin_cos, vec2, vec3};
use crate::rig::{Rig, SavedState};
use crate::shot::{Shot, wrapped};
use crate::solve::{Damped, Damper, Decay};
use crate::status::Status;
use crate::view::Pose;

/// The most that one frame turns, and that the damping falls behind, in radians.
const MAX_TURN: f32 = 1e4;

impl Rig for Orbit {
    const NAME: &'static str = "orbit";
    const STATE_VERSION: u32 = 2;
    const RIDING_NAME: Option<&'static str> = Some("riding-orbit");
    type Params<L: Lane> = OrbitParams<L>;
    type State<L: Lane> = OrbitState<L>;
    type Input<L: Lane> = OrbitInput<L>;

    fn prepare(&self) -> Result<OrbitParams, ConfigError> {
        self.params()
    }

    fn input_at(hero: Vec3) -> Option<OrbitInput> {
        Some(OrbitInput::new(hero))
    }

    fn start(params: &OrbitParams) -> OrbitState {
        at_rest(params, params.pivot, params.rest, params.distance)
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<OrbitState> {
        let (pivot, pivot_lag, angles, angles_lag) = saved.read()?;
        let (arm, arm_lag, unzoomed, idle, foreign, difference): (Vec3, _, _, _, _, _) =
            saved.read()?;
        Some(OrbitState {
            pivot,
            pivot_lag,
            angles,
            angles_lag,
            arm,
            arm_lag,
            unzoomed,
            idle,
            foreign,
            difference,
            zoomed: arm.z,
            ..Record::ZEROED
        })
    }

    fn inherit(params: &OrbitParams, state: &mut OrbitState, on_screen: &Shot) {
        *state = OrbitState {
            inheriting: true,
            ..looking(params, state, on_screen.pose, on_screen.target)
        };
    }

    #[inline]
    fn settle<L: Lane>(
        params: &OrbitParams<L>,
        state: &mut OrbitState<L>,
        input: &OrbitInput<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        let status = Self::step(params, state, input, 0.0, assets);
        (state.pivot_lag, state.angles_lag, state.arm_lag, state.recentring) = Record::ZEROED;
        (state.pivot_coast, state.angles_coast, state.arm_coast, state.foreign_coast) =
            Record::ZEROED;
        (state.foreign, state.inheriting) = (L::ONE.keep(state.inheriting), L::Mask::NONE);
        status
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &OrbitParams<L>,
        state: &mut OrbitState<L>,
        input: &OrbitInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let pivot = (input.target + params.pivot).flush();
        let moved = pivot - state.pivot;
        state.pivot = pivot;
        state.pivot_lag =
            lag(params, params.follow_rate, dt, state.pivot_lag, &mut state.pivot_coast, moved);

        let status = turn(params, state, input, moved, dt);

        let own = state.own_distance(params);
        let held = params.distance_limits.clamp(own);
        let wanted = input.zoom.equals(0.0).select(own, held + input.zoom);
        let distance = params.distance_limits.clamp(wanted);
        // Only the player changes the zoom, so it outlasts a spell at another distance or limit.
        let zooms = !distance.equals(held);
        if zooms.any() {
            (state.unzoomed, state.zoomed) =
                zooms.select((params.distance, distance.flush()), (state.unzoomed, state.zoomed));
        }
        let arm = vec3(params.shoulder.x, params.shoulder.y, distance.flush());
        state.arm_lag =
            lag(params, params.zoom_rate, dt, state.arm_lag, &mut state.arm_coast, arm - state.arm);
        state.arm = arm;

        if state.foreign.greater(0.0).any() {
            let spring = Damper::spring(params.take_over_rate, dt);
            let left = spring.step(state.foreign, &mut state.foreign_coast, L::ZERO);
            (state.foreign, state.foreign_coast) =
                left.greater(1e-6).select((left, state.foreign_coast), Record::ZEROED);
        }
        status | Status::when(!distance.equals(wanted), Status::DISTANCE_LIMITED)
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &OrbitParams<L>, state: &OrbitState<L>) -> Shot<L> {
        let arm = state.arm + state.arm_lag;
        let (mut offset, mut rotation) = boom(state.angles + state.angles_lag, arm);
        let foreign = state.foreign.greater(0.0);
        if foreign.any() {
            let part = state.difference.rotation.map(|part| (part * state.foreign).flush());
            let part = Quat { w: part.w + (L::ONE - state.foreign), ..part }.normalized();
            // From a nearer view it is 1 / distance that eases, as the hero's size does.
            let own = arm.z.max(1e-3);
            let nearer = (state.stretch.min(0.0) * (L::ONE - state.foreign)).flush();
            let stretch = (state.stretch * own / (own + nearer).max(own * 0.05)).flush();
            let apart = state.difference.position - rotation.forward().flush() * stretch;
            let eased = (offset + apart * state.foreign, rotation * part);
            (offset, rotation) = foreign.select(eased, (offset, rotation));
        }
        let position = state.pivot + (state.pivot_lag + offset);
        Shot::new(Pose::new(position, rotation), params.lens_at(arm.z), state.pivot)
    }

    fn hero_mut<'a>(&self, input: &'a mut OrbitInput) -> Option<&'a mut Vec3> {
        Some(&mut input.target)
    }

    fn input_at_feet(feet: Vec3, _: bool) -> Option<OrbitInput> {
        Self::input_at(feet)
    }

    fn input_at_pose(hero: Pose, feet: Vec3) -> Option<OrbitInput> {
        Some(OrbitInput::new(feet).facing(hero.rotation.forward()))
    }

    #[inline(always)]
    fn rider<L: Lane>(input: &OrbitInput<L>) -> Vec3<L> {
        input.target
    }

    #[inline(always)]
    fn turn_input<L: Lane>(input: &mut OrbitInput<L>, turn: Quat<L>) {
        input.facing = (turn * input.facing).flush();
    }

    #[inline]
    fn teleport<L: Lane>(_: &OrbitParams<L>, state: &mut OrbitState<L>, delta: Vec3<L>) {
        state.pivot = (state.pivot + delta).flush();
    }

    fn draw(params: &OrbitParams, state: &OrbitState, _: &dyn Assets, sink: &mut dyn Sink) {
        Self::shot(params, state).draw(sink);
        let (pivot, reach) = (state.pivot + state.pivot_lag, state.arm.z + state.arm_lag.z);
        let angles = state.angles + state.angles_lag;
        let behind = boom(vec2(angles.x, 0.0), Vec3::Z * reach).0;
        let limits = params.pitch_limits;
        arc(sink, Kind::BoomLimit, pivot, [behind, Vec3::Y * -reach], [limits.min, limits.max]);
        if params.yaw_is_limited {
            let ((sin, cos), limits) = (sin_cos(angles.y), params.yaw_limits);
            let (center, axes) = (
                pivot - Vec3::Y * (sin * reach),
                [Vec3::Z, Vec3::X].map(|axis| axis * (cos * reach)),
            );
            arc(sink, Kind::BoomLimit, center, axes, [limits.min, limits.max]);
        }
    }
}

/// Applies the controls, the recentring and the limits to the angles.
#[inline(always)]
fn turn<L: Lane>(
    params: &OrbitParams<L>,
    state: &mut OrbitState<L>,
    input: &OrbitInput<L>,
    moved: Vec3<L>,
    dt: f32,
) -> Status<L> {
    if params.yaw_is_limited.any() {
        // New limits may name the camera's heading by another turn.
        let yaw = nearest_turn(params.yaw_limits, state.angles.x);
        state.angles.x = params.yaw_is_limited.select(yaw, state.angles.x);
    }
    let bounded = |angle: L| angle.clamp(-MAX_TURN, MAX_TURN);
    let rate = input.stick * params.stick_speed;
    let look = (rate * L::splat(dt) + input.mouse * params.mouse_sensitivity).map(bounded);
    let mut wanted = state.angles + vec2(-look.x, look.y);

    let untouched = look.x.equals(0.0) & look.y.equals(0.0);
    state.idle = (state.idle + dt).min(2.0 * MAX_TIME).keep(untouched);
    if dt > 0.0 && (params.recenter | state.recentring.is_under_way()).any() {
        // Only the part of the step that comes after the delay counts.
        let time = (state.idle - params.recenter_delay).min(dt);
        wanted = state.recentring.swing(params, input, wanted, moved, time, dt);
    }

    let yaw = params.yaw_is_limited.select(params.yaw_limits.clamp(wanted.x), wanted.x);
    let angles = vec2(yaw, params.pitch_limits.clamp(wanted.y));
    let behind = lag(
        params,
        params.turn_rate,
        dt,
        state.angles_lag,
        &mut state.angles_coast,
        angles - state.angles,
    );
    state.angles_lag = behind.map(bounded);
    state.angles = vec2(params.yaw_is_limited.select(yaw, wrapped(yaw)), angles.y).flush();
    Status::when(!angles.x.equals(wanted.x), Status::YAW_LIMITED)
        | Status::when(!angles.y.equals(wanted.y), Status::PITCH_LIMITED)
}

/// A lag after the step. With no damping there is none, even in a pause, and nothing to work out.
#[inline(always)]
fn lag<L: Lane, T: Damped<L>>(
    params: &OrbitParams<L>,
    rate: L,
    dt: f32,
    lag: T,
    coast: &mut T,
    moved: T,
) -> T {
    let damped = rate.less(1e11);
    if (damped & !params.spring).all() {
        *coast = T::ZEROED;
        return Decay::new(rate, dt).lag(lag, moved);
    }
    if !damped.any() {
        *coast = T::ZEROED;
        return T::ZEROED;
    }
    let damper = Damper::new(rate.keep(damped), params.spring & damped, dt);
    damped.select(damper.step(lag, coast, moved), T::ZEROED)
}
