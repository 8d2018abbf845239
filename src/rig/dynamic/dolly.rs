//! Moving the dolly along its rail, to keep the boom within its limits.

use super::angles::{AngleLimits, AxisLimit};
use super::travel::Travel;
use crate::assets::Assets;
use crate::lane::{Lane, Mask, detached, lanes, spilled};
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
        /// How much of the way to full weight a metre toward the rail's end is; 0 if it has no say.
        pub weight_rate: L,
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
        /// From the goal to where damping has the dolly now.
        lag: L,
    }
}

impl<L: Lane> Carriage<L> {
    /// Where damping has the dolly. On a closed rail it may be a little past an end.
    #[inline(always)]
    pub fn place(&self) -> L {
        self.goal + self.lag
    }
}

/// Where the dolly is, relative to the hero, and which way the rail runs there, in the gimbal's axes.
pub(super) struct Mount<L: Lane> {
    pub position: Vec3<L>,
    /// It may be zero unless the angle limits are relative to the rail.
    pub tangent: Vec3<L>,
}

/// One frame's search for the dolly's best place on its rail.
#[derive(Clone, Copy)]
pub(super) struct Search<'a, L: Lane> {
    params: &'a DollyParams<L>,
    angles: &'a AngleLimits<L>,
    rails: &'a Rails<'a, L>,
    hero: Vec3<L>,
    /// Relative to the hero.
    boom_target: Vec3<L>,
}

impl<'a, L: Lane> Search<'a, L> {
    #[inline(always)]
    pub fn new(
        params: &'a DollyParams<L>,
        angles: &'a AngleLimits<L>,
        rails: &'a Rails<'a, L>,
        hero: Vec3<L>,
        boom_target: Vec3<L>,
    ) -> Self {
        Self { params, angles, rails, hero, boom_target }
    }

    /// Steps the dolly. It gives its mount, and the lanes whose boom was outside its limits.
    #[inline(always)]
    pub fn advance(
        &self,
        (carriage, travel): (&mut Carriage<L>, &mut Travel<L>),
        decay: Decay<L>,
        dt: f32,
    ) -> (Mount<L>, L::Mask) {
        if !self.params.on_rail.any() {
            travel.advance(L::ZERO, L::ZERO, L::ZERO, dt);
            let position = self.angles.gimbal.inward(self.fixed());
            return (Mount { position, tangent: Vec3::ZERO }, L::Mask::NONE);
        }
        // The places that are looked at next are usually on the same segment.
        let mut sample = self.rails.sample(carriage.goal);
        let reach = (self.params.speed * Lane::min(dt, LONGEST_FRAME)).flush();
        let (step, outside) = if self.params.minds_angles.any() {
            spilled(self).descend_with_angles(&mut spilled(&sample), carriage.goal, reach)
        } else {
            self.descend::<false>(&mut sample, carriage.goal, reach)
        };
        let moved = Carriage {
            goal: self.rails.wrapped(carriage.goal + step).flush(),
            lag: decay.lag(carriage.lag, step),
        };
        let (place, way) = (self.rails.wrapped(moved.place()), step + (moved.lag - carriage.lag));
        let [place, way] = [place, way].map(|it| it.flush().keep(self.params.on_rail));
        travel.advance(place, way, self.params.weight_rate, dt);
        *carriage = self.params.on_rail.select(moved, detached(carriage));
        self.rails.seek(&mut sample, moved.place());
        (self.mount(&sample), outside)
    }

    /// The best place on the whole rail; of equals, the nearest to the boom target.
    #[inline(never)]
    pub fn anywhere(&self) -> Carriage<L> {
        let (mut goal, mut least) = (L::ZERO, L::splat(f32::MAX));
        for (sample, place, present) in self.rails.segments() {
            let measure = self.measure::<true>(&sample);
            let cost = self.excess::<true>(measure).length() + measure.x * 1e-3;
            (goal, least) = (present & cost.less(least)).select((place, cost), (goal, least));
        }
        let mut sample = self.rails.sample(goal);
        for _ in 0..32 {
            let before = goal;
            // A long probe can leap a hollow that a frame's short one would find.
            for share in [1.0, 0.2, 0.04] {
                self.rails.seek(&mut sample, goal);
                let (step, _) =
                    self.descend_with_angles(&mut sample, goal, self.rails.spacing() * share);
                goal = self.rails.wrapped(goal + step).flush();
            }
            if goal.equals(before).all() {
                break;
            }
        }
        Carriage { goal, lag: L::ZERO }
    }

    #[inline(always)]
    fn fixed(&self) -> Vec3<L> {
        (self.params.point - self.hero).flush()
    }

