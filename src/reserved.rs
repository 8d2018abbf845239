//! A list that set-up makes room in, and that a frame only fills.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// A `Vec` can grow on any push, and so can panic. This has no such path, which lets the firmware
/// prove that a frame has none. Set-up reserves the most that it can hold, and tests check that.
#[derive(Clone, Debug)]
pub(crate) struct Reserved<T>(Vec<T>);

impl<T> Reserved<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Makes room for so many items in all.
    pub fn reserve(&mut self, items: usize) {
        self.0.reserve(items.saturating_sub(self.len()));
    }

    /// As [`reserve`](Self::reserve), but says whether there was memory.
    pub fn try_reserve(&mut self, items: usize) -> bool {
        self.0.try_reserve(items.saturating_sub(self.len())).is_ok()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        debug_assert!(self.len() < self.0.capacity(), "set-up reserved too little");
        if self.len() < self.0.capacity() {
            self.0.push(item);
        }
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        items.into_iter().for_each(|item| self.push(item));
    }

    pub fn insert(&mut self, place: usize, item: T) {
        self.push(item);
        move_last_first(self.get_mut(place..).unwrap_or_default());
    }

    /// Removes the first `count` items.
    pub fn remove_first(&mut self, count: usize) {
        let mut places = 0..;
        if count > 0 {
            self.retain(|_| places.next() >= Some(count));
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// As `rotate_right(1)`, which can panic.
pub(crate) fn move_last_first<T>(items: &mut [T]) {
    if let [others @ .., last] = items {
        others.iter_mut().for_each(|item| core::mem::swap(item, last));
    }
}

impl<T> Default for Reserved<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Reserved<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Reserved<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<'a, T> IntoIterator for &'a Reserved<T> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Reserved<T> {
    type Item = &'a mut T;
    type IntoIter = core::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
