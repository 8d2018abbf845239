//! A camera of fixed rotation that keeps a group in view.

use super::{Rig, SavedState};
use crate::assets::Assets;
use crate::config::{choice, config};
use crate::convert::Spatial;
use crate::debug::{Kind, Sink, point};
use crate::error::ConfigError;
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::limits::MAX_STATE;
use crate::math::{Interval, Quat, Rect, Vec2, Vec3, vec3};
use crate::shot::Shot;
use crate::solve::planes::Planes;
use crate::solve::{Damper, FitLimits, Framing, Group, rate_of};
use crate::status::Status;
use crate::targets::Spheres;
use crate::view::{Lens, Pose};

/// Guaranteed targets stay this far in, so that rounding cannot put them over the edge.
const EDGE: f32 = 0.98;

/// From a goal more metres away than this, the eye is rounded too coarsely for [`EDGE`] to cover.
const COARSE: f32 = 100.0;

/// The guarantee takes the distance and the zoom no further, so that the state stays in range.
const MAX_SIZE: f32 = MAX_STATE * 0.5;

/// A join is over when no more than this is left of it.
const NEGLIGIBLE: f32 = 1e-4;

choice! {
    /// How a [`Fit`] camera makes room. With an orthographic lens, each scales the lens.
    #[derive(Default)]
    pub enum FitMethod as "FIT" {
        /// Pans and pulls to the closest position that shows the group.
        #[default]
        Closest,
        /// Centres on the box round the group, and pulls back.
        PullBack,
        /// Centres on that box at the least distance, and widens the lens.
        Zoom,
    }
}

config! {
    /// Keeps a group of spheres in view at a fixed rotation.
    ///
    /// The input is a [`Spheres<N>`](Spheres). With no sphere, the camera holds still.
    pub struct Fit<const N: usize = 8> {
        /// The camera's yaw. Positive is to the left.
        yaw: f32 [angle] = 0.0,
        /// The camera's pitch. Negative looks down.
        pitch: f32 [pitch] = -0.6,
        /// How the camera makes room.
        method: FitMethod = FitMethod::Closest,
        /// Where the spheres go on the screen. It holds the screen's centre, and its margin hides
        /// the lag.
        safe_zone: Rect [screen] = Rect::centered(0.8, 0.8),
        /// The depth of the middle of the group. A lone target is seen from the least.
        distance: Interval [length] = Interval::new(4.0, 200.0),
        /// The scale of a lens that zooms or is orthographic.
        zoom: Interval [-1e6 to 1e6 One] = Interval::new(0.25, 4.0),
        /// The time constant of the pan, the distance and the zoom.
        damping: f32 [time] = 0.3,
        /// So many of the first spheres stay on screen and beyond the near plane, in spite of the
        /// damping and the limits.
        guaranteed: u32 = 1,
        /// What the camera sees at a zoom of 1.
        lens: Lens = Lens::default(),
        /// Whether `damping` is a critically damped spring, which trails as far but starts and stops
        /// gently.
        spring: bool = false,
        /// The time constant of the spring that makes room when the number of spheres changes. With
        /// no `damping` there is none.
        join_damping: f32 [time] = 0.7,
        /// Whether a sphere that joins among the `guaranteed` is shown at once, with a cut if need
        /// be. If not, its guarantee starts once the camera has made room.
        guarantee_newcomers: bool = true,
    }
}

lanes! {
    pub struct FitParams<L> {
        rotation: Quat<L>,
        method: L::Bits,
        limits: FitLimits<L>,
        planes: Planes<L>,
        rate: L,
        guaranteed: L,
        lens: Lens<L>,
        spring: L::Mask,
        eases_joins: L::Mask,
        join_rate: L,
        guarantee_newcomers: L::Mask,
    }
}

