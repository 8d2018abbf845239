//! A batch of any rig or effect, at the native width.

use core::any::Any;
use core::ffi::c_void;
use core::ops::Range;

use super::argument::{Destination, In, Maybe, Out, Unchecked};
use super::array::{Items, ItemsMut};
use super::assets::{Lists, RawAssets};
use super::camera::{AnyCamera, RawCameraInfo, RawProgress, of_rig};
use super::chain::RawEffects;
use super::config::Given;
use super::declare::calls;
use super::draw::RawSink;
use super::fault::{ERROR_ALIGNMENT, ERROR_KIND, Outcome, require};
use super::handle::{Handle, Mut, Object, RawMemory, Ref, body_of, check_memory, open};
use super::inputs::{Exported, with_rig};
use super::io::{Io, RawBatchIo};
use super::placed::{EffectBlocks, Placed, Plan, Rigs, STEP, either, narrowed};
use super::sized::{AnyStruct, Fill, Grown};
use super::state::{State, state_calls};
use crate::batch::CameraId;
use crate::effect::{
    Chain, Collision, Effects, Impulse, MAX_SWEEPS, PerStage, Shake, Stages, Sweep,
};
use crate::error::Error;
use crate::lane::{Native, Record};
use crate::math::Vec3;
use crate::rig::{Orbit, OrbitView};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

const WITH_EFFECTS: &str = "one that `viewrig_batch_init_with` made, with effects";

