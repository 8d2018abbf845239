//! A batch and its effects, with one id for each camera.

use super::answers::Answers;
use super::snapshot::HEAD_SIZE;
use super::stages::{Blocks, BlocksMut, Stages, per_stage};
use super::step::{Chain, Through};
use crate::assets::Assets;
use crate::batch::{Batch, Block, CameraId, Inputs, Outputs, Storage};
use crate::effect::{Effects, Impulse};
use crate::error::{ConfigError, Error};
use crate::lane::Lane;
use crate::math::Vec3;
use crate::rig::driver::phase;
use crate::rig::{Orbit, OrbitView, Rig};
use crate::shot::Shot;
use crate::snapshot::slots::Checked;
use crate::snapshot::{SnapshotError, frame};
use crate::status::Status;
use crate::view::Pose;

/// A [`Batch`] of rigs `B` and their effects `E`, stepped together a block at a time. It gives the
/// bits that a batch of each would, and much sooner.
///
/// ```
/// use viewrig::effect::{Answers, Collision, EffectBatch, Effects, Shake, Sweep};
/// use viewrig::{ArrayBatch, Pose, lane::F32x4, rig::Follow, vec3};
///
/// type Room<R> = ArrayBatch<R, F32x4, 1>;
/// let room = (Room::<Shake>::empty(), Room::<Collision>::empty());
/// let mut crowd = EffectBatch::new(Room::<Follow>::empty(), room)?;
/// let effects = Effects::new().shake(&Shake::default())?.collision(&Collision::default())?;
/// let id = crowd.add(&Follow::default(), &effects)?;
///
/// let mut poses = [Pose::IDENTITY];
/// let mut cast = |_slot, sweep: &Sweep| Some(sweep.length * 0.5);
/// crowd.step(0.02, &[vec3(0.0, 1.5, 0.0)], Answers::swept(&mut cast), &mut poses)?;
/// assert!(poses[id.slot()].position.z < 3.1);
/// # Ok::<(), viewrig::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EffectBatch<B, E> {
    pub(crate) rigs: B,
    pub(crate) stages: E,
}

impl<R: Rig, L: Lane, S: Storage<R, L>, E: Stages<L>> EffectBatch<Batch<R, L, S>, E> {
    /// Takes over batches of one capacity, and clears them. `effects` has one for each effect that
    /// any camera may have, in any order.
    pub fn new(rigs: Batch<R, L, S>, mut effects: E) -> Result<Self, ConfigError> {
        let (rigs, mut all) = (Batch::new(rigs.storage), Blocks::default());
        let (count, blocks) = (effects.lend(&mut all), rigs.storage.as_ref().len());
        if blocks > 0 && all.lengths().iter().filter(|&&length| length == blocks).count() != count {
            return Err(ConfigError::new(
                "effects",
                "of different kinds, each with the capacity of `rigs`",
            ));
        }
        let all = BlocksMut::of(&mut effects);
        per_stage!(blocks in [] all => blocks.fill(Block::EMPTY));
        Ok(Self { rigs, stages: effects })
    }

    /// The cameras before their effects: their number, their ids and their own shots.
    pub const fn rigs(&self) -> &Batch<R, L, S> {
        &self.rigs
    }

    /// Adds a camera with the configs of these effects, which start afresh.
    pub fn add(&mut self, config: &R, effects: &Effects) -> Result<CameraId, Error> {
        self.blocks().admit(effects)?;
        let id = self.rigs.add(config)?;
        self.configure(id, Effects::new(), effects);
        Ok(id)
    }

    /// As [`Batch::remove`].
    pub fn remove(&mut self, id: CameraId) -> Result<(), Error> {
        self.rigs.remove(id)?;
        self.blocks_mut().put_states(id.slot(), &Effects::new());
        Ok(())
    }

    /// As [`Batch::set_config`].
    pub fn set_config(&mut self, id: CameraId, config: &R) -> Result<(), Error> {
        self.rigs.set_config(id, config)
    }