lanes! {
    pub struct FitState<L> {
        goal: Framing<L>,
        /// How far the damping is behind the goal.
        lag: Framing<L>,
        /// How far the output is from the goal. The guarantee changes this, and not the lag.
        shown: Framing<L>,
        coast: Framing<L>,
        /// The number of spheres, or 0 if it is not known.
        count: L,
        /// What is left of the jumps that changes of that number would have made.
        join: Framing<L>,
        join_coast: Framing<L>,
        /// How many of the spheres were there before those changes, or 0 if nothing is left.
        incumbents: L,
        cut: L::Mask,
    }
}

impl<const N: usize> Rig for Fit<N> {
    const NAME: &'static str = "fit";
    const STATE_VERSION: u32 = 2;
    type Params<L: Lane> = FitParams<L>;
    type State<L: Lane> = FitState<L>;
    type Input<L: Lane> = Spheres<N, L>;

    fn prepare(&self) -> Result<FitParams, ConfigError> {
        let config @ Self { yaw, pitch, method, safe_zone, distance, zoom, damping, lens, .. } =
            self.checked()?;
        let limits = FitLimits::default().safe_zone(safe_zone).distance(distance).zoom(zoom);
        limits.check(&lens, method == FitMethod::Zoom)?;
        Ok(FitParams {
            rotation: Quat::from_yaw_pitch_roll(yaw, pitch, 0.0).normalized(),
            method: method as u32,
            limits,
            planes: Planes::new(&lens, limits.safe_zone),
            rate: rate_of(damping),
            guaranteed: config.guaranteed as f32,
            lens,
            spring: config.spring,
            eases_joins: damping > 0.0 && config.join_damping > 0.0,
            join_rate: rate_of(config.join_damping),
            guarantee_newcomers: config.guarantee_newcomers,
        })
    }

    fn start(params: &FitParams) -> FitState {
        let goal = Framing { focus: Vec3::ZERO, distance: params.limits.distance.min, zoom: 1.0 };
        FitState { goal, ..Record::ZEROED }
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<FitState> {
        let (goal, lag, shown) = saved.read()?;
        Some(FitState { goal, lag, shown, ..Record::ZEROED })
    }

    #[inline(always)]
    fn refusal<L: Lane>(_: &FitParams<L>, spheres: &Spheres<N, L>, _: &dyn Assets) -> Status<L> {
        Status::when(spheres.is_empty(), Status::NO_TARGET)
    }

    #[inline]
    fn settle<L: Lane>(
        params: &FitParams<L>,
        state: &mut FitState<L>,
        spheres: &Spheres<N, L>,
        _: &dyn Assets,
    ) -> Status<L> {
        *state = Record::ZEROED;
        advance_apart(params, state, spheres, None)
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &FitParams<L>,
        state: &mut FitState<L>,
        spheres: &Spheres<N, L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        match L::WIDTH > 1 && !cfg!(debug_assertions) {
            true => advance(params, state, spheres, Some(dt)),
            false => advance_apart(params, state, spheres, Some(dt)),
        }
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &FitParams<L>, state: &FitState<L>) -> Shot<L> {
        let FitState { goal, shown, .. } = *state;
        let framing = goal + shown;
        let position =
            goal.focus + (shown.focus + framing.arm(params.rotation.basis(), &params.lens));
        let (pose, lens) = (Pose::new(position, params.rotation), params.lens.scaled(framing.zoom));
        Shot { cut: state.cut, ..Shot::new(pose, lens, framing.focus) }
    }

    fn anchor(_: &Self::State<f32>, hero: Vec3) -> Option<Vec3> {
        Some(hero)
    }

    fn hero_mut<'a>(&self, input: &'a mut Spheres<N>) -> Option<&'a mut Vec3> {
        Some(&mut input.first_mut()?.center)
    }

    fn spatial(input: &mut Self::Input<f32>) -> Option<&mut dyn Spatial> {
        Some(input)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    fn teleport<L: Lane>(_: &FitParams<L>, state: &mut FitState<L>, delta: Vec3<L>) {
        state.goal.focus = (state.goal.focus + delta).flush();
    }

    fn draw(params: &FitParams, state: &FitState, _: &dyn Assets, sink: &mut dyn Sink) {
        let shot = Self::shot(params, state);
        shot.draw(sink);
        sink.rect(Kind::SafeZone, params.limits.safe_zone);
        point(sink, Kind::Target, state.goal.focus);
        point(
            sink,
            Kind::BoomLimit,
            shot.target - params.rotation.forward() * params.limits.distance.min,
        );
    }
}

