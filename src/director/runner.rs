//! One camera of a known rig: its config, placed in the level, and its step.

use alloc::boxed::Box;
use core::any::Any;
use core::f32::consts::PI;

use super::aspect::Aspect;
use super::jumps::Jumps;
use super::live::Live;
use super::{Animation, Frame, Settings};
use crate::assets::Assets;
use crate::batch::CameraId;
use crate::checksum::Checksum;
use crate::error::ConfigError;
use crate::lane::{Lane, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::rig::driver::{Cameras, phase};
use crate::rig::{Camera, Combat, CombatInput, Playback, Reference, Ride, Rig};
use crate::shot::{Shot, with_field_of_view};
use crate::status::Status;

/// What a camera's step is given.
pub(super) struct StepContext<'a> {
    pub frame: &'a Frame<'a>,
    pub assets: &'a dyn Assets,
    /// The shot beneath the overlays, which a combat camera can lock to.
    pub under: &'a Shot,
    pub reload_time: f32,
}

type Weigher<R> = Box<dyn Fn(&Camera<R>, &Shot) -> f32 + Send>;

pub(super) struct Runner<R: Rig> {
    pub config: R,
    pub camera: Camera<R>,
    /// From the first frame of reference that the camera gets, until it starts afresh.
    pub ride: Option<Ride>,
    /// While its settings correct jumps.
    pub jumps: Option<Jumps>,
    pub animation: Option<(Animation<R>, Playback)>,
    pub weigher: Option<Weigher<R>>,
    /// The params in the config's own coordinates. The camera's are derived from these each time,
    /// so that origin shifts leave no rounding behind.
    prepared: R::Params<f32>,
    offset: Vec3,
    /// The params before a reload, until the next step.
    previous: Option<R::Params<f32>>,
    /// The params in use were made for one frame.
    passing: bool,
    /// The shape of the view, and the one that `prepared` needs for its shots.
    aspect: Option<Aspect>,
    finish: Option<Aspect>,
}

/// The params of a config in a view, and the shape to give its shots.
fn prepare<R: Rig + Clone + 'static>(
    config: &R,
    aspect: Option<Aspect>,
) -> Result<(R::Params<f32>, Option<Aspect>), ConfigError> {
    match aspect {
        Some(aspect) => aspect.prepare(config).map(|(params, finish)| (params, Some(finish))),
        None => config.prepare().map(|params| (params, None)),
    }
}

