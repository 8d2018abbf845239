//! Faults that users of other camera libraries have reported.

use common::{DT, assert_near, bits, distance, project, widen, widen_quat};
use glam::DVec3;
use viewrig::rig::{Aim, AimEye, Composer, Fit, FitMethod, Follow, Leash};
use viewrig::{Camera, Error, Interval, Shot, Sphere, Spheres, Status, Vec3, vec3};

use super::{Subject, configs, for_every_rig, step, walk};

/// Runs a check on each rig that damps its position with this time constant.
macro_rules! for_damped_rigs {
    ($check:ident, $damping:expr) => {
        $check(Follow::default().damping($damping));
        $check(
            Aim::default().eye(AimEye::Trailing { arm: vec3(0.0, 2.0, 6.0), damping: $damping }),
        );
        // The guarantee would cut short the lags that these tests measure.
        $check(Fit::default().damping($damping).guaranteed(0));
        $check(Composer::default().distance(40.0).damping(Vec3::from([$damping; 3])));
    };
}

/// A camera at rest on a target at the origin, and its position.
fn rested<R: Subject>(config: &R) -> (Camera<R>, Vec3) {
    let mut camera = Camera::new(config).unwrap();
    let rest = step(&mut camera, DT, Vec3::ZERO).pose.position;
    (camera, rest)
}

fn assert_alike(a: &Shot, b: &Shot, apart: Vec3, metres: f64) {
    let gap = widen(b.pose.position) - widen(a.pose.position) - widen(apart);
    assert!(gap.length() < metres, "{gap}");
    let turn = widen_quat(a.pose.rotation).inverse() * widen_quat(b.pose.rotation);
    assert!(turn.xyz().length() < metres / 10.0, "{turn}");
    assert_near(b.lens.top, a.lens.top.into(), metres);
}

#[test]
fn uneven_frames_keep_a_steady_lag() {
    fn check<R: Subject>(config: R) {
        let ((mut camera, rest), mut time) = (rested(&config), 0.0);
        for dt in [1.0 / 120.0, 1.0 / 30.0].repeat(120) {
            time += dt;
            let target = Vec3::X * (10.0 * time) as f32;
            let shot = step(&mut camera, dt as f32, target);
            if time > 3.0 {
                assert_near(distance(shot.pose.position, target + rest), 2.0, 1e-3);
            }
        }
    }
    for_damped_rigs!(check, 0.2);
}

#[test]
fn uneven_frames_keep_a_steady_look_ahead() {
    let config = Follow::default().look_ahead(0.15).look_ahead_damping(0.2);
    let ((mut camera, _), mut time) = (rested(&config), 0.0);
    for dt in [1.0 / 120.0, 1.0 / 30.0].repeat(120) {
        time += dt;
        let shot = step(&mut camera, dt as f32, Vec3::X * (10.0 * time) as f32);
        if time > 3.0 {
            assert_near(shot.target.x, 10.0 * time + 1.5, 1e-3);
            assert_near(shot.pose.position.x, 10.0 * time - 0.5, 1e-3);
        }
    }
}

#[test]
fn the_refresh_rate_does_not_change_what_remains() {
    fn check<R: Subject>(config: R) {
        for hz in [30u8, 60, 144] {
            let ((mut camera, rest), target) = (rested(&config), Vec3::X * 10.0);
            step(&mut camera, 0.0, target);
            let shots = (0..hz).map(|_| step(&mut camera, 1.0 / f32::from(hz), target));
            let last = shots.fold(Shot::default(), |_, shot| shot);
            assert_near(distance(last.pose.position, target + rest), 0.1832, 1e-4);
        }
    }
    for_damped_rigs!(check, 0.25);
}

#[test]
fn the_refresh_rate_does_not_change_a_damped_turn() {
    let config = Aim::default().eye(AimEye::Fixed(Vec3::Z * 10.0)).damping(0.25);
    for hz in [30u8, 60, 144] {
        let ((mut camera, _), target) = (rested(&config), Vec3::X * 5.0);
        let seen = |shot: Shot| project(shot.pose, &shot.lens, target).x;
        let first = seen(step(&mut camera, 0.0, target));
        let last = (0..hz).fold(0.0, |_, _| seen(step(&mut camera, 1.0 / f32::from(hz), target)));
        assert_near(last / first, 0.01832, 1e-4);
    }
}

#[test]
fn the_refresh_rate_does_not_change_the_path_of_a_leash() {
    // A rod of length r, dragged s metres from a right angle, makes an angle of 2·atan(e^(-s/r)).
    let exact = 2.0 * (-10.0f64 / 6.0).exp().atan() - std::f64::consts::FRAC_PI_2;
    for hz in [30u8, 60, 144] {
        let (mut camera, _) = rested(&Leash::default().pitch(0.0));
        for frame in 1..=hz {
            step(
                &mut camera,
                1.0 / f32::from(hz),
                Vec3::X * (10.0 * f32::from(frame) / f32::from(hz)),
            );
        }
        assert_near(camera.shot().pose.rotation.heading().radians(), exact, 1e-4);
    }
}

#[test]
fn zero_damping_is_at_the_goal_whenever_time_passes() {
    fn check<R: Subject>(config: R) {
        let ((mut camera, rest), mut target) = (rested(&config), Vec3::ZERO);
        for dt in [0.0, 1e-6, DT, 0.0, 5.0] {
            target += vec3(3.0, 1.0, -2.0);
            let shot = step(&mut camera, dt, target);
            let gap = distance(shot.pose.position, target + rest);
            assert!(widen_quat(shot.pose.rotation).is_finite() && gap.is_finite());
            assert!(dt == 0.0 || gap < 1e-5, "{gap}");
        }
    }
    for_damped_rigs!(check, 0.0);
}

