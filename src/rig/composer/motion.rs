//! A composer's step.
//!
//! The goal moves as a plain clamp would: as little as keeps the point that is followed in the dead
//! zone, the target within its limits and the view in its room. The eye trails the goal. So nothing
//! builds up at a wall, and the eye slows as it comes to one.

use super::config::{Composer, ComposerParams, zoomed};
use super::input::ComposerInput;
use super::state::{ComposerState, in_range};
use crate::assets::Assets;
use crate::debug::{Kind, Sink, point};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, is_zero, zeros};
use crate::math::{Rect, Vec2, Vec3, vec3};
use crate::rig::{Camera, Rig};
use crate::rooms::Sighting;
use crate::shot::Shot;
use crate::solve::{Decay, on_pixels};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// Damping never lets the target come nearer than this share of its distance.
const NEAREST: f32 = 0.25;
const SETTLING_ROUNDS: usize = 4;

impl Rig for Composer {
    const NAME: &'static str = "composer";
    type Params<L: Lane> = ComposerParams<L>;
    type State<L: Lane> = ComposerState<L>;
    type Input<L: Lane> = ComposerInput<L>;

    fn prepare(&self) -> Result<ComposerParams, ConfigError> {
        self.params()
    }

    fn start(params: &ComposerParams) -> ComposerState {
        ComposerState { zoom: 1.0, ..Record::ZEROED }.at_rest(params, &ComposerInput::default())
    }

    fn input_at(hero: Vec3) -> Option<ComposerInput> {
        Some(ComposerInput::new(hero))
    }

    fn input_at_pose(hero: Pose, _: Vec3) -> Option<ComposerInput> {
        Some(ComposerInput::new(hero.position).facing(hero.rotation.forward()))
    }

    fn hero_mut<'a>(&self, input: &'a mut ComposerInput) -> Option<&'a mut Vec3> {
        Some(&mut input.target)
    }

    fn set_airborne(input: &mut ComposerInput, airborne: bool) {
        input.airborne = airborne;
    }

    fn anchor(state: &ComposerState, _: Vec3) -> Option<Vec3> {
        Some(state.target)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    /// The target stays where it is on the screen, as far as the dead zone allows. A roaming camera
    /// also takes what the shot is about, and how much it shows.
    fn inherit(params: &ComposerParams, state: &mut ComposerState, on_screen: &Shot) {
        let Shot { pose, lens, target, .. } = *on_screen;
        let seen = pose.rotation.basis().to_view(target - pose.position).flush();
        let height = |lens: &Lens, depth: f32| {
            lens.half_size().y * if lens.orthographic { 1.0 } else { depth }
        };
        let distance = params.rest.z + params.frame.slope * params.rest.y;
        let shown = height(&lens, seen.z) / Lane::max(height(&params.lens, distance), 1e-9);
        state.zoom = params.zoom.clamp(if params.roam { shown } else { state.zoom });
        (state.zoom_lag, state.inherited) = (0.0, true);

        let screen = Rect::centered(4.0, 4.0).clamp(lens.screen_of(seen));
        let extent = params.dead_zone.clamp(params.lens.extent_at(screen.flush()));
        let depth = params.rest.z * params.scales(state.zoom).z;
        state.spot = in_range(params.frame.point_at(state.spread(params), extent, depth));
        (state.target, state.pan) = (in_range(target), Vec3::ZERO);
    }

    #[inline(never)]
    fn settle<L: Lane>(
        params: &ComposerParams<L>,
        state: &mut ComposerState<L>,
        input: &ComposerInput<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        *state = state.at_rest(params, input);
        let mut status = Status::OK;
        // From where a wall holds it, the dead zone draws the goal along the wall.
        for _ in 0..SETTLING_ROUNDS {
            let (spot, limited) = goal(params, state, state.spot);
            state.rooms.snaps = L::Mask::ALL;
            status = limited | confine(params, state, (spot, spot), 0.0);
        }
        status
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &ComposerParams<L>,
        state: &mut ComposerState<L>,
        input: &ComposerInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let travel = input.target - state.target;
        state.target = input.target;
        let mut moved = travel;
        let mut status = Status::OK;
        let is_steered = !zeros::<L>(&[input.pan.x, input.pan.y, input.zoom, state.zoom_lag])
            | input.recenter
            | !params.zoom.clamp(state.zoom).equals(state.zoom);
        if is_steered.any() {
            (moved, status) = steered(params, state, input, (travel, is_steered), dt);
        }
        let Vec2 { x, y } = state.lead;
        if !is_zero::<L>(&[params.look_ahead, params.look_ahead_facing, x, y]) {
            state.look_ahead(params, input.facing, travel, dt);
        }
        let is_level =
            zeros::<L>(&[state.jump, state.landing, state.landing_coast]) & !state.airborne;
        if !(is_level & !(params.platform_snap & input.airborne)).all() {
            state.snap_to_platforms(params, input.airborne, travel.y, dt);
        }

        let unmoved = state.spot + params.frame.measure(moved);
        let (spot, limited) = goal(params, state, unmoved);
        if state.rooms.is_needed(&params.map) {
            return status | limited | confine(params, state, (unmoved, spot), dt);
        }
        (state.shift, state.crop, state.headroom, state.cut) =
            (Vec3::ZERO, L::ONE, L::ZERO, L::Mask::NONE);
        status | limited | trail(params, state, (spot, params.limits), unmoved - spot, dt).0
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &ComposerParams<L>, state: &ComposerState<L>) -> Shot<L> {
        let mut eye = eye(params, state);
        let snaps = params.pixel_size.greater(0.0);
        if snaps.any() {
            eye = snaps.select(snapped(params, eye).0, eye);
        }
        let mut lens = params.lens;
        if lens.orthographic.any() {
            let crop = lens.orthographic.select(state.crop, L::ONE);
            lens = zoomed(lens, state.spread(params).zoom).scaled(crop);
        }
        let pivot = (state.target + state.pan).flush();
        Shot { cut: state.cut, ..Shot::new(Pose::new(eye, params.rotation), lens, pivot) }
    }

    /// The rooms stay where they are, and the next step is in the target's with no scroll.
    fn teleport<L: Lane>(_: &ComposerParams<L>, state: &mut ComposerState<L>, delta: Vec3<L>) {
        state.target = (state.target + delta).flush();
        state.rooms.snaps = L::Mask::ALL;
    }

    fn shift<L: Lane>(
        params: &mut ComposerParams<L>,
        state: &mut ComposerState<L>,
        delta: Vec3<L>,
    ) {
        state.target = (state.target + delta).flush();
        params.grid = (params.grid + delta).flush();
        params.map.origin = (params.map.origin + delta).flush();
    }

    fn draw(params: &ComposerParams, state: &ComposerState, _: &dyn Assets, sink: &mut dyn Sink) {
        let (shot, lens, (lead, depth)) =
            (Self::shot(params, state), params.lens, state.focus(params));
        shot.draw(sink);
        point(sink, Kind::Target, state.target);
        point(
            sink,
            Kind::LogicalTarget,
            shot.target + params.frame.world(vec3(lead.x, lead.y, depth)),
        );
        let on_screen = |extent: Vec2| lens.screen_of(vec3(extent.x, extent.y, 1.0));
        for (kind, zone) in [(Kind::SafeZone, params.dead_zone), (Kind::BoomLimit, params.limits)] {
            sink.rect(kind, Rect::new(on_screen(zone.min), on_screen(zone.max)));
        }
        state.rooms.draw(&params.map, sink);
    }
}

