//! The difference between two shots, which can ride along with a camera that moves.

use super::{ShotParams, wrapped};
use crate::lane::{Lane, Mask, lanes};
use crate::limits::MAX_STATE;
use crate::math::{Angle, Quat, vec2};

lanes! {
    /// What must be added to one shot's parameters to give another's.
    pub(crate) struct Offset<L> {
        differences: ShotParams<L>,
        /// The least turn from one up to the other, less the identity. It is kept apart, as it is
        /// no rotation and would fail its check.
        tilt: [L; 4],
        yaw: L,
    }
}

impl<L: Lane> Offset<L> {
    /// From `base` to `goal`, which have the same kind of lens, within what a snapshot takes.
    pub fn between(base: &ShotParams<L>, goal: &ShotParams<L>) -> Self {
        let mut differences =
            goal.zip(base, |goal, base| (goal - base).flush().clamp(-MAX_STATE, MAX_STATE));
        differences.azimuth = wrapped(differences.azimuth);
        differences.roll = wrapped(differences.roll);
        differences.gimbal = Quat::IDENTITY;
        let (yaw, _) = base.yaw_to(goal);
        let (gimbal, _) = base.gimbal_of(goal, yaw, L::ZERO);
        let turn = (gimbal * base.gimbal.inverse()).flush().normalized();
        let Quat { x, y, z, w } = base.shares_gimbal(goal).select(Quat::IDENTITY, turn);
        Self { differences, tilt: [x, y, z, w - 1.0].map(L::flush), yaw }
    }

    /// `base` with `share` of the offset added. A base with another kind of lens is unchanged.
    pub fn added_to(&self, base: &ShotParams<L>, share: L) -> ShotParams<L> {
        let [x, y, z, w] = self.tilt.map(|part| (part * share).flush());
        let yaw = base.heading() + Angle::from_radians(self.yaw * share);
        let mut sum =
            base.zip(&self.differences, |base, difference| (base + difference * share).flush());
        sum.yaw = vec2(yaw.cos, yaw.sin).flush();
        sum.gimbal = (Quat { x, y, z, w: w + 1.0 } * base.gimbal).flush();
        (base.orthographic ^ self.differences.orthographic).select(*base, sum)
    }
}

impl Offset {
    /// This offset plus `share` of another, within what a snapshot takes.
    pub fn plus(&self, other: &Self, share: f32) -> Self {
        let sum = |own: f32, other: f32| Lane::clamp(own + other * share, -MAX_STATE, MAX_STATE);
        self.zip(other, sum)
    }

    pub fn times(&self, factor: f32) -> Self {
        self.zip(self, |_, _| 0.0).plus(self, factor)
    }

    /// The change since an `earlier` offset, the short way in each angle.
    pub fn since(&self, earlier: &Self) -> Self {
        let mut change = self.plus(earlier, -1.0);
        let ShotParams { azimuth, roll, .. } = &mut change.differences;
        [azimuth, roll, &mut change.yaw].into_iter().for_each(|angle| *angle = wrapped(*angle));
        change
    }

    /// The dot product of two offsets, as the radians that they show from `distance` metres.
    pub fn dot(&self, other: &Self, distance: f32) -> f32 {
        let (a, b) = (&self.differences, &other.differences);
        let lengths = a.target.dot(b.target) + a.distance * b.distance;
        self.dot_of_angles(other) + (lengths.flush() / (distance * distance))
    }

    /// Whether a camera `distance` metres from its target jumped, if this was its change in `dt`.
    pub fn is_a_jump(&self, distance: f32, dt: f32) -> bool {
        Lane::sqrt(self.dot_of_angles(self)) > 20.0 * dt
            || self.differences.distance.abs() > 7.0 * distance * dt
            || self.differences.target.length() > 1000.0 * dt
    }

    fn dot_of_angles(&self, other: &Self) -> f32 {
        let angles = |offset: &Self| {
            let ShotParams { azimuth, elevation, pitch, roll, .. } = offset.differences;
            let zoom = offset.differences.field_of_view.keep(!offset.differences.orthographic);
            let tilt = offset.tilt.map(|half| half * 2.0);
            [azimuth, elevation, pitch, roll, offset.yaw, zoom].into_iter().chain(tilt)
        };
        angles(self).zip(angles(other)).map(|(a, b)| a * b).sum()
    }

    fn zip(&self, other: &Self, both: impl Fn(f32, f32) -> f32 + Copy) -> Self {
        let both = move |own, other| both(own, other).flush();
        let mut differences = self.differences.zip(&other.differences, both);
        differences.gimbal = Quat::IDENTITY;
        let mut tilt = self.tilt;
        tilt.iter_mut().zip(other.tilt).for_each(|(own, other)| *own = both(*own, other));
        Self { differences, tilt, yaw: both(self.yaw, other.yaw) }
    }
}
