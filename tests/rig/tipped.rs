//! A combat camera whose up is not the world's.

use common::{DT, assert_near, distance, turn_between};
use viewrig::keys::{Clip, Interpolation, Track};
use viewrig::rig::{Combat, CombatInput};
use viewrig::{Camera, Pose, Quat, Vec3, vec3};

#[test]
fn an_action_in_a_turned_world_is_the_same_action_turned() {
    let times = &[0.0, 1.0][..];
    let keys = [
        [3.0, 1.0, 4.0, -2.0, 2.0, 3.0],
        [-4.0, 2.0, -1.0, -3.0, 1.0, 2.0],
        [0.0, 1.0, 0.0, 0.5, 1.0, 0.0],
    ];
    let tracks =
        keys.each_ref().map(|it| Track::points(Interpolation::Linear, times, &it[..]).unwrap());
    let [first, second] = [0, 1].map(|eye| Some(Clip::default().position(eye).aim(2)));
    let rigged = Combat::default().angles([first, second, None, None]);
    let turns = [
        Quat::from_yaw_pitch_roll(0.4, 1.3, -0.7),
        Quat::from_yaw_pitch_roll(1.0, 0.0, std::f32::consts::PI),
    ];
    for config in [Combat::default(), rigged, rigged.rotate(true), rigged.rotate(true).lock(true)] {
        for (turn, own) in turns.into_iter().flat_map(|turn| [(turn, false), (turn, true)]) {
            let world = Pose::new(vec3(5.0, -2.0, 1.0), turn);
            let own_up = config.up(if own { Vec3::Y } else { Vec3::ZERO });
            let [mut upright, mut tipped] = [config, own_up].map(|it| Camera::new(&it).unwrap());
            for frame in 0..60_u8 {
                let time = f32::from(frame) * DT;
                let synch = Pose::new(vec3(time, 0.0, 0.0), Quat::from_axis_angle(Vec3::Y, 0.3));
                let under =
                    Pose::new(vec3(-8.0, 5.0, time), Quat::from_yaw_pitch_roll(-1.5, -0.4, 0.0));
                let mut input = CombatInput::new(synch, time).over(under);
                input.width = 4.0;
                let wanted = world * upright.step_with(&tracks, DT, &input).0;
                // The config's own up outranks that of the input.
                let up = if own { Vec3::X } else { turn * Vec3::Y * 3.0 };
                (input.synch, input.under) = (world * synch, world * under);
                let (shot, _) = tipped.step_with(&tracks, DT, &input.up(up));

                assert!(distance(shot.pose.position, wanted.pose.position) < 1e-4, "{config:?}");
                assert!(turn_between(&shot, &wanted) < 1e-4 && distance(shot.up, wanted.up) < 1e-5);
                assert_near(shot.lens.top, wanted.lens.top.into(), 1e-5);
                assert_eq!(tipped.turn().angle, upright.turn().angle);
                assert_near(tipped.turn().yaw, upright.turn().yaw.into(), 1e-5);
            }
        }
    }
}
