//! Scene files.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::Any;
use core::ffi::c_void;

use super::archive::RawArchive;
use super::argument::{Destination, Maybe, Out, Text, Unchecked, slice};
use super::camera::{RawCamera, of_rig};
use super::chain::RawEffects;
use super::config::Blank;
use super::declare::calls;
use super::fault::{ERROR_NOT_FOUND, ERROR_SCENE, ERROR_VALUE, Fault, Outcome, require};
use super::handle::{Mut, New, Owned, Ref, objects, open};
use super::level::{RawDirector, terse};
use super::sized::{Fill, Grown, Headed};
use super::split::RawSplitLimits;
use super::vr::{self, RawMultiView};
use crate::director::Director;
use crate::effect::Impulse;
use crate::rig::{Camera, Rig};
use crate::scene::{Scene, SceneError};
use crate::select::PlayerState;
use crate::solve::SplitLimits;
use crate::view::{GateFit, Layout};

objects!(RawScene: Scene);

impl From<SceneError> for Fault {
    fn from(error: SceneError) -> Self {
        Self::Text(ERROR_SCENE, error.to_string())
    }
}

fn present<T>(value: Option<T>, name: &'static str, requirement: &'static str) -> Outcome<T> {
    value.ok_or(Fault::Argument(ERROR_NOT_FOUND, name, requirement))
}

#[cfg(feature = "std")]
fn open_file(path: &str) -> Outcome<Scene> {
    Ok(Scene::open(path)?)
}

#[cfg(not(feature = "std"))]
fn open_file(_: &str) -> Outcome<Scene> {
    let requirement = "read by the game and parsed, as this library was built without `std`";
    Err(Fault::Argument(ERROR_SCENE, "path", requirement))
}

/// Gives `camera` the config of `stage`, or nothing if it is of another effect.
fn adopt<E: Rig + 'static>(camera: &mut dyn Any, stage: Option<Camera<E>>) -> Option<Outcome> {
    let camera = camera.downcast_mut::<Camera<E>>()?;
    let stage = present(stage, "camera", "of an effect that the scene has");
    Some(stage.map(|stage| camera.inner.params = stage.inner.params))
}

calls! {
    CALLS;
    fn viewrig_scene_parse(
        text: Unchecked<*const c_void>, size: usize, scene: New<RawScene>,
    ) {
        // SAFETY: the header asks that there are `size` bytes.
        scene.set(Scene::parse(unsafe { slice(text.cast::<u8>(), size, "text") }?)?);
    }

    fn viewrig_scene_parse_with(
        text: Unchecked<*const c_void>, size: usize, archive: Grown<RawArchive>, scene: New<RawScene>,
    ) {
        // SAFETY: the header asks that there are `size` bytes.
        scene.set(archive.parse(unsafe { slice(text.cast(), size, "text") }?)?);
    }

    fn viewrig_scene_open(path: Text, scene: New<RawScene>) {
        scene.set(open_file(path)?);
    }

    fn viewrig_scene_destroy(scene: Maybe<Owned<RawScene>>) {
        drop(scene);
    }

    fn viewrig_scene_create_director(scene: Ref<RawScene>, director: New<RawDirector>) {
        director.set(terse(scene.director()?));
    }

    fn viewrig_scene_load(scene: Ref<RawScene>, director: Mut<RawDirector>) {
        scene.load(director)?;
    }

    fn viewrig_scene_reload(
        scene: Unchecked<*mut RawScene>, edited: Ref<RawScene>, director: Mut<RawDirector>,
    ) {
        // SAFETY: the header asks for a scene, which `open` checks.
        let scene = unsafe { open(scene, "scene") }?;
        let distinct = !core::ptr::eq(scene, edited);
        require(distinct, ERROR_VALUE, "edited", "another object than `scene`")?;
        // SAFETY: no other call is using it, and it is not `edited`.
        unsafe { &mut *scene }.reload(edited.clone(), director)?;
    }

    fn viewrig_scene_reload_all(
        scene: Unchecked<*mut RawScene>, edited: Ref<RawScene>,
        directors: Unchecked<*const *mut RawDirector>, count: usize,
    ) {
        // SAFETY: the header asks for a scene and `count` directors, each of which `open` checks.
        let (scene, given) = unsafe { (open(scene, "scene")?, slice(directors, count, "directors")?) };
        let distinct = !core::ptr::eq(scene, edited);
        require(distinct, ERROR_VALUE, "edited", "another object than `scene`")?;
        let distinct = (1..).zip(given).all(|(next, one)| given.iter().skip(next).all(|it| it != one));
        require(distinct, ERROR_VALUE, "directors", "all different")?;
        // SAFETY: no other call is using them, and no two are the same.
        let all = given.iter().map(|&it| unsafe { Ok(&mut *open(it, "directors")?) });
        let mut all = all.collect::<Outcome<Vec<&mut Director>>>()?;
        // SAFETY: no other call is using it, and it is not `edited`.
        unsafe { &mut *scene }.reload_all(edited.clone(), &mut all)?;
    }

    fn viewrig_scene_unload(scene: Ref<RawScene>, director: Mut<RawDirector>) {
        scene.unload(director);
    }

    fn viewrig_scene_state(scene: Ref<RawScene>, name: Text, flag: Out<PlayerState>) {
        flag.set(present(scene.state(name), "name", "that of a state in the scene")?);
    }

    fn viewrig_scene_impulse[axes](scene: Ref<RawScene>, name: Text, impulse: Blank<Impulse>) {
        let found = present(scene.impulse(name), "name", "that of an impulse in the scene")?;
        impulse.set(found);
    }

    fn viewrig_scene_configure_effect(
        scene: Ref<RawScene>, director: Ref<RawDirector>, camera: Mut<RawCamera>,
    ) {
        let effects = scene.effects(director)?;
        let adopted = adopt(camera, effects.bounds)
            .or_else(|| adopt(camera, effects.confiner))
            .or_else(|| adopt(camera, effects.shake))
            .or_else(|| adopt(camera, effects.collision));
        of_rig(adopted, "camera")??;
    }

    fn viewrig_scene_update_effects(
        scene: Ref<RawScene>, director: Ref<RawDirector>, effects: Mut<RawEffects>,
    ) {
        scene.update_effects(effects, director)?;
    }

    fn viewrig_scene_split_screen(
        scene: Ref<RawScene>, layout: Out<Layout>, gate: Out<GateFit>, joins: Out<bool>,
        limits: Maybe<Fill<RawSplitLimits>>,
    ) {
        let screen = scene.split_screen();
        let SplitLimits { reach, ease } = screen.joins.unwrap_or_default();
        layout.set(screen.layout);
        gate.set(screen.fit);
        joins.set(screen.joins.is_some());
        limits.set(RawSplitLimits { reach, ease, ..RawSplitLimits::defaults() });
    }

    fn viewrig_scene_create_multi_view(
        scene: Ref<RawScene>, far_plane: bool, views: New<RawMultiView>,
    ) {
        let (display, player) = present(scene.headset(), "scene", "one with a headset")?;
        views.set(vr::create(display, player, far_plane)?);
    }
}
