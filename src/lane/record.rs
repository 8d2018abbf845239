//! Structs of lanes: how they are packed, blended, stored and checked.

use super::{Lane, Mask};

/// A struct whose fields hold one value for each lane. Implement it only through
/// [`record!`](crate::record): its hidden methods may change in any version.
pub trait Record<L: Lane>: Copy + Send + Sync + 'static {
    /// The same struct for one camera.
    type Single: Copy + Send + Sync + 'static;

    /// The number of 32-bit words that one camera takes.
    const WORDS: usize;
    /// Every word zero. This need not be a valid value.
    const ZEROED: Self;

    /// The same value in every lane.
    fn splat(value: Self::Single) -> Self;
    /// The value in one lane. The index wraps at the width.
    fn lane(&self, index: usize) -> Self::Single;
    /// Replaces the value in one lane. The index wraps at the width.
    fn set_lane(&mut self, index: usize, value: Self::Single);

    #[doc(hidden)]
    fn blend(mask: L::Mask, chosen: Self, otherwise: Self) -> Self;

    /// Packs a field of each item. Lanes past the end of `items` are zero.
    #[doc(hidden)]
    #[inline(always)]
    fn gather<T>(items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) -> Self {
        let mut packed = Self::ZEROED;
        for (index, item) in items.iter().take(L::WIDTH).enumerate() {
            packed.set_lane(index, *field(item));
        }
        packed
    }

    /// Unpacks into a field of each item.
    #[doc(hidden)]
    #[inline(always)]
    fn scatter<T>(&self, items: &mut [T], field: impl Fn(&mut T) -> &mut Self::Single + Copy) {
        for (index, item) in items.iter_mut().take(L::WIDTH).enumerate() {
            *field(item) = self.lane(index);
        }
    }

    /// Builds a value from its words, in field order.
    #[doc(hidden)]
    fn from_words(next: &mut impl FnMut() -> L::Bits) -> Self;

    /// Visits the words in field order.
    #[doc(hidden)]
    fn words(&self, visit: &mut impl FnMut(L::Bits));

    /// Snaps tiny numbers to zero, and clears `valid` in lanes that hold a magnitude over
    /// `limit`, a NaN, or a value that the type forbids.
    #[doc(hidden)]
    fn cleaned(self, limit: f32, valid: &mut L::Mask) -> Self;
}

