//! A director's effects among walls.

use common::{DT, allocations_during, bits, distance};
use viewrig::blend::Blend;
use viewrig::director::{Director, Feed, Frame, Settings};
use viewrig::effect::{Bounds, Collision, Effects, Impulse, Shake, Sweep, Volume};
use viewrig::rig::{Animated, Fit, Follow, Orbit};
use viewrig::{Camera, Pose, Quat, Rig, Shot, Sphere, Spheres, Status, Vec3, vec2, vec3};

/// Boxes along the axes, each from one corner to the other.
pub struct Walls(pub Vec<(Vec3, Vec3)>);

impl Walls {
    fn clearance(&self, point: Vec3) -> f32 {
        let each = self.0.iter().map(|&(min, max)| (point.max(min).min(max) - point).length());
        each.min_by(f32::total_cmp).unwrap_or(f32::INFINITY)
    }

    pub fn cast(&self, sweep: &Sweep) -> Option<f32> {
        let mut along = 0.0;
        while along <= sweep.length {
            match self.clearance(sweep.origin + sweep.direction * along) - sweep.radius {
                ..1e-4 => return Some(along),
                gap => along += gap,
            }
        }
        None
    }
}

fn wall(min: [f32; 3], max: [f32; 3]) -> Walls {
    Walls(vec![(min.into(), max.into())])
}

fn colliding(config: Collision) -> Effects {
    Effects::new().collision(&config).unwrap()
}

fn directed<R: Rig + Clone + Send + 'static>(rig: &R, collision: Collision) -> Director {
    let mut director = Director::new();
    director.add_camera("main", rig, Settings::default()).unwrap();
    director.start("main").unwrap();
    director.set_effects(&colliding(collision));
    director
}

const CHEST: Vec3 = vec3(0.0, 1.5, 0.0);

fn standing() -> Frame<'static> {
    Frame::new(DT, CHEST).feet(Vec3::ZERO)
}

#[test]
fn lead_in_wall_leaves_the_eye_where_its_rig_put_it_by_any_call() {
    let (walls, follow) =
        (wall([-20.0, 0.0, -14.0], [20.0, 9.0, -10.0]), Follow::default().look_ahead(0.4));
    let (mut director, mut camera) =
        (directed(&follow, Collision::default()), Camera::new(&follow).unwrap());
    let (mut one_sweep, mut anchored) =
        (colliding(Collision::default()), colliding(Collision::default()));
    let mut buried = 0;
    for frame in 0..240 {
        let hero = vec3(0.0, 1.5, -0.1 * frame.min(95) as f32);
        let (wanted, _) = camera.step(DT, &hero);
        buried += u32::from(walls.clearance(wanted.target) == 0.0);
        let cast = |sweep: &Sweep| walls.cast(sweep);
        for (shot, status) in [
            director.step_swept(&Frame::new(DT, hero), cast),
            one_sweep.step(DT, &wanted, cast),
            anchored.step_anchored(DT, &wanted, hero, cast),
        ] {
            assert_eq!((shot.pose, status), (wanted.pose, Status::OK), "frame {frame}");
        }
    }
    assert!(buried > 20);
}

#[test]
fn a_groups_centre_in_a_pillar_does_not_draw_the_eye_in() {
    let walls = wall([2.0, 0.0, -1.0], [4.0, 3.0, 1.0]);
    let group = Spheres::<8>::from([CHEST, CHEST + Vec3::X * 6.0].map(|at| Sphere::new(at, 0.5)));
    let mut director = directed(&Fit::<8>::default().damping(0.0), Collision::default());
    let mut one_sweep = colliding(Collision::default());
    for _ in 0..10 {
        director.step_swept(&standing().feeds(&[Feed::all(&group)]), |sweep| walls.cast(sweep));
        let wanted = director.camera("main").unwrap().output().unwrap().0;
        assert_eq!(walls.clearance(wanted.target), 0.0);
        let (shot, _) = one_sweep.step(DT, &wanted, |sweep| walls.cast(sweep));
        assert!(shot.pose == wanted.pose && walls.clearance(director.shot().pose.position) > 0.19);
    }
}