#[test]
fn overhead_keeps_the_last_heading() {
    let check = |shot: Shot| {
        let right = widen_quat(shot.pose.rotation) * DVec3::X;
        assert!(right.abs_diff_eq(-DVec3::Z, 1e-5), "{right}");
    };
    let mut follow = Camera::new(&Follow::default()).unwrap();
    let mut aim = Camera::new(&Aim::default()).unwrap();
    for eye in [vec3(1.0, 7.0, 0.0), vec3(0.0, 7.0, 0.0), Vec3::ZERO] {
        follow.set_config(&Follow::default().arm(eye).damping(0.0)).unwrap();
        aim.set_config(&Aim::default().eye(AimEye::Fixed(eye))).unwrap();
        check(step(&mut follow, DT, Vec3::ZERO));
        check(step(&mut aim, DT, Vec3::ZERO));
    }

    let quarter = std::f32::consts::FRAC_PI_2;
    let (mut leash, _) = rested(&Leash::default().pitch(-quarter).start_yaw(quarter));
    let (mut fit, _) = rested(&Fit::default().pitch(-quarter).yaw(quarter));
    for frame in 0..20 {
        check(step(&mut leash, DT, walk(frame)));
        check(step(&mut fit, DT, walk(frame)));
    }
}

#[test]
fn a_lone_target_is_at_the_least_distance_and_none_holds_the_pose() {
    for method in [FitMethod::Closest, FitMethod::PullBack, FitMethod::Zoom] {
        let config = Fit::<8>::default().method(method).distance(Interval::new(8.0, 30.0));
        let (mut camera, target) = (Camera::new(&config).unwrap(), vec3(1.0, 2.0, 3.0));
        let (shot, _) = camera.step(DT, &[Sphere::new(target, 0.0)].into());
        assert_near(distance(shot.pose.position, target), 8.0, 1e-5);
        let (held, status) = camera.step(DT, &Spheres::new());
        assert_eq!((held.pose, held.lens, status), (shot.pose, shot.lens, Status::NO_TARGET));
    }
}

fn walked<R: Subject>(config: &R) -> Camera<R> {
    let mut camera = Camera::new(config).unwrap();
    for frame in 0..=40 {
        step(&mut camera, DT, walk(frame));
    }
    camera
}

fn a_pause_changes_no_bit<R: Subject>() {
    for config in configs::<R>(200) {
        let params = config.prepare().unwrap();
        let mut state = R::start(&params);
        R::settle(&params, &mut state, &R::input(walk(0)), &());
        for frame in 1..=40 {
            R::step(&params, &mut state, &R::input(walk(frame)), DT, &());
            let mut paused = state;
            for _ in 0..if frame == 40 { 100 } else { 1 } {
                R::step(&params, &mut paused, &R::input(walk(frame)), 0.0, &());
            }
            assert_eq!(bits(&paused), bits(&state));
        }
    }
}

fn a_teleport_keeps_the_pose_relative_to_the_target<R: Subject>() {
    let warp = vec3(300.0, 0.0, -400.0);
    for config in configs::<R>(100) {
        let (mut plain, mut warped) = (walked(&config), walked(&config));
        warped.teleport(warp).unwrap();
        let is_fixed = warped.shot().pose.position == plain.shot().pose.position;
        for frame in 41..60 {
            let moved = step(&mut warped, DT, walk(frame) + warp);
            assert_eq!(moved.cut, frame == 41);
            if is_fixed {
                assert!(project(moved.pose, &moved.lens, walk(frame) + warp).is_on_screen());
            } else {
                assert_alike(&step(&mut plain, DT, walk(frame)), &moved, warp, 1e-3);
            }
        }
    }
}

fn an_origin_shift_changes_no_relative_motion<R: Subject>() {
    let origin = vec3(100.0, -20.0, 60.0);
    for config in configs::<R>(100) {
        let (mut plain, mut shifted) = (walked(&config), walked(&config));
        assert_eq!(shifted.shift_origin(Vec3::X * f32::NAN), Err(Error::OutOfRange));
        shifted.shift_origin(origin).unwrap();
        for frame in 41..100 {
            let moved = step(&mut shifted, DT, walk(frame) - origin);
            assert!(!moved.cut);
            assert_alike(&step(&mut plain, DT, walk(frame)), &moved, -origin, 1e-4);
        }
    }
}

fn settling_snaps_to_rest_with_a_cut<R: Subject>() {
    for config in configs::<R>(100) {
        let mut camera = walked(&config);
        camera.settle();
        let settled = step(&mut camera, DT, walk(90));
        assert!(settled.cut);
        assert_alike(&settled, &step(&mut camera, 100.0, walk(90)), Vec3::ZERO, 1e-4);
    }
}

fn bad_input_keeps_the_last_output<R: Subject>() {
    for config in configs::<R>(20) {
        let (mut plain, mut upset) = (walked(&config), walked(&config));
        for bad in [f32::NAN, f32::INFINITY, -2e6] {
            for (dt, target) in [(bad, Vec3::ZERO), (DT, vec3(0.0, bad, 0.0))] {
                assert_eq!(
                    upset.step(dt, &R::input(target)),
                    (plain.shot(), Status::INPUT_REJECTED)
                );
            }
        }
        assert_eq!(step(&mut upset, DT, walk(41)), step(&mut plain, DT, walk(41)));
    }
}

for_every_rig!(
    a_pause_changes_no_bit,
    a_teleport_keeps_the_pose_relative_to_the_target,
    an_origin_shift_changes_no_relative_motion,
    settling_snaps_to_rest_with_a_cut,
    bad_input_keeps_the_last_output,
);
