//! The axes that a composer slides along.
//!
//! They are the camera's right, up and forward, but over the ground the second is `up + k·forward`,
//! which is level. A point at `(x, y, w)` then has the depth `w + k·y`, and `w` stays the same across
//! the ground. It appears at the tangent `q = y / (w + k·y)`, so `y = q·w / (1 - k·q)`.

use crate::lane::{Lane, Mask, lanes};
use crate::math::{Basis, Quat, Rect, Vec2, Vec3, vec2, vec3};

lanes! {
    #[repr(C)]
    pub(super) struct Frame<L> {
        right: Vec3<L>,
        up: Vec3<L>,
        forward: Vec3<L>,
        /// The `k` of the equations.
        pub slope: L,
    }
}

/// How the units of a lens's edges become metres.
#[derive(Clone, Copy)]
pub(super) struct Spread<L: Lane> {
    pub orthographic: L::Mask,
    pub zoom: L,
}

impl<L: Lane> Frame<L> {
    pub fn new(rotation: Quat<L>, slope: L) -> Self {
        let Basis { right, up, forward } = rotation.basis();
        Self {
            right: right.flush(),
            up: up.flush(),
            forward: forward.flush(),
            slope: slope.flush(),
        }
    }

    #[inline(always)]
    pub fn camera(&self) -> Basis<L> {
        Basis { right: self.right, up: self.up, forward: self.forward }
    }

    #[inline(always)]
    pub fn measure(&self, world: Vec3<L>) -> Vec3<L> {
        let Vec3 { x, y, z } = self.camera().to_view(world);
        vec3(x, y, z - self.slope * y)
    }

    #[inline(always)]
    pub fn world(&self, Vec3 { x, y, z }: Vec3<L>) -> Vec3<L> {
        self.camera().to_world(vec3(x, y, z + self.slope * y))
    }

    /// The metres for each unit of the lens's edges, where the height `q` of the screen meets `w`.
    #[inline(always)]
    fn scale(&self, spread: Spread<L>, q: L, w: L) -> L {
        // Near the horizon and above it, the ground is as good as endless.
        let depth = w / (L::ONE - self.slope * q).max(0.05);
        spread.orthographic.select(spread.zoom, depth)
    }

    /// The point at `w` that appears at `extent`.
    #[inline(always)]
    pub fn point_at(&self, spread: Spread<L>, extent: Vec2<L>, w: L) -> Vec3<L> {
        let Vec2 { x, y } = extent * self.scale(spread, extent.y, w);
        vec3(x, y, w)
    }

    /// Where a point appears, in the units of the lens's edges.
    #[inline(always)]
    pub fn extent_of(&self, spread: Spread<L>, point: Vec3<L>) -> Vec2<L> {
        let scale = spread.orthographic.select(spread.zoom, point.z + self.slope * point.y);
        point.xy().map(|across| (across / scale.max(1e-6)).clamp(-1e7, 1e7).flush())
    }

    /// The nearest `point` at the same `w` for which `point + lead` appears in `zone`.
    #[inline(always)]
    pub fn kept_in(
        &self,
        spread: Spread<L>,
        zone: Rect<L>,
        point: Vec3<L>,
        lead: Vec2<L>,
    ) -> Vec3<L> {
        let edge = |q: L| q * self.scale(spread, q, point.z) - lead.y;
        let y = point.y.clamp(edge(zone.min.y), edge(zone.max.y));
        let scale = spread.orthographic.select(spread.zoom, point.z + self.slope * (y + lead.y));
        let sides = vec2(zone.min.x, zone.max.x) * scale;
        vec3(point.x.clamp(sides.x - lead.x, sides.y - lead.x), y, point.z)
    }
}
