//! The snapshot of a batch with effects: a head, then that of its rigs and of each effect in turn.
//!
//! The head's body is a bit for each effect, and a hash of the checksums of the rest.

use super::stages::{Blocks, BlocksMut, per_stage};
use crate::batch::{Block, Copying};
use crate::checksum::Checksum;
use crate::lane::Lane;
use crate::rig::Rig;
use crate::snapshot::frame::{self, Body, Reader, Writer};
use crate::snapshot::slots::{Checked, Slots};
use crate::snapshot::{self, SnapshotError};

pub(super) const HEAD_SIZE: usize = frame::framed_size(3);

struct Head {
    stages: u32,
    parts: Checksum,
}

impl Head {
    fn add(&mut self, checksum: u64) {
        self.parts.add_all(&[checksum as u32, (checksum >> 32) as u32]);
    }

    fn fields(&self) -> [u32; 3] {
        [self.stages, self.parts.0 as u32, (self.parts.0 >> 32) as u32]
    }
}

impl Body for Head {
    const TAG: u32 = frame::tag("effect-batch");
    const VERSION: u32 = 2;

    fn words(&self) -> usize {
        self.fields().len()
    }

    fn write(&self, writer: &mut Writer<'_>) {
        writer.record(&self.fields());
    }
}

/// The part of each effect that the batch has.
pub(super) type Parts<'a> = [Option<Checked<'a>>; 4];

impl<L: Lane> Blocks<'_, L> {
    /// The head, once it has the checksum of the rigs.
    fn head(&self, rigs: u64) -> Head {
        let stages =
            self.lengths().iter().rev().fold(0, |bits, &blocks| bits << 1 | u32::from(blocks > 0));
        let mut head = Head { stages, parts: Checksum::NEW };
        head.add(rigs);
        head
    }

    /// The most bytes that the head and the effects take.
    pub(super) fn snapshot_size(&self, slots: usize) -> usize {
        fn size<E: Rig, L: Lane>(blocks: &[Block<E, L>], slots: usize) -> usize {
            if blocks.is_empty() { 0 } else { snapshot::size::<E>(slots) }
        }
        let mut total = HEAD_SIZE;
        per_stage!(blocks in [] self => total = total.saturating_add(size(blocks, slots)));
        total
    }

    /// Completes a snapshot whose rigs lie from [`HEAD_SIZE`] to `end`, and gives its size.
    #[inline(never)]
    pub(super) fn save(
        &self,
        slots: usize,
        buffer: &mut [u8],
        mut end: usize,
    ) -> Result<usize, SnapshotError> {
        let last =
            |buffer: &[u8], end: usize| frame::checksum_of(buffer.get(..end).unwrap_or_default());
        let mut head = self.head(last(buffer, end));
        per_stage!(blocks in [] self => if !blocks.is_empty() {
            end += frame::save(&Slots { blocks, slots }, buffer.get_mut(end..).unwrap_or_default())?;
            head.add(last(buffer, end));
        });
        frame::save(&head, buffer).map(|_| end)
    }

    #[inline(never)]
    pub(super) fn state_hash(&self, slots: usize, rigs: u64) -> u64 {
        let mut head = self.head(rigs);
        per_stage!(blocks in [] self => if !blocks.is_empty() {
            head.add(frame::hash(&Slots { blocks, slots }));
        });
        frame::hash(&head)
    }

    /// The head's fields, if it is of these effects, and the bytes after it.
    pub(super) fn open<'a>(&self, bytes: &'a [u8]) -> Result<([u32; 3], &'a [u8]), SnapshotError> {
        let mut reader = Reader::open::<Head>(bytes)?;
        let fields: [u32; 3] = reader.record()?;
        let rest = bytes.get(reader.finish()?..).unwrap_or_default();
        (fields[0] == self.head(0).stages).then_some((fields, rest)).ok_or(SnapshotError::Mismatch)
    }

    /// Checks the parts that follow the `rigs`, with which `bytes` start, and gives where they end.
    #[inline(never)]
    pub(super) fn check<'a>(
        &self,
        fields: [u32; 3],
        rigs: &Checked<'_>,
        bytes: &'a [u8],
    ) -> Result<(Parts<'a>, usize), SnapshotError> {
        let last = |end: usize| frame::checksum_of(bytes.get(..end).unwrap_or_default());
        let (mut parts, mut end, mut head) =
            (Parts::default(), rigs.size, self.head(last(rigs.size)));
        let mut places = parts.iter_mut();
        per_stage!(blocks in [] self => if let Some(place) = places.next().filter(|_| !blocks.is_empty()) {
            end += place.insert(Checked::new(blocks, bytes.get(end..).unwrap_or_default())?).size;
            head.add(last(end));
        });
        if head.fields() != fields {
            return Err(SnapshotError::Corrupt);
        }
        let agree = parts.iter().flatten().all(|part| part.slots == rigs.slots);
        agree.then_some((parts, end)).ok_or(SnapshotError::InvalidState)
    }
}

impl<L: Lane> BlocksMut<'_, L> {
    /// Restores the effects, of which so many slots were `used`.
    #[inline(never)]
    pub(super) fn restore(self, parts: Parts<'_>, used: usize) {
        let mut parts = parts.into_iter();
        per_stage!(blocks in [] self => if let Some(part) = parts.next().flatten() {
            part.restore(blocks, used);
        });
    }

    pub(super) fn copy_from(self, other: &Blocks<'_, L>, copying: Copying) {
        per_stage!(to in [] self, from in [] other => copying.blocks(to, from));
    }
}
