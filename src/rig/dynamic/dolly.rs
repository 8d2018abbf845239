//! Moving the dolly along its rail, to keep the boom within its limits.

use super::angles::AngleLimits;
use crate::assets::Assets;
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, Vec3, vec3};
use crate::rail::{Rails, Sample};
use crate::solve::Decay;

/// In the search, a radian outside an angle limit weighs as much as so many metres of length.
const METRES_PER_RADIAN: f32 = 10.0;

/// A cost under this, a millimetre squared, is met. That lets the dolly come to rest.
const MET: f32 = 1e-6;

/// The most places that one search tries.
const PROBES: usize = 3;

/// A long frame moves the dolly no farther than one of this length, so it stays on its stretch.
const LONGEST_FRAME: f32 = 0.1;

lanes! {
    pub(super) struct DollyParams<L> {
        pub point: Vec3<L>,
        pub rail: L::Bits,
        pub on_rail: L::Mask,
        pub rate: L,
        pub speed: L,
        pub boom_length: Interval<L>,
        pub minds_angles: L::Mask,
    }
}

impl<L: Lane> DollyParams<L> {
    #[inline(always)]
    pub fn rails<'a>(&self, assets: &'a dyn Assets) -> Rails<'a, L> {
        Rails::find(self.rail, self.on_rail, |index| assets.rail(index))
    }
}

lanes! {
    /// The dolly on its rail, in metres.
    pub(super) struct Carriage<L> {
        /// Where the search ended.
        goal: L,
        /// From there to the damped place.
        lag: L,
    }
}

/// Where the dolly is, relative to the hero, and which way the rail runs there.
pub(super) struct Mount<L: Lane> {
    pub position: Vec3<L>,
    pub tangent: Vec3<L>,
}

/// One frame's problem for the dolly.
pub(super) struct Search<'a, L: Lane> {
    pub params: &'a DollyParams<L>,
    pub angles: &'a AngleLimits<L>,
    pub rails: Rails<'a, L>,
    pub hero: Vec3<L>,
    /// Relative to the hero.
    pub boom_target: Vec3<L>,
}

impl<L: Lane> Search<'_, L> {
    /// Steps the dolly, and gives the lanes whose boom was outside its limits.
    #[inline(always)]
    pub fn advance(&self, carriage: &mut Carriage<L>, dt: f32) -> L::Mask {
        if !self.params.on_rail.any() {
            return L::Mask::NONE;
        }
        let reach = (self.params.speed * Lane::min(dt, LONGEST_FRAME)).flush();
        let (step, outside) = self.descend(carriage.goal, reach);
        let moved = Carriage {
            goal: self.rails.wrapped(carriage.goal + step).flush(),
            lag: Decay::new(self.params.rate, dt).lag(carriage.lag, step),
        };
        *carriage = self.params.on_rail.select(moved, *carriage);
        outside
    }

    /// The best place on the whole rail; of equals, the nearest to the boom target.
    #[inline(never)]
    pub fn anywhere(&self) -> Carriage<L> {
        let (mut goal, mut least) = (L::ZERO, L::splat(f32::MAX));
        for (sample, place, present) in self.rails.segments() {
            let measure = self.measure(&sample);
            let cost = self.excess(measure).length() + measure.x * 1e-3;
            (goal, least) = (present & cost.less(least)).select((place, cost), (goal, least));
        }
        for _ in 0..32 {
            let before = goal;
            // A long probe can leap a hollow that a frame's short one would find.
            for share in [1.0, 0.2, 0.04] {
                let (step, _) = self.descend(goal, self.rails.spacing() * share);
                goal = self.rails.wrapped(goal + step).flush();
            }
            if goal.equals(before).all() {
                break;
            }
        }
        Carriage { goal, lag: L::ZERO }
    }

    #[inline(always)]
    pub fn mount(&self, carriage: &Carriage<L>) -> Mount<L> {
        let fixed = (self.params.point - self.hero).flush();
        if !self.params.on_rail.any() {
            return Mount { position: fixed, tangent: Vec3::ZERO };
        }
        let sample = self.rails.sample(carriage.goal + carriage.lag);
        let position = self.params.on_rail.select(sample.seen_from(self.hero), fixed);
        Mount { position, tangent: sample.velocity() }
    }

    /// The best step from `place` within `reach`, and the lanes whose boom is outside its limits.
    ///
    /// Only a step that lowers the cost is taken, so a still target brings the dolly to rest.
    #[inline(always)]
    fn descend(&self, place: L, reach: L) -> (L, L::Mask) {
        let sample = self.rails.sample(place);
        let here = self.measure(&sample);
        let excess = self.excess(here);
        let cost = excess.length_squared();
        let outside = self.params.on_rail & cost.greater(MET);
        if !outside.any() {
            return (L::ZERO, outside);
        }

        // Gauss-Newton lands on the edge of the limits, if they can be met.
        let nudge = (here.x * 1e-3).max(1e-4);
        let change = (self.measure(&sample.ahead(nudge)) - here) * (L::ONE / nudge);
        let slope = change.zip(excess, |change, excess| change.flush().keep(!excess.equals(0.0)));
        let gradient = excess.dot(slope);
        let wanted = (-gradient / slope.length_squared().max(1e-12)).clamp(-reach, reach);
        let mut step = (self.rails.stopped(place + wanted) - place).flush();

        let (mut best, mut least, mut searching) = (L::ZERO, cost, outside & !step.equals(0.0));
        for _ in 0..PROBES {
            if !searching.any() {
                break;
            }
            let tried =
                self.excess(self.measure(&self.rails.sample(place + step))).length_squared();
            (best, least) = (searching & tried.less(least)).select((step, tried), (best, least));
            // If they cannot, it overshoots, and a parabola through the costs finds the bottom.
            let fall = -(gradient * step);
            let share = (fall / (tried - cost + (fall + fall)).max(1e-12)).flush();
            step = (place + step * share.min(1.0)) - place;
            searching &= share.less(0.8) & tried.greater(MET) & step.abs().greater(nudge * 0.1);
        }
        (best, outside)
    }

    /// The boom's length, yaw and pitch from a place, all in metres.
    #[inline(always)]
    fn measure(&self, sample: &Sample<L>) -> Vec3<L> {
        let boom = self.boom_target - sample.seen_from(self.hero);
        let minds = self.params.minds_angles;
        if !minds.any() {
            return vec3(boom.length(), L::ZERO, L::ZERO);
        }
        let angles = self.angles.deviation(boom, sample.velocity()) * L::splat(METRES_PER_RADIAN);
        vec3(boom.length(), angles.x.keep(minds), angles.y.keep(minds))
    }

    /// How far each measure is outside its limits.
    #[inline(always)]
    fn excess(&self, measure: Vec3<L>) -> Vec3<L> {
        let yaw = self.angles.yaw.radians * METRES_PER_RADIAN;
        let pitch = self.angles.pitch.radians * METRES_PER_RADIAN;
        let Interval { min, max } = self.params.boom_length;
        (measure - measure.max(vec3(min, -yaw, -pitch)).min(vec3(max, yaw, pitch))).flush()
    }
}
