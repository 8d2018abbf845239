//! Where a camera is and what it sees, in the form that any engine renders with.
//!
//! ```
//! use viewrig::view::{Api, ClipSpace, Depth, View};
//! use viewrig::{Shot, vec3};
//!
//! let shot: Shot = Shot::default();
//! let view = View::new(shot.pose, shot.lens)?;
//! let matrix: [f32; 16] = view.view_projection(ClipSpace::new(Api::Vulkan, Depth::Reversed)).into();
//! assert!(view.frustum().intersects_sphere(vec3(0.0, 0.0, -5.0), 1.0));
//! # Ok::<(), viewrig::ConfigError>(())
//! ```

mod axes;
mod frustum;
#[cfg(feature = "mint")]
mod interop;
mod lens;
mod matrix;
mod optics;
mod pose;
mod projection;
mod screen;
mod viewport;

pub use crate::convert::{Conversion, Spatial};
pub use axes::{Axes, Axis};
pub(crate) use frustum::planes_of;
pub use frustum::{Frustum, Plane};
pub use lens::Lens;
pub use matrix::Matrix;
pub use optics::{GateFit, jitter};
pub use pose::Pose;
pub use projection::{Api, ClipSpace, Depth};
pub use screen::{Ray, ScreenPoint, View};
pub use viewport::{Layout, Viewport};