/// One copy serves all but a batch's step, which alone gains by having its own.
#[inline(never)]
fn advance_apart<const N: usize, L: Lane>(
    params: &FitParams<L>,
    state: &mut FitState<L>,
    spheres: &Spheres<N, L>,
    dt: Option<f32>,
) -> Status<L> {
    advance(params, state, spheres, dt)
}

/// Steps by `dt`, or with none snaps to the goal.
#[inline(always)]
fn advance<const N: usize, L: Lane>(
    params: &FitParams<L>,
    state: &mut FitState<L>,
    spheres: &Spheres<N, L>,
    dt: Option<f32>,
) -> Status<L> {
    let FitParams { limits, planes, lens, .. } = params;
    let group = Group { spheres, basis: params.rotation.basis(), lens, limits, planes };
    let (goal, status) = goal(params, &group);

    let count = spheres.iter().fold(L::ZERO, |count, (_, present)| count + L::ONE.keep(present));
    let changed = params.eases_joins & state.count.greater(0.0) & !count.equals(state.count);
    let (mut lag, moved) = (state.lag, goal - state.goal);
    if let Some(dt) = dt {
        let moved = changed.select(Record::ZEROED, moved);
        lag = Damper::new(params.rate, params.spring, dt).step(lag, &mut state.coast, moved);
    }
    let eased = lag;
    if changed.any() {
        // A lag behind the old goal may be too long for the new one.
        let within = |lag| within_limits(&params.limits, goal, lag);
        let coast = within(lag + state.coast) - within(lag);
        (lag, state.coast) = changed.select((within(lag), coast), (lag, state.coast));
    }
    let (mut shown, forced) = guarantee(params, &group, goal, lag, params.guaranteed);

    state.cut = L::Mask::NONE;
    if (changed | state.incumbents.greater(0.0)).any() {
        // This leaves the output to move as the lag does, whatever the goal and the guarantee did.
        let jump = (state.shown - state.lag) - (shown - eased) - moved;
        state.join = changed.select(jump, state.join);
        shown =
            make_room(params, state, &group, (goal, shown), (count, changed), dt.unwrap_or(0.0));
    }
    (state.goal, state.lag, state.shown, state.count) = (goal, lag, shown, count);
    status
        | Status::when(forced, Status::SAFE_ZONE)
        | Status::when(forced & status.has(Status::OUT_OF_FRAME), Status::CONFLICT)
}

/// The nearest lag that takes neither the distance nor the zoom from `goal` past a limit.
#[inline(always)]
fn within_limits<L: Lane>(limits: &FitLimits<L>, goal: Framing<L>, lag: Framing<L>) -> Framing<L> {
    let (least, most) = (limits.zoom.min - goal.zoom, limits.zoom.max - goal.zoom);
    Framing {
        focus: lag.focus,
        distance: lag.distance.max((limits.distance.min - goal.distance).min(0.0)),
        zoom: lag.zoom.clamp(least.min(0.0), most.max(0.0)),
    }
}

