//! A camera that the player turns round a pivot.

mod config;
mod motion;
mod take_over;

pub use config::{Orbit, OrbitInput};
