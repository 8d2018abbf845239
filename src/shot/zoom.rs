//! Changing the size of a lens without leaving the range that a lens supports.

use crate::lane::{Lane, Mask};
use crate::limits::MAX_COORDINATE;
use crate::view::Lens;

/// Just inside what a lens allows, so that rounding stays inside too.
const LEAST_HALF_SPAN: f32 = 5.001e-4;
const GREATEST_TANGENT: f32 = 99.99;

/// `lens` with this vertical field of view in radians or, if it is orthographic, this height.
#[cfg(feature = "director")]
pub(crate) fn with_field_of_view(lens: &Lens, size: f32) -> Lens {
    zoomed(lens, if lens.orthographic { size * 0.5 } else { Lens::perspective(size, 1.0).top }).0
}

/// `lens` with `half_height` between its centre and its top, and the same aspect and shift on the
/// screen. The mask marks lanes where that was too narrow or too wide, and the nearest is given.
#[inline(always)]
pub(crate) fn zoomed<L: Lane>(lens: &Lens<L>, half_height: L) -> (Lens<L>, L::Mask) {
    let half = lens.half_size();
    let reach = (lens.center().map(L::abs) + half).largest();
    let limit =
        lens.orthographic.select(L::splat(MAX_COORDINATE * 0.9999), L::splat(GREATEST_TANGENT));
    let wanted = half_height / half.y;
    let scale = wanted.clamp(L::splat(LEAST_HALF_SPAN) / half.x.min(half.y), limit / reach);
    let [left, right, bottom, top] =
        [lens.left, lens.right, lens.bottom, lens.top].map(|edge| (edge * scale).flush());
    (Lens { left, right, bottom, top, ..*lens }, !scale.equals(wanted))
}
