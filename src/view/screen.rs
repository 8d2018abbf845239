//! A checked pose and lens, and the way between the world and the screen.

use super::{Frustum, Lens, Pose};
use crate::config;
use crate::error::ConfigError;
use crate::lane::Record;
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::{Vec2, Vec3};

/// A pose and a lens that have been checked, so that all that they give is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct View {
    pose: Pose,
    lens: Lens,
}

/// Where a world point appears.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct ScreenPoint {
    /// From -1 to 1 across the screen, +Y up, and beyond that for a point outside it.
    pub position: Vec2,
    /// How far ahead of the camera it is, along the direction of view, in metres.
    pub depth: f32,
}

/// The half-line of world points that appear at one screen position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Ray {
    /// The point on the near plane, in metres.
    pub origin: Vec3,
    /// The unit direction away from the camera.
    pub direction: Vec3,
}

impl View {
    /// The view from a shot's pose through its lens. Crossed edges give a mirror image.
    pub fn new(pose: Pose, lens: Lens) -> Result<Self, ConfigError> {
        let mut valid = true;
        let pose = pose.cleaned(MAX_STATE, &mut valid);
        config::require(valid, "pose", "within ±1e8 m, with a unit rotation")?;
        Ok(Self { pose, lens: lens.renderable()? })
    }

    /// Where the camera is.
    pub const fn pose(&self) -> Pose {
        self.pose
    }

    /// What it sees.
    pub const fn lens(&self) -> Lens {
        self.lens
    }

    /// Where a world point appears. There is no answer for one that is not ahead of a perspective
    /// camera, or not within ±1e8 m.
    #[inline]
    pub fn world_to_screen(&self, point: Vec3) -> Option<ScreenPoint> {
        let mut valid = true;
        let offset = point.cleaned(MAX_STATE, &mut valid) - self.pose.position;
        let seen = self.pose.rotation.basis().to_view(offset).flush();
        (valid && (self.lens.orthographic || seen.z > 0.0))
            .then(|| ScreenPoint { position: self.lens.screen_of(seen).flush(), depth: seen.z })
    }

    /// The ray through a screen position. There is none for a position that is not within ±1e6.
    #[inline]
    pub fn screen_to_ray(&self, screen: Vec2) -> Option<Ray> {
        let mut valid = true;
        let screen = screen.cleaned(MAX_COORDINATE, &mut valid);
        let (basis, lens) = (self.pose.rotation.basis(), &self.lens);
        let along = if lens.orthographic { Vec3::Z } else { lens.view_point(screen, 1.0) };
        valid.then(|| Ray {
            origin: self.pose.position + basis.to_world(lens.view_point(screen, lens.near)),
            direction: basis.to_world(along).direction_or(basis.forward).flush(),
        })
    }

    /// The volume that the camera sees.
    pub fn frustum(&self) -> Frustum {
        Frustum::of(self.pose, self.lens)
    }
}
