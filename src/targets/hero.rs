//! Jump correction: the height of the hero's feet, with the jumps left out.

use crate::lane::{Lane, Mask, lanes};
use crate::math::smoothstep;

lanes! {
    pub(crate) struct Footing<L> {
        /// The feet's height on the ground, and the lowest since then in the air.
        pub level: L,
        /// How far the last landing was above the height shown.
        rise: L,
        /// The share of the tween up to it that is still to come.
        remaining: L,
        jumping: L::Mask,
    }
}

impl<L: Lane> Footing<L> {
    #[inline(always)]
    pub fn standing(level: L) -> Self {
        Self { level, rise: L::ZERO, remaining: L::ZERO, jumping: L::Mask::NONE }
    }

    /// Follows feet at height `feet`, while `progress` of a tween goes by.
    #[inline(always)]
    pub fn advance(&mut self, feet: L, jumping: L::Mask, progress: L) {
        let landed_higher = self.jumping & !jumping & feet.greater(self.level);
        if landed_higher.any() {
            let restarted = ((feet - self.height()).flush(), L::ONE);
            (self.rise, self.remaining) =
                landed_higher.select(restarted, (self.rise, self.remaining));
        }
        self.level = jumping.select(self.level.min(feet), feet);
        self.remaining = (self.remaining - progress).max(0.0).flush();
        self.jumping = jumping;
    }

    /// The height to frame.
    #[inline(always)]
    pub fn height(&self) -> L {
        self.level - self.rise * smoothstep(self.remaining)
    }
}
