//! How the dolly moves along its rail, and the weight that a camera takes from that.

use crate::lane::{Lane, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::smoothstep;

/// The dolly of a [`Dynamic`](super::Dynamic) camera on its rail. A fixed one is at rest at 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct DollyMotion {
    /// In metres from the start of the rail.
    pub place: f32,
    /// In metres a second, over the last step that took time. Negative is toward the start.
    pub speed: f32,
    /// What the config's `rail_weight` makes of the way that it has moved, from 0 to 1.
    pub weight: f32,
}

lanes! {
    pub(super) struct Travel<L> {
        pub place: L,
        pub speed: L,
        /// How much of the way to full weight it has gone, from 0 to 1.
        pub progress: L,
    }
}

impl<L: Lane> Travel<L> {
    /// Takes a step in which the dolly `moved` to `place`. `rate` is the progress for each metre.
    ///
    /// The weight goes by distance and not by speed, so it holds when the dolly stops.
    #[inline(always)]
    pub fn advance(&mut self, place: L, moved: L, rate: L, dt: f32) {
        self.place = place;
        self.progress = (self.progress + moved * rate).clamp(0.0, 1.0).flush();
        if dt > 0.0 {
            self.speed = (moved * (1.0 / dt)).clamp(-MAX_COORDINATE, MAX_COORDINATE).flush();
        }
    }
}

impl Travel {
    pub fn motion(&self, rate: f32) -> DollyMotion {
        let eased = smoothstep(Lane::clamp(self.progress, 0.0, 1.0)).flush();
        DollyMotion {
            place: self.place,
            speed: self.speed,
            weight: if rate == 0.0 { 1.0 } else { eased },
        }
    }
}
