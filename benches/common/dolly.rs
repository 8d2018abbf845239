//! `dolly`'s follow rig, set up to do the work of [`Follow`](viewrig::rig::Follow).

use dolly::prelude::{Arm, CameraRig, LookAt, Position, RightHanded, Smooth};
use dolly::transform::Transform;

use super::workloads::{follow, target};

/// A smoothness that has no effect. At its default of 0, `dolly`'s exponentials underflow, which
/// slows it down and would flatter the batch.
const UNSMOOTHED: f32 = 0.005;

pub fn rig(camera: usize) -> CameraRig {
    let (config, start) = (follow(camera), <[f32; 3]>::from(target(camera, 0)));
    CameraRig::builder()
        .with(Position::new(start))
        // Its smoothness is eight time constants.
        .with(Smooth::new_position_rotation(config.damping * 8.0, UNSMOOTHED))
        .with(Arm::new(<[f32; 3]>::from(config.arm)))
        .with(LookAt::new(start).tracking_smoothness(UNSMOOTHED))
        .build()
}

pub fn step(rig: &mut CameraRig, dt: f32, target: &mint::Point3<f32>) -> Transform<RightHanded> {
    rig.driver_mut::<Position>().position = *target;
    rig.driver_mut::<LookAt>().target = *target;
    rig.update(dt)
}
