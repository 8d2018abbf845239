//! Fixed steps and pauses.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::components::Transform;
use bevy_viewrig::{CameraDirector, CameraRig, FixedSteps};
use viewrig::director::{Director, Settings};
use viewrig::rig::{Follow, Orbit, OrbitInput};
use viewrig::{blend::Blend, vec3};

use crate::game::{Game, assert_near, logged};

fn director(config: Follow) -> CameraDirector {
    let mut director = Director::new();
    director.add_camera("near", &config, Settings::default()).unwrap();
    let slow = Settings::default().blend_in(Blend::ease(0.2));
    director.add_camera("far", &config.arm(vec3(0.0, 2.0, 20.0)), slow).unwrap();
    director.start("near").unwrap();
    CameraDirector::new(director)
}

/// The hero runs at 5 m/s, in fixed steps.
fn running(rate: f64) -> Game {
    let mut game = Game::new();
    let hero = game.hero;
    game.insert_resource(Time::<Fixed>::from_hz(rate));
    game.app.add_systems(FixedUpdate, move |time: Res<Time>, mut all: Query<&mut Transform>| {
        all.get_mut(hero).unwrap().translation.x += 5.0 * time.delta_secs();
    });
    game
}

#[test]
fn fixed_steps_show_as_even_motion_and_cut_once() {
    for rate in [30.0, 250.0] {
        let (mut game, config) = (running(rate), Follow::default().damping(0.0));
        let rig = game.camera((CameraRig::new(config), FixedSteps::default()));
        let directed = game.camera((director(config), FixedSteps::default()));
        assert_eq!(game.run(10).len(), 2);
        for _ in 0..20 {
            let before = [rig, directed].map(|camera| game.position(camera));
            assert_eq!(game.run(1), []);
            assert_near(game.position(rig) - before[0], Vec3::X * 0.05);
            assert_near(game.position(directed) - before[1], Vec3::X * 0.05);
        }
        game.edit::<CameraRig<Follow>>(rig).settle();
        assert_eq!(game.run(10), [rig]);

        game.entity_mut(rig).remove::<FixedSteps>();
        game.run(1);
        assert_near(game.position(rig), game.position(game.hero) + Vec3::new(0.0, 2.0, 6.0));
    }
}

#[test]
fn a_pause_pauses_all_but_real_time_blends() {
    let (mut game, config) = (running(64.0), Follow::default());
    let cameras = [
        game.camera(CameraRig::new(config)),
        game.camera((CameraRig::new(config), FixedSteps::default())),
        game.camera(director(config)),
        game.camera(director(config).real_time_blends(true)),
    ];
    game.run(20);
    for camera in &cameras[2..] {
        game.edit::<CameraDirector>(*camera).get_mut().unwrap().start("far").unwrap();
    }
    game.run(5);
    game.resource_mut::<Time<Virtual>>().pause();
    let before = cameras.map(|camera| game.position(camera));
    assert_eq!(game.run(30), []);
    (0..3).for_each(|index| assert_near(game.position(cameras[index]), before[index]));
    assert!(before[3].z < 10.0 && (game.position(cameras[3]).z - 18.0).abs() < 1e-3);

    game.resource_mut::<Time<Virtual>>().unpause();
    game.run(5);
    assert!((0..4).all(|index| game.position(cameras[index]).x > before[index].x + 0.05));
}

#[test]
fn a_game_that_stops_feeding_and_submitting_in_a_pause_loses_nothing() {
    let mut game = Game::new();
    let rig = game.spawn(CameraRig::new(Orbit::default())).id();
    let directed = game.camera(director(Follow::default()));
    let sudden = Settings::default().priority(1).blend_in(Blend::CUT);
    let mut own = game.edit::<CameraDirector>(directed);
    own.get_mut().unwrap().set_settings("far", sudden).unwrap();
    own.get_mut().unwrap().set_blend("far", "near", Blend::CUT).unwrap();
    let play = |game: &mut Game| {
        game.edit::<CameraRig<Orbit>>(rig).feed(OrbitInput::default());
        game.edit::<CameraDirector>(directed).get_mut().unwrap().submit("far", None).unwrap();
        game.run(1)
    };
    assert_eq!(play(&mut game).len(), 2);
    game.resource_mut::<Time<Virtual>>().pause();
    assert_eq!(game.run(3), []);
    game.resource_mut::<Time<Virtual>>().unpause();
    assert_eq!((play(&mut game), logged()), (vec![], vec![]));
    assert_eq!(game.position(directed).z, 18.0);
}
