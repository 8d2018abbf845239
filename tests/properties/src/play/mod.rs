//! The whole stack as a game plays it: a director among walls, with a wandering hero, uneven frames
//! and rollbacks.

mod kinks;
mod pair;
mod setup;
mod world;

use common::bits;
use viewrig::director::{Director, External, Feed, Frame, Settings};
use viewrig::effect::Impulse;
use viewrig::rig::{CombatInput, DynamicInput, Follow, LeashInput, LockOnInput, OrbitInput};
use viewrig::select::{Shape, Weight};
use viewrig::selftest::kit::FuzzRng;
use viewrig::{Creature, Pose, Quat, Shot, Sphere, Spheres, Status, Vec3};

use crate::assert_sound_shot;
use kinks::{Watch, is_pushed};
use pair::Pair;
use setup::NAMES;
pub use setup::Repertoire;
use world::{DURATION, World};

/// A frame of the game: its time, its step, and a camera that a script starts or stops.
#[derive(Clone, Copy, Debug)]
struct Tick {
    time: f32,
    dt: f32,
    script: Option<(&'static str, bool)>,
    blast: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Answers {
    AtOnce,
    Late,
    /// There are no walls and no blasts, so all motion must be smooth.
    Open,
    /// At once, with no blasts, so only a wall may jolt the picture.
    Calm,
}

/// A frame's output, and whether a wall has pushed an eye.
type Played = ((Shot, Status), bool);

fn play(director: &mut Director, world: &World, tick: Tick, answers: Answers) -> Played {
    let Tick { time, dt, script, blast } = tick;
    match script {
        Some((name, true)) => director.start(name).unwrap(),
        Some((name, false)) => director.stop(name).unwrap(),
        None => {}
    }
    let (feet, chest, enemy) = (world.feet(time), world.chest(time), world.enemy(time));
    if blast && matches!(answers, Answers::AtOnce | Answers::Late) {
        _ = director.add_impulse(&Impulse::default().position(chest).translation(Vec3::X * 0.5));
    }
    let bodies = [chest, enemy].map(|center| Sphere::new(center, 0.6));
    let group = Spheres::<8>::from(bodies);
    let fight = DynamicInput::<7>::new(feet).creatures([Creature::new(1, bodies[1])]);
    let (orbit, lock_on) =
        (OrbitInput::new(feet).stick(world.stick(time)), LockOnInput::new(chest, enemy, 1));
    let combat = CombatInput::rigless(chest, 6.0);
    // Only a hero who is afloat tilts the leash, as the fixed plays have none.
    let tilt = if world.afloat { world.stick(time).y * dt } else { 0.0 };
    let leash = LeashInput::new(chest, 0.0).tilt(tilt);
    let feeds = [
        Feed::all(&leash),
        Feed::all(&group),
        Feed::all(&fight),
        Feed::all(&orbit),
        Feed::all(&lock_on),
        Feed::all(&combat),
        Feed::partner(&enemy),
    ];
    let mut frame = Frame::new(dt, chest).feet(feet).rotation(world.rotation(time)).feeds(&feeds);
    (frame.reference, frame.airborne) = (world.reference(time), world.is_airborne(time));
    let mut casts = Vec::new();
    let output = match answers {
        Answers::AtOnce | Answers::Calm => director.step_swept(&frame, |sweep| {
            let hit = world.cast(sweep);
            casts.push((*sweep, hit));
            hit
        }),
        Answers::Open => director.step_swept(&frame, |_| None),
        Answers::Late => {
            let output = director.step_late(&frame);
            let hits = director.sweeps().map(|sweep| world.cast(&sweep).unwrap_or(f32::INFINITY));
            director.answer(&hits.collect::<Vec<_>>()).unwrap();
            output
        }
    };
    let shots = director.live().filter_map(|it| it.output()).chain([output]);
    (output, is_pushed(&casts, &Vec::from_iter(shots.map(|it| it.0.pose.position))))
}

/// Plays frames that turn out to be wrong, with a piece of level that streams in and out again.
fn mispredict(director: &mut Director, world: &World, ticks: &[Tick], answers: Answers) {
    director.add_camera("streamed", &Follow::default(), Settings::default().priority(1)).unwrap();
    let everywhere = Shape::between(Vec3::from([-99.0; 3]), Vec3::from([99.0; 3]));
    director.set_zone("streamed", everywhere, &[("streamed", Weight::Alone)]).unwrap();
    ticks.iter().rev().take(3).for_each(|&tick| _ = play(director, world, tick, answers));
    director.shift_origin(Vec3::X * 77.7).unwrap();
    director.remove_zone("streamed").unwrap();
    director.remove_camera("streamed").unwrap();
}

/// Blends between two cameras' shots, in the world as it is and in one that is turned.
struct Turned {
    turn: Quat,
    directors: [Director; 2],
}

impl Turned {
    fn new(rng: &mut FuzzRng<'_>) -> Self {
        let [yaw, pitch, roll] = [(); 3].map(|()| rng.between(-3.15, 3.15));
        let settings = Settings::default().blend_in(setup::blend(rng));
        let directors = [(); 2].map(|()| {
            let mut director = Director::new();
            director.add_camera("from", &External, settings).unwrap();
            director.add_camera("to", &External, settings).unwrap();
            director
        });
        Self { turn: Quat::from_yaw_pitch_roll(yaw, pitch, roll).normalized(), directors }
    }

    fn apply(&self, mut shot: Shot) -> Shot {
        shot.pose = Pose::new(self.turn * shot.pose.position, self.turn * shot.pose.rotation);
        (shot.target, shot.up) = (self.turn * shot.target, self.turn * shot.up);
        shot
    }

    /// How far the turned world's blend is from the turned blend, in metres and radians.
    fn gap(&mut self, tick: Tick, shots: [Shot; 2]) -> f32 {
        let (turned, mut fragile) = (shots.map(|shot| self.apply(shot)), false);
        let mut worlds = self.directors.iter_mut().zip([shots, turned]).map(|(director, shots)| {
            let ids = ["from", "to"].map(|name| director.camera(name).unwrap().id());
            director.submit(ids[(tick.time / 2.5) as usize % 2], None).unwrap();
            let feeds = [Feed::to(ids[0], &shots[0]), Feed::to(ids[1], &shots[1])];
            let (shot, status) = director.step(&Frame::new(tick.dt, Vec3::ZERO).feeds(&feeds));
            // Near the vertical or half a turn apart, rounding may pick the other way round.
            fragile |= status.contains(Status::FRAGILE_BLEND);
            shot
        });
        let (plain, turned) = (worlds.next().unwrap(), worlds.next().unwrap());
        let (a, b) = (self.apply(plain).pose, turned.pose);
        let gap = (a.position - b.position).length() + (a.rotation.up() - b.rotation.up()).length();
        if fragile { 0.0 } else { gap }
    }
}

/// What a play has met, so that a test can tell that it met enough.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub pulled_in: u32,
    pub blending: u32,
    pub rollbacks: u32,
    /// Frames that kink, but were forced to or had built up to it.
    pub kinks: u32,
    pub frames: u32,
    /// Frames among walls that were held to have no kink.
    pub smooth_among_walls: u32,
    /// Frames on which a screen for two was split.
    pub parted: u32,
}

pub fn check(rng: &mut FuzzRng<'_>, repertoire: Repertoire) -> Tally {
    let (mut world, seed) = (World::new(rng), rng.word());
    world.afloat = repertoire == Repertoire::Whole && seed % 3 == 0;
    world.hops = repertoire == Repertoire::Whole && seed % 5 == 0;
    let [mut straight, mut rewound, mut open, mut calm] =
        [(); 4].map(|()| setup::director(&mut FuzzRng::typical(seed), repertoire));
    let answers = rng.pick([Answers::AtOnce, Answers::AtOnce, Answers::Late]);
    let (mut turned, mut tally) = (Turned::new(rng), Tally::default());
    let (mut ticks, mut outputs) = (Vec::<Tick>::new(), Vec::new());
    let (mut in_the_open, mut among_walls) = (Watch::default(), Watch::default());
    let mut pair = (repertoire == Repertoire::Whole && seed % 4 == 0)
        .then(|| Pair::new(&mut FuzzRng::typical(!seed)));
    let mut saved = (0, vec![0; rewound.max_snapshot_size()]);
    rewound.save(&mut saved.1).unwrap();

    while ticks.last().is_none_or(|tick| tick.time < DURATION) {
        let dt = rng.pick([1.0 / 60.0, 1.0 / 60.0, 1.0 / 120.0, 1.0 / 30.0]);
        let script = (rng.below(70) == 1).then(|| (NAMES[1 + rng.below(4)], rng.flip()));
        let time = ticks.last().map_or(0.0, |tick| tick.time) + dt;
        let tick = Tick { time, dt, script, blast: rng.below(100) == 1 };
        let case = |director: &Director| {
            let live = director.live().map(|it| {
                let Settings { overlay, hand_over, level_effects, .. } = it.settings();
                let (own, status) = (it.effects().is_some(), it.output().unwrap().1);
                let (rig, weight) = (it.rig(), it.weight());
                format!("\n{rig} at {weight}: {status}, {hand_over:?}, overlay {overlay}, own effects {own}, level's {level_effects}")
            });
            format!("{tick:?}{}", live.collect::<String>())
        };

        let output @ (shot, status) = play(&mut straight, &world, tick, answers).0;
        assert_sound_shot(&shot, &tick);
        let is_outside = answers == Answers::Late || world.clearance(shot.pose.position) > 0.0;
        assert!(is_outside, "the eye is inside, at {shot:?}, {status}: {}", case(&straight));
        tally.pulled_in += u32::from(status.contains(Status::PULLED_IN));
        tally.frames += 1;
        tally.blending += u32::from(straight.live().count() > 1);

        let ((free, flags), _) = play(&mut open, &world, tick, Answers::Open);
        if let Some(kink) = in_the_open.see((free, flags), tick, world.chest(time), false) {
            panic!("a kink of {kink}, with {flags}: {}", case(&open));
        }
        // Collision's plain easing starts with a corner, and only the whole repertoire has its spring.
        if repertoire == Repertoire::Whole {
            let (walled, pushed) = play(&mut calm, &world, tick, Answers::Calm);
            if let Some(kink) = among_walls.see(walled, tick, world.chest(time), pushed) {
                panic!("a kink of {kink} among walls, with {}: {}", walled.1, case(&calm));
            }
        }
        pair.iter_mut().for_each(|pair| pair.check(&world, tick));
        let mut behind = Shot::default();
        (behind.pose.position, behind.target) =
            (world.chest(time) + Vec3::Z * 5.0, world.chest(time));
        let gap = turned.gap(tick, [behind, free]);
        assert!(
            gap < 0.02,
            "a blend is {gap} off in a world turned by {:?}: {tick:?}",
            turned.turn
        );

        ticks.push(tick);
        outputs.push(bits(&output));
        assert_eq!(bits(&play(&mut rewound, &world, tick, answers).0), bits(&output), "{tick:?}");
        if ticks.len() - saved.0 >= 8 && rng.below(4) == 0 {
            if rng.below(3) == 0 {
                mispredict(&mut rewound, &world, &ticks, answers);
                rewound.restore(&saved.1).unwrap();
                for (&tick, wanted) in ticks.iter().zip(&outputs).skip(saved.0) {
                    assert_eq!(
                        &bits(&play(&mut rewound, &world, tick, answers).0),
                        wanted,
                        "{tick:?}"
                    );
                }
                assert_eq!(rewound.state_hash(), straight.state_hash(), "{tick:?}");
                tally.rollbacks += 1;
            }
            // The peer's snapshot serves as well as its own.
            saved.0 = ticks.len();
            straight.save(&mut saved.1).unwrap();
        }
    }
    Tally {
        kinks: in_the_open.kinks + among_walls.kinks,
        smooth_among_walls: among_walls.judged,
        parted: pair.map_or(0, |pair| pair.parted),
        ..tally
    }
}
