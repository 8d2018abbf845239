//! Any bytes are either refused, with nothing changed, or give cameras that step soundly.

use viewrig::lane::F32x4;
use viewrig::selftest::kit::{Frame, FuzzRng, Script, Seeded, SliceBatch, with_batch};
use viewrig::{Camera, Shot};

use super::{Check, RigProperty, bits, each_check};

/// The checksum, as the manual gives it.
pub fn checksum(words: &[u32]) -> u64 {
    const K: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut words = words.to_vec();
    if let [_, 3, _, _, _, _, rows, rest @ ..] = &words[..]
        && let Some(rows) = rest.get(..16 * *rows as usize)
    {
        let mut sums = [0_u32; 32];
        for (place, word) in (0..16).cycle().zip(rows) {
            let mixed = word.wrapping_mul(0x9e37_79b1);
            sums[place] = sums[place].rotate_left(7).wrapping_add(mixed ^ mixed >> 15);
            sums[16 + place] = sums[16 + place].wrapping_add(sums[place]);
        }
        words.splice(7..7 + rows.len(), sums);
    }
    words.iter().fold(K, |hash, &word| (hash ^ u64::from(word)).wrapping_mul(K).rotate_left(29))
}

/// The words of each slot of a batch's snapshot, read as the manual says: its generation, its phase
/// and its whole state.
pub fn slots_of(bytes: &[u8], is_trimmed: bool) -> Vec<Vec<u32>> {
    let mut words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    let [_, version, _, _, layout, count] = [(); 6].map(|()| words.next().unwrap() as usize);
    let (whole, mut slots) = (2 + layout % (1 << 24), Vec::new());
    if version == 3 {
        words.next();
    }
    while slots.len() < count {
        let width = if version == 3 && count - slots.len() >= 16 { 16 } else { 1 };
        let mut row = || words.by_ref().take(width).collect::<Vec<_>>();
        let mut rows = vec![row(), row()];
        let used = if is_trimmed && version == 3 { row()[0] as usize } else { whole - 2 };
        rows.extend((0..used).map(|_| row()));
        rows.resize(whole, vec![0; width]);
        slots.extend((0..width).map(|place| rows.iter().map(|row| row[place]).collect()));
    }
    slots
}

/// A snapshot with its words edited, and a checksum that matches them.
pub fn forged(bytes: &[u8], edit: impl FnOnce(&mut Vec<u32>)) -> Vec<u8> {
    let (words, _) = bytes[..bytes.len() - 8].as_chunks();
    let mut words = words.iter().copied().map(u32::from_le_bytes).collect();
    edit(&mut words);
    words.iter().flat_map(|word| word.to_le_bytes()).chain(checksum(&words).to_le_bytes()).collect()
}

/// The name of each rig, and its check.
pub fn checks() -> Vec<(&'static str, Check)> {
    each_check::<RefusedOrSound>()
}

struct RefusedOrSound;

impl RigProperty for RefusedOrSound {
    fn check<R: Seeded>(rng: &mut FuzzRng<'_>) {
        R::with_assets(&mut |assets| {
            with_batch::<R, F32x4>(&mut |batch| {
                let (mut script, mut frame) = (Script::new(FuzzRng::new(rng.word())), Frame::BLANK);
                for _ in 0..rng.below(32) {
                    let event = script.event();
                    let _ = script.apply(&event, batch, assets, &mut frame);
                }
                let bytes = damaged(&saved(batch), rng);
                restore(batch, &bytes, &script);
                for _ in 0..16 {
                    let event = script.event();
                    let _ = script.apply(&event, batch, assets, &mut frame);
                    for id in batch.ids() {
                        assert_usable(&batch.shot(id).unwrap(), &(R::NAME, id, &event));
                    }
                }
            });
        });
    }
}

/// A forged state may hold a denormal, or a rotation as far from unit as a restore allows.
#[track_caller]
fn assert_usable(shot: &Shot, case: &dyn std::fmt::Debug) {
    let finite = bits(shot).into_iter().all(|word| f32::from_bits(word).is_finite());
    let drift = shot.pose.rotation.dot(shot.pose.rotation) - 1.0;
    assert!(finite && drift.abs() < 1e-3, "{shot:?} for {case:?}");
}

fn saved<R: Seeded>(batch: &SliceBatch<'_, R, F32x4>) -> Vec<u8> {
    let mut bytes = vec![0; batch.snapshot_size()];
    let size = batch.save(&mut bytes).unwrap();
    bytes[..size].to_vec()
}

fn damaged(good: &[u8], rng: &mut FuzzRng<'_>) -> Vec<u8> {
    let mut bytes = forged(good, |words| {
        for _ in 0..rng.below(4) {
            let place = rng.below(words.len());
            let far = rng.magnitude(1e-12, 1.1e8) * rng.pick([-1.0, 1.0]);
            let choices = [rng.word(), rng.word() % 18, rng.corrupted(far, 2).to_bits()];
            words[place] = rng.pick(choices);
        }
        if rng.rare(8) {
            words.resize(4 + rng.below(words.len() * 2), 0);
            words[3] = words.len() as u32 - 4;
        }
    });
    let place = rng.below(bytes.len());
    match rng.below(12) {
        1 => bytes.truncate(place),
        2 => bytes[place] ^= rng.word() as u8,
        3 => bytes.splice(place.., (0..rng.below(64)).map(|_| rng.word() as u8)).for_each(drop),
        _ => {}
    }
    bytes
}

fn restore<R: Seeded>(batch: &mut SliceBatch<'_, R, F32x4>, bytes: &[u8], script: &Script<'_, R>) {
    let before = saved(batch);
    let config = R::config(&mut script.rng.clone());
    if let Ok(mut camera) = Camera::new(&config) {
        let hash = camera.state_hash();
        match camera.restore(bytes) {
            Ok(_) => assert_usable(&camera.shot(), &config),
            Err(_) => assert_eq!(camera.state_hash(), hash),
        }
    }
    match batch.restore(bytes) {
        // An earlier layout of the state, which the twentieth byte names, is saved as today's.
        Ok(_) if bytes[19] < before[19] => {
            let upgraded = saved(batch);
            assert_eq!((upgraded[19], batch.restore(&upgraded)), (before[19], Ok(upgraded.len())));
            assert_eq!(saved(batch), upgraded, "one state has two snapshots");
        }
        Ok(size) => assert_eq!(saved(batch), bytes[..size], "one state has two snapshots"),
        Err(_) => assert!(saved(batch) == before && batch.unconfigured().next().is_none()),
    }
    assert_eq!(batch.len(), batch.ids().count());
}
