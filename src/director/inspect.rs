//! Looking into a director.

use core::any::Any;
use core::fmt;

use super::registry::Entry;
use super::{Director, DirectorError, Named, Score, Settings};
use crate::batch::CameraId;
use crate::blend::{Blend, BlendTree};
use crate::debug::Sink;
use crate::effect::Effects;
use crate::rig::{Camera, Progress, Rig};
use crate::select::Rule;
use crate::shot::Shot;
use crate::status::Status;

/// One camera of a director, as the last frame left it.
#[derive(Clone, Copy)]
pub struct CameraReport<'a> {
    director: &'a Director,
    entry: &'a Entry,
}

impl<'a> CameraReport<'a> {
    /// Its id.
    pub fn id(&self) -> CameraId {
        self.entry.id
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        &self.entry.name
    }

    /// The name of its rig.
    pub fn rig(&self) -> &'static str {
        self.entry.runner.rig()
    }

    /// Its settings.
    pub fn settings(&self) -> Settings {
        self.entry.settings
    }

    /// What selection knows of it, with its allow and ignore lists.
    pub fn rule(&self) -> Rule<'a> {
        self.director.registry.rule(self.id())
    }

    /// Its config as it was handed in, if its rig is `R`.
    pub fn config<R: Rig + 'static>(&self) -> Option<&'a R> {
        self.entry.runner().map(|runner| &runner.config)
    }

    /// Its own effects, if it has any.
    pub fn effects(&self) -> Option<&'a Effects> {
        self.entry.effects.as_ref().map(|stack| &stack.effects)
    }

    /// Whether a script has started it.
    pub fn is_started(&self) -> bool {
        self.director.started.contains(&self.id())
    }

    /// Whether selection, or its group, chose it. One that is fading out is live, but not chosen.
    pub fn is_chosen(&self) -> bool {
        self.director.selector.chosen().any(|one| self.director.stand_in(one) == Some(self.id()))
    }

    /// The name of its group, if it is in one.
    pub fn group(&self) -> Option<&'a str> {
        self.director.group_of(self.id()).map(|group| group.name.as_str())
    }

    /// How well it shows the hero, if it is in a group that is running.
    pub fn score(&self) -> Option<Score> {
        self.director.score_of(self.id())
    }

    /// Whether the last frame stepped it.
    pub fn is_live(&self) -> bool {
        self.entry.stepped == self.director.registry.frame
    }

    /// Its share of the last frame, from 0 to 1.
    pub fn weight(&self) -> f32 {
        self.director.tree.weight(self.id())
    }

    /// As [`weight`](Self::weight), but eased through an inertialised blend as the picture is. It
    /// is the one to mix things of the game's own by. A camera can have some and not be live.
    pub fn eased_weight(&self) -> f32 {
        self.director.eased.of(self.id())
    }

    /// Its post-processing settings, if it has some of this type.
    pub fn post<P: Any>(&self) -> Option<&'a P> {
        self.entry.post.own()
    }

    /// Its post-processing setting of this name, if it has one.
    pub fn post_value(&self, name: &str) -> Option<&'a [f32]> {
        self.entry.post.value(name)
    }

    /// Its own shot, after its own effects, and its rig's status, if it is live.
    pub fn output(&self) -> Option<(Shot, Status)> {
        self.is_live().then_some((self.entry.shot(), self.entry.live.status))
    }

    /// How far its clip has played, or else the animation of its config, if it is live and has one.
    pub fn progress(&self) -> Option<Progress> {
        let progress = self.entry.runner.progress(&self.entry.live, self.director.assets());
        progress.filter(|_| self.is_live())
    }

    /// Draws what it worked with in the last frame, if it is live.
    pub fn draw(&self, sink: &mut dyn Sink) {
        if self.is_live() {
            self.entry.runner.draw(self.director.assets(), sink);
            self.effects().into_iter().for_each(|effects| effects.draw(sink));
        }
    }

    /// The running camera, if it is live and its rig is `R`. In a frame of reference its own shot
    /// is in the axes of that; [`output`](Self::output) has it in the world.
    pub fn running<R: Rig + 'static>(&self) -> Option<&'a Camera<R>> {
        self.entry.runner().filter(|_| self.is_live()).map(|runner| &runner.camera)
    }
}

/// Inspection.
impl Director {
    /// The last shot again, without its cut.
    pub fn shot(&self) -> Shot {
        if self.stack.effects.started { self.stack.effects.shot() } else { self.blended }
    }

    /// The camera with this name or id.
    pub fn camera<'a>(
        &self,
        camera: impl Into<Named<'a>>,
    ) -> Result<CameraReport<'_>, DirectorError> {
        self.registry.find(camera).map(|entry| CameraReport { director: self, entry })
    }

    /// Every camera.
    pub fn cameras(&self) -> impl Iterator<Item = CameraReport<'_>> {
        self.registry.entries().map(|entry| CameraReport { director: self, entry })
    }

    /// The cameras that the last frame stepped, from the bottom of the tree up.
    pub fn live(&self) -> impl Iterator<Item = CameraReport<'_>> {
        let entries = self.live.iter().filter_map(|&id| self.registry.get(id));
        entries.map(|entry| CameraReport { director: self, entry })
    }

    /// Each pair of cameras that has a blend of its own: from, to and the blend.
    pub fn blends(&self) -> impl Iterator<Item = (CameraId, CameraId, Blend)> {
        self.registry.blends.iter().map(|(&(from, to), &blend)| (from, to, blend))
    }

    /// The blend tree.
    pub fn tree(&self) -> &BlendTree {
        &self.tree
    }
}

impl fmt::Debug for CameraReport<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("CameraReport");
        fields
            .field("name", &self.name())
            .field("rig", &self.rig())
            .field("weight", &self.weight())
            .finish()
    }
}

impl fmt::Debug for Director {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Director");
        fields.field("cameras", &self.registry.names.len()).field("zones", &self.zones.all.len());
        fields.field("tree", &self.tree).finish()
    }
}
