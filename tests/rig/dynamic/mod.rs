//! The dynamic camera, judged by a reprojection in f64.

mod constraints;
mod gimbal;
mod properties;
mod targeting;
mod travel;

use common::DT;
use viewrig::rail::{ArrayRail, Curve};
use viewrig::rig::{Dynamic, DynamicInput};
use viewrig::targets::Creature;
use viewrig::{Assets, Camera, Shot, Sphere, Status, Vec3, vec3};

type Config = Dynamic<3>;
type Input = DynamicInput<3>;

/// The default, with the hero's target at the feet.
fn config() -> Config {
    Config::default().hero_height(0.0)
}

fn creature(id: u32, x: f32, z: f32) -> Creature {
    Creature::new(id, Sphere::new(vec3(x, 0.0, z), 0.5))
}

fn rail_through(points: &[Vec3]) -> ArrayRail<64> {
    ArrayRail::bake(&Curve::through(points).unwrap()).unwrap()
}

/// The last output of `frames` steps on one input.
fn hold(
    camera: &mut Camera<Config>,
    assets: &dyn Assets,
    input: &Input,
    frames: usize,
) -> (Shot, Status) {
    (0..frames).map(|_| camera.step_with(assets, DT, input)).last().unwrap()
}

fn settled(config: &Config, assets: &dyn Assets, input: &Input) -> (Shot, Status) {
    hold(&mut Camera::new(config).unwrap(), assets, input, 1)
}

fn seen(shot: &Shot, point: Vec3) -> common::Projected {
    common::project(shot.pose, &shot.lens, point)
}

fn yaw_and_pitch(shot: &Shot) -> (f64, f64) {
    let (yaw, pitch, _) = common::angles(shot);
    (yaw, pitch)
}

/// The angle between two shots' rotations, in degrees.
fn turn(a: &Shot, b: &Shot) -> f64 {
    common::turn_between(a, b).to_degrees()
}
