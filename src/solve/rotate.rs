//! Placing a point on the screen by turning the camera, in closed form and without roll.
//!
//! The screen position is the ray `(p, q, -1)` in view space. Let `k = 1 + q²`, so that its length
//! is `n = √(k + p²)`. The way from the eye to the point has height `c`, length `g` on the ground
//! and length `d` in all. Wanted are the pitch θ and then the yaw that turn the ray onto that way.
//!
//! Pitched, and scaled by `d` to the length `n·d`, the ray goes `p·d` to the right, and
//!
//! ```text
//! s = d·(sin θ + q·cos θ)    up
//! h = d·(cos θ - q·sin θ)    ahead.
//! ```
//!
//! Yaw changes no height, so `s = n·c`. The two lines give `s² + h² = k·d²`, so
//! `h = √(k·g² - p²·c²)`, and then
//!
//! ```text
//! k·d·sin θ = s - q·h
//! k·d·cos θ = h + q·s.
//! ```
//!
//! On the ground, the ray is to the right of the camera's heading by the angle along `(h, p·d)`,
//! which has length `n·g`. So the yaw is the point's heading, turned left by that angle.
//!
//! - At the centre of the screen, `p = q = 0` gives `h = g` and `s = c`: a plain look-at.
//! - If `p²·c² > k·g²`, the point is too steep to be so far to the side, and is unreachable.
//! - If `h + q·s < 0`, the pitch would have to pass the vertical.

use super::guarded;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{MIN_LENGTH_SQUARED, Quat, Rect, Slope, Vec2, Vec3};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// A point this near a zone, in screen units, is inside it. Rounding would flicker otherwise.
pub(crate) const SCREEN_TOLERANCE: f32 = 2e-5;

/// Below this squared sine of the angle from the vertical, a direction has no heading.
const OVERHEAD: f32 = 1e-12;

/// The roll-free pose at the same position that looks straight at `point`.
///
/// Directly above or below the point, the heading is kept. On it, the rotation is kept.
pub fn look_at<L: Lane>(pose: Pose<L>, point: Vec3<L>) -> (Pose<L>, Status<L>) {
    guarded((pose, point), pose, |(pose, point), _| {
        let rotation = look((point - pose.position).flush(), &pose.rotation);
        (Pose::new(pose.position, rotation), Status::OK)
    })
}

/// The roll-free pose at the same position that shows `point` at `screen`.
///
/// Where there is none, it gives the nearest, and [`Status::UNREACHABLE`] or
/// [`Status::PAST_VERTICAL`].
pub fn rotate_to<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    screen: Vec2<L>,
) -> (Pose<L>, Status<L>) {
    guarded(
        (pose, *lens, point, Rect::new(screen, screen)),
        pose,
        |(pose, lens, point, spot), _| {
            let offset = (point - pose.position).flush();
            let (rotation, status) =
                aim(offset, lens.extent_at(spot.min), lens.orthographic, &pose.rotation);
            (Pose::new(pose.position, rotation), status)
        },
    )
}

/// As [`rotate_to`], to the nearest screen position in `zone`.
///
/// With the point already inside, the pose is unchanged.
pub fn rotate_into<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    zone: Rect<L>,
) -> (Pose<L>, Status<L>) {
    guarded((pose, *lens, point, zone), pose, |(pose, lens, point, zone), _| {
        let offset = (point - pose.position).flush();
        let view = pose.rotation.basis().to_view(offset);
        let screen = lens.screen_of(view);
        let wanted = zone.clamp(screen);
        let inside = (screen - wanted).map(L::abs).largest().at_most(SCREEN_TOLERANCE);
        let turned = aim(offset, lens.extent_at(wanted), lens.orthographic, &pose.rotation);
        let (rotation, status) =
            (inside & view.z.greater(0.0)).select((pose.rotation, Status::OK), turned);
        (Pose::new(pose.position, rotation), status)
    })
}