pub trait AnyBatch: State + Any {
    /// The cameras, and the slots that a step covers.
    fn counts(&self) -> (usize, usize);
    fn insert(&mut self, config: AnyStruct<'_>) -> Outcome<CameraId>;
    fn delete(&mut self, id: CameraId) -> Result<(), Error>;
    fn configure(&mut self, id: CameraId, config: AnyStruct<'_>) -> Outcome;
    fn give_effects(&mut self, id: CameraId, effects: &Effects) -> Outcome;
    fn effects_of(&self, id: CameraId) -> Outcome<Effects>;
    fn jolt(&mut self, id: CameraId, impulse: &Impulse, replaces: bool) -> Outcome;
    fn copy(&mut self, other: &(dyn AnyBatch + 'static)) -> Outcome;
    fn occupant(&self, slot: usize) -> Option<CameraId>;
    fn rest(&mut self, id: CameraId) -> Result<(), Error>;
    fn go_on_from(&mut self, id: CameraId, on_screen: &Shot) -> Result<(), Error>;
    fn warp(&mut self, id: CameraId, delta: Vec3) -> Result<(), Error>;
    /// Lends a copy of one camera.
    fn lend(&self, id: CameraId, visit: &mut dyn FnMut(&(dyn AnyCamera + 'static))) -> Outcome;
    /// Steps a range that [`narrowed`] takes. It changes the blocks through `&self`, so that
    /// threads can each step their own.
    ///
    /// # Safety
    ///
    /// Nothing else is using those slots.
    unsafe fn advance(
        &self,
        slots: Range<usize>,
        assets: &Lists<'_>,
        dt: f32,
        io: &Io<'_>,
    ) -> Outcome<Status>;
}

impl<R: Exported> AnyBatch for Placed<R> {
    fn counts(&self) -> (usize, usize) {
        (self.rigs.len(), self.rigs.slots())
    }

    fn insert(&mut self, config: AnyStruct<'_>) -> Outcome<CameraId> {
        let config = config.config()?;
        Ok(if self.stages.count() > 0 {
            self.add(&config, &Effects::new())
        } else {
            self.rigs.add(&config)
        }?)
    }

    fn delete(&mut self, id: CameraId) -> Result<(), Error> {
        either!(self.remove(id))
    }

    fn configure(&mut self, id: CameraId, config: AnyStruct<'_>) -> Outcome {
        Ok(self.set_config(id, &config.config()?)?)
    }

    fn give_effects(&mut self, id: CameraId, effects: &Effects) -> Outcome {
        require(self.stages.count() > 0, ERROR_KIND, "batch", WITH_EFFECTS)?;
        Ok(self.set_effects(id, effects)?)
    }

    fn effects_of(&self, id: CameraId) -> Outcome<Effects> {
        require(self.stages.count() > 0, ERROR_KIND, "batch", WITH_EFFECTS)?;
        Ok(self.effects(id)?)
    }

    fn jolt(&mut self, id: CameraId, impulse: &Impulse, replaces: bool) -> Outcome {
        let has_effects = self.stages.count() > 0;
        Ok(match ((&mut self.rigs as &mut dyn Any).downcast_mut::<Rigs<Shake>>(), replaces) {
            (None, false) if has_effects => self.add_impulse(id, impulse),
            (None, true) if has_effects => self.add_or_replace_impulse(id, impulse),
            (shakes, false) => of_rig(shakes, "batch")?.add_impulse(id, impulse),
            (shakes, true) => of_rig(shakes, "batch")?.add_or_replace_impulse(id, impulse),
        }?)
    }

    fn occupant(&self, slot: usize) -> Option<CameraId> {
        self.rigs.id_at(slot)
    }

    fn rest(&mut self, id: CameraId) -> Result<(), Error> {
        either!(self.settle(id))
    }

    fn go_on_from(&mut self, id: CameraId, on_screen: &Shot) -> Result<(), Error> {
        self.inherit(id, on_screen)
    }

    fn warp(&mut self, id: CameraId, delta: Vec3) -> Result<(), Error> {
        either!(self.teleport(id, delta))
    }

    fn copy(&mut self, other: &(dyn AnyBatch + 'static)) -> Outcome {
        let other = of_rig((other as &dyn Any).downcast_ref(), "from")?;
        Ok(self.copy_from(other)?)
    }

    fn lend(&self, id: CameraId, visit: &mut dyn FnMut(&(dyn AnyCamera + 'static))) -> Outcome {
        visit(&self.rigs().camera(id)?);
        Ok(())
    }

    unsafe fn advance(
        &self,
        slots: Range<usize>,
        assets: &Lists<'_>,
        dt: f32,
        io: &Io<'_>,
    ) -> Outcome<Status> {
        let inputs = io.source::<R::Input<f32>>(&slots)?;
        with_chain(&self.stages, &slots, dt, io, &mut |chain| {
            let outputs = io.drain(&slots, chain)?;
            Ok(narrowed(&self.rigs, &slots).step_with(assets, dt, inputs.clone(), outputs)?)
        })
    }
}

/// Calls `step` with the effects of these slots, if the batch has any, and adds their flags.
#[inline(never)]
fn with_chain(
    stages: &EffectBlocks,
    slots: &Range<usize>,
    dt: f32,
    io: &Io<'_>,
    step: &mut dyn FnMut(Option<&mut Chain<'_, Native>>) -> Outcome<Status>,
) -> Outcome<Status> {
    if stages.count() == 0 {
        return require(io.answers.is_unused(), ERROR_KIND, "batch", WITH_EFFECTS)
            .and_then(|()| step(None));
    }
    let (mut own, mut answers, mut blocks) =
        (stages.narrowed(slots), io.answers.of(slots)?, PerStage::default());
    own.lend_mut(&mut blocks);
    let mut chain = Chain::new(blocks, dt, &mut answers);
    Ok(step(Some(&mut chain))? | chain.flags())
}

#[repr(C)]
pub struct RawBatch([u8; 0]);

impl Object for RawBatch {
    const NAME: &'static str = "batch";
    type Body = dyn AnyBatch;

    fn body(object: *mut Self, kind: u32) -> Outcome<*mut dyn AnyBatch> {
        with_rig!(batched, kind, R => Ok(body_of::<Placed<R>>(object)))
    }
}

/// # Safety
///
/// Unless it is null or misaligned, `memory` has `size` bytes.
#[inline(never)]
unsafe fn init(
    (memory, size): (*mut c_void, usize),
    kind: u32,
    capacity: usize,
    effects: u32,
) -> Outcome<Handle<RawBatch>> {
    let plan = plan(kind, capacity, effects)?;
    check_memory(memory, size, plan.layout)?;
    // SAFETY: the memory has the layout of this rig's batch and blocks.
    with_rig!(batched, kind, R => Ok(unsafe { RawBatch::place(memory, kind, plan.batch::<R>(memory)) }))
}

fn plan(kind: u32, capacity: usize, effects: u32) -> Outcome<Plan> {
    with_rig!(batched, kind, R => Plan::new::<R>(capacity, effects))
}

/// The part of a range that has slots.
fn range(batch: &dyn AnyBatch, first: usize, count: usize) -> Outcome<Range<usize>> {
    let (slots, end) = (batch.counts().1, first.saturating_add(count));
    let requirement = "a multiple of VIEWRIG_RANGE_STEP";
    require(first.is_multiple_of(STEP), ERROR_ALIGNMENT, "first", requirement)?;
    let requirement = "a multiple of VIEWRIG_RANGE_STEP, or reach the last slot";
    require(end.is_multiple_of(STEP) || end >= slots, ERROR_ALIGNMENT, "count", requirement)?;
    Ok(if first < slots { first..end.min(slots) } else { 0..0 })
}

/// A batch whose ranges several threads step at once. C passes it as one to change.
struct Shared;

impl super::argument::Argument for Shared {
    type Raw = *mut RawBatch;
    type Checked<'a> = &'a dyn AnyBatch;

    #[inline]
    unsafe fn checked<'a>(raw: &'a *mut RawBatch, name: &'static str) -> Outcome<&'a dyn AnyBatch> {
        // SAFETY: the mark shows that `init` made it, and a step changes only the blocks.
        unsafe { Ok(&*open(*raw, name)?) }
    }
}

calls! {
    CALLS;
    fn viewrig_batch_memory(kind: u32, capacity: usize, needed: Out<RawMemory>) {
        needed.set(plan(kind, capacity, 0)?.layout.into());
    }

    fn viewrig_batch_init(
        memory: Unchecked<*mut c_void>, size: usize, kind: u32, capacity: usize,
        batch: Out<Handle<RawBatch>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        batch.set(unsafe { init((memory, size), kind, capacity, 0) }?);
    }

    fn viewrig_batch_memory_with(kind: u32, capacity: usize, effects: u32, needed: Out<RawMemory>) {
        needed.set(plan(kind, capacity, effects)?.layout.into());
    }

    fn viewrig_batch_init_with(
        memory: Unchecked<*mut c_void>, size: usize, kind: u32, capacity: usize, effects: u32,
        batch: Out<Handle<RawBatch>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        batch.set(unsafe { init((memory, size), kind, capacity, effects) }?);
    }

    fn viewrig_batch_set_effects(batch: Mut<RawBatch>, id: CameraId, effects: Ref<RawEffects>) {
        batch.give_effects(id, effects)?;
    }

    fn viewrig_batch_effects(batch: Ref<RawBatch>, id: CameraId, effects: Mut<RawEffects>) {
        *effects = batch.effects_of(id)?;
    }

    fn viewrig_batch_copy(to: Unchecked<*mut RawBatch>, from: Unchecked<*const RawBatch>) {
        // SAFETY: the marks show that `init` made them, and they are borrowed only if they are two.
        unsafe {
            let (own, other) = (open(to, "to")?, open(from, "from")?);
            if !core::ptr::eq(to, from) {
                (*own).copy(&*other)?;
            }
        }
    }

    fn viewrig_batch_add[axes](batch: Mut<RawBatch>, config: AnyStruct<'static>, id: Maybe<Out<CameraId>>) {
        id.set(batch.insert(config)?);
    }

    fn viewrig_batch_remove(batch: Mut<RawBatch>, id: CameraId) {
        batch.delete(id)?;
    }

    fn viewrig_batch_set_config[axes](batch: Mut<RawBatch>, id: CameraId, config: AnyStruct<'static>) {
        batch.configure(id, config)?;
    }

    fn viewrig_batch_count(
        batch: Ref<RawBatch>, cameras: Maybe<Out<usize>>, slots: Maybe<Out<usize>>,
    ) {
        cameras.set(batch.counts().0);
        slots.set(batch.counts().1);
    }

    fn viewrig_batch_id_at(batch: Ref<RawBatch>, slot: usize, id: Out<CameraId>) {
        id.set(batch.occupant(slot).ok_or(Error::UnknownCamera)?);
    }

    fn viewrig_batch_step[axes](
        batch: Mut<RawBatch>, assets: Maybe<Grown<RawAssets>>, dt: f32, io: Grown<RawBatchIo>,
        status: Maybe<Out<Status>>,
    ) {
        let slots = 0..batch.counts().1;
        // SAFETY: this call has the batch alone.
        status.set(unsafe { batch.advance(slots, &assets.unwrap_or_default(), dt, &io) }?);
    }

    fn viewrig_batch_step_range[axes](
        batch: Shared, first: usize, count: usize, assets: Maybe<Grown<RawAssets>>, dt: f32,
        io: Grown<RawBatchIo>, status: Maybe<Out<Status>>,
    ) {
        let slots = range(batch, first, count)?;
        // SAFETY: the header asks that ranges which are stepped at once do not overlap.
        status.set(unsafe { batch.advance(slots, &assets.unwrap_or_default(), dt, &io) }?);
    }

    fn viewrig_batch_inspect[axes](batch: Ref<RawBatch>, id: CameraId, info: Fill<RawCameraInfo>) {
        let mut info = Some(info);
        batch.lend(id, &mut |camera| info.take().set(camera.info()))?;
    }

    fn viewrig_batch_progress(
        batch: Ref<RawBatch>, id: CameraId, assets: Maybe<Grown<RawAssets>>, progress: Out<RawProgress>,
    ) {
        let (assets, mut found) = (assets.unwrap_or_default(), None);
        batch.lend(id, &mut |camera| found = Some(camera.progress(&assets)))?;
        progress.set(found.ok_or(Error::UnknownCamera)??);
    }

    fn viewrig_batch_settle(batch: Mut<RawBatch>, id: CameraId) {
        batch.rest(id)?;
    }

    fn viewrig_batch_inherit[axes](batch: Mut<RawBatch>, id: CameraId, on_screen: In<Shot>) {
        batch.go_on_from(id, &on_screen)?;
    }

    fn viewrig_batch_teleport[axes](batch: Mut<RawBatch>, id: CameraId, delta: Vec3) {
        batch.warp(id, delta)?;
    }

    fn viewrig_batch_draw[axes](
        batch: Ref<RawBatch>, id: CameraId, assets: Maybe<Grown<RawAssets>>, sink: Grown<RawSink>,
    ) {
        let assets = assets.unwrap_or_default();
        axes.draw(sink, |sink| batch.lend(id, &mut |camera| camera.show(&assets, sink)))?;
    }

    fn viewrig_batch_take_over[axes](batch: Mut<RawBatch>, id: CameraId, pose: In<Pose>, target: Vec3) {
        let batch = (batch as &mut dyn Any).downcast_mut::<Placed<Orbit>>();
        of_rig(batch, "batch")?.take_over(id, pose, target)?;
    }

    fn viewrig_batch_view[axes](batch: Ref<RawBatch>, id: CameraId, view: Out<OrbitView>) {
        let batch = (batch as &dyn Any).downcast_ref::<Placed<Orbit>>();
        view.set(of_rig(batch, "batch")?.rigs().view(id)?);
    }

    fn viewrig_batch_set_view[axes](batch: Mut<RawBatch>, id: CameraId, view: OrbitView) {
        let batch = (batch as &mut dyn Any).downcast_mut::<Placed<Orbit>>();
        of_rig(batch, "batch")?.set_view(id, view)?;
    }

    fn viewrig_batch_add_impulse[axes](batch: Mut<RawBatch>, id: CameraId, impulse: Given<Impulse>) {
        batch.jolt(id, &impulse, false)?;
    }

    fn viewrig_batch_add_or_replace_impulse[axes](
        batch: Mut<RawBatch>, id: CameraId, impulse: Given<Impulse>,
    ) {
        batch.jolt(id, &impulse, true)?;
    }

    fn viewrig_batch_all_sweeps[axes](
        batch: Ref<RawBatch>, dt: f32, shots: Items<Shot>, anchors: Items<Vec3>,
        sweeps: ItemsMut<Sweep>,
    ) {
        let batch = of_rig((batch as &dyn Any).downcast_ref::<Placed<Collision>>(), "batch")?.rigs();
        let slots = batch.slots();
        shots.0.holding(slots).and(anchors.0.holding(slots))?;
        let mut pairs = shots.iter().flatten().zip(anchors.iter().flatten()).take(slots);
        let answers = (0..slots).step_by(STEP).flat_map(|first| {
            let asked: [_; STEP] = core::array::from_fn(|_| pairs.next().unwrap_or_default());
            let mut answers = [[Sweep::ZEROED; MAX_SWEEPS]; STEP];
            // Both arrays hold the range.
            let _ = narrowed(batch, &(first..slots.min(first + STEP))).all_sweeps(dt, &asked, &mut answers);
            answers.into_iter().flatten()
        });
        sweeps.fill(slots.saturating_mul(MAX_SWEEPS), answers)?;
    }

    fn viewrig_batch_sweeps[axes](batch: Ref<RawBatch>, shots: Items<Shot>, sweeps: ItemsMut<Sweep>) {
        let batch = of_rig((batch as &dyn Any).downcast_ref::<Placed<Collision>>(), "batch")?.rigs();
        let slots = batch.slots();
        shots.0.holding(slots)?;
        let mut shots = shots.iter().flatten().take(slots);
        let answers = (0..slots).step_by(STEP).flat_map(|first| {
            let asked: [Shot; STEP] = core::array::from_fn(|_| shots.next().unwrap_or_default());
            let mut answers = [Sweep::ZEROED; STEP];
            // Both arrays hold the range.
            let _ = narrowed(batch, &(first..slots.min(first + STEP))).sweeps(&asked, &mut answers);
            answers
        });
        sweeps.fill(slots, answers)?;
    }
}

state_calls! {
    batch: RawBatch;
    viewrig_batch_shift_origin, viewrig_batch_snapshot_size, viewrig_batch_save,
    viewrig_batch_restore, viewrig_batch_state_hash
}
