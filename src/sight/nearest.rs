//! The nearest subjects of a list. `core`'s sorts can panic.

use super::columns::{numbers, store, words};
use super::found::Found;
use crate::lane::{Bits, Lane, Record};

/// Up to this many blocks, comparing all pairs in lanes is faster than a heap.
const FEW_BLOCKS: usize = 32;

/// Two columns, as one list of keys. The bits of a distance are in the order of its value.
struct Keys<'a>(&'a mut [u32], &'a mut [u32]);

impl Keys<'_> {
    #[inline(always)]
    fn get(&self, place: usize) -> u64 {
        let word = |column: &[u32]| u64::from(column.get(place).copied().unwrap_or(0));
        word(self.0) << 32 | word(self.1)
    }

    #[inline(always)]
    fn set(&mut self, place: usize, key: u64) {
        if let (Some(distance), Some(subject)) = (self.0.get_mut(place), self.1.get_mut(place)) {
            (*distance, *subject) = ((key >> 32) as u32, key as u32);
        }
    }

    /// Puts `key` at or under `place`, in a heap of `size` keys with the farthest on top.
    #[inline(always)]
    fn sink(&mut self, key: u64, mut place: usize, size: usize) {
        while 2 * place + 1 < size {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(size - 1));
            let child = if self.get(right) > self.get(left) { right } else { left };
            if self.get(child) < key {
                break;
            }
            self.set(place, self.get(child));
            place = child;
        }
        self.set(place, key);
    }

    /// Moves the farthest of the heap to `place`, whose key joins the heap.
    #[inline(always)]
    fn exchange(&mut self, place: usize, size: usize) {
        let key = self.get(place);
        self.set(place, self.get(0));
        self.sink(key, 0, size);
    }
}

/// Brings the `kept` nearest to the front, in order. On a tie the lower subject is first.
#[inline]
pub(super) fn sort<L: Lane>(found: &mut Found<'_>, kept: usize) {
    if found.count <= FEW_BLOCKS * L::WIDTH { by_rank::<L>(found) } else { by_heap(found, kept) }
}

/// Puts each subject after the number of those that come before it.
#[inline(never)]
fn by_rank<L: Lane>(found: &mut Found<'_>) {
    // The boxes come later, so their columns can hold a copy. A subject's number fits an `f32`.
    let (count, [subjects, distances, ..]) = (found.count, &mut found.edges);
    store(found.subjects, count, L::ZERO);
    store(found.distances, count, L::ZERO);
    for first in (0..count).step_by(L::WIDTH) {
        store(subjects, first, words::<L>(found.subjects, first).to_float());
        store(distances, first, numbers::<L>(found.distances, first));
    }
    for first in (0..count).step_by(L::WIDTH) {
        let (subject, distance) = (numbers::<L>(subjects, first), numbers::<L>(distances, first));
        let mut rank = L::Bits::ZEROED;
        for (&other, &its_distance) in subjects.iter().zip(&**distances).take(count) {
            let (other, its_distance) = (f32::from_bits(other), f32::from_bits(its_distance));
            let is_before = distance.greater(its_distance)
                | (distance.equals(its_distance) & subject.greater(other));
            rank = rank.wrapping_add(L::from_bits(L::Bits::splat(1)).keep(is_before).to_bits());
        }
        for lane in 0..L::WIDTH.min(count - first) {
            let key = u64::from(distance.lane(lane).to_bits()) << 32
                | u64::from(subject.lane(lane) as u32);
            Keys(found.distances, found.subjects).set(rank.lane(lane) as usize, key);
        }
    }
}

fn by_heap(found: &mut Found<'_>, kept: usize) {
    let mut keys = Keys(found.distances, found.subjects);
    for place in (0..kept / 2).rev() {
        keys.sink(keys.get(place), place, kept);
    }
    for place in kept..found.count {
        if kept > 0 && keys.get(place) < keys.get(0) {
            keys.exchange(place, kept);
        }
    }
    for size in (1..kept).rev() {
        keys.exchange(size, size);
    }
}
