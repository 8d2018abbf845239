//! What a check found.

use alloc::string::String;
use core::fmt;

/// What is wrong with a stretch of a preview.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// The camera jumps, and the frame is not marked as a cut.
    Pop,
    /// Two nearly opposed cameras are blended.
    FragileBlend,
    /// The camera swings to and fro.
    Oscillation,
    /// The hero is off the screen.
    OffScreen,
    /// There is no camera, or something refused its input.
    Fault,
    /// The camera starts or stops turning at once, with no blend or stick to account for it.
    Whip,
    /// The eye is inside solid scenery.
    InsideScenery,
}

impl Problem {
    /// A name in lower case, which never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pop => "pop",
            Self::FragileBlend => "fragile blend",
            Self::Oscillation => "oscillation",
            Self::OffScreen => "off screen",
            Self::Fault => "fault",
            Self::Whip => "whip",
            Self::InsideScenery => "inside scenery",
        }
    }
}

/// One finding of [`check`](super::check).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// What is wrong.
    pub problem: Problem,
    /// Its first frame, in seconds.
    pub time: f32,
    /// Its last frame, in seconds.
    pub until: f32,
    /// The camera with the most weight, or the one that a fragile blend goes to. It is empty if
    /// there is none.
    pub camera: String,
    /// What was seen, in words.
    pub detail: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.2}", self.time)?;
        if self.until > self.time {
            write!(formatter, " to {:.2}", self.until)?;
        }
        formatter.write_str(" s")?;
        if !self.camera.is_empty() {
            write!(formatter, ", camera `{}`", self.camera)?;
        }
        write!(formatter, ": {}: {}", self.problem.name(), self.detail)
    }
}
