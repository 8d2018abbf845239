//! Putting a scene into a director, and bringing one up to date with an edit.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::BorrowMut;

use super::Scene;
use super::cameras::Camera;
use super::context::Indices;
use super::error::{Parsed, SceneError};
use crate::director::{Director, DirectorError};
use crate::effect::Effects;

/// Loading. These calls allocate.
impl Scene {
    /// A new director that holds this scene. For a split screen, make one for each player and
    /// give it [the shape of its view](Director::set_aspect). They share the rails and tracks.
    pub fn director(&self) -> Result<Director, SceneError> {
        let mut director = Director::with_nodes(self.nodes).map_err(refused)?;
        self.load(&mut director).map(|()| director)
    }

    /// Adds this scene to a director, which may hold other scenes and cameras of the game's own.
    ///
    /// If the director has a camera, zone, group, rail or track of the same name, nothing is changed.
    pub fn load(&self, director: &mut Director) -> Result<(), SceneError> {
        self.check_names(None, director)?;
        self.replace(None, director)
    }

    /// Brings a director that holds this scene up to date with `edited`, which this then becomes.
    ///
    /// Live cameras keep their state and ease to their new settings. On an error nothing is changed.
    pub fn reload(&mut self, edited: Self, director: &mut Director) -> Result<(), SceneError> {
        self.reload_all(edited, &mut [director])
    }

    /// As [`reload`](Self::reload), for the directors of all players.
    pub fn reload_all(
        &mut self,
        edited: Self,
        directors: &mut [impl BorrowMut<Director>],
    ) -> Result<(), SceneError> {
        directors.iter().try_for_each(|it| edited.check_names(Some(self), it.borrow()))?;
        directors.iter_mut().try_for_each(|it| edited.replace(Some(self), it.borrow_mut()))?;
        *self = edited;
        Ok(())
    }

    /// Takes this scene out of a director. The last shot is held while the next camera blends in.
    pub fn unload(&self, director: &mut Director) {
        self.remove_all_but(None, director);
        if self.has_effects() {
            director.set_effects(&Effects::new());
        }
    }

    /// The scene's bounds, shake and collision, for a game that applies them itself to what
    /// [`Director::step`] gives.
    pub fn effects(&self, director: &Director) -> Result<Effects, SceneError> {
        let mut effects = Effects::new();
        self.update_effects(&mut effects, director).map(|()| effects)
    }

    /// As [`effects`](Self::effects), after a reload. Stages that stay keep their state.
    pub fn update_effects(
        &self,
        effects: &mut Effects,
        director: &Director,
    ) -> Result<(), SceneError> {
        effects.adopt(&self.effects, effects.at_start(director.level_origin()));
        Ok(())
    }

    fn check_names(&self, old: Option<&Self>, director: &Director) -> Parsed<()> {
        let is_ours = |sort: Sort, name: &str| old.is_some_and(|old| old.has(sort, name));
        let mut taken = Sort::ALL
            .into_iter()
            .flat_map(|sort| self.names(sort).into_iter().map(move |name| (sort, name)));
        if let Some((sort, name)) =
            taken.find(|&(sort, name)| sort.is_in(director, name) && !is_ours(sort, name))
        {
            let key = format!("{}.{name}", sort.key());
            return Err(SceneError::new(None, &key, "the director has one of this name already"));
        }
        Ok(())
    }

    fn replace(&self, old: Option<&Self>, director: &mut Director) -> Parsed<()> {
        if let Some(time) = self.reload_time {
            director.set_reload_time(time).map_err(refused)?;
        }
        if let Some(old) = old {
            old.remove_all_but(Some(self), director);
        }
        // Everything was checked when it was read, so this has nothing left to refuse.
        self.install(old, director).map_err(refused)
    }

