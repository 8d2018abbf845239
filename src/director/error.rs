//! Why a director refused a call.

use alloc::string::String;
use core::fmt;

use crate::error::{ConfigError, Error};

/// Why a director refused a call. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DirectorError {
    /// No camera has this name. An id that is out of date reads as `#` and its slot.
    UnknownCamera(String),
    /// A camera has this name already.
    DuplicateCamera(String),
    /// No zone has this name.
    UnknownZone(String),
    /// A camera's config, settings, animation or weight is not valid.
    BadCamera {
        /// The camera's name.
        camera: String,
        /// Which field, and what it must be.
        error: ConfigError,
    },
    /// A zone is not valid.
    BadZone {
        /// The zone's name.
        zone: String,
        /// Which field, and what it must be.
        error: ConfigError,
    },
    /// A zone names a camera that does not exist.
    UnknownCameraInZone {
        /// The zone's name.
        zone: String,
        /// The name that it gave.
        camera: String,
    },
    /// The call is for another rig than the camera has.
    WrongRig {
        /// The camera's name.
        camera: String,
        /// The rig that it has.
        rig: &'static str,
    },
    /// A call that is about no one camera or zone was refused. `?` makes this of its error.
    Other(Error),
}

impl From<Error> for DirectorError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<ConfigError> for DirectorError {
    fn from(error: ConfigError) -> Self {
        Self::Other(error.into())
    }
}

impl fmt::Display for DirectorError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCamera(camera) => write!(formatter, "there is no camera `{camera}`"),
            Self::DuplicateCamera(camera) => {
                write!(formatter, "there is already a camera `{camera}`")
            }
            Self::Other(error) => error.fmt(formatter),
            Self::UnknownZone(zone) => write!(formatter, "there is no zone `{zone}`"),
            Self::BadCamera { camera, error } => write!(formatter, "camera `{camera}`: {error}"),
            Self::BadZone { zone, error } => write!(formatter, "zone `{zone}`: {error}"),
            Self::UnknownCameraInZone { zone, camera } => {
                write!(formatter, "zone `{zone}`: there is no camera `{camera}`")
            }
            Self::WrongRig { camera, rig } => {
                write!(formatter, "camera `{camera}` has the rig `{rig}`")
            }
        }
    }
}

impl core::error::Error for DirectorError {}
