//! Turning rendered frames into fixed steps.

use crate::config;
use crate::error::ConfigError;
use crate::limits::MAX_TIME;

/// Says how many fixed steps each rendered frame needs, and how far it is into the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FixedStep {
    dt: f32,
    max_steps: u32,
    fraction: f32,
}

impl FixedStep {
    /// A clock with steps of `dt` seconds, and at most 8 of them in a frame.
    pub fn new(dt: f32) -> Result<Self, ConfigError> {
        let holds = |dt| (1e-6..=MAX_TIME).contains(&dt);
        let dt = config::field("dt", dt, "from 1e-6 to 3600 s", holds)?;
        Ok(Self { dt, max_steps: 8, fraction: 0.0 })
    }

    /// With another limit on the steps in a frame. Steps beyond it are dropped, so that one slow
    /// frame does not cause the next.
    #[must_use]
    pub const fn max_steps(self, max_steps: u32) -> Self {
        Self { max_steps, ..self }
    }

    /// The length of a step, in seconds.
    pub const fn dt(&self) -> f32 {
        self.dt
    }

    /// Lets `elapsed` seconds pass, and gives the number of steps to take. A time that is not
    /// from 0 to 3600 s counts as none.
    pub fn advance(&mut self, elapsed: f32) -> u32 {
        if !(1e-9..=MAX_TIME).contains(&elapsed) {
            return 0;
        }
        let steps = self.fraction + elapsed / self.dt;
        let whole = steps as u32;
        self.fraction = steps - whole as f32;
        whole.min(self.max_steps)
    }

    /// How far the time is past the last step, from 0 up to 1.
    pub const fn fraction(&self) -> f32 {
        self.fraction
    }
}
