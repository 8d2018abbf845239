//! Asking the physics, for one camera or for the lanes of a batch.

use super::config::{Collision, CollisionInput, MAX_SWEEPS, Sweep};
use super::state::CollisionState;
use crate::lane::{Bits, Lane, Mask, Record};
use crate::math::Vec3;
use crate::rig::Camera;
use crate::rig::driver::{Cameras, phase};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

impl<L: Lane> Cameras<Collision, L> {
    /// The state that the next step starts from, which its sweeps must agree with.
    #[inline(always)]
    pub(in crate::effect) fn upcoming(&self) -> CollisionState<L> {
        let settling = self.phase.has(phase::SETTLE);
        if settling.any() { settling.select(self.state.settled(), self.state) } else { self.state }
    }

    /// `shot`, or for a lane that will not step one that is not valid, and so asks nothing.
    #[inline(always)]
    pub(in crate::effect) fn shot_to_ask(&self, shot: &Shot<L>) -> Shot<L> {
        let absent = self.phase.is(0) | self.phase.has(phase::UNCONFIGURED);
        if absent.any() { absent.select(Shot::ZEROED, *shot) } else { *shot }
    }

    #[inline(never)]
    pub(in crate::effect) fn next_sweep(&self, shot: &Shot<L>) -> Sweep<L> {
        self.params.sweep(&self.upcoming(), &self.shot_to_ask(shot))
    }
}

impl Camera<Collision> {
    /// What to ask the physics about a shot, if it can answer one sweep a frame.
    pub fn sweep(&self, shot: &Shot) -> Sweep {
        self.inner.params.sweep(&self.inner.upcoming(), shot)
    }

    /// All that there is to ask about a shot, for a step of `dt` with [`CollisionInput::anchored`].
    /// `anchor` is a world point that is outside geometry, such as the hero's chest. A sweep of no
    /// length needs no answer.
    pub fn sweeps(&self, dt: f32, shot: &Shot, anchor: Vec3) -> [Sweep; MAX_SWEEPS] {
        self.inner.params.sweeps(&self.inner.upcoming(), shot, anchor, dt)
    }

    /// Steps with one sweep that `cast` answers at once: how far it got, or `None` for no hit.
    pub fn step_swept(
        &mut self,
        dt: f32,
        shot: &Shot,
        cast: impl FnOnce(&Sweep) -> Option<f32>,
    ) -> (Shot, Status) {
        let sweep = self.sweep(shot);
        let hit = if sweep.length > 0.0 { cast(&sweep) } else { None };
        self.step(dt, &CollisionInput::new(*shot, hit))
    }

    /// The anchor of the last step.
    #[cfg(feature = "director")]
    pub(crate) fn anchor(&self) -> Vec3 {
        self.inner.state.shot.target + self.inner.state.anchor
    }

    /// How much of its boom the last step left.
    #[cfg(feature = "director")]
    pub(crate) fn boom_share(&self) -> f32 {
        let CollisionState { pulled_in, length, full, .. } = self.inner.state;
        if pulled_in && length < full { (length / Lane::max(full, 1e-9)).flush() } else { 1.0 }
    }

    /// Whether a wall keeps the eye from where its boom would put it.
    #[cfg(feature = "director")]
    pub(crate) fn is_stranded(&self) -> bool {
        self.inner.state.path.blocked
    }

    /// `other`, corrected as the last `input` was.
    pub(in crate::effect) fn corrected_alike(&self, input: &Shot, other: Shot) -> Shot {
        let Cameras { params, state, .. } = &self.inner;
        let eye = |shot: &Shot| {
            let boom = params.boom(state, shot, state.anchor, false);
            boom.eye(if state.pulled_in { state.length } else { boom.full })
        };
        let (from, to) = (input.pose, state.shot.pose);
        let turned = || (to.rotation * from.rotation.inverse() * other.pose.rotation).normalized();
        let rotation = if to.rotation == from.rotation { other.pose.rotation } else { turned() };
        Shot { pose: Pose::new(eye(&other) + (to.position - eye(input)), rotation), ..other }
    }
}
