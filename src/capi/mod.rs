//! The functions of `include/viewrig.h`, which is their manual.
//!
//! Each argument's type checks its pointer, so most bodies are safe code. A panic cannot unwind
//! out of an `extern "C"` function.

#![allow(unsafe_code)]

// What every function is made of.
mod argument;
mod array;
mod built;
mod config;
mod declare;
mod fault;
mod game_axes;
mod handle;
mod mirror;
mod riding;
mod sized;
mod state;

// The core.
mod answers;
mod assets;
mod axes;
mod batch;
mod between;
mod camera;
mod chain;
mod drain;
mod draw;
mod general;
mod inputs;
mod io;
mod modes;
mod physics;
mod placed;
mod rooms;
mod selector;
mod sight;
mod solvers;
mod source;
mod split;
mod views;
mod worlds;
mod zones;

#[cfg(feature = "director")]
mod allocator;
#[cfg(feature = "alloc")]
mod archive;
#[cfg(feature = "director")]
mod director;
#[cfg(feature = "director")]
mod level;
#[cfg(feature = "director")]
mod post;
#[cfg(feature = "alloc")]
mod scene;
#[cfg(feature = "director")]
mod vr;

#[cfg(all(feature = "panic-handler", not(any(feature = "std", test))))]
mod panic;

#[cfg(all(test, feature = "scene", unix))]
mod drift;
#[cfg(all(test, feature = "scene", unix))]
mod header;
#[cfg(test)]
mod revisions;