#[test]
fn a_blend_round_a_corner_is_never_in_the_wall_by_any_call() {
    let walls = wall([2.0, 0.0, 2.0], [30.0, 9.0, 30.0]);
    let fixed = |at: Vec3, yaw: f32| {
        Animated::default().anchor(Pose::new(at, Quat::from_axis_angle(Vec3::Y, yaw)))
    };
    let [mut whole, mut plain] = [(); 2].map(|()| {
        let mut director = directed(&fixed(vec3(0.0, 2.0, 10.0), 0.0), Collision::default());
        let east = fixed(vec3(5.0, 2.0, 0.0), -std::f32::consts::FRAC_PI_2);
        director.add_camera("east", &east, Settings::default().priority(1)).unwrap();
        director
    });
    let (mut one_sweep, mut through) = (colliding(Collision::default()), 0);
    for frame in 0..400 {
        if frame == 30 {
            whole.start("east").and(plain.start("east")).unwrap();
        }
        let (wanted, _) = plain.step(&standing());
        through += u32::from(walls.clearance(wanted.pose.position) == 0.0);
        let cast = |sweep: &Sweep| walls.cast(sweep);
        for (shot, _) in [whole.step_swept(&standing(), cast), one_sweep.step(DT, &wanted, cast)] {
            assert!(walls.clearance(shot.pose.position) > 0.0, "frame {frame}");
            assert!(frame < 399 || distance(shot.pose.position, wanted.pose.position) < 0.01);
        }
    }
    assert_eq!(through, 10);
}

#[test]
fn a_thin_pole_moves_nothing_with_an_occlusion_time_but_a_wall_does() {
    let (pole, open) = (wall([-0.05, 0.0, 1.0], [0.05, 9.0, 1.1]), Walls(Vec::new()));
    let patient = Collision::default().occlusion_time(0.1);
    let (mut director, mut one_sweep) = (directed(&Orbit::default(), patient), colliding(patient));
    let mut camera = Camera::new(&Orbit::default()).unwrap();
    for frame in 0..60 {
        let walls = if frame == 10 || frame >= 30 { &pole } else { &open };
        let (wanted, _) = camera.step(DT, &viewrig::rig::OrbitInput::new(Vec3::ZERO));
        let cast = |sweep: &Sweep| walls.cast(sweep);
        for (shot, _) in [director.step_swept(&standing(), cast), one_sweep.step(DT, &wanted, cast)]
        {
            match frame {
                ..35 => assert_eq!(shot.pose, wanted.pose, "frame {frame}"),
                38.. => assert!(shot.pose.position.z < 1.0, "frame {frame}"),
                _ => {}
            }
        }
    }
}

#[test]
fn nothing_within_the_least_distance_pulls_in_but_a_wall_that_the_eye_would_enter() {
    let mut director = directed(&Orbit::default(), Collision::default().min_distance(1.5));
    let pole = wall([-0.05, 0.0, 1.0], [0.05, 9.0, 1.1]);
    director.step_swept(&standing(), |_| None);
    for _ in 0..60 {
        assert_eq!(director.step_swept(&standing(), |sweep| pole.cast(sweep)).1, Status::OK);
    }
    let thick = wall([-9.0, 0.0, 1.0], [9.0, 9.0, 9.0]);
    assert!(director.step_swept(&standing(), |sweep| thick.cast(sweep)).0.pose.position.z < 0.81);
}

#[test]
fn under_a_low_ceiling_a_sliding_boom_keeps_over_half_its_length_and_comes_back() {
    let walls = Walls(vec![
        (vec3(-30.0, 1.75, -30.0), vec3(30.0, 3.0, 30.0)),
        (vec3(-30.0, -1.0, -30.0), vec3(30.0, 0.0, 30.0)),
    ]);
    for (slide, booms) in [(0.0, 0.1..0.3), (0.8, 4.0..5.001)] {
        let mut director = directed(&Orbit::default(), Collision::default().slide(slide));
        for frame in 0..600 {
            let (shot, _) = director.step_swept(&standing(), |sweep| walls.cast(sweep));
            assert!(walls.clearance(shot.pose.position) > 0.19);
            let boom = distance(shot.pose.position, CHEST);
            assert!(frame < 120 || booms.contains(&boom), "{boom} m on frame {frame}");
            assert!(common::pixels_off(shot.pose, &shot.lens, CHEST, vec2(0.0, 0.0)) < 1.0);
        }
        let last = (0..600).map(|_| director.step_swept(&standing(), |_| None)).last().unwrap();
        assert_eq!(
            (last.0, last.1),
            (director.camera("main").unwrap().output().unwrap().0, Status::OK)
        );
    }
}

