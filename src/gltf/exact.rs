//! Keys and transforms in `f64`. In `f32`, the rounding of a parent that is kilometres away is
//! larger than the moves below it.

use core::array::from_fn;

use super::Keys;
use crate::keys::{Interpolation, TrackKind};

pub type Vector = [f64; 3];

pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn length<const N: usize>(vector: [f64; N]) -> f64 {
    dot(vector, vector).sqrt()
}

/// `a + b × times`.
pub fn plus<const N: usize>(a: [f64; N], b: [f64; N], times: f64) -> [f64; N] {
    from_fn(|axis| a[axis] + b[axis] * times)
}

fn cross([a, b, c]: Vector, [x, y, z]: Vector) -> Vector {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

fn direction<const N: usize>(vector: [f64; N]) -> Option<[f64; N]> {
    let scale = 1.0 / length(vector);
    scale.is_normal().then(|| vector.map(|part| part * scale))
}

/// Where a transform takes X, Y and Z: the columns of its matrix.
#[derive(Clone, Copy)]
pub struct Linear(pub [Vector; 3]);

impl Linear {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);

    /// Scales, then turns by a quaternion of any length.
    pub fn new(rotation: [f64; 4], scale: Vector) -> Self {
        let ([x, y, z, w], k) = (rotation, 2.0 / dot(rotation, rotation).max(1e-300));
        let turned = [
            [1.0 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)],
            [k * (x * y - z * w), 1.0 - k * (x * x + z * z), k * (y * z + x * w)],
            [k * (x * z + y * w), k * (y * z - x * w), 1.0 - k * (x * x + y * y)],
        ];
        // Animators hide a thing by scaling it to nothing, and it still faces some way.
        let scale = scale.map(|factor| if factor == 0.0 { 1e-12 } else { factor });
        Self(from_fn(|axis| turned[axis].map(|part| part * scale[axis])))
    }

    /// The rotation that keeps the direction of `back`, and is as near to `up` as it can be. A view
    /// cannot be mirrored or skewed, so its right follows from those two.
    pub fn facing(up: Vector, back: Vector) -> Self {
        let axes = || {
            let back = direction(back)?;
            let right = direction(cross(up, back))?;
            Some(Self([right, cross(back, right), back]))
        };
        axes().unwrap_or(Self::IDENTITY)
    }

    pub fn apply(&self, [x, y, z]: Vector) -> Vector {
        let [right, up, back] = self.0;
        plus(plus(right.map(|part| part * x), up, y), back, z)
    }

    /// The inverse of [`apply`](Self::apply), for a rotation.
    pub fn undo(&self, vector: Vector) -> Vector {
        self.0.map(|axis| dot(axis, vector))
    }

    /// The length of its longest axis.
    pub fn size(&self) -> f64 {
        self.0.map(length).into_iter().fold(0.0, f64::max)
    }

    /// Whether it only turns, and scales all axes alike, to within `slack` of its size.
    pub fn is_even(&self, slack: f64) -> bool {
        let ([_, up, back], size) = (self.0, self.size());
        let mut axes = self.0.into_iter().zip(Self::facing(up, back).0);
        axes.all(|(axis, unit)| length(plus(axis, unit, -size)) <= slack * size)
    }
}

/// The value at `index` among a track's values and slopes.
pub fn value<const N: usize>(keys: &Keys, index: usize) -> [f64; N] {
    keys.values().as_chunks::<N>().0.get(index).map_or([0.0; N], |value| value.map(f64::from))
}

/// A track of `N` numbers at a time, by the glTF specification. A rotation is not normalised.
pub fn sample<const N: usize>(keys: &Keys, time: f32) -> [f64; N] {
    if keys.values().len() == N {
        return value(keys, 0);
    }
    let key = keys.borrowed().key_at(time);
    let (span, t) = match keys.times().get(key..) {
        Some(&[start, end, ..]) if time > start => {
            let span = f64::from(end) - f64::from(start);
            (span, (f64::from(time) - f64::from(start)) / span)
        }
        _ => (0.0, 0.0),
    };
    match keys.interpolation() {
        Interpolation::Cubic => {
            let [from, leaving, arriving, to] = [1, 2, 3, 4].map(|it| value(keys, key * 3 + it));
            // from + (to - from)(3t² - 2t³) + (leaving (1 - t) - arriving t) t (1 - t) span
            let eased = plus(from, plus(to, from, -1.0), t * t * (3.0 - 2.0 * t));
            let bend = t * (1.0 - t) * span;
            plus(plus(eased, leaving, bend * (1.0 - t)), arriving, -bend * t)
        }
        Interpolation::Linear if t > 0.0 => {
            let (from, to) = (value(keys, key), value(keys, key + 1));
            match keys.kind() {
                TrackKind::Rotation => short_arc(from, to, t).unwrap_or(from),
                _ => plus(from, plus(to, from, -1.0), t),
            }
        }
        _ => value(keys, key),
    }
}

/// from cos(tθ) + across sin(tθ), where `across` is the part of `to` that is square to `from`.
fn short_arc<const N: usize>(from: [f64; N], to: [f64; N], t: f64) -> Option<[f64; N]> {
    let from = direction(from)?;
    let along = dot(from, to);
    let across = plus(to, from, -along);
    let apart = Some(length(across)).filter(|&apart| apart > 0.0)?;
    let (sin, cos) = libm::sincos(libm::atan2(apart, along.abs()) * t);
    Some(plus(from.map(|part| part * cos), across, (sin / apart).copysign(along)))
}
