//! Points in `f64`, for baking rails and for the command's world positions. Only operations that
//! are the same on every target are used.

use core::ops::{Add, Mul, Sub};

use crate::convert::Conversion;
use crate::math::{Vec3, vec3};

/// Not part of the API: it is public only for the `viewrig` command.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub [f64; 3]);

impl Point {
    /// x² + y² + z².
    #[inline]
    pub fn length_squared(self) -> f64 {
        let [x, y, z] = self.0;
        x * x + y * y + z * z
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        libm::sqrt(self.length_squared())
    }

    /// The nearest point in `f32`.
    #[inline]
    pub fn narrowed(self) -> Vec3 {
        let [x, y, z] = self.0;
        vec3(x as f32, y as f32, z as f32).flush()
    }
}

impl From<Vec3> for Point {
    #[inline]
    fn from(point: Vec3) -> Self {
        let Vec3 { x, y, z } = point.flush();
        Self([x.into(), y.into(), z.into()])
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f64) -> Self {
        let [x, y, z] = self.0;
        Self([x * scale, y * scale, z * scale])
    }
}

/// The points of a curve, which may be in a game's axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Points<'a> {
    pub given: &'a [Vec3],
    pub axes: Option<Conversion>,
}

impl Points<'_> {
    pub fn len(&self) -> usize {
        self.given.len()
    }

    /// The index wraps.
    pub fn at(&self, index: usize) -> Vec3 {
        let point = self.given.get(index.checked_rem(self.len()).unwrap_or(0));
        let point = point.copied().unwrap_or_default();
        self.axes.map_or(point, |how| how.point(point))
    }
}

/// A point on a curve, and its derivative by the fraction of the way through its span.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion {
    pub point: Point,
    pub velocity: Point,
}
