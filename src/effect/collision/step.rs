//! The step of collision.

use super::config::{Collision, CollisionInput};
use super::spring::SLACK;
use super::state::{CollisionParams, CollisionState, Feel, Path};
use super::sweeps::PATH_RADIUS;
use crate::assets::Assets;
use crate::debug::{Kind, Sink};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, detached, is_zero, spilled, unspilled};
use crate::limits::{MAX_COORDINATE, MAX_TIME};
use crate::math::Vec3;
use crate::rig::{Rig, SavedState};
use crate::shot::Shot;
use crate::solve::{Decay, rate_of};
use crate::status::Status;

impl Rig for Collision {
    const NAME: &'static str = "collision";
    const STATE_VERSION: u32 = 2;
    type Params<L: Lane> = CollisionParams<L>;
    type State<L: Lane> = CollisionState<L>;
    type Input<L: Lane> = CollisionInput<L>;

    fn prepare(&self) -> Result<CollisionParams, ConfigError> {
        let config = self.checked()?;
        Ok(CollisionParams {
            pivot: config.pivot,
            hold: config.hold,
            rate: rate_of(config.release_damping),
            radius: config.radius,
            occlusion_time: config.occlusion_time,
            min_distance: config.min_distance,
            shoulder: config.shoulder,
            feelers: config.feelers,
            feeler_rate: rate_of(config.feeler_damping),
            slide: config.slide,
            spring: config.spring,
        })
    }

