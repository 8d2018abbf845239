//! The shape of a list of fixed capacity that has a length in each lane.

use crate::lane::Lane;

/// For each place in turn, the lanes that use it when they have `count` items.
#[inline(always)]
pub(super) fn in_use<L: Lane>(mut count: L) -> impl Iterator<Item = L::Mask> {
    core::iter::repeat_with(move || {
        count -= L::ONE;
        count.greater(-1.0)
    })
}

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
            load $name::load_used;
            clean $name::clean_used;
        }

        impl<const N: usize, L: Lane> $crate::convert::Spatial for $name<N, L> {
            fn convert(&mut self, how: &$crate::convert::Conversion) {
                let used = self.iter().count();
                self.items.iter_mut().take(used).for_each(|item| item.convert(how));
            }
        }

        impl<const N: usize> $name<N> {
            /// An empty set.
            pub const fn new() -> Self {
                <Self as Record<f32>>::ZEROED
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
                let places = self.items.iter().zip(in_use(count.min(self.count.to_float())));
                places.take_while(|(_, present)| present.any())
            }

            /// Spare capacity costs nothing: a place that no lane uses is left as it was.
            #[inline(always)]
            fn load_used<T>(&mut self, sets: &[T], field: impl Fn(&T) -> &$name<N> + Copy) {
                self.count.load(sets, move |set| &field(set).count);
                let most = sets.iter().take(L::WIDTH).map(|set| field(set).count).max();
                let places = self.items.iter_mut().enumerate();
                for (index, item) in places.take(most.unwrap_or(0) as usize) {
                    item.load(sets, move |set| &field(set).items[index]);
                }
            }

            /// As [`load_used`](Self::load_used), where `item` packs the place of an index.
            #[cfg(feature = "capi")]
            #[inline(always)]
            pub(crate) fn fill(&mut self, count: L::Bits, item: impl Fn(usize) -> $item<L>) {
                self.count = count;
                let places = self.items.iter_mut().enumerate().zip(in_use(count.to_float()));
                for ((index, place), _) in places.take_while(|(_, present)| present.any()) {
                    *place = item(index);
                }
            }

            /// What lies past a lane's count is ignored, as C may have left anything there.
            #[inline(always)]
            fn clean_used(&mut self, limit: f32, valid: &mut L::Mask) {
                let count = self.count.to_float();
                *valid &= count.at_least(0.0) & count.at_most(N as f32);
                for (item, present) in self.items.iter_mut().zip(in_use(count)) {
                    if !present.all() {
                        if !present.any() {
                            break;
                        }
                        *item = present.select($crate::lane::detached(item), Record::ZEROED);
                    }
                    let mut good = L::Mask::ALL;
                    item.clean(limit, &mut good);
                    *valid &= good;
                }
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
