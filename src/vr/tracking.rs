//! Tracking samples, and the last good one.

use alloc::vec::Vec;

use super::display::{Display, Eye, Screen, usable_pose};
use crate::config::{self, Checked};
use crate::math::{Quat, Vec3};
use crate::view::Pose;

/// One frame's tracking, in tracking space: right-handed, +Y up, real metres, within ±1e4.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tracking<'a> {
    /// The tracker has no pose this frame.
    Lost,
    /// There is no tracker: the player stands still at the origin.
    Resting,
    /// The head's pose, which carries the display's eyes.
    Head(Pose),
    /// Every view of the display, in order. A screen keeps its own rotation and edges.
    Views(&'a [Eye]),
}

impl<'a> Tracking<'a> {
    /// What `xrLocateViews` gave: the raw `XrViewState::viewStateFlags`, and the views. The sample
    /// is lost unless both orientation and position are valid.
    pub const fn from_openxr(view_state_flags: u64, views: &'a [Eye]) -> Self {
        const ORIENTATION_AND_POSITION_VALID: u64 = 0b11;
        match view_state_flags & ORIENTATION_AND_POSITION_VALID {
            ORIENTATION_AND_POSITION_VALID => Self::Views(views),
            _ => Self::Lost,
        }
    }
}

/// The last good head and eyes, in tracking space.
#[derive(Clone, Debug)]
pub(super) struct Tracker {
    pub head: Pose,
    pub eyes: Vec<Eye>,
    pub screen: Option<Screen>,
    /// Each view from the head.
    layout: Vec<Eye>,
    /// A sample is built here, so that a bad one spoils nothing.
    pending: Vec<Eye>,
}

impl Tracker {
    pub fn new(display: &Display, resting_head: Pose) -> Checked<Self> {
        let (layout, screen) = display.checked()?;
        let (eyes, pending) = (layout.clone(), layout.clone());
        let mut tracker = Self { head: resting_head, eyes, screen, layout, pending };
        tracker.rest(resting_head)?;
        Ok(tracker)
    }

    /// Goes back to the resting head, or changes nothing.
    pub fn rest(&mut self, resting_head: Pose) -> Checked<()> {
        let accepted = self.accept(Tracking::Resting, resting_head);
        config::require(
            accepted,
            "display.screen",
            "in clear view, ahead of a resting player's eyes",
        )
    }

    /// Takes in a sample if all of it is good.
    pub fn accept(&mut self, tracking: Tracking<'_>, resting_head: Pose) -> bool {
        let head = match tracking {
            Tracking::Lost => None,
            Tracking::Resting => self.read_head(resting_head),
            Tracking::Head(head) => self.read_head(head),
            Tracking::Views(views) => self.read_views(views),
        };
        let Some(head) = head else { return false };
        if let Some(screen) = self.screen {
            for eye in &mut self.pending {
                let Some(off_axis) = screen.seen_from(eye.pose.position) else { return false };
                *eye = off_axis;
            }
        }
        self.head = head;
        core::mem::swap(&mut self.eyes, &mut self.pending);
        true
    }

    fn read_head(&mut self, head: Pose) -> Option<Pose> {
        let head = usable_pose(head)?;
        for (eye, fixed) in self.pending.iter_mut().zip(&self.layout) {
            *eye = Eye::new(head * fixed.pose, fixed.tangents);
        }
        Some(head)
    }

    fn read_views(&mut self, views: &[Eye]) -> Option<Pose> {
        if views.len() != self.pending.len() {
            return None;
        }
        for (eye, view) in self.pending.iter_mut().zip(views) {
            *eye = match self.screen {
                Some(_) => Eye::new(usable_pose(view.pose)?, eye.tangents),
                None => view.usable()?,
            };
        }
        // Views 0 and 1 are the eyes; any others are insets. Each implies a head.
        let mut heads = self
            .pending
            .iter()
            .zip(&self.layout)
            .map(|(eye, fixed)| eye.pose * fixed.pose.inverse());
        let left = heads.next()?;
        let right = heads.next().unwrap_or(left);
        let position = Vec3::lerp(left.position, right.position, 0.5);
        Some(Pose::new(position.flush(), halfway(left.rotation, right.rotation).flush()))
    }
}

fn halfway(a: Quat, b: Quat) -> Quat {
    let b = if a.dot(b) < 0.0 { -b } else { b };
    Quat { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z, w: a.w + b.w }.normalized()
}
