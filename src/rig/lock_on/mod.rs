//! A camera that holds two subjects, each at its own place on the screen.

mod config;
mod motion;
mod pair;

pub use config::{LockOn, LockOnInput};
