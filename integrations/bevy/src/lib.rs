//! [viewrig]'s game cameras for Bevy.
//!
//! A camera has a [`CameraRig`] or a [`CameraDirector`], and [`Follows`] an entity. The plugin then
//! drives its `Transform` and its `Projection`. The manual's page is `docs/bevy.md`.

mod convert;
mod director;
mod feeds;
mod fixed;
#[cfg(feature = "gizmos")]
mod gizmos;
mod physics;
mod plugin;
mod present;
mod projection;
mod rig;
mod scene;
mod schedule;
mod shot;
mod target;
mod viewport;

pub use convert::{ToBevy, ToViewrig};
pub use director::CameraDirector;
pub use fixed::FixedSteps;
#[cfg(feature = "gizmos")]
pub use gizmos::{CameraGizmos, DebugShapes};
pub use physics::{CameraPhysics, CameraSweep};
pub use plugin::ViewrigPlugin;
pub use present::CameraCut;
pub use rig::CameraRig;
pub use scene::CameraScene;
pub use schedule::ViewrigSystems;
pub use shot::CameraShot;
pub use target::{Follows, Hero};
pub use viewport::SplitScreen;
pub use viewrig;
