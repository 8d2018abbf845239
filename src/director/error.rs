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
    /// No group has this name.
    UnknownGroup(String),
    /// A group is not valid.
    BadGroup {
        /// The group's name.
        group: String,
        /// Which field, and what it must be.
        error: ConfigError,
    },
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

impl DirectorError {
    /// Writes the message, with `subject` for a name that a terse director left out.
    pub(crate) fn write(&self, subject: &str, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |camera| Camera(if str::is_empty(camera) { subject } else { camera });
        match self {
            Self::UnknownCamera(camera) => match named(camera) {
                Camera("") => formatter.write_str("there is no such camera"),
                camera => write!(formatter, "there is no {camera}"),
            },
            Self::DuplicateCamera(camera) => {
                write!(formatter, "there is already a camera `{camera}`")
            }
            Self::Other(error) => write!(formatter, "{error}"),
            Self::UnknownZone(zone) => write!(formatter, "there is no zone `{zone}`"),
            Self::UnknownGroup(group) => write!(formatter, "there is no group `{group}`"),
            Self::BadGroup { group, error } => write!(formatter, "group `{group}`: {error}"),
            Self::BadCamera { camera, error } => write!(formatter, "{}: {error}", named(camera)),
            Self::BadZone { zone, error } => write!(formatter, "zone `{zone}`: {error}"),
            Self::UnknownCameraInZone { zone, camera } => {
                write!(formatter, "zone `{zone}`: there is no camera `{camera}`")
            }
            Self::WrongRig { camera, rig } => {
                write!(formatter, "{} has the rig `{rig}`", named(camera))
            }
        }
    }
}

/// A camera in a message.
struct Camera<'a>(&'a str);

impl fmt::Display for Camera<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            "" => formatter.write_str("the camera"),
            name => write!(formatter, "camera `{name}`"),
        }
    }
}

impl fmt::Display for DirectorError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write("", formatter)
    }
}

impl core::error::Error for DirectorError {}
