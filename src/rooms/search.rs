//! The nearest place where a view fits between walls.
//!
//! A view is clear of a wall if a line parts them, and the lines to try are the wall's own and the
//! view's four sides. A view that is clear of every wall, with its middle in the room, is inside.
//!
//! If the wanted view is not, the nearest that is touches something: a corner of the view is on a
//! wall, or a side of the view is on a corner that juts into the room. Each such *contact* is a
//! segment of places for the middle. Along one, each wall blocks an interval, so the nearest free
//! place is found by stepping over intervals.
//!
//! Nearness is in shares of the view, so a wide one makes for a shaft before the hero is at its top.

use super::footprint::{Footprint, Side};
use super::map::Chosen;
use super::plan::{MAX_WALLS, Wall};
use crate::lane::{Lane, Mask};
use crate::math::{Interval, Vec2, Vec3, vec2};

/// Farther than any place.
const FAR: f32 = 1e8;

/// What does not change as the views of one frame are placed.
pub(super) struct Site<'a, L: Lane> {
    pub room: Chosen<'a, L>,
    pub footprint: Footprint<L>,
    pub sides: [Side<L>; 4],
    /// Where the target is on the plane.
    pub target: Vec2<L>,
    /// How far rounding may take a view over a wall, in metres.
    pub slack: L,
    /// What a metre along each axis counts for. Their mean is about 1.
    pub weights: Vec2<L>,
}

/// The search for one view. Places are measured from its middle.
struct Search<'s, 'a, L: Lane> {
    site: &'s Site<'a, L>,
    view: Vec3<L>,
    /// The lanes whose view must show the target.
    keeps: L::Mask,
    best: Vec2<L>,
    /// The square of the weighted way to `best`.
    cost: L,
}

impl<L: Lane> Site<'_, L> {
    /// At least the weighted length of a vector, with no square root.
    #[inline(always)]
    pub fn span(&self, vector: Vec2<L>) -> L {
        vector.map(L::abs).dot(self.weights)
    }

    /// The same for a change of view.
    #[inline(always)]
    pub fn change(&self, views: Vec3<L>) -> L {
        self.span(views.xy()) + views.z.abs()
    }

    #[inline(always)]
    pub fn shows_target(&self, view: Vec3<L>) -> L::Mask {
        let (from_middle, mut shows) = (self.target - view.xy(), L::Mask::ALL);
        for side in &self.sides {
            shows &= side.normal.dot(from_middle).at_most(side.reach * view.z + self.slack * 4.0);
        }
        shows
    }

    /// The nearest middle at which `view` is inside, and which of the `asked` lanes have one. In the
    /// lanes of `keeps`, it also shows the target.
    #[inline(never)]
    pub fn nearest(&self, view: Vec3<L>, keeps: L::Mask, asked: L::Mask) -> (Vec2<L>, L::Mask) {
        let mut search = Search { site: self, view, keeps, best: Vec2::ZERO, cost: L::ZERO };
        let mut fits = asked & self.room.encloses(view.xy()) & (self.shows_target(view) | !keeps);
        for (wall, own) in self.room.walls() {
            // A view that was placed at a wall may be one slack over it.
            let blocked = search.blocked(wall, Vec2::ZERO, Vec2::ZERO, self.slack * 2.0);
            fits &= !(own & blocked.min.less(0.0) & blocked.max.greater(0.0));
        }
        search.cost = L::splat(FAR * FAR).keep(asked & !fits);
        if search.cost.greater(0.0).any() {
            self.room.walls().for_each(|(wall, own)| search.touch(wall, own));
        }
        ((view.xy() + search.best).flush(), asked & search.cost.less(FAR * FAR))
    }
}

impl<L: Lane> Search<'_, '_, L> {
    /// Tries the contacts of a wall, and of the corner that it starts at.
    #[inline(always)]
    fn touch(&mut self, wall: &Wall<L>, own: L::Mask) {
        let (from, to) = (wall.from - self.view.xy(), wall.to - self.view.xy());
        let (corners, inward) = (self.site.footprint.corners, inward(wall));
        let [a, b, c, d] = corners.map(|corner| corner * self.view.z);
        let nearer = |p: Vec2<L>, q: Vec2<L>| p.dot(inward).at_most(q.dot(inward)).select(p, q);
        let first = nearer(nearer(a, b), nearer(c, d));
        self.slide(from - first, to - first, own);
        for (side, (start, end)) in self.site.sides.iter().zip([(a, b), (b, c), (c, d), (d, a)]) {
            // The wall must lead away from the side that its corner touches.
            let leaves = side.normal.dot(vec2(inward.y, -inward.x)).at_least(-1e-4);
            let touches = own & wall.reflex & leaves;
            if touches.any() {
                self.slide(from - start, from - end, touches);
            }
        }
    }

