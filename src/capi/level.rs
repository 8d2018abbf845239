//! Setting up a director: its cameras, blends, zones, rails and tracks.

use alloc::vec::Vec;
use core::ffi::c_char;

use super::argument::{Argument, Destination, In, Maybe, Out, Text, Unchecked, slice};
use super::assets::{RawCurve, RawKeys};
use super::config::Given;
use super::declare::{calls, constants, structs};
use super::fault::{
    ERROR_CONFIG, ERROR_KIND, ERROR_NOT_FOUND, ERROR_VALUE, Fault, Outcome, require,
};
use super::handle::{Mut, New, Owned, Ref, objects, open};
use super::inputs::with_rig;
use super::mirror::converted;
use super::sized::{AnyStruct, Grown};
use super::zones::RawZone;
use crate::blend::Blend;
use crate::director::{ClearShot, Director, DirectorError, Settings};
use crate::math::Vec3;
use crate::rail::{Rail, Segment};
use crate::select::CornerRoom;
use crate::view::GateFit;

objects!(RawDirector: Director);

converted! {
    Blend as RawBlend:
        |raw: RawBlend| Blend::hermite(raw.time, raw.start_slope, raw.end_slope),
        |Blend { time, start_slope, end_slope, .. }| RawBlend { time, start_slope, end_slope };
}

constants! { CONSTANTS; BLEND_INERTIAL = 1, BLEND_HOLD_SIZE = 2 }

structs! {
    STRUCTS;
    RawBlend { time: f32, start_slope: f32, end_slope: f32 }
}

impl From<DirectorError> for Fault {
    fn from(error: DirectorError) -> Self {
        let code = match error {
            DirectorError::UnknownCamera(_)
            | DirectorError::UnknownZone(_)
            | DirectorError::UnknownGroup(_)
            | DirectorError::UnknownCameraInZone { .. } => ERROR_NOT_FOUND,
            DirectorError::DuplicateCamera(_) => ERROR_VALUE,
            DirectorError::WrongRig { .. } => ERROR_KIND,
            _ => ERROR_CONFIG,
        };
        Self::Director(code, error)
    }
}

/// # Safety
///
/// Unless it is null or misaligned, `others` points to `count` strings.
unsafe fn names<'a>(
    others: *const *const c_char,
    count: usize,
    label: &'static str,
) -> Outcome<Vec<&'a str>> {
    // SAFETY: the contract is the same.
    unsafe { slice(others, count, label)?.iter().map(|name| Text::checked(name, label)).collect() }
}

/// A director as C has it. A refusal allocates nothing, as its message takes the name from the call.
pub fn terse(mut director: Director) -> Director {
    director.set_terse_errors(true);
    director
}

const NOT_THERE: Fault =
    Fault::Argument(ERROR_NOT_FOUND, "name", "the name of something that is there");

pub fn found(is_found: bool) -> Outcome {
    is_found.then_some(()).ok_or(NOT_THERE)
}

