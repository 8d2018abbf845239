//! Packing and unpacking a run of five to eight numbers in a struct, as two rows of four.
//!
//! Left to go field by field, LLVM regroups the numbers, and takes three times the shuffles.

#![allow(unsafe_code)]

use wide::f32x4;

use super::{Lane, MAX_WIDTH, columns};

/// # Safety
///
/// The struct is `repr(C)`, and from `START` it holds `N` words of 32 bits that may have any values.
pub(crate) unsafe trait Numbers<const N: usize>: Sized {
    /// In bytes.
    const START: usize = 0;
}

/// Reads the numbers of a field of each item, in field order. Lanes past the end of `items` are zero.
#[inline(always)]
pub(crate) fn pack<L: Lane, T, S: Numbers<N>, const N: usize>(
    items: &[T],
    field: impl Fn(&T) -> &S,
) -> [L; N] {
    const { assert!(4 <= N && N <= 8 && S::START + 4 * N <= size_of::<S>()) };
    let four = |first: usize| {
        columns::<L, T>(items, |item| {
            let numbers = core::ptr::from_ref(field(item)).cast::<f32>();
            // SAFETY: the row is within the numbers.
            unsafe { numbers.byte_add(S::START).add(first).cast::<f32x4>().read_unaligned() }
                .to_array()
        })
    };
    let (front, back, mut all) = (four(0), four(N - 4), [L::ZERO; N]);
    all[N - 4..].copy_from_slice(&back);
    all[..4].copy_from_slice(&front);
    all
}

/// Writes each lane of the `columns` to an item, in field order.
#[inline(always)]
pub(crate) fn unpack<L: Lane, T: Numbers<N>, const N: usize>(columns: [L; N], items: &mut [T]) {
    const { assert!(T::START == 0 && size_of::<T>() == 4 * N) };
    // SAFETY: each item takes so many numbers.
    unsafe { unpack_at(columns, |lane| Some(core::ptr::from_mut(items.get_mut(lane)?).cast())) }
}

/// As [`unpack`], for each lane that has an `address`.
///
/// # Safety
///
/// `N` numbers may be written at each.
#[inline(always)]
pub(crate) unsafe fn unpack_at<L: Lane, const N: usize>(
    columns: [L; N],
    mut address: impl FnMut(usize) -> Option<*mut f32>,
) {
    const { assert!(4 <= N && N <= 8) };
    let four = |first: usize| [0, 1, 2, 3].map(|index| columns[first + index]);
    // Stores go faster in the order of their addresses, so each item is written whole.
    let mut fronts = [[0.0; 4]; MAX_WIDTH];
    L::to_rows(four(0), |lane, front| fronts[lane % MAX_WIDTH] = front);
    L::to_rows(four(N - 4), |lane, back| {
        let (Some(numbers), front) = (address(lane), fronts[lane % MAX_WIDTH]) else { return };
        // SAFETY: both rows are within the numbers.
        unsafe {
            numbers.cast::<f32x4>().write_unaligned(f32x4::from_array(front));
            numbers.add(N - 4).cast::<f32x4>().write_unaligned(f32x4::from_array(back));
        }
    });
}
