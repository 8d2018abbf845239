//! Height, scale, recentring, levelling and snap turns.

use common::{Rng, assert_near, distance};
use viewrig::effect::{Effects, Shake};
use viewrig::vr::{Leveling, Player, Reference, Tracking};
use viewrig::{Lens, Pose, Quat, Vec3, vec3};

use super::hardware::{QUEST_3, assert_head, at, body, headset, turned};

#[test]
fn the_eyes_are_at_the_real_height_times_the_scale_with_either_reference() {
    for (reference, tracked_height) in [(Reference::Floor, 1.2), (Reference::Eye, 0.0)] {
        for scale in [1.0, 0.1, 10.0] {
            let player =
                Player::default().reference(reference).authored_height(1.8).real_height(1.2);
            let mut views = headset(&QUEST_3, player);
            views.set_player(&player.world_scale(scale)).unwrap();
            // The floor is at 5 m.
            let body = body(at(0.0, 6.8, 0.0));
            views.update(&body, Tracking::Head(at(0.5, tracked_height, 0.0)));
            assert_head(&views, at(0.5 * scale, 5.0 + 1.2 * scale, 0.0));
            let apart = distance(views.shots()[0].pose.position, views.shots()[1].pose.position);
            assert_near(apart, 0.068_294 * f64::from(scale), 1e-6);
            views.update(&body, Tracking::Resting);
            assert_head(&views, at(0.0, 5.0 + 1.2 * scale, 0.0));
        }
    }
}

#[test]
fn recentring_removes_yaw_and_offset_but_never_tilts_the_world() {
    let head = turned(at(0.7, 1.1, -0.4), [130.0, 20.0, 10.0]);
    let body = body(turned(at(4.0, 1.7, 2.0), [-35.0, 0.0, 0.0]));
    for (reference, height) in [(Reference::Floor, 1.1), (Reference::Eye, 1.6)] {
        for is_early in [false, true] {
            let mut views =
                headset(&QUEST_3, Player::default().reference(reference).real_height(1.6));
            views.update(&body, if is_early { Tracking::Lost } else { Tracking::Head(head) });
            views.recenter();
            views.update(&body, Tracking::Head(head));
            assert_head(&views, turned(at(4.0, height, 2.0), [-35.0, 20.0, 10.0]));
            assert!(views.shots()[0].cut);
        }
    }
}

#[test]
fn another_reference_forgets_the_sample_of_the_old_one() {
    let (mut views, body) = (headset(&QUEST_3, Player::default()), body(at(0.0, 1.7, 0.0)));
    views.update(&body, Tracking::Head(at(1.0, 1.6, 0.0)));
    views.set_player(&views.player().reference(Reference::Eye)).unwrap();
    views.update(&body, Tracking::Lost);
    assert_head(&views, at(0.0, 1.7, 0.0));
}

#[test]
fn levelling_removes_the_bodys_tilt_about_any_up_and_keeps_the_heads() {
    let (mut rng, nod) = (Rng::new(8), turned(at(0.0, 0.0, 0.0), [0.0, 12.0, 7.0]));
    for case in 0..90 {
        let ground = if case < 9 { Quat::IDENTITY } else { rng.rotation() * rng.rotation() };
        let on_ground = |angles| Pose::new(Vec3::ZERO, ground) * turned(Pose::IDENTITY, angles);
        let yaw = rng.range(-180.0, 180.0);
        let (pitch, roll) = [(-40.0, 25.0), (-90.0, 0.0), (60.0, -120.0)][case % 3];
        let levels = [
            (Leveling::Off, pitch, roll),
            (Leveling::Roll, pitch, 0.0),
            (Leveling::PitchAndRoll, 0.0, 0.0),
        ];
        let (level, kept_pitch, kept_roll) = levels[case / 3 % 3];
        let mut body = body(on_ground([yaw, pitch, roll]));
        body.up = ground.up();
        let mut views = headset(&QUEST_3, Player::default().reference(Reference::Eye).level(level));
        views.update(&body, Tracking::Head(nod));
        assert_head(&views, on_ground([yaw, kept_pitch, kept_roll]) * nod);
        assert_eq!(views.body(), &body);
    }
}

