//! What goes wrong is logged once, and the picture holds.

use bevy_math::Vec3;
use bevy_transform::components::Transform;
use bevy_viewrig::{CameraDirector, CameraRig, CameraShot, Follows};
use viewrig::rig::{Follow, Orbit};
use viewrig::{Status, director::Director};

use crate::directors::playing;
use crate::framing::aim;
use crate::game::{Game, assert_logged_once, assert_near, logged};

#[test]
fn a_despawned_target() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(Follow::default()));
    let scene = "version = 1\ncameras.only = { rig = 'follow', start = true }";
    for (mut game, camera) in [(game, camera), playing(scene)] {
        game.run(1);
        game.move_hero(Vec3::X);
        game.run(1);
        let hero = game.hero;
        game.despawn(hero);
        game.run(250);
        assert_logged_once("is gone");
        assert_near(game.position(camera), Vec3::new(4.0, 3.0, 4.0));

        let heir = game.spawn(Transform::default()).id();
        game.edit::<Follows>(camera).entity = heir;
        game.run(250);
        assert_near(game.position(camera), Vec3::new(0.0, 2.0, 6.0));
        assert_eq!(logged(), [""; 0]);
    }
}

#[test]
fn a_camera_with_nothing_to_show_stays_where_the_game_put_it() {
    let mut game = Game::new();
    let (start, gone) = (Transform::from_xyz(1.0, 2.0, 3.0), game.spawn_empty().id());
    game.despawn(gone);
    let check = |game: &mut Game, camera, words| {
        assert_eq!(game.run(3), []);
        assert_logged_once(words);
        assert_eq!(*game.read::<Transform>(camera), start);
        assert!(game.read::<CameraShot>(camera).shot().is_none());
    };
    let camera = game.spawn((CameraRig::new(Orbit::default()), start)).id();
    check(&mut game, camera, "no-target");
    let camera = game.camera((CameraRig::new(Orbit::default()), start, Follows::new(gone)));
    check(&mut game, camera, "is gone");
    let camera = game.camera((CameraDirector::new(Director::new()), start));
    check(&mut game, camera, "no-camera");
    let camera = game.camera((CameraRig::new(Follow::default().damping(-1.0)), start));
    check(&mut game, camera, "damping");
}

#[test]
fn a_bad_edit_keeps_the_last_good_config() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(Follow::default().damping(0.0)));
    game.run(1);
    for frame in 0..5 {
        game.edit::<CameraRig<Follow>>(camera).config_mut().damping = f32::NAN;
        game.resize(800 + frame, 600);
        game.move_hero(Vec3::X);
        game.run(1);
        game.assert_hero_at(camera, [0.0, 0.0]);
    }
    assert_logged_once("damping");
    assert!(game.read::<CameraRig<Follow>>(camera).error().is_some());
    game.edit::<CameraRig<Follow>>(camera).config_mut().damping = 0.1;
    game.run(1);
    assert_eq!(game.read::<CameraRig<Follow>>(camera).error(), None);
}

#[test]
fn a_target_at_nan_and_a_window_with_no_size() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(aim()));
    game.run(1);
    let before = *game.read::<Transform>(camera);
    for (width, height) in [(0, 0), (1280, 0), (1, 5000), (1280, 720)] {
        game.resize(width, height);
        game.run(1);
        assert!(game.read::<Transform>(camera).is_finite());
    }
    assert_eq!(logged(), [""; 0]);
    game.assert_hero_at(camera, [-0.4, 0.3]);

    game.move_hero(Vec3::NAN);
    game.run(3);
    assert_logged_once("input-rejected");
    assert_eq!(game.read::<CameraShot>(camera).status(), Status::INPUT_REJECTED);
    assert_near(game.position(camera), before.translation);
}
