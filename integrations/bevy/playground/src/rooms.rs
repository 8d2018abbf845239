//! A platformer on a `Camera2d`, whose view stays in the hero's room and scrolls to the next.

use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use bevy_viewrig::{CameraDirector, Follows, Hero};

use crate::controls::Controls;
use crate::level::{Body, Piece, Solid, color};

pub const KEYS: &str = "A and D, Space";

/// The left, bottom, right and top of each room's backdrop. The scene has the same rooms.
const ROOMS: [([f32; 4], u32); 4] = [
    ([0.0, -1.0, 30.0, 9.0], 0x334166),
    ([30.0, -1.0, 54.0, 9.0], 0x2f5560),
    ([38.0, 9.0, 54.0, 21.0], 0x2f5560),
    ([54.0, 11.0, 66.0, 18.0], 0x60404a),
];

const WALLS: [[f32; 4]; 13] = [
    [0.0, -1.0, 54.0, 0.0],
    [0.0, 0.0, 0.6, 9.0],
    [0.6, 8.4, 38.6, 9.0],
    [9.0, 0.0, 12.0, 1.2],
    [15.0, 2.6, 19.0, 3.0],
    [29.6, 3.4, 30.4, 8.4],
    [38.0, 9.0, 38.6, 21.0],
    [38.6, 20.4, 54.0, 21.0],
    [53.4, 0.0, 54.0, 11.0],
    [49.0, 11.0, 66.0, 12.0],
    [53.4, 15.0, 54.4, 20.4],
    [54.4, 17.4, 66.0, 18.0],
    [65.4, 12.0, 66.0, 17.4],
];

fn sprite([left, bottom, right, top]: [f32; 4], layer: f32, rgb: u32) -> impl Bundle {
    let area = Rect::new(left, bottom, right, top);
    (
        Sprite::from_color(color(rgb), area.size()),
        Transform::from_translation(area.center().extend(layer)),
    )
}

pub fn spawn(mut commands: Commands, server: Res<AssetServer>) {
    for (area, rgb) in ROOMS {
        commands.spawn((Piece, sprite(area, -1.0, rgb)));
    }
    let ledges = (1..=5).map(|step| {
        let (left, top) = ([48.5, 43.5][step % 2], 2.0 * step as f32);
        [left, top - 0.4, left + 3.0, top]
    });
    for area @ [left, bottom, right, top] in WALLS.into_iter().chain(ledges) {
        let solid =
            Aabb3d { min: Vec3A::new(left, bottom, -5.0), max: Vec3A::new(right, top, 5.0) };
        commands.spawn((Solid(solid), sprite(area, 0.0, 0x94a3b8)));
    }
    let (start, figure) =
        (Transform::from_xyz(4.0, 0.01, 0.0), sprite([-0.35, 0.0, 0.35, 1.4], 1.0, 0xf43f5e));
    let hero =
        commands.spawn((Body::new(0.7, 1.4), Hero::default(), start, children![figure])).id();
    commands.spawn((
        Piece,
        Camera2d,
        Camera { clear_color: color(0x11141c).into(), ..default() },
        CameraDirector::from_scene(server.load("rooms.viewrig.toml")),
        Follows::new(hero).chest(1.0),
    ));
}

pub fn run(
    (time, controls): (Res<Time>, Res<Controls>),
    hero: Single<(&mut Transform, &mut Body, &mut Hero)>,
    solids: Query<&Solid>,
) {
    let (mut at, mut body, mut doing) = hero.into_inner();
    body.velocity.x = controls.travel.x * 7.0;
    if controls.jump {
        body.jump(12.5);
    }
    body.advance(&mut at.translation, time.delta_secs(), &solids);
    doing.airborne = !body.is_grounded;
}
