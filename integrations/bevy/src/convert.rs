//! Vectors and poses from one library to the other. Their axes and units are the same.

use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::components::Transform;
use viewrig::Pose;

/// A value of Bevy's that viewrig has too.
pub trait ToViewrig {
    /// viewrig's type.
    type Viewrig;
    /// The same value. A `Transform` loses its scale.
    fn to_viewrig(self) -> Self::Viewrig;
}

/// A value of viewrig's that Bevy has too.
pub trait ToBevy {
    /// Bevy's type.
    type Bevy;
    /// The same value.
    fn to_bevy(self) -> Self::Bevy;
}

macro_rules! through_arrays {
    ($($name:ident)+) => {$(
        impl ToViewrig for $name {
            type Viewrig = viewrig::$name;
            #[inline]
            fn to_viewrig(self) -> viewrig::$name {
                self.to_array().into()
            }
        }

        impl ToBevy for viewrig::$name {
            type Bevy = $name;
            #[inline]
            fn to_bevy(self) -> $name {
                $name::from_array(self.into())
            }
        }
    )+};
}

through_arrays!(Vec2 Vec3 Quat);

impl ToViewrig for Transform {
    type Viewrig = Pose;
    #[inline]
    fn to_viewrig(self) -> Pose {
        Pose::new(self.translation.to_viewrig(), self.rotation.to_viewrig())
    }
}

impl ToBevy for Pose {
    type Bevy = Transform;
    #[inline]
    fn to_bevy(self) -> Transform {
        Transform::from_translation(self.position.to_bevy()).with_rotation(self.rotation.to_bevy())
    }
}