    fn install(&self, old: Option<&Self>, director: &mut Director) -> Result<(), DirectorError> {
        for (name, rail) in &self.rails {
            director.set_shared_rail(name, rail.clone());
        }
        for track in &self.tracks {
            director.set_shared_track(&track.name, track.track.clone());
        }
        let (indices, old_indices) = (self.indices(director), old.map(|old| old.indices(director)));
        let before = |camera: &Camera| old.and_then(|old| old.camera(&camera.name));
        for camera in &self.cameras {
            let old =
                before(camera).zip(old_indices.as_ref()).map(|(old, it)| old.rig.translated(it));
            camera.rig.translated(&indices).install(&camera.name, director, old.as_deref())?;
        }
        for camera @ Camera { name, allow, ignore, .. } in &self.cameras {
            director.set_settings(name, camera.settings)?;
            director.set_allowed(name, allow.as_deref().map(borrowed).as_deref())?;
            director.set_ignored(name, &borrowed(ignore))?;
            // Otherwise any effects are the game's own, and stay.
            if camera.effects.is_some() || before(camera).is_some_and(|old| old.effects.is_some()) {
                director.set_camera_effects(name, camera.effects.as_deref())?;
            }
            for (key, _) in before(camera).iter().flat_map(|old| &old.post) {
                director.set_post_value(name, key, &[])?;
            }
            for (key, value) in &camera.post {
                director.set_post_value(name, key, value)?;
            }
            // The game may have stopped or started it since, so only an edit of the key counts.
            match (before(camera).is_some_and(|old| old.start), camera.start) {
                (false, true) => director.start(name)?,
                (true, false) => director.stop(name)?,
                _ => {}
            }
        }
        if self.has_effects() || old.is_some_and(Self::has_effects) {
            director.set_effects(&self.effects);
        }
        // A camera may move from one group to another, so those that lose any are made anew.
        for old in old.iter().flat_map(|old| &old.groups) {
            let new = self.groups.iter().find(|new| new.name == old.name);
            if new.is_some_and(|new| !old.cameras.iter().all(|it| new.cameras.contains(it))) {
                let _ = director.remove_group(&old.name);
            }
        }
        for group in &self.groups {
            director.set_group(&group.name, &group.config, &borrowed(&group.cameras))?;
        }
        for ((from, to), blend) in &self.blends {
            director.set_blend(from, to, *blend)?;
        }
        self.zones.iter().try_for_each(|zone| {
            let cameras: Vec<_> =
                zone.cameras.iter().map(|(name, weight)| (name, *weight)).collect();
            director.set_zone(&zone.name, zone.solid.shape().with_margin(zone.margin), &cameras)
        })
    }

    fn indices(&self, director: &Director) -> Indices {
        Indices {
            rails: self.rails.iter().map(|(name, _)| director.rail_index(name)).collect(),
            tracks: self.tracks.iter().map(|track| director.track_index(&track.name)).collect(),
        }
    }

    /// What the game has removed already is no error.
    fn remove_all_but(&self, kept: Option<&Self>, director: &mut Director) {
        for (from, to) in self.blends.keys() {
            let _ = director.set_blend(from, to, None);
        }
        for sort in Sort::ALL {
            let kept = kept.map(|kept| kept.names(sort)).unwrap_or_default();
            for name in self.names(sort).into_iter().filter(|name| !kept.contains(name)) {
                match sort {
                    Sort::Zone => drop(director.remove_zone(name)),
                    Sort::Group => drop(director.remove_group(name)),
                    Sort::Camera => drop(director.remove_camera(name)),
                    Sort::Rail => _ = director.remove_rail(name),
                    Sort::Track => _ = director.remove_track(name),
                }
            }
        }
    }

    pub(super) fn camera(&self, name: &str) -> Option<&Camera> {
        self.cameras.iter().find(|camera| camera.name == name)
    }

    fn has_effects(&self) -> bool {
        self.effects.stages() != [false; 4]
    }

    fn has(&self, sort: Sort, name: &str) -> bool {
        self.names(sort).contains(&name)
    }

    fn names(&self, sort: Sort) -> Vec<&str> {
        match sort {
            Sort::Zone => self.zones.iter().map(|zone| zone.name.as_str()).collect(),
            Sort::Group => self.groups.iter().map(|group| group.name.as_str()).collect(),
            Sort::Camera => self.cameras.iter().map(|camera| camera.name.as_str()).collect(),
            Sort::Rail => self.rails.iter().map(|(name, _)| name.as_str()).collect(),
            Sort::Track => self.tracks.iter().map(|track| track.name.as_str()).collect(),
        }
    }
}

/// The things that a director knows by name.
#[derive(Clone, Copy)]
enum Sort {
    Zone,
    Group,
    Camera,
    Rail,
    Track,
}

impl Sort {
    const ALL: [Self; 5] = [Self::Camera, Self::Zone, Self::Group, Self::Rail, Self::Track];

    fn key(self) -> &'static str {
        match self {
            Self::Zone => "zones",
            Self::Group => "groups",
            Self::Camera => "cameras",
            Self::Rail => "rails",
            Self::Track => "tracks",
        }
    }

    fn is_in(self, director: &Director, name: &str) -> bool {
        match self {
            Self::Zone => director.zones().any(|(known, _)| known == name),
            Self::Group => director.groups().any(|(known, _)| known == name),
            Self::Camera => director.camera(name).is_ok(),
            Self::Rail => director.rail_index(name).is_some(),
            Self::Track => director.track_index(name).is_some(),
        }
    }
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

pub(super) fn refused(error: impl core::fmt::Display) -> SceneError {
    SceneError::new(None, "", error)
}
