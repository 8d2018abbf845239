//! One crossfade of the tree, with the camera or the average that it fades in.

use super::CameraLookup;
use super::average::is_wound_up;
use super::member::{Member, Members};
use super::ramp::Pace;
use super::timer::{Blend, Timer};
use crate::batch::CameraId;
use crate::lane::Lane;
use crate::shot::{Crossfade, Offset, Shot};

/// A shot that no camera gives any more.
#[derive(Clone, Copy, Debug)]
pub(super) enum HeldShot {
    /// A fixed shot, in a node with no member.
    Still(Shot),
    /// An offset from the node's one member, so that the shot keeps up with the action.
    Riding(Offset),
}

/// A crossfade of one camera, or of an average of several, over all the nodes before it.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) members: Members,
    pub(super) held: Option<HeldShot>,
    pub(super) timer: Timer,
    pub(super) fade: Crossfade,
    /// The weight in the last evaluation.
    pub(super) weight: f32,
    /// For an overlay, its submitted weight as eased by its ramp.
    pub(super) submitted: f32,
    pub(super) priority: i32,
    pub(super) overlay: bool,
    /// Whether its timer runs forwards.
    pub(super) wanted: bool,
}

impl Node {
    pub(super) fn new(members: Members, blend: Blend) -> Self {
        Self {
            members,
            held: None,
            timer: Timer::new(blend),
            fade: Crossfade::default(),
            weight: 0.0,
            submitted: 1.0,
            priority: 0,
            overlay: false,
            wanted: true,
        }
    }

    /// Its cameras, each with its share of the node. More than one is an average.
    pub fn cameras(&self) -> impl Iterator<Item = (CameraId, f32)> {
        self.members.iter().map(|member| (member.camera, member.share))
    }

    /// How much it covers the nodes before it, from 0 to 1.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// How far its timer has run, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.timer.progress
    }

    /// Whether it is an overlay, beneath which the other nodes stay live.
    pub fn is_overlay(&self) -> bool {
        self.overlay
    }

    /// Whether it is an overlay that is no longer chosen, so that its timer runs backwards.
    pub fn is_leaving(&self) -> bool {
        !self.wanted
    }

    /// Whether it stands for collapsed nodes or a removed camera. It then moves with the camera
    /// that it lists, if it lists one.
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = CameraId> + Clone {
        self.members.iter().map(|member| member.camera)
    }

    pub(super) fn member(&self, camera: CameraId) -> Option<&Member> {
        self.members.iter().find(|member| member.camera == camera)
    }

    /// Whether it can go on as `members` without a jump.
    pub(super) fn continues_as(&self, members: &Members) -> bool {
        let same = |new: &Member| {
            self.member(new.camera)
                .is_some_and(|old| members.len() == 1 || old.sources == new.sources)
        };
        self.held.is_none()
            && self.members.len() == members.len()
            && members.iter().all(same)
            && !is_wound_up(&self.members)
    }

    /// Moves the shares of an average toward those that are `wanted`, or were last, and says
    /// whether that was a cut.
    pub(super) fn follow(
        &mut self,
        wanted: Option<&Members>,
        pace: Pace,
        lookup: &impl CameraLookup,
    ) -> bool {
        if self.members.len() < 2 {
            return false;
        }
        let time = self.ids().map(|camera| lookup.blend_in(camera).time).fold(0.0, Lane::max);
        let pace = Pace { time, ..pace };
        let mut jumped = false;
        for member in &mut self.members {
            let new = wanted.into_iter().flatten().find(|new| new.camera == member.camera);
            jumped |= member.ramp.run(new.map_or(member.ramp.goal, |new| new.share), pace);
        }
        let sum = self.members.iter().map(|member| member.ramp.value).sum::<f32>();
        if sum > 1e-3 {
            self.members.iter_mut().for_each(|one| one.share = (one.ramp.value / sum).flush());
        }
        jumped
    }
}
