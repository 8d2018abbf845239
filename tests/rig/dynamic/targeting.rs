//! The hero, the creatures and the boom target.

use common::{DT, assert_near, distance};
use viewrig::rig::{Distance, Dolly};
use viewrig::{Camera, Interval, Rect, Sphere, Status, Vec3, targets::Creature, vec3};

use super::{Input, config, creature, hold, seen, settled};

#[test]
fn a_newcomer_draws_the_centre_gently_and_leaves_the_same_way() {
    let mut camera = Camera::new(&config()).unwrap();
    let alone = Input::new(Vec3::ZERO);
    hold(&mut camera, &(), &alone, 1);
    let mut run = |input: &Input| -> Vec<f32> {
        (0..61).map(|_| camera.step(DT, input).0.target.x).collect()
    };
    let (coming, going) = (run(&alone.creatures([creature(7, 12.0, 0.0)])), run(&alone));

    assert_eq!((coming[60], going[60]), (6.0, 0.0));
    assert!(
        coming[0] < 0.25
            && coming.windows(2).all(|pair| (0.0..0.25).contains(&(pair[1] - pair[0])))
    );
    for frame in 0..59 {
        assert_near(going[frame], coming[58 - frame].into(), 1e-4);
    }
}

#[test]
fn weight_is_base_times_falloff_times_activation() {
    let config = config().falloff(Interval::new(4.0, 12.0)).hero_weight(2.0);
    for (x, falloff) in [(3.0, 1.0), (8.0, 0.5), (12.0, 0.0), (40.0, 0.0)] {
        let mut camera = Camera::new(&config).unwrap();
        hold(&mut camera, &(), &Input::default(), 1);
        let input = Input::default().creatures([creature(0, x, 0.0).weight(0.6)]);
        let (halfway, _) = hold(&mut camera, &(), &input, 30);
        let weight = 0.6 * falloff * 0.5;
        assert_near(halfway.target.x, f64::from(x) * weight / (2.0 + weight), 1e-5);
    }
}

/// Where a camera has the one creature's target, worked back from the average.
fn damped_x(shot: &viewrig::Shot) -> f32 {
    shot.target.x * 2.0
}

#[test]
fn a_creature_is_free_then_damped_then_rigid() {
    let config = config().creature_slack(Interval::new(0.5, 2.0));
    let at = |x: f32| Input::default().creatures([creature(1, x, 0.0)]);
    let after = |x: f32, hertz: usize, frames: usize| {
        let mut camera = Camera::new(&config).unwrap();
        camera.step(DT, &at(5.0));
        damped_x(&(0..frames).map(|_| camera.step(1.0 / hertz as f32, &at(x)).0).last().unwrap())
    };
    assert_eq!(after(5.45, 60, 100), 5.0);
    assert_near(after(12.0, 60, 1), 10.0, 1e-5);
    assert_near(after(6.5, 60, 600), 6.0, 2e-3);
    assert_near(after(6.5, 30, 15), after(6.5, 144, 72).into(), 1e-4);
    // The share of the excess that goes in a frame grows toward the outer sphere.
    let share = |excess: f32| (after(5.5 + excess, 60, 1) - 5.0) / excess;
    assert!(share(1.4) > 2.5 * share(0.1));
}

#[test]
fn order_in_the_list_does_not_matter() {
    let mut cameras = [Camera::new(&config()).unwrap(); 2];
    for frame in 0..200 {
        let t = frame as f32 * DT;
        let mut list = [creature(1, 3.0 + t, 0.0), creature(2, -4.0, t), creature(3, t, -5.0)];
        let steady = cameras[0].step(DT, &Input::default().creatures(list));
        list.rotate_left(frame % 3);
        assert_eq!(cameras[1].step(DT, &Input::default().creatures(list)), steady);
    }
}

#[test]
fn a_fading_target_holds_its_slot_and_a_newcomer_waits() {
    let mut camera = Camera::new(&config()).unwrap();
    let (a, b) = (creature(1, 0.0, 2.0), creature(2, 0.0, -2.0));
    hold(&mut camera, &(), &Input::default().creatures([a, b, creature(3, -4.0, 0.0)]), 1);
    let swapped = Input::default().creatures([a, b, creature(4, 8.0, 0.0)]);
    for _ in 0..58 {
        let (shot, status) = camera.step(DT, &swapped);
        assert!(status.contains(Status::TARGETS_FULL) && shot.target.x < 0.0);
        assert!(seen(&shot, Vec3::ZERO).is_on_screen());
    }
    let (shot, status) = hold(&mut camera, &(), &swapped, 70);
    assert!(!status.contains(Status::TARGETS_FULL));
    assert_eq!(shot.target.x, 2.0);
}

