//! A batch with effects, against a batch of each. `properties` holds it to single cameras.

use common::{DT, allocations_during, bits};
use viewrig::batch::InAxes;
use viewrig::effect::{Answers, Bounds, Collision, EffectBatch, Effects, Impulse, Shake, Sweep};
use viewrig::lane::{F32x4, Lane};
use viewrig::rig::Follow;
use viewrig::view::Axes;
use viewrig::{Assets, ConfigError, Error, Pose, Rig, Shot, Status, Vec3, VecBatch, vec3};

use super::{COUNT, targets};

type Room<R> = VecBatch<R, F32x4>;
type Crowd = EffectBatch<Room<Follow>, (Room<Shake>, Room<Collision>)>;

fn shake(slot: usize) -> Shake {
    Shake::default().seed(slot as u32)
}

fn room<R: Rig>(count: usize, config: impl Fn(usize) -> R) -> Room<R> {
    let mut batch = Room::with_capacity(COUNT);
    (0..count).for_each(|slot| _ = batch.add(&config(slot)).unwrap());
    batch
}

fn crowd() -> Crowd {
    // It clears what it is given.
    let rooms = (room(2, shake), room(0, |_| Collision::default()));
    let mut crowd = Crowd::new(room(1, |_| Follow::default()), rooms).unwrap();
    for slot in 0..COUNT {
        let effects = Effects::new().shake(&shake(slot)).unwrap().collision(&Collision::default());
        crowd.add(&Follow::default(), &effects.unwrap()).unwrap();
    }
    crowd
}

/// A wall that is in the way of some cameras on some frames, and at times touches their targets.
fn hit(sweep: &Sweep, slot: usize, frame: usize) -> f32 {
    [0.0, 0.3, 0.6].get((slot + frame / 5) % 7).map_or(f32::INFINITY, |share| sweep.length * share)
}

#[test]
fn late_answers_in_a_game_s_axes_give_the_bits_of_a_batch_of_each() {
    let (axes, mut crowd) = (Axes::UNREAL, crowd());
    let (mut rigs, mut shakes) = (room(COUNT, |_| Follow::default()), room(COUNT, shake));
    let mut collisions = room(COUNT, |_| Collision::default());
    let [mut wanted, mut shaken, mut shots] = [[Shot::default(); COUNT]; 3];
    let ([mut asked, mut sweeps], mut hits) =
        ([[Sweep::default(); COUNT]; 2], [f32::INFINITY; COUNT]);
    let (mut poses, mut flags, mut shift) =
        ([Pose::IDENTITY; COUNT], Status::OK, vec3(0.0, 0.0, 0.0));
    for frame in 0..60 {
        let (id, blast) = (rigs.id_at(frame % COUNT).unwrap(), Impulse::default());
        assert_eq!(crowd.add_impulse(id, &blast), shakes.add_impulse(id, &blast));
        if frame == 30 {
            shift = vec3(20.0, 0.0, -7.0);
            let each = rigs.shift_origin(shift).and(shakes.shift_origin(shift));
            assert_eq!(crowd.shift_origin(shift), each.and(collisions.shift_origin(shift)));
        }
        let given: Vec<_> =
            targets(COUNT, frame).iter().map(|it| axes.export(*it - shift)).collect();
        let allocations = allocations_during(|| {
            let answers = Answers::late(&hits, &mut sweeps).in_axes(axes);
            flags |= crowd
                .step(DT, InAxes::new(axes, &given), answers, InAxes::new(axes, &mut poses))
                .unwrap();
        });

        rigs.step(DT, &Vec::from_iter(given.iter().map(|it| axes.import(*it))), &mut wanted)
            .unwrap();
        shakes.step(DT, &wanted, &mut shaken).unwrap();
        collisions.step_late(DT, &shaken, &hits.map(|hit| hit / 100.0), &mut shots).unwrap();
        collisions.sweeps(&shaken, &mut asked).unwrap();
        assert_eq!(bits(&poses), bits(&shots.map(|shot| axes.pose_to_engine(shot.pose))));
        assert_eq!((bits(&sweeps), allocations), (bits(&axes.export(asked)), 0));
        assert_eq!(crowd.effects(id).unwrap().shot().pose, shots[id.slot()].pose);
        assert_eq!(crowd.watchers().nth(id.slot()), Some(shots[id.slot()].into()));
        hits = std::array::from_fn(|slot| hit(&sweeps[slot], slot, frame));
    }
    assert!(flags.contains(Status::PULLED_IN));
}

/// A user's rig that checks nothing: X is the lens's far plane, and Y leans the up.
struct Careless;

