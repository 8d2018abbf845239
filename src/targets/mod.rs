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

use crate::lane::Lane;

/// Hermite's ease in and out, from 0 to 1.
#[inline(always)]
fn eased<L: Lane>(t: L) -> L {
    t * t * (L::splat(3.0) - (t + t))
}
