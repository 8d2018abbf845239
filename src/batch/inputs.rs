//! The forms that a batch's input can take.

use core::any::Any;
use core::marker::PhantomData;
use core::ops::Range;

use super::Sealed;
use crate::lane::{Lane, Record, prefetch};
use crate::math::Vec3;

/// Inputs of so many bytes are fetched a block ahead. The processor foresees smaller ones by itself,
/// and much of a larger one may be spare.
const PREFETCHED: Range<usize> = 64..400;

/// An input `T` for each slot: a borrowed slice, array or `Vec` of them, [`Columns`], [`Packed`],
/// [`WorldPositions`](super::WorldPositions), or any of these [`InAxes`](super::InAxes).
pub trait Inputs<T>: Sealed {
    /// The number of inputs.
    #[doc(hidden)]
    fn count(&self) -> usize;

    /// Packs the inputs of `slots`, which are no more than the width. Other lanes, and the
    /// places of a set that no lane uses, may hold anything.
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
            let gains = L::WIDTH > 1 && PREFETCHED.contains(&size_of::<T>());
            if let Some(first) = items.first().filter(|_| gains) {
                let length = L::WIDTH * size_of::<T>();
                prefetch(first, length..2 * length);
            }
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

/// Inputs that are in lanes already, a block of them in each item, so that any rig needs no packing.
///
/// ```
/// use viewrig::lane::{F32x4, Record};
/// use viewrig::rig::{Dynamic, DynamicInput};
/// use viewrig::{ArrayBatch, batch::Packed, vec3};
///
/// let mut batch = ArrayBatch::<Dynamic<2>, F32x4, 1>::empty();
/// let id = batch.add(&Dynamic::default())?;
///
/// let mut blocks = [DynamicInput::<2, F32x4>::splat(DynamicInput::default())];
/// blocks[id.slot() / 4].feet.set_lane(id.slot(), vec3(3.0, 0.0, 0.0));
/// batch.step(0.02, Packed::new(&blocks), ())?;
/// assert_eq!(batch.shot(id)?.target.x, 3.0);
/// # Ok::<(), viewrig::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a, T, L>(&'a [T], PhantomData<L>);

impl<'a, T: Record<L>, L: Lane> Packed<'a, T, L> {
    /// These blocks. Slot `n` is lane `n` of block `n / L::WIDTH`.
    pub const fn new(blocks: &'a [T]) -> Self {
        Self(blocks, PhantomData)
    }
}

impl<T, L> Sealed for Packed<'_, T, L> {}

impl<T: Record<Own>, Own: Lane> Inputs<T::Single> for Packed<'_, T, Own> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.len().saturating_mul(Own::WIDTH)
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = T::Single>>(&self, slots: Range<usize>, packed: &mut P) {
        let block = |slot: usize| self.0.get(slot / Own::WIDTH);
        match (packed as &mut dyn Any).downcast_mut::<T>() {
            Some(same) => block(slots.start).into_iter().for_each(|block| *same = *block),
            // A batch of another width goes lane by lane.
            None => slots.for_each(|slot| {
                block(slot).into_iter().for_each(|block| packed.set_lane(slot, block.lane(slot)));
            }),
        }
    }
}
