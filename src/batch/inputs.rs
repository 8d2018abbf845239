//! The forms that a batch's input can take.

use core::ops::Range;

use super::Sealed;
use crate::lane::{Lane, Record};
use crate::math::Vec3;

/// An input `T` for each slot: a borrowed slice, array or `Vec` of them, or [`Columns`].
pub trait Inputs<T>: Sealed {
    /// The number of inputs.
    #[doc(hidden)]
    fn count(&self) -> usize;

    /// Packs the inputs of `slots`, which are no more than the width. Other lanes are zero, and
    /// the places of a set that no lane uses keep what they held.
    #[doc(hidden)]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>, packed: &mut P);
}

impl<S: ?Sized> Sealed for &S {}

impl<T, S: AsRef<[T]> + ?Sized> Inputs<T> for &S {
    #[inline(always)]
    fn count(&self) -> usize {
        (*self).as_ref().len()
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>, packed: &mut P) {
        if let Some(items) = (*self).as_ref().get(slots) {
            packed.load(items, |item| item);
        }
    }
}

/// The input for a slot that has none in this frame. It is all NaN, so the camera holds its state
/// and its shot, and reports [`INPUT_REJECTED`](crate::Status::INPUT_REJECTED).
pub fn absent<T: Record<f32>>() -> T {
    T::from_words(&mut || f32::NAN.to_bits())
}

/// Positions as three slices: X, Y and Z. This is the fastest form, as it needs no packing.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Columns<'a>(pub [&'a [f32]; 3]);

impl Sealed for Columns<'_> {}

impl Inputs<Vec3> for Columns<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.iter().map(|column| column.len()).min().unwrap_or(0)
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = Vec3>>(&self, slots: Range<usize>, packed: &mut P) {
        let mut columns = self.0.iter();
        *packed = P::from_words(&mut || match columns
            .next()
            .and_then(|column| column.get(slots.clone()))
        {
            Some(values) => L::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0)).to_bits(),
            None => Record::ZEROED,
        });
    }
}
