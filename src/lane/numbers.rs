//! Structs of seven or eight numbers, moved to and from lanes as two rows of four.
//!
//! Left to go field by field, LLVM regroups the numbers, and takes three times the shuffles.

#![allow(unsafe_code)]

use wide::f32x4;

use super::{Lane, MAX_WIDTH};

/// # Safety
///
/// The struct is `repr(C)`, and holds `N` of `f32` that may have any values.
pub(crate) unsafe trait Numbers<const N: usize> {}

/// The front and the back four numbers of a field of each item. Lanes past the end are zero.
#[inline(always)]
pub(crate) fn pack<L: Lane, I, T: Numbers<N>, const N: usize>(
    items: &[I],
    field: impl Fn(&I) -> &T,
) -> [[L; 4]; 2] {
    const { assert!(4 <= N && size_of::<T>() == 4 * N) };
    let row = |item: &I, first: usize| {
        let numbers = core::ptr::from_ref(field(item)).cast::<f32>();
        // SAFETY: both rows are within the struct.
        unsafe { numbers.add(first).cast::<f32x4>().read_unaligned().to_array() }
    };
    [super::columns(items, |item| row(item, 0)), super::columns(items, |item| row(item, N - 4))]
}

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
