//! Debug shapes.

use bevy_math::{Vec2, Vec3};
use bevy_viewrig::{CameraGizmos, CameraRig, DebugShapes};
use viewrig::vec2;

use crate::directors::playing;
use crate::framing::aim;
use crate::game::Game;

#[test]
fn shapes_are_drawn_only_when_asked_for() {
    let mut game = Game::new();
    let camera = game.camera(CameraRig::new(aim().dead_zone(vec2(0.1, 0.2))));
    let scene = "version = 1\ncameras.a = { rig = 'aim', start = true, screen = [-0.4, 0.3], dead_zone = [0.1, 0.2] }";
    for (mut game, camera) in [(game, camera), playing(scene)] {
        game.run(1);
        assert_eq!(points(&game), []);
        game.entity_mut(camera).insert(DebugShapes);
        game.run(1);
        let points = points(&game);
        assert!(points.iter().any(|point| point.distance(game.position(game.hero)) < 1e-3));
        let view = game.read::<bevy_camera::Camera>(camera);
        let pixels: Vec<_> =
            points.iter().flat_map(|&it| view.world_to_viewport(game.read(camera), it)).collect();
        // Two corners of the dead zone.
        for corner in [Vec2::new(320.0, 180.0), Vec2::new(448.0, 324.0)] {
            assert!(pixels.iter().any(|pixel| pixel.distance(corner) < 1.0), "{corner}");
        }
    }
}

/// The ends of the lines that go to the renderer.
fn points(game: &Game) -> Vec<Vec3> {
    let assets = game.resource::<bevy_asset::Assets<bevy_gizmos::GizmoAsset>>();
    let handles = game.resource::<bevy_gizmos::GizmoHandles>().handles();
    let own =
        handles[&std::any::TypeId::of::<CameraGizmos>()].as_ref().and_then(|it| assets.get(it));
    let ends = own
        .into_iter()
        .map(|it| it.buffer())
        .flat_map(|it| it.list_positions.iter().chain(&it.strip_positions));
    ends.copied().filter(|point| point.is_finite()).collect()
}
