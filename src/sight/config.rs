//! What counts as seen.

use crate::config::{Checked, config, require};

/// The points of each subject that its visible share is judged by.
pub(super) const SAMPLES: usize = 32;

config! {
    /// How far the cameras see, and what their lists hold.
    pub struct Sight {
        /// A subject whose centre is farther from the camera is not seen, and hides nothing.
        range: f32 [length] = 30.0,
        /// The longest list of one camera.
        limit: u32 = u32::MAX,
        /// Whether each list is sorted by distance. One that overflows always is.
        nearest_first: bool = false,
        /// The most rays for each subject that are cast against walls: from 1 to 32.
        rays: u32 = 8,
        /// The least visible share at which a tally counts a camera. A share of 0 never counts.
        min_visible: f32 [0 to 1 One] = 0.0,
    }
}

impl Sight {
    pub(super) fn prepare(&self) -> Checked<Self> {
        require((1..=SAMPLES as u32).contains(&self.rays), "rays", "from 1 to 32")?;
        self.checked()
    }
}
