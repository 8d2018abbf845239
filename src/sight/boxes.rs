//! The exact box of a capsule on the screen.
//!
//! Seen along one axis of the screen, a capsule is two circles and the lines that join them. Its
//! ends on the other axis are where a ray from the eye touches a circle, or where the outline meets
//! a clipping plane. This extends Mara and McGuire, "2D Polyhedral Bounds of a Clipped,
//! Perspective-Projected 3D Sphere" (2013).

use super::columns::{store, words};
use super::found::Found;
use super::grid::Grid;
use crate::lane::{Lane, Mask, Record};
use crate::math::{Interval, MAX_SCREEN, Vec2, Vec3, vec2};
use crate::view::{Lens, View};

/// Fills in the edges and the fronts of the first `count` subjects.
#[inline(never)]
pub(super) fn boxes<L: Lane>(grid: &Grid<'_>, view: &View, count: usize, found: &mut Found<'_>) {
    let (basis, lens) = (view.pose().rotation.basis(), view.lens());
    let axes = [basis.right, basis.up, basis.forward].map(|axis| Vec3::<L>::splat(axis.flush()));
    // The last block reaches past the list, into memory that may never have been written.
    store(found.subjects, found.count, L::ZERO);
    for first in (0..count).step_by(L::WIDTH) {
        let capsule = grid.capsules::<L>(words::<L>(found.subjects, first));
        let capsule = capsule.relative_to(view.pose().position);
        let ends = |axis: Vec3<L>| {
            let (middle, half) = (capsule.center.dot(axis), capsule.half * axis.y);
            [(middle - half).flush(), (middle + half).flush()]
        };
        let depths = ends(axes[2]);
        store(found.fronts, first, depths[0].min(depths[1]) - capsule.radius);
        for (axis, (low, high)) in
            [(lens.left, lens.right), (lens.bottom, lens.top)].into_iter().enumerate()
        {
            let across = ends(axes[axis]);
            let centers = [vec2(across[0], depths[0]), vec2(across[1], depths[1])];
            let extent = Outline { centers, radius: capsule.radius }.extent(&lens);
            let on_screen = |value: L| {
                ((value - (low + high) * 0.5) * (2.0 / (high - low)))
                    .clamp(-MAX_SCREEN, MAX_SCREEN)
                    .flush()
            };
            // What only rounding let in has no extent, and is put off the screen.
            let (from, to) = (on_screen(extent.min), on_screen(extent.max));
            let start = extent.min.at_most(extent.max).select(from.min(to), from.max(to));
            store(found.edges[axis], first, start);
            store(found.edges[axis + 2], first, from.max(to));
        }
    }
}

/// A capsule seen along one axis of the screen: `x` is the other axis, and `y` is depth.
struct Outline<L: Lane> {
    centers: [Vec2<L>; 2],
    radius: L,
}

impl<L: Lane> Outline<L> {
    /// The ends of the part between the clipping planes, in the units of the lens's edges.
    #[inline(always)]
    fn extent(&self, lens: &Lens) -> Interval<L> {
        let radius = self.radius;
        let mut extent = Interval::new(L::splat(1e30), L::splat(-1e30));
        for Vec2 { x, y: depth } in self.centers {
            // With l² = x² + z² - r², a tangent runs along (x·l + z·r, z·l - x·r), for either sign
            // of r, and touches at l / (x² + z²) times that.
            let squared = x * x + depth * depth;
            let length = (squared - radius * radius).max(0.0).sqrt().flush();
            for radius in [-radius, radius] {
                let (value, touches) = if lens.orthographic {
                    (x + radius, depth.at_least(lens.near) & depth.at_most(lens.far))
                } else {
                    let ahead = (depth * length - x * radius).max(0.0);
                    let scaled = ahead * length;
                    let touches =
                        scaled.greater(squared * lens.near) & scaled.at_most(squared * lens.far);
                    ((x * length + depth * radius) / ahead.max(1e-15), touches)
                };
                include(&mut extent, value, touches);
            }
        }
        let [a, b] = self.centers;
        for plane in [lens.near, lens.far] {
            let cut =
                (a.y.min(b.y) - radius).at_most(plane) & (a.y.max(b.y) + radius).at_least(plane);
            if cut.any() {
                extent = cut.select(self.with_cut(extent, plane, lens.orthographic), extent);
            }
        }
        extent
    }

    /// Adds the points at which the outline meets the plane at a depth.
    #[inline(never)]
    fn with_cut(&self, mut extent: Interval<L>, plane: f32, orthographic: bool) -> Interval<L> {
        let ([a, b], radius) = (self.centers, self.radius);
        let (scale, axis) = (if orthographic { 1.0 } else { 1.0 / plane }, (b - a).flush());
        let normal = vec2(axis.y, -axis.x).direction_or(Vec2::ZERO).flush() * radius;
        for side in [-1.0, 1.0] {
            for center in [a, b] {
                let gap = (center.y - plane).abs();
                let half_chord = ((radius - gap).flush() * (radius + gap)).max(0.0).sqrt();
                include(&mut extent, (center.x + half_chord * side) * scale, gap.at_most(radius));
            }
            let (start, slanted) = (a + normal * L::splat(side), axis.y.abs().greater(0.0));
            let share = ((L::splat(plane) - start.y) / slanted.select(axis.y, L::ONE)).flush();
            let meets = slanted & share.at_least(0.0) & share.at_most(1.0);
            include(&mut extent, (start.x + axis.x * share) * scale, meets);
        }
        extent
    }
}

#[inline(always)]
fn include<L: Lane>(extent: &mut Interval<L>, value: L, lanes: L::Mask) {
    *extent = lanes.select(Interval::new(extent.min.min(value), extent.max.max(value)), *extent);
}
