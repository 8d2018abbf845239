//! Cameras on moving ground, and with any up.

mod reference;

pub use reference::Reference;
