//! Vectors, rotations, ranges and elementary functions, built only from [`Lane`](crate::lane::Lane).

mod angle;
mod elementary;
mod quat;
mod range;
mod turn;
mod vector;

pub use angle::Angle;
pub use elementary::{atan2, exp, sin_cos};
pub use quat::Quat;
pub(crate) use quat::{Basis, Slope};
pub(crate) use range::MAX_SCREEN;
pub use range::{Interval, Rect};
pub use vector::{Vec2, Vec3, vec2, vec3};

pub(crate) use elementary::{polynomial, smoothstep};

/// A squared length under this has no usable direction.
pub(crate) const MIN_LENGTH_SQUARED: f32 = 1e-14;
