//! The x86 instructions and the compiler barrier that `wide` does not offer.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;
use core::mem::transmute;

use wide::{f32x4, f32x8, f32x16};

pub(super) trait Vector: Copy {
    /// `MINPS`, which gives `other` on a tie or a NaN.
    fn lesser(self, other: Self) -> Self;
    /// `MAXPS`, which does too.
    fn greater(self, other: Self) -> Self;

    /// The same value, from a source that the optimiser cannot see. It costs no instruction.
    ///
    /// With AVX-512, LLVM fuses bit operations and the select after them into a masked
    /// `vpternlog`, and can give that a wrong truth table (llvm/llvm-project#157929).
    #[cfg(target_feature = "avx512f")]
    fn opaque(self) -> Self;
}

/// `VPERMD`: the word at each of these places.
#[cfg(target_feature = "avx2")]
#[inline(always)]
pub(super) fn permute(words: [u32; 8], places: [u32; 8]) -> [u32; 8] {
    // SAFETY: each array is its register's bits, and the build has this instruction.
    unsafe {
        let [words, places] = transmute::<[[u32; 8]; 2], [arch::__m256i; 2]>([words, places]);
        transmute::<arch::__m256i, [u32; 8]>(arch::_mm256_permutevar8x32_epi32(words, places))
    }
}

/// `PREFETCHT0`, for the cache line of this address.
#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    // SAFETY: the build has this instruction, which takes any address and changes no memory.
    unsafe { arch::_mm_prefetch::<{ arch::_MM_HINT_T0 }>(address.cast()) }
}

macro_rules! in_one_register {
    ($vector:ty: $register:ident, $class:ident, $min:ident, $max:ident) => {
        // SAFETY: each vector is its register's bits, and the build has these instructions.
        impl Vector for $vector {
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                unsafe {
                    let [a, b] = transmute::<[Self; 2], [arch::$register; 2]>([self, other]);
                    transmute::<arch::$register, Self>(arch::$min(a, b))
                }
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                unsafe {
                    let [a, b] = transmute::<[Self; 2], [arch::$register; 2]>([self, other]);
                    transmute::<arch::$register, Self>(arch::$max(a, b))
                }
            }

            #[cfg(target_feature = "avx512f")]
            #[inline(always)]
            fn opaque(self) -> Self {
                unsafe {
                    let mut value = transmute::<Self, arch::$register>(self);
                    core::arch::asm!(
                        "/* {0} */",
                        inout($class) value,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                    transmute::<arch::$register, Self>(value)
                }
            }
        }
    };
}

#[cfg(not(target_feature = "avx512f"))]
macro_rules! in_halves {
    ($vector:ty: $half:ty) => {
        impl Vector for $vector {
            #[inline(always)]
            fn lesser(self, other: Self) -> Self {
                let [a, b, c, d]: [$half; 4] = wide::bytemuck::cast([self, other]);
                wide::bytemuck::cast([a.lesser(c), b.lesser(d)])
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                let [a, b, c, d]: [$half; 4] = wide::bytemuck::cast([self, other]);
                wide::bytemuck::cast([a.greater(c), b.greater(d)])
            }
        }
    };
}

in_one_register!(f32x4: __m128, xmm_reg, _mm_min_ps, _mm_max_ps);
#[cfg(target_feature = "avx")]
in_one_register!(f32x8: __m256, ymm_reg, _mm256_min_ps, _mm256_max_ps);
#[cfg(not(target_feature = "avx"))]
in_halves!(f32x8: f32x4);
#[cfg(target_feature = "avx512f")]
in_one_register!(f32x16: __m512, zmm_reg, _mm512_min_ps, _mm512_max_ps);
#[cfg(not(target_feature = "avx512f"))]
in_halves!(f32x16: f32x8);
