//! Blends that must show no kink: weights that jump, opposed and tilted shots, inertia and zooms.

use common::level::{DT, degrees_between, live};
use common::{
    Rng, allocations_during, angles, assert_near, bits, distance, project, widen, widen_quat,
};
use viewrig::blend::Blend;
use viewrig::director::{Director, External, Feed, Frame, Settings};
use viewrig::rig::Follow;
use viewrig::select::{Shape, Weight};
use viewrig::shot::Crossfade;
use viewrig::{Lens, Pose, Quat, Shot, Status, Vec3, vec3};

const NAMES: [&str; 3] = ["a", "b", "c"];

/// The worst second difference of the eye or the rotation, in screen heights. A kink is over 0.02.
#[track_caller]
fn worst_bend(shots: &[Shot]) -> f64 {
    assert!(shots[1..].iter().all(|shot| !shot.cut));
    let bend = |three: &[Shot]| {
        let [a, b, c] = [0, 1, 2].map(|index| widen(three[index].pose.position));
        let [p, q, r] = [0, 1, 2].map(|index| widen_quat(three[index].pose.rotation));
        let turn = |turn: glam::DQuat| turn.xyz() * 2.0 * turn.w.signum();
        let reach = distance(three[1].pose.position, three[1].target).max(2.0);
        let turned = (turn(r * q.inverse()) - turn(q * p.inverse())).length();
        ((a - 2.0 * b + c).length() / reach).max(turned) / 1.155
    };
    shots.windows(3).map(bend).fold(0.0, f64::max)
}

#[track_caller]
fn assert_no_kink(shots: &[Shot]) {
    let worst = worst_bend(shots);
    assert!(worst < 0.02, "{worst}");
}

fn circling(degrees: f32) -> Shot {
    let rotation = Quat::from_yaw_pitch_roll(degrees.to_radians(), -0.2, 0.0);
    Shot::new(Pose::new(rotation * vec3(0.0, 0.0, 5.0), rotation), Lens::default(), Vec3::ZERO)
}

fn turned(world: Quat, mut shot: Shot) -> Shot {
    shot.pose = Pose::new(Vec3::ZERO, world) * shot.pose;
    (shot.target, shot.up) = (world * shot.target, world * shot.up);
    shot
}

/// Three cameras that show what they are fed.
fn fed(blend: Blend, nodes: usize) -> Director {
    let mut director = Director::with_nodes(nodes).unwrap();
    for name in NAMES {
        director.add_camera(name, &External, Settings::default().blend_in(blend)).unwrap();
    }
    director
}

fn step(director: &mut Director, shots: &[Shot; 3]) -> (Shot, Status) {
    let feed = |index: usize| Feed::to(director.camera(NAMES[index]).unwrap().id(), &shots[index]);
    let feeds = [0, 1, 2].map(feed);
    director.step(&Frame::new(DT, Vec3::ZERO).feeds(&feeds))
}

fn show(director: &mut Director, name: &str, shots: &[Shot; 3]) -> Shot {
    director.submit(name, None).unwrap();
    step(director, shots).0
}

fn average(director: &mut Director, weights: &[f32], shots: &[Shot; 3]) -> (Shot, Status) {
    for (name, &weight) in NAMES.iter().zip(weights) {
        director.submit(*name, Some(weight)).unwrap();
    }
    step(director, shots)
}

fn room(from: f32, to: f32) -> Shape<'static> {
    Shape::between(vec3(from, -9.0, -10.0), vec3(to, 9.0, 10.0))
}

/// The shots of a hero who goes steadily from one x to the next, in so many frames each.
fn walk(director: &mut Director, stops: &[(usize, f32)]) -> Vec<Shot> {
    let legs = stops.windows(2).flat_map(|pair| {
        let ((_, from), (frames, to)) = (pair[0], pair[1]);
        (0..frames).map(move |frame| from + (to - from) * frame as f32 / frames as f32)
    });
    legs.map(|x| director.step(&Frame::new(DT, vec3(x, 0.0, 0.0))).0).collect()
}

fn under_an_overlay(settings: Settings) -> Director {
    let mut director = Director::new();
    director.add_camera("base", &Follow::default(), Settings::default()).unwrap();
    let top = Follow::default().arm(vec3(0.0, 12.0, 3.0));
    director.add_camera("top", &top, settings.overlay(true)).unwrap();
    director.start("base").unwrap();
    director
}

