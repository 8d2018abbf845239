//! The plugin in a Bevy `App` with no renderer.

mod clocks;
mod directors;
mod faults;
mod framing;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod rigs;
mod screens;
