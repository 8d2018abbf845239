//! Setting up a director's groups, and looking into them.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::group::{Group, Member, Phase};
use super::registry::key;
use super::score::{ClearShot, Score};
use super::{Director, DirectorError, Named};
use crate::batch::CameraId;
use crate::config::require;
use crate::debug::{Kind, Sink, point};
use crate::error::ConfigError;

/// The most cameras in one group.
pub const MAX_GROUP_CAMERAS: usize = 64;

impl ClearShot {
    pub(crate) fn usable(&self) -> Result<Self, ConfigError> {
        require(self.budget > 0, "budget", "at least 1")?;
        self.checked()
    }
}

/// Groups, among whose cameras the director takes the clear shot.
impl Director {
    /// Adds or replaces a group of from 1 to 64 cameras. Whenever one of them is chosen, the one
    /// that shows the hero best is shown in its place.
    ///
    /// A camera can be in one group, and an overlay in none. Cameras that stay keep their scores.
    pub fn set_group<'a>(
        &mut self,
        name: &str,
        config: &ClearShot,
        cameras: &[impl Into<Named<'a>> + Copy],
    ) -> Result<(), DirectorError> {
        let refuse = |error| DirectorError::BadGroup { group: name.to_string(), error };
        let config = config.usable().map_err(refuse)?;
        let fits = (1..=MAX_GROUP_CAMERAS).contains(&cameras.len());
        require(fits, "cameras", "a list of from 1 to 64").map_err(refuse)?;
        let mut ids = Vec::with_capacity(cameras.len());
        for &camera in cameras {
            let entry = self.registry.find_among(camera)?;
            let is_free = entry.group.is_none_or(|(group, _)| group == key(name));
            require(is_free && !ids.contains(&entry.id), "group", "its only one, and list it once")
                .and(require(!entry.settings.overlay, "overlay", "false in a group"))
                .map_err(|error| DirectorError::BadCamera { camera: entry.name.clone(), error })?;
            ids.push(entry.id);
        }
        self.install_group(name, config, &ids);
        Ok(())
    }

    /// Removes a group. Its cameras stay, and each is shown for itself again.
    pub fn remove_group(&mut self, name: &str) -> Result<(), DirectorError> {
        let unknown = |_| DirectorError::UnknownGroup(name.to_string());
        let group = self.groups.remove(self.group_index(name).map_err(unknown)?);
        group.members.iter().for_each(|member| self.leave_group(member.camera));
        Ok(())
    }

    /// Each group's name and config.
    pub fn groups(&self) -> impl Iterator<Item = (&str, &ClearShot)> {
        self.groups.iter().map(|group| (group.name.as_str(), &group.config))
    }

    /// Groups are kept in the order of their names, so that peers agree however they loaded them.
    fn group_index(&self, name: &str) -> Result<usize, usize> {
        self.groups.binary_search_by(|group| group.name.as_str().cmp(name))
    }

    fn install_group(&mut self, name: &str, config: ClearShot, cameras: &[CameraId]) {
        let (Ok(index) | Err(index)) = self.group_index(name);
        let mut group = match self.group_index(name) {
            Ok(_) => self.groups.remove(index),
            Err(_) => Group::new(name, config),
        };
        let mut old = core::mem::take(&mut group.members);
        for &camera in cameras {
            let kept = old.iter().position(|it| it.camera == camera).map(|at| old.swap_remove(at));
            group.members.push(kept.unwrap_or(Member::new(camera)));
            if let Some(entry) = self.registry.get_mut(camera) {
                entry.group = Some((key(name), config.blend));
            }
        }
        old.iter().for_each(|member| self.leave_group(member.camera));
        group.config = config;
        group.keep(|camera| cameras.contains(&camera));
        self.groups.insert(index, group);
        self.reserve();
    }

    fn leave_group(&mut self, camera: CameraId) {
        if let Some(entry) = self.registry.get_mut(camera) {
            entry.group = None;
            entry.stop_waiting(None);
        }
    }

    pub(super) fn group_of(&self, camera: CameraId) -> Option<&Group> {
        self.registry.get(camera)?.group?;
        self.groups.iter().find(|group| group.member(camera).is_some())
    }

    pub(super) fn score_of(&self, camera: CameraId) -> Option<Score> {
        let group = self.group_of(camera).filter(|group| group.phase != Phase::Idle)?;
        group.member(camera).map(|member| member.score(&group.config))
    }

    /// Marks where each waiting camera stands, with its name and its score.
    pub(super) fn draw_groups(&self, sink: &mut dyn Sink) {
        for group in self.groups.iter().filter(|group| group.phase != Phase::Idle) {
            for member in group.members.iter().filter(|it| group.pick != Some(it.camera)) {
                let line = member.standing.line;
                let scored =
                    self.registry.get(member.camera).filter(|_| line.to_eye.length() > 0.0);
                let Some(entry) = scored else { continue };
                let (eye, score) = (line.chest + line.to_eye, member.score(&group.config).total);
                point(sink, Kind::Score, eye);
                sink.label(Kind::Score, Some(eye), format_args!("{} {score:.2}", entry.name));
            }
        }
    }
}