    /// The mount of a dolly that is at `sample`, in the lanes that have a rail.
    #[inline(always)]
    pub fn mount(&self, sample: &Sample<L>) -> Mount<L> {
        let (mut position, gimbal) = (sample.seen_from(self.hero), &self.angles.gimbal);
        if !self.params.on_rail.all() {
            position = self.params.on_rail.select(position, self.fixed());
        }
        let relative = self.angles.rail_relative.any();
        let tangent = if relative { gimbal.inward(sample.velocity()) } else { Vec3::ZERO };
        Mount { position: gimbal.inward(position), tangent }
    }

    #[inline(never)]
    fn descend_with_angles(&self, sample: &mut Sample<L>, place: L, reach: L) -> (L, L::Mask) {
        self.descend::<true>(sample, place, reach)
    }

    /// The best step within `reach` from `place`, where `sample` is, and the lanes whose boom is
    /// outside its limits.
    ///
    /// Only a step that lowers the cost is taken, so a still target brings the dolly to rest.
    /// Where no lane minds the angles, `ANGLES` changes nothing but the time that it takes.
    #[inline(always)]
    fn descend<const ANGLES: bool>(
        &self,
        sample: &mut Sample<L>,
        place: L,
        reach: L,
    ) -> (L, L::Mask) {
        let dot = |a: Vec3<L>, b: Vec3<L>| if ANGLES { a.dot(b) } else { a.x * b.x };
        let here = self.measure::<ANGLES>(sample);
        let excess = self.excess::<ANGLES>(here);
        let cost = dot(excess, excess);
        let outside = self.params.on_rail & cost.greater(MET);
        if !outside.any() {
            return (L::ZERO, outside);
        }

        // Gauss-Newton lands on the edge of the limits, if they can be met.
        let boom = (self.boom_target - sample.seen_from(self.hero)).map(L::abs);
        let nudge = (boom.xy().largest().max(boom.z) * 1e-3).max(1e-4);
        let change = (self.measure::<ANGLES>(&sample.ahead(nudge)) - here) * (L::ONE / nudge);
        let slope = change.zip(excess, |change, excess| change.flush().keep(!excess.equals(0.0)));
        let gradient = dot(excess, slope);
        let wanted = (-gradient / dot(slope, slope).max(1e-12)).clamp(-reach, reach);
        let mut step = (self.rails.stopped(place + wanted) - place).flush();

        let (mut best, mut least, mut searching) = (L::ZERO, cost, outside & !step.equals(0.0));
        for _ in 0..PROBES {
            if !searching.any() {
                break;
            }
            self.rails.seek(sample, place + step);
            let left = self.excess::<ANGLES>(self.measure::<ANGLES>(sample));
            let tried = dot(left, left);
            (best, least) = (searching & tried.less(least)).select((step, tried), (best, least));
            searching &= tried.greater(MET);
            if !searching.any() {
                break;
            }
            // Where the limits cannot be met it overshoots, so go to the bottom of a parabola
            // through the costs.
            let fall = -(gradient * step);
            let share = (fall / (tried - cost + (fall + fall)).max(1e-12)).flush();
            step = (place + step * share.min(1.0)) - place;
            searching &= share.less(0.8) & step.abs().greater(nudge * 0.1);
        }
        (best, outside)
    }

    /// The boom's length, yaw and pitch from a place, all in metres.
    #[inline(always)]
    fn measure<const ANGLES: bool>(&self, sample: &Sample<L>) -> Vec3<L> {
        let boom = self.boom_target - sample.seen_from(self.hero);
        let minds = self.params.minds_angles;
        if !(ANGLES && minds.any()) {
            return vec3(boom.length(), L::ZERO, L::ZERO);
        }
        let angles = self.angles.deviation(boom, sample.velocity()) * L::splat(METRES_PER_RADIAN);
        vec3(boom.length(), angles.x.keep(minds), angles.y.keep(minds))
    }

    /// How far each measure is outside its limits.
    #[inline(always)]
    fn excess<const ANGLES: bool>(&self, measure: Vec3<L>) -> Vec3<L> {
        let beyond = |angle: L, limit: &AxisLimit<L>| {
            let limit = limit.radians * METRES_PER_RADIAN;
            if ANGLES { (angle - angle.clamp(-limit, limit)).flush() } else { L::ZERO }
        };
        let length = (measure.x - self.params.boom_length.clamp(measure.x)).flush();
        vec3(length, beyond(measure.y, &self.angles.yaw), beyond(measure.z, &self.angles.pitch))
    }
}
