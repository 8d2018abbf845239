//! A batch equals single cameras through any calls and rewinds, whatever its other lanes hold.
//!
//! The single cameras run with flush-to-zero set, and the batch without.

use viewrig::lane::F32x4;
use viewrig::selftest::kit::{
    Event, Frame, FuzzRng, SLOTS, Script, Seeded, SliceBatch, with_batch,
};
use viewrig::{Assets, Camera, CameraId, Error, Shot, Status, snapshot};

use super::snapshot::slots_of;
use super::{Check, RigProperty, assert_sound_shot, bits, each_check, flushing};

const EVENTS: usize = 96;

/// The name of each rig, and its check.
pub fn checks() -> Vec<(&'static str, Check)> {
    let mut checks = each_check::<EqualsSingles>();
    checks.push(("effects", super::effect_batch::check));
    checks
}

struct EqualsSingles;

impl RigProperty for EqualsSingles {
    fn check<R: Seeded>(rng: &mut FuzzRng<'_>) {
        R::with_assets(&mut |assets| {
            with_batch::<R, F32x4>(&mut |batch| play(Script::new(rng.clone()), batch, assets));
        });
    }
}

#[derive(Clone)]
struct Single<R: Seeded> {
    id: CameraId,
    camera: Camera<R>,
    config: R,
}

type Singles<R> = [Option<Single<R>>; SLOTS];

fn play<R: Seeded>(
    mut script: Script<'_, R>,
    batch: &mut SliceBatch<'_, R, F32x4>,
    assets: &dyn Assets,
) {
    let mut singles: Singles<R> = [const { None }; SLOTS];
    let (mut bytes, mut saved) = (vec![0; snapshot::size::<R>(SLOTS)], None);
    // The slots whose config the caller must put back after a rewind.
    let mut changed = [false; SLOTS];
    let mut frame = Frame::BLANK;
    for _ in 0..EVENTS {
        let event = script.event();
        let result = script.apply(&event, batch, assets, &mut frame);
        assert_eq!(result, flushing(|| mirror(&event, &mut singles, batch)), "{event:?}");
        match event {
            Event::Step(dt) => compare(&script, dt, &frame, batch, &mut singles, assets),
            Event::Configure(slot, _) => changed[slot] = true,
            Event::ShiftOrigin(_) => changed = [true; SLOTS],
            _ => {}
        }

        match (script.rng.below(32), &saved) {
            (1, _) => {
                // A shift may have moved a position in a config, which this test cannot follow.
                for single in singles.iter_mut().flatten() {
                    single.camera.set_config(&single.config).unwrap();
                    batch.set_config(single.id, &single.config).unwrap();
                }
                let (size, room) = (batch.save(&mut bytes).unwrap(), batch.snapshot_size());
                assert!(size == room || (R::IS_TRIMMED && size < room));
                (saved, changed) = (Some((singles.clone(), batch.state_hash())), [false; SLOTS]);
            }
            (2, Some((then, hash))) => {
                batch.restore(&bytes).unwrap_or_else(|error| panic!("{}: {error}", R::NAME));
                assert_eq!(batch.state_hash(), *hash);
                singles = then.clone();
                for Single { id, config, .. } in singles.iter().flatten() {
                    if changed[id.slot()] || batch.needs_config(*id) {
                        batch.set_config(*id, config).unwrap();
                    }
                }
            }
            _ => {}
        }
        assert!(batch.ids().eq(singles.iter().flatten().map(|single| single.id)));
        assert_eq!(batch.len(), singles.iter().flatten().count());
    }
}

/// Does to the single cameras what the event did to the batch, other than a step.
fn mirror<R: Seeded>(
    event: &Event<R>,
    singles: &mut Singles<R>,
    batch: &SliceBatch<'_, R, F32x4>,
) -> Result<(), Error> {
    fn occupant<T>(slot: &mut Option<T>) -> Result<&mut T, Error> {
        slot.as_mut().ok_or(Error::UnknownCamera)
    }
    match event {
        Event::Add(config) => {
            let camera = Camera::new(config)?;
            let slot = singles.iter().position(Option::is_none).ok_or(Error::Full)?;
            let id = batch.id_at(slot).expect("a new camera takes the lowest free slot");
            singles[slot] = Some(Single { id, camera, config: config.clone() });
        }
        Event::Remove(slot) => _ = singles[*slot].take().ok_or(Error::UnknownCamera)?,
        Event::Configure(slot, config) => {
            let single = occupant(&mut singles[*slot])?;
            single.camera.set_config(config)?;
            single.config = config.clone();
        }
        Event::Settle(slot) => occupant(&mut singles[*slot])?.camera.settle(),
        Event::Teleport(slot, delta) => occupant(&mut singles[*slot])?.camera.teleport(*delta)?,
        Event::ShiftOrigin(origin) => {
            let mut shifted = singles.clone();
            let mut cameras = shifted.iter_mut().flatten().map(|single| &mut single.camera);
            cameras.try_for_each(|camera| camera.shift_origin(*origin))?;
            // An empty batch refuses a bad move too.
            if ![origin.x, origin.y, origin.z].iter().all(|along| along.abs() <= 2e6) {
                return Err(Error::OutOfRange);
            }
            *singles = shifted;
        }
        Event::Step(_) => {}
    }
    Ok(())
}

fn compare<R: Seeded>(
    script: &Script<'_, R>,
    dt: f32,
    frame: &Frame,
    batch: &SliceBatch<'_, R, F32x4>,
    singles: &mut Singles<R>,
    assets: &dyn Assets,
) {
    let mut all = vec![0; batch.snapshot_size()];
    batch.save(&mut all).unwrap();
    let all = slots_of(&all, R::IS_TRIMMED);
    for (slot, single) in singles.iter_mut().enumerate().take(batch.slots()) {
        let batched = (frame.shots[slot], frame.statuses[slot]);
        let Some(Single { camera, config, .. }) = single else {
            assert_eq!(batched, (Shot::default(), Status::VACANT));
            continue;
        };
        let before = camera.shot();
        let alone = flushing(|| camera.step_with(assets, dt, &script.inputs[slot]));
        let case = (&*config, dt, before, alone.1);
        assert_eq!(bits(&batched), bits(&alone), "{batched:?} is not {alone:?}, for {case:?}");
        assert_sound_shot(&alone.0, &case);
        if alone.1.contains(Status::INPUT_REJECTED) {
            assert_eq!(bits(&alone.0), bits(&before), "bad input moved {case:?}");
        }

        let mut bytes = vec![0; camera.snapshot_size()];
        let size = camera.save(&mut bytes).unwrap();
        assert_eq!(
            all[slot][1..],
            slots_of(&bytes, R::IS_TRIMMED)[0][1..],
            "the state of {case:?}"
        );
        let restored = { *camera }.restore(&bytes);
        assert_eq!(restored, Ok(size), "a step to {:?} from {case:?}", alone.0);
    }
}
