//! The angle that each combat camera of a batch has picked.

use crate::batch::{Batch, CameraId, Storage};
use crate::error::Error;
use crate::lane::{Lane, Record};
use crate::rig::{Combat, CombatTurn};

impl<L: Lane, S: Storage<Combat, L>> Batch<Combat, L, S> {
    /// The angle that a camera plays, and the turn that the game must give its creatures.
    pub fn turn(&self, id: CameraId) -> Result<CombatTurn, Error> {
        let block = self.storage.as_ref().get(id.slot() / L::WIDTH).filter(|_| self.contains(id));
        Ok(block.ok_or(Error::UnknownCamera)?.cameras.state.lane(id.slot()).turn())
    }
}
