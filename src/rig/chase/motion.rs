//! The step of a chase camera.

use super::binding::{Levelling, leaned};
use super::config::{Chase, ChaseInput, ChaseParams};
use super::view::{ChaseView, eased_within};
use crate::assets::Assets;
use crate::debug::{Kind, Sink, point};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::limits::MAX_TIME;
use crate::math::{Angle, Basis, Quat, Vec3, smoothstep, vec3};
use crate::rig::Rig;
use crate::shot::Shot;
use crate::solve::{Damper, TurnLag};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// With no velocity to start from, the lag fades in over this many seconds. At speed it would come
/// within a frame or two.
const LAG_FADE: f32 = 0.5;
/// The most that the arm's space lags, in radians. From half a turn it would go the other way round.
const MAX_TURN_LAG: f32 = 2.5;
/// The fastest that a target is taken to have turned across a teleport, in radians a second.
const WARPED_TURN_RATE: f32 = 4.0;
/// The fastest that the target is taken to go on each axis, in metres a second.
const MAX_SPEED: f32 = 1e4;

lanes! {
    #[repr(C)]
    pub struct ChaseState<L> {
        target: Vec3<L>,
        levelling: Levelling<L>,
        /// The part of the target's rotation that the binding takes.
        bound: Quat<L>,
        /// The target's damped velocity in those axes, where a steady turn does not change it.
        velocity: Vec3<L>,
        velocity_coast: Vec3<L>,
        /// The arm's space, after its lean and its damping.
        space: Quat<L>,
        turn: TurnLag<L>,
        /// From the target to the point that is followed.
        lead: Vec3<L>,
        lead_coast: Vec3<L>,
        /// From that point to the damped one, before the limit.
        lag: Vec3<L>,
        lag_coast: Vec3<L>,
        /// The time since the camera settled.
        age: L,
        /// Whether it settled on a target whose velocity was given.
        under_way: L::Mask,
        /// The yaw from the camera's own heading to the inherited one, in radians.
        inherited: L,
        /// Whether the view is the one on screen, which the next settling inherits.
        inheriting: L::Mask,
        /// Whether the target was teleported, or the camera resumed, since the last step.
        warped: L::Mask,
        looking_back: L::Mask,
        cut: L::Mask,
        view: ChaseView<L>,
        /// From the target to where collision's sweeps start.
        anchor: Vec3<L>,
    }
}

impl Rig for Chase {
    const NAME: &'static str = "chase";
    const RIDING_NAME: Option<&'static str> = Some("riding-chase");
    type Params<L: Lane> = ChaseParams<L>;
    type State<L: Lane> = ChaseState<L>;
    type Input<L: Lane> = ChaseInput<L>;

    fn prepare(&self) -> Result<ChaseParams, ConfigError> {
        self.params()
    }

    fn input_at_pose(hero: Pose, feet: Vec3) -> Option<ChaseInput> {
        Some(ChaseInput::new(Pose::new(feet, hero.rotation)))
    }

