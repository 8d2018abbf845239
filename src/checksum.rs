//! A hash of words, for snapshots, the self-test and telling configs apart.

use crate::lane::Record;

/// A running hash of words. Each step is a bijection, so a change to one word always shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Checksum(pub u64);

impl Checksum {
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    pub const NEW: Self = Self(Self::MULTIPLIER);

    #[cfg(feature = "director")]
    pub fn of(record: &impl Record<f32>) -> u64 {
        let mut checksum = Self::NEW;
        checksum.add_all(record);
        checksum.0
    }

    #[inline]
    pub const fn add(&mut self, word: u32) {
        self.0 = (self.0 ^ word as u64).wrapping_mul(Self::MULTIPLIER).rotate_left(29);
    }

    #[inline]
    pub fn add_all(&mut self, record: &impl Record<f32>) {
        record.words(&mut |word| self.add(word));
    }
}
