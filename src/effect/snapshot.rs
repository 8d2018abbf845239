//! The snapshot of a chain of effects.
//!
//! Its body is the version of each stage's state, or 0 for no stage, the last input, whether a cut
//! is owed and whether it has stepped, the origin and the share, then each stage's phase and state.
//! Since format 2, a shake's state is trimmed. The confiner comes last, and its version is the high half of the bounds'.

use super::{Bounds, Collision, Confiner, Effects, Shake};
use crate::lane::Record;
use crate::rig::{Camera, Rig};
use crate::shot::Shot;
use crate::snapshot::SnapshotError;
use crate::snapshot::frame::{self, Body, Reader, Writer};
use crate::snapshot::layout::Layout;
use crate::snapshot::slots::camera_words;

type Head = ([u32; 3], Shot, [bool; 2]);
/// Since format 2: the origin, and the share of the bounds and the shake.
type Placing = ([[u32; 2]; 3], f32);

const fn body_words([bounds, shake, collision, confiner]: [bool; 4]) -> usize {
    <(Head, Placing) as Record<f32>>::WORDS
        + bounds as usize * camera_words::<Bounds>()
        + shake as usize * camera_words::<Shake>()
        + collision as usize * camera_words::<Collision>()
        + confiner as usize * camera_words::<Confiner>()
}

impl Body for Effects {
    const TAG: u32 = frame::tag("effects");
    const VERSION: u32 = 2;

    fn words(&self) -> usize {
        let used = |it: &Camera<Shake>| Shake::used_words::<f32>(it.state(), true);
        let idle =
            self.shake.as_ref().map_or(0, |it| <Shake as Rig>::State::<f32>::WORDS - used(it));
        body_words(self.stages()) - idle
    }

    fn write(&self, writer: &mut Writer<'_>) {
        self.emit(&mut |word| writer.word(word));
    }
}

/// Rollback. See [`snapshot`](crate::snapshot).
impl Effects {
    /// The bytes that [`save`](Self::save) needs for a chain with every stage.
    pub const MAX_SNAPSHOT_SIZE: usize = frame::framed_size(body_words([true; 4]));

    /// The bytes that [`save`](Self::save) needs with the stages that there are. An idle shake takes fewer.
    pub const fn snapshot_size(&self) -> usize {
        frame::framed_size(body_words(self.stages()))
    }

    /// Writes the state at the start of `buffer`, and gives the number of bytes written.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
        frame::save_within(self.snapshot_size(), self, buffer)
    }

    /// Goes back to the snapshot at the start of `bytes`, and gives the number of bytes read.
    ///
    /// The configs stay as they are, and origin shifts since the save are undone. A snapshot with other stages is a
    /// [`Mismatch`](SnapshotError::Mismatch).
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError> {
        let mut reader = Reader::open::<Self>(bytes)?;
        let restored = self.read(&mut reader)?;
        reader.finish().inspect(|_| *self = restored)
    }

    /// A hash of all that a snapshot holds, for peers to compare. It is not cryptographic.
    pub fn state_hash(&self) -> u64 {
        frame::hash(self)
    }

    /// Gives the words of the body.
    pub(crate) fn emit(&self, mut sink: &mut dyn FnMut(u32)) {
        fn stage<E: Rig>(stage: &Option<Camera<E>>, mut sink: &mut dyn FnMut(u32)) {
            let Some(Camera { inner }) = stage else { return };
            sink(inner.phase);
            match E::IS_TRIMMED {
                true => {
                    frame::trimmed(&inner.state, E::used_words::<f32>(&inner.state, true), sink)
                }
                false => inner.state.words(&mut sink),
            }
        }
        let [bounds, shake, collision, confiner] = self.versions();
        let head: Head = (
            [bounds | confiner << 16, shake, collision],
            self.input,
            [self.owes_cut, self.started],
        );
        let placing: Placing = (frame::split(self.origin), self.share.unwrap_or(1.0));
        (head, placing).words(&mut sink);
        stage(&self.bounds, sink);
        stage(&self.shake, sink);
        stage(&self.collision, sink);
        stage(&self.confiner, sink);
    }

    /// This chain, in the state of a body.
    pub(crate) fn read(&self, reader: &mut Reader<'_>) -> Result<Self, SnapshotError> {
        let ([both, shake, collision], input, [owes_cut, started]): Head = reader.record()?;
        let versions @ [bounds, .., confiner] = [both & 0xffff, shake, collision, both >> 16];
        if versions.map(|version| version != 0) != self.stages() {
            return Err(SnapshotError::Mismatch);
        }
        let mut restored = Self { input, owes_cut, started, share: None, ..*self };
        if reader.version > 1 {
            let (origin, share): Placing = reader.record()?;
            let origin = frame::joined(origin);
            if !origin.iter().all(|axis| axis.abs() <= 1e15) || !(0.0..=1.0).contains(&share) {
                return Err(SnapshotError::InvalidState);
            }
            restored.share = Some(share).filter(|share| *share < 1.0);
            restored.rebase(origin);
        }
        restore_stage(&mut restored.bounds, bounds, reader)?;
        restore_stage(&mut restored.shake, shake, reader)?;
        restore_stage(&mut restored.collision, collision, reader)?;
        restore_stage(&mut restored.confiner, confiner, reader)?;
        Ok(restored)
    }

    fn versions(&self) -> [u32; 4] {
        fn of<E: Rig>(stage: &Option<Camera<E>>) -> u32 {
            stage.as_ref().map_or(0, |_| E::STATE_VERSION)
        }
        [of(&self.bounds), of(&self.shake), of(&self.collision), of(&self.confiner)]
    }

    pub(crate) const fn stages(&self) -> [bool; 4] {
        let Self { bounds, shake, collision, confiner, .. } = self;
        [bounds.is_some(), shake.is_some(), collision.is_some(), confiner.is_some()]
    }
}

fn restore_stage<E: Rig>(
    stage: &mut Option<Camera<E>>,
    version: u32,
    reader: &mut Reader<'_>,
) -> Result<(), SnapshotError> {
    if let Some(stage) = stage {
        let layout = Layout::of_version::<E>(version)?.trimmed_if::<E>(reader.version > 1);
        (stage.inner.phase, stage.inner.state) = reader.live_camera::<E>(layout)?;
    }
    Ok(())
}
