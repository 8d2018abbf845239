//! A leash keeps its length, its pitch and its target's place on the screen.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Debug;

use common::widen;
use viewrig::lane::Lane;
use viewrig::rig::Leash;
use viewrig::selftest::kit::{FuzzRng, Hero, Seeded};
use viewrig::solve::{leash_angle, leash_position};
use viewrig::{Camera, Interval, Lens, Pose, Rect, Status, Vec2, Vec3};

use super::oracle::{miss, slack, view};
use super::{accepted, assert_sound_shot, bits, flushing, rejected};

/// The numbers are the distance, the height, the pitch and the turn.
type Case = (Pose, Lens, Vec3, Vec2, [f32; 4]);

pub fn check(rng: &mut FuzzRng<'_>) {
    let pose = rng.pose();
    let numbers = [rng.length(10.0), rng.offset(5.0).y, rng.pitch(), rng.angle()];
    let case = (pose, rng.lens(), pose.position + rng.offset(10.0), rng.screen(), numbers);
    let case = rng.corrupted(case, 4);
    solvers(rng.corrupted(case, 4));
    rig(rng);
}

pub fn solvers(case: Case) {
    let (pose, lens, target, screen, [distance, height, pitch, turn]) = case;
    let solve = || {
        let by_angle = leash_angle(pose, &lens, target, screen, distance, pitch, turn);
        [leash_position(pose, target, distance, height), by_angle]
    };
    let answers @ [by_position, by_angle] = solve();
    assert_eq!(bits(&answers), bits(&flushing(solve)), "flush-to-zero changes {case:?}");

    let valid = accepted((pose, target, distance, height)).is_some_and(|seen| seen.2 >= 0.0);
    if !rejected(&by_position, valid, &case) {
        let (pose, lens) = (by_position.0, Lens::default());
        let (arm, allowed) = (widen(pose.position) - widen(target), slack(&pose, &lens, target));
        assert!((arm.x.hypot(arm.z) - f64::from(distance)).abs() <= allowed, "{case:?}");
        assert!((arm.y - f64::from(height)).abs() <= allowed, "{case:?}");
        assert!(miss(&lens, view(&pose, target), Vec2::ZERO) <= allowed, "{case:?}");
    }
    let valid = accepted((pose, lens, target, Rect::new(screen, screen), [distance, pitch, turn]))
        .is_some_and(|(.., [distance, pitch, _])| distance > 0.0 && pitch.abs() <= FRAC_PI_2);
    if !rejected(&by_angle, valid, &case) {
        let leash = Leash::default().distance(distance).pitch(pitch).screen(screen).lens(lens);
        assert_held(&by_angle.0, &leash, target, &case);
    }
}

fn rig(rng: &mut FuzzRng<'_>) {
    let config = Leash::config(rng);
    let Ok(mut camera) = Camera::new(&config) else { return };
    let (mut hero, mut held) = (Hero::new(rng), config);
    let ends = [config.pitch_limits.min, config.pitch_limits.max];
    let limits = Interval::new(Lane::min(ends[0], config.pitch), Lane::max(ends[1], config.pitch));
    for _ in 0..8 {
        let target = hero.advance(rng);
        let input = Leash::input(rng, target);
        let input = rng.corrupted(input, 8);
        let (shot, status) = camera.step(0.02, &input);
        assert_sound_shot(&shot, &(config, input));
        assert_eq!(status == Status::INPUT_REJECTED, accepted(input).is_none(), "{input:?}");
        if status != Status::INPUT_REJECTED {
            held.pitch = limits.clamp(held.pitch + input.tilt);
            assert_held(&shot.pose, &held, input.target, &(config, input));
        }
    }
}

#[track_caller]
fn assert_held(pose: &Pose, leash: &Leash, target: Vec3, case: &dyn Debug) {
    let (seen, allowed) = (view(pose, target), slack(pose, &leash.lens, target));
    let distance = if leash.lens.orthographic { seen.z } else { seen.length() };
    assert!((distance - f64::from(leash.distance)).abs() <= allowed, "{distance} m, for {case:?}");
    assert!(miss(&leash.lens, seen, leash.screen) <= allowed, "{pose:?} for {case:?}");
    let rise = f64::from(pose.rotation.forward().y) - f64::from(leash.pitch).sin();
    assert!(rise.abs() < 1e-5 && pose.rotation.right().y.abs() < 1e-5, "{pose:?} for {case:?}");
}
