//! A camera that slides and never turns, for 2D, isometric and strategy games.

mod config;
mod frame;
mod input;
mod motion;
mod state;

pub use config::Composer;
pub use input::ComposerInput;
