//! A dynamic camera whose up is tipped over.

use common::{KINK, distance, worst_jolt};
use viewrig::rig::{Distance, Dolly};
use viewrig::{Pose, Quat};

use super::*;

#[test]
fn a_tipped_camera_does_what_an_upright_one_does_in_a_world_that_is_turned_back() {
    let up = vec3(0.3, -0.2, 0.9);
    let gimbal = Quat::from_rotation_arc(Vec3::Y, up);
    let points = [vec3(-20.0, 6.0, 10.0), vec3(0.0, 7.0, 14.0), vec3(20.0, 6.0, 10.0)];
    let limited = config().dolly(Dolly::Rail(0)).rail_relative(true).yaw(1.4).yaw_spread(0.2);
    let limited = limited.pitch(-0.4).pitch_spread(0.1);
    let run = |turn: Quat, config: Config| -> Vec<Shot> {
        let (rail, mut camera) =
            (rail_through(&points.map(|it| turn * it)), Camera::new(&config).unwrap());
        let step = |frame: u16| {
            let hero = vec3(f32::from(frame) * 0.06 - 9.0, 0.0, -f32::from(frame) * 0.01);
            let ogre = Creature::new(1, Sphere::new(turn * vec3(3.0, 1.0, -4.0), 1.0));
            camera.step_with(&rail, DT, &Input::new(turn * hero).creatures([ogre])).0
        };
        (0..300).map(step).collect()
    };
    for (upright, tipped) in
        run(Quat::IDENTITY, limited).into_iter().zip(run(gimbal, limited.up(up)))
    {
        let wanted = Pose::new(Vec3::ZERO, gimbal) * upright;
        assert!(distance(tipped.pose.position, wanted.pose.position) < 0.01, "{tipped:?}");
        assert!(turn(&tipped, &wanted) < 0.05 && distance(tipped.up, wanted.up) < 1e-5);
        assert!(distance(tipped.target, wanted.target) < 1e-4);
    }
}

#[test]
fn tipped_over_it_follows_a_hero_across_the_zenith_who_still_stands_upright() {
    let below =
        Config::default().dolly(Dolly::Fixed(Vec3::ZERO)).distance(Distance::BoomRatio(1.0));
    let platform = Pose::new(vec3(1.0, 2.0, 3.0), Quat::from_yaw_pitch_roll(0.5, 0.2, -0.1));
    let mut camera = Camera::new(&below.up(Vec3::Z).on_platform(true)).unwrap();
    let step = |frame: u16| {
        let feet = vec3(0.01, 10.0, f32::from(frame) * 0.04 - 4.0);
        let (shot, _) = camera.step(DT, &Input::new(platform * feet).platform(platform));
        let chest = seen(&shot, platform * (feet + Vec3::Y * 1.5));
        assert!(chest.x.abs().max(chest.y.abs()) < 1e-3, "{chest:?}");
        assert!(distance(shot.up, platform.rotation * Vec3::Z) < 1e-5);
        assert!(shot.pose.rotation.right().dot(shot.up).abs() < 1e-5);
        shot
    };
    let shots: Vec<_> = (0..200).map(step).collect();
    assert!(worst_jolt(&shots).0 < KINK / 4.0 && turn(&shots[0], &shots[199]) < 45.0);
    assert_eq!(Camera::new(&below.up(Vec3::ZERO)).unwrap_err().field(), "up");
}
