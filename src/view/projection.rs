//! View and projection matrices for each graphics API.

use super::{Axes, Matrix, View};
use crate::math::Vec3;

/// A graphics API, which fixes the range of depth and the direction of Y in clip space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Api {
    /// Depth from -1 to 1, +Y up. After `glClipControl(.., GL_ZERO_TO_ONE)`, take `Direct3D`.
    OpenGl,
    /// Depth from 0 to 1, +Y up.
    Direct3D,
    /// Depth from 0 to 1, +Y up.
    Metal,
    /// Depth from 0 to 1, +Y up.
    Wgpu,
    /// Depth from 0 to 1, +Y down. With a viewport of negative height, take `Direct3D`.
    Vulkan,
}

/// How distance maps to depth. An orthographic lens has no infinite form, and keeps its far plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Depth {
    /// The near plane has the lowest depth, and the far plane has 1.
    Finite,
    /// The near plane has the lowest depth, and infinity has 1.
    Infinite,
    /// The near plane has 1, and the far plane the lowest depth.
    Reversed,
    /// The near plane has 1, and infinity the lowest depth.
    ReversedInfinite,
}

/// The conventions of a renderer's matrices.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ClipSpace {
    /// The graphics API.
    pub api: Api,
    /// The mapping of depth.
    pub depth: Depth,
    /// The axes and unit of the world that the matrices are applied to. View space has the same
    /// unit and handedness: +X right, +Y up, and -Z ahead if right-handed or +Z if left-handed.
    pub axes: Axes,
}

impl ClipSpace {
    /// Matrices for a world in this library's own axes.
    pub const fn new(api: Api, depth: Depth) -> Self {
        Self { api, depth, axes: Axes::NATIVE }
    }

    /// Matrices for a world in an engine's axes and unit.
    #[must_use]
    pub const fn axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// The depths of the near and the far plane.
    fn depths(self) -> (f32, f32) {
        let lowest = if self.api == Api::OpenGl { -1.0 } else { 0.0 };
        match self.depth {
            Depth::Finite | Depth::Infinite => (lowest, 1.0),
            Depth::Reversed | Depth::ReversedInfinite => (1.0, lowest),
        }
    }

    /// The Z of the direction of view, in view space.
    fn ahead(self) -> f32 {
        if self.axes.is_left_handed() { 1.0 } else { -1.0 }
    }
}

impl View {
    /// The matrix from the world to view space.
    pub fn view_matrix(&self, clip: ClipSpace) -> Matrix {
        let (pose, unit) = (self.pose(), clip.axes.units_per_metre());
        let basis = pose.rotation.basis();
        let row = |axis: Vec3| {
            let Vec3 { x, y, z } = clip.axes.direction_to_engine(axis);
            [x, y, z, -axis.dot(pose.position) * unit]
        };
        let rows = [
            row(basis.right),
            row(basis.up),
            row(basis.forward * clip.ahead()),
            [0.0, 0.0, 0.0, 1.0],
        ];
        Matrix { columns: rows }.transposed()
    }

    /// The matrix from view space to clip space.
    pub fn projection(&self, clip: ClipSpace) -> Matrix {
        let (lens, unit, ahead) = (self.lens(), clip.axes.units_per_metre(), clip.ahead());
        let y_sign = if clip.api == Api::Vulkan { -1.0 } else { 1.0 };
        let (center, half) = (lens.center(), lens.half_size());
        let (x_scale, y_scale) = (1.0 / half.x, y_sign / half.y);
        let (x_shift, y_shift) = (-center.x * x_scale, -center.y * y_scale);
        let (near, far, span) = (lens.near, lens.far, lens.far - lens.near);
        let (at_near, at_far) = clip.depths();

        if lens.orthographic {
            let columns = [
                [x_scale / unit, 0.0, 0.0, 0.0],
                [0.0, y_scale / unit, 0.0, 0.0],
                [0.0, 0.0, ahead * (at_far - at_near) / span / unit, 0.0],
                [x_shift, y_shift, (at_near * far - at_far * near) / span, 1.0],
            ];
            return Matrix { columns };
        }

        // Depth is `at_infinity + slope / distance`.
        let (at_infinity, slope) = match clip.depth {
            Depth::Infinite | Depth::ReversedInfinite => (at_far, (at_near - at_far) * near),
            Depth::Finite | Depth::Reversed => {
                ((at_far * far - at_near * near) / span, (at_near - at_far) * far * near / span)
            }
        };
        let columns = [
            [x_scale, 0.0, 0.0, 0.0],
            [0.0, y_scale, 0.0, 0.0],
            [x_shift * ahead, y_shift * ahead, at_infinity * ahead, ahead],
            [0.0, 0.0, slope * unit, 0.0],
        ];
        Matrix { columns }
    }

    /// The matrix from the world to clip space.
    pub fn view_projection(&self, clip: ClipSpace) -> Matrix {
        self.projection(clip).after(self.view_matrix(clip))
    }
}
