//! Frames of reference: moving ground, walls and planets.

use common::{DT, KINK, assert_near, bits, distance, turn_between, worst_jolt};
use viewrig::blend::Blend;
use viewrig::director::{Director, Feed, Frame, HandOver, Settings};
use viewrig::effect::{Collision, Effects, Sweep};
use viewrig::lane::{Lane, Record};
use viewrig::rig::*;
use viewrig::selftest::kit::{FuzzRng, Hero, Seeded};
use viewrig::{Camera, Pose, Quat, Shot, Status, Vec3, vec3};

const RADIUS: f32 = 20.0;

/// A rig, and its input for a hero who stands at a pose.
trait Rider: Seeded + Default + Copy {
    fn at(hero: Pose) -> Self::Input<f32>;
}

impl Rider for Orbit {
    fn at(hero: Pose) -> OrbitInput {
        OrbitInput::new(hero.position)
    }
}

impl Rider for Leash {
    fn at(hero: Pose) -> LeashInput {
        LeashInput::new(hero.position, 0.0)
    }
}

impl Rider for LockOn {
    fn at(hero: Pose) -> LockOnInput {
        LockOnInput::new(hero.position, hero * vec3(1.0, 0.0, -6.0), 1)
    }
}

impl Rider for Chase {
    fn at(hero: Pose) -> ChaseInput {
        ChaseInput::new(hero)
    }
}

macro_rules! for_every_rider {
    ($($test:ident),+ $(,)?) => {
        $(mod $test {
            crate::rig::for_every_rig!(@each $test: orbit Orbit, leash Leash, lock_on LockOn, chase Chase);
        })+
    };
}

for_every_rider!(
    turntable,
    any_input_gives_a_valid_shot_and_a_state_that_restores,
    the_world_as_a_reference_changes_nothing,
    a_walk_round_a_planet_is_a_walk_on_the_flat,
    stepping_on_and_off_a_platform_gives_no_kink,
    a_new_up_is_eased_to,
    a_warp_or_a_shift_or_a_pause_on_a_platform_leaves_no_trace,
);

fn film<R: Rider>(frames: usize, scene: impl Fn(f32) -> (Reference, Pose)) -> Vec<Shot> {
    let mut camera = Camera::new(&Riding(R::default())).unwrap();
    let step = |frame: usize| {
        let (reference, hero) = scene(frame as f32 * DT);
        camera.step(DT, &(reference, R::at(hero))).0
    };
    (0..frames).map(step).collect()
}

fn on_the_flat<R: Rider>(frames: usize, walk: impl Fn(f32) -> Pose) -> Vec<Shot> {
    let mut camera = Camera::new(&R::default()).unwrap();
    (0..frames).map(|frame| camera.step(DT, &R::at(walk(frame as f32 * DT))).0).collect()
}

#[track_caller]
fn assert_alike(a: &Shot, b: &Shot, within: f64) {
    let (apart, askew) = (distance(a.pose.position, b.pose.position), turn_between(a, b));
    assert!(apart < within && askew < within, "{apart} m and {askew} rad");
    assert!(distance(a.up, b.up) < within);
}

fn stroll(time: f32) -> Pose {
    let turn = Quat::from_axis_angle(Vec3::Y, time * 0.7);
    Pose::new(turn * vec3(3.0, 0.0, 0.0), turn)
}

/// It turns, sails and rolls.
fn ship(time: f32) -> Pose {
    let roll = 0.3 * viewrig::math::sin_cos(time).0;
    Pose::new(vec3(9.0 * time, 0.0, 5.0), Quat::from_yaw_pitch_roll(1.0 + time, 0.1, roll))
}

/// The hero, after so many metres on a great circle through both poles.
fn on_planet(metres: f32) -> Pose {
    let turn = Quat::from_axis_angle(Vec3::X, -metres / RADIUS);
    Pose::new(turn * (Vec3::Y * RADIUS), turn)
}

fn turntable<R: Rider>() {
    let aboard = film::<R>(300, |time| {
        (Reference::WORLD.platform(ship(time), 7), ship(time) * stroll(time))
    });
    for (frame, (aboard, flat)) in aboard.iter().zip(on_the_flat::<R>(300, stroll)).enumerate() {
        assert_alike(aboard, &(ship(frame as f32 * DT) * flat), 1e-3);
    }
}

fn the_world_as_a_reference_changes_nothing<R: Rider>() {
    let ridden = film::<R>(120, |time| (Reference::WORLD, stroll(time)));
    assert_eq!(ridden, on_the_flat::<R>(120, stroll));
}

fn a_walk_round_a_planet_is_a_walk_on_the_flat<R: Rider>() {
    let line = |time: f32| Pose::new(Vec3::Z * (-8.0 * time), Quat::IDENTITY);
    let round = film::<R>(1200, |time| {
        let hero = on_planet(8.0 * time);
        (Reference::WORLD.up(hero.position), hero)
    });
    assert!(worst_jolt(&round).0 < KINK);
    for (frame, (round, flat)) in round.iter().zip(on_the_flat::<R>(1200, line)).enumerate() {
        let time = frame as f32 * DT;
        assert_alike(round, &(on_planet(8.0 * time) * line(time).inverse() * flat), 2e-3);
    }
}

