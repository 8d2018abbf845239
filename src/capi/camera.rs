//! One camera of any rig or effect.

use core::alloc::Layout;
use core::any::Any;
use core::ffi::c_void;

use super::argument::{Destination, In, Maybe, Out, Unchecked, slice_mut};
use super::array::ItemsMut;
use super::assets::{Lists, RawAssets};
use super::built;
use super::config::{Config, Given};
use super::declare::{calls, structs};
use super::draw::RawSink;
use super::fault::{ERROR_KIND, ERROR_NOT_FOUND, Fault, Outcome};
use super::game_axes::GameAxes;
use super::handle::{Handle, Instance, Mut, Object, RawMemory, Ref, body_of, check_memory};
use super::inputs::{AnyInput, Exported, Words, check_size, resting, with_rig};
use super::mirror::{Mirror, RawShot, plain};
use super::sized::{AnyStruct, Fill, Grown, Headed, RawHeader, headed};
use super::state::{State, state_calls, state_methods};
use crate::convert::spatial;
use crate::debug::Sink;
use crate::effect::{Collision, Impulse, MAX_SWEEPS, Shake, Sweep};
use crate::error::Error;
use crate::math::{Vec2, Vec3};
use crate::rig::input::Input;
use crate::rig::{
    Animated, Camera, Combat, Composer, DollyMotion, Dynamic, Orbit, OrbitView, Progress, Rig,
};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

structs! {
    STRUCTS;
    RawCameraInfo {
        header: RawHeader, kind: u32, shot: RawShot, unshaken: RawShot, time: f32,
        combat_angle: u32, combat_yaw: f32, pixel_remainder: Vec2, zoom: f32,
        dolly: RawDollyMotion,
    }
    RawDollyMotion { place: f32, speed: f32, weight: f32 }
    RawProgress { time: f32, duration: f32, ended: u32 }
}

plain!(RawProgress);

impl From<Progress> for RawProgress {
    fn from(Progress { time, duration, ended }: Progress) -> Self {
        Self { time, duration, ended: ended.into() }
    }
}

impl RawDollyMotion {
    /// That of a camera of any other rig is all zeros.
    pub fn of(camera: Option<&Camera<Dynamic>>) -> Self {
        let raw = |DollyMotion { place, speed, weight }| Self { place, speed, weight };
        camera.map(Camera::dolly).map_or(Self { place: 0.0, speed: 0.0, weight: 0.0 }, raw)
    }
}

/// The kind of a camera that only a director runs.
const EXTERNAL: u32 = 10;

headed! { RawCameraInfo = CAMERA_INFO {} }
spatial! {
    RawCameraInfo { shot: value, unshaken: value, dolly: value }
    RawDollyMotion { place: length, speed: length }
}

pub trait AnyCamera: State + Any {
    fn kind(&self) -> u32;
    fn configure(&mut self, config: AnyStruct<'_>) -> Outcome;
    fn advance(
        &mut self,
        assets: &Lists<'_>,
        dt: f32,
        input: AnyInput<'_>,
    ) -> Outcome<(Shot, Status)>;
    fn import<'r>(
        &self,
        input: AnyInput<'_>,
        axes: &GameAxes,
        room: &'r mut Words,
    ) -> Outcome<AnyInput<'r>>;
    fn last_shot(&self) -> Shot;
    fn come_to_rest(&mut self);
    fn go_on_from(&mut self, on_screen: &Shot) -> Result<(), Error>;
    fn warp(&mut self, delta: Vec3) -> Result<(), Error>;
    fn show(&self, assets: &Lists<'_>, sink: &mut dyn Sink);
}

impl<R: Exported> State for Camera<R> {
    state_methods!(self => self, self.snapshot_size());
}

impl<R: Exported> AnyCamera for Camera<R> {
    fn kind(&self) -> u32 {
        R::KIND
    }

    fn configure(&mut self, config: AnyStruct<'_>) -> Outcome {
        Ok(self.set_config(&config.config()?)?)
    }

    fn advance(
        &mut self,
        assets: &Lists<'_>,
        dt: f32,
        input: AnyInput<'_>,
    ) -> Outcome<(Shot, Status)> {
        Ok(self.step_with(assets, dt, &input.read()?))
    }

