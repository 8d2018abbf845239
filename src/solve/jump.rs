//! Jump correction for any target, after Phil Wilkins, "Iterating on a Dynamic Camera System".

use super::{guarded, rate_of};
use crate::lane::{Lane, lanes};
use crate::limits::MAX_TIME;
use crate::status::Status;
use crate::targets::Footing;

lanes! {
    /// What [`correct_jump`] keeps between frames. The default is a hero who stands.
    #[derive(Default)]
    #[repr(C)]
    pub struct Jump<L> {
        footing: Footing<L>,
    }
    refine Jump::refined;
}

impl<L: Lane> Jump<L> {
    /// How far the hero is above the height to show, in metres. Lower the target by this.
    #[inline(always)]
    pub fn lift(&self) -> L {
        (L::ZERO - self.footing.height()).flush()
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.footing.is_below_the_feet();
        self
    }
}

/// Leaves the jumps out of a hero's height, for a frame of `dt` seconds in which the feet `climbed`
/// so many metres from the ground, or fell if that is negative.
///
/// The height holds while the hero is `airborne`, and follows a fall below the start or a rise of
/// over `max_jump` metres. It takes `landing_time` seconds to ease up to a higher landing.
pub fn correct_jump<L: Lane>(
    jump: Jump<L>,
    climbed: L,
    airborne: L::Mask,
    max_jump: L,
    landing_time: L,
    dt: L,
) -> (Jump<L>, Status<L>) {
    let arguments = (jump, climbed, max_jump, landing_time, dt);
    guarded(arguments, jump, |(mut jump, climbed, most, time, dt), valid| {
        *valid &= most.min(time).min(dt).at_least(0.0) & time.max(dt).at_most(MAX_TIME);
        jump.footing.climb(climbed, airborne, most, (rate_of(time) * dt).min(1.0).flush());
        (jump, Status::OK)
    })
}
