//! The volume that a camera sees, and tests against it.

use super::{Lens, Pose};
use crate::lane::{Lane, Mask, Record};
use crate::math::{Basis, Quat, Vec3, vec3};

/// What rounding may cost a test, per metre from the frustum's origin.
const ROUNDING: f32 = 4e-6;

/// The half of space where `normal.dot(point) + offset` is at least 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Plane {
    /// The unit direction into the volume.
    pub normal: Vec3,
    /// How far the origin is inside the plane, in metres.
    pub offset: f32,
}

/// Six planes to cull with.
///
/// The tests never cull what is inside. They may pass what is just outside: by rounding, by lying
/// across two planes beyond an edge, or by not being finite. Each takes one object, or one for each
/// [lane](crate::lane).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Frustum {
    /// The planes are measured from here, which keeps them precise far from the world's origin.
    origin: Vec3,
    planes: [Plane; 6],
}

impl Frustum {
    /// The volume of a usable lens.
    pub(crate) fn of(pose: Pose, lens: Lens) -> Self {
        Self::new(pose.position, planes_of(pose.rotation, &lens.unflipped()))
    }

    /// In view space, the sides spread with depth by `slopes`, and each plane crosses its own axis
    /// at its entry of `crossings`. Both start left, right, bottom, top.
    #[cfg(feature = "director")]
    pub(crate) fn between(
        origin: Vec3,
        basis: Basis<f32>,
        slopes: [f32; 4],
        crossings: [f32; 6],
    ) -> Self {
        Self::new(origin, planes_between(basis, slopes, crossings))
    }

    #[inline]
    fn new(origin: Vec3, planes: [(Vec3, f32); 6]) -> Self {
        Self { origin, planes: planes.map(|(normal, offset)| Plane { normal, offset }) }
    }

    /// This volume with no far plane, for a projection of infinite depth.
    #[must_use]
    pub const fn without_far_plane(mut self) -> Self {
        self.planes[5].offset = f32::MAX;
        self
    }

    /// The planes in the world: left, right, bottom, top, near and far.
    pub fn planes(&self) -> [Plane; 6] {
        self.planes.map(|Plane { normal, offset }| Plane {
            normal,
            offset: offset - normal.dot(self.origin),
        })
    }

    /// Whether a point is inside.
    #[inline]
    pub fn contains_point<L: Lane>(&self, point: Vec3<L>) -> L::Mask {
        self.intersects_sphere(point, L::ZERO)
    }

    /// Whether any of a sphere may be inside. The radius is in metres.
    #[inline]
    pub fn intersects_sphere<L: Lane>(&self, center: Vec3<L>, radius: L) -> L::Mask {
        let center = center - Vec3::splat(self.origin);
        self.reaches(radius + rounding(center), |normal| normal.dot(center))
    }

    /// Whether any of an axis-aligned box may be inside, given two opposite corners.
    #[inline]
    pub fn intersects_box<L: Lane>(&self, min: Vec3<L>, max: Vec3<L>) -> L::Mask {
        self.intersects_rounded_box(min, max, L::ZERO)
    }

    /// Whether anything within `margin` metres of a box may be inside.
    #[inline]
    pub(crate) fn intersects_rounded_box<L: Lane>(
        &self,
        min: Vec3<L>,
        max: Vec3<L>,
        margin: L,
    ) -> L::Mask {
        let origin = Vec3::<L>::splat(self.origin);
        let (min, max) = (min - origin, max - origin);
        self.reaches(margin + rounding(min) + rounding(max), |normal| {
            let innermost = (normal * min).max(normal * max);
            innermost.x + innermost.y + innermost.z
        })
    }

    /// Whether no plane has all of a shape outside it. `extent` is its reach along a normal.
    #[inline(always)]
    fn reaches<L: Lane>(&self, margin: L, extent: impl Fn(Vec3<L>) -> L) -> L::Mask {
        let mut outside = L::Mask::NONE;
        for plane in &self.planes {
            outside |= (extent(Vec3::splat(plane.normal)) + plane.offset + margin).less(0.0);
        }
        !outside
    }
}

/// The normal and the offset of each plane, measured from the camera. The edges are in order.
#[inline(always)]
pub(crate) fn planes_of<L: Lane>(rotation: Quat<L>, lens: &Lens<L>) -> [(Vec3<L>, L); 6] {
    let (edges, none) = ([lens.left, lens.right, lens.bottom, lens.top], [L::ZERO; 4]);
    let (slopes, [left, right, bottom, top]) =
        lens.orthographic.select((none, edges), (edges, none));
    planes_between(rotation.basis(), slopes, [left, right, bottom, top, lens.near, lens.far])
}

#[inline(always)]
fn planes_between<L: Lane>(
    basis: Basis<L>,
    slopes: [L; 4],
    crossings: [L; 6],
) -> [(Vec3<L>, L); 6] {
    let plane = |inward: Vec3<L>, offset: L| {
        let scale = L::ONE / inward.length();
        (basis.to_world(inward * scale).flush(), offset * scale)
    };
    let [left_slope, right_slope, bottom_slope, top_slope] = slopes;
    let [left, right, bottom, top, near, far] = crossings;
    [
        plane(vec3(L::ONE, L::ZERO, -left_slope), -left),
        plane(vec3(-L::ONE, L::ZERO, right_slope), right),
        plane(vec3(L::ZERO, L::ONE, -bottom_slope), -bottom),
        plane(vec3(L::ZERO, -L::ONE, top_slope), top),
        plane(Vec3::Z, -near),
        plane(-Vec3::Z, far),
    ]
}

#[inline(always)]
fn rounding<L: Lane>(offset: Vec3<L>) -> L {
    (offset.x.abs() + offset.y.abs() + offset.z.abs()) * ROUNDING
}
