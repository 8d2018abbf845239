//! A camera that plays keyframes, and the pieces that the combat camera and the director share.

mod camera;
mod clip;
mod playback;

pub use camera::Animated;
pub(crate) use clip::{ClipTracks, Keyframe};
pub use playback::{Drive, Progress};
pub(crate) use playback::{Playback, Playhead};
