//! Turning an upright picture over gently, when its target passes under or over the eye.

use crate::lane::{Lane, Mask, Record};
use crate::math::{Angle, Quat, Vec3, vec3};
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
    // Both are scaled by the length of the offset.
    let (sin, cos) = (vec3(x, y, z).dot(offset).flush(), (w * offset.length()).flush());
    Angle::along(sin, cos, Angle::ZERO).slight_radians() * 2.0
}

/// How fast an upright picture twists as its line leaves `from` for `to`, in radians a second. That
/// is the speed of its yaw times the sine of its pitch.
#[inline(never)]
fn speed_on_leaving<L: Lane>(lines: [Vec3<L>; 2], dt: f32) -> L {
    let [from, to] = lines.map(|line| line.direction_or(Vec3::ZERO).flush());
    (from.cross(to).y.flush() * from.y).abs() / (from.ground_squared().max(0.25) * dt)
}

/// Steps a twist that is `way` short of upright, as its line goes between `lines`. It gives the twist,
/// and the lanes that are still twisting, which are those whose velocity is known.
#[inline(always)]
pub(super) fn step<L: Lane>(
    (mut twist, twisting): (Slew<L>, L::Mask),
    way: L,
    (steep, lines): (L::Mask, impl FnOnce() -> [Vec3<L>; 2]),
    dt: f32,
) -> (Slew<L>, L::Mask) {
    let (mut speed, acceleration) = (L::splat(SPEED), L::splat(ACCELERATION));
    if (steep & !twisting).any() {
        // A picture that comes in too fast slows from the speed that it had.
        speed = twisting.select(speed, speed_on_leaving(lines(), dt).clamp(SPEED, 2.0 * SPEED));
    }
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
