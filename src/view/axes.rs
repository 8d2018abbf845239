//! Other engines' axes and units.

use core::f32::consts::FRAC_1_SQRT_2;

use super::Pose;
use crate::config;
use crate::convert::{Conversion, Pick, Spatial};
use crate::error::ConfigError;
use crate::lane::Lane;
use crate::limits::MAX_COORDINATE;
use crate::math::{Basis, Quat, Vec3, vec3};

/// One of an engine's six directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Axis {
    /// +X.
    X,
    /// +Y.
    Y,
    /// +Z.
    Z,
    /// -X.
    NegX,
    /// -Y.
    NegY,
    /// -Z.
    NegZ,
}

impl Axis {
    const fn pick(self, reversed: bool) -> Pick {
        Pick { axis: self as u8 % 3, negated: (self as u8 >= 3) != reversed }
    }

    const fn unit(self) -> Vec3 {
        match self {
            Self::X => Vec3::X,
            Self::Y => Vec3::Y,
            Self::Z => Vec3::Z,
            Self::NegX => vec3(-1.0, 0.0, 0.0),
            Self::NegY => vec3(0.0, -1.0, 0.0),
            Self::NegZ => vec3(0.0, 0.0, -1.0),
        }
    }
}

/// An engine's axes and unit of length, with conversions both ways.
///
/// A point, a direction or a rotation may be an array too. Its conversion turns a number that is not finite
/// into a huge one, so that no NaN comes out and a camera still refuses the result.
///
/// ```
/// use viewrig::{vec3, view::Axes};
///
/// // 2 m ahead and 1 m up.
/// let point = Axes::UNREAL.point_from_engine([200.0, 0.0, 100.0]);
/// assert_eq!(point, vec3(0.0, 1.0, -2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Axes {
    /// Right, up and forward.
    world: [Axis; 3],
    left_handed: bool,
    units_per_metre: f32,
    /// The engine's rotation for a camera that is level and looks forward.
    rest: Quat,
}

impl Axes {
    /// This library's own, shared with OpenXR and glTF: right-handed, +Y up, -Z forward, metres.
    pub const NATIVE: Self = Self::of([Axis::X, Axis::Y, Axis::NegZ], false, 1.0);
    /// Right-handed, +Y up, -Z forward, metres.
    pub const GODOT: Self = Self::NATIVE;
    /// Right-handed, +Y up, -Z forward, metres.
    pub const BEVY: Self = Self::NATIVE;
    /// Left-handed, +Y up, +Z forward, metres.
    pub const UNITY: Self = Self::of([Axis::X, Axis::Y, Axis::Z], true, 1.0);
    /// Left-handed, +Y right, +Z up, +X forward, centimetres.
    pub const UNREAL: Self = Self::of([Axis::Y, Axis::Z, Axis::X], true, 100.0);
    /// Right-handed, +Z up, +Y forward, metres. Rotations are those of a camera, which looks down
    /// its own -Z with its own +Y up.
    pub const BLENDER: Self = Self {
        rest: Quat { x: FRAC_1_SQRT_2, y: 0.0, z: 0.0, w: FRAC_1_SQRT_2 },
        ..Self::BLENDER_OBJECT
    };
    /// As [`BLENDER`](Self::BLENDER), for an object that faces its own +Y with its own +Z up.
    pub const BLENDER_OBJECT: Self = Self::of([Axis::X, Axis::Z, Axis::Y], false, 1.0);

    const fn of(world: [Axis; 3], left_handed: bool, units_per_metre: f32) -> Self {
        Self { world, left_handed, units_per_metre, rest: Quat::IDENTITY }
    }

    /// Any other world. A camera with no rotation looks along `forward`.
    pub fn new(
        right: Axis,
        up: Axis,
        forward: Axis,
        units_per_metre: f32,
    ) -> Result<Self, ConfigError> {
        let world = [right, up, forward];
        let in_range = (1e-6..=MAX_COORDINATE).contains(&units_per_metre);
        config::require(in_range, "units_per_metre", "from 1e-6 to 1e6")?;
        Ok(Self::of(world, is_left_handed(world)?, units_per_metre))
    }

    /// The same world, for a camera whose own right, up and forward are other axes.
    pub fn with_camera(self, right: Axis, up: Axis, forward: Axis) -> Result<Self, ConfigError> {
        let camera = [right, up, forward];
        let same_hand = is_left_handed(camera)? == self.left_handed;
        config::require(same_hand, "right", "on the side that gives the world's handedness")?;
        let image = |axis: Vec3| basis(self.world).to_world(basis(camera).to_view(axis));
        let rest = Basis { right: image(Vec3::X), up: image(Vec3::Y), forward: image(-Vec3::Z) };
        Ok(Self { rest: Quat::with_axes(rest), ..self })
    }

    #[cfg(feature = "alloc")]
    pub(crate) const fn with_unit(self, units_per_metre: f32) -> Self {
        Self { units_per_metre, ..self }
    }

    /// Whether the engine is left-handed.
    pub const fn is_left_handed(&self) -> bool {
        self.left_handed
    }

    /// How many of the engine's units make a metre.
    pub const fn units_per_metre(&self) -> f32 {
        self.units_per_metre
    }

    /// Any config, input or shot of the engine's, in this library's axes and metres.
    ///
    /// ```
    /// use viewrig::{rig::Orbit, vec3, view::Axes};
    ///
    /// // Defaults are native, so they go out first.
    /// let orbit = Axes::UNREAL.export(Orbit::default());
    /// assert_eq!(orbit.pivot, vec3(0.0, 0.0, 150.0));
    /// assert_eq!(Axes::UNREAL.import(orbit.distance(250.0)), Orbit::default().distance(2.5));
    /// ```
    pub fn import<T: Spatial>(&self, value: T) -> T {
        self.importing().value(value)
    }

