//! Bounds, a confiner, shake and collision, applied in that order to the [`Shot`](crate::Shot) of any
//! camera or director. None feeds back into the rig.
//!
//! [`Effects`] is the whole chain for one camera, and [`EffectBatch`] for many. Each effect is also a [`Rig`](crate::Rig) whose
//! input holds a shot, so it runs by itself in a [`Camera`](crate::Camera) or a
//! [`Batch`](crate::Batch).

mod batch;
mod batched;
mod bounds;
mod chain;
mod collision;
mod confiner;
mod draw;
#[cfg(feature = "serde")]
mod hull_serde;
mod impulse;
mod placement;
mod shake;
mod snapshot;
#[cfg(any(feature = "director", feature = "capi"))]
mod stage;
mod volume;

pub use batch::{Answers, EffectBatch, Stages};
#[cfg(feature = "capi")]
pub(crate) use batch::{Blocks, BlocksMut, Chain, PerStage, Physics, Timing};
pub use bounds::Bounds;
pub use chain::Effects;
pub use collision::{Collision, CollisionInput, MAX_SWEEPS, Sweep};
pub use confiner::Confiner;
pub use impulse::{Impulse, MAX_IMPULSES};
pub use shake::Shake;
#[cfg(any(feature = "director", feature = "capi"))]
pub(crate) use stage::Stage;
pub use volume::{Face, Hull, MAX_FACES, Volume};
