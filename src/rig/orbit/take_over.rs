//! Starting an orbit camera from another camera's pose.

use super::config::Orbit;
use super::motion::{at_rest, boom};
use crate::error::Error;
use crate::lane::{Lane, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec3, atan2, vec2};
use crate::rig::Camera;
use crate::rig::driver::phase;
use crate::view::Pose;

impl Camera<Orbit> {
    /// Goes on from `pose`, with no jump and no cut. `target` is where the target is now.
    ///
    /// The yaw, pitch and distance become the nearest that the limits allow. Whatever else
    /// differs, such as roll, fades with the config's `take_over_damping`.
    pub fn take_over(&mut self, pose: Pose, target: Vec3) -> Result<(), Error> {
        let mut valid = true;
        let (pose, target) = (pose, target).cleaned(MAX_COORDINATE, &mut valid);
        if !valid {
            return Err(Error::OutOfRange);
        }
        let params = &self.inner.params;
        let pivot = (target + params.pivot).flush();
        let forward = pose.rotation.forward().flush();
        let pitch = atan2(forward.y, Lane::sqrt(forward.ground_squared()));
        let angles = vec2(pose.rotation.heading().radians(), pitch);
        let mut state = at_rest(params, pivot, angles, (pivot - pose.position).dot(forward));

        let (offset, rotation) = boom(state.angles, state.arm);
        let turn = (rotation.inverse() * pose.rotation).flush().normalized();
        let turn = if turn.w < 0.0 { -turn } else { turn };
        state.difference = Pose::new((pose.position - pivot - offset).flush(), turn.flush());
        state.foreign = 1.0;
        self.inner.state = state;
        self.inner.phase &= !(phase::SETTLE | phase::CUT);
        Ok(())
    }
}
