//! The keys round a time, looked up lane by lane and blended in all lanes at once.

use super::{Interpolation, TrackRef};
use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::{Quat, atan2, sin_cos, smoothstep};

/// Two keys of `N` numbers each, and the place between them.
pub(crate) struct Span<const N: usize, L: Lane> {
    from: [L; 4],
    to: [L; 4],
    /// The slopes on leaving the first key and on arriving at the second, if any lane is cubic.
    slopes: Option<[[L; 4]; 2]>,
    cubic: L::Mask,
    /// The time between the keys, in seconds.
    length: L,
    fraction: L,
}

/// One lane's keys: from, to, and the two slopes.
#[derive(Clone, Copy)]
struct Keys<'a, const N: usize> {
    values: [&'a [f32; N]; 4],
    /// The two times, which are both 0 where the value holds.
    times: [f32; 2],
    cubic: bool,
}

impl<'a, const N: usize> Keys<'a, N> {
    const NONE: Self = Self { values: [&[0.0; N]; 4], times: [0.0; 2], cubic: false };

    #[inline(always)]
    fn at(track: &TrackRef<'a>, time: f32) -> Self {
        let (key, values) = (track.key_at(time), track.values.as_chunks::<N>().0);
        let value = |index: usize| values.get(index).unwrap_or(Self::NONE.values[0]);
        let times =
            track.times.get(key..).and_then(<[f32]>::first_chunk).copied().unwrap_or_default();
        let plain = |to: usize| [value(key), value(to), Self::NONE.values[2], Self::NONE.values[3]];
        match track.interpolation {
            Interpolation::Step => Self { values: plain(key), ..Self::NONE },
            Interpolation::Linear => Self { values: plain(key + 1), times, cubic: false },
            Interpolation::Cubic => {
                let first = key * 3 + 1;
                let values = [value(first), value(first + 3), value(first + 1), value(first + 2)];
                Self { values, times, cubic: true }
            }
        }
    }
}

impl TrackRef<'_> {
    /// The last key at or before `time`, or else the first.
    #[inline(always)]
    pub(crate) fn key_at(&self, time: f32) -> usize {
        // Exporters sample at a steady rate, and then the share of the time gives the key.
        let spans = self.times.len().saturating_sub(1) as i32;
        let guess = (time / self.duration() * spans as f32) as i32 as usize;
        match self.times.get(guess..) {
            Some(&[start, end, ..]) if start <= time && time < end => guess,
            _ => self.times.partition_point(|&key| key <= time).saturating_sub(1),
        }
    }
}

impl<const N: usize, L: Lane> Span<N, L> {
    /// The span round `time` in each lane's track. A lane with none gives zeros.
    #[inline(always)]
    pub fn at<'a>(track: impl Fn(usize) -> Option<&'a TrackRef<'a>>, time: L) -> Self {
        let mut keys = [Keys::<N>::NONE; 16];
        for (lane, keys) in keys.iter_mut().enumerate().take(L::WIDTH) {
            if let Some(track) = track(lane) {
                *keys = Keys::at(track, time.lane(lane));
            }
        }
        let part = |part: usize| {
            let [a, b, c, d] = L::from_rows(|lane| {
                let value = keys[lane % 16].values[part];
                core::array::from_fn(|index| value.get(index).copied().unwrap_or(0.0))
            });
            [a.flush(), b.flush(), c.flush(), d.flush()]
        };
        let [start, end] = <[L; 2]>::gather(&keys, |keys| &keys.times);
        let (cubic, length) = (L::Mask::gather(&keys, |keys| &keys.cubic), (end - start).max(1e-9));
        let fraction = ((time - start).flush() / length).clamp(0.0, 1.0).flush();
        Self {
            from: part(0),
            to: part(1),
            slopes: if cubic.any() { Some([part(2), part(3)]) } else { None },
            cubic,
            length,
            fraction: fraction.keep(end.greater(0.0)),
        }
    }

    /// The value on the line or the curve.
    #[inline(always)]
    pub fn value(&self) -> [L; N] {
        let (t, mut value) = (self.fraction, [L::ZERO; N]);
        let (rise, rest) = (self.cubic.select(smoothstep(t), t), L::ONE - t);
        for (index, value) in value.iter_mut().enumerate().take(4) {
            let mut sum = self.from[index] + (self.to[index] - self.from[index]) * rise;
            if let Some([leaving, arriving]) = &self.slopes {
                sum += (leaving[index] * rest - arriving[index] * t) * (t * rest * self.length);
            }
            *value = sum.clamp(-MAX_COORDINATE, MAX_COORDINATE).flush();
        }
        value
    }
}

impl<L: Lane> Span<4, L> {
    /// The rotation on the short arc or the curve. A lane with no track gives the identity.
    #[inline(always)]
    pub fn rotation(&self) -> Quat<L> {
        let quat = |[x, y, z, w]: [L; 4]| Quat { x, y, z, w };
        let from =
            if self.cubic.any() { self.cubic.select(self.value(), self.from) } else { self.from };
        slerp(quat(from), quat(self.to), self.fraction.keep(!self.cubic))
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
