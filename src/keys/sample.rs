//! The value of a track at a time.

use super::{Interpolation, Track, TrackKind, TrackRef};
use crate::lane::{Lane, Mask};
use crate::limits::MAX_COORDINATE;
use crate::math::{Quat, Vec3, atan2, sin_cos};

mod sealed {
    pub trait Sealed {}
    impl Sealed for f32 {}
    impl Sealed for crate::math::Vec3 {}
    impl Sealed for crate::math::Quat {}
}

/// What a track can hold: `f32`, [`Vec3`] or [`Quat`].
pub trait Keyed: sealed::Sealed + Copy + 'static {
    /// The kind of track that holds it.
    const KIND: TrackKind;

    #[doc(hidden)]
    fn read(track: TrackRef<'_>, time: f32) -> Self;
}

impl Keyed for f32 {
    const KIND: TrackKind = TrackKind::Number;

    #[inline]
    fn read(track: TrackRef<'_>, time: f32) -> Self {
        let [value] = track.straight(time);
        value
    }
}

impl Keyed for Vec3 {
    const KIND: TrackKind = TrackKind::Point;

    #[inline]
    fn read(track: TrackRef<'_>, time: f32) -> Self {
        track.straight(time).into()
    }
}

impl Keyed for Quat {
    const KIND: TrackKind = TrackKind::Rotation;

    #[inline]
    fn read(track: TrackRef<'_>, time: f32) -> Self {
        let (from, to, fraction) = track.arc(time);
        slerp(from, to, fraction)
    }
}

impl<S: AsRef<[f32]>> Track<S> {
    /// The value at `time` seconds, or `None` if the track holds another kind. NaN reads as 0 s.
    #[inline]
    pub fn sample<T: Keyed>(&self, time: f32) -> Option<T> {
        (self.kind == T::KIND).then(|| T::read(self.borrowed(), time))
    }
}

impl TrackRef<'_> {
    /// The two rotations that `time` lies between, and how far along. A batch gathers these, and
    /// does the costly part in lanes.
    #[inline]
    pub(crate) fn arc(&self, time: f32) -> (Quat, Quat, f32) {
        let (from, to, fraction) = self.span(time);
        (from.into(), to.into(), fraction)
    }

    /// Whether a stepped track has another value at `time` than at `before`.
    #[inline]
    pub(crate) fn jumps(&self, before: f32, time: f32) -> bool {
        let width = self.kind.width();
        let at = |time: f32| self.values.chunks_exact(width).nth(self.key_at(time));
        self.interpolation == Interpolation::Step && at(before) != at(time)
    }

    /// Whether the last key differs from the first, so that a loop jumps.
    pub(crate) fn ends_apart(&self) -> bool {
        let end = self.duration();
        match self.kind {
            TrackKind::Number => (f32::read(*self, end) - f32::read(*self, 0.0)).abs() > 1e-3,
            TrackKind::Point => (Vec3::read(*self, end) - Vec3::read(*self, 0.0)).length() > 1e-3,
            TrackKind::Rotation => {
                Quat::read(*self, end).dot(Quat::read(*self, 0.0)).abs() < 0.999_999
            }
        }
    }

    #[inline]
    fn straight<const N: usize>(&self, time: f32) -> [f32; N] {
        let (mut from, to, fraction) = self.span::<N>(time);
        for (from, to) in from.iter_mut().zip(to) {
            *from = (*from + (to - *from) * fraction).flush();
        }
        from
    }

    /// The last key at or before `time`, or else the first.
    #[inline]
    fn key_at(&self, time: f32) -> usize {
        self.times.partition_point(|&key| key <= time).saturating_sub(1)
    }

    #[inline]
    fn value<const N: usize>(&self, index: usize) -> [f32; N] {
        self.values.as_chunks::<N>().0.get(index).map_or([0.0; N], |value| value.map(Lane::flush))
    }

    /// Two values and the fraction between them. A curve is evaluated here, and both are on it.
    #[inline]
    fn span<const N: usize>(&self, time: f32) -> ([f32; N], [f32; N], f32) {
        let key = self.key_at(time);
        let (length, t) = match (self.times.get(key), self.times.get(key + 1)) {
            (Some(&start), Some(&end)) => {
                let length = Lane::max(end - start, 1e-9);
                (length, Lane::clamp((time - start).flush() / length, 0.0, 1.0).flush())
            }
            _ => (0.0, 0.0),
        };
        let point = match self.interpolation {
            Interpolation::Linear if t > 0.0 => return (self.value(key), self.value(key + 1), t),
            Interpolation::Linear | Interpolation::Step => self.value(key),
            Interpolation::Cubic => {
                let [mut point, leaving, arriving, next] =
                    [1, 2, 3, 4].map(|part| self.value::<N>(key * 3 + part));
                let rest = 1.0 - t;
                let (rise, bend) = (t * t * (3.0 - 2.0 * t), t * rest * length);
                let others = leaving.into_iter().zip(arriving).zip(next);
                for (value, ((leaving, arriving), next)) in point.iter_mut().zip(others) {
                    let sum =
                        *value + (next - *value) * rise + (leaving * rest - arriving * t) * bend;
                    *value = Lane::clamp(sum, -MAX_COORDINATE, MAX_COORDINATE).flush();
                }
                point
            }
        };
        (point, point, 0.0)
    }
}

/// The rotation at `fraction` of the short arc between two, as a unit quaternion.
#[inline(always)]
pub(crate) fn slerp<L: Lane>(from: Quat<L>, to: Quat<L>, fraction: L) -> Quat<L> {
    let from = from.normalized().flush();
    let moving = fraction.greater(0.0);
    if !moving.any() {
        return from;
    }
    let turn = (from.inverse() * to).flush();
    let turn = turn.w.less(0.0).select(-turn, turn);
    let length = (turn.x * turn.x + turn.y * turn.y + turn.z * turn.z).sqrt();
    let (sin, cos) = sin_cos(atan2(length, turn.w) * fraction);
    let scale = sin / length.max(1e-9);
    let part = Quat { w: cos, ..turn.map(|part| part * scale) }.flush();
    moving.select((from * part).flush(), from)
}
