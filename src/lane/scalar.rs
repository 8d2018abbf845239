//! Width 1: plain `f32`, `bool` and `u32`.

use super::record::primitive_words;
use super::{Bits, Lane, Mask, Record, sealed::Sealed};

macro_rules! scalar_record {
    ($scalar:ty, $kind:ident, $zero:expr) => {
        impl Sealed for $scalar {}

        impl Record<f32> for $scalar {
            type Single = Self;
            const ZEROED: Self = $zero;

            #[inline(always)]
            fn splat(value: Self) -> Self {
                value
            }

            #[inline(always)]
            fn lane(&self, _: usize) -> Self {
                *self
            }

            #[inline(always)]
            fn set_lane(&mut self, _: usize, value: Self) {
                *self = value;
            }

            #[inline(always)]
            fn blend(mask: bool, chosen: Self, otherwise: Self) -> Self {
                if mask { chosen } else { otherwise }
            }

            primitive_words!($kind f32);
        }
    };
}

scalar_record!(f32, number, 0.0);
scalar_record!(u32, bits, 0);
scalar_record!(bool, mask, false);

impl Lane for f32 {
    type Mask = bool;
    type Bits = u32;

    const WIDTH: usize = 1;
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline(always)]
    fn from_fn(mut lane: impl FnMut(usize) -> f32) -> Self {
        lane(0)
    }

    #[inline(always)]
    fn to_bits(self) -> u32 {
        f32::to_bits(self)
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        f32::from_bits(bits)
    }

    #[inline(always)]
    fn from_rows(mut row: impl FnMut(usize) -> [f32; 4]) -> [Self; 4] {
        row(0)
    }

    #[inline(always)]
    fn to_rows(columns: [Self; 4], mut row: impl FnMut(usize, [f32; 4])) {
        row(0, columns);
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        square_root(self)
    }

    #[inline(always)]
    fn less(self, other: impl Into<Self>) -> bool {
        self < other.into()
    }

    #[inline(always)]
    fn at_most(self, other: impl Into<Self>) -> bool {
        self <= other.into()
    }

    #[inline(always)]
    fn equals(self, other: impl Into<Self>) -> bool {
        self == other.into()
    }

    #[inline(always)]
    fn keep(self, mask: bool) -> Self {
        if mask { self } else { 0.0 }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32::abs(self)
    }

    #[inline(always)]
    fn copysign(self, sign: Self) -> Self {
        f32::copysign(self, sign)
    }
}

/// `core` has no square root, but the vector one compiles to the scalar instruction.
#[cfg(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
#[inline(always)]
fn square_root(value: f32) -> f32 {
    wide::f32x4::splat(value).sqrt().to_array()[0]
}

/// The FPU's instruction, which neither `libm` nor `wide` uses.
#[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
#[inline(always)]
#[allow(unsafe_code)]
fn square_root(value: f32) -> f32 {
    let mut bits = value.to_bits();
    // SAFETY: the hard-float ABI implies an FPU, and only the declared registers change.
    unsafe {
        core::arch::asm!(
            "vmov s0, {bits}",
            "vsqrt.f32 s0, s0",
            "vmov {bits}, s0",
            bits = inout(reg) bits,
            out("s0") _,
            options(pure, nomem, nostack),
        );
    }
    f32::from_bits(bits)
}

#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128",
    all(target_arch = "arm", target_abi = "eabihf")
)))]
#[inline(always)]
fn square_root(value: f32) -> f32 {
    libm::sqrtf(value)
}

impl Mask<f32> for bool {
    const NONE: Self = false;
    const ALL: Self = true;

    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn all(self) -> bool {
        self
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }

    #[inline(always)]
    fn select<T: Record<f32>>(self, chosen: T, otherwise: T) -> T {
        if self { chosen } else { otherwise }
    }
}

impl Bits<f32> for u32 {
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        u32::wrapping_add(self, other)
    }

    #[inline(always)]
    fn wrapping_mul(self, other: Self) -> Self {
        u32::wrapping_mul(self, other)
    }

    #[inline(always)]
    fn shift_left(self, count: u32) -> Self {
        self.wrapping_shl(count)
    }

    #[inline(always)]
    fn shift_right(self, count: u32) -> Self {
        self.wrapping_shr(count)
    }

    #[inline(always)]
    fn same(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn to_float(self) -> f32 {
        self as i32 as f32
    }
}
