//! Which cameras should be shown: zones, rules and the choice among what was submitted.
//!
//! ```
//! use viewrig::select::{Candidate, PlayerState, Rule, Selector};
//! use viewrig::CameraId;
//!
//! let [hall, fall] = [0, 1].map(CameraId::from_bits);
//! let rule = |camera| match camera == fall {
//!     true => Rule::default().priority(1).when(PlayerState::FALLING),
//!     false => Rule::default(),
//! };
//! let mut selector = Selector::new([Candidate::EMPTY; 8]);
//! selector.submit(hall, None)?;
//! selector.submit(fall, None)?;
//! selector.select(PlayerState::ON_GROUND, rule);
//! assert!(selector.chosen().map(|choice| choice.camera()).eq([hall]));
//! # Ok::<(), viewrig::Error>(())
//! ```

mod draw;
mod rule;
mod selector;
mod shape;
mod zone;

pub use rule::{PlayerState, Rule};
pub use selector::{Candidate, Selector};
#[cfg(any(feature = "director", feature = "capi"))]
pub(crate) use shape::CornerRoom;
#[cfg(feature = "alloc")]
pub(crate) use shape::Solid;
pub use shape::{MAX_CORNERS, Shape};
pub use zone::{MAX_ZONE_CAMERAS, Weight, Zone, ZoneConfig};
#[cfg(feature = "director")]
pub(crate) use {selector::Bid, zone::within};