impl Rig for Careless {
    const NAME: &'static str = "careless";
    type Params<L: Lane> = [L; 0];
    type State<L: Lane> = Vec3<L>;
    type Input<L: Lane> = Vec3<L>;

    fn prepare(&self) -> Result<[f32; 0], ConfigError> {
        Ok([])
    }

    fn start(_: &[f32; 0]) -> Vec3 {
        Vec3::X
    }

    fn settle<L: Lane>(
        _: &[L; 0],
        state: &mut Vec3<L>,
        input: &Vec3<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        *state = *input;
        Status::OK
    }

    fn step<L: Lane>(
        params: &[L; 0],
        state: &mut Vec3<L>,
        input: &Vec3<L>,
        _: f32,
        assets: &dyn Assets,
    ) -> Status<L> {
        Self::settle(params, state, input, assets)
    }

    fn shot<L: Lane>(_: &[L; 0], state: &Vec3<L>) -> Shot<L> {
        let mut shot = Shot::<L>::default();
        (shot.lens.far, shot.up.x) = (state.x, state.y * 1e-6);
        shot
    }

    fn teleport<L: Lane>(_: &[L; 0], _: &mut Vec3<L>, _: Vec3<L>) {}
}

#[test]
fn a_lens_or_an_up_that_changes_is_checked_again() {
    let mut crowd = EffectBatch::new(room(0, |_| Careless), room(0, shake)).unwrap();
    let (mut rigs, mut shakes) = (room(4, |_| Careless), room(4, shake));
    for slot in 0..4 {
        crowd.add(&Careless, &Effects::new().shake(&shake(slot)).unwrap()).unwrap();
    }
    let (usual, behind, tiny) = (vec3(90.0, 0.0, 0.0), vec3(-1.0, 0.0, 0.0), vec3(50.0, 1e-4, 0.0));
    for odd in [usual, usual, behind, behind, tiny, tiny, usual] {
        let inputs = [usual, odd, usual, usual];
        let [mut wanted, mut apart, mut together] = [[Shot::default(); 4]; 3];
        let flags = crowd.step(DT, &inputs, Answers::default(), &mut together).unwrap();
        rigs.step(DT, &inputs, &mut wanted).unwrap();
        shakes.step(DT, &wanted, &mut apart).unwrap();
        assert_eq!(bits(&together), bits(&apart));
        assert_eq!(flags.contains(Status::INPUT_REJECTED), odd == behind);
    }
}

#[test]
fn an_effect_joins_with_no_cut_while_its_rig_waits_for_good_input() {
    let (mut crowd, mut shots) = (crowd(), [Shot::default(); COUNT]);
    let (id, shaken) = (crowd.rigs().id_at(0).unwrap(), Effects::new().shake(&shake(0)).unwrap());
    let lost = [Vec3::X * f32::NAN; COUNT];
    crowd.set_effects(id, &shaken).unwrap();
    crowd.step(DT, &lost, Answers::default(), &mut shots).unwrap();
    crowd.set_effects(id, &shaken.collision(&Collision::default()).unwrap()).unwrap();
    crowd.step(DT, &lost, Answers::default(), &mut shots).unwrap();
    assert!(!shots[0].cut);
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut crowd = crowd();
    let (id, hash) = (crowd.rigs().id_at(0).unwrap(), crowd.state_hash());
    let bounded = Effects::new().bounds(&Bounds::default()).unwrap();
    for refusal in
        [crowd.add(&Follow::default(), &bounded).map(drop), crowd.set_effects(id, &bounded)]
    {
        assert!(matches!(refusal, Err(Error::Config(error)) if error.field() == "bounds"));
    }
    let (given, mut sweeps, needed) = (targets(COUNT, 0), [Sweep::default(); COUNT], COUNT);
    let few_hits = crowd.step(DT, &given, Answers::late(&[0.0; 3], &mut sweeps), ());
    let few_sweeps = crowd.step(DT, &given, Answers::late(&[0.0; COUNT], &mut sweeps[1..]), ());
    assert_eq!(
        [few_hits, few_sweeps],
        [Err(Error::TooFewInputs { needed }), Err(Error::TooFewOutputs { needed })]
    );
    assert_eq!(crowd.teleport(id, vec3(f32::NAN, 0.0, 0.0)), Err(Error::OutOfRange));
    assert_eq!(crowd.state_hash(), hash);

    let small =
        Crowd::new(Room::with_capacity(32), (Room::with_capacity(32), Room::with_capacity(16)));
    let twice = EffectBatch::new(room(0, |_| Follow::default()), (room(0, shake), room(0, shake)));
    assert_eq!([small.unwrap_err().field(), twice.unwrap_err().field()], ["effects"; 2]);
}
