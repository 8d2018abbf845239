//! Damping a rotation.
//!
//! The lag is a rotation vector `e`, and the damped rotation is `exp(e)·goal`. Had that stood
//! still while the goal turned, the lag would be `b = log(damped·goal⁻¹)`. So the goal has moved by
//! `e - b`, and `e` is damped as any vector is. About one axis, this is exact at any frame rate.

use super::Damper;
use crate::lane::{Lane, lanes};
use crate::math::{Quat, Vec3};

lanes! {
    /// How a damped rotation stands to its goal.
    #[repr(C)]
    pub(crate) struct TurnLag<L> {
        pub lag: Vec3<L>,
        pub coast: Vec3<L>,
    }
}

impl<L: Lane> TurnLag<L> {
    /// How far the goal has moved since the step that gave `damped`.
    #[inline(always)]
    pub fn moved(&self, damped: Quat<L>, goal: Quat<L>) -> Vec3<L> {
        self.lag - (damped * goal.inverse()).flush().scaled_axis()
    }

    #[inline(always)]
    pub fn step(&mut self, damper: Damper<L>, moved: Vec3<L>) {
        self.lag = damper.step(self.lag, &mut self.coast, moved);
    }

    /// The damped rotation.
    #[inline(always)]
    pub fn behind(&self, goal: Quat<L>) -> Quat<L> {
        (Quat::from_scaled_axis(self.lag) * goal).flush()
    }
}
