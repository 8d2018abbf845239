//! Rotations.

use core::ops::{Mul, Neg};

use super::{Angle, MIN_LENGTH_SQUARED, Vec3, sin_cos, vec3};
use crate::lane::{Lane, Mask, lanes};

lanes! {
    /// A rotation, as a unit quaternion.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub struct Quat<L> {
        /// The X part of the axis, times the sine of half the angle.
        pub x: L,
        /// The Y part.
        pub y: L,
        /// The Z part.
        pub z: L,
        /// The cosine of half the angle.
        pub w: L,
    }
    refine Quat::refined;
    rows Quat::to_row, Quat::from_row;
}

/// An angle as a vector of known length, which spares a division.
#[derive(Clone, Copy)]
pub(crate) struct Slope<L: Lane> {
    pub sin: L,
    pub cos: L,
    pub length: L,
}

impl<L: Lane> Slope<L> {
    /// A vector along half of an angle that is within ±90°.
    #[inline(always)]
    pub fn upright_half(self) -> (L, L) {
        (self.sin, self.length + self.cos)
    }

    /// A vector along half of any angle.
    #[inline(always)]
    pub fn half(self) -> (L, L) {
        // (sin, length + cos) cancels at the back, where (length - cos, sin) is the same direction.
        let far = self.length + self.cos.abs();
        self.cos.less(0.0).select((far.copysign(self.sin), self.sin.abs()), (self.sin, far))
    }
}

impl<L: Lane> From<Angle<L>> for Slope<L> {
    #[inline(always)]
    fn from(angle: Angle<L>) -> Self {
        Self { sin: angle.sin, cos: angle.cos, length: L::ONE }
    }
}

impl<L: Lane> Quat<L> {
    /// No rotation: looking along -Z with +Y up.
    pub const IDENTITY: Self = Self { x: L::ZERO, y: L::ZERO, z: L::ZERO, w: L::ONE };

    /// Yaw about Y (left), then pitch about X (up), then roll about Z, in radians.
    #[inline]
    pub fn from_yaw_pitch_roll(yaw: L, pitch: L, roll: L) -> Self {
        let turn = |axis: Vec3<L>, angle: L| Self::from_axis_angle(axis, angle);
        (turn(Vec3::Y, yaw) * turn(Vec3::X, pitch) * turn(Vec3::Z, roll)).flush()
    }

    /// A turn of `radians` about a unit `axis`, anticlockwise as seen from its tip.
    #[inline(always)]
    pub fn from_axis_angle(axis: Vec3<L>, radians: L) -> Self {
        let (sin, cos) = sin_cos(radians * 0.5);
        Self { x: axis.x * sin, y: axis.y * sin, z: axis.z * sin, w: cos }
    }

    /// The roll-free rotation with this yaw and pitch. The pitch is within ±90°.
    #[inline(always)]
    pub(crate) fn level(yaw: Slope<L>, pitch: Slope<L>) -> Self {
        // The same length as that of the half, without waiting for the half's select.
        let far = yaw.length + yaw.cos.abs();
        Self::from_measured(yaw.half(), yaw.sin * yaw.sin + far * far, pitch.upright_half())
    }

    /// The roll-free rotation from half its yaw and half its pitch, each a (sin, cos) of any length.
    #[inline(always)]
    pub(crate) fn from_halves((sin, cos): (L, L), pitch: (L, L)) -> Self {
        Self::from_measured((sin, cos), cos * cos + sin * sin, pitch)
    }

    #[inline(always)]
    fn from_measured(
        (yaw_sin, yaw_cos): (L, L),
        yaw_squared: L,
        (pitch_sin, pitch_cos): (L, L),
    ) -> Self {
        let squared = yaw_squared * (pitch_sin * pitch_sin + pitch_cos * pitch_cos);
        // This way the square root and the division run side by side.
        let scale = squared.sqrt() * (L::ONE / squared);
        Self {
            x: yaw_cos * pitch_sin * scale,
            y: yaw_sin * pitch_cos * scale,
            z: -(yaw_sin * pitch_sin) * scale,
            w: yaw_cos * pitch_cos * scale,
        }
    }

