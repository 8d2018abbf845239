//! The forms that a batch's output can take.

use core::ops::Range;

use super::Sealed;
use crate::lane::{Lane, Record, unpack};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

/// What a batch can write for each slot: a [`Pose`], a whole [`Shot`] or a [`Status`].
pub trait Output: Sealed + Sized {
    /// Unpacks a block's lanes into `items`.
    #[doc(hidden)]
    fn unpack<L: Lane>(items: &mut [Self], shot: &Shot<L>, status: Status<L>);
}

impl Sealed for Pose {}
impl Sealed for Shot {}
impl Sealed for Status {}
impl Sealed for PoseColumns<'_> {}
impl Sealed for () {}
impl<A, B> Sealed for (A, B) {}
impl<T: ?Sized> Sealed for &mut T {}

impl Output for Pose {
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack<L: Lane>(items: &mut [Self], shot: &Shot<L>, _: Status<L>) {
        let Pose { position: p, rotation: q } = shot.pose;
        unpack([p.x, p.y, p.z, q.x, q.y, q.z, q.w], items);
    }
}

impl Output for Shot {
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack<L: Lane>(items: &mut [Self], shot: &Shot<L>, _: Status<L>) {
        shot.scatter(items, |item| item);
    }
}

impl Output for Status {
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack<L: Lane>(items: &mut [Self], _: &Shot<L>, status: Status<L>) {
        status.scatter(items, |item| item);
    }
}

/// Where a step writes: a mutably borrowed slice, array or `Vec` of an [`Output`], or
/// [`PoseColumns`], or a pair of these, or any [`InAxes`](super::InAxes), or `()` for nowhere.
pub trait Outputs: Sealed {
    /// The number of outputs.
    #[doc(hidden)]
    fn count(&self) -> usize;

    /// Writes the outputs of `slots`, which are no more than the width.
    #[doc(hidden)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>);
}

macro_rules! list_outputs {
    ($list:ty $(, $count:ident)?) => {
        impl<T: Output $(, const $count: usize)?> Outputs for &mut $list {
            #[inline(always)]
            fn count(&self) -> usize {
                self.len()
            }

            #[inline(always)]
            fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>) {
                if let Some(items) = self.get_mut(slots) {
                    T::unpack(items, shot, status);
                }
            }
        }
    };
}

list_outputs!([T]);
list_outputs!([T; N], N);
#[cfg(feature = "director")]
list_outputs!(alloc::vec::Vec<T>);

/// Poses as seven slices: the position's X, Y and Z, then the rotation's X, Y, Z and W. This is
/// the fastest form, as it needs no unpacking.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PoseColumns<'a>(pub [&'a mut [f32]; 7]);

impl Outputs for PoseColumns<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.iter().map(|column| column.len()).min().unwrap_or(0)
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, _: Status<L>) {
        let Pose { position: p, rotation: q } = shot.pose;
        for (column, values) in self.0.iter_mut().zip([p.x, p.y, p.z, q.x, q.y, q.z, q.w]) {
            if let Some(items) = column.get_mut(slots.clone()) {
                values.scatter(items, |item| item);
            }
        }
    }
}

impl Outputs for () {
    #[inline(always)]
    fn count(&self) -> usize {
        usize::MAX
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, _: Range<usize>, _: &Shot<L>, _: Status<L>) {}
}

impl<A: Outputs, B: Outputs> Outputs for (A, B) {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.count().min(self.1.count())
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>) {
        self.0.write(slots.clone(), shot, status);
        self.1.write(slots, shot, status);
    }
}