    /// Any config, input or shot in the engine's axes and unit. Angles stay as they are.
    pub fn export<T: Spatial>(&self, value: T) -> T {
        self.importing().reversed().value(value)
    }

    pub(crate) const fn importing(&self) -> Conversion {
        let [right, up, forward] = self.world;
        let picks = [right.pick(false), up.pick(false), forward.pick(true)];
        Conversion::importing(picks, self.left_handed, self.units_per_metre, self.rest)
    }

    #[cfg(feature = "capi")]
    pub(crate) fn importing_by(how: &Conversion) -> Self {
        use Axis::*;
        let axis = |pick: Pick, reversed: bool| {
            [X, Y, Z, NegX, NegY, NegZ]
                .into_iter()
                .find(|it| it.pick(reversed) == pick)
                .unwrap_or(X)
        };
        let Conversion { picks: [right, up, back], mirrored, units_per_metre, rest, .. } = *how;
        let world = [axis(right, false), axis(up, false), axis(back, true)];
        Self { world, left_handed: mirrored, units_per_metre, rest }
    }

    /// A point or velocity in the engine's axes and unit.
    #[inline]
    pub fn point_to_engine(&self, point: impl Into<Vec3>) -> Vec3 {
        finite(self.direction_to_engine(point) * self.units_per_metre)
    }

    /// An engine's point or velocity in this library's axes, in metres.
    #[inline]
    pub fn point_from_engine(&self, point: impl Into<Vec3>) -> Vec3 {
        finite(self.direction_from_engine(point).map(|part| part / self.units_per_metre))
    }

    /// A direction in the engine's axes, with the same length.
    #[inline]
    pub fn direction_to_engine(&self, direction: impl Into<Vec3>) -> Vec3 {
        let Vec3 { x, y, z } = finite(direction.into());
        basis(self.world).to_world(vec3(x, y, -z)).flush()
    }

    /// An engine's direction in this library's axes, with the same length.
    #[inline]
    pub fn direction_from_engine(&self, direction: impl Into<Vec3>) -> Vec3 {
        let Vec3 { x, y, z } = basis(self.world).to_view(finite(direction.into()));
        vec3(x, y, -z).flush()
    }

    /// A camera's rotation as the engine's quaternion: X, Y, Z, W.
    #[inline]
    pub fn rotation_to_engine(&self, rotation: impl Into<Quat>) -> Quat {
        let turn = self.with_axis(bounded(rotation.into()), |axis| self.direction_to_engine(axis));
        (turn * self.rest).flush()
    }

    /// An engine's quaternion, in the order X, Y, Z, W, as a camera's rotation.
    #[inline]
    pub fn rotation_from_engine(&self, rotation: impl Into<Quat>) -> Quat {
        let turn = bounded(rotation.into()) * self.rest.inverse();
        self.with_axis(turn, |axis| self.direction_from_engine(axis)).flush()
    }

    /// A camera's pose in the engine's axes and unit.
    #[inline]
    pub fn pose_to_engine(&self, pose: impl Into<Pose>) -> Pose {
        let Pose { position, rotation } = pose.into();
        Pose::new(self.point_to_engine(position), self.rotation_to_engine(rotation))
    }

    /// An engine's pose in this library's axes, in metres.
    #[inline]
    pub fn pose_from_engine(&self, pose: impl Into<Pose>) -> Pose {
        let Pose { position, rotation } = pose.into();
        Pose::new(self.point_from_engine(position), self.rotation_from_engine(rotation))
    }

    /// The same turn about the converted axis. A mirror reverses the sense of a turn.
    #[inline]
    fn with_axis(&self, turn: Quat, convert: impl Fn(Vec3) -> Vec3) -> Quat {
        let axis = convert(vec3(turn.x, turn.y, turn.z));
        let Vec3 { x, y, z } = if self.left_handed { -axis } else { axis };
        Quat { x, y, z, w: turn.w }
    }
}

impl Default for Axes {
    fn default() -> Self {
        Self::NATIVE
    }
}

#[inline]
fn basis([right, up, forward]: [Axis; 3]) -> Basis<f32> {
    Basis { right: right.unit(), up: up.unit(), forward: forward.unit() }
}

fn is_left_handed(axes: [Axis; 3]) -> Result<bool, ConfigError> {
    let Basis { right, up, forward } = basis(axes);
    config::require(right.dot(up) == 0.0, "up", "on another axis than `right`")?;
    let volume = right.cross(up).dot(forward);
    config::require(volume != 0.0, "forward", "on another axis than `right` and `up`")?;
    Ok(volume > 0.0)
}

#[inline]
fn finite(vector: Vec3) -> Vec3 {
    vector.map(|part| Lane::clamp(part, f32::MIN, f32::MAX).flush())
}

/// Small enough to multiply, and still far from a unit rotation if it was not finite.
#[inline]
fn bounded(rotation: Quat) -> Quat {
    rotation.map(|part| Lane::clamp(part, -MAX_COORDINATE, MAX_COORDINATE).flush())
}

impl Quat {
    /// The rotation with these unit, right-handed axes.
    pub(crate) fn with_axes(Basis { right, up, forward }: Basis<f32>) -> Self {
        let (x, y, z) = (right, up, -forward);
        // Each row is the quaternion times one of its own parts. The largest part loses least.
        let scaled = if x.x + y.y + z.z > 0.0 {
            [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z]
        } else if x.x >= y.y && x.x >= z.z {
            [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y]
        } else if y.y >= z.z {
            [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z]
        } else {
            [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x]
        };
        Self::from(scaled).flush().normalized()
    }
}
