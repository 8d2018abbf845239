//! Subjects counting-sorted into the rows of a grid, so that a stretch of a row is one run.
//!
//! A cell's bucket is `(row · stride + column) mod buckets`. A compact crowd has a bucket for each
//! cell. A scattered one shares them, so memory does not grow with the ground that it covers.

use super::columns::{padded, take};
use super::subject::{Capsule, Packed, Subject};
use crate::lane::{Bits, Lane, ROUNDER, Record};
use crate::math::{Vec3, vec3};

/// The disc that a camera's range covers then meets eight rows at most.
const ROWS_IN_RANGE: f32 = 3.45;
/// In a dense crowd, a square of one row's height holds about this many.
const SUBJECTS_IN_SQUARE: f32 = 8.0;
const COLUMNS_IN_SQUARE: f32 = 4.0;
/// The bucket of a subject that was refused.
const REJECTED: u32 = u32::MAX;

/// Where the cells are. Its vectors are in grid axes: along a row, across the rows, and the third.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    /// The world axis of each grid axis.
    axes: [usize; 3],
    /// The bounds of the subjects' centres.
    pub min: Vec3,
    pub max: Vec3,
    pub row_height: f32,
    rows_a_metre: f32,
    columns_a_metre: f32,
    stride: u32,
    /// The key of the lowest corner.
    corner: u32,
    /// A power of two.
    pub buckets: u32,
}

impl Cells {
    fn new(min: Vec3, max: Vec3, count: usize, range: f32) -> Self {
        // The grid lies on the ground, unless the crowd is a wall or a tower.
        let size = max - min;
        let axes = match size.y > Lane::min(size.x, size.z) {
            true if size.z <= size.x && size.z < range => [0, 1, 2],
            true if size.x < range => [2, 1, 0],
            _ => [0, 2, 1],
        };
        let (min, max) = (permuted(min, axes), permuted(max, axes));
        let (size, share) = ((max - min).xy().flush(), SUBJECTS_IN_SQUARE / count.max(1) as f32);
        let by_density = Lane::max((size.x * size.y * share).sqrt(), size.largest() * share);
        // Cells are numbered in an `f32`, which rounds to whole numbers under 2²².
        let finest = Lane::max((-min).max(max).xy().largest() * 2e-6, 1e-3_f32);
        let row_height = Lane::max(Lane::min(by_density, range / ROWS_IN_RANGE), finest);
        let mut cells = Self {
            axes,
            min,
            max,
            row_height,
            rows_a_metre: 1.0 / row_height,
            columns_a_metre: COLUMNS_IN_SQUARE / row_height,
            stride: 0,
            corner: 0,
            buckets: buckets(count) as u32,
        };
        let columns = cells.column(max.x) - cells.column(min.x) + 1.0;
        let fits = columns * (cells.row(max.y) - cells.row(min.y) + 1.0) <= cells.buckets as f32;
        // A step of the golden ratio spreads rows evenly.
        cells.stride =
            if fits { columns as u32 } else { (cells.buckets as f32 * 0.618_034) as u32 | 1 };
        cells.corner = cells.bucket(cells.row(min.y), cells.column(min.x));
        cells
    }

    #[inline(always)]
    pub fn in_grid_axes<L: Lane>(&self, world: Vec3<L>) -> Vec3<L> {
        permuted(world, self.axes)
    }

    /// A row's number is that of its middle, in row heights from the origin.
    #[inline(always)]
    pub fn row<L: Lane>(&self, across: L) -> L {
        (across * self.rows_a_metre).nearest_whole()
    }

    #[inline(always)]
    pub fn column<L: Lane>(&self, along: L) -> L {
        (along * self.columns_a_metre).nearest_whole()
    }

    #[inline(always)]
    pub fn bucket<L: Lane>(&self, row: L, column: L) -> L::Bits {
        let key = whole(row).wrapping_mul(L::Bits::splat(self.stride)).wrapping_add(whole(column));
        key.wrapping_add(L::Bits::splat(self.corner.wrapping_neg()))
            & L::Bits::splat(self.buckets.wrapping_sub(1))
    }
}

/// A whole number under 2²² as an integer.
#[inline(always)]
pub(super) fn whole<L: Lane>(number: L) -> L::Bits {
    (number + ROUNDER).to_bits().wrapping_add(L::Bits::splat(ROUNDER.to_bits().wrapping_neg()))
}

#[inline(always)]
fn permuted<L: Lane>(Vec3 { x, y, z }: Vec3<L>, axes: [usize; 3]) -> Vec3<L> {
    let axis = |index: usize| match axes[index] {
        0 => x,
        1 => y,
        _ => z,
    };
    vec3(axis(0), axis(1), axis(2))
}

const fn buckets(count: usize) -> usize {
    (2 * count).next_power_of_two()
}

