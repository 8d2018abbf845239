//! Data that many cameras share.

/// The rails and tracks that a step borrows. Configs name them by index.
///
/// `()` has none.
pub trait Assets: Sync {}

impl Assets for () {}
