//! A close shot of an action, wherever in the world it happens.

mod camera;
mod gaze;
mod input;
mod tipped;

pub use camera::{Combat, CombatTurn};
pub use input::CombatInput;
