//! The snapshot of a batch's blocks. From 16 slots on, each whole group of them goes as rows, and
//! the rest go one by one.

use super::SnapshotError::{self, InvalidState};
use super::frame::{self, Body, Reader, WITH_ROWS, Writer};
use super::group::{self, Group};
use super::layout::{Layout, MOST_SCATTERED_WORDS, Saved};
use super::rows::GROUP;
use crate::batch::Block;
use crate::lane::{Bits, Lane, Mask, Record};
use crate::rig::Rig;
use crate::rig::driver::{Cameras, phase};

/// The most bytes that a snapshot of so many slots of rig `R` takes. A [`Camera`](crate::Camera) has
/// one slot.
pub const fn size<R: Rig>(slots: usize) -> usize {
    let words = slots.saturating_mul(1 + camera_words::<R>());
    frame::framed_size(words.saturating_add(head_words::<R>(slots)))
}

/// The most words that [`Writer::camera`] gives.
pub(crate) const fn camera_words<R: Rig>() -> usize {
    1 + R::IS_TRIMMED as usize + R::State::<f32>::WORDS
}

pub(super) const fn version<R: Rig>(slots: usize) -> u32 {
    let has_rows = slots >= GROUP && R::State::<f32>::WORDS <= MOST_SCATTERED_WORDS;
    if has_rows || R::IS_TRIMMED { WITH_ROWS } else { 1 }
}

pub(super) const fn head_words<R: Rig>(slots: usize) -> usize {
    2 + (version::<R>(slots) == WITH_ROWS) as usize
}

/// How many words a slot takes by itself.
pub(super) fn slot_words<R: Rig>(phase: u32, state: &R::State<f32>) -> usize {
    2 + usize::from(R::IS_TRIMMED) + R::used_words::<f32>(state, phase != 0)
}

impl Writer<'_> {
    /// The phase and the state of one lane. A vacant one gives zeros, whatever it last held.
    pub fn camera<R: Rig, L: Lane>(&mut self, cameras: &Cameras<R, L>, lane: usize) {
        let phase = cameras.phase.lane(lane) & !phase::UNCONFIGURED;
        self.word(phase);
        let state = if phase == 0 { Record::ZEROED } else { cameras.state.lane(lane) };
        match R::IS_TRIMMED {
            true => self.trimmed(&state, R::used_words::<f32>(&state, phase != 0)),
            false => self.record(&state),
        }
    }
}

impl Reader<'_> {
    /// The layout of the states, and the number of slots.
    pub(super) fn slots<R: Rig>(
        &mut self,
        capacity: usize,
    ) -> Result<(Layout, usize), SnapshotError> {
        let (layout, slots) = (Layout::from_word::<R>(self.word()?)?, self.word()? as usize);
        let has_rows = self.version == WITH_ROWS && (slots >= GROUP || R::IS_TRIMMED);
        if self.version > 1 && !has_rows {
            return Err(InvalidState);
        }
        let layout = layout.trimmed_if::<R>(has_rows);
        (slots <= capacity).then_some((layout, slots)).ok_or(SnapshotError::TooManySlots { slots })
    }

    /// Every slot in a snapshot has had a camera.
    pub(super) fn generation(&mut self) -> Result<u32, SnapshotError> {
        Some(self.word()?).filter(|&generation| generation != 0).ok_or(InvalidState)
    }
}

/// The first `slots` of some blocks.
pub(crate) struct Slots<'a, R: Rig, L: Lane> {
    pub blocks: &'a [Block<R, L>],
    pub slots: usize,
}

impl<R: Rig, L: Lane> Slots<'_, R, L> {
    fn groups(&self) -> impl ExactSizeIterator<Item = &[Block<R, L>]> + Clone {
        let count = if self.version() == WITH_ROWS { self.slots / GROUP } else { 0 };
        // `chunks_exact` would divide by a size that the firmware cannot prove is not zero.
        let start = |group: usize| group * (GROUP / L::WIDTH);
        (0..count).map(move |it| self.blocks.get(start(it)..start(it + 1)).unwrap_or_default())
    }

    /// The slots after the groups, each with its block.
    fn rest(&self) -> impl Iterator<Item = (&Block<R, L>, usize)> {
        let slots = self.groups().len() * GROUP..self.slots;
        slots.filter_map(|slot| Some((self.blocks.get(slot / L::WIDTH)?, slot)))
    }
}

impl<R: Rig, L: Lane> Body for Slots<'_, R, L> {
    const TAG: u32 = frame::tag(R::NAME);
    const VERSION: u32 = WITH_ROWS;

    fn version(&self) -> u32 {
        version::<R>(self.slots)
    }

    fn words(&self) -> usize {
        let rest = self.rest().map(|(Block { cameras, .. }, slot)| {
            slot_words::<R>(cameras.phase.lane(slot), &cameras.state.lane(slot))
        });
        let rows: usize = self.groups().map(group::row_count).sum();
        head_words::<R>(self.slots) + rows * GROUP + rest.sum::<usize>()
    }

    #[inline(never)]
    fn write(&self, writer: &mut Writer<'_>) {
        writer.record(&[Layout::word::<R>(), self.slots as u32]);
        if self.version() == WITH_ROWS {
            writer.rows(self.groups().map(group::row_count).sum(), |mut rows, sums| {
                for blocks in self.groups() {
                    let own = rows.split_off_mut(..group::row_count(blocks));
                    group::write(blocks, own.unwrap_or_default(), sums);
                }
            });
        }
        for (block, slot) in self.rest() {
            writer.word(block.generation.lane(slot));
            writer.camera(&block.cameras, slot);
        }
    }
}

