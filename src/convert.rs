//! Taking values between a game's axes and unit and the library's own.

use core::marker::PhantomData;

use crate::lane::{Lane, Mask};
use crate::limits::MAX_COORDINATE;
use crate::math::{Quat, Vec3, vec3};

/// A value that depends on the axes or the unit of length: any config, input or shot.
/// [`Axes::import`](crate::view::Axes::import) and [`export`](crate::view::Axes::export) take one.
///
/// A [`Vec3`] counts as a point, and a pose or a rotation as a camera's.
pub trait Spatial {
    /// Converts each part of the value, by what it stands for.
    fn convert(&mut self, how: &Conversion);

    /// The same as a field of a config or an input, where a pose is that of an object.
    #[doc(hidden)]
    #[inline]
    fn convert_field(&mut self, how: &Conversion) {
        self.convert(how);
    }
}

/// An input of this crate's, whose form for a block of cameras converts too.
pub trait InLanes {
    type Packed<L: Lane>: Spatial + 'static;
}

impl InLanes for Vec3 {
    type Packed<L: Lane> = Vec3<L>;
}

/// Where one component of a result comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pick {
    pub axis: u8,
    pub negated: bool,
}

/// One way between a game's axes and the library's, for an implementation of [`Spatial`].
///
/// A number that is not finite stays so, and a camera still refuses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conversion {
    pub(crate) picks: [Pick; 3],
    importing: bool,
    pub(crate) mirrored: bool,
    pub(crate) units_per_metre: f32,
    /// The game's rotation for a camera that is level and looks forward.
    pub(crate) rest: Quat,
}

impl Conversion {
    /// From a game whose right, up and back are these.
    pub(crate) const fn importing(
        picks: [Pick; 3],
        mirrored: bool,
        units_per_metre: f32,
        rest: Quat,
    ) -> Self {
        Self { picks, importing: true, mirrored, units_per_metre, rest }
    }

    pub(crate) const fn reversed(&self) -> Self {
        const fn source([x, y, z]: [Pick; 3], axis: u8) -> Pick {
            match (x.axis == axis, y.axis == axis) {
                (true, _) => Pick { axis: 0, ..x },
                (_, true) => Pick { axis: 1, ..y },
                _ => Pick { axis: 2, ..z },
            }
        }
        let picks = [source(self.picks, 0), source(self.picks, 1), source(self.picks, 2)];
        Self { picks, importing: !self.importing, ..*self }
    }

    /// Any value that knows its parts.
    #[inline]
    pub fn value<T: Spatial>(&self, mut value: T) -> T {
        value.convert(self);
        value
    }

    /// A length or a speed.
    #[inline]
    pub fn length<L: Lane>(&self, length: L) -> L {
        let unit = L::splat(self.units_per_metre);
        if self.importing { length / unit } else { length * unit }
    }

    /// How far a sweep got. From 1e6 on it is a miss in any unit.
    #[inline]
    pub fn hit<L: Lane>(&self, hit: L) -> L {
        hit.at_least(MAX_COORDINATE).select(hit, self.length(hit))
    }

    pub(crate) fn hits<L: Lane, const N: usize>(&self, hits: [L; N]) -> [L; N] {
        hits.map(|hit| self.hit(hit))
    }

    /// A position, an offset or a velocity.
    #[inline]
    pub fn point<L: Lane>(&self, point: Vec3<L>) -> Vec3<L> {
        let Vec3 { x, y, z } = self.direction(point);
        vec3(self.length(x), self.length(y), self.length(z))
    }

    /// A direction, which keeps its length.
    #[inline]
    pub fn direction<L: Lane>(&self, direction: Vec3<L>) -> Vec3<L> {
        // Taken from zero, a zero stays positive.
        let [x, y, z] = self.picked([direction.x, direction.y, direction.z], |it| L::ZERO - it);
        vec3(x, y, z)
    }

    /// An amount for each axis, which has no sign.
    pub(crate) fn per_axis(&self, amounts: Vec3) -> Vec3 {
        self.picked(amounts.into(), |amount: f32| amount).into()
    }

    /// A direction in a camera's own axes.
    pub(crate) fn own_direction(&self, direction: Vec3) -> Vec3 {
        match (self.rest == Quat::IDENTITY, self.importing) {
            (true, _) => self.direction(direction),
            (false, true) => self.direction(self.rest * direction),
            (false, false) => self.rest.inverse() * self.direction(direction),
        }
    }

