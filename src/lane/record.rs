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

    /// Packs a field of each item, in place, which spares a large record a copy.
    #[doc(hidden)]
    #[inline(always)]
    fn load<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) {
        let mut packed = Self::ZEROED;
        for (index, item) in items.iter().take(L::WIDTH).enumerate() {
            packed.set_lane(index, *field(item));
        }
        *self = packed;
    }

    /// Packs a field of each item. Lanes past the end of `items` are zero.
    #[doc(hidden)]
    #[inline(always)]
    fn gather<T>(items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) -> Self {
        let mut packed = Self::ZEROED;
        packed.load(items, field);
        packed
    }

    /// Unpacks into a field of each item.
    #[doc(hidden)]
    #[inline(always)]
    fn scatter<T>(&self, items: &mut [T], field: impl Fn(&mut T) -> &mut Self::Single + Copy) {
        // A loop over the items would call `memcpy` for part of a block.
        for index in 0..L::WIDTH {
            if let Some(item) = items.get_mut(index) {
                *field(item) = self.lane(index);
            }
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
    fn clean(&mut self, limit: f32, valid: &mut L::Mask);

    /// As [`clean`](Self::clean), on a copy.
    #[doc(hidden)]
    #[inline(always)]
    fn cleaned(mut self, limit: f32, valid: &mut L::Mask) -> Self {
        self.clean(limit, valid);
        self
    }
}

/// A copy to select against, where the result is stored over the original.
///
/// LLVM would turn that into a masked store for each word, which is very slow on AMD's Zen 3.
/// So it is not told where the copy comes from.
#[inline(always)]
pub(crate) fn detached<L: Lane, T: Record<L>>(original: &T) -> T {
    let masks_slowly = cfg!(all(target_feature = "avx", not(target_feature = "avx512f")));
    if masks_slowly { *core::hint::black_box(original) } else { *original }
}

/// Packs four words of each item with a transpose. Lanes past the end of `items` are zero.
#[inline(always)]
pub(crate) fn columns<L: Lane, T>(items: &[T], row: impl Fn(&T) -> [f32; 4]) -> [L; 4] {
    L::from_rows(|lane| items.get(lane).map_or([0.0; 4], &row))
}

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
            let original = if R::WORDS > 1 { detached(chosen) } else { *chosen };
            *chosen = mask.select(original, *otherwise);
        }
        chosen
    }

    #[inline(always)]
    fn load<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) {
        for (index, element) in self.iter_mut().enumerate() {
            element.load(items, move |item| &field(item)[index]);
        }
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
    fn clean(&mut self, limit: f32, valid: &mut L::Mask) {
        for element in self {
            element.clean(limit, valid);
        }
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
            fn clean(&mut self, limit: f32, valid: &mut L::Mask) {
                $(self.$index.clean(limit, valid);)+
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
        fn clean(&mut self, limit: f32, valid: &mut <$lane as Lane>::Mask) {
            *valid &= Lane::abs(*self).at_most(limit);
            *self = self.flush();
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
        fn clean(&mut self, _: f32, _: &mut <$lane as Lane>::Mask) {}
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
        fn clean(&mut self, _: f32, _: &mut Self) {}
    };
}
pub(super) use primitive_words;
