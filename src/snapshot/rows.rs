//! Rows of one word for each of 16 slots, which lanes write, read and hash with no transpose.

use crate::checksum::Checksum;
use crate::lane::{Bits, F32x16, Lane, Record};

/// The slots of a row. It is the widest lane, so that every width gives the same bytes.
pub(super) const GROUP: usize = 16;

pub(super) type Row = [[u8; 4]; GROUP];

/// A block's part of a row. `first` is the place of its first lane.
#[inline(always)]
pub(super) fn load<L: Lane>(row: &Row, first: usize) -> L::Bits {
    let part = row.get(first % GROUP..).and_then(|rest| rest.get(..L::WIDTH));
    part.map_or(Record::ZEROED, |part| L::from_fn(|lane| f32::from_le_bytes(part[lane])).to_bits())
}

#[inline(always)]
pub(super) fn store<L: Lane>(row: &mut Row, first: usize, words: L::Bits) {
    if let Some(part) = row.get_mut(first % GROUP..).and_then(|rest| rest.get_mut(..L::WIDTH)) {
        for (lane, bytes) in part.iter_mut().enumerate() {
            *bytes = words.lane(lane).to_le_bytes();
        }
    }
}

/// Two running sums of the words in each lane. No multiplication waits for another.
#[derive(Clone, Copy)]
pub(super) struct Sums<L: Lane>([L::Bits; 2]);

impl<L: Lane> Sums<L> {
    /// m = w·K,  a' = rotl(a, 7) + (m ^ m >> 15),  b' = b + a'
    #[inline(always)]
    pub fn add(&mut self, words: L::Bits) {
        let [turning, total] = self.0;
        let mixed = words.wrapping_mul(L::Bits::splat(0x9e37_79b1));
        let turned = turning.shift_left(7) | turning.shift_right(25);
        let turning = turned.wrapping_add(mixed ^ mixed.shift_right(15));
        self.0 = [turning, total.wrapping_add(turning)];
    }
}

/// The [`Sums`] of all 16 places.
pub(super) struct RowSums([Row; 2]);

impl RowSums {
    pub const NEW: Self = Self([[[0; 4]; GROUP]; 2]);

    pub fn of(rows: &[Row]) -> Self {
        let mut all = Self::NEW;
        let mut sums = all.part::<F32x16>(0);
        rows.iter().for_each(|row| sums.add(load::<F32x16>(row, 0)));
        all.set_part(0, sums);
        all
    }

    #[inline(always)]
    pub fn part<L: Lane>(&self, first: usize) -> Sums<L> {
        Sums([load::<L>(&self.0[0], first), load::<L>(&self.0[1], first)])
    }

    #[inline(always)]
    pub fn set_part<L: Lane>(&mut self, first: usize, Sums([turning, total]): Sums<L>) {
        store::<L>(&mut self.0[0], first, turning);
        store::<L>(&mut self.0[1], first, total);
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        self.0.as_flattened().iter().for_each(|word| checksum.add(u32::from_le_bytes(*word)));
    }
}
