//! What the game tells collision, and what collision asks of the physics.

use crate::config::config;
use crate::lane::{Lane, Mask, Numbers, Record, detached, lanes, unpack};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::rig::input::input;
use crate::shot::Shot;

/// The most sweeps that one [`Collision`] asks for in a frame.
pub const MAX_SWEEPS: usize = 10;

config! {
    /// Pulls the camera in toward its anchor at once, holds, and eases out.
    ///
    /// The input is a [`CollisionInput`]: a shot, and the answers to its [`Sweep`]s. `shoulder`,
    /// `feelers` and `slide` need all of a frame's sweeps, and do nothing with one alone.
    pub struct Collision {
        /// The least radius of the probe. It grows to cover the near plane.
        radius: f32 [length] = 0.2,
        /// The way from the anchor to where the sweep starts, in world axes.
        pivot: Vec3 [offset] = Vec3::ZERO,
        /// How long the camera stays in after its last contact.
        hold: f32 [time] = 0.2,
        /// The time constant of easing out.
        release_damping: f32 [time] = 0.5,
        /// How long something may block the view before the camera pulls in, as a passing pole
        /// does. The eye still stays out of it.
        occlusion_time: f32 [time] = 0.0,
        /// Nothing nearer to the anchor than this pulls the camera in, unless the eye would enter it.
        min_distance: f32 [length] = 0.0,
        /// Whether the camera pulls in along its own axis, to a point beside the anchor, so that
        /// what is under the crosshair stays there.
        shoulder: bool = false,
        /// Whether sweeps to each side ease the camera in ahead of a wall.
        feelers: bool = false,
        /// The time constant of easing in for a feeler.
        feeler_damping: f32 [time] = 0.1,
        /// How far the camera may swing round the anchor, along a wall or a ceiling, to keep its
        /// distance. 0 turns that off.
        slide: f32 [0 to 1.5 Radians] = 0.0,
        /// Whether it eases on a critically damped spring, and holds a share of the boom in place of
        /// a length. Only a contact then changes its speed at once.
        spring: bool = false,
    }
}

lanes! {
    /// A question for the engine's physics: how far can this sphere move before it hits?
    ///
    /// The answer is in metres along `direction`, and 0 if the sphere starts in contact.
    #[derive(Default)]
    #[non_exhaustive]
    #[repr(C)]
    pub struct Sweep<L> {
        /// Where the sphere's centre starts.
        pub origin: Vec3<L>,
        /// The unit direction in which it moves.
        pub direction: Vec3<L>,
        /// How far it moves, in metres. At 0 there is nothing to ask.
        pub length: L,
        /// Its radius, in metres.
        pub radius: L,
    }
}

// SAFETY: it is two of `Vec3` and two of `f32`, and both structs are `repr(C)`.
#[allow(unsafe_code)]
unsafe impl Numbers<8> for Sweep {}

impl<L: Lane> Sweep<L> {
    /// Writes each lane to an item.
    #[inline(always)]
    pub(crate) fn unpack(&self, items: &mut [Sweep]) {
        let Self { origin: from, direction: way, length, radius } = *self;
        unpack([from.x, from.y, from.z, way.x, way.y, way.z, length, radius], items);
    }
}

input! {
    /// One frame's input to a [`Collision`].
    pub struct CollisionInput<L> {
        /// The shot to correct.
        pub shot: Shot<L>,
        /// How far the one sweep got, or the first of them all, in metres; 1e6 if it hit nothing.
        pub hit: L as hit,
        /// How far each of the other sweeps got.
        pub more_hits: [L; 9] as hits [since 2],
        /// The way from the shot's target to a point that is outside geometry.
        pub anchor: Vec3<L> [since 2],
        /// Whether all of the frame's sweeps were asked. If not, the last two fields are ignored.
        pub anchored: L::Mask [since 2],
    }
    load CollisionInput::load_used;
    clean CollisionInput::clean_used;
}

impl Default for CollisionInput {
    /// The default shot, with no hit.
    fn default() -> Self {
        Self::new(Shot::default(), None)
    }
}

impl CollisionInput {
    /// A shot, and how far its sweep got if it hit anything.
    pub fn new(shot: Shot, hit: Option<f32>) -> Self {
        Self::answered(shot, hit.unwrap_or(MAX_COORDINATE), false)
    }

    /// A shot, and the answer to the sweep of the frame before. A cut makes that answer void.
    pub fn late(shot: Shot, hit: Option<f32>) -> Self {
        Self::answered(shot, hit.unwrap_or(MAX_COORDINATE), true)
    }

    /// A shot, its anchor in the world, and how far each of [their sweeps](crate::Camera::sweeps)
    /// got, with infinity for no hit.
    pub fn anchored(shot: Shot, anchor: Vec3, hits: [f32; MAX_SWEEPS]) -> Self {
        Self::all_answered(shot, anchor, hits)
    }
}

/// Engines report a miss as infinity or as their largest number. A NaN stays, to be refused.
#[inline(always)]
fn in_range<L: Lane>(hit: L) -> L {
    hit.greater(MAX_COORDINATE).select(L::splat(MAX_COORDINATE), hit)
}

impl<L: Lane> CollisionInput<L> {
    #[inline(always)]
    pub(in crate::effect) fn answered(shot: Shot<L>, hit: L, late: bool) -> Self {
        let void = shot.cut & L::Mask::splat(late);
        Self { shot, hit: void.select(L::splat(MAX_COORDINATE), in_range(hit)), ..Self::ZEROED }
    }

    #[inline(always)]
    pub(in crate::effect) fn all_answered(
        shot: Shot<L>,
        anchor: Vec3<L>,
        hits: [L; MAX_SWEEPS],
    ) -> Self {
        let [hit, more_hits @ ..] = hits.map(in_range);
        Self { shot, hit, more_hits, anchor: anchor - shot.target, anchored: L::Mask::ALL }
    }

    /// What is ignored may be anything, and most blocks have nothing else after their first answer.
    #[inline(always)]
    fn clean_used(&mut self, limit: f32, valid: &mut L::Mask) {
        self.shot.clean(limit, valid);
        self.hit.clean(limit, valid);
        if self.anchored.any() {
            let used =
                self.anchored.select(detached(&(self.more_hits, self.anchor)), Record::ZEROED);
            (self.more_hits, self.anchor) = used.cleaned(limit, valid);
        }
    }

    /// Most blocks have one answer a camera, and need not pack the rest.
    #[inline(always)]
    fn load_used<T>(&mut self, items: &[T], field: impl Fn(&T) -> &CollisionInput + Copy) {
        self.shot.load(items, move |item| &field(item).shot);
        self.hit.load(items, move |item| &field(item).hit);
        self.anchored = L::Mask::NONE;
        if items.iter().take(L::WIDTH).fold(false, |any, item| any | field(item).anchored) {
            self.more_hits.load(items, move |item| &field(item).more_hits);
            self.anchor.load(items, move |item| &field(item).anchor);
            self.anchored.load(items, move |item| &field(item).anchored);
        }
    }
}
