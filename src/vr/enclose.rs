//! One frustum round many views.
//!
//! The side planes take the widest slope of any corner ray, and are then pushed out until they hold
//! every eye. No ray leaves them after that, so they also serve a projection of infinite depth.

use crate::lane::Lane;
use crate::math::{Basis, Vec2, Vec3, vec2, vec3};
use crate::shot::Shot;
use crate::view::Frustum;

/// A ray must lie this far ahead, per unit of its length: within 89.7° of the axis.
const MIN_COSINE: f32 = 0.005;
/// What rounding may cost a direction or an offset, as a fraction of its length.
const ROUNDING: f32 = 2e-6;
/// The most steps of the search for a better axis.
const SEARCH_STEPS: usize = 32;

/// How far the views may stray. A point that one of them will see, `d` metres from its eye, is
/// within `distance + spread * d` of a point that it sees now.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margin {
    pub distance: f32,
    pub spread: f32,
}

/// The frustum that holds all of `shots`, if they fit in front of one plane.
pub(super) fn enclose(shots: &[Shot], margin: Margin) -> Option<Frustum> {
    let first = shots.first()?.pose;
    let ahead = shots.iter().fold(Vec3::ZERO, |sum, shot| sum + shot.pose.rotation.forward());
    let along =
        |axis: Vec3| fit(shots, margin, first.position, frame(axis, first.rotation.basis()));
    along(ahead).or_else(|| along(central_axis(shots)?))
}

/// Axes that look along `axis`, rolled like `like`.
fn frame(axis: Vec3, like: Basis<f32>) -> Basis<f32> {
    let forward = axis.direction_or(like.forward).flush();
    let hint = if forward.dot(like.up).abs() < 0.9 { like.up } else { like.forward };
    let right = forward.cross(hint).direction_or(like.right).flush();
    Basis { right, up: right.cross(forward), forward }
}

/// The rays to the corners of a view, at a depth of 1 m, given its axes.
#[inline(always)]
fn corner_rays(shot: &Shot, axes: Basis<f32>) -> [Vec3; 4] {
    let lens = &shot.lens;
    let (left, right) =
        (axes.forward + axes.right * lens.left, axes.forward + axes.right * lens.right);
    let (bottom, top) = (axes.up * lens.bottom, axes.up * lens.top);
    [left + bottom, left + top, right + bottom, right + top]
}

fn fit(shots: &[Shot], margin: Margin, origin: Vec3, frame: Basis<f32>) -> Option<Frustum> {
    let spread = margin.spread + ROUNDING;
    if spread >= 1.0 - MIN_COSINE {
        return None;
    }
    // A ray that strays may also grow.
    let stretch = 1.0 / (1.0 - spread);
    let eye_of = |shot: &Shot| {
        let eye = frame.to_view(shot.pose.position - origin).flush();
        (eye, margin.distance + (eye.x.abs() + eye.y.abs() + eye.z.abs()) * ROUNDING * 4.0)
    };

    let highest = vec2(f32::MAX, f32::MAX);
    let (mut low, mut high, mut near, mut far) = (highest, -highest, f32::MAX, f32::MIN);
    for shot in shots {
        let Basis { right, up, forward } = shot.pose.rotation.basis();
        let [right, up, forward] = [right, up, forward].map(|axis| frame.to_view(axis).flush());
        let (eye, slack) = eye_of(shot);
        for ray in corner_rays(shot, Basis { right, up, forward }) {
            let length = ray.length();
            let stray = spread * length;
            if ray.z - stray < MIN_COSINE * length {
                return None;
            }
            let (least, most) = slopes(ray, stray);
            (low, high) = (low.min(least), high.max(most));
            let shallowest = Lane::max(ray.z - stray * stretch, 0.0_f32);
            near = Lane::min(near, eye.z - slack + shot.lens.near * shallowest);
            far = Lane::max(far, eye.z + slack + shot.lens.far * (ray.z + stray * stretch));
        }
    }

    let secant = |slope: Vec2| slope.map(|slope| Lane::sqrt(slope * slope + 1.0));
    let (low, high) = (low.flush(), high.flush());
    let (low_secant, high_secant) = (secant(low), secant(high));
    let (mut min, mut max) = (highest, -highest);
    for (eye, slack) in shots.iter().map(eye_of) {
        min = min.min(eye.xy() - low * eye.z - low_secant * slack);
        max = max.max(eye.xy() - high * eye.z + high_secant * slack);
    }
    let slopes = [low.x, high.x, low.y, high.y];
    Some(Frustum::between(origin, frame, slopes, [min.x, max.x, min.y, max.y, near, far]))
}

/// The slopes of the planes through the eye that touch a ball of `radius` at the tip of `ray`.
#[inline(always)]
fn slopes(ray: Vec3, radius: f32) -> (Vec2, Vec2) {
    let clear = (ray.z - radius) * (ray.z + radius);
    let middle = ray.xy() * ray.z;
    let half = ray.xy().map(|across| radius * Lane::sqrt(across * across + clear));
    let scale = 1.0 / clear;
    ((middle - half) * scale, (middle + half) * scale)
}

/// An axis for views that lie lopsidedly about their mean direction. The best is the point nearest
/// the origin in the hull of the unit corner rays, which Gilbert's algorithm walks towards.
#[cold]
fn central_axis(shots: &[Shot]) -> Option<Vec3> {
    let rays = || {
        let corners = shots.iter().flat_map(|shot| corner_rays(shot, shot.pose.rotation.basis()));
        corners.map(|ray| ray.direction_or(vec3(0.0, 0.0, -1.0)))
    };
    let mut axis = rays().next()?;
    let (mut best, mut best_cosine) = (None, 0.0);
    for _ in 0..SEARCH_STEPS {
        let length = axis.length();
        if length < MIN_COSINE {
            break;
        }
        let widest = rays().reduce(|a, b| if b.dot(axis) < a.dot(axis) { b } else { a })?;
        let cosine = widest.dot(axis) / length;
        if cosine > best_cosine {
            (best, best_cosine) = (Some(axis), cosine);
        }
        let step = widest - axis;
        let fraction = -axis.dot(step) / Lane::max(step.length_squared(), 1e-9_f32);
        axis = (axis + step * Lane::clamp(fraction, 0.0_f32, 1.0_f32)).flush();
    }
    best
}