    /// The lowest and the highest corner of a box, which an axis that turns over exchanges.
    pub(crate) fn corners(&self, min: Vec3, max: Vec3) -> (Vec3, Vec3) {
        let ends = [(min.x, max.x), (min.y, max.y), (min.z, max.z)];
        let [x, y, z] = self.picked(ends, |(low, high)| (0.0 - high, 0.0 - low));
        let corner = |corner: Vec3| corner.map(|part| self.length(part));
        (corner(vec3(x.0, y.0, z.0)), corner(vec3(x.1, y.1, z.1)))
    }

    /// A point of a large world.
    pub(crate) fn precise(&self, point: [f64; 3]) -> [f64; 3] {
        let unit = f64::from(self.units_per_metre);
        let scaled = |part: f64| if self.importing { part / unit } else { part * unit };
        self.picked(point, |part| 0.0 - part).map(scaled)
    }

    /// The game's point at this height, given its other two coordinates in order, as imported.
    #[cfg(any(feature = "director", feature = "capi"))]
    pub(crate) fn raised(&self, ground: crate::math::Vec2, height: f32) -> Vec3 {
        let [_, up, _] = self.picks;
        self.point(match up.axis {
            0 => vec3(height, ground.x, ground.y),
            1 => vec3(ground.x, height, ground.y),
            _ => vec3(ground.x, ground.y, height),
        })
    }

    /// The rotation of an object, whose own axes are the world's.
    #[inline]
    pub fn rotation<L: Lane>(&self, turn: Quat<L>) -> Quat<L> {
        let axis = self.direction(vec3(turn.x, turn.y, turn.z));
        // A mirror reverses the sense of a turn.
        let Vec3 { x, y, z } = if self.mirrored { Vec3::ZERO - axis } else { axis };
        Quat { x, y, z, w: turn.w }
    }

    /// The rotation of a camera, which in some engines has other axes of its own.
    #[inline]
    pub fn camera_rotation<L: Lane>(&self, turn: Quat<L>) -> Quat<L> {
        if !self.turns_cameras() {
            return self.rotation(turn);
        }
        // Turning and converting commute, so one product serves both ways.
        let rest = if self.importing { self.rotation(self.rest.inverse()) } else { self.rest };
        self.rotation(turn) * <Quat<L> as crate::lane::Record<L>>::splat(rest)
    }

    /// Whether the game's cameras have other axes of their own than its world.
    #[inline]
    pub(crate) fn turns_cameras(&self) -> bool {
        self.rest != Quat::IDENTITY
    }

    pub(crate) const fn is_importing(&self) -> bool {
        self.importing
    }

    #[inline(always)]
    fn picked<T: Copy>(&self, [x, y, z]: [T; 3], negate: impl Fn(T) -> T) -> [T; 3] {
        let pick = |Pick { axis, negated }| {
            let part = match axis {
                0 => x,
                1 => y,
                _ => z,
            };
            if negated { negate(part) } else { part }
        };
        let [first, second, third] = self.picks;
        [pick(first), pick(second), pick(third)]
    }
}

/// Implements [`Spatial`] for structs, by the method of [`Conversion`] that each field takes.
macro_rules! spatial {
    ($($name:ident $(<$lane:ident>)? { $($field:ident: $measure:ident),* })+) => {
        $(impl $(<$lane: $crate::lane::Lane>)? $crate::convert::Spatial for $name $(<$lane>)? {
            #[allow(unused_variables)]
            fn convert(&mut self, how: &$crate::convert::Conversion) {
                $(self.$field = how.$measure(self.$field);)*
            }
        })+
    };
}
pub(crate) use spatial;

/// Lets a macro convert a type if that is [`Spatial`]. An inherent item outranks a trait's, and
/// without its bound gives way to that of [`Plain`].
pub(crate) struct IfSpatial<T>(PhantomData<T>);

#[allow(dead_code, reason = "only C asks all of it")]
impl<T: Spatial> IfSpatial<T> {
    pub const IS_SPATIAL: bool = true;

    #[inline]
    pub fn convert(value: &mut T, how: &Conversion) {
        value.convert(how);
    }

    #[inline]
    pub fn convert_field(value: &mut T, how: &Conversion) {
        value.convert_field(how);
    }
}

#[allow(dead_code, reason = "only C asks all of it")]
pub(crate) trait Plain<T> {
    const IS_SPATIAL: bool = false;

    #[inline]
    fn convert(_: &mut T, _: &Conversion) {}

    #[inline]
    fn convert_field(_: &mut T, _: &Conversion) {}
}

impl<T> Plain<T> for IfSpatial<T> {}
