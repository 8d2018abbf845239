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
        self.camera(id)?.draw(assets, sink);
        Ok(())
    }
}
