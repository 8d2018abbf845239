//! What a camera frames: sets of fixed capacity.

mod creatures;
mod hero;
mod logical;
mod roster;
mod set;
mod slacks;
mod spheres;

pub use creatures::{Creature, Creatures};
pub use slacks::{Slack, Slacks};
pub use spheres::{Sphere, Spheres};

pub(crate) use hero::Footing;
pub(crate) use logical::{LogicalTargets, Weighting};
pub(crate) use roster::{Roster, Smoothing};
