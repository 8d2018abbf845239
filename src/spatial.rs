//! What each value stands for, to a change of axes. Configs and inputs get this from their
//! descriptions.

use crate::convert::{Conversion, Spatial, spatial};
use crate::effect::{Face, Hull, Sweep, Volume};
use crate::lane::{Lane, Mask};
use crate::math::{Interval, Quat, Vec3};
use crate::rig::{AimEye, Distance, Dolly, DollyMotion, OrbitView, Reference, Riding};
use crate::select::Weight;
use crate::shot::Shot;
use crate::sight::Subject;
use crate::targets::{Creature, Slack, Sphere};
use crate::view::{Lens, Plane, Pose, Ray, ScreenPoint};

spatial! {
    Sphere<L> { center: point, radius: length }
    Subject { center: point, radius: length, height: length }
    Creature<L> { sphere: value }
    Shot<L> { pose: value, lens: value, target: point, up: direction }
    Sweep<L> { origin: point, direction: direction, length: length, radius: length }
    Reference<L> { up: direction, platform: object }
    Ray { origin: point, direction: direction }
    ScreenPoint { depth: length }
    Face { point: point, normal: direction }
    OrbitView { distance: length }
    DollyMotion { place: length, speed: length }
}

impl Conversion {
    /// The pose of an object, whose own axes are the world's.
    pub fn object<L: Lane>(&self, pose: Pose<L>) -> Pose<L> {
        Pose::new(self.point(pose.position), self.rotation(pose.rotation))
    }
}

impl<L: Lane> Spatial for Vec3<L> {
    #[inline]
    fn convert(&mut self, how: &Conversion) {
        *self = how.point(*self);
    }
}

/// A point of a large world.
impl Spatial for [f64; 3] {
    fn convert(&mut self, how: &Conversion) {
        *self = how.precise(*self);
    }
}

impl<L: Lane> Spatial for Quat<L> {
    fn convert(&mut self, how: &Conversion) {
        *self = how.camera_rotation(*self);
    }

    fn convert_field(&mut self, how: &Conversion) {
        *self = how.rotation(*self);
    }
}

impl<L: Lane> Spatial for Pose<L> {
    #[inline]
    fn convert(&mut self, how: &Conversion) {
        *self = Self::new(how.point(self.position), how.camera_rotation(self.rotation));
    }

    fn convert_field(&mut self, how: &Conversion) {
        *self = how.object(*self);
    }
}

impl<L: Lane> Spatial for Lens<L> {
    #[inline]
    fn convert(&mut self, how: &Conversion) {
        (self.near, self.far) = (how.length(self.near), how.length(self.far));
        if self.orthographic.any() {
            for edge in [&mut self.left, &mut self.right, &mut self.bottom, &mut self.top] {
                *edge = self.orthographic.select(how.length(*edge), *edge);
            }
        }
    }
}

impl<L: Lane> Spatial for Slack<L> {
    fn convert(&mut self, how: &Conversion) {
        self.radii = Interval::new(how.length(self.radii.min), how.length(self.radii.max));
    }
}

impl Spatial for Plane {
    fn convert(&mut self, how: &Conversion) {
        // The far plane of an infinite projection is at the largest number already.
        let offset = Lane::clamp(how.length(self.offset), f32::MIN, f32::MAX);
        *self = Self { normal: how.direction(self.normal), offset };
    }
}

impl<T: Spatial, const N: usize> Spatial for [T; N] {
    fn convert(&mut self, how: &Conversion) {
        self.iter_mut().for_each(|item| item.convert(how));
    }

    fn convert_field(&mut self, how: &Conversion) {
        self.iter_mut().for_each(|item| item.convert_field(how));
    }
}

impl<T: Spatial> Spatial for Option<T> {
    fn convert(&mut self, how: &Conversion) {
        self.iter_mut().for_each(|value| value.convert(how));
    }

    fn convert_field(&mut self, how: &Conversion) {
        self.iter_mut().for_each(|value| value.convert_field(how));
    }
}

impl<A: Spatial, B: Spatial> Spatial for (A, B) {
    fn convert(&mut self, how: &Conversion) {
        self.0.convert(how);
        self.1.convert(how);
    }
}

impl<R: Spatial> Spatial for Riding<R> {
    fn convert(&mut self, how: &Conversion) {
        self.0.convert(how);
    }
}

impl Spatial for AimEye {
    fn convert(&mut self, how: &Conversion) {
        let (Self::Fixed(point) | Self::Trailing { arm: point, .. }) = self;
        point.convert(how);
    }
}

impl Spatial for Dolly {
    fn convert(&mut self, how: &Conversion) {
        match self {
            Self::Fixed(position) => position.convert(how),
            Self::Rail(_) => {}
        }
    }
}

impl Spatial for Distance {
    fn convert(&mut self, how: &Conversion) {
        match self {
            Self::Fixed(distance) => *distance = how.length(*distance),
            Self::FrameAll | Self::BoomRatio(_) => {}
        }
    }
}

impl Spatial for Weight {
    fn convert(&mut self, how: &Conversion) {
        match self {
            Self::Along(direction) => *direction = how.direction(*direction),
            Self::Inward(depth) => *depth = how.length(*depth),
            Self::Alone | Self::Fixed(_) => {}
        }
    }
}

impl Spatial for Volume {
    fn convert(&mut self, how: &Conversion) {
        match self {
            Self::Box { min, max } | Self::Level { min, max } => {
                (*min, *max) = how.corners(*min, *max);
            }
            Self::Sphere { center, radius } => {
                (*center, *radius) = (how.point(*center), how.length(*radius));
            }
            Self::Convex(Hull { inside, faces, .. }) => {
                inside.convert(how);
                faces.convert(how);
            }
        }
    }
}

#[cfg(any(feature = "director", feature = "capi"))]
impl Sweep {
    /// Asks a physics that works in the axes that `import` is from, some sweeps at a time.
    pub(crate) fn ask_in_axes(
        import: &Conversion,
        sweeps: &[Self],
        hits: &mut [f32],
        physics: &mut dyn FnMut(&[Self], &mut [f32]),
    ) {
        const ROOM: usize = 4 * crate::effect::MAX_SWEEPS;
        let export = import.reversed();
        for (sweeps, hits) in sweeps.chunks(ROOM).zip(hits.chunks_mut(ROOM)) {
            let sweeps: heapless::Vec<_, ROOM> =
                sweeps.iter().map(|it| export.value(*it)).collect();
            physics(&sweeps, hits);
            hits.iter_mut().for_each(|hit| *hit = import.hit(*hit));
        }
    }
}
