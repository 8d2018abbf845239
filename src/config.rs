//! The shape that every config has, and the checks that they share.

use core::f32::consts::FRAC_PI_2;

use crate::error::ConfigError;
use crate::lane::Record;
use crate::limits::{MAX_COORDINATE, MAX_TIME};
use crate::math::{Interval, Rect, Vec2, Vec3};

/// Declares a config: public fields, a default for each, and a chainable setter of the same name.
///
/// Each field is also a key of scene files, so its name can never change. `[radians]` after its
/// type marks one that those files give in degrees.
macro_rules! config {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident $(<const $count:ident: usize = $capacity:literal>)? {
            $($(#[doc = $doc:literal])+ $field:ident: $kind:ty $([$unit:ident])? = $default:expr),+
            $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default = "Default::default", deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name $(<const $count: usize = $capacity>)? {
            $($(#[doc = $doc])+ pub $field: $kind),+
        }

        impl $(<const $count: usize>)? Default for $name $(<$count>)? {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $(<const $count: usize>)? $name $(<$count>)? {
            $(
                $(#[doc = $doc])+
                #[must_use]
                pub const fn $field(mut self, $field: $kind) -> Self {
                    self.$field = $field;
                    self
                }
            )+
        }

        #[cfg(feature = "scene")]
        impl $(<const $count: usize>)? $crate::config::Fields for $name $(<$count>)? {
            const FIELDS: &[$crate::config::Field] = &[$(
                $crate::config::Field {
                    name: stringify!($field),
                    is_angle: $crate::config::config!(@is_angle $($unit)?),
                }
            ),+];

            fn field_mut(&mut self, name: &str) -> Option<&mut dyn core::any::Any> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)+
                    _ => None,
                }
            }
        }
    };
    (@is_angle radians) => { true };
    (@is_angle) => { false };
}
pub(crate) use config;

/// One field of a config.
#[cfg(feature = "scene")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub name: &'static str,
    /// Whether its numbers are radians, or radians per some other unit.
    pub is_angle: bool,
}

/// A config whose fields can be reached by name.
#[cfg(feature = "scene")]
pub(crate) trait Fields: Default {
    const FIELDS: &[Field];

    fn field_mut(&mut self, name: &str) -> Option<&mut dyn core::any::Any>;
}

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

pub(crate) fn number(name: &'static str, value: f32) -> Checked<f32> {
    field(name, value, "a number within ±1e6", |_| true)
}

pub(crate) fn point(name: &'static str, value: Vec3) -> Checked<Vec3> {
    field(name, value, "finite and within ±1e6 m", |_| true)
}

pub(crate) fn length(name: &'static str, value: f32) -> Checked<f32> {
    field(name, value, "from 0 to 1e6 m", |value| value >= 0.0)
}

pub(crate) fn lengths(name: &'static str, value: Interval) -> Checked<Interval> {
    field(name, value, "from 0 to 1e6 m, with min at most max", |value| value.min >= 0.0)
}

pub(crate) fn time(name: &'static str, value: f32) -> Checked<f32> {
    field(name, value, "from 0 to 3600 s", |value| (0.0..=MAX_TIME).contains(&value))
}

pub(crate) fn pitch(name: &'static str, value: f32) -> Checked<f32> {
    field(name, value, "within a quarter turn of level", |value| value.abs() <= FRAC_PI_2)
}

pub(crate) fn screen(name: &'static str, value: Vec2) -> Checked<Vec2> {
    field(name, Rect::new(value, value), "within ±4 screen units", |_| true).map(|rect| rect.min)
}
