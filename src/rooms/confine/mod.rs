//! Keeping a camera's view in its rooms from frame to frame.
//!
//! The *goal* is the nearest view to the wanted one that is inside. It jumps when the target changes
//! rooms, or a corner lets the view by. What is shown is the goal and a gap, which takes up each jump
//! and then closes. That sum is placed in the room again, so it slides along the walls. Only if that
//! would jump too does the view come *loose*, and cross the walls.

mod contact;

use super::footprint::Footprint;
use super::map::Map;
use super::scroll::close;
use super::search::Site;
use crate::debug::Sink;
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Basis, Vec2, Vec3, vec3};
use crate::status::Status;
use crate::view::Lens;

/// The least share of its size that a view shrinks to.
const LEAST_SHARE: f32 = 1.0 / 64.0;
/// The most that a view or a gap can be, in metres.
const LIMIT: f32 = 1e7;

lanes! {
    /// Places are on the rooms' plane, so an origin shift changes none.
    #[repr(C)]
    pub(crate) struct Confinement<L> {
        /// Counted from 1, and 0 before the first step in rooms.
        room: L::Bits,
        /// Whether the next step goes to its goal with no scroll.
        pub snaps: L::Mask,
        loose: L::Mask,
        target: Vec2<L>,
        /// The wanted view, and the corners of that from its middle.
        wanted: Vec3<L>,
        corners: [Vec2<L>; 4],
        goal: Vec3<L>,
        shown: Vec3<L>,
        gap: Vec3<L>,
        velocity: Vec3<L>,
    }
}

/// A camera as its rig wants it. Positions are from the map's origin, in the world's axes.
pub(crate) struct Sighting<L: Lane> {
    pub eye: Vec3<L>,
    pub axes: Basis<L>,
    pub lens: Lens<L>,
    pub target: Vec3<L>,
    /// Whether the target is to stay on screen, and not only to pick the room.
    pub keeps_target: L::Mask,
}

/// A step that has found its goal. A rig damps its way there, and then calls [`finish`](Self::finish).
pub(crate) struct Step<'a, L: Lane> {
    map: &'a Map<L>,
    site: Site<'a, L>,
    next: Confinement<L>,
    active: L::Mask,
    keeps: L::Mask,
    cramped: L::Mask,
    /// The least size, and the largest that fits.
    least: L,
    ceiling: L,
    /// How far the target has gone, and the corners of the wanted view from its middle.
    stride: Vec2<L>,
    swell: L,
    /// The change of the goal, on each axis where it has jumped.
    jump: Vec3<L>,
    status: Status<L>,
}

/// What the rooms do to a shot, besides [`Step::held`].
pub(crate) struct Outcome<L: Lane> {
    /// To add to the eye.
    pub shift: Vec3<L>,
    /// The scale of an orthographic lens.
    pub crop: L,
    /// How many times as large the view could be; 0 if there is no limit.
    pub headroom: L,
    pub cut: L::Mask,
    pub status: Status<L>,
}

impl Confinement {
    pub fn draw(&self, map: &Map, sink: &mut dyn Sink) {
        map.draw(self.room, sink);
    }
}

impl<L: Lane> Confinement<L> {
    /// Whether a step would change any lane.
    #[inline(always)]
    pub fn is_needed(&self, map: &Map<L>) -> bool {
        (map.count.greater(0.0) | !self.room.is(0) | self.snaps).any()
    }

    #[inline(always)]
    pub fn begin<'a>(&self, map: &'a Map<L>, camera: &Sighting<L>) -> Step<'a, L> {
        let (plane, lens) = (map.plane(), &camera.lens);
        let local = |world: Vec3<L>| plane.to_view(world).flush();
        let Basis { right, up, forward } = camera.axes;
        let axes = Basis { right: local(right), up: local(up), forward: local(forward) };
        let footprint = Footprint::new(local(camera.eye), axes, lens);
        let (target, wanted) = (local(camera.target).xy(), footprint.view);
        let (room, is_inside) = map.choose(target, self.room);
        let reach = (-room.bounds.min).max(room.bounds.max).max(wanted.xy().map(L::abs));
        let slack = wanted.z * 4e-6 + reach.largest() * 3e-7;
        let weights = (footprint.high - footprint.low).map(|span| L::splat(2.0) / span.max(0.25));
        let site = Site { room, footprint, sides: footprint.sides(), target, slack, weights };

        let has_rooms = map.count.greater(0.0);
        let active = has_rooms & footprint.is_whole;
        let keeps = camera.keeps_target & is_inside & site.shows_target(wanted);
        let half = lens.half_size();
        let narrowest = (L::splat(6e-4) / half.x.min(half.y)).keep(lens.orthographic);
        let share = map.zoom_to_fit.select(narrowest.clamp(LEAST_SHARE, 1.0), L::ONE);
        let placed = site.place(wanted, [wanted.z * share, self.goal.z], keeps, active);
        let goal = placed.view;

        let corners = footprint.corners.map(|corner| (corner * wanted.z).flush());
        let (number, fresh) = (room.number, self.room.is(0));
        let now = Self { room: number, target, wanted, corners, goal, ..*self };
        let last = fresh.select(Self { goal: wanted, shown: wanted, ..now }, *self);
        let stride = target - last.target;
        let moves = corners.iter().zip(last.corners).map(|(now, then)| site.span(*now - then));
        let swell = moves.fold(L::ZERO, L::max);
        // Within one convex room, the goal moves no farther than what it depends on.
        let smooth =
            site.span(wanted.xy() - last.wanted.xy()) + site.span(stride) + swell + slack * 8.0;
        let weighted = vec3(weights.x, weights.y, L::ONE);
        let jumps = |part: L, weight: L| part.keep((part.abs() * weight).greater(smooth) | fresh);
        let jump = (goal - last.goal).zip(weighted, jumps);

        let shrunk = goal.z.less(wanted.z - slack);
        let status = Status::when(shrunk, Status::BOUNDED | Status::DISTANCE_LIMITED)
            | Status::when(site.span(goal.xy() - wanted.xy()).greater(0.0), Status::BOUNDED)
            | Status::when(placed.cramped, Status::CONFLICT)
            | Status::when(keeps & !site.shows_target(goal), Status::OUT_OF_FRAME);
        Step {
            map,
            next: Self { shown: last.shown, ..now },
            active,
            keeps: keeps & site.shows_target(goal),
            cramped: placed.cramped,
            least: wanted.z * share,
            ceiling: placed.ceiling.keep(map.zoom_to_fit),
            stride,
            swell,
            jump: self.snaps.select(goal - wanted, jump).flush(),
            status: active.select(status, Status::when(has_rooms, Status::CONFLICT)),
            site,
        }
    }
}

