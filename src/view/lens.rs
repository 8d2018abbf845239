//! The shape of the view.

use core::f32::consts::PI;

use crate::config::{self, Check, Checked};
use crate::lane::{Lane, Mask, Record, columns, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec2, Vec3, atan2, sin_cos, vec2, vec3};

/// The tangent of 89.4°.
const MAX_TANGENT: f32 = 100.0;
/// The least width or height between the edges: a field of view of 0.06°.
const MIN_SPAN: f32 = 1e-3;

lanes! {
    /// Four edges, two clipping planes and a kind. It need not be symmetric.
    ///
    /// The edges of a perspective lens are tangents of angles from the direction of view, up to
    /// 100. Those of an orthographic lens are in metres. A lens is plain data: a config or solver
    /// that is given a bad one refuses it.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Lens<L> {
        /// The left edge; normally negative.
        pub left: L,
        /// The right edge.
        pub right: L,
        /// The bottom edge; normally negative.
        pub bottom: L,
        /// The top edge.
        pub top: L,
        /// The depth of the near plane, in metres. Above 0 for a perspective lens.
        pub near: L,
        /// The depth of the far plane, in metres.
        pub far: L,
        /// Whether the rays are parallel.
        pub orthographic: L::Mask,
    }
    refine Lens::refined;
    load Lens::load_rows;
}

impl Lens {
    /// A symmetric perspective lens from its vertical field of view, in radians, and its width
    /// over its height. It clips at 0.1 m and 1 km.
    pub fn perspective(fov_y: f32, aspect: f32) -> Self {
        let top = half_tangent(fov_y);
        Self::from_tangents(-top * aspect, top * aspect, -top, top)
    }

    /// A perspective lens from the tangents of its edges. It clips at 0.1 m and 1 km.
    pub const fn from_tangents(left: f32, right: f32, bottom: f32, top: f32) -> Self {
        Self { left, right, bottom, top, near: 0.1, far: 1000.0, orthographic: false }
    }

    /// An orthographic lens that shows `height` metres. It clips at 0.1 m and 1 km.
    pub const fn orthographic(height: f32, aspect: f32) -> Self {
        let top = height * 0.5;
        Self { orthographic: true, ..Self::from_tangents(-top * aspect, top * aspect, -top, top) }
    }

    /// This lens with other clipping planes, in metres.
    #[must_use]
    pub const fn clipped(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// The `lens` field of a config, checked.
    pub(crate) fn checked(self) -> Checked<Self> {
        config::require(
            self.has_usable_edges(),
            "lens",
            "from 0.06° to 178° wide and high, or from 1 mm to 1e6 m if orthographic",
        )?;
        config::require(
            self.has_usable_near(),
            "lens.near",
            "at least 1e-6 m, or 0 if orthographic",
        )?;
        config::field("lens.far", self, "beyond the near plane and at most 1e6 m", |_| true)
    }
}

impl Check for Lens {
    #[inline]
    fn check(self, _: &'static str) -> Checked<Self> {
        self.checked()
    }
}

/// The tangent of half a field of view; 0, which makes a lens invalid, if there is none.
pub(crate) fn half_tangent<L: Lane>(fov: L) -> L {
    let (sin, cos) = sin_cos(fov * 0.5);
    (sin / cos.max(1e-6)).keep(fov.greater(0.0) & fov.less(PI))
}

impl<L: Lane> Lens<L> {
    /// The vertical field of view of a perspective lens, in radians.
    #[inline]
    pub fn fov_y(&self) -> L {
        atan2(self.top, L::ONE) - atan2(self.bottom, L::ONE)
    }

    /// The width over the height.
    #[inline]
    pub fn aspect(&self) -> L {
        (self.right - self.left) / (self.top - self.bottom)
    }

    /// This lens, `scale` times as wide and high about the centre of the screen.
    #[inline(always)]
    #[must_use]
    pub fn scaled(&self, scale: L) -> Self {
        let (center, half) = (self.center(), self.half_size() * scale);
        let (min, max) = (center - half, center + half);
        let scaled = Self { left: min.x, right: max.x, bottom: min.y, top: max.y, ..*self };
        scale.equals(1.0).select(*self, scaled)
    }

    /// The same window with its edges in order. A renderer takes crossed edges as a mirror image.
    #[inline(always)]
    pub(crate) fn unflipped(self) -> Self {
        let ordered = |low: L, high: L| low.greater(high).select((high, low), (low, high));
        let ((left, right), (bottom, top)) =
            (ordered(self.left, self.right), ordered(self.bottom, self.top));
        Self { left, right, bottom, top, ..self }
    }

    #[inline(always)]
    pub(crate) fn center(&self) -> Vec2<L> {
        vec2((self.left + self.right) * 0.5, (self.bottom + self.top) * 0.5)
    }

    #[inline(always)]
    pub(crate) fn half_size(&self) -> Vec2<L> {
        vec2((self.right - self.left) * 0.5, (self.top - self.bottom) * 0.5)
    }

    /// A screen position in the units of the edges.
    #[inline(always)]
    pub(crate) fn extent_at(&self, screen: Vec2<L>) -> Vec2<L> {
        (self.center() + self.half_size() * screen).flush()
    }

    /// The view-space point at this screen position and depth.
    #[inline(always)]
    pub(crate) fn view_point(&self, screen: Vec2<L>, depth: L) -> Vec3<L> {
        let across = self.extent_at(screen) * self.orthographic.select(L::ONE, depth);
        vec3(across.x, across.y, depth)
    }

    /// The screen position of a view-space point. One behind a perspective lens lands far out on
    /// its own side.
    #[inline(always)]
    pub(crate) fn screen_of(&self, view: Vec3<L>) -> Vec2<L> {
        let spread = self.orthographic.select(L::ONE, view.z.max(1e-9));
        (view.xy() - self.center() * spread).zip(self.half_size() * spread, |a, b| a / b)
    }

    #[inline(always)]
    fn has_usable_edges(&self) -> L::Mask {
        let limit = self.orthographic.select(L::splat(MAX_COORDINATE), L::splat(MAX_TANGENT));
        let usable = |low: L, high: L| {
            let reach = low.abs().max(high.abs());
            // A span far smaller than its distance from the axis would drown in rounding.
            reach.at_most(limit) & (high - low).at_least((reach * 0.01).max(MIN_SPAN))
        };
        usable(self.left, self.right) & usable(self.bottom, self.top)
    }

    #[inline(always)]
    fn has_usable_near(&self) -> L::Mask {
        self.near.flush().at_least(L::splat(1e-6).keep(!self.orthographic))
    }

    #[inline(always)]
    pub(crate) fn is_usable(&self) -> L::Mask {
        self.has_usable_edges() & self.has_usable_near() & self.far.greater(self.near)
    }

    #[inline(always)]
    fn load_rows<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Lens + Copy) {
        [self.left, self.right, self.bottom, self.top] = columns(items, |item| {
            let Lens { left, right, bottom, top, .. } = *field(item);
            [left, right, bottom, top]
        });
        self.near.load(items, move |item| &field(item).near);
        self.far.load(items, move |item| &field(item).far);
        self.orthographic.load(items, move |item| &field(item).orthographic);
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.is_usable();
        self
    }
}

/// 60° high at 16:9.
impl<L: Lane> Default for Lens<L> {
    #[inline]
    fn default() -> Self {
        const TOP: f32 = 0.577_350_26;
        const RIGHT: f32 = TOP * (16.0 / 9.0);
        Self::splat(Lens::from_tangents(-RIGHT, RIGHT, -TOP, TOP))
    }
}
