//! Collision's anchor through an inertialised blend, which has no weights to move it by, and through
//! a blend whose weights jump, as they do when the tree collapses.

use crate::blend::BlendTree;
use crate::lane::{Lane, Record, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec3, exp};
use crate::solve::{Slew, SlewLimits};

/// One over the time constant, in seconds, in which it loses the velocity that it had.
const BRAKING: f32 = 6.0;
/// In metres a second.
const FASTEST: f32 = 100.0;
/// The most in a blend, in metres a second squared.
const ACCELERATION: f32 = 80.0;
/// The most that it lags on each axis, in metres.
const FARTHEST: f32 = 20.0;

lanes! {
    /// Where the anchor is from the hero, and how fast that changes.
    pub(super) struct AnchorTrail<L> {
        away: Vec3<L>,
        velocity: Vec3<L>,
        /// What is left of the velocity that it had when the blend began.
        drift: Vec3<L>,
        /// Where it was last wanted, and how it stands to that on each axis.
        wanted: Vec3<L>,
        slews: [Slew<L>; 3],
    }
}

impl AnchorTrail {
    /// Starts at rest, `away` from the hero.
    pub fn at(away: Vec3) -> Self {
        Self { away: away.flush(), wanted: away.flush(), ..Self::ZEROED }
    }

    /// How far the anchor is behind where it is `wanted` from the hero. Outside a blend it only
    /// makes up what it has lost, so one camera keeps its own anchor exactly.
    pub fn lag(&mut self, wanted: Vec3, blending: bool, dt: f32) -> Vec3 {
        let wanted = wanted.map(|it| Lane::clamp(it, -MAX_COORDINATE, MAX_COORDINATE)).flush();
        let moved = wanted - core::mem::replace(&mut self.wanted, wanted);
        let limited = blending || self.slews.iter().any(|slew| slew.gap != 0.0);
        for (slew, moved) in self.slews.iter_mut().zip(<[f32; 3]>::from(moved)) {
            let limits =
                SlewLimits { speed: FASTEST, acceleration: ACCELERATION, under_way: limited };
            slew.trail(limits, moved, dt);
            slew.gap = Lane::clamp(slew.gap, -FARTHEST, FARTHEST).keep(limited);
        }
        self.slews.map(|slew| slew.gap).into()
    }

    /// The anchor's place from the hero after `dt`, when the cameras put it `away`. It keeps as much
    /// of its offset from there as the picture does of its own.
    pub fn follow(&mut self, mut away: Vec3, tree: &BlendTree, dt: f32) -> Vec3 {
        let kept = tree.with_inertia(0.0, 1.0);
        let drift = if tree.has_inertia_begun() { self.velocity } else { self.drift };
        self.drift = if kept > 0.0 { (drift * exp(-BRAKING * dt)).flush() } else { Vec3::ZERO };
        away += (self.away + self.drift * dt - away).flush() * kept;
        away = away.map(|it| Lane::clamp(it, -MAX_COORDINATE, MAX_COORDINATE)).flush();
        if dt > 0.0 {
            self.velocity = ((away - self.away) * (1.0 / dt)).limited(FASTEST).flush();
        }
        self.away = away;
        away
    }
}
