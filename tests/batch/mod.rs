//! Batches, against single cameras.

mod effects;
#[cfg(feature = "director")]
mod engine;
mod forms;
mod gameplay;
#[cfg(feature = "rayon")]
mod parallel;

use std::sync::Mutex;

use common::{DT, Rng, allocations_during, bits};
use viewrig::batch::{Block, Columns, PoseColumns};
use viewrig::lane::{F32x4, F32x8, F32x16, Lane};
use viewrig::rig::Follow;
use viewrig::{ArrayBatch, Batch, Camera, Error, Pose, Shot, Status, Vec3, vec3};

use crate::rig::{Subject, configs, for_every_rig, walk};

/// Not a multiple of any width.
const COUNT: usize = 37;

fn batch_of<R: Subject, L: Lane>(count: usize) -> Batch<R, L, Vec<Block<R, L>>> {
    let mut batch = Batch::new(vec![Block::EMPTY; count.div_ceil(L::WIDTH)]);
    for config in configs(count) {
        batch.add(&config).unwrap();
    }
    batch
}

fn targets(count: usize, frame: usize) -> Vec<Vec3> {
    (0..count).map(|slot| walk(frame + 7 * slot)).collect()
}

/// Steps a batch beside single cameras, through bad input and changes between frames.
pub fn matches_single_cameras<R: Subject, L: Lane>() {
    let (mut batch, mut rng) = (batch_of::<R, L>(COUNT), Rng::new(24));
    let mut singles: Vec<_> = configs::<R>(COUNT).map(|c| Camera::new(&c).unwrap()).collect();
    let (mut shots, mut flags) = ([Shot::default(); COUNT], [Status::OK; COUNT]);
    for frame in 0..200 {
        let (mut targets, slot, config) =
            (targets(COUNT, frame), rng.below(COUNT), R::random(&mut rng));
        let (id, single) = (batch.id_at(slot).unwrap(), &mut singles[slot]);
        match rng.below(8) {
            0 => targets[slot].y = f32::NAN,
            1 => assert_eq!(batch.teleport(id, Vec3::X), single.teleport(Vec3::X)),
            2 => {
                assert!(batch.set_config(id, &config).is_ok() && single.set_config(&config).is_ok())
            }
            3 => {
                batch.remove(id).unwrap();
                assert_eq!(batch.add(&config).unwrap().slot(), slot);
                *single = Camera::new(&config).unwrap();
            }
            4 => {
                batch.shift_origin(Vec3::Z * 0.1).unwrap();
                singles.iter_mut().for_each(|single| single.shift_origin(Vec3::Z * 0.1).unwrap());
            }
            _ => {}
        }
        let (inputs, dt): (Vec<_>, _) =
            (targets.into_iter().map(R::input).collect(), rng.range(0.0, 0.1));
        let allocations = allocations_during(|| {
            batch.step(dt, &inputs, (&mut shots, &mut flags)).unwrap();
        });
        assert_eq!(allocations, 0);
        for (slot, single) in singles.iter_mut().enumerate() {
            assert_eq!(bits(&single.step(dt, &inputs[slot])), bits(&(shots[slot], flags[slot])));
        }
    }
}

fn every_width_matches_single_cameras_and_allocates_nothing<R: Subject>() {
    matches_single_cameras::<R, f32>();
    matches_single_cameras::<R, F32x4>();
    matches_single_cameras::<R, F32x8>();
    matches_single_cameras::<R, F32x16>();
}

for_every_rig!(every_width_matches_single_cameras_and_allocates_nothing);

#[test]
fn columns_give_what_structs_give() {
    let (mut by_struct, mut by_column) =
        (batch_of::<Follow, F32x8>(COUNT), batch_of::<Follow, F32x8>(COUNT));
    let (mut poses, mut columns) = ([Pose::IDENTITY; COUNT], [[0.0; COUNT]; 7]);
    for frame in 0..20 {
        let targets = targets(COUNT, frame);
        let axis = |axis: usize| targets.iter().map(|&t| <[f32; 3]>::from(t)[axis]).collect();
        let [x, y, z]: [Vec<f32>; 3] = [0, 1, 2].map(axis);
        by_struct.step(DT, &targets, &mut poses).unwrap();
        let outputs = PoseColumns(columns.each_mut().map(|column| column.as_mut_slice()));
        by_column.step(DT, Columns([&x, &y, &z]), outputs).unwrap();
        for (slot, pose) in poses.iter().enumerate() {
            assert_eq!(bits(pose), columns.map(|column| column[slot].to_bits()));
        }
    }
}

#[test]
fn parts_of_100_000_cameras_on_threads_give_what_the_whole_gives() {
    const MANY: usize = 100_000;
    let mut whole = batch_of::<Follow, F32x8>(MANY);
    let mut split = whole.clone();
    let (mut expected, mut poses) = (vec![Pose::IDENTITY; MANY], vec![Pose::IDENTITY; MANY]);
    for frame in 0..3 {
        let targets = targets(MANY, frame);
        whole.step(DT, &targets, &mut expected).unwrap();
        std::thread::scope(|scope| {
            for (mut part, poses) in split.parts(32_000).zip(poses.chunks_mut(32_000)) {
                let targets = &targets[part.slots()];
                scope.spawn(move || part.step(DT, targets, poses).unwrap());
            }
        });
        assert!(poses == expected);
    }
}

#[test]
fn a_static_batch_refuses_what_it_cannot_do_and_loses_nothing() {
    static BATCH: Mutex<ArrayBatch<Follow, F32x4, 1>> = Mutex::new(ArrayBatch::empty());
    let (mut batch, config) = (BATCH.lock().unwrap(), Follow::default());
    let ids = [(); 4].map(|()| batch.add(&config).unwrap());
    assert_eq!(batch.add(&config), Err(Error::Full));
    assert_eq!(batch.step(DT, &[Vec3::X; 3], ()), Err(Error::TooFewInputs { needed: 4 }));
    let few = batch.step(DT, &[Vec3::X; 4], &mut [Status::OK; 3]);
    assert_eq!(few, Err(Error::TooFewOutputs { needed: 4 }));

    batch.remove(ids[1]).unwrap();
    let mut flags = [Status::OK; 4];
    assert_eq!(batch.step(DT, &[Vec3::X; 4], &mut flags), Ok(Status::OK));
    assert_eq!(flags, [Status::OK, Status::VACANT, Status::OK, Status::OK]);
    assert_eq!(batch.add(&config).unwrap().slot(), 1);
    assert_eq!(batch.remove(ids[1]), Err(Error::UnknownCamera));
    assert_eq!(batch.shot(ids[3]).unwrap().pose.position, vec3(1.0, 2.0, 6.0));
}
