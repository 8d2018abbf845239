//! Writing lanes to structs of seven or eight numbers, as two rows of four.
//!
//! Left to go field by field, LLVM regroups the numbers, and takes three times the shuffles.

#![allow(unsafe_code)]

use wide::f32x4;

use super::{Lane, MAX_WIDTH};

/// # Safety
///
/// The struct is `repr(C)`, and holds `N` of `f32` that may have any values.
pub(crate) unsafe trait Numbers<const N: usize> {}

/// Writes each lane of the `columns` to an item, in field order.
#[inline(always)]
pub(crate) fn unpack<L: Lane, T: Numbers<N>, const N: usize>(columns: [L; N], items: &mut [T]) {
    const { assert!(4 <= N && N <= 8 && size_of::<T>() == 4 * N) };
    let four = |first: usize| [0, 1, 2, 3].map(|index| columns[first + index]);
    // Stores go faster in the order of their addresses, so each item is written whole.
    let mut fronts = [[0.0; 4]; MAX_WIDTH];
    L::to_rows(four(0), |lane, front| fronts[lane % MAX_WIDTH] = front);
    L::to_rows(four(N - 4), |lane, back| {
        let Some(item) = items.get_mut(lane) else { return };
        let (numbers, front) = (core::ptr::from_mut(item).cast::<f32>(), fronts[lane % MAX_WIDTH]);
        // SAFETY: both rows are within the item, which takes any numbers.
        unsafe {
            numbers.cast::<f32x4>().write_unaligned(f32x4::from_array(front));
            numbers.add(N - 4).cast::<f32x4>().write_unaligned(f32x4::from_array(back));
        }
    });
}