    fn import<'r>(
        &self,
        input: AnyInput<'_>,
        axes: &GameAxes,
        room: &'r mut Words,
    ) -> Outcome<AnyInput<'r>> {
        if const { !built::has(built::AXES) } {
            return Err(Fault::NOT_BUILT);
        }
        input.imported::<R::Input<f32>>(axes, room)
    }

    fn last_shot(&self) -> Shot {
        self.shot()
    }

    fn come_to_rest(&mut self) {
        self.settle();
    }

    fn go_on_from(&mut self, on_screen: &Shot) -> Result<(), Error> {
        self.inherit(on_screen)
    }

    fn warp(&mut self, delta: Vec3) -> Result<(), Error> {
        self.teleport(delta)
    }

    fn show(&self, assets: &Lists<'_>, sink: &mut dyn Sink) {
        self.draw(assets, sink);
    }
}

impl dyn AnyCamera {
    pub fn progress(&self, assets: &Lists<'_>) -> Outcome<RawProgress> {
        let camera = of_rig((self as &dyn Any).downcast_ref::<Camera<Animated>>(), "camera")?;
        let missing = Fault::Argument(ERROR_NOT_FOUND, "assets", "given with the clip's tracks");
        camera.progress(assets).map(RawProgress::from).ok_or(missing)
    }

    pub fn info(&self) -> RawCameraInfo {
        let (any, shot): (&dyn Any, _) = (self, self.last_shot());
        let turn = any.downcast_ref().map(Camera::<Combat>::turn);
        RawCameraInfo {
            kind: self.kind(),
            shot: shot.to_raw(),
            unshaken: any.downcast_ref().map_or(shot, Camera::<Shake>::unshaken).to_raw(),
            time: any.downcast_ref().map_or(0.0, Camera::<Animated>::time),
            combat_angle: turn.map_or(0, |turn| turn.angle as u32),
            combat_yaw: turn.map_or(0.0, |turn| turn.yaw),
            pixel_remainder: any
                .downcast_ref()
                .map_or(Vec2::ZERO, Camera::<Composer>::pixel_remainder),
            zoom: any.downcast_ref().map_or(1.0, Camera::<Composer>::zoom),
            dolly: RawDollyMotion::of(any.downcast_ref()),
            ..RawCameraInfo::defaults()
        }
    }
}

/// The camera or batch that a call is for, if it is of the rig that the call needs.
pub fn of_rig<T>(object: Option<T>, name: &'static str) -> Outcome<T> {
    object.ok_or(Fault::Argument(ERROR_KIND, name, "of the rig or effect that this call is for"))
}

#[repr(C)]
pub struct RawCamera([u8; 0]);

impl Object for RawCamera {
    const NAME: &'static str = "camera";
    const MOVABLE: bool = true;
    type Body = dyn AnyCamera;

    fn body(object: *mut Self, kind: u32) -> Outcome<*mut dyn AnyCamera> {
        with_rig!(batched, kind, R => Ok(body_of::<Camera<R>>(object)))
    }
}

fn layout(kind: u32) -> Outcome<Layout> {
    with_rig!(batched, kind, R => Ok(Layout::new::<Instance<Camera<R>>>()))
}

/// # Safety
///
/// `memory` has the [`layout`] of this rig.
#[inline(never)]
unsafe fn init<R: Exported>(
    memory: *mut c_void,
    config: AnyStruct<'_>,
) -> Outcome<Handle<RawCamera>> {
    let camera = Camera::<R>::new(&config.config()?)?;
    // SAFETY: the caller vouches for the memory, and the kind is this rig's.
    Ok(unsafe { RawCamera::place(memory, R::KIND, camera) })
}

fn write_rest<I: Input>(words: &mut [u32], size: usize, axes: &GameAxes) -> Outcome {
    check_size::<I>(size)?;
    words.iter_mut().zip(resting::<I>(axes)).for_each(|(place, word)| *place = word);
    Ok(())
}