fn stepping_on_and_off_a_platform_gives_no_kink<R: Rider>() {
    // Both are far from the origin and turned, and one is a lift in the other at 200 m/s.
    let deck = |time: f32, yaw: f32| {
        Pose::new(vec3(200.0 * time, 0.0, 90.0 * yaw), Quat::from_axis_angle(Vec3::Y, yaw))
    };
    for speed in [0.0, 1.0] {
        let sailed = |time: f32| Pose::new(deck(time * speed, 0.0).position, Quat::IDENTITY);
        let shots = film::<R>(240, |time| {
            let on = |id: u32| Reference::WORLD.platform(deck(time * speed, id as f32), id);
            let rest = if speed > 0.0 { on(0) } else { Reference::WORLD };
            ([rest, on(1), on(2), rest][time as usize], sailed(time) * stroll(time))
        });
        for (frame, (shot, flat)) in shots.iter().zip(on_the_flat::<R>(240, stroll)).enumerate() {
            assert_alike(shot, &(sailed(frame as f32 * DT) * flat), 5e-3);
        }
    }
}

fn a_new_up_is_eased_to<R: Rider>() {
    for up in [Vec3::X, -Vec3::Y] {
        let reference = |time: f32| Reference::WORLD.up(if time < 0.5 { Vec3::Y } else { up });
        let shots = film::<R>(300, |time| (reference(time).up_damping(0.6), Pose::IDENTITY));
        assert!(worst_jolt(&shots).0 < KINK, "{up:?}: {:?}", worst_jolt(&shots));
        assert!(distance(shots[299].up, up) < 1e-3);
        assert!(shots[299].pose.rotation.right().dot(up).abs() < 1e-3);
        assert!(shots[299].pose.rotation.forward().z < -0.5);
    }
}

fn a_warp_or_a_shift_or_a_pause_on_a_platform_leaves_no_trace<R: Rider>() {
    let input = |frame: u16, delta: Vec3| {
        let time = f32::from(frame) * DT;
        let ship = Pose::new(delta, Quat::IDENTITY) * ship(time);
        (Reference::WORLD.platform(ship, 0).up(Vec3::Y).up_damping(0.2), R::at(ship * stroll(time)))
    };
    let mut camera = Camera::new(&Riding(R::default())).unwrap();
    (0..=60).for_each(|frame| _ = camera.step(DT, &input(frame, Vec3::ZERO)));
    let (mut warped, mut shifted, mut paused) = (camera, camera, camera);
    paused.step(0.0, &input(60, Vec3::ZERO));
    assert_eq!(bits(paused.state()), bits(camera.state()));

    let delta = vec3(500.0, 20.0, 0.0);
    warped.teleport(delta).unwrap();
    shifted.shift_origin(-delta).unwrap();
    let wanted = Pose::new(delta, Quat::IDENTITY) * camera.step(DT, &input(61, Vec3::ZERO)).0;
    assert_alike(&shifted.step(DT, &input(61, delta)).0, &wanted, 1e-3);
    assert_alike(&warped.step(DT, &input(61, delta)).0, &wanted, 1e-3);
}

fn any_input_gives_a_valid_shot_and_a_state_that_restores<R: Rider>() {
    for seed in 0..200 {
        let rng = &mut FuzzRng::new(seed);
        let Ok(mut camera) = Camera::new(&Riding::<R>::config(rng)) else { continue };
        let (mut hero, mut bytes) = (Hero::new(rng), [0; 1024]);
        for _ in 0..40 {
            let place = hero.advance(rng);
            let input = Riding::<R>::input(rng, place);
            let mut valid = true;
            camera.step(rng.dt(), &rng.corrupted(input, 16)).0.cleaned(1e8, &mut valid);
            assert!(valid, "seed {seed}");
        }
        camera.save(&mut bytes).unwrap();
        camera.restore(&bytes).unwrap();
    }
}

#[test]
fn a_given_up_keeps_the_horizon_level_on_a_ship_that_rolls() {
    let level = |time| (Reference::WORLD.platform(ship(time), 0).up(Vec3::Y), ship(time));
    let shots = film::<Orbit>(200, level);
    assert!(shots.iter().all(|shot| shot.pose.rotation.right().y.abs() < 1e-5));
    assert_near(turn_between(&shots[0], &shots[120]), 2.0, 0.05);
}

#[test]
fn a_bad_reference_is_refused() {
    let mut camera = Camera::new(&Riding(Leash::default())).unwrap();
    let good = camera.step(DT, &Default::default()).0;
    let squashed = Pose::new(Vec3::ZERO, Quat::from([0.0; 4]));
    let world = Reference::WORLD;
    for bad in [world.up(Vec3::X * f32::NAN), world.up_damping(-1.0), world.platform(squashed, 0)] {
        let (shot, status) = camera.step(DT, &(bad, LeashInput::new(Vec3::X, 0.0)));
        assert_eq!((shot.pose, status), (good.pose, Status::INPUT_REJECTED));
    }
}