#[test]
fn overlay_zones_of_different_weights_meet_with_no_kink() {
    for (hall, end) in
        [(Weight::Alone, 1.0), (Weight::Fixed(0.45), 0.45), (Weight::Inward(0.3), 1.0)]
    {
        for margin in [0.0, 0.25] {
            let mut director = under_an_overlay(Settings::default());
            let porch = [("top", Weight::Fixed(0.3))];
            director.set_zone("porch", room(-10.0, 0.0).with_margin(margin), &porch).unwrap();
            director
                .set_zone("hall", room(0.0, 10.0).with_margin(margin), &[("top", hall)])
                .unwrap();
            let mut shots = walk(&mut director, &[(0, -6.0), (360, 6.0)]);
            assert_eq!(director.camera("top").unwrap().weight(), end);
            shots.extend(walk(&mut director, &[(0, 6.0), (360, -6.0)]));
            assert_eq!(director.camera("top").unwrap().weight(), 0.3);
            assert_no_kink(&shots);
        }
    }
}

#[test]
fn a_games_own_weight_is_followed_exactly_unless_it_jumps() {
    let mut director = under_an_overlay(Settings::default());
    let cover = |director: &mut Director, weight: f32| {
        director.submit("top", Some(weight)).unwrap();
        director.step(&Frame::new(DT, Vec3::ZERO)).0
    };
    (0..70).for_each(|_| _ = cover(&mut director, 0.0));
    for weight in [0.125, 0.25, 0.375, 0.25, 0.25] {
        cover(&mut director, weight);
        assert_eq!(director.camera("top").unwrap().weight(), weight);
    }
    let weights = [0.25; 2].into_iter().chain([1.0; 60]);
    assert_no_kink(&weights.map(|weight| cover(&mut director, weight)).collect::<Vec<_>>());
    assert_eq!(director.camera("top").unwrap().weight(), 1.0);

    // A camera that cuts in cuts to a new weight too, and says so.
    let mut director = under_an_overlay(Settings::default().blend_in(Blend::CUT));
    assert_eq!(
        [0.3, 0.3, 1.0, 1.0].map(|it| cover(&mut director, it).cut),
        [true, false, true, false]
    );
}

#[test]
fn abutting_zones_can_be_crossed_and_recrossed_with_no_kink() {
    for overlap in [0.0, 0.1, 0.5, 2.0] {
        let mut director = Director::new();
        let side = Follow::default().arm(vec3(6.0, 4.0, 2.0));
        for (name, config, shape) in
            [("a", Follow::default(), room(-10.0, 0.0)), ("b", side, room(-overlap, 10.0))]
        {
            director.add_camera(name, &config, Settings::default()).unwrap();
            director.set_zone(name, shape, &[(name, Weight::Inward(2.0))]).unwrap();
        }
        let mut shots = walk(&mut director, &[(0, -3.0), (120, 0.15), (90, 0.15)]);
        assert_eq!(director.camera("b").unwrap().weight(), 1.0);
        shots.extend(walk(&mut director, &[(0, 0.15), (150, -3.0), (70, -3.0)]));
        assert_eq!(live(&director), ["a"]);
        assert_no_kink(&shots);
    }
}

#[test]
fn an_opposed_average_keeps_its_side_and_is_flagged() {
    let (mut director, mut shots) = (fed(Blend::ease(1.0), 8), Vec::new());
    for frame in 0..=240 {
        let yaw = 150.0 + frame as f32 * 0.25;
        let (shot, status) = average(&mut director, &[0.5, 0.5], &[0.0, yaw, 0.0].map(circling));
        assert_near(angles(&shot).0.to_degrees(), f64::from(yaw) / 2.0, 1e-3);
        assert!(status.contains(Status::FRAGILE_BLEND) || (yaw - 180.0).abs() > 28.0);
        shots.push(shot);
    }
    // Once that is the long way round, it blends back to the cameras.
    for frame in 1..=520 {
        let yaw = 210.0 + frame as f32 * 0.25;
        shots.push(average(&mut director, &[0.5, 0.5], &[0.0, yaw, 0.0].map(circling)).0);
    }
    assert_near(angles(&director.shot()).0.to_degrees(), -10.0, 1e-3);
    assert_no_kink(&shots);
}