calls! {
    CALLS;
    fn viewrig_input_default[axes](kind: u32, input: Unchecked<*mut c_void>, size: usize) {
        // SAFETY: the header asks that the input has `size` bytes.
        let words = unsafe { slice_mut(input.cast(), size / 4, "input") }?;
        // Both take a shot, and only a build with a director knows the first.
        let kind = if kind == EXTERNAL { Shake::KIND } else { kind };
        with_rig!(batched, kind, R => write_rest::<<R as Rig>::Input<f32>>(words, size, axes))?;
    }

    fn viewrig_camera_memory(kind: u32, needed: Out<RawMemory>) {
        needed.set(layout(kind)?.into());
    }

    fn viewrig_camera_init[axes](
        memory: Unchecked<*mut c_void>, size: usize, config: AnyStruct<'static>,
        camera: Out<Handle<RawCamera>>,
    ) {
        check_memory(memory, size, layout(config.header.kind)?)?;
        // SAFETY: the memory was checked for this kind.
        camera.set(with_rig!(batched, config.header.kind, R => unsafe { init::<R>(memory, config) })?);
    }

    fn viewrig_camera_set_config[axes](camera: Mut<RawCamera>, config: AnyStruct<'static>) {
        camera.configure(config)?;
    }

    fn viewrig_camera_step[axes](
        camera: Mut<RawCamera>, assets: Maybe<Grown<RawAssets>>, dt: f32,
        input: Unchecked<*const c_void>, size: usize, shot: Out<Shot>, status: Maybe<Out<Status>>,
    ) {
        // SAFETY: the header asks that the input has `size` bytes.
        let input = unsafe { AnyInput::new(input, size) }?;
        let mut room;
        let input = match axes.how() {
            None => input,
            Some(_) => {
                room = [0; _];
                camera.import(input, axes, &mut room)?
            }
        };
        let output = camera.advance(&assets.unwrap_or_default(), dt, input)?;
        shot.set(output.0);
        status.set(output.1);
    }

    fn viewrig_camera_inspect[axes](camera: Ref<RawCamera>, info: Fill<RawCameraInfo>) {
        info.set(camera.info());
    }

    fn viewrig_camera_progress(
        camera: Ref<RawCamera>, assets: Maybe<Grown<RawAssets>>, progress: Out<RawProgress>,
    ) {
        progress.set(camera.progress(&assets.unwrap_or_default())?);
    }

    fn viewrig_camera_settle(camera: Mut<RawCamera>) {
        camera.come_to_rest();
    }

    fn viewrig_camera_inherit[axes](camera: Mut<RawCamera>, on_screen: In<Shot>) {
        camera.go_on_from(&on_screen)?;
    }

    fn viewrig_camera_teleport[axes](camera: Mut<RawCamera>, delta: Vec3) {
        camera.warp(delta)?;
    }

    fn viewrig_camera_draw[axes](
        camera: Ref<RawCamera>, assets: Maybe<Grown<RawAssets>>, sink: Grown<RawSink>,
    ) {
        axes.draw(sink, |sink| camera.show(&assets.unwrap_or_default(), sink));
    }

    fn viewrig_camera_take_over[axes](camera: Mut<RawCamera>, pose: In<Pose>, target: Vec3) {
        let camera = (camera as &mut dyn Any).downcast_mut::<Camera<Orbit>>();
        of_rig(camera, "camera")?.take_over(pose, target)?;
    }

    fn viewrig_camera_view[axes](camera: Ref<RawCamera>, view: Out<OrbitView>) {
        let camera = (camera as &dyn Any).downcast_ref::<Camera<Orbit>>();
        view.set(of_rig(camera, "camera")?.view());
    }

    fn viewrig_camera_set_view[axes](camera: Mut<RawCamera>, view: OrbitView) {
        let camera = (camera as &mut dyn Any).downcast_mut::<Camera<Orbit>>();
        of_rig(camera, "camera")?.set_view(view)?;
    }

    fn viewrig_camera_add_impulse[axes](camera: Mut<RawCamera>, impulse: Given<Impulse>) {
        let camera = (camera as &mut dyn Any).downcast_mut::<Camera<Shake>>();
        of_rig(camera, "camera")?.add_impulse(&impulse)?;
    }

    fn viewrig_camera_add_or_replace_impulse[axes](camera: Mut<RawCamera>, impulse: Given<Impulse>) {
        let camera = (camera as &mut dyn Any).downcast_mut::<Camera<Shake>>();
        of_rig(camera, "camera")?.add_or_replace_impulse(&impulse)?;
    }

    fn viewrig_camera_sweeps[axes](
        camera: Ref<RawCamera>, dt: f32, shot: In<Shot>, anchor: Vec3, sweeps: ItemsMut<Sweep>,
    ) {
        let camera = (camera as &dyn Any).downcast_ref::<Camera<Collision>>();
        sweeps.fill(MAX_SWEEPS, of_rig(camera, "camera")?.sweeps(dt, &shot, anchor).into_iter())?;
    }

    fn viewrig_camera_sweep[axes](camera: Ref<RawCamera>, shot: In<Shot>, sweep: Out<Sweep>) {
        let camera = (camera as &dyn Any).downcast_ref::<Camera<Collision>>();
        sweep.set(of_rig(camera, "camera")?.sweep(&shot));
    }
}

state_calls! {
    camera: RawCamera;
    viewrig_camera_shift_origin, viewrig_camera_snapshot_size, viewrig_camera_save,
    viewrig_camera_restore, viewrig_camera_state_hash
}
