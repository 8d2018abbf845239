//! Placing a point on the screen by moving the camera.

use super::guarded;
use crate::lane::{Lane, Mask};
use crate::math::{Rect, Vec2, Vec3};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// The pose with the same rotation that shows `point` at `screen`, `depth` metres ahead.
///
/// `depth` must be above 0.
pub fn translate_to<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    screen: Vec2<L>,
    depth: L,
) -> (Pose<L>, Status<L>) {
    let arguments = (pose, *lens, point, Rect::new(screen, screen), depth);
    guarded(arguments, pose, |(pose, lens, point, spot, depth), valid| {
        *valid &= depth.greater(0.0);
        let position = point - pose.rotation.basis().to_world(lens.view_point(spot.min, depth));
        (Pose::new(position, pose.rotation), beyond_far(&lens, depth))
    })
}

/// The least slide across the view that brings `point` into `zone`.
///
/// The point keeps its depth, unless it is nearer than the near plane: then the camera backs off.
/// With the point already inside, the pose is unchanged.
pub fn translate_into<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    zone: Rect<L>,
) -> (Pose<L>, Status<L>) {
    guarded((pose, *lens, point, zone), pose, |(pose, lens, point, zone), _| {
        let basis = pose.rotation.basis();
        let view = basis.to_view(point - pose.position);
        let depth = view.z.max(lens.near);
        let wanted =
            view.max(lens.view_point(zone.min, depth)).min(lens.view_point(zone.max, depth));
        let inside = (wanted - view).length_squared().equals(0.0);
        let position = inside.select(pose.position, point - basis.to_world(wanted));
        (Pose::new(position, pose.rotation), beyond_far(&lens, depth))
    })
}

fn beyond_far<L: Lane>(lens: &Lens<L>, depth: L) -> Status<L> {
    Status::when(depth.greater(lens.far), Status::BEYOND_FAR)
}
