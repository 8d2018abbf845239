//! Conversions for `mint`, which glam and nalgebra speak.

use mint::{ColumnMatrix4, IntoMint, Point2, Point3, Quaternion, Vector2, Vector3};

use super::Matrix;
use crate::math::{Quat, Vec2, Vec3};

/// Both sides convert to and from the same array.
macro_rules! convert {
    ($ours:ty, $array:ty: $main:ty $(, $other:ty)?) => {
        convert!(@both $ours, $array, $main);
        $(convert!(@both $ours, $array, $other);)?

        impl IntoMint for $ours {
            type MintType = $main;
        }

        impl $ours {
            /// From the type of any library that speaks `mint`.
            #[inline]
            pub fn from_mint(value: impl Into<$main>) -> Self {
                value.into().into()
            }

            /// As the `mint` type, which `.into()` takes on to glam or nalgebra.
            #[inline]
            pub fn to_mint(self) -> $main {
                self.into()
            }
        }
    };
    (@both $ours:ty, $array:ty, $theirs:ty) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                Into::<$array>::into(value).into()
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(value: $ours) -> Self {
                <$array>::from(value).into()
            }
        }
    };
}

convert!(Vec2, [f32; 2]: Vector2<f32>, Point2<f32>);
convert!(Vec3, [f32; 3]: Vector3<f32>, Point3<f32>);
convert!(Quat, [f32; 4]: Quaternion<f32>);
convert!(Matrix, [[f32; 4]; 4]: ColumnMatrix4<f32>);
