//! The dolly's place and speed, and the weight that comes of them.

use common::{assert_near, distance};
use viewrig::Interval;
use viewrig::rig::{Distance, Dolly, RailWeight};

use super::*;

/// On its dolly, 5 m behind a hero who walks beneath the rail.
fn trailing() -> Config {
    let config = config().dolly(Dolly::Rail(0)).boom_length(Interval::new(5.0, 5.0));
    config.distance(Distance::BoomRatio(1.0)).from_target(Interval::new(1.0, 60.0))
}

#[test]
fn the_dolly_is_where_the_camera_is_and_as_fast_across_the_seam_of_a_ring() {
    let round = |angle: f32, radius: f32, y: f32| {
        let (sin, cos) = viewrig::math::sin_cos(angle);
        vec3(sin * radius, y, cos * radius)
    };
    let points: Vec<_> =
        (0..12).map(|at| round(at as f32 * std::f32::consts::TAU / 12.0, 10.0, 3.0)).collect();
    let rail = ArrayRail::<64>::bake(&Curve::closed_through(&points).unwrap()).unwrap();
    for way in [1.0, -1.0] {
        let (mut camera, mut seams) = (Camera::new(&trailing()).unwrap(), 0);
        for frame in 0..900 {
            let before = camera.dolly().place;
            let hero = round(way * 0.5 * frame as f32 * DT, 10.0, 0.0);
            let (shot, _) = camera.step_with(&rail, DT, &Input::new(hero));
            let dolly = camera.dolly();
            assert!((0.0..=rail.length()).contains(&dolly.place) && dolly.weight == 1.0);
            if frame > 200 {
                seams += u32::from((dolly.place - before).abs() > 1.0);
                assert!(distance(rail.point(dolly.place), shot.pose.position) < 0.01, "{frame}");
                assert_near(dolly.speed, f64::from(way) * 5.0, 0.05);
            }
        }
        assert_eq!(seams, 1);
    }
}

#[test]
fn the_weight_follows_the_way_of_the_dolly_and_holds_at_rest_at_any_frame_rate() {
    let rail = rail_through(&[vec3(-40.0, 3.0, 0.0), vec3(40.0, 3.0, 0.0)]);
    for (weight, way) in [(RailWeight::Forward, 1.0), (RailWeight::Backward, -1.0)] {
        for rate in [30, 240] {
            let config = trailing().rail_weight(weight).rail_weight_length(4.0);
            let (mut camera, mut x) = (Camera::new(&config).unwrap(), 0.0);
            camera.step_with(&rail, 0.0, &Input::default());
            // A second's walk of so many metres, and time for the dolly to stop.
            let mut after = |metres: f32| {
                for frame in 1..=7 * rate {
                    let along = x + way * metres * frame.min(rate) as f32 / rate as f32;
                    camera.step_with(&rail, 1.0 / rate as f32, &Input::new(Vec3::X * along));
                }
                x += way * metres;
                assert_near(camera.dolly().speed, 0.0, 1e-3);
                camera.dolly().weight
            };
            // Smoothstep at a quarter, past the end, halfway back, and past the start.
            for (metres, wanted) in [(1.0, 0.156_25), (7.0, 1.0), (-2.0, 0.5), (-5.0, 0.0)] {
                assert_near(after(metres), wanted, 2e-3);
            }
        }
    }
}

#[test]
fn a_fixed_dolly_is_at_rest_and_has_no_way_to_weigh_by() {
    let mut camera = Camera::new(&config()).unwrap();
    (0..9).for_each(|frame| _ = camera.step(DT, &Input::new(Vec3::X * frame as f32)));
    assert_eq!((camera.dolly().place, camera.dolly().speed), (0.0, 0.0));
    let refusal = Camera::new(&config().rail_weight(RailWeight::Forward)).unwrap_err();
    assert_eq!(refusal.field(), "rail_weight");
}
