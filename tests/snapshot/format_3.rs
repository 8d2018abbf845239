//! Format 3, which has whole groups of slots as rows, and leaves out a shake's idle impulses.

use properties::snapshot::{checksum, forged, slots_of};
use viewrig::effect::{Answers, Collision, EffectBatch, Effects, Impulse, Shake};
use viewrig::lane::{F32x4, F32x8, F32x16, Lane};
use viewrig::rig::Follow;
use viewrig::snapshot::SnapshotError;
use viewrig::{Camera, CameraId, Pose, Shot, Status, VecBatch, vec3};

const FROZEN: &[u8] = include_bytes!("../frozen/effect-batch-v3.snapshot");
const SLOTS: usize = 18;

type Crowd =
    EffectBatch<VecBatch<Follow, F32x4>, (VecBatch<Shake, F32x4>, VecBatch<Collision, F32x4>)>;

fn effects(slot: usize) -> Effects {
    let effects = Effects::new().shake(&Shake::default().seed(slot as u32)).unwrap();
    if slot == 2 { effects } else { effects.collision(&Collision::default()).unwrap() }
}

fn empty() -> Crowd {
    Crowd::new(
        VecBatch::with_capacity(SLOTS),
        (VecBatch::with_capacity(SLOTS), VecBatch::with_capacity(SLOTS)),
    )
    .unwrap()
}

/// Cameras walk past a wall. One leaves, and two feel a blast.
fn walk(crowd: &mut Crowd, frame: u8) -> [Pose; SLOTS] {
    let id = |slot: u64| CameraId::from_bits(1 << 32 | slot);
    match frame {
        0 => (0..SLOTS).for_each(|slot| _ = crowd.add(&Follow::default(), &effects(slot)).unwrap()),
        4 => crowd.remove(id(5)).unwrap(),
        8 => [3, 17]
            .map(id)
            .into_iter()
            .for_each(|id| crowd.add_impulse(id, &Impulse::default()).unwrap()),
        _ => {}
    }
    let targets: [_; SLOTS] =
        std::array::from_fn(|slot| vec3(f32::from(frame) * 0.1, 1.5, slot as f32));
    let mut poses = [Pose::IDENTITY; SLOTS];
    crowd
        .step(0.02, &targets, Answers::swept(&mut |_, _| (frame < 10).then_some(2.0)), &mut poses)
        .unwrap();
    poses
}

fn walked() -> Crowd {
    let mut crowd = empty();
    (0..12).for_each(|frame| _ = walk(&mut crowd, frame));
    crowd
}

/// The head, the rigs, the shakes and the collisions.
fn parts(mut bytes: &[u8]) -> [&[u8]; 4] {
    [(); 4].map(|()| {
        let words = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        bytes.split_off(..4 * (words + 6)).unwrap()
    })
}

#[test]
fn the_sample_of_a_batch_with_effects_goes_on_with_its_pulls_and_its_blasts() {
    let (mut original, mut restored) = (walked(), empty());
    assert_eq!(restored.restore(FROZEN), Ok(FROZEN.len()));
    assert!(restored.unconfigured().eq(original.rigs().ids()));
    for id in original.rigs().ids() {
        restored.set_config(id, &Follow::default()).unwrap();
        assert!(restored.needs_config(id));
        restored.set_effects(id, &effects(id.slot())).unwrap();
    }
    for frame in 12..60 {
        for (a, b) in walk(&mut original, frame).into_iter().zip(walk(&mut restored, frame)) {
            assert!(
                (a.position - b.position).length() < 1e-4 && a.rotation.dot(b.rotation) > 0.999_999
            );
        }
    }
}

#[test]
fn every_width_reads_and_writes_the_same_bytes() {
    fn again<R: viewrig::Rig, L: Lane>(part: &[u8]) {
        let (mut batch, mut bytes) = (VecBatch::<R, L>::with_capacity(SLOTS), vec![0xaa; 20_000]);
        assert_eq!((batch.restore(part), batch.len()), (Ok(part.len()), SLOTS - 1));
        assert_eq!(batch.save(&mut bytes), Ok(part.len()));
        assert_eq!(bytes[..part.len()], *part);
        assert!(bytes[part.len()..batch.snapshot_size()].iter().all(|byte| *byte == 0));
        let words: Vec<_> = part.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        assert_eq!(batch.state_hash(), checksum(&words[..words.len() - 2]));
    }
    let [_, rigs, shakes, _] = parts(FROZEN);
    [again::<Follow, f32>, again::<Follow, F32x8>, again::<Follow, F32x16>]
        .iter()
        .for_each(|it| it(rigs));
    [again::<Shake, f32>, again::<Shake, F32x4>, again::<Shake, F32x16>]
        .iter()
        .for_each(|it| it(shakes));
    let targets = slots_of(rigs, false).into_iter().map(|words| f32::from_bits(words[4]));
    assert!(targets.eq((0..SLOTS).map(|slot| if slot == 5 { 0.0 } else { slot as f32 })));
}

#[test]
fn a_batch_of_many_slots_still_opens_in_format_1() {
    let [_, rigs, ..] = parts(FROZEN);
    let first_format = forged(rigs, |words| {
        words.splice(6.., slots_of(rigs, false).concat());
        (words[1], words[3]) = (1, words.len() as u32 - 4);
    });
    let (mut batch, mut bytes) = (VecBatch::<Follow, F32x4>::with_capacity(SLOTS), rigs.to_vec());
    batch.restore(&first_format).unwrap();
    batch.save(&mut bytes).unwrap();
    assert_eq!(bytes, rigs);
}

#[test]
fn an_idle_shake_takes_a_fifth_of_its_room_and_again_once_its_impulse_ends() {
    let (mut shake, mut bytes) = (Camera::new(&Shake::default()).unwrap(), [0; 1000]);
    let framing = viewrig::snapshot::size::<Shake>(0);
    let mut size_after = |shake: &mut Camera<Shake>, dt| {
        assert_eq!(shake.step(dt, &Shot::default()).1, Status::OK);
        shake.save(&mut bytes).unwrap() - framing
    };
    assert_eq!(size_after(&mut shake, 0.0), 132);
    shake.add_impulse(&Impulse::default()).unwrap();
    assert_eq!([0.1, 1.0].map(|dt| size_after(&mut shake, dt)), [132 + 64, 132]);
    assert_eq!(shake.snapshot_size() - framing, 132 + 8 * 64);
}

#[test]
fn a_damaged_part_is_refused_and_no_other_is_taken() {
    let mut crowd = walked();
    walk(&mut crowd, 12);
    let (hash, mut later) = (crowd.state_hash(), vec![0; crowd.snapshot_size()]);
    crowd.save(&mut later).unwrap();
    for bit in (0..FROZEN.len() * 8).step_by(101) {
        let mut bytes = FROZEN.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(crowd.restore(&bytes).is_err(), "bit {bit}");
    }
    let ([head, rigs, shakes, collisions], [.., stray]) = (parts(FROZEN), parts(&later));
    let bad = forged(collisions, |words| words[7 + 2 * 16 + 9] = f32::NAN.to_bits());
    for (last, error) in [
        (stray, SnapshotError::Corrupt),
        (&bad, SnapshotError::InvalidState),
        (&[], SnapshotError::Truncated),
    ] {
        assert_eq!(crowd.restore(&[head, rigs, shakes, last].concat()), Err(error));
    }
    assert_eq!(crowd.restore(rigs), Err(SnapshotError::Mismatch));
    assert_eq!(crowd.state_hash(), hash);
}
