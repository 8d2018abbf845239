//! What every camera outputs, and the blend of two.

mod crossfade;
mod gimbal;
#[cfg(feature = "director")]
mod offset;
mod params;
#[cfg(feature = "director")]
mod size;
mod zoom;

pub use crossfade::{Crossfade, FRAGILE};
#[cfg(feature = "director")]
pub(crate) use offset::Offset;
pub use params::ShotParams;
pub(crate) use params::{gimbal_for, wrapped};
#[cfg(feature = "director")]
pub(crate) use zoom::with_field_of_view;
pub(crate) use zoom::zoomed;

use core::ops::Mul;

use crate::lane::{Lane, Mask, Numbers, Record, lanes, pack};
use crate::math::{Vec3, vec3};
use crate::view::{Lens, Pose};

lanes! {
    /// One frame of a camera: all that a renderer needs, and all that a blend needs.
    #[non_exhaustive]
    #[repr(C)]
    pub struct Shot<L> {
        /// Where the camera is.
        pub pose: Pose<L>,
        /// What it sees.
        pub lens: Lens<L>,
        /// The world point that it is about. A blend goes round this point.
        pub target: Vec3<L>,
        /// The unit direction that counts as up.
        pub up: Vec3<L>,
        /// Whether this frame does not continue from the last: reset motion blur and history.
        pub cut: L::Mask,
    }
    load Shot::load_rows;
}

// SAFETY: the target and the up are six of `f32`, and both structs are `repr(C)`.
#[allow(unsafe_code)]
unsafe impl Numbers<6> for Shot {
    const START: usize = core::mem::offset_of!(Shot, target);
}

impl<L: Lane> Shot<L> {
    /// A shot with +Y up and no cut.
    #[inline(always)]
    pub const fn new(pose: Pose<L>, lens: Lens<L>, target: Vec3<L>) -> Self {
        Self { pose, lens, target, up: Vec3::Y, cut: L::Mask::NONE }
    }

    #[inline(always)]
    fn load_rows<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Shot + Copy) {
        self.pose.load(items, move |item| &field(item).pose);
        self.lens.load(items, move |item| &field(item).lens);
        let [x, y, z, i, j, k] = pack(items, field);
        (self.target, self.up) = (vec3(x, y, z), vec3(i, j, k));
        self.cut.load(items, move |item| &field(item).cut);
    }

    /// The same shot, `delta` metres away.
    #[inline(always)]
    pub(crate) fn translated(mut self, delta: Vec3<L>) -> Self {
        self.pose.position = (self.pose.position + delta).flush();
        self.target = (self.target + delta).flush();
        self
    }
}

impl<L: Lane> Mul<Shot<L>> for Pose<L> {
    type Output = Shot<L>;
    /// Takes a shot from this pose's own space to the world, with its target and its up.
    #[inline(always)]
    fn mul(self, shot: Shot<L>) -> Shot<L> {
        let (pose, target) = self.carry(shot.pose, shot.target);
        Shot { pose, target, up: (self.rotation * shot.up).flush(), ..shot }
    }
}

/// At the origin, about the point 1 m ahead.
impl<L: Lane> Default for Shot<L> {
    #[inline]
    fn default() -> Self {
        Self::new(Pose::IDENTITY, Lens::default(), -Vec3::Z)
    }
}
