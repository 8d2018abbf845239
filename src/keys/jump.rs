//! Where a track jumps, so that a camera cuts.
//!
//! An exporter bakes a cut as two keys a frame apart. That is told from a move by its size, and by
//! being far faster than the spans on each side.

use super::{Interpolation, Keyed, TrackKind, TrackRef};
use crate::lane::Lane;
use crate::math::{Quat, Vec3, atan2};

/// The longest span that can be a jump, in seconds: a frame at 10 Hz, and some rounding.
const LONGEST: f32 = 0.101;
/// A jump is at least one unit of [`change`](TrackRef::change), and so many units a second.
const SLOWEST: f32 = 24.0;
/// A jump is this many times as fast as the spans beside it.
const CONTRAST: f32 = 10.0;

impl TrackRef<'_> {
    /// Whether any span of a linear or cubic track is a jump.
    pub(super) fn find_jumps(&self) -> bool {
        self.interpolation != Interpolation::Step
            && (0..self.times.len()).any(|key| self.is_jump(key))
    }

    /// Whether [`jumps`](Self::jumps) can be true.
    #[inline]
    pub(crate) fn can_jump(&self) -> bool {
        self.has_jumps || self.interpolation == Interpolation::Step
    }

    /// `time`, or the start of the jump that it is in: there is no picture between two shots.
    #[inline]
    pub(crate) fn held(&self, time: f32) -> f32 {
        let key = self.has_jumps.then(|| self.key_at(time)).filter(|&key| self.is_jump(key));
        key.and_then(|key| self.times.get(key)).map_or(time, |&start| Lane::min(start, time))
    }

    /// Whether the value jumps between `before` and `time`, going by way of the ends if `wrapped`.
    #[inline]
    pub(crate) fn jumps(&self, before: f32, time: f32, wrapped: bool) -> bool {
        let (from, to) = (self.key_at(before), self.key_at(time));
        let (first, last) = (from.min(to), from.max(to));
        let is_jump = |key| self.is_jump(key);
        let within = if self.interpolation == Interpolation::Step {
            self.key(first) != self.key(last)
        } else if wrapped {
            self.has_jumps && (0..first).chain(last..self.times.len()).any(is_jump)
        } else {
            self.has_jumps && (first..last).any(is_jump)
        };
        within || (wrapped && self.ends_apart())
    }

    /// Whether the last key differs from the first, so that a loop jumps.
    fn ends_apart(&self) -> bool {
        let end = self.duration();
        match self.kind {
            TrackKind::Number => (f32::read(*self, end) - f32::read(*self, 0.0)).abs() > 1e-3,
            TrackKind::Point => (Vec3::read(*self, end) - Vec3::read(*self, 0.0)).length() > 1e-3,
            TrackKind::Rotation => {
                Quat::read(*self, end).dot(Quat::read(*self, 0.0)).abs() < 0.999_999
            }
        }
    }

    /// Whether the span that starts at `key` is a jump. A track's only span is a move.
    #[inline(never)]
    pub(crate) fn is_jump(&self, key: usize) -> bool {
        let length = |key: usize| Some(self.times.get(key + 1)? - self.times.get(key)?);
        let speed = |key: usize| Some(self.change(key)? / Lane::max(length(key)?, 1e-9));
        let sudden = || {
            let own = speed(key).filter(|&own| own >= SLOWEST && self.change(key) >= Some(1.0))?;
            let beside = key.checked_sub(1).and_then(speed).into_iter().chain(speed(key + 1));
            beside.reduce(Lane::max).map(|beside| own >= CONTRAST * beside)
        };
        length(key).is_some_and(|length| length <= LONGEST) && sudden() == Some(true)
    }

    /// The change from `key` to the next, in units of 1.5 m, of 25°, or of half the lesser number.
    fn change(&self, key: usize) -> Option<f32> {
        Some(match (self.key(key)?, self.key(key + 1)?) {
            (&[a], &[b]) => (a - b).flush().abs() / Lane::max(Lane::min(a, b) * 0.5, 1e-6),
            (&[a, b, c], &[x, y, z]) => Vec3::from([x - a, y - b, z - c]).flush().length() / 1.5,
            (&[a, b, c, d], &[x, y, z, w]) => {
                let [from, to] = [[a, b, c, d], [x, y, z, w]].map(|key| Quat::from(key).flush());
                let Quat { x, y, z, w } = (from.inverse() * to).flush();
                2.0 * atan2(Vec3::from([x, y, z]).length(), w.abs()) / 25.0_f32.to_radians()
            }
            _ => return None,
        })
    }

    fn key(&self, key: usize) -> Option<&[f32]> {
        let index = if self.interpolation == Interpolation::Cubic { key * 3 + 1 } else { key };
        let width = self.kind.width();
        self.values.get(index * width..)?.get(..width)
    }
}
