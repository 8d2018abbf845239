//! Angles held as unit vectors, which turn without trigonometry and never wrap.

use core::ops::{Add, Neg, Sub};

use super::{MIN_LENGTH_SQUARED, Vec3, atan2, polynomial, sin_cos, vec3};
use crate::lane::{Lane, Mask, lanes};

/// Up to this many radians, three or four terms of a series are exact to 1e-7.
const SLIGHT: f32 = 0.24;

lanes! {
    /// An angle, as its sine and cosine.
    #[repr(C)]
    pub struct Angle<L> {
        /// The sine.
        pub sin: L,
        /// The cosine.
        pub cos: L,
    }
    refine Angle::refined;
}

impl<L: Lane> Angle<L> {
    /// No turn.
    pub const ZERO: Self = Self { sin: L::ZERO, cos: L::ONE };

    /// The angle of so many radians.
    #[inline(always)]
    pub fn from_radians(radians: L) -> Self {
        let (sin, cos) = sin_cos(radians);
        Self { sin, cos }
    }

    /// The angle in radians, from -π to π.
    #[inline(always)]
    pub fn radians(self) -> L {
        atan2(self.sin, self.cos)
    }

    /// As [`radians`](Self::radians), and quicker for an angle as slight as a frame's turn.
    #[inline(always)]
    pub(crate) fn slight_radians(self) -> L {
        let (sin, is_slight) = (self.sin.flush(), self.cos.greater(1.0 - SLIGHT * SLIGHT * 0.5));
        let squared = sin * sin;
        let slight = sin + sin * squared * polynomial(squared, [1.0 / 6.0, 0.075, 15.0 / 336.0]);
        if is_slight.all() { slight } else { is_slight.select(slight, self.radians().flush()) }
    }

    /// This angle after a frame's turn, with no drift in its length.
    #[inline(always)]
    pub(crate) fn turned(self, radians: L) -> Self {
        let (is_slight, squared) = (radians.abs().less(SLIGHT), radians * radians);
        let mut turn = Self {
            sin: radians + radians * squared * polynomial(squared, [-1.0 / 6.0, 1.0 / 120.0]),
            cos: polynomial(squared, [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0]),
        };
        if !is_slight.all() {
            turn = is_slight.select(turn, Self::from_radians(radians));
        }
        // One of Newton's steps toward unit length, which does not wait for the turn.
        let scale = L::splat(1.5) - (self.sin * self.sin + self.cos * self.cos) * 0.5;
        let Self { sin, cos } = Self { sin: self.sin * scale, cos: self.cos * scale } + turn;
        Self { sin: sin.flush(), cos: cos.flush() }
    }

    /// The angle with a sine and cosine in this proportion, or `fallback` if both are near zero.
    #[inline(always)]
    pub(crate) fn along(sin: L, cos: L, fallback: Self) -> Self {
        let squared = sin * sin + cos * cos;
        let scale = L::ONE / squared.max(MIN_LENGTH_SQUARED).sqrt();
        let unit = Self { sin: (sin * scale).flush(), cos: (cos * scale).flush() };
        squared.greater(MIN_LENGTH_SQUARED).select(unit, fallback)
    }

    /// Takes out the drift that a long chain of sums builds up.
    #[inline(always)]
    pub(crate) fn renormalized(self) -> Self {
        Self::along(self.sin, self.cos, Self::ZERO)
    }

    /// Turns a vector left about +Y.
    #[inline(always)]
    pub(crate) fn yaw(self, v: Vec3<L>) -> Vec3<L> {
        vec3(v.x * self.cos + v.z * self.sin, v.y, v.z * self.cos - v.x * self.sin)
    }

    /// Tilts a vector up about +X.
    #[inline(always)]
    pub(crate) fn pitch(self, v: Vec3<L>) -> Vec3<L> {
        vec3(v.x, v.y * self.cos - v.z * self.sin, v.y * self.sin + v.z * self.cos)
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= (self.sin * self.sin + self.cos * self.cos - 1.0).abs().at_most(1e-4);
        self
    }
}

impl<L: Lane> Default for Angle<L> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<L: Lane> Add for Angle<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            sin: self.sin * other.cos + self.cos * other.sin,
            cos: self.cos * other.cos - self.sin * other.sin,
        }
    }
}

impl<L: Lane> Neg for Angle<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { sin: -self.sin, cos: self.cos }
    }
}

impl<L: Lane> Sub for Angle<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
