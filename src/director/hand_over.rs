//! How a camera begins when it becomes live, and what the game sets before it does.

use super::level::Level;
use super::live::Live;
use super::registry::{Entry, Standby};
use super::{Director, DirectorError, Frame, HandOver, Named};
use crate::rig::driver::Cameras;
use crate::rig::{Orbit, OrbitView};
use crate::shot::Shot;

impl Entry {
    /// Makes it ready for its first step. `last` is the last blend, if there `was_one`.
    pub(super) fn wake(&mut self, level: &Level, frame: &Frame<'_>, last: Shot, was_one: bool) {
        self.runner.place(level.offset(self.anchor));
        let head = core::mem::replace(&mut self.live, Live::new(last)).head;
        if let Some(stack) = &mut self.effects {
            stack.restart();
            stack.effects.rebase(level.origin);
        }
        match (self.standby, self.settings.hand_over) {
            (Standby::Preset, _) => return,
            (Standby::Waiting(_), _) => {
                self.live.head = head;
                return;
            }
            (Standby::Left(at), HandOver::Resume)
                if self.runner.teleport(frame.hero - at, true).is_ok() =>
            {
                self.live.head = head;
            }
            (Standby::Left(_), HandOver::Inherit) => self.runner.settle(),
            _ => self.runner.restart(),
        }
        if self.settings.hand_over == HandOver::Inherit && was_one {
            self.runner.inherit(&last, frame.reference);
        }
    }
}

/// An orbit camera's view.
impl Director {
    /// The yaw, pitch and distance of an orbit camera: those that it has, that it was left with,
    /// or that it will start with. In a frame of reference, they are from that.
    pub fn view<'a>(&self, camera: impl Into<Named<'a>>) -> Result<OrbitView, DirectorError> {
        let entry = self.registry.find(camera)?;
        let runner = entry.runner::<Orbit>().ok_or_else(|| entry.wrong_rig())?;
        let mut camera = runner.camera;
        if entry.stepped != self.registry.frame && entry.standby == Standby::Nothing {
            camera.inner = Cameras::new(runner.unanimated());
        }
        Ok(camera.view())
    }

    /// Sets them, as [`Camera::set_view`](crate::Camera::set_view) does. A camera that is not live
    /// starts with them, whatever its hand-over.
    pub fn set_view<'a>(
        &mut self,
        camera: impl Into<Named<'a>>,
        view: OrbitView,
    ) -> Result<(), DirectorError> {
        let now = self.registry.frame;
        let entry = self.registry.find_mut(camera)?;
        let is_live = entry.stepped == now;
        let runner = entry.runner_mut::<Orbit>()?;
        // Animated params are not part of a snapshot, so the result must not depend on them.
        let mut camera = runner.camera;
        camera.inner.params = runner.unanimated();
        if !is_live {
            camera.inner = Cameras::new(camera.inner.params);
        }
        camera.set_view(view)?;
        (runner.camera.inner.phase, runner.camera.inner.state) =
            (camera.inner.phase, camera.inner.state);
        if !is_live {
            (runner.ride, runner.jumps) = (None, None);
            entry.standby = Standby::Preset;
        }
        Ok(())
    }
}
