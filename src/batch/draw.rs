//! A camera of a batch as debug shapes.

use super::{Batch, CameraId, Storage};
use crate::assets::Assets;
use crate::debug::Sink;
use crate::error::Error;
use crate::lane::Lane;
use crate::rig::Rig;

impl<R: Rig, L: Lane, S: Storage<R, L>> Batch<R, L, S> {
    /// Draws what one camera worked with in its last step.
    pub fn draw(
        &self,
        id: CameraId,
        assets: &dyn Assets,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let block = self.storage.as_ref().get(id.slot() / L::WIDTH).filter(|_| self.contains(id));
        let camera = block.ok_or(Error::UnknownCamera)?.cameras.lane(id.slot());
        R::draw(&camera.params, &camera.state, assets, sink);
        Ok(())
    }
}
