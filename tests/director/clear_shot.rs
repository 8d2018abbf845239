//! Groups, among whose cameras the director takes the clear shot.

use common::{DT, allocations_during, assert_near, bits};
use viewrig::blend::Blend;
use viewrig::director::{ClearShot, Director, DirectorError, Feed, Frame, Settings};
use viewrig::rig::{Aim, AimEye, Follow};
use viewrig::select::PlayerState;
use viewrig::snapshot::SnapshotError;
use viewrig::{Camera, Lens, Shot, Status, Vec3, vec2, vec3};

use super::walls::Walls;

const CHEST: Vec3 = vec3(0.0, 1.5, 0.0);
const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// A tripod so many degrees round the origin from +Z toward +X, and so far from it.
fn tripod(degrees: f32, distance: f32) -> Aim {
    let (sin, cos) = viewrig::math::sin_cos(degrees.to_radians());
    Aim::default().eye(AimEye::Fixed(CHEST + vec3(sin, 0.0, cos) * distance))
}

fn grouped(config: ClearShot, cameras: &[Aim]) -> Director {
    let mut director = Director::new();
    for (name, camera) in NAMES.iter().zip(cameras) {
        director.add_camera(name, camera, Settings::default()).unwrap();
    }
    director.set_group("all", &config, &NAMES[..cameras.len()]).unwrap();
    director.start("a").unwrap();
    director
}

/// A post between the origin and a camera on +Z.
fn post() -> Walls {
    Walls(vec![(vec3(-0.3, 0.0, 3.0), vec3(0.3, 4.0, 3.5))])
}

fn open() -> Walls {
    Walls(Vec::new())
}

fn step(director: &mut Director, frame: &Frame<'_>, walls: &Walls, late: bool) -> (Shot, Status) {
    if !late {
        return director.step_swept(frame, |sweep| walls.cast(sweep));
    }
    let (output, mut hits) = (director.step_late(frame), [f32::INFINITY; 32]);
    let pairs = director.sweeps().zip(&mut hits);
    pairs.for_each(|(sweep, hit)| *hit = walls.cast(&sweep).unwrap_or(*hit));
    director.answer(&hits).unwrap();
    output
}

/// The camera that is shown after so many frames of a hero who stands.
fn after(director: &mut Director, frames: u32, walls: &Walls) -> String {
    (0..frames).for_each(|_| _ = step(director, &Frame::new(DT, CHEST), walls, false));
    director.lead().unwrap().name().into()
}

#[test]
fn a_score_is_the_weighed_product_of_occlusion_size_and_place() {
    // A 90° lens shows 20 m at a depth of 10, so the hero fills 0.09 of it: 0.3 of what is wanted.
    let lens = Lens::perspective(90_f32.to_radians(), 1.0);
    let off_centre = tripod(90.0, 10.0).lens(lens).screen(vec2(0.5, 0.0));
    let lost = tripod(180.0, 5.0).screen(vec2(1.2, 0.0));
    let mut director =
        grouped(ClearShot::default(), &[tripod(0.0, 10.0).lens(lens), off_centre, lost]);
    after(&mut director, 1, &Walls(vec![(vec3(-5.0, 0.0, 1.0), vec3(0.5, 1.0, 1.2))]));
    let [a, b, c] = ["a", "b", "c"].map(|name| director.camera(name).unwrap().score().unwrap());
    // The low wall hides the knees alone.
    for (actual, wanted) in [(a.visible, 0.8), (a.size, 0.3), (a.place, 1.0), (b.place, 0.75)] {
        assert_near(actual, wanted, 1e-4);
    }
    assert_near(a.total, 0.8 * (0.3 + 0.7 * 0.3), 1e-4);
    assert_near(b.size, 0.3 * 1.25_f64.sqrt(), 1e-4);
    assert_near(b.total, (0.3 + 0.7 * 0.3 * 1.25_f64.sqrt()) * 0.875, 1e-4);
    assert_eq!((c.total, director.lead().unwrap().name()), (0.0, "b"));
    assert!(
        !director.camera("a").unwrap().is_chosen() && director.camera("b").unwrap().is_chosen()
    );
}

#[test]
fn a_cut_waits_for_the_delay_and_for_the_least_shot() {
    for (hidden_from, due, late) in [(30, 120, false), (200, 224, false), (200, 225, true)] {
        let mut director = grouped(ClearShot::default(), &[tripod(0.0, 6.0), tripod(90.0, 8.0)]);
        let is_cut = |&frame: &u32| {
            let walls = if frame < hidden_from { open() } else { post() };
            step(&mut director, &Frame::new(DT, CHEST), &walls, late).0.cut
        };
        let cuts: Vec<u32> = (0..400).filter(is_cut).collect();
        assert!(matches!(cuts[..], [0, at] if (due..=due + 1).contains(&at)), "{cuts:?}");
        assert_eq!(director.lead().unwrap().name(), "b");
    }
}

