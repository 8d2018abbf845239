//! The caller's words as columns, which lanes of any width read and write at any place.

use crate::lane::{Lane, MAX_WIDTH, Record};

/// The most subjects of an index. Their number times the words of each fits in 32 bits.
pub(super) const MAX_SUBJECTS: usize = 1 << 24;

/// The words of a column of `count` items, with room for a block that starts after the last.
pub(super) const fn padded(count: usize) -> usize {
    count + MAX_WIDTH
}

/// Splits `count` words off the front of `memory`, or none if it is too short.
#[inline]
pub(super) fn take<'a>(memory: &mut &'a mut [u32], count: usize) -> &'a mut [u32] {
    memory.split_off_mut(..count).unwrap_or_default()
}

#[inline(always)]
pub(super) fn words<L: Lane>(column: &[u32], first: usize) -> L::Bits {
    let block = column.get(first..).and_then(|rest| rest.get(..L::WIDTH));
    block.map_or(Record::ZEROED, |block| L::Bits::gather(block, |word| word))
}

#[inline(always)]
pub(super) fn numbers<L: Lane>(column: &[u32], first: usize) -> L {
    L::from_bits(words::<L>(column, first))
}

#[inline(always)]
pub(super) fn store<L: Lane>(column: &mut [u32], first: usize, numbers: L) {
    if let Some(block) = column.get_mut(first..).and_then(|rest| rest.get_mut(..L::WIDTH)) {
        numbers.to_bits().scatter(block, |word| word);
    }
}

/// A bit for each lane of the block at `first` that lies before `end`.
#[inline(always)]
pub(super) fn lanes_before<L: Lane>(first: usize, end: usize) -> u32 {
    (1 << end.saturating_sub(first).min(L::WIDTH)) - 1
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(super) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
