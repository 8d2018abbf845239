//! A batch with effects equals a camera and a chain for each slot, through any calls and rewinds.

use viewrig::effect::{
    Answers, Bounds, Collision, Confiner, EffectBatch, Effects, Impulse, Shake, Sweep,
};
use viewrig::lane::F32x4;
use viewrig::rig::Follow;
use viewrig::selftest::kit::{FuzzRng, Seeded};
use viewrig::{Camera, CameraId, Shot, Status, Vec3, VecBatch, vec3};

use super::{assert_sound_shot, bits};

/// A group of rows in a snapshot, a whole block more, and part of one.
const SLOTS: usize = 22;

type Room<R> = VecBatch<R, F32x4>;
type Crowd =
    EffectBatch<Room<Follow>, (Room<Collision>, Room<Shake>, Room<Bounds>, Room<Confiner>)>;
type Singles = [Option<(CameraId, Camera<Follow>, Effects)>; SLOTS];

fn crowd() -> Crowd {
    fn room<R: Seeded>() -> Room<R> {
        Room::with_capacity(SLOTS)
    }
    Crowd::new(room(), (room(), room(), room(), room())).unwrap()
}

/// Each effect, or now and then not. Few have the two that cost most.
fn configs(rng: &mut FuzzRng<'_>, effects: &mut [&mut Effects]) {
    fn maybe<E: Seeded>(rng: &mut FuzzRng<'_>, in_eight: usize) -> Option<E> {
        let config = E::config(rng);
        (rng.below(8) < in_eight && config.prepare().is_ok()).then_some(config)
    }
    let (bounds, confiner) = (maybe(rng, 2), maybe(rng, 1));
    let (shake, collision) = (maybe(rng, 7), maybe(rng, 7));
    for effects in effects {
        effects.set_bounds(bounds.as_ref()).unwrap();
        effects.set_confiner(confiner.as_ref()).unwrap();
        effects.set_shake(shake.as_ref()).unwrap();
        effects.set_collision(collision.as_ref()).unwrap();
    }
}

fn add(rng: &mut FuzzRng<'_>, crowd: &mut Crowd, singles: &mut Singles) {
    let Some(slot) = singles.iter().position(Option::is_none) else { return };
    let (config, mut effects) =
        (Follow::default().arm(rng.offset(6.0).limited(20.0)), Effects::new());
    configs(rng, &mut [&mut effects]);
    singles[slot] =
        Some((crowd.add(&config, &effects).unwrap(), Camera::new(&config).unwrap(), effects));
}

fn has_no_stage(effects: &Effects) -> bool {
    effects.snapshot_size() == Effects::new().snapshot_size()
}

fn is_settling(camera: &Camera<Follow>) -> bool {
    let mut settling = *camera;
    settling.settle();
    settling.state_hash() == camera.state_hash()
}

fn change(rng: &mut FuzzRng<'_>, crowd: &mut Crowd, singles: &mut Singles) {
    let slot = rng.below(SLOTS);
    let Some((id, camera, effects)) = &mut singles[slot] else { return add(rng, crowd, singles) };
    match rng.below(8) {
        0 => {
            crowd.remove(*id).unwrap();
            singles[slot] = None;
        }
        1 => {
            let mut new = Effects::new();
            if has_no_stage(effects) && is_settling(camera) {
                *effects = new;
            }
            configs(rng, &mut [&mut new, effects]);
            crowd.set_effects(*id, &new).unwrap();
        }
        2 => {
            crowd.settle(*id).unwrap();
            camera.settle();
            effects.settle();
        }
        3 => {
            let delta = rng.offset(5.0).limited(50.0);
            assert_eq!(
                crowd.teleport(*id, delta),
                camera.teleport(delta).and(effects.teleport(delta))
            );
        }
        _ => {
            let blast =
                Impulse::default().position(camera.shot().target).decay(rng.between(0.0, 0.4));
            assert_eq!(crowd.add_impulse(*id, &blast), effects.add_impulse(&blast));
        }
    }
}