    /// Gives a camera the configs of these effects. One that it had keeps its state, and a new one
    /// joins with no cut, unless the camera had none and has yet to settle.
    pub fn set_effects(&mut self, id: CameraId, effects: &Effects) -> Result<(), Error> {
        self.blocks().admit(effects)?;
        self.effects(id).map(|own| self.configure(id, own, effects))
    }

    /// A copy of one camera's effects, for their last [shot](Effects::shot), or to draw them.
    pub fn effects(&self, id: CameraId) -> Result<Effects, Error> {
        let camera = self.rigs.camera(id)?;
        let started = camera.inner.phase & (phase::SETTLE | phase::UNCONFIGURED) == 0;
        Ok(self.blocks().effects(id.slot(), camera.shot(), started))
    }

    /// As [`Effects::add_impulse`], for one camera.
    pub fn add_impulse(&mut self, id: CameraId, impulse: &Impulse) -> Result<(), Error> {
        self.edit(id, &mut |_, effects| effects.add_impulse(impulse))
    }

    /// As [`Effects::add_or_replace_impulse`], for one camera.
    pub fn add_or_replace_impulse(&mut self, id: CameraId, impulse: &Impulse) -> Result<(), Error> {
        self.edit(id, &mut |_, effects| effects.add_or_replace_impulse(impulse))
    }

    /// As [`Batch::settle`] and [`Effects::settle`].
    pub fn settle(&mut self, id: CameraId) -> Result<(), Error> {
        self.edit(id, &mut |rigs, effects| rigs.settle(id).map(|()| effects.settle()))
    }

    /// As [`Batch::inherit`]. Its cut drops the pull of collision.
    pub fn inherit(&mut self, id: CameraId, on_screen: &Shot) -> Result<(), Error> {
        self.rigs.inherit(id, on_screen)
    }

    /// As [`Batch::teleport`] and [`Effects::teleport`].
    pub fn teleport(&mut self, id: CameraId, delta: Vec3) -> Result<(), Error> {
        self.edit(id, &mut |rigs, effects| {
            effects.teleport(delta).and_then(|()| rigs.teleport(id, delta))
        })
    }

    /// As [`Batch::shift_origin`].
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        let slots = self.rigs.slots();
        self.blocks().try_origin(slots, new_origin)?;
        self.rigs.shift_origin(new_origin)?;
        self.blocks_mut().shift_origin(slots, new_origin);
        Ok(())
    }

    /// As [`Batch::step`], and then each camera's effects. A status has the flags of them all.
    #[inline]
    pub fn step(
        &mut self,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>>,
        answers: Answers<'_>,
        outputs: impl Outputs,
    ) -> Result<Status, Error> {
        self.step_with(&(), dt, inputs, answers, outputs)
    }

    /// As [`step`](Self::step), for a rig whose config names rails or tracks.
    pub fn step_with(
        &mut self,
        assets: &dyn Assets,
        dt: f32,
        inputs: impl Inputs<R::Input<f32>>,
        mut answers: Answers<'_>,
        outputs: impl Outputs,
    ) -> Result<Status, Error> {
        answers.check_counts(self.rigs.slots())?;
        let mut chain = Chain::new(BlocksMut::of(&mut self.stages), dt, &mut answers);
        let flags = self.rigs.step_with(assets, dt, inputs, Through(&mut chain, outputs))?;
        Ok(flags | chain.flags())
    }

    fn configure(&mut self, id: CameraId, mut own: Effects, configs: &Effects) {
        own.join_all(configs);
        self.rigs.note_config(id, &own.stages());
        per_stage!(stage in [&] own => stage.iter().for_each(|it| self.rigs.note_config(id, &it.inner.params)));
        self.blocks_mut().configure(id, &own);
    }

    /// Changes the states of one camera, unless the change is refused.
    #[inline(never)]
    fn edit(&mut self, id: CameraId, change: Change<'_, Batch<R, L, S>>) -> Result<(), Error> {
        let mut effects = self.effects(id)?;
        change(&mut self.rigs, &mut effects)?;
        self.blocks_mut().put_states(id.slot(), &effects);
        Ok(())
    }

    fn blocks(&self) -> Blocks<'_, L> {
        Blocks::of(&self.stages)
    }

    fn blocks_mut(&mut self) -> BlocksMut<'_, L> {
        BlocksMut::of(&mut self.stages)
    }
}

