//! Three small games, to feel viewrig's cameras by hand. Edit a scene in `assets` while it runs.

mod action;
mod car;
mod controls;
mod level;
mod rooms;

use bevy::prelude::*;
use bevy_viewrig::{CameraPhysics, CameraShot, DebugShapes, ViewrigPlugin};

use controls::Controls;

#[derive(Resource, Clone, Copy, PartialEq)]
enum Game {
    Action,
    Car,
    Rooms,
}

fn main() -> AppExit {
    let playing = resource_equals::<Game>;
    let assets = AssetPlugin { watch_for_changes_override: Some(true), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), ViewrigPlugin, controls::plugin))
        .insert_resource(CameraPhysics::new(level::cast))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.88)))
        .insert_resource(GlobalAmbientLight { brightness: 450.0, ..default() })
        // Slow enough that the car would judder if nothing were interpolated.
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(Game::Action)
        .add_systems(
            Update,
            (
                switches,
                (
                    clear,
                    action::spawn.run_if(playing(Game::Action)),
                    car::spawn.run_if(playing(Game::Car)),
                    rooms::spawn.run_if(playing(Game::Rooms)),
                )
                    .chain()
                    .run_if(resource_changed::<Game>),
                (action::prowl, action::walk, action::direct).chain().run_if(playing(Game::Action)),
                car::show.run_if(playing(Game::Car)),
                rooms::run.run_if(playing(Game::Rooms)),
            )
                .chain(),
        )
        .add_systems(FixedUpdate, car::drive.run_if(playing(Game::Car)))
        .run()
}

fn switches(
    mut commands: Commands,
    controls: Res<Controls>,
    (mut game, mut time): (ResMut<Game>, ResMut<Time<Virtual>>),
    cameras: Query<(Entity, Has<DebugShapes>), With<CameraShot>>,
) {
    for (camera, is_drawn) in cameras.iter().filter(|_| controls.shapes) {
        match is_drawn {
            true => commands.entity(camera).remove::<DebugShapes>(),
            false => commands.entity(camera).insert(DebugShapes),
        };
    }
    if controls.pause {
        if time.is_paused() { time.unpause() } else { time.pause() }
    }
    if controls.next {
        time.unpause();
        *game = match *game {
            Game::Action => Game::Car,
            Game::Car => Game::Rooms,
            Game::Rooms => Game::Action,
        };
    }
}

/// Takes the last game away, and puts the keys of the next in the title.
fn clear(
    mut commands: Commands,
    game: Res<Game>,
    mut window: Single<&mut Window>,
    things: Query<Entity, With<level::Piece>>,
) {
    things.iter().for_each(|thing| commands.entity(thing).despawn());
    let keys = match *game {
        Game::Action => action::KEYS,
        Game::Car => car::KEYS,
        Game::Rooms => rooms::KEYS,
    };
    window.title = format!("{keys} | Tab: next game, G: shapes, P: pause");
}
