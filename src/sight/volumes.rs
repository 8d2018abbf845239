//! What a subject and a row of the grid are tested against, with a camera in each lane.

use super::grid::Grid;
use super::watcher::Watcher;
use crate::lane::{Lane, Mask, Record};
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::Vec3;
use crate::view::{Lens, Pose, planes_of};

/// What rounding may cost the test of a row, for each metre of its reach. A row must pass all that
/// the test of a subject does.
const ROUNDING: f32 = 2e-5;
/// The same for a row's place, for each metre from the world's origin.
const PLACE_ROUNDING: f32 = 1e-6;
/// Farther than any bound of a row.
const UNBOUNDED: f32 = 1e30;

/// What one plane leaves of a row whose middle is `v` from the eye: the part from
/// `-(v·slope + low)` to `v·slope + high` along it. One of the two ends is unbounded.
#[derive(Clone, Copy)]
pub(super) struct Bound<L> {
    pub slope: L,
    pub low: L,
    pub high: L,
}

pub(super) struct Volumes<L: Lane> {
    pub valid: L::Mask,
    pub eye: Vec3<L>,
    /// The normal and the offset from the eye: left, right, bottom, top, near and far.
    pub planes: [(Vec3<L>, L); 6],
    pub range: f32,

    /// The eye in grid axes.
    pub place: Vec3<L>,
    /// No centre that passes the range and the planes is farther from the eye.
    pub reach: L,
    /// The rows within that reach, and half the height of one, with room for rounding.
    pub first_row: L,
    pub last_row: L,
    pub half_row: L,
    pub bounds: [Bound<L>; 6],
}

impl<L: Lane> Volumes<L> {
    #[inline(never)]
    pub fn new(grid: &Grid<'_>, range: f32, cameras: &[Watcher]) -> Self {
        let (cells, mut valid) = (&grid.cells, L::Mask::ALL);
        let pose = Pose::<L>::gather(cameras, |it| &it.pose).cleaned(MAX_STATE, &mut valid);
        let lens = Lens::<L>::gather(cameras, |it| &it.lens).unflipped();
        let lens = lens.cleaned(MAX_COORDINATE, &mut valid);
        let (planes, place) = (planes_of(pose.rotation, &lens), cells.in_grid_axes(pose.position));

        let widest = |low: L, high: L| low.abs().max(high.abs());
        let spread = widest(lens.left, lens.right) + widest(lens.bottom, lens.top) + 1.0;
        let depth = lens.far + 3.0 * (grid.radius + grid.half);
        let corner = lens.orthographic.select(depth + spread, depth * spread);
        let reach = (corner * 1.01).min(range) * (1.0 + ROUNDING) + 1e-6;
        let row_at = |across: L| cells.row(across.clamp(cells.min.y, cells.max.y));

        // With (u, v, w) in grid axes, a plane passes only n.x·u ≥ -(n.y·v + n.z·w + offset + size),
        // for the best v in the row, the best w in the crowd and the largest size of a subject.
        let half_row =
            (place.y.abs() + reach + cells.row_height) * PLACE_ROUNDING + cells.row_height * 0.5;
        let third = [(-place.z + cells.min.z).max(-reach), (-place.z + cells.max.z).min(reach)];
        let size = (reach + (grid.radius + grid.half + cells.row_height)) * ROUNDING + grid.radius;
        let mut bounds = [Bound { slope: L::ZERO, low: L::ZERO, high: L::ZERO }; 6];
        for (bound, &(in_world, offset)) in bounds.iter_mut().zip(&planes) {
            let normal = cells.in_grid_axes(in_world);
            let best = normal.y.abs() * half_row + (normal.z * third[0]).max(normal.z * third[1]);
            let scale = L::ONE / normal.x.abs().max(1e-6);
            let end = (best + offset + (size + in_world.y.abs() * grid.half)) * scale;
            let (rises, unbounded) = (normal.x.greater(0.0), L::splat(UNBOUNDED));
            let (low, high) = rises.select((end, unbounded), (unbounded, end));
            *bound = Bound { slope: normal.y * scale, low, high };
        }
        let (first_row, last_row) = (row_at(place.y - reach), row_at(place.y + reach));
        Self {
            valid,
            eye: pose.position,
            planes,
            range,
            place,
            reach,
            first_row,
            last_row,
            half_row,
            bounds,
        }
    }
}