/// The columns of the subjects, in order of bucket.
#[derive(Clone, Copy)]
pub(super) struct Sorted<'a> {
    /// Those of a [`Packed`].
    pub shapes: [&'a [u32]; 5],
    pub subjects: &'a [u32],
    pub rows: &'a [u32],
}

#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub cells: Cells,
    /// Where each bucket starts in the sorted columns, and where the last ends.
    pub starts: &'a [u32],
    pub sorted: Sorted<'a>,
    /// The number of sorted subjects, which are those that were accepted.
    pub accepted: usize,
    /// The largest radius and half length of any.
    pub radius: f32,
    pub half: f32,
    /// The shape and the bucket of each subject, in the caller's order.
    shapes: &'a [Packed],
    buckets: &'a [u32],
}

impl<'a> Grid<'a> {
    pub const fn words(count: usize) -> usize {
        6 * count + 7 * padded(count) + buckets(count) + 2
    }

    /// `memory` has the [`words`](Self::words) for `count` subjects.
    pub fn new(
        subjects: &mut dyn Iterator<Item = Subject>,
        count: usize,
        range: f32,
        mut memory: &'a mut [u32],
    ) -> Self {
        let shapes: &mut [Packed] = take(&mut memory, 5 * count).as_chunks_mut().0;
        let homes = take(&mut memory, count);
        let (mut min, mut max) = (Vec3::from([f32::MAX; 3]), Vec3::from([f32::MIN; 3]));
        let (mut radius, mut half, mut accepted) = (0.0_f32, 0.0_f32, 0);
        for (shape, home) in shapes.iter_mut().zip(&mut *homes) {
            (*shape, *home) = ([0; _], REJECTED);
            if let Some(capsule) = subjects.next().and_then(Subject::checked) {
                (min, max) = (min.min(capsule.center), max.max(capsule.center));
                (radius, half) = (Lane::max(radius, capsule.radius), Lane::max(half, capsule.half));
                (*shape, *home, accepted) = (capsule.packed(), 0, accepted + 1);
            }
        }
        if accepted == 0 {
            (min, max) = (Vec3::ZERO, Vec3::ZERO);
        }
        let cells = Cells::new(min, max, accepted, range);
        let place = |&[x, y, z, ..]: &Packed| {
            cells.in_grid_axes::<f32>([x, y, z].map(f32::from_bits).into())
        };

        // Counts go two places up. Summed they are the starts, one place up, which filling moves
        // on to the ends, and those are the starts in their own places.
        let starts = take(&mut memory, cells.buckets as usize + 2);
        starts.fill(0);
        for (shape, home) in shapes.iter().zip(&mut *homes).filter(|(_, home)| **home != REJECTED) {
            let place = place(shape);
            *home = cells.bucket(cells.row(place.y), cells.column(place.x));
            starts.get_mut(*home as usize + 2).into_iter().for_each(|count| *count += 1);
        }
        let mut sum = 0;
        for start in &mut *starts {
            sum += *start;
            *start = sum;
        }

        let mut columns = [(); 7].map(|()| take(&mut memory, padded(accepted)));
        columns
            .iter_mut()
            .for_each(|column| column.iter_mut().skip(accepted).for_each(|word| *word = 0));
        for (subject, (shape, &home)) in (0..).zip(shapes.iter().zip(&*homes)) {
            let start = starts.get_mut(1..).and_then(|starts| starts.get_mut(home as usize));
            let Some(start) = start else { continue };
            let [x, y, z, radius, half] = *shape;
            let words = [x, y, z, radius, half, subject, cells.row(place(shape).y).to_bits()];
            for (column, word) in columns.iter_mut().zip(words) {
                column.get_mut(*start as usize).into_iter().for_each(|place| *place = word);
            }
            *start += 1;
        }

        let [sorted @ .., subjects, rows] = columns.map(|column| &*column);
        let sorted = Sorted { shapes: sorted, subjects, rows };
        Self { cells, starts, sorted, accepted, radius, half, shapes, buckets: homes }
    }

    /// The number of subjects, with those that were refused.
    pub const fn len(&self) -> usize {
        self.shapes.len()
    }

    #[inline]
    pub fn has(&self, subject: usize) -> bool {
        self.buckets.get(subject).is_some_and(|&bucket| bucket != REJECTED)
    }

    /// The shapes of the subjects that `subject` gives for each lane.
    #[inline(always)]
    pub fn capsules<L: Lane>(&self, subjects: L::Bits) -> Capsule<L> {
        Capsule::from_fn(|lane| *self.shapes.get(subjects.lane(lane) as usize).unwrap_or(&[0; _]))
    }

    /// The shape of one subject, in every lane.
    #[inline(always)]
    pub fn capsule<L: Lane>(&self, subject: u32) -> Capsule<L> {
        let Capsule { center, radius, half } = self.capsules::<f32>(subject);
        Capsule { center: Vec3::splat(center), radius: L::splat(radius), half: L::splat(half) }
    }
}
