//! The way between the world and the platform that a camera rides.

use crate::lane::{Lane, Mask, detached, lanes, spilled, unspilled};
use crate::math::Vec3;
use crate::targets::{Creatures, Roster, Smoothing};
use crate::view::Pose;

lanes! {
    pub(super) struct Output<L> {
        pub pose: Pose<L>,
        pub target: Vec3<L>,
        /// The identity for a camera that rides none.
        pub platform: Pose<L>,
        pub zoom: L,
    }
}

/// The platform, in the lanes that ride one. Few do, so the work for them is out of line.
pub(super) struct Space<'a, L: Lane> {
    pub platform: &'a Pose<L>,
    pub riding: L::Mask,
}

impl<L: Lane> Space<'_, L> {
    #[inline(always)]
    pub fn to_local(&self, point: Vec3<L>) -> Vec3<L> {
        let point = unspilled::<L, _>(point);
        match self.riding.any() {
            true => unspilled::<L, _>(self.platform_point(spilled(&point))),
            false => point,
        }
    }

    /// Advances a roster in the platform's space, with creatures that are in the world.
    #[inline(always)]
    pub fn advance<const N: usize>(
        &self,
        roster: &mut Roster<N, L>,
        creatures: &Creatures<N, L>,
        smoothing: &Smoothing<'_, N, L>,
    ) -> L::Mask {
        let local;
        let creatures = if self.riding.any() {
            local = creatures.moved(|point| self.platform_point(point));
            &local
        } else {
            creatures
        };
        roster.advance(creatures, smoothing)
    }

    /// Takes an output from the platform's space to the world.
    #[inline(never)]
    pub fn move_to_world(&self, output: &mut Output<L>) {
        let (pose, target) = self.platform.carry(output.pose, output.target);
        let world = Output { pose, target, platform: *self.platform, ..*output };
        *output = self.riding.select(world, detached(output));
    }

    #[inline(never)]
    fn platform_point(&self, point: Vec3<L>) -> Vec3<L> {
        self.riding.select(self.platform.to_local(point), point)
    }
}
