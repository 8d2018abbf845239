//! The one description of each rig's input, which its C struct comes from.

use crate::{convert::InLanes, lane::Lane, shot::Shot, targets::Spheres};
#[cfg(feature = "capi")]
use crate::{convert::Spatial, lane::Record, math::Vec3};

/// Declares a rig's own input, as `lanes!` does. C has its fields in the same order.
///
/// In a game's axes a vector is a point, a pose is an object's, and a number stays as it is. For any
/// other field, `as length` or the like names its method of [`Conversion`](crate::view::Conversion).
///
/// A new field goes last, with `[since N]` for the revision of the C inputs that adds it. A C
/// program from before then gets its default. Zero must mean the old behaviour too, since an
/// initialiser that is compiled again leaves the field at zero.
macro_rules! input {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident<$(const $count:ident: usize,)? L> {
            $($(#[doc = $doc:literal])+ pub $field:ident: $kind:ty $(as $measure:ident)? $([since $revision:literal])?,)+
        }
        $($options:tt)*
    ) => {
        $crate::lane::lanes! {
            $(#[$attribute])*
            #[non_exhaustive]
            #[repr(C)]
            pub struct $name<$(const $count: usize,)? L> { $($(#[doc = $doc])+ pub $field: $kind),+ }
            $($options)*
        }

        impl<$(const $count: usize,)? L: $crate::lane::Lane> $crate::convert::Spatial for $name<$($count,)? L> {
            fn convert(&mut self, how: &$crate::convert::Conversion) {
                #[allow(unused_imports)]
                use $crate::convert::Plain;
                $($crate::rig::input::input!(@convert how self.$field: $kind $(as $measure)?);)+
            }
        }

        #[cfg(feature = "capi")]
        impl<$(const $count: usize,)? L: $crate::lane::Lane> $name<$($count,)? L> {
            const DESCRIPTION: &[$crate::rig::input::InputField] = &[$($crate::rig::input::InputField {
                name: stringify!($field),
                kind: stringify!($kind),
                doc: concat!($($doc),+),
                words: <$kind as $crate::lane::Record<L>>::WORDS,
                since: 1 $(* $revision)?,
                converts: $crate::rig::input::input!(@converts $kind $(as $measure)?),
            }),+];
        }

        #[cfg(feature = "capi")]
        impl $(<const $count: usize>)? $crate::rig::input::Input for $name $(<$count>)? {
            const FIELDS: &[$crate::rig::input::InputField] = Self::DESCRIPTION;
        }

        impl $(<const $count: usize>)? $crate::convert::InLanes for $name $(<$count>)? {
            type Packed<L: $crate::lane::Lane> = $name<$($count,)? L>;
        }
    };
    (@convert $how:ident $input:ident.$field:ident: $kind:ty) => {
        <$crate::convert::IfSpatial<$kind>>::convert_field(&mut $input.$field, $how)
    };
    (@convert $how:ident $input:ident.$field:ident: $kind:ty as $measure:ident) => {
        $input.$field = $how.$measure($input.$field)
    };
    (@converts $kind:ty) => {{
        #[allow(unused_imports)]
        use $crate::convert::Plain;
        <$crate::convert::IfSpatial<$kind>>::IS_SPATIAL
    }};
    (@converts $kind:ty as $measure:ident) => { true };
}
pub(crate) use input;

/// One field of an input.
#[cfg(feature = "capi")]
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only the header has the texts")]
pub(crate) struct InputField {
    pub name: &'static str,
    /// Its type, as Rust spells it.
    pub kind: &'static str,
    pub doc: &'static str,
    pub words: usize,
    /// The first revision of the C inputs that has it.
    pub since: usize,
    /// Whether a game's axes change it.
    pub converts: bool,
}

/// What a rig takes. Its default is accepted, and has everything at rest.
#[cfg(feature = "capi")]
pub(crate) trait Input: Record<f32> + Default + Spatial + InLanes {
    /// None for a plain value, which never grows.
    const FIELDS: &[InputField] = &[];
}

#[cfg(feature = "capi")]
impl Input for Vec3 {}
#[cfg(feature = "capi")]
impl Input for Shot {}
#[cfg(feature = "capi")]
impl<const N: usize> Input for Spheres<N> {}

impl InLanes for Shot {
    type Packed<L: Lane> = Shot<L>;
}

impl<const N: usize> InLanes for Spheres<N> {
    type Packed<L: Lane> = Spheres<N, L>;
}
