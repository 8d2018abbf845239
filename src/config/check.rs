//! The checks on the fields of configs, and on the arguments of set-up.

use super::range::{Range, range};
use crate::convert::Spatial;
use crate::error::ConfigError;
use crate::lane::{Lane, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::{Interval, Rect, Vec2, Vec3};

/// The result of checking one field.
pub(crate) type Checked<T> = Result<T, ConfigError>;

pub(crate) fn require(holds: bool, field: &'static str, requirement: &'static str) -> Checked<()> {
    if holds { Ok(()) } else { Err(ConfigError::new(field, requirement)) }
}

/// Cleans a value as frame input is cleaned, and also asks that `holds` is true of it.
#[inline]
pub(crate) fn field<T: Record<f32>>(
    field: &'static str,
    value: T,
    requirement: &'static str,
    holds: impl FnOnce(T) -> bool,
) -> Checked<T> {
    let mut valid = true;
    let value = value.cleaned(MAX_COORDINATE, &mut valid);
    require(valid && holds(value), field, requirement).map(|()| value)
}

/// A type of field that has no range, and knows what makes it valid.
pub(crate) trait Check: Spatial + Sized {
    fn check(self, name: &'static str) -> Checked<Self>;
}

/// Implements [`Check`] for types whose every value is valid by itself, and the same in any axes.
macro_rules! unchecked {
    ($($kind:ty),+) => {
        $(impl $crate::config::Check for $kind {
            fn check(self, _: &'static str) -> $crate::config::Checked<Self> {
                Ok(self)
            }
        }

        impl $crate::convert::Spatial for $kind {
            #[inline]
            fn convert(&mut self, _: &$crate::convert::Conversion) {}
        })+
    };
}
pub(crate) use unchecked;

unchecked!(bool, u32, i32);

/// A type of field that is made of numbers, and must be given a range.
pub(crate) trait Numbers: Sized {
    fn within(self, name: &'static str, range: Range) -> Checked<Self>;
}

#[inline]
pub(crate) fn within<T: Numbers>(name: &'static str, value: T, range: Range) -> Checked<T> {
    value.within(name, range)
}

impl Numbers for f32 {
    #[inline]
    fn within(self, name: &'static str, range: Range) -> Checked<Self> {
        field(name, self, range.text, |value| value.at_least(range.min) & value.at_most(range.max))
    }
}

impl Numbers for Vec2 {
    #[inline]
    fn within(self, name: &'static str, range: Range) -> Checked<Self> {
        Ok(Self { x: self.x.within(name, range)?, y: self.y.within(name, range)? })
    }
}

impl Numbers for Vec3 {
    #[inline]
    fn within(self, name: &'static str, range: Range) -> Checked<Self> {
        let axis = |value: f32| value.within(name, range);
        Ok(Self { x: axis(self.x)?, y: axis(self.y)?, z: axis(self.z)? })
    }
}

const ORDERED: &str = "in order, with min at most max";

impl Numbers for Interval {
    fn within(self, name: &'static str, range: Range) -> Checked<Self> {
        let ends = Self::new(self.min.within(name, range)?, self.max.within(name, range)?);
        field(name, ends, ORDERED, |_| true)
    }
}

impl Numbers for Rect {
    fn within(self, name: &'static str, range: Range) -> Checked<Self> {
        let corners = Self::new(self.min.within(name, range)?, self.max.within(name, range)?);
        field(name, corners, ORDERED, |_| true)
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn within(self, name: &'static str, range: Range) -> Checked<Self> {
        self.map(|value| value.within(name, range)).transpose()
    }
}

pub(crate) fn point(name: &'static str, value: Vec3) -> Checked<Vec3> {
    value.within(name, range!(data offset))
}

pub(crate) fn length(name: &'static str, value: f32) -> Checked<f32> {
    value.within(name, range!(data length))
}

pub(crate) fn time(name: &'static str, value: f32) -> Checked<f32> {
    value.within(name, range!(data time))
}
