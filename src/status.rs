//! What happened during a step.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

use crate::lane::{Bits, Lane, Record, lanes};

lanes! {
    /// A set of flags that says what was refused, what gave way and which limits were active.
    #[derive(Default)]
    #[repr(transparent)]
    pub struct Status<L> {
        bits: L::Bits,
    }
}

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal, $label:literal;)+) => {
        impl Status {
            $($(#[$doc])* pub const $name: Self = Self { bits: 1 << $bit };)+

            const LABELS: &[(Self, &str)] = &[$((Self::$name, $label)),+];
        }
    };
}

flags! {
    /// The input or `dt` was not finite or out of range. State and output are unchanged.
    INPUT_REJECTED = 0, "input-rejected";
    /// This slot of a batch holds no camera.
    VACANT = 1, "vacant";
    /// A snapshot brought this camera back, and it waits for its config.
    CONFIG_MISSING = 2, "config-missing";
    /// The config names a rail or track that the step was not given. The output is unchanged.
    ASSET_MISSING = 3, "asset-missing";
    /// There is nothing to frame. The output is unchanged.
    NO_TARGET = 4, "no-target";
    /// No roll-free rotation puts the point there. The nearest one is used.
    UNREACHABLE = 5, "unreachable";
    /// Only a pitch past the vertical puts the point there. The pitch stops at ±90°.
    PAST_VERTICAL = 6, "past-vertical";
    /// An iterative solver ran out of steps.
    NOT_CONVERGED = 7, "not-converged";
    /// A target reaches past the far plane.
    BEYOND_FAR = 8, "beyond-far";
    /// A limit on distance or zoom is active.
    DISTANCE_LIMITED = 9, "distance-limited";
    /// A limit left a target outside its zone.
    OUT_OF_FRAME = 10, "out-of-frame";
    /// One constraint gave way to a more important one.
    CONFLICT = 11, "conflict";
}

impl Status {
    /// Whether every flag of `flags` is set.
    #[inline]
    pub const fn contains(self, flags: Self) -> bool {
        self.bits & flags.bits == flags.bits
    }

    /// Whether any flag of `flags` is set.
    #[inline]
    pub const fn intersects(self, flags: Self) -> bool {
        self.bits & flags.bits != 0
    }

    /// The flags as a number. Each flag keeps its bit in every version.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.bits
    }

    /// The name of each flag that is set.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::LABELS.iter().filter(move |(flag, _)| self.contains(*flag)).map(|(_, label)| *label)
    }
}

impl<L: Lane> Status<L> {
    /// No flag.
    pub const OK: Self = Self::ZEROED;

    /// `flags` in the lanes where `mask` is set.
    #[inline(always)]
    pub fn when(mask: L::Mask, flags: Status) -> Self {
        Self { bits: L::from_bits(L::Bits::splat(flags.bits)).keep(mask).to_bits() }
    }

    /// Whether no flag is set.
    #[inline(always)]
    pub fn is_ok(self) -> L::Mask {
        self.bits.is(0)
    }

    /// Whether a lane has any flag of `flags`.
    #[inline(always)]
    pub(crate) fn has(self, flags: Status) -> L::Mask {
        self.bits.has(flags.bits)
    }

    /// The flags that are set in any lane.
    #[inline(always)]
    pub(crate) fn union(self) -> Status {
        (0..L::WIDTH).fold(Status::OK, |union, index| union | self.lane(index))
    }
}

impl<L: Lane> BitOr for Status<L> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits }
    }
}

impl<L: Lane> BitOrAssign for Status<L> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Eq for Status {}

/// The names of the flags joined by `|`, or `ok`.
impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = self.names();
        formatter.write_str(names.next().unwrap_or("ok"))?;
        names.try_for_each(|name| write!(formatter, "|{name}"))
    }
}
