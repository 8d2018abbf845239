//! Widths 4, 8 and 16, on `wide`. The wrappers hide its operations that differ between targets.

use core::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Div, Mul, MulAssign, Neg,
    Not, Sub, SubAssign,
};

use wide::bytemuck::cast;
use wide::{f32x4, f32x8, f32x16, i32x4, i32x8, i32x16, u32x4, u32x8, u32x16};

use super::record::primitive_words;
#[cfg(target_feature = "sse2")]
use super::x86::Vector;
use super::{Bits, Lane, Mask, Record, rows, sealed::Sealed};

/// What a select chooses from. With AVX-512 that must be [opaque](Vector::opaque).
macro_rules! operand {
    ($vector:expr) => {{
        let vector = $vector;
        #[cfg(target_feature = "avx512f")]
        let vector = vector.opaque();
        vector
    }};
}

macro_rules! wrapper {
    ($(#[$doc:meta])* $name:ident($inner:ty), $width:literal; $($op:ident $method:ident),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(transparent)]
        pub struct $name($inner);

        impl Sealed for $name {}

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                (0..$width).all(|index| self.lane(index) == other.lane(index))
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name {
            fn format(&self, formatter: defmt::Formatter<'_>) {
                core::array::from_fn::<_, $width, _>(|index| self.lane(index)).format(formatter);
            }
        }

        $(impl $op for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($op::$method(self.0, other.0))
            }
        })+
    };
}

macro_rules! assignments {
    ($name:ident; $($op:ident $method:ident $symbol:tt),+) => {
        $(impl $op for $name {
            #[inline(always)]
            fn $method(&mut self, other: Self) {
                *self = *self $symbol other;
            }
        })+
    };
}

macro_rules! scalar_operands {
    ($name:ident; $($op:ident $method:ident),+) => {
        $(impl $op<f32> for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                $op::$method(self, Self::splat(other))
            }
        })+
    };
}

/// The lane access of [`Record`] for a vector of numbers or of integers.
macro_rules! vector_record {
    ($inner:ident of $single:ty, $width:literal) => {
        type Single = $single;
        const ZEROED: Self = Self($inner::splat(0 as $single));

        #[inline(always)]
        fn splat(value: $single) -> Self {
            Self($inner::splat(value))
        }

        #[inline(always)]
        fn lane(&self, index: usize) -> $single {
            self.0.as_array()[index % $width]
        }

        #[inline(always)]
        fn set_lane(&mut self, index: usize, value: $single) {
            self.0.as_mut_array()[index % $width] = value;
        }
    };
}

