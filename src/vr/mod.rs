//! Multi-view: the eyes of a headset, or the views of a fixed screen, from one body camera.
//!
//! The design is that of Morgan McGuire's "Adapting a Camera Entity for Virtual Reality". The body
//! is any camera's shot, and each view is a shot too, so neither rigs nor renderers know of VR.
//!
//! ```
//! use viewrig::vr::{Display, Eye, MultiView, Player, Tracking};
//! use viewrig::{Camera, Pose, Quat, rig::Follow, vec3};
//!
//! let eye = |x| Eye::new(Pose::new(vec3(x, 0.0, 0.0), Quat::IDENTITY), [-1.0, 1.0, -1.0, 1.0]);
//! let headset = Display::Headset { eyes: vec![eye(-0.032), eye(0.032)] };
//! let mut views = MultiView::new(&headset, &Player::default())?;
//! let mut camera = Camera::new(&Follow::default())?;
//!
//! let (unshaken, _) = camera.step(1.0 / 90.0, &vec3(0.0, 1.7, 0.0));
//! let head = Pose::new(vec3(0.0, 1.6, 0.0), Quat::IDENTITY);
//! assert!(views.update(&unshaken, Tracking::Head(head)).is_ok());
//! assert_eq!(views.shots().len(), 2);
//! # Ok::<(), viewrig::ConfigError>(())
//! ```

mod body;
mod culling;
mod display;
mod enclose;
mod multi_view;
mod player;
mod tracking;

pub use culling::{Culling, HeadMotion};
pub use display::{Display, Eye, MAX_VIEWS, Screen};
pub use multi_view::{MultiView, ViewFrame};
pub use player::{Leveling, Player, Reference};
pub use tracking::Tracking;
