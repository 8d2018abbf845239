//! The logical targets of one frame, and the boom target. Positions are relative to the hero.

use super::Sphere;
use super::roster::{Member, Roster};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, MIN_LENGTH_SQUARED, Vec3, smoothstep};

lanes! {
    /// How a camera weighs its targets.
    pub(crate) struct Weighting<L> {
        pub hero_radius: L,
        pub hero_weight: L,
        pub hero_priority: L,
        /// The square of the distance up to which a creature has full influence.
        near_squared: L,
        /// The distance at which a creature has no influence.
        far: L,
        /// One over the distance across which its influence falls.
        falloff_rate: L,
    }
}

impl Weighting {
    pub fn new(hero_radius: f32, hero_weight: f32, hero_priority: f32, falloff: Interval) -> Self {
        let falloff_rate = 1.0 / Lane::max(falloff.max - falloff.min, 1e-6);
        let (near_squared, far) = (falloff.min * falloff.min, falloff.max);
        Self { hero_radius, hero_weight, hero_priority, near_squared, far, falloff_rate }
    }
}

/// The priority of a free slot, which is visited only because another lane uses it. It is under
/// every real priority, so that it changes nothing.
const UNRANKED: f32 = -1.0;

/// A creature, tweened from the hero by its influence. A free slot coincides with the hero.
#[derive(Clone, Copy)]
pub(crate) struct LogicalTarget<L: Lane> {
    pub sphere: Sphere<L>,
    pub priority: L,
}

pub(crate) struct LogicalTargets<const N: usize, L: Lane> {
    /// A target for each slot, up to the last that any lane uses.
    creatures: heapless::Vec<LogicalTarget<L>, N>,
    pub hero_radius: L,
    /// The weighted average of the hero and the creatures.
    pub boom_target: Vec3<L>,
    /// No target's centre is farther than this from the hero.
    pub radius: L,
    /// No creature's priority is higher than this.
    pub top_priority: L,
}

impl<const N: usize, L: Lane> LogicalTargets<N, L> {
    /// The hero alone.
    #[inline(always)]
    pub fn new(weighting: &Weighting<L>) -> Self {
        let (creatures, hero_radius) = (heapless::Vec::new(), weighting.hero_radius);
        Self {
            creatures,
            hero_radius,
            boom_target: Vec3::ZERO,
            radius: L::ZERO,
            top_priority: L::from(UNRANKED),
        }
    }

    /// Takes in the roster's members. It works in place, as `Self` is too large to copy.
    #[inline(always)]
    pub fn include(&mut self, roster: &Roster<N, L>, hero: Vec3<L>, weighting: &Weighting<L>) {
        let Weighting { hero_radius, hero_weight, near_squared, far, falloff_rate, .. } =
            *weighting;
        let (mut sum, mut total, mut radius_squared) = (Vec3::ZERO, hero_weight, L::ZERO);
        let mut top_priority = L::from(UNRANKED);
        for member in roster.members.iter().take(roster.used()) {
            let offset = member.sphere.center - hero;
            let mut squared = offset.length_squared();
            let near = squared.less(near_squared);
            let (mut center, mut growth) = (offset, member.sphere.radius - hero_radius);
            let Member { mut weight, mut priority, .. } = *member;
            if !(near & member.presence.at_least(1.0)).all() {
                let falloff = smoothstep(((far - squared.sqrt()) * falloff_rate).clamp(0.0, 1.0));
                let influence =
                    (near.select(L::ONE, falloff) * smoothstep(member.presence)).flush();
                (center, growth) = (center * influence, growth * influence);
                (weight, squared) = (weight * influence, squared * influence * influence);
                priority = member.is_occupied().select(priority, L::from(UNRANKED));
            }
            let (center, size) = (center.flush(), hero_radius + growth);
            // There is a place for each slot.
            _ = self.creatures.push(LogicalTarget { sphere: Sphere::new(center, size), priority });
            top_priority = top_priority.max(priority);
            sum += center * member.weight;
            total += weight;
            radius_squared = radius_squared.max(squared);
        }
        self.top_priority = top_priority;
        (self.boom_target, self.radius) =
            ((sum * (L::ONE / total)).flush(), radius_squared.max(MIN_LENGTH_SQUARED).sqrt());
    }

    /// In some `lanes`, leaves one target in place of all: the boom target, which becomes the
    /// origin. It gives how far the origin moves.
    #[inline(never)]
    pub fn merge(&mut self, lanes: L::Mask) -> Vec3<L> {
        let free = (Sphere::new(Vec3::ZERO, self.hero_radius), L::from(UNRANKED));
        for LogicalTarget { sphere, priority } in &mut self.creatures {
            (*sphere, *priority) = lanes.select(free, (*sphere, *priority));
        }
        if lanes.all() {
            self.creatures.clear();
        }
        let average = lanes.select(self.boom_target, Vec3::ZERO);
        self.boom_target = lanes.select(Vec3::ZERO, self.boom_target);
        self.radius = lanes.select(L::splat(MIN_LENGTH_SQUARED).sqrt(), self.radius);
        average
    }

    /// Takes every position to other axes.
    #[inline(always)]
    pub fn turn(&mut self, turned: impl Fn(Vec3<L>) -> Vec3<L>) {
        self.boom_target = turned(self.boom_target);
        for creature in &mut self.creatures {
            creature.sphere.center = turned(creature.sphere.center);
        }
    }

    #[inline(always)]
    pub fn creatures(&self) -> &[LogicalTarget<L>] {
        &self.creatures
    }
}
