//! A camera of any rig, behind one interface.

use core::any::Any;
use std::boxed::Box;

use super::{Animation, Frame};
use crate::assets::Assets;
use crate::batch::CameraId;
use crate::blend::Sink;
use crate::debug;
use crate::error::{ConfigError, Error};
use crate::lane::{Lane, Record, lanes};
use crate::math::Vec3;
use crate::rig::driver::{Cameras, phase};
use crate::rig::{Camera, CombatInput, Playback, Playhead, Rig};
use crate::shot::{Offset, Shot, ShotParams};
use crate::snapshot::SnapshotError;
use crate::snapshot::frame::{Checksum, Reader, tag};
use crate::status::Status;
use crate::view::Pose;

/// What a camera's step is given.
pub(super) struct Context<'a> {
    pub frame: &'a Frame<'a>,
    pub assets: &'a dyn Assets,
    pub under: Pose,
    pub reload_time: f32,
}

lanes! {
    /// What a live camera has besides its rig's state.
    pub(super) struct Live<L> {
        pub shot: Shot<L>,
        pub status: Status<L>,
        pub own_weight: L,
        pub head: Playhead<L>,
        /// Its next step is its first, whose cut does not count: the tree fades it in.
        pub fresh: L::Mask,
        /// Something was replaced, and its next step starts to ease to the result.
        pub reloaded: L::Mask,
        /// A rail or track was among it, so the old config can no longer be stepped.
        pub assets_changed: L::Mask,
        /// From the new shot to the old, and how much of the easing is left, from 1 to 0.
        offset: Offset<L>,
        easing: L,
    }
}

impl Live {
    /// Until the camera has taken an input, it shows `shot`.
    pub fn new(shot: Shot) -> Self {
        let params = ShotParams::from(Shot::default());
        let offset = Offset::between(&params, &params);
        Self { shot, own_weight: 1.0, fresh: true, offset, ..Record::ZEROED }
    }

    pub fn is_valid(&self) -> bool {
        (0.0..=1.0).contains(&self.own_weight) && (0.0..=1.0).contains(&self.easing)
    }

    /// Takes a step's `shot`, eased from what the `old` config would have given.
    fn show(&mut self, shot: Shot, old: Option<Shot>, context: &Context<'_>) {
        self.assets_changed = false;
        if core::mem::take(&mut self.reloaded) && old != Some(shot) {
            let old = old.map_or_else(|| self.shot.into(), |old| self.eased(old));
            let alike = old.orthographic == shot.lens.orthographic;
            (self.offset, self.easing) = (Offset::between(&shot.into(), &old), 1.0.keep(alike));
        }
        let cut = shot.cut && !self.fresh;
        if self.easing > 0.0 {
            let step = context.frame.blend_dt / Lane::max(context.reload_time, 1e-9);
            self.easing =
                Lane::max(self.easing - step, 0.0).flush().keep(!cut && context.reload_time > 0.0);
        }
        self.shot = Shot { cut, ..if self.easing > 0.0 { self.eased(shot).into() } else { shot } };
    }

    /// The curve leaves at full speed, so that a config that changes on every frame still arrives.
    fn eased(&self, shot: Shot) -> ShotParams {
        self.offset.added_to(&shot.into(), self.easing * self.easing)
    }
}

