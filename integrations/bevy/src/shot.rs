//! What a camera's last step gave.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use viewrig::{Lens, Shot, Status};

/// The flags that mean that a camera holds its last shot.
const HELD: Status = Status::from_bits(
    Status::INPUT_REJECTED.bits()
        | Status::ASSET_MISSING.bits()
        | Status::NO_TARGET.bits()
        | Status::NO_CAMERA.bits(),
);

/// The output of a camera with a rig or a director, which both add this.
#[derive(Component, Debug, Default)]
#[require(Transform)]
pub struct CameraShot {
    pub(crate) shot: Shot,
    status: Status,
    /// Whether any step has given a shot.
    started: bool,
    /// Whether the shot has yet to be shown.
    pub(crate) fresh: bool,
    /// The lens that the `Projection` has.
    pub(crate) shown: Option<Lens>,
    /// The width over the height of the view, once that is known.
    pub(crate) aspect: Option<f32>,
    /// What has been logged: flags, and the last target that was missed.
    logged: Status,
    lost: Option<Entity>,
}

impl CameraShot {
    /// The shot in the world, once there is one. After [`Present`](crate::ViewrigSystems::Present)
    /// it is the one on screen.
    pub fn shot(&self) -> Option<&Shot> {
        self.started.then_some(&self.shot)
    }

    /// The flags of the last step.
    pub fn status(&self) -> Status {
        self.status
    }

    #[inline]
    pub(crate) fn set(&mut self, camera: Entity, shot: &Shot, status: Status) {
        let is_held = status.intersects(HELD);
        self.started |= shot.cut || !is_held;
        self.shot = *shot;
        (self.status, self.fresh) = (status, self.started);
        if is_held {
            self.log_hold(camera);
        }
    }

    #[cold]
    fn log_hold(&mut self, camera: Entity) {
        let news = Status::from_bits(self.status.bits() & HELD.bits() & !self.logged.bits());
        if !news.is_ok() {
            log::warn!("camera {camera} holds its shot: {news}");
            self.logged |= news;
        }
    }

    #[cold]
    pub(crate) fn log_loss(&mut self, camera: Entity, target: Entity) {
        if self.lost.replace(target) != Some(target) {
            log::warn!("camera {camera} follows {target}, which is gone or has no `Transform`");
            self.logged |= Status::NO_TARGET;
        }
    }
}
