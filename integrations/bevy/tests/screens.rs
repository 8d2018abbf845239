//! Split screens, and views that are not a whole window.

use bevy_camera::{Camera, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_math::UVec2;
use bevy_viewrig::{CameraRig, CameraShot, SplitScreen};
use viewrig::view::Layout;

use crate::directors::playing;
use crate::framing::aim;
use crate::game::{Game, assert_logged_once};

fn join(game: &mut Game, order: isize, screen: SplitScreen) -> Entity {
    game.camera((Camera { order, ..Camera::default() }, CameraRig::new(aim()), screen))
}

fn viewport(game: &Game, camera: Entity) -> [u32; 4] {
    let view = game.read::<Camera>(camera).physical_viewport_rect().unwrap();
    [view.min.x, view.min.y, view.width(), view.height()]
}

#[test]
fn players_join_and_leave_and_each_keeps_its_framing() {
    let mut game = Game::new();
    let check = |game: &mut Game, wanted: &[(Entity, [u32; 4])]| {
        game.run(1);
        for &(camera, pixels) in wanted {
            assert_eq!(viewport(game, camera), pixels);
            game.assert_hero_at(camera, [-0.4, 0.3]);
        }
    };
    let second = join(&mut game, 1, SplitScreen::default());
    check(&mut game, &[(second, [0, 0, 1280, 720])]);
    let first = join(&mut game, 0, SplitScreen::new(Layout::Stacked));
    check(&mut game, &[(first, [0, 0, 1280, 360]), (second, [0, 360, 1280, 360])]);
    let third = join(&mut game, 2, SplitScreen::default());
    game.resize(1001, 601);
    check(&mut game, &[(first, [0, 0, 1001, 300]), (third, [500, 300, 501, 301])]);
    game.edit::<Camera>(first).is_active = false;
    check(&mut game, &[(second, [0, 0, 500, 601]), (third, [500, 0, 501, 601])]);
    game.entity_mut(third).remove::<SplitScreen>();
    check(&mut game, &[(second, [0, 0, 1001, 601]), (third, [0, 0, 1001, 601])]);

    (3..7).for_each(|order| _ = join(&mut game, order, SplitScreen::default()));
    game.run(3);
    assert_logged_once("holds 4");
}

#[test]
fn a_scene_gives_the_layout_and_each_target_is_shared_apart() {
    let scene =
        "version = 1\nsplit_screen.layout = 'stacked'\ncameras.a = { rig = 'aim', start = true }";
    let (mut game, first) = playing(scene);
    game.entity_mut(first).insert(SplitScreen::default());
    let [second, apart] = [1, 2].map(|order| join(&mut game, order, SplitScreen::default()));
    game.entity_mut(apart).insert(RenderTarget::None { size: UVec2::new(100, 400) });
    game.run(1);
    assert_eq!(viewport(&game, second), [0, 360, 1280, 360]);
    for (camera, aspect) in [(first, 1280.0 / 360.0), (apart, 0.25)] {
        let lens = game.read::<CameraShot>(camera).shot().unwrap().lens;
        assert!((lens.aspect() - aspect).abs() < 1e-4);
    }
}
