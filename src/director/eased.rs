//! The cameras' weights as the picture has them. An inertialised blend moves the tree's at once.

use super::registry::Registry;
use crate::batch::CameraId;
use crate::blend::{BlendTree, WordSink, read_id, write_id};
use crate::lane::Lane;
use crate::reserved::Reserved;
use crate::snapshot::SnapshotError::{self, InvalidState};
use crate::snapshot::frame::{Reader, tag};

const TAG: u32 = tag("weights");

/// Each camera that has any, in the order of their slots, which a restore gives again.
#[derive(Default)]
pub(super) struct EasedWeights(pub Reserved<(CameraId, f32)>);

impl EasedWeights {
    pub fn of(&self, camera: CameraId) -> f32 {
        self.0.iter().find(|it| it.0 == camera).map_or(0.0, |it| it.1)
    }

    /// The share of cameras that have been removed.
    pub fn rest(&self) -> f32 {
        let rest = 1.0 - self.0.iter().map(|it| it.1).sum::<f32>();
        rest.keep(rest > 1e-5)
    }

    /// Keeps as much of each weight's offset from the tree's as the picture keeps of its own.
    #[inline]
    pub fn follow(&mut self, tree: &BlendTree, live: &[CameraId]) {
        live.iter().for_each(|&camera| self.include(camera, 0.0));
        for (camera, weight) in &mut self.0 {
            *weight =
                Lane::clamp(tree.with_inertia(tree.weight(*camera), *weight), 0.0, 1.0).flush();
        }
        self.0.retain(|it| it.1 > 0.0);
    }

    #[inline]
    fn include(&mut self, camera: CameraId, weight: f32) {
        let place = self.0.iter().take_while(|it| it.0.slot() < camera.slot()).count();
        if self.0.get(place).is_none_or(|it| it.0 != camera) {
            self.0.insert(place, (camera, weight));
        }
    }

    pub const fn most_words(cameras: usize) -> usize {
        2 + 3 * cameras
    }

    /// Writes nothing while they are the tree's own.
    pub fn write(
        &self,
        tree: &BlendTree,
        live: &[CameraId],
        registry: &Registry,
        sink: WordSink<'_>,
    ) {
        let mut cameras = self.0.iter().map(|it| it.0).chain(live.iter().copied());
        if cameras.all(|camera| self.of(camera) == tree.weight(camera)) {
            return;
        }
        sink(TAG);
        sink(self.0.len() as u32);
        for &(_, camera) in registry.keys.iter().filter(|it| self.of(it.1) > 0.0) {
            write_id(camera, registry, sink);
            sink(self.of(camera).to_bits());
        }
    }

    /// Checks what [`write`](Self::write) gave. To `apply` it takes the tree and the live cameras
    /// that were restored.
    pub fn read(
        &mut self,
        reader: &mut Reader<'_>,
        apply: Option<(&BlendTree, &[CameraId])>,
        registry: &Registry,
    ) -> Result<(), SnapshotError> {
        apply.iter().for_each(|_| self.0.clear());
        if reader.version == 1 || !reader.skip(TAG) {
            apply.into_iter().for_each(|(tree, live)| self.follow(tree, live));
            return Ok(());
        }
        for _ in 0..reader.word()? {
            let (camera, weight): (_, f32) = (read_id(reader, registry)?, reader.record()?);
            if weight <= 0.0 || weight > 1.0 {
                return Err(InvalidState);
            }
            apply.iter().for_each(|_| self.include(camera, weight));
        }
        Ok(())
    }
}
