//! One camera per lane: the number type that every solver is generic over.
//!
//! [`Lane`] offers only operations that give the same bits on every target, so code written
//! against it is deterministic. `f32` is the lane of width 1.

mod compress;
mod declare;
mod hints;
mod numbers;
mod record;
mod rows;
mod scalar;
mod simd;
#[cfg(target_feature = "sse2")]
mod x86;

use core::fmt::Debug;
use core::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Div, Mul, MulAssign, Neg,
    Not, Sub, SubAssign,
};

pub(crate) use compress::{MAX_WIDTH, compress};
pub(crate) use declare::lanes;
pub(crate) use hints::{prefetch, spilled, unless_any, unspilled};
#[cfg(feature = "capi")]
pub(crate) use numbers::unpack_at;
pub(crate) use numbers::{Numbers, pack, unpack};
pub use record::Record;
pub(crate) use record::{columns, detached};
pub use simd::{F32x4, F32x8, F32x16};

/// The fastest lane for the instruction set that this build uses.
#[cfg(target_feature = "avx512f")]
pub type Native = F32x16;
/// The fastest lane for the instruction set that this build uses.
#[cfg(all(target_feature = "avx", not(target_feature = "avx512f")))]
pub type Native = F32x8;
/// The fastest lane for the instruction set that this build uses.
#[cfg(all(
    any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"),
    not(target_feature = "avx")
))]
pub type Native = F32x4;
/// The fastest lane for the instruction set that this build uses.
#[cfg(not(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")))]
pub type Native = f32;

/// The vector instructions that this build uses. They are chosen at compile time.
pub const INSTRUCTION_SET: &str = if cfg!(target_feature = "avx512f") {
    "avx512"
} else if cfg!(target_feature = "avx2") {
    "avx2"
} else if cfg!(target_feature = "avx") {
    "avx"
} else if cfg!(target_feature = "sse2") {
    "sse2"
} else if cfg!(target_feature = "neon") {
    "neon"
} else if cfg!(target_feature = "simd128") {
    "simd128"
} else {
    "scalar"
};

/// Smaller magnitudes snap to zero. A product of four such values is still a normal number, so
/// flush-to-zero modes change nothing.
pub(crate) const TINY: f32 = 1e-9;

/// Adding this pushes the fraction out of any value under 2²², which rounds it.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Whether every bit of every lane is zero.
#[inline(always)]
pub(crate) fn is_zero<L: Lane>(record: &impl Record<L>) -> bool {
    zeros(record).all()
}

/// The lanes in which every bit is zero.
#[inline(always)]
pub(crate) fn zeros<L: Lane>(record: &impl Record<L>) -> L::Mask {
    let mut bits = L::Bits::ZEROED;
    record.words(&mut |word| bits = bits | word);
    bits.is(0)
}

/// Whether two small records have the same bits in every lane.
#[inline(always)]
pub(crate) fn are_same<L: Lane, T: Record<L>>(first: &T, second: &T) -> bool {
    const MOST: usize = 16;
    const { assert!(T::WORDS <= MOST) };
    let mut words = [L::Bits::ZEROED; MOST];
    let mut places = words.iter_mut();
    first.words(&mut |word| places.next().into_iter().for_each(|place| *place = word));
    let (mut words, mut changed) = (words.into_iter(), L::Bits::ZEROED);
    second.words(&mut |word| changed = changed | (word ^ words.next().unwrap_or(word)));
    changed.is(0).all()
}

mod sealed {
    #[cfg(not(feature = "defmt"))]
    pub trait Sealed {}
    #[cfg(feature = "defmt")]
    pub trait Sealed: defmt::Format {}
}

