//! Sixteen slots as rows: their generations, their phases, and each word of their states.

use super::SnapshotError::{self, InvalidState};
use super::layout::{Layout, is_saved_phase};
use super::rows::{GROUP, Row, RowSums, load, store};
use crate::batch::Block;
use crate::lane::{Bits, Lane, Mask, Record};
use crate::rig::driver::phase;
use crate::rig::{Rig, checked_record};

/// The words of the states of these blocks that are written.
#[inline(always)]
fn used_words<R: Rig, L: Lane>(blocks: &[Block<R, L>]) -> usize {
    let used =
        |block: &Block<R, L>| R::used_words(&block.cameras.state, !block.cameras.phase.is(0));
    blocks.iter().map(used).max().unwrap_or(0)
}

/// The rows that the blocks of one group take.
#[inline(always)]
pub(super) fn row_count<R: Rig, L: Lane>(blocks: &[Block<R, L>]) -> usize {
    2 + usize::from(R::IS_TRIMMED) + used_words(blocks)
}

/// Writes the blocks of one group. With no `rows`, it only sums them.
#[inline]
pub(super) fn write<R: Rig, L: Lane>(blocks: &[Block<R, L>], rows: &mut [Row], all: &mut RowSums) {
    let used = used_words(blocks);
    for (block, first) in blocks.iter().zip((0..).step_by(L::WIDTH)) {
        let (mut rows, mut sums) = (rows.iter_mut(), all.part::<L>(first));
        let mut push = |words: L::Bits| {
            sums.add(words);
            rows.next().into_iter().for_each(|row| store::<L>(row, first, words));
        };
        let phase = block.cameras.phase & L::Bits::splat(!phase::UNCONFIGURED);
        push(block.generation);
        push(phase);
        if R::IS_TRIMMED {
            push(L::Bits::splat(used as u32));
        }
        // A vacant slot gives zeros, whatever it last held.
        let (live, mut left) = (!phase.is(0), used);
        block.cameras.state.words(&mut |words| {
            if !R::IS_TRIMMED || left > 0 {
                left -= 1;
                push(L::from_bits(words).keep(live).to_bits());
            }
        });
        all.set_part(first, sums);
    }
}

/// The rows of one group.
pub(super) struct Group<'a> {
    generations: &'a Row,
    phases: &'a Row,
    /// The words of a state past these are zero.
    pub states: &'a [Row],
}

impl<'a> Group<'a> {
    /// Takes the first group off `rows`.
    #[inline(always)]
    pub fn take(rows: &mut &'a [Row], layout: Layout) -> Result<Self, SnapshotError> {
        let [generations, phases, rest @ ..] = *rows else { return Err(InvalidState) };
        let (whole, mut rest) = (layout.words.ok_or(InvalidState)?, rest);
        let mut used = whole;
        if layout.is_trimmed {
            let counts = rest.split_off_first().filter(|row| **row == [row[0]; GROUP]);
            used = u32::from_le_bytes(counts.ok_or(InvalidState)?[0]) as usize;
        }
        let (states, after) =
            rest.split_at_checked(used).filter(|_| used <= whole).ok_or(InvalidState)?;
        *rows = after;
        Ok(Self { generations, phases, states })
    }

    /// The generations and the phases of the block whose first lane is at `first`.
    #[inline(always)]
    pub fn heads<L: Lane>(&self, first: usize) -> (L::Bits, L::Bits) {
        (load::<L>(self.generations, first), load::<L>(self.phases, first))
    }

    /// Gives each word of that block's states in turn.
    #[inline(always)]
    pub fn words<L: Lane>(&self, first: usize) -> impl FnMut() -> L::Bits {
        let mut rows = self.states.iter();
        move || rows.next().map_or(Record::ZEROED, |row| load::<L>(row, first))
    }

    /// Refuses what no cameras of today's version of a rig could have written.
    #[inline]
    pub fn check<R: Rig, L: Lane>(&self) -> Result<(), SnapshotError> {
        let (mut good, mut used) = (L::Mask::ALL, 0);
        for first in (0..GROUP).step_by(L::WIDTH) {
            let (generation, phase) = self.heads::<L>(first);
            let (state, valid) = checked_record::<L, R::State<L>, _>(|| self.words::<L>(first));
            let vacant = phase.is(0);
            let mut any = L::Bits::ZEROED;
            if vacant.any() {
                self.states.iter().for_each(|row| any = any | load::<L>(row, first));
            }
            good &=
                !generation.is(0) & vacant.select(any.is(0), valid & is_saved_phase::<L>(phase));
            used = used.max(R::used_words(&state, !vacant));
        }
        (good.all() && used == self.states.len()).then_some(()).ok_or(InvalidState)
    }
}
