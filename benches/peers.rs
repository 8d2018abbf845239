//! A frame's work beside what a team would do instead: a plain loop, `dolly`, or Newton's method.
//! Each iteration does it for 1,024 cameras, with moving targets and a config each.

mod common;

use std::hint::black_box;

use criterion::{Bencher, Criterion, criterion_group, criterion_main};
use viewrig::batch::{InAxes, Packed, WorldPositions};
use viewrig::effect::{Answers, Collision, EffectBatch, Effects, Shake, Sweep};
use viewrig::interpolate::Origin;
use viewrig::lane::{Lane, Native, Record};
use viewrig::rig::{DynamicInput, Follow};
use viewrig::solve::rotate_newton;
use viewrig::view::Axes;
use viewrig::{Pose, Quat, Shot, VecBatch};

use common::workloads::{aim, dynamic, eye, fight, follow, rail, target};
use common::{
    CAMERAS, DT, HeapBatch, batch_of, batch_of_structs, bench, cycle, dolly, frames, one_at_a_time,
    share, singles, singles_with, step_columns, step_structs, tables,
};

/// A tenth of a pixel on a screen 3840 wide.
const TOLERANCE: f32 = 0.1 / 1920.0;

/// The follow camera that an engine programmer would write.
struct Plain {
    eye: glam::Vec3,
    arm: glam::Vec3,
    rate: f32,
}

impl Plain {
    fn new(camera: usize) -> Self {
        let (config, eye) = (follow(camera), <[f32; 3]>::from(eye(camera)).into());
        Self { eye, arm: <[f32; 3]>::from(config.arm).into(), rate: 1.0 / config.damping }
    }

    #[allow(
        clippy::disallowed_methods,
        reason = "it is the platform's own exponential that they would use"
    )]
    fn step(&mut self, dt: f32, target: &glam::Vec3) -> (glam::Vec3, glam::Quat) {
        self.eye = self.eye.lerp(*target + self.arm, 1.0 - (-self.rate * dt).exp());
        let back = (self.eye - *target).normalize();
        let right = glam::Vec3::Y.cross(back).normalize();
        (self.eye, glam::Quat::from_mat3(&glam::Mat3::from_cols(right, back.cross(right), back)))
    }
}

fn points<T: From<[f32; 3]>>() -> Vec<Vec<T>> {
    frames(|camera, frame| <[f32; 3]>::from(target(camera, frame)).into())
}

fn follow_ids(criterion: &mut Criterion) {
    let targets = frames(target);
    bench(criterion, "follow/plain", |bencher| {
        one_at_a_time(bencher, Plain::new, &points(), Plain::step)
    });
    bench(criterion, "follow/dolly", |bencher| {
        one_at_a_time(bencher, dolly::rig, &points(), dolly::step)
    });
    bench(criterion, "follow/single", |bencher| singles(bencher, follow, &targets));
    bench(criterion, "follow/batch", |bencher| {
        step_columns(bencher, &mut batch_of(follow), &tables(&targets))
    });
    bench(criterion, "follow/structs", |bencher| batch_of_structs(bencher, follow, &targets));
    bench(criterion, "follow/unreal", unreal);
    bench(criterion, "follow/unreal-f64", unreal_in_doubles);
    bench(criterion, "follow/effects", effects);
    bench(criterion, "follow/effects-apart", effects_apart);
}

fn unreal(bencher: &mut Bencher<'_>) {
    let targets = frames(|camera, frame| Axes::UNREAL.point_to_engine(target(camera, frame)));
    let (mut batch, mut poses) = (batch_of(follow), vec![Pose::IDENTITY; CAMERAS]);
    cycle(bencher, &targets, |targets| {
        let (inputs, outputs) =
            (InAxes::new(Axes::UNREAL, targets), InAxes::new(Axes::UNREAL, &mut poses));
        black_box(batch.step(black_box(DT), inputs, outputs)).expect("the counts fit");
        black_box(&mut poses);
    });
}

fn unreal_in_doubles(bencher: &mut Bencher<'_>) {
    let origin = Origin::new([2e7, 0.0, -3e7], 1e3).expect("the origin is valid");
    let targets =
        frames(|camera, frame| Axes::UNREAL.export(origin.to_world(target(camera, frame))));
    let (mut batch, mut poses) = (batch_of(follow), vec![Pose::IDENTITY; CAMERAS]);
    cycle(bencher, &targets, |targets| {
        let inputs = WorldPositions::new(Axes::UNREAL, black_box(&origin), targets);
        let status = batch.step(black_box(DT), inputs, InAxes::new(Axes::UNREAL, &mut poses));
        black_box(status).expect("the counts fit");
        black_box(&mut poses);
    });
}

fn shake(camera: usize) -> Shake {
    Shake::default().seed(camera as u32)
}

