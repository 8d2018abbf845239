//! The length of a boom that eases on a spring. It works in shares of the whole boom, so that a
//! boom that grows or shrinks meets no corner.

use super::state::{CollisionParams, CollisionState};
use crate::lane::{Lane, Mask};
use crate::solve::Damper;

/// Lengths this near each other count as the same, in metres.
pub(super) const SLACK: f32 = 1e-3;
/// It aims no more than this many times its length, or 2 m, farther out. A long boom would
/// otherwise leave with a jerk.
const REACH: f32 = 2.0;

impl<L: Lane> CollisionParams<L> {
    /// The length that the last step's pull leaves of a boom that is now `full`.
    #[inline(always)]
    pub(super) fn held(&self, old: &CollisionState<L>, full: L) -> L {
        let (mut length, scales) = (old.length, self.spring & old.full.greater(SLACK));
        if scales.any() {
            let share = (length / old.full.max(SLACK)).flush();
            length = scales.select((share * full).flush(), length);
        }
        old.pulled_in.select(length.min(full), full)
    }

    /// The length and the speed that the eye's own path makes for, after `dt`. A spring goes on as
    /// if its boom were free, since to stop would be a jerk.
    #[inline(always)]
    pub(super) fn onward(&self, old: &CollisionState<L>, full: L, dt: L) -> (L, L) {
        let held = (self.held(old, full), L::ZERO);
        if !self.spring.any() {
            return held;
        }
        let goal = self.shy_of(full, old.feel.shyness).min(full);
        self.spring.select(self.sprung(old, [full, full, goal], dt), held)
    }

    /// What the feelers leave of a boom.
    #[inline(always)]
    pub(super) fn shy_of(&self, full: L, shyness: L) -> L {
        (full - full * shyness).max(self.min_distance)
    }

    /// The length and the speed of a boom that eases to `goal`, and is `free` so far.
    #[inline(never)]
    pub(super) fn sprung(
        &self,
        old: &CollisionState<L>,
        [full, free, goal]: [L; 3],
        dt: L,
    ) -> (L, L) {
        let held = self.held(old, full);
        let shy = goal.less(free) & goal.less(held);
        let holding = old.hold.at_least(dt) & old.hold.greater(0.0) & !shy;
        // The feelers are damped already, so the spring that follows them is half as stiff.
        let rate = (shy | holding).select(self.feeler_rate * 0.5, self.rate);
        let time = (dt - old.hold.keep(!shy & !holding)).max(0.0).flush();
        let aim = holding.select(held, goal.min(held + held.max(2.0) * REACH));

        let mut coast = (old.speed.keep(old.pulled_in) * full / (rate + rate)).flush();
        let lag = Damper::spring(rate, time).step((held - aim).flush(), &mut coast, L::ZERO);
        let speed = (coast * (rate + rate) / full.max(SLACK)).clamp(-1e4, 1e4).flush();
        let arrived = lag.abs().max(coast.abs()).less(SLACK) & !holding & time.greater(0.0);
        let wanted = (aim + lag.keep(!arrived)).flush();
        let length = wanted.clamp(0.0, free);
        (length, speed.keep(!arrived & length.equals(wanted)))
    }
}
