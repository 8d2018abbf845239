//! Bevy's own `world_to_viewport`, against where the rig was asked to put the hero.

use bevy_app::Update;
use bevy_camera::{Camera, Camera2d, Projection, SubCameraView};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, UVec2, Vec2, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_viewrig::{CameraDirector, CameraRig, Follows};
use viewrig::director::{Director, Settings};
use viewrig::rig::{Aim, Composer, Follow};
use viewrig::{Lens, vec2, vec3, view::GateFit};

use crate::game::{Game, assert_near};

const SCREEN: [f32; 2] = [-0.4, 0.3];

pub fn aim() -> Aim {
    Aim::default().screen(SCREEN.into())
}

#[test]
fn the_hero_is_where_it_was_asked_for_through_any_lens_and_resize() {
    let (mut game, shift) = (Game::new(), vec2(0.2, -0.1));
    let (deep, flat) = (Lens::perspective(0.9, 1.5), Lens::orthographic(8.0, 1.5));
    let mut cameras = Vec::new();
    for lens in [deep, flat, deep.shifted(shift), flat.shifted(shift)] {
        for fit in [GateFit::Vertical, GateFit::Horizontal] {
            cameras.push(game.camera(CameraRig::new(aim().lens(lens)).fit(fit)));
            let mut director = Director::new();
            director.add_camera("aim", &aim().lens(lens), Settings::default()).unwrap();
            director.start("aim").unwrap();
            cameras.push(game.camera(CameraDirector::new(director).fit(fit)));
        }
    }
    // Each is right on the very frame of the resize, and of the move.
    for (width, height) in [(1280, 720), (600, 900), (3440, 1440), (333, 777)] {
        game.resize(width, height);
        for _ in 0..3 {
            game.move_hero(Vec3::new(0.2, 0.05, -0.1));
            game.run(1);
            cameras.iter().for_each(|&camera| game.assert_hero_at(camera, SCREEN));
        }
    }
    assert!(matches!(game.read(cameras[0]), Projection::Perspective(_)));
    assert!(matches!(game.read(cameras[4]), Projection::Orthographic(_)));
}

#[test]
fn a_2d_camera_frames_in_pixels_and_draws_every_layer() {
    let mut game = Game::new();
    let lens = Lens::orthographic(360.0, 16.0 / 9.0);
    let rig = Composer::default().screen(SCREEN.into()).damping(vec3(0.0, 0.0, 0.0)).lens(lens);
    let follows = Follows::new(game.hero);
    let camera = game.spawn((Camera2d, CameraRig::new(rig), follows)).id();
    for (width, height) in [(1280, 720), (500, 720)] {
        game.resize(width, height);
        game.move_hero(Vec3::new(250.0, 40.0, 0.0));
        game.run(1);
        game.assert_hero_at(camera, SCREEN);
        let hero = game.position(game.hero);
        for layer in [-900.0, 900.0] {
            let step =
                game.pixel(camera, hero + Vec3::new(10.0, 10.0, layer)) - game.pixel(camera, hero);
            assert!(step.distance(Vec2::new(20.0, -20.0)) < 0.01, "{step}");
        }
    }
}

#[test]
fn a_sprite_leads_the_way_that_it_moves() {
    let mut game = Game::new();
    let rig = Composer::default().look_ahead_facing(2.0).lens(Lens::orthographic(9.0, 1.5));
    let follows = Follows::new(game.hero);
    let camera = game.spawn((Camera2d, CameraRig::new(rig), follows)).id();
    for _ in 0..20 {
        game.move_hero(Vec3::NEG_X * 0.05);
        game.run(1);
    }
    game.run(200);
    assert!(game.position(camera).x < game.position(game.hero).x - 1.8);
}

#[test]
fn the_fit_says_what_a_lens_keeps() {
    let mut game = Game::new();
    let rig =
        Follow::default().arm(vec3(0.0, 0.0, 5.0)).lens(Lens::from_tangents(-1.0, 1.0, -0.5, 0.5));
    let camera = game.camera(CameraRig::new(rig).fit(GateFit::Horizontal));
    game.resize(600, 900);
    game.run(1);
    let edge = game.pixel(camera, game.position(game.hero) + Vec3::X * 5.0);
    assert!(edge.distance(Vec2::new(600.0, 450.0)) < 0.1, "{edge}");
}

#[test]
fn a_shifted_lens_has_sub_views_and_corners() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(aim().lens(Lens::default().shifted(vec2(0.2, 0.1)))));
    let (full_size, size) = (UVec2::new(1280, 720), UVec2::new(640, 360));
    game.run(1);
    let projection = game.read::<Projection>(camera);
    let corners = projection.get_frustum_corners(-1.0, -9.0);
    for (corner, wanted) in
        corners.into_iter().zip([[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].repeat(2))
    {
        let found = projection.get_clip_from_view().project_point3a(corner).truncate();
        assert!(found.distance(wanted.into()) < 1e-4);
    }
    game.edit::<Camera>(camera).sub_camera_view =
        Some(SubCameraView { full_size, offset: Vec2::ZERO, size });
    game.run(1);
    game.assert_hero_at(camera, [0.2, -0.4]);
}

#[test]
fn it_runs_after_movement_and_through_hierarchies() {
    #[derive(Component)]
    struct Ship;

    let mut game = Game::new();
    game.app.add_systems(Update, |mut ship: Single<&mut Transform, With<Ship>>| {
        ship.translation.x += 1.0;
        ship.rotate(Quat::from_rotation_y(0.3));
    });
    let (ship, hero) =
        (game.spawn((Ship, Transform::from_scale(Vec3::splat(2.0)))).id(), game.hero);
    game.entity_mut(hero).insert(ChildOf(ship));
    let rig = || CameraRig::new(Follow::default().damping(0.0));
    let cameras = [game.camera(rig()), game.camera((rig(), ChildOf(hero)))];
    let taller = game.camera((rig(), Follows::new(hero).chest(1.5)));
    for _ in 0..5 {
        game.run(1);
        for camera in cameras {
            assert_near(game.position(camera), game.position(hero) + Vec3::new(0.0, 2.0, 6.0));
            assert_near(game.read::<GlobalTransform>(camera).scale(), Vec3::ONE);
            game.assert_hero_at(camera, [0.0, 0.0]);
        }
        assert_near(game.position(taller), game.position(hero) + Vec3::new(0.0, 3.5, 6.0));
    }
}
