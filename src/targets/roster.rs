//! The creatures that a camera remembers: who is in which slot, faded how far and damped to where.

use super::Sphere;
use super::creatures::{Creature, Creatures};
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Interval, Vec3};

/// A creature this near its inner sphere, in metres, is inside it. That lets it come to rest.
const SNUG: f32 = 1e-3;

/// At the outer sphere, the pull is this much stronger again than at the inner one.
const STIFFENING: f32 = 3.0;

lanes! {
    /// A slot. It is free when its presence is 0.
    pub(crate) struct Member<L> {
        id: L::Bits,
        /// The damped sphere.
        pub sphere: Sphere<L>,
        pub weight: L,
        pub priority: L,
        /// The fade's timer, from 0 to 1.
        pub presence: L,
    }
}

lanes! {
    pub(crate) struct Roster<const N: usize, L> {
        pub members: [Member<L>; N],
    }
}

/// What one step does to every member.
pub(crate) struct Pace<L: Lane> {
    /// The share of a fade that goes by.
    pub fade: L,
    /// The radii of the inner and the outer sphere.
    pub slack: Interval<L>,
    /// The share of a small excess over the inner sphere that goes.
    pub gain: L,
}

impl<const N: usize, L: Lane> Roster<N, L> {
    /// Fades the listed creatures in and the others out. `locate` takes a listed position to the
    /// roster's space. It gives the lanes in which a creature found no slot.
    #[inline(always)]
    pub fn advance(
        &mut self,
        creatures: &Creatures<N, L>,
        pace: &Pace<L>,
        locate: impl Fn(Vec3<L>) -> Vec3<L>,
    ) -> L::Mask {
        // A list that keeps its order has each creature in the slot of the same index.
        let mut aligned = L::Mask::ALL;
        for (member, (creature, listed)) in self.members.iter().zip(creatures.places()) {
            let held = member.is_held();
            aligned &= listed.select(held & member.id.same(creature.role.id), !held);
        }
        if aligned.all() {
            for (member, (creature, listed)) in self.members.iter_mut().zip(creatures.iter()) {
                member.follow(creature, listed, pace, &locate);
            }
            return L::Mask::NONE;
        }

        let mut placed = [L::Mask::NONE; N];
        for member in &mut self.members {
            let held = member.is_held();
            if !held.any() {
                continue;
            }
            let (mut found, mut listed) = (Creature::ZEROED, L::Mask::NONE);
            for ((creature, present), placed) in creatures.iter().zip(&mut placed) {
                let same = held & present & member.id.same(creature.role.id);
                found = (same & !listed).select(*creature, found);
                listed |= same;
                *placed |= same;
            }
            member.follow(&found, listed, pace, &locate);
        }

        let mut full = L::Mask::NONE;
        for ((creature, present), placed) in creatures.iter().zip(placed) {
            if (present & !placed).any() {
                let center = locate(creature.sphere.center);
                full |= self.admit(Member::new(creature, center, pace.fade), present & !placed);
            }
        }
        full
    }

    /// Adds `delta` to every position.
    pub fn shift(&mut self, delta: Vec3<L>) {
        for member in &mut self.members {
            let moved = (member.sphere.center + delta).flush();
            member.sphere.center = member.is_held().select(moved, member.sphere.center);
        }
    }

    /// Gives a newcomer the first free slot, and gives the lanes that had none.
    #[inline(never)]
    fn admit(&mut self, newcomer: Member<L>, mut waiting: L::Mask) -> L::Mask {
        for member in &self.members {
            waiting &= !(member.is_held() & member.id.same(newcomer.id));
        }
        for member in &mut self.members {
            let free = waiting & !member.is_held();
            *member = (free & newcomer.is_held()).select(newcomer, *member);
            waiting &= !free;
        }
        waiting
    }
}

impl<L: Lane> Member<L> {
    #[inline(always)]
    pub fn is_held(&self) -> L::Mask {
        self.presence.greater(0.0)
    }

    #[inline(always)]
    fn new(creature: &Creature<L>, center: Vec3<L>, presence: L) -> Self {
        Self {
            id: creature.role.id,
            sphere: Sphere::new(center, creature.sphere.radius),
            weight: creature.role.weight,
            priority: creature.role.priority.to_float(),
            presence: presence.min(1.0),
        }
    }

    /// Follows its creature where that is `listed`, and fades out where it is not.
    #[inline(always)]
    fn follow(
        &mut self,
        creature: &Creature<L>,
        listed: L::Mask,
        pace: &Pace<L>,
        locate: impl Fn(Vec3<L>) -> Vec3<L>,
    ) {
        let center = pace.trail(self.sphere.center, locate(creature.sphere.center));
        let followed = Self::new(creature, center, self.presence + pace.fade);
        if listed.all() {
            *self = followed;
        } else {
            let presence = (self.presence - pace.fade).max(0.0).flush();
            *self = listed.select(followed, Self { presence, ..*self });
        }
    }
}

impl<L: Lane> Pace<L> {
    /// Where the two spheres round `center` go when their joint is at `joint`.
    ///
    /// The excess `e` over the inner sphere shrinks at a rate of `e (1 + STIFFENING e / band)`.
    /// That has an exact solution, so the frame rate does not matter.
    #[inline(always)]
    fn trail(&self, center: Vec3<L>, joint: Vec3<L>) -> Vec3<L> {
        let (offset, inner) = (joint - center, self.slack.min);
        let distance = offset.length();
        let (excess, band) = (distance - inner, (self.slack.max - inner).max(1e-6));
        let divisor = band + excess * (self.gain * STIFFENING);
        let left = (excess * (L::ONE - self.gain)).min(divisor) * band;
        let kept = (inner * divisor + left) / (divisor * distance).max(1e-12);
        let pulled = excess.greater(SNUG) & self.gain.greater(0.0);
        pulled.select((joint - offset * kept).flush(), center)
    }
}
