//! Many cameras of one rig, stepped a block of lanes at a time.
//!
//! ```
//! use viewrig::{ArrayBatch, Pose, lane::F32x8, rig::Follow, vec3};
//!
//! // Room for two blocks of eight cameras, with no heap.
//! let mut batch = ArrayBatch::<Follow, F32x8, 2>::empty();
//! let near = batch.add(&Follow::default().arm(vec3(0.0, 1.0, 3.0)))?;
//! let far = batch.add(&Follow::default().arm(vec3(0.0, 9.0, 20.0)))?;
//!
//! let targets = [vec3(0.0, 0.0, 0.0), vec3(5.0, 0.0, 0.0)];
//! let mut poses = [Pose::IDENTITY; 2];
//! batch.step(1.0 / 60.0, &targets, &mut poses)?;
//! assert_eq!(poses[near.slot()].position, vec3(0.0, 1.0, 3.0));
//! assert_eq!(poses[far.slot()].position, vec3(5.0, 9.0, 20.0));
//! # Ok::<(), viewrig::Error>(())
//! ```

mod block;
mod draw;
mod in_axes;
mod inputs;
mod outputs;
#[cfg(feature = "rayon")]
mod parallel;
mod part;
mod single;

use core::fmt;
use core::marker::PhantomData;

pub(crate) use block::Copying;
pub use block::{Block, CameraId};
#[cfg(feature = "capi")]
pub(crate) use in_axes::localised;
pub use in_axes::{InAxes, WorldPositions};
pub use inputs::{Columns, Inputs, Packed, absent};
pub use outputs::{Output, Outputs, PoseColumns};
#[cfg(feature = "rayon")]
pub use parallel::ParallelOutputs;
pub use part::Part;

use crate::assets::Assets;
use crate::checksum::Checksum;
use crate::error::Error;
use crate::lane::{Bits, Lane, Mask, Record};
use crate::math::Vec3;
use crate::rig::Rig;
use crate::rig::driver::{Cameras, checked_move, phase};
use crate::shot::Shot;
use crate::status::Status;

mod sealed {
    /// Keeps the forms of input and output to this crate, so that their hidden methods can change.
    pub trait Sealed {}
}
pub(crate) use sealed::Sealed;

/// A batch in an array of `BLOCKS` × the lane's width cameras. It can be a `static`.
pub type ArrayBatch<R, L, const BLOCKS: usize> = Batch<R, L, [Block<R, L>; BLOCKS]>;

/// A batch on the heap, which allocates only when it is made or told to grow.
#[cfg(feature = "director")]
pub type VecBatch<R, L = crate::lane::Native> = Batch<R, L, alloc::vec::Vec<Block<R, L>>>;

/// Cameras of rig `R`, each with its own config, in blocks of lanes `L` that live in storage `S`.
///
/// Each camera has a slot, which is its index in the inputs and outputs. It keeps it until it is
/// removed. A new camera takes the lowest free slot, whatever the width.
pub struct Batch<R: Rig, L: Lane, S> {
    pub(crate) storage: S,
    /// One past the highest slot that was ever used.
    pub(crate) slots: usize,
    pub(crate) live: usize,
    /// No slot below this is free.
    pub(crate) first_free: usize,
    /// A hash of every change to the configs. Batches that agree on it have the same ones.
    pub(crate) configs: Checksum,
    blocks: PhantomData<fn() -> Block<R, L>>,
}

/// Where a batch keeps its blocks: an array, a `Vec`, a borrowed slice, or the like.
pub trait Storage<R: Rig, L: Lane>: AsRef<[Block<R, L>]> + AsMut<[Block<R, L>]> {}

impl<R: Rig, L: Lane, S: AsRef<[Block<R, L>]> + AsMut<[Block<R, L>]>> Storage<R, L> for S {}

impl<R: Rig, L: Lane, const BLOCKS: usize> ArrayBatch<R, L, BLOCKS> {
    /// A batch with no camera. It is all zeros, so a `static` one takes no flash.
    pub const fn empty() -> Self {
        Self::over([Block::EMPTY; BLOCKS])
    }
}

#[cfg(feature = "director")]
impl<R: Rig, L: Lane> VecBatch<R, L> {
    /// A batch with room for `cameras`, rounded up to a multiple of 16 at every width.
    pub fn with_capacity(cameras: usize) -> Self {
        Self::over(alloc::vec![Block::EMPTY; cameras.div_ceil(16) * (16 / L::WIDTH)])
    }

    /// Makes room for `more` cameras than it has. Those that it has keep their ids and their state.
    pub fn make_room(&mut self, more: usize) {
        let blocks = self.live.saturating_add(more).div_ceil(16) * (16 / L::WIDTH);
        self.storage.resize(blocks.max(self.storage.len()), Block::EMPTY);
    }
}

impl<R: Rig, L: Lane, S> Batch<R, L, S> {
    const fn over(storage: S) -> Self {
        Self {
            storage,
            slots: 0,
            live: 0,
            first_free: 0,
            configs: Checksum(0),
            blocks: PhantomData,
        }
    }

    /// The number of cameras.
    pub const fn len(&self) -> usize {
        self.live
    }

    /// Whether there is no camera.
    pub const fn is_empty(&self) -> bool {
        self.live == 0
    }

    /// How many inputs and outputs a step needs: one past the highest slot that was ever used.
    pub const fn slots(&self) -> usize {
        self.slots
    }
}

impl<R: Rig, L: Lane, S: Storage<R, L>> Batch<R, L, S> {
    /// A batch with no camera, which clears `storage` and takes it over.
    pub fn new(mut storage: S) -> Self {
        storage.as_mut().fill(Block::EMPTY);
        Self::over(storage)
    }