impl Camera<Composer> {
    /// How far the camera would be to the right of its last shot and above it without `pixel_size`,
    /// in pixels from -0.5 to 0.5. Draw the picture as far the other way to scroll smoothly.
    pub fn pixel_remainder(&self) -> Vec2 {
        let (params, state) = (&self.inner.params, &self.inner.state);
        if params.pixel_size > 0.0 { snapped(params, eye(params, state)).1 } else { Vec2::ZERO }
    }

    /// The scale of the view that the player has zoomed to. With damping, the shot trails it.
    pub const fn zoom(&self) -> f32 {
        self.inner.state.zoom
    }
}

#[inline(always)]
fn eye<L: Lane>(params: &ComposerParams<L>, state: &ComposerState<L>) -> Vec3<L> {
    let offset = state.pan + state.shift + params.frame.world(state.lag - state.spot);
    (state.target + offset).flush()
}

#[inline(always)]
fn snapped<L: Lane>(params: &ComposerParams<L>, eye: Vec3<L>) -> (Vec3<L>, Vec2<L>) {
    let (on_grid, remainder) =
        on_pixels(eye - params.grid, params.frame.camera(), params.pixel_size);
    ((on_grid + params.grid).flush(), remainder)
}

/// Takes the controls in the lanes that have any, and gives the move of the pivot.
#[inline(never)]
fn steered<L: Lane>(
    params: &ComposerParams<L>,
    state: &mut ComposerState<L>,
    input: &ComposerInput<L>,
    (travel, lanes): (Vec3<L>, L::Mask),
    dt: f32,
) -> (Vec3<L>, Status<L>) {
    let mut next = *state;
    let moved = travel + next.steer(params, input, dt);
    *state = lanes.select(next, *state);
    let limit = input.zoom.less(0.0).select(params.zoom.min, params.zoom.max);
    let is_limited = !input.zoom.equals(0.0) & state.zoom.equals(limit);
    (lanes.select(moved, travel), Status::when(is_limited, Status::DISTANCE_LIMITED))
}

