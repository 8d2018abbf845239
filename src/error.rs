//! Errors of set-up and of calls between frames. A step reports through [`Status`](crate::Status).

use core::fmt;

/// A config that cannot be used: which field, and what it must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ConfigError {
    field: &'static str,
    requirement: &'static str,
}

impl ConfigError {
    /// An error that reads "`field` must be `requirement`".
    pub const fn new(field: &'static str, requirement: &'static str) -> Self {
        Self { field, requirement }
    }

    /// The field, with dots between the levels of a nested config.
    pub const fn field(&self) -> &'static str {
        self.field
    }

    /// What the field must be.
    pub const fn requirement(&self) -> &'static str {
        self.requirement
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` must be {}", self.field, self.requirement)
    }
}

impl core::error::Error for ConfigError {}

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The config is not valid.
    Config(ConfigError),
    /// Every slot is in use.
    Full,
    /// No camera here has this id, as after its removal. An id does not say which batch gave it.
    UnknownCamera,
    /// There are fewer inputs than slots.
    TooFewInputs {
        /// The number of slots.
        needed: usize,
    },
    /// There are fewer outputs than slots.
    TooFewOutputs {
        /// The number of slots.
        needed: usize,
    },
    /// A move is not finite, or would take a camera out of the supported range.
    OutOfRange,
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self::Config(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Config(error) => error.fmt(formatter),
            Self::Full => formatter.write_str("every slot is in use"),
            Self::UnknownCamera => formatter.write_str("no camera has this id"),
            Self::TooFewInputs { needed } => write!(formatter, "{needed} inputs are needed"),
            Self::TooFewOutputs { needed } => write!(formatter, "{needed} outputs are needed"),
            Self::OutOfRange => formatter.write_str("the move leaves the supported range"),
        }
    }
}

impl core::error::Error for Error {}
