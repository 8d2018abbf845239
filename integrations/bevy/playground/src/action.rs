//! The action camera among walls: it roams, aims, locks on, and closes in for a finisher.

use bevy::prelude::*;
use bevy_viewrig::viewrig::rig::{CombatInput, LockOnInput, OrbitInput};
use bevy_viewrig::{CameraDirector, Follows, Hero, ToViewrig};

use crate::controls::Controls;
use crate::level::{Body, Builder, Piece, Solid};

pub const KEYS: &str = "WASD, click and mouse, Space | E: aim, Q: lock on, F: finisher when near";

const CHEST: f32 = 1.5;
/// The seconds that a finisher takes, and those that are left when the blow lands.
const FINISHER: f32 = 1.8;
const BLOW: f32 = 0.9;

#[derive(Component, Default)]
pub struct Fighter {
    is_locked: bool,
    finisher: f32,
}

#[derive(Component)]
pub struct Ogre;

pub fn spawn(mut build: Builder) {
    let (stone, pale) = (0x8b93a1, 0xc9c2b0);
    build.wall([-16.0, -1.0, -30.0], [22.0, 0.0, 14.0], 0x66785c);
    build.wall([-17.0, 0.0, -31.0], [23.0, 4.0, -30.0], stone);
    build.wall([-17.0, 0.0, 14.0], [23.0, 4.0, 15.0], stone);
    build.wall([-17.0, 0.0, -30.0], [-16.0, 4.0, 14.0], stone);
    build.wall([22.0, 0.0, -30.0], [23.0, 4.0, 14.0], stone);
    // A passage with a low roof, which opens on a yard.
    build.wall([-2.2, 0.0, -12.0], [-1.6, 3.4, 0.0], stone);
    build.wall([1.6, 0.0, -8.0], [2.2, 3.4, 0.0], stone);
    build.wall([-1.6, 2.4, -6.0], [1.6, 2.8, -2.0], pale);
    build.wall([-2.2, 0.0, -12.6], [3.0, 3.4, -12.0], stone);
    for [x, z] in [[6.0, -3.0], [13.0, -5.0], [8.0, -19.0], [17.0, -22.0], [-9.0, -6.0]] {
        build.wall([x - 0.6, 0.0, z - 0.6], [x + 0.6, 4.5, z + 0.6], pale);
    }
    for (step, top) in [0.8, 1.6, 2.4].into_iter().enumerate() {
        let z = -14.0 - 3.0 * step as f32;
        build.wall([-13.0, 0.0, z - 3.0], [-8.0, top, z], 0xa9835a);
    }

    let ogre = build.shape(Capsule3d::new(0.7, 1.2), Vec3::new(12.0, 1.3, -14.0), 0xb0563c);
    build.commands.spawn((Ogre, Piece, ogre));
    let trunk = build.shape(Capsule3d::new(0.33, 1.14), Vec3::Y * 0.9, 0x2563eb);
    let visor = build.shape(Cuboid::new(0.4, 0.14, 0.3), Vec3::new(0.0, 1.5, -0.22), 0xfacc15);
    let parts = (Fighter::default(), Hero::default(), Body::new(0.8, 1.8));
    let start = Transform::from_xyz(0.0, 0.01, 6.0);
    let hero = build.commands.spawn((parts, start, children![trunk, visor])).id();
    build.camera("action.viewrig.toml", Follows::new(hero).chest(CHEST));
}

pub fn prowl(time: Res<Time>, mut ogre: Single<&mut Transform, With<Ogre>>) {
    let round = Vec2::from_angle(time.elapsed_secs() * 0.25) * 2.5;
    (ogre.translation.x, ogre.translation.z) = (12.0 + round.x, -14.0 + round.y);
}

pub fn walk(
    (time, controls): (Res<Time>, Res<Controls>),
    hero: Single<(&mut Transform, &mut Body, &Fighter), Without<Camera>>,
    camera: Single<&Transform, With<Camera>>,
    solids: Query<&Solid>,
) {
    let (mut at, mut body, fighter) = hero.into_inner();
    let right = camera.right().with_y(0.0).normalize_or(Vec3::X);
    let ahead = Vec3::Y.cross(right);
    let way = (right * controls.travel.x + ahead * controls.travel.y).clamp_length_max(1.0);
    let speed = match (fighter.finisher > 0.0, controls.aim) {
        (true, _) => 0.0,
        (_, true) => 2.0,
        _ => 5.5,
    };
    body.velocity = (way * speed).with_y(body.velocity.y);
    if controls.jump {
        body.jump(8.5);
    }
    body.advance(&mut at.translation, time.delta_secs(), &solids);
    if let Ok(facing) = Dir3::new(if controls.aim { ahead } else { way }) {
        let goal = at.looking_to(facing, Vec3::Y).rotation;
        at.rotation.smooth_nudge(&goal, 14.0, time.delta_secs());
    }
}

/// All that the game tells its camera.
pub fn direct(
    (time, controls): (Res<Time<Virtual>>, Res<Controls>),
    hero: Single<(&Transform, &Body, &mut Fighter, &mut Hero)>,
    ogre: Single<&Transform, With<Ogre>>,
    mut camera: Single<&mut CameraDirector>,
) -> Result {
    let (at, body, mut fighter, mut doing) = hero.into_inner();
    let Some(scene) = camera.scene().filter(|_| !time.is_paused()) else { return Ok(()) };
    let (feet, enemy, blow) = (at.translation, ogre.translation, scene.impulse("blow"));

    fighter.is_locked ^= controls.lock;
    let state =
        [("aiming", controls.aim), ("locked", fighter.is_locked)].into_iter().find(|it| it.1);
    doing.state = state.and_then(|(name, _)| scene.state(name)).unwrap_or_default();
    doing.airborne = !body.is_grounded;

    let orbit = OrbitInput::new(feet.to_viewrig()).zoom(controls.zoom * 0.5);
    camera.feed(orbit.stick(controls.stick.to_viewrig()).mouse(controls.mouse.to_viewrig()));
    camera.feed(LockOnInput::new((feet + Vec3::Y * CHEST).to_viewrig(), enemy.to_viewrig(), 1));
    camera
        .feed(CombatInput::rigless(feet.lerp(enemy, 0.6).to_viewrig(), feet.distance(enemy) + 4.0));

    if controls.strike && fighter.finisher <= 0.0 && feet.distance(enemy) < 6.0 {
        fighter.finisher = FINISHER;
    }
    if let Some(director) = camera.get_mut().filter(|_| fighter.finisher > 0.0) {
        let before = fighter.finisher;
        fighter.finisher -= time.delta_secs();
        // An edit of the scene may have taken this camera away.
        _ = director.submit("finisher", None);
        if let Some(blow) = blow.filter(|_| before > BLOW && fighter.finisher <= BLOW) {
            director.add_or_replace_impulse(&blow)?;
        }
    }
    Ok(())
}
