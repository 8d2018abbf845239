//! Effects as debug shapes.

use super::Effects;
use crate::debug::Sink;

impl Effects {
    /// Draws the volume of the bounds, and the shortened boom while collision holds the camera in.
    pub fn draw(&self, sink: &mut dyn Sink) {
        self.bounds.iter().for_each(|bounds| bounds.draw(&(), sink));
        self.collision.iter().for_each(|collision| collision.draw(&(), sink));
    }
}
