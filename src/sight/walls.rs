//! Rays for the game's physics, gathered into batches.

use heapless::Vec;

use super::columns::{numbers, set_bits, store};
use super::report::{MAX_RAYS, Walls};
use super::shares::{Sampler, Samples};
use crate::effect::Sweep;

/// The rays that wait for an answer.
pub(super) struct Questions {
    rays: Vec<Sweep, MAX_RAYS>,
    /// The place in the list of each subject that has some, and how many.
    subjects: Vec<(u32, u8), MAX_RAYS>,
}

impl Questions {
    pub const fn new() -> Self {
        Self { rays: Vec::new(), subjects: Vec::new() }
    }

    pub fn has_room_for(&self, rays: u32) -> bool {
        self.rays.len() + rays as usize <= MAX_RAYS
    }

    /// Adds rays to the first points of a subject that no other hides. There is room for `most`.
    pub fn add(&mut self, sampler: &Sampler, samples: &Samples, place: usize, most: u32) {
        let count = samples.clear.count_ones().min(most);
        if count > 0 && self.subjects.push((place as u32, count as u8)).is_ok() {
            for point in set_bits(samples.clear).take(count as usize) {
                let _ = self.rays.push(sampler.sweep(samples, point));
            }
        }
    }

    /// Casts the rays, and scales each subject's share by that of its rays which got through.
    pub fn ask(&mut self, walls: &mut Walls<'_>, visible: &mut [u32]) {
        let mut blocked = [false; MAX_RAYS];
        if let Some(blocked @ [_, ..]) = blocked.get_mut(..self.rays.len()) {
            walls(&self.rays, blocked);
        }
        let mut answers = blocked.iter();
        for &(place, count) in &self.subjects {
            let clear = answers.by_ref().take(count.into()).filter(|blocked| !**blocked).count();
            let share = numbers::<f32>(visible, place as usize) * (clear as f32 / f32::from(count));
            store(visible, place as usize, share);
        }
        self.rays.clear();
        self.subjects.clear();
    }
}
