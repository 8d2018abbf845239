//! The cameras of a director, by name and by id.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Write;

use super::any_runner::AnyRunner;
use super::level::LevelPoint;
use super::live::Live;
use super::post::Post;
use super::runner::Runner;
use super::stack::Stack;
use super::{DirectorError, Settings};
use crate::batch::CameraId;
use crate::blend::{Blend, CameraKeys, CameraLookup};
use crate::error::ConfigError;
use crate::math::Vec3;
use crate::rig::Rig;
use crate::select::Rule;
use crate::shot::Shot;

/// A camera's name or its id. Calls take either, through `into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Named<'a> {
    /// The name that it was added with.
    Name(&'a str),
    /// The id that adding it gave, which needs no search.
    Id(CameraId),
}

impl<'a> From<&'a str> for Named<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for Named<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<CameraId> for Named<'_> {
    fn from(id: CameraId) -> Self {
        Self::Id(id)
    }
}

impl Named<'_> {
    /// With no memory it is empty. `format!` and `to_string` would panic, in a frame.
    pub(super) fn label(self) -> String {
        let mut number = heapless::String::<24>::new();
        let text = match self {
            Self::Name(name) => name,
            Self::Id(id) => {
                _ = write!(number, "#{}", id.slot());
                &number
            }
        };
        let mut label = String::new();
        if label.try_reserve_exact(text.len()).is_ok()
            && label.capacity() - label.len() >= text.len()
        {
            label.push_str(text);
        }
        label
    }
}

/// A camera as an error names it. An empty string takes no allocation.
fn label<'a>(camera: impl Into<Named<'a>>, terse: bool) -> String {
    if terse { String::new() } else { camera.into().label() }
}

pub(super) struct Entry {
    pub id: CameraId,
    pub name: String,
    /// A copy of [`Registry::terse`].
    pub terse: bool,
    pub settings: Settings,
    pub allow: Option<Vec<CameraId>>,
    pub ignore: Vec<CameraId>,
    /// Where the origin of its config is.
    pub anchor: LevelPoint,
    pub runner: Box<dyn AnyRunner>,
    /// The frame that last stepped it.
    pub stepped: u64,
    /// The frame on which its group last stepped it, ahead of the blend tree.
    pub auditioned: u64,
    /// The key of its group's name, and the blend within that group.
    pub group: Option<(u64, Blend)>,
    pub live: Live,
    pub standby: Standby,
    pub effects: Option<Box<Stack>>,
    pub post: Post,
}

/// What a camera that is not live keeps for its next turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standby {
    Nothing,
    /// Its state, from when the hero was here.
    Left(Vec3),
    /// A state that the game has set, which its next turn starts from whatever the hand-over.
    Preset,
    /// Its group is running, and last stepped it so many seconds ago.
    Waiting(f32),
}

impl Standby {
    pub fn translate(&mut self, delta: Vec3) {
        if let Self::Left(hero) = self {
            *hero = (*hero + delta).flush();
        }
    }
}

/// What stands for a camera in a snapshot: the 64-bit FNV-1a hash of its name. An id would depend
/// on the cameras that came and went before it.
pub(super) fn key(name: &str) -> u64 {
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    name.bytes().fold(0xcbf2_9ce4_8422_2325, add)
}

impl Entry {
    /// Its shot after its own effects.
    #[inline]
    pub fn shot(&self) -> Shot {
        match self.effects.as_ref().filter(|stack| stack.effects.started) {
            Some(stack) => Shot { cut: self.live.shot.cut, ..stack.effects.shot_to_blend() },
            None => self.live.shot,
        }
    }

    pub fn runner<R: Rig + 'static>(&self) -> Option<&Runner<R>> {
        (&*self.runner as &dyn Any).downcast_ref()
    }

    pub fn runner_mut<R: Rig + 'static>(&mut self) -> Result<&mut Runner<R>, DirectorError> {
        let rig = self.runner.rig();
        let runner = (&mut *self.runner as &mut dyn Any).downcast_mut();
        runner.ok_or_else(|| DirectorError::WrongRig { camera: label(&self.name, self.terse), rig })
    }

    pub fn wrong_rig(&self) -> DirectorError {
        DirectorError::WrongRig { camera: label(&self.name, self.terse), rig: self.runner.rig() }
    }

    pub fn refuse(&self, error: ConfigError) -> DirectorError {
        DirectorError::BadCamera { camera: label(&self.name, self.terse), error }
    }
}

