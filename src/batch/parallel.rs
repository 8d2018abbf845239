//! Stepping a batch on rayon's threads.

use core::ops::Range;

use super::{Batch, InAxes, Inputs, Output, Outputs, Part, PoseColumns, Storage};
use crate::assets::Assets;
use crate::error::Error;
use crate::lane::{Lane, Record};
use crate::rig::Rig;
use crate::status::Status;

/// A job has at least this many bytes of blocks. A smaller one costs more to hand over than to do.
const JOB_BYTES: usize = 256 << 10;

/// [`Outputs`] that can be shared out among threads. Each of this crate's forms can.
pub trait ParallelOutputs: Outputs {
    #[doc(hidden)]
    type Piece: ParallelOutputs<Piece = Self::Piece> + Send;

    /// The outputs before and from `slot`, which is at most their count.
    #[doc(hidden)]
    fn split(self, slot: usize) -> (Self::Piece, Self::Piece);
}

macro_rules! parallel_list {
    ($list:ty $(, $count:ident)?) => {
        impl<'a, T: Output + Send $(, const $count: usize)?> ParallelOutputs for &'a mut $list {
            type Piece = &'a mut [T];

            fn split(self, slot: usize) -> (Self::Piece, Self::Piece) {
                self.split_at_mut_checked(slot).unwrap_or_default()
            }
        }
    };
}

parallel_list!([T]);
parallel_list!([T; N], N);
parallel_list!(alloc::vec::Vec<T>);

impl ParallelOutputs for PoseColumns<'_> {
    type Piece = Self;

    fn split(self, slot: usize) -> (Self, Self) {
        let mut halves = self.0.map(|column| column.split_at_mut_checked(slot).unwrap_or_default());
        let first = halves.each_mut().map(|(first, _)| core::mem::take(first));
        (Self(first), Self(halves.map(|(_, second)| second)))
    }
}

impl ParallelOutputs for () {
    type Piece = ();

    fn split(self, _: usize) -> ((), ()) {
        ((), ())
    }
}

impl<A: ParallelOutputs, B: ParallelOutputs> ParallelOutputs for (A, B) {
    type Piece = (A::Piece, B::Piece);

    fn split(self, slot: usize) -> (Self::Piece, Self::Piece) {
        let (a, b) = (self.0.split(slot), self.1.split(slot));
        ((a.0, b.0), (a.1, b.1))
    }
}

impl<O: ParallelOutputs> ParallelOutputs for InAxes<O> {
    type Piece = InAxes<O::Piece>;

    fn split(self, slot: usize) -> (Self::Piece, Self::Piece) {
        let Self { items, import, export } = self;
        let (early, late) = items.split(slot);
        (InAxes { items: early, import, export }, InAxes { items: late, import, export })
    }
}

/// The inputs from a slot on.
struct Tail<'a, I>(&'a I, usize);

impl<I> super::Sealed for Tail<'_, I> {}

impl<T, I: Inputs<T>> Inputs<T> for Tail<'_, I> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0.count().saturating_sub(self.1)
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>, packed: &mut P) {
        self.0.read(self.1 + slots.start..self.1 + slots.end, packed);
    }
}

impl<R: Rig, L: Lane, S: Storage<R, L>> Batch<R, L, S> {
    /// As [`step_with`](Self::step_with), on rayon's threads, with the same bits. A small batch
    /// stays on this thread. rayon may allocate as it queues the work.
    pub fn par_step_with(
        &mut self,
        assets: &dyn Assets,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>> + Sync,
        outputs: impl ParallelOutputs,
    ) -> Result<Status, Error> {
        let whole = self.whole();
        whole.check_counts(&inputs, &outputs)?;
        share_out(whole, assets, dt, &inputs, outputs.split(0).1)
    }

    /// As [`par_step_with`](Self::par_step_with), with no assets.
    pub fn par_step(
        &mut self,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>> + Sync,
        outputs: impl ParallelOutputs,
    ) -> Result<Status, Error> {
        self.par_step_with(&(), dt, inputs, outputs)
    }
}

fn share_out<R: Rig, L: Lane, O: ParallelOutputs<Piece = O> + Send>(
    mut part: Part<'_, R, L>,
    assets: &dyn Assets,
    dt: f32,
    inputs: &(impl Inputs<R::Input<f32>> + Sync),
    outputs: O,
) -> Result<Status, Error> {
    let Range { start, end } = part.slots();
    if size_of_val(part.blocks) < 2 * JOB_BYTES || part.blocks.len() < 2 {
        return part.step_with(assets, dt, Tail(inputs, start), outputs);
    }
    let (first, second) = part.blocks.split_at_mut(part.blocks.len() / 2);
    let middle = start + first.len() * L::WIDTH;
    let (early, late) = outputs.split(middle - start);
    let (early, late) = rayon::join(
        || share_out(Part { blocks: first, slots: start..middle }, assets, dt, inputs, early),
        || share_out(Part { blocks: second, slots: middle..end }, assets, dt, inputs, late),
    );
    Ok(early? | late?)
}
