//! What a camera frames: sets of fixed capacity.

mod cast;
mod creatures;
mod hero;
mod roster;
mod set;
mod spheres;

pub use creatures::{Creature, Creatures};
pub use spheres::{Sphere, Spheres};

pub(crate) use cast::{Cast, Casting};
pub(crate) use hero::Footing;
pub(crate) use roster::{Pace, Roster};