    /// The most cameras that fit.
    pub fn capacity(&self) -> usize {
        self.storage.as_ref().len() * L::WIDTH
    }

    /// Adds a camera, which settles on its first input.
    pub fn add(&mut self, config: &R) -> Result<CameraId, Error> {
        let camera = Cameras::new(config.prepare()?);
        let blocks = self.storage.as_mut().iter_mut().enumerate();
        let (index, block) = blocks
            .skip(self.first_free / L::WIDTH)
            .find(|(_, block)| block.cameras.phase.is(0).any())
            .ok_or(Error::Full)?;
        let lane =
            (0..L::WIDTH).find(|&lane| block.cameras.phase.lane(lane) == 0).ok_or(Error::Full)?;
        let slot = index * L::WIDTH + lane;
        let id = block.occupy(slot, &camera);
        self.note_config(id, &camera.params);
        self.live += 1;
        self.first_free = slot + 1;
        self.slots = self.slots.max(slot + 1);
        Ok(id)
    }

    /// Removes a camera. Its slot reports [`Status::VACANT`] until another takes it.
    pub fn remove(&mut self, id: CameraId) -> Result<(), Error> {
        self.block_of(id)?.cameras.phase.set_lane(id.slot(), 0);
        self.live -= 1;
        self.first_free = self.first_free.min(id.slot());
        Ok(())
    }

    /// Replaces a camera's config and keeps its state.
    pub fn set_config(&mut self, id: CameraId, config: &R) -> Result<(), Error> {
        let (block, params) = (self.block_of(id)?, config.prepare()?);
        block.configure(id, params);
        self.note_config(id, &params);
        Ok(())
    }

    pub(crate) fn note_config(&mut self, id: CameraId, params: &impl Record<f32>) {
        self.configs.add_all(&[id.slot() as u32, id.generation()]);
        self.configs.add_all(params);
    }

    /// Whether `id` is of a camera in this batch.
    pub fn contains(&self, id: CameraId) -> bool {
        self.id_at(id.slot()) == Some(id)
    }

    /// The camera in a slot.
    pub fn id_at(&self, slot: usize) -> Option<CameraId> {
        self.storage.as_ref().get(slot / L::WIDTH)?.id_at(slot)
    }

    /// Every camera, by slot.
    pub fn ids(&self) -> impl Iterator<Item = CameraId> {
        (0..self.slots).filter_map(|slot| self.id_at(slot))
    }

    /// A camera's last output again, without its cut.
    pub fn shot(&self, id: CameraId) -> Result<Shot, Error> {
        Ok(self.camera(id)?.shot())
    }

    /// Makes a camera's next step snap to where it would come to rest, with a cut.
    pub fn settle(&mut self, id: CameraId) -> Result<(), Error> {
        let phases = &mut self.block_of(id)?.cameras.phase;
        phases.set_lane(id.slot(), phases.lane(id.slot()) | phase::NEW);
        Ok(())
    }

    /// Moves a camera along with a target that was warped by `delta` metres. Its next step gives
    /// a cut.
    pub fn teleport(&mut self, id: CameraId, delta: Vec3) -> Result<(), Error> {
        self.edit(id, |camera| camera.teleport(delta))
    }

    /// Follows the world's origin to `new_origin`, which is subtracted from every position.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        checked_move(new_origin)?;
        let blocks = self.whole().blocks;
        Block::try_origin(blocks, new_origin)?;
        Block::shift_origin(blocks, new_origin);
        let count = blocks.len() as u32;
        self.configs.add_all(&(u32::MAX, count, new_origin));
        Ok(())
    }

    /// Advances every camera by `dt` seconds, and gives the flags that any of them set, other
    /// than [`Status::VACANT`].
    ///
    /// There must be an input and an output for each of the [`slots`](Self::slots). A vacant
    /// slot's input is ignored, and its output is the default.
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
    #[inline]
    pub fn step_with(
        &mut self,
        assets: &dyn Assets,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>>,
        outputs: impl Outputs,
    ) -> Result<Status, Error> {
        self.whole().step_with(assets, dt, inputs, outputs)
    }

    /// Splits the slots into parts that a job system can step at the same time.
    ///
    /// Each but the last has `size` slots, rounded up to a multiple of 16.
    pub fn parts(&mut self, size: usize) -> impl Iterator<Item = Part<'_, R, L>> {
        self.whole().split(size)
    }

    fn whole(&mut self) -> Part<'_, R, L> {
        let blocks = self.storage.as_mut().get_mut(..self.slots.div_ceil(L::WIDTH));
        Part { blocks: blocks.unwrap_or_default(), slots: 0..self.slots }
    }

    fn block_of(&mut self, id: CameraId) -> Result<&mut Block<R, L>, Error> {
        let block = self.storage.as_mut().get_mut(id.slot() / L::WIDTH);
        block.filter(|block| block.id_at(id.slot()) == Some(id)).ok_or(Error::UnknownCamera)
    }
}

impl<R: Rig, L: Lane, S: Clone> Clone for Batch<R, L, S> {
    fn clone(&self) -> Self {
        Self { storage: self.storage.clone(), ..*self }
    }
}

impl<R: Rig, L: Lane, S> fmt::Debug for Batch<R, L, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Batch");
        fields.field("rig", &R::NAME).field("width", &L::WIDTH).field("len", &self.live).finish()
    }
}

#[cfg(feature = "defmt")]
impl<R: Rig, L: Lane, S> defmt::Format for Batch<R, L, S> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        let (rig, width, len) = (R::NAME, L::WIDTH, self.live);
        defmt::write!(formatter, "Batch {{ rig: {=str}, width: {}, len: {} }}", rig, width, len);
    }
}
