//! Jump correction: the height of the hero's feet, with the jumps left out.

use crate::lane::{Lane, Mask, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::smoothstep;

lanes! {
    #[derive(Default)]
    #[repr(C)]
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

    /// As [`advance`](Self::advance), with heights measured from feet that have `climbed`. They
    /// take the level along once they are `most` above it.
    #[inline(always)]
    pub fn climb(&mut self, climbed: L, jumping: L::Mask, most: L, progress: L) {
        self.level = (self.level - climbed).max(-most).flush();
        self.advance(L::ZERO, jumping, progress);
        self.rise = self.rise.min(MAX_COORDINATE);
    }

    /// Whether [`climb`](Self::climb) can have given it.
    #[inline(always)]
    pub fn is_below_the_feet(&self) -> L::Mask {
        (-self.level).min(self.rise).min(self.remaining).at_least(0.0) & self.remaining.at_most(1.0)
    }

    /// The height to frame.
    #[inline(always)]
    pub fn height(&self) -> L {
        self.level - self.rise * smoothstep(self.remaining)
    }
}
