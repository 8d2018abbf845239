//! Cameras that step in batches.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use bevy_viewrig::{CameraRig, CameraShot, Follows, ToBevy, ToViewrig};
use viewrig::rig::{Follow, Orbit, OrbitInput};
use viewrig::{Camera, vec2, vec3};

use crate::game::{FRAME, Game, assert_near, logged};

#[test]
fn a_crowd_that_comes_and_goes_has_the_bits_of_single_cameras() {
    let (mut game, mut crowd) = (Game::new(), Vec::<(Entity, Entity, Camera<Follow>)>::new());
    for frame in 0..40 {
        for index in 0..3 {
            let config = Follow::default().damping(0.1 * index as f32).arm(vec3(
                1.0,
                2.0,
                3.0 + frame as f32,
            ));
            let walker = game.spawn(Transform::from_xyz(frame as f32, 0.0, index as f32)).id();
            let camera = game.camera((CameraRig::new(config), Follows::new(walker)));
            crowd.push((camera, walker, Camera::new(&config).unwrap()));
        }
        let (gone, ..) = crowd.swap_remove(frame * 7 % crowd.len());
        game.despawn(gone);
        for (index, &(_, walker, _)) in crowd.iter().enumerate() {
            game.edit::<Transform>(walker).translation.z += 0.01 * index as f32;
        }
        game.run(1);
        for (camera, walker, alone) in &mut crowd {
            let (shot, _) = alone.step(FRAME.as_secs_f32(), &game.position(*walker).to_viewrig());
            assert_eq!(*game.read::<Transform>(*camera), shot.pose.to_bevy());
        }
    }
    assert_eq!((crowd.len(), logged()), (80, vec![]));
}

#[test]
fn a_feed_counts_for_one_step() {
    let mut game = Game::new();
    let (followed, fed) = (
        game.camera(CameraRig::new(Orbit::default())),
        game.spawn(CameraRig::new(Orbit::default())).id(),
    );
    let at_rest = OrbitInput::new(game.position(game.hero).to_viewrig());
    for input in [at_rest, at_rest.mouse(vec2(250.0, 0.0))] {
        for camera in [followed, fed] {
            game.edit::<CameraRig<Orbit>>(camera).feed(input);
        }
        game.run(1);
    }
    game.run(5);
    for camera in [followed, fed] {
        let ahead = game.read::<Transform>(camera).forward();
        assert!((ahead.x.atan2(-ahead.z) - 0.5).abs() < 1e-4);
    }
}

#[test]
fn cuts_are_announced_once_each() {
    let mut game = Game::new();
    let (camera, other) = (
        game.camera(CameraRig::new(Follow::default())),
        game.camera(CameraRig::new(Follow::default())),
    );
    assert_eq!(game.run(3), [camera, other]);

    game.move_hero(Vec3::X);
    game.run(1);
    let before = game.position(camera);
    game.move_hero(Vec3::X * 500.0);
    game.edit::<CameraRig<Follow>>(camera).teleport(Vec3::X * 500.0);
    assert_eq!(game.run(1), [camera]);
    assert!(game.read::<CameraShot>(camera).shot().unwrap().cut);
    assert!((game.position(camera).x - before.x - 500.0).abs() < 0.1);

    game.edit::<CameraRig<Follow>>(other).settle();
    assert_eq!(game.run(3), [other]);
    assert_near(game.position(other), game.position(game.hero) + Vec3::new(0.0, 2.0, 6.0));
}

#[test]
fn an_edit_keeps_the_state_and_a_new_rig_starts_afresh() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(Follow::default()));
    game.run(1);
    let far = Follow::default().arm(vec3(0.0, 2.0, 20.0));
    *game.edit::<CameraRig<Follow>>(camera).config_mut() = far;
    assert_eq!(game.run(5), []);
    assert!((4.5..10.0).contains(&game.position(camera).z));

    game.entity_mut(camera).insert(CameraRig::new(far));
    assert_eq!(game.run(1), [camera]);
    assert_eq!(game.position(camera).z, 18.0);

    // Without its rig, the camera is the game's again.
    let rig = game.entity_mut(camera).take::<CameraRig<Follow>>().unwrap();
    game.edit::<Transform>(camera).translation = Vec3::ZERO;
    let heir = game.camera(rig);
    game.run(2);
    assert_eq!((game.position(camera), game.position(heir).z), (Vec3::ZERO, 18.0));
}
