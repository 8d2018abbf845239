//! The shape of a list of fixed capacity that has a length in each lane.

/// Declares a list of up to `N` items, as a record.
macro_rules! set {
    ($(#[$doc:meta])* pub struct $name:ident of $item:ident) => {
        $crate::lane::lanes! {
            $(#[$doc])*
            #[repr(C)]
            pub struct $name<const N: usize, L> {
                items: [$item<L>; N],
                count: L::Bits,
            }
            refine $name::refined;
        }

        impl<const N: usize> $name<N> {
            /// An empty set.
            pub const fn new() -> Self {
                <Self as $crate::lane::Record<f32>>::ZEROED
            }

            /// Adds an item. A full set hands it back.
            #[inline]
            pub fn push(&mut self, item: $item) -> Result<(), $item> {
                *self.items.get_mut(self.count as usize).ok_or(item)? = item;
                self.count += 1;
                Ok(())
            }

            /// The items, in the order that they were added.
            #[inline]
            pub fn as_slice(&self) -> &[$item] {
                self.items.get(..self.count as usize).unwrap_or_default()
            }

            fn holding(items: &[$item]) -> Self {
                let mut set = Self { count: items.len() as u32, ..Self::new() };
                set.items.iter_mut().zip(items).for_each(|(place, item)| *place = *item);
                set
            }
        }

        impl<const N: usize, L: Lane> $name<N, L> {
            /// Whether the set is empty.
            #[inline(always)]
            pub fn is_empty(&self) -> L::Mask {
                self.count.is(0)
            }

            /// Each place that any lane uses, with the lanes that do.
            #[inline(always)]
            pub fn iter(&self) -> impl Iterator<Item = (&$item<L>, L::Mask)> {
                self.first(L::splat(N as f32))
            }

            /// As [`iter`](Self::iter), for no more than `count` items.
            #[inline(always)]
            pub(crate) fn first(&self, count: L) -> impl Iterator<Item = (&$item<L>, L::Mask)> {
                let count = count.min(self.count.to_float());
                let places = self.items.iter().enumerate();
                places
                    .map(move |(index, item)| (item, count.greater(index as f32)))
                    .take_while(|(_, present)| present.any())
            }

            #[inline(always)]
            fn refined(self, valid: &mut L::Mask) -> Self {
                let count = self.count.to_float();
                *valid &= count.at_least(0.0) & count.at_most(N as f32);
                self
            }
        }

        impl<const N: usize> Default for $name<N> {
            fn default() -> Self {
                Self::new()
            }
        }

        /// More than `N` items is a compile error.
        impl<const N: usize, const M: usize> From<[$item; M]> for $name<N> {
            fn from(items: [$item; M]) -> Self {
                const { assert!(M <= N, "there are more items than the set can hold") };
                Self::holding(&items)
            }
        }

        impl<const N: usize> TryFrom<&[$item]> for $name<N> {
            type Error = $crate::error::Error;

            fn try_from(items: &[$item]) -> Result<Self, Self::Error> {
                (items.len() <= N).then(|| Self::holding(items)).ok_or(Self::Error::Full)
            }
        }

        impl<const N: usize> From<&heapless::Vec<$item, N>> for $name<N> {
            fn from(items: &heapless::Vec<$item, N>) -> Self {
                Self::holding(items)
            }
        }
    };
}
pub(super) use set;