#[test]
fn a_boom_slides_along_a_wall_that_it_meets_at_a_slant() {
    let walls = wall([0.6, -9.0, -30.0], [9.0, 30.0, 30.0]);
    let mut director = directed(&Orbit::default().start_yaw(0.5), Collision::default().slide(0.8));
    let last =
        (0..300).map(|_| director.step_swept(&standing(), |it| walls.cast(it)).0).last().unwrap();
    assert!(
        distance(last.pose.position, CHEST) > 4.5 && walls.clearance(last.pose.position) > 0.19
    );
}

#[test]
fn feelers_ease_in_ahead_of_a_wall_and_shrink_the_jump() {
    // The camera is turned toward the end of a wall, which cuts its boom at 2 m.
    let walls = wall([1.5, 0.0, 1.5], [9.0, 9.0, 1.8]);
    let [plain, feeling] = [false, true].map(|feelers| {
        let mut director = directed(&Orbit::default(), Collision::default().feelers(feelers));
        let input = viewrig::rig::OrbitInput::new(Vec3::ZERO).stick(vec2(-0.2, 0.0));
        let feeds = [Feed::all(&input)];
        let mut step = || director.step_swept(&standing().feeds(&feeds), |it| walls.cast(it)).0;
        let booms: Vec<_> = (0..90).map(|_| distance(step().pose.position, CHEST)).collect();
        booms.windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f64::max)
    });
    assert!(plain > 2.4 && feeling < plain * 0.45, "{plain} m, and {feeling} m with feelers");
}

#[test]
fn with_a_shoulder_the_crosshairs_point_stays_put_and_a_wall_beside_tucks_it_in() {
    let (orbit, shoulder) =
        (Orbit::default().shoulder(vec2(0.6, 0.2)), Collision::default().shoulder(true));
    let mut director = directed(&orbit, shoulder);
    let (free, _) = director.step_swept(&standing(), |_| None);
    let aimed_at = free.pose * (Vec3::Z * -15.0);
    for gap in [4.0, 2.0, 0.7] {
        let walls = wall([-9.0, -9.0, gap], [9.0, 9.0, 9.0]);
        let (shot, status) = director.step_swept(&standing(), |sweep| walls.cast(sweep));
        assert!(status == Status::PULLED_IN && shot.pose.position.z < gap);
        assert!(common::pixels_off(shot.pose, &shot.lens, aimed_at, vec2(0.0, 0.0)) < 0.05);
    }
    let (mut director, beside) =
        (directed(&orbit, shoulder), wall([0.5, -9.0, -9.0], [9.0, 9.0, 9.0]));
    for frame in 0..200 {
        let (shot, _) = director.step_swept(&standing(), |sweep| beside.cast(sweep));
        assert!(beside.clearance(shot.pose.position) > 0.15);
        assert!(frame < 150 || shot.pose.position.z > 4.5, "frame {frame}: {shot:?}");
    }
}

#[test]
fn a_camera_has_effects_of_its_own_or_opts_out_of_the_levels() {
    let walls = wall([-9.0, -9.0, 3.0], [9.0, 9.0, 4.0]);
    let mut director = directed(&Follow::default(), Collision::default());
    let shaken =
        colliding(Collision::default()).shake(&Shake::default().translation(Vec3::X)).unwrap();
    director.set_effects(&shaken);
    let cutscene = Settings::default().priority(1).level_effects(false).blend_in(Blend::ease(0.5));
    director.add_camera("cutscene", &Follow::default(), cutscene).unwrap();
    let low = Volume::Box { min: vec3(-9.0, 0.0, -9.0), max: vec3(9.0, 2.0, 9.0) };
    let own = Effects::new().bounds(&Bounds::default().volume(low)).unwrap();
    director.set_camera_effects("cutscene", Some(&own)).unwrap();

    director.step_swept(&standing(), |sweep| walls.cast(sweep));
    director.start("cutscene").unwrap();
    let frames: Vec<_> =
        (0..40).map(|_| director.step_swept(&standing(), |it| walls.cast(it))).collect();
    // Collision holds until the blend ends, and lets go with a cut.
    let cut = frames.iter().position(|(shot, _)| shot.cut).unwrap();
    assert!(cut == 29 && frames[..cut].iter().all(|(shot, _)| shot.pose.position.z < 3.0));
    for (shot, status) in &frames[cut..] {
        assert_eq!((shot.pose.position, *status), (vec3(0.0, 2.0, 6.0), Status::BOUNDED));
    }
}

