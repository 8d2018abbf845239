//! Collision's anchor through an inertialised blend, which has no weights to move it by.

use crate::blend::BlendTree;
use crate::lane::{Lane, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec3, exp};

/// One over the time constant, in seconds, in which it loses the velocity that it had.
const BRAKING: f32 = 6.0;
/// In metres a second.
const FASTEST: f32 = 100.0;

lanes! {
    /// Where the anchor is from the hero, and how fast that changes.
    #[derive(Default)]
    pub(super) struct AnchorTrail<L> {
        away: Vec3<L>,
        velocity: Vec3<L>,
        /// What is left of the velocity that it had when the blend began.
        drift: Vec3<L>,
    }
}

impl AnchorTrail {
    /// Starts at rest, `away` from the hero.
    pub fn at(away: Vec3) -> Self {
        Self { away: away.flush(), ..Self::default() }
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