#[test]
fn posts_that_pass_and_scores_that_are_close_make_no_cut() {
    let mut director = grouped(ClearShot::default(), &[tripod(0.0, 6.0), tripod(90.0, 6.1)]);
    for frame in 0..1200 {
        let hero = CHEST + Vec3::X * (0.4 * viewrig::math::sin_cos(frame as f32 * 0.01).0);
        let walls = if frame % 40 >= 22 { post() } else { open() };
        assert_eq!(step(&mut director, &Frame::new(DT, hero), &walls, false).0.cut, frame == 0);
    }
}

#[test]
fn with_late_answers_a_group_opens_on_the_clear_shot_too() {
    let mut director = grouped(ClearShot::default(), &[tripod(0.0, 6.0), tripod(90.0, 8.0)]);
    director.add_camera("before", &Follow::default(), Settings::default().priority(1)).unwrap();
    director.start("before").unwrap();
    for frame in 0..6 {
        if frame == 3 {
            director.stop("before").unwrap();
        }
        step(&mut director, &Frame::new(DT, CHEST), &post(), true);
        assert!(!director.camera("a").unwrap().is_live());
        assert_eq!(director.camera("b").unwrap().is_live(), frame > 3);
    }
}

#[test]
fn jump_cuts_and_crossings_are_passed_over_unless_the_hero_would_be_lost() {
    // The partner is on +X, so the line is the X axis. The cameras are in order of merit.
    let cameras =
        [(0.0, 5.3), (-20.0, 6.0), (180.0, 7.0), (60.0, 8.0)].map(|it| tripod(it.0, it.1));
    let cases =
        [(false, false, 4, "b"), (true, false, 4, "c"), (true, true, 4, "d"), (true, true, 3, "b")];
    for (jumps, crossings, count, wanted) in cases {
        let config = ClearShot::default().avoid_jump_cuts(jumps).avoid_crossing(crossings);
        let (mut director, partner) = (grouped(config, &cameras[..count]), CHEST + Vec3::X * 3.0);
        assert_eq!(after(&mut director, 1, &open()), "a");
        let feeds = [Feed::partner(&partner)];
        let frame = Frame::new(DT, CHEST).feeds(&feeds);
        assert!((0..130).any(|_| step(&mut director, &frame, &post(), false).0.cut));
        assert_eq!(director.lead().unwrap().name(), wanted, "{jumps} {crossings} {count}");
    }
    let config = ClearShot::default().avoid_jump_cuts(true);
    let mut director = grouped(config, &[tripod(0.0, 20.0), tripod(-20.0, 6.0)]);
    let aside = Walls(vec![(vec3(-3.0, 0.0, 3.0), vec3(-0.7, 4.0, 3.5))]);
    assert_eq!(after(&mut director, 1, &aside), "a");
    assert_eq!(after(&mut director, 400, &open()), "a", "a poor shot still shows the hero");
}

#[test]
fn waiting_cameras_are_stepped_on_a_budget_and_are_where_they_would_have_been() {
    let arms = [vec3(0.0, 0.0, 5.0), vec3(0.0, 7.0, 5.0)];
    let mut director = grouped(ClearShot::default().budget(2), &[tripod(0.0, 900.0); 6]);
    let configs = arms.map(|arm| Follow::default().arm(arm).damping(0.5));
    (0..2).for_each(|index| director.set_config(NAMES[index], &configs[index]).unwrap());
    let (mut alone, mut shown) = (Camera::new(&configs[1]).unwrap(), 0);
    let fence = Walls(vec![(vec3(4.0, 0.0, 2.0), vec3(99.0, 2.5, 2.2))]);
    for frame in 0..300 {
        let (hero, mut sweeps) = (CHEST + Vec3::X * (frame as f32 * 0.04), 0);
        let (shot, _) = director.step_swept(&Frame::new(DT, hero), |sweep| {
            sweeps += 1;
            fence.cast(sweep)
        });
        assert_eq!(sweeps, 5 * if frame == 0 { 6 } else { 3 });
        assert_eq!(director.live().count(), 1);
        let (wanted, _) = alone.step(DT, &hero);
        if director.camera("b").unwrap().is_live() {
            assert!((shot.pose.position - wanted.pose.position).length() < 1e-3, "{frame}");
            shown += 1;
        }
    }
    assert!(shown > 100, "{shown}");
}

#[test]
fn states_lists_and_pairs_hold_within_a_group() {
    let cameras = [tripod(0.0, 6.0), tripod(90.0, 8.0), tripod(180.0, 10.0)];
    let mut director = grouped(ClearShot::default(), &cameras);
    director.set_ignored("a", &["b"]).unwrap();
    director.set_settings("c", Settings::default().unless(PlayerState::FALLING)).unwrap();
    director.set_blend("c", "b", Blend::ease(1.0)).unwrap();
    assert_eq!([after(&mut director, 1, &open()), after(&mut director, 130, &post())], ["a", "c"]);
    let falling = Frame::new(DT, CHEST).state(PlayerState::FALLING);
    assert!(!step(&mut director, &falling, &post(), false).0.cut);
    assert!(director.camera("b").unwrap().is_chosen() && director.tree().is_blending());

    director.remove_camera("b").unwrap();
    assert_eq!(after(&mut director, 90, &post()), "c");
    director.remove_group("all").unwrap();
    assert_eq!(after(&mut director, 90, &post()), "a");
    assert_eq!(director.camera("a").unwrap().score(), None);
}

