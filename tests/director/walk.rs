//! A level of 50 cameras, walked through zones, a scripted shot, a fall and a fight.

use common::level::*;
use common::{allocations_during, assert_near, bits, distance, project};
use viewrig::blend::{Blend, Mode, Operand};
use viewrig::director::{Animation, DirectorError, Feed, Frame, Settings};
use viewrig::keys::{Interpolation, Track};
use viewrig::rig::{Aim, Combat, Distance, Dolly, Drive, Dynamic, DynamicInput, Follow};
use viewrig::select::{Shape, Weight};
use viewrig::{Camera, Error, Status, Vec3, vec3};

#[test]
fn the_walk_has_the_right_cameras_live_with_the_right_weights() {
    let mut director = level(50);
    assert_eq!(director.cameras().count(), 50);
    let expected: &[(usize, &[(&str, f32)])] = &[
        (0, &[("room0", 1.0)]),
        (179, &[("room0", 1.0)]),
        // Room 1 is entered on frame 180, and its blend takes 30.
        (194, &[("room0", 0.5), ("room1", 0.5)]),
        (209, &[("room1", 1.0)]),
        // At x = 18.01 and 22.01, a quarter and three quarters through the archway.
        (340, &[("room1", 0.74875), ("room2", 0.25125)]),
        (420, &[("room1", 0.24875), ("room2", 0.75125)]),
        (520, &[("room2", 1.0)]),
        (694, &[("room3", 0.5), ("vista", 0.5)]),
        (779, &[("vista", 1.0)]),
        (794, &[("vista", 0.5), ("room3", 0.5)]),
        (1050, &[("room4", 1.0)]),
        (1179, &[("room5", 1.0)]),
        (1194, &[("room5", 0.5), ("fall", 0.5)]),
        (1239, &[("fall", 1.0)]),
        (1269, &[("room5", 1.0)]),
        (1444, &[("room6", 0.5), ("grab", 0.5)]),
        (1499, &[("room6", 0.0), ("grab", 1.0)]),
        (1514, &[("room6", 0.0), ("grab", 0.5), ("finisher", 0.5)]),
        (1529, &[("room6", 0.0), ("finisher", 1.0)]),
        (1584, &[("room6", 0.5), ("finisher", 0.5)]),
        (1599, &[("room6", 1.0)]),
    ];
    for frame in 0..WALK {
        let (_, status) = walk(&mut director, frame, Vec3::ZERO);
        assert!(status.is_ok(), "frame {frame}: {status}");
        let found = weights(&director);
        assert_near(found.iter().map(|(_, weight)| weight).sum::<f32>(), 1.0, 1e-6);
        if let Some((_, wanted)) = expected.iter().find(|(at, _)| *at == frame) {
            let same =
                |(a, b): (&(&str, f32), &(&str, f32))| a.0 == b.0 && (a.1 - b.1).abs() < 1e-4;
            assert!(
                found.len() == wanted.len() && found.iter().zip(*wanted).all(same),
                "frame {frame}: {found:?}"
            );
        }
    }
}

#[test]
fn the_walk_is_continuous_and_level_and_keeps_the_hero_in_view() {
    let mut director = level(50);
    let (mut last, _) = walk(&mut director, 0, Vec3::ZERO);
    assert!(last.cut);
    let mut last_move = Vec3::ZERO;
    for frame in 1..WALK {
        let (shot, _) = walk(&mut director, frame, Vec3::ZERO);
        let moved = shot.pose.position - last.pose.position;
        assert!(!shot.cut, "frame {frame}");
        assert!(moved.length() < 0.6, "frame {frame}: {moved:?}");
        assert!(distance(moved, last_move) < 0.1, "frame {frame}: {moved:?} after {last_move:?}");
        assert!(degrees_between(shot.pose.rotation, last.pose.rotation) < 4.0, "frame {frame}");
        assert!((shot.lens.fov_y() - last.lens.fov_y()).abs() < 0.05, "frame {frame}");
        assert!(shot.pose.rotation.right().y.abs() < 1e-5, "frame {frame}");
        if frame < 680 || (810..1180).contains(&frame) {
            assert!(project(shot.pose, &shot.lens, vec3(hero_x(frame), 1.5, 0.0)).is_on_screen());
        }
        (last, last_move) = (shot, moved);
    }
}

#[test]
fn a_locked_combat_camera_stands_where_the_room_camera_does() {
    let director = walked_to(1490);
    let (room, _) = director.camera("room6").unwrap().output().unwrap();
    assert_eq!(director.shot().pose.position, room.pose.position);
    assert!(director.shot().lens.fov_y() < room.lens.fov_y());
    let turn = director.camera("grab").unwrap().running::<Combat>().unwrap().turn();
    assert!(turn.yaw < -1.0, "{turn:?}");
}

