//! The targets that a game lists on each frame, besides the hero.

use super::Sphere;
use super::set::set;
use crate::lane::{Bits, Lane, Mask, lanes};
use crate::limits::MAX_COORDINATE;

lanes! {
    /// Something to show along with the hero. Its id tells it from the others between frames.
    #[repr(C)]
    pub struct Creature<L> {
        pub(super) sphere: Sphere<L>,
        pub(super) role: Role<L>,
    }
}

lanes! {
    #[repr(C)]
    pub(super) struct Role<L> {
        pub weight: L,
        pub priority: L::Bits,
        pub id: L::Bits,
    }
    refine Role::refined;
    rows Role::to_row, Role::from_row;
}

impl Creature {
    /// A creature of weight 1 and priority 0. Any number can be an id.
    pub const fn new(id: u32, sphere: Sphere) -> Self {
        Self { sphere, role: Role { weight: 1.0, priority: 0, id } }
    }

    /// Sets how hard it draws the boom target, from 0 to 1e6. It is framed at any weight.
    #[must_use]
    pub const fn weight(mut self, weight: f32) -> Self {
        self.role.weight = weight;
        self
    }

    /// Sets its priority, up to 1,000,000. Where not all fit, the lowest leave the frame first.
    #[must_use]
    pub const fn priority(mut self, priority: u32) -> Self {
        self.role.priority = priority;
        self
    }

    /// The id that it was made with.
    pub const fn id(&self) -> u32 {
        self.role.id
    }

    /// Where it is.
    pub const fn sphere(&self) -> Sphere {
        self.sphere
    }
}

impl<L: Lane> Role<L> {
    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        let priority = self.priority.to_float();
        *valid &= self.weight.min(priority).at_least(0.0) & priority.at_most(MAX_COORDINATE);
        self
    }

    #[inline(always)]
    fn to_row(self) -> [L; 4] {
        [self.weight, L::from_bits(self.priority), L::from_bits(self.id), L::ZERO]
    }

    #[inline(always)]
    fn from_row([weight, priority, id, _]: [L; 4]) -> Self {
        Self { weight, priority: priority.to_bits(), id: id.to_bits() }
    }
}

set! {
    /// Up to `N` creatures, in any order. Of two with one id, the first counts.
    pub struct Creatures of Creature
}

impl<const N: usize, L: Lane> Creatures<N, L> {
    /// Every place, with the lanes that use it.
    #[inline(always)]
    pub(super) fn places(&self) -> impl Iterator<Item = (&Creature<L>, L::Mask)> {
        let count = self.count.to_float();
        self.items.iter().enumerate().map(move |(index, item)| (item, count.greater(index as f32)))
    }
}
