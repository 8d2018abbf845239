//! A run of blocks, and the loop that steps it.

use core::ops::Range;

use super::{Block, Inputs, Outputs};
use crate::assets::Assets;
use crate::error::Error;
use crate::lane::{Lane, Mask};
use crate::rig::Rig;
use crate::rig::driver::Tick;
use crate::status::Status;

/// Some of a batch's slots, which can be sent to another thread and stepped there.
pub struct Part<'a, R: Rig, L: Lane> {
    pub(super) blocks: &'a mut [Block<R, L>],
    pub(super) slots: Range<usize>,
}

impl<'a, R: Rig, L: Lane> Part<'a, R, L> {
    /// The slots of the batch that this part has.
    pub fn slots(&self) -> Range<usize> {
        self.slots.clone()
    }

    /// As [`Batch::step`](super::Batch::step). The first input and output are those of this
    /// part's first slot.
    #[inline]
    pub fn step(
        &mut self,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>>,
        outputs: impl Outputs,
    ) -> Result<Status, Error> {
        self.step_with(&(), dt, inputs, outputs)
    }

    /// As [`step`](Self::step), for a rig whose config names rails or tracks.
    pub fn step_with(
        &mut self,
        assets: &dyn Assets,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>>,
        mut outputs: impl Outputs,
    ) -> Result<Status, Error> {
        let needed = self.slots.len();
        self.check_counts(&inputs, &outputs)?;

        let tick = Tick::new(dt);
        let mut flags = Status::<L>::OK;
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let slots = index * L::WIDTH..(index + 1) * L::WIDTH;
            if slots.end <= needed
                && let Some((shot, status)) =
                    block.cameras.step_running(tick, inputs.read(slots.clone()), assets)
            {
                outputs.write(slots, &shot, status);
                flags |= status;
            } else {
                let slots = slots.start..slots.end.min(needed);
                flags |= step_mixed(block, slots, tick, assets, &inputs, &mut outputs);
            }
        }
        Ok(flags.union())
    }

    #[inline(always)]
    pub(super) fn check_counts(
        &self,
        inputs: &impl Inputs<R::Input<f32>>,
        outputs: &impl Outputs,
    ) -> Result<(), Error> {
        let needed = self.slots.len();
        if inputs.count() < needed {
            return Err(Error::TooFewInputs { needed });
        }
        if outputs.count() < needed {
            return Err(Error::TooFewOutputs { needed });
        }
        Ok(())
    }

    pub(super) fn split(self, size: usize) -> impl Iterator<Item = Self> {
        // A multiple of the widest lane, so that the parts are the same at every width.
        let size = size.min(self.slots.end).div_ceil(16).max(1) * 16;
        let end = self.slots.end;
        self.blocks.chunks_mut((size / L::WIDTH).max(1)).enumerate().map(move |(index, blocks)| {
            Part { blocks, slots: index * size..end.min((index + 1) * size) }
        })
    }
}

/// Kept out of the loop, where it would cost registers.
#[inline(never)]
fn step_mixed<R: Rig, L: Lane>(
    block: &mut Block<R, L>,
    slots: Range<usize>,
    tick: Tick,
    assets: &dyn Assets,
    inputs: &impl Inputs<R::Input<f32>>,
    outputs: &mut impl Outputs,
) -> Status<L> {
    // A length that is known at compile time is packed with transposes, and not lane by lane.
    let (is_whole, whole) = (slots.len() == L::WIDTH, slots.start..slots.start + L::WIDTH);
    let input = if is_whole { inputs.read(whole.clone()) } else { inputs.read(slots.clone()) };
    let (shot, status) = block.cameras.step_mixed(tick, input, assets);
    if is_whole {
        outputs.write(whole, &shot, status);
    } else {
        outputs.write(slots, &shot, status);
    }
    status.has(Status::VACANT).select(Status::OK, status)
}