#[test]
fn weights_can_pass_between_opposed_cameras_and_round_a_ring() {
    let (mut director, opposed) = (fed(Blend::ease(1.0), 8), [0.0, 179.9, 0.0].map(circling));
    let shares = (0..=240).map(|frame| frame as f32 / 240.0);
    let across =
        shares.clone().map(|share| average(&mut director, &[1.0 - share, share], &opposed).0);
    assert_no_kink(&across.collect::<Vec<_>>());

    let (mut director, ring) = (fed(Blend::ease(1.0), 8), [0.0, 120.0, 240.0].map(circling));
    let mut shots = Vec::new();
    for leg in 0..7 {
        for share in shares.clone() {
            let mut weights = [0.0; 3];
            (weights[leg % 3], weights[(leg + 1) % 3]) = (1.0 - share, share);
            shots.push(average(&mut director, &weights, &ring).0);
        }
        let halfway = circling(leg as f32 * 120.0 + 60.0).pose.rotation;
        assert!(degrees_between(shots[shots.len() - 121].pose.rotation, halfway) < 0.01);
    }
    assert_no_kink(&shots);
}

#[test]
fn an_upside_down_blend_is_the_upright_one_turned_over() {
    let leaning = |bearing: f32| {
        let axis = Quat::from_axis_angle(Vec3::Y, -bearing) * Vec3::X;
        turned(Quat::from_axis_angle(axis, 5_f32.to_radians()), circling(0.0))
    };
    let (from, to, over) = (leaning(0.0), leaning(1.85), Quat { x: 0.0, y: 0.0, z: 1.0, w: 0.0 });
    for weight in [0.1, 0.5, 0.9] {
        let upright = Crossfade::default().blend(&from, &to, weight).0;
        let (shot, status) =
            Crossfade::default().blend(&turned(over, from), &turned(over, to), weight);
        assert!(degrees_between(shot.pose.rotation, over * upright.pose.rotation) < 1e-3);
        let way = degrees_between(shot.pose.rotation, over * from.pose.rotation);
        assert_near(way, 8.0 * f64::from(weight), 0.05);
        assert!(status.is_ok());
    }
}

#[test]
fn a_crossfade_keeps_its_side_while_one_up_passes_opposite_to_the_other() {
    for miss in [0.0, 0.01, 0.1] {
        let mut fade = Crossfade::default();
        let shots = (0..200).map(|frame| {
            let tip = Quat::from_axis_angle(Vec3::X, 2.0 + frame as f32 * 0.01);
            let to = turned(Quat::from_axis_angle(Vec3::Z, miss) * tip, circling(20.0));
            fade.blend(&circling(0.0), &to, 0.5).0
        });
        assert_no_kink(&shots.collect::<Vec<_>>());
    }
}

/// Three moving shots, each with an up and a lens of its own.
fn tumbling(rng: &mut Rng, opposed: bool) -> impl Fn(usize) -> [Shot; 3] + use<> {
    let mut starts = [(); 3].map(|()| {
        let tilt = Quat::from_axis_angle(rng.direction(), rng.range(0.0, 1.2));
        (tilt, rng.range(-180.0, 180.0), rng.range(-0.3, 0.3), rng.point(3.0), rng.range(0.5, 1.4))
    });
    if opposed {
        starts[1].0 = starts[0].0 * Quat { x: 0.0, y: 0.0, z: 1.0, w: 0.0 };
    }
    move |frame| {
        starts.map(|(tilt, yaw, speed, place, fov)| {
            let mut shot = turned(tilt, circling(yaw + speed * frame as f32));
            (shot.pose.position, shot.target) = (shot.pose.position + place, place);
            shot.lens = Lens::perspective(fov, 1.5);
            shot
        })
    }
}

/// Switches often enough to collapse a tree of two nodes, and then averages.
fn restless(director: &mut Director, frame: usize, shots: &[Shot; 3]) -> Shot {
    match frame {
        0..80 => show(director, NAMES[frame / 12 % 3], shots),
        _ => average(director, &[0.5, 0.2, if frame < 110 { 0.3 } else { 0.9 }], shots).0,
    }
}

