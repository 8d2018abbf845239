//! Cameras that a director drives.

use std::ops::DerefMut;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_asset::{Assets, Handle};
use bevy_camera::Camera2d;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Real, Time};
use viewrig::director::Director;
use viewrig::scene::{Scene, SceneError};
use viewrig::view::GateFit;
use viewrig::{CameraId, Shot, Status, lane::Record};

use crate::convert::ToViewrig;
use crate::feeds::{Feeds, FieldOfView, Partner, RigInput};
use crate::fixed::FixedSteps;
use crate::physics::CameraPhysics;
use crate::scene::CameraScene;
use crate::schedule::Clock;
use crate::shot::CameraShot;
use crate::target::{Follows, Subject, Targets};

/// Drives a camera with a [`Director`]: many rigs, with zones, blends, collision and shake.
///
/// The entity that it [`Follows`] is the hero. Feeds count for the next step alone.
#[derive(Component, Default)]
#[require(CameraShot)]
pub struct CameraDirector {
    /// A `Director` is not `Sync`, and it steps while the physics reads the whole world.
    director: Option<Mutex<Director>>,
    step: Mutex<Step>,
    source: Option<Handle<CameraScene>>,
    /// The scene that the director holds, and the last one that it was offered.
    scene: Option<CameraScene>,
    offered: Option<CameraScene>,
    feeds: Feeds,
    fit: Option<GateFit>,
    real_time_blends: bool,
}

/// What a step leaves behind.
#[derive(Default)]
struct Step {
    /// The hero as last seen. Blends and clips go on when it is gone.
    subject: Option<Subject>,
    lost: Option<Entity>,
    output: Option<(Shot, Status)>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl CameraDirector {
    /// Runs a director that was set up in code.
    pub fn new(director: Director) -> Self {
        Self { director: Some(Mutex::new(director)), ..Self::default() }
    }

    /// Runs a scene once it has loaded, and follows each edit of it.
    pub fn from_scene(scene: Handle<CameraScene>) -> Self {
        Self { source: Some(scene), ..Self::default() }
    }

    /// Sets what lenses keep in a view of another shape. By default that is the `fit` of the
    /// scene's `[split_screen]`, or with no scene, their height.
    #[must_use]
    pub fn fit(self, fit: GateFit) -> Self {
        Self { fit: Some(fit), ..self }
    }

    /// With `true`, blends go on while the game is paused or slowed, as for a menu's camera. Not
    /// with [`FixedSteps`], which take no step in a pause.
    #[must_use]
    pub fn real_time_blends(self, real_time_blends: bool) -> Self {
        Self { real_time_blends, ..self }
    }

    /// Changes to another scene once that has loaded, as if the file had been edited.
    pub fn set_scene(&mut self, scene: Handle<CameraScene>) {
        self.source = Some(scene);
    }

    /// The scene that is running, which knows its states and impulses by name.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_deref()
    }

