//! A batch, and any effects that it has, in the caller's memory.

use core::alloc::Layout;
use core::ffi::c_void;
use core::ops::Range;
use core::ptr::slice_from_raw_parts_mut;

use super::built;
use super::declare::constants;
use super::fault::{ERROR_KIND, ERROR_VALUE, Fault, Outcome, require};
use super::handle::Instance;
use super::state::State;
use crate::batch::{Batch, Block, Sealed};
use crate::effect::{self, Bounds, Collision, Confiner, EffectBatch, PerStage, Shake, Stages};
use crate::error::Error;
use crate::lane::{Lane, Native};
use crate::math::Vec3;
use crate::rig::Rig;
use crate::snapshot::{self, SnapshotError};

constants! {
    CONSTANTS;
    RANGE_STEP = 16, MAX_CAPACITY = 1 << 30,
    WITH_BOUNDS = 1, WITH_CONFINER = 2, WITH_SHAKE = 4, WITH_COLLISION = 8,
}

/// The widest lane, so that what a caller may do is the same at every width.
pub const STEP: usize = RANGE_STEP as usize;

/// The effects that this build has.
pub const BUILT_EFFECTS: u32 = (WITH_BOUNDS * built::has(Bounds::NAME) as u32)
    | (WITH_CONFINER * built::has(Confiner::NAME) as u32)
    | (WITH_SHAKE * built::has(Shake::NAME) as u32)
    | (WITH_COLLISION * built::has(Collision::NAME) as u32);

/// Blocks in the caller's memory. Behind a raw pointer, a thread can borrow its own range alone.
pub struct Blocks<R: Rig>(*mut [Block<R, Native>]);

impl<R: Rig> Clone for Blocks<R> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<R: Rig> AsRef<[Block<R, Native>]> for Blocks<R> {
    #[inline]
    fn as_ref(&self) -> &[Block<R, Native>] {
        // SAFETY: the blocks live as long as their batch, and no other call changes these.
        unsafe { &*self.0 }
    }
}

impl<R: Rig> AsMut<[Block<R, Native>]> for Blocks<R> {
    #[inline]
    fn as_mut(&mut self) -> &mut [Block<R, Native>] {
        // SAFETY: the blocks live as long as their batch, and no other call uses these.
        unsafe { &mut *self.0 }
    }
}

impl<R: Rig> Blocks<R> {
    /// Those of a range of slots that starts a block, as far as there are any.
    #[inline]
    fn narrowed(&self, slots: &Range<usize>) -> Self {
        let first = (slots.start / Native::WIDTH).min(self.0.len());
        let count = slots.len().div_ceil(Native::WIDTH).min(self.0.len() - first);
        Self(slice_from_raw_parts_mut(self.0.cast::<Block<R, Native>>().wrapping_add(first), count))
    }
}

pub type Rigs<R> = Batch<R, Native, Blocks<R>>;
pub type EffectBlocks =
    PerStage<Blocks<Bounds>, Blocks<Confiner>, Blocks<Shake>, Blocks<Collision>>;
pub type Placed<R> = EffectBatch<Rigs<R>, EffectBlocks>;

impl Sealed for EffectBlocks {}

impl Stages<Native> for EffectBlocks {
    #[inline]
    fn lend<'a>(&'a self, all: &mut effect::Blocks<'a, Native>) -> usize {
        (all.bounds, all.confiner) = (self.bounds.as_ref(), self.confiner.as_ref());
        (all.shake, all.collision) = (self.shake.as_ref(), self.collision.as_ref());
        self.count()
    }

    #[inline]
    fn lend_mut<'a>(&'a mut self, all: &mut effect::BlocksMut<'a, Native>) {
        (all.bounds, all.confiner) = (self.bounds.as_mut(), self.confiner.as_mut());
        (all.shake, all.collision) = (self.shake.as_mut(), self.collision.as_mut());
    }
}

impl EffectBlocks {
    /// How many effects there is room for. It borrows no block, as other threads may be stepping some.
    #[inline]
    pub fn count(&self) -> usize {
        let lengths = [
            self.bounds.0.len(),
            self.confiner.0.len(),
            self.shake.0.len(),
            self.collision.0.len(),
        ];
        lengths.into_iter().filter(|&length| BUILT_EFFECTS != 0 && length > 0).count()
    }

    /// Those of a range that [`narrowed`] takes.
    pub fn narrowed(&self, slots: &Range<usize>) -> Self {
        Self {
            bounds: self.bounds.narrowed(slots),
            confiner: self.confiner.narrowed(slots),
            shake: self.shake.narrowed(slots),
            collision: self.collision.narrowed(slots),
        }
    }
}

