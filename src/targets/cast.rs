//! The logical targets of one frame, and the boom target. Positions are relative to the hero.

use super::roster::Roster;
use super::{Sphere, eased};
use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{Interval, Vec3};

lanes! {
    /// How a camera weighs its targets.
    pub(crate) struct Casting<L> {
        pub hero_radius: L,
        pub hero_weight: L,
        pub hero_priority: L,
        /// The distance at which a creature has no more influence.
        far: L,
        /// One over the way from there to full influence.
        falloff_rate: L,
    }
}

impl Casting {
    pub fn new(hero_radius: f32, hero_weight: f32, hero_priority: f32, falloff: Interval) -> Self {
        let falloff_rate = 1.0 / Lane::max(falloff.max - falloff.min, 1e-6);
        Self { hero_radius, hero_weight, hero_priority, far: falloff.max, falloff_rate }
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
    creatures: [Logical<L>; N],
    /// One past the last slot that any lane uses.
    used: usize,
    pub hero_radius: L,
    /// The weighted average of the hero and the creatures.
    pub boom_target: Vec3<L>,
    /// No target's centre is farther than this from the hero.
    pub radius: L,
}

impl<const N: usize, L: Lane> Cast<N, L> {
    #[inline(always)]
    pub fn new(roster: &Roster<N, L>, hero: Vec3<L>, casting: &Casting<L>) -> Self {
        let Casting { hero_radius, hero_weight, far, falloff_rate, .. } = *casting;
        let unranked = L::from(UNRANKED);
        let twin = Logical { sphere: Sphere::new(Vec3::ZERO, hero_radius), priority: unranked };
        let (mut creatures, mut used) = ([twin; N], 0);
        let (mut sum, mut total, mut radius) = (Vec3::ZEROED, hero_weight, L::ZERO);
        for (slot, (logical, member)) in creatures.iter_mut().zip(&roster.members).enumerate() {
            let held = member.is_held();
            if !held.any() {
                continue;
            }
            let offset = member.sphere.center - hero;
            let distance = offset.length();
            let falloff = eased(((far - distance) * falloff_rate).clamp(0.0, 1.0));
            let influence = (falloff * eased(member.presence)).flush();
            let center = (offset * influence).flush();
            let size = hero_radius + (member.sphere.radius - hero_radius) * influence;
            *logical = Logical {
                sphere: Sphere::new(center, size),
                priority: held.select(member.priority, unranked),
            };
            sum += center * member.weight;
            total += member.weight * influence;
            radius = radius.max(distance * influence);
            used = slot + 1;
        }
        let boom_target = (sum * (L::ONE / total)).flush();
        Self { creatures, used, hero_radius, boom_target, radius }
    }

    #[inline(always)]
    pub fn creatures(&self) -> &[Logical<L>] {
        self.creatures.get(..self.used).unwrap_or_default()
    }
}