type Change<'a, B> = &'a mut dyn FnMut(&mut B, &mut Effects) -> Result<(), Error>;

impl<L: Lane, S: Storage<Orbit, L>, E: Stages<L>> EffectBatch<Batch<Orbit, L, S>, E> {
    /// As [`Batch::take_over`].
    pub fn take_over(&mut self, id: CameraId, pose: Pose, target: Vec3) -> Result<(), Error> {
        self.rigs.take_over(id, pose, target)
    }

    /// As [`Batch::set_view`].
    pub fn set_view(&mut self, id: CameraId, view: OrbitView) -> Result<(), Error> {
        self.rigs.set_view(id, view)
    }
}

/// Rollback, as for a [`Batch`]. See [`snapshot`](crate::snapshot).
impl<R: Rig, L: Lane, S: Storage<R, L>, E: Stages<L>> EffectBatch<Batch<R, L, S>, E> {
    /// The bytes that [`save`](Self::save) needs now. It writes fewer while shakes are idle.
    pub fn snapshot_size(&self) -> usize {
        self.size_for(self.rigs.slots())
    }

    pub(crate) fn size_for(&self, slots: usize) -> usize {
        crate::snapshot::size::<R>(slots).saturating_add(self.blocks().snapshot_size(slots))
    }

    /// Writes the rigs and their effects at the start of `buffer`, and gives the number of bytes
    /// written.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, SnapshotError> {
        let needed = self.snapshot_size();
        let room =
            buffer.get_mut(HEAD_SIZE..needed).ok_or(SnapshotError::BufferTooSmall { needed })?;
        let end = HEAD_SIZE + frame::save(&self.rigs.body(), room)?;
        self.blocks().save(self.rigs.slots(), buffer, end)
    }

    /// As [`Batch::restore`]. A snapshot with other effects is a
    /// [`Mismatch`](SnapshotError::Mismatch).
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, SnapshotError> {
        let (head, bytes) = self.blocks().open(bytes)?;
        let rigs = Checked::new(self.rigs.storage.as_ref(), bytes)?;
        let ((parts, end), used) = (self.blocks().check(head, &rigs, bytes)?, self.rigs.slots());
        self.blocks_mut().restore(parts, used);
        self.rigs.restore_checked(rigs);
        Ok(HEAD_SIZE + end)
    }

    /// As [`Batch::copy_from`].
    #[doc(alias = "checkpoint")]
    pub fn copy_from(&mut self, other: &Self) -> Result<(), SnapshotError> {
        if self.blocks().lengths() != other.blocks().lengths() {
            return Err(SnapshotError::Mismatch);
        }
        let copying = self.rigs.copying(&other.rigs);
        self.rigs.copy_from(&other.rigs)?;
        self.blocks_mut().copy_from(&other.blocks(), copying);
        Ok(())
    }

    /// As [`Batch::unconfigured`]. Each needs [`set_config`](Self::set_config) and
    /// [`set_effects`](Self::set_effects).
    pub fn unconfigured(&self) -> impl Iterator<Item = CameraId> {
        self.rigs.ids().filter(|&id| self.needs_config(id))
    }

    /// Whether [`unconfigured`](Self::unconfigured) lists this camera.
    pub fn needs_config(&self, id: CameraId) -> bool {
        self.rigs.needs_config(id)
            || (self.rigs.contains(id) && self.blocks().needs_config(id.slot()))
    }

    /// A hash of all that a snapshot holds, for peers to compare. It is not cryptographic.
    pub fn state_hash(&self) -> u64 {
        self.blocks().state_hash(self.rigs.slots(), self.rigs.state_hash())
    }
}
