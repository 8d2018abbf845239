//! Hints to the compiler and the processor. None changes a result.

use core::ops::Range;

use super::{Lane, Mask, Record};

/// A copy for a rare call, so that the usual path can keep the original in registers. LLVM would pass
/// the original's address in place of a plain copy's.
#[inline(always)]
pub(crate) fn spilled<T: Copy>(original: &T) -> T {
    core::hint::black_box(*original)
}

/// A copy made field by field, of what a rare call gave. LLVM would have the call write in place, and
/// so send the usual path's value through memory too.
#[inline(always)]
pub(crate) fn unspilled<L: Lane, T: Record<L>>(value: T) -> T {
    L::Mask::ALL.select(value, value)
}

/// A select as a branch. The processor goes on with the `usual` value before it has the mask.
#[inline(always)]
pub(crate) fn unless_any<L: Lane, T: Record<L>>(
    mask: L::Mask,
    usual: T,
    rare: impl FnOnce() -> T,
) -> T {
    if !mask.any() {
        return usual;
    }
    // This keeps LLVM from making a select of it again.
    core::hint::black_box(());
    mask.select(rare(), usual)
}

/// Asks for these `bytes`, counted from the start of a record and maybe past its end, to be in the
/// cache soon. It does nothing but on x86, where it was measured.
#[inline(always)]
pub(crate) fn prefetch<T>(record: *const T, bytes: Range<usize>) {
    for _address in bytes.step_by(64).map(|byte| record.cast::<u8>().wrapping_add(byte)) {
        #[cfg(target_feature = "sse2")]
        super::x86::prefetch(_address);
    }
}
