//! What the benchmarks share: the loops that step many cameras.

#![allow(dead_code, unused_imports)]

pub mod dolly;
pub mod floor;
pub mod workloads;

use std::hint::black_box;

use criterion::{Bencher, Criterion, Throughput};
use viewrig::batch::{Block, Columns, PoseColumns};
use viewrig::lane::{Lane, Native};
use viewrig::{Assets, Batch, Camera, Pose, Rig, Vec3};

use workloads::FRAMES;
pub use workloads::{share, target};

pub const CAMERAS: usize = 1024;
pub const DT: f32 = 1.0 / 60.0;

pub type HeapBatch<R> = Batch<R, Native, Vec<Block<R, Native>>>;

/// An input for each frame and each of the usual number of cameras.
pub fn frames<T>(input: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    frames_for(CAMERAS, input)
}

pub fn frames_for<T>(cameras: usize, input: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    (0..FRAMES).map(|frame| (0..cameras).map(|camera| input(camera, frame)).collect()).collect()
}

/// Registers an id such as `follow/batch`, whose iteration steps the usual number of cameras once.
pub fn bench(criterion: &mut Criterion, id: &str, run: impl FnMut(&mut Bencher<'_>)) {
    bench_for(CAMERAS, criterion, id, run);
}

pub fn bench_for(
    cameras: usize,
    criterion: &mut Criterion,
    id: &str,
    run: impl FnMut(&mut Bencher<'_>),
) {
    let (group, name) = id.split_once('/').expect("an id is group/name");
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(cameras as u64)).bench_function(name, run);
}

/// Times `step` on each frame in turn. An untimed round settles the cameras first.
pub fn cycle<T>(bencher: &mut Bencher<'_>, frames: &[T], mut step: impl FnMut(&T)) {
    frames.iter().for_each(&mut step);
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
    let mut cameras: Vec<C> = (0..frames[0].len()).map(camera).collect();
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
    singles_with(&(), bencher, config, frames);
}

pub fn singles_with<R: Rig>(
    assets: &dyn Assets,
    bencher: &mut Bencher<'_>,
    config: impl Fn(usize) -> R,
    frames: &[Vec<R::Input<f32>>],
) {
    let camera = |index| Camera::new(&config(index)).expect("the config is valid");
    one_at_a_time(bencher, camera, frames, |camera, dt, input| {
        camera.step_with(assets, dt, input).0.pose
    });
}

pub fn batch_of<R: Rig>(config: impl Fn(usize) -> R) -> HeapBatch<R> {
    batch_for(CAMERAS, config)
}

pub fn batch_for<R: Rig>(cameras: usize, config: impl Fn(usize) -> R) -> HeapBatch<R> {
    let mut batch = Batch::new(vec![Block::EMPTY; cameras.div_ceil(Native::WIDTH)]);
    for camera in 0..cameras {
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
    step_structs(&(), bencher, &mut batch_for(frames[0].len(), config), frames);
}

pub fn step_structs<R: Rig>(
    assets: &dyn Assets,
    bencher: &mut Bencher<'_>,
    batch: &mut HeapBatch<R>,
    frames: &[Vec<R::Input<f32>>],
) {
    let mut poses = vec![Pose::IDENTITY; batch.len()];
    cycle(bencher, frames, |inputs| {
        let status = batch.step_with(assets, black_box(DT), inputs, poses.as_mut_slice());
        black_box(status).expect("the counts fit");
        black_box(&mut poses);
    });
}

/// `N` columns that start on cache lines. A spare line keeps them out of the same cache sets.
pub struct Table<const N: usize> {
    values: Vec<f32>,
    stride: usize,
}

impl<const N: usize> Table<N> {
    pub fn new(rows: usize) -> Self {
        let stride = rows.next_multiple_of(16) + 16;
        Self { values: vec![0.0; N * stride + 16], stride }
    }

    pub fn columns(&self) -> [&[f32]; N] {
        let mut columns = self.values[self.start()..].chunks(self.stride);
        std::array::from_fn(|_| columns.next().expect("there are N"))
    }

    pub fn columns_mut(&mut self) -> [&mut [f32]; N] {
        let start = self.start();
        let mut columns = self.values[start..].chunks_mut(self.stride);
        std::array::from_fn(|_| columns.next().expect("there are N"))
    }

    fn start(&self) -> usize {
        self.values.as_ptr().align_offset(64)
    }
}

/// The columns of each frame.
pub fn tables(frames: &[Vec<Vec3>]) -> Vec<Table<3>> {
    let table = |targets: &Vec<Vec3>| {
        let mut table = Table::new(targets.len());
        let [x, y, z] = table.columns_mut();
        for (row, target) in targets.iter().enumerate() {
            [x[row], y[row], z[row]] = (*target).into();
        }
        table
    };
    frames.iter().map(table).collect()
}

/// Times a batch with columns of targets in and columns of poses out.
pub fn step_columns<R: Rig<Input<f32> = Vec3>>(
    bencher: &mut Bencher<'_>,
    batch: &mut HeapBatch<R>,
    frames: &[Table<3>],
) {
    let mut poses = Table::<7>::new(batch.len());
    cycle(bencher, frames, |targets| {
        let status =
            batch.step(black_box(DT), Columns(targets.columns()), PoseColumns(poses.columns_mut()));
        black_box(status).expect("the counts fit");
        black_box(&mut poses);
    });
}
