//! From frame to frame: the body, history, lost tracking and the heap.

use std::hint::black_box;

use common::{allocations_during, assert_near, bits, distance};
use viewrig::view::{Api, ClipSpace, Depth, View};
use viewrig::vr::{Display, Eye, HeadMotion, MultiView, Player, Tracking};
use viewrig::{Camera, Pose, Quat, Shot, Status, Vec3, rig::Follow, vec3};

use super::hardware::{QUEST_3, TELEVISION, at, body, eyes, headset, turned};

#[test]
fn a_rigs_shot_is_read_back_unchanged_and_its_cuts_reset_the_previous_poses() {
    let mut camera = Camera::new(&Follow::default().damping(0.2)).unwrap();
    let mut views = headset(&QUEST_3, Player::default());
    for frame in 0..20 {
        if frame == 10 {
            camera.settle();
        }
        let (shot, _) = camera.step(1.0 / 90.0, &vec3(frame as f32, 1.7, 0.0));
        let before = views.shots().to_vec();
        views.update(&shot, Tracking::Head(turned(at(0.1, 1.6, 0.0), [frame as f32, 0.0, 0.0])));
        assert_eq!(bits(views.body()), bits(&shot));
        for (view, before) in views.views().zip(&before) {
            assert_eq!(view.shot.cut, frame % 10 == 0);
            assert_eq!(view.previous, if view.shot.cut { view.shot } else { before });
            assert_ne!(view.shot.pose, before.pose);
        }
    }
}

#[test]
fn an_origin_shift_leaves_no_motion() {
    let mut views = headset(&QUEST_3, Player::default());
    views.update(&body(at(501.0, 1.7, 0.0)), Tracking::Resting);
    views.shift_origin(vec3(500.0, 0.0, 0.0)).unwrap();
    assert!(views.culling().contains_point(vec3(1.0, 1.7, -1.0)));
    assert!(views.shift_origin(vec3(f32::NAN, 0.0, 0.0)).is_err());
    views.update(&body(at(1.0, 1.7, 0.0)), Tracking::Resting);
    for view in views.views() {
        assert!(
            !view.shot.cut && distance(view.shot.pose.position, view.previous.pose.position) < 1e-4
        );
    }
}

#[test]
fn post_processing_is_set_once_for_every_view() {
    let display = Display::lenticular(TELEVISION, 8, 0.03);
    let mut views =
        MultiView::with_post(&display, &Player::default(), String::from("day")).unwrap();
    views.post_mut().replace_range(.., "night");
    views.update(&Shot::default(), Tracking::Resting);
    assert_eq!(views.views().filter(|view| view.post == "night").count(), 8);
    assert_eq!(views.post(), "night");
}

#[test]
fn lost_or_invalid_tracking_holds_the_last_good_pose_on_the_moving_body() {
    let good = eyes(&QUEST_3);
    let spoilt = |second: Eye| [Eye::new(at(9.0, 9.0, 9.0), good[0].tangents), second];
    let with_angle =
        |angle| spoilt(Eye::from_openxr([0.0, 0.0, 0.0, 1.0], [0.0; 3], [-0.5, angle, 0.5, -0.5]));
    let samples = [
        with_angle(f32::NAN),
        with_angle(3.5),
        with_angle(-0.5),
        spoilt(Eye::new(at(1e9, 0.0, 0.0), good[1].tangents)),
    ];
    let bad = [
        Tracking::Lost,
        Tracking::Head(at(0.0, f32::NAN, 0.0)),
        Tracking::Head(Pose::new(Vec3::ZERO, Quat::from([0.0; 4]))),
        Tracking::Views(&good[..1]),
        Tracking::from_openxr(0b1100, &good),
        Tracking::Orientations(&good[..1]),
        Tracking::from_openxr(0b1110, &good),
    ];
    let head = Tracking::Head(turned(at(0.2, 1.5, 0.1), [25.0, 5.0, 0.0]));
    let [mut views, mut steady] = [0; 2].map(|_| headset(&QUEST_3, Player::default()));
    views.update(&Shot::default(), head);
    steady.update(&Shot::default(), head);
    for (frame, tracking) in
        bad.into_iter().chain(samples.iter().map(|views| Tracking::Views(views))).enumerate()
    {
        let body = body(at(frame as f32, 1.7, 0.0));
        assert_eq!(views.update(&body, tracking), Status::TRACKING_LOST, "{tracking:?}");
        steady.update(&body, head);
        assert_eq!((views.shots(), views.head()), (steady.shots(), steady.head()));
    }
    assert!(views.update(&Shot::default(), Tracking::Views(&good)).is_ok());
    assert_near(views.head().position.y, -1.7, 1e-6);
}

#[test]
fn a_bad_body_keeps_the_last_views() {
    let (mut views, good) = (headset(&QUEST_3, Player::default()), body(at(1.0, 2.0, 3.0)));
    views.update(&good, Tracking::Resting);
    views.update(&good, Tracking::Resting);
    let (before, mut bad) = (views.shots().to_vec(), [good; 4]);
    bad[0].pose.position.x = f32::NAN;
    bad[1].lens.far = 0.01;
    bad[2].up.y = f32::INFINITY;
    bad[3].target.z = f32::NAN;
    for body in bad {
        assert_eq!(views.update(&body, Tracking::Head(at(0.0, 1.0, 0.0))), Status::INPUT_REJECTED);
        assert_eq!((views.shots(), views.body()), (&before[..], &good));
    }
}

#[test]
fn a_frame_does_not_allocate() {
    let cave = [0.0, 90.0, 180.0, 270.0].map(|yaw| (0.0, yaw, [-1.0, 1.0, -1.0, 1.0]));
    for display in [
        Display::Runtime { views: 2 },
        Display::Headset { eyes: eyes(&cave) },
        Display::lenticular(TELEVISION, 8, 0.03),
    ] {
        // A copy must be as ready as the original.
        let mut views =
            MultiView::new(&display, &Player::default().snap_angle(0.5)).unwrap().clone();
        let sample = vec![Eye::default(); display.view_count()];
        let samples = [
            Tracking::Views(&sample),
            Tracking::Lost,
            Tracking::Head(at(0.0, 1.6, 0.0)),
            Tracking::Orientations(&sample),
        ];
        let allocations = allocations_during(|| {
            for (frame, tracking) in samples.into_iter().cycle().take(30).enumerate() {
                let body = body(turned(at(0.0, 1.7, 0.0), [frame as f32 * 9.0, 0.0, 0.0]));
                match frame % 7 {
                    0 => views.recenter(),
                    1 => views.snap_turn(0.5).unwrap(),
                    2 => views.shift_origin(Vec3::X).unwrap(),
                    3 => views.set_player(&views.player().world_scale(2.0)).unwrap(),
                    4 => views.change_space(Some(at(0.1, 0.0, 0.0))).unwrap(),
                    _ => {}
                }
                let motion = HeadMotion::new(0.02, 0.1);
                black_box(views.predict_culling(&body, motion).contains_point(Vec3::<f32>::Z));
                views.update(&body, tracking);
                for view in views.views() {
                    let view = View::new(view.shot.pose, view.shot.lens).unwrap();
                    black_box(view.view_projection(ClipSpace::new(Api::Vulkan, Depth::Reversed)));
                }
            }
        });
        assert_eq!(allocations, 0);
    }
}
