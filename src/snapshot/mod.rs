//! Rollback: the state of a camera, a batch or a chain of effects, as bytes that are the same at
//! every width and on every target.
//!
//! ```
//! use viewrig::{Camera, rig::Follow, vec3};
//!
//! let mut camera = Camera::new(&Follow::default())?;
//! camera.step(0.02, &vec3(0.0, 0.0, 0.0));
//!
//! let mut saved = [0; viewrig::snapshot::size::<Follow>(1)];
//! camera.save(&mut saved)?;
//! let first = camera.step(0.02, &vec3(1.0, 0.0, 0.0));
//!
//! camera.restore(&saved)?;
//! assert_eq!(camera.step(0.02, &vec3(1.0, 0.0, 0.0)), first);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Within one process, a copy is a faster checkpoint: see [`Batch::copy_from`](crate::Batch::copy_from).
//!
//! A snapshot holds no config. After a restore, and before any other call, give `set_config` the
//! config that a camera had when it was saved, if
//!
//! - [`Batch::unconfigured`](crate::Batch::unconfigured) lists it,
//! - its config was replaced since, or
//! - its config holds a world position, and `shift_origin` has moved that since.

mod cameras;
mod error;
pub(crate) mod frame;
mod group;
pub(crate) mod layout;
mod rows;
pub(crate) mod slots;

pub use error::SnapshotError;
pub use slots::size;

/// The latest format that this library writes. It reads this one and every earlier one.
pub const VERSION: u32 = 3;
