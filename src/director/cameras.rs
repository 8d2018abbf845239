//! Adding, changing and removing cameras.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::any_runner::AnyRunner;
use super::aspect::Aspect;
use super::live::Live;
use super::post::Post;
use super::registry::{Entry, Standby, key};
use super::runner::Runner;
use super::score::RAYS;
use super::{Animation, Director, DirectorError, Named, Settings};
use crate::batch::CameraId;
use crate::blend::Blend;
use crate::config::{self, Check};
use crate::effect::MAX_SWEEPS;
use crate::error::ConfigError;
use crate::rig::{Camera, Playback, Rig};
use crate::select::Candidate;
use crate::shot::Shot;
use crate::view::GateFit;

/// Cameras. Any of these calls may come between two frames of a running game.
impl Director {
    /// Adds a camera of any rig. It is not shown until it is submitted.
    pub fn add_camera<R: Rig + Clone + Send + 'static>(
        &mut self,
        name: &str,
        config: &R,
        settings: Settings,
    ) -> Result<CameraId, DirectorError> {
        let Err(key_place) = self.registry.place_of(key(name)) else {
            return Err(DirectorError::DuplicateCamera(name.to_string()));
        };
        let refuse = |error| DirectorError::BadCamera { camera: name.to_string(), error };
        let runner = Box::new(Runner::new(config, self.aspect).map_err(refuse)?);
        let settings = settings.checked().map_err(refuse)?;

        let slots = &mut self.registry.slots;
        let slot = slots.iter().position(|(_, entry)| entry.is_none()).unwrap_or(slots.len());
        let generation = slots.get(slot).map_or(0, |(generation, _)| *generation).wrapping_add(1);
        let id = CameraId::from_bits(u64::from(generation) << 32 | slot as u64);
        let entry = Entry {
            id,
            name: name.to_string(),
            terse: self.registry.terse,
            settings,
            allow: None,
            ignore: Vec::new(),
            anchor: self.level.anchor,
            runner,
            stepped: 0,
            auditioned: 0,
            group: None,
            live: Live::new(Shot::default()),
            standby: Standby::Nothing,
            effects: None,
            post: Post::default(),
        };
        match slots.get_mut(slot) {
            Some(place) => *place = (generation, Some(entry)),
            None => slots.push((generation, Some(entry))),
        }
        self.registry.names.insert(name.to_string(), id);
        self.registry.keys.insert(key_place, (key(name), id));
        self.reserve();
        Ok(id)
    }

    /// Removes a camera, from zones, groups, lists and pairs too. If it is live, its last shot is held
    /// while the next camera blends in.
    pub fn remove_camera<'a>(&mut self, camera: impl Into<Named<'a>>) -> Result<(), DirectorError> {
        let id = self.registry.find(camera)?.id;
        self.tree.forget(id, &self.registry);
        self.selector.remove(id);
        self.zones.forget(id);
        self.groups.iter_mut().for_each(|group| group.keep(|camera| camera != id));
        let other = |camera: &CameraId| *camera != id;
        self.started.retain(other);
        self.live.retain(other);
        self.registry.names.retain(|_, camera| other(camera));
        self.registry.keys.retain(|(_, camera)| other(camera));
        self.registry.blends.retain(|(from, to), _| other(from) && other(to));
        let removed = self.registry.slots.get_mut(id.slot()).and_then(|(_, entry)| entry.take());
        if let Some(entry) = removed.filter(|_| self.eased.of(id) > self.eased.rest()) {
            self.removed_post = entry.post;
        }
        self.eased.0.retain(|(camera, _)| other(camera));
        for entry in self.registry.entries_mut() {
            entry.allow.iter_mut().chain([&mut entry.ignore]).for_each(|list| list.retain(other));
        }
        self.reserve();
        Ok(())
    }

    /// Replaces a camera's config. A live camera keeps its state, and eases to the new result.
    ///
    /// With another rig it starts settled, still eases there, and loses its animation and weigher.
    pub fn set_config<'a, R: Rig + Clone + Send + 'static>(
        &mut self,
        camera: impl Into<Named<'a>>,
        config: &R,
    ) -> Result<(), DirectorError> {
        let (entry, anchor) = (self.registry.find_mut(camera)?, self.level.anchor);
        let offset = self.level.offset(anchor);
        let mut changed = true;
        if entry.runner::<R>().is_some() {
            let outcome = entry.runner_mut()?.set_config(config, offset);
            changed = outcome.map_err(|error| entry.refuse(error))?;
        } else {
            let mut runner =
                Runner::new(config, self.aspect).map_err(|error| entry.refuse(error))?;
            runner.place(offset);
            runner.restart();
            entry.runner = Box::new(runner);
            (entry.live, entry.standby) = (Live::new(entry.live.shot), Standby::Nothing);
        }
        entry.anchor = anchor;
        entry.live.reloaded |= changed;
        Ok(())
    }

    /// Replaces a camera's settings. Blends that are under way keep their time and curve.
    pub fn set_settings<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        settings: Settings,
    ) -> Result<(), DirectorError> {
        let entry = self.registry.find_mut(camera)?;
        entry.settings = settings.checked().map_err(|error| entry.refuse(error))?;
        Ok(())
    }

    /// While `camera` is chosen, only `others` may join or replace it. `None` allows all.
    pub fn set_allowed<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        others: Option<&[&str]>,
    ) -> Result<(), DirectorError> {
        let others = others.map(|names| self.ids(names)).transpose()?;
        self.registry.find_mut(camera)?.allow = others;
        Ok(())
    }

    /// While `camera` is chosen, `others` may not join or replace it.
    pub fn set_ignored<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        others: &[&str],
    ) -> Result<(), DirectorError> {
        let others = self.ids(others)?;
        self.registry.find_mut(camera)?.ignore = others;
        Ok(())
    }

    /// Sets the blend from one camera to another, in that direction. `None` goes back to the
    /// cameras' own settings.
    pub fn set_blend<'a, 'b>(
        &mut self,
        from: impl Into<Named<'a>>,
        to: impl Into<Named<'b>>,
        blend: impl Into<Option<Blend>>,
    ) -> Result<(), DirectorError> {
        let (from, to) = (self.registry.find_among(from)?, self.registry.find_among(to)?);
        let pair = (from.id, to.id);
        match blend
            .into()
            .map(|blend| blend.check("blend"))
            .transpose()
            .map_err(|error| DirectorError::BadCamera { camera: to.name.clone(), error })?
        {
            Some(blend) => self.registry.blends.insert(pair, blend),
            None => self.registry.blends.remove(&pair),
        };
        Ok(())
    }

    /// Drives a camera's config from tracks, or with `None` stops doing so. The animation starts
    /// when the camera becomes live.
    ///
    /// On a frame where the tracks make the config invalid, the camera holds its shot and reports
    /// [`INPUT_REJECTED`](crate::Status::INPUT_REJECTED).
    pub fn set_animation<'a, R: Rig + Copy + Send + 'static>(
        &mut self,
        camera: impl Into<Named<'a>>,
        animation: Option<Animation<R>>,
    ) -> Result<(), DirectorError> {
        let entry = self.registry.find_mut(camera)?;
        let playback =
            animation.as_ref().map(|animation| Playback::new(animation.drive, animation.speed));
        let playback = playback.transpose().map_err(|error| entry.refuse(error))?;
        let runner = entry.runner_mut::<R>()?;
        runner.start_reload();
        runner.animation = animation.zip(playback);
        entry.live.reloaded = true;
        Ok(())
    }

    /// Lets an overlay of rig `R` give itself a weight, from 0 to 1, by its camera and its shot.
    /// For rollback to be exact, the weight must depend on nothing else.
    pub fn set_weigher<'a, R: Rig + 'static>(
        &mut self,
        camera: impl Into<Named<'a>>,
        weigher: impl Fn(&Camera<R>, &Shot) -> f32 + Send + 'static,
    ) -> Result<(), DirectorError> {
        self.registry.find_mut(camera)?.runner_mut::<R>()?.weigher = Some(Box::new(weigher));
        Ok(())
    }

    /// How long a live camera takes to ease to a new config, rail or track, in seconds on the
    /// blends' clock. It is 0.5 at first, and with 0 a change shows at once.
    pub fn set_reload_time(&mut self, time: f32) -> Result<(), ConfigError> {
        self.reload_time = config::time("reload_time", time)?;
        Ok(())
    }

    /// Gives every camera, now and later, the shape of a view whose width over its height is
    /// `aspect`, from 0.01 to 100. With `None`, each has its config's own again.
    ///
    /// `fit` says what a lens keeps, and each camera frames its subject anew in the result. It
    /// shows on the next frame, and does not allocate. Snapshots do not hold it.
    pub fn set_aspect(
        &mut self,
        aspect: impl Into<Option<f32>>,
        fit: GateFit,
    ) -> Result<(), ConfigError> {
        let aspect = aspect.into().map(|ratio| Aspect::new(ratio, fit)).transpose()?;
        if core::mem::replace(&mut self.aspect, aspect) != aspect {
            self.registry.entries_mut().for_each(|entry| entry.runner.set_aspect(aspect));
        }
        Ok(())
    }

    /// The aspect that [`set_aspect`](Self::set_aspect) gave.
    pub fn aspect(&self) -> Option<f32> {
        self.aspect.map(|aspect| aspect.ratio)
    }

    /// With `true`, the error of a call about one camera has an empty string for its name, which
    /// the caller knows. Then no call of a frame allocates, even if it is refused.
    pub fn set_terse_errors(&mut self, terse: bool) {
        self.registry.terse = terse;
        self.registry.entries_mut().for_each(|entry| entry.terse = terse);
    }

    /// Makes room for every camera to be submitted and live at once.
    pub(super) fn reserve(&mut self) {
        let cameras = self.registry.slots.len();
        self.selector.storage.resize(cameras, Candidate::EMPTY);
        self.tree.reserve(cameras);
        self.eased.0.reserve(cameras);
        let stacks = 1 + self.registry.entries().filter(|it| it.effects.is_some()).count();
        let grouped: usize = self.groups.iter().map(|group| group.members.len()).sum();
        self.round.reserve((stacks * MAX_SWEEPS).max(grouped * RAYS));
        self.shown
            .storage
            .resize(if self.groups.is_empty() { 0 } else { cameras }, Candidate::EMPTY);
        for list in [&mut self.started, &mut self.live] {
            list.reserve(cameras);
        }
    }

    fn ids(&self, names: &[&str]) -> Result<Vec<CameraId>, DirectorError> {
        names.iter().map(|name| Ok(self.registry.find_among(*name)?.id)).collect()
    }
}