#[test]
fn a_snap_turn_pivots_on_the_head_and_cuts_once() {
    let (mut views, body) =
        (headset(&QUEST_3, Player::default().world_scale(2.0)), body(at(0.0, 1.7, 0.0)));
    let head = Tracking::Head(at(1.0, 1.5, -2.0));
    views.update(&body, head);
    for step in 1..=12 {
        views.snap_turn(30_f32.to_radians()).unwrap();
        for is_cut in [true, false] {
            views.update(&body, head);
            assert_head(&views, turned(at(2.0, 3.0, -4.0), [30.0 * step as f32, 0.0, 0.0]));
            assert_eq!(views.shots()[1].cut, is_cut);
        }
    }
    assert!(views.snap_turn(f32::NAN).is_err());
}

#[test]
fn a_smoothly_turning_body_reaches_the_eyes_in_steps_and_a_wobble_does_not() {
    let mut views = headset(&QUEST_3, Player::default().snap_angle(30_f32.to_radians()));
    let mut show = |yaw: f32, cut: bool, shown: f32| {
        let mut body = body(turned(Pose::IDENTITY, [yaw, -20.0, 0.0]));
        body.cut = cut;
        views.update(&body, Tracking::Resting);
        assert_head(&views, turned(Pose::IDENTITY, [shown, -20.0, 0.0]));
        views.shots()[0].cut
    };
    show(0.0, false, 0.0);
    let cuts = (1..=383).filter(|&yaw| show(yaw as f32, false, ((yaw + 7) / 30 * 30) as f32));
    assert_eq!(cuts.count(), 13);
    assert!((0..50).all(|frame| !show(if frame % 2 == 0 { 17.0 } else { 27.0 }, false, 30.0)));
    assert!(show(-65.0, false, -60.0));
    assert!(show(-50.0, true, -50.0));
}

#[test]
fn the_bodys_field_of_view_never_reaches_the_eyes() {
    let mut body = body(at(1.0, 2.0, 3.0));
    let lenses =
        [Lens::perspective(0.1, 2.0), Lens::orthographic(5.0, 1.0), Lens::perspective(0.0, 1.0)];
    let shots = lenses.map(|lens| {
        let mut views = headset(&QUEST_3, Player::default());
        body.lens = lens.clipped(0.05, 300.0);
        assert!(views.update(&body, Tracking::Resting).is_ok());
        views.shots()[0]
    });
    let [left, right, bottom, top] = QUEST_3[0].2;
    assert_eq!(shots[0].lens, Lens::from_tangents(left, right, bottom, top).clipped(0.05, 300.0));
    assert_eq!(shots, [shots[0]; 3]);

    let mut views = headset(&QUEST_3, Player::default());
    body.lens = Lens::orthographic(5.0, 1.0).clipped(0.0, 50.0);
    assert!(views.update(&body, Tracking::Resting).is_ok());
    assert!(views.culling().contains_point(vec3(1.0, 2.0, 0.0)));
}

#[test]
fn shake_never_reaches_the_eyes_of_an_unshaken_body() {
    let mut effects =
        Effects::new().shake(&Shake::default().translation(vec3(0.1, 0.1, 0.1))).unwrap();
    let (mut views, body) = (headset(&QUEST_3, Player::default()), body(at(1.0, 1.7, 3.0)));
    for _ in 0..30 {
        let (shaken, _) = effects.step(0.1, &body, |_| None);
        assert_ne!(shaken.pose, body.pose);
        views.update(&effects.unshaken(), Tracking::Resting);
        assert_head(&views, body.pose);
    }
}
