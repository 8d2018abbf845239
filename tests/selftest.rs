//! No width, lane, neighbour or floating-point mode changes a result.
//!
//! The wider lanes are slow to compile, and `.ci/cross` runs them.

use common::bits;
use properties::flushing;
use viewrig::lane::{F32x4, Lane, Record};
use viewrig::selftest::kit::{
    EachRig, Event, Frame, FuzzRng, Hero, SLOTS, Script, Seeded, each_rig, each_scene, with_batch,
};
use viewrig::{Camera, Status, selftest};

fn hashes<L: Lane>(seed: u32) -> Vec<(&'static str, u64)> {
    let mut hashes = Vec::new();
    each_scene::<L>(|name, play| hashes.push((name, play(&mut FuzzRng::new(seed)))));
    hashes
}

#[track_caller]
fn assert_same(found: &[(&str, u64)], expected: &[(&str, u64)], seed: u32) {
    let differing: Vec<_> = found.iter().filter(|scene| !expected.contains(scene)).collect();
    assert!(differing.is_empty(), "seed {seed}: {differing:x?}");
}

#[test]
fn the_scenes_give_the_golden_hashes() {
    let hash = selftest::run().expect("after a deliberate change, run `.ci/cross renew`");
    assert_eq!(flushing(selftest::run_at::<F32x4>), Ok(hash));
}

#[test]
fn the_director_and_the_views_give_the_golden_hashes() {
    let hash = selftest::run_director().expect("after a deliberate change, run `.ci/cross renew`");
    assert_eq!(flushing(selftest::run_director), Ok(hash));
}

#[test]
fn widths_agree_on_other_seeds() {
    for seed in 0..20 {
        assert_same(&hashes::<F32x4>(seed), &hashes::<f32>(seed), seed);
    }
}

#[test]
fn flush_to_zero_changes_nothing() {
    for seed in 0..100 {
        assert_same(&flushing(|| hashes::<F32x4>(seed)), &hashes::<F32x4>(seed), seed);
    }
}

#[test]
fn a_scenes_hash_depends_on_its_seed() {
    let other = hashes::<f32>(1);
    assert!(hashes::<f32>(0).iter().all(|scene| !other.contains(scene)));
}

#[test]
fn a_camera_is_the_same_in_each_lane_among_neighbours_fed_nan() {
    struct InEachLane;
    impl EachRig for InEachLane {
        fn rig<R: Seeded>(&mut self) {
            (0..SLOTS).for_each(among_nan::<R>);
        }
    }
    each_rig(&mut InEachLane);
}

fn among_nan<R: Seeded>(slot: usize) {
    let nan = R::Input::<f32>::from_words(&mut || f32::NAN.to_bits());
    R::with_assets(&mut |assets| {
        with_batch::<R, F32x4>(&mut |batch| {
            let (mut rng, mut frame) = (FuzzRng::typical(7), Frame::BLANK);
            let (config, mut hero) = (R::config(&mut rng), Hero::new(&mut rng));
            let mut alone = Camera::new(&config).unwrap();
            for other in 0..SLOTS {
                let neighbour = R::config(&mut FuzzRng::typical(other as u32));
                batch.add(if other == slot { &config } else { &neighbour }).unwrap();
            }
            let mut script = Script::<R>::new(FuzzRng::typical(0));
            for index in 0..30 {
                let position = hero.advance(&mut rng);
                let input = R::input(&mut rng, position);
                script.inputs = [if index % 10 < 2 { input } else { nan }; SLOTS];
                script.inputs[slot] = input;
                script.apply(&Event::Step(0.02), batch, assets, &mut frame).unwrap();
                let expected = alone.step_with(assets, 0.02, &input);
                assert!(!expected.1.contains(Status::INPUT_REJECTED), "{}", R::NAME);
                let found = (frame.shots[slot], frame.statuses[slot]);
                assert_eq!(bits(&found), bits(&expected), "{} in lane {slot}", R::NAME);
            }
        });
    });
}
