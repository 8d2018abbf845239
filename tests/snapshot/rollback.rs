//! Saving, restoring and refusing snapshots.

use common::bits;
use properties::snapshot::{checksum, forged};
use viewrig::lane::{F32x4, Lane};
use viewrig::rig::{Aim, AimEye, Follow, Leash};
use viewrig::selftest::kit::{
    EachRig, Event, Frame, FuzzRng, SLOTS, Script, Seeded, SliceBatch, each_rig, with_batch,
};
use viewrig::snapshot::{self, SnapshotError};
use viewrig::{ArrayBatch, Camera, CameraId, Status, Vec3, vec3};

/// Format 1: a running camera, a vacant slot, and a second occupant that is due a cut.
const FROZEN: &[u8] = include_bytes!("../frozen/follow-v1.snapshot");

type Followers = ArrayBatch<Follow, f32, 4>;

fn saved(batch: &Followers) -> Vec<u8> {
    let mut bytes = vec![0; batch.snapshot_size()];
    assert_eq!(batch.save(&mut bytes), Ok(bytes.len()));
    bytes
}

fn walk(batch: &mut Followers, frames: std::ops::Range<u8>) -> [Status; 4] {
    let mut statuses = [Status::OK; 4];
    for frame in frames {
        let targets = [0.0, 1.0, 2.0, 3.0].map(|y| vec3(f32::from(frame) * 0.25, y, 0.0));
        batch.step(0.02, &targets, &mut statuses).unwrap();
    }
    statuses
}

fn three_walkers() -> (Followers, [CameraId; 3]) {
    let mut batch = Followers::empty();
    let ids = [(); 3].map(|()| batch.add(&Follow::default()).unwrap());
    walk(&mut batch, 0..5);
    (batch, ids)
}

#[test]
fn a_replay_at_another_width_gives_the_same_bits() {
    struct AcrossWidths;
    impl EachRig for AcrossWidths {
        fn rig<R: Seeded>(&mut self) {
            for seed in 0..8 {
                replay::<R, F32x4, f32>(seed);
                replay::<R, f32, F32x4>(seed);
            }
        }
    }
    each_rig(&mut AcrossWidths);
}

fn replay<R: Seeded, First: Lane, Second: Lane>(seed: u32) {
    let mut script = Script::<R>::new(FuzzRng::new(seed));
    let (mut bytes, mut first) = (vec![0; snapshot::size::<R>(SLOTS)], Vec::new());
    let config = |id: CameraId| R::config(&mut FuzzRng::typical(id.slot() as u32));
    with_batch::<R, First>(&mut |batch| {
        play(&mut script, batch);
        let ids: Vec<_> = batch.ids().collect();
        ids.into_iter().for_each(|id| batch.set_config(id, &config(id)).unwrap());
        batch.save(&mut bytes).unwrap();
        first = play(&mut script.clone(), batch);
    });
    with_batch::<R, Second>(&mut |batch| {
        batch.restore(&bytes).unwrap();
        let ids: Vec<_> = batch.unconfigured().collect();
        assert_eq!(ids.len(), batch.len());
        ids.into_iter().for_each(|id| batch.set_config(id, &config(id)).unwrap());
        assert!(play(&mut script, batch) == first, "{} with seed {seed}", R::NAME);
    });
}

fn play<R: Seeded, L: Lane>(
    script: &mut Script<'_, R>,
    batch: &mut SliceBatch<'_, R, L>,
) -> Vec<(u64, Vec<u32>)> {
    let (mut record, mut frame) = (Vec::new(), Frame::BLANK);
    R::with_assets(&mut |assets| {
        for _ in 0..60 {
            let event = script.event();
            let _ = script.apply(&event, batch, assets, &mut frame);
            if let Event::Step(_) = event {
                record.push((batch.state_hash(), bits(&(frame.shots, frame.statuses))));
            }
        }
    });
    record
}

#[test]
fn a_rewind_undoes_an_add_and_a_remove() {
    let (mut batch, [_, removed, _]) = three_walkers();
    let bytes = saved(&batch);
    let future = |batch: &mut Followers| {
        let added = batch.add(&Follow::default().damping(1.0)).unwrap();
        batch.remove(removed).unwrap();
        walk(batch, 5..9);
        (added, saved(batch))
    };
    let first = future(&mut batch);

    batch.restore(&bytes).unwrap();
    assert!(batch.contains(removed) && !batch.contains(first.0));
    assert_eq!((batch.len(), batch.slots(), batch.unconfigured().count()), (3, 3, 0));
    assert_eq!(future(&mut batch), first);
}

#[test]
fn a_camera_whose_slot_was_reused_waits_for_its_config() {
    let (mut batch, [_, replaced, _]) = three_walkers();
    let (bytes, mut undisturbed) = (saved(&batch), batch.clone());
    batch.remove(replaced).unwrap();
    batch.add(&Follow::default().arm(vec3(9.0, 9.0, 9.0))).unwrap();

    batch.restore(&bytes).unwrap();
    assert!(batch.unconfigured().eq([replaced]));
    assert_eq!(batch.state_hash(), undisturbed.state_hash());
    let mut waiting = batch.clone();
    assert_eq!(walk(&mut waiting, 5..9)[..3], [Status::OK, Status::CONFIG_MISSING, Status::OK]);
    waiting.set_config(replaced, &Follow::default()).unwrap();
    assert_eq!(waiting.shot(replaced), undisturbed.shot(replaced));

    batch.set_config(replaced, &Follow::default()).unwrap();
    assert_eq!(walk(&mut batch, 5..9), walk(&mut undisturbed, 5..9));
    assert_eq!(saved(&batch), saved(&undisturbed));
}

