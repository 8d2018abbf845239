//! A director's rails and tracks, and where its level lies as the world's origin moves.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Director;
use crate::assets::Assets;
use crate::error::Error;
use crate::keys::{Track, TrackRef};
use crate::math::Vec3;
use crate::rail::{Rail, RailRef, Segment};
use crate::rig::driver::checked_move;

/// How far the origin may get from where it started, on each axis, in metres.
const MAX_ORIGIN: f64 = 1e7;

/// A point in the coordinates that the director started with.
pub(super) type LevelPoint = [f64; 3];

/// Nothing that was handed in is ever moved. What a frame uses is derived from it and the origin,
/// so shifts leave no rounding behind, and a restore can undo them exactly.
#[derive(Default)]
pub(super) struct Level {
    /// Where the world's origin is now.
    pub origin: LevelPoint,
    /// The origin of what is handed in from now on.
    pub anchor: LevelPoint,
    /// These are shared with the scene, and with the other views' directors.
    rails: ByName<(Arc<Rail<Vec<Segment>>>, LevelPoint)>,
    tracks: ByName<Arc<Track<Vec<f32>>>>,
}

/// Items by name. A name keeps its index for good, so that configs stay valid across reloads.
#[derive(Clone, PartialEq)]
struct ByName<T>(Vec<(String, Option<T>)>);

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> ByName<T> {
    fn index(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }

    fn get(&self, index: u32) -> Option<&T> {
        self.0.get(index as usize)?.1.as_ref()
    }

    fn find(&self, name: &str) -> Option<u32> {
        self.index(name).map(|index| index as u32).filter(|&index| self.get(index).is_some())
    }

    /// Gives the index, and whether a different item was there.
    fn set(&mut self, name: &str, item: T) -> (u32, bool) {
        let index = self.index(name).unwrap_or(self.0.len());
        let Some((_, place)) = self.0.get_mut(index) else {
            self.0.push((name.to_string(), Some(item)));
            return (index as u32, false);
        };
        let changed = place.as_ref() != Some(&item);
        *place = Some(item);
        (index as u32, changed)
    }

    fn remove(&mut self, name: &str) -> bool {
        self.0.iter_mut().any(|(known, item)| known == name && item.take().is_some())
    }

    fn names(&self) -> impl Iterator<Item = (&str, u32)> {
        let present = self.0.iter().zip(0..).filter(|((_, item), _)| item.is_some());
        present.map(|((name, _), index)| (name.as_str(), index))
    }
}

impl Level {
    /// Where `anchor` is in the world as it is now.
    pub fn offset(&self, [x, y, z]: LevelPoint) -> Vec3 {
        let [from_x, from_y, from_z] = self.origin;
        Vec3::from([x - from_x, y - from_y, z - from_z].map(|value| value as f32)).flush()
    }

    /// A point of the world as it is now, in the coordinates that the director started with.
    pub fn point(&self, point: Vec3) -> Result<LevelPoint, Error> {
        let (point, [x, y, z]) = (checked_move(point)?, self.origin);
        let moved = [x + f64::from(point.x), y + f64::from(point.y), z + f64::from(point.z)];
        is_in_range(moved).then_some(moved).ok_or(Error::OutOfRange)
    }
}

pub(super) fn is_in_range(point: LevelPoint) -> bool {
    point.iter().all(|value| value.abs() <= MAX_ORIGIN)
}

impl Assets for Level {
    fn rail(&self, index: u32) -> Option<RailRef<'_>> {
        let (rail, anchor) = self.rails.get(index)?;
        let mut rail = rail.borrowed();
        rail.shift_origin(-self.offset(*anchor)).ok().map(|()| rail)
    }

    fn track(&self, index: u32) -> Option<TrackRef<'_>> {
        self.tracks.get(index).map(|track| track.borrowed())
    }
}

