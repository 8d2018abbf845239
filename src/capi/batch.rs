//! A batch of any rig or effect, at the native width.

use core::alloc::Layout;
use core::any::Any;
use core::ffi::c_void;
use core::ops::Range;

use super::argument::{Destination, In, Maybe, Out, Unchecked};
use super::array::{Items, ItemsMut};
use super::assets::{Lists, RawAssets};
use super::camera::{AnyCamera, RawCameraInfo, RawProgress, of_rig};
use super::config::Given;
use super::declare::{calls, constants};
use super::draw::RawSink;
use super::fault::{ERROR_ALIGNMENT, ERROR_VALUE, Outcome, require};
use super::handle::{Handle, Mut, Object, RawMemory, Ref, body_of, check_memory, with_tail};
use super::inputs::{Exported, with_rig};
use super::io::{Io, RawBatchIo};
use super::sized::{AnyStruct, Fill, Grown};
use super::state::{State, state_calls, state_methods};
use crate::batch::{Batch, Block, CameraId};
use crate::effect::{Collision, Impulse, MAX_SWEEPS, Shake, Sweep};
use crate::error::Error;
use crate::lane::{Lane, Native, Record};
use crate::math::Vec3;
use crate::rig::{Orbit, OrbitView, Rig};
use crate::shot::Shot;
use crate::snapshot;
use crate::status::Status;
use crate::view::Pose;

constants! { CONSTANTS; RANGE_STEP = 16, MAX_CAPACITY = 1 << 30 }

/// The widest lane, so that what a caller may do is the same at every width.
const STEP: usize = RANGE_STEP as usize;

/// Blocks in the caller's memory. Behind a raw pointer, a thread can borrow its own range alone.
pub struct Blocks<R: Rig>(*mut [Block<R, Native>]);

impl<R: Rig> Clone for Blocks<R> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<R: Rig> AsRef<[Block<R, Native>]> for Blocks<R> {
    #[inline]
    fn as_ref(&self) -> &[Block<R, Native>] {
        // SAFETY: the blocks live as long as their batch, and no other call changes these.
        unsafe { &*self.0 }
    }
}

impl<R: Rig> AsMut<[Block<R, Native>]> for Blocks<R> {
    #[inline]
    fn as_mut(&mut self) -> &mut [Block<R, Native>] {
        // SAFETY: the blocks live as long as their batch, and no other call uses these.
        unsafe { &mut *self.0 }
    }
}

type Placed<R> = Batch<R, Native, Blocks<R>>;

/// Some of a batch's slots as a batch of their own. The range is within the slots, and starts a
/// block.
#[inline]
fn narrowed<R: Rig>(batch: &Placed<R>, slots: &Range<usize>) -> Placed<R> {
    let first =
        batch.storage.0.cast::<Block<R, Native>>().wrapping_add(slots.start / Native::WIDTH);
    let blocks = core::ptr::slice_from_raw_parts_mut(first, slots.len().div_ceil(Native::WIDTH));
    let mut part = batch.clone();
    (part.storage, part.slots) = (Blocks(blocks), slots.len());
    part
}