fn style(case: usize) -> Blend {
    Blend::ease(0.8).inertial(case % 2 == 1).hold_size(case % 4 >= 2)
}

#[test]
fn turning_the_world_turns_every_kind_of_blend_with_it() {
    let mut rng = Rng::new(16);
    for case in 0..60 {
        let flip = Quat::from_axis_angle(Vec3::X, 3.1);
        let (shots, world) =
            (tumbling(&mut rng, case % 5 == 4), [rng.rotation(), flip][case % 3 / 2]);
        let [mut plain, mut other] = [(); 2].map(|()| fed(style(case), 2));
        for frame in 0..150 {
            let wanted = turned(world, restless(&mut plain, frame, &shots(frame)));
            let shot = restless(&mut other, frame, &shots(frame).map(|shot| turned(world, shot)));
            let apart = degrees_between(shot.pose.rotation, wanted.pose.rotation);
            assert!(apart < 0.1, "case {case}, frame {frame}: {apart}°");
            assert!(distance(shot.pose.position, wanted.pose.position) < 0.01, "case {case}");
            assert!(distance(shot.up, wanted.up) < 2e-3, "case {case}");
        }
    }
}

#[test]
fn every_kind_of_blend_replays_bit_for_bit_from_any_frame_without_allocating() {
    let mut rng = Rng::new(17);
    for case in 0..4 {
        let shots = tumbling(&mut rng, false);
        let [mut straight, mut restored] = [(); 2].map(|()| fed(style(case), 2));
        let mut bytes = vec![0; straight.max_snapshot_size()];
        for frame in 0..150 {
            restless(&mut restored, 149 - frame, &shots(7));
            let mut both = [Shot::default(); 2];
            let count = allocations_during(|| {
                straight.save(&mut bytes).unwrap();
                restored.restore(&bytes).unwrap();
                both =
                    [&mut straight, &mut restored].map(|one| restless(one, frame, &shots(frame)));
            });
            assert_eq!(
                (bits(&both[0]), straight.state_hash()),
                (bits(&both[1]), restored.state_hash())
            );
            assert_eq!(count, 0);
        }
    }
}

#[test]
fn an_inertialised_blend_follows_its_quintic_with_only_the_new_camera_live() {
    let (mut director, shots) = (fed(Blend::ease(9.0), 8), [80.0, 0.0, 0.0].map(circling));
    director.set_blend("a", "b", Blend::ease(1.0).inertial(true)).unwrap();
    show(&mut director, "a", &shots);
    for frame in 1..=60 {
        let (shot, p) = (show(&mut director, "b", &shots), f64::from(frame) / 60.0);
        let left = 1.0 - 3.0 * p.powi(2) - p.powi(3) + 6.0 * p.powi(4) - 3.0 * p.powi(5);
        assert_near(angles(&shot).0.to_degrees(), 80.0 * left, 0.01);
        assert_eq!((live(&director), shot.cut), (vec!["b"], false));
        assert_eq!(director.tree().is_blending(), frame < 60);
    }
    assert_eq!(director.shot(), shots[1]);
}

#[test]
fn an_inertialised_blend_keeps_the_velocity_and_does_not_overshoot() {
    // The old camera turns at 3° a frame, and is 30° short of the new one at the switch.
    for new_speed in [0.0, -2.0] {
        let mut director = fed(Blend::ease(1.0).inertial(true), 8);
        let shots = (-10..70).map(|frame| {
            let goal = new_speed * frame as f32;
            let shots = [3.0 * frame as f32 - 30.0, goal, 0.0].map(circling);
            let shot = show(&mut director, if frame <= 0 { "a" } else { "b" }, &shots);
            assert!(frame <= 0 || angles(&shot).0.to_degrees() < f64::from(goal) + 0.01, "{frame}");
            shot
        });
        assert_no_kink(&shots.collect::<Vec<_>>());
    }
}

#[test]
fn inertialised_blends_can_be_interrupted_at_any_pace() {
    let (mut rng, shots) = (Rng::new(5), [-40.0, 10.0, 60.0].map(circling));
    for longest in [1, 3, 40] {
        let (mut director, mut seen) = (fed(Blend::ease(1.0).inertial(true), 2), Vec::new());
        for turn in 0..600 / longest {
            for _ in 0..=rng.below(longest) {
                seen.push(show(&mut director, NAMES[turn % 3], &shots));
                assert_near(angles(&director.shot()).0.to_degrees(), 10.0, 55.0);
                assert_eq!(director.tree().nodes().count(), 1);
            }
        }
        assert_no_kink(&seen);
    }
}

