use common::{DT, Rng, allocations_during, assert_near, bits, distance, shot_from};
use viewrig::effect::*;
use viewrig::lane::F32x4;
use viewrig::rig::{Orbit, OrbitInput};
use viewrig::{ArrayBatch, Camera, Error, Lens, Shot, Status, Vec3, vec3};

use super::example::Courtyard;

fn boom(shot: Shot) -> f64 {
    distance(shot.pose.position, shot.target)
}

#[test]
fn the_camera_never_ends_a_frame_inside_the_geometry() {
    let courtyard = Courtyard::default();
    let (mut rng, mut saved, mut bounded) = (Rng::new(5), 0, 0);
    for seed in 0..60 {
        let lens = Lens::perspective(rng.range(0.6, 1.5), 1.8).clipped(rng.range(0.05, 0.3), 99.0);
        let orbit = Orbit::default().distance(rng.range(1.0, 12.0)).shoulder(rng.screen(0.8));
        let mut camera = Camera::new(&orbit.lens(lens).pivot(Vec3::ZERO).damping(0.3)).unwrap();
        let volume = Volume::Sphere { center: rng.point(2.0), radius: rng.range(7.0, 12.0) };
        let shake = Shake::default().seed(seed).translation(rng.point(0.5)).frequency(3.0);
        let mut effects = Effects::new()
            .bounds(&Bounds::default().volume(volume).soft_edge(rng.range(0.0, 2.0)))
            .and_then(|effects| effects.shake(&shake))
            .and_then(|effects| effects.collision(&Collision::default().radius(0.0)))
            .unwrap();

        let mut hero = vec3(0.0, 1.5, 0.0);
        for frame in 0..400 {
            let next = hero + rng.point(0.8) * vec3(1.0, 0.3, 1.0);
            if courtyard.clearance(next) > 0.0 && next.length() < 12.0 && next.y < 4.0 {
                hero = next;
            }
            if frame % 40 == 0 {
                let blast = Impulse::default().position(hero).translation(rng.point(1.0));
                effects.add_impulse(&blast).unwrap();
            }
            let dt = rng.range(0.0, 0.05);
            let (wanted, _) = camera.step(dt, &OrbitInput::new(hero).mouse(rng.screen(200.0)));
            let mut radius = 0.0;
            let (shot, status) = effects.step(dt, &wanted, |sweep| {
                radius = sweep.radius;
                courtyard.cast(sweep)
            });
            assert!(courtyard.clearance(shot.pose.position) > 0.0, "seed {seed}, frame {frame}");
            if courtyard.clearance(hero) > radius {
                for (x, y) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
                    let corner = shot.pose * (vec3(x * lens.right, y * lens.top, -1.0) * lens.near);
                    assert!(courtyard.clearance(corner) > 0.0, "seed {seed}, frame {frame}");
                }
            }
            saved += u32::from(courtyard.clearance(wanted.pose.position) == 0.0);
            bounded += u32::from(status.contains(Status::BOUNDED));
        }
    }
    assert!(saved > 500 && bounded > 500, "{saved} were inside, and {bounded} were bounded");
}

#[test]
fn the_release_is_the_same_at_any_frame_rate_and_ends() {
    let shot = shot_from(Vec3::Z * 6.0);
    for rate in [30, 60, 144] {
        let mut collision = Camera::new(&Collision::default().hold(0.21)).unwrap();
        collision.step_swept(DT, &shot, |_| Some(2.0));
        let mut second =
            || (0..rate).map(|_| collision.step_swept(1.0 / rate as f32, &shot, |_| None)).last();
        assert_near(boom(second().unwrap().0), 6.0 - 4.0 * (-0.79f64 / 0.5).exp(), 1e-4);
        assert_eq!((0..5).filter_map(|_| second()).last(), Some((shot, Status::OK)));
    }
}

#[test]
fn a_cut_drops_the_pull_and_a_bad_answer_keeps_the_output() {
    let mut shot = shot_from(Vec3::Z * 6.0);
    let mut effects = Effects::new().collision(&Collision::default()).unwrap();
    effects.step(DT, &shot, |_| None);
    let (pulled, _) = effects.step(DT, &shot, |_| Some(2.0));
    assert_eq!(effects.step(DT, &shot, |_| Some(f32::NAN)), (pulled, Status::INPUT_REJECTED));
    let lost = shot_from(Vec3::X * f32::NAN);
    assert_eq!(effects.step(DT, &lost, |_| unreachable!()), (pulled, Status::INPUT_REJECTED));
    shot.cut = true;
    assert_eq!(effects.step(DT, &shot, |_| Some(f32::INFINITY)), (shot, Status::OK));
    assert_eq!(effects.step(f32::NAN, &shot, |_| None).0, effects.shot());
    // A sweep that starts in contact says nothing of the eye, which stays where it is.
    let unverified = (shot, Status::CONFLICT);
    assert_eq!(effects.step(DT, &shot, |_| Some(-1.0)), unverified);
}

