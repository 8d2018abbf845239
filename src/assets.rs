//! Data that many cameras share.

use crate::keys::{Track, TrackRef};
use crate::rail::{Rail, RailRef, Segment};

/// The rails and tracks that a step borrows. Configs name them by index.
///
/// `()` has none. A [`Rail`] is rail 0, and a list of rails or of tracks numbers them in order.
/// A [`Library`] has both.
pub trait Assets: Sync {
    /// The rail with this index, if there is one.
    fn rail(&self, _index: u32) -> Option<RailRef<'_>> {
        None
    }

    /// The track with this index, if there is one.
    fn track(&self, _index: u32) -> Option<TrackRef<'_>> {
        None
    }
}

impl Assets for () {}

impl<S: AsRef<[Segment]> + Sync> Assets for Rail<S> {
    fn rail(&self, index: u32) -> Option<RailRef<'_>> {
        (index == 0).then(|| self.borrowed())
    }
}

impl<S: AsRef<[Segment]> + Sync> Assets for &[Rail<S>] {
    fn rail(&self, index: u32) -> Option<RailRef<'_>> {
        self.get(index as usize).map(Rail::borrowed)
    }
}

impl<S: AsRef<[Segment]> + Sync, const N: usize> Assets for [Rail<S>; N] {
    fn rail(&self, index: u32) -> Option<RailRef<'_>> {
        self.get(index as usize).map(Rail::borrowed)
    }
}

impl<S: AsRef<[f32]> + Sync> Assets for &[Track<S>] {
    fn track(&self, index: u32) -> Option<TrackRef<'_>> {
        self.get(index as usize).map(Track::borrowed)
    }
}

impl<S: AsRef<[f32]> + Sync, const N: usize> Assets for [Track<S>; N] {
    fn track(&self, index: u32) -> Option<TrackRef<'_>> {
        self.get(index as usize).map(Track::borrowed)
    }
}

/// Rails and tracks together, each numbered in order from 0.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Library<'a, R, T> {
    rails: &'a [Rail<R>],
    tracks: &'a [Track<T>],
}

impl<'a, R, T> Library<'a, R, T> {
    /// Borrows the two lists.
    pub const fn new(rails: &'a [Rail<R>], tracks: &'a [Track<T>]) -> Self {
        Self { rails, tracks }
    }
}

impl<R: AsRef<[Segment]> + Sync, T: AsRef<[f32]> + Sync> Assets for Library<'_, R, T> {
    fn rail(&self, index: u32) -> Option<RailRef<'_>> {
        self.rails.rail(index)
    }

    fn track(&self, index: u32) -> Option<TrackRef<'_>> {
        self.tracks.track(index)
    }
}
