//! What the game tells a dynamic camera.

use crate::lane::{Lane, Record, are_same};
use crate::math::Vec3;
use crate::rig::input::input;
use crate::targets::{Creatures, Slacks};
use crate::view::Pose;

input! {
    /// One frame's input to a [`Dynamic`](super::Dynamic) camera. Positions are in the world.
    pub struct DynamicInput<const N: usize, L> {
        /// The point between the hero's feet.
        pub feet: Vec3<L>,
        /// Whether the hero is off the ground, for jump correction.
        pub airborne: L::Mask,
        /// Everything else to show now. What is new fades in, and what is gone fades out.
        pub creatures: Creatures<N, L>,
        /// Where the platform is. It counts only with the config's `on_platform`.
        pub platform: Pose<L>,
        /// The damping spheres of the creatures that have their own, by their ids.
        pub slacks: Slacks<N, L> [since 2],
    }
    clean DynamicInput::clean_used;
}

impl<const N: usize, L: Lane> DynamicInput<N, L> {
    /// Most inputs leave the platform as it is, and it is then clean.
    #[inline(always)]
    fn clean_used(&mut self, limit: f32, valid: &mut L::Mask) {
        let Self { feet, airborne: _, creatures, platform, slacks } = self;
        feet.clean(limit, valid);
        creatures.clean(limit, valid);
        if !are_same::<L, _>(platform, &Pose::IDENTITY) {
            platform.clean(limit, valid);
        }
        slacks.clean(limit, valid);
    }
}

impl<const N: usize> DynamicInput<N> {
    /// The input for a hero who stands alone, with the feet here.
    pub const fn new(feet: Vec3) -> Self {
        let (creatures, slacks) = (Creatures::new(), Slacks::new());
        Self { feet, airborne: false, creatures, platform: Pose::IDENTITY, slacks }
    }

    /// Sets [`airborne`](Self#structfield.airborne).
    #[must_use]
    pub const fn airborne(self, airborne: bool) -> Self {
        Self { airborne, ..self }
    }

    /// Sets [`creatures`](Self#structfield.creatures).
    #[must_use]
    pub fn creatures(self, creatures: impl Into<Creatures<N>>) -> Self {
        Self { creatures: creatures.into(), ..self }
    }

    /// Sets [`platform`](Self#structfield.platform).
    #[must_use]
    pub const fn platform(self, platform: Pose) -> Self {
        Self { platform, ..self }
    }

    /// Sets [`slacks`](Self#structfield.slacks).
    #[must_use]
    pub fn slacks(self, slacks: impl Into<Slacks<N>>) -> Self {
        Self { slacks: slacks.into(), ..self }
    }
}

impl<const N: usize> Default for DynamicInput<N> {
    fn default() -> Self {
        Self::new(Vec3::ZERO)
    }
}
