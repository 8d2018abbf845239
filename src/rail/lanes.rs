//! Reading a rail in each lane.

use super::baked::{Extent, Rail, RailRef, Segment};
use crate::lane::{Bits, Lane, Mask, Native, ROUNDER, Record, TINY};
use crate::math::{Vec3, vec3};

impl<S: AsRef<[Segment]>> Rail<S> {
    /// The point at `place` metres from the start.
    pub fn point(&self, place: f32) -> Vec3 {
        Rails::shared(self.borrowed()).sample(place).point()
    }

    /// The unit direction of travel at `place` metres from the start.
    pub fn tangent(&self, place: f32) -> Vec3 {
        Rails::shared(self.borrowed()).sample(place).velocity().direction_or(-Vec3::Z)
    }

    /// The place nearest to `point`, in metres from the start. It looks at every segment.
    pub fn nearest(&self, point: Vec3) -> f32 {
        Rails::shared(self.borrowed()).nearest(point.flush())
    }
}

/// A rail for each lane. A lane without one reads as a point at the origin.
pub(crate) struct Rails<'a, L: Lane> {
    extent: Extent<L>,
    lists: Lists<'a>,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Lists<'a> {
    Shared(&'a [Segment]),
    Each([&'a [Segment]; 16]),
}

impl<'a, L: Lane> Rails<'a, L> {
    /// The same rail in every lane.
    #[inline(always)]
    pub fn shared(rail: RailRef<'a>) -> Self {
        Self { extent: Extent::splat(rail.extent), lists: Lists::Shared(rail.segments) }
    }

    /// The rail that `find` gives for each lane's index, in the lanes that are `wanted`.
    #[inline(always)]
    pub fn find(
        indices: L::Bits,
        wanted: L::Mask,
        find: impl Fn(u32) -> Option<RailRef<'a>>,
    ) -> Self {
        let first = indices.lane(0);
        if (wanted & indices.is(first)).all()
            && let Some(rail) = find(first)
        {
            Self::shared(rail)
        } else if L::WIDTH > 1 && wanted.any() {
            Self::find_each(indices, wanted, find)
        } else {
            Self { extent: Extent::ZEROED, lists: Lists::Shared(&[]) }
        }
    }

    /// The lanes that [`find`](Self::find) would give a rail.
    #[inline(always)]
    pub fn found(
        indices: L::Bits,
        wanted: L::Mask,
        find: impl Fn(u32) -> Option<RailRef<'a>>,
    ) -> L::Mask {
        let first = indices.lane(0);
        if (indices.is(first) | !wanted).all() {
            wanted & L::Mask::splat(wanted.any() && find(first).is_some())
        } else {
            Self::find_each(indices, wanted, find).present()
        }
    }

    #[inline(never)]
    fn find_each(
        indices: L::Bits,
        wanted: L::Mask,
        find: impl Fn(u32) -> Option<RailRef<'a>>,
    ) -> Self {
        let (mut extent, mut lists) = (Extent::ZEROED, [[].as_slice(); 16]);
        for (lane, list) in lists.iter_mut().enumerate().take(L::WIDTH) {
            if wanted.lane(lane)
                && let Some(rail) = find(indices.lane(lane))
            {
                extent.set_lane(lane, rail.extent);
                *list = rail.segments;
            }
        }
        Self { extent, lists: Lists::Each(lists) }
    }

    /// The lanes that have a rail.
    #[inline(always)]
    pub fn present(&self) -> L::Mask {
        self.extent.segments.greater(0.0)
    }

    /// In metres; 0 without a rail.
    #[inline(always)]
    pub fn length(&self) -> L {
        self.extent.length
    }

    /// The length of a segment, in metres.
    #[inline(always)]
    pub fn spacing(&self) -> L {
        self.extent.length / self.extent.segments.max(1.0)
    }

    /// The place itself on a closed rail, and stopped at the ends of an open one.
    #[inline(always)]
    pub fn stopped(&self, place: L) -> L {
        self.extent.closed.select(place, place.clamp(0.0, self.extent.length))
    }

    /// The same place, from 0 to the length.
    #[inline(always)]
    pub fn wrapped(&self, place: L) -> L {
        let Extent { length, closed, .. } = self.extent;
        let outside = closed & !(place.at_least(0.0) & place.at_most(length));
        let mut place = place;
        if outside.any() {
            let laps = (place / length.max(1e-3)).clamp(-4e6, 4e6).whole_below();
            place = outside.select(place - laps * length, place);
        }
        place.clamp(0.0, length)
    }

    /// The segment at a place.
    #[inline(always)]
    pub fn sample(&self, place: L) -> Sample<L> {
        let (index, fraction) = self.locate(place);
        Sample { fraction, ..self.segment(index) }
    }

    /// The index of a place's segment, and the fraction of that.
    #[inline(always)]
    fn locate(&self, place: L) -> (L, L) {
        let along = self.wrapped(place).flush() * self.extent.segments_per_metre;
        let index = (along - 0.5).nearest_whole().min(self.extent.segments - 1.0).max(0.0);
        (index, along - index)
    }

    /// The start of a segment.
    #[inline(always)]
    fn segment(&self, index: L) -> Sample<L> {
        let Extent { origin, segments_per_metre: per_metre, .. } = self.extent;
        Sample { terms: self.fetch(index), index, origin, per_metre, fraction: L::ZERO }
    }

    /// Moves a sample to a place. That is cheap while every lane stays on its segment.
    #[inline(always)]
    pub fn seek(&self, sample: &mut Sample<L>, place: L) {
        let Extent { length, segments_per_metre, .. } = self.extent;
        sample.fraction = place * segments_per_metre - sample.index;
        let on_rail = place.at_least(TINY) & place.at_most(length);
        if (on_rail & sample.fraction.greater(0.0) & sample.fraction.less(1.0)).all() {
            return;
        }
        let index;
        (index, sample.fraction) = self.locate(place);
        if !index.equals(sample.index).all() {
            (sample.index, sample.terms) = (index, self.refetch(index));
        }
    }

    /// The start of each segment in turn, with its place and the lanes whose rail has so many.
    #[inline(always)]
    pub fn segments(&self) -> impl Iterator<Item = (Sample<L>, L, L::Mask)> {
        self.segments_from(L::ZERO, 1)
    }

    /// As [`segments`](Self::segments), for each `stride`th from the `first`.
    #[inline(always)]
    fn segments_from(
        &self,
        first: L,
        stride: usize,
    ) -> impl Iterator<Item = (Sample<L>, L, L::Mask)> {
        let most = (0..L::WIDTH).map(|lane| self.extent.segments.lane(lane) as usize).max();
        let spacing = self.spacing();
        (0..most.unwrap_or(0).div_ceil(stride.max(1))).map(move |count| {
            let index = first + (count * stride) as f32;
            (self.segment(index), index * spacing, index.less(self.extent.segments))
        })
    }

    /// Of those segments, the first that is nearest to `point`: its distance squared, its index, and
    /// roughly the place.
    #[inline(always)]
    fn nearest_segment(&self, point: Vec3<L>, first: L, stride: usize) -> (L, L, L) {
        let (spacing, mut best) = (self.spacing(), (L::splat(f32::MAX), L::ZERO, L::ZERO));
        for (mut sample, start, present) in self.segments_from(first, stride) {
            sample.fraction = L::splat(0.5);
            for _ in 0..2 {
                sample.fraction = (sample.fraction + sample.step_toward(point)).clamp(0.0, 1.0);
            }
            let squared = (sample.point() - point).length_squared();
            let found = (squared, sample.index, start + sample.fraction * spacing);
            best = (present & squared.less(best.0)).select(found, best);
        }
        best
    }

    /// The place nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec3<L>) -> L {
        let (least, _, mut best) = match self.lists {
            Lists::Shared(segments) if L::WIDTH == 1 && Native::WIDTH > 1 => {
                Record::splat(nearest_for_one(self.extent.lane(0), segments, point.lane(0)))
            }
            _ => self.nearest_segment(point, L::ZERO, 1),
        };
        let spacing = self.spacing();
        let mut sample = self.sample(best);
        for _ in 0..2 {
            self.seek(&mut sample, best);
            let next = self.wrapped(best + sample.step_toward(point) * spacing);
            if next.equals(best).all() {
                break;
            }
            self.seek(&mut sample, next);
            // Near the answer, rounding hides the gain.
            let fair = (sample.point() - point).length_squared().at_most(least * 1.000_01);
            best = fair.select(next, best);
        }
        self.wrapped(best).flush()
    }

    /// As [`fetch`](Self::fetch), for the rare move to another segment.
    #[inline(never)]
    fn refetch(&self, index: L) -> [Vec3<L>; 4] {
        self.fetch(index)
    }

    /// The cubic of a segment.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fetch(&self, index: L) -> [Vec3<L>; 4] {
        const NONE: Segment = Segment { axes: [[0.0; 4]; 3] };
        let index = (index + ROUNDER).to_bits() & L::Bits::splat(0xF_FFFF);
        let mut chosen = [&NONE; 16];
        for (lane, chosen) in chosen.iter_mut().enumerate().take(L::WIDTH) {
            let list = match &self.lists {
                Lists::Shared(list) => list,
                Lists::Each(lists) => &lists[lane],
            };
            *chosen = list.get(index.lane(lane) as usize).unwrap_or(&NONE);
        }
        let axis = |axis: usize| L::from_rows(|lane| chosen[lane % 16].axes[axis]);
        let (x, y, z) = (axis(0), axis(1), axis(2));
        let term = |power: usize| vec3(x[power], y[power], z[power]);
        [term(0), term(1), term(2), term(3)]
    }
}

/// [`Rails::nearest_segment`] for one camera, which leaves the lanes free to take a segment each.
fn nearest_for_one(extent: Extent, segments: &[Segment], point: Vec3) -> (f32, f32, f32) {
    let rails = Rails::<Native> { extent: Extent::splat(extent), lists: Lists::Shared(segments) };
    let first = Native::from_fn(|lane| lane as f32);
    let found = rails.nearest_segment(Vec3::splat(point), first, Native::WIDTH);
    let lanes = (0..Native::WIDTH).map(|lane| found.lane(lane));
    lanes.fold(found.lane(0), |best, it| if (it.0, it.1) < (best.0, best.1) { it } else { best })
}

/// A place on a rail, with the cubic that it lies on.
#[derive(Clone, Copy)]
pub(crate) struct Sample<L: Lane> {
    terms: [Vec3<L>; 4],
    /// Of the segment.
    index: L,
    origin: Vec3<L>,
    per_metre: L,
    fraction: L,
}

impl<L: Lane> Sample<L> {
    #[inline(always)]
    pub fn point(&self) -> Vec3<L> {
        self.seen_from(Vec3::ZERO)
    }

    /// The point, less `viewpoint`. This keeps its precision far from the world's origin.
    #[inline(always)]
    pub fn seen_from(&self, viewpoint: Vec3<L>) -> Vec3<L> {
        let ([a, b, c, d], t) = (self.terms, self.fraction);
        (((d * t + c) * t + b) * t + (a + (self.origin - viewpoint))).flush()
    }

    /// The derivative by the place, whose length is close to 1.
    #[inline(always)]
    pub fn velocity(&self) -> Vec3<L> {
        (self.slope() * self.per_metre).flush()
    }

    /// The same cubic, `distance` metres on.
    #[inline(always)]
    pub fn ahead(&self, distance: L) -> Self {
        Self { fraction: self.fraction + distance * self.per_metre, ..*self }
    }

    #[inline(always)]
    fn slope(&self) -> Vec3<L> {
        let ([_, b, c, d], t) = (self.terms, self.fraction);
        (d * (t * 3.0) + (c + c)) * t + b
    }

    /// Newton's step to the nearest point, as a fraction of a segment.
    #[inline(always)]
    fn step_toward(&self, point: Vec3<L>) -> L {
        let [_, _, c, d] = self.terms;
        let (offset, slope) = (self.seen_from(point), self.slope().flush());
        let bend = offset.dot((d * (self.fraction * 6.0) + (c + c)).flush());
        let squared = slope.length_squared();
        // At or past the centre of curvature, the true step would lead uphill.
        let stiffness = (squared + bend).max(squared * 0.05).max(1e-18);
        (-offset.dot(slope) / stiffness).clamp(-1.0, 1.0).flush()
    }
}
