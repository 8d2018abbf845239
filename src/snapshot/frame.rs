//! What every kind of snapshot shares: a header, a body of little-endian words, and a checksum.
//!
//! To restore, read the whole body once to check it, then again from a clone to apply it.

use core::slice::IterMut;

use super::{SnapshotError, VERSION};
use crate::lane::Record;
use crate::rig::SavedState;

const MAGIC: [u8; 4] = *b"VRIG";
/// The magic, the version, the tag and the length of the body.
const HEADER_WORDS: usize = 4;
const CHECKSUM_WORDS: usize = 2;

/// A running hash of words. Each step is a bijection, so a change to one word always shows.
#[derive(Clone, Copy)]
pub(crate) struct Checksum(pub u64);

impl Checksum {
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    pub const NEW: Self = Self(Self::MULTIPLIER);

    #[cfg(feature = "director")]
    pub fn of(record: &impl Record<f32>) -> u64 {
        let mut checksum = Self::NEW;
        record.words(&mut |word| checksum.add(word));
        checksum.0
    }

    #[inline]
    pub const fn add(&mut self, word: u32) {
        self.0 = (self.0 ^ word as u64).wrapping_mul(Self::MULTIPLIER).rotate_left(29);
    }
}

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
    /// The earliest format that has this body.
    const VERSION: u32 = 1;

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

/// The checksum that a snapshot would end with.
pub(crate) fn hash(body: &impl Body) -> u64 {
    write(body, &mut [])
}

fn write<B: Body>(body: &B, buffer: &mut [u8]) -> u64 {
    let mut writer = Writer { room: buffer.as_chunks_mut().0.iter_mut(), checksum: Checksum::NEW };
    writer.record(&[u32::from_le_bytes(MAGIC), B::VERSION, B::TAG, body.words() as u32]);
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
        body.iter().for_each(|word| checksum.add(u32::from_le_bytes(*word)));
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

    /// Passes over so many words, which must all be zero.
    pub fn zeros(&mut self, count: usize) -> Result<(), SnapshotError> {
        let zero = (0..count).all(|_| self.word() == Ok(0));
        zero.then_some(()).ok_or(SnapshotError::InvalidState)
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
