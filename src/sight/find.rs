//! The subjects in one camera's frustum: first rows of the grid in lanes, then subjects in lanes.

use super::columns::{lanes_before, set_bits, words};
use super::found::Found;
use super::grid::{Grid, Sorted, whole};
use crate::lane::{Bits, Lane, MAX_WIDTH, Mask, Record, compress};
use crate::math::{Vec3, vec3};
use crate::view::{Plane, View};

/// What rounding may cost the test of a subject, for each metre of its distance and size.
const ROUNDING: f32 = 4e-6;
/// The same for the test of a row, which must pass all that the test of a subject does.
const ROW_ROUNDING: f32 = 2e-5;
/// The same for a row's place, for each metre from the world's origin.
const PLACE_ROUNDING: f32 = 1e-6;

/// The runs that are scanned in one go.
const RUNS: usize = 2 * MAX_WIDTH;

/// What a subject is tested against. The planes are measured from the eye.
struct Volume {
    eye: Vec3,
    planes: [Plane; 6],
    range: f32,
    own: u32,
}

/// Some of the sorted subjects. Other rows may share a run's buckets.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    row: f32,
}

/// Fills in the subjects and the distances.
#[inline(never)]
pub(super) fn find<L: Lane>(
    grid: &Grid<'_>,
    view: &View,
    own: u32,
    range: f32,
    found: &mut Found<'_>,
) {
    let (eye, planes) = (view.pose().position, view.frustum().planes_from_eye());
    let (volume, cells) = (Volume { eye, planes, range, own }, &grid.cells);
    let (eye, reach) = (cells.in_grid_axes(eye), reach(grid, view, range));
    let row_at = |across: f32| cells.row(Lane::clamp(across, cells.min.y, cells.max.y));
    let first_row = row_at(eye.y - reach);
    let rows = whole(row_at(eye.y + reach) - first_row) as usize + 1;

    found.count = 0;
    if rows > grid.accepted / 4 {
        let all = Run { start: 0, end: grid.accepted as u32, row: 0.0 };
        scan::<L>(&grid.sorted, &volume, &[all], true, found);
        return;
    }
    let start = |bucket: u32| words::<f32>(grid.starts, bucket as usize);
    let mut runs = heapless::Vec::<Run, RUNS>::new();
    for first in (0..rows).step_by(L::WIDTH) {
        let row = L::from_fn(|lane| lane as f32) + (first_row + first as f32);
        let (low, high) = stretch(grid, &volume, reach, row);
        let (low, high) = ((low + eye.x).max(cells.min.x), (high + eye.x).min(cells.max.x));
        let crossed = low.at_most(high).bits() & lanes_before::<L>(first, rows);
        let (low, high) = (cells.column(low), cells.column(high));
        let (buckets, lengths) = (cells.bucket(row, low), whole(high - low + 1.0));
        // There is room for two runs from each lane.
        for lane in set_bits(crossed) {
            let (row, bucket) = (row.lane(lane), buckets.lane(lane));
            let end = bucket + lengths.lane(lane).min(cells.buckets);
            let _ =
                runs.push(Run { start: start(bucket), end: start(end.min(cells.buckets)), row });
            if end > cells.buckets {
                let _ = runs.push(Run { start: 0, end: start(end - cells.buckets), row });
            }
        }
        if first + L::WIDTH >= rows || runs.len() + 2 * L::WIDTH > RUNS {
            scan::<L>(&grid.sorted, &volume, &runs, false, found);
            runs.clear();
        }
    }
}

/// A distance from the eye beyond which no centre passes the range and the planes.
#[inline(always)]
fn reach(grid: &Grid<'_>, view: &View, range: f32) -> f32 {
    let lens = view.lens();
    let widest = |low: f32, high: f32| Lane::max(low.abs(), high.abs());
    let spread = 1.0 + widest(lens.left, lens.right) + widest(lens.bottom, lens.top);
    let depth = lens.far + 3.0 * (grid.radius + grid.half);
    let corner = if lens.orthographic { depth + spread } else { depth * spread };
    Lane::min(range, corner * 1.01) * (1.0 + ROW_ROUNDING) + 1e-6
}