#[test]
fn a_spell_of_lone_sweeps_leaves_no_feel_behind() {
    let (shot, feel) = (shot_from(Vec3::Z * 6.0), Collision::default().feelers(true).slide(1.0));
    let mut camera = Camera::new(&feel).unwrap();
    let (mut hits, open) = ([3.0; MAX_SWEEPS], [f32::INFINITY; MAX_SWEEPS]);
    hits[4] = f32::INFINITY;
    (0..60).for_each(|_| _ = camera.step(DT, &CollisionInput::anchored(shot, shot.target, hits)));
    assert!(camera.shot().pose.position.x > 0.5);

    // A game that spares its physics for a while turns off both at once.
    camera.set_config(&Collision::default()).unwrap();
    (0..600).for_each(|_| _ = camera.step(DT, &CollisionInput::new(shot, None)));
    camera.set_config(&feel).unwrap();
    let resumed = camera.step(DT, &CollisionInput::anchored(shot, shot.target, open));
    assert_eq!(resumed, (shot, Status::OK));
}

#[test]
fn what_a_lone_answer_does_not_use_may_be_anything() {
    let (shot, mut batch) = (shot_from(Vec3::Z * 6.0), ArrayBatch::<Collision, F32x4, 1>::empty());
    (0..4).for_each(|_| _ = batch.add(&Collision::default()).unwrap());
    let mut lone = CollisionInput::new(shot, Some(2.0));
    (lone.anchor, lone.more_hits) = (Vec3::X * f32::NAN, [f32::NAN; 9]);
    let anchored = CollisionInput::anchored(shot, shot.target, [2.0; MAX_SWEEPS]);
    let mut unusable = anchored;
    unusable.anchor = lone.anchor;
    let (pulled, mut statuses) = (Status::PULLED_IN, [Status::OK; 4]);
    for (neighbour, flag) in
        [(lone, pulled), (anchored, pulled), (unusable, Status::INPUT_REJECTED)]
    {
        batch.step(DT, &[lone, neighbour, lone, lone], &mut statuses).unwrap();
        assert_eq!(statuses, [pulled, flag, pulled, pulled]);
    }
}

#[test]
fn a_batch_takes_its_answers_at_once_or_a_frame_late() {
    let courtyard = Courtyard::default();
    for late in [false, true] {
        let mut batch = ArrayBatch::<Collision, F32x4, 2>::empty();
        let mut singles = [Camera::new(&Collision::default()).unwrap(); 6];
        for _ in &singles {
            batch.add(&Collision::default()).unwrap();
        }
        let (mut rng, mut flags) = (Rng::new(6), Status::OK);
        let (mut hits, mut sweeps) = ([f32::INFINITY; 6], [Sweep::default(); 6]);
        for frame in 0..50 {
            let mut shots = [(); 6].map(|()| shot_from(rng.point(2.0) + Vec3::Y * 2.5));
            shots[frame % 6].cut = true;
            let mut output = shots;
            let mut casts = [0.0; 6];
            assert_eq!(0, allocations_during(|| batch.sweeps(&shots, &mut sweeps).unwrap()));
            for (cast, sweep) in casts.iter_mut().zip(&sweeps) {
                *cast = courtyard.cast(sweep).unwrap_or(f32::INFINITY);
            }
            flags |= if late {
                batch.step_late(DT, &shots, &hits, &mut output).unwrap()
            } else {
                batch.step_answered(DT, &shots, &casts, &mut output).unwrap()
            };
            for (slot, single) in singles.iter_mut().enumerate() {
                let (shot, _) = if late {
                    single.step(DT, &CollisionInput::late(shots[slot], Some(hits[slot])))
                } else {
                    single.step_swept(DT, &shots[slot], |sweep| courtyard.cast(sweep))
                };
                assert_eq!(bits(&shot), bits(&output[slot]));
            }
            assert!(!late || output[frame % 6] == shots[frame % 6]);
            hits = casts;
        }
        assert_eq!(flags, Status::PULLED_IN);
        assert_eq!(batch.sweeps(&[], &mut sweeps), Err(Error::TooFewInputs { needed: 6 }));
    }
}
