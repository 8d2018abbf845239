//! Points and directions.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::MIN_LENGTH_SQUARED;
use crate::lane::{Lane, Mask, lanes};

lanes! {
    /// A point on the screen, or a pair of values for its two axes.
    #[derive(Default)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub struct Vec2<L> {
        /// Right.
        pub x: L,
        /// Up.
        pub y: L,
    }
}

lanes! {
    /// A point or direction in the right-handed world, in metres.
    #[derive(Default)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub struct Vec3<L> {
        /// Right.
        pub x: L,
        /// Up.
        pub y: L,
        /// Backward: a camera at rest looks along -Z.
        pub z: L,
    }
    rows Vec3::to_row, Vec3::from_row;
    load Vec3::load_axes;
}

/// Shorthand for a [`Vec2`].
#[inline(always)]
pub const fn vec2<L: Lane>(x: L, y: L) -> Vec2<L> {
    Vec2 { x, y }
}

/// Shorthand for a [`Vec3`].
#[inline(always)]
pub const fn vec3<L: Lane>(x: L, y: L, z: L) -> Vec3<L> {
    Vec3 { x, y, z }
}

macro_rules! vector {
    ($name:ident, $size:literal: $first:ident $(, $axis:ident)+) => {
        impl<L: Lane> $name<L> {
            /// The origin.
            pub const ZERO: Self = Self { $first: L::ZERO, $($axis: L::ZERO),+ };

            /// The dot product.
            #[inline(always)]
            pub fn dot(self, other: Self) -> L {
                self.$first * other.$first $(+ self.$axis * other.$axis)+
            }

            /// The square of the length.
            #[inline(always)]
            pub fn length_squared(self) -> L {
                self.dot(self)
            }

            /// The length.
            #[inline(always)]
            pub fn length(self) -> L {
                self.length_squared().sqrt()
            }

            /// The unit vector in this direction, or `fallback` if the length is under 1e-7.
            #[inline(always)]
            pub fn direction_or(self, fallback: Self) -> Self {
                let squared = self.length_squared();
                let unit = self * (L::ONE / squared.max(MIN_LENGTH_SQUARED).sqrt());
                squared.greater(MIN_LENGTH_SQUARED).select(unit, fallback)
            }

            /// This vector, shortened if it is longer than `limit`.
            #[inline(always)]
            pub fn limited(self, limit: L) -> Self {
                self * (limit / self.length().max(1e-9)).min(1.0)
            }

            /// The point at `fraction` of the way to `other`.
            #[inline(always)]
            pub fn lerp(self, other: Self, fraction: L) -> Self {
                self + (other - self) * fraction
            }

            /// The smaller value on each axis.
            #[inline(always)]
            pub fn min(self, other: Self) -> Self {
                self.zip(other, L::min)
            }

            /// The larger value on each axis.
            #[inline(always)]
            pub fn max(self, other: Self) -> Self {
                self.zip(other, L::max)
            }

            /// Snaps each tiny component to zero, as [`Lane::flush`] does.
            #[inline(always)]
            pub fn flush(self) -> Self {
                self.map(L::flush)
            }

            #[inline(always)]
            pub(crate) fn map(self, function: impl Fn(L) -> L) -> Self {
                Self { $first: function(self.$first), $($axis: function(self.$axis)),+ }
            }

            #[inline(always)]
            pub(crate) fn zip(self, other: Self, function: impl Fn(L, L) -> L) -> Self {
                Self {
                    $first: function(self.$first, other.$first),
                    $($axis: function(self.$axis, other.$axis)),+
                }
            }
        }

        vector!(@operator $name, Add add, Self, |a, b| a.zip(b, L::add));
        vector!(@operator $name, Sub sub, Self, |a, b| a.zip(b, L::sub));
        vector!(@operator $name, Mul mul, Self, |a, b| a.zip(b, L::mul));
        vector!(@operator $name, Mul mul, L, |a, b| a.map(|value| value * b));

        impl<L: Lane> Neg for $name<L> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                self.map(L::neg)
            }
        }

        impl<L: Lane> AddAssign for $name<L> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<L: Lane> SubAssign for $name<L> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl From<[f32; $size]> for $name {
            #[inline]
            fn from([$first, $($axis),+]: [f32; $size]) -> Self {
                Self { $first, $($axis),+ }
            }
        }

        impl From<$name> for [f32; $size] {
            #[inline]
            fn from(vector: $name) -> Self {
                [vector.$first, $(vector.$axis),+]
            }
        }
    };
    (@operator $name:ident, $op:ident $method:ident, $other:ty, |$a:ident, $b:ident| $body:expr) => {
        impl<L: Lane> $op<$other> for $name<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $body
            }
        }
    };
}

vector!(Vec2, 2: x, y);
vector!(Vec3, 3: x, y, z);

impl<L: Lane> Vec2<L> {
    /// The larger of the two components.
    #[inline(always)]
    pub(crate) fn largest(self) -> L {
        self.x.max(self.y)
    }
}

impl<L: Lane> Vec3<L> {
    /// The unit vector to the right.
    pub const X: Self = vec3(L::ONE, L::ZERO, L::ZERO);
    /// The unit vector up.
    pub const Y: Self = vec3(L::ZERO, L::ONE, L::ZERO);
    /// The unit vector backward.
    pub const Z: Self = vec3(L::ZERO, L::ZERO, L::ONE);

    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        vec3(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The X and Y components.
    #[inline(always)]
    pub(crate) fn xy(self) -> Vec2<L> {
        vec2(self.x, self.y)
    }

    /// The square of the length on the ground plane.
    #[inline(always)]
    pub(crate) fn ground_squared(self) -> L {
        self.x * self.x + self.z * self.z
    }

    /// Three numbers are not one load, which makes a transpose slower than this.
    #[inline(always)]
    fn load_axes<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Vec3 + Copy) {
        self.x.load(items, move |item| &field(item).x);
        self.y.load(items, move |item| &field(item).y);
        self.z.load(items, move |item| &field(item).z);
    }

    #[inline(always)]
    fn to_row(self) -> [L; 4] {
        [self.x, self.y, self.z, L::ZERO]
    }

    #[inline(always)]
    fn from_row([x, y, z, _]: [L; 4]) -> Self {
        vec3(x, y, z)
    }
}
