//! Declaring a struct of lanes.

/// Declares a struct that is generic over the lane `L`, and implements [`Record`](crate::lane::Record) for it.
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
        $visibility:vis struct $name:ident<$(const $count:ident: usize,)? L> { $($fields:tt)+ }
    ) => {
        $crate::__record! {
            $(#[$attribute])*
            #[derive(Debug)]
            $visibility struct $name<$(const $count: usize,)? L> { $($fields)+ }
        }
    };
}

/// The body of [`record!`], and no part of the API. These may follow the struct, in this order:
///
/// - `refine`, which checks or mends the value once its fields are clean;
/// - `rows`, to and from four words, for packing with transposes;
/// - `load` and `clean`, which replace the methods that go field by field.
#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident<$(const $count:ident: usize,)? L> {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $kind:ty),+ $(,)?
        }
        $(refine $refine:path;)?
        $(rows $to_row:path, $from_row:path;)?
        $(load $load:path;)?
        $(clean $clean:path;)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq)]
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

            $crate::__record!(@load [$($to_row, $from_row)?] [$($load)?] $($field)+);
            $crate::__record!(@scatter [$($to_row, $from_row)?] $($field)+);
            $crate::__record!(@clean [$($refine)?] [$($clean)?] $($field)+);

            #[inline(always)]
            fn from_words(next: &mut impl FnMut() -> L::Bits) -> Self {
                Self { $($field: $crate::lane::Record::<L>::from_words(next)),+ }
            }

            #[inline(always)]
            fn words(&self, visit: &mut impl FnMut(L::Bits)) {
                $($crate::lane::Record::<L>::words(&self.$field, visit);)+
            }
        }
    };
    (@load [] [] $($field:ident)+) => {
        #[inline(always)]
        fn load<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) {
            $($crate::lane::Record::<L>::load(&mut self.$field, items, move |item| {
                &field(item).$field
            });)+
        }
    };
    (@load [$to_row:path, $from_row:path] [] $($field:ident)+) => {
        #[inline(always)]
        fn load<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) {
            *self = $from_row($crate::lane::columns(items, |item| $to_row(*field(item))));
        }
    };
    (@load [$($rows:path),*] [$load:path] $($field:ident)+) => {
        #[inline(always)]
        fn load<T>(&mut self, items: &[T], field: impl Fn(&T) -> &Self::Single + Copy) {
            $load(self, items, field);
        }
    };
    (@scatter [] $($field:ident)+) => {
        #[inline(always)]
        fn scatter<T>(&self, items: &mut [T], field: impl Fn(&mut T) -> &mut Self::Single + Copy) {
            $($crate::lane::Record::<L>::scatter(&self.$field, items, move |item| {
                &mut field(item).$field
            });)+
        }
    };
    (@scatter [$to_row:path, $from_row:path] $($field:ident)+) => {
        #[inline(always)]
        fn scatter<T>(&self, items: &mut [T], field: impl Fn(&mut T) -> &mut Self::Single + Copy) {
            L::to_rows($to_row(*self), |index, row| {
                if let Some(item) = items.get_mut(index) {
                    *field(item) = $from_row(row);
                }
            });
        }
    };
    (@clean [$($refine:path)?] [] $($field:ident)+) => {
        #[inline(always)]
        fn clean(&mut self, limit: f32, valid: &mut L::Mask) {
            $($crate::lane::Record::<L>::clean(&mut self.$field, limit, valid);)+
            $(*self = $refine(*self, valid);)?
        }
    };
    (@clean [] [$clean:path] $($field:ident)+) => {
        #[inline(always)]
        fn clean(&mut self, limit: f32, valid: &mut L::Mask) {
            $clean(self, limit, valid);
        }
    };
}

/// [`record!`] with this crate's optional derives, which an exported macro cannot name.
macro_rules! lanes {
    ($($definition:tt)*) => {
        $crate::__record! {
            #[derive(Debug)]
            #[cfg_attr(feature = "defmt", derive(defmt::Format))]
            $($definition)*
        }
    };
}
pub(crate) use lanes;
