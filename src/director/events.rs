//! What the game tells a director between frames.

use super::live::Live;
use super::registry::{Entry, Standby};
use super::{Director, DirectorError, Named};
use crate::blend::Transition;
use crate::error::Error;
use crate::math::Vec3;
use crate::rig::driver::checked_move;

/// Between frames.
impl Director {
    /// Submits a camera for the next frame alone, as a combat move does on each of its frames.
    ///
    /// With a weight, from 0 to 1, it is averaged with its weighted equals. An overlay covers that
    /// much of what is beneath it.
    pub fn submit<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        weight: Option<f32>,
    ) -> Result<(), DirectorError> {
        let entry = self.registry.find(camera)?;
        match self.selector.submit(entry.id, weight) {
            Err(Error::Config(error)) => Err(entry.refuse(error)),
            _ => Ok(()),
        }
    }

    /// Submits a camera on every frame until it is stopped, as a script does.
    pub fn start<'a>(&mut self, camera: impl Into<Named<'a>>) -> Result<(), DirectorError> {
        let id = self.registry.find(camera)?.id;
        if !self.started.contains(&id) {
            self.started.push(id);
        }
        Ok(())
    }

    /// Stops submitting a camera that was started. Stopping any other does nothing.
    pub fn stop<'a>(&mut self, camera: impl Into<Named<'a>>) -> Result<(), DirectorError> {
        let id = self.registry.find(camera)?.id;
        self.started.retain(|&started| started != id);
        Ok(())
    }

    /// Makes a live camera begin again, with a cut: a clip rewinds, and an action picks its angle.
    pub fn restart<'a>(&mut self, camera: impl Into<Named<'a>>) -> Result<(), DirectorError> {
        let entry = self.registry.find_mut(camera)?;
        entry.runner.place(self.level.offset(entry.anchor));
        entry.runner.restart();
        entry.live = Live::new(entry.live.shot);
        (entry.live.fresh, entry.standby) = (false, Standby::Nothing);
        Ok(())
    }

    /// Makes the next frame end every blend and snap every live camera to rest, with a cut.
    pub fn settle(&mut self) {
        self.transition = Transition::Settle;
        for &id in &self.live {
            self.registry.get_mut(id).into_iter().for_each(|entry| entry.runner.settle());
        }
        self.each_stack(|stack| stack.effects.settle());
    }

    /// Moves the live cameras along with a hero who was warped by `delta` metres. The next frame
    /// is a cut, and a camera that is newly chosen on it does not blend in.
    pub fn teleport(&mut self, delta: Vec3) -> Result<(), Error> {
        let delta = checked_move(delta)?;
        // All are tried first, so that a refusal changes none.
        self.try_effects(|effects| effects.teleport(delta))?;
        for apply in [false, true] {
            for &id in &self.live {
                let Some(entry) = self.registry.get_mut(id) else { continue };
                let moved = entry.runner.teleport(delta, apply)?;
                if apply {
                    entry.live.shot = entry.live.shot.translated(moved);
                    entry.standby.translate(delta);
                }
            }
        }
        self.each_stack(|stack| _ = stack.effects.teleport(delta));
        self.translate_held(delta);
        self.transition = self.transition.max(Transition::Cut);
        Ok(())
    }

    /// Follows the world's origin to `new_origin`, which is subtracted from every position: those
    /// of cameras, zones, rails, keys and blends.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        let (origin, new_origin) = (self.level.point(new_origin)?, checked_move(new_origin)?);
        self.try_effects(|effects| effects.shift_origin(new_origin))?;
        let now = self.registry.frame;
        for apply in [false, true] {
            if apply {
                self.level.origin = origin;
            }
            let has_state =
                |entry: &&mut Entry| entry.stepped == now || entry.standby != Standby::Nothing;
            for entry in self.registry.entries_mut().filter(has_state) {
                entry.runner.shift_origin(new_origin, apply)?;
                if apply {
                    entry.runner.place(self.level.offset(entry.anchor));
                    entry.live.shot = entry.live.shot.translated(-new_origin);
                    entry.standby.translate(-new_origin);
                }
            }
        }
        self.each_stack(|stack| _ = stack.effects.shift_origin(new_origin));
        self.zones.place(&self.level);
        self.translate_held(-new_origin);
        Ok(())
    }

    fn translate_held(&mut self, delta: Vec3) {
        for member in self.groups.iter_mut().flat_map(|group| &mut group.members) {
            let line = &mut member.standing.line;
            if line.to_eye != Vec3::ZERO {
                line.chest = (line.chest + delta).flush();
            }
        }
        self.tree.translate(delta);
        self.blended = self.blended.translated(delta);
    }
}