    /// The director, to start, submit, settle, teleport or save. There is none until the scene has
    /// loaded.
    pub fn get_mut(&mut self) -> Option<&mut Director> {
        Some(self.director.as_mut()?.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// As [`get_mut`](Self::get_mut), behind a lock, for a system that only reads.
    pub fn lock(&self) -> Option<impl DerefMut<Target = Director>> {
        self.director.as_ref().map(locked)
    }

    /// Feeds every camera whose rig takes this type of input.
    pub fn feed(&mut self, input: impl Record<f32>) {
        self.feeds.give(RigInput(None, input));
    }

    /// Feeds one camera.
    pub fn feed_to(&mut self, camera: CameraId, input: impl Record<f32>) {
        self.feeds.give(RigInput(Some(camera), input));
    }

    /// Gives one camera this vertical field of view in radians, or this orthographic height.
    pub fn feed_field_of_view(&mut self, camera: CameraId, size: f32) {
        self.feeds.give(FieldOfView(camera, size));
    }

    /// Says where the second subject is, for a group that keeps to one side of the two.
    pub fn feed_partner(&mut self, position: Vec3) {
        self.feeds.give(Partner(position.to_viewrig()));
    }

    fn take_scene(&mut self, new: &CameraScene) -> Result<(), SceneError> {
        match (self.scene().cloned(), self.get_mut()) {
            (Some(mut old), Some(director)) => old.reload(Scene::clone(new), director)?,
            (None, Some(director)) => new.load(director)?,
            (_, None) => self.director = Some(Mutex::new(new.director()?)),
        }
        self.scene = Some(new.clone());
        Ok(())
    }
}

pub(crate) fn load_scenes(
    scenes: Res<Assets<CameraScene>>,
    mut cameras: Query<(Entity, &mut CameraDirector)>,
) {
    for (camera, mut director) in &mut cameras {
        let Some(new) = director.source.as_ref().and_then(|it| scenes.get(it)) else { continue };
        if !director.offered.as_ref().is_some_and(|old| old.is(new)) {
            director.offered = Some(new.clone());
            if let Err(error) = director.take_scene(new) {
                log::error!("camera {camera} cannot take its scene: {error}");
            }
        }
    }
}

type Parts<'a> = (
    Entity,
    &'a CameraDirector,
    &'a CameraShot,
    Option<&'a Follows>,
    Has<FixedSteps>,
    Has<Camera2d>,
);

pub(crate) fn step(world: &World, targets: Targets, cameras: Query<Parts>) {
    let (clock, dt) = (*world.resource::<Clock>(), world.resource::<Time>().delta_secs());
    let physics = world.get_resource::<CameraPhysics>();
    for (camera, own, output, follows, is_fixed, is_2d) in &cameras {
        let Some(mut director) = own.lock().filter(|_| Clock::of(is_fixed) == clock) else {
            continue;
        };
        let (mut step, target) = (locked(&own.step), follows.map(|it| it.entity));
        let found = follows.and_then(|follows| targets.find(follows, is_2d));
        step.lost = target.filter(|_| found.is_none());
        step.subject = found.or(step.subject);
        let Some(subject) = step.subject.or(target.is_none().then(Subject::default)) else {
            continue;
        };

        let fit = own.fit.or(own.scene().map(|scene| scene.split_screen().fit));
        if let Some(aspect) = output.aspect {
            // It was held to the range when it was measured.
            _ = director.set_aspect(aspect, fit.unwrap_or(GateFit::Vertical));
        }
        let feeds = own.feeds.borrowed();
        let mut frame = subject.frame(dt).feeds(&feeds);
        if own.real_time_blends && !is_fixed {
            frame.blend_dt = world.resource::<Time<Real>>().delta_secs();
        }
        // A paused game stops feeding and submitting, which a step would take for a change.
        if dt == 0.0 && frame.blend_dt == 0.0 && feeds.is_empty() && output.shot().is_some() {
            continue;
        }
        step.output = Some(
            director.step_swept(&frame, |sweep| physics?.cast(world, (camera, target), sweep)),
        );
    }
}

/// Hands on what [`step`] could not write while the world was lent out.
pub(crate) fn finish(
    clock: Res<Clock>,
    mut cameras: Query<(Entity, &mut CameraDirector, &mut CameraShot, Has<FixedSteps>)>,
) {
    for (camera, mut director, mut output, is_fixed) in &mut cameras {
        if Clock::of(is_fixed) != *clock {
            continue;
        }
        let director = director.bypass_change_detection();
        director.feeds.clear();
        let mut step = locked(&director.step);
        if let Some(target) = step.lost {
            output.log_loss(camera, target);
        }
        if let Some((shot, status)) = step.output.take() {
            output.set(camera, &shot, status);
        }
    }
}

#[cfg(feature = "gizmos")]
pub(crate) fn draw(world: &World, camera: Entity, sink: &mut dyn viewrig::debug::Sink) {
    if let Some(director) = world.get::<CameraDirector>(camera).and_then(CameraDirector::lock) {
        director.draw(sink);
    }
}
