//! What a composer takes on each frame.

use crate::lane::{Lane, Mask};
use crate::math::{Vec2, Vec3};
use crate::rig::input::input;

input! {
    /// What a [`Composer`](super::Composer) takes on each frame.
    #[derive(Default)]
    pub struct ComposerInput<L> {
        /// The position to follow, such as the hero's chest.
        pub target: Vec3<L>,
        /// The way that the target faces, of any length. Zero stands for the way that it last moved.
        pub facing: Vec3<L> as direction,
        /// Whether the target is off the ground, for `platform_snap`.
        pub airborne: L::Mask,
        /// How far the player slides the view in this frame, in screen units. +X goes right.
        pub pan: Vec2<L>,
        /// How far the player zooms out in this frame: the view grows by e to this power.
        pub zoom: L,
        /// Whether that zoom is about `pointer`, and not about the target.
        pub at_pointer: L::Mask,
        /// The screen position whose point of the world stays put through the zoom.
        pub pointer: Vec2<L>,
        /// Whether to undo every pan, and slide back to the target.
        pub recenter: L::Mask,
    }
}

impl<L: Lane> ComposerInput<L> {
    /// The input for a target on the ground at this position, with the controls at rest.
    pub const fn new(target: Vec3<L>) -> Self {
        Self {
            target,
            facing: Vec3::ZERO,
            airborne: L::Mask::NONE,
            pan: Vec2::ZERO,
            zoom: L::ZERO,
            at_pointer: L::Mask::NONE,
            pointer: Vec2::ZERO,
            recenter: L::Mask::NONE,
        }
    }

    /// With the target facing this way.
    #[must_use]
    pub const fn facing(self, facing: Vec3<L>) -> Self {
        Self { facing, ..self }
    }

    /// With the target off the ground, or on it.
    #[must_use]
    pub const fn airborne(self, airborne: L::Mask) -> Self {
        Self { airborne, ..self }
    }

    /// With this slide, in screen units. For a drag, it is the opposite of the pointer's move.
    #[must_use]
    pub const fn pan(self, pan: Vec2<L>) -> Self {
        Self { pan, ..self }
    }

    /// With a zoom about the target. -0.1 is about 10% closer.
    #[must_use]
    pub const fn zoom(self, zoom: L) -> Self {
        Self { zoom, at_pointer: L::Mask::NONE, ..self }
    }

    /// With a zoom about a screen position.
    #[must_use]
    pub const fn zoom_at(self, zoom: L, pointer: Vec2<L>) -> Self {
        Self { zoom, at_pointer: L::Mask::ALL, pointer, ..self }
    }

    /// With the view sent back to the target, or not.
    #[must_use]
    pub const fn recenter(self, recenter: L::Mask) -> Self {
        Self { recenter, ..self }
    }
}
