//! Cameras that step with the simulation, and are shown between their steps.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use viewrig::interpolate::Interpolator;

use crate::convert::ToViewrig;
use crate::shot::CameraShot;

/// Steps a camera on Bevy's fixed clock, and shows it between its last two steps.
///
/// Feed it in `FixedUpdate`. Draw its target between steps too, by `Time<Fixed>`'s
/// `overstep_fraction`, or that judders against the camera.
#[derive(Component, Debug, Default)]
pub struct FixedSteps {
    shots: Interpolator,
    /// Whether the last fixed step gave a shot.
    running: bool,
}

impl FixedSteps {
    /// Follows the world's origin to `new_origin`. Call it with the director's own `shift_origin`.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), viewrig::Error> {
        self.shots.shift_origin(new_origin.to_viewrig())
    }
}

pub(crate) fn record(mut cameras: Query<(&mut FixedSteps, &mut CameraShot)>) {
    for (mut steps, mut output) in &mut cameras {
        steps.running = std::mem::take(&mut output.fresh);
        if steps.running {
            steps.shots.push(&output.shot);
        }
    }
}

pub(crate) fn sample(
    time: Res<Time<Fixed>>,
    mut cameras: Query<(&mut FixedSteps, &mut CameraShot)>,
) {
    for (mut steps, mut output) in cameras.iter_mut().filter(|(steps, _)| steps.running) {
        (output.shot, output.fresh) = (steps.shots.sample(time.overstep_fraction()), true);
    }
}
