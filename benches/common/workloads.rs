//! A config for each camera, and an input for each camera and frame.

use std::f32::consts::{FRAC_PI_2, TAU};

use viewrig::math::Angle;
use viewrig::rail::{ArrayRail, Curve};
use viewrig::rig::{Aim, AimEye, Dolly, Dynamic, DynamicInput, Follow};
use viewrig::{Creature, Interval, Lens, Sphere, Vec3, vec2, vec3};

/// The inputs repeat after so many frames.
pub const FRAMES: usize = 8;

/// A value from 0 to 1 that differs for each camera and each `salt`.
pub fn share(camera: usize, salt: u8) -> f32 {
    ((camera + 1) as f64 * (f64::from(salt) + 2.1).sqrt()).fract() as f32
}

/// A small loop, with a phase for each runner.
fn lap(runner: usize, frame: usize) -> Vec3 {
    let Angle { sin, cos } =
        Angle::from_radians((frame as f32 / FRAMES as f32 + share(runner, 0)) * TAU);
    vec3(sin, 0.2 * cos, cos) * 0.1
}

/// Each target runs round a small loop of its own.
pub fn target(camera: usize, frame: usize) -> Vec3 {
    vec3(share(camera, 1) * 100.0, 1.5, share(camera, 2) * 100.0) + lap(camera, frame)
}

fn arm(camera: usize) -> Vec3 {
    vec3(share(camera, 3) * 4.0 - 2.0, 1.0 + share(camera, 4) * 2.0, 4.0 + share(camera, 5) * 4.0)
}

fn lens(camera: usize) -> Lens {
    Lens::perspective(0.8 + share(camera, 9) * 0.4, 16.0 / 9.0)
}

pub fn follow(camera: usize) -> Follow {
    Follow::default().arm(arm(camera)).damping(0.1 + share(camera, 6) * 0.3)
}

pub fn eye(camera: usize) -> Vec3 {
    target(camera, 0) + arm(camera)
}

pub fn aim(camera: usize) -> Aim {
    let screen = vec2(share(camera, 7) - 0.5, share(camera, 8) - 0.5);
    Aim::default().eye(AimEye::Fixed(eye(camera))).screen(screen).lens(lens(camera))
}

/// A ring through 16 points, round all the targets.
pub fn rail() -> ArrayRail<64> {
    let points: [Vec3; 16] = std::array::from_fn(|index| {
        let Angle { sin, cos } = Angle::from_radians(index as f32 * TAU / 16.0);
        vec3(50.0 + sin * 80.0, 20.0 + share(index, 1) * 3.0, 50.0 + cos * 80.0)
    });
    Curve::closed_through(&points).and_then(|curve| ArrayRail::bake(&curve)).expect("it is valid")
}

/// The boom has one length, so that the dolly searches and moves on every frame.
pub fn dynamic(camera: usize) -> Dynamic {
    let length = (target(camera, 0) - rail_point(camera)).length();
    Dynamic::default()
        .dolly(Dolly::Rail(0))
        .dolly_damping(0.2 + share(camera, 6) * 0.3)
        .boom_length(Interval::new(length, length))
        .creature_slack(Interval::new(0.02, 0.5 + share(camera, 7)))
        .hero_priority(3)
        .lens(lens(camera))
}

/// As [`dynamic`], with every limit active and too close for all the targets to fit.
pub fn cramped(camera: usize) -> Dynamic {
    let limited =
        dynamic(camera).rail_relative(true).yaw(FRAC_PI_2).yaw_spread(0.0).pitch_spread(0.1);
    limited.from_target(Interval::new(3.0, 5.0))
}

fn rail_point(camera: usize) -> Vec3 {
    let Angle { sin, cos } = Angle::from_radians(share(camera, 8) * TAU);
    vec3(50.0 + sin * 80.0, 21.0, 50.0 + cos * 80.0)
}

/// A hero and seven creatures, in three levels of priority. The list starts at creature `first`.
pub fn fight(camera: usize, frame: usize, first: usize) -> DynamicInput<7> {
    let creatures: [Creature; 7] = std::array::from_fn(|place| {
        let index = (first + place) % 7;
        let runner = camera * 7 + index;
        let home = vec3(share(runner, 3) - 0.5, 0.1, share(runner, 4) - 0.5) * 12.0;
        let center = target(camera, 0) + home + lap(runner, frame);
        Creature::new(index as u32, Sphere::new(center, 0.5)).priority(1 + index as u32 % 2)
    });
    DynamicInput::new(target(camera, frame)).creatures(creatures)
}
