//! A leash that the player tilts.

use common::{DT, angles, assert_near, distance, turn_between};
use viewrig::rig::{Leash, LeashInput};
use viewrig::{Camera, Interval, Status, Vec3, vec2, vec3};

#[test]
fn a_tilted_leash_is_dragged_as_one_with_that_pitch_in_its_config() {
    let config = Leash::default().screen(vec2(0.3, -0.2));
    let [mut tilted, mut steep] = [config, config.pitch(-1.1)].map(|it| Camera::new(&it).unwrap());
    tilted.step(DT, &LeashInput::new(Vec3::ZERO, 0.0).tilt(-0.8));
    steep.step(DT, &LeashInput::default());
    for frame in 0..200_u8 {
        let along = f32::from(frame) * 0.05;
        let input = LeashInput::new(vec3(along, 0.0, along * along * 0.1), 0.002);
        let (a, b) = (tilted.step(DT, &input).0, steep.step(DT, &input).0);
        assert!(distance(a.pose.position, b.pose.position) < 1e-4 && turn_between(&a, &b) < 1e-5);
    }
}

#[test]
fn the_tilt_stops_at_its_limits_and_leaves_them_at_once() {
    let config = Leash::default().pitch_limits(Interval::new(-1.0, 0.2));
    let mut camera = Camera::new(&config).unwrap();
    let tilt = |camera: &mut Camera<Leash>, by: f32| {
        let (shot, status) = camera.step(DT, &LeashInput::default().tilt(by));
        (angles(&shot).1, status == Status::PITCH_LIMITED)
    };
    for (by, pitch, limited) in [(9.0, 0.2, true), (-0.1, 0.1, false), (-9.0, -1.0, true)] {
        let found = tilt(&mut camera, by);
        assert_near(found.0, pitch, 1e-6);
        assert_eq!(found.1, limited);
    }
    camera.set_config(&config.pitch_limits(Interval::new(-0.5, 0.2))).unwrap();
    assert_near(tilt(&mut camera, 0.0).0, -0.5, 1e-6);
    assert_near(tilt(&mut camera, 0.1).0, -0.4, 1e-6);

    // A config's own pitch is never out of bounds.
    let mut steep = Camera::new(&config.pitch(-1.5)).unwrap();
    assert_near(tilt(&mut steep, -0.1).0, -1.5, 1e-5);
    assert_near(tilt(&mut steep, 0.1).0, -1.4, 1e-5);
}
