//! What every kind of snapshot shares: a header, a body of little-endian words, and a checksum.
//!
//! To restore, read the whole body once to check it, then again from a clone to apply it.

use core::slice::IterMut;

use super::rows::{GROUP, Row, RowSums};
use super::{SnapshotError, VERSION};
use crate::checksum::Checksum;
use crate::lane::Record;
use crate::rig::SavedState;

type Word = [u8; 4];

const MAGIC: Word = *b"VRIG";
/// The magic, the version, the tag and the length of the body.
const HEADER_WORDS: usize = 4;
const CHECKSUM_WORDS: usize = 2;
/// From this format on, the third word of a body counts the rows that follow it.
pub(super) const WITH_ROWS: u32 = 3;

/// The word that stands for a kind of snapshot: the 32-bit FNV-1a hash of its name.
pub(crate) const fn tag(name: &str) -> u32 {
    let (mut hash, mut bytes) = (0x811c_9dc5_u32, name.as_bytes());
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
    }
    hash
}

/// The bytes that a snapshot with a body of so many words takes.
pub(crate) const fn framed_size(body_words: usize) -> usize {
    body_words.saturating_add(HEADER_WORDS + CHECKSUM_WORDS).saturating_mul(4)
}

/// The words of a point in `f64`.
pub(crate) fn split(point: [f64; 3]) -> [[u32; 2]; 3] {
    point.map(f64::to_bits).map(|bits| [bits as u32, (bits >> 32) as u32])
}

pub(crate) fn joined(words: [[u32; 2]; 3]) -> [f64; 3] {
    words.map(|[low, high]| f64::from_bits(u64::from(high) << 32 | u64::from(low)))
}

/// Something that can be saved.
pub(crate) trait Body {
    /// The [`tag`] of its name.
    const TAG: u32;
    /// The latest format that has this body.
    const VERSION: u32 = 1;

    /// The format that it is written in.
    fn version(&self) -> u32 {
        Self::VERSION
    }

    /// How many words [`write`](Self::write) gives.
    fn words(&self) -> usize;

    fn write(&self, writer: &mut Writer<'_>);
}

/// Writes a snapshot at the start of `buffer`, and gives its size in bytes.
pub(crate) fn save(body: &impl Body, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
    let needed = framed_size(body.words());
    write(body, buffer.get_mut(..needed).ok_or(SnapshotError::BufferTooSmall { needed })?);
    Ok(needed)
}

/// As [`save`], for a body that can be shorter than its `room`. Zeros fill the rest, so that peers
/// can compare whole buffers.
pub(crate) fn save_within(
    room: usize,
    body: &impl Body,
    buffer: &mut [u8],
) -> Result<usize, SnapshotError> {
    let buffer = buffer.get_mut(..room).ok_or(SnapshotError::BufferTooSmall { needed: room })?;
    let size = save(body, buffer)?;
    buffer.get_mut(size..).unwrap_or_default().fill(0);
    Ok(size)
}

/// The checksum that a whole snapshot ends with.
pub(crate) fn checksum_of(snapshot: &[u8]) -> u64 {
    snapshot.last_chunk().copied().map_or(0, u64::from_le_bytes)
}

/// The checksum that a snapshot would end with.
pub(crate) fn hash(body: &impl Body) -> u64 {
    write(body, &mut [])
}

fn write<B: Body>(body: &B, buffer: &mut [u8]) -> u64 {
    let mut writer = Writer { room: buffer.as_chunks_mut().0.iter_mut(), checksum: Checksum::NEW };
    writer.record(&[u32::from_le_bytes(MAGIC), body.version(), B::TAG, body.words() as u32]);
    body.write(&mut writer);
    let Checksum(checksum) = writer.checksum;
    writer.record(&[checksum as u32, (checksum >> 32) as u32]);
    checksum
}

/// Takes the words of a body. With no room, it only hashes them.
pub(crate) struct Writer<'a> {
    room: IterMut<'a, [u8; 4]>,
    checksum: Checksum,
}

impl Writer<'_> {
    #[inline]
    pub fn word(&mut self, word: u32) {
        self.checksum.add(word);
        if let Some(bytes) = self.room.next() {
            *bytes = word.to_le_bytes();
        }
    }

    #[inline]
    pub fn record<T: Record<f32>>(&mut self, record: &T) {
        record.words(&mut |word| self.word(word));
    }

    /// The first `count` words of a record, after that number.
    pub fn trimmed<T: Record<f32>>(&mut self, record: &T, count: usize) {
        trimmed(record, count, &mut |word| self.word(word));
    }

    /// So many rows, after that number. `fill` has no room for them if this only hashes.
    pub(super) fn rows(&mut self, count: usize, fill: impl FnOnce(&mut [Row], &mut RowSums)) {
        self.word(count as u32);
        let room = core::mem::take(&mut self.room).into_slice();
        let (rows, rest) = room.split_at_mut_checked(count * GROUP).unwrap_or_default();
        let mut sums = RowSums::NEW;
        fill(rows.as_chunks_mut().0, &mut sums);
        sums.add_to(&mut self.checksum);
        self.room = rest.iter_mut();
    }
}

