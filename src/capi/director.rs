//! A director's frames.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use super::argument::{Argument, Destination, In, Maybe, Out, Text, Unchecked, slice, slice_mut};
use super::array::ItemsMut;
use super::camera::{RawDollyMotion, RawProgress};
use super::config::{Blank, Given};
use super::declare::{calls, constants, structs};
use super::draw::RawSink;
use super::fault::{
    ERROR_FULL, ERROR_KIND, ERROR_MEMORY, ERROR_NOT_FOUND, ERROR_NULL, Fault, Outcome, at_least,
    print, require,
};
use super::game_axes::GameAxes;
use super::handle::{Mut, Ref};
use super::inputs::{AnyInput, MAX_WORDS, with_rig};
use super::level::RawDirector;
use super::mirror::{Mirror, RawReference, RawShot};
use super::physics::RawPhysics;
use super::sized::{AnyStruct, Fill, Grown, Headed, Lends, RawHeader, headed};
use super::state::{State, state_calls, state_methods};
use super::worlds::RawOrigin;
use crate::batch::CameraId;
use crate::catalog::each;
use crate::convert::spatial;
use crate::director::{CameraReport, Director, Feed, Frame, Settings};
use crate::effect::{Impulse, Sweep};
use crate::math::{Quat, Vec3};
use crate::rig::input::Input;
use crate::rig::{Camera, Combat, OrbitView, Rig};
use crate::select::PlayerState;
use crate::shot::Shot;
use crate::status::Status;

constants! { CONSTANTS; MAX_FEEDS = 32, FIELD_OF_VIEW = 127, PARTNER = 126 }

structs! {
    STRUCTS;
    RawFeed { kind: u32, size: u32, input: *const c_void, camera: *const c_char }
    RawFrame {
        header: RawHeader, dt: f32, blend_dt: f32, hero: Vec3, state: u32, feeds: *const RawFeed,
        feed_count: usize, has_feet: u32, feet: Vec3, airborne: u32, has_rotation: u32,
        rotation: Quat, reference: RawReference, velocity: Vec3,
    }
    RawDirectedInfo {
        header: RawHeader, started: u32, chosen: u32, live: u32, weight: f32, status: u32,
        shot: RawShot, combat_angle: u32, combat_yaw: f32, kind: u32, scored: u32,
        score: f32, visible: f32, size_score: f32, place_score: f32, dolly: RawDollyMotion,
        eased_weight: f32,
    }
}

spatial! { RawDirectedInfo { shot: value, dolly: value } }

headed! {
    RawFrame = FRAME { blend_dt: -1.0 }
    RawDirectedInfo = DIRECTED_INFO {}
}

impl State for Director {
    state_methods!(self => self, self.max_snapshot_size());
}

/// Its rig's kind, or 0 for a rig that only Rust has.
fn kind_of(camera: &CameraReport<'_>) -> u32 {
    each!(camera, R => {
        if camera.config::<R>().is_some() {
            return KIND;
        }
    });
    0
}

/// Room on the stack for an input of any rig.
type Room = MaybeUninit<[u32; MAX_WORDS]>;

fn held<'a, I: Input>(room: &'a mut Room, input: AnyInput<'_>) -> Outcome<&'a I> {
    const { assert!(size_of::<I>() <= size_of::<Room>() && align_of::<I>() <= align_of::<Room>()) };
    // SAFETY: an `I` fits in the room, which is borrowed for as long as the feed.
    Ok(unsafe { &mut *room.as_mut_ptr().cast::<MaybeUninit<I>>() }.write(input.read()?))
}

fn feed<'a, I: Input>(
    room: &'a mut Room,
    camera: Option<CameraId>,
    input: AnyInput<'_>,
) -> Outcome<Feed<'a>> {
    let input = held::<I>(room, input)?;
    Ok(camera.map_or(Feed::all(input), |camera| Feed::to(camera, input)))
}

impl Lends for RawFrame {
    type View<'a> = (Self, &'a [RawFeed]);

    unsafe fn view<'a>(self) -> Outcome<Self::View<'a>> {
        // SAFETY: the caller vouches for the list.
        Ok((self, unsafe { slice(self.feeds, self.feed_count, "feeds") }?))
    }
}