#[test]
fn the_tree_reduces_to_a_list_of_pairwise_blends() {
    // The archway's average is fading in over room 1.
    let director = walked_to(315);
    let [one, two] =
        ["room1", "room2"].map(|name| Operand::Camera(director.camera(name).unwrap().id()));
    let operations = director.tree().operations();
    let shape: Vec<_> = operations.iter().map(|step| (step.mode, step.from, step.to)).collect();
    assert_eq!(shape, [(Mode::Average, one, two), (Mode::Crossfade, one, Operand::Result(0))]);
    assert_near(operations[0].weight, (f64::from(hero_x(314)) - 16.0) / 8.0, 1e-5);
    assert_near(operations[1].weight, 0.5, 1e-5);
}

#[test]
fn a_camera_that_becomes_live_starts_settled_and_alone_keeps_its_bits() {
    let mut director = walked_to(180);
    assert!(director.camera("room1").unwrap().output().is_none());
    let mut alone =
        Camera::new(director.camera("room1").unwrap().config::<Follow>().unwrap()).unwrap();
    for frame in 180..280 {
        let (shot, _) = walk(&mut director, frame, Vec3::ZERO);
        let (wanted, _) = alone.step(DT, &vec3(hero_x(frame), 1.5, 0.0));
        assert_eq!(director.camera("room1").unwrap().output().unwrap().0.pose, wanted.pose);
        assert!(frame < 209 || bits(&shot) == bits(&wanted));
    }
}

#[test]
fn standing_on_the_edge_of_two_zones_does_not_flicker() {
    let mut director = level(50);
    let mut leads = Vec::new();
    for frame in 0..300 {
        director.step(&Frame::new(DT, vec3(if frame % 2 == 0 { 9.9 } else { 10.1 }, 1.5, 0.0)));
        leads.extend(
            director
                .cameras()
                .filter(|camera| camera.is_chosen())
                .map(|camera| camera.name().to_owned()),
        );
    }
    leads.dedup();
    assert_eq!(leads, ["room0", "room1"]);
}

#[test]
fn with_nothing_submitted_the_last_camera_stays_and_at_first_there_is_none() {
    let mut director = level(50);
    let outside = Frame::new(DT, vec3(-50.0, 1.5, 0.0));
    assert_eq!(director.step(&outside).1, Status::NO_CAMERA);
    walk(&mut director, 0, Vec3::ZERO);
    let (shot, status) = director.step(&outside);
    assert!(status.is_ok());
    assert_eq!((live(&director), shot.target), (vec!["room0"], outside.hero));
}

#[test]
fn a_bad_frame_keeps_the_last_shot_and_the_state() {
    let mut director = walked_to(190);
    let (shot, hash, good) = (director.shot(), director.state_hash(), Frame::new(DT, Vec3::ZERO));
    for bad in [
        Frame::new(DT, vec3(f32::NAN, 0.0, 0.0)),
        Frame::new(-1.0, Vec3::ZERO),
        good.blend_dt(f32::INFINITY),
    ] {
        assert_eq!(director.step(&bad), (shot, Status::INPUT_REJECTED));
    }
    assert_eq!(director.shift_origin(vec3(f32::NAN, 0.0, 0.0)), Err(Error::OutOfRange));
    assert_eq!(director.teleport(vec3(1e9, 0.0, 0.0)), Err(Error::OutOfRange));
    assert_eq!(director.state_hash(), hash);
}

#[test]
fn an_unknown_camera_or_a_bad_zone_is_an_error_that_names_it() {
    let mut director = level(50);
    let says = |result: Result<(), DirectorError>| result.unwrap_err().to_string();
    assert_eq!(says(director.start("attic")), "there is no camera `attic`");
    assert_eq!(says(director.set_ignored("room0", &["attic"])), "there is no camera `attic`");
    assert_eq!(
        says(director.set_zone("loft", stretch(0.0, 1.0), &[("attic", Weight::Alone)])),
        "zone `loft`: there is no camera `attic`"
    );
    assert_eq!(
        says(director.set_zone(
            "well",
            Shape::Sphere { center: Vec3::ZERO, radius: -1.0 },
            &[("fall", Weight::Alone)]
        )),
        "zone `well`: `radius` must be above 0 and at most 1e6 m"
    );
    assert_eq!(says(director.remove_zone("well")), "there is no zone `well`");
    assert_eq!(
        says(director.set_config("fall", &Follow::default().damping(-1.0))),
        "camera `fall`: `damping` must be from 0 to 3600 s"
    );
    assert_eq!(
        says(director.submit("fall", Some(2.0))),
        "camera `fall`: `weight` must be from 0 to 1"
    );
    assert!(
        says(director.set_settings("fall", Settings::default().blend_in(Blend::ease(-1.0))))
            .contains("`blend_in`")
    );
    assert_eq!(
        says(director.set_weigher::<Aim>("fall", |_, _| 1.0)),
        "camera `fall` has the rig `follow`"
    );
    let again = director.add_camera("fall", &Follow::default(), Settings::default());
    assert_eq!(again, Err(DirectorError::DuplicateCamera("fall".into())));

    let stale = director.camera("room7").unwrap().id();
    director.remove_camera(stale).unwrap();
    director.add_camera("new", &Follow::default(), Settings::default()).unwrap();
    assert_eq!(says(director.start(stale)), "there is no camera `#7`");
}

