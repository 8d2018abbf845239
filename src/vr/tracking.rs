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
    /// As `Views`, from a tracker that has no positions this frame, so those are not read. The head
    /// turns where it last was, and carries the eyes as they last sat on it.
    Orientations(&'a [Eye]),
}

impl<'a> Tracking<'a> {
    /// What `xrLocateViews` gave: the raw `XrViewState::viewStateFlags`, and the views. The sample
    /// is lost without a valid orientation, and has only orientations without a valid position.
    pub const fn from_openxr(view_state_flags: u64, views: &'a [Eye]) -> Self {
        const ORIENTATION_VALID: u64 = 0b01;
        const BOTH_VALID: u64 = 0b11;
        match view_state_flags & BOTH_VALID {
            BOTH_VALID => Self::Views(views),
            ORIENTATION_VALID => Self::Orientations(views),
            _ => Self::Lost,
        }
    }
}

/// How much of the head's pose a tracker has told, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Known {
    Nothing,
    Orientation,
    Pose,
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
    /// Each eye from the head, as it was when positions were lost. Measured again on each frame,
    /// the distance between the eyes would drift.
    offsets: Vec<Vec3>,
    has_offsets: bool,
}

impl Tracker {
    pub fn new(display: &Display, resting_head: Pose) -> Checked<Self> {
        let (layout, screen) = display.checked()?;
        let (eyes, pending) = (layout.clone(), layout.clone());
        let (offsets, has_offsets) = (alloc::vec![Vec3::ZERO; layout.len()], false);
        let mut tracker =
            Self { head: resting_head, eyes, screen, layout, pending, offsets, has_offsets };
        tracker.rest(resting_head)?;
        Ok(tracker)
    }

    /// Goes back to the resting head, or changes nothing.
    pub fn rest(&mut self, resting_head: Pose) -> Checked<()> {
        let accepted = self.accept(Tracking::Resting, resting_head);
        config::require(
            accepted != Known::Nothing,
            "display.screen",
            "in clear view, ahead of a resting player's eyes",
        )
    }

    /// Takes in a sample if all of it is good, and says how much it told.
    pub fn accept(&mut self, tracking: Tracking<'_>, resting_head: Pose) -> Known {
        let (head, known) = match tracking {
            Tracking::Lost => (None, Known::Nothing),
            Tracking::Resting => (self.read_head(resting_head), Known::Pose),
            Tracking::Head(head) => (self.read_head(head), Known::Pose),
            Tracking::Views(views) => (self.read_views(views.iter().copied()), Known::Pose),
            Tracking::Orientations(views) => (self.read_orientations(views), Known::Orientation),
        };
        let Some(head) = head else { return Known::Nothing };
        if let Some(screen) = self.screen {
            for eye in &mut self.pending {
                let Some(off_axis) = screen.seen_from(eye.pose.position) else {
                    return Known::Nothing;
                };
                *eye = off_axis;
            }
        }
        self.head = head;
        self.has_offsets &= known != Known::Pose;
        core::mem::swap(&mut self.eyes, &mut self.pending);
        known
    }

    /// Restates the last sample and the screen in the space whose origin is at `origin`. It changes
    /// nothing if that puts the head out of range.
    pub fn move_origin(&mut self, origin: Pose) -> Option<()> {
        let back = usable_pose(origin)?.inverse();
        let restated = |pose: Pose| {
            let Pose { position, rotation } = back * pose;
            Pose::new(position.flush(), rotation.flush().normalized())
        };
        self.head = usable_pose(restated(self.head))?;
        self.eyes.iter_mut().for_each(|eye| eye.pose = restated(eye.pose));
        self.screen.iter_mut().for_each(|screen| screen.pose = restated(screen.pose));
        Some(())
    }

    /// Moves the head to its resting pose. A headset's eyes go with it, so the picture keeps its
    /// depth and its field of view. If the head would be behind a screen, it stays.
    pub fn put_back(&mut self, resting_head: Pose) {
        let origin = self.head * resting_head.inverse();
        if self.screen.is_some() || self.move_origin(origin).is_none() {
            self.accept(Tracking::Resting, resting_head);
        }
    }

    fn read_head(&mut self, head: Pose) -> Option<Pose> {
        let head = usable_pose(head)?;
        for (eye, fixed) in self.pending.iter_mut().zip(&self.layout) {
            *eye = Eye::new(head * fixed.pose, fixed.tangents);
        }
        Some(head)
    }

    fn read_orientations(&mut self, views: &[Eye]) -> Option<Pose> {
        let position = self.head.position;
        if !core::mem::replace(&mut self.has_offsets, true) {
            let back = self.head.rotation.inverse();
            for (offset, eye) in self.offsets.iter_mut().zip(&self.eyes) {
                *offset = (back * (eye.pose.position - position)).flush();
            }
        }
        let turned =
            |view: &Eye| Eye::new(Pose::new(Vec3::ZERO, view.pose.rotation), view.tangents);
        let head = Pose::new(position, self.read_views(views.iter().map(turned))?.rotation);
        for (eye, &offset) in self.pending.iter_mut().zip(&self.offsets) {
            eye.pose.position = (head * offset).flush();
        }
        Some(head)
    }

    fn read_views(&mut self, views: impl ExactSizeIterator<Item = Eye>) -> Option<Pose> {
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