impl<L: Lane> Step<'_, L> {
    /// The slide from the wanted eye to the goal's.
    #[inline(always)]
    pub fn held(&self) -> Vec3<L> {
        self.along_plane(self.next.goal - self.next.wanted)
    }

    /// The part of the goal's move since the last step that is a jump, which a rig must not damp.
    #[inline(always)]
    pub fn jumped(&self) -> Vec3<L> {
        self.along_plane(self.jump)
    }

    /// Where the goal has jumped or the view is loose, the scroll also takes up this `change` of a
    /// rig's lag. Its limits are about the new goal, so they cut the lag short at once.
    #[inline(always)]
    pub fn absorb(&mut self, change: Vec3<L>) {
        let change = self.site.footprint.view_after(self.map.plane().to_view(change).flush());
        let jumped = self.site.change(self.jump).greater(0.0) | self.next.loose;
        self.jump = jumped.select((self.jump + change).flush(), self.jump);
    }

    /// Ends the step for a rig whose eye is `lag` from the goal's.
    #[inline(always)]
    pub fn finish(&self, state: &mut Confinement<L>, lag: Vec3<L>, dt: f32) -> Outcome<L> {
        let (&Site { footprint, .. }, plane) = (&self.site, self.map.plane());
        let Confinement { wanted, goal, snaps, .. } = self.next;
        let scrolls = self.map.scroll_rate.greater(0.0) & !snaps;
        let (mut gap, mut velocity) =
            scrolls.select((self.next.gap - self.jump, self.next.velocity), Record::ZEROED);
        let moving = !(self.site.change(gap) + self.site.change(velocity)).equals(0.0);
        if dt > 0.0 && moving.any() {
            let (view, rate) = (footprint.high - footprint.low, self.map.scroll_rate * goal.z);
            let x = close(gap.x, velocity.x, view.x * rate, dt);
            let y = close(gap.y, velocity.y, view.y * rate, dt);
            let z = close(gap.z, velocity.z, rate, dt);
            (gap, velocity) =
                moving.select((vec3(x.0, y.0, z.0), vec3(x.1, y.1, z.1)), (gap, velocity));
        }

        let trailing = footprint.view_after(plane.to_view(lag).flush());
        let (mut shown, mut loose) = (goal, L::Mask::NONE);
        let astray =
            self.active & (self.site.change(gap) + self.site.change(trailing)).greater(0.0);
        if astray.any() {
            let free = goal + trailing + gap;
            let (inside, along);
            (inside, along, loose) = self.against_walls(free, velocity, astray, scrolls, dt);
            // A scroll goes on from where it was stopped.
            (shown, gap, velocity) = astray
                .select((inside, gap + (inside - free).flush(), along), (goal, gap, velocity));
        }

        let limited = |view: Vec3<L>| view.map(|part| part.clamp(-LIMIT, LIMIT)).flush();
        let (gap, velocity) = (limited(gap), limited(velocity));
        let next = Confinement { snaps: L::Mask::NONE, loose, shown, gap, velocity, ..self.next };
        *state = self.active.select(next, Record::ZEROED);
        let change = shown - trailing - vec3(goal.x, goal.y, wanted.z);
        let shift = limited(plane.to_world(footprint.eye_after(change.flush())));
        let sizes = (shown.z / wanted.z, (self.ceiling / wanted.z).min(1e6).flush());
        let (shift, (crop, headroom)) =
            self.active.select((shift, sizes), (Vec3::ZERO, (L::ONE, L::ZERO)));
        Outcome {
            shift,
            crop: crop.clamp(LEAST_SHARE * 0.25, 1.0 / LEAST_SHARE),
            headroom,
            cut: self.active
                & !scrolls
                & !snaps
                & self.site.change(self.jump).greater(goal.z * 0.04),
            status: self.status | Status::when(loose, Status::SCROLLING),
        }
    }

    #[inline(always)]
    fn along_plane(&self, change: Vec3<L>) -> Vec3<L> {
        let world = self.map.plane().to_world(vec3(change.x, change.y, L::ZERO).flush());
        self.active.select(world.flush(), Vec3::ZERO)
    }
}
