//! Ranges on a line and on the screen.

use super::{Vec2, vec2};
use crate::lane::{Lane, lanes};

/// Screen positions may lie this far from the centre, where 1 is the edge.
pub(crate) const MAX_SCREEN: f32 = 4.0;

lanes! {
    /// The values from `min` to `max`, both included.
    #[derive(Default)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub struct Interval<L> {
        /// The lowest value.
        pub min: L,
        /// The highest value; not under `min`.
        pub max: L,
    }
    refine Interval::refined;
}

impl<L: Lane> Interval<L> {
    /// The values from `min` to `max`.
    #[inline(always)]
    pub const fn new(min: L, max: L) -> Self {
        Self { min, max }
    }

    /// The nearest value inside.
    #[inline(always)]
    pub fn clamp(self, value: L) -> L {
        value.clamp(self.min, self.max)
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.min.at_most(self.max);
        self
    }
}

lanes! {
    /// A rectangle in screen units: -1 to 1 on both axes, +Y up. It may reach out to ±4.
    #[derive(Default)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub struct Rect<L> {
        /// The bottom left corner.
        pub min: Vec2<L>,
        /// The top right corner.
        pub max: Vec2<L>,
    }
    refine Rect::refined;
}

impl<L: Lane> Rect<L> {
    /// The rectangle between two corners.
    #[inline(always)]
    pub const fn new(min: Vec2<L>, max: Vec2<L>) -> Self {
        Self { min, max }
    }

    /// The middle of the screen, out to these fractions of its width and height.
    #[inline(always)]
    pub fn centered(width: L, height: L) -> Self {
        Self::around(Vec2::ZERO, vec2(width, height))
    }

    /// The rectangle that reaches `half_size` to each side of `center`.
    #[inline(always)]
    pub fn around(center: Vec2<L>, half_size: Vec2<L>) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// The nearest point inside.
    #[inline(always)]
    pub fn clamp(self, point: Vec2<L>) -> Vec2<L> {
        point.max(self.min).min(self.max)
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.min.x.at_most(self.max.x) & self.min.y.at_most(self.max.y);
        *valid &= (-self.min).max(self.max).largest().at_most(MAX_SCREEN);
        self
    }
}