#[test]
fn an_overlay_comes_and_goes_by_inertia_across_an_origin_shift() {
    let blend = Blend::ease(1.0).inertial(true);
    let settings = Settings::default().blend_in(blend).blend_out(blend);
    let [still, shifted] = [0.0, 64.0].map(|shift| {
        let (mut director, mut origin) = (under_an_overlay(settings), Vec3::ZERO);
        let frames = (0..200).map(|frame| {
            if (30..70).contains(&frame) {
                director.submit("top", None).unwrap();
            }
            if [30, 31, 50].contains(&frame) {
                director.shift_origin(Vec3::X * shift).unwrap();
                origin += Vec3::X * shift;
            }
            let mut shot =
                director.step(&Frame::new(DT, Vec3::X * (frame as f32 / 16.0) - origin)).0;
            assert_eq!(live(&director).len(), 1 + usize::from((30..70).contains(&frame)));
            (shot.pose.position, shot.target) = (shot.pose.position + origin, shot.target + origin);
            shot
        });
        frames.collect::<Vec<_>>()
    });
    assert_no_kink(&still);
    assert!(still[69].pose.position.y > 8.0 && still[199].pose.position.y == 2.0);
    assert!(
        still.iter().zip(&shifted).all(|(a, b)| distance(a.pose.position, b.pose.position) < 2e-3)
    );
}

#[test]
fn a_cut_ends_an_inertialised_blend_and_a_pop_is_not_taken_for_velocity() {
    let (mut director, mut shots) = (fed(Blend::ease(1.0).inertial(true), 8), [circling(0.0); 3]);
    director.set_blend("b", "c", Blend::CUT).unwrap();
    show(&mut director, "a", &shots);
    shots[0].pose.position = shots[0].pose.position * 0.5;
    show(&mut director, "a", &shots);
    for _ in 0..20 {
        assert!((2.5..5.0).contains(&show(&mut director, "b", &shots).pose.position.length()));
    }
    let shot = show(&mut director, "c", &shots);
    assert!(shot.cut && shot.pose == shots[2].pose);
}

#[test]
fn a_dolly_zoom_can_hold_the_subjects_size_and_place() {
    // Each lens shows 11.5 m at the subject, who is off the centre.
    let framing = |degrees: f32, yaw: f32| {
        let rotation = Quat::from_yaw_pitch_roll(yaw, 0.0, 0.0);
        let mut lens = Lens::perspective(degrees.to_radians(), 1.5);
        let depth = 10.0 * Lens::<f32>::default().top / lens.top;
        (lens.near, lens.far) = (depth * 0.5, depth * 2.0);
        Shot::new(Pose::new(rotation * vec3(3.0, 0.0, depth), rotation), lens, Vec3::ZERO)
    };
    let shots = [framing(60.0, 0.0), framing(1.0, 0.5), Shot::default()];
    let seen = |shot: &Shot| project(shot.pose, &shot.lens, Vec3::Y);
    for blend in [style(2), style(3)] {
        let mut director = fed(blend, 8);
        for frame in 0..160 {
            let shot = show(&mut director, NAMES[usize::from((10..80).contains(&frame))], &shots);
            assert_near(seen(&shot).y / seen(&shots[0]).y, 1.0, 1e-3);
            assert_near(seen(&shot).x, seen(&shots[0]).x, 1e-3);
            assert!((shot.lens.near..shot.lens.far).contains(&(seen(&shot).depth as f32)));
        }
    }
    let plain = Crossfade::default().blend(&shots[0], &shots[1], 0.5).0;
    assert!(seen(&shots[0]).y / seen(&plain).y > 15.0);
}

#[test]
fn a_blend_of_an_hour_at_240_hz_ends_on_time() {
    let mut director = under_an_overlay(Settings::default().blend_in(Blend::linear(3600.0)));
    let frame = Frame::new(1.0 / 240.0, Vec3::ZERO);
    director.step(&frame);
    director.start("top").unwrap();
    let frames = (1..900_000).find(|_| {
        director.step(&frame);
        !director.tree().is_blending()
    });
    assert_eq!(frames, Some(864_000));
}

