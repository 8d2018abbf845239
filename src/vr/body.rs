//! The body camera, as much of it as may reach the eyes.

use super::player::{Leveling, Player};
use crate::lane::{Lane, Record};
use crate::limits::{MAX_COORDINATE, MAX_STATE};
use crate::math::{Basis, Quat, Vec3, atan2};
use crate::shot::Shot;
use crate::view::Pose;

/// A snap comes this far into a step. Past a half, a wobbling body cannot snap to and fro.
const SNAP_THRESHOLD: f32 = 0.75;

/// A checked body with the comfort options applied. It holds no field of view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub pose: Pose,
    pub target: Vec3,
    pub up: Vec3,
    pub near: f32,
    pub far: f32,
    /// Whether the shot was a cut, or its yaw snapped.
    pub cut: bool,
    /// The level direction that the eyes were last turned to, while yaw goes in snaps.
    facing: Option<Vec3>,
}

impl Body {
    /// Before the first shot: that of [`Shot::default`].
    pub fn initial() -> Self {
        let Shot { pose, lens, target, up, .. } = Shot::<f32>::default();
        Self { pose, target, up, near: lens.near, far: lens.far, cut: false, facing: None }
    }

    /// The body that follows this one, if `shot` is good.
    pub fn next(&self, shot: &Shot, player: &Player) -> Option<Self> {
        let mut valid = true;
        let mut pose = shot.pose.cleaned(MAX_STATE, &mut valid);
        let target = shot.target.cleaned(MAX_STATE, &mut valid);
        let up = shot.up.cleaned(MAX_COORDINATE, &mut valid).direction_or(Vec3::Y);
        let [near, far] = [shot.lens.near, shot.lens.far].cleaned(MAX_COORDINATE, &mut valid);
        // An orthographic lens may start at 0, where no eye can.
        let near = if shot.lens.orthographic && near == 0.0 {
            Lane::min(far * 0.5, 0.1_f32)
        } else {
            near
        };
        if !(valid && near >= 1e-6 && far > near) {
            return None;
        }

        let (mut cut, mut facing) = (shot.cut, None);
        if player.level != Leveling::Off || player.snap_angle > 0.0 {
            let heading = heading(pose.rotation, up);
            let mut shown = heading;
            if player.snap_angle > 0.0 {
                if let Some(held) = self.facing.filter(|_| !cut) {
                    (shown, cut) = snapped(
                        flattened(held, up).unwrap_or(heading),
                        heading,
                        up,
                        player.snap_angle,
                    );
                }
                facing = Some(shown);
            }
            let tilt = match player.level {
                Leveling::Off => upright(heading, up).inverse() * pose.rotation,
                Leveling::Roll => {
                    let forward = pose.rotation.forward();
                    Quat::from_axis_angle(Vec3::X, atan2(forward.dot(up), forward.dot(heading)))
                }
                Leveling::PitchAndRoll => Quat::IDENTITY,
            };
            pose.rotation = (upright(shown, up) * tilt).flush();
        }
        Some(Self { pose, target, up, near, far, cut, facing })
    }
}

/// The level unit direction under a unit `direction`, unless that is nearly vertical.
fn flattened(direction: Vec3, up: Vec3) -> Option<Vec3> {
    // Unlike subtracting the vertical part, this stays square to `up` when little is left.
    let level = up.cross(direction).cross(up);
    (level.length_squared() > 1e-4).then(|| level.direction_or(direction).flush())
}

/// The level direction that a rotation faces, even when it looks straight up or down.
fn heading(rotation: Quat, up: Vec3) -> Vec3 {
    let Basis { right, forward, .. } = rotation.basis();
    flattened(forward, up).unwrap_or_else(|| up.cross(right).direction_or(forward).flush())
}

fn upright(forward: Vec3, up: Vec3) -> Quat {
    Quat::with_axes(Basis { right: forward.cross(up), up, forward })
}

/// `held` turned towards `heading` by whole steps, and whether it moved.
fn snapped(held: Vec3, heading: Vec3, up: Vec3, step: f32) -> (Vec3, bool) {
    let lag = atan2(held.cross(heading).dot(up), held.dot(heading));
    let steps = (lag.abs() / step + (1.0 - SNAP_THRESHOLD)).whole_below();
    ((Quat::from_axis_angle(up, (steps * step).copysign(lag)) * held).flush(), steps > 0.0)
}