    fn start(_: &CollisionParams) -> CollisionState {
        CollisionState { shot: Shot::default(), ..Record::ZEROED }
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<CollisionState> {
        let (shot, pulled_in, length, hold, warped) = saved.read()?;
        Some(CollisionState { shot, pulled_in, length, hold, warped, ..Record::ZEROED })
    }

    #[inline]
    fn settle<L: Lane>(
        params: &CollisionParams<L>,
        state: &mut CollisionState<L>,
        input: &CollisionInput<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        *state = state.settled();
        Self::step(params, state, input, 0.0, assets)
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &CollisionParams<L>,
        state: &mut CollisionState<L>,
        input: &CollisionInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        if !(input.anchored | params.spring).any()
            && let Some(status) = advance::<L, true>(params, state, input, dt)
        {
            return status;
        }
        unspilled::<L, _>(advance_in_full(params, state, &spilled(input), dt))
    }

    #[inline(always)]
    fn shot<L: Lane>(_: &CollisionParams<L>, state: &CollisionState<L>) -> Shot<L> {
        state.shot
    }

    fn teleport<L: Lane>(_: &CollisionParams<L>, state: &mut CollisionState<L>, delta: Vec3<L>) {
        (state.shot, state.warped) = (state.shot.translated(delta), L::Mask::ALL);
        state.path = Path::ZEROED;
    }

    fn shift<L: Lane>(_: &mut CollisionParams<L>, state: &mut CollisionState<L>, delta: Vec3<L>) {
        state.shot = state.shot.translated(delta);
    }

    fn draw(params: &CollisionParams, state: &CollisionState, _: &dyn Assets, sink: &mut dyn Sink) {
        if state.pulled_in {
            let anchor = state.shot.target + (params.pivot + state.anchor);
            sink.line(Kind::BoomLimit, anchor, state.shot.pose.position);
        }
    }
}

#[inline(never)]
fn advance_in_full<L: Lane>(
    params: &CollisionParams<L>,
    state: &mut CollisionState<L>,
    input: &CollisionInput<L>,
    dt: f32,
) -> Status<L> {
    advance::<L, false>(params, state, input, dt).unwrap_or(Status::OK)
}

/// One step. A `PLAIN` one has no anchor and no spring, so that much of it compiles away. It gives
/// up, with nothing done but the cut, if any eye must follow its own path.
#[inline(always)]
fn advance<L: Lane, const PLAIN: bool>(
    params: &CollisionParams<L>,
    state: &mut CollisionState<L>,
    input: &CollisionInput<L>,
    dt: f32,
) -> Option<Status<L>> {
    let [anchored, spring] =
        if PLAIN { [L::Mask::NONE; 2] } else { [input.anchored, params.spring] };
    state.take_cut(input.shot.cut);
    let anchor = anchored.select(input.anchor, Vec3::ZERO);
    if anchored.any() {
        state.feel =
            anchored.select(params.moved_on(state.feel, &input.shot, anchor, dt), state.feel);
    }
    let old = &*state;
    // It waits on nothing, so the processor overlaps it with the boom's square root.
    let releases = old.pulled_in & old.hold.less(dt);
    let release = if releases.any() { release(params, old, dt) } else { Record::ZEROED };
    let boom = params.boom(old, &input.shot, anchor, anchored);
    let (full, free) = (boom.full, input.hit.clamp(0.0, boom.full));
    let held = params.held(old, full);

    // The boom says nothing if it was not swept, or starts in contact or beyond a wall.
    let unswept = old.path.due & !anchored;
    let mut buried = input.hit.at_most(0.0) & full.greater(0.0);
    let (mut feel, mut goal) = (Feel::ZEROED, free);
    if anchored.any() {
        let reach = boom.shoulder.length() * (L::ONE - old.feel.tuck);
        buried |= anchored & input.more_hits[1].less(reach) & reach.greater(0.0);
        let felt = params.feel(old.feel, &boom, free.keep(!buried), &input.more_hits, dt);
        feel = anchored.select(felt, feel);
        goal = free.min(params.shy_of(full, feel.shyness));
    }

    let in_contact = old.pulled_in & old.hold.greater(0.0);
    let is_brief = (old.path.occluded + dt).less(params.occlusion_time) & !in_contact;
    let ignored = free.less(held) & (is_brief | free.less(params.min_distance)) & old.path.known;
    let blind = buried | unswept;
    if PLAIN && (blind | ignored).any() {
        return None;
    }

    let mut length = free;
    if old.pulled_in.any() {
        length = old.pulled_in.select(released(old, goal, release), free);
    }
    let shy = anchored & goal.less(free) & goal.less(held);
    if shy.any() {
        let eased = held + (goal - held) * Decay::new(params.feeler_rate, dt).gain;
        length = shy.select(eased.min(free).flush(), length);
    }
    let mut speed = L::ZERO;
    if spring.any() {
        let sprung = params.sprung(old, [full, free, goal], dt.into());
        (length, speed) = spring.select(sprung, (length, speed));
    }
    let touching = (free.less(full) & (free - length).at_most(SLACK)) | shy;
    let hold = touching.select(params.hold, (old.hold - dt).max(0.0).flush());

    let mut shot = boom.shot;
    let pulled_in = length.less(full);
    if pulled_in.any() {
        shot.pose.position = boom.eye(length);
    }

    let before = if !PLAIN && (blind | ignored).any() { Some(*state) } else { None };

    // Field by field, as a copy of the whole would wait on the stores that had built it.
    (state.shot, state.pulled_in, state.length, state.hold) = (shot, pulled_in, length, hold);
    (state.warped, state.anchor, state.full, state.speed) = (L::Mask::NONE, anchor, full, speed);
    let Path { known, to_room, closed, due, blocked, occluded } = &mut state.path;
    // A read is cheaper than a write, and most frames change none of it.
    if !((*known & !(*closed | *due | *blocked)).all() && is_zero::<L>(&(*to_room, *occluded))) {
        (*known, *to_room, *occluded) = (L::Mask::ALL, Vec3::ZERO, L::ZERO);
        (*closed, *due, *blocked) = Record::ZEROED;
    }
    // Most cameras have no feel, which then stays out of the cache.
    let felt = anchored | state.feel.known;
    if felt.any() {
        state.feel = felt.select(feel, detached(&state.feel));
    }
    let status = match &before {
        Some(old) => follow_path(params, old, state, &spilled(input), [blind, ignored], dt),
        None if anchored.any() => Status::OK,
        None => return Some(Status::when(pulled_in, Status::PULLED_IN)),
    };
    let moved = !(state.shot.pose.position - input.shot.pose.position).length_squared().equals(0.0);
    Some(status | Status::when(state.pulled_in | moved, Status::PULLED_IN))
}

/// The part of the step that comes after the hold, and the share of the way that it eases out by.
#[inline(always)]
fn release<L: Lane>(params: &CollisionParams<L>, old: &CollisionState<L>, dt: f32) -> (L, L) {
    let time = (L::splat(dt) - old.hold).max(0.0).flush();
    (time, Decay::new(params.rate, time).gain)
}

/// The length of a boom that is easing out to `goal`.
#[inline(always)]
fn released<L: Lane>(old: &CollisionState<L>, goal: L, (time, gain): (L, L)) -> L {
    let eased = old.length + (goal - old.length) * gain;
    let behind = (goal - eased).greater((goal * 1e-4).max(SLACK).keep(time.greater(0.0)));
    behind.select(eased.flush(), goal)
}

/// Moves the eye along its own path in place of the boom: in the lanes that are `blind`, and in
/// those that would have an obstacle `ignored`, if the eye has room to stay out.
#[inline(never)]
fn follow_path<L: Lane>(
    params: &CollisionParams<L>,
    old: &CollisionState<L>,
    state: &mut CollisionState<L>,
    input: &CollisionInput<L>,
    [blind, ignored]: [L::Mask; 2],
    dt: f32,
) -> Status<L> {
    let boom = &params.boom(old, &input.shot, state.anchor, input.anchored);
    // A lone sweep is asked with no `dt`, so its goal cannot move on.
    let onward = params.onward(old, boom.full, dt.into());
    let held = input.anchored.select(onward.0, params.held(old, boom.full));
    let (goal, sweep) = (boom.eye(held), params.path(old, boom, held));
    let room = (old.shot.pose.position + old.path.to_room).flush();
    let (swept, hit) =
        (input.anchored | old.path.due, input.anchored.select(input.more_hits[0], input.hit));
    let (open, arrives) = (swept & hit.greater(0.0), swept & hit.at_least(sweep.length));

    // Unswept, the eye may still roam the ball that the last sweep found clear.
    let (way, leeway) =
        ((goal - room).flush(), params.radius(&old.shot.lens) * (PATH_RADIUS * 0.9));
    let is_near = old.path.known & !old.path.closed & way.length().at_most(leeway);
    let roamed = (room + way.limited(leeway)).flush();
    let roamed = (swept | old.path.closed).select(old.shot.pose.position, roamed);
    // It stops short of a wall, so that its next sweep does not start in contact.
    let stop = (hit - (sweep.radius * 0.05).max(0.005)).max(0.0);
    let stopped = (sweep.origin + sweep.direction * stop).flush();
    let reached = arrives | (!swept & is_near);
    let eye = reached.select(goal, open.select(stopped, old.path.known.select(roamed, goal)));

    // An eye that is kept from its goal takes one nearer to the anchor, so as not to be left behind.
    let blocked = open & !arrives;
    let plain =
        (blind & old.pulled_in).select(released(old, boom.full, release(params, old, dt)), held);
    let (length, speed) = blocked.select(
        ((held - (sweep.length - stop)).max(0.0).flush(), L::ZERO),
        params.spring.select(onward, (plain, L::ZERO)),
    );
    let mut shot = boom.shot;
    shot.pose.position = eye;
    let occluded = (old.path.occluded + dt).min(MAX_TIME);
    let path = Path {
        known: open | old.path.known,
        to_room: (old.path.known & !open)
            .select((room - eye).limited(MAX_COORDINATE.into()).flush(), Vec3::ZERO),
        closed: swept.select(!open & !old.path.closed, old.path.closed),
        due: !swept,
        blocked: swept.select(!arrives, old.path.blocked),
        occluded: (swept & !arrives).select(L::splat(MAX_TIME), occluded),
    };
    let hold = blocked.select(params.hold, (old.hold - dt).max(0.0).flush());
    let followed = CollisionState {
        shot,
        pulled_in: length.less(boom.full),
        length,
        hold,
        path,
        speed,
        ..*state
    };
    *state = (blind | (ignored & reached)).select(followed, *state);
    Status::when(blind & !path.known, Status::CONFLICT)
}