#[test]
fn a_repeated_id_counts_once() {
    let twice = Input::default().creatures([creature(9, 4.0, 0.0), creature(9, -30.0, 0.0)]);
    let (shot, status) = hold(&mut Camera::new(&config()).unwrap(), &(), &twice, 5);
    assert!(shot.target.x == 2.0 && !status.contains(Status::TARGETS_FULL));
}

#[test]
fn jump_correction_ignores_a_jump_tweens_up_and_follows_a_fall() {
    let mut camera = Camera::new(&config().hero_height(1.5).jump_correction(true)).unwrap();
    let mut height = |y: f32, airborne: bool| {
        let (shot, _) = camera.step(DT, &Input::new(vec3(0.0, y, 0.0)).airborne(airborne));
        assert!(seen(&shot, vec3(0.0, y + 1.5, 0.0)).is_on_screen());
        shot.target.y - 1.5
    };
    assert_eq!(height(0.0, false), 0.0);
    // The second jump is so high that the camera has to look up after all.
    for y in [0.5, 1.2, 0.5, 0.0, 1.0, 9.0, 2.5] {
        assert_eq!(height(y, y > 0.0), 0.0);
    }
    let landing: Vec<f32> = (0..31).map(|_| height(2.0, false)).collect();
    assert!(landing[0] < 0.01 && landing[30] == 2.0);
    assert!(landing.windows(2).all(|pair| (0.0..0.11).contains(&(pair[1] - pair[0]))));
    assert_eq!([3.0, 2.0, 1.5, -1.0].map(|y| height(y, true)), [2.0, 2.0, 1.5, -1.0]);
}

#[test]
fn without_correction_the_hero_is_undamped() {
    let mut camera = Camera::new(&config().hero_height(1.5)).unwrap();
    for y in [0.0, 1.0, 0.25] {
        let (shot, _) = camera.step(DT, &Input::new(vec3(y, y, 0.0)).airborne(y > 0.0));
        assert_eq!(shot.target, vec3(y, y + 1.5, 0.0));
    }
}

#[test]
fn a_creature_that_passes_behind_the_camera_causes_no_pop() {
    let config = config().distance(Distance::Fixed(5.0)).dolly(Dolly::Fixed(vec3(0.0, 2.0, 30.0)));
    let mut camera = Camera::new(&config).unwrap();
    let at = |frame: usize| {
        Input::default().creatures([creature(1, frame as f32 * 0.02 - 6.0, 12.0).weight(0.0)])
    };
    let eyes: Vec<Vec3> =
        (0..600).map(|frame| camera.step(DT, &at(frame)).0.pose.position).collect();
    assert!(eyes[0].x < -1.0 && eyes[599].x > 1.0, "it leans toward the creature's side");
    assert!(eyes.windows(2).all(|pair| distance(pair[0], pair[1]) < 0.05));
    let backward: f64 = eyes.windows(2).map(|pair| f64::from(pair[0].x - pair[1].x).max(0.0)).sum();
    assert!(backward < 0.02, "it went back and forth by {backward} m");
}

#[test]
fn where_not_all_fit_the_lowest_priority_leaves() {
    let config = config()
        .distance(Distance::Fixed(8.0))
        .safe_zone(Rect::centered(0.8, 0.8))
        .fixed_yaw(Some(0.0));
    let point =
        |id: u32, x: f32| Creature::new(id, Sphere::new(vec3(x, 0.0, 0.0), 0.0)).weight(0.0);
    for (left, right) in [(1, 2), (2, 1)] {
        let input = Input::default()
            .creatures([point(1, -11.0).priority(left), point(2, 11.0).priority(right)]);
        let (shot, status) = settled(&config, &(), &input);
        let side = if right > left { 1.0 } else { -1.0 };
        assert_near(seen(&shot, vec3(11.0 * side, 0.0, 0.0)).x * f64::from(side), 0.8, 1e-3);
        assert!(
            seen(&shot, Vec3::ZERO).x.abs() <= 0.8
                && !seen(&shot, vec3(-11.0 * side, 0.0, 0.0)).is_on_screen()
        );
        assert!(
            status.contains(Status::OUT_OF_FRAME | Status::SAFE_ZONE)
                && !status.contains(Status::CONFLICT)
        );
    }
}