pub trait AnyBatch: State + Any {
    /// The cameras, and the slots that a step covers.
    fn counts(&self) -> (usize, usize);
    fn insert(&mut self, config: AnyStruct<'_>) -> Outcome<CameraId>;
    fn delete(&mut self, id: CameraId) -> Result<(), Error>;
    fn configure(&mut self, id: CameraId, config: AnyStruct<'_>) -> Outcome;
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

impl<R: Exported> State for Placed<R> {
    state_methods!(self => self, snapshot::size::<R>(self.capacity()));
}

impl<R: Exported> AnyBatch for Placed<R> {
    fn counts(&self) -> (usize, usize) {
        (self.len(), self.slots())
    }

    fn insert(&mut self, config: AnyStruct<'_>) -> Outcome<CameraId> {
        Ok(self.add(&config.config()?)?)
    }

    fn delete(&mut self, id: CameraId) -> Result<(), Error> {
        self.remove(id)
    }

    fn configure(&mut self, id: CameraId, config: AnyStruct<'_>) -> Outcome {
        Ok(self.set_config(id, &config.config()?)?)
    }

    fn occupant(&self, slot: usize) -> Option<CameraId> {
        self.id_at(slot)
    }

    fn rest(&mut self, id: CameraId) -> Result<(), Error> {
        self.settle(id)
    }

    fn go_on_from(&mut self, id: CameraId, on_screen: &Shot) -> Result<(), Error> {
        self.inherit(id, on_screen)
    }

    fn warp(&mut self, id: CameraId, delta: Vec3) -> Result<(), Error> {
        self.teleport(id, delta)
    }

    fn lend(&self, id: CameraId, visit: &mut dyn FnMut(&(dyn AnyCamera + 'static))) -> Outcome {
        visit(&self.camera(id)?);
        Ok(())
    }

    unsafe fn advance(
        &self,
        slots: Range<usize>,
        assets: &Lists<'_>,
        dt: f32,
        io: &Io<'_>,
    ) -> Outcome<Status> {
        let (inputs, outputs) = (io.source::<R::Input<f32>>(&slots)?, io.drain(&slots)?);
        Ok(narrowed(self, &slots).step_with(assets, dt, inputs, outputs)?)
    }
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

/// The number of blocks, the layout, and the offset of the first block.
fn layout<R: Rig>(capacity: usize) -> Outcome<(usize, Layout, usize)> {
    let small = capacity <= MAX_CAPACITY as usize;
    require(small, ERROR_VALUE, "capacity", "at most VIEWRIG_MAX_CAPACITY")?;
    let blocks = capacity.next_multiple_of(STEP) / Native::WIDTH;
    let (layout, offset) = with_tail::<Placed<R>, Block<R, Native>>(blocks, "capacity")?;
    Ok((blocks, layout, offset))
}

/// # Safety
///
/// Unless it is null or misaligned, `memory` has `size` bytes.
#[inline(never)]
unsafe fn init<R: Exported>(
    memory: *mut c_void,
    size: usize,
    capacity: usize,
) -> Outcome<Handle<RawBatch>> {
    let (count, layout, offset) = layout::<R>(capacity)?;
    check_memory(memory, size, layout)?;
    // SAFETY: the memory has the layout of this rig's batch and blocks, and zeros make a block.
    unsafe {
        let first = memory.byte_add(offset).cast::<Block<R, Native>>();
        first.write_bytes(0, count);
        let batch = Placed::<R>::new(Blocks(core::ptr::slice_from_raw_parts_mut(first, count)));
        Ok(RawBatch::place(memory, R::KIND, batch))
    }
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
        unsafe { Ok(&*super::handle::open(*raw, name)?) }
    }
}

calls! {
    CALLS;
    fn viewrig_batch_memory(kind: u32, capacity: usize, needed: Out<RawMemory>) {
        needed.set(with_rig!(batched, kind, R => layout::<R>(capacity))?.1.into());
    }

    fn viewrig_batch_init(
        memory: Unchecked<*mut c_void>, size: usize, kind: u32, capacity: usize,
        batch: Out<Handle<RawBatch>>,
    ) {
        // SAFETY: the header asks that the memory has `size` bytes.
        batch.set(with_rig!(batched, kind, R => unsafe { init::<R>(memory, size, capacity) })?);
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
        view.set(of_rig(batch, "batch")?.view(id)?);
    }

    fn viewrig_batch_set_view[axes](batch: Mut<RawBatch>, id: CameraId, view: OrbitView) {
        let batch = (batch as &mut dyn Any).downcast_mut::<Placed<Orbit>>();
        of_rig(batch, "batch")?.set_view(id, view)?;
    }

    fn viewrig_batch_add_impulse[axes](batch: Mut<RawBatch>, id: CameraId, impulse: Given<Impulse>) {
        let batch = (batch as &mut dyn Any).downcast_mut::<Placed<Shake>>();
        of_rig(batch, "batch")?.add_impulse(id, &impulse)?;
    }

    fn viewrig_batch_add_or_replace_impulse[axes](
        batch: Mut<RawBatch>, id: CameraId, impulse: Given<Impulse>,
    ) {
        let batch = (batch as &mut dyn Any).downcast_mut::<Placed<Shake>>();
        of_rig(batch, "batch")?.add_or_replace_impulse(id, &impulse)?;
    }

    fn viewrig_batch_all_sweeps[axes](
        batch: Ref<RawBatch>, dt: f32, shots: Items<Shot>, anchors: Items<Vec3>,
        sweeps: ItemsMut<Sweep>,
    ) {
        let batch = of_rig((batch as &dyn Any).downcast_ref::<Placed<Collision>>(), "batch")?;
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
        let batch = of_rig((batch as &dyn Any).downcast_ref::<Placed<Collision>>(), "batch")?;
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
