//! Which version of a rig's state a snapshot holds, and how it becomes today's.

use super::SnapshotError::{self, InvalidState, Mismatch, Newer};
use super::frame::Reader;
use crate::lane::{Bits, Lane, Record};
use crate::limits::MAX_STATE;
use crate::rig::driver::phase;
use crate::rig::{Rig, SavedState};

/// The bits of a layout's word that count the state's words. Those above hold its version less one.
const COUNT_BITS: u32 = 24;

/// The most words in a state that is saved as rows, or trimmed. They are gathered on the stack.
pub(super) const MOST_SCATTERED_WORDS: usize = 512;

/// The version of a saved state, and its number of words where the snapshot gives that.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(super) version: u32,
    pub(super) words: Option<usize>,
    /// Whether a state starts with the number of its words that follow. The rest are zero.
    pub(super) is_trimmed: bool,
}

impl Layout {
    /// The word that stands for today's state of rig `R`.
    pub const fn word<R: Rig>() -> u32 {
        const {
            assert!(matches!(R::STATE_VERSION, 1..=256), "`STATE_VERSION` is from 1 to 256");
            assert!(R::State::<f32>::WORDS < 1 << COUNT_BITS);
        }
        (R::STATE_VERSION - 1) << COUNT_BITS | R::State::<f32>::WORDS as u32
    }

    pub fn from_word<R: Rig>(word: u32) -> Result<Self, SnapshotError> {
        let (version, words) = ((word >> COUNT_BITS) + 1, (word % (1 << COUNT_BITS)) as usize);
        if version == R::STATE_VERSION && words != R::State::<f32>::WORDS {
            return Err(Mismatch);
        }
        Ok(Self { words: Some(words), ..Self::of_version::<R>(version)? })
    }

    pub fn of_version<R: Rig>(version: u32) -> Result<Self, SnapshotError> {
        if version > R::STATE_VERSION {
            Err(Newer { version })
        } else {
            Ok(Self { version, words: None, is_trimmed: false })
        }
    }

    /// The same, in a format that trims the states that can be.
    pub fn trimmed_if<R: Rig>(self, format_trims: bool) -> Self {
        Self { is_trimmed: format_trims && R::IS_TRIMMED, ..self }
    }

    /// A camera whose state has these words and then zeros.
    #[inline(never)]
    pub(super) fn scattered<R: Rig>(
        self,
        phase: u32,
        words: &mut dyn ExactSizeIterator<Item = [u8; 4]>,
    ) -> Result<Saved<R>, SnapshotError> {
        let (mut room, given) = ([[0; 4]; MOST_SCATTERED_WORDS], words.len());
        let room =
            room.get_mut(..self.words.unwrap_or(MOST_SCATTERED_WORDS)).ok_or(InvalidState)?;
        room.iter_mut().zip(words).for_each(|(place, word)| *place = word);
        let mut saved = SavedState { unread: room, spoiled: false };
        let camera = self.camera::<R>(phase, &mut saved)?;
        let is_today = self.version == R::STATE_VERSION;
        let fits = given <= room.len() - saved.unread.len()
            && (!is_today || given == R::used_words::<f32>(&camera.1, phase != 0));
        fits.then_some(camera).ok_or(InvalidState)
    }

    fn camera<R: Rig>(
        self,
        phase: u32,
        saved: &mut SavedState<'_>,
    ) -> Result<Saved<R>, SnapshotError> {
        if phase == 0 {
            let zeros = self.words.and_then(|count| saved.unread.split_off(..count));
            let is_vacant = zeros.is_some_and(|zeros| zeros.iter().all(|word| *word == [0; 4]));
            return is_vacant.then_some(Record::ZEROED).ok_or(InvalidState);
        }
        if is_saved_phase::<f32>(phase) {
            Ok((phase, self.state::<R>(saved)?))
        } else {
            Err(InvalidState)
        }
    }

    fn state<R: Rig>(self, saved: &mut SavedState<'_>) -> Result<R::State<f32>, SnapshotError> {
        if self.version == R::STATE_VERSION {
            return saved.read().ok_or(InvalidState);
        }
        let before = saved.unread.len();
        let state = R::upgrade(self.version, saved);
        let state = state.ok_or(if saved.spoiled { InvalidState } else { Mismatch })?;
        if self.words.is_some_and(|words| words + saved.unread.len() != before) {
            return Err(Mismatch);
        }
        let mut valid = true;
        state.cleaned(MAX_STATE, &mut valid);
        valid.then_some(state).ok_or(InvalidState)
    }
}

/// The phase and the state of a lane.
pub(super) type Saved<R> = (u32, <R as Rig>::State<f32>);

/// Whether a camera can be saved in this phase.
#[inline(always)]
pub(super) fn is_saved_phase<L: Lane>(phase: L::Bits) -> L::Mask {
    phase.is(phase::LIVE) | phase.is(phase::LIVE | phase::CUT) | phase.is(phase::NEW)
}

impl Reader<'_> {
    /// What [`Writer::camera`](super::frame::Writer::camera) wrote, now or in an earlier version.
    pub fn camera<R: Rig>(&mut self, layout: Layout) -> Result<Saved<R>, SnapshotError> {
        let phase = self.word()?;
        if !(R::IS_TRIMMED && layout.is_trimmed) {
            return layout.camera::<R>(phase, &mut self.body);
        }
        let count = self.word()? as usize;
        let words = self.body.unread.split_off(..count).ok_or(InvalidState)?;
        layout.scattered::<R>(phase, &mut words.iter().copied())
    }

    /// As [`camera`](Self::camera), where there must be one.
    pub fn live_camera<R: Rig>(&mut self, layout: Layout) -> Result<Saved<R>, SnapshotError> {
        Some(self.camera::<R>(layout)?).filter(|(phase, _)| *phase != 0).ok_or(InvalidState)
    }
}
