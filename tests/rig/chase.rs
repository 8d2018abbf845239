//! The chase rig. `--nocapture` prints the measured errors.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use common::{DT, KINK, angles, assert_near, bits, distance, narrow, turn_between};
use common::{project, widen, widen_quat, worst_jolt, wrapped};
use glam::{DQuat, DVec3, EulerRot};
use viewrig::director::{Director, Frame, HandOver, Settings};
use viewrig::effect::{Collision, Effects};
use viewrig::rig::{Binding, Chase, ChaseInput, Orbit};
use viewrig::{Camera, Lens, Pose, Quat, Shot, Status, Vec3, vec3};

const BINDINGS: [Binding; 4] = [Binding::Whole, Binding::NoRoll, Binding::Yaw, Binding::World];

fn turned(yaw: f64, pitch: f64, roll: f64) -> DQuat {
    DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

fn pose(position: DVec3, rotation: DQuat) -> Pose {
    Pose::new(narrow(position), rotation.as_quat().to_array().into())
}

/// From 0 to 1, between two times.
fn ease(time: f64, from: f64, to: f64) -> f64 {
    let t = ((time - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The poses, at 720 Hz, of a vehicle that goes where its nose points.
fn flight(
    seconds: usize,
    speed: impl Fn(f64) -> f64,
    attitude: impl Fn(f64) -> DQuat,
) -> Vec<Pose> {
    let mut position = DVec3::ZERO;
    let next = |tick: usize| {
        let (time, middle) = (tick as f64 / 720.0, (tick as f64 + 0.5) / 720.0);
        let here = pose(position, attitude(time));
        position += attitude(middle) * DVec3::NEG_Z * (speed(middle) / 720.0);
        here
    };
    (0..=seconds * 720).map(next).collect()
}

fn film(config: &Chase, poses: &[Pose], rate: usize) -> Vec<Shot> {
    let mut camera = Camera::new(config).unwrap();
    let step = |pose: &Pose| camera.step(1.0 / rate as f32, &ChaseInput::new(*pose)).0;
    poses.iter().step_by(720 / rate).map(step).collect()
}

fn at_rest(config: &Chase, rotation: DQuat) -> Shot {
    film(config, &[pose(DVec3::ZERO, rotation)], 60)[0]
}

/// A car that pulls away, weaves at up to 52°/s, and brakes.
fn lap() -> Vec<Pose> {
    let speed = |time| 20.0 * (ease(time, 0.5, 4.0) - ease(time, 9.0, 11.0));
    flight(12, speed, |time| turned(ease(time, 1.0, 3.0) * (0.9 * time).sin(), 0.0, 0.0))
}

#[test]
fn each_binding_takes_its_part_of_the_rotation() {
    let (yaw, pitch, roll) = (2.0, 0.5, -0.8);
    let parts = [(yaw, pitch, roll), (yaw, pitch, 0.0), (yaw, 0.0, 0.0), (0.0, 0.0, 0.0)];
    for (binding, part) in BINDINGS.into_iter().zip(parts) {
        let config = Chase::default().binding(binding).arm(vec3(1.0, 2.0, 6.0));
        let (shot, space) =
            (at_rest(&config, turned(yaw, pitch, roll)), turned(part.0, part.1, part.2));
        assert!(widen(shot.pose.position).distance(space * widen(config.arm)) < 1e-5);
        assert!(widen(shot.target).distance(space * DVec3::Y) < 1e-5);
        let to_aim = widen(shot.target - shot.pose.position).normalize();
        assert!(widen(shot.pose.rotation.forward()).distance(to_aim) < 1e-6, "{binding:?}");
        assert!(widen(shot.pose.rotation.right()).dot(space * DVec3::Y).abs() < 1e-6);
    }
}

#[test]
fn each_axis_of_the_arms_space_has_its_own_damping() {
    let (space, velocity) = (turned(1.0, 0.4, 0.7), DVec3::new(3.0, 2.0, -5.0));
    for spring in [false, true] {
        let config = Chase::default().binding(Binding::Whole).damping(vec3(0.1, 0.0, 0.3));
        let mut camera = Camera::new(&config.max_lag(100.0).spring(spring)).unwrap();
        let (mut time, mut lag) = (0.0, DVec3::ZERO);
        for dt in [1.0 / 120.0, 1.0 / 30.0].repeat(120) {
            time += dt;
            let target = space * velocity * time;
            let shot = camera.step(dt as f32, &ChaseInput::new(pose(target, space))).0;
            lag = space.inverse() * (widen(shot.pose.position) - target) - widen(config.arm);
        }
        assert!(lag.distance(DVec3::new(-0.3, 0.0, 1.5)) < 1e-3, "{lag}");
    }
}

#[test]
fn the_arm_trails_a_steady_turn_by_its_damping_and_never_runs_backwards() {
    for (spring, rate, lag) in [(false, 1.0, 0.4), (true, 1.0, 0.4), (true, 12.0, 2.5)] {
        let poses = flight(5, |_| 0.0, |time| turned(rate * time, 0.0, 0.0));
        let shots = film(&Chase::default().turn_damping(0.4).spring(spring), &poses, 60);
        assert_near(wrapped(rate * 5.0 - angles(&shots[300]).0), lag, 1e-3);
        assert!(shots.windows(2).all(|it| wrapped(angles(&it[1]).0 - angles(&it[0]).0) >= 0.0));
    }
}

#[test]
fn the_lag_stops_at_its_limit_and_a_crash_gives_no_kink() {
    let poses = flight(6, |time| if time < 4.0 { 80.0 } else { 0.0 }, |_| DQuat::IDENTITY);
    let shots = film(&Chase::default(), &poses, 60);
    let arms: Vec<_> = shots.iter().map(|it| it.pose.position.z - it.target.z).collect();
    assert_near(arms[200], 8.0, 1e-3);
    assert_near(arms[360], 6.0, 1e-3);
    assert!(arms.iter().all(|arm| (5.999..8.001).contains(arm)));
    // The car's own stop is no fault of the camera's.
    let about_car = |shot: &Shot| Pose::new(-shot.target, Quat::IDENTITY) * *shot;
    let worst = worst_jolt(&shots.iter().map(about_car).collect::<Vec<_>>());
    assert!(worst.0 < KINK, "{worst:?}");
}

#[test]
fn given_its_velocity_it_starts_as_if_it_had_followed_for_long() {
    let poses = flight(5, |_| 40.0, |_| turned(1.0, 0.3, 0.0));
    for spring in [false, true] {
        let config = Chase::default().damping(vec3(0.1, 0.2, 0.04)).widen(0.3).look_ahead(0.02);
        let (config, mut director) = (config.binding(Binding::Yaw).spring(spring), Director::new());
        director.add_camera("drive", &config, Settings::default()).unwrap();
        director.start("drive").unwrap();
        for (car, steady) in poses.iter().step_by(12).zip(film(&config, &poses, 60)).skip(270) {
            let frame = Frame::new(DT, car.position).rotation(car.rotation);
            let shot = director.step(&frame.velocity(car.rotation.forward() * 40.0)).0;
            assert!(distance(shot.pose.position, steady.pose.position) < 1e-3);
            assert_near(shot.lens.fov_y(), steady.lens.fov_y().into(), 1e-4);
        }
    }
}

#[test]
fn lag_takes_no_eye_over_its_target() {
    let poses = flight(6, |time| 30.0 * (time * 1.5).sin(), |_| DQuat::IDENTITY);
    for arm in [vec3(0.0, 2.0, 3.0), vec3(0.0, 20.0, 0.0), vec3(0.0, 1.0, 0.0)] {
        let shots = film(&Chase::default().arm(arm).max_lag(50.0), &poses, 60);
        assert!(shots.iter().all(|shot| shot.pose.rotation.right().x > 0.999), "{arm:?}");
    }
}

#[test]
fn it_leans_toward_the_direction_of_travel_but_not_for_a_car_that_grips_or_reverses() {
    let heading = |nose: f64, speed: f64| {
        let slide =
            |tick| pose(DVec3::NEG_Z * (speed * f64::from(tick) / 720.0), turned(nose, 0.0, 0.0));
        let poses: Vec<_> = (0..=2880).map(slide).collect();
        angles(&film(&Chase::default().drift(0.5).damping(Vec3::ZERO), &poses, 60)[240]).0
    };
    assert_near(heading(0.6, 20.0), 0.3, 2e-3);
    assert_near(heading(0.6, 0.05), 0.6, 5e-3);
    assert_near(heading(0.0, -10.0), 0.0, 1e-5);
    let circle = flight(4, |_| 20.0, |time| turned(time, 0.0, 0.0));
    let [plain, leaning] =
        [0.0, 1.0].map(|drift| film(&Chase::default().drift(drift), &circle, 30));
    assert!(turn_between(&plain[120], &leaning[120]) < 1e-3);
}

#[test]
fn it_takes_a_share_of_the_bank() {
    for binding in [Binding::NoRoll, Binding::Yaw] {
        let config = Chase::default().binding(binding).arm(vec3(0.0, 1.0, 6.0)).bank(0.4);
        assert_near(angles(&at_rest(&config, turned(2.0, 0.0, 0.5))).2, 0.2, 1e-3);
    }
}

#[test]
fn speed_widens_a_perspective_lens_between_its_two_speeds() {
    let field = |lens: Lens, speed: f64| {
        let poses = flight(4, |_| speed, |time| turned(time, 0.0, 0.0));
        film(&Chase::default().widen(0.3).lens(lens), &poses, 60)[240].lens
    };
    let (lens, flat) = (Lens::perspective(1.0, 2.0), Lens::orthographic(10.0, 2.0));
    assert_eq!((field(lens, 9.0), field(flat, 90.0)), (lens, flat));
    assert!((1.1..1.2).contains(&field(lens, 35.0).fov_y()));
    assert_near(field(lens, 90.0).fov_y(), 1.3, 1e-5);
    assert_near(field(lens, 90.0).aspect(), 2.0, 1e-5);
}

#[test]
fn a_look_back_is_a_cut_each_way_and_leaves_no_trace() {
    let (poses, config) = (lap(), Chase::default());
    let (plain, mut camera) = (film(&config, &poses, 60), Camera::new(&config).unwrap());
    for (frame, (pose, plain)) in poses.iter().step_by(12).zip(&plain).enumerate() {
        let back = (300..400).contains(&frame);
        let shot = camera.step(DT, &ChaseInput::new(*pose).look_back(back)).0;
        assert_eq!(shot.cut, [0, 300, 400].contains(&frame));
        assert_near(turn_between(&shot, plain), if back { PI } else { 0.0 }, 1e-3);
        assert!(back || shot.pose == plain.pose);
        assert_near(
            distance(shot.pose.position, pose.position),
            distance(plain.pose.position, pose.position),
            1e-3,
        );
    }
}

#[test]
fn it_flies_loops_and_rolls_with_no_kink_and_ends_upright_behind() {
    let (pitch, roll) = (DQuat::from_rotation_x, DQuat::from_rotation_z);
    let mut figures: Vec<Box<dyn Fn(f64) -> DQuat>> = vec![
        Box::new(move |time| roll(2.0 * TAU * ease(time, 0.5, 4.5))),
        // An Immelmann turn, a split S, and a climb with a roll in it.
        Box::new(move |time| pitch(PI * ease(time, 0.5, 3.0)) * roll(PI * ease(time, 3.0, 4.5))),
        Box::new(move |time| roll(PI * ease(time, 0.5, 2.0)) * pitch(PI * ease(time, 2.0, 4.5))),
        Box::new(move |time| {
            pitch(FRAC_PI_2 * (ease(time, 0.0, 1.5) - ease(time, 3.5, 5.0)))
                * roll(TAU * ease(time, 1.5, 3.5))
        }),
    ];
    // Loops that miss the vertical by more and more.
    for lean in [0.0, 0.01, 0.1, 0.25, 0.35, 0.45, 0.6, -0.3] {
        figures.push(Box::new(move |time| {
            roll(lean * ease(time, 0.0, 1.0)) * pitch(TAU * ease(time, 0.5, 5.0))
        }));
    }
    for (index, figure) in figures.iter().enumerate() {
        let poses = flight(10, |_| 20.0, figure);
        for (binding, turn_damping) in BINDINGS.into_iter().flat_map(|it| [(it, 0.0), (it, 0.25)]) {
            let config = Chase::default().binding(binding).turn_damping(turn_damping).bank(0.3);
            let shots = film(&config, &poses, 60);
            let worst = worst_jolt(&shots);
            assert!(worst.0 < KINK, "figure {index}, {binding:?}, {turn_damping}: {worst:?}");
            assert!(turn_between(&shots[600], &at_rest(&config, figure(10.0))) < 0.1, "{index}");
            let seen = |(shot, at): (&Shot, &Pose)| {
                project(shot.pose, &shot.lens, at.position).is_on_screen()
            };
            assert!(shots.iter().zip(poses.iter().step_by(12)).all(seen), "{index} {binding:?}");
        }
    }
}

#[test]
fn it_takes_one_path_at_any_frame_rate() {
    let config = Chase::default().drift(0.5).bank(0.3).widen(0.3).look_ahead(0.1);
    let attitude = |time: f64| turned(time.sin(), 0.4 * (1.3 * time).sin(), (0.7 * time).sin());
    let poses = flight(6, |time| 30.0 * ease(time, 0.0, 3.0), attitude);
    for spring in [false, true] {
        let [slow, fast] = [30, 240].map(|rate| film(&config.spring(spring), &poses, rate));
        for (slow, fast) in slow.iter().zip(fast.iter().step_by(8)) {
            let apart = distance(slow.pose.position, fast.pose.position);
            assert!(apart < 0.01 && turn_between(slow, fast) < 2e-3, "{apart}");
            assert_near(slow.lens.fov_y(), fast.lens.fov_y().into(), 1e-3);
        }
    }
}

#[test]
fn a_pause_changes_nothing_and_a_teleport_only_the_place() {
    let (poses, config) = (lap(), Chase::default().drift(0.5).bank(0.3).look_ahead(0.2));
    let mut camera = Camera::new(&config).unwrap();
    poses[..=3600].iter().step_by(12).for_each(|at| _ = camera.step(DT, &ChaseInput::new(*at)));
    let (before, delta) = (bits(camera.state()), vec3(500.0, 0.0, 0.0));
    camera.step(0.0, &ChaseInput::new(poses[3600]));
    assert_eq!(bits(camera.state()), before);

    let (mut warped, next) = (camera, poses[3612]);
    warped.teleport(delta).unwrap();
    let there =
        warped.step(DT, &ChaseInput::new(Pose::new(next.position + delta, next.rotation))).0;
    let here = camera.step(DT, &ChaseInput::new(next)).0;
    assert!(there.cut && distance(there.pose.position - delta, here.pose.position) < 1e-3);
}

#[test]
fn it_follows_the_car_rig_of_dollys_readme() {
    use dolly::prelude::{Arm, CameraRig, LookAt, Position, Rotation, Smooth};
    let poses = lap();
    let mut theirs: CameraRig = CameraRig::builder()
        .with(Position::new([0.0; 3]))
        .with(Rotation::new(glam::Quat::from_rotation_y(PI as f32)))
        .with(Smooth::new_position(1.25).predictive(true))
        .with(Arm::new([0.0, 1.5, -3.5]))
        .with(Smooth::new_position(2.5))
        .with(LookAt::new([0.0, 1.0, 0.0]).tracking_smoothness(1.25).tracking_predictive(true))
        .build();

    // A smoothness is eight time constants, and dolly's steps trail by half a frame less.
    let [lead, lag] = [1.25, 2.5].map(|smoothness| smoothness / 8.0 - 0.5 * DT);
    let config = Chase::default().arm(vec3(0.0, 1.5, 3.5)).spring(false).max_lag(1e3);
    let config = config.look_ahead(lead).velocity_damping(lead);
    let ours = film(&config.damping(vec3(lag, lag, lag)).turn_damping(lag), &poses, 60);

    let (mut apart, mut askew) = (0.0_f64, 0.0_f64);
    for (car, ours) in poses.iter().step_by(12).zip(ours) {
        // Its car faces along +Z.
        let rotation = widen_quat(car.rotation) * DQuat::from_rotation_y(PI);
        theirs.driver_mut::<Position>().position = <[f32; 3]>::from(car.position).into();
        theirs.driver_mut::<Rotation>().rotation = rotation.as_quat().into();
        theirs.driver_mut::<LookAt>().target = <[f32; 3]>::from(car.position + Vec3::Y).into();
        let seen = theirs.update(DT);
        let pose = Pose::from((seen.position.into(), seen.rotation.into()));
        apart = apart.max(distance(pose.position, ours.pose.position));
        askew = askew.max(turn_between(&Shot::new(pose, ours.lens, ours.target), &ours));
    }
    println!("from dolly: {apart:.3} m and {:.2}°", askew.to_degrees());
    assert!(apart < 0.15 && askew.to_degrees() < 0.5, "{apart} m, {askew} rad");
}

#[test]
fn a_director_feeds_it_the_heros_rotation_and_hands_the_heading_over() {
    let mut director = Director::new();
    director.add_camera("walk", &Orbit::default().start_yaw(2.0), Settings::default()).unwrap();
    let settings = Settings::default().priority(1).hand_over(HandOver::Inherit);
    director.add_camera("drive", &Chase::default(), settings).unwrap();
    director.start("walk").unwrap();
    let unturned = Frame::new(DT, Vec3::Y).feet(Vec3::ZERO);
    let frame = unturned.rotation(Quat::from_axis_angle(Vec3::Y, -0.5));
    director.step(&frame);
    director.start("drive").unwrap();
    let mut shots = vec![director.step(&frame).0];
    assert_near(angles(&director.camera("drive").unwrap().output().unwrap().0).0, 2.0, 1e-4);
    shots.extend((0..180).map(|_| director.step(&frame).0));
    assert!(worst_jolt(&shots).0 < KINK);
    assert_near(angles(&shots[180]).0, -0.5, 1e-4);
    assert_eq!(director.step(&unturned).1, Status::NO_TARGET);
}

#[test]
fn collision_starts_above_the_car_and_not_at_a_lead_that_is_in_a_wall() {
    let mut director = Director::new();
    director.add_camera("drive", &Chase::default().look_ahead(0.5), Settings::default()).unwrap();
    director.set_effects(&Effects::new().collision(&Collision::default()).unwrap());
    director.start("drive").unwrap();
    let mut origins = Vec::new();
    for car in lap()[..3600].iter().step_by(12) {
        let frame = Frame::new(DT, car.position).rotation(car.rotation);
        origins.clear();
        director.step_swept(&frame, |sweep| {
            origins.push(sweep.origin);
            None
        });
        assert!(distance(origins[0], car.position + Vec3::Y) < 1e-3);
    }
}
