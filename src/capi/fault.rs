//! Why a call was refused, as a code and a message.

use core::ffi::{CStr, c_char};
use core::fmt::{self, Write};

use super::built;
use super::declare::{constants, structs};
use crate::error::{ConfigError, Error};
use crate::snapshot::SnapshotError;

constants! {
    CODES;
    OK = 0, ERROR_NULL = 1, ERROR_ALIGNMENT = 2, ERROR_TOO_SMALL = 3, ERROR_VALUE = 4,
    ERROR_HANDLE = 5, ERROR_KIND = 6, ERROR_CONFIG = 7, ERROR_FULL = 8, ERROR_NOT_FOUND = 9,
    ERROR_RANGE = 10, ERROR_SNAPSHOT = 11, ERROR_SELF_TEST = 12, ERROR_SCENE = 13,
    ERROR_MEMORY = 14,
}

structs! {
    STRUCTS;
    RawError { code: u32, message: [c_char; 508] }
}

pub type Outcome<T = ()> = Result<T, Fault>;

pub enum Fault {
    /// A code, an argument or field, and what that must be.
    Argument(u32, &'static str, &'static str),
    /// An argument or field, the least that it must have, and of what.
    Short(&'static str, usize, &'static str),
    Library(Error),
    Snapshot(SnapshotError),
    SelfTest(crate::selftest::Mismatch),
    /// A code and the error, which may have left out the name that the call was given.
    #[cfg(feature = "director")]
    Director(u32, crate::director::DirectorError),
    /// A name that no camera has, from inside a struct that outlives the call.
    #[cfg(feature = "director")]
    NoCamera(*const str),
    #[cfg(feature = "alloc")]
    Text(u32, alloc::string::String),
}

impl Fault {
    pub const NOT_BUILT: Self =
        Self::Argument(ERROR_KIND, "VIEWRIG_ONLY", "a list that has `all-calls`");

    pub const fn choice(name: &'static str) -> Self {
        Self::Argument(ERROR_VALUE, name, "one of the constants that the header lists for it")
    }

    fn code(&self) -> u32 {
        match self {
            Self::Argument(code, ..) => *code,
            Self::Short(..)
            | Self::Library(Error::TooFewInputs { .. } | Error::TooFewOutputs { .. })
            | Self::Snapshot(SnapshotError::BufferTooSmall { .. }) => ERROR_TOO_SMALL,
            Self::Library(Error::Config(_)) => ERROR_CONFIG,
            Self::Library(Error::Full) => ERROR_FULL,
            Self::Library(Error::UnknownCamera) => ERROR_NOT_FOUND,
            Self::Library(_) => ERROR_RANGE,
            Self::Snapshot(_) => ERROR_SNAPSHOT,
            Self::SelfTest(_) => ERROR_SELF_TEST,
            #[cfg(feature = "director")]
            Self::Director(code, _) => *code,
            #[cfg(feature = "director")]
            Self::NoCamera(_) => ERROR_NOT_FOUND,
            #[cfg(feature = "alloc")]
            Self::Text(code, _) => *code,
        }
    }

    /// Gives the code, and fills in `error` unless it is null. `subject` is the call's first name.
    ///
    /// # Safety
    ///
    /// `error` is null or can be written.
    #[cold]
    pub unsafe fn report(self, subject: &str, error: *mut RawError) -> u32 {
        if !error.is_null() {
            let mut raw = RawError { code: self.code(), message: [0; _] };
            if const { built::has(built::MESSAGES) } {
                print(&mut raw.message, format_args!("{}", Message(&self, subject)));
            } else {
                let text = describe(raw.code).to_bytes();
                raw.message.iter_mut().zip(text).for_each(|(place, &byte)| *place = byte as c_char);
            }
            // SAFETY: the caller says that it can be written, and no alignment is assumed.
            unsafe { error.write_unaligned(raw) };
        }
        self.code()
    }
}

/// A fault and the subject of its call.
#[cfg_attr(not(feature = "director"), allow(dead_code, reason = "only a director has names"))]
struct Message<'a>(&'a Fault, &'a str);

impl fmt::Display for Message<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Argument(_, name, requirement) => {
                ConfigError::new(name, requirement).fmt(formatter)
            }
            Fault::Short(name, least, unit) => {
                write!(formatter, "`{name}` must have at least {least} {unit}")
            }
            Fault::Library(error) => error.fmt(formatter),
            Fault::Snapshot(error) => error.fmt(formatter),
            Fault::SelfTest(error) => error.fmt(formatter),
            #[cfg(feature = "director")]
            Fault::Director(_, error) => error.write(self.1, formatter),
            // SAFETY: a fault is reported within its call, while the name lives.
            #[cfg(feature = "director")]
            Fault::NoCamera(name) => {
                write!(formatter, "there is no camera `{}`", unsafe { &**name })
            }
            #[cfg(feature = "alloc")]
            Fault::Text(_, text) => formatter.write_str(text),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<ConfigError> for Fault {
    fn from(error: ConfigError) -> Self {
        Self::Library(error.into())
    }
}

impl From<SnapshotError> for Fault {
    fn from(error: SnapshotError) -> Self {
        Self::Snapshot(error)
    }
}

#[inline]
pub fn require(holds: bool, code: u32, name: &'static str, requirement: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(Fault::Argument(code, name, requirement)) }
}

#[inline]
pub fn at_least(found: usize, least: usize, name: &'static str, unit: &'static str) -> Outcome {
    if found >= least { Ok(()) } else { Err(Fault::Short(name, least, unit)) }
}

pub const fn describe(code: u32) -> &'static CStr {
    match code {
        OK => c"no error",
        ERROR_NULL => c"a pointer is null",
        ERROR_ALIGNMENT => c"a pointer, stride or range is misaligned",
        ERROR_TOO_SMALL => c"a buffer or array is too small",
        ERROR_VALUE => c"an argument or field has a value that it cannot take",
        ERROR_HANDLE => c"a handle is not of a live object of its type",
        ERROR_KIND => c"a struct or camera is of the wrong kind for the call",
        ERROR_CONFIG => c"a config is not valid",
        ERROR_FULL => c"there is no room",
        ERROR_NOT_FOUND => c"nothing has this id or name",
        ERROR_RANGE => c"a value leaves the supported range",
        ERROR_SNAPSHOT => c"the snapshot cannot be restored",
        ERROR_SELF_TEST => c"the self-test gave other bits than it does elsewhere",
        ERROR_SCENE => c"the scene is not valid",
        ERROR_MEMORY => c"the allocator gave no memory",
        _ => c"no such code",
    }
}

/// Writes the whole characters that fit before a NUL, and gives the room that all would take.
pub fn print(buffer: &mut [c_char], text: fmt::Arguments<'_>) -> usize {
    struct Cursor<'a> {
        buffer: &'a mut [c_char],
        needed: usize,
    }

    impl Write for Cursor<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for letter in text.chars() {
                let end = self.needed + letter.len_utf8();
                if let Some(places) = self.buffer.get_mut(self.needed - 1..end) {
                    let mut utf8 = [0; 5];
                    letter.encode_utf8(&mut utf8);
                    places.iter_mut().zip(utf8).for_each(|(place, byte)| *place = byte as c_char);
                }
                self.needed = end;
            }
            Ok(())
        }
    }

    buffer.iter_mut().take(1).for_each(|first| *first = 0);
    let mut cursor = Cursor { buffer, needed: 1 };
    // The cursor never fails.
    let _ = cursor.write_fmt(text);
    cursor.needed
}
