//! A camera as debug shapes.

use super::{Camera, Rig};
use crate::assets::Assets;
use crate::debug::Sink;

impl<R: Rig> Camera<R> {
    /// Draws what the camera worked with in its last step.
    pub fn draw(&self, assets: &dyn Assets, sink: &mut dyn Sink) {
        R::draw(&self.inner.params, &self.inner.state, assets, sink);
    }
}