/// Gives `count`, and then so many of a record's first words.
pub(crate) fn trimmed<T: Record<f32>>(record: &T, mut count: usize, sink: &mut dyn FnMut(u32)) {
    sink(count as u32);
    record.words(&mut |word| {
        if count > 0 {
            count -= 1;
            sink(word);
        }
    });
}

/// The first three words of a body that has rows, those rows, and the words after them.
fn around_rows(body: &[Word]) -> Option<(&[Word; 3], &[Row], &[Word])> {
    let (head @ [.., count], rest) = body.split_first_chunk::<3>()?;
    let words = (u32::from_le_bytes(*count) as usize).checked_mul(GROUP)?;
    let (rows, tail) = rest.split_at_checked(words)?;
    Some((head, rows.as_chunks().0, tail))
}

/// Gives the words of a body whose header and checksum are good.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    pub(super) body: SavedState<'a>,
    size: usize,
    /// The format that it was written in.
    pub version: u32,
}

impl<'a> Reader<'a> {
    /// Checks the snapshot at the start of `bytes`. What follows it is ignored.
    pub fn open<B: Body>(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        if bytes.iter().zip(MAGIC).any(|(byte, magic)| *byte != magic) {
            return Err(SnapshotError::NotASnapshot);
        }
        let (words, _) = bytes.as_chunks();
        let (header, rest) = words.split_first_chunk().ok_or(SnapshotError::Truncated)?;
        let header: [u32; HEADER_WORDS] = header.map(u32::from_le_bytes);
        let [_, version, found_tag, length] = header;
        if version > if found_tag == B::TAG { B::VERSION } else { VERSION } {
            return Err(SnapshotError::Newer { version });
        }
        let Some((body, [low, high, ..])) = rest.split_at_checked(length as usize) else {
            return Err(SnapshotError::Truncated);
        };

        let mut checksum = Checksum::NEW;
        header.into_iter().for_each(|word| checksum.add(word));
        let mut plain = body;
        if version >= WITH_ROWS {
            let (head, rows, tail) = around_rows(body).ok_or(SnapshotError::Corrupt)?;
            head.iter().for_each(|word| checksum.add(u32::from_le_bytes(*word)));
            RowSums::of(rows).add_to(&mut checksum);
            plain = tail;
        }
        plain.iter().for_each(|word| checksum.add(u32::from_le_bytes(*word)));
        let [low, high] = [low, high].map(|word| u64::from(u32::from_le_bytes(*word)));
        if checksum.0 != high << 32 | low || version == 0 {
            return Err(SnapshotError::Corrupt);
        }
        let reader = Self {
            body: SavedState { unread: body, spoiled: false },
            size: framed_size(body.len()),
            version,
        };
        (found_tag == B::TAG).then_some(reader).ok_or(SnapshotError::Mismatch)
    }

    #[inline]
    pub fn word(&mut self) -> Result<u32, SnapshotError> {
        self.record()
    }

    /// A record with exactly the bits that were saved, if it is finite and valid for its type.
    #[inline]
    pub fn record<T: Record<f32>>(&mut self) -> Result<T, SnapshotError> {
        self.body.read().ok_or(SnapshotError::InvalidState)
    }

    /// What [`Writer::rows`] wrote. An earlier format has none.
    pub(super) fn rows(&mut self) -> Result<&'a [Row], SnapshotError> {
        if self.version < WITH_ROWS {
            return Ok(&[]);
        }
        let words = (self.word()? as usize).saturating_mul(GROUP);
        let parts = self.body.unread.split_at_checked(words).ok_or(SnapshotError::InvalidState)?;
        self.body.unread = parts.1;
        Ok(parts.0.as_chunks().0)
    }

    /// Passes over the next word if it is this `tag`, and says so.
    #[cfg(feature = "director")]
    pub fn skip(&mut self, tag: u32) -> bool {
        self.body.unread.first() == Some(&tag.to_le_bytes()) && self.word().is_ok()
    }

    #[cfg(feature = "director")]
    pub fn is_at_end(&self) -> bool {
        self.body.unread.is_empty()
    }

    /// The size of the whole snapshot in bytes, if all of its body has been read.
    pub fn finish(self) -> Result<usize, SnapshotError> {
        self.body.unread.is_empty().then_some(self.size).ok_or(SnapshotError::InvalidState)
    }
}