    /// Takes the nearest free place on a contact, if it is the best so far.
    #[inline(never)]
    fn slide(&mut self, start: Vec2<L>, end: Vec2<L>, lanes: L::Mask) {
        let (site, way) = (self.site, (end - start).flush());
        let along = way.direction_or(vec2(L::ONE, L::ZERO)).flush();
        let cost = |place: Vec2<L>| (place * site.weights).length_squared();
        let foot = -(start * site.weights).dot(along * site.weights) / cost(along);
        let foot = foot.clamp(0.0, way.dot(along)).flush();
        let (base, mut open) =
            ((start + along * foot).flush(), Interval::new(-foot, way.dot(along) - foot));
        let lanes = lanes & cost(base).less(self.cost);
        if !lanes.any() {
            return;
        }
        if (lanes & self.keeps).any() {
            let (target, mut showing) = (site.target - self.view.xy() - base, open);
            for side in &site.sides {
                let beyond = side.normal.dot(target) - side.reach * self.view.z - site.slack * 2.0;
                narrow(&mut showing, beyond, -side.normal.dot(along));
            }
            open = self.keeps.select(showing, open);
        }

        let mut blocks = heapless::Vec::<_, MAX_WALLS>::new();
        for (wall, own) in site.room.walls() {
            let blocked = self.blocked(wall, base, along, site.slack);
            _ = blocks.push(own.select(blocked, Interval::new(L::ONE, -L::ONE)));
        }
        let [mut down, mut up] = [open.clamp(L::ZERO); 2];
        for _ in 0..blocks.len() {
            let mut moved = L::Mask::NONE;
            for block in &blocks {
                let holds = |at: L| block.min.less(at) & at.less(block.max);
                let (sinks, rises) = (holds(down), holds(up));
                (down, up) = (sinks.select(block.min, down), rises.select(block.max, up));
                moved |= sinks | rises;
            }
            if !(moved & lanes).any() {
                break;
            }
        }
        for at in [down, up] {
            let place = (base + along * at.flush()).flush();
            let mut better = lanes & at.at_least(open.min) & at.at_most(open.max);
            better &= cost(place).less(self.cost);
            if better.any() {
                better &= site.room.encloses(self.view.xy() + place);
                (self.best, self.cost) =
                    better.select((place, cost(place)), (self.best, self.cost));
            }
        }
    }

    /// The `t` for which a view at `base + t·along` is over a wall by more than `slack`.
    #[inline(always)]
    fn blocked(&self, wall: &Wall<L>, base: Vec2<L>, along: Vec2<L>, slack: L) -> Interval<L> {
        let (from, to) = (wall.from - self.view.xy() - base, wall.to - self.view.xy() - base);
        let mut blocked = Interval::new(L::splat(-FAR), L::splat(FAR));
        for side in &self.site.sides {
            let gap = side.normal.dot(from).min(side.normal.dot(to)) - side.reach * self.view.z;
            narrow(&mut blocked, gap + slack, -side.normal.dot(along));
        }
        let inward = inward(wall);
        let [a, b, c, d] =
            self.site.footprint.corners.map(|corner| corner.dot(inward) * self.view.z);
        let (height, rate) = (-inward.dot(from), inward.dot(along));
        narrow(&mut blocked, height + a.min(b).min(c.min(d)) + slack, rate);
        narrow(&mut blocked, slack - height - a.max(b).max(c.max(d)), -rate);
        blocked
    }
}

#[inline(always)]
fn inward<L: Lane>(wall: &Wall<L>) -> Vec2<L> {
    let way = (wall.to - wall.from).flush();
    vec2(-way.y, way.x).direction_or(Vec2::ZERO).flush()
}

/// Keeps the `t` for which `gap + rate·t < 0`.
#[inline(always)]
fn narrow<L: Lane>(interval: &mut Interval<L>, gap: L, rate: L) {
    let (root, falls) = (-gap.flush() / rate.abs().max(1e-12), rate.less(-1e-12));
    interval.min = falls.select(interval.min.max(-root), interval.min);
    interval.max = falls.select(interval.max, interval.max.min(root));
}
