//! Arrays in an engine's own axes, unit and precision.

use super::argument::{Argument, In, Unchecked};
use super::array::{RawArray, RawArrayMut, Strided};
use super::declare::{calls, choices, constants, structs};
use super::fault::{Fault, Outcome};
use super::game_axes::Ways;
use super::mirror::{Mirror, plain};
use crate::math::{Quat, Vec3, vec3};
use crate::view::{Axes, Axis};

choices! {
    CHOICES;
    Axis {
        AXIS_X = 0 => X, AXIS_Y = 1 => Y, AXIS_Z = 2 => Z,
        AXIS_NEG_X = 3 => NegX, AXIS_NEG_Y = 4 => NegY, AXIS_NEG_Z = 5 => NegZ,
    }
}

constants! { CONSTANTS; POINTS = 0, DIRECTIONS = 1, ROTATIONS = 2, POSES = 3, DOUBLES = 256 }

structs! {
    STRUCTS;
    RawBasis { right: u32, up: u32, forward: u32 }
    RawAxes { world: RawBasis, camera: RawBasis, units_per_metre: f32 }
}

plain!(RawAxes);

impl RawBasis {
    const fn bits(self) -> [u32; 3] {
        [self.right, self.up, self.forward]
    }

    fn read(self) -> Outcome<[Axis; 3]> {
        let Self { right, up, forward } = self;
        Ok([
            Axis::from_raw(right, "right")?,
            Axis::from_raw(up, "up")?,
            Axis::from_raw(forward, "forward")?,
        ])
    }
}

impl RawAxes {
    pub const NATIVE: Self = {
        let axes = RawBasis { right: AXIS_X, up: AXIS_Y, forward: AXIS_NEG_Z };
        Self { world: axes, camera: axes, units_per_metre: 1.0 }
    };

    pub fn read(self) -> Outcome<Axes> {
        let (world @ [right, up, forward], camera) = (self.world.read()?, self.camera.read()?);
        let axes = Axes::new(right, up, forward, self.units_per_metre)?;
        let [right, up, forward] = camera;
        Ok(if camera == world { axes } else { axes.with_camera(right, up, forward)? })
    }
}

/// The first argument of a twin.
///
/// # Safety
///
/// As for [`Argument::checked`].
#[inline(never)]
pub unsafe fn of_game(raw: *const RawAxes) -> Outcome<Option<Ways>> {
    // SAFETY: the contract is the same.
    let raw = unsafe { In::<RawAxes>::checked(&raw, "axes") }?;
    // The usual engines need no checks, which would cost a call as much as its step does.
    let axes = match (raw.world.bits(), raw.camera.bits(), raw.units_per_metre) {
        ([AXIS_Y, AXIS_Z, AXIS_X], [AXIS_Y, AXIS_Z, AXIS_X], 100.0) => {
            const { Some(Ways::new(Axes::UNREAL.importing())) }
        }
        ([AXIS_X, AXIS_Y, AXIS_Z], [AXIS_X, AXIS_Y, AXIS_Z], 1.0) => {
            const { Some(Ways::new(Axes::UNITY.importing())) }
        }
        _ => Some(raw.read()?).filter(|it| *it != Axes::NATIVE).map(|it| Ways::new(it.importing())),
    };
    let is_built = axes.is_none() || const { super::built::has(super::built::AXES) };
    let requirement = "the library's own, as VIEWRIG_ONLY does not list `axes`";
    super::fault::require(is_built, super::fault::ERROR_KIND, "axes", requirement).map(|()| axes)
}

/// An array of items of `N` numbers each.
struct Numbers<const N: usize> {
    array: Strided,
    doubles: bool,
}

impl<const N: usize> Numbers<N> {
    fn new(raw: RawArray, doubles: bool, name: &'static str) -> Outcome<Self> {
        let (size, align) = if doubles { (8, align_of::<f64>()) } else { (4, 4) };
        Ok(Self { array: Strided::new(raw, N * size, align, name)?, doubles })
    }
}

/// The arrays of one call, and whether each holds doubles.
struct Conversion {
    from: (RawArray, bool),
    to: (RawArray, bool),
}

impl Conversion {
    /// # Safety
    ///
    /// Each array has its count of items, and `to` can be written.
    unsafe fn each<const N: usize>(&self, convert: impl Fn([f32; N]) -> [f32; N]) -> Outcome {
        let from = Numbers::<N>::new(self.from.0, self.from.1, "from")?;
        let to = Numbers::<N>::new(self.to.0, self.to.1, "to")?;
        to.array.holding(from.array.count)?;
        for index in 0..from.array.count {
            // SAFETY: both arrays were checked for these items, and both hold this index.
            unsafe {
                let item = convert(match from.doubles {
                    true => from.array.at::<[f64; N]>(index).read().map(|value| value as f32),
                    false => from.array.at::<[f32; N]>(index).read(),
                });
                match to.doubles {
                    true => to.array.at::<[f64; N]>(index).write(item.map(f64::from)),
                    false => to.array.at::<[f32; N]>(index).write(item),
                }
            }
        }
        Ok(())
    }

    /// # Safety
    ///
    /// As for [`each`](Self::each).
    unsafe fn run(
        &self,
        what: u32,
        point: impl Fn(Vec3) -> Vec3,
        direction: impl Fn(Vec3) -> Vec3,
        rotation: impl Fn(Quat) -> Quat,
    ) -> Outcome {
        // SAFETY: the contract is the same.
        unsafe {
            match what & !DOUBLES {
                POINTS => self.each::<3>(|item| point(item.into()).into()),
                DIRECTIONS => self.each::<3>(|item| direction(item.into()).into()),
                ROTATIONS => self.each::<4>(|item| rotation(item.into()).into()),
                POSES => self.each(|[x, y, z, turn @ ..]: [f32; 7]| {
                    let (p, q) = (point(vec3(x, y, z)), rotation(turn.into()));
                    [p.x, p.y, p.z, q.x, q.y, q.z, q.w]
                }),
                _ => Err(Fault::choice("what")),
            }
        }
    }
}

calls! {
    CALLS;
    fn viewrig_from_engine(
        axes: In<RawAxes>, what: u32, from: Unchecked<RawArray>, to: Unchecked<RawArrayMut>,
    ) {
        let axes = axes.read()?;
        let arrays = Conversion { from: (from, what & DOUBLES != 0), to: (to.shared(), false) };
        let point = |point| axes.point_from_engine(point);
        let direction = |direction| axes.direction_from_engine(direction);
        // SAFETY: the header asks that each array has its count of items.
        unsafe { arrays.run(what, point, direction, |turn| axes.rotation_from_engine(turn)) }?;
    }

    fn viewrig_to_engine(
        axes: In<RawAxes>, what: u32, from: Unchecked<RawArray>, to: Unchecked<RawArrayMut>,
    ) {
        let axes = axes.read()?;
        let arrays = Conversion { from: (from, false), to: (to.shared(), what & DOUBLES != 0) };
        let point = |point| axes.point_to_engine(point);
        let direction = |direction| axes.direction_to_engine(direction);
        // SAFETY: the header asks that each array has its count of items.
        unsafe { arrays.run(what, point, direction, |turn| axes.rotation_to_engine(turn)) }?;
    }
}