/// How far along each row, from the eye, a centre may be and still pass.
///
/// With `(u, v, w)` in grid axes, a plane passes only `n.x·u ≥ -(n.y·v + n.z·w + offset + size)`,
/// for the best `v` in the row, the best `w` in the crowd and the largest size of a subject.
#[inline(always)]
fn stretch<L: Lane>(grid: &Grid<'_>, volume: &Volume, reach: f32, row: L) -> (L, L) {
    let (cells, eye) = (&grid.cells, grid.cells.in_grid_axes(volume.eye));
    let middle = row * cells.row_height - eye.y;
    let half = cells.row_height * 0.5 + (eye.y.abs() + reach + cells.row_height) * PLACE_ROUNDING;
    let third = [Lane::max(cells.min.z - eye.z, -reach), Lane::min(cells.max.z - eye.z, reach)];
    let size = grid.radius + (reach + grid.radius + grid.half + cells.row_height) * ROW_ROUNDING;

    let gap = (middle.abs() - half).max(0.0);
    let mut high = ((gap + reach) * (L::splat(reach) - gap)).max(0.0).sqrt();
    let mut low = -high;
    for plane in &volume.planes {
        let normal = cells.in_grid_axes(plane.normal);
        let best = normal.y.abs() * half + Lane::max(normal.z * third[0], normal.z * third[1]);
        let slack = best + plane.offset + (size + plane.normal.y.abs() * grid.half);
        let bound = (middle * normal.y + slack) / Lane::max(normal.x.abs(), 1e-6_f32);
        // The other side is left where it is, without a branch that could not be predicted.
        let rises = L::splat(normal.x).greater(0.0);
        low = rises.select(low.max(-bound), low);
        high = rises.select(high, high.min(bound));
    }
    (low, high)
}

/// Adds those of the runs that are in the volume, and in their run's row unless `any_row`.
/// The columns are long enough, so it never ends early.
#[inline(never)]
fn scan<L: Lane>(
    sorted: &Sorted<'_>,
    volume: &Volume,
    runs: &[Run],
    any_row: bool,
    found: &mut Found<'_>,
) -> Option<()> {
    // With one length for all, one check serves each block.
    let length = sorted.subjects.len();
    let [x, y, z, radii, halves] = sorted.shapes.map(|column| column.get(..length));
    let (x, y, z, radii, halves, rows) = (x?, y?, z?, radii?, halves?, sorted.rows.get(..length)?);
    let (to_subjects, to_distances) =
        (found.subjects.get_mut(..length)?, found.distances.get_mut(..length)?);

    let (eye, any_row) = (Vec3::<L>::splat(volume.eye), L::Mask::splat(any_row));
    let planes = volume.planes.map(|it| (it.normal, it.normal.y.abs(), it.offset));
    let mut count = found.count;
    for run in runs {
        let (mut first, end) = (run.start as usize, run.end as usize);
        while first < end {
            let block = first..first + L::WIDTH;
            let words =
                |column: &[u32]| Some(L::Bits::gather(column.get(block.clone())?, |word| word));
            let numbers = |column| words(column).map(L::from_bits);
            let center = vec3(numbers(x)?, numbers(y)?, numbers(z)?) - eye;
            let (radius, half, distance) = (numbers(radii)?, numbers(halves)?, center.length());
            let inside = |&(normal, tilt, offset): &(Vec3, f32, f32)| {
                center.dot(Vec3::splat(normal)) + (half * tilt + offset)
            };
            let [first_plane, planes @ ..] = &planes;
            let mut least = inside(first_plane);
            for plane in planes {
                least = least.min(inside(plane));
            }
            let subjects = words(sorted.subjects)?;
            let seen = (least + radius).at_least((distance + (radius + half)) * -ROUNDING)
                & distance.at_most(volume.range)
                & (numbers(rows)?.equals(run.row) | any_row)
                & !subjects.is(volume.own);

            let seen = seen.bits() & lanes_before::<L>(first, end);
            let room = count..count + MAX_WIDTH;
            compress::<L>(subjects, seen, to_subjects.get_mut(room.clone())?.first_chunk_mut()?);
            compress::<L>(distance.to_bits(), seen, to_distances.get_mut(room)?.first_chunk_mut()?);
            (first, count) = (block.end, count + seen.count_ones() as usize);
        }
    }
    found.count = count;
    Some(())
}
