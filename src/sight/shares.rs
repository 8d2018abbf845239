//! The share of a subject that others leave visible, by rays through points of its box.

use super::columns::{lanes_before, numbers, set_bits, store, words};
use super::config::SAMPLES;
use super::found::Found;
use super::grid::Grid;
use super::report::on_screen;
use super::subject::Rays;
use crate::effect::Sweep;
use crate::lane::{Lane, Mask, Record};
use crate::math::{Rect, Vec2, Vec3, vec2};
use crate::view::View;

/// The points, from 0 to 1 across a box and up it: a lattice in which each has a row and a column
/// of its own. They are in bit-reversed order, so that the first few are spread evenly too.
const LATTICE: [[u32; SAMPLES]; 2] = {
    let (mut points, mut index) = ([[0; SAMPLES]; 2], 0);
    while index < SAMPLES {
        let column = index.reverse_bits() >> (usize::BITS - SAMPLES.ilog2());
        points[0][index] = ((column as f32 + 0.5) / SAMPLES as f32).to_bits();
        points[1][index] = ((((column * 7 + 3) % SAMPLES) as f32 + 0.5) / SAMPLES as f32).to_bits();
        index += 1;
    }
    points
};

/// A subject is at least this thick for each metre of its distance, so that a ray finds a point.
const THINNEST: f32 = 1e-5;

/// The rays of one camera. Each is linear in its screen position, and starts on the near plane.
pub(super) struct Sampler {
    eye: Vec3,
    /// At the centre of the screen, and what a unit to the right and a unit up add.
    origin: [Vec3; 3],
    step: [Vec3; 3],
    near: f32,
    far: f32,
}

/// The points of one subject.
pub(super) struct Samples {
    window: Rect,
    /// The steps from the near plane to the subject.
    entries: [u32; SAMPLES],
    /// A bit for each point that is on the subject, and for each of those that no other hides.
    covered: u32,
    pub clear: u32,
}

impl Samples {
    pub fn share(&self) -> f32 {
        self.clear.count_ones() as f32 / self.covered.count_ones().max(1) as f32
    }
}

impl Sampler {
    pub fn new(view: &View) -> Self {
        let (basis, lens) = (view.pose().rotation.basis(), view.lens());
        let [right, up, forward] = [basis.right, basis.up, basis.forward].map(Vec3::flush);
        let (center, half) = (lens.center().flush(), lens.half_size());
        let (aside, right, up) = (right * center.x + up * center.y, right * half.x, up * half.y);
        let (origin, step) = if lens.orthographic {
            ([aside + forward * lens.near, right, up], [forward, Vec3::ZERO, Vec3::ZERO])
        } else {
            let step = [aside + forward, right, up].map(Vec3::flush);
            (step.map(|step| step * lens.near), step)
        };
        let (eye, origin) = (view.pose().position, origin.map(Vec3::flush));
        Self { eye, origin, step, near: lens.near, far: lens.far }
    }

    /// The rays through the points of a box, from the point `first` on, measured from the eye.
    #[inline(always)]
    fn rays<L: Lane>(&self, window: Rect, first: usize) -> Rays<L> {
        let point = vec2(numbers::<L>(&LATTICE[0], first), numbers(&LATTICE[1], first));
        let screen = Vec2::splat(window.min) + Vec2::splat(window.max - window.min) * point;
        let at = |[center, right, up]: [Vec3; 3]| {
            (Vec3::splat(center) + Vec3::splat(right) * screen.x + Vec3::splat(up) * screen.y)
                .flush()
        };
        Rays::new(at(self.origin), at(self.step))
    }

    /// Tries the subject at `place` against each that may be in front of it.
    #[inline(never)]
    pub fn sample<L: Lane>(&self, grid: &Grid<'_>, found: &Found<'_>, place: usize) -> Samples {
        let mut samples = Samples { window: Rect::ZEROED, entries: [0; _], covered: 0, clear: 0 };
        let Some(window) = on_screen(found.boxes(place)) else { return samples };
        let capsule =
            |place| grid.capsule::<L>(words::<f32>(found.subjects, place)).relative_to(self.eye);
        let mut own = capsule(place);
        own.radius = own
            .radius
            .max(((own.half + numbers::<f32>(found.distances, place)) * THINNEST).max(1e-6));

        let (mut blocks, mut deepest) = (heapless::Vec::<_, SAMPLES>::new(), L::ZERO);
        for first in (0..SAMPLES).step_by(L::WIDTH) {
            let rays = self.rays::<L>(window, first);
            let entry = own.entry(&rays).flush();
            let covered = entry.at_most(self.far - self.near);
            store(&mut samples.entries, first, entry);
            samples.covered |= covered.bits() << first;
            deepest = deepest.max(entry.keep(covered));
            // There is room for a block of each point.
            let _ = blocks.push((rays, entry));
        }
        (samples.window, samples.clear) = (window, samples.covered);
        let back =
            (0..L::WIDTH).fold(0.0, |back, lane| Lane::max(back, deepest.lane(lane))) + self.near;

        for first in (0..found.count).step_by(L::WIDTH) {
            let Rect { min, max } = found.boxes::<L>(first);
            let overlaps = min.x.at_most(window.max.x)
                & max.x.at_least(window.min.x)
                & min.y.at_most(window.max.y)
                & max.y.at_least(window.min.y)
                & numbers::<L>(found.fronts, first).less(back);
            let others = set_bits(overlaps.bits() & lanes_before::<L>(first, found.count));
            for other in others.map(|lane| first + lane).filter(|&other| other != place) {
                let other = capsule(other);
                for (block, (rays, entry)) in blocks.iter().enumerate() {
                    samples.clear &= !(other.entry(rays).less(*entry).bits() << (block * L::WIDTH));
                }
                if samples.clear == 0 {
                    return samples;
                }
            }
        }
        samples
    }

    /// The ray to one of a subject's points, in the world.
    pub fn sweep(&self, samples: &Samples, point: usize) -> Sweep {
        let Rays { origin, step, .. } = self.rays::<f32>(samples.window, point);
        Sweep {
            origin: (self.eye + origin).flush(),
            direction: step.direction_or(Vec3::Z).flush(),
            length: numbers::<f32>(&samples.entries, point) * step.length(),
            radius: 0.0,
        }
    }
}