#[test]
fn with_terse_errors_a_refused_call_allocates_nothing() {
    let mut director = level(50);
    director.set_terse_errors(true);
    let stale = director.add_camera("gone", &Follow::default(), Settings::default()).unwrap();
    director.remove_camera(stale).unwrap();
    director.add_camera("late", &Follow::default(), Settings::default()).unwrap();
    let mut errors = Vec::with_capacity(16);
    let count = allocations_during(|| {
        errors.extend([
            director.submit("nobody", None),
            director.submit(stale, None),
            director.start("nobody"),
            director.stop("nobody"),
            director.restart("nobody"),
            director.camera("nobody").map(drop),
            director.submit("room0", Some(2.0)),
            director.set_config("late", &Follow::default().damping(-1.0)),
            director.view("late").map(drop),
        ]);
    });
    let said: Vec<_> = errors.into_iter().map(|it| it.unwrap_err().to_string()).collect();
    assert_eq!(count, 0);
    assert_eq!(said[..6], ["there is no such camera"; 6]);
    assert!(said[6].starts_with("the camera: `weight`") && said[7].contains("`damping`"));
    assert_eq!(said[8], "the camera has the rig `follow`");
    // The caller cannot know which of two it was.
    let error = director.set_blend("room0", "nobody", None).unwrap_err();
    assert_eq!(error.to_string(), "there is no camera `nobody`");
}

#[test]
fn nothing_allocates_after_set_up() {
    let mut director = level(50);
    let arms = director.set_track("arms", points(&[0.0, 2.0], &[[0.0, 2.0, 6.0], [0.0, 4.0, 9.0]]));
    let widening =
        Animation::new(Drive::Loop).bind(arms, |config: &mut Follow, arm| config.arm = arm);
    director.set_animation("room3", Some(widening)).unwrap();
    let all: Vec<_> = director.cameras().map(|camera| camera.id()).collect();
    let mut buffer = vec![0; director.max_snapshot_size()];
    let count = allocations_during(|| {
        for frame in 0..WALK {
            walk(&mut director, frame, Vec3::ZERO);
            director.save(&mut buffer).unwrap();
            director.shift_origin(Vec3::X).unwrap();
            director.teleport(Vec3::Y).unwrap();
            director.restore(&buffer).unwrap();
        }
        let mut seen = Status::OK;
        for frame in 0..100 {
            for &id in all.iter().take(46).skip(frame % 37).take(9) {
                director.submit(id, Some(0.5)).unwrap();
            }
            seen |= director.step(&Frame::new(DT, vec3(-9.0, 0.0, 0.0))).1;
            director.save(&mut buffer).unwrap();
        }
        assert!(seen.contains(Status::BLENDS_COLLAPSED));
        all.iter().for_each(|&id| director.start(id).unwrap());
        director.settle();
        walk(&mut director, 0, Vec3::ZERO);
    });
    assert_eq!(count, 0);
}

#[test]
fn directors_on_two_threads_serve_split_screen() {
    let players = [100, 1050].map(|frames| {
        let mut director = level(50);
        std::thread::spawn(move || {
            (0..frames).for_each(|frame| _ = walk(&mut director, frame, Vec3::ZERO));
            director
        })
    });
    let [first, second] = players.map(|player| player.join().unwrap());
    assert_eq!((live(&first), live(&second)), (vec!["room0"], vec!["room4"]));
}

#[test]
fn tracks_animate_a_dynamic_camera_by_time_or_by_a_drive_rail_without_allocating() {
    for (drive, wanted) in [(Drive::Once, 9.0), (Drive::Rail(0), 12.0)] {
        let mut director = level(50);
        let distances =
            Track::numbers(Interpolation::Linear, vec![0.0, 4.0], vec![6.0, 18.0]).unwrap();
        let distances = director.set_track("distances", distances);
        let config: Dynamic = Dynamic::default().dolly(Dolly::Fixed(vec3(45.0, 5.0, 30.0)));
        let animation = Animation::new(drive).bind(distances, |config: &mut Dynamic, metres| {
            config.distance = Distance::Fixed(metres)
        });
        director.set_config("room4", &config.distance_damping(0.0)).unwrap();
        director.set_animation("room4", Some(animation)).unwrap();

        // The fixed dolly and the drive rail are written in the level's coordinates.
        director.shift_origin(vec3(45.0, 0.0, 0.0)).unwrap();
        let input: DynamicInput<7> = DynamicInput::new(Vec3::ZERO);
        let feeds = [Feed::all(&input)];
        let frame = Frame::new(DT, Vec3::ZERO).feeds(&feeds);
        assert_eq!(allocations_during(|| (0..=60).for_each(|_| _ = director.step(&frame))), 0);
        let shot = director.shot();
        assert_near(project(shot.pose, &shot.lens, shot.target).depth, wanted, 1e-3);
        assert_near(shot.pose.position.x, 0.0, 1e-3);
    }
}
