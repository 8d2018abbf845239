//! A field of numbers in other axes, by its range and its unit.

use super::range::{Range, Unit};
use crate::convert::Conversion;
use crate::lane::Lane;
use crate::math::{Interval, Rect, Vec2, Vec3};

pub(crate) trait Measured: Sized {
    fn converted(self, how: &Conversion, range: Range) -> Self;
}

impl Measured for f32 {
    #[inline]
    fn converted(self, how: &Conversion, range: Range) -> Self {
        if range.unit.is_length() { length(how, self, range.min, range.max) } else { self }
    }
}

/// Rounding must not take the end of a range past it.
#[inline(never)]
fn length(how: &Conversion, given: f32, min: f32, max: f32) -> f32 {
    let length = how.length(given);
    let end = Lane::clamp(length, min, max);
    if how.is_importing() && (end - length).abs() <= end.abs() * 1e-6 { end } else { length }
}

/// A pair lies in the picture, in every game's axes.
impl Measured for Vec2 {
    #[inline]
    fn converted(self, how: &Conversion, range: Range) -> Self {
        self.map(|part| part.converted(how, range))
    }
}

impl Range {
    /// A vector of this range along other axes, still in the unit that it had.
    #[inline]
    pub(crate) fn turned(self, vector: Vec3, how: &Conversion) -> Vec3 {
        match self.unit {
            // Pitch, yaw and roll.
            unit if unit.is_angular() => vector,
            Unit::PictureSeconds => vector,
            Unit::OwnMetres => how.own_direction(vector),
            _ if self.min < 0.0 => how.direction(vector),
            _ => how.per_axis(vector),
        }
    }
}

impl Measured for Vec3 {
    #[inline]
    fn converted(self, how: &Conversion, range: Range) -> Self {
        range.turned(self, how).map(|part| part.converted(how, range))
    }
}

impl Measured for Interval {
    #[inline]
    fn converted(self, how: &Conversion, range: Range) -> Self {
        Self::new(self.min.converted(how, range), self.max.converted(how, range))
    }
}

impl Measured for Rect {
    #[inline]
    fn converted(self, how: &Conversion, range: Range) -> Self {
        Self::new(self.min.converted(how, range), self.max.converted(how, range))
    }
}

impl<T: Measured> Measured for Option<T> {
    #[inline]
    fn converted(self, how: &Conversion, range: Range) -> Self {
        self.map(|value| value.converted(how, range))
    }
}
