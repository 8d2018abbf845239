//! What an OpenXR runtime does besides tracking: it moves its origin, and loses positions.

use common::{Rng, assert_near, distance};
use viewrig::vr::{Display, Eye, HeadMotion, MultiView, Player, Reference, Tracking};
use viewrig::{Pose, Shot, Status, Vec3, vec3};

use super::hardware::{TELEVISION, VALVE_INDEX, assert_head, at, body, eyes, turned};

fn stereo() -> (MultiView, Shot) {
    let player = Player::default().reference(Reference::Eye);
    let views = MultiView::new(&Display::Runtime { views: 2 }, &player).unwrap();
    (views, body(turned(at(4.0, 1.7, 2.0), [-35.0, 0.0, 0.0])))
}

/// The canted eyes of a headset at `head`.
fn located(head: Pose) -> Vec<Eye> {
    eyes(&VALVE_INDEX).iter().map(|eye| Eye::new(head * eye.pose, eye.tangents)).collect()
}

/// The same, with positions that must not be read.
fn oriented(head: Pose) -> Vec<Eye> {
    let mut eyes = located(head);
    eyes.iter_mut().for_each(|eye| eye.pose.position = vec3(f32::NAN, 1e9, 0.0));
    eyes
}

#[test]
fn the_runtimes_recentring_replaces_the_games_with_one_cut() {
    let aside = turned(at(1.0, 0.0, 0.0), [90.0, 0.0, 0.0]);
    let centred = located(Pose::IDENTITY);
    for origin in [Some(aside), None] {
        for next in [Tracking::Views(&centred), Tracking::Orientations(&centred), Tracking::Lost] {
            let (mut views, body) = stereo();
            views.update(&body, Tracking::Views(&located(aside)));
            views.recenter();
            views.snap_turn(0.5).unwrap();
            views.update(&body, Tracking::Views(&located(aside)));
            views.change_space(origin).unwrap();
            for is_cut in [true, false] {
                views.update(&body, next);
                assert_head(&views, body.pose);
                for (shot, eye) in views.shots().iter().zip(&centred) {
                    assert_eq!(shot.cut, is_cut);
                    assert!(distance(shot.pose * Vec3::X, body.pose * eye.pose * Vec3::X) < 1e-5);
                }
            }
        }
    }
}

#[test]
fn the_last_sample_and_the_screen_are_carried_into_the_new_space() {
    let origin = turned(at(0.4, 0.0, -0.3), [70.0, 0.0, 0.0]);
    let head = turned(at(0.2, 1.5, 0.1), [10.0, 5.0, 0.0]);
    let display = Display::lenticular(TELEVISION, 2, 0.06);
    let mut views = MultiView::new(&display, &Player::default()).unwrap();
    let body = body(at(0.0, 1.7, 0.0));
    views.update(&body, Tracking::Head(head));
    let before = views.shots()[1];
    views.change_space(Some(origin)).unwrap();
    let predicted = views.predict_culling(&body, HeadMotion::new(0.0, 0.0)).clone();
    for tracking in [Tracking::Lost, Tracking::Head(origin.inverse() * head)] {
        views.update(&body, tracking);
        assert_head(&views, origin.inverse() * head);
        let after = views.shots()[1];
        assert!(distance(origin * (after.pose * Vec3::X), before.pose * Vec3::X) < 1e-5);
        assert_near(after.lens.left, f64::from(before.lens.left), 1e-5);
        assert!(predicted.contains_point(after.pose * vec3(0.0, 0.0, -5.0)));
        assert!(!predicted.contains_point(before.pose * vec3(0.0, 0.0, -5.0)));
    }
}

#[test]
fn a_bad_origin_changes_nothing() {
    let (mut views, body) = stereo();
    views.update(&body, Tracking::Head(at(9e3, 0.0, 0.0)));
    for origin in [at(f32::NAN, 0.0, 0.0), at(2e4, 0.0, 0.0), at(-9e3, 0.0, 0.0)] {
        assert!(views.change_space(Some(origin)).is_err());
    }
    let head = views.head();
    views.update(&body, Tracking::Lost);
    assert_eq!((views.head(), views.shots()[0].cut), (head, false));
}

#[test]
fn without_a_position_the_head_turns_where_it_last_was() {
    let ((mut views, body), (mut whole, _), mut rng) = (stereo(), stereo(), Rng::new(3));
    for place in [at(0.3, 0.1, -0.2), at(0.0, 0.0, 0.0)] {
        views.update(&body, Tracking::Views(&located(turned(place, [20.0, -10.0, 5.0]))));
        for _ in 0..2000 {
            let head = Pose::new(place.position, rng.rotation());
            let status = views.update(&body, Tracking::from_openxr(0b0101, &oriented(head)));
            assert_eq!(status, Status::TRACKING_LOST);
            whole.update(&body, Tracking::Views(&located(head)));
            assert_head(&views, body.pose * head);
            for (shot, wanted) in views.shots().iter().zip(whole.shots()) {
                assert!(distance(shot.pose.position, wanted.pose.position) < 1e-6);
                assert_eq!((shot.pose.rotation, shot.lens), (wanted.pose.rotation, wanted.lens));
                assert!(!shot.cut);
            }
        }
    }
}

#[test]
fn an_early_recentre_takes_the_first_orientation_and_then_the_first_position() {
    let (mut views, body) = stereo();
    let head = |yaw| turned(at(1.0, 0.0, 0.5), [yaw, 0.0, 0.0]);
    views.recenter();
    views.update(&body, Tracking::Orientations(&oriented(head(40.0))));
    assert_head(&views, body.pose);
    views.update(&body, Tracking::Orientations(&oriented(head(50.0))));
    assert_head(&views, body.pose * turned(Pose::IDENTITY, [10.0, 0.0, 0.0]));
    views.update(&body, Tracking::Views(&located(head(50.0))));
    assert_head(&views, body.pose);
}
