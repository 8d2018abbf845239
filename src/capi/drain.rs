//! Unpacking the outputs of a batch into the engine's own memory.

use core::ops::Range;

use super::array::{Strided, lanes};
use super::game_axes::GameAxes;
use super::mirror::Mirror;
use super::placed::BUILT_EFFECTS;
use crate::batch::Outputs;
use crate::convert::Spatial;
use crate::effect::Chain;
use crate::lane::{Lane, Native, Record, spilled, unpack_at};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

pub struct Drain<'a, 'b> {
    pub axes: GameAxes,
    /// What each shot goes through first.
    pub chain: Option<&'a mut Chain<'b, Native>>,
    pub poses: Option<Strided>,
    pub columns: Option<[*mut f32; 7]>,
    pub shots: Option<Strided>,
    pub statuses: Option<Strided>,
    pub slots: Range<usize>,
}

const SHOT_WORDS: usize = size_of::<<Shot as Mirror>::Raw>() / 4;

impl Drain<'_, '_> {
    /// Writes all but the shots.
    #[inline(always)]
    fn write_poses<L: Lane>(&self, slots: &Range<usize>, pose: [L; 7], status: Status<L>) {
        let used = lanes(slots).min(L::WIDTH);
        // SAFETY: a batch writes only slots under `count`, which each array was checked to hold.
        unsafe {
            if let Some(poses) = self.poses {
                let poses = poses.from(slots.start);
                unpack_at(pose, |lane| (lane < used).then(|| poses.at::<f32>(lane)));
            }
            if let Some(columns) = &self.columns {
                for (column, values) in columns.iter().zip(pose) {
                    let column = column.add(self.slots.start + slots.start);
                    (0..used).for_each(|lane| column.add(lane).write(values.lane(lane)));
                }
            }
            if let Some(statuses) = self.statuses {
                let statuses = statuses.from(slots.start);
                (0..used).for_each(|lane| statuses.at::<u32>(lane).write(status.lane(lane).bits()));
            }
        }
    }

    /// Out of line, so that a native step pays one branch for it.
    #[inline(never)]
    fn write_exported_poses<L: Lane>(&self, slots: Range<usize>, pose: Pose<L>, status: Status<L>) {
        let Pose { position: p, rotation: q } =
            self.axes.back().map_or(pose, |how| how.value(pose));
        self.write_poses(&slots, [p.x, p.y, p.z, q.x, q.y, q.z, q.w], status);
    }

    #[inline(always)]
    fn write_shots<L: Lane>(&self, slots: Range<usize>, shot: &[L; SHOT_WORDS], status: Status<L>) {
        let [x, y, z, i, j, k, w, ..] = *shot;
        self.write_poses(&slots, [x, y, z, i, j, k, w], status);
        let Some(shots) = self.shots.map(|shots| shots.from(slots.start)) else { return };
        for row in 0..SHOT_WORDS.div_ceil(4) {
            // The last row overlaps the one before, so as to end with the struct.
            let first = (4 * row).min(SHOT_WORDS - 4);
            let Some(&words) = shot.get(first..).and_then(<[L]>::first_chunk) else { return };
            L::to_rows(words, |lane, row| {
                if lane < lanes(&slots) {
                    // SAFETY: as for the poses, and the row is within a shot.
                    unsafe { shots.at::<f32>(lane).add(first).cast::<[f32; 4]>().write(row) };
                }
            });
        }
    }
}

impl crate::batch::Sealed for Drain<'_, '_> {}

impl Outputs for Drain<'_, '_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>) {
        // With one use of the whole shot, LLVM works it out only there.
        if self.shots.is_some() || (BUILT_EFFECTS != 0 && self.chain.is_some()) {
            return self.write_whole(slots, spilled(&(*shot, status)));
        }
        self.write_poses_in_axes(slots, shot.pose, status);
    }
}

impl Drain<'_, '_> {
    /// One copy serves every rig.
    #[inline(never)]
    fn write_whole<L: Lane>(&mut self, slots: Range<usize>, mut output: (Shot<L>, Status<L>)) {
        if let Some(chain) = self.chain.as_mut().filter(|_| BUILT_EFFECTS != 0) {
            chain.step_any(slots.clone(), &mut output);
        }
        let (shot, status) = &mut output;
        if self.shots.is_none() {
            return self.write_poses_in_axes(slots, shot.pose, *status);
        }
        self.axes.back().into_iter().for_each(|how| shot.convert(how));
        self.write_shots(slots, &words_of(shot), *status);
    }

    #[inline(always)]
    fn write_poses_in_axes<L: Lane>(&self, slots: Range<usize>, pose: Pose<L>, status: Status<L>) {
        let Pose { position: p, rotation: q } = pose;
        match self.axes.back() {
            None => self.write_poses(&slots, [p.x, p.y, p.z, q.x, q.y, q.z, q.w], status),
            Some(_) => self.write_exported_poses(slots, spilled(&pose), spilled(&status)),
        }
    }
}

#[inline(always)]
fn words_of<L: Lane>(shot: &Shot<L>) -> [L; SHOT_WORDS] {
    let mut words = [L::ZERO; SHOT_WORDS];
    let mut places = words.iter_mut();
    shot.words(&mut |word| places.next().map_or((), |place| *place = L::from_bits(word)));
    words
}