pub(super) struct Registry {
    /// For each slot, how many cameras it has had, and the one that it has.
    pub slots: Vec<(u32, Option<Entry>)>,
    pub names: BTreeMap<String, CameraId>,
    /// In the order of the keys. A walk through a `BTreeMap` has a path that panics.
    pub keys: Vec<(u64, CameraId)>,
    pub blends: BTreeMap<(CameraId, CameraId), Blend>,
    /// The last frame. No camera was stepped on frame 0 or 1.
    pub frame: u64,
    /// Whether the error of a call about one camera leaves its name out.
    pub terse: bool,
}

impl Default for Registry {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            names: BTreeMap::new(),
            keys: Vec::new(),
            blends: BTreeMap::new(),
            frame: 1,
            terse: false,
        }
    }
}

impl Registry {
    #[inline]
    pub fn get(&self, id: CameraId) -> Option<&Entry> {
        self.slots.get(id.slot())?.1.as_ref().filter(|entry| entry.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: CameraId) -> Option<&mut Entry> {
        self.slots.get_mut(id.slot())?.1.as_mut().filter(|entry| entry.id == id)
    }

    /// Where a key is, or would go.
    pub fn place_of(&self, key: u64) -> Result<usize, usize> {
        self.keys.binary_search_by_key(&key, |&(key, _)| key)
    }

    pub fn lookup(&self, camera: Named<'_>) -> Option<&Entry> {
        self.get(match camera {
            Named::Name(name) => *self.names.get(name)?,
            Named::Id(id) => id,
        })
    }

    pub fn find<'a>(&self, camera: impl Into<Named<'a>>) -> Result<&Entry, DirectorError> {
        let camera = camera.into();
        self.lookup(camera).ok_or_else(|| DirectorError::UnknownCamera(label(camera, self.terse)))
    }

    /// As [`find`](Self::find) for a call about several cameras, whose error must say which.
    pub fn find_among<'a>(&self, camera: impl Into<Named<'a>>) -> Result<&Entry, DirectorError> {
        let camera = camera.into();
        self.lookup(camera).ok_or_else(|| DirectorError::UnknownCamera(camera.label()))
    }

    pub fn find_mut<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
    ) -> Result<&mut Entry, DirectorError> {
        let id = self.find(camera)?.id;
        self.get_mut(id).ok_or_else(|| DirectorError::UnknownCamera(String::new()))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().filter_map(|(_, entry)| entry.as_ref())
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.slots.iter_mut().filter_map(|(_, entry)| entry.as_mut())
    }

    pub fn rule(&self, id: CameraId) -> Rule<'_> {
        self.get(id).map_or_else(Rule::default, |entry| {
            let Settings { priority, when, unless, overlay, .. } = entry.settings;
            Rule {
                priority,
                when,
                unless,
                overlay,
                allow: entry.allow.as_deref(),
                ignore: &entry.ignore,
            }
        })
    }
}

impl CameraKeys for Registry {
    fn key(&self, camera: CameraId) -> u64 {
        self.get(camera).map_or(0, |entry| key(&entry.name))
    }

    /// Format 1 has ids.
    fn camera(&self, key: u64, version: u32) -> Option<CameraId> {
        let id = if version == 1 {
            CameraId::from_bits(key)
        } else {
            self.keys.get(self.place_of(key).ok()?)?.1
        };
        self.get(id).map(|entry| entry.id)
    }
}

impl CameraLookup for Registry {
    fn between(&self, from: CameraId, to: CameraId) -> Option<Blend> {
        self.blends.get(&(from, to)).copied().or_else(|| {
            let (ours, (theirs, blend)) = (self.get(from)?.group?.0, self.get(to)?.group?);
            (ours == theirs && from != to).then_some(blend)
        })
    }

    fn blend_in(&self, camera: CameraId) -> Blend {
        self.get(camera).map_or(Blend::CUT, |entry| entry.settings.blend_in)
    }

    fn blend_out(&self, camera: CameraId) -> Blend {
        self.get(camera).map_or(Blend::CUT, |entry| entry.settings.blend_out)
    }

    #[inline]
    fn shot(&self, camera: CameraId) -> Shot {
        self.get(camera).map_or_else(Shot::default, Entry::shot)
    }

    fn follows_beneath(&self, camera: CameraId) -> bool {
        self.get(camera).is_some_and(|entry| entry.runner.follows_beneath())
    }

    fn own_weight(&self, camera: CameraId) -> f32 {
        // A camera that is about to become live has no weight yet, so it covers no other.
        let awake = self.get(camera).filter(|entry| entry.stepped + 1 >= self.frame);
        awake.map_or(0.0, |entry| entry.live.own_weight)
    }
}