/// The rotation that looks along `offset`, which has been flushed.
#[inline(always)]
pub(crate) fn look<L: Lane>(offset: Vec3<L>, previous: &Quat<L>) -> Quat<L> {
    let Gaze { yaw, pitch, has_heading, squared } = Gaze::along(offset);
    if has_heading.all() {
        return Quat::from_halves(yaw, pitch);
    }
    let pitch = has_heading.select(pitch, (L::ONE.copysign(offset.y), L::ONE));
    keeping_heading(has_heading, yaw, pitch, squared, previous)
}

/// Half of the yaw and half of the pitch of a direction, for [`Quat::from_halves`].
pub(crate) struct Gaze<L: Lane> {
    pub yaw: (L, L),
    pub pitch: (L, L),
    /// The lanes that are not vertical. The angles of the others mean nothing.
    pub has_heading: L::Mask,
    squared: L,
}

impl<L: Lane> Gaze<L> {
    #[inline(always)]
    pub fn along(offset: Vec3<L>) -> Self {
        let ground_squared = offset.ground_squared();
        let squared = ground_squared + offset.y * offset.y;
        let ground = ground_squared.sqrt();
        Self {
            yaw: Slope { sin: -offset.x, cos: -offset.z, length: ground }.half(),
            pitch: Slope { sin: offset.y, cos: ground, length: squared.sqrt() }.upright_half(),
            has_heading: ground_squared.greater(squared * OVERHEAD + MIN_LENGTH_SQUARED),
            squared,
        }
    }
}

/// The rotation that shows `offset` at `extent`, a screen position in the units of the lens.
#[inline(always)]
pub(crate) fn aim<L: Lane>(
    offset: Vec3<L>,
    extent: Vec2<L>,
    orthographic: L::Mask,
    previous: &Quat<L>,
) -> (Quat<L>, Status<L>) {
    let (tangents, too_close) = tangents(extent, orthographic, offset.length_squared());
    aim_along(offset, &Sight::new(tangents), too_close, previous)
}

lanes! {
    /// A direction in view space, with what aiming along it needs and can be worked out ahead.
    #[repr(C)]
    pub(crate) struct Sight<L> {
        pub tangents: Vec2<L>,
        /// The length of the direction when its depth is 1.
        secant: L,
    }
}

impl<L: Lane> Sight<L> {
    #[inline(always)]
    pub fn new(tangents: Vec2<L>) -> Self {
        let Vec2 { x: p, y: q } = tangents;
        Self { tangents, secant: (q * q + 1.0 + p * p).sqrt() }
    }
}

/// As [`aim`], for a known direction. Lanes that are `too_close` are flagged.
#[inline(always)]
pub(crate) fn aim_along<L: Lane>(
    offset: Vec3<L>,
    sight: &Sight<L>,
    too_close: L::Mask,
    previous: &Quat<L>,
) -> (Quat<L>, Status<L>) {
    let Sight { tangents: Vec2 { x: p, y: q }, secant: n } = *sight;
    let (ground_squared, c) = (offset.ground_squared(), offset.y);
    let (squared, k) = (ground_squared + c * c, q * q + 1.0);
    let radicand = k * ground_squared - (p * c) * (p * c);
    // Nothing is normalised until the end, so the two square roots run side by side.
    let (distance, h) = (squared.sqrt(), radicand.max(0.0).sqrt());
    let s = c * n;
    let pitch = Slope { sin: (s - q * h).flush(), cos: h + q * s, length: k * distance };
    // This keeps the yaw near unit length, or the product of the two lengths would overflow.
    let shrink = rough_reciprocal(ground_squared);
    let heading = offset * shrink;
    let yaw = turned_left(heading, h, p * distance, n * (ground_squared * shrink));

    let has_heading = ground_squared.greater(squared * OVERHEAD + MIN_LENGTH_SQUARED);
    let regular = has_heading & radicand.min(pitch.cos).at_least(0.0) & !too_close;
    if regular.all() {
        return (Quat::level(yaw, pitch), Status::OK);
    }

    // Past the vertical, the pitch stops there, and the screen point then lies along (|q|, p).
    let past_vertical = pitch.cos.less(0.0);
    let vertical = Slope { sin: L::ONE.copysign(c), cos: L::ZERO, length: L::ONE };
    // Where no rotation is exact, `h` is 0, so the pitch's length is |s|·√k and not k·d.
    let length = radicand.less(0.0).select(s.abs() * k.sqrt(), pitch.length);
    let pitch =
        past_vertical.select(vertical.upright_half(), Slope { length, ..pitch }.upright_half());
    let (cos, sin) = (past_vertical.select(q.abs() * distance, h), p * distance);
    let length = ((cos * cos + sin * sin) * heading.ground_squared()).sqrt();
    // Overhead, this length is far from 1.
    let shrink = rough_reciprocal(length);
    let nearest = turned_left(heading, cos * shrink, sin * shrink, length * shrink);
    let yaw = regular.select(yaw.half(), nearest.half());
    let rotation = keeping_heading(has_heading, yaw, pitch, squared, previous);

    let unreachable = radicand.less(0.0) | too_close | squared.at_most(MIN_LENGTH_SQUARED);
    let status = Status::when(unreachable, Status::UNREACHABLE)
        | Status::when(past_vertical & !unreachable, Status::PAST_VERTICAL);
    (rotation, status)
}

