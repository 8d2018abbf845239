//! `count RIG FRAMES` steps the benchmarks' cameras, for an emulator to count the instructions of.

#[allow(dead_code)]
#[path = "../../../../benches/common/workloads.rs"]
mod workloads;

use std::hint::black_box;

use viewrig::batch::{Block, Columns, PoseColumns};
use viewrig::lane::{Lane, Native};
use viewrig::{Batch, Pose, Rig, Vec3};
use workloads::{FRAMES, aim, dynamic, fight, follow, rail, target};

const CAMERAS: usize = 128;
const DT: f32 = 1.0 / 60.0;

fn batch<R: Rig>(config: fn(usize) -> R) -> Batch<R, Native, Vec<Block<R, Native>>> {
    let mut batch = Batch::new(vec![Block::EMPTY; CAMERAS / Native::WIDTH]);
    (0..CAMERAS).for_each(|camera| _ = batch.add(&config(camera)).expect("it is valid"));
    batch
}

fn columns<R: Rig<Input<f32> = Vec3>>(config: fn(usize) -> R, frames: usize) {
    let column = |frame: usize, axis: usize| -> [f32; CAMERAS] {
        std::array::from_fn(|camera| <[f32; 3]>::from(target(camera, frame))[axis])
    };
    let inputs: [_; FRAMES] =
        std::array::from_fn(|frame| [0, 1, 2].map(|axis| column(frame, axis)));
    let (mut batch, mut poses) = (batch(config), [[0.0; CAMERAS]; 7]);
    for [x, y, z] in inputs.iter().cycle().take(frames) {
        let outputs = PoseColumns(poses.each_mut().map(|column| column.as_mut_slice()));
        black_box(batch.step(black_box(DT), Columns([x, y, z]), black_box(outputs)))
            .expect("they fit");
    }
}

fn fights(frames: usize) {
    let frame = |frame: usize| (0..CAMERAS).map(|camera| fight(camera, frame, 0)).collect();
    let inputs: Vec<Vec<_>> = (0..FRAMES).map(frame).collect();
    let (mut batch, rail, mut poses) = (batch(dynamic), rail(), [Pose::IDENTITY; CAMERAS]);
    for inputs in inputs.iter().cycle().take(frames) {
        black_box(batch.step_with(&rail, black_box(DT), inputs, black_box(&mut poses)))
            .expect("they fit");
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let frames = arguments[2].parse().expect("FRAMES is a number");
    match arguments[1].as_str() {
        "follow" => columns(follow, frames),
        "aim" => columns(aim, frames),
        _ => fights(frames),
    }
}
