//! What a camera frames: sets of fixed capacity.

mod spheres;

pub use spheres::{Sphere, Spheres};
