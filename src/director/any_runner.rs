//! A camera of any rig, behind one interface.

use core::any::Any;

use super::Settings;
use super::aspect::Aspect;
use super::live::Live;
use super::rig_state::RigState;
use super::runner::{Runner, StepContext};
use crate::assets::Assets;
use crate::batch::CameraId;
use crate::debug::Sink;
use crate::error::Error;
use crate::math::Vec3;
use crate::rig::driver::{Cameras, phase};
use crate::rig::{Animated, Camera, Combat, Progress, Reference, Ride, Rig};
use crate::shot::Shot;

/// With `apply` false, a call only says whether it would be refused.
pub(super) trait AnyRunner: RigState + Any + Send {
    fn rig(&self) -> &'static str;
    /// Puts the config's own origin at `offset`.
    fn place(&mut self, offset: Vec3);
    fn set_aspect(&mut self, aspect: Option<Aspect>);
    /// Forgets the state.
    fn restart(&mut self);
    fn settle(&mut self);
    /// Takes the heading and the pitch on screen, to settle with.
    fn inherit(&mut self, on_screen: &Shot, reference: Option<Reference>);
    fn anchor(&self, hero: Vec3) -> Option<Vec3>;
    /// Whether its shot depends on the cameras beneath it.
    fn follows_beneath(&self) -> bool;
    fn step(&mut self, camera: (CameraId, &Settings), live: &mut Live, context: &StepContext<'_>);
    /// Gives how far the camera went along.
    fn teleport(&mut self, delta: Vec3, apply: bool) -> Result<Vec3, Error>;
    fn shift_origin(&mut self, new_origin: Vec3, apply: bool) -> Result<(), Error>;
    fn draw(&self, assets: &dyn Assets, sink: &mut dyn Sink);
    /// That of its clip, or else of the animation of its config.
    fn progress(&self, live: &Live, assets: &dyn Assets) -> Option<Progress>;
}

impl<R: Rig + Clone + Send + 'static> AnyRunner for Runner<R> {
    fn rig(&self) -> &'static str {
        R::NAME
    }

    fn place(&mut self, offset: Vec3) {
        self.move_to(offset);
    }

    fn set_aspect(&mut self, aspect: Option<Aspect>) {
        self.reshape(aspect);
    }

    fn restart(&mut self) {
        self.camera.inner = Cameras::new(self.camera.inner.params);
        (self.ride, self.jumps) = (None, None);
    }

    fn settle(&mut self) {
        self.camera.settle();
    }

    fn inherit(&mut self, on_screen: &Shot, reference: Option<Reference>) {
        let Cameras { params, state, .. } = &mut self.camera.inner;
        let reference = reference.filter(|_| R::RIDING_NAME.is_some());
        self.ride = reference.map(|it| Ride::inheriting::<R>((params, state), &it, on_screen));
        if self.ride.is_none() {
            R::inherit(params, state, on_screen);
        }
    }

    fn anchor(&self, hero: Vec3) -> Option<Vec3> {
        let Cameras { phase, state, .. } = &self.camera.inner;
        let own = |hero: Vec3| match &self.ride {
            Some(ride) => ride.anchor::<R>(state, hero),
            None => R::anchor(state, hero),
        };
        // A target that jump correction holds down can lie in the ledge that the hero is over.
        let anchor = match self.jumps.map(|jumps| jumps.lift()) {
            None => own(hero),
            Some(lift) => {
                let target = || {
                    let shot = self.camera.shot();
                    self.ride.map_or(shot, |ride| ride.to_world(&shot)).target
                };
                Some((own(hero - lift).unwrap_or_else(target) + lift).flush())
            }
        };
        anchor.filter(|_| phase & phase::SETTLE == 0)
    }

    fn follows_beneath(&self) -> bool {
        let combat = (&self.camera as &dyn Any).downcast_ref::<Camera<Combat>>();
        self.is_led_from_beneath() || combat.is_some_and(|camera| camera.shot().up != Vec3::Y)
    }

    fn step(&mut self, camera: (CameraId, &Settings), live: &mut Live, context: &StepContext<'_>) {
        live.shot.cut = false;
        let (Ok(status) | Err(status)) = self.advance(camera, live, context);
        (live.status, live.fresh) = (status, false);
    }

    fn teleport(&mut self, delta: Vec3, apply: bool) -> Result<Vec3, Error> {
        // Animated params are not part of a snapshot, so the result must not depend on them.
        let before = Cameras::<R, f32> { params: self.unanimated(), ..self.camera.inner };
        let after = before.teleported(delta)?;
        if apply {
            (self.camera.inner.phase, self.camera.inner.state) = (after.phase, after.state);
            self.ride.iter_mut().for_each(|ride| ride.teleport(delta));
            self.jumps.iter_mut().for_each(|jumps| jumps.teleport(delta));
        }
        Ok(after.shot().pose.position - before.shot().pose.position)
    }

    fn shift_origin(&mut self, new_origin: Vec3, apply: bool) -> Result<(), Error> {
        let shifted = self.camera.inner.shifted(new_origin)?;
        if apply {
            self.camera.inner = shifted;
            self.ride.iter_mut().for_each(|ride| ride.shift(-new_origin));
            self.jumps.iter_mut().for_each(|jumps| jumps.shift(-new_origin));
        }
        Ok(())
    }

    fn draw(&self, assets: &dyn Assets, sink: &mut dyn Sink) {
        let Cameras { params, state, .. } = &self.camera.inner;
        match &self.ride {
            Some(ride) => ride.draw::<R>((params, state), assets, sink),
            None => self.camera.draw(assets, sink),
        }
    }

    fn progress(&self, live: &Live, assets: &dyn Assets) -> Option<Progress> {
        if let Some(clip) = (&self.camera as &dyn Any).downcast_ref::<Camera<Animated>>() {
            return clip.progress(assets);
        }
        let (animation, playback) = self.animation.as_ref()?;
        Some(playback.progress(&live.head, animation.duration(assets)?))
    }
}

/// Keeps the code that runs a camera of this rig in a program, without the set-up that makes one.
pub(crate) fn keep_code<R: Rig + Clone + Send + 'static>() {
    core::hint::black_box(core::ptr::null::<Runner<R>>() as *const dyn AnyRunner);
}