#[test]
fn a_teleport_chooses_afresh_on_its_own_cut() {
    let far = Aim::default().eye(AimEye::Fixed(vec3(100.0, 2.0, 6.0)));
    let mut director = grouped(ClearShot::default(), &[tripod(0.0, 6.0), far]);
    assert_eq!(after(&mut director, 5, &open()), "a");
    director.teleport(Vec3::X * 100.0).unwrap();
    let (shot, _) = director.step(&Frame::new(DT, CHEST + Vec3::X * 100.0));
    assert!(shot.cut && shot.pose.position.x == 100.0);
}

#[test]
fn a_group_rolls_back_and_shifts_with_no_allocation() {
    let cameras = [0.0, 90.0, 180.0, 270.0].map(|degrees| tripod(degrees, 6.0).damping(0.2));
    let (config, walls) = (ClearShot::default().min_shot(0.3).delay(0.1), post());
    for late in [false, true] {
        let [mut director, mut peer] = [(); 2].map(|()| grouped(config, &cameras));
        let play = |director: &mut Director, frame: u32| {
            let (sin, cos) = viewrig::math::sin_cos(frame as f32 * 0.03);
            step(director, &Frame::new(DT, CHEST + vec3(sin, 0.0, cos) * 2.5), &walls, late)
        };
        let (mut saved, mut cuts) = (vec![0; director.max_snapshot_size()], 0);
        for frame in 0..300 {
            let mut outputs = [Default::default(); 2];
            let allocations = allocations_during(|| {
                director.save(&mut saved).unwrap();
                peer.shift_origin(Vec3::X * 7.0).unwrap();
                play(&mut peer, frame + 50);
                peer.restore(&saved).unwrap();
                outputs = [play(&mut director, frame), play(&mut peer, frame)];
            });
            assert_eq!((bits(&outputs[0]), allocations), (bits(&outputs[1]), 0));
            assert_eq!(director.state_hash(), peer.state_hash());
            cuts += u32::from(outputs[0].0.cut);
        }
        assert!(cuts > 4, "{cuts}");
        peer.remove_group("all").unwrap();
        assert_eq!(peer.restore(&saved), Err(SnapshotError::Mismatch));
    }
}

#[test]
fn a_group_and_its_partner_can_be_in_an_engines_axes() {
    let mut director = Director::new().in_axes(viewrig::view::Axes::UNREAL);
    // In centimetres, with Z up. The line is the X axis, and the second camera is across it.
    for (name, y) in NAMES.into_iter().zip([600.0, -600.0, 1500.0]) {
        let config = director.defaults::<Aim>().eye(AimEye::Fixed(vec3(0.0, y, 150.0)));
        director.add_camera(name, &config, Settings::default()).unwrap();
    }
    let config = director.defaults::<ClearShot>().avoid_crossing(true);
    director.set_group("all", &config, &NAMES[..3]).unwrap();
    director.start("a").unwrap();
    let (hero, partner) = (Vec3::Z * 150.0, vec3(300.0, 0.0, 150.0));
    for frame in 0..130 {
        director.step_swept(&Frame::new(DT, hero).feeds(&[Feed::partner(&partner)]), |sweep| {
            (frame > 0 && sweep.direction.y > 0.0 && sweep.length < 700.0).then_some(100.0)
        });
    }
    assert_eq!(director.lead().unwrap().name(), "c");
    assert_near(director.camera("b").unwrap().score().unwrap().size, 0.866, 1e-3);
}

#[test]
fn a_bad_group_or_partner_is_named() {
    let mut director = grouped(ClearShot::default(), &[tripod(0.0, 6.0)]);
    director.add_camera("over", &Follow::default(), Settings::default().overlay(true)).unwrap();
    let usual = ClearShot::default();
    for (name, config, cameras, words) in [
        ("all", usual.budget(0), &["a"][..], "group `all`: `budget`"),
        ("all", usual.delay(f32::NAN), &["a"], "group `all`: `delay`"),
        ("all", usual, &[], "group `all`: `cameras`"),
        ("all", usual, &["z"], "no camera `z`"),
        ("all", usual, &["a", "a"], "camera `a`: `group`"),
        ("other", usual, &["a"], "camera `a`: `group`"),
        ("all", usual, &["over"], "camera `over`: `overlay`"),
    ] {
        let error = director.set_group(name, &config, cameras).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(director.remove_group("other"), Err(DirectorError::UnknownGroup("other".into())));
    assert_eq!(director.camera("a").unwrap().group(), Some("all"));
    let nowhere = Vec3::X * f32::NAN;
    let (_, status) = director.step(&Frame::new(DT, CHEST).feeds(&[Feed::partner(&nowhere)]));
    assert_eq!((status, director.live().count()), (Status::INPUT_REJECTED, 1));
}
