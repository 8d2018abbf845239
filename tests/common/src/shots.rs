//! Making and measuring shots.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use viewrig::{Lens, Pose, Quat, Shot, Vec3, vec3};

use crate::{widen, widen_quat};

/// The yaw, pitch and roll of a shot.
pub fn angles(shot: &Shot) -> (f64, f64, f64) {
    widen_quat(shot.pose.rotation).to_euler(glam::EulerRot::YXZ)
}

/// The angle between the rotations of two shots.
pub fn turn_between(a: &Shot, b: &Shot) -> f64 {
    let turn = widen_quat(a.pose.rotation).inverse() * widen_quat(b.pose.rotation);
    2.0 * turn.xyz().length().atan2(turn.w.abs())
}

/// A frame without a cut whose [`jolt`] is over this is a kink.
pub const KINK: f64 = 0.02;

/// How much the motion of the last of three eyes and rotations differs from that of the frame
/// before, as a share of the height of a screen that is 60° high.
pub fn jolt([a, b, c]: [(DVec3, DQuat); 3], hero: DVec3) -> f64 {
    let moved = (c.0 - b.0 * 2.0 + a.0).length() / c.0.distance(hero).max(2.0);
    let change = (c.1 * b.1.inverse()) * (b.1 * a.1.inverse()).inverse();
    moved.max(2.0 * change.xyz().length().atan2(change.w.abs())) / 1.155
}

/// The largest [`jolt`] in a run of shots, and its frame.
pub fn worst_jolt(shots: &[Shot]) -> (f64, usize) {
    let of = |shot: &Shot| (widen(shot.pose.position), widen_quat(shot.pose.rotation));
    let jolts =
        shots.windows(3).map(|it| jolt([0, 1, 2].map(|at| of(&it[at])), widen(it[2].target)));
    jolts.zip(2..).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// The same angle, from -π to π.
pub fn wrapped(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// A shot that looks along -Z at a target 6 m away.
pub fn shot_from(eye: Vec3) -> Shot {
    Shot::new(Pose::new(eye, Quat::IDENTITY), Lens::default(), eye - vec3(0.0, 0.0, 6.0))
}
