//! Standing a camera on a grid of whole pixels.

use super::guarded;
use crate::lane::{Lane, Mask};
use crate::math::{Basis, Vec2, Vec3};
use crate::status::Status;
use crate::view::Pose;

/// The nearest pose that is a whole number of pixels from the world's origin, along its own right
/// and up, and the remainder: how far `pose` is to the right of that and above it, in pixels.
///
/// `pixel_size` is in metres, and above 0. Pixel art then does not shimmer as the camera moves. To
/// scroll smoothly all the same, render a pixel more on each side, and draw the enlarged picture
/// moved the opposite way to the remainder. Call this last, after any blend and shake.
pub fn snap_to_pixels<L: Lane>(pose: Pose<L>, pixel_size: L) -> ((Pose<L>, Vec2<L>), Status<L>) {
    guarded((pose, pixel_size), (pose, Vec2::ZERO), |(pose, pixel_size), valid| {
        *valid &= pixel_size.greater(0.0);
        let (position, remainder) = on_pixels(pose.position, pose.rotation.basis(), pixel_size);
        ((Pose { position, ..pose }, remainder), Status::OK)
    })
}

#[inline(always)]
pub(crate) fn on_pixels<L: Lane>(eye: Vec3<L>, axes: Basis<L>, size: L) -> (Vec3<L>, Vec2<L>) {
    let across = axes.to_view(eye).xy().flush();
    let pixels = across.map(|metres| metres / size.max(1e-9));
    // Past this an `f32` has no fractions of a pixel to round.
    let whole = pixels.map(|count| count.abs().less(4e6).select(count.nearest_whole(), count));
    // Taken away and added apart, a place along a world axis comes out the same on every frame.
    let in_world = |Vec2 { x, y }: Vec2<L>| axes.right * x + axes.up * y;
    ((eye - in_world(across) + in_world(whole * size)).flush(), (pixels - whole).flush())
}
