//! Where a camera is and what it sees.

mod lens;
mod pose;

pub use lens::Lens;
pub use pose::Pose;
