//! Why a file cannot be read or written.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

/// What is wrong, and where: a line of the JSON, or a path in it such as `accessors[3]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GltfError(String);

pub(super) type Result<T> = core::result::Result<T, GltfError>;

impl GltfError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl Display for GltfError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl core::error::Error for GltfError {}

pub(super) trait At<T> {
    /// Puts a place before the cause.
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Display> At<T> for core::result::Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|cause| GltfError(format!("{place}: {cause}")))
    }
}

macro_rules! fail {
    ($($cause:tt)+) => {
        return Err($crate::gltf::GltfError::new(format_args!($($cause)+)))
    };
}

pub(super) use fail;
