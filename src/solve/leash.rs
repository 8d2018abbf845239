//! The leash: a camera on a rigid rod, which the target drags behind it.

use super::guarded;
use super::rotate::look;
use crate::lane::{Lane, Mask};
use crate::math::{Angle, Quat, Rect, Vec2, Vec3, vec3};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// The position form: the camera moves straight toward or away from `target` until it is
/// `distance` metres from it on the ground and `height` above it, then looks at it.
///
/// Directly above the target, it backs off along its old heading.
pub fn leash_position<L: Lane>(
    pose: Pose<L>,
    target: Vec3<L>,
    distance: L,
    height: L,
) -> (Pose<L>, Status<L>) {
    guarded((pose, target, distance, height), pose, |(pose, target, distance, height), valid| {
        *valid &= distance.at_least(0.0);
        let offset = (pose.position - target).flush();
        let heading = Angle::along(offset.x, offset.z, pose.rotation.heading());
        let offset = heading.yaw(vec3(L::ZERO, height, distance)).flush();
        (Pose::new(target + offset, look(-offset, &pose.rotation)), Status::OK)
    })
}

/// The angle form: the camera turns by the angle through which it saw the target move, and by the
/// player's `turn`, in radians to the left. It then stands `distance` metres from `target`, which
/// it shows at `screen`, at a `pitch` within ±90°.
///
/// With an orthographic lens, `distance` is the depth.
pub fn leash_angle<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    target: Vec3<L>,
    screen: Vec2<L>,
    distance: L,
    pitch: L,
    turn: L,
) -> (Pose<L>, Status<L>) {
    let arguments = (pose, *lens, target, Rect::new(screen, screen), (distance, pitch, turn));
    guarded(arguments, pose, |(pose, lens, target, spot, (distance, pitch, turn)), valid| {
        *valid &= distance.greater(0.0) & pitch.abs().at_most(core::f32::consts::FRAC_PI_2);
        let pitch = Angle::from_radians(pitch);
        let arm = leash_arm(&lens, spot.min, distance, pitch);
        let heading = trail(pose.rotation.heading(), arm, (pose.position - target).flush());
        let heading = (heading + Angle::from_radians(turn)).renormalized();
        let rotation = Quat::level(heading.into(), pitch.into()).flush();
        (Pose::new(target + heading.yaw(arm), rotation), Status::OK)
    })
}

/// The way from the target to the eye at a heading of zero.
#[inline(always)]
pub(crate) fn leash_arm<L: Lane>(
    lens: &Lens<L>,
    screen: Vec2<L>,
    distance: L,
    pitch: Angle<L>,
) -> Vec3<L> {
    let slant = (lens.extent_at(screen).length_squared() + 1.0).sqrt();
    let view = lens.view_point(screen, lens.orthographic.select(distance, distance / slant));
    pitch.pitch(vec3(-view.x, -view.y, view.z)).flush()
}

/// The heading that lays `arm` along `offset` on the ground, or `heading` if either is vertical.
#[inline(always)]
fn trail<L: Lane>(heading: Angle<L>, arm: Vec3<L>, offset: Vec3<L>) -> Angle<L> {
    let sin = arm.z * offset.x - arm.x * offset.z;
    let cos = arm.x * offset.x + arm.z * offset.z;
    has_reach(arm).select(Angle::along(sin, cos, heading), heading)
}

/// An arm that is vertical but for rounding would spin at the least move.
#[inline(always)]
pub(crate) fn has_reach<L: Lane>(arm: Vec3<L>) -> L::Mask {
    arm.ground_squared().greater(arm.y * arm.y * 1e-8)
}