/// One camera in four has a wall on its boom, so that nearly every block does.
fn hits() -> Vec<f32> {
    (0..CAMERAS).map(|camera| if share(camera, 9) < 0.25 { 3.0 } else { f32::INFINITY }).collect()
}

type Crowd = EffectBatch<VecBatch<Follow>, (VecBatch<Shake>, VecBatch<Collision>)>;

fn crowd() -> Crowd {
    let room = (VecBatch::with_capacity(CAMERAS), VecBatch::with_capacity(CAMERAS));
    let mut crowd =
        Crowd::new(VecBatch::with_capacity(CAMERAS), room).expect("the capacities agree");
    for camera in 0..CAMERAS {
        let effects =
            Effects::new().shake(&shake(camera)).and_then(|it| it.collision(&Collision::default()));
        crowd
            .add(&follow(camera), &effects.expect("the configs are valid"))
            .expect("there is room");
    }
    crowd
}

fn effects(bencher: &mut Bencher<'_>) {
    let (mut crowd, hits) = (crowd(), hits());
    let (mut sweeps, mut poses) = (vec![Sweep::default(); CAMERAS], vec![Pose::IDENTITY; CAMERAS]);
    cycle(bencher, &frames(target), |targets| {
        let status =
            crowd.step(black_box(DT), targets, Answers::late(&hits, &mut sweeps), &mut poses);
        black_box(status).expect("the counts fit");
        black_box((&mut poses, &mut sweeps));
    });
}

/// The same work, with a batch for each effect.
fn effects_apart(bencher: &mut Bencher<'_>) {
    let (mut rigs, mut shakes, hits) = (batch_of(follow), batch_of(shake), hits());
    let mut collisions = batch_of(|_| Collision::default());
    let [mut wanted, mut shaken] = [(); 2].map(|()| vec![Shot::default(); CAMERAS]);
    let (mut sweeps, mut poses) = (vec![Sweep::default(); CAMERAS], vec![Pose::IDENTITY; CAMERAS]);
    cycle(bencher, &frames(target), |targets| {
        let dt = black_box(DT);
        let status = (rigs.step(dt, targets, &mut wanted))
            .and(shakes.step(dt, &wanted, &mut shaken))
            .and(collisions.step_late(dt, &shaken, &hits, &mut poses))
            .and(collisions.sweeps(&shaken, &mut sweeps));
        black_box(status).expect("the counts fit");
        black_box((&mut poses, &mut sweeps));
    });
}

fn running() -> HeapBatch<Follow> {
    let mut batch = batch_of(follow);
    frames(target).iter().for_each(|targets| _ = batch.step(DT, targets, ()));
    batch
}

fn rollback_ids(criterion: &mut Criterion) {
    let (mut batch, mut kept) = (running(), running());
    bench(criterion, "follow/checkpoint", |bencher| {
        bencher.iter(|| {
            black_box(&mut kept).copy_from(&batch).expect("the capacities agree");
            black_box(&mut batch).copy_from(&kept).expect("the capacities agree");
        });
    });
    let mut bytes = vec![0; batch.snapshot_size()];
    batch.save(&mut bytes).expect("the buffer fits");
    bench(criterion, "follow/save", |bencher| {
        bencher.iter(|| black_box(&batch).save(black_box(&mut bytes)).expect("the buffer fits"));
    });
    bench(criterion, "follow/restore", |bencher| {
        bencher.iter(|| black_box(&mut batch).restore(black_box(&bytes)).expect("it is whole"));
    });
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
    bench(criterion, "aim/single", |bencher| singles(bencher, aim, &targets));
    bench(criterion, "aim/batch", |bencher| {
        step_columns(bencher, &mut batch_of(aim), &tables(&targets))
    });
}

fn dynamic_ids(criterion: &mut Criterion) {
    let (rail, fights) = (rail(), frames(|camera, frame| fight(camera, frame, 0)));
    bench(criterion, "dynamic/single", |bencher| singles_with(&rail, bencher, dynamic, &fights));
    bench(criterion, "dynamic/batch", |bencher| {
        step_structs(&rail, bencher, &mut batch_of(dynamic), &fights)
    });
    bench(criterion, "dynamic/packed", |bencher| {
        let pack =
            |inputs: &[DynamicInput<7>]| DynamicInput::<7, Native>::gather(inputs, |input| input);
        let blocks: Vec<Vec<_>> =
            fights.iter().map(|all| all.chunks(Native::WIDTH).map(pack).collect()).collect();
        let (mut batch, mut poses) = (batch_of(dynamic), vec![Pose::IDENTITY; CAMERAS]);
        cycle(bencher, &blocks, |blocks| {
            let status = batch.step_with(&rail, black_box(DT), Packed::new(blocks), &mut poses);
            black_box(status).expect("the counts fit");
            black_box(&mut poses);
        });
    });
}

criterion_group!(benches, follow_ids, rollback_ids, aim_ids, dynamic_ids);
criterion_main!(benches);
