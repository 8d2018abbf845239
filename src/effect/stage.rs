//! The stage that each effect has in a chain.

use super::{Bounds, Collision, Confiner, Effects, Shake};
use crate::error::ConfigError;
use crate::rig::Rig;

pub(crate) trait Stage: Rig {
    fn set(chain: &mut Effects, config: Option<&Self>) -> Result<(), ConfigError>;
}

impl Stage for Bounds {
    fn set(chain: &mut Effects, config: Option<&Self>) -> Result<(), ConfigError> {
        chain.set_bounds(config)
    }
}

impl Stage for Confiner {
    fn set(chain: &mut Effects, config: Option<&Self>) -> Result<(), ConfigError> {
        chain.set_confiner(config)
    }
}

impl Stage for Shake {
    fn set(chain: &mut Effects, config: Option<&Self>) -> Result<(), ConfigError> {
        chain.set_shake(config)
    }
}

impl Stage for Collision {
    fn set(chain: &mut Effects, config: Option<&Self>) -> Result<(), ConfigError> {
        chain.set_collision(config)
    }
}
