//! The value of a track at a time.

use super::{Interpolation, Span, Track, TrackKind, TrackRef};
use crate::math::{Quat, Vec3};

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
        let [value] = Span::at(|_| Some(&track), time).value();
        value
    }
}

impl Keyed for Vec3 {
    const KIND: TrackKind = TrackKind::Point;

    #[inline]
    fn read(track: TrackRef<'_>, time: f32) -> Self {
        Span::at(|_| Some(&track), time).value().into()
    }
}

impl Keyed for Quat {
    const KIND: TrackKind = TrackKind::Rotation;

    #[inline]
    fn read(track: TrackRef<'_>, time: f32) -> Self {
        Span::at(|_| Some(&track), time).rotation()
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
}
