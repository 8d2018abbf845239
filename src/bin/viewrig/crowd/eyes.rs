//! A camera in each walker's head, which faces the way that it walks.

use std::f32::consts::TAU;

use viewrig::director::External;
use viewrig::lane::Lane;
use viewrig::math::atan2;
use viewrig::rail::Point;
use viewrig::{Lens, Pose, Quat, Shot, Vec3};

use super::rigs::{CrowdRig, Surroundings};
use super::timeline::{HERO_OFFSET, is_jump};
use crate::tracks::{Sample, Track};

/// The height of the eyes, as a share of the walker's.
const EYE_LEVEL: f32 = 1.65 / 1.8;
/// The way of a walk is its mean over so many seconds before and after, which evens out the sway.
const WINDOW: f64 = 0.25;
/// Under this many metres a second, a walker stands, and keeps facing as it did.
const STANDING: f64 = 0.1;
/// The fastest turn of the head, in radians a second.
const TURN_RATE: f32 = TAU;

pub struct Eyes {
    lens: Lens,
    /// From the hero up to the eyes, in metres.
    rise: f32,
    dt: f32,
}

impl Eyes {
    pub fn new(lens: Lens, height: f32, dt: f32) -> Self {
        Self { lens, rise: height * EYE_LEVEL - HERO_OFFSET.narrowed().y, dt }
    }
}

impl CrowdRig for Eyes {
    type Rig = External;
    /// The yaw of the last frame.
    type Memory = Option<f32>;

    fn config(&self) -> &External {
        &External
    }

    fn input(&mut self, last: &mut Option<f32>, around: &Surroundings<'_>) -> Shot {
        let goal = heading(around.track, around.time);
        let yaw = match (*last, goal) {
            (Some(last), None) => last,
            (Some(last), Some(goal)) => {
                let (turn, most) = (wrapped(goal - last), TURN_RATE * self.dt);
                if turn.abs() <= most { goal } else { wrapped(last + most.copysign(turn)) }
            }
            // One who starts at rest faces the way that it will go.
            (None, goal) => {
                let mut later =
                    around.track.samples.iter().map(|it| heading(around.track, it.time));
                goal.or_else(|| later.find_map(|yaw| yaw)).unwrap_or(0.0)
            }
        };
        *last = Some(yaw);
        let pose =
            Pose::new(around.hero() + Vec3::Y * self.rise, Quat::from_axis_angle(Vec3::Y, yaw));
        Shot::new(pose, self.lens, pose * -Vec3::Z)
    }
}

fn wrapped(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).nearest_whole()
}

/// The yaw of the walk round a time, unless the walker stands.
fn heading(track: &Track, time: f64) -> Option<f32> {
    let first = track.samples.partition_point(|sample| sample.time <= time - WINDOW);
    let stretches = track.samples[first.saturating_sub(1)..].windows(2).map(|it| (it[0], it[1]));
    let (mut moved, mut seconds) = (Point::default(), 0.0);
    for (from, to) in stretches.take_while(|(from, _): &(Sample, _)| from.time < time + WINDOW) {
        let (stretch, span) = (Point(to.position) - Point(from.position), to.time - from.time);
        if !is_jump(stretch, span) {
            let within = to.time.min(time + WINDOW) - from.time.max(time - WINDOW);
            (moved, seconds) = (moved + stretch * (within / span), seconds + within);
        }
    }
    let Point([x, _, z]) = moved;
    (Point([x, 0.0, z]).length() > STANDING * seconds).then(|| atan2(-x as f32, -z as f32))
}
