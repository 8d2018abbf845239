//! What the game tells a combat camera.

use crate::lane::Lane;
use crate::math::{Quat, Vec3};
use crate::rig::input::input;
use crate::view::Pose;

input! {
    /// One frame of an action, for a [`Combat`](super::Combat) camera.
    #[derive(Default)]
    pub struct CombatInput<L> {
        /// The synch joint in the world, before the camera's own turn is applied to it. For the
        /// rigless form, its position is the hero's target.
        pub synch: Pose<L>,
        /// The action's clock, in seconds.
        pub time: L,
        /// For the rigless form, how wide the area of interest is, in metres. Never negative.
        pub width: L as length,
        /// The camera underneath. A director fills this in.
        pub under: Pose<L> as value,
        /// The way up of the camera underneath, of any length. Zero is +Y, and a director fills it in.
        pub up: Vec3<L> as direction [since 2],
    }
    refine CombatInput::refined;
}

impl<L: Lane> CombatInput<L> {
    /// For a camera with a rig: the synch joint, and the action's clock in seconds.
    pub const fn new(synch: Pose<L>, time: L) -> Self {
        Self { synch, time, width: L::ZERO, under: Pose::IDENTITY, up: Vec3::ZERO }
    }

    /// For the rigless form: the hero's target, and the width to show round it, in metres.
    pub const fn rigless(target: Vec3<L>, width: L) -> Self {
        Self { width, ..Self::new(Pose::new(target, Quat::IDENTITY), L::ZERO) }
    }

    /// This input with the pose of the camera underneath.
    #[must_use]
    pub const fn over(self, under: Pose<L>) -> Self {
        Self { under, ..self }
    }

    /// This input with the `up` of the shot underneath.
    #[must_use]
    pub const fn up(self, up: Vec3<L>) -> Self {
        Self { up, ..self }
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.width.at_least(0.0);
        self
    }
}
