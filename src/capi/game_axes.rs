//! The axes and the unit that one call's arguments are in.

use super::built;
use crate::convert::{Conversion, Spatial};
use crate::debug::{Converted, Sink};

/// What imports a game's values, and what exports the library's.
pub struct Ways(Conversion, Conversion);

impl Ways {
    pub const fn new(import: Conversion) -> Self {
        Self(import, import.reversed())
    }
}

/// A game's axes, or null for the library's own. It is one word, as arguments carry copies of it.
#[derive(Clone, Copy)]
pub struct GameAxes(*const Ways);

impl GameAxes {
    pub const NATIVE: Self = Self(core::ptr::null());

    /// # Safety
    ///
    /// No copy of the result is used once `ways` is gone.
    pub unsafe fn new(ways: &Option<Ways>) -> Self {
        ways.as_ref().map_or(Self::NATIVE, |ways| Self(ways))
    }

    /// A build without `axes` has none, and so none of the code for them.
    #[inline(always)]
    fn ways(&self) -> Option<&Ways> {
        // SAFETY: `new` was promised that they are still there.
        if const { built::has(built::AXES) } { unsafe { self.0.as_ref() } } else { None }
    }

    #[inline(always)]
    pub fn how(&self) -> Option<&Conversion> {
        self.ways().map(|ways| &ways.0)
    }

    #[inline(always)]
    pub fn back(&self) -> Option<&Conversion> {
        self.ways().map(|ways| &ways.1)
    }

    #[inline(always)]
    pub fn import<T: Spatial>(&self, value: T) -> T {
        match self.how() {
            None => value,
            Some(how) => converted(value, how),
        }
    }

    #[inline(always)]
    pub fn export<T: Spatial>(&self, value: T) -> T {
        match self.back() {
            None => value,
            Some(how) => converted(value, how),
        }
    }

    /// Hands `draw` a sink whose shapes reach `sink` in these axes.
    pub fn draw<T>(&self, mut sink: impl Sink, draw: impl FnOnce(&mut dyn Sink) -> T) -> T {
        match self.back() {
            None => draw(&mut sink),
            Some(how) => draw(&mut Converted(*how, &mut sink)),
        }
    }
}

/// Out of line and by value, so that a native call pays one branch and keeps its registers.
#[inline(never)]
fn converted<T: Spatial>(value: T, how: &Conversion) -> T {
    how.value(value)
}

/// An argument that scales with the game's unit.
#[derive(Clone, Copy)]
pub struct Length(pub f32);

impl Spatial for Length {
    fn convert(&mut self, how: &Conversion) {
        self.0 = how.length(self.0);
    }
}
