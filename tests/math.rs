//! Elementary functions and rotations, against f64. `--nocapture` prints the measured errors.

use common::{Rng, assert_near, distance, widen, widen_quat};
use glam::{DQuat, EulerRot};
use viewrig::math::{atan2, exp, sin_cos};
use viewrig::{Lens, Pose, Quat, Shot, Sphere, Spheres, Vec3};

fn worst_of(name: &str, mut error: impl FnMut(&mut Rng) -> f64) -> f64 {
    let mut rng = Rng::new(1);
    let errors = (0..1_000_000).map(|_| error(&mut rng).abs());
    let worst = errors.inspect(|error| assert!(error.is_finite())).fold(0.0, f64::max);
    println!("{name}: worst error {worst:.2e}");
    worst
}

#[test]
fn sine_and_cosine_are_as_exact_as_stated() {
    for (reach, bound) in [(7.0, 2e-7), (1e4, 2e-7), (1e5, 2e-6)] {
        let worst = worst_of(&format!("sin_cos to {reach}"), |rng| {
            let angle = rng.range(-reach, reach);
            let (ours, exact) = (sin_cos(angle), f64::from(angle).sin_cos());
            (f64::from(ours.0) - exact.0).abs().max((f64::from(ours.1) - exact.1).abs())
        });
        assert!(worst < bound);
    }
}

#[test]
fn huge_angles_still_give_a_unit_vector() {
    let worst = worst_of("length of sin_cos", |rng| {
        let (sin, cos) = sin_cos(rng.magnitude(1e4, 1e7));
        f64::from(sin).hypot(cos.into()) - 1.0
    });
    assert!(worst < 1e-6);
}

#[test]
fn arctangent_is_as_exact_as_stated() {
    let worst = worst_of("atan2", |rng| {
        let point = rng.screen(1.0) * rng.magnitude(1e-6, 1e6);
        f64::from(atan2(point.y, point.x)) - f64::from(point.y).atan2(point.x.into())
    });
    assert!(worst < 4e-7);
}

#[test]
fn exponential_is_as_exact_as_stated() {
    let worst = worst_of("exp, relative", |rng| {
        let x = rng.range(-80.0, 88.0);
        f64::from(exp(x)) / f64::from(x).exp() - 1.0
    });
    assert!(worst < 2e-7);
}

#[test]
fn elementary_functions_never_give_nan() {
    assert_eq!(sin_cos(f32::NAN), (0.0, 1.0));
    assert_eq!(atan2(0.0f32, 0.0), 0.0);
    assert_eq!((exp(f32::NAN), exp(-1e3f32), exp(0.0f32)), (0.0, 0.0, 1.0));
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e-45, -0.0];
    for a in odd {
        assert!(sin_cos(a).0.is_finite() && exp(a).is_finite());
        assert!(odd.iter().all(|&b| atan2(a, b).is_finite()));
    }
}

#[test]
fn rotations_follow_the_conventions() {
    let mut rng = Rng::new(2);
    for _ in 0..1000 {
        let (angles, point) = (rng.point(1.5), rng.point(10.0));
        let ours = Quat::from_yaw_pitch_roll(angles.x * 2.0, angles.y, angles.z);
        let wide = widen(angles);
        let exact = DQuat::from_euler(EulerRot::YXZ, wide.x * 2.0, wide.y, wide.z);
        assert!(widen_quat(ours).abs_diff_eq(exact, 1e-6));
        assert!(widen(ours * point).abs_diff_eq(exact * widen(point), 2e-5));
        assert!(widen(ours.forward()).abs_diff_eq(exact * -glam::DVec3::Z, 2e-6));
        assert!(widen(ours.right().cross(ours.up())).abs_diff_eq(exact * glam::DVec3::Z, 2e-6));
        assert_near(ours.heading().radians(), wide.x * 2.0, 2e-5);
        let pose = Pose::new(rng.point(10.0), ours);
        assert!(distance((pose.inverse() * pose) * point, point) < 1e-4);
    }
}

#[test]
fn slerp_takes_the_short_way_at_a_steady_pace() {
    let mut rng = Rng::new(3);
    for _ in 0..1000 {
        let (from, axis) = (rng.rotation(), rng.direction());
        let (angle, fraction) = (rng.magnitude(1e-7, 3.1), rng.range(-0.5, 1.5));
        let to = Quat::from_axis_angle(axis, angle) * from;
        let exact = DQuat::from_axis_angle(widen(axis), (angle * fraction).into());
        for to in [to, -to] {
            let ours = widen_quat(from.slerp(to, fraction));
            assert!(ours.abs_diff_eq(exact * widen_quat(from), 2e-6), "{angle} {fraction}");
        }
    }
}

#[test]
fn the_shortest_turn_joins_any_two_directions() {
    let mut rng = Rng::new(4);
    for round in 0..3000 {
        let (from, nudge) = (rng.direction(), rng.direction() * rng.magnitude(1e-8, 1e-2));
        let to = [rng.direction(), from + nudge, nudge - from, -from][round % 4];
        let turn = widen_quat(Quat::from_rotation_arc(from * 7.0, to * 0.01));
        let (from, to) = (widen(from).normalize(), widen(to).normalize());
        let within = if round % 4 == 2 { 2e-4 } else { 2e-5 };
        assert!((turn * from).abs_diff_eq(to, within), "{from} to {to}");
        assert!(turn.xyz().dot(from).abs() < 1e-2 && turn.is_normalized());
    }
    assert_eq!(Quat::from_rotation_arc(Vec3::ZERO, Vec3::X), <Quat>::IDENTITY);
}

#[test]
fn a_shot_that_is_moved_by_a_pose_shows_the_moved_world_as_it_was() {
    let mut rng = Rng::new(5);
    let shot = Shot::new(rng.pose(5.0), rng.lens(), rng.point(5.0));
    let pose = rng.pose(20.0);
    let moved = pose * shot;
    assert!(
        distance(moved.pose.inverse() * moved.target, shot.pose.inverse() * shot.target) < 1e-4
    );
    assert!(distance(moved.target, pose * shot.target) < 1e-5);
    assert!(distance(moved.up, pose.rotation.up()) < 1e-6 && moved.lens == shot.lens);
}

#[test]
fn a_lens_gives_its_field_of_view_back() {
    let lens = Lens::perspective(1.0, 2.0);
    assert_near(lens.top, 0.5f64.tan(), 1e-7);
    assert_near(lens.fov_y(), 1.0, 1e-6);
    assert_near(lens.aspect(), 2.0, 1e-6);
}

#[test]
fn a_full_set_hands_the_sphere_back() {
    let (first, second) = (Sphere::new(Vec3::X, 1.0), Sphere::new(Vec3::Y, 2.0));
    let mut spheres = Spheres::<1>::new();
    assert_eq!((spheres.push(first), spheres.push(second)), (Ok(()), Err(second)));
    assert_eq!(spheres.as_slice(), [first]);
}

#[test]
fn a_status_prints_its_flags_by_name_and_comes_back_from_its_bits() {
    use viewrig::Status;
    let status = Status::CONFLICT | Status::SAFE_ZONE;
    assert_eq!(format!("{status:?} {:?}", <Status>::OK), "Status(conflict|safe-zone) Status(ok)");
    assert_eq!(Status::from_bits(1 << 11 | 1 << 13), status);
    assert!(status.has_fault() && Status::NO_CAMERA.has_fault() && !Status::SAFE_ZONE.has_fault());
}
