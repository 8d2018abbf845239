//! Setting up a director's effects, and answering their sweeps a frame late.

use alloc::boxed::Box;

use super::group::Group;
use super::stack::{Stack, deal};
use super::{Director, DirectorError, Named};
use crate::effect::{Effects, Impulse, Sweep};
use crate::error::Error;
use crate::lane::Lane;
use crate::limits::MAX_COORDINATE;

/// Effects.
impl Director {
    /// Gives the level the stages and the configs of `effects`, to apply after the blend. Stages
    /// that stay keep their state. Bounds and rooms are in the level's coordinates, as zones are.
    pub fn set_effects(&mut self, effects: &Effects) {
        self.stack.effects.adopt(effects, self.level.anchor);
    }

    /// Gives a camera effects of its own, to apply before the blend, or with `None` takes them away.
    pub fn set_camera_effects<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        effects: Option<&Effects>,
    ) -> Result<(), DirectorError> {
        let entry = self.registry.find_mut(camera)?;
        entry.effects = effects.map(|effects| {
            let mut stack =
                entry.effects.take().unwrap_or_else(|| Box::new(Stack::new(Effects::new())));
            stack.effects.rebase(self.level.origin);
            stack.effects.adopt(effects, self.level.anchor);
            stack
        });
        self.reserve();
        Ok(())
    }

    /// Replaces or removes one stage of a camera's effects, or of the level's.
    pub(crate) fn set_stage<E: crate::effect::Stage>(
        &mut self,
        camera: Option<&str>,
        config: Option<&E>,
    ) -> Result<(), DirectorError> {
        let own = camera.map(|name| self.registry.find_mut(name)).transpose()?;
        let stack = own.as_ref().map_or(Some(&self.stack), |entry| entry.effects.as_ref());
        let mut effects = stack.map_or_else(Effects::new, |stack| stack.effects);
        effects.rebase(self.level.origin);
        E::set(&mut effects, config)?;
        if E::NAME == <crate::effect::Bounds as crate::rig::Rig>::NAME {
            effects.place_bounds(self.level.anchor);
        } else if E::NAME == <crate::effect::Confiner as crate::rig::Rig>::NAME {
            effects.place_rooms(self.level.anchor);
        }
        match own.map(|entry| &mut entry.effects) {
            Some(own) if effects.stages() == [false; 4] => *own = None,
            Some(own) => own.get_or_insert_with(|| Box::new(Stack::new(effects))).effects = effects,
            None => self.stack.effects = effects,
        }
        self.reserve();
        Ok(())
    }

    /// The level's effects, as the last frame left them.
    pub fn effects(&self) -> &Effects {
        &self.stack.effects
    }

    /// Starts an impulse in the level's shake, and in that of each live camera that has its own.
    /// If any is full, none takes it.
    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        self.edit_effects(|effects| effects.add_impulse(impulse))
    }

    /// Starts an impulse, as [`Effects::add_or_replace_impulse`] does.
    pub fn add_or_replace_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        self.edit_effects(|effects| effects.add_or_replace_impulse(impulse))
    }

    /// What to ask the physics after [`step_late`](Self::step_late), or after a restore.
    pub fn sweeps(&self) -> impl Iterator<Item = Sweep> {
        let own = self.live.iter().filter_map(|&id| self.registry.get(id)?.effects.as_deref());
        let stacks = own.chain([&*self.stack]).flat_map(Stack::pending);
        stacks.filter(|sweep| sweep.length > 0.0).chain(self.groups.iter().flat_map(Group::sweeps))
    }

    /// Takes how far each of the [`sweeps`](Self::sweeps) got, in metres, or infinity for no hit.
    /// The next [`step_late`](Self::step_late) uses them, and until then snapshots hold them.
    pub fn answer(&mut self, hits: &[f32]) -> Result<(), Error> {
        self.answer_by(hits, &|hit| hit)
    }

    /// As [`answer`](Self::answer), for hits that `in_metres` converts.
    pub(crate) fn answer_by(
        &mut self,
        hits: &[f32],
        in_metres: &dyn Fn(f32) -> f32,
    ) -> Result<(), Error> {
        let needed = self.sweeps().count();
        let hits = hits.get(..needed).ok_or(Error::TooFewInputs { needed })?;
        if hits.iter().any(|hit| hit.is_nan()) {
            return Err(Error::OutOfRange);
        }
        let mut hits =
            hits.iter().map(|&hit| Lane::clamp(in_metres(hit), 0.0, MAX_COORDINATE).flush());
        self.each_stack(|stack| stack.answers = deal(&stack.pending(), &mut hits));
        self.groups.iter_mut().for_each(|group| group.answer(&mut hits));
        Ok(())
    }

    /// Makes the same call on each chain in use, or on none if any refuses it.
    pub(super) fn edit_effects(
        &mut self,
        edit: impl Fn(&mut Effects) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.try_effects(&edit)?;
        self.each_stack(|stack| _ = edit(&mut stack.effects));
        Ok(())
    }

    /// Says whether each chain in use would take a call.
    pub(super) fn try_effects(
        &mut self,
        edit: impl Fn(&mut Effects) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        self.each_stack(|stack| outcome = outcome.and(edit(&mut { stack.effects })));
        outcome
    }

    /// Visits each live camera's own stack, and then the level's.
    pub(super) fn each_stack(&mut self, mut visit: impl FnMut(&mut Stack)) {
        for &id in &self.live {
            let own = self.registry.get_mut(id).and_then(|entry| entry.effects.as_deref_mut());
            own.into_iter().for_each(&mut visit);
        }
        visit(&mut self.stack);
    }
}
