//! Data that many cameras share.

use crate::rail::{Rail, RailRef, Segment};

/// The rails and tracks that a step borrows. Configs name them by index.
///
/// `()` has none. A [`Rail`] is rail 0, and a list of rails numbers them in order.
pub trait Assets: Sync {
    /// The rail with this index, if there is one.
    fn rail(&self, _index: u32) -> Option<RailRef<'_>> {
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
