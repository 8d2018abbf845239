//! One channel of keys, and its checks.

use crate::config::require;
use crate::error::ConfigError;
use crate::lane::TINY;
use crate::limits::MAX_COORDINATE;

/// How a track gets from one key to the next. These are glTF's three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Interpolation {
    /// Each value holds until the next key.
    Step,
    /// At a steady rate. Rotations take the short way.
    Linear,
    /// A Hermite spline. Each key has three values: its slope on arrival, per second, the value
    /// itself, and its slope on leaving.
    Cubic,
}

/// What a track holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TrackKind {
    /// One number for each value.
    Number,
    /// X, Y and Z.
    Point,
    /// A unit quaternion: X, Y, Z and W.
    Rotation,
}

impl TrackKind {
    pub(crate) const fn width(self) -> usize {
        match self {
            Self::Number => 1,
            Self::Point => 3,
            Self::Rotation => 4,
        }
    }

    /// Converts points and a camera's rotations. That is linear, so it serves for slopes too.
    #[cfg(any(feature = "director", feature = "capi"))]
    pub(crate) fn convert(self, values: &mut [f32], how: &crate::convert::Conversion) {
        match self {
            Self::Number => {}
            Self::Point => {
                let points = values.as_chunks_mut::<3>().0.iter_mut();
                points.for_each(|point| *point = how.point((*point).into()).into());
            }
            Self::Rotation => {
                let turns = values.as_chunks_mut::<4>().0.iter_mut();
                turns.for_each(|turn| *turn = how.camera_rotation((*turn).into()).into());
            }
        }
    }
}

/// Key times and values in storage `S`: a borrowed slice, a `heapless::Vec`, a `Vec` or the like.
///
/// Times are in seconds, from 0, and rise. Before the first key and after the last, the value holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Track<S> {
    pub(super) kind: TrackKind,
    pub(super) interpolation: Interpolation,
    pub(super) times: S,
    pub(super) values: S,
    /// Whether a span is a jump. It is found once, so that a smooth track pays nothing.
    pub(super) has_jumps: bool,
}

/// A borrowed track, which is what [`Assets`](crate::Assets) hands out.
pub type TrackRef<'a> = Track<&'a [f32]>;

impl<S: AsRef<[f32]>> Track<S> {
    /// A track of single numbers.
    pub fn numbers(interpolation: Interpolation, times: S, values: S) -> Result<Self, ConfigError> {
        Self::new(TrackKind::Number, interpolation, times, values)
    }

    /// A track of points, with three numbers for each.
    pub fn points(interpolation: Interpolation, times: S, values: S) -> Result<Self, ConfigError> {
        Self::new(TrackKind::Point, interpolation, times, values)
    }

    /// A track of rotations, with four numbers for each.
    pub fn rotations(
        interpolation: Interpolation,
        times: S,
        values: S,
    ) -> Result<Self, ConfigError> {
        Self::new(TrackKind::Rotation, interpolation, times, values)
    }

    /// What the track holds.
    pub fn kind(&self) -> TrackKind {
        self.kind
    }

    /// How it gets from one key to the next.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// The time of each key, in seconds.
    pub fn times(&self) -> &[f32] {
        self.times.as_ref()
    }

    /// The numbers of each key in turn.
    pub fn values(&self) -> &[f32] {
        self.values.as_ref()
    }

    /// The time of the last key, in seconds.
    #[inline]
    pub fn duration(&self) -> f32 {
        self.times().last().copied().unwrap_or(0.0)
    }

    /// The same track, borrowed.
    #[inline]
    pub fn borrowed(&self) -> TrackRef<'_> {
        let Self { kind, interpolation, has_jumps, .. } = *self;
        Track { kind, interpolation, times: self.times(), values: self.values(), has_jumps }
    }

    pub(crate) fn new(
        kind: TrackKind,
        interpolation: Interpolation,
        times: S,
        values: S,
    ) -> Result<Self, ConfigError> {
        let track = Self { kind, interpolation, times, values, has_jumps: false }.checked()?;
        Ok(Self { has_jumps: track.borrowed().find_jumps(), ..track })
    }

    fn checked(self) -> Result<Self, ConfigError> {
        let (times, values) = (self.times(), self.values());
        require(!times.is_empty(), "times", "at least one key")?;
        // By its bits, since a denormal time equals 0 in some floating-point modes.
        let is_usable =
            |time: &f32| time.abs().to_bits() == 0 || (TINY..=MAX_COORDINATE).contains(time);
        require(times.iter().all(is_usable), "times", "0, or from 1e-9 to 1e6 s")?;
        let rising = times.iter().zip(times.iter().skip(1)).all(|(time, next)| time < next);
        require(rising, "times", "rising, with no two the same")?;

        let (width, cubic) = (self.kind.width(), self.interpolation == Interpolation::Cubic);
        let (count, middle) = if cubic { (3, 1) } else { (1, 0) };
        require(
            times.len().checked_mul(width * count) == Some(values.len()),
            "values",
            "one for each key, or three if cubic, each of 1, 3 or 4 numbers by its kind",
        )?;
        let finite = values.iter().all(|value| value.abs() <= MAX_COORDINATE);
        require(finite, "values", "finite and within ±1e6")?;
        let is_unit =
            |q: &[f32]| (q.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() <= 0.02;
        let mut keys = values.chunks_exact(width).skip(middle).step_by(count);
        require(
            self.kind != TrackKind::Rotation || keys.all(is_unit),
            "values",
            "unit quaternions",
        )?;
        Ok(self)
    }
}