/// How far a sweep gets before it touches the planet.
fn ground(sweep: &Sweep) -> Option<f32> {
    let (along, reach) = (-sweep.origin.dot(sweep.direction), RADIUS + sweep.radius);
    let inside = reach * reach - (sweep.origin.length_squared() - along * along);
    (inside > 0.0 && along > 0.0).then(|| Lane::max(along - Lane::sqrt(inside), 0.0))
}

/// Four cameras, each of which takes over in turn.
fn level(hand_over: HandOver, pitch: f32) -> Director {
    let mut director = Director::new();
    let settings = Settings::default().hand_over(hand_over).blend_in(Blend::ease(1.5));
    director.add_camera("0", &Orbit::default().pitch(pitch).start_yaw(0.5), settings).unwrap();
    director.add_camera("1", &Leash::default().pitch(pitch), settings).unwrap();
    director.add_camera("2", &LockOn::default(), settings).unwrap();
    director.add_camera("3", &Chase::default(), settings).unwrap();
    director.set_effects(&Effects::new().collision(&Collision::default()).unwrap());
    director
}

fn play(director: &mut Director, frame: usize, hero: Pose, up: Option<Vec3>) -> (Shot, Status) {
    let chest = hero * (Vec3::Y * 1.5);
    let duel = LockOnInput::new(chest, hero * vec3(1.0, 1.5, -6.0), 1);
    let feeds = [Feed::all(&duel)];
    director.submit(["0", "1", "2", "3"][frame / 150 % 4], None).unwrap();
    let frame = Frame::new(DT, chest).feet(hero.position).rotation(hero.rotation).feeds(&feeds);
    match up {
        Some(up) => director.step_swept(&frame.reference(Reference::WORLD.up(up)), ground),
        None => director.step_swept(&frame, |_| None),
    }
}

fn play_on_planet(director: &mut Director, frame: usize) -> (Shot, Status) {
    let hero = on_planet(frame as f32 * 0.1);
    play(director, frame, hero, Some(hero.position))
}

#[test]
fn a_director_blends_and_hands_over_on_a_planet_as_on_the_flat() {
    // A camera inherits the last frame's picture, whose up was 0.005 rad from this one's.
    for (hand_over, within) in [(HandOver::Resume, 0.005), (HandOver::Inherit, 0.1)] {
        let [mut round, mut flat] = [(); 2].map(|()| level(hand_over, -0.3));
        let mut shots = Vec::new();
        for frame in 0..1400 {
            let (hero, metres) =
                (Pose::new(Vec3::Z * (frame as f32 * -0.1), Quat::IDENTITY), frame as f32 * 0.1);
            shots.push(play_on_planet(&mut round, frame).0);
            let wanted = on_planet(metres) * hero.inverse() * play(&mut flat, frame, hero, None).0;
            assert_alike(&shots[frame], &wanted, within);
        }
        assert!(worst_jolt(&shots).0 < KINK, "{hand_over:?}: {:?}", worst_jolt(&shots));
    }
}

#[test]
fn collision_keeps_the_eye_out_of_a_planet_and_a_rollback_replays_it() {
    let [mut first, mut second] = [(); 2].map(|()| level(HandOver::Resume, 0.9));
    let (mut saved, mut pulled_in) = (vec![0; first.max_snapshot_size()], 0);
    for frame in 0..1400 {
        if frame % 100 == 0 {
            first.save(&mut saved).unwrap();
            play_on_planet(&mut second, frame + 333);
            second.restore(&saved).unwrap();
        }
        let output @ (shot, status) = play_on_planet(&mut first, frame);
        assert!(shot.pose.position.length() > RADIUS && !status.has_fault(), "{frame}: {status}");
        assert_eq!(bits(&play_on_planet(&mut second, frame)), bits(&output));
        pulled_in += u32::from(status.contains(Status::PULLED_IN));
    }
    assert!(pulled_in > 300 && first.state_hash() == second.state_hash());
}

#[test]
fn a_running_camera_boards_and_leaves_a_fast_turntable_with_no_kink() {
    let mut director = level(HandOver::Afresh, -0.3);
    let step = |frame: usize| {
        let time = frame as f32 * DT;
        let table = Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Y, time * 2.5));
        let mut now = Frame::new(DT, Vec3::ZERO);
        now.reference = (60..120).contains(&frame).then_some(Reference::WORLD.platform(table, 1));
        director.submit("0", None).unwrap();
        director.step(&now).0
    };
    let shots: Vec<_> = (0..240).map(step).collect();
    assert!(worst_jolt(&shots).0 < KINK);
    assert_near(turn_between(&shots[0], &shots[239]), 2.5, 0.05);
}
