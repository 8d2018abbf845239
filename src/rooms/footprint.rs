//! What a camera sees of the rooms' plane, which is a convex figure of four corners.
//!
//! A slide along the plane moves the figure, and a dolly along the middle ray scales it about the
//! point in the middle of the screen, as does an orthographic zoom. So at one rotation and shape of
//! lens, a *view* is three numbers: that point, and a size.

use crate::lane::{Lane, Mask};
use crate::limits::MAX_COORDINATE;
use crate::math::{Basis, Vec2, Vec3, vec2, vec3};
use crate::view::Lens;

/// All is in the plane's axes, with Z along its normal.
#[derive(Clone, Copy)]
pub(super) struct Footprint<L: Lane> {
    /// The camera's own view. Its size is the mean of the half sides of its box, in metres.
    pub view: Vec3<L>,
    /// From the middle to each corner in turn, at a size of 1.
    pub corners: [Vec2<L>; 4],
    /// The box round those.
    pub low: Vec2<L>,
    pub high: Vec2<L>,
    /// Whether every ray meets the plane, which those above the horizon do not.
    pub is_whole: L::Mask,
    /// The way from the middle to the eye for a size of 1. An orthographic eye does not move.
    back: Vec3<L>,
    /// How far the middle ray goes along the plane for a metre along the normal.
    slant: Vec2<L>,
    /// The size for each metre along the normal.
    growth: L,
}

/// One side of a footprint: the points `p` with `normal·p = reach·size`.
#[derive(Clone, Copy)]
pub(super) struct Side<L: Lane> {
    pub normal: Vec2<L>,
    pub reach: L,
}

impl<L: Lane> Footprint<L> {
    #[inline(always)]
    pub fn new(eye: Vec3<L>, axes: Basis<L>, lens: &Lens<L>) -> Self {
        let mut is_whole = L::Mask::ALL;
        let facing = axes.to_world(lens.view_point(Vec2::ZERO, L::ONE));
        let facing = lens.orthographic.select(axes.forward, facing).z;
        // From the eye to where a ray meets the plane, and the ray's slant.
        let mut hit = |x: L, y: L| {
            let across = (axes.right * x + axes.up * y).flush();
            let (start, ray) = lens
                .orthographic
                .select((across, axes.forward), (Vec3::ZERO, across + axes.forward));
            let meets = (ray.z * L::ONE.copysign(facing)).greater(1e-3);
            let slant = (ray.xy() * (L::ONE / meets.select(ray.z, L::ONE))).flush();
            let point = start.xy() - slant * (eye.z + start.z).flush();
            is_whole &= meets & point.map(L::abs).largest().at_most(MAX_COORDINATE);
            (point.map(|part| part.clamp(-MAX_COORDINATE, MAX_COORDINATE)).flush(), slant)
        };
        let (middle, slant) = hit(lens.center().x, lens.center().y);
        let (a, b) = (hit(lens.left, lens.bottom).0, hit(lens.right, lens.bottom).0);
        let (c, d) = (hit(lens.right, lens.top).0, hit(lens.left, lens.top).0);
        let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        let size = (high.x - low.x + (high.y - low.y)) * 0.25;
        is_whole &= size.greater(1e-4) & (lens.orthographic | (eye.z * facing).less(0.0));

        let (size, perspective) = (size.max(1e-4), !lens.orthographic);
        let per_size = L::ONE / size;
        let unit = |point: Vec2<L>| ((point - middle) * per_size).flush();
        Self {
            view: vec3(eye.x + middle.x, eye.y + middle.y, size).flush(),
            corners: [unit(a), unit(b), unit(c), unit(d)],
            low: unit(low),
            high: unit(high),
            is_whole,
            back: (vec3(-middle.x, -middle.y, eye.z) * per_size.keep(perspective)).flush(),
            slant,
            growth: (size / eye.z.abs().max(1e-9).copysign(eye.z)).keep(perspective).flush(),
        }
    }

    /// The change of view when the eye moves.
    #[inline(always)]
    pub fn view_after(&self, moved: Vec3<L>) -> Vec3<L> {
        let along = moved.xy() - self.slant * moved.z;
        vec3(along.x, along.y, moved.z * self.growth).flush()
    }

    /// The move of the eye for a change of view.
    #[inline(always)]
    pub fn eye_after(&self, change: Vec3<L>) -> Vec3<L> {
        (vec3(change.x, change.y, L::ZERO) + self.back * change.z).flush()
    }

    /// The side from each corner to the next, with its normal outward.
    #[inline(always)]
    pub fn sides(&self) -> [Side<L>; 4] {
        let side = |from: Vec2<L>, to: Vec2<L>| {
            let normal =
                vec2(to.y - from.y, from.x - to.x).flush().direction_or(Vec2::ZERO).flush();
            let reach = normal.dot(from).flush();
            Side { normal: normal * L::ONE.copysign(reach), reach: reach.abs() }
        };
        let [a, b, c, d] = self.corners;
        [side(a, b), side(b, c), side(c, d), side(d, a)]
    }
}