impl<R: Rig + Clone + Send + 'static> Runner<R> {
    pub fn new(config: &R, aspect: Option<Aspect>) -> Result<Self, ConfigError> {
        let (prepared, finish) = prepare(config, aspect)?;
        let (config, camera) = (config.clone(), Camera { inner: Cameras::new(prepared) });
        let (animation, weigher, previous) = (None, None, None);
        Ok(Self {
            config,
            camera,
            ride: None,
            jumps: None,
            animation,
            weigher,
            prepared,
            offset: Vec3::ZERO,
            previous,
            passing: false,
            aspect,
            finish,
        })
    }

    /// Gives whether the config makes a difference.
    pub fn set_config(&mut self, config: &R, offset: Vec3) -> Result<bool, ConfigError> {
        let (prepared, finish) = prepare(config, self.aspect)?;
        (self.config, self.finish) = (config.clone(), finish);
        let changed =
            Checksum::of(&prepared) != Checksum::of(&self.prepared) || offset != self.offset;
        if changed {
            self.start_reload();
            (self.prepared, self.offset) = (prepared, offset);
            self.camera.inner.params = self.placed(prepared);
        }
        Ok(changed)
    }

    /// Takes the shape of a view at once. The state stays as it is, so that rollback stays exact.
    pub fn reshape(&mut self, aspect: Option<Aspect>) {
        // The config was accepted before, and no shape refuses one.
        if let Ok(prepared) = prepare(&self.config, aspect) {
            ((self.prepared, self.finish), self.aspect) = (prepared, aspect);
            self.move_to(self.offset);
        }
    }

    /// Keeps the params that are in use, to ease from.
    pub fn start_reload(&mut self) {
        self.previous.get_or_insert(self.camera.inner.params);
        self.camera.inner.params = self.unanimated();
    }

    /// Puts the config's own origin at `offset`, with no easing.
    pub fn move_to(&mut self, offset: Vec3) {
        (self.offset, self.previous) = (offset, None);
        self.camera.inner.params = self.unanimated();
    }

    /// The params in the world, without any animation.
    pub fn unanimated(&self) -> R::Params<f32> {
        self.placed(self.prepared)
    }

    fn placed(&self, mut params: R::Params<f32>) -> R::Params<f32> {
        if self.offset != Vec3::ZERO {
            let mut unused = R::start(&params);
            R::shift(&mut params, &mut unused, self.offset);
        }
        params
    }

    /// Steps the camera, or gives the flags that say why it holds its shot.
    pub fn advance(
        &mut self,
        (id, settings): (CameraId, &Settings),
        live: &mut Live,
        context: &StepContext<'_>,
    ) -> Result<Status, Status> {
        let StepContext { frame, assets, .. } = *context;
        let previous = self.previous.take().filter(|_| !live.assets_changed);
        let mut input = None;
        let misfed = frame.input::<R>(id, &mut input);
        let input = input.as_mut().ok_or(misfed)?;
        let mut zoom = frame.field_of_view(id).map(|size| match frame.axes {
            Some(how) if self.camera.shot().lens.orthographic => how.length(size),
            _ => size,
        });
        let widest = || if self.camera.shot().lens.orthographic { MAX_COORDINATE } else { PI };
        if zoom.is_some_and(|size| !(size > 0.0 && size < widest())) {
            return Err(Status::INPUT_REJECTED);
        }
        if let Some(combat) = (input as &mut dyn Any).downcast_mut::<CombatInput>() {
            combat.under = context.under.pose;
            if combat.up == Vec3::ZERO && (settings.overlay || self.is_led_from_beneath()) {
                combat.up = context.under.up;
            }
            let camera = (&mut self.camera as &mut dyn Any).downcast_mut::<Camera<Combat>>();
            camera.filter(|_| context.under.cut).into_iter().for_each(Camera::cut_beneath);
        }
        let settling = self.camera.inner.phase & phase::SETTLE != 0;
        let jumps = self.config.hero_mut(input).and_then(|hero| {
            let jumps = Jumps::after(self.jumps.filter(|_| !settling), frame, settings)?;
            *hero -= jumps.lift();
            Some(jumps)
        });
        let (mut weight, mut finish) = (1.0, self.finish);
        if self.animation.is_some() || zoom.is_some() {
            let (mut config, dt) = (self.config.clone(), (!settling).then_some(frame.dt));
            if let Some((animation, playback)) = &self.animation {
                let moved = (frame.hero, dt);
                weight = animation.play(playback, &mut live.head, moved, assets, &mut config)?;
            }
            if let Some(lens) = config.lens_mut() {
                *lens = zoom.take().map_or(*lens, |size| with_field_of_view(lens, size));
            }
            self.passing = true;
            let params;
            (params, finish) = prepare(&config, self.aspect).or(Err(Status::INPUT_REJECTED))?;
            self.camera.inner.params = self.placed(params);
        } else if core::mem::take(&mut self.passing) {
            self.camera.inner.params = self.unanimated();
        }
        let zoomed = |shot: Shot| {
            let lens = zoom.map_or(shot.lens, |size| with_field_of_view(&shot.lens, size));
            Shot { lens: finish.map_or(lens, |aspect| aspect.lens(&lens)), ..shot }
        };

        if R::RIDING_NAME.is_some() && (frame.reference.is_some() || self.ride.is_some()) {
            self.carry(frame, input, settling)?;
        }
        let in_world = |shot: Shot| match &self.ride {
            Some(ride) if R::RIDING_NAME.is_some() => zoomed(ride.to_world(&shot)),
            _ => zoomed(shot),
        };

        let old = previous.map(|params| {
            let mut old = self.camera;
            old.inner.params = params;
            in_world(old.step_with(assets, frame.dt, input).0)
        });
        let (shot, status) = self.camera.step_with(assets, frame.dt, input);
        let refused = status.intersects(Status::INPUT_REJECTED | Status::ASSET_MISSING);
        if refused || self.camera.inner.phase != phase::LIVE {
            return Err(status | misfed);
        }
        live.show(in_world(shot), old, frame.blend_dt, context.reload_time);
        self.jumps = jumps;
        weight *= R::own_weight(&self.camera.inner.params, &self.camera.inner.state);
        if let Some(weigher) = &self.weigher {
            weight *= weigher(&self.camera, &live.shot);
        }
        if weight.is_nan() {
            return Ok(status | Status::INPUT_REJECTED);
        }
        live.own_weight = Lane::clamp(weight, 0.0, 1.0).flush();
        Ok(status | misfed)
    }

    /// Whether it is a combat camera that takes its place or its yaw from those beneath it.
    pub fn is_led_from_beneath(&self) -> bool {
        (&self.config as &dyn Any).downcast_ref().is_some_and(Combat::follows_beneath)
    }

    /// Takes the camera along with the frame's reference, and its input into its own axes.
    #[inline(never)]
    fn carry(
        &mut self,
        frame: &Frame<'_>,
        input: &mut R::Input<f32>,
        settling: bool,
    ) -> Result<(), Status> {
        let (mut valid, mut ride) = (true, self.ride.unwrap_or(Ride::NEW));
        let (params, mut state) = (&self.camera.inner.params, self.camera.inner.state);
        let reference = frame.reference.unwrap_or(Reference::WORLD);
        input.clean(MAX_COORDINATE, &mut valid);
        ride.carry::<R>((params, &mut state), input, &reference, (!settling).then_some(frame.dt));
        // The turn can take an enemy out of range, and a refused step must change nothing.
        input.clean(MAX_COORDINATE, &mut valid);
        if !valid {
            return Err(Status::INPUT_REJECTED);
        }
        (self.camera.inner.state, self.ride) = (state, Some(ride));
        Ok(())
    }
}
