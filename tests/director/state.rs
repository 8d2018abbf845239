//! A running director that is shifted, warped, rewound and reloaded.

use common::level::*;
use common::{assert_near, bits, distance};
use viewrig::director::{Director, Frame, Settings};
use viewrig::rig::{Aim, AimEye, Animated, Follow};
use viewrig::select::Weight;
use viewrig::snapshot::SnapshotError;
use viewrig::{Lens, Vec3, vec3};

fn saved(director: &Director) -> Vec<u8> {
    let mut bytes = vec![0; director.snapshot_size()];
    assert_eq!(director.save(&mut bytes), Ok(bytes.len()));
    assert!(bytes.len() <= director.max_snapshot_size());
    bytes
}

#[test]
fn origin_shift_in_mid_blend_changes_no_relative_motion() {
    // Each shift falls in a blend: of rooms, an average, a clip, a rail and a fight.
    let (mut still, mut shifted, mut origin) = (level(50), level(50), Vec3::ZERO);
    for frame in 0..WALK {
        if [190, 315, 690, 940, 1440, 1510].contains(&frame) {
            let delta = vec3(16.0, -4.0, 8.0);
            shifted.shift_origin(delta).unwrap();
            origin += delta;
        }
        let (wanted, shot) =
            (walk(&mut still, frame, Vec3::ZERO).0, walk(&mut shifted, frame, origin).0);
        assert!(
            distance(shot.pose.position + origin, wanted.pose.position) < 1e-4,
            "frame {frame}"
        );
        assert!(degrees_between(shot.pose.rotation, wanted.pose.rotation) < 1e-3, "frame {frame}");
        assert_eq!((live(&shifted), shot.cut), (live(&still), wanted.cut));
    }
    assert_eq!(shifted.origin(), [96.0, -24.0, 48.0]);
}

#[test]
fn what_is_handed_in_after_a_shift_is_in_the_levels_coordinates() {
    let mut director = level(50);
    director.shift_origin(vec3(100.0, 0.0, 0.0)).unwrap();
    let tower = Aim::default().eye(AimEye::Fixed(vec3(105.0, 9.0, 9.0)));
    let eye_after = |director: &mut Director| {
        director.set_config("room10", &tower).unwrap();
        director.settle();
        director.step(&Frame::new(1.0, vec3(5.0, 0.0, 0.0)).blend_dt(1.0)).0.pose.position
    };
    assert_eq!(eye_after(&mut director), vec3(5.0, 9.0, 9.0));
    director.set_level_origin(Vec3::ZERO).unwrap();
    assert_eq!(eye_after(&mut director), vec3(105.0, 9.0, 9.0));
}

#[test]
fn a_restore_replays_bit_for_bit_from_any_frame_and_across_an_origin_shift() {
    let (mut straight, mut rewound, mut other) = (level(50), level(50), level(50));
    for frame in 0..WALK {
        if frame % 11 == 0 {
            let bytes = saved(&rewound);
            let origin = vec3(333.3, 1.1, -77.7);
            rewound.shift_origin(origin).unwrap();
            (0..8).for_each(|later| _ = walk(&mut rewound, (frame + later * 97) % WALK, origin));
            assert_eq!(rewound.restore(&bytes), Ok(bytes.len()));
            assert_eq!(rewound.origin(), [0.0; 3]);
            other.restore(&bytes).unwrap();
            assert_eq!(weights(&other), weights(&straight));
        }
        let wanted = bits(&walk(&mut straight, frame, Vec3::ZERO));
        assert_eq!(bits(&walk(&mut rewound, frame, Vec3::ZERO)), wanted, "frame {frame}");
        assert_eq!(bits(&walk(&mut other, frame, Vec3::ZERO)), wanted, "frame {frame}");
        assert_eq!(rewound.state_hash(), straight.state_hash());
    }
}

#[test]
fn a_refused_snapshot_changes_nothing() {
    let bytes = saved(&walked_to(1510));
    let mut director = walked_to(100);
    let hash = director.state_hash();
    assert_eq!(director.restore(&bytes[..bytes.len() - 1]), Err(SnapshotError::Truncated));
    assert!(matches!(director.save(&mut [0; 8]), Err(SnapshotError::BufferTooSmall { .. })));
    director.set_config("finisher", &Follow::default()).unwrap();
    assert_eq!(director.restore(&bytes), Err(SnapshotError::Mismatch));
    director.remove_camera("grab").unwrap();
    assert_eq!(director.restore(&bytes), Err(SnapshotError::Mismatch));
    assert_eq!(director.state_hash(), hash);
}

/// Frame 1510 of the walk, with a zone, a script, a collapsed node and a removed camera besides.
fn frozen_scene() -> Director {
    let mut director = walked_to(1500);
    director.shift_origin(vec3(64.0, 0.0, 0.0)).unwrap();
    for frame in 1500..1510 {
        director.start(&format!("room{}", frame - 1490)).unwrap();
        walk(&mut director, frame, vec3(64.0, 0.0, 0.0));
    }
    director.remove_camera("room18").unwrap();
    director
}

#[test]
fn the_frozen_snapshot_of_version_1_still_restores() {
    let mut original = frozen_scene();
    let frozen = include_bytes!("../frozen/director-v1.snapshot");
    let mut director = level(50);
    director.remove_camera("room18").unwrap();
    assert_eq!(director.restore(frozen), Ok(frozen.len()));
    assert_eq!(director.tree().nodes().filter(|node| node.is_held()).count(), 2);
    for frame in 1510..1600 {
        let [a, b] =
            [&mut original, &mut director].map(|one| walk(one, frame, vec3(64.0, 0.0, 0.0)).0);
        // The sample holds its frozen nodes at the distances of an even pace. Today's quick eases
        // stay longer near their targets, so the eyes agree only once those nodes are covered.
        assert!(distance(a.target, b.target) < 1e-3);
        assert!(frame < 1526 || distance(a.pose.position, b.pose.position) < 1e-3);
        assert_eq!(live(&director), live(&original));
    }
}