/// # Safety
///
/// The pointers of each feed are as the header asks.
unsafe fn step(
    director: &mut Director,
    (frame, given): (RawFrame, &[RawFeed]),
    axes: &GameAxes,
    (shot, status): (Out<Shot>, Option<Out<Status>>),
    run: impl FnOnce(&mut Director, &Frame<'_>) -> (Shot, Status),
) -> Outcome {
    const MOST: usize = MAX_FEEDS as usize;
    require(given.len() <= MOST, ERROR_FULL, "feed_count", "at most VIEWRIG_MAX_FEEDS")?;
    let mut rooms = [Room::uninit(); MOST];
    let mut feeds = [Feed::all(&frame.hero); MOST];
    for ((raw, room), place) in given.iter().zip(&mut rooms).zip(&mut feeds) {
        // SAFETY: the contract is the same.
        let (input, name) = unsafe {
            let name = Maybe::<Text>::checked(&raw.camera, "feeds.camera")?;
            (AnyInput::new(raw.input, raw.size as usize)?, name)
        };
        let camera = name.map(|name| director.camera(name).map_err(|_| Fault::NoCamera(name)));
        let camera = camera.transpose()?.map(|view| view.id());
        if raw.kind == FIELD_OF_VIEW {
            let unnamed = Fault::Argument(ERROR_NULL, "feeds.camera", "given for a field of view");
            *place = Feed::field_of_view(camera.ok_or(unnamed)?, input.number()?);
            continue;
        }
        if raw.kind == PARTNER {
            *place = Feed::partner(held(room, input)?);
            continue;
        }
        *place =
            with_rig!(camera, raw.kind, R => feed::<<R as Rig>::Input<f32>>(room, camera, input))?;
    }
    let feeds = feeds.get(..given.len()).unwrap_or_default();
    let blend_dt = if frame.blend_dt < 0.0 { frame.dt } else { frame.blend_dt };
    let timed = Frame::new(frame.dt, frame.hero).blend_dt(blend_dt).airborne(frame.airborne != 0);
    let timed = Frame {
        feet: (frame.has_feet != 0).then_some(frame.feet),
        rotation: (frame.has_rotation != 0).then_some(frame.rotation),
        velocity: frame.velocity,
        reference: frame.reference.given(),
        ..timed
    };
    let frame = timed.state(PlayerState(frame.state)).feeds(feeds);
    let output = run(director, &axes.how().map_or(frame, |how| frame.imported(how)));
    shot.set(output.0);
    status.set(output.1);
    Ok(())
}

calls! {
    CALLS;
    fn viewrig_director_step[axes](
        director: Mut<RawDirector>, frame: Grown<RawFrame>, shot: Out<Shot>,
        status: Maybe<Out<Status>>,
    ) {
        // SAFETY: the header says what the frame's pointers must be.
        unsafe { step(director, frame, axes, (shot, status), Director::step) }?;
    }

    fn viewrig_director_step_answered[axes](
        director: Mut<RawDirector>, frame: Grown<RawFrame>, physics: Grown<RawPhysics>,
        shot: Out<Shot>, status: Maybe<Out<Status>>,
    ) {
        let cast = |sweeps: &[Sweep], hits: &mut [f32]| physics.ask(axes, sweeps, hits);
        // SAFETY: the header says what the frame's pointers must be.
        unsafe { step(director, frame, axes, (shot, status), |it, frame| it.step_answered(frame, cast)) }?;
    }

    fn viewrig_director_step_late[axes](
        director: Mut<RawDirector>, frame: Grown<RawFrame>, shot: Out<Shot>,
        status: Maybe<Out<Status>>,
    ) {
        // SAFETY: the header says what the frame's pointers must be.
        unsafe { step(director, frame, axes, (shot, status), Director::step_late) }?;
    }

    fn viewrig_director_sweeps[axes](
        director: Ref<RawDirector>, sweeps: Maybe<ItemsMut<Sweep>>, count: Out<usize>,
    ) {
        let needed = director.sweeps().count();
        sweeps.map_or(Ok(()), |sweeps| sweeps.fill(needed, director.sweeps()))?;
        count.set(needed);
    }

    fn viewrig_director_answer[axes](director: Mut<RawDirector>, hits: Unchecked<*const f32>, count: usize) {
        // SAFETY: the header asks that there are `count` numbers.
        let hits = unsafe { slice(hits, count, "hits") }?;
        director.answer_by(hits, &|hit| axes.how().map_or(hit, |how| how.hit(hit)))?;
    }

    fn viewrig_director_add_impulse[axes](director: Mut<RawDirector>, impulse: Given<Impulse>) {
        director.add_impulse(&impulse)?;
    }

    fn viewrig_director_add_or_replace_impulse[axes](
        director: Mut<RawDirector>, impulse: Given<Impulse>,
    ) {
        director.add_or_replace_impulse(&impulse)?;
    }

    fn viewrig_director_shot[axes](director: Ref<RawDirector>, shot: Out<Shot>) {
        shot.set(director.shot());
    }

    fn viewrig_director_unshaken[axes](director: Ref<RawDirector>, shot: Out<Shot>) {
        shot.set(director.effects().unshaken());
    }

    fn viewrig_director_view[axes](director: Ref<RawDirector>, camera: Text, view: Out<OrbitView>) {
        view.set(director.view(camera)?);
    }

    fn viewrig_director_set_view[axes](director: Mut<RawDirector>, camera: Text, view: OrbitView) {
        director.set_view(camera, view)?;
    }

    fn viewrig_director_submit(director: Mut<RawDirector>, camera: Text, weight: Maybe<In<f32>>) {
        director.submit(camera, weight)?;
    }

    fn viewrig_director_start(director: Mut<RawDirector>, camera: Text) {
        director.start(camera)?;
    }

    fn viewrig_director_stop(director: Mut<RawDirector>, camera: Text) {
        director.stop(camera)?;
    }

    fn viewrig_director_restart(director: Mut<RawDirector>, camera: Text) {
        director.restart(camera)?;
    }

    fn viewrig_director_settle(director: Mut<RawDirector>) {
        director.settle();
    }

    fn viewrig_director_teleport[axes](director: Mut<RawDirector>, delta: Vec3) {
        director.teleport(delta)?;
    }

    fn viewrig_director_origin[axes](director: Ref<RawDirector>, origin: Out<RawOrigin>) {
        origin.set(director.origin().into());
    }

    fn viewrig_director_inspect[axes](
        director: Ref<RawDirector>, camera: Text, info: Fill<RawDirectedInfo>,
    ) {
        let view = director.camera(camera)?;
        let (shot, status) = view.output().unwrap_or_default();
        let score = view.score().unwrap_or_default();
        let turn = view.running().map(Camera::<Combat>::turn);
        info.set(RawDirectedInfo {
            kind: kind_of(&view),
            started: view.is_started().into(),
            chosen: view.is_chosen().into(),
            live: view.is_live().into(),
            weight: view.weight(),
            status: status.bits(),
            shot: shot.to_raw(),
            combat_angle: turn.map_or(0, |turn| turn.angle as u32),
            combat_yaw: turn.map_or(0.0, |turn| turn.yaw),
            scored: view.score().is_some().into(),
            score: score.total,
            visible: score.visible,
            size_score: score.size,
            place_score: score.place,
            dolly: RawDollyMotion::of(view.running()),
            eased_weight: view.eased_weight(),
            ..RawDirectedInfo::defaults()
        });
    }

    fn viewrig_director_progress(director: Ref<RawDirector>, camera: Text, progress: Out<RawProgress>) {
        let none = Fault::Argument(ERROR_NOT_FOUND, "camera", "live, with a clip or an animation");
        progress.set(director.camera(camera)?.progress().ok_or(none)?.into());
    }

    fn viewrig_director_camera_count(director: Ref<RawDirector>, count: Out<usize>) {
        count.set(director.cameras().count());
    }

    fn viewrig_director_camera_name(
        director: Ref<RawDirector>, index: usize, buffer: Unchecked<*mut c_char>, size: usize,
    ) {
        // SAFETY: the header asks that the buffer has `size` bytes.
        let buffer = unsafe { slice_mut(buffer, size, "buffer") }?;
        let none = Fault::Argument(ERROR_NOT_FOUND, "index", "under the number of cameras");
        let name = director.cameras().nth(index).ok_or(none)?.name();
        at_least(size, name.len() + 1, "buffer", "bytes")?;
        print(buffer, format_args!("{name}"));
    }

    fn viewrig_director_config[axes](
        director: Ref<RawDirector>, camera: Text, config: Unchecked<*mut RawHeader>,
    ) {
        let (camera, header) = (director.camera(camera)?, config.cast_const());
        // SAFETY: the header asks for a struct of the size that it states, which can be written.
        let given = unsafe { AnyStruct::checked_in(&header, "config", axes) }?;
        let other = Fault::Argument(ERROR_KIND, "config", "of the camera's own kind");
        with_rig!(camera, given.header.kind, R => {
            // SAFETY: as above.
            unsafe { given.blank() }?.set(*camera.config::<R>().ok_or(other)?);
            Ok(())
        })?;
    }

    fn viewrig_director_settings[axes](
        director: Ref<RawDirector>, camera: Text, settings: Blank<Settings>,
    ) {
        settings.set(director.camera(camera)?.settings());
    }

    fn viewrig_director_self_test(hash: Maybe<Out<u64>>) {
        if const { !super::built::has(super::built::SELF_TEST) } {
            return Err(Fault::NOT_BUILT);
        }
        let mut trial = alloc::vec::Vec::<u8>::new();
        let has_memory = trial.try_reserve(1).is_ok();
        drop(core::hint::black_box(trial));
        require(has_memory, ERROR_MEMORY, "allocator", "set, and have room")?;
        hash.set(crate::selftest::run_director().map_err(Fault::SelfTest)?);
    }

    fn viewrig_director_draw[axes](director: Ref<RawDirector>, sink: Grown<RawSink>) {
        axes.draw(sink, |sink| director.draw(sink));
    }
}

state_calls! {
    director: RawDirector;
    viewrig_director_shift_origin, viewrig_director_snapshot_size, viewrig_director_save,
    viewrig_director_restore, viewrig_director_state_hash
}
