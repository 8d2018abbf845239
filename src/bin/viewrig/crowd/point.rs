//! World positions, which stay in `f64` until a nearby origin is subtracted.

use std::array;
use std::ops::{Add, Mul, Sub};

use viewrig::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub [f64; 3]);

impl Point {
    pub fn length_squared(self) -> f64 {
        self.0.iter().map(|part| part * part).sum()
    }

    pub fn cross(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    /// To whole metres, which add to a camera's coordinates without rounding.
    pub fn rounded(self) -> Self {
        Self(self.0.map(f64::round))
    }

    pub fn narrowed(self) -> Vec3 {
        self.0.map(|part| part as f32).into()
    }
}

impl From<Vec3> for Point {
    fn from(vector: Vec3) -> Self {
        Self(<[f32; 3]>::from(vector).map(f64::from))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, scale: f64) -> Self {
        Self(self.0.map(|part| part * scale))
    }
}