#[test]
fn an_overlay_that_turns_or_waits_midway_shows_no_kink() {
    let settings = Settings::default().blend_in(Blend::ease(1.0).hold_size(true));
    let side = Follow::default().arm(vec3(9.0, 2.0, -3.0));
    // It turns back, turns twice, and leaves while another comes in above it.
    let scripts: [&[(usize, &str)]; 3] = [
        &[(10, "top"), (40, "top")],
        &[(10, "top"), (50, "top"), (60, "top")],
        &[(10, "top"), (80, "top"), (110, "side")],
    ];
    for script in scripts {
        let mut director = under_an_overlay(settings);
        let slow = Settings::default().overlay(true).priority(1).blend_in(Blend::ease(2.0));
        director.add_camera("side", &side, slow).unwrap();
        let mut shots = Vec::new();
        for frame in 0..400 {
            for &(_, name) in script.iter().filter(|event| event.0 == frame) {
                let started = director.camera(name).unwrap().is_started();
                if started { director.stop(name) } else { director.start(name) }.unwrap();
            }
            shots.push(director.step(&Frame::new(DT, Vec3::ZERO)).0);
        }
        assert!(worst_bend(&shots) < 0.004, "{}: {script:?}", worst_bend(&shots));
        let shown = director.live().find(|camera| camera.weight() == 1.0).unwrap();
        assert_eq!(shown.output().unwrap().0, shots[399]);
    }
}

#[test]
fn an_inertialised_change_beneath_a_covering_overlay_leaves_the_picture_alone() {
    let mut director = under_an_overlay(Settings::default().blend_in(Blend::CUT));
    let inertial = Settings::default().blend_in(Blend::ease(1.0).inertial(true));
    director.add_camera("next", &Follow::default(), inertial).unwrap();
    director.start("top").unwrap();
    for frame in 0..60 {
        if frame == 20 {
            director.start("next").unwrap();
        }
        let (shot, _) = director.step(&Frame::new(DT, Vec3::X * (frame * frame) as f32 * 0.002));
        assert_eq!(shot.pose, director.camera("top").unwrap().output().unwrap().0.pose, "{frame}");
    }
    assert_eq!(live(&director), ["next", "top"]);
}

#[test]
fn a_locked_camera_that_shoots_past_its_target_turns_no_faster_than_ten_radians_a_second() {
    let mut camera = viewrig::Camera::new(&viewrig::rig::Combat::default()).unwrap();
    let shots = Vec::from_iter((-20..60).map(|frame| {
        let mut input = viewrig::rig::CombatInput::rigless(Vec3::ZERO, 6.0);
        input.under.position = vec3(frame as f32 * 0.5, 0.0, 0.4);
        camera.step(DT, &input).0
    }));
    let facing = |shot: &Shot| widen(shot.pose.rotation.forward());
    let turns = shots.windows(2).map(|two| facing(&two[0]).angle_between(facing(&two[1])));
    assert!(turns.fold(0.0, f64::max) < 10.1 / 60.0);
    for shot in [&shots[0], &shots[79]] {
        assert!(facing(shot).angle_between(-widen(shot.pose.position)) < 2e-3);
    }
}

#[test]
fn a_cut_beneath_a_locked_camera_is_a_cut_on_screen() {
    let mut director = fed(Blend::CUT, 8);
    let settings = Settings::default().overlay(true).priority(1);
    director.add_camera("lock", &viewrig::rig::Combat::default(), settings).unwrap();
    director.start("a").unwrap();
    director.start("lock").unwrap();
    let input = viewrig::rig::CombatInput::rigless(Vec3::ZERO, 2.0);
    let cuts = Vec::from_iter((0..9).map(|frame| {
        let mut shot = circling(if frame < 5 { 0.0 } else { 90.0 });
        shot.cut = frame == 5;
        let feeds = [Feed::to(director.camera("a").unwrap().id(), &shot), Feed::all(&input)];
        director.step(&Frame::new(DT, Vec3::ZERO).feeds(&feeds)).0.cut
    }));
    assert_eq!(Vec::from_iter((1..9).filter(|&frame| cuts[frame])), [5]);
}
