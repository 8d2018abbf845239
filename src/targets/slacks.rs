//! Damping spheres that creatures have of their own.

use super::set::{in_use, set};
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::Interval;

lanes! {
    /// The two spheres that damp one creature, in place of the camera's `creature_slack`.
    #[non_exhaustive]
    #[repr(C)]
    pub struct Slack<L> {
        /// The creature moves unseen within `min` metres, and drags its target rigidly at `max`.
        pub radii: Interval<L>,
        /// The creature's id.
        pub id: L::Bits,
    }
    refine Slack::refined;
}

impl Slack {
    /// The radii of the inner and the outer sphere, in metres, for the creature with this id.
    pub const fn new(id: u32, inner: f32, outer: f32) -> Self {
        Self { radii: Interval::new(inner, outer), id }
    }
}

impl<L: Lane> Slack<L> {
    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.radii.min.at_least(0.0);
        self
    }
}

set! {
    /// The slack of up to `N` creatures, in any order. Of two with one id, the first counts.
    pub struct Slacks of Slack
}

impl<const N: usize, L: Lane> Slacks<N, L> {
    /// The radii for a creature, which are the `usual` ones unless it is listed.
    #[inline(always)]
    pub(super) fn of(&self, id: L::Bits, usual: Interval<L>) -> Interval<L> {
        let (mut radii, mut seen) = (usual, L::Mask::NONE);
        for (slack, present) in self.iter() {
            let same = present & slack.id.same(id);
            radii = (same & !seen).select(slack.radii, radii);
            seen |= same;
        }
        radii
    }
}