    /// The opposite rotation.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    /// The dot product: the cosine of half the angle between two rotations, up to sign.
    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    /// Scaled to unit length; the identity if there is no length.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self.dot(self).greater(MIN_LENGTH_SQUARED).select(self.scaled_to_unit(), Self::IDENTITY)
    }

    /// As [`normalized`](Self::normalized), for one that is known to have a length.
    #[inline(always)]
    pub(crate) fn scaled_to_unit(self) -> Self {
        let scale = L::ONE / self.dot(self).max(MIN_LENGTH_SQUARED).sqrt();
        self.map(|part| part * scale)
    }

    /// The direction of the screen's +X.
    #[inline(always)]
    pub fn right(self) -> Vec3<L> {
        self.basis().right
    }

    /// The direction of the screen's +Y.
    #[inline(always)]
    pub fn up(self) -> Vec3<L> {
        self.basis().up
    }

    /// The direction of view.
    #[inline(always)]
    pub fn forward(self) -> Vec3<L> {
        self.basis().forward
    }

    /// The yaw, which is well defined even when looking straight up or down without roll.
    #[inline(always)]
    pub fn heading(self) -> Angle<L> {
        let Basis { right, forward, .. } = self.basis();
        let (sin, cos) = forward
            .ground_squared()
            .greater(1e-4)
            .select((-forward.x, -forward.z), (-right.z, right.x));
        Angle::along(sin, cos, Angle::ZERO)
    }

    /// The pitch of the direction of view, within ±90°.
    #[inline(always)]
    pub(crate) fn elevation(self) -> Angle<L> {
        let forward = self.forward().flush();
        Angle::along(forward.y, forward.ground_squared().sqrt(), Angle::ZERO)
    }

    #[inline(always)]
    pub(crate) fn basis(self) -> Basis<L> {
        let Self { x, y, z, w } = self;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, yy, zz) = (x * x2, y * y2, z * z2);
        let (xy, xz, yz) = (x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        Basis {
            right: vec3(L::ONE - (yy + zz), xy + wz, xz - wy),
            up: vec3(xy - wz, L::ONE - (xx + zz), yz + wx),
            forward: vec3(-(xz + wy), wx - yz, (xx + yy) - 1.0),
        }
    }

    #[inline(always)]
    pub(crate) fn flush(self) -> Self {
        self.map(L::flush)
    }

    #[inline(always)]
    pub(crate) fn map(self, function: impl Fn(L) -> L) -> Self {
        Self { x: function(self.x), y: function(self.y), z: function(self.z), w: function(self.w) }
    }

    /// Engines let their rotations drift, so a length within 1% is mended and not refused.
    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        let drift = (self.dot(self) - 1.0).abs();
        *valid &= drift.at_most(0.02);
        let drifted = drift.greater(1e-6);
        if drifted.any() { drifted.select(self.normalized(), self) } else { self }
    }

    #[inline(always)]
    fn to_row(self) -> [L; 4] {
        [self.x, self.y, self.z, self.w]
    }

    #[inline(always)]
    fn from_row([x, y, z, w]: [L; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl<L: Lane> Default for Quat<L> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<L: Lane> Neg for Quat<L> {
    type Output = Self;
    /// The same rotation, with the other sign.
    #[inline(always)]
    fn neg(self) -> Self {
        self.map(L::neg)
    }
}

impl<L: Lane> Mul for Quat<L> {
    type Output = Self;
    /// Rotates by `other`, then by `self`.
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
        }
    }
}

impl<L: Lane> Mul<Vec3<L>> for Quat<L> {
    type Output = Vec3<L>;
    #[inline(always)]
    fn mul(self, v: Vec3<L>) -> Vec3<L> {
        let axis = vec3(self.x, self.y, self.z);
        let twice = axis.cross(v + v);
        v + twice * self.w + axis.cross(twice)
    }
}

impl From<[f32; 4]> for Quat {
    #[inline]
    fn from(xyzw: [f32; 4]) -> Self {
        Self::from_row(xyzw)
    }
}

impl From<Quat> for [f32; 4] {
    #[inline]
    fn from(rotation: Quat) -> Self {
        rotation.to_row()
    }
}

/// A camera's axes. In *view space* a point is (right, up, depth), so depth grows ahead.
#[derive(Clone, Copy)]
pub(crate) struct Basis<L: Lane> {
    pub right: Vec3<L>,
    pub up: Vec3<L>,
    pub forward: Vec3<L>,
}

impl<L: Lane> Basis<L> {
    #[inline(always)]
    pub fn to_view(self, world: Vec3<L>) -> Vec3<L> {
        vec3(world.dot(self.right), world.dot(self.up), world.dot(self.forward))
    }

    #[inline(always)]
    pub fn to_world(self, view: Vec3<L>) -> Vec3<L> {
        self.right * view.x + self.up * view.y + self.forward * view.z
    }
}
