//! The batch beside `dolly` and beside Newton's method. Each iteration steps 1,024 cameras, with
//! moving targets and a config each, and writes their poses.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use dolly::prelude::{Arm, CameraRig, LookAt, Position, Smooth};
use viewrig::rig::{Aim, Eye, Follow};
use viewrig::solve::rotate_newton;
use viewrig::{Lens, Pose, Quat, Vec3, vec2, vec3};

use common::{batch_of_columns, bench, frames, one_at_a_time, share, singles, target};

/// A tenth of a pixel on a screen 3840 wide.
const TOLERANCE: f32 = 0.1 / 1920.0;

/// A smoothness that has no effect. At its default of 0, `dolly`'s exponentials underflow, which
/// slows it down and would flatter the batch.
const UNSMOOTHED: f32 = 0.005;

fn arm(camera: usize) -> Vec3 {
    vec3(share(camera, 3) * 4.0 - 2.0, 1.0 + share(camera, 4) * 2.0, 4.0 + share(camera, 5) * 4.0)
}

fn follow(camera: usize) -> Follow {
    Follow::default().arm(arm(camera)).damping(0.1 + share(camera, 6) * 0.3)
}

fn eye(camera: usize) -> Vec3 {
    target(camera, 0) + arm(camera)
}

fn aim(camera: usize) -> Aim {
    Aim::default()
        .eye(Eye::Fixed(eye(camera)))
        .screen(vec2(share(camera, 7) - 0.5, share(camera, 8) - 0.5))
        .lens(Lens::perspective(0.8 + share(camera, 9) * 0.4, 16.0 / 9.0))
}

fn dolly(camera: usize) -> CameraRig {
    let (config, start) = (follow(camera), <[f32; 3]>::from(target(camera, 0)));
    CameraRig::builder()
        .with(Position::new(start))
        // Its smoothness is eight time constants.
        .with(Smooth::new_position_rotation(config.damping * 8.0, UNSMOOTHED))
        .with(Arm::new(<[f32; 3]>::from(config.arm)))
        .with(LookAt::new(start).tracking_smoothness(UNSMOOTHED))
        .build()
}

fn peers(criterion: &mut Criterion) {
    let targets = frames(target);
    bench(criterion, "aim/newton", |bencher| {
        let camera = |camera| (Pose::new(eye(camera), Quat::IDENTITY), aim(camera));
        one_at_a_time(bencher, camera, &targets, |(pose, config), _, target| {
            let (found, status) =
                rotate_newton(*pose, &config.lens, *target, config.screen, TOLERANCE);
            assert!(status.is_ok());
            found.pose
        });
    });
    bench(criterion, "aim/batch", |bencher| batch_of_columns(bencher, aim));

    let points =
        frames(|camera, frame| mint::Point3::from(<[f32; 3]>::from(target(camera, frame))));
    bench(criterion, "follow/dolly", |bencher| {
        one_at_a_time(bencher, dolly, &points, |rig, dt, target| {
            rig.driver_mut::<Position>().position = *target;
            rig.driver_mut::<LookAt>().target = *target;
            rig.update(dt)
        });
    });
    bench(criterion, "follow/single", |bencher| singles(bencher, follow, &targets));
    bench(criterion, "follow/batch", |bencher| batch_of_columns(bencher, follow));
}

criterion_group!(benches, peers);
criterion_main!(benches);