#[test]
fn teleport_carries_a_blend_along_and_cuts() {
    let build = || {
        let mut director = Director::new();
        for (name, arm) in [("a", vec3(0.0, 2.0, 6.0)), ("b", vec3(5.0, 3.0, 0.0))] {
            director.add_camera(name, &Follow::default().arm(arm), Settings::default()).unwrap();
        }
        director
    };
    let (mut still, mut warped, mut delta) = (build(), build(), Vec3::ZERO);
    for frame in 0..60 {
        if frame == 30 {
            delta = vec3(500.0, 0.0, 0.0);
            warped.teleport(delta).unwrap();
        }
        let hero = vec3(frame as f32 * 0.1, 0.0, 0.0);
        let [wanted, shot] =
            [(&mut still, hero), (&mut warped, hero + delta)].map(|(director, hero)| {
                director.submit(if frame < 10 { "a" } else { "b" }, None).unwrap();
                director.step(&Frame::new(DT, hero)).0
            });
        assert!(distance(shot.pose.position - delta, wanted.pose.position) < 1e-3);
        assert_eq!(shot.cut, frame == 0 || frame == 30);
    }
}

#[test]
fn a_teleport_to_another_room_cuts_to_its_camera() {
    let mut director = walked_to(10);
    director.teleport(vec3(100.0, 0.0, 0.0)).unwrap();
    assert!(director.step(&Frame::new(DT, vec3(101.5, 1.5, 0.0))).0.cut);
    assert_eq!(live(&director), ["room10"]);
}

#[test]
fn settle_ends_the_blends_and_the_lag() {
    let mut director = walked_to(190);
    director.settle();
    let (shot, _) = walk(&mut director, 190, Vec3::ZERO);
    assert!(shot.cut);
    assert_eq!(live(&director), ["room1"]);
    assert_eq!(shot.pose.position, vec3(hero_x(190), 1.5, 0.0) + vec3(-1.0, 2.0, 6.0));
}

#[test]
fn a_reload_eases_to_the_same_shots_as_a_level_that_was_built_so() {
    type Edit = fn(&mut Director);
    let edits: [(usize, Edit); 6] = [
        (50, |level| {
            let wide = Follow::default()
                .arm(vec3(4.0, 3.0, 5.0))
                .damping(0.0)
                .lens(Lens::perspective(1.4, 1.5));
            level.set_config("room0", &wide).unwrap();
        }),
        (50, |level| {
            level
                .set_config("room0", &Aim::default().eye(AimEye::Fixed(vec3(3.0, 4.0, 7.0))))
                .unwrap()
        }),
        (340, |level| {
            let across = [("room1", Weight::Fixed(0.1)), ("room2", Weight::Fixed(0.9))];
            level.set_zone("archway", stretch(16.0, 24.0), &across).unwrap();
        }),
        (340, |level| level.remove_camera("room1").unwrap()),
        (1000, |level| {
            level.set_track("eye", points(&[0.0], &[[44.0, 7.0, 9.0]]));
            let same = *level.camera("room4").unwrap().config::<Animated>().unwrap();
            level.set_config("room4", &same).unwrap();
        }),
        (1502, |level| level.remove_camera("grab").unwrap()),
    ];
    for (index, (at, edit)) in edits.into_iter().enumerate() {
        let (mut running, mut built) = (walked_to(at), walked_to(at));
        edit(&mut running);
        edit(&mut built);
        built.set_reload_time(0.0).unwrap();
        built.settle();
        let mut last = running.shot();
        for frame in at..at + 60 {
            let shot = walk(&mut running, frame, Vec3::ZERO).0;
            walk(&mut built, frame, Vec3::ZERO);
            assert!(
                !shot.cut && distance(shot.pose.position, last.pose.position) < 0.6,
                "edit {index}, {frame}"
            );
            assert!((shot.lens.fov_y() - last.lens.fov_y()).abs() < 0.05);
            let sum: f32 = running.live().map(|camera| camera.weight()).sum();
            assert_near(sum + running.tree().removed_weight(), 1.0, 1e-6);
            last = shot;
        }
        assert!(distance(last.pose.position, built.shot().pose.position) < 0.01, "edit {index}");
    }
}

#[test]
fn reloading_what_has_not_changed_changes_no_bit() {
    let (mut plain, mut reloaded) = (walked_to(320), walked_to(320));
    let config = *plain.camera("room1").unwrap().config::<Follow>().unwrap();
    reloaded.set_config("room1", &config).unwrap();
    reloaded.set_zone("room1", stretch(10.0, 20.0), &[("room1", Weight::Alone)]).unwrap();
    reloaded.set_track("chest", points(&[0.0], &[[0.0, 1.2, 0.0]]));
    for frame in 320..360 {
        assert_eq!(walk(&mut reloaded, frame, Vec3::ZERO), walk(&mut plain, frame, Vec3::ZERO));
    }
}

/// A longer walk than the self-test's, through more rigs. It changes only on purpose.
#[test]
fn the_walk_and_its_views_give_the_golden_hash() {
    assert_eq!(hash_of_the_walk(), 0xe1d0_9767_6a5a_8d4e);
}
