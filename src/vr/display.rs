//! The hardware: how many views there are, and what each one sees.

use alloc::vec::Vec;
use core::f32::consts::FRAC_PI_2;

use crate::config::{self, Checked};
use crate::lane::{Lane, Record};
use crate::math::{Quat, Vec2, Vec3, sin_cos, vec3};
use crate::view::{Lens, Pose};

/// The most views that a display may have.
pub const MAX_VIEWS: usize = 1024;

/// The largest coordinate in tracking space, in real metres.
const MAX_TRACKED: f32 = 1e4;

/// The least distance of an eye in front of a screen, in real metres.
const MIN_SCREEN_DISTANCE: f32 = 1e-3;

/// One view's pose and field of view. Crossed edges give a mirror image.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Eye {
    /// In real metres: from the head in a [`Display`], and in tracking space in a sample.
    pub pose: Pose,
    /// The tangents of the left, right, bottom and top edges. Left and bottom are normally negative.
    pub tangents: [f32; 4],
}

impl Eye {
    /// The eye with this pose and these tangents: left, right, bottom, top.
    pub const fn new(pose: Pose, tangents: [f32; 4]) -> Self {
        Self { pose, tangents }
    }

    /// From the fields of an `XrView`, in their own order: `pose.orientation`, `pose.position`,
    /// and the angles of `fov` in radians, which are left, right, up, down.
    pub fn from_openxr(orientation: [f32; 4], position: [f32; 3], fov: [f32; 4]) -> Self {
        let [left, right, up, down] = fov.map(|angle| {
            let (sin, cos) = sin_cos(angle);
            // A tangent would wrap round and look valid.
            if angle.abs() < FRAC_PI_2 { sin / Lane::max(cos, 1e-9_f32) } else { f32::MAX }
        });
        Self::new((position, orientation).into(), [left, right, down, up])
    }

    /// Its lens, with the default clipping planes.
    pub const fn lens(&self) -> Lens {
        let [left, right, bottom, top] = self.tangents;
        Lens::from_tangents(left, right, bottom, top)
    }

    #[inline]
    pub(super) fn usable(self) -> Option<Self> {
        let mut valid = true;
        let eye =
            Self::new(usable_pose(self.pose)?, self.tangents.cleaned(MAX_TRACKED, &mut valid));
        (valid && eye.lens().unflipped().is_usable()).then_some(eye)
    }
}

/// 90° wide and high, at the origin.
impl Default for Eye {
    fn default() -> Self {
        Self::new(Pose::IDENTITY, [-1.0, 1.0, -1.0, 1.0])
    }
}

/// A pose in tracking space, cleaned.
#[inline]
pub(super) fn usable_pose(pose: Pose) -> Option<Pose> {
    let mut valid = true;
    let pose = pose.cleaned(MAX_TRACKED, &mut valid);
    valid.then_some(pose)
}

/// A flat screen that is fixed in the room: a window into the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Screen {
    /// Its centre in tracking space. With no rotation it is upright, and is watched from +Z.
    pub pose: Pose,
    /// Its width and height, in real metres.
    pub size: Vec2,
}

impl Screen {
    /// The screen with its centre at `pose`, and this width and height in real metres.
    pub const fn new(pose: Pose, size: Vec2) -> Self {
        Self { pose, size }
    }

    /// How far in front of the screen a point is, in real metres.
    pub(super) fn distance(&self, point: Vec3) -> f32 {
        (self.pose.position - point).dot(self.pose.rotation.forward())
    }

    /// The off-axis view from `position`, whose edges are the screen's.
    #[inline]
    pub(super) fn seen_from(&self, position: Vec3) -> Option<Eye> {
        let center = self.pose.rotation.basis().to_view(self.pose.position - position);
        let scale = 1.0 / Lane::max(center.z, MIN_SCREEN_DISTANCE);
        let (min, max) = (center.xy() - self.size * 0.5, center.xy() + self.size * 0.5);
        let tangents = [min.x, max.x, min.y, max.y].map(|edge| edge * scale);
        let eye = Eye::new(Pose::new(position, self.pose.rotation), tangents);
        eye.usable().filter(|_| center.z >= MIN_SCREEN_DISTANCE)
    }
}

/// What the player looks at. It has from 1 to [`MAX_VIEWS`] views.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Display {
    /// A runtime such as OpenXR gives the views each frame. Until it has, they are 90° wide.
    Runtime {
        /// 1 for a tracked window, 2 for stereo, 4 for stereo with insets.
        views: usize,
    },
    /// Views of known shape that move with the head.
    Headset {
        /// Each view, from the head.
        eyes: Vec<Eye>,
    },
    /// Off-axis views through a fixed screen.
    Screen {
        /// Where the screen is.
        screen: Screen,
        /// Each viewpoint, from the head, in real metres.
        eyes: Vec<Vec3>,
    },
}

impl Display {
    /// A lenticular or parallax-barrier screen, whose viewpoints lie in a row from left to right,
    /// centred on the head and `spacing` real metres apart.
    pub fn lenticular(screen: Screen, views: usize, spacing: f32) -> Self {
        // One too many is enough for the display to be refused.
        let views = views.min(MAX_VIEWS + 1);
        let middle = (views as f32 - 1.0) * 0.5;
        let eyes = (0..views).map(|index| vec3((index as f32 - middle) * spacing, 0.0, 0.0));
        Self::Screen { screen, eyes: eyes.collect() }
    }

    /// The number of views.
    pub fn view_count(&self) -> usize {
        match self {
            Self::Runtime { views } => *views,
            Self::Headset { eyes } => eyes.len(),
            Self::Screen { eyes, .. } => eyes.len(),
        }
    }

    /// Each view from the head, and the screen if there is one.
    pub(super) fn checked(&self) -> Checked<(Vec<Eye>, Option<Screen>)> {
        let count = self.view_count();
        config::require((1..=MAX_VIEWS).contains(&count), "display.views", "from 1 to 1024")?;
        let at =
            |&position: &Vec3| Eye { pose: Pose::new(position, Quat::IDENTITY), ..Eye::default() };
        let (eyes, screen) = match self {
            Self::Runtime { .. } => (alloc::vec![Eye::default(); count], None),
            Self::Headset { eyes } => (eyes.clone(), None),
            Self::Screen { screen, eyes } => {
                (eyes.iter().map(at).collect(), Some(checked_screen(*screen)?))
            }
        };
        let eyes: Vec<Eye> = eyes.into_iter().map_while(Eye::usable).collect();
        let requirement =
            "within ±1e4 m, with unit rotations, and from 0.06° to 178° wide and high";
        config::require(eyes.len() == count, "display.eyes", requirement)?;
        Ok((eyes, screen))
    }
}

fn checked_screen(Screen { pose, size }: Screen) -> Checked<Screen> {
    let requirement = "within ±1e4 m, with a unit rotation";
    let pose = config::field("display.screen.pose", pose, requirement, |pose| {
        usable_pose(pose).is_some()
    })?;
    let is_positive = |size: Vec2| size.x > 0.0 && size.y > 0.0;
    let size =
        config::field("display.screen.size", size, "above 0 and at most 1e6 m", is_positive)?;
    Ok(Screen { pose, size })
}