macro_rules! simd_lane {
    ($width:literal: $lane:ident($float:ident), $bits:ident($unsigned:ident, $signed:ident), $mask:ident) => {
        wrapper!(
            #[doc = concat!("A lane of width ", $width, ".")]
            $lane($float), $width; Add add, Sub sub, Mul mul, Div div
        );
        wrapper!($bits($unsigned), $width; BitAnd bitand, BitOr bitor, BitXor bitxor);
        wrapper!($mask($float), $width; BitAnd bitand, BitOr bitor, BitXor bitxor);
        scalar_operands!($lane; Add add, Sub sub, Mul mul, Div div);
        assignments!($lane; AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *);
        assignments!($mask; BitAndAssign bitand_assign &, BitOrAssign bitor_assign |);

        impl From<f32> for $lane {
            #[inline(always)]
            fn from(value: f32) -> Self {
                Self::splat(value)
            }
        }

        impl Neg for $lane {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(self.0 ^ $float::splat(-0.0))
            }
        }

        impl Not for $mask {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }

        impl Record<$lane> for $lane {
            vector_record!($float of f32, $width);
            primitive_words!(number $lane);

            #[inline(always)]
            fn blend(mask: $mask, chosen: Self, otherwise: Self) -> Self {
                // SSE2 has no blend, and `wide`'s stand-in is not inlined across codegen units.
                if cfg!(all(target_feature = "sse2", not(target_feature = "sse4.1"))) {
                    return Self(otherwise.0 ^ ((otherwise.0 ^ chosen.0) & mask.0));
                }
                Self(mask.0.select(operand!(chosen.0), operand!(otherwise.0)))
            }
        }

        impl Record<$lane> for $bits {
            vector_record!($unsigned of u32, $width);
            primitive_words!(bits $lane);

            #[inline(always)]
            fn blend(mask: $mask, chosen: Self, otherwise: Self) -> Self {
                mask.select($lane::from_bits(chosen), $lane::from_bits(otherwise)).to_bits()
            }
        }

        impl Record<$lane> for $mask {
            type Single = bool;
            const ZEROED: Self = Self::NONE;
            primitive_words!(mask $lane);

            #[inline(always)]
            fn splat(value: bool) -> Self {
                if value { Self::ALL } else { Self::NONE }
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> bool {
                self.0.as_array()[index % $width].to_bits() != 0
            }

            #[inline(always)]
            fn set_lane(&mut self, index: usize, value: bool) {
                let word = u32::from(value).wrapping_neg();
                self.0.as_mut_array()[index % $width] = f32::from_bits(word);
            }

            #[inline(always)]
            fn blend(mask: Self, chosen: Self, otherwise: Self) -> Self {
                (mask & Self(operand!(chosen.0))) | (!mask & Self(operand!(otherwise.0)))
            }
        }

        impl Lane for $lane {
            type Mask = $mask;
            type Bits = $bits;

            const WIDTH: usize = $width;
            const ZERO: Self = Self($float::splat(0.0));
            const ONE: Self = Self($float::splat(1.0));

            #[inline(always)]
            fn from_fn(mut lane: impl FnMut(usize) -> f32) -> Self {
                let mut values = [0.0; $width];
                for (index, value) in values.iter_mut().enumerate() {
                    *value = lane(index);
                }
                Self($float::from_array(values))
            }

            #[inline(always)]
            fn to_bits(self) -> $bits {
                $bits(self.0.to_bits())
            }

            #[inline(always)]
            fn from_bits(bits: $bits) -> Self {
                Self($float::from_bits(bits.0))
            }

            #[inline(always)]
            fn from_rows(row: impl FnMut(usize) -> [f32; 4]) -> [Self; 4] {
                let [a, b, c, d] = rows::into_columns::<{ $width / 4 }>(row);
                [Self(cast(a)), Self(cast(b)), Self(cast(c)), Self(cast(d))]
            }

            #[inline(always)]
            fn to_rows([a, b, c, d]: [Self; 4], row: impl FnMut(usize, [f32; 4])) {
                let columns = [cast(a.0), cast(b.0), cast(c.0), cast(d.0)];
                rows::from_columns::<{ $width / 4 }>(columns, row);
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }

            #[inline(always)]
            fn less(self, other: impl Into<Self>) -> $mask {
                $mask(self.0.simd_lt(other.into().0))
            }

            #[inline(always)]
            fn at_most(self, other: impl Into<Self>) -> $mask {
                $mask(self.0.simd_le(other.into().0))
            }

            #[inline(always)]
            fn equals(self, other: impl Into<Self>) -> $mask {
                $mask(self.0.simd_eq(other.into().0))
            }

            #[inline(always)]
            fn keep(self, mask: $mask) -> Self {
                Self(operand!(self.0) & mask.0)
            }

            // x86's instructions are exactly the portable definitions; other targets' are not.
            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            fn min(self, other: impl Into<Self>) -> Self {
                Self(self.0.lesser(other.into().0))
            }

            #[cfg(target_feature = "sse2")]
            #[inline(always)]
            fn max(self, other: impl Into<Self>) -> Self {
                Self(self.0.greater(other.into().0))
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }

            #[inline(always)]
            fn copysign(self, sign: Self) -> Self {
                Self(self.0.abs() | (sign.0 & $float::splat(-0.0)))
            }
        }

        impl Mask<$lane> for $mask {
            const NONE: Self = Self($float::splat(0.0));
            const ALL: Self = Self($float::splat(f32::from_bits(u32::MAX)));

            #[inline(always)]
            fn any(self) -> bool {
                self.0.any()
            }

            #[inline(always)]
            fn all(self) -> bool {
                self.0.all()
            }

            #[inline(always)]
            fn bits(self) -> u32 {
                self.0.to_bitmask()
            }

            #[inline(always)]
            fn select<T: Record<$lane>>(self, chosen: T, otherwise: T) -> T {
                T::blend(self, chosen, otherwise)
            }
        }

        impl Bits<$lane> for $bits {
            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }

            #[inline(always)]
            fn wrapping_mul(self, other: Self) -> Self {
                Self(self.0 * other.0)
            }

            #[inline(always)]
            fn shift_left(self, count: u32) -> Self {
                Self(self.0 << (count % 32))
            }

            #[inline(always)]
            fn shift_right(self, count: u32) -> Self {
                Self(self.0 >> (count % 32))
            }

            #[inline(always)]
            fn same(self, other: Self) -> $mask {
                $mask($float::from_bits(self.0.simd_eq(other.0)))
            }

            #[inline(always)]
            fn to_float(self) -> $lane {
                let signed: $signed = self.0.cast_signed();
                $lane(signed.round_float())
            }
        }
    };
}

simd_lane!(4: F32x4(f32x4), U32x4(u32x4, i32x4), Mask4);
simd_lane!(8: F32x8(f32x8), U32x8(u32x8, i32x8), Mask8);
simd_lane!(16: F32x16(f32x16), U32x16(u32x16, i32x16), Mask16);