#[test]
fn a_rewind_across_an_origin_shift_needs_the_config_that_holds_a_position() {
    let config = Aim::default().eye(AimEye::Fixed(vec3(100.0, 5.0, 8.0)));
    let mut camera = Camera::new(&config).unwrap();
    camera.step(0.02, &vec3(100.0, 0.0, 0.0));
    let (mut bytes, then) = ([0; snapshot::size::<Aim>(1)], camera.shot());
    camera.save(&mut bytes).unwrap();
    camera.shift_origin(vec3(100.0, 0.0, 0.0)).unwrap();

    camera.restore(&bytes).unwrap();
    assert_ne!(camera.shot(), then);
    camera.set_config(&config).unwrap();
    assert_eq!(camera.shot(), then);
}

#[test]
fn the_state_hash_is_the_checksum_and_sees_a_small_desync() {
    let (mut batch, [id, ..]) = three_walkers();
    let (bytes, hash) = (saved(&batch), batch.state_hash());
    forged(&bytes, |words| assert_eq!(checksum(words), hash));
    assert!(bytes.ends_with(&hash.to_le_bytes()));
    let mut nudged = batch.clone();
    batch.teleport(id, Vec3::ZERO).unwrap();
    nudged.teleport(id, vec3(1e-7, 0.0, 0.0)).unwrap();
    assert!(batch.state_hash() != hash && batch.state_hash() != nudged.state_hash());
}

#[track_caller]
fn refusal(bytes: &[u8]) -> SnapshotError {
    let (mut batch, _) = three_walkers();
    let before = saved(&batch);
    let error = batch.restore(bytes).unwrap_err();
    assert_eq!(saved(&batch), before);
    error
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    for length in 0..FROZEN.len() {
        assert_eq!(refusal(&FROZEN[..length]), SnapshotError::Truncated);
    }
    for bit in 0..FROZEN.len() * 8 {
        let mut bytes = FROZEN.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match (bit / 32, refusal(&bytes)) {
            (0, error) => assert_eq!(error, SnapshotError::NotASnapshot),
            (1, SnapshotError::Newer { .. }) | (3, SnapshotError::Truncated) => {}
            (_, error) => assert_eq!(error, SnapshotError::Corrupt),
        }
    }
}

#[test]
fn a_well_sealed_snapshot_is_refused_for_what_it_holds() {
    let with = |index: usize, word: u32| refusal(&forged(FROZEN, |words| words[index] = word));
    assert_eq!(with(1, 4), SnapshotError::Newer { version: 4 });
    assert_eq!(with(1, 2), SnapshotError::InvalidState, "no batch was ever written in format 2");
    assert_eq!(with(4, 12), SnapshotError::Mismatch);
    assert_eq!(with(5, 5), SnapshotError::TooManySlots { slots: 5 });
    let (generation, phase, x, w, vacant_x) = (6, 7, 8, 20, 23);
    let (nan, far) = (f32::NAN.to_bits(), 1e30_f32.to_bits());
    for (index, word) in
        [(5, 2), (5, 4), (generation, 0), (phase, 9), (x, nan), (x, far), (w, 0), (vacant_x, 1)]
    {
        assert_eq!(with(index, word), SnapshotError::InvalidState, "word {index}");
    }
    assert_eq!(with(w, 0.995_f32.to_bits()), SnapshotError::InvalidState, "a drifted rotation");
    assert_eq!(ArrayBatch::<Leash, f32, 4>::empty().restore(FROZEN), Err(SnapshotError::Mismatch));
    let mut camera = Camera::new(&Follow::default()).unwrap();
    assert_eq!(camera.restore(FROZEN), Err(SnapshotError::TooManySlots { slots: 3 }));
}

#[test]
fn a_small_buffer_is_left_alone_and_the_end_of_a_large_one_is_ignored() {
    let (mut batch, _) = three_walkers();
    let (needed, mut buffer) = (batch.snapshot_size(), [0xaa; 1000]);
    let error = batch.save(&mut buffer[..needed - 1]);
    assert_eq!((error, buffer), (Err(SnapshotError::BufferTooSmall { needed }), [0xaa; 1000]));
    assert_eq!(batch.save(&mut buffer[1..]), Ok(needed));
    assert_eq!(batch.restore(&buffer[1..]), Ok(needed));
}

#[test]
fn the_frozen_sample_still_restores() {
    let mut batch = Followers::empty();
    assert_eq!(batch.restore(FROZEN), Ok(FROZEN.len()));
    let ids = [1 << 32, 2 << 32 | 2].map(CameraId::from_bits);
    assert!(batch.ids().eq(ids));
    ids.iter().for_each(|&id| batch.set_config(id, &Follow::default()).unwrap());

    let positions = ids.map(|id| batch.shot(id).unwrap().pose.position);
    assert_eq!(positions, [vec3(1.0, 2.0, 9.0), vec3(-4.0, 5.5, 8.0)]);
    assert_eq!(saved(&batch), FROZEN);
    let mut shots = [viewrig::Shot::default(); 3];
    batch.step(0.02, &[Vec3::ZERO; 3], &mut shots).unwrap();
    assert_eq!(shots.map(|shot| shot.cut), [false, false, true]);
}
