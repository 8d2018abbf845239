//! An action whose up is not +Y. It is played about its synch joint, in axes where the up is +Y.

use super::CombatInput;
use crate::lane::{Lane, Mask, detached};
use crate::math::Vec3;
use crate::rig::gimbal::Gimbal;
use crate::shot::Shot;
use crate::view::Pose;

/// Those axes, in the lanes that need them.
pub(super) struct Tipped<L: Lane> {
    lanes: L::Mask,
    space: Pose<L>,
}

impl<L: Lane> Tipped<L> {
    /// None if every lane is upright. A config's `own` up is in the joint's space, and comes first.
    #[inline(always)]
    pub fn new(own: Vec3<L>, input: &CombatInput<L>) -> Option<Self> {
        let (has_own, mut up) = (own.length_squared().greater(0.0), input.up);
        if has_own.any() {
            up = has_own.select((input.synch.rotation * own).flush(), up);
        }
        let Gimbal { tipped: lanes, rotation } = Gimbal::new(up);
        lanes.any().then_some(Self { lanes, space: Pose::new(input.synch.position, rotation) })
    }

    /// Takes the `last` shot into the axes, and gives the input in them.
    #[inline(never)]
    pub fn enter(&self, last: &mut Shot<L>, input: &CombatInput<L>) -> CombatInput<L> {
        let local = |pose: Pose<L>| {
            let rotation = (self.space.rotation.inverse() * pose.rotation).flush();
            Pose::new(self.space.to_local(pose.position), rotation)
        };
        let shot =
            Shot { pose: local(last.pose), target: self.space.to_local(last.target), ..*last };
        *last = self.lanes.select(shot, detached(last));
        let turned = CombatInput { synch: local(input.synch), under: local(input.under), ..*input };
        self.lanes.select(turned, *input)
    }

    /// Takes a shot back to the world. A `locked` one is at `under` exactly.
    #[inline(never)]
    pub fn leave(&self, shot: &mut Shot<L>, locked: L::Mask, under: Vec3<L>) {
        let mut world = self.space * *shot;
        world.pose.position = locked.select(under, world.pose.position);
        *shot = self.lanes.select(world, detached(shot));
    }
}
