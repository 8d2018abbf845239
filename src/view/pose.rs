//! A position and a rotation.

use core::ops::Mul;

use crate::config::{self, Check, Checked};
use crate::lane::{Lane, Numbers, lanes, pack};
use crate::math::{Quat, Vec3};

lanes! {
    /// A position and a rotation: the transform from a camera's own space to the world.
    #[derive(Default)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub struct Pose<L> {
        /// Where it is, in metres.
        pub position: Vec3<L>,
        /// How it is turned. With the identity, a camera looks along -Z.
        pub rotation: Quat<L>,
    }
    load Pose::load_rows;
}

impl<L: Lane> Pose<L> {
    /// At the origin, looking along -Z.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO, Quat::IDENTITY);

    /// The pose with this position and rotation.
    #[inline(always)]
    pub const fn new(position: Vec3<L>, rotation: Quat<L>) -> Self {
        Self { position, rotation }
    }

    /// The transform from the world to this pose's own space.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self::new(-(rotation * self.position), rotation)
    }

    /// Takes a point from the world to this pose's own space.
    #[inline(always)]
    pub(crate) fn to_local(self, point: Vec3<L>) -> Vec3<L> {
        (self.rotation.inverse() * (point - self.position)).flush()
    }

    /// Takes a camera's pose and its target from this pose's own space to the world.
    #[inline(always)]
    pub(crate) fn carry(self, pose: Self, target: Vec3<L>) -> (Self, Vec3<L>) {
        let Self { position, rotation } = self * pose;
        (Self::new(position.flush(), rotation.normalized().flush()), (self * target).flush())
    }

    #[inline(always)]
    fn load_rows<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Pose + Copy) {
        let [x, y, z, i, j, k, w] = pack(items, field);
        *self = Self::new(Vec3 { x, y, z }, Quat { x: i, y: j, z: k, w });
    }
}

// SAFETY: it is a `Vec3` and a `Quat`, and all three are `repr(C)`.
#[allow(unsafe_code)]
unsafe impl Numbers<7> for Pose {}

impl<L: Lane> Mul<Vec3<L>> for Pose<L> {
    type Output = Vec3<L>;
    /// Takes a point from this pose's own space to the world.
    #[inline(always)]
    fn mul(self, point: Vec3<L>) -> Vec3<L> {
        self.position + self.rotation * point
    }
}

impl<L: Lane> Mul for Pose<L> {
    type Output = Self;
    /// Takes a pose from this pose's own space to the world.
    #[inline(always)]
    fn mul(self, child: Self) -> Self {
        Self::new(self * child.position, self.rotation * child.rotation)
    }
}

impl From<([f32; 3], [f32; 4])> for Pose {
    /// From a position and a quaternion in the order X, Y, Z, W.
    #[inline]
    fn from((position, rotation): ([f32; 3], [f32; 4])) -> Self {
        Self::new(position.into(), rotation.into())
    }
}

impl From<Pose> for ([f32; 3], [f32; 4]) {
    #[inline]
    fn from(pose: Pose) -> Self {
        (pose.position.into(), pose.rotation.into())
    }
}

impl Check for Pose {
    fn check(self, name: &'static str) -> Checked<Self> {
        config::field(name, self, "within ±1e6 m, with a unit rotation", |_| true)
    }
}
