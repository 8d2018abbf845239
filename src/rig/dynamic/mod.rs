//! The dynamic camera of Phil Wilkins's talk "Iterating on a Dynamic Camera System".
//!
//! The talk's constraints all feed back into one model, which can oscillate. Here each stage reads
//! only those before it:
//!
//! 1. The targets give the boom target.
//! 2. The dolly follows the boom target.
//! 3. The boom swings about the dolly to frame the targets, and the camera takes its place on it.
//! 4. The camera turns into its angle limits, and frames the targets again.
//! 5. The top priority is brought back on screen, if it was lost.

mod angles;
mod boom;
mod config;
mod dolly;
mod draw;
mod framing;
mod input;
mod space;
mod state;
mod step;
mod travel;

pub use config::{Distance, Dolly, Dynamic, RailWeight, Targeting};
pub use input::DynamicInput;
pub use travel::DollyMotion;
