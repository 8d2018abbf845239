//! The rooms of a flat level, which a camera's whole view stays in.
//!
//! Give [`Rooms`] to a [`Composer`](crate::rig::Composer), or to a
//! [`Confiner`](crate::effect::Confiner) for any other camera. Only the walls are stored, and the
//! view is fitted to them on each frame, so its zoom, shape and angle may change at any time.
//!
//! ```
//! use viewrig::{rooms::Rooms, vec2};
//!
//! let hall = [vec2(0.0, 0.0), vec2(40.0, 10.0)];
//! let shaft = [vec2(22.0, 0.0), vec2(40.0, 30.0)];
//! let cave = [vec2(40.0, 0.0), vec2(80.0, -10.0), vec2(80.0, 20.0), vec2(40.0, 12.0)];
//! let rooms = Rooms::upright(0.0).rectangles(&[hall, shaft])?.polygon(&cave)?;
//! assert_eq!(rooms.len(), 2);
//! # Ok::<(), viewrig::ConfigError>(())
//! ```

mod confine;
mod footprint;
mod map;
mod outline;
mod place;
mod plan;
mod scroll;
mod search;

pub(crate) use confine::{Confinement, Sighting};
pub(crate) use map::Map;
pub use plan::{MAX_ROOMS, MAX_WALLS, Rooms};
#[cfg(feature = "capi")]
pub(crate) use plan::{Room, Wall};
