//! What happened during a step.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

use crate::lane::{Bits, Lane, Record};

crate::__record! {
    /// A set of flags that says what was refused, what gave way and which limits were active.
    #[derive(Default)]
    #[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// A new target found no free slot. It is taken in as soon as one is free.
    TARGETS_FULL = 12, "targets-full";
    /// A target is at the edge of the safe zone, and holds or moves the frame.
    SAFE_ZONE = 13, "safe-zone";
    /// The boom is outside its limits, so the dolly moves if the rail lets it.
    BOOM_LIMITED = 14, "boom-limited";
    /// A limit on the distance from the dolly is active.
    DOLLY_LIMITED = 15, "dolly-limited";
    /// A limit on yaw is active.
    YAW_LIMITED = 16, "yaw-limited";
    /// A limit on pitch is active.
    PITCH_LIMITED = 17, "pitch-limited";
    /// The hero is not at the screen position that was asked for.
    HERO_DISPLACED = 18, "hero-displaced";
    /// The enemy is not at the screen position that was asked for.
    ENEMY_DISPLACED = 19, "enemy-displaced";
    /// Collision holds the camera short of where its rig put it.
    PULLED_IN = 20, "pulled-in";
    /// Bounds moved the camera.
    BOUNDED = 21, "bounded";
    /// The yaws in a blend are nearly opposed, so a small change swings the camera far.
    FRAGILE_BLEND = 22, "fragile-blend";
    /// A full blend tree merged its oldest nodes.
    BLENDS_COLLAPSED = 23, "blends-collapsed";
    /// No camera has been submitted yet.
    NO_CAMERA = 24, "no-camera";
    /// The tracking sample was lost or invalid. The last good pose is held.
    TRACKING_LOST = 25, "tracking-lost";
    /// The views span too wide an angle for one frustum. Culling is still correct.
    NO_SINGLE_FRUSTUM = 26, "no-single-frustum";
    /// The view is on its way to another room, and may show what is in none.
    SCROLLING = 27, "scrolling";
}

impl Status {
    /// Whether something went wrong: the output is held (`INPUT_REJECTED`, `CONFIG_MISSING`,
    /// `ASSET_MISSING`, `NO_TARGET`, `NO_CAMERA`, `TRACKING_LOST`), or is not what was asked for
    /// (`UNREACHABLE`, `NOT_CONVERGED`, `BEYOND_FAR`, `CONFLICT`, `FRAGILE_BLEND`).
    ///
    /// The other flags come in normal play, when a limit or a capacity is reached.
    #[inline]
    pub fn has_fault(self) -> bool {
        let refused = Self::INPUT_REJECTED | Self::CONFIG_MISSING | Self::ASSET_MISSING;
        let held = Self::NO_TARGET | Self::NO_CAMERA | Self::TRACKING_LOST;
        let missed = Self::UNREACHABLE | Self::NOT_CONVERGED | Self::BEYOND_FAR | Self::CONFLICT;
        self.intersects(refused | held | missed | Self::FRAGILE_BLEND)
    }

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

    /// The flags that [`bits`](Self::bits) gave this number for.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self { bits }
    }

    /// The name of each flag that is set.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.flags().map(|(_, name)| name)
    }

    /// Each flag that is set, with its name.
    pub(crate) fn flags(self) -> impl Iterator<Item = (Self, &'static str)> {
        Self::LABELS.iter().copied().filter(move |(flag, _)| self.contains(*flag))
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

    /// Whether no flag is set, not even that of a limit. See also [`Status::has_fault`].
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

/// The flags of each lane, by name.
impl<L: Lane> fmt::Debug for Status<L> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Status({}", self.lane(0))?;
        (1..L::WIDTH).try_for_each(|index| write!(formatter, ", {}", self.lane(index)))?;
        formatter.write_str(")")
    }
}
