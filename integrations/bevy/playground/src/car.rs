//! The chase camera, on a car that is simulated in fixed steps.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_viewrig::viewrig::rig::ChaseInput;
use bevy_viewrig::{CameraDirector, FixedSteps, Follows, Hero, ToViewrig};

use crate::controls::Controls;
use crate::level::{Body, Builder, Piece, Solid};

pub const KEYS: &str = "WASD | E: from the bonnet, Q: look back";

/// The simulated car, which is not seen, and where it was a step ago.
#[derive(Component)]
pub struct Car(Transform);

/// What is seen of it.
#[derive(Component)]
pub struct Shell;

pub fn spawn(mut build: Builder) {
    build.wall([-150.0, -1.0, -150.0], [150.0, 0.0, 150.0], 0x4d7c4a);
    for side in [-150.0, 148.0] {
        build.wall([side, 0.0, -148.0], [side + 2.0, 3.0, 148.0], 0x8b93a1);
        build.wall([-150.0, 0.0, side], [150.0, 3.0, side + 2.0], 0x8b93a1);
    }
    let ring = Annulus::new(70.0, 90.0).mesh().resolution(96).build();
    let road =
        build.shape(ring.rotated_by(Quat::from_rotation_x(-TAU / 4.0)), Vec3::Y * 0.02, 0x52525b);
    build.commands.spawn((Piece, road));
    for post in 0..32 {
        let (way, rgb) =
            (Vec2::from_angle(post as f32 * TAU / 32.0), [0xdc2626, 0xe5e7eb][post % 2]);
        for Vec2 { x, y: z } in [way * 67.0, way * 93.0] {
            build.wall([x - 0.5, 0.0, z - 0.5], [x + 0.5, 3.0, z + 0.5], rgb);
        }
    }
    build.wall([66.0, 6.0, -12.0], [94.0, 7.5, -10.0], 0x2563eb);
    for x in [66.0, 93.0] {
        build.wall([x, 0.0, -12.0], [x + 1.0, 6.0, -10.0], 0x8b93a1);
    }

    let start = Transform::from_xyz(80.0, 0.01, 20.0);
    let hull = build.shape(Cuboid::new(1.9, 0.6, 4.2), Vec3::Y * 0.5, 0xf59e0b);
    let cabin = build.shape(Cuboid::new(1.6, 0.45, 1.8), Vec3::new(0.0, 1.0, 0.6), 0x1f2937);
    build.commands.spawn((Shell, Piece, start, children![hull, cabin]));
    let car = build.commands.spawn((Car(start), Body::new(2.4, 1.2), Hero::default(), start)).id();
    build.camera("car.viewrig.toml", Follows::new(car).chest(1.0)).insert(FixedSteps::default());
}

pub fn drive(
    (time, controls): (Res<Time>, Res<Controls>),
    car: Single<(&mut Transform, &mut Car, &mut Body, &mut Hero)>,
    mut camera: Single<&mut CameraDirector>,
    solids: Query<&Solid>,
) {
    let ((mut at, mut car, mut body, mut doing), dt) = (car.into_inner(), time.delta_secs());
    car.0 = *at;
    let speed = body.velocity.dot(*at.forward());
    at.rotate_y(-controls.travel.x * (speed / 12.0).clamp(-1.0, 1.0) * 1.1 * dt);
    // The tyres take a while to stop a slide, so the car drifts.
    let slide = body.velocity.project_onto(*at.right());
    body.velocity += (at.forward() * (controls.travel.y * 20.0 - speed * 0.45) - slide * 3.0) * dt;
    body.advance(&mut at.translation, dt, &solids);

    let bonnet = camera.scene().and_then(|scene| scene.state("bonnet"));
    doing.state = bonnet.filter(|_| controls.aim).unwrap_or_default();
    let input = ChaseInput::new(at.to_viewrig()).velocity(body.velocity.to_viewrig());
    camera.feed(input.look_back(controls.look_back));
}

/// Draws the car as far between its steps as the camera is.
pub fn show(
    time: Res<Time<Fixed>>,
    car: Single<(&Car, &Transform), Without<Shell>>,
    mut shell: Single<&mut Transform, With<Shell>>,
) {
    let ((Car(from), to), fraction) = (*car, time.overstep_fraction());
    shell.translation = from.translation.lerp(to.translation, fraction);
    shell.rotation = from.rotation.slerp(to.rotation, fraction);
}
