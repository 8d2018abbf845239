//! A rig whose state gains a field, and the snapshots from before it did.

use std::marker::PhantomData;

use viewrig::lane::{F32x4, Lane};
use viewrig::rig::SavedState;
use viewrig::snapshot::SnapshotError;
use viewrig::{ArrayBatch, Assets, Camera, ConfigError, Lens, Pose, Quat, Rig, Shot, Status};
use viewrig::{Vec3, vec3};

/// One rig as two releases have it. Each stands as high as it has travelled, and the second also
/// rises by a tenth of the time that it has run.
#[derive(Clone, Default)]
struct Odometer<V>(PhantomData<V>);
#[derive(Clone, Default)]
struct First;
#[derive(Clone, Default)]
struct Second;

type Old<L> = (Vec3<L>, L);
type New<L> = (L, Vec3<L>, L);

macro_rules! odometer {
    ($release:ty, $state:ident, $as_new:expr, $from_new:expr; $($more:item)*) => {
        impl Rig for Odometer<$release> {
            const NAME: &'static str = "odometer";
            type Params<L: Lane> = L;
            type State<L: Lane> = $state<L>;
            type Input<L: Lane> = Vec3<L>;
            $($more)*

            fn prepare(&self) -> Result<f32, ConfigError> {
                Ok(0.0)
            }

            fn start(_: &f32) -> $state<f32> {
                Default::default()
            }

            fn settle<L: Lane>(_: &L, state: &mut $state<L>, at: &Vec3<L>, _: &dyn Assets) -> Status<L> {
                *state = $from_new((L::ZERO, *at, L::ZERO));
                Status::OK
            }

            fn step<L: Lane>(
                _: &L, state: &mut $state<L>, at: &Vec3<L>, dt: f32, _: &dyn Assets,
            ) -> Status<L> {
                let (age, last, way): New<L> = $as_new(*state);
                *state = $from_new((age + dt, *at, way + (*at - last).length()));
                Status::OK
            }

            fn shot<L: Lane>(_: &L, state: &$state<L>) -> Shot<L> {
                let (age, at, way): New<L> = $as_new(*state);
                let eye = at + vec3(L::ZERO, way + age * 0.1, L::ONE);
                Shot::new(Pose::new(eye, Quat::IDENTITY), Lens::default(), at)
            }

            fn teleport<L: Lane>(_: &L, _: &mut $state<L>, _: Vec3<L>) {}
        }
    };
}

odometer!(First, Old, |(at, way)| (Lane::ZERO, at, way), |(_, at, way)| (at, way););
odometer! {
    Second, New, |state| state, |state| state;
    const STATE_VERSION: u32 = 2;

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<New<f32>> {
        saved.read().map(|(at, way): Old<f32>| (0.0, at, way))
    }
}

const OLD: Odometer<First> = Odometer(PhantomData);
const NEW: Odometer<Second> = Odometer(PhantomData);
/// Three metres are walked before the save, and four in the second after it.
const WALK: [Vec3; 3] = [vec3(0.0, 0.0, 0.0), vec3(3.0, 0.0, 0.0), vec3(3.0, 0.0, 4.0)];
const EYE: Vec3 = vec3(3.0, 7.1, 5.0);

#[test]
fn a_camera_goes_on_from_an_older_state_and_refuses_a_newer_one() {
    let (mut old, mut new) = (Camera::new(&OLD).unwrap(), Camera::new(&NEW).unwrap());
    let mut bytes = [0; 128];
    WALK[..2].iter().for_each(|at| _ = old.step(1.0, at));
    let size = old.save(&mut bytes).unwrap();
    assert_eq!(new.restore(&bytes), Ok(size));
    assert_eq!(new.step(1.0, &WALK[2]).0.pose.position, EYE);

    assert_eq!(new.save(&mut bytes), Ok(size + 4));
    assert_eq!(old.restore(&bytes), Err(SnapshotError::Newer { version: 2 }));
    let mut again = Camera::new(&NEW).unwrap();
    again.restore(&bytes).unwrap();
    assert_eq!(again.shot(), new.shot());
}

#[test]
fn a_batch_upgrades_each_slot_and_passes_over_the_vacant_ones() {
    let mut old = ArrayBatch::<_, F32x4, 1>::empty();
    let ids = [(); 3].map(|()| old.add(&OLD).unwrap());
    old.remove(ids[1]).unwrap();
    WALK[..2].iter().for_each(|&at| _ = old.step(1.0, &[at; 3], ()).unwrap());
    let mut bytes = [0; 256];
    old.save(&mut bytes).unwrap();

    let mut new = ArrayBatch::<_, F32x4, 1>::empty();
    new.restore(&bytes).unwrap();
    assert!(new.unconfigured().eq([ids[0], ids[2]]));
    [ids[0], ids[2]].iter().for_each(|&id| new.set_config(id, &NEW).unwrap());
    new.step(1.0, &[WALK[2]; 3], ()).unwrap();
    assert_eq!([ids[0], ids[2]].map(|id| new.shot(id).unwrap().pose.position), [EYE; 2]);
}

#[test]
fn a_batch_upgrades_the_slots_that_were_saved_as_rows() {
    let mut old = ArrayBatch::<_, F32x4, 5>::empty();
    let ids = [(); 18].map(|()| old.add(&OLD).unwrap());
    old.remove(ids[5]).unwrap();
    WALK[..2].iter().for_each(|&at| _ = old.step(1.0, &[at; 18], ()).unwrap());
    let mut bytes = [0; 512];
    let size = old.save(&mut bytes).unwrap();

    let mut new = ArrayBatch::<_, F32x4, 5>::empty();
    assert_eq!((new.restore(&bytes), new.len()), (Ok(size), 17));
    Vec::from_iter(new.ids()).into_iter().for_each(|id| new.set_config(id, &NEW).unwrap());
    new.step(1.0, &[WALK[2]; 18], ()).unwrap();
    assert!(new.ids().all(|id| new.shot(id).unwrap().pose.position == EYE));
}

#[cfg(feature = "director")]
#[test]
fn a_director_upgrades_its_live_cameras() {
    use viewrig::director::{Director, Frame, Settings};

    let (mut old, mut new) = (Director::new(), Director::new());
    old.add_camera("main", &OLD, Settings::default()).unwrap();
    new.add_camera("main", &NEW, Settings::default()).unwrap();
    old.start("main").unwrap();
    WALK[..2].iter().for_each(|&at| _ = old.step(&Frame::new(1.0, at)));
    let mut bytes = [0; 4096];
    old.save(&mut bytes).unwrap();
    new.restore(&bytes).unwrap();
    assert_eq!(new.step(&Frame::new(1.0, WALK[2])).0.pose.position, EYE);
    new.save(&mut bytes).unwrap();
    assert_eq!(old.restore(&bytes), Err(SnapshotError::Newer { version: 2 }));
}