/// A stand-in for physics, whose answer depends on the slot and on all of the sweep.
fn cast(slot: usize, sweep: &Sweep) -> Option<f32> {
    let mixed = bits(sweep)
        .into_iter()
        .fold(slot as u32, |sum, word| (sum ^ word).wrapping_mul(0x9e37_79b1));
    (mixed >> 29 < 3).then_some(sweep.length * (mixed >> 29) as f32 * 0.4)
}

/// Gives whether the two can go on alike. If one effect takes a shot out of the range of the next, a
/// chain holds all its stages, and a batch only that one.
fn step(
    rng: &mut FuzzRng<'_>,
    crowd: &mut Crowd,
    singles: &mut Singles,
    frame: usize,
    is_anchored: bool,
) -> bool {
    let heroes: [Vec3; SLOTS] =
        std::array::from_fn(|slot| vec3(frame as f32 * 0.1, 1.5, slot as f32));
    let targets = heroes.map(|hero| if rng.below(50) == 0 { hero * f32::NAN } else { hero });
    let (dt, mut physics) = (rng.between(0.005, 0.04), cast);
    let answers = if is_anchored {
        Answers::anchored(&heroes, &mut physics)
    } else {
        Answers::swept(&mut physics)
    };
    let (mut shots, mut statuses) = ([Shot::default(); SLOTS], [Status::OK; SLOTS]);
    let flags = crowd.step(dt, &targets, answers, (&mut shots, &mut statuses)).unwrap();

    let mut all = Status::OK;
    for (slot, single) in singles.iter_mut().enumerate() {
        let mut alone = (Shot::default(), Status::VACANT);
        if let Some((_, camera, effects)) = single {
            let (shot, own) = camera.step(dt, &targets[slot]);
            alone = match is_anchored {
                true => effects.step_anchored(dt, &shot, heroes[slot], |it| cast(slot, it)),
                false => effects.step(dt, &shot, |it| cast(slot, it)),
            };
            if alone.1.contains(Status::INPUT_REJECTED) {
                assert!(statuses[slot].contains(Status::INPUT_REJECTED), "on frame {frame}");
                assert_sound_shot(&shots[slot], &frame);
                return false;
            }
            // A chain cleans a shot even with no stage, and a batch leaves that one as it is.
            if has_no_stage(effects) {
                alone.0 = shot;
            }
            alone.1 |= own;
            all |= alone.1;
        }
        let batched = (shots[slot], statuses[slot]);
        assert_eq!(bits(&batched), bits(&alone), "{batched:?} is not {alone:?}, on frame {frame}");
    }
    assert_eq!(flags, all);
    true
}

pub fn check(rng: &mut FuzzRng<'_>) {
    let (mut crowd, mut kept, mut singles) = (crowd(), crowd(), [None; SLOTS]);
    (0..SLOTS).for_each(|_| add(rng, &mut crowd, &mut singles));
    let (mut then, mut bytes, is_anchored) = (None, vec![0; crowd.snapshot_size()], rng.flip());
    for frame in 0..48 {
        if !step(rng, &mut crowd, &mut singles, frame, is_anchored) {
            return;
        }
        match (rng.below(12), &then) {
            (0, _) => {
                kept.copy_from(&crowd).unwrap();
                then = Some((singles, crowd.save(&mut bytes).unwrap(), crowd.state_hash()));
            }
            (choice @ (1 | 2), Some((before, size, hash))) => {
                if choice == 1 {
                    assert_eq!((crowd.restore(&bytes), crowd.state_hash()), (Ok(*size), *hash));
                }
                // A copy puts back the configs too.
                crowd.copy_from(&kept).unwrap();
                assert_eq!((crowd.state_hash(), crowd.unconfigured().next()), (*hash, None));
                singles = *before;
            }
            _ => change(rng, &mut crowd, &mut singles),
        }
        assert!(crowd.rigs().ids().eq(singles.iter().flatten().map(|single| single.0)));
    }
}
