//! Turns between two rotations, and between two directions.

use super::{MIN_LENGTH_SQUARED, Quat, Vec3, atan2, sin_cos, vec3};
use crate::lane::{Lane, Mask};

impl<L: Lane> Quat<L> {
    /// The rotation at `fraction` of the short way to `other`, at a steady pace. A fraction outside
    /// 0 to 1 goes on past an end.
    #[inline]
    pub fn slerp(self, other: Self, fraction: L) -> Self {
        let (from, to) = (self.flush(), other.flush());
        let turn = (to * from.inverse()).flush().scaled_axis() * fraction.flush();
        (Self::from_scaled_axis(turn.flush()) * from).flush().normalized()
    }

    /// The shortest turn that takes the direction of `from` to that of `to`. Between opposite ones
    /// it is half a turn about some axis square to both, and if either has no length it is none.
    #[inline]
    pub fn from_rotation_arc(from: Vec3<L>, to: Vec3<L>) -> Self {
        let unit = |way: Vec3<L>| way.flush().direction_or(Vec3::ZERO).flush();
        let (from, to) = (unit(from), unit(to));
        let Vec3 { x, y, z } = from;
        let square = z.abs().less(0.7).select(Vec3::Z - from * z, vec3(L::ZERO, z, -y));
        let both = (x * x + y * y + z * z).min(to.length_squared()).greater(0.5);
        both.select(Self::arc(from, to, || square.flush()), Self::IDENTITY)
    }

    /// As [`from_rotation_arc`](Self::from_rotation_arc) for unit vectors. Opposite ones turn about
    /// `square`, which is square to them.
    ///
    /// ```text
    /// q ∝ (from × to, 1 + from·to) = (from × s, s·s / 2),  where s = from + to
    /// ```
    ///
    /// The second form does not cancel when the two are nearly opposite.
    #[inline(always)]
    pub(crate) fn arc(from: Vec3<L>, to: Vec3<L>, square: impl FnOnce() -> Vec3<L>) -> Self {
        let sum = (from + to).flush();
        let (mut axis, mut w) = (from.cross(sum).flush(), (sum.length_squared() * 0.5).flush());
        let opposed = w.less(1.0) & axis.length_squared().less(1e-11);
        if opposed.any() {
            (axis, w) = opposed.select((square(), L::ZERO), (axis, w));
        }
        Self { x: axis.x, y: axis.y, z: axis.z, w }.normalized().flush()
    }

    /// The axis of the short way round, times the angle in radians.
    #[inline(always)]
    pub(crate) fn scaled_axis(self) -> Vec3<L> {
        let axis = vec3(self.x, self.y, self.z);
        let sin = axis.length_squared().max(MIN_LENGTH_SQUARED).sqrt();
        (axis * ((atan2(sin, self.w.abs()) * 2.0) / sin).copysign(self.w)).flush()
    }

    /// The turn about a vector, by as many radians as it is long.
    #[inline(always)]
    pub(crate) fn from_scaled_axis(turn: Vec3<L>) -> Self {
        let radians = turn.length_squared().max(MIN_LENGTH_SQUARED).sqrt();
        let (sin, w) = sin_cos(radians * 0.5);
        let Vec3 { x, y, z } = (turn * (sin / radians)).flush();
        Self { x, y, z, w: w.flush() }
    }
}
