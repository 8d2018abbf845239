//! Saving and restoring a camera or a batch. The snapshot of one camera is that of one slot.

use super::SnapshotError;
use super::frame::{self, Body, Reader, WITH_ROWS, Writer};
use super::layout::Layout;
use super::slots::{self, Checked, Slots, size};
use crate::batch::{Batch, Block, CameraId, Copying, Storage};
use crate::lane::{Lane, Record};
use crate::rig::driver::phase;
use crate::rig::{Camera, Rig};

impl<R: Rig> Body for Camera<R> {
    const TAG: u32 = frame::tag(R::NAME);
    const VERSION: u32 = WITH_ROWS;

    fn version(&self) -> u32 {
        slots::version::<R>(1)
    }

    fn words(&self) -> usize {
        slots::head_words::<R>(1) + slots::slot_words::<R>(self.inner.phase, &self.inner.state)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        writer.record(&[Layout::word::<R>(), 1]);
        if self.version() == WITH_ROWS {
            writer.rows(0, |_, _| ());
        }
        writer.word(1);
        writer.camera(&self.inner, 0);
    }
}

/// Rollback. See [`snapshot`](crate::snapshot).
impl<R: Rig> Camera<R> {
    /// The bytes that [`save`](Self::save) needs. An idle shake takes fewer.
    pub const fn snapshot_size(&self) -> usize {
        size::<R>(1)
    }

    /// Writes the state at the start of `buffer`, and gives the number of bytes written.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
        frame::save_within(self.snapshot_size(), self, buffer)
    }

    /// Goes back to the snapshot at the start of `bytes`, and gives the number of bytes read.
    /// The config stays as it is.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError> {
        let mut reader = Reader::open::<Self>(bytes)?;
        let (layout, slots) = reader.slots::<R>(1)?;
        let rows = reader.rows()?;
        reader.generation()?;
        let (phase, state) = reader.live_camera::<R>(layout)?;
        let size = reader.finish()?;
        if slots == 0 || !rows.is_empty() {
            return Err(SnapshotError::InvalidState);
        }
        (self.inner.phase, self.inner.state) = (phase, state);
        Ok(size)
    }

    /// A hash of all that a snapshot holds, for peers to compare. It is not cryptographic.
    pub fn state_hash(&self) -> u64 {
        frame::hash(self)
    }
}

/// Rollback. See [`snapshot`](crate::snapshot).
impl<R: Rig, L: Lane, S: Storage<R, L>> Batch<R, L, S> {
    /// The bytes that [`save`](Self::save) needs now. It grows with [`slots`](Self::slots).
    pub const fn snapshot_size(&self) -> usize {
        size::<R>(self.slots)
    }

    /// Writes each slot's generation and state at the start of `buffer`, and gives the number of
    /// bytes written.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
        frame::save_within(self.snapshot_size(), &self.body(), buffer)
    }

    /// Goes back to the snapshot at the start of `bytes`, and gives the number of bytes read.
    ///
    /// Cameras added since are gone, and those removed since are back, with their ids. Adding
    /// again gives the ids that it gave before. See [`unconfigured`](Self::unconfigured).
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError> {
        Ok(self.restore_checked(Checked::new(self.storage.as_ref(), bytes)?))
    }

    pub(crate) fn restore_checked(&mut self, checked: Checked<'_>) -> usize {
        let Checked { slots, size, .. } = checked;
        checked.restore(self.storage.as_mut(), self.slots);
        let blocks = self.storage.as_ref().iter().take(slots.div_ceil(L::WIDTH));
        self.live = blocks.map(Block::live).sum();
        (self.slots, self.first_free) = (slots, 0);
        size
    }

    pub(crate) fn body(&self) -> Slots<'_, R, L> {
        Slots { blocks: self.storage.as_ref(), slots: self.slots }
    }

    /// Becomes a copy of `other`, a batch of the same capacity: a checkpoint within one process.
    /// Keep a frame with `kept.copy_from(&batch)`, and go back with `batch.copy_from(&kept)`.
    ///
    /// Configs, ids and shifts of the origin go along. Configs are copied only if they differ.
    #[doc(alias = "checkpoint")]
    pub fn copy_from(
        &mut self,
        other: &Batch<R, L, impl Storage<R, L>>,
    ) -> Result<(), SnapshotError> {
        if self.capacity() != other.capacity() {
            return Err(SnapshotError::Mismatch);
        }
        let copying = self.copying(other);
        copying.blocks(self.storage.as_mut(), other.storage.as_ref());
        (self.slots, self.live) = (other.slots, other.live);
        (self.first_free, self.configs) = (other.first_free, other.configs);
        Ok(())
    }

    pub(crate) fn copying<T>(&self, other: &Batch<R, L, T>) -> Copying {
        let has_configs = self.configs == other.configs;
        if has_configs {
            Copying::States { slots: self.slots.max(other.slots) }
        } else {
            Copying::All
        }
    }

    /// The cameras that a restore brought back into a slot that holds another's config, or none.
    ///
    /// Each keeps its state and reports [`CONFIG_MISSING`](crate::Status::CONFIG_MISSING) until
    /// [`set_config`](Self::set_config) is called for it.
    pub fn unconfigured(&self) -> impl Iterator<Item = CameraId> {
        self.ids().filter(|&id| self.needs_config(id))
    }

    /// Whether [`unconfigured`](Self::unconfigured) lists this camera.
    pub fn needs_config(&self, id: CameraId) -> bool {
        let block = self.storage.as_ref().get(id.slot() / L::WIDTH).filter(|_| self.contains(id));
        block.is_some_and(|block| block.cameras.phase.lane(id.slot()) & phase::UNCONFIGURED != 0)
    }

    /// A hash of all that a snapshot holds, for peers to compare. It is not cryptographic.
    pub fn state_hash(&self) -> u64 {
        frame::hash(&self.body())
    }
}
