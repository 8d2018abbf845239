//! Game cameras with the same bits on every target, no heap and no panics, stepped one per SIMD
//! lane.
//!
//! ```
//! use viewrig::{Camera, rig::Follow, vec3};
//!
//! let mut camera = Camera::new(&Follow::default().arm(vec3(0.0, 2.0, 6.0)).damping(0.2))?;
//! let (shot, status) = camera.step(1.0 / 60.0, &vec3(0.0, 1.5, 0.0));
//! // Render from `shot.pose` through `shot.lens`.
//! # assert!(status.is_ok() && shot.cut);
//! # Ok::<(), viewrig::ConfigError>(())
//! ```
//!
//! Pick a [`rig`], and run it in a [`Camera`], or many of it in a [`Batch`]. The [`solve`] module
//! has the pieces that rigs are made of. A type with a parameter `L` holds one value for each
//! [`lane`]; leave `L` out, and it is plain `f32`.
//!
//! | Thing | Convention |
//! | --- | --- |
//! | Axes | Right-handed: +X right, +Y up, -Z forward |
//! | Units | Metres, seconds, radians |
//! | Orientation | Yaw (Y), pitch (X), roll (Z). Positive yaw turns left; positive pitch looks up |
//! | Quaternions | X, Y, Z, W |
//! | Screen | -1 to 1 on both axes, +Y up |
//! | Priority | A larger number is more important |
//! | Damping | A time constant in seconds; 0 means none |

#![no_std]
#![warn(clippy::std_instead_of_alloc)]

#[cfg(feature = "director")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// The groups are the layers of docs/architecture.md.
pub mod lane;
pub mod limits;
pub mod math;

mod checksum;
mod config;
mod convert;
mod error;
mod status;

pub mod targets;
pub mod view;

pub mod shot;

pub mod debug;

pub mod interpolate;

pub mod keys;
pub mod rail;
pub mod rooms;

mod assets;
pub mod solve;

pub mod rig;

pub mod batch;
pub mod select;

pub mod snapshot;

pub mod effect;

pub mod sight;

mod catalog;
#[cfg(feature = "director")]
mod reserved;
mod spatial;

#[cfg(feature = "director")]
pub mod blend;
#[cfg(feature = "director")]
pub mod vr;

#[cfg(feature = "director")]
pub mod director;
#[cfg(feature = "gltf")]
pub mod gltf;

pub mod selftest;

#[cfg(feature = "alloc")]
pub mod scene;

#[cfg(feature = "capi")]
mod capi;

#[cfg(all(doctest, feature = "scene", feature = "gltf", feature = "mint"))]
mod manual;

pub use assets::{Assets, Library};
#[cfg(feature = "director")]
pub use batch::VecBatch;
pub use batch::{ArrayBatch, Batch, CameraId};
pub use error::{ConfigError, Error};
pub use math::{Interval, Quat, Rect, Vec2, Vec3, vec2, vec3};
pub use rig::{Camera, Rig};
pub use shot::Shot;
pub use status::Status;
pub use targets::{Creature, Creatures, Slack, Slacks, Sphere, Spheres};
pub use view::{Lens, Pose};
