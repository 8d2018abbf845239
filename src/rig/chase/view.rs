//! Where the eye of a chase camera is, given the arm's space and the lag.

use super::config::ChaseParams;
use crate::lane::{Lane, lanes};
use crate::math::{Quat, Vec3};

/// The most of the way to the aim that lag takes the eye, so that it never passes over.
const CLOSEST: f32 = 0.75;

lanes! {
    /// Its vectors start at the target, and are in world axes.
    #[repr(C)]
    pub struct ChaseView<L> {
        pub(super) eye: Vec3<L>,
        pub(super) aim: Vec3<L>,
        pub(super) rotation: Quat<L>,
        pub(super) up: Vec3<L>,
    }
}

impl<L: Lane> ChaseView<L> {
    /// `lead` and `lag` are in `space`.
    #[inline(always)]
    pub(super) fn new(
        params: &ChaseParams<L>,
        space: Quat<L>,
        lead: Vec3<L>,
        lag: Vec3<L>,
    ) -> Self {
        let mut lag = (params.gimbal.inverse() * lag).flush();
        lag.z = lag.z.max(0.0) + eased_within(lag.z.min(0.0), params.sight.z * -CLOSEST);
        let sight = (params.sight - lag).flush();
        let ground = sight.ground_squared().sqrt();
        let look =
            Quat::from_halves((-sight.x, ground - sight.z), (sight.y, sight.length() + ground));
        let gimbal = (space * params.gimbal).flush();
        let aim = (space * (params.aim + lead)).flush();
        Self {
            eye: (aim - gimbal * sight).flush(),
            aim,
            rotation: (gimbal * look.flush()).flush().normalized(),
            up: space.up().flush(),
        }
    }
}

/// `value` up to half of `limit`, and from there a parabola that levels off at the limit.
///
/// ```text
/// y = x - (x - limit/2)² / (2·limit),  for x from limit/2 to 3·limit/2
/// ```
#[inline(always)]
pub(super) fn eased_within<L: Lane>(value: L, limit: L) -> L {
    let size = value.abs().min(limit * 1.5);
    let over = (size - limit * 0.5).max(0.0).flush();
    (size - over * over / (limit + limit).max(1e-9)).copysign(value).flush()
}