/// Where the pivot is from the new goal, given where it would be from one that had not moved.
#[inline(always)]
fn goal<L: Lane>(
    params: &ComposerParams<L>,
    state: &ComposerState<L>,
    unmoved: Vec3<L>,
) -> (Vec3<L>, Status<L>) {
    let (frame, spread, (lead, deeper)) =
        (&params.frame, state.spread(params), state.focus(params));
    let depth = params.rest.z * params.scales(spread.zoom).z;
    let framed = frame.kept_in(spread, params.dead_zone, Vec3 { z: depth, ..unmoved }, lead);
    let raised = Vec3 { z: not_too_near(params, depth - deeper, depth), ..framed };
    let spot = frame.kept_in(spread, params.limits, raised, Vec2::ZERO);
    (in_range(spot), Status::when(differs(spot, raised), Status::SAFE_ZONE))
}

#[inline(always)]
fn not_too_near<L: Lane>(params: &ComposerParams<L>, depth: L, at_rest: L) -> L {
    // Under an orthographic lens the third axis may start behind the eye, while the depth does not.
    let distance = at_rest + (params.frame.slope * params.rest.y).keep(params.lens.orthographic);
    depth.max(at_rest - distance * (1.0 - NEAREST))
}

/// Whether a limit has moved a point by more than rounding does.
#[inline(always)]
fn differs<L: Lane>(kept: Vec3<L>, wanted: Vec3<L>) -> L::Mask {
    let sum = |point: Vec3<L>| point.x.abs() + point.y.abs() + point.z.abs();
    sum(kept - wanted).greater(sum(wanted) * 2e-6)
}

/// Damps the eye toward a goal that has `moved`, and is now `spot` from the pivot, which stays within
/// `limits`. It also gives what those added to the lag.
#[inline(always)]
fn trail<L: Lane>(
    params: &ComposerParams<L>,
    state: &mut ComposerState<L>,
    (spot, limits): (Vec3<L>, Rect<L>),
    moved: Vec3<L>,
    dt: f32,
) -> (Status<L>, Vec3<L>) {
    let (rates, lag) = (params.rates, state.lag);
    let lag = vec3(
        Decay::new(rates.x, dt).lag(lag.x, moved.x),
        Decay::new(rates.y, dt).lag(lag.y, moved.y),
        Decay::new(rates.z, dt).lag(lag.z, moved.z),
    );
    let (spread, seen) = (state.spread(params), spot - lag);
    let depth = not_too_near(params, seen.z, params.rest.z * params.scales(spread.zoom).z);
    let kept = params.frame.kept_in(spread, limits, Vec3 { z: depth, ..seen }, Vec2::ZERO);
    let is_limited = differs(kept, seen);
    (state.spot, state.lag) = (spot, in_range(is_limited.select(spot - kept, lag)));
    (Status::when(is_limited, Status::SAFE_ZONE), (state.lag - lag).flush())
}

/// The rest of a step in rooms, given the pivot from the last goal and from the wanted one.
#[inline(never)]
fn confine<L: Lane>(
    params: &ComposerParams<L>,
    state: &mut ComposerState<L>,
    (unmoved, spot): (Vec3<L>, Vec3<L>),
    dt: f32,
) -> Status<L> {
    let (frame, spread) = (&params.frame, state.spread(params));
    let target = ((state.target - params.map.origin) + state.pan).flush();
    let camera = Sighting {
        eye: (target - frame.world(spot)).flush(),
        axes: frame.camera(),
        lens: zoomed(params.lens, spread.zoom),
        target,
        keeps_target: !params.roam,
    };
    let mut step = state.rooms.begin(&params.map, &camera);
    let (held, jumped) = (step.held(), step.jumped());
    // What a wall holds back is taken off the pan, so that none must be undone to turn back.
    let (low, high) = ((-state.pan).min(Vec3::ZERO), (-state.pan).max(Vec3::ZERO));
    let forgotten = params.roam.select(held, held.max(low).min(high));
    let has_rooms = params.map.count.greater(0.0);
    let moved = has_rooms.select(unmoved - spot + frame.measure(held - jumped), unmoved - spot);
    let spot = has_rooms.select(in_range(spot - frame.measure(held - forgotten)), spot);
    state.pan = has_rooms.select(in_range(state.pan + forgotten), state.pan);

    // The limits give way to a wall, which may hold the pivot outside them.
    let seen = frame.extent_of(spread, spot);
    let limits = Rect::new(params.limits.min.min(seen), params.limits.max.max(seen));
    let (status, forced) =
        trail(params, state, (spot, has_rooms.select(limits, params.limits)), moved, dt);
    step.absorb(frame.world(forced));
    let outcome = step.finish(&mut state.rooms, frame.world(state.lag), dt);
    (state.shift, state.crop) = (outcome.shift, outcome.crop);
    (state.headroom, state.cut) = (outcome.headroom, outcome.cut);
    status | outcome.status
}
