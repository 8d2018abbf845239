//! What the benchmarks share: moving targets, and the loops that step 1,024 cameras.

#![allow(dead_code)]

use std::hint::black_box;

use criterion::{Bencher, Criterion, Throughput};
use viewrig::batch::{Block, Columns, PoseColumns};
use viewrig::lane::{Lane, Native};
use viewrig::{Batch, Camera, Pose, Rig, Vec3, vec3};

pub const CAMERAS: usize = 1024;
pub const DT: f32 = 1.0 / 60.0;

/// The inputs repeat after so many frames.
const FRAMES: usize = 8;

/// A value from 0 to 1 that differs for each camera and each `salt`.
pub fn share(camera: usize, salt: u8) -> f32 {
    ((camera + 1) as f64 * (f64::from(salt) + 2.1).sqrt()).fract() as f32
}

/// Each target runs round a small loop of its own.
pub fn target(camera: usize, frame: usize) -> Vec3 {
    let turns = frame as f64 / FRAMES as f64 + f64::from(share(camera, 0));
    let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
    let home = vec3(share(camera, 1) * 100.0, 1.5, share(camera, 2) * 100.0);
    home + vec3(sin as f32, 0.2 * cos as f32, cos as f32) * 0.1
}

/// An input for each frame and camera.
pub fn frames<T>(input: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..FRAMES).map(|frame| (0..CAMERAS).map(|camera| input(camera, frame)).collect()).collect()
}

/// Registers an id such as `follow/batch`, whose iteration steps every camera once.
pub fn bench(criterion: &mut Criterion, id: &str, run: impl FnMut(&mut Bencher<'_>)) {
    let (group, name) = id.split_once('/').expect("an id is group/name");
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(CAMERAS as u64)).bench_function(name, run);
}

/// Times `step` on each frame in turn.
pub fn cycle<T>(bencher: &mut Bencher<'_>, frames: &[T], mut step: impl FnMut(&T)) {
    let mut frames = frames.iter().cycle();
    bencher.iter(|| frames.next().map(|frame| step(black_box(frame))));
}

/// Times a function that gives an output from each camera's own data and its input.
pub fn one_at_a_time<C, I, O>(
    bencher: &mut Bencher<'_>,
    camera: impl Fn(usize) -> C,
    frames: &[Vec<I>],
    step: impl Fn(&mut C, f32, &I) -> O,
) {
    let mut cameras: Vec<C> = (0..CAMERAS).map(camera).collect();
    let first = cameras.iter_mut().zip(&frames[0]);
    let mut outputs: Vec<O> = first.map(|(camera, input)| step(camera, DT, input)).collect();
    cycle(bencher, frames, |inputs| {
        let dt = black_box(DT);
        for ((camera, input), output) in cameras.iter_mut().zip(inputs).zip(&mut outputs) {
            *output = step(camera, dt, input);
        }
        black_box(&mut outputs);
    });
}

/// Times a [`Camera`] for each config.
pub fn singles<R: Rig>(
    bencher: &mut Bencher<'_>,
    config: impl Fn(usize) -> R,
    frames: &[Vec<R::Input<f32>>],
) {
    let camera = |index| Camera::new(&config(index)).expect("the config is valid");
    one_at_a_time(bencher, camera, frames, |camera, dt, input| camera.step(dt, input).0.pose);
}

pub fn batch_of<R: Rig>(config: impl Fn(usize) -> R) -> Batch<R, Native, Vec<Block<R, Native>>> {
    let mut batch = Batch::new(vec![Block::EMPTY; CAMERAS / Native::WIDTH]);
    for camera in 0..CAMERAS {
        batch.add(&config(camera)).expect("the config is valid");
    }
    batch
}

/// Times a batch with a struct in and a pose out for each camera.
pub fn batch_of_structs<R: Rig>(
    bencher: &mut Bencher<'_>,
    config: impl Fn(usize) -> R,
    frames: &[Vec<R::Input<f32>>],
) {
    let (mut batch, mut poses) = (batch_of(config), vec![Pose::IDENTITY; CAMERAS]);
    cycle(bencher, frames, |inputs| {
        black_box(batch.step(black_box(DT), inputs, poses.as_mut_slice())).expect("the counts fit");
        black_box(&mut poses);
    });
}

/// A column that starts on a cache line. The spare line keeps columns out of the same cache sets.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([f32; CAMERAS + 16]);

/// Times a batch with columns of [`target`]s in and columns of poses out.
pub fn batch_of_columns<R: Rig<Input<f32> = Vec3>>(
    bencher: &mut Bencher<'_>,
    config: impl Fn(usize) -> R,
) {
    let column = |frame: usize, axis: usize| {
        Column(std::array::from_fn(|camera| <[f32; 3]>::from(target(camera, frame))[axis]))
    };
    let frames: Vec<_> =
        (0..FRAMES).map(|frame| [0, 1, 2].map(|axis| column(frame, axis))).collect();
    let (mut batch, mut poses) = (batch_of(config), [Column([0.0; _]); 7]);
    cycle(bencher, &frames, |[x, y, z]| {
        let outputs = PoseColumns(poses.each_mut().map(|column| column.0.as_mut_slice()));
        let status = batch.step(black_box(DT), Columns([&x.0, &y.0, &z.0]), outputs);
        assert!(status.is_ok_and(|status| status.is_ok()));
        black_box(&mut poses);
    });
}