#[test]
fn the_top_priority_outranks_the_distance_limits() {
    let config = config().from_target(Interval::new(3.0, 4.0)).fixed_yaw(Some(0.0));
    let input = Input::default().creatures([creature(1, 14.0, 0.0).priority(10)]);
    let (shot, status) = settled(&config, &(), &input);
    assert!(status.contains(Status::CONFLICT | Status::DISTANCE_LIMITED));
    assert!(
        seen(&shot, Vec3::ZERO).is_on_screen() && seen(&shot, vec3(14.5, 0.0, 0.0)).is_on_screen()
    );

    let (_, status) = settled(&config.lens(config.lens.clipped(0.1, 5.0)), &(), &input);
    assert!(status.contains(Status::BEYOND_FAR));
}

#[test]
fn by_the_average_alone_it_centres_the_mean_and_lets_the_hero_go() {
    let fixed = config().distance(viewrig::rig::Distance::Fixed(6.0));
    let by_average = fixed.targeting(viewrig::rig::Targeting::Average);
    let ogre = creature(1, 12.0, 0.0).weight(3.0).priority(99);
    let input = Input::new(Vec3::ZERO).creatures([ogre]);
    let (mean, mut camera) = (vec3(9.0, 0.0, 0.0), Camera::new(&by_average).unwrap());
    let (shot, status) = hold(&mut camera, &(), &input, 30);
    let center = seen(&shot, mean);
    assert!(center.x.abs().max(center.y.abs()) < 1e-4 && (center.depth - 6.0).abs() < 1e-4);
    assert!(!seen(&shot, Vec3::ZERO).is_on_screen() && !status.has_fault(), "{status:?}");
    assert!(common::distance(shot.target, mean) < 1e-5);
    assert!(seen(&settled(&fixed, &(), &input).0, Vec3::ZERO).is_on_screen());

    // A death takes the mean back to the hero with no jolt.
    let shots: Vec<_> = (0..90).map(|_| camera.step(DT, &Input::default()).0).collect();
    assert!(common::worst_jolt(&shots).0 < common::KINK);
    assert!(seen(&shots[89], Vec3::ZERO).x.abs() < 1e-4);
}

#[test]
fn each_creature_is_damped_by_its_own_spheres_in_any_order() {
    // Only the creatures draw the boom target, which is then the mean of where they are held.
    let config = config().hero_weight(0.001).creature_damping(3600.0);
    let held = |moved: [f32; 2], slacks: &[viewrig::Slack], swapped: bool| {
        let input = |[grunt, titan]: [f32; 2], swapped: bool| {
            let mut both =
                [creature(1, grunt, -2.0).weight(1e3), creature(2, titan, 2.0).weight(1e3)];
            both.rotate_left(swapped.into());
            Input::default().creatures(both).slacks(viewrig::Slacks::try_from(slacks).unwrap())
        };
        let mut camera = Camera::new(&config).unwrap();
        camera.step(DT, &input([0.0; 2], false));
        let (shot, status) = camera.step(DT, &input(moved, swapped));
        (shot.target.x * 2.0, status)
    };
    let titan = [viewrig::Slack::new(9, 0.0, 0.0), viewrig::Slack::new(2, 2.0, 4.0)];
    for swapped in [false, true] {
        assert_eq!(held([0.0, 1.9], &titan, swapped).0, 0.0);
        common::assert_near(held([0.0, 6.0], &titan, swapped).0, 2.0, 1e-3);
        // The grunt has the camera's outer sphere of 1 m, as the titan has with none of its own.
        common::assert_near(held([6.0, 0.0], &titan, swapped).0, 5.0, 1e-3);
        common::assert_near(held([0.0, 6.0], &[], swapped).0, 5.0, 1e-3);
    }
    for (inner, outer) in [(-1.0, 1.0), (2.0, 1.0), (0.0, f32::NAN)] {
        let (_, status) = held([0.0; 2], &[viewrig::Slack::new(2, inner, outer)], false);
        assert_eq!(status, Status::INPUT_REJECTED);
    }
}
