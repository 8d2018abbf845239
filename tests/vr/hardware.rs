//! Displays for the tests. The headsets are measured values from the HMD Geometry Database
//! (risa2000/hmdgdb).

use viewrig::vr::{Display, Eye, MultiView, Player, Screen};
use viewrig::{Lens, Pose, Quat, Shot, Vec3, vec2, vec3};

/// An eye's offset in metres, its yaw in degrees, and its tangents: left, right, down, up.
pub type Measured = (f32, f32, [f32; 4]);

pub const VALVE_INDEX: [Measured; 2] = [
    (-0.029, 5.0, [-1.279_12, 1.258_676, -1.408_557, 1.413_973]),
    (0.029, -5.0, [-1.257_541, 1.281_748, -1.407_222, 1.415_72]),
];

pub const QUEST_3: [Measured; 2] = [
    (-0.034_147, 0.0, [-1.376_382, 0.8391, -1.428_148, 0.965_689]),
    (0.034_147, 0.0, [-0.8391, 1.376_382, -1.428_148, 0.965_689]),
];

pub const TELEVISION: Screen = Screen::new(at(0.1, 1.4, -1.5), vec2(1.2, 0.7));

pub const fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::new(vec3(x, y, z), Quat::IDENTITY)
}

/// Yaw, pitch and roll in degrees.
pub fn turned(pose: Pose, [yaw, pitch, roll]: [f32; 3]) -> Pose {
    let rotation =
        Quat::from_yaw_pitch_roll(yaw.to_radians(), pitch.to_radians(), roll.to_radians());
    Pose::new(pose.position, rotation)
}

pub fn eyes(measured: &[Measured]) -> Vec<Eye> {
    let eye = |&(x, yaw, tangents): &Measured| {
        Eye::new(turned(at(x, 0.0, 0.0), [yaw, 0.0, 0.0]), tangents)
    };
    measured.iter().map(eye).collect()
}

pub fn headset(measured: &[Measured], player: Player) -> MultiView {
    MultiView::new(&Display::Headset { eyes: eyes(measured) }, &player).unwrap()
}

pub fn body(pose: Pose) -> Shot {
    Shot::new(pose, Lens::default(), Vec3::ZERO)
}

#[track_caller]
pub fn assert_head(views: &MultiView, expected: Pose) {
    for point in [Vec3::ZERO, Vec3::X, Vec3::Y] {
        assert!(
            common::distance(views.head() * point, expected * point) < 1e-5,
            "{:?} is not {expected:?}",
            views.head()
        );
    }
}