calls! {
    CALLS;
    fn viewrig_director_create(nodes: u32, director: New<RawDirector>) {
        let made = if nodes == 0 { Director::new() } else { Director::with_nodes(nodes as usize)? };
        director.set(terse(made));
    }

    fn viewrig_director_destroy(director: Maybe<Owned<RawDirector>>) {
        drop(director);
    }

    fn viewrig_director_add_camera[axes](
        director: Mut<RawDirector>, camera: Text, config: AnyStruct<'static>,
        settings: Maybe<Given<Settings>>,
    ) {
        let settings = settings.unwrap_or_default();
        with_rig!(camera, config.header.kind, R => {
            Ok(director.add_camera(camera, &config.config::<R>()?, settings)?)
        })?;
    }

    fn viewrig_director_remove_camera(director: Mut<RawDirector>, camera: Text) {
        director.remove_camera(camera)?;
    }

    fn viewrig_director_set_config[axes](
        director: Mut<RawDirector>, camera: Text, config: AnyStruct<'static>,
    ) {
        with_rig!(camera, config.header.kind, R => {
            Ok(director.set_config(camera, &config.config::<R>()?)?)
        })?;
    }

    fn viewrig_director_set_effect[axes](
        director: Mut<RawDirector>, camera: Maybe<Text>, config: AnyStruct<'static>,
    ) {
        with_rig!(effect, config.header.kind, E => {
            Ok(director.set_stage(camera, Some(&config.config::<E>()?))?)
        })?;
    }

    fn viewrig_director_remove_effect(director: Mut<RawDirector>, camera: Maybe<Text>, kind: u32) {
        with_rig!(effect, kind, E => Ok(director.set_stage::<E>(camera, None)?))?;
    }

    fn viewrig_director_set_settings[axes](
        director: Mut<RawDirector>, camera: Text, settings: Given<Settings>,
    ) {
        director.set_settings(camera, settings)?;
    }

    fn viewrig_director_set_blend(
        director: Mut<RawDirector>, from: Text, to: Text, blend: Maybe<In<Blend>>,
    ) {
        director.set_blend(from, to, blend)?;
    }

    fn viewrig_director_set_blend_with(
        director: Mut<RawDirector>, from: Maybe<Text>, to: Maybe<Text>, blend: In<Blend>,
        options: u32,
    ) {
        let known = options & !(BLEND_INERTIAL | BLEND_HOLD_SIZE) == 0;
        require(known, ERROR_VALUE, "options", "made of `VIEWRIG_BLEND_` flags")?;
        let has = |flag: u32| options & flag != 0;
        let blend = blend.inertial(has(BLEND_INERTIAL)).hold_size(has(BLEND_HOLD_SIZE));
        match (from, to) {
            (Some(from), Some(to)) => director.set_blend(from, to, blend)?,
            (None, Some(to)) => {
                let settings = director.camera(to)?.settings();
                director.set_settings(to, settings.blend_in(blend))?;
            }
            (Some(from), None) => {
                let settings = director.camera(from)?.settings();
                director.set_settings(from, settings.blend_out(blend))?;
            }
            (None, None) => require(false, ERROR_VALUE, "to", "given, if `from` is not")?,
        }
    }

    fn viewrig_director_set_allowed(
        director: Mut<RawDirector>, camera: Text, others: Unchecked<*const *const c_char>,
        count: usize,
    ) {
        // SAFETY: the header asks for `count` strings.
        let names = unsafe { names(others, count, "others") }?;
        director.set_allowed(camera, (!others.is_null()).then_some(&names))?;
    }

    fn viewrig_director_set_ignored(
        director: Mut<RawDirector>, camera: Text, others: Unchecked<*const *const c_char>,
        count: usize,
    ) {
        // SAFETY: the header asks for `count` strings.
        director.set_ignored(camera, &unsafe { names(others, count, "others") }?)?;
    }

    fn viewrig_director_set_zone[axes](director: Mut<RawDirector>, name: Text, zone: Grown<RawZone>) {
        // SAFETY: the header asks that each camera has a name.
        let named = |entry| unsafe { Text::checked(entry, "cameras.camera") };
        let cameras = zone.cameras.iter().map(|it| Ok((named(&it.camera)?, it.weight(axes)?)));
        let cameras = cameras.collect::<Outcome<Vec<_>>>()?;
        director.set_zone(name, zone.config(axes, &mut CornerRoom::new()), &cameras)?;
    }

    fn viewrig_director_remove_zone(director: Mut<RawDirector>, name: Text) {
        director.remove_zone(name)?;
    }

    fn viewrig_director_set_group[axes](
        director: Mut<RawDirector>, name: Text, config: Maybe<Given<ClearShot>>,
        cameras: Unchecked<*const *const c_char>, count: usize,
    ) {
        // SAFETY: the header asks for `count` strings.
        let cameras = unsafe { names(cameras, count, "cameras") }?;
        director.set_group(name, &config.unwrap_or_default(), &cameras)?;
    }

    fn viewrig_director_remove_group(director: Mut<RawDirector>, name: Text) {
        director.remove_group(name)?;
    }

    fn viewrig_director_set_rail[axes](
        director: Mut<RawDirector>, name: Text, curve: Grown<RawCurve>, index: Maybe<Out<u32>>,
    ) {
        let rail = Rail::bake_into(alloc::vec![Segment::default(); curve.segments], &curve.curve)?;
        index.set(director.set_rail(name, rail));
    }

    fn viewrig_director_rail_index(director: Ref<RawDirector>, name: Text, index: Out<u32>) {
        index.set(director.rail_index(name).ok_or(NOT_THERE)?);
    }

    fn viewrig_director_track_index(director: Ref<RawDirector>, name: Text, index: Out<u32>) {
        index.set(director.track_index(name).ok_or(NOT_THERE)?);
    }

    fn viewrig_director_remove_rail(director: Mut<RawDirector>, name: Text) {
        found(director.remove_rail(name))?;
    }

    fn viewrig_director_set_track[axes](
        director: Mut<RawDirector>, name: Text, keys: Grown<RawKeys>, index: Maybe<Out<u32>>,
    ) {
        index.set(director.set_track(name, keys.stored(axes, <[f32]>::to_vec)?));
    }

    fn viewrig_director_remove_track(director: Mut<RawDirector>, name: Text) {
        found(director.remove_track(name))?;
    }

    fn viewrig_director_share_assets(
        director: Unchecked<*mut RawDirector>, other: Ref<RawDirector>,
    ) {
        // SAFETY: the header asks for a director, which `open` checks.
        let director = unsafe { open(director, "director") }?;
        let distinct = !core::ptr::eq(director, other);
        require(distinct, ERROR_VALUE, "other", "another object than `director`")?;
        // SAFETY: no other call is using it, and it is not `other`.
        unsafe { &mut *director }.share_assets(other);
    }

    fn viewrig_director_set_aspect(director: Mut<RawDirector>, aspect: f32, gate: GateFit) {
        director.set_aspect((aspect != 0.0).then_some(aspect), gate)?;
    }

    fn viewrig_director_set_reload_time(director: Mut<RawDirector>, time: f32) {
        director.set_reload_time(time)?;
    }

    fn viewrig_director_set_level_origin[axes](director: Mut<RawDirector>, origin: Vec3) {
        director.set_level_origin(origin)?;
    }
}