#[test]
fn a_frames_sweeps_come_in_one_list_and_late_answers_are_in_the_snapshot() {
    let walls = wall([-9.0, -9.0, 3.0], [9.0, 9.0, 9.0]);
    let [mut now, mut late, mut peer] =
        [(); 3].map(|()| directed(&Orbit::default(), Collision::default().feelers(true)));
    let (mut calls, mut bytes, mut hits) =
        (Vec::with_capacity(1), vec![0; late.max_snapshot_size()], [0.0; 10]);
    let allocations = allocations_during(|| {
        now.step_answered(&standing(), |sweeps, _| calls.push(sweeps.len()));
        assert_eq!(late.step_late(&standing()).1, Status::OK);
        hits.iter_mut()
            .zip(late.sweeps())
            .for_each(|(hit, it)| *hit = walls.cast(&it).unwrap_or(f32::INFINITY));
        late.answer(&hits).unwrap();
        late.save(&mut bytes).unwrap();
        peer.restore(&bytes).unwrap();
    });
    assert_eq!((allocations, calls), (0, vec![6]));
    assert!(peer.sweeps().eq(late.sweeps()) && peer.answer(&[0.0]).is_err());
    let output = late.step_late(&standing());
    assert!(output.0.pose.position.z < 3.0 && bits(&peer.step_late(&standing())) == bits(&output));
}

#[test]
fn step_leaves_the_levels_effects_to_the_game_and_an_impulse_reaches_them() {
    let mut director = directed(&Follow::default(), Collision::default());
    director.set_effects(&Effects::new().shake(&Shake::default().rotation(Vec3::ZERO)).unwrap());
    let still: Shot = director.step_swept(&standing(), |_| None).0;
    director.add_impulse(&Impulse::default().frequency(0.0)).unwrap();
    let (shot, _) = director.step_swept(&Frame::new(0.03, CHEST), |_| None);
    assert!(distance(shot.pose.position, still.pose.position) > 0.09);
    assert_eq!((director.shot(), director.effects().unshaken().pose), (shot, still.pose));
    assert_eq!(director.step(&standing()).0.pose, still.pose);
}

/// The greatest change of the eye's velocity between frames of these lengths, in metres a second.
fn worst_jolt(eyes: &[(Vec3, f32)]) -> f32 {
    let speeds = Vec::from_iter(eyes.windows(2).map(|it| (it[1].0 - it[0].0) * (1.0 / it[1].1)));
    speeds.windows(2).map(|it| (it[1] - it[0]).length()).max_by(f32::total_cmp).unwrap()
}

#[test]
fn a_spring_lets_the_boom_out_from_rest_as_the_closed_form_says_at_any_rate() {
    for rate in [30, 60, 144] {
        let config = Collision::default().spring(true).hold(0.25);
        let mut director = directed(&Follow::default().arm(vec3(0.0, 0.0, 6.0)), config);
        let frame = Frame::new(1.0 / rate as f32, CHEST);
        director.step_swept(&frame, |sweep| (sweep.length > 5.0).then_some(2.0));
        for step in 1..=rate {
            let (shot, _) = director.step_swept(&frame, |_| None);
            let phase = 4.0 * (f64::from(step) / f64::from(rate) - 0.25).max(0.0);
            let wanted = 6.0 - 4.0 * (1.0 + phase) * (-phase).exp();
            assert!((f64::from(shot.pose.position.z) - wanted).abs() < 1e-3, "{rate} Hz, {step}");
        }
    }
}

#[test]
fn a_slide_and_a_shoulder_come_home_evenly_through_uneven_frames() {
    let config = Collision::default().spring(true).slide(1.0).shoulder(true);
    let mut director = directed(&Orbit::default().shoulder(vec2(0.7, 0.0)), config);
    let walls = Walls(vec![
        (vec3(-9.0, 1.9, -9.0), vec3(9.0, 3.0, 9.0)),
        (vec3(0.5, 0.0, -9.0), vec3(2.0, 3.0, 9.0)),
    ]);
    (0..120).for_each(|_| _ = director.step_swept(&standing(), |sweep| walls.cast(sweep)));
    let eyes = Vec::from_iter([1.0 / 120.0, 1.0 / 30.0].repeat(60).into_iter().map(|dt| {
        let frame = Frame::new(dt, CHEST).feet(Vec3::ZERO);
        (director.step_swept(&frame, |_| None).0.pose.position, dt)
    }));
    assert!((eyes[0].0 - eyes[119].0).length() > 0.5, "{eyes:?}");
    assert!(worst_jolt(&eyes[1..]) < 1.0, "{}", worst_jolt(&eyes[1..]));
}
