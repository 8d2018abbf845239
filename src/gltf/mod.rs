//! Cameras from and to glTF files. Both use the same axes and units as this library.
//!
//! ```
//! use viewrig::gltf::{Document, Recording};
//! use viewrig::{Camera, Shot, Vec3, vec3};
//!
//! let mut recording = Recording::new("crane");
//! let mut shot: Shot = Shot::default();
//! recording.push(0.0, &shot)?;
//! shot.pose.position = vec3(0.0, 4.0, 0.0);
//! recording.push(2.0, &shot)?;
//! let file = recording.to_glb()?;
//!
//! let crane = Document::parse(&file, None)?.import(Some("crane"), None)?;
//! let mut camera = Camera::new(&crane.rig(0))?;
//! let (first, _) = camera.step_with(&crane.tracks(), 0.0, &Vec3::ZERO);
//! assert_eq!((first.pose.position.y, crane.duration()), (0.0, 2.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accessor;
mod budget;
mod buffer;
mod chain;
mod channels;
mod document;
mod error;
mod exact;
mod export;
mod import;
mod joint;
mod sampling;
mod selection;
mod support;

pub(crate) use budget::Budget;
pub use document::Document;
pub use error::GltfError;
pub use export::Recording;
pub use import::Imported;
pub(crate) use selection::Found;
pub use selection::{Pick, Selection};

/// The size of a file, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The size of a `.gltf` file, or of the JSON in a `.glb` file, in bytes.
pub const MAX_JSON_BYTES: usize = 64 << 20;
/// The keys of one track, read or written.
pub const MAX_KEYS: usize = 1_000_000;
/// The keys that are read and made, by one import or by all the clips of a scene.
pub const MAX_TOTAL_KEYS: usize = 8_000_000;
/// The work of one import, or of all the clips of a scene. A unit is one time or one value
/// read, 64 bytes read, 8 bytes of JSON parsed, or one node at one sampled moment. A node whose
/// rotation or scale changes counts as three.
pub const MAX_WORK: usize = 20_000_000;
/// The nodes from a camera up to its root.
pub const MAX_DEPTH: usize = 64;

/// The extension that animates a lens.
const POINTER: &str = "KHR_animation_pointer";

type Keys = crate::keys::Track<alloc::vec::Vec<f32>>;
