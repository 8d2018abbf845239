//! Turning an upright picture over gently, when its target passes under or over the eye.

use crate::lane::{Lane, Mask, Record};
use crate::math::{Quat, Vec3, atan2, vec3};
use crate::shot::wrapped;
use crate::solve::{Slew, SlewLimits};

/// The picture turns over no faster than this, in radians and seconds.
const SPEED: f32 = 4.0;
const ACCELERATION: f32 = 20.0;

/// Whether the line to the target is within 30° of the vertical.
#[inline(always)]
pub(super) fn is_steep<L: Lane>(offset: Vec3<L>) -> L::Mask {
    (offset.ground_squared() * 3.0).less(offset.y * offset.y)
}

/// The part of the turn between two rotations that is about `offset`, the line from the target to
/// the eye. It does not move the target on the screen.
#[inline(always)]
pub(super) fn between<L: Lane>(from: Quat<L>, to: Quat<L>, offset: Vec3<L>) -> L {
    let Quat { x, y, z, w } = (to.flush() * from.flush().inverse()).flush();
    atan2(vec3(x, y, z).dot(offset.direction_or(Vec3::Y).flush()), w) * 2.0
}

/// Steps a twist that is `way` short of upright. It gives the twist, and the lanes that are still
/// twisting, which are those whose velocity is known.
#[inline(always)]
pub(super) fn step<L: Lane>(
    (mut twist, twisting): (Slew<L>, L::Mask),
    way: L,
    steep: L::Mask,
    dt: f32,
) -> (Slew<L>, L::Mask) {
    let (speed, acceleration) = (L::splat(SPEED), L::splat(ACCELERATION));
    twist.turn(SlewLimits { speed, acceleration, under_way: twisting }, wrapped(way), None, dt);
    let twisting = steep | (twisting & !twist.gap.equals(0.0));
    (twisting.select(twist, Record::ZEROED), twisting)
}

/// An `upright` rotation, held back by `gap` radians.
#[inline(always)]
pub(super) fn held_back<L: Lane>(upright: Quat<L>, gap: L, offset: Vec3<L>) -> Quat<L> {
    let behind = Quat::from_axis_angle(offset.direction_or(Vec3::Y).flush(), -gap).flush();
    gap.equals(0.0).select(upright, (behind * upright.flush()).flush())
}
