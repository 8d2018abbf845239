//! A weight that follows its submissions without a jump.

use crate::lane::{Lane, lanes};
use crate::shot::Shot;

/// How hard a weight may accelerate the picture, in radians a second squared. A kink is 83, which
/// leaves room for the cameras' own motion.
const BUDGET: f32 = 36.0;
/// The most that the picture turns for each unit of weight, in radians.
const TURN: f32 = 4.0;
/// It plans to brake at this share of its acceleration, so that uneven frames cannot make it late.
const BRAKING: f32 = 0.8;
/// A change in one frame that is a jump whoever submits it.
const JUMP: f32 = 0.25;
/// A longer blend than this, in seconds, does not slow a ramp any further.
const LONGEST: f32 = 1.0;

lanes! {
    pub(super) struct Ramp<L> {
        pub value: L,
        /// In weight a second.
        rate: L,
        /// What was last submitted.
        pub goal: L,
    }
}

/// How a ramp follows on one frame.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub dt: f32,
    /// The time of the camera's blend.
    pub time: f32,
    /// The [`leverage`] of the live cameras.
    pub leverage: f32,
    /// Whether the frame is a cut anyway.
    pub sudden: bool,
    /// Whether a zone gave the weight. A game's own is its to shape, unless it jumps.
    pub zoned: bool,
    /// Whether the weight has other sources than before.
    pub new_sources: bool,
}

impl Ramp {
    pub fn at(weight: f32) -> Self {
        Self { value: weight, rate: 0.0, goal: weight }
    }

    pub fn is_valid(&self) -> bool {
        (0.0..=1.0).contains(&self.value) && (0.0..=1.0).contains(&self.goal)
    }

    /// Follows `goal` for a frame, and says whether that was a cut.
    ///
    /// A goal that moves gently is followed exactly. Any other is chased with the acceleration
    /// a = min(4 / time², budget / leverage), at no more than the speed v from which it can stop
    /// at the goal: v · dt + v² / 2b = gap, where b is its braking.
    pub fn run(&mut self, goal: f32, pace: Pace) -> bool {
        let Pace { dt, time, leverage, sudden, zoned, new_sources } = pace;
        let (value, gap, moved) = (self.value, self.goal - self.value, goal - self.goal);
        let jumps = moved.abs() > JUMP || (new_sources && moved != 0.0);
        self.goal = goal;
        if sudden || (jumps && time == 0.0) || !(zoned || jumps || gap != 0.0) {
            let rate = (moved / Lane::max(dt, 1e-3)).flush().keep(!jumps);
            (self.value, self.rate) = (goal, rate);
            return jumps;
        }
        if dt == 0.0 {
            return false;
        }
        let time = Lane::clamp(time, 1e-3, LONGEST);
        let acceleration = Lane::min(4.0 / (time * time), BUDGET / leverage);
        let (braking, gentle) = (acceleration * BRAKING, BUDGET / leverage / 60.0);
        let stopping = |room: f32| {
            let frame = braking * dt;
            2.0 * braking * room / (Lane::sqrt(frame * frame + 2.0 * braking * room) + frame)
        };
        let slack = Lane::max(acceleration * dt, gentle.keep(gap == 0.0));

        let [down, up] = [value, 1.0 - value].map(|room| Lane::max(stopping(room), gentle));
        let closing = stopping(gap.abs()).copysign(gap);
        let change = Lane::clamp(moved / dt + closing, -down, up) - self.rate;
        let change =
            if change.abs() <= slack { change } else { (acceleration * dt).copysign(change) };
        let next = value + (self.rate + change) * dt;
        self.value = Lane::clamp(next, 0.0, 1.0).flush();
        self.rate = if self.value == next { self.rate + change } else { 0.0 };
        self.rate = Lane::clamp(self.rate, -1e4, 1e4).flush();
        if (self.value - goal).abs() < 1e-6 {
            self.value = goal;
        }
        false
    }
}

/// About the most that a unit of weight moves a blend of these shots, in radians. The eye's move
/// is judged from the nearest of them, or from 2 m.
pub(super) fn leverage(shots: impl Iterator<Item = Shot>) -> f32 {
    let (mut nearest, mut farthest, mut apart, mut first) = (f32::MAX, 0.0, 0.0, None);
    for Shot { pose, target, .. } in shots {
        let distance = (target - pose.position).length();
        (nearest, farthest) = (Lane::min(nearest, distance), Lane::max(farthest, distance));
        apart = Lane::max(apart, (target - *first.get_or_insert(target)).length());
    }
    let span = Lane::max(farthest - nearest, 0.0) + apart;
    TURN + Lane::min(span / Lane::max(nearest, 2.0), 30.0)
}