/// The direction that a point must have in view space, as tangents. Under an orthographic lens
/// that depends on its distance, and the mask marks points too close to be so far off centre.
#[inline(always)]
pub(super) fn tangents<L: Lane>(
    extent: Vec2<L>,
    orthographic: L::Mask,
    distance_squared: L,
) -> (Vec2<L>, L::Mask) {
    if !orthographic.any() {
        return (extent, L::Mask::NONE);
    }
    let across_squared = extent.length_squared();
    let depth_squared = distance_squared - across_squared;
    let least = (across_squared * 1e-4).max(MIN_LENGTH_SQUARED);
    let tangents = (extent * (L::ONE / depth_squared.max(least).sqrt())).flush();
    (orthographic.select(tangents, extent), orthographic & depth_squared.less(least))
}

/// A power of two whose product with `value` is from 2 to 4. It takes no division.
#[inline(always)]
fn rough_reciprocal<L: Lane>(value: L) -> L {
    let exponent = L::Bits::splat(f32::INFINITY.to_bits());
    L::from_bits((value.to_bits() ^ exponent) & exponent)
}

/// The heading of `direction`, turned left by the angle along (`cos`, `sin`).
#[inline(always)]
fn turned_left<L: Lane>(direction: Vec3<L>, cos: L, sin: L, length: L) -> Slope<L> {
    Slope {
        sin: -(direction.x * cos + direction.z * sin).flush(),
        cos: direction.x * sin - direction.z * cos,
        length,
    }
}

/// A vector along half of a rotation's yaw: its Y and W, unless it is upside down.
#[inline(always)]
pub(crate) fn half_yaw<L: Lane>(Quat { x, y, z, w }: Quat<L>) -> (L, L) {
    (y * y + w * w).greater(0.01).select((y, w), (x, z))
}

/// The rotation from these half angles. Lanes without a heading of their own keep the previous one,
/// and those with no length at all keep the whole rotation.
#[inline(always)]
fn keeping_heading<L: Lane>(
    has_heading: L::Mask,
    yaw: (L, L),
    pitch: (L, L),
    length_squared: L,
    previous: &Quat<L>,
) -> Quat<L> {
    let (Quat { x, y, z, w }, kept) = (*previous, half_yaw(*previous));
    let rotation = Quat::from_halves(has_heading.select(yaw, kept), pitch);
    // Deriving the heading anew on each frame would let rounding creep.
    let change = (rotation.x - x).abs().max((rotation.z - z).abs());
    let change = change.max((rotation.y - y).abs().max((rotation.w - w).abs()));
    let stays = change.at_most(1e-6) | length_squared.at_most(MIN_LENGTH_SQUARED);
    has_heading.select(rotation, stays.select(*previous, rotation.flush()))
}
