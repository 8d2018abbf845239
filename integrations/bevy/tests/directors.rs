//! Directors, their scenes and the game's physics.

use bevy_asset::{AssetServer, LoadState};
use bevy_ecs::prelude::*;
use bevy_math::{Ray3d, Vec3, primitives::InfinitePlane3d};
use bevy_transform::components::Transform;
use bevy_viewrig::{CameraDirector, CameraPhysics, CameraShot, CameraSweep, Hero, ToViewrig};
use viewrig::rig::OrbitInput;
use viewrig::{Status, vec2};

use crate::game::{Game, assert_logged_once, assert_near, logged};

const SCENE: &str = r#"
version = 1
states = ["falling"]
director.reload_time = 0.1

[cameras.roam]
rig = "follow"
arm = [0, 0, 6]
start = true

[cameras.fall]
rig = "orbit"
pivot = [0, 0, 0]
pitch = 0
start = true
priority = 1
when = "falling"
blend_in = "cut"

[effects.collision]
radius = 0.25
"#;

pub fn playing(text: &str) -> (Game, Entity) {
    let mut game = Game::new();
    let scene = game.load("level.toml", text);
    let camera = game.camera(CameraDirector::from_scene(scene));
    game.run_until(|game| game.read::<CameraShot>(camera).shot().is_some());
    (game, camera)
}

fn fall(game: &mut Game, camera: Entity) {
    let (mut doing, hero) = (Hero::default(), game.hero);
    doing.state = game.read::<CameraDirector>(camera).scene().unwrap().state("falling").unwrap();
    game.entity_mut(hero).insert(doing);
}

#[test]
fn a_scene_reloads_while_it_runs_and_outlives_a_broken_edit() {
    let (mut game, camera) = playing(SCENE);
    assert_near(game.position(camera), Vec3::new(3.0, 1.0, 4.0));
    let server = game.resource::<AssetServer>().clone();

    game.save("level.toml", &SCENE.replace("arm", "arms"));
    server.reload("level.toml");
    let id = server.get_path_id("level.toml").unwrap();
    game.run_until(|_| server.load_state(id).is_failed());
    let LoadState::Failed(error) = server.load_state(id) else { unreachable!() };
    assert!(error.to_string().contains("line 8"), "{error}");
    game.move_hero(Vec3::X);
    game.run(250);
    assert_near(game.position(camera), Vec3::new(4.0, 1.0, 4.0));

    // As Notepad saves it.
    game.save(
        "level.toml",
        &format!("\u{feff}{}", SCENE.replace("0, 6]", "0, 9]").replace('\n', "\r\n")),
    );
    server.reload("level.toml");
    game.run_until(|game| game.position(camera).z > 4.001);
    assert!(game.position(camera).z < 5.0, "it eases");
    assert_eq!(game.run(250), []);
    assert_near(game.position(camera), Vec3::new(4.0, 1.0, 7.0));
    assert_eq!(logged(), [""; 0]);
}

#[test]
fn a_scene_that_does_not_fit_its_director_is_logged_once() {
    let (mut game, camera) = playing(SCENE);
    let mut own = game.edit::<CameraDirector>(camera);
    let follow = viewrig::rig::Follow::default();
    own.get_mut().unwrap().add_camera("map", &follow, Default::default()).unwrap();
    let clash = game.load("clash.toml", "version = 1\ncameras.map.rig = 'follow'");
    game.edit::<CameraDirector>(camera).set_scene(clash.clone());
    game.run_until(|game| game.resource::<AssetServer>().is_loaded(&clash));
    game.run(5);
    assert_logged_once("cameras.map");
    assert_near(game.position(camera), Vec3::new(3.0, 1.0, 4.0));
}

#[cfg(feature = "gltf")]
#[test]
fn a_scene_reads_the_gltf_files_beside_it() {
    let mut game = Game::new();
    let file = r#"{
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }],
        "nodes": [{ "camera": 0, "translation": [7, 8, 9] }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 0.8, "znear": 0.1 } }]
    }"#;
    game.save("levels/moves/intro.gltf", file);
    let text = "version = 1\n[cameras.intro]\nrig = 'animated'\nstart = true\nclip.gltf = 'moves/intro.gltf'";
    let missing = game.load("elsewhere.toml", text);
    let scene = game.load("levels/one.toml", text);
    let camera = game.camera(CameraDirector::from_scene(scene));
    game.run_until(|game| game.read::<CameraShot>(camera).shot().is_some());
    assert_near(game.position(camera), Vec3::new(7.0, 8.0, 9.0));
    game.run_until(|game| game.resource::<AssetServer>().load_state(&missing).is_failed());
}

#[test]
fn the_heros_state_chooses_and_feeds_count_for_one_step() {
    let (mut game, camera) = playing(SCENE);
    fall(&mut game, camera);
    assert_eq!(game.run(2), [camera]);
    let at_rest = OrbitInput::new(game.position(game.hero).to_viewrig());
    let yaw = |game: &Game| {
        let ahead = game.read::<Transform>(camera).forward();
        ahead.x.atan2(-ahead.z)
    };

    // The last of a kind counts.
    let mut director = game.edit::<CameraDirector>(camera);
    director.feed(at_rest.mouse(vec2(-900.0, 0.0)));
    director.feed_partner(Vec3::ZERO);
    director.feed(at_rest.mouse(vec2(250.0, 0.0)));
    game.run(3);
    assert!((yaw(&game) - 0.5).abs() < 1e-4);

    let mut director = game.edit::<CameraDirector>(camera);
    let id = director.lock().unwrap().camera("fall").unwrap().id();
    director.feed_field_of_view(id, 0.3);
    director.feed_to(id, at_rest.mouse(vec2(100.0, 0.0)));
    director.feed(at_rest.mouse(vec2(-900.0, 0.0)));
    game.run(1);
    assert!((yaw(&game) - 0.7).abs() < 1e-4);
    let bevy_camera::Projection::Perspective(lens) = game.read(camera) else { panic!() };
    assert!((lens.fov - 0.3).abs() < 1e-4);
}

#[test]
fn sweeps_go_to_the_games_own_physics() {
    #[derive(Component)]
    struct Wall;

    let (mut game, camera) = playing(SCENE);
    let (wall, hero) = (game.spawn((Wall, Transform::from_xyz(0.0, 0.0, 1.0))).id(), game.hero);
    let cast = move |In(sweep): In<CameraSweep>, walls: Query<&Transform, With<Wall>>| {
        assert_eq!((sweep.camera, sweep.target), (camera, Some(hero)));
        let face = walls.iter().next()?.translation - Vec3::Z * sweep.radius;
        let ray = Ray3d::new(sweep.origin, sweep.direction);
        ray.intersect_plane(face, InfinitePlane3d::new(Vec3::Z)).filter(|&hit| hit <= sweep.length)
    };
    game.insert_resource(CameraPhysics::new(cast));
    game.run(2);
    assert!((0.6..=0.7501).contains(&game.position(camera).z), "{}", game.position(camera));
    assert!(game.read::<CameraShot>(camera).status().contains(Status::PULLED_IN));
    game.despawn(wall);
    game.run(300);
    assert!(game.position(camera).z > 3.9);

    #[derive(Resource)]
    struct Missing;
    game.insert_resource(CameraPhysics::new(|_: In<CameraSweep>, _: Res<Missing>| Some(1.0)));
    game.run(3);
    assert_logged_once("physics");
}
