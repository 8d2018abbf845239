//! The words of a snapshot, read back as records.

use crate::lane::{Bits, Lane, Mask, Record};
use crate::limits::MAX_STATE;

/// The words of a state as an earlier version saved them, for [`Rig::upgrade`](super::Rig::upgrade).
#[derive(Clone, Debug)]
pub struct SavedState<'a> {
    pub(crate) unread: &'a [[u8; 4]],
    /// A record was there, and was not valid.
    pub(crate) spoiled: bool,
}

impl SavedState<'_> {
    /// The next record, with exactly the bits that were saved. There is none if the words run
    /// out, or if it is not finite and valid for its type.
    pub fn read<T: Record<f32>>(&mut self) -> Option<T> {
        let (words, rest) = self.unread.split_at_checked(T::WORDS)?;
        self.unread = rest;
        let (record, valid) = checked_record::<f32, T, _>(|| {
            let mut words = words.iter();
            move || words.next().copied().map_or(0, u32::from_le_bytes)
        });
        self.spoiled |= !valid;
        valid.then_some(record)
    }
}

/// A record with exactly the bits that were saved, and the lanes in which it is finite and valid
/// for its type. Each call of `saved` starts the words again.
///
/// A debug build makes a call for each word. Inlined, they take a tenth of its time to compile.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn checked_record<L: Lane, T: Record<L>, Next: FnMut() -> L::Bits>(
    saved: impl Fn() -> Next,
) -> (T, L::Mask) {
    let (mut first, mut again) = (saved(), saved());
    let record = T::from_words(&mut || next::<L>(&mut first));
    let mut valid = L::Mask::ALL;
    let cleaned = record.cleaned(MAX_STATE, &mut valid);
    cleaned.words(&mut |word| compare::<L>(word, &mut again, &mut valid));
    (record, valid)
}

#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn next<L: Lane>(saved: &mut impl FnMut() -> L::Bits) -> L::Bits {
    saved()
}

/// Clears `valid` where a `clean` word is not the next saved one, but for rounding.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn compare<L: Lane>(clean: L::Bits, saved: &mut impl FnMut() -> L::Bits, valid: &mut L::Mask) {
    let saved = saved();
    // Cleaning mends a rotation that has drifted. No saved one needs more than rounding.
    let is_near = (L::from_bits(clean) - L::from_bits(saved)).abs().at_most(1e-4);
    // No clean number has the bits of 1, so those are a truth value, which must be exact.
    *valid &= clean.same(saved) | (is_near & !clean.is(1));
}
