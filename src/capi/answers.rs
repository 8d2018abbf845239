//! The engine's physics, for the collision of a batch with effects.

use core::ffi::c_void;
use core::ops::Range;

use super::array::Strided;
use super::fault::{ERROR_VALUE, Outcome, require};
use super::game_axes::GameAxes;
use crate::effect::{Physics, Sweep, Timing};
use crate::lane::{Lane, Native, Record};
use crate::math::{Vec3, vec3};

pub type Cast = Option<unsafe extern "C" fn(*mut c_void, usize, *const Sweep) -> f32>;

#[derive(Clone, Copy)]
pub struct Answers {
    pub axes: GameAxes,
    /// The slot at index 0.
    pub first: usize,
    pub user: *mut c_void,
    pub cast: Cast,
    pub anchors: Option<Strided>,
    pub hits: Option<Strided>,
    pub sweeps: Option<Strided>,
}

impl Answers {
    pub fn is_unused(&self) -> bool {
        self.cast.is_none() && [self.anchors, self.hits, self.sweeps].iter().all(Option::is_none)
    }

    /// Those of `slots`, with the first at index 0.
    pub fn of(&self, slots: &Range<usize>) -> Outcome<Self> {
        let is_late = self.sweeps.is_some();
        require(self.hits.is_some() == is_late, ERROR_VALUE, "hits", "given along with `sweeps`")?;
        require(
            !is_late || self.cast.is_none(),
            ERROR_VALUE,
            "cast",
            "null if there are `sweeps`",
        )?;
        let has_physics = self.anchors.is_none() || self.cast.is_some();
        require(has_physics, ERROR_VALUE, "anchors", "given along with `cast`")?;
        let cut = |array| Strided::cut(array, slots);
        Ok(Self {
            anchors: cut(self.anchors)?,
            hits: cut(self.hits)?,
            sweeps: cut(self.sweeps)?,
            first: slots.start,
            ..*self
        })
    }
}

/// The number at `word` of each slot's item.
#[inline(always)]
fn column(array: Option<Strided>, slots: &Range<usize>, word: usize) -> Native {
    Native::from_fn(|lane| match array.filter(|_| lane < slots.len()) {
        // SAFETY: a batch asks only for slots that the array was checked to hold.
        Some(array) => unsafe { array.at::<f32>(slots.start + lane).add(word).read() },
        None => 0.0,
    })
}

impl Physics<Native> for Answers {
    fn timing(&self) -> Timing {
        Timing::of(self.sweeps.is_some(), self.anchors.is_some())
    }

    fn hits(&self, slots: Range<usize>) -> Native {
        let hits = column(self.hits, &slots, 0);
        self.axes.how().map_or(hits, |how| how.hit(hits))
    }

    fn ask(&mut self, slots: Range<usize>, sweeps: &Sweep<Native>) {
        let mut items = [Sweep::ZEROED; Native::WIDTH];
        self.axes.export(*sweeps).unpack(&mut items);
        for (slot, item) in slots.zip(items) {
            // SAFETY: as for the hits.
            self.sweeps.inspect(|array| unsafe { array.at::<Sweep>(slot).write(item) });
        }
    }

    fn anchors(&self, slots: Range<usize>) -> Vec3<Native> {
        let part = |word| column(self.anchors, &slots, word);
        self.axes.import(vec3(part(0), part(1), part(2)))
    }

    fn cast(&mut self, slot: usize, sweep: &Sweep) -> f32 {
        let Some(cast) = self.cast else { return f32::INFINITY };
        // SAFETY: the header asks for a function of this type that does not unwind.
        let hit = unsafe { cast(self.user, self.first + slot, &self.axes.export(*sweep)) };
        self.axes.how().map_or(hit, |how| how.hit(hit))
    }
}
