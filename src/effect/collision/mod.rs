//! Keeping the camera out of the level's geometry, on its anchor's side of every wall.
//!
//! The eye only ever goes where a sweep has shown that there is room. That is along the boom from
//! the anchor or, while the boom starts in contact, along the path from where the eye last was.

mod camera;
mod config;
mod feel;
mod spring;
mod state;
mod step;
mod sweeps;

pub use config::{Collision, CollisionInput, MAX_SWEEPS, Sweep};
