//! The forms that a batch's input can take.

use core::ops::Range;

use crate::lane::{Lane, Record};

/// An input `T` for each slot: a borrowed slice, array or `Vec` of them, or [`Columns`].
pub trait Inputs<T> {
    /// The number of inputs.
    #[doc(hidden)]
    fn count(&self) -> usize;

    /// Packs the inputs of `slots`, which are no more than the width. Other lanes are zero.
    #[doc(hidden)]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>) -> P;
}

impl<T, S: AsRef<[T]> + ?Sized> Inputs<T> for &S {
    #[inline(always)]
    fn count(&self) -> usize {
        (*self).as_ref().len()
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>) -> P {
        match (*self).as_ref().get(slots) {
            Some(items) => P::gather(items, |item| item),
            None => P::ZEROED,
        }
    }
}

/// Input as one slice for each number of the rig's input, in the order of its fields: X, Y and Z
/// for a position. This is the fastest form, as it needs no packing.
///
/// The wrong number of columns is a compile error. A truth value is true unless it is +0, and an
/// integer is the bit pattern of its `f32`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Columns<'a, const N: usize>(pub [&'a [f32]; N]);

impl<T, const N: usize> Inputs<T> for Columns<'_, N> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.iter().map(|column| column.len()).min().unwrap_or(0)
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>) -> P {
        const { assert!(P::WORDS == N, "there must be a column for each number of the input") };
        let mut columns = self.0.iter();
        P::from_words(&mut || match columns.next().and_then(|column| column.get(slots.clone())) {
            Some(values) => L::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0)).to_bits(),
            None => Record::ZEROED,
        })
    }
}
