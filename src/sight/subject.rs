//! What cameras look at.

use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec3, vec3};
use crate::targets::Sphere;
use crate::view::Axes;

/// A sphere, or a capsule that stands along +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Subject {
    /// Its middle, in metres.
    pub center: Vec3,
    /// Its radius, in metres; never negative.
    pub radius: f32,
    /// From its bottom to its top, in metres; never negative. Up to twice the radius gives a sphere.
    pub height: f32,
}

impl Subject {
    /// The sphere with this centre and radius.
    #[inline]
    pub const fn sphere(center: Vec3, radius: f32) -> Self {
        Self { center, radius, height: 0.0 }
    }

    /// The capsule that stands on `base`, and is `height` metres tall in all. It stands along +Y, so
    /// for a game's own axes use [`capsule_in`](Self::capsule_in).
    #[inline]
    pub const fn capsule(base: Vec3, height: f32, radius: f32) -> Self {
        Self { center: vec3(base.x, base.y + height * 0.5, base.z), radius, height }
    }

    /// As [`capsule`](Self::capsule), from a game's axes and unit. The result is in the library's.
    #[inline]
    pub fn capsule_in(axes: Axes, base: Vec3, height: f32, radius: f32) -> Self {
        let how = axes.importing();
        Self::capsule(how.point(base), how.length(height), how.length(radius))
    }

    /// Its shape, if it is in range.
    #[inline]
    pub(super) fn checked(self) -> Option<Capsule<f32>> {
        let mut valid = true;
        let (center, radius, height) =
            (self.center, self.radius, self.height).cleaned(MAX_COORDINATE, &mut valid);
        let half = Lane::max(height * 0.5 - radius, 0.0_f32).flush();
        (valid & (radius >= 0.0) & (height >= 0.0)).then_some(Capsule { center, radius, half })
    }
}

impl From<&Self> for Subject {
    #[inline]
    fn from(subject: &Self) -> Self {
        *subject
    }
}

impl From<Sphere> for Subject {
    #[inline]
    fn from(sphere: Sphere) -> Self {
        Self::sphere(sphere.center, sphere.radius)
    }
}

impl From<&Sphere> for Subject {
    #[inline]
    fn from(sphere: &Sphere) -> Self {
        Self::from(*sphere)
    }
}

/// The points within `radius` of the upright line that reaches `half` each way from `center`.
#[derive(Clone, Copy)]
pub(super) struct Capsule<L: Lane> {
    pub center: Vec3<L>,
    pub radius: L,
    pub half: L,
}

/// The words of a [`Capsule`].
pub(super) type Packed = [u32; 5];

impl Capsule<f32> {
    #[inline(always)]
    pub fn packed(self) -> Packed {
        let Self { center: Vec3 { x, y, z }, radius, half } = self;
        [x, y, z, radius, half].map(f32::to_bits)
    }
}

/// A ray in each lane, in world axes. A step of 1 along it adds 1 m of depth.
#[derive(Clone, Copy)]
pub(super) struct Rays<L: Lane> {
    pub origin: Vec3<L>,
    pub step: Vec3<L>,
    /// The reciprocals of the squared length of the step, and of that of its level part.
    inverse: L,
    level_inverse: L,
}

impl<L: Lane> Rays<L> {
    #[inline(always)]
    pub fn new(origin: Vec3<L>, step: Vec3<L>) -> Self {
        let level_inverse = L::ONE / step.ground_squared().max(1e-12);
        Self { origin, step, inverse: L::ONE / step.length_squared().max(1e-12), level_inverse }
    }
}

impl<L: Lane> Capsule<L> {
    #[inline(always)]
    pub fn from_fn(packed: impl Fn(usize) -> Packed) -> Self {
        let [x, y, z, radius] = L::from_rows(|lane| {
            let [row @ .., _] = packed(lane).map(f32::from_bits);
            row
        });
        let half = L::from_fn(|lane| f32::from_bits(packed(lane)[4]));
        Self { center: vec3(x, y, z), radius, half }
    }

    /// The same capsule, measured from `origin`.
    #[inline(always)]
    pub fn relative_to(self, origin: Vec3) -> Self {
        Self { center: (self.center - Vec3::splat(origin)).flush(), ..self }
    }

    /// The steps after which each ray is first in the capsule; infinity for a miss.
    ///
    /// A ray enters the endless cylinder at some height. The sphere on the axis that is nearest to
    /// that height has the same entry as the capsule.
    #[inline(always)]
    pub fn entry(&self, rays: &Rays<L>) -> L {
        let (center, step) = (self.center - rays.origin, rays.step);
        let squared = self.radius * self.radius;
        let on_axis = |height: L| {
            vec3(center.x, center.y + (height - center.y).clamp(-self.half, self.half), center.z)
        };

        let abreast = (center.x * step.x + center.z * step.z) * rays.level_inverse;
        let room = squared - (center - step * abreast).ground_squared();
        let sphere = on_axis((abreast - (room.max(0.0) * rays.level_inverse).sqrt()) * step.y);

        let abreast = sphere.dot(step) * rays.inverse;
        let room = squared - (sphere - step * abreast).length_squared();
        let entry = abreast - (room.max(0.0) * rays.inverse).sqrt();
        let hit = room.at_least(0.0) & entry.at_least(0.0);
        let starts_inside = on_axis(L::ZERO).length_squared().at_most(squared);
        hit.select(entry, L::splat(f32::INFINITY)).keep(!starts_inside)
    }
}