/// Declares a struct that is generic over the lane `L`, and implements [`Record`] for it.
///
/// Fields may be `L`, `L::Mask`, `L::Bits`, other records, and arrays of these. Left out, `L` is
/// `f32`. The struct is `Clone`, `Copy`, `Debug` and `PartialEq`.
///
/// ```
/// use viewrig::{Vec3, record};
///
/// record! {
///     /// What a chase camera remembers.
///     pub struct ChaseState<L> {
///         eye: Vec3<L>,
///         speed: L,
///     }
/// }
/// ```
#[macro_export]
macro_rules! record {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident<$(const $count:ident: usize,)? L> {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $kind:ty),+ $(,)?
        }
        $(refine $refine:path;)?
        $(rows $to_row:path, $from_row:path;)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $name<$(const $count: usize,)? L: $crate::lane::Lane = f32> {
            $($(#[$field_attribute])* $field_visibility $field: $kind),+
        }

        impl<$(const $count: usize,)? L: $crate::lane::Lane> $crate::lane::Record<L>
            for $name<$($count,)? L>
        {
            type Single = $name<$($count,)? f32>;

            const WORDS: usize = 0 $(+ <$kind as $crate::lane::Record<L>>::WORDS)+;
            const ZEROED: Self = Self { $($field: <$kind as $crate::lane::Record<L>>::ZEROED),+ };

            #[inline(always)]
            fn splat(value: Self::Single) -> Self {
                Self { $($field: <$kind as $crate::lane::Record<L>>::splat(value.$field)),+ }
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> Self::Single {
                $name { $($field: $crate::lane::Record::<L>::lane(&self.$field, index)),+ }
            }

            #[inline(always)]
            fn set_lane(&mut self, index: usize, value: Self::Single) {
                $($crate::lane::Record::<L>::set_lane(&mut self.$field, index, value.$field);)+
            }

            #[inline(always)]
            fn blend(mask: L::Mask, chosen: Self, otherwise: Self) -> Self {
                Self {
                    $($field: $crate::lane::Record::<L>::blend(mask, chosen.$field, otherwise.$field)),+
                }
            }

            $crate::record!(@pack [$($to_row, $from_row)?] $($field: $kind),+);

            #[inline(always)]
            fn from_words(next: &mut impl FnMut() -> L::Bits) -> Self {
                Self { $($field: $crate::lane::Record::<L>::from_words(next)),+ }
            }

            #[inline(always)]
            fn words(&self, visit: &mut impl FnMut(L::Bits)) {
                $($crate::lane::Record::<L>::words(&self.$field, visit);)+
            }

            #[inline(always)]
            fn cleaned(self, limit: f32, valid: &mut L::Mask) -> Self {
                let cleaned = Self {
                    $($field: $crate::lane::Record::<L>::cleaned(self.$field, limit, valid)),+
                };
                $(let cleaned = $refine(cleaned, valid);)?
                cleaned
            }
        }
    };
    (@pack [] $($field:ident: $kind:ty),+) => {
        #[inline(always)]
        fn gather<T>(items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) -> Self {
            Self {
                $($field: <$kind as $crate::lane::Record<L>>::gather(items, move |item| {
                    &field(item).$field
                })),+
            }
        }

        #[inline(always)]
        fn scatter<T>(&self, items: &mut [T], field: impl Fn(&mut T) -> &mut Self::Single + Copy) {
            $(<$kind as $crate::lane::Record<L>>::scatter(&self.$field, items, move |item| {
                &mut field(item).$field
            });)+
        }
    };
    // Structs of up to four numbers are packed with transposes.
    (@pack [$to_row:path, $from_row:path] $($field:ident: $kind:ty),+) => {
        #[inline(always)]
        fn gather<T>(items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) -> Self {
            $from_row(L::from_rows(|index| {
                items.get(index).map_or([0.0; 4], |item| $to_row(*field(item)))
            }))
        }

        #[inline(always)]
        fn scatter<T>(&self, items: &mut [T], field: impl Fn(&mut T) -> &mut Self::Single + Copy) {
            L::to_rows($to_row(*self), |index, row| {
                if let Some(item) = items.get_mut(index) {
                    *field(item) = $from_row(row);
                }
            });
        }
    };
}

/// [`record!`] with this crate's optional derives, which an exported macro cannot name.
macro_rules! lanes {
    ($($definition:tt)*) => {
        $crate::record! {
            #[cfg_attr(feature = "defmt", derive(defmt::Format))]
            $($definition)*
        }
    };
}
pub(crate) use lanes;

impl<L: Lane, R: Record<L>, const N: usize> Record<L> for [R; N] {
    type Single = [R::Single; N];

    const WORDS: usize = N * R::WORDS;
    const ZEROED: Self = [R::ZEROED; N];

    #[inline(always)]
    fn splat(value: Self::Single) -> Self {
        value.map(R::splat)
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Self::Single {
        self.each_ref().map(|element| element.lane(index))
    }

    #[inline(always)]
    fn set_lane(&mut self, index: usize, value: Self::Single) {
        for (element, value) in self.iter_mut().zip(&value) {
            element.set_lane(index, *value);
        }
    }

    #[inline(always)]
    fn blend(mask: L::Mask, mut chosen: Self, otherwise: Self) -> Self {
        for (chosen, otherwise) in chosen.iter_mut().zip(&otherwise) {
            *chosen = mask.select(*chosen, *otherwise);
        }
        chosen
    }

    #[inline(always)]
    fn gather<T>(items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) -> Self {
        let mut packed = Self::ZEROED;
        for (index, element) in packed.iter_mut().enumerate() {
            *element = R::gather(items, move |item| &field(item)[index]);
        }
        packed
    }

    #[inline(always)]
    fn from_words(next: &mut impl FnMut() -> L::Bits) -> Self {
        let mut record = Self::ZEROED;
        for element in &mut record {
            *element = R::from_words(next);
        }
        record
    }

    #[inline(always)]
    fn words(&self, visit: &mut impl FnMut(L::Bits)) {
        for element in self {
            element.words(visit);
        }
    }

    #[inline(always)]
    fn cleaned(mut self, limit: f32, valid: &mut L::Mask) -> Self {
        for element in &mut self {
            *element = element.cleaned(limit, valid);
        }
        self
    }
}

macro_rules! tuple_record {
    ($($element:ident $index:tt),+) => {
        impl<L: Lane, $($element: Record<L>),+> Record<L> for ($($element,)+) {
            type Single = ($($element::Single,)+);

            const WORDS: usize = 0 $(+ $element::WORDS)+;
            const ZEROED: Self = ($($element::ZEROED,)+);

            #[inline(always)]
            fn splat(value: Self::Single) -> Self {
                ($($element::splat(value.$index),)+)
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> Self::Single {
                ($(self.$index.lane(index),)+)
            }

            #[inline(always)]
            fn set_lane(&mut self, index: usize, value: Self::Single) {
                $(self.$index.set_lane(index, value.$index);)+
            }

            #[inline(always)]
            fn blend(mask: L::Mask, chosen: Self, otherwise: Self) -> Self {
                ($(mask.select(chosen.$index, otherwise.$index),)+)
            }

            #[inline(always)]
            fn from_words(next: &mut impl FnMut() -> L::Bits) -> Self {
                ($($element::from_words(next),)+)
            }

            #[inline(always)]
            fn words(&self, visit: &mut impl FnMut(L::Bits)) {
                $(self.$index.words(visit);)+
            }

            #[inline(always)]
            fn cleaned(self, limit: f32, valid: &mut L::Mask) -> Self {
                ($(self.$index.cleaned(limit, valid),)+)
            }
        }
    };
}

tuple_record!(A 0, B 1);
tuple_record!(A 0, B 1, C 2);
tuple_record!(A 0, B 1, C 2, D 3);
tuple_record!(A 0, B 1, C 2, D 3, E 4);
tuple_record!(A 0, B 1, C 2, D 3, E 4, F 5);

/// The word and range methods of [`Record`], which every width of a primitive shares.
macro_rules! primitive_words {
    (number $lane:ty) => {
        const WORDS: usize = 1;

        #[inline(always)]
        fn from_words(next: &mut impl FnMut() -> <$lane as Lane>::Bits) -> Self {
            Lane::from_bits(next())
        }

        #[inline(always)]
        fn words(&self, visit: &mut impl FnMut(<$lane as Lane>::Bits)) {
            visit(Lane::to_bits(*self));
        }

        #[inline(always)]
        fn cleaned(self, limit: f32, valid: &mut <$lane as Lane>::Mask) -> Self {
            *valid &= Lane::abs(self).at_most(limit);
            self.flush()
        }
    };
    (bits $lane:ty) => {
        const WORDS: usize = 1;

        #[inline(always)]
        fn from_words(next: &mut impl FnMut() -> Self) -> Self {
            next()
        }

        #[inline(always)]
        fn words(&self, visit: &mut impl FnMut(Self)) {
            visit(*self);
        }

        #[inline(always)]
        fn cleaned(self, _: f32, _: &mut <$lane as Lane>::Mask) -> Self {
            self
        }
    };
    (mask $lane:ty) => {
        const WORDS: usize = 1;

        #[inline(always)]
        fn from_words(next: &mut impl FnMut() -> <$lane as Lane>::Bits) -> Self {
            !next().is(0)
        }

        #[inline(always)]
        fn words(&self, visit: &mut impl FnMut(<$lane as Lane>::Bits)) {
            visit(self.select(Record::<$lane>::splat(1), Record::<$lane>::ZEROED));
        }

        #[inline(always)]
        fn cleaned(self, _: f32, _: &mut Self) -> Self {
            self
        }
    };
}
pub(super) use primitive_words;
