//! Declaring a config, and reaching its fields without naming them.

/// Declares a config: public fields, a default for each, a chainable setter of the same name, and
/// `checked`, which checks each field by itself.
///
/// A field of numbers has its [`range!`](super::range) in brackets. Each field is also a key of
/// scene files and a field of a C struct, so its name never changes, and a new one goes last.
macro_rules! config {
    (
        $(#[doc = $about:literal])+
        pub struct $name:ident $(<const $count:ident: usize = $capacity:literal>)? {
            $($(#[doc = $doc:literal])+ $field:ident: $kind:ty $([$($range:tt)+])? = $default:expr,)+
        }
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default = "Default::default", deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name $(<const $count: usize = $capacity>)? {
            $(
                $(#[doc = $doc])+
                $(#[doc = concat!("\n Range: ", $crate::config::range!(text $($range)+), ".")])?
                pub $field: $kind,
            )+
        }

        impl $(<const $count: usize>)? Default for $name $(<$count>)? {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $(<const $count: usize>)? $name $(<$count>)? {
            $(
                $(#[doc = $doc])+
                $(#[doc = concat!("\n Range: ", $crate::config::range!(text $($range)+), ".")])?
                #[must_use]
                pub const fn $field(mut self, $field: $kind) -> Self {
                    self.$field = $field;
                    self
                }
            )+

            #[inline]
            pub(crate) fn checked(&self) -> $crate::config::Checked<Self> {
                Ok(Self { $($field: $crate::config::config!(@check self.$field $($($range)+)?)?),+ })
            }
        }

        impl $(<const $count: usize>)? $crate::convert::Spatial for $name $(<$count>)? {
            fn convert(&mut self, how: &$crate::convert::Conversion) {
                $($crate::config::config!(@convert how self.$field $($($range)+)?);)+
            }
        }

        #[cfg(any(feature = "alloc", feature = "capi"))]
        impl<$(const $count: usize,)? D> $crate::config::Fields<D> for $name $(<$count>)?
        where
            D: ?Sized $(+ $crate::config::Erase<$kind>)+,
        {
            const DOC: &str = concat!($($about, "\n"),+);

            #[inline]
            fn fields<'a>(
                &'a mut self,
            ) -> impl Iterator<Item = (&'static $crate::config::Field, &'a mut D)>
            where
                D: 'a,
            {
                const FIELDS: &[$crate::config::Field] = &[$($crate::config::Field {
                    name: stringify!($field),
                    doc: if cfg!(any(test, feature = "cli")) { concat!($($doc),+) } else { "" },
                    range: $crate::config::config!(@range $($($range)+)?),
                }),+];
                FIELDS.iter().zip([$(D::erase(&mut self.$field)),+])
            }
        }
    };
    (@check $config:ident.$field:ident) => {
        $crate::config::Check::check($config.$field, stringify!($field))
    };
    (@check $config:ident.$field:ident $($range:tt)+) => {
        $crate::config::within(stringify!($field), $config.$field, $crate::config::range!(data $($range)+))
    };
    (@convert $how:ident $config:ident.$field:ident) => {
        $crate::convert::Spatial::convert_field(&mut $config.$field, $how)
    };
    (@convert $how:ident $config:ident.$field:ident $($range:tt)+) => {
        $config.$field = $crate::config::Measured::converted($config.$field, $how, $crate::config::range!(data $($range)+))
    };
    (@range) => { None };
    (@range $($range:tt)+) => { Some($crate::config::range!(data $($range)+)) };
}
pub(crate) use config;

/// Declares an enum without data, for a field of a config. In a scene `PullBack` is `pull_back`,
/// and in C `VIEWRIG_<prefix>_PULL_BACK` is its index, so a new variant goes last.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident as $prefix:literal {
            $($(#[doc = $doc:literal])+ $(#[default $($none:tt)?])? $variant:ident,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[doc = $doc])+ $(#[default $($none)?])? $variant,)+
        }

        $crate::config::unchecked!($name);

        #[cfg(any(feature = "alloc", feature = "capi"))]
        impl $crate::config::Choice for $name {
            const PREFIX: &str = $prefix;
            const VARIANTS: &[(Self, &str, &str)] =
                &[$((Self::$variant, stringify!($variant), concat!($($doc),+))),+];
        }
    };
}
pub(crate) use choice;

/// One field of a config.
#[cfg(any(feature = "alloc", feature = "capi"))]
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "each user of the description reads a part")]
pub(crate) struct Field {
    pub name: &'static str,
    /// Empty but for the schema and the header, so that no game carries it.
    pub doc: &'static str,
    pub range: Option<super::Range>,
}

/// A trait object that a field of type `T` can be seen as. Scenes and C each have one.
#[cfg(any(feature = "alloc", feature = "capi"))]
pub(crate) trait Erase<T> {
    fn erase(value: &mut T) -> &mut Self;
}

/// A config whose fields can all be seen as a `D`. One that cannot is a compile error.
#[cfg(any(feature = "alloc", feature = "capi"))]
pub(crate) trait Fields<D: ?Sized>: Default {
    #[allow(dead_code, reason = "only the schema and the header have docs")]
    const DOC: &str;

    fn fields<'a>(&'a mut self) -> impl Iterator<Item = (&'static Field, &'a mut D)>
    where
        D: 'a;
}

/// An enum that [`choice!`] declared.
#[cfg(any(feature = "alloc", feature = "capi"))]
pub(crate) trait Choice: Copy + PartialEq + 'static {
    #[allow(dead_code, reason = "only the header has it")]
    const PREFIX: &str;
    /// Each variant, with its name and its doc.
    const VARIANTS: &[(Self, &str, &str)];
}
