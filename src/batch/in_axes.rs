//! Inputs and outputs in a game's axes and unit, converted in lanes.

use core::any::Any;
use core::ops::Range;

use super::{Inputs, Outputs, Sealed};
use crate::convert::{Conversion, InLanes, Spatial};
use crate::interpolate::Origin;
use crate::lane::{Lane, Record};
use crate::math::{Vec3, vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::{Axes, Pose};

/// Any [`Inputs`] or [`Outputs`], in a game's axes and unit.
///
/// A pose has the bits of [`Axes::pose_to_engine`], and all else those of [`Axes::import`] and
/// [`Axes::export`].
///
/// ```
/// use viewrig::{ArrayBatch, Pose, batch::InAxes, lane::F32x4, rig::Follow, vec3, view::Axes};
///
/// let mut batch = ArrayBatch::<Follow, F32x4, 1>::empty();
/// let follow = Axes::UNREAL.export(Follow::default()).arm(vec3(-600.0, 0.0, 200.0));
/// batch.add(&Axes::UNREAL.import(follow))?;
///
/// let (targets, mut poses) = ([vec3(1000.0, 0.0, 150.0)], [Pose::IDENTITY]);
/// batch.step(0.02, InAxes::new(Axes::UNREAL, &targets), InAxes::new(Axes::UNREAL, &mut poses))?;
/// assert_eq!(poses[0].position, vec3(400.0, 0.0, 350.0));
/// # Ok::<(), viewrig::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct InAxes<T> {
    pub(super) items: T,
    pub(super) import: Conversion,
    pub(super) export: Conversion,
}

impl<T> InAxes<T> {
    /// These inputs or outputs, which are in `axes`.
    #[inline]
    pub const fn new(axes: Axes, items: T) -> Self {
        let import = axes.importing();
        Self { items, import, export: import.reversed() }
    }
}

impl<T> Sealed for InAxes<T> {}

impl<T: InLanes, I: Inputs<T>> Inputs<T> for InAxes<I> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.items.count()
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = T>>(&self, slots: Range<usize>, packed: &mut P) {
        self.items.read(slots, packed);
        // `P` is this very type, which the compiler finds out too.
        if let Some(packed) = (packed as &mut dyn Any).downcast_mut::<T::Packed<L>>() {
            packed.convert(&self.import);
        }
    }
}

impl<O: Outputs> Outputs for InAxes<O> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.items.count()
    }

    #[inline(always)]
    fn write<L: Lane>(&mut self, slots: Range<usize>, shot: &Shot<L>, status: Status<L>) {
        let how = &self.export;
        let position = how.point(shot.pose.position.flush()).flush();
        let rotation = how.camera_rotation(shot.pose.rotation.flush());
        let rotation = if how.turns_cameras() { rotation.flush() } else { rotation };
        let (lens, target, up) =
            (how.value(shot.lens), how.point(shot.target), how.direction(shot.up));
        let pose = Pose::new(position, rotation);
        self.items.write(slots, &Shot { pose, lens, target, up, cut: shot.cut }, status);
    }
}

/// Positions in a large world, in `f64` and in a game's axes and unit, for a rig that takes a
/// position. Each has the bits of `origin.to_local(axes.import(position))`.
#[derive(Clone, Copy, Debug)]
pub struct WorldPositions<'a> {
    positions: &'a [[f64; 3]],
    origin: Origin,
    import: Conversion,
}

impl<'a> WorldPositions<'a> {
    /// These positions, for cameras that work near `origin`.
    #[inline]
    pub const fn new(axes: Axes, origin: &Origin, positions: &'a [[f64; 3]]) -> Self {
        Self { positions, origin: *origin, import: axes.importing() }
    }
}

impl Sealed for WorldPositions<'_> {}

impl Inputs<Vec3> for WorldPositions<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.positions.len()
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = Vec3>>(&self, slots: Range<usize>, packed: &mut P) {
        let positions = self.positions.get(slots).unwrap_or_default();
        let part = |lane: usize, axis: usize| positions.get(lane).map_or(0.0, |it| it[axis % 3]);
        if let Some(packed) = (packed as &mut dyn Any).downcast_mut() {
            *packed = localised::<L>(&self.import, &self.origin, part);
        }
    }
}

/// The points near `origin` of which `part` gives each lane's number on each of the game's axes.
#[inline(always)]
pub(crate) fn localised<L: Lane>(
    import: &Conversion,
    origin: &Origin,
    part: impl Fn(usize, usize) -> f64,
) -> Vec3<L> {
    let axis = |own: usize| {
        let (pick, start) = (import.picks[own], origin.position()[own]);
        // A sign commutes with the division, and the zero that it can leave is flushed.
        let unit = f64::from(import.units_per_metre) * if pick.negated { -1.0 } else { 1.0 };
        L::from_fn(|lane| (part(lane, pick.axis.into()) / unit - start) as f32)
    };
    vec3(axis(0), axis(1), axis(2))
}
