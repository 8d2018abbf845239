//! One camera of a batch, taken out of its lane.

use super::{Batch, CameraId, Storage};
use crate::error::Error;
use crate::lane::{Lane, Record};
use crate::math::Vec3;
use crate::rig::{Camera, Combat, CombatTurn, DollyMotion, Dynamic, Orbit, OrbitView, Rig};
use crate::shot::Shot;
use crate::view::Pose;

impl<R: Rig, L: Lane, S: Storage<R, L>> Batch<R, L, S> {
    /// A copy of one camera, to inspect, draw or step by itself.
    pub fn camera(&self, id: CameraId) -> Result<Camera<R>, Error> {
        let block = self.storage.as_ref().get(id.slot() / L::WIDTH).filter(|_| self.contains(id));
        Ok(Camera { inner: block.ok_or(Error::UnknownCamera)?.cameras.lane(id.slot()) })
    }

    /// As [`Camera::inherit`], for one camera.
    pub fn inherit(&mut self, id: CameraId, on_screen: &Shot) -> Result<(), Error> {
        self.edit(id, |camera| camera.inherit(on_screen))
    }

    /// Changes the state of one camera, unless the change is refused.
    pub(crate) fn edit(
        &mut self,
        id: CameraId,
        change: impl FnOnce(&mut Camera<R>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut camera = self.camera(id)?;
        change(&mut camera)?;
        let cameras = &mut self.block_of(id)?.cameras;
        cameras.phase.set_lane(id.slot(), camera.inner.phase);
        cameras.state.set_lane(id.slot(), camera.inner.state);
        Ok(())
    }
}

impl<L: Lane, S: Storage<Orbit, L>> Batch<Orbit, L, S> {
    /// As [`Camera::take_over`], for one camera.
    pub fn take_over(&mut self, id: CameraId, pose: Pose, target: Vec3) -> Result<(), Error> {
        self.edit(id, |camera| camera.take_over(pose, target))
    }

    /// As [`Camera::view`], for one camera.
    pub fn view(&self, id: CameraId) -> Result<OrbitView, Error> {
        Ok(self.camera(id)?.view())
    }

    /// As [`Camera::set_view`], for one camera.
    pub fn set_view(&mut self, id: CameraId, view: OrbitView) -> Result<(), Error> {
        self.edit(id, |camera| camera.set_view(view))
    }
}

impl<L: Lane, S: Storage<Combat, L>> Batch<Combat, L, S> {
    /// As [`Camera::turn`], for one camera.
    pub fn turn(&self, id: CameraId) -> Result<CombatTurn, Error> {
        Ok(self.camera(id)?.turn())
    }
}

impl<const N: usize, L: Lane, S: Storage<Dynamic<N>, L>> Batch<Dynamic<N>, L, S> {
    /// As [`Camera::dolly`], for one camera.
    pub fn dolly(&self, id: CameraId) -> Result<DollyMotion, Error> {
        Ok(self.camera(id)?.dolly())
    }
}
