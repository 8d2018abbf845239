//! Many cameras of one rig, each with its own effects.

mod answers;
mod cameras;
mod snapshot;
mod stages;
mod step;

pub use answers::Answers;
pub use cameras::EffectBatch;
pub use stages::Stages;
#[cfg(feature = "capi")]
pub(crate) use {
    answers::{Physics, Timing},
    stages::{Blocks, BlocksMut, PerStage},
    step::Chain,
};
