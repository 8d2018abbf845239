//! The axes and the unit that one call's arguments are in.

use super::built;
use crate::convert::{Conversion, Spatial};
use crate::debug::{Converted, Sink};

/// What imports a game's values, or nothing for the library's own axes.
#[derive(Clone, Copy)]
pub struct GameAxes(pub Option<Conversion>);

impl GameAxes {
    pub const NATIVE: Self = Self(None);

    /// The conversion. A build without `axes` has none, and so none of the code for one.
    #[inline(always)]
    pub fn how(&self) -> &Option<Conversion> {
        if const { built::has(built::AXES) } { &self.0 } else { &None }
    }

    #[inline(always)]
    pub fn import<T: Spatial>(&self, value: T) -> T {
        match self.how() {
            None => value,
            Some(how) => imported(value, how),
        }
    }

    #[inline(always)]
    pub fn export<T: Spatial>(&self, value: T) -> T {
        match self.how() {
            None => value,
            Some(how) => exported(value, how),
        }
    }

    /// Hands `draw` a sink whose shapes reach `sink` in these axes.
    pub fn draw<T>(&self, mut sink: impl Sink, draw: impl FnOnce(&mut dyn Sink) -> T) -> T {
        match self.how() {
            None => draw(&mut sink),
            Some(how) => draw(&mut Converted(how.reversed(), &mut sink)),
        }
    }
}

// Out of line, so that a native call pays one branch.
#[inline(never)]
fn imported<T: Spatial>(value: T, how: &Conversion) -> T {
    how.value(value)
}

#[inline(never)]
fn exported<T: Spatial>(value: T, how: &Conversion) -> T {
    how.reversed().value(value)
}

/// An argument that scales with the game's unit.
#[derive(Clone, Copy)]
pub struct Length(pub f32);

impl Spatial for Length {
    fn convert(&mut self, how: &Conversion) {
        self.0 = how.length(self.0);
    }
}