    fn hero_mut<'a>(&self, input: &'a mut ChaseInput) -> Option<&'a mut Vec3> {
        Some(&mut input.target.position)
    }

    fn set_velocity(input: &mut ChaseInput, velocity: Vec3) {
        input.velocity = velocity;
    }

    fn start(params: &ChaseParams) -> ChaseState {
        let view = ChaseView::new(params, Quat::IDENTITY, Vec3::ZERO, Vec3::ZERO);
        ChaseState { view, ..at_rest(Pose::IDENTITY) }
    }

    fn inherit(_: &ChaseParams, state: &mut ChaseState, on_screen: &Shot) {
        (state.view.rotation, state.inheriting) = (on_screen.pose.rotation, true);
    }

    #[inline(never)]
    fn settle<L: Lane>(
        params: &ChaseParams<L>,
        state: &mut ChaseState<L>,
        input: &ChaseInput<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        let (on_screen, inheriting) = (state.view.rotation, state.inheriting);
        *state = at_rest(input.target);
        // The first step finds where the arm's space belongs, and the second starts from there.
        Self::step(params, state, input, 0.0, assets);
        join_motion(params, state, input.velocity);
        let heading = |view: Quat<L>| (state.bound.inverse() * view).flush().heading();
        let turn: Angle<L> = heading(on_screen) - heading(state.view.rotation);
        state.inherited = turn.radians().flush().keep(inheriting);
        Self::step(params, state, input, 0.0, assets)
    }

    // One copy serves the usual frame and the rare ones, as it is large.
    #[inline(never)]
    fn step<L: Lane>(
        params: &ChaseParams<L>,
        state: &mut ChaseState<L>,
        input: &ChaseInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let Pose { position, rotation } = input.target;
        let (moved, target) = (position - state.target, rotation.basis());
        (state.target, state.anchor) = (position, (target.up * params.anchor_height).flush());

        let bound = state.levelling.bind(params, (rotation, &target), dt);
        let before = core::mem::replace(&mut state.bound, bound);
        // The move is taken in the axes of the step's middle, where it does not depend on the rate.
        let middle = halfway(before, bound).basis();
        let led = if dt > 0.0 { follow_velocity(params, state, moved, &middle, dt) } else { moved };

        let goal = leaned(params, (bound, &bound.basis()), &target, state.velocity);
        let before = state.space;
        if dt > 0.0 {
            let mut turned = state.turn.moved(before, goal);
            if state.warped.any() {
                // A target that comes back facing another way takes its camera along.
                let usual = turned.limited(L::splat(WARPED_TURN_RATE * dt)).flush();
                (turned, state.warped) = (state.warped.select(usual, turned), L::Mask::NONE);
            }
            state.turn.step(Damper::new(params.turn_rate, params.spring, dt), turned);
            let wound = state.turn.lag.length_squared().greater(MAX_TURN_LAG * MAX_TURN_LAG);
            if wound.any() {
                let limited = state.turn.lag.limited(L::splat(MAX_TURN_LAG)).flush();
                state.turn.lag = wound.select(limited, state.turn.lag);
            }
        }
        state.space = state.turn.behind(goal);
        if dt > 0.0 {
            trail(params, state, led, &halfway(before, state.space).basis(), dt);
        }

        state.age = (state.age + dt).min(2.0 * MAX_TIME);
        (state.cut, state.looking_back) = (state.looking_back ^ input.look_back, input.look_back);
        state.view = view(params, state);
        Status::OK
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &ChaseParams<L>, state: &ChaseState<L>) -> Shot<L> {
        let ChaseView { eye, aim, rotation, up } = state.view;
        let past = (state.velocity.length() - params.widen_from) * params.per_widen_speed;
        let scale = L::ONE + params.widening * smoothstep(past.clamp(0.0, 1.0).flush());
        let (pose, lens) = (Pose::new(state.target + eye, rotation), params.lens.scaled(scale));
        Shot { pose, lens, target: state.target + aim, up, cut: state.cut }
    }

    fn anchor(state: &ChaseState, _: Vec3) -> Option<Vec3> {
        Some(state.target + state.anchor)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    #[inline(always)]
    fn rider<L: Lane>(input: &ChaseInput<L>) -> Vec3<L> {
        input.target.position
    }

    #[inline(always)]
    fn turn_input<L: Lane>(input: &mut ChaseInput<L>, turn: Quat<L>) {
        input.target.rotation = (turn * input.target.rotation).flush();
        input.velocity = (turn * input.velocity).flush();
    }

    fn teleport<L: Lane>(_: &ChaseParams<L>, state: &mut ChaseState<L>, delta: Vec3<L>) {
        (state.target, state.warped) = ((state.target + delta).flush(), L::Mask::ALL);
    }

    fn shift<L: Lane>(_: &mut ChaseParams<L>, state: &mut ChaseState<L>, delta: Vec3<L>) {
        state.target = (state.target + delta).flush();
    }

    fn draw(params: &ChaseParams, state: &ChaseState, _: &dyn Assets, sink: &mut dyn Sink) {
        Self::shot(params, state).draw(sink);
        point(sink, Kind::Target, state.target);
        let rest = ChaseView::new(params, state.bound, Vec3::ZERO, Vec3::ZERO);
        point(sink, Kind::BoomLimit, state.target + rest.eye);
    }
}

/// With no lag, and no view yet.
#[inline(always)]
fn at_rest<L: Lane>(target: Pose<L>) -> ChaseState<L> {
    let Pose { position, rotation } = target;
    let levelling = Levelling::upright(rotation);
    ChaseState { target: position, levelling, bound: rotation, space: rotation, ..Record::ZEROED }
}

/// Gives a camera at rest the lag and the lead that it has at this steady velocity.
#[inline(always)]
fn join_motion<L: Lane>(params: &ChaseParams<L>, state: &mut ChaseState<L>, velocity: Vec3<L>) {
    let velocity = velocity.map(|part| part.clamp(-MAX_SPEED, MAX_SPEED));
    let axes = state.space.basis();
    let ahead =
        axes.to_view(velocity).flush().zip(params.rates, |speed, rate| (speed / rate).flush());
    let ahead = in_world(&axes, ahead);
    state.under_way = velocity.length_squared().greater(0.0);
    state.velocity = state.bound.basis().to_view(velocity).flush();
    state.lead = lead_at(params, velocity);
    state.lag = Vec3::ZERO - ahead;
    state.lag_coast = params.spring.select((ahead * L::splat(0.5)).flush(), Vec3::ZERO);
}

