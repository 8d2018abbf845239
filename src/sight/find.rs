//! The subjects in one camera's frustum: first rows of the grid in lanes, then subjects in lanes.

use super::columns::{lanes_before, set_bits, words};
use super::found::Found;
use super::grid::{Grid, Sorted, whole};
use super::volumes::Volumes;
use crate::lane::{Bits, Lane, MAX_WIDTH, Mask, Record, compress};
use crate::math::{Vec3, vec3};

/// What rounding may cost the test of a subject, for each metre of its distance and size.
const ROUNDING: f32 = 4e-6;
/// The runs that are scanned in one go.
const RUNS: usize = 2 * MAX_WIDTH;

/// Some of the sorted subjects. Other rows may share a run's buckets.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    row: f32,
}

/// One camera: its lane of the volumes, and the subject that it ignores.
pub(super) struct Looker<'a, L: Lane> {
    pub volumes: &'a Volumes<L>,
    pub lane: usize,
    pub own: u32,
}

impl<L: Lane> Looker<'_, L> {
    /// Its own value, in every lane.
    #[inline(always)]
    fn of<T: Record<L>>(&self, values: &T) -> T {
        T::splat(values.lane(self.lane))
    }

    /// How far along each row, from the eye, a centre may be and still pass.
    #[inline(always)]
    fn stretch(&self, row: L, row_height: f32) -> (L, L) {
        let (volumes, reach) = (self.volumes, self.of(&self.volumes.reach));
        let middle = row * row_height - self.of(&volumes.place.y);
        let gap = (middle.abs() - self.of(&volumes.half_row)).max(0.0);
        let half_chord = ((reach + gap) * (reach - gap)).max(0.0).sqrt();
        let (mut back, mut ahead) = (L::splat(f32::MAX), L::splat(f32::MAX));
        for bound in &volumes.bounds {
            let shift = middle * self.of(&bound.slope);
            (back, ahead) =
                (back.min(shift + self.of(&bound.low)), ahead.min(shift + self.of(&bound.high)));
        }
        (-back.min(half_chord), ahead.min(half_chord))
    }
}

/// Fills in the subjects and the distances.
#[inline(always)]
pub(super) fn find<L: Lane>(grid: &Grid<'_>, camera: &Looker<'_, L>, found: &mut Found<'_>) {
    let (volumes, cells) = (camera.volumes, &grid.cells);
    let (first_row, along) = (volumes.first_row.lane(camera.lane), camera.of(&volumes.place.x));
    let rows = whole(volumes.last_row.lane(camera.lane) - first_row) as usize + 1;

    found.count = 0;
    if rows > grid.accepted / 4 {
        let all = Run { start: 0, end: grid.accepted as u32, row: 0.0 };
        scan::<L>(&grid.sorted, camera, &[all], true, found);
        return;
    }
    let start = |bucket: u32| words::<f32>(grid.starts, bucket as usize);
    let mut runs = heapless::Vec::<Run, RUNS>::new();
    for first in (0..rows).step_by(L::WIDTH) {
        let row = L::from_fn(|lane| lane as f32) + (first_row + first as f32);
        let (low, high) = camera.stretch(row, cells.row_height);
        let (low, high) = ((low + along).max(cells.min.x), (high + along).min(cells.max.x));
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
            scan::<L>(&grid.sorted, camera, &runs, false, found);
            runs.clear();
        }
    }
}

/// Adds those of the runs that are in the volume, and in their run's row unless `any_row`.
/// The columns are long enough, so it never ends early.
#[inline(never)]
fn scan<L: Lane>(
    sorted: &Sorted<'_>,
    camera: &Looker<'_, L>,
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

    let (eye, any_row) = (camera.of(&camera.volumes.eye), L::Mask::splat(any_row));
    let planes = camera.volumes.planes.each_ref().map(|plane| plane.lane(camera.lane));
    let planes = planes.map(|(normal, offset)| (normal, normal.y.abs(), offset));
    let mut count = found.count;
    let mut keep = |(seen, subjects, distances): (u32, L::Bits, L)| {
        let room = count..count + MAX_WIDTH;
        compress::<L>(subjects, seen, to_subjects.get_mut(room.clone())?.first_chunk_mut()?);
        compress::<L>(distances.to_bits(), seen, to_distances.get_mut(room)?.first_chunk_mut()?);
        count += seen.count_ones() as usize;
        Some(())
    };
    // A block is kept while the next is tested, so that the processor need not wait for it.
    let mut last = (0, Record::ZEROED, L::ZERO);
    for run in runs {
        let (mut first, end) = (run.start as usize, run.end as usize);
        while first < end {
            let block = first..first + L::WIDTH;
            let words =
                |column: &[u32]| Some(L::Bits::gather(column.get(block.clone())?, |word| word));
            let numbers = |column| words(column).map(L::from_bits);
            let center = vec3(numbers(x)?, numbers(y)?, numbers(z)?) - eye;
            let (radius, half, distance) = (numbers(radii)?, numbers(halves)?, center.length());
            let inside = |(normal, tilt, offset): (Vec3, f32, f32)| {
                center.dot(Vec3::splat(normal)) + (half * tilt + offset)
            };
            let [left, right, bottom, top, near, far] = planes;
            let (depth, lean) = (center.dot(Vec3::splat(near.0)), half * near.1);
            let sides = inside(left).min(inside(right)).min(inside(bottom).min(inside(top)));
            let least = sides.min((depth + (lean + near.2)).min((lean + far.2) - depth));
            let subjects = words(sorted.subjects)?;
            let wanted = (numbers(rows)?.equals(run.row) | any_row) & !subjects.is(camera.own);
            let seen = least.at_least((distance + (radius + half)) * -ROUNDING - radius)
                & (distance.at_most(camera.volumes.range) & wanted);

            keep(last)?;
            (last, first) =
                ((seen.bits() & lanes_before::<L>(first, end), subjects, distance), block.end);
        }
    }
    keep(last)?;
    found.count = count;
    Some(())
}
