//! The memory of a batch, and the ids that point into it.

use crate::error::Error;
use crate::lane::{Bits, Lane, Mask, Record};
use crate::math::Vec3;
use crate::rig::Rig;
use crate::rig::driver::{Cameras, phase};

/// Names a camera in a batch. It stops working when the camera is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct CameraId {
    // In memory it is its bits, so that C's lists are read in place.
    #[cfg(target_endian = "little")]
    slot: u32,
    generation: u32,
    #[cfg(target_endian = "big")]
    slot: u32,
}

impl CameraId {
    /// The camera's index in the inputs and outputs of a step.
    pub const fn slot(self) -> usize {
        self.slot as usize
    }

    pub(crate) const fn generation(self) -> u32 {
        self.generation
    }

    /// The id as a number, to store or send.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for.
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// The configs and states of one lane's width of cameras. Its size and layout may change in any
/// version.
#[repr(C)]
pub struct Block<R: Rig, L: Lane> {
    /// How many cameras each slot has had. It lies beside the state, which a copy takes it with.
    pub(crate) generation: L::Bits,
    pub(crate) cameras: Cameras<R, L>,
    /// The generation whose config is in place. Removal leaves it, so a rewind finds it again.
    pub(crate) configured: L::Bits,
}

impl<R: Rig, L: Lane> Block<R, L> {
    /// A block with no camera, to fill new storage with.
    pub const EMPTY: Self =
        Self { cameras: Cameras::VACANT, generation: Record::ZEROED, configured: Record::ZEROED };

    /// How many cameras it has.
    #[inline(always)]
    pub(crate) fn live(&self) -> usize {
        (!self.cameras.phase.is(0)).bits().count_ones() as usize
    }

    /// Refuses an origin that any of the blocks cannot follow.
    pub(crate) fn try_origin(blocks: &[Self], new_origin: Vec3) -> Result<(), Error> {
        blocks.iter().try_for_each(|block| block.cameras.shifted(new_origin).map(drop))
    }

    /// Follows an origin that was [tried](Self::try_origin).
    pub(crate) fn shift_origin(blocks: &mut [Self], new_origin: Vec3) {
        for Self { cameras, .. } in blocks {
            *cameras = cameras.shifted(new_origin).unwrap_or(*cameras);
        }
    }

    pub(super) fn id_at(&self, slot: usize) -> Option<CameraId> {
        let id = CameraId { slot: slot as u32, generation: self.generation.lane(slot) };
        (self.cameras.phase.lane(slot) != 0).then_some(id)
    }

    pub(super) fn occupy(&mut self, slot: usize, camera: &Cameras<R, f32>) -> CameraId {
        // Zero stands for a slot that was never configured.
        let generation = self.generation.lane(slot).wrapping_add(1).max(1);
        self.generation.set_lane(slot, generation);
        self.configured.set_lane(slot, generation);
        self.cameras.set_lane(slot, camera);
        CameraId { slot: slot as u32, generation }
    }

    pub(super) fn configure(&mut self, id: CameraId, params: R::Params<f32>) {
        let (slot, cameras) = (id.slot(), &mut self.cameras);
        cameras.params.set_lane(slot, params);
        cameras.phase.set_lane(slot, cameras.phase.lane(slot) & !phase::UNCONFIGURED);
        self.configured.set_lane(slot, id.generation);
    }
}

/// What a copy from one batch to another must take along.
#[derive(Clone, Copy)]
pub(crate) enum Copying {
    All,
    /// The configs are the same, and neither has used more than these slots.
    States {
        slots: usize,
    },
}

impl Copying {
    /// Copies between as many blocks.
    #[inline(never)]
    pub fn blocks<R: Rig, L: Lane>(self, to: &mut [Block<R, L>], from: &[Block<R, L>]) {
        let pairs = to.iter_mut().zip(from);
        let Self::States { slots } = self else { return pairs.for_each(|(to, from)| *to = *from) };
        for (to, from) in pairs.take(slots.div_ceil(L::WIDTH)) {
            (to.generation, to.cameras.phase) = (from.generation, from.cameras.phase);
            R::copy_state(&mut to.cameras.state, &from.cameras.state);
        }
    }
}

impl<R: Rig, L: Lane> Clone for Block<R, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rig, L: Lane> Copy for Block<R, L> {}