/// Rails, tracks and the level's coordinates.
impl Director {
    /// Adds or replaces a rail, and gives the index that configs name it by. A name keeps its index.
    pub fn set_rail(&mut self, name: &str, rail: Rail<Vec<Segment>>) -> u32 {
        self.set_shared_rail(name, Arc::new(rail))
    }

    /// Adds or replaces a track, and gives the index that configs name it by. A name keeps its index.
    pub fn set_track(&mut self, name: &str, track: Track<Vec<f32>>) -> u32 {
        self.set_shared_track(name, Arc::new(track))
    }

    /// Takes the rails and tracks of `other` in place of its own, with the same names and indices,
    /// and without copying them. Call it again after `other` gains or replaces one.
    ///
    /// Directors of one scene share the scene's already.
    pub fn share_assets(&mut self, other: &Self) {
        let (ours, theirs) = (&mut self.level, &other.level);
        let changed = ours.rails != theirs.rails || ours.tracks != theirs.tracks;
        (ours.rails, ours.tracks) = (theirs.rails.clone(), theirs.tracks.clone());
        self.ease_if_changed((0, changed));
    }

    pub(crate) fn set_shared_rail(&mut self, name: &str, rail: Arc<Rail<Vec<Segment>>>) -> u32 {
        let stored = self.level.rails.set(name, (rail, self.level.anchor));
        self.ease_if_changed(stored)
    }

    pub(crate) fn set_shared_track(&mut self, name: &str, track: Arc<Track<Vec<f32>>>) -> u32 {
        let stored = self.level.tracks.set(name, track);
        self.ease_if_changed(stored)
    }

    /// Removes a rail, and says whether there was one. Cameras that need it hold their shots.
    pub fn remove_rail(&mut self, name: &str) -> bool {
        self.level.rails.remove(name)
    }

    /// Removes a track, and says whether there was one. Cameras that need it hold their shots.
    pub fn remove_track(&mut self, name: &str) -> bool {
        self.level.tracks.remove(name)
    }

    /// The index of the rail with this name.
    pub fn rail_index(&self, name: &str) -> Option<u32> {
        self.level.rails.find(name)
    }

    /// The index of the track with this name.
    pub fn track_index(&self, name: &str) -> Option<u32> {
        self.level.tracks.find(name)
    }

    /// The name and index of each rail.
    pub fn rails(&self) -> impl Iterator<Item = (&str, u32)> {
        self.level.rails.names()
    }

    /// The name and index of each track.
    pub fn tracks(&self) -> impl Iterator<Item = (&str, u32)> {
        self.level.tracks.names()
    }

    /// The rails, where they are now, and the tracks.
    pub fn assets(&self) -> &dyn Assets {
        &self.level
    }

    /// The sum of every origin shift, in metres.
    pub fn origin(&self) -> [f64; 3] {
        self.level.origin
    }

    /// Says where, in the world as it is now, lies the origin of the configs, zones and rails that
    /// are handed in from here on.
    ///
    /// At first that is the world's own origin. It follows origin shifts, so a level can be
    /// reloaded after one with the numbers that it was written with.
    pub fn set_level_origin(&mut self, origin: Vec3) -> Result<(), Error> {
        self.level.anchor = self.level.point(origin)?;
        Ok(())
    }

    /// Where the level's origin is in the world as it is now.
    #[cfg(feature = "alloc")]
    pub(crate) fn level_origin(&self) -> Vec3 {
        self.level.offset(self.level.anchor)
    }

    /// Whether a camera's config was handed in at the level's origin as it is now.
    #[cfg(feature = "alloc")]
    pub(crate) fn is_at_level_origin(&self, camera: &str) -> bool {
        self.registry.find(camera).is_ok_and(|entry| entry.anchor == self.level.anchor)
    }

    fn ease_if_changed(&mut self, (index, changed): (u32, bool)) -> u32 {
        for entry in self.registry.entries_mut().filter(|_| changed) {
            (entry.live.reloaded, entry.live.assets_changed) = (true, true);
        }
        index
    }
}