#[inline(always)]
fn lead_at<L: Lane>(params: &ChaseParams<L>, velocity: Vec3<L>) -> Vec3<L> {
    (velocity * params.look_ahead).flush().limited(params.max_lag).flush()
}

/// Axes that turn on every step can pump a lag up, so it is kept within a state's range.
#[inline(always)]
fn in_world<L: Lane>(axes: &Basis<L>, lag: Vec3<L>) -> Vec3<L> {
    axes.to_world(lag).map(|part| part.clamp(-1e7, 1e7).flush())
}

#[inline(always)]
fn halfway<L: Lane>(from: Quat<L>, to: Quat<L>) -> Quat<L> {
    // |from + to|² = 2 + 2·from·to, with the sign that makes that at least 2.
    let dot = from.dot(to);
    let scale = L::ONE / (dot.abs() * 2.0 + 2.0).sqrt();
    let mean = |from: L, to: L| (from * scale + to * scale.copysign(dot)).flush();
    Quat {
        x: mean(from.x, to.x),
        y: mean(from.y, to.y),
        z: mean(from.z, to.z),
        w: mean(from.w, to.w),
    }
}

/// Damps the velocity and the lead, and gives how far the point that is followed has moved.
#[inline(always)]
fn follow_velocity<L: Lane>(
    params: &ChaseParams<L>,
    state: &mut ChaseState<L>,
    moved: Vec3<L>,
    axes: &Basis<L>,
    dt: f32,
) -> Vec3<L> {
    let damper = Damper::new(params.velocity_rate, params.spring, dt);
    let toward = |goal: Vec3<L>, value: Vec3<L>, coast: &mut Vec3<L>| {
        (goal + damper.step(value - goal, coast, Vec3::ZERO)).flush()
    };
    let velocity = moved.map(|part| (part * (1.0 / dt)).clamp(-MAX_SPEED, MAX_SPEED).flush());
    let own = axes.to_view(velocity).flush();
    state.velocity = toward(own, state.velocity, &mut state.velocity_coast);

    let before = state.lead;
    let unspent = before.length_squared() + state.lead_coast.length_squared();
    let leads = (params.look_ahead + unspent).greater(0.0);
    if !leads.any() {
        return moved;
    }
    state.lead = toward(lead_at(params, velocity), before, &mut state.lead_coast);
    leads.select(moved + (state.lead - before), moved)
}

/// Damps the position, on each of these axes by itself.
#[inline(always)]
fn trail<L: Lane>(
    params: &ChaseParams<L>,
    state: &mut ChaseState<L>,
    moved: Vec3<L>,
    axes: &Basis<L>,
    dt: f32,
) {
    let along = |axis: Vec3<L>, rate: L| {
        let mut coast = state.lag_coast.dot(axis).flush();
        let (lag, moved) = (state.lag.dot(axis).flush(), moved.dot(axis).flush());
        (Damper::new(rate, params.spring, dt).step(lag, &mut coast, moved), coast)
    };
    let Vec3 { x, y, z } = params.rates;
    let (x, y, z) = (along(axes.right, x), along(axes.up, y), along(axes.forward, z));
    state.lag = in_world(axes, vec3(x.0, y.0, z.0));
    state.lag_coast = in_world(axes, vec3(x.1, y.1, z.1));
}

#[inline(always)]
fn view<L: Lane>(params: &ChaseParams<L>, state: &ChaseState<L>) -> ChaseView<L> {
    let faded = smoothstep((state.age * (1.0 / LAG_FADE)).min(1.0)).flush();
    let faded = state.under_way.select(L::ONE, faded);
    let (mut space, own) = (state.space, state.space.inverse());
    let lag = (own * state.lag).map(|part| eased_within(part, params.max_lag)) * faded;
    let lead = (own * state.lead).flush() * faded;

    let left = (L::ONE - state.age * params.inherit_rate).max(0.0).flush();
    let inherited = (state.inherited * smoothstep(left)).flush();
    let turns = state.looking_back | !inherited.equals(0.0);
    if turns.any() {
        let yaw = inherited + L::splat(core::f32::consts::PI).keep(state.looking_back);
        space = turns.select((space * Quat::from_axis_angle(Vec3::Y, yaw).flush()).flush(), space);
    }
    ChaseView::new(params, space, lead.flush(), lag.flush())
}
