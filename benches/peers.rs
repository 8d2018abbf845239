//! The batch beside `dolly` and beside Newton's method. Each iteration steps 1,024 cameras, with
//! moving targets and a config each, and writes their poses.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use dolly::prelude::{Arm, CameraRig, LookAt, Position, Smooth};
use viewrig::solve::rotate_newton;
use viewrig::{Pose, Quat, Vec3, vec3};

use common::floor::floor;
use common::workloads::{aim, cramped, dynamic, eye, fight, follow, rail, target};
use common::{
    CAMERAS, batch_for, batch_of, batch_of_structs, bench, bench_for, frames, frames_for,
    one_at_a_time, singles, singles_with, step_columns, step_structs, tables,
};

/// The crowd that shows what leaving the cache costs.
const MANY: usize = 10 * CAMERAS;

/// A tenth of a pixel on a screen 3840 wide.
const TOLERANCE: f32 = 0.1 / 1920.0;

/// A smoothness that has no effect. At its default of 0, `dolly`'s exponentials underflow, which
/// slows it down and would flatter the batch.
const UNSMOOTHED: f32 = 0.005;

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

/// One camera in four has bad input, so that every block does.
fn spoiled(camera: usize, frame: usize) -> Vec3 {
    if camera % 4 == frame % 4 { vec3(f32::NAN, 0.0, 0.0) } else { target(camera, frame) }
}

fn aim_ids(criterion: &mut Criterion) {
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
    // One target in four is straight below its camera.
    let below = |camera: usize, frame| {
        if camera.is_multiple_of(4) { eye(camera) - Vec3::Y } else { target(camera, frame) }
    };
    for (id, targets) in [
        ("aim/batch", targets.clone()),
        ("aim/10240", frames_for(MANY, target)),
        ("aim/bad-input", frames(spoiled)),
        ("aim/overhead", frames(below)),
    ] {
        let (mut batch, tables) = (batch_for(targets[0].len(), aim), tables(&targets));
        bench_for(batch.len(), criterion, id, |bencher| step_columns(bencher, &mut batch, &tables));
    }
    bench(criterion, "aim/single", |bencher| singles(bencher, aim, &targets));
    bench(criterion, "aim/floor", floor::<3, 9, 12, 37>);
}

fn follow_ids(criterion: &mut Criterion) {
    let targets = frames(target);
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
    let overhead = batch_of(|camera| follow(camera).arm(Vec3::Y));
    for (id, mut batch, targets) in [
        ("follow/batch", batch_of(follow), targets.clone()),
        ("follow/10240", batch_for(MANY, follow), frames_for(MANY, target)),
        ("follow/bad-input", batch_of(follow), frames(spoiled)),
        ("follow/overhead", overhead, frames(|camera, frame| target(camera, frame * (camera % 4)))),
    ] {
        let tables = tables(&targets);
        bench_for(batch.len(), criterion, id, |bencher| step_columns(bencher, &mut batch, &tables));
    }
    bench(criterion, "follow/structs", |bencher| batch_of_structs(bencher, follow, &targets));
    bench(criterion, "follow/floor", floor::<3, 15, 10, 31>);
}

fn dynamic_ids(criterion: &mut Criterion) {
    let (rail, usual) = (rail(), |camera, frame| fight(camera, frame, 0));
    let fights = frames(usual);
    bench(criterion, "dynamic/single", |bencher| singles_with(&rail, bencher, dynamic, &fights));
    let bad_input = frames(|camera, frame| {
        let mut input = usual(camera, frame);
        input.feet = spoiled(camera, frame);
        input
    });
    for (id, mut batch, inputs) in [
        ("dynamic/batch", batch_of(dynamic), fights),
        ("dynamic/10240", batch_for(MANY, dynamic), frames_for(MANY, usual)),
        ("dynamic/bad-input", batch_of(dynamic), bad_input),
        // Every limit is active, and the list is in another order on each frame.
        (
            "dynamic/cramped",
            batch_of(cramped),
            frames(|camera, frame| fight(camera, frame, camera + frame)),
        ),
    ] {
        bench_for(batch.len(), criterion, id, |bencher| {
            step_structs(&rail, bencher, &mut batch, &inputs)
        });
    }
    bench(criterion, "dynamic/floor", floor::<61, 170, 96, 184>);
}

criterion_group!(benches, aim_ids, follow_ids, dynamic_ids);
criterion_main!(benches);