pub(super) trait Running: Any + Send {
    fn rig(&self) -> &'static str;
    /// Puts the config's own origin at `offset`.
    fn place(&mut self, offset: Vec3);
    /// Forgets the state.
    fn restart(&mut self);
    fn settle(&mut self);
    fn step(&mut self, id: CameraId, live: &mut Live, context: &Context<'_>);
    /// Gives how far the camera went along.
    fn teleport(&mut self, delta: Vec3, apply: bool) -> Result<Vec3, Error>;
    fn shift_origin(&mut self, new_origin: Vec3, apply: bool) -> Result<(), Error>;
    fn draw(&self, assets: &dyn Assets, sink: &mut dyn debug::Sink);
    fn write(&self, sink: Sink<'_>);
    fn read(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError>;
}

type Weigher<R> = Box<dyn Fn(&Camera<R>, &Shot) -> f32 + Send>;

pub(super) struct Runner<R: Rig> {
    pub config: R,
    pub camera: Camera<R>,
    pub animation: Option<(Animation<R>, Playback)>,
    pub weigher: Option<Weigher<R>>,
    /// In the config's own coordinates. The camera's are derived from these, never from its last.
    prepared: R::Params<f32>,
    offset: Vec3,
    /// The params before a reload, until the next step.
    previous: Option<R::Params<f32>>,
}

impl<R: Rig + Clone + Send + 'static> Runner<R> {
    pub fn new(config: &R) -> Result<Self, ConfigError> {
        let camera = Camera::new(config)?;
        let (config, prepared) = (config.clone(), camera.inner.params);
        let (animation, weigher, previous) = (None, None, None);
        Ok(Self { config, camera, animation, weigher, prepared, offset: Vec3::ZERO, previous })
    }

    /// Gives whether the config makes a difference.
    pub fn set_config(&mut self, config: &R, offset: Vec3) -> Result<bool, ConfigError> {
        let prepared = config.prepare()?;
        self.config = config.clone();
        let changed =
            Checksum::of(&prepared) != Checksum::of(&self.prepared) || offset != self.offset;
        if changed {
            self.retire();
            (self.prepared, self.offset) = (prepared, offset);
            self.camera.inner.params = self.placed(prepared);
        }
        Ok(changed)
    }

    /// Keeps the params that are in use, to ease from.
    pub fn retire(&mut self) {
        self.previous.get_or_insert(self.camera.inner.params);
        self.camera.inner.params = self.placed(self.prepared);
    }

    fn placed(&self, mut params: R::Params<f32>) -> R::Params<f32> {
        if self.offset != Vec3::ZERO {
            let mut unused = R::start(&params);
            R::shift(&mut params, &mut unused, self.offset);
        }
        params
    }

    /// Steps the camera, or gives the flags that say why it holds its shot.
    fn advance(
        &mut self,
        id: CameraId,
        live: &mut Live,
        context: &Context<'_>,
    ) -> Result<Status, Status> {
        let Context { frame, assets, .. } = *context;
        let previous = self.previous.take().filter(|_| !live.assets_changed);
        let mut input: R::Input<f32> = frame.input(id, R::input_at)?;
        if let Some(combat) = (&mut input as &mut dyn Any).downcast_mut::<CombatInput>() {
            combat.under = context.under;
        }
        let settling = self.camera.inner.phase & phase::SETTLE != 0;
        let mut weight = 1.0;
        if let Some((animation, playback)) = &self.animation {
            let (mut config, dt) = (self.config.clone(), (!settling).then_some(frame.dt));
            weight =
                animation.play(playback, &mut live.head, (frame.hero, dt), assets, &mut config)?;
            self.camera.inner.params =
                self.placed(config.prepare().or(Err(Status::INPUT_REJECTED))?);
        }

        let old = previous.map(|params| {
            let mut old = self.camera;
            old.inner.params = params;
            old.step_with(assets, frame.dt, &input).0
        });
        let (shot, status) = self.camera.step_with(assets, frame.dt, &input);
        let refused = status.intersects(Status::INPUT_REJECTED | Status::ASSET_MISSING);
        if refused || self.camera.inner.phase != phase::LIVE {
            return Err(status);
        }
        live.show(shot, old, context);
        if let Some(weigher) = &self.weigher {
            weight *= weigher(&self.camera, &live.shot);
        }
        if weight.is_nan() {
            return Ok(status | Status::INPUT_REJECTED);
        }
        live.own_weight = Lane::clamp(weight, 0.0, 1.0).flush();
        Ok(status)
    }
}

impl<R: Rig + Clone + Send + 'static> Running for Runner<R> {
    fn rig(&self) -> &'static str {
        R::NAME
    }

    fn place(&mut self, offset: Vec3) {
        (self.offset, self.previous) = (offset, None);
        self.camera.inner.params = self.placed(self.prepared);
    }

    fn restart(&mut self) {
        self.camera.inner = Cameras::new(self.camera.inner.params);
    }

    fn settle(&mut self) {
        self.camera.settle();
    }

    fn step(&mut self, id: CameraId, live: &mut Live, context: &Context<'_>) {
        live.shot.cut = false;
        let (Ok(status) | Err(status)) = self.advance(id, live, context);
        (live.status, live.fresh) = (status, false);
    }

    fn teleport(&mut self, delta: Vec3, apply: bool) -> Result<Vec3, Error> {
        // Animated params are not part of a snapshot, so the result must not depend on them.
        let before = Cameras::<R, f32> { params: self.placed(self.prepared), ..self.camera.inner };
        let after = before.teleported(delta)?;
        if apply {
            (self.camera.inner.phase, self.camera.inner.state) = (after.phase, after.state);
        }
        Ok(after.shot().pose.position - before.shot().pose.position)
    }

    fn shift_origin(&mut self, new_origin: Vec3, apply: bool) -> Result<(), Error> {
        let shifted = self.camera.inner.shifted(new_origin)?;
        if apply {
            self.camera.inner = shifted;
        }
        Ok(())
    }

    fn draw(&self, assets: &dyn Assets, sink: &mut dyn debug::Sink) {
        self.camera.draw(assets, sink);
    }

    fn write(&self, mut sink: Sink<'_>) {
        let Cameras { phase, state, .. } = self.camera.inner;
        ([tag(R::NAME), R::State::<f32>::WORDS as u32, phase], state).words(&mut sink);
    }

    fn read(&mut self, reader: &mut Reader<'_>, apply: bool) -> Result<(), SnapshotError> {
        if reader.record::<[u32; 2]>()? != [tag(R::NAME), R::State::<f32>::WORDS as u32] {
            return Err(SnapshotError::Mismatch);
        }
        let saved = reader.live_camera::<R>()?;
        if apply {
            (self.camera.inner.phase, self.camera.inner.state) = saved;
        }
        Ok(())
    }
}
