//! Outlines that several things share.

use super::{Kind, Sink, polyline};
use crate::math::{Rect, Vec2, Vec3, sin_cos};
use crate::view::Pose;

/// The lines in an arc.
const ARC: usize = 24;

/// The twelve edges of a box.
pub(crate) fn cuboid(sink: &mut dyn Sink, kind: Kind, pose: Pose, half: Vec3) {
    let [x, y, z] = [Vec3::X * half.x, Vec3::Y * half.y, Vec3::Z * half.z];
    for (along, a, b) in [(x, y, z), (y, z, x), (z, x, y)] {
        for middle in [a + b, a - b, b - a, -a - b] {
            sink.line(kind, pose * (middle - along), pose * (middle + along));
        }
    }
}

/// The points `center + first·cos + second·sin`, between two angles in radians.
pub(crate) fn arc(
    sink: &mut dyn Sink,
    kind: Kind,
    center: Vec3,
    [first, second]: [Vec3; 2],
    [from, to]: [f32; 2],
) {
    let point = |index: usize| {
        let (sin, cos) = sin_cos(from + (to - from) * (index as f32 / ARC as f32));
        center + first * cos + second * sin
    };
    polyline(sink, kind, (0..=ARC).map(point));
}

/// A marker at a screen position.
pub(crate) fn screen_mark(sink: &mut dyn Sink, screen: Vec2) {
    sink.rect(Kind::SafeZone, Rect::new(screen, screen));
}
