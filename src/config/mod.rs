//! The one description of each config, which its checks, scene keys, C struct and docs come from.

mod check;
mod declare;
mod measure;
mod range;

pub(crate) use check::{Check, Checked, field, length, point, require, time, unchecked, within};
#[cfg(any(feature = "alloc", feature = "capi"))]
pub(crate) use declare::{Choice, Erase, Field, Fields};
pub(crate) use declare::{choice, config};
pub(crate) use measure::Measured;
pub(crate) use range::{Range, Unit, range};
