//! Cameras on moving ground, and with any up.

mod carry;
mod reference;
mod riding;

#[cfg(feature = "director")]
pub(crate) use carry::Ride;
pub use reference::Reference;
pub use riding::Riding;