/// A snapshot that has been checked whole, so that nothing can stop its restore.
#[derive(Clone)]
pub(crate) struct Checked<'a> {
    reader: Reader<'a>,
    layout: Layout,
    pub slots: usize,
    /// In bytes.
    pub size: usize,
}

impl<'a> Checked<'a> {
    /// Checks the snapshot at the start of `bytes`, for as many blocks as these.
    pub fn new<R: Rig, L: Lane>(
        blocks: &[Block<R, L>],
        bytes: &'a [u8],
    ) -> Result<Self, SnapshotError> {
        let mut reader = Reader::open::<Slots<'_, R, L>>(bytes)?;
        let (layout, slots) = reader.slots::<R>(blocks.len() * L::WIDTH)?;
        let unchecked = Self { reader, layout, slots, size: 0 };
        let size = unchecked.clone().read::<R, L>(None)?;
        Ok(Self { size, ..unchecked })
    }

    /// Restores the blocks, of which so many slots were `used`.
    pub fn restore<R: Rig, L: Lane>(self, blocks: &mut [Block<R, L>], used: usize) {
        // Past the snapshot's end, a slot has never been used.
        (self.slots..used).for_each(|slot| put(blocks, slot, 0, &Record::ZEROED));
        // It was read once already.
        let _ = self.read(Some(blocks));
    }

    /// Checks the slots, or with `blocks` restores them.
    #[inline(never)]
    fn read<R: Rig, L: Lane>(
        self,
        mut blocks: Option<&mut [Block<R, L>]>,
    ) -> Result<usize, SnapshotError> {
        let Self { mut reader, layout, slots, .. } = self;
        let mut rows = reader.rows()?;
        let grouped = if reader.version >= WITH_ROWS { slots - slots % GROUP } else { 0 };
        for start in (0..grouped).step_by(GROUP) {
            let group = Group::take(&mut rows, layout)?;
            match (layout.version == R::STATE_VERSION, blocks.as_deref_mut()) {
                (true, None) => group.check::<R, L>()?,
                (true, Some(blocks)) => put_group(blocks, start, &group),
                (false, blocks) => upgrade_group(blocks, start, &group, layout)?,
            }
        }
        for slot in grouped..slots {
            let (generation, saved) = (reader.generation()?, reader.camera::<R>(layout)?);
            blocks.iter_mut().for_each(|blocks| put(blocks, slot, generation, &saved));
        }
        if rows.is_empty() { reader.finish() } else { Err(InvalidState) }
    }
}

#[inline(always)]
fn put_group<R: Rig, L: Lane>(blocks: &mut [Block<R, L>], start: usize, group: &Group<'_>) {
    let blocks = blocks.iter_mut().skip(start / L::WIDTH);
    for (block, first) in blocks.zip((0..GROUP).step_by(L::WIDTH)) {
        let (generation, phase) = group.heads::<L>(first);
        block.generation = generation;
        block.cameras.phase = waiting::<L>(phase, block.configured.same(generation));
        block.cameras.state = Record::from_words(&mut group.words::<L>(first));
    }
}

/// An earlier version of a state is upgraded slot by slot.
#[cold]
fn upgrade_group<R: Rig, L: Lane>(
    mut blocks: Option<&mut [Block<R, L>]>,
    start: usize,
    group: &Group<'_>,
    layout: Layout,
) -> Result<(), SnapshotError> {
    for place in 0..GROUP {
        let (generation, phase) = group.heads::<f32>(place);
        let mut words = group.states.iter().map(|row| row[place % GROUP]);
        let saved = layout.scattered::<R>(phase, &mut words)?;
        if generation == 0 {
            return Err(InvalidState);
        }
        blocks.iter_mut().for_each(|blocks| put(blocks, start + place, generation, &saved));
    }
    Ok(())
}

#[inline(never)]
fn put<R: Rig, L: Lane>(
    blocks: &mut [Block<R, L>],
    slot: usize,
    generation: u32,
    saved: &Saved<R>,
) {
    if let Some(block) = blocks.get_mut(slot / L::WIDTH) {
        let phase = waiting::<f32>(saved.0, block.configured.lane(slot) == generation);
        block.generation.set_lane(slot, generation);
        block.cameras.phase.set_lane(slot, phase);
        block.cameras.state.set_lane(slot, saved.1);
    }
}

/// A saved phase, with a camera that lacks its config marked as waiting for one.
#[inline(always)]
fn waiting<L: Lane>(phase: L::Bits, has_config: L::Mask) -> L::Bits {
    (has_config | phase.is(0)).select(phase, phase | L::Bits::splat(phase::UNCONFIGURED))
}
