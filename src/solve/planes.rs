//! The four side planes of a screen zone, and how far a group of spheres reaches past them.
//!
//! Everything here is in view space: (right, up, depth) from some origin, at a fixed rotation.
//! A camera is then a *pan* across the view and a *size*: its distance back from the origin's
//! plane for a perspective lens, or the scale of an orthographic one.

use crate::lane::{Lane, Mask, lanes};
use crate::math::{Rect, Vec2, Vec3, vec2};
use crate::view::Lens;

lanes! {
    pub(crate) struct Planes<L> {
        /// How much each plane spreads with depth; 0 for an orthographic lens.
        low_slope: Vec2<L>,
        high_slope: Vec2<L>,
        /// How far a sphere reaches across each plane, per metre of radius.
        low_secant: Vec2<L>,
        high_secant: Vec2<L>,
        /// How far each plane is from the centre of the screen, per unit of size.
        pub below: Vec2<L>,
        pub above: Vec2<L>,
    }
}

impl<L: Lane> Planes<L> {
    #[inline(always)]
    pub fn new(lens: &Lens<L>, zone: Rect<L>) -> Self {
        let slope = |corner| lens.orthographic.select(Vec2::ZERO, lens.extent_at(corner));
        let secant = |slope: Vec2<L>| slope.map(|slope| (slope * slope + 1.0).sqrt());
        let (low_slope, high_slope) = (slope(zone.min), slope(zone.max));
        Self {
            low_slope,
            high_slope,
            low_secant: secant(low_slope),
            high_secant: secant(high_slope),
            below: lens.half_size() * zone.min,
            above: lens.half_size() * zone.max,
        }
    }

    /// The zone that the planes were made from with this lens.
    #[inline]
    pub fn rect(&self, lens: &Lens<L>) -> Rect<L> {
        let screen = |edge: Vec2<L>| edge.zip(lens.half_size(), L::div);
        Rect::new(screen(self.below), screen(self.above))
    }

    /// The reach of one sphere.
    #[inline(always)]
    pub fn reach(&self, view: Vec3<L>, radius: L) -> Reach<L> {
        Reach {
            low: view.xy() - self.low_secant * radius - self.low_slope * view.z,
            high: view.xy() + self.high_secant * radius - self.high_slope * view.z,
            nearest: view.z - radius,
            farthest: view.z + radius,
        }
    }

    /// The reach of a sphere at the origin.
    #[inline(always)]
    pub fn reach_at_origin(&self, radius: L) -> Reach<L> {
        let (low, high) = (Vec2::ZERO - self.low_secant * radius, self.high_secant * radius);
        Reach { low, high, nearest: L::ZERO - radius, farthest: radius }
    }

    /// The least size that holds `reach` with no pan. The zone must hold the screen's centre.
    #[inline(always)]
    pub fn size_about(&self, reach: &Reach<L>) -> L {
        reach.high.zip(self.above, L::div).max(reach.low.zip(self.below, L::div)).largest()
    }

    /// The least size that holds `reach` with the best pan.
    #[inline(always)]
    pub fn size_panned(&self, reach: &Reach<L>) -> L {
        (reach.high - reach.low).zip(self.above - self.below, L::div).largest()
    }

    /// The least and the greatest pan that hold `reach` at `size`. They cross if none does.
    #[inline(always)]
    pub fn pans(&self, reach: &Reach<L>, size: L) -> (Vec2<L>, Vec2<L>) {
        (reach.high - self.above * size, reach.low - self.below * size)
    }
}

lanes! {
    /// Where the side planes cross the origin's plane when they touch a group, and its depths.
    pub(crate) struct Reach<L> {
        pub low: Vec2<L>,
        pub high: Vec2<L>,
        pub nearest: L,
        pub farthest: L,
    }
}

impl<L: Lane> Reach<L> {
    /// The reach of no sphere at all, which fits any camera.
    #[inline(always)]
    pub fn empty() -> Self {
        let far = L::splat(1e12);
        Self { low: vec2(far, far), high: vec2(-far, -far), nearest: far, farthest: -far }
    }

    /// Takes in another reach, in the lanes where it is `present`.
    #[inline(always)]
    pub fn include(&mut self, other: Self, present: L::Mask) {
        *self = present.select(self.with(other), *self);
    }

    /// The reach of both groups.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            nearest: self.nearest.min(other.nearest),
            farthest: self.farthest.max(other.farthest),
        }
    }
}
