//! A level's cameras in, one shot for each frame out.
//!
//! ```
//! use viewrig::director::{Director, Frame, Settings};
//! use viewrig::select::{Shape, Weight};
//! use viewrig::{rig::Follow, vec3};
//!
//! let mut director = Director::new();
//! director.add_camera("hall", &Follow::default(), Settings::default())?;
//! let hall = Shape::between(vec3(-5.0, 0.0, -5.0), vec3(5.0, 4.0, 5.0));
//! director.set_zone("hall", hall, &[("hall", Weight::Alone)])?;
//!
//! let (shot, status) = director.step(&Frame::new(1.0 / 60.0, vec3(0.0, 1.5, 0.0)));
//! assert!(status.is_ok());
//! assert_eq!(shot.pose.position, vec3(0.0, 3.5, 6.0));
//! # Ok::<(), viewrig::director::DirectorError>(())
//! ```

mod anchor;
mod animation;
mod any_runner;
mod aspect;
mod cameras;
mod clear_shot;
mod draw;
mod eased;
mod effects;
mod error;
mod events;
mod frame;
mod group;
mod groups;
mod hand_over;
mod in_axes;
mod inspect;
mod jumps;
mod level;
mod live;
mod pipeline;
mod post;
mod post_blend;
mod registry;
mod rig_state;
mod runner;
mod score;
mod settings;
mod snapshot;
mod stack;
mod zones;

use alloc::boxed::Box;
use alloc::vec::Vec;

#[doc(inline)]
pub use crate::rig::External;
pub use animation::Animation;
pub(crate) use any_runner::keep_code;
pub use aspect::Aspect;
pub use error::DirectorError;
pub use frame::{Feed, Frame};
pub use groups::MAX_GROUP_CAMERAS;
pub use in_axes::InAxes;
pub use inspect::CameraReport;
pub use post::MAX_POST_NUMBERS;
#[cfg(feature = "alloc")]
pub(crate) use post::PostValue;
pub use registry::Named;
pub use score::{ClearShot, Score};
pub use settings::{HandOver, Settings};

use crate::batch::CameraId;
use crate::blend::{BlendTree, Transition};
use crate::config::require;
use crate::effect::Effects;
use crate::error::ConfigError;
use crate::reserved::Reserved;
use crate::select::{Candidate, Selector};
use crate::shot::Shot;

/// Chooses among a level's cameras, steps the live ones and blends them. Use one for each view of
/// a split screen, with [its shape](Self::set_aspect).
///
/// The calls that add or replace something allocate. Nothing else does, but for the name in an
/// error, which [`set_terse_errors`](Self::set_terse_errors) leaves out.
pub struct Director {
    registry: registry::Registry,
    zones: zones::Zones,
    level: level::Level,
    selector: Selector<Vec<Candidate>>,
    /// In the order of their names.
    groups: Vec<group::Group>,
    /// This frame's choice, with each group's pick in place of its chosen camera.
    shown: Selector<Vec<Candidate>>,
    tree: BlendTree,
    /// The cameras that scripts have started, oldest first.
    started: Reserved<CameraId>,
    /// The cameras that the last frame stepped.
    live: Reserved<CameraId>,
    eased: eased::EasedWeights,
    /// What the heaviest camera that was removed carried, for as long as its shot is held.
    removed_post: post::Post,
    /// The last blend, before the level's effects.
    blended: Shot,
    /// The level's effects.
    stack: Box<stack::Stack>,
    round: stack::Round,
    transition: Transition,
    reload_time: f32,
    aspect: Option<aspect::Aspect>,
}

impl Director {
    /// A director with no camera, whose blend tree holds 8 nodes.
    pub fn new() -> Self {
        Self::sized(8)
    }

    /// A director whose blend tree holds from 2 to 256 nodes, besides its overlays.
    pub fn with_nodes(nodes: usize) -> Result<Self, ConfigError> {
        require((2..=256).contains(&nodes), "nodes", "from 2 to 256").map(|()| Self::sized(nodes))
    }

    fn sized(nodes: usize) -> Self {
        Self {
            registry: registry::Registry::default(),
            zones: zones::Zones::default(),
            level: level::Level::default(),
            selector: Selector::new(Vec::new()),
            groups: Vec::new(),
            shown: Selector::new(Vec::new()),
            tree: BlendTree::new(nodes),
            started: Reserved::new(),
            live: Reserved::new(),
            eased: eased::EasedWeights::default(),
            removed_post: post::Post::default(),
            blended: Shot::default(),
            stack: Box::new(stack::Stack::new(Effects::new())),
            round: stack::Round::default(),
            transition: Transition::Blend,
            reload_time: 0.5,
            aspect: None,
        }
    }
}

impl Default for Director {
    fn default() -> Self {
        Self::new()
    }
}
