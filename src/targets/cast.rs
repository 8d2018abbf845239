//! The logical targets of one frame, and the boom target. Positions are relative to the hero.

use super::Sphere;
use super::roster::Roster;
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, MIN_LENGTH_SQUARED, Vec3, smoothstep};

lanes! {
    /// How a camera weighs its targets.
    pub(crate) struct Casting<L> {
        pub hero_radius: L,
        pub hero_weight: L,
        pub hero_priority: L,
        /// The square of the distance up to which a creature has full influence.
        near_squared: L,
        /// The distance at which it has none.
        far: L,
        /// One over the way from there to full influence.
        falloff_rate: L,
    }
}

impl Casting {
    pub fn new(hero_radius: f32, hero_weight: f32, hero_priority: f32, falloff: Interval) -> Self {
        let falloff_rate = 1.0 / Lane::max(falloff.max - falloff.min, 1e-6);
        let (near_squared, far) = (falloff.min * falloff.min, falloff.max);
        Self { hero_radius, hero_weight, hero_priority, near_squared, far, falloff_rate }
    }
}

/// The priority of a free slot. It is under every level, as only neighbours bring such a slot up.
const UNRANKED: f32 = -1.0;

/// A creature, tweened from the hero by its influence. A free slot is the hero's twin.
#[derive(Clone, Copy)]
pub(crate) struct Logical<L: Lane> {
    pub sphere: Sphere<L>,
    pub priority: L,
}

pub(crate) struct Cast<const N: usize, L: Lane> {
    /// One for each slot, up to the last that any lane uses.
    creatures: heapless::Vec<Logical<L>, N>,
    pub hero_radius: L,
    /// The weighted average of the hero and the creatures.
    pub boom_target: Vec3<L>,
    /// No target's centre is farther than this from the hero.
    pub radius: L,
}

impl<const N: usize, L: Lane> Cast<N, L> {
    /// The hero alone.
    #[inline(always)]
    pub fn new(casting: &Casting<L>) -> Self {
        let (creatures, hero_radius) = (heapless::Vec::new(), casting.hero_radius);
        Self { creatures, hero_radius, boom_target: Vec3::ZERO, radius: L::ZERO }
    }

    /// Takes in the roster's members. It works in place, as a cast is too large to copy.
    #[inline(always)]
    pub fn include(&mut self, roster: &Roster<N, L>, hero: Vec3<L>, casting: &Casting<L>) {
        let Casting { hero_radius, hero_weight, near_squared, far, falloff_rate, .. } = *casting;
        let (mut sum, mut total, mut radius_squared) = (Vec3::ZERO, hero_weight, L::ZERO);
        for member in roster.members.iter().take(roster.used()) {
            let offset = member.sphere.center - hero;
            let squared = offset.length_squared();
            let near = squared.less(near_squared);
            let (mut influence, mut priority) = (L::ONE, member.priority);
            if !(near & member.presence.at_least(1.0)).all() {
                let falloff = smoothstep(((far - squared.sqrt()) * falloff_rate).clamp(0.0, 1.0));
                influence = (near.select(L::ONE, falloff) * smoothstep(member.presence)).flush();
                priority = member.is_held().select(priority, L::from(UNRANKED));
            }
            let center = (offset * influence).flush();
            let size = hero_radius + (member.sphere.radius - hero_radius) * influence;
            // There is a place for each slot.
            _ = self.creatures.push(Logical { sphere: Sphere::new(center, size), priority });
            sum += center * member.weight;
            total += member.weight * influence;
            radius_squared = radius_squared.max(squared * influence * influence);
        }
        (self.boom_target, self.radius) =
            ((sum * (L::ONE / total)).flush(), radius_squared.max(MIN_LENGTH_SQUARED).sqrt());
    }

    #[inline(always)]
    pub fn creatures(&self) -> &[Logical<L>] {
        &self.creatures
    }
}
