//! More ways to describe a lens, and to move its window.
//!
//! Arguments that make no lens give one that every config and [`View`](super::View) refuses.

use super::Lens;
use super::lens::half_tangent;
use crate::config::Checked;
use crate::lane::Lane;
use crate::math::{Vec2, atan2, vec2};

/// What a lens keeps when the image has another shape than its sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GateFit {
    /// The width stays.
    Horizontal,
    /// The height stays.
    Vertical,
    /// The image lies inside the sensor, which is cropped.
    Fill,
    /// The image shows the whole sensor, and more.
    Overscan,
}

impl Lens {
    /// A symmetric perspective lens from its horizontal field of view, in radians, and its width
    /// over its height. It clips at 0.1 m and 1 km.
    pub fn perspective_horizontal(fov_x: f32, aspect: f32) -> Self {
        let right = half_tangent(fov_x);
        Self::default().with_window(Vec2::ZERO, vec2(right, right / positive(aspect)))
    }

    /// A perspective lens from its focal length and the width and height of its sensor, all in
    /// one unit, such as millimetres. It clips at 0.1 m and 1 km.
    pub fn physical(focal_length: f32, sensor: Vec2) -> Self {
        let half_size = sensor.map(|side| positive(side) * 0.5 / positive(focal_length));
        Self::default().with_window(Vec2::ZERO, half_size)
    }

    /// This lens for an image whose width over its height is `aspect`.
    #[must_use]
    pub fn fitted(self, aspect: f32, fit: GateFit) -> Self {
        let (half, aspect) = (self.half_size(), positive(aspect));
        let is_wider = aspect * half.y.abs() > half.x.abs();
        let keeps_width = match fit {
            GateFit::Horizontal => true,
            GateFit::Vertical => false,
            GateFit::Fill => is_wider,
            GateFit::Overscan => !is_wider,
        };
        let size =
            if keeps_width { vec2(half.x, half.x / aspect) } else { vec2(half.y * aspect, half.y) };
        self.with_window(self.center(), size.zip(half, f32::copysign))
    }

    /// Lens shift: the window moves right and up by these fractions of its width and height,
    /// while the camera stays put.
    #[must_use]
    pub fn shifted(self, shift: Vec2) -> Self {
        let step = (self.half_size() * shift * 2.0)
            .map(|step| if step.is_nan() { step } else { step.flush() });
        self.with_edges([
            self.left + step.x,
            self.right + step.x,
            self.bottom + step.y,
            self.top + step.y,
        ])
    }

    /// Subpixel jitter: the picture moves right and up by `pixels`, in an image of `resolution`
    /// pixels across and down. [`jitter`] gives a sequence of offsets.
    #[must_use]
    pub fn jittered(self, pixels: Vec2, resolution: [u32; 2]) -> Self {
        let [width, height] = resolution;
        self.shifted(vec2(-pixels.x / width as f32, -pixels.y / height as f32))
    }

    /// The horizontal field of view of a perspective lens, in radians.
    pub fn fov_x(&self) -> f32 {
        atan2(self.right, 1.0) - atan2(self.left, 1.0)
    }

    /// As [`checked`](Self::checked), but a mirror image is allowed.
    pub(crate) fn renderable(self) -> Checked<Self> {
        let Self { near, far, .. } = self.unflipped().checked()?;
        Ok(self.with_edges([self.left, self.right, self.bottom, self.top]).clipped(near, far))
    }

    fn with_window(self, center: Vec2, half_size: Vec2) -> Self {
        let (min, max) = (center - half_size, center + half_size);
        self.with_edges([min.x, max.x, min.y, max.y])
    }

    /// Edges that are not finite close the window, so that the lens is refused and holds no NaN.
    fn with_edges(self, edges: [f32; 4]) -> Self {
        let is_finite = edges.iter().all(|edge| edge.is_finite());
        let [left, right, bottom, top] = edges.map(|edge| edge.flush().keep(is_finite));
        Self { left, right, bottom, top, ..self }
    }
}

fn positive(value: f32) -> f32 {
    Lane::max(value, 0.0_f32)
}

/// The offset in pixels, within ±0.5, for one frame of temporal antialiasing: the Halton sequence
/// in bases 2 and 3, repeated every `period` frames.
pub fn jitter(frame: u32, period: u32) -> Vec2 {
    let index = frame.checked_rem(period).unwrap_or(0) + 1;
    vec2(radical_inverse::<2>(index) - 0.5, radical_inverse::<3>(index) - 0.5)
}

/// The digits of `index`, mirrored about the point.
fn radical_inverse<const BASE: u32>(mut index: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    while index > 0 {
        weight /= BASE as f32;
        sum += weight * (index % BASE) as f32;
        index /= BASE;
    }
    sum
}