/// `WIDTH` numbers of type `f32`, one for each camera.
pub trait Lane:
    sealed::Sealed
    + Record<Self, Single = f32>
    + From<f32>
    + Debug
    + Default
    + PartialEq
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
{
    /// A truth value for each lane: `bool` at width 1.
    type Mask: Mask<Self>;
    /// An integer for each lane: `u32` at width 1.
    type Bits: Bits<Self>;

    /// The number of lanes.
    const WIDTH: usize;
    /// Zero in every lane.
    const ZERO: Self;
    /// One in every lane.
    const ONE: Self;

    /// The value that `lane` gives for each lane's index.
    fn from_fn(lane: impl FnMut(usize) -> f32) -> Self;
    /// The bit pattern of each lane.
    fn to_bits(self) -> Self::Bits;
    /// The numbers with these bit patterns.
    fn from_bits(bits: Self::Bits) -> Self;
    /// Turns a row of four numbers for each lane into four columns.
    #[doc(hidden)]
    fn from_rows(row: impl FnMut(usize) -> [f32; 4]) -> [Self; 4];
    /// Turns four columns into a row for each lane.
    #[doc(hidden)]
    fn to_rows(columns: [Self; 4], row: impl FnMut(usize, [f32; 4]));

    /// The correctly rounded square root.
    fn sqrt(self) -> Self;
    /// `self < other`; false for NaN.
    fn less(self, other: impl Into<Self>) -> Self::Mask;
    /// `self <= other`; false for NaN.
    fn at_most(self, other: impl Into<Self>) -> Self::Mask;
    /// `self == other`; false for NaN.
    fn equals(self, other: impl Into<Self>) -> Self::Mask;
    /// This value where `mask` is set, and +0 elsewhere.
    fn keep(self, mask: Self::Mask) -> Self;

    /// `self > other`; false for NaN.
    #[inline(always)]
    fn greater(self, other: impl Into<Self>) -> Self::Mask {
        other.into().less(self)
    }

    /// `self >= other`; false for NaN.
    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> Self::Mask {
        other.into().at_most(self)
    }

    /// The smaller value; `other` on a tie or NaN.
    #[inline(always)]
    fn min(self, other: impl Into<Self>) -> Self {
        let other: Self = other.into();
        self.less(other).select(self, other)
    }

    /// The larger value; `other` on a tie or NaN.
    #[inline(always)]
    fn max(self, other: impl Into<Self>) -> Self {
        let other: Self = other.into();
        self.greater(other).select(self, other)
    }

    /// The nearest value from `low` to `high`; `low` for NaN, and `high` if the two cross.
    #[inline(always)]
    fn clamp(self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
        self.max(low).min(high)
    }

    /// The magnitude.
    fn abs(self) -> Self;

    /// This magnitude with the sign of `sign`.
    fn copysign(self, sign: Self) -> Self;

    /// The nearest whole number, for magnitudes under 2²². Ties go to even.
    #[inline(always)]
    fn nearest_whole(self) -> Self {
        (self + ROUNDER) - ROUNDER
    }

    /// The largest whole number that is not greater, for magnitudes under 2²².
    #[inline(always)]
    fn whole_below(self) -> Self {
        let nearest = self.nearest_whole();
        nearest - Self::ONE.keep(nearest.greater(self))
    }

    /// Snaps magnitudes under 1e-9 to +0, so that a decaying value never becomes denormal.
    #[inline(always)]
    fn flush(self) -> Self {
        self.keep(self.abs().at_least(TINY))
    }
}

/// A truth value for each lane.
pub trait Mask<L: Lane>:
    sealed::Sealed
    + Record<L, Single = bool>
    + Debug
    + Default
    + PartialEq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    /// False in every lane.
    const NONE: Self;
    /// True in every lane.
    const ALL: Self;

    /// Whether any lane is set. Branch on it only to skip work that would change no lane.
    fn any(self) -> bool;
    /// Whether every lane is set.
    fn all(self) -> bool;
    /// A bit for each lane, from the lowest.
    #[doc(hidden)]
    fn bits(self) -> u32;

    /// `chosen` in the lanes that are set, and `otherwise` in the rest.
    fn select<T: Record<L>>(self, chosen: T, otherwise: T) -> T;
}

/// A `u32` for each lane: ids, flags and bit patterns.
pub trait Bits<L: Lane>:
    sealed::Sealed
    + Record<L, Single = u32>
    + Debug
    + Default
    + PartialEq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// The sum, modulo 2³².
    fn wrapping_add(self, other: Self) -> Self;
    /// The product, modulo 2³².
    fn wrapping_mul(self, other: Self) -> Self;
    /// Shifted left by `count`, which is under 32.
    fn shift_left(self, count: u32) -> Self;
    /// Shifted right by `count`, which is under 32.
    fn shift_right(self, count: u32) -> Self;
    /// `self == other`.
    fn same(self, other: Self) -> L::Mask;
    /// The nearest `f32`, reading each lane as an `i32`.
    fn to_float(self) -> L;

    /// Whether a lane equals `value`.
    #[inline(always)]
    fn is(self, value: u32) -> L::Mask {
        self.same(Self::splat(value))
    }

    /// Whether a lane has any bit of `flags`.
    #[inline(always)]
    fn has(self, flags: u32) -> L::Mask {
        !(self & Self::splat(flags)).is(0)
    }
}