/// Makes a call of the batch and its effects or, if it has none, of the plain batch, whose snapshots
/// have no head.
macro_rules! either {
    ($batch:ident.$($call:tt)+) => {
        if $batch.stages.count() > 0 { $batch.$($call)+ } else { $batch.rigs.$($call)+ }
    };
}
pub(super) use either;

impl<R: Rig> State for Placed<R> {
    fn shift(&mut self, new_origin: Vec3) -> Result<(), Error> {
        either!(self.shift_origin(new_origin))
    }

    fn room(&self) -> usize {
        let slots = self.rigs.capacity();
        if self.stages.count() > 0 { self.size_for(slots) } else { snapshot::size::<R>(slots) }
    }

    fn write(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
        either!(self.save(buffer))
    }

    fn read(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError> {
        either!(self.restore(bytes))
    }

    fn hash(&self) -> u64 {
        either!(self.state_hash())
    }
}

/// Some of a batch's slots as a batch of their own. The range is within the slots, and starts a
/// block.
#[inline]
pub fn narrowed<R: Rig>(batch: &Rigs<R>, slots: &Range<usize>) -> Rigs<R> {
    let mut part = batch.clone();
    (part.storage, part.slots) = (batch.storage.narrowed(slots), slots.len());
    part
}

/// Where the blocks of a batch lie after its head.
pub struct Plan {
    pub layout: Layout,
    /// The offset and the number of the rig's blocks, and then of each effect's.
    runs: [(usize, usize); 5],
}

impl Plan {
    pub fn new<R: Rig>(capacity: usize, effects: u32) -> Outcome<Self> {
        Self::of(
            Layout::new::<Instance<Placed<R>>>(),
            Layout::new::<Block<R, Native>>(),
            capacity,
            effects,
        )
    }

    #[inline(never)]
    fn of(head: Layout, rig: Layout, capacity: usize, effects: u32) -> Outcome<Self> {
        const TOO_LARGE: Fault =
            Fault::Argument(ERROR_VALUE, "capacity", "small enough to fit in memory");
        let small = capacity <= MAX_CAPACITY as usize;
        require(small, ERROR_VALUE, "capacity", "at most VIEWRIG_MAX_CAPACITY")?;
        let requirement = "VIEWRIG_WITH_ flags of effects that this build of the library has";
        require(effects & !BUILT_EFFECTS == 0, ERROR_KIND, "effects", requirement)?;
        let kinds = [
            (rig, true),
            (Layout::new::<Block<Bounds, Native>>(), effects & WITH_BOUNDS != 0),
            (Layout::new::<Block<Confiner, Native>>(), effects & WITH_CONFINER != 0),
            (Layout::new::<Block<Shake, Native>>(), effects & WITH_SHAKE != 0),
            (Layout::new::<Block<Collision, Native>>(), effects & WITH_COLLISION != 0),
        ];
        let mut plan = Self { layout: head, runs: [(0, 0); 5] };
        for ((offset, count), (block, is_wanted)) in plan.runs.iter_mut().zip(kinds) {
            *count = usize::from(is_wanted) * capacity.next_multiple_of(STEP) / Native::WIDTH;
            let size = block.size().checked_mul(*count).ok_or(TOO_LARGE)?;
            let run = Layout::from_size_align(size, block.align());
            (plan.layout, *offset) =
                run.and_then(|run| plan.layout.extend(run)).map_err(|_| TOO_LARGE)?;
        }
        Ok(plan)
    }

    /// A batch with no camera, whose blocks are in `memory`.
    ///
    /// # Safety
    ///
    /// The plan is for this rig, and `memory` has its layout.
    pub unsafe fn batch<R: Rig>(&self, memory: *mut c_void) -> Placed<R> {
        unsafe fn blocks<R: Rig>(
            memory: *mut c_void,
            (offset, count): (usize, usize),
        ) -> Blocks<R> {
            // SAFETY: the run is within the memory, and zeros make an empty block.
            unsafe {
                let first = memory.byte_add(offset).cast::<Block<R, Native>>();
                first.write_bytes(0, count);
                Blocks(slice_from_raw_parts_mut(first, count))
            }
        }
        let [rigs, bounds, confiner, shake, collision] = self.runs;
        // SAFETY: the contract is the same.
        unsafe {
            let stages = PerStage {
                bounds: blocks(memory, bounds),
                confiner: blocks(memory, confiner),
                shake: blocks(memory, shake),
                collision: blocks(memory, collision),
            };
            EffectBatch { rigs: Batch::new(blocks(memory, rigs)), stages }
        }
    }
}
