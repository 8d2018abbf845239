//! A rail as debug lines.

use super::{Rail, Segment};
use crate::debug::{Kind, Sink, polyline};

impl<S: AsRef<[Segment]>> Rail<S> {
    /// Draws the rail as up to 96 lines.
    pub fn draw(&self, sink: &mut dyn Sink) {
        let lines = (self.segments.as_ref().len() * 2).min(96);
        let step = self.length() / lines as f32;
        polyline(sink, Kind::Rail, (0..=lines).map(|index| self.point(index as f32 * step)));
    }
}
