//! The creatures that a camera remembers: who is in which slot, faded how far and damped to where.

use super::Sphere;
use super::creatures::{Creature, Creatures};
use super::slacks::Slacks;
use crate::lane::{Bits, Lane, Mask, Record, detached, lanes};
use crate::math::{Interval, Vec3};

/// A creature this near its inner sphere, in metres, is inside it. That lets it come to rest.
const REST_TOLERANCE: f32 = 1e-3;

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
pub(crate) struct Smoothing<'a, const N: usize, L: Lane> {
    /// The share of a fade that goes by.
    pub fade: L,
    /// The radii of the inner and the outer sphere.
    pub slack: Interval<L>,
    /// Those of the creatures that have their own.
    pub slacks: &'a Slacks<N, L>,
    /// The share of a small excess over the inner sphere that goes.
    pub gain: L,
}

impl<const N: usize, L: Lane> Roster<N, L> {
    /// Fades the listed creatures in and the others out. It gives the lanes in which a creature
    /// found no slot.
    #[inline(always)]
    pub fn advance(
        &mut self,
        creatures: &Creatures<N, L>,
        smoothing: &Smoothing<'_, N, L>,
    ) -> L::Mask {
        // A list that keeps its order has each creature in the slot of the same index.
        let (mut astray, listed) = (L::Mask::NONE, creatures.listed());
        for ((member, creature), listed) in self.members.iter().zip(creatures.places()).zip(listed)
        {
            astray |= (listed ^ member.is_occupied()) | (listed & !member.id.same(creature.id));
        }
        if astray.any() {
            return self.rearrange(creatures, smoothing);
        }
        self.follow(creatures.places(), &listed, smoothing);
        L::Mask::NONE
    }

    /// One past the last slot that any lane uses.
    #[inline(always)]
    pub fn used(&self) -> usize {
        self.members
            .iter()
            .rposition(|member| member.is_occupied().any())
            .map_or(0, |last| last + 1)
    }

    /// Each member follows the creature of the same index where that is `listed`, and fades out
    /// where it is not.
    #[inline(never)]
    fn follow(
        &mut self,
        creatures: &[Creature<L>; N],
        listed: &[L::Mask; N],
        smoothing: &Smoothing<'_, N, L>,
    ) {
        // In short passes, the square roots and the divisions of several members overlap.
        let (used, mut pulls) = (self.used(), [(L::ZERO, L::Mask::NONE); N]);
        let pulls = pulls.get_mut(..used).unwrap_or_default();
        for ((member, creature), (length, _)) in self.members.iter().zip(creatures).zip(&mut *pulls)
        {
            *length = (creature.sphere.center - member.sphere.center).length();
        }
        if smoothing.slacks.is_empty().all() {
            pulls.iter_mut().for_each(|pull| *pull = smoothing.kept(smoothing.slack, pull.0));
        } else {
            for (member, pull) in self.members.iter().zip(&mut *pulls) {
                *pull = smoothing.kept(smoothing.slacks.of(member.id, smoothing.slack), pull.0);
            }
        }
        let slots = self.members.iter_mut().zip(creatures).zip(listed);
        for (((member, creature), &listed), &mut (kept, pulled)) in slots.zip(pulls) {
            let (center, goal) = (member.sphere.center, creature.sphere.center);
            let center = pulled.select((goal - (goal - center) * kept).flush(), center);
            let followed = Member::new(creature, center, member.presence + smoothing.fade);
            if listed.all() {
                *member = followed;
            } else {
                let presence = (member.presence - smoothing.fade).max(0.0).flush();
                *member = listed.select(followed, Member { presence, ..detached(member) });
            }
        }
    }

    /// As [`advance`](Self::advance), for a list in any order, with newcomers and leavers.
    #[inline(never)]
    fn rearrange(
        &mut self,
        creatures: &Creatures<N, L>,
        smoothing: &Smoothing<'_, N, L>,
    ) -> L::Mask {
        let (mut by_slot, mut listed) = ([Creature::ZEROED; N], [L::Mask::NONE; N]);
        let mut placed = [L::Mask::NONE; N];
        for ((member, slot), listed) in self.members.iter().zip(&mut by_slot).zip(&mut listed) {
            let occupied = member.is_occupied();
            if !occupied.any() {
                continue;
            }
            let (mut found, mut seen) = (Creature::ZEROED, L::Mask::NONE);
            for ((creature, present), placed) in creatures.iter().zip(&mut placed) {
                let same = occupied & present & member.id.same(creature.id);
                found = (same & !seen).select(*creature, found);
                seen |= same;
                *placed |= same;
            }
            (*slot, *listed) = (found, seen);
        }
        self.follow(&by_slot, &listed, smoothing);

        let mut full = L::Mask::NONE;
        for ((creature, present), placed) in creatures.iter().zip(placed) {
            if (present & !placed).any() {
                let newcomer = Member::new(creature, creature.sphere.center, smoothing.fade);
                full |= self.admit(newcomer, present & !placed);
            }
        }
        full
    }

    /// Adds `delta` to every position.
    pub fn shift(&mut self, delta: Vec3<L>) {
        for member in &mut self.members {
            let moved = (member.sphere.center + delta).flush();
            member.sphere.center = member.is_occupied().select(moved, member.sphere.center);
        }
    }

    /// Gives a newcomer the first free slot, and gives the lanes that had none.
    #[inline(always)]
    fn admit(&mut self, newcomer: Member<L>, mut waiting: L::Mask) -> L::Mask {
        for member in &self.members {
            waiting &= !(member.is_occupied() & member.id.same(newcomer.id));
        }
        for member in &mut self.members {
            let free = waiting & !member.is_occupied();
            if free.any() {
                *member = (free & newcomer.is_occupied()).select(newcomer, detached(member));
                waiting &= !free;
            }
        }
        waiting
    }
}

impl<L: Lane> Member<L> {
    #[inline(always)]
    pub fn is_occupied(&self) -> L::Mask {
        self.presence.greater(0.0)
    }

    #[inline(always)]
    fn new(creature: &Creature<L>, center: Vec3<L>, presence: L) -> Self {
        Self {
            id: creature.id,
            sphere: Sphere::new(center, creature.sphere.radius),
            weight: creature.weight,
            priority: creature.priority.to_float(),
            presence: presence.min(1.0),
        }
    }
}

impl<const N: usize, L: Lane> Smoothing<'_, N, L> {
    /// The share of a member's `distance` from its creature that is left after the step, and the
    /// lanes in which it moves at all.
    ///
    /// The excess `e` over the inner sphere shrinks at a rate of `e (1 + STIFFENING e / band)`.
    /// That has an exact solution, so the frame rate does not matter.
    #[inline(always)]
    fn kept(&self, slack: Interval<L>, distance: L) -> (L, L::Mask) {
        let inner = slack.min;
        let (excess, band) = (distance - inner, (slack.max - inner).max(1e-6));
        let divisor = band + excess * (self.gain * STIFFENING);
        let left = (excess * (L::ONE - self.gain)).min(divisor) * band;
        let kept = (inner * divisor + left) / (divisor * distance).max(1e-12);
        (kept, excess.greater(REST_TOLERANCE) & self.gain.greater(0.0))
    }
}