/// Adds what is left of the joins to `shown`, and keeps the guarantee for those who have it.
#[inline(never)]
fn make_room<const N: usize, L: Lane>(
    params: &FitParams<L>,
    state: &mut FitState<L>,
    group: &Group<'_, N, L>,
    (goal, shown): (Framing<L>, Framing<L>),
    (count, changed): (L, L::Mask),
    dt: f32,
) -> Framing<L> {
    let begun = state.incumbents.greater(0.0);
    let incumbents = begun.select(state.incumbents, state.count).min(count);
    let mut coast = state.join_coast;
    let join = Damper::spring(params.join_rate, dt).step(state.join, &mut coast, Record::ZEROED);
    let mut spent = L::Mask::ALL;
    (join, coast).cleaned(NEGLIGIBLE, &mut spent);
    let joining = (changed | begun) & !spent;
    (state.join, state.join_coast, state.incumbents) =
        joining.select((join, coast, incumbents), Record::ZEROED);

    // A goal that comes back faster than the join fades must not take the sum past the limits.
    let (limits, plain) = (params.limits, goal + shown);
    let widest = limits.zoom.max.max(plain.zoom).max(state.goal.zoom + state.shown.zoom);
    let eased = Framing {
        focus: shown.focus + join.focus,
        distance: (shown.distance + join.distance)
            .max(shown.distance.min(limits.distance.min - goal.distance)),
        zoom: (plain.zoom + join.zoom).clamp(limits.zoom.min.min(plain.zoom), widest) - goal.zoom,
    };
    let held = params.guarantee_newcomers.select(count, incumbents).min(params.guaranteed);
    let (eased, forced) = guarantee(params, group, goal, eased, held);
    state.cut = joining & changed & forced & held.greater(state.count);
    joining.select(eased, shown)
}

#[inline(always)]
fn goal<const N: usize, L: Lane>(
    params: &FitParams<L>,
    group: &Group<'_, N, L>,
) -> (Framing<L>, Status<L>) {
    let uses = |method: FitMethod| params.method.is(method as u32);
    let mut goal = (Framing::default(), Status::OK);
    if uses(FitMethod::Closest).any() {
        goal = group.closest();
    }
    if uses(FitMethod::PullBack).any() {
        goal = uses(FitMethod::PullBack).select(group.about(group.center()), goal);
    }
    if uses(FitMethod::Zoom).any() {
        goal = uses(FitMethod::Zoom)
            .select(group.zoom(group.center(), params.limits.distance.min), goal);
    }
    goal
}

/// The least change to the lag that shows the first `count` spheres, and the lanes that needed one.
#[inline(always)]
fn guarantee<const N: usize, L: Lane>(
    params: &FitParams<L>,
    group: &Group<'_, N, L>,
    goal: Framing<L>,
    lag: Framing<L>,
    count: L,
) -> (Framing<L>, L::Mask) {
    let damped = goal + lag;
    let lens = params.lens.scaled(damped.zoom);
    let planes = Planes::new(&lens, Rect::centered(L::splat(EDGE), L::splat(EDGE)));
    let mut reach = group.reach(&planes, damped.focus, count);
    let across = reach.low.map(L::abs).max(reach.high.map(L::abs)).largest();
    let way = across + reach.nearest.abs() + lag.focus.length() + lag.distance.abs();
    let coarse = (way - COARSE).max(0.0);
    let padding = planes.reach(Vec3::ZERO, coarse * 1e-6);
    (reach.low, reach.high) = (reach.low + padding.low, reach.high + padding.high);
    reach.nearest += padding.nearest;

    let most = lens.orthographic.select(L::splat(MAX_SIZE) / damped.zoom, L::splat(MAX_SIZE));
    let needed = planes.size_panned(&reach).min(most);
    let clear = damped.distance.max(lens.near - reach.nearest);
    let (distance, scale) =
        lens.orthographic.select((clear, needed.max(1.0)), (clear.max(needed), L::ONE));
    let (least, greatest) = planes.pans(&reach, lens.orthographic.select(scale, distance));
    let pan = Vec2::ZERO.max(least).min(greatest).flush();
    let shown = Framing {
        focus: (lag.focus + group.basis.to_world(vec3(pan.x, pan.y, L::ZERO))).flush(),
        distance: (lag.distance + (distance - damped.distance)).flush(),
        zoom: (lag.zoom + damped.zoom * (scale - 1.0)).flush(),
    };
    (
        shown,
        pan.length_squared().greater(0.0) | distance.greater(damped.distance) | scale.greater(1.0),
    )
}
