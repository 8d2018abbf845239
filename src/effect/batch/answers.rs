//! How the game's physics answers the collision of a batch.

use core::ops::Range;

use crate::batch::Inputs;
use crate::convert::Conversion;
use crate::effect::Sweep;
use crate::error::Error;
use crate::lane::Lane;
use crate::math::Vec3;
use crate::view::Axes;

/// Which sweeps a frame has, and when they are answered.
#[derive(Clone, Copy)]
pub(crate) enum Timing {
    Late,
    AtOnce,
    Anchored,
}

impl Timing {
    pub fn of(is_late: bool, has_anchors: bool) -> Self {
        match (is_late, has_anchors) {
            (true, _) => Self::Late,
            (false, true) => Self::Anchored,
            (false, false) => Self::AtOnce,
        }
    }
}

/// The game's side of collision, in the library's axes.
pub(crate) trait Physics<L: Lane> {
    fn timing(&self) -> Timing;
    /// How far the last frame's sweeps of these slots got.
    fn hits(&self, slots: Range<usize>) -> L;
    /// Takes the sweeps for the next frame.
    fn ask(&mut self, slots: Range<usize>, sweeps: &Sweep<L>);
    fn anchors(&self, slots: Range<usize>) -> Vec3<L>;
    /// How far a sweep of this slot gets now.
    fn cast(&mut self, slot: usize, sweep: &Sweep) -> f32;
}

type Cast<'a> = &'a mut dyn FnMut(usize, &Sweep) -> Option<f32>;

/// The game's physics, for a step of an [`EffectBatch`](super::EffectBatch). The default hits nothing.
#[derive(Default)]
pub struct Answers<'a> {
    cast: Option<Cast<'a>>,
    anchors: Option<&'a [Vec3]>,
    late: Option<(&'a [f32], &'a mut [Sweep])>,
    /// What imports, and what exports.
    axes: Option<[Conversion; 2]>,
}

impl<'a> Answers<'a> {
    /// One sweep for each camera, which `cast` answers at once, as for
    /// [`Effects::step`](crate::effect::Effects::step). It is told the slot, so that it can leave out
    /// that camera's own hero.
    pub fn swept(cast: &'a mut dyn FnMut(usize, &Sweep) -> Option<f32>) -> Self {
        Self { cast: Some(cast), ..Self::default() }
    }

    /// All the sweeps of each camera, from its slot's anchor, as for
    /// [`Effects::step_anchored`](crate::effect::Effects::step_anchored).
    pub fn anchored(
        anchors: &'a [Vec3],
        cast: &'a mut dyn FnMut(usize, &Sweep) -> Option<f32>,
    ) -> Self {
        Self { anchors: Some(anchors), ..Self::swept(cast) }
    }

    /// One sweep for each camera, answered a frame late. The step takes each slot's hit, with
    /// infinity for none, and writes the sweep to answer for the next.
    pub fn late(hits: &'a [f32], sweeps: &'a mut [Sweep]) -> Self {
        Self { late: Some((hits, sweeps)), ..Self::default() }
    }

    /// The same, with the anchors, the sweeps and the hits in a game's axes and unit.
    #[must_use]
    pub fn in_axes(self, axes: Axes) -> Self {
        Self { axes: Some([axes.importing(), axes.importing().reversed()]), ..self }
    }

    pub(super) fn check_counts(&self, needed: usize) -> Result<(), Error> {
        let (hits, sweeps) =
            self.late.as_ref().map_or((needed, needed), |it| (it.0.len(), it.1.len()));
        if hits.min(self.anchors.map_or(needed, <[_]>::len)) < needed {
            return Err(Error::TooFewInputs { needed });
        }
        (sweeps >= needed).then_some(()).ok_or(Error::TooFewOutputs { needed })
    }
}

impl<L: Lane> Physics<L> for Answers<'_> {
    fn timing(&self) -> Timing {
        Timing::of(self.late.is_some(), self.anchors.is_some())
    }

    fn hits(&self, slots: Range<usize>) -> L {
        let given = self.late.as_ref().and_then(|(hits, _)| hits.get(slots)).unwrap_or_default();
        let hits = match given.get(..L::WIDTH) {
            Some(whole) => L::from_fn(|lane| whole[lane]),
            None => L::gather(given, |hit| hit),
        };
        self.axes.as_ref().map_or(hits, |[import, _]| import.hit(hits))
    }

    fn ask(&mut self, slots: Range<usize>, sweeps: &Sweep<L>) {
        let exported = self.axes.as_ref().map(|[_, export]| export.value(*sweeps));
        let sweeps = exported.as_ref().unwrap_or(sweeps);
        let places =
            self.late.as_mut().and_then(|(_, places)| places.get_mut(slots)).unwrap_or_default();
        match places.get_mut(..L::WIDTH) {
            Some(whole) => sweeps.unpack(whole),
            None => sweeps.unpack(places),
        }
    }

    fn anchors(&self, slots: Range<usize>) -> Vec3<L> {
        let mut anchors = Vec3::ZERO;
        self.anchors.unwrap_or_default().read::<L, _>(slots, &mut anchors);
        self.axes.as_ref().map_or(anchors, |[import, _]| import.point(anchors))
    }

    fn cast(&mut self, slot: usize, sweep: &Sweep) -> f32 {
        let mut cast = |sweep: &Sweep| {
            self.cast.as_mut().and_then(|it| it(slot, sweep)).unwrap_or(f32::INFINITY)
        };
        match &self.axes {
            None => cast(sweep),
            Some([import, export]) => import.hit(cast(&export.value(*sweep))),
        }
    }
}
