//! What a dynamic camera keeps between frames: its params and its state.

use super::angles::AngleLimits;
use super::boom::Boom;
use super::dolly::{Carriage, DollyParams};
use super::framing::FramingParams;
use super::space::Output;
use super::travel::Travel;
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Interval, Vec3};
use crate::targets::{Footing, Roster, Weighting};

lanes! {
    #[repr(C)]
    pub struct DynamicParams<L> {
        pub(super) framing: FramingParams<L>,
        pub(super) dolly: DollyParams<L>,
        pub(super) angles: AngleLimits<L>,
        pub(super) weighting: Weighting<L>,
        pub(super) hero_height: L,
        pub(super) jump_correction: L::Mask,
        pub(super) landing_rate: L,
        pub(super) fade_rate: L,
        pub(super) creature_slack: Interval<L>,
        pub(super) creature_rate: L,
        pub(super) on_platform: L::Mask,
        pub(super) averages: L::Mask,
    }
}

lanes! {
    // All but the output is in the platform's space, and the boom has the gimbal's axes.
    pub struct DynamicState<const N: usize, L> {
        pub(super) roster: Roster<N, L>,
        pub(super) footing: Footing<L>,
        /// The hero's target, without the jumps, or the average that stands in for it.
        pub(super) hero: Vec3<L>,
        /// The `dolly_key` that the dolly was last placed with. 0 has it placed anew.
        pub(super) dolly_key: L::Bits,
        pub(super) carriage: Carriage<L>,
        pub(super) boom: Boom<L>,
        /// The size that frames all at the camera's own bearing.
        pub(super) size: L,
        pub(super) output: Output<L>,
        pub(super) travel: Travel<L>,
        /// From the hero's own target to `hero`.
        pub(super) average: Vec3<L>,
    }
}

impl<L: Lane> DynamicParams<L> {
    /// A number that changes with the dolly's rail and space, and is never 0.
    #[inline(always)]
    pub(super) fn dolly_key(&self) -> L::Bits {
        let bit = |mask: L::Mask, bit: u32| mask.select(L::Bits::splat(bit), L::Bits::ZEROED);
        let kind = L::Bits::splat(1) | bit(self.dolly.on_rail, 2) | bit(self.on_platform, 4);
        self.dolly.rail.shift_left(3) | kind
    }
}

impl<const N: usize, L: Lane> DynamicState<N, L> {
    pub(super) fn shift(&mut self, params: &DynamicParams<L>, delta: Vec3<L>) {
        self.output.pose.position = (self.output.pose.position + delta).flush();
        self.output.target = (self.output.target + delta).flush();
        let platform = &mut self.output.platform.position;
        *platform = params.on_platform.select((*platform + delta).flush(), *platform);
        let delta = params.on_platform.select(Vec3::ZERO, delta);
        self.hero = (self.hero + delta).flush();
        self.footing.level = (self.footing.level + delta.y).flush();
        self.roster.shift(delta);
    }
}
