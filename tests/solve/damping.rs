use common::{Rng, assert_near};
use viewrig::Status;
use viewrig::solve::{damp, damp_moving, spring};

#[test]
fn a_step_matches_the_exact_solution_for_a_moving_goal() {
    let (mut rng, mut worst) = (Rng::new(13), 0.0f64);
    for _ in 0..200_000 {
        let (lag, moved) = (rng.range(-1.0, 1.0), rng.range(-1.0, 1.0));
        let (tau, dt) = (rng.magnitude(1e-3, 100.0), rng.magnitude(1e-6, 10.0));
        let x = f64::from(dt) / f64::from(tau);
        let exact = f64::from(lag) * (-x).exp() + f64::from(moved) * (1.0 + (-x).exp_m1() / x);
        worst = worst.max((f64::from(damp_moving(lag, 0.0, moved, tau, dt).0) - exact).abs());
    }
    println!("damping: worst error {worst:.2e}");
    assert!(worst < 1e-6);
}

#[test]
fn the_refresh_rate_does_not_change_what_remains() {
    for hz in [30u8, 60, 144] {
        let left = (0..hz).fold(10.0, |value, _| damp(value, 0.0, 0.25, 1.0 / f32::from(hz)).0);
        assert_near(left, 0.1832, 1e-4);
    }
}

#[test]
fn zero_damping_arrives_on_any_step_that_takes_time() {
    assert_eq!(damp(3.0f32, 7.0, 0.0, 0.0), (3.0, Status::OK));
    for dt in [1e-6, 1.0 / 60.0, 5.0] {
        assert_eq!(damp_moving(3.0f32, 5.0, 7.0, 0.0, dt), (7.0, Status::OK));
    }
}

#[test]
fn a_decay_ends_at_zero_without_a_denormal() {
    let mut value = 1.0f32;
    for _ in 0..2000 {
        value = damp(value, 0.0, 0.5, 1.0 / 60.0).0;
        assert!(!value.is_subnormal());
    }
    assert_eq!(value, 0.0);
}

#[test]
fn negative_time_is_rejected() {
    assert_eq!(damp(3.0f32, 7.0, 0.2, -0.1), (3.0, Status::INPUT_REJECTED));
    assert_eq!(damp(3.0f32, 7.0, -0.2, 0.1), (3.0, Status::INPUT_REJECTED));
}

#[test]
fn a_spring_matches_its_equation_of_motion_integrated_in_small_steps() {
    let (mut rng, mut worst) = (Rng::new(14), 0.0f64);
    for _ in 0..1000 {
        let tau = rng.magnitude(1e-2, 100.0);
        let (dt, velocity) = (tau * rng.magnitude(1e-4, 10.0), rng.range(-1.0, 1.0) / tau);
        let (value, goal) = (rng.range(-1.0, 1.0), rng.range(-1.0, 1.0));
        let (omega, step) = (2.0 / f64::from(tau), f64::from(dt) / 400.0);
        // The value, its velocity and the goal, by Runge and Kutta's rule.
        let slope = |at: glam::DVec3| {
            let pull = omega * omega * (at.z - at.x) - 2.0 * omega * at.y;
            glam::dvec3(at.y, pull, f64::from(goal) / f64::from(dt)) * step
        };
        let exact = (0..400).fold(glam::dvec3(value.into(), velocity.into(), 0.0), |at, _| {
            let first = slope(at);
            let second = slope(at + first / 2.0);
            let third = slope(at + second / 2.0);
            at + (first + (second + third) * 2.0 + slope(at + third)) / 6.0
        });
        let ((value, velocity), _) = spring((value, velocity), 0.0, goal, tau, dt);
        worst = worst.max((f64::from(value) - exact.x).abs());
        worst = worst.max((f64::from(velocity) - exact.y).abs() / omega);
    }
    println!("spring: worst error {worst:.2e}");
    assert!(worst < 2e-6);
}

#[test]
fn a_spring_trails_by_its_time_constant_on_uneven_frames() {
    let (mut motion, mut goal) = ((0.0, 0.0), 0.0);
    for (frame, dt) in [1.0 / 120.0, 1.0 / 30.0f32].repeat(120).into_iter().enumerate() {
        let previous = goal;
        goal += 10.0 * dt;
        motion = spring(motion, previous, goal, 0.2, dt).0;
        if frame > 144 {
            assert_near(goal - motion.0, 2.0, 1e-3);
            assert_near(motion.1, 10.0, 1e-3);
        }
    }
}

#[test]
fn a_spring_holds_where_it_would_overshoot_the_range() {
    let motion = (9.9e5f32, 9e5);
    assert_eq!(spring(motion, 9.9e5, 9.9e5, 10.0, 0.1), (motion, Status::INPUT_REJECTED));
}

#[test]
fn a_spring_snaps_with_no_damping_and_holds_in_a_pause_or_on_bad_input() {
    for dt in [1e-6, 1.0 / 60.0, 5.0] {
        assert_eq!(spring((3.0f32, 1.0), 5.0, 7.0, 0.0, dt), ((7.0, 0.0), Status::OK));
    }
    assert_eq!(spring((3.0f32, 1.0), 5.0, 7.0, 0.2, 0.0), ((3.0, 1.0), Status::OK));
    for (goal, tau, dt) in
        [(f32::NAN, 0.2, 0.1), (7.0, -0.2, 0.1), (7.0, 0.2, -0.1), (1e6, 1e-3, 1e-3)]
    {
        assert_eq!(spring((3.0f32, 1.0), 5.0, goal, tau, dt), ((3.0, 1.0), Status::INPUT_REJECTED));
    }
}
