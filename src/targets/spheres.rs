//! A group of spheres to keep in view.

use crate::lane::{Bits, Lane, Mask, lanes};
use crate::math::{Vec3, vec3};

lanes! {
    /// The bounds of something to show.
    #[derive(Default)]
    #[repr(C)]
    pub struct Sphere<L> {
        /// In metres.
        pub center: Vec3<L>,
        /// In metres; 0 for a point, and never negative.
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

lanes! {
    /// Up to `N` spheres.
    #[repr(C)]
    pub struct Spheres<const N: usize, L> {
        spheres: [Sphere<L>; N],
        count: L::Bits,
    }
    refine Spheres::refined;
}

impl<const N: usize> Spheres<N> {
    /// A set with no sphere.
    pub const fn new() -> Self {
        Self { spheres: [Sphere::new(Vec3::ZERO, 0.0); N], count: 0 }
    }

    /// Adds a sphere. A full set hands it back.
    #[inline]
    pub fn push(&mut self, sphere: Sphere) -> Result<(), Sphere> {
        *self.spheres.get_mut(self.count as usize).ok_or(sphere)? = sphere;
        self.count += 1;
        Ok(())
    }

    /// The spheres, in the order that they were added.
    #[inline]
    pub fn as_slice(&self) -> &[Sphere] {
        self.spheres.get(..self.count as usize).unwrap_or_default()
    }
}

impl<const N: usize, L: Lane> Spheres<N, L> {
    /// Whether there is no sphere.
    #[inline(always)]
    pub fn is_empty(&self) -> L::Mask {
        self.count.is(0)
    }

    /// Each place that any lane uses, with the lanes that do.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&Sphere<L>, L::Mask)> {
        self.first(L::splat(N as f32))
    }

    /// As [`iter`](Self::iter), for no more than `count` spheres.
    #[inline(always)]
    pub(crate) fn first(&self, count: L) -> impl Iterator<Item = (&Sphere<L>, L::Mask)> {
        let count = count.min(self.count.to_float());
        let places = self.spheres.iter().enumerate();
        places
            .map(move |(index, sphere)| (sphere, count.greater(index as f32)))
            .take_while(|(_, present)| present.any())
    }

    #[inline(always)]
    fn refined(self, valid: &mut L::Mask) -> Self {
        let count = self.count.to_float();
        *valid &= count.at_least(0.0) & count.at_most(N as f32);
        self
    }
}

impl<const N: usize> Default for Spheres<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// More than `N` is a compile error.
impl<const N: usize, const M: usize> From<[Sphere; M]> for Spheres<N> {
    fn from(spheres: [Sphere; M]) -> Self {
        const { assert!(M <= N, "there are more spheres than the set can hold") };
        let mut set = Self { count: M as u32, ..Self::new() };
        set.spheres.iter_mut().zip(spheres).for_each(|(place, sphere)| *place = sphere);
        set
    }
}

impl<const N: usize> From<&heapless::Vec<Sphere, N>> for Spheres<N> {
    fn from(spheres: &heapless::Vec<Sphere, N>) -> Self {
        let mut set = Self { count: spheres.len() as u32, ..Self::new() };
        set.spheres.iter_mut().zip(spheres).for_each(|(place, sphere)| *place = *sphere);
        set
    }
}
