//! How a view that scrolls or trails meets its room's walls.

use super::{Confinement, LIMIT, Step};
use crate::lane::{Lane, Mask};
use crate::math::{Vec2, Vec3, vec3};

/// The fastest that a wall pushes a view aside, in sizes of the view a second. A wall that is nearly
/// parallel to a side of the view would shoot it along like a wedge.
const HARDEST_PUSH: f32 = 1.5;
/// The farthest that a view coasts after such a push, in sizes of the view.
const COAST: f32 = 0.05;
/// A scroll brakes for a wall this many times as hard as for its goal, which it so never feels.
const BRAKING: f32 = 2.0;

impl<L: Lane> Step<'_, L> {
    /// Where the walls let a view be that would be `free`, the `velocity` that they leave its scroll,
    /// and which of the `lanes` are loose.
    #[inline(always)]
    pub(super) fn against_walls(
        &self,
        free: Vec3<L>,
        velocity: Vec3<L>,
        lanes: L::Mask,
        scrolls: L::Mask,
        dt: f32,
    ) -> (Vec3<L>, Vec3<L>, L::Mask) {
        let (site, Confinement { goal, shown: before, loose: was_loose, .. }) =
            (&self.site, self.next);
        let pushed =
            self.showing_target(Vec3 { z: free.z.max(self.least.min(goal.z * 0.25)), ..free });
        let least = self.map.zoom_to_fit.select(self.least, goal.z).min(pushed.z);
        let inside = site.place(pushed, [least, goal.z], self.keeps, lanes).view;
        // The last view was inside, so the nearest that is lies no farther than that. One that was
        // loose, or is only centred, has no wall to slide along.
        let slide = (site.change(pushed - before) + self.swell * 2.0) * 2.0;
        let hardest = (goal.z * (HARDEST_PUSH * dt)).flush();
        let (needed, is_free) = (site.change(inside - pushed), was_loose | self.cramped);
        let slide = slide.min(hardest + self.swell) + site.slack * 8.0;
        let loose = lanes & scrolls & needed.greater(is_free.select(site.slack * 4.0, slide));
        // A wall that is only just too fast may have been pushing, so the view takes half of its push.
        let slips = loose & !is_free & needed.greater(hardest) & needed.less(hardest * 2.0);
        let share = (hardest * 0.5 / needed.max(1e-9)).keep(slips).flush();
        let shown = loose.select((pushed + (inside - pushed) * share).flush(), inside);

        // A wall that goes on pushing hands on its speed, or the view would stop dead on coming loose.
        // One that is only met by a view that swells does not.
        let (push, weights) =
            ((shown - pushed).flush(), vec3(site.weights.x, site.weights.y, L::ONE));
        let wall = (push * weights * weights).flush().direction_or(Vec3::ZERO).flush();
        let pace = (push.dot(wall) - self.swell.keep(!slips)).max(0.0) / Lane::max(dt, 1e-4);
        let off = velocity.dot(wall).flush();
        let (taken, coasts) = (off + pace.keep(scrolls), self.map.scroll_rate * (4.0 * COAST));
        let handed = slips.select(taken, taken.min(coasts.sqrt() * goal.z));
        let mut velocity = velocity + wall * (handed.max(off).max(0.0) - off).flush();

        let speed = site.span(velocity.xy()).flush();
        let is_fast = (speed * speed).greater(self.map.scroll_rate * goal.z * (site.slack * 32.0));
        let nears = lanes & is_fast & !loose & !self.cramped;
        if nears.any() {
            velocity = nears.select(self.braked(shown, velocity, nears, dt), velocity);
        }
        (shown, velocity, loose)
    }

    /// The velocity of a scroll at `view`, less what would run it into a wall. Braking at `b` takes
    /// `v²/2b`, so a view that would stop `p` too far slows to `√(v² - 2b·p)`.
    #[inline(never)]
    fn braked(&self, view: Vec3<L>, velocity: Vec3<L>, lanes: L::Mask, dt: f32) -> Vec3<L> {
        // Speeds are weighted, which gives a scroll the same acceleration along each axis.
        let (weights, size) = (self.site.weights, self.next.goal.z);
        let braking = (self.map.scroll_rate * size * (2.0 * BRAKING)).max(1e-9);
        let speed = (velocity.xy() * weights).flush();
        let run =
            speed.zip(weights, |speed, weight| speed * speed.abs() / (braking * weight * 2.0));
        let stop = (view.xy() + run.map(|part| part.clamp(-LIMIT, LIMIT))).flush();
        let inside =
            self.site.place(vec3(stop.x, stop.y, view.z), [view.z; 2], L::Mask::NONE, lanes);
        let back = ((inside.view.xy() - stop) * weights).flush();
        let wall = back.direction_or(Vec2::ZERO).flush();
        let toward = (-speed.dot(wall)).max(0.0).flush();
        let over = (back.length() - self.site.slack * 8.0).max(0.0);
        let slowed = (toward * toward - braking * over * 2.0).max(0.0).sqrt();
        let lost = (toward - slowed).clamp(0.0, braking * (2.0 * dt)).flush();
        let change =
            (wall * lost.keep(over.greater(0.0))).zip(weights, |part, weight| part / weight);
        velocity + vec3(change.x, change.y, L::ZERO).flush()
    }

    /// `view`, pushed by a target that walks out of it, so that a scroll never loses the hero.
    #[inline(always)]
    fn showing_target(&self, view: Vec3<L>) -> Vec3<L> {
        // The margin keeps the target on screen through rounding.
        let (margin, mut middle) = (view.z * 1e-3, view.xy());
        let most = (self.site.span(self.stride) * 2.0 + margin).keep(self.keeps);
        let (before, from) = (self.next.shown, self.site.target - self.stride);
        for side in &self.site.sides {
            let beyond = side.normal.dot(self.site.target - middle) - side.reach * view.z + margin;
            // A target that was off screen already is only kept from going farther.
            let was = (side.normal.dot(from - before.xy()) - side.reach * before.z).max(0.0);
            middle += side.normal * (beyond - was).clamp(0.0, most).flush();
        }
        vec3(middle.x, middle.y, view.z).flush()
    }
}
