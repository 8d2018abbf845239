//! The nearest subjects of a list, by a heap: `core`'s sorts can panic.

use super::found::Found;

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
pub(super) fn sort(found: &mut Found<'_>, kept: usize) {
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
