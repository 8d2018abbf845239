//! One volume to cull every view with.

use alloc::vec::Vec;

use super::enclose::{Margin, enclose};
use crate::lane::{Lane, Mask, Record};
use crate::math::Vec3;
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Frustum;

/// Bounds on how far the head moves between the last good sample and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct HeadMotion {
    /// How far the head may move in any direction, in real metres.
    pub distance: f32,
    /// How far it may turn about any axis, in radians.
    pub angle: f32,
}

impl HeadMotion {
    /// A move of up to `distance` real metres, and a turn of up to `angle` radians.
    pub const fn new(distance: f32, angle: f32) -> Self {
        Self { distance, angle }
    }
}

/// A volume that holds all that any view sees. Its tests are those of [`Frustum`].
#[derive(Clone, Debug)]
pub struct Culling {
    shape: Shape,
    /// Each view's eye and frustum, while the shape is `Union`.
    parts: Vec<(Vec3, Frustum)>,
    margin: Margin,
    has_far_plane: bool,
    status: Status,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Single(Frustum),
    Union,
    Everything,
}

impl Culling {
    /// A volume that culls nothing, with room for `shots`.
    pub(super) fn new(shots: &[Shot]) -> Self {
        Self {
            shape: Shape::Everything,
            parts: shots.iter().map(part).collect(),
            margin: Margin::default(),
            has_far_plane: true,
            status: Status::NO_SINGLE_FRUSTUM,
        }
    }

    pub(super) fn set_far_plane(&mut self, has_far_plane: bool) {
        self.has_far_plane = has_far_plane;
    }

    /// Takes the shape of `shots`, grown by `margin`.
    pub(super) fn hold(&mut self, shots: &[Shot], margin: Margin, status: Status) {
        let has_far_plane = self.has_far_plane;
        let deep =
            |frustum: Frustum| if has_far_plane { frustum } else { frustum.without_far_plane() };
        if let Some(frustum) = enclose(shots, margin) {
            (self.shape, self.status) = (Shape::Single(deep(frustum)), status);
            return;
        }
        for (slot, (eye, frustum)) in self.parts.iter_mut().zip(shots.iter().map(part)) {
            *slot = (eye, deep(frustum));
        }
        (self.shape, self.margin) = (Shape::Union, margin);
        self.status = status | Status::NO_SINGLE_FRUSTUM;
    }

    pub(super) fn hold_everything(&mut self, status: Status) {
        (self.shape, self.status) = (Shape::Everything, status | Status::NO_SINGLE_FRUSTUM);
    }

    /// The one frustum round all views, for an engine's own culling. There is none if they span
    /// about 180° or more; the tests here then go view by view.
    pub const fn frustum(&self) -> Option<&Frustum> {
        match &self.shape {
            Shape::Single(frustum) => Some(frustum),
            Shape::Union | Shape::Everything => None,
        }
    }

    /// `NO_SINGLE_FRUSTUM` if there is none, and the flags of the input that the volume came from.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Whether any view may see a point.
    #[inline]
    pub fn contains_point<L: Lane>(&self, point: Vec3<L>) -> L::Mask {
        self.intersects_sphere(point, L::ZERO)
    }

    /// Whether any view may see some of a sphere. The radius is in metres.
    #[inline]
    pub fn intersects_sphere<L: Lane>(&self, center: Vec3<L>, radius: L) -> L::Mask {
        self.test(
            |eye| (center - eye).length() + radius,
            |frustum, margin| frustum.intersects_sphere(center, radius + margin),
        )
    }

    /// Whether any view may see some of an axis-aligned box, given two opposite corners.
    #[inline]
    pub fn intersects_box<L: Lane>(&self, min: Vec3<L>, max: Vec3<L>) -> L::Mask {
        self.test(
            |eye| (min - eye).map(L::abs).max((max - eye).map(L::abs)).length(),
            |frustum, margin| frustum.intersects_rounded_box(min, max, margin),
        )
    }

    /// `farthest` is how far a shape reaches from an eye, and `touches` tests it with a margin.
    #[inline(always)]
    fn test<L: Lane>(
        &self,
        farthest: impl Fn(Vec3<L>) -> L,
        touches: impl Fn(&Frustum, L) -> L::Mask,
    ) -> L::Mask {
        let Margin { distance, spread } = self.margin;
        match &self.shape {
            Shape::Single(frustum) => touches(frustum, L::ZERO),
            Shape::Union => self.parts.iter().fold(L::Mask::NONE, |seen, (eye, frustum)| {
                seen | touches(
                    frustum,
                    (farthest(Vec3::splat(*eye)) + distance) * spread + distance,
                )
            }),
            Shape::Everything => L::Mask::ALL,
        }
    }
}

fn part(shot: &Shot) -> (Vec3, Frustum) {
    (shot.pose.position, Frustum::of(shot.pose, shot.lens))
}
