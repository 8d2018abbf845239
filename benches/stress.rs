//! The batch at its worst: out of the cache, on bad input and on the hardest good input. Beside each
//! rig is the time that it takes only to move its bytes.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use viewrig::{Rig, Vec3, vec3};

use common::floor::floor;
use common::workloads::{aim, cramped, dynamic, eye, fight, follow, rail, target};
use common::{
    CAMERAS, batch_for, bench, bench_for, frames, frames_for, step_columns, step_structs, tables,
};

/// The crowd that shows what leaving the cache costs.
const MANY: usize = 10 * CAMERAS;

/// One camera in four has bad input, so that every block does.
fn spoiled(camera: usize, frame: usize) -> Vec3 {
    if camera % 4 == frame % 4 { vec3(f32::NAN, 0.0, 0.0) } else { target(camera, frame) }
}

fn columns<R: Rig<Input<f32> = Vec3>>(
    criterion: &mut Criterion,
    id: &str,
    config: fn(usize) -> R,
    targets: &[Vec<Vec3>],
) {
    let (mut batch, tables) = (batch_for(targets[0].len(), config), tables(targets));
    bench_for(batch.len(), criterion, id, |bencher| step_columns(bencher, &mut batch, &tables));
}

fn follow_ids(criterion: &mut Criterion) {
    columns(criterion, "follow/10240", follow, &frames_for(MANY, target));
    columns(criterion, "follow/bad-input", follow, &frames(spoiled));
    let some_still = frames(|camera, frame| target(camera, frame * (camera % 4)));
    columns(criterion, "follow/overhead", |camera| follow(camera).arm(Vec3::Y), &some_still);
    bench(criterion, "follow/floor", floor::<3, 15, 10, 31>);
}

fn aim_ids(criterion: &mut Criterion) {
    columns(criterion, "aim/10240", aim, &frames_for(MANY, target));
    columns(criterion, "aim/bad-input", aim, &frames(spoiled));
    // One target in four is straight below its camera.
    let below = |camera: usize, frame| {
        if camera.is_multiple_of(4) { eye(camera) - Vec3::Y } else { target(camera, frame) }
    };
    columns(criterion, "aim/overhead", aim, &frames(below));
    bench(criterion, "aim/floor", floor::<3, 9, 12, 37>);
}

fn dynamic_ids(criterion: &mut Criterion) {
    let (rail, usual) = (rail(), |camera, frame| fight(camera, frame, 0));
    let bad_input = frames(|camera, frame| {
        let mut input = usual(camera, frame);
        input.feet = spoiled(camera, frame);
        input
    });
    // Every limit is active, and the list is in another order on each frame.
    let shuffled = frames(|camera, frame| fight(camera, frame, camera + frame));
    for (id, mut batch, inputs) in [
        ("dynamic/10240", batch_for(MANY, dynamic), frames_for(MANY, usual)),
        ("dynamic/bad-input", batch_for(CAMERAS, dynamic), bad_input),
        ("dynamic/cramped", batch_for(CAMERAS, cramped), shuffled),
    ] {
        bench_for(batch.len(), criterion, id, |bencher| {
            step_structs(&rail, bencher, &mut batch, &inputs)
        });
    }
    bench(criterion, "dynamic/floor", floor::<61, 170, 96, 184>);
}

criterion_group!(benches, follow_ids, aim_ids, dynamic_ids);
criterion_main!(benches);
