//! A group of spheres to keep in view.

use super::set::{in_use, set};
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Vec3, vec3};

lanes! {
    /// The bounds of something to show.
    #[derive(Default)]
    #[repr(C)]
    pub struct Sphere<L> {
        /// Its centre, in metres.
        pub center: Vec3<L>,
        /// Its radius, in metres: 0 for a point, and never negative.
        pub radius: L,
    }
    refine Sphere::refined;
    rows Sphere::to_row, Sphere::from_row;
}

impl<L: Lane> Sphere<L> {
    /// The sphere with this centre and radius.
    #[inline(always)]
    pub const fn new(center: Vec3<L>, radius: L) -> Self {
        Self { center, radius }
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        *valid &= self.radius.at_least(0.0);
        self
    }

    #[inline(always)]
    fn to_row(self) -> [L; 4] {
        [self.center.x, self.center.y, self.center.z, self.radius]
    }

    #[inline(always)]
    fn from_row([x, y, z, radius]: [L; 4]) -> Self {
        Self::new(vec3(x, y, z), radius)
    }
}

set! {
    /// Up to `N` spheres.
    pub struct Spheres of Sphere
}

impl<const N: usize> Spheres<N> {
    pub(crate) fn first_mut(&mut self) -> Option<&mut Sphere> {
        self.items.first_mut().filter(|_| self.count > 0)
    }
}
