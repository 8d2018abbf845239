//! Effects as debug shapes.

use super::Effects;
use crate::debug::Sink;

impl Effects {
    /// Draws the volume of the bounds, the rooms, and the boom while collision holds the camera in.
    pub fn draw(&self, sink: &mut dyn Sink) {
        self.bounds.iter().for_each(|bounds| bounds.draw(&(), sink));
        self.confiner.iter().for_each(|confiner| confiner.draw(&(), sink));
        self.collision.iter().for_each(|collision| collision.draw(&(), sink));
    }
}
