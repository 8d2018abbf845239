//! A run of blocks, and the loop that steps it.

use core::ops::Range;

use super::{Block, Inputs, Outputs};
use crate::assets::Assets;
use crate::error::Error;
use crate::lane::{Lane, Mask, Record, spilled};
use crate::rig::Rig;
use crate::rig::driver::{Cameras, Tick};
use crate::shot::Shot;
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
        let mut input = R::Input::<L>::ZEROED;
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let (cameras, slots) = (&mut block.cameras, index * L::WIDTH..(index + 1) * L::WIDTH);
            if slots.end > needed {
                flags |=
                    step_last(cameras, slots.start..needed, tick, assets, &inputs, &mut outputs);
                break;
            }
            inputs.read(slots.clone(), &mut input);
            let verdict = cameras.check(tick, &mut input, assets);
            if cameras.all_running(verdict) {
                let (shot, status) = cameras.step_running(tick, &input, assets);
                outputs.write(slots, &shot, status);
                flags |= status;
            } else {
                let (shot, status) = cameras.step_mixed(tick, &spilled(&input), verdict, assets);
                outputs.write(slots, &shot, status);
                flags |= unless_vacant(status);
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

/// A block that the slots end in. It is packed lane by lane, and kept out of the loop.
#[inline(never)]
fn step_last<R: Rig, L: Lane>(
    cameras: &mut Cameras<R, L>,
    slots: Range<usize>,
    tick: Tick,
    assets: &dyn Assets,
    inputs: &impl Inputs<R::Input<f32>>,
    outputs: &mut impl Outputs,
) -> Status<L> {
    let mut input = R::Input::<L>::ZEROED;
    inputs.read(slots.clone(), &mut input);
    let verdict = cameras.check(tick, &mut input, assets);
    let (shot, status) = cameras.step_mixed(tick, &input, verdict, assets);
    write_last(outputs, slots, &shot, status);
    unless_vacant(status)
}

/// Unpacking part of a block takes much code, so one copy serves every rig.
#[inline(never)]
fn write_last<L: Lane>(
    outputs: &mut impl Outputs,
    slots: Range<usize>,
    shot: &Shot<L>,
    status: Status<L>,
) {
    outputs.write(slots, shot, status);
}

#[inline(always)]
fn unless_vacant<L: Lane>(status: Status<L>) -> Status<L> {
    status.has(Status::VACANT).select(Status::OK, status)
}
