//! The library's tests, with a module for each of its own.
//!
//! They are one program, so that each rig is compiled once for each width.

mod batch;
mod blend;
mod debug;
mod director;
mod effect;
mod fuzz;
#[cfg(feature = "gltf")]
mod gltf;
mod interpolate;
mod keys;
mod lane;
mod layers;
mod limits;
mod math;
mod parity;
mod rail;
mod rig;
#[cfg(feature = "scene")]
mod scene;
mod select;
mod selftest;
mod shot;
mod sight;
mod smooth;
mod snapshot;
mod solve;
mod view;
mod vr;

#[global_allocator]
static ALLOCATOR: common::CountingAllocator = common::CountingAllocator;
