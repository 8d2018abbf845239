//! Where a chain's bounds and rooms lie as the world's origin moves.
//!
//! Their centre is derived from the origin each time, so shifts leave no rounding behind, and a
//! restore can undo them exactly.

use super::Effects;
use super::chain::Start;
use crate::math::Vec3;
#[cfg(feature = "director")]
use {super::Bounds, super::chain::moved, crate::rig::Rig, crate::shot::Shot};

impl Effects {
    /// Puts the world's origin at `origin`, and the rest where it then lies. No state moves.
    pub(crate) fn rebase(&mut self, origin: Start) {
        self.origin = origin;
        if let Some(bounds) = &mut self.bounds {
            let center = [0, 1, 2].map(|axis| (self.bounds_center[axis] - origin[axis]) as f32);
            bounds.inner.params.center = Vec3::from(center).flush();
        }
        if let Some(confiner) = &mut self.confiner {
            let corner = [0, 1, 2].map(|axis| (self.rooms_origin[axis] - origin[axis]) as f32);
            confiner.inner.params.map.origin = Vec3::from(corner).flush();
        }
    }

    /// Puts the origin of the confiner's config at `origin`.
    #[cfg(feature = "director")]
    pub(crate) fn place_rooms(&mut self, origin: Start) {
        let Some(confiner) = &self.confiner else { return };
        self.rooms_origin = moved(origin, confiner.inner.params.map.origin);
        self.rebase(self.origin);
    }

    /// Puts the origin of the bounds' config at `origin`, and bounds the last input anew.
    #[cfg(feature = "director")]
    pub(crate) fn place_bounds(&mut self, origin: Start) {
        let Some(bounds) = &self.bounds else { return };
        self.bounds_center = moved(origin, bounds.inner.params.center);
        self.rebase(self.origin);
        if let (Some(bounds), true) = (&mut self.bounds, self.started) {
            let input = Shot { cut: false, ..self.input };
            Bounds::settle(&bounds.inner.params, &mut bounds.inner.state, &input, &());
        }
    }

    /// A world point in the coordinates that the chain started with.
    #[cfg(feature = "alloc")]
    pub(crate) fn at_start(&self, point: Vec3) -> Start {
        moved(self.origin, point)
    }
}
