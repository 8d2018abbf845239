//! One node's transform, and how much each part of it changes.

use super::Keys;
use super::exact::{Linear, Vector, dot, length, plus, sample, value};
use crate::keys::Interpolation;

/// What an exporter's rounding may do to a rotation or a scale, as a share of it.
pub const ROUNDING: f64 = 2e-6;

/// One property of a node, with `N` numbers for each key. It has one key if it is not animated.
pub struct Channel<const N: usize> {
    pub keys: Keys,
    /// How far it gets from its first value. Exporters key properties that never change, too.
    pub spread: f64,
    /// How large it gets.
    pub most: f64,
}

impl<const N: usize> Channel<N> {
    pub fn new(keys: Keys) -> Self {
        let (first, count) = (sample::<N>(&keys, 0.0), keys.values().len() / N);
        let is_slope = |index| keys.interpolation() == Interpolation::Cubic && index % 3 != 1;
        let strays = (0..count).map(|index| match is_slope(index) {
            true => length(value::<N>(&keys, index)) * f64::from(keys.duration()),
            false => length(plus(value(&keys, index), first, -1.0)),
        });
        let spread = if keys.times().len() > 1 { strays.fold(0.0, f64::max) } else { 0.0 };
        Self { keys, spread, most: length(first) + spread }
    }

    pub fn at(&self, time: f32) -> [f64; N] {
        sample(&self.keys, time)
    }
}

pub struct Joint {
    pub translation: Channel<3>,
    pub rotation: Channel<4>,
    pub scale: Channel<3>,
    /// What stands for the rotation and the scale, in a node that has a matrix.
    pub matrix: Option<Linear>,
    /// Whether the scale changes its proportions or its signs, which turns what is below it.
    pub changes_shape: bool,
}

impl Joint {
    pub fn new([translation, rotation, scale]: [Keys; 3], matrix: Option<Linear>) -> Self {
        let scale = Channel::new(scale);
        let first: Vector = scale.at(0.0);
        let is_multiple = |key: usize| {
            let key = value(&scale.keys, key);
            let times = dot(key, first) / dot(first, first);
            times > 0.0 && length(plus(key, first, -times)) <= ROUNDING * length(key)
        };
        let only_grows = scale.keys.interpolation() != Interpolation::Cubic
            && (0..scale.keys.times().len()).all(is_multiple);
        let changes_shape = scale.spread > ROUNDING * scale.most && !only_grows;
        let (translation, rotation) = (Channel::new(translation), Channel::new(rotation));
        Self { translation, rotation, scale, matrix, changes_shape }
    }
}

/// A joint in a chain, which may leave out its translation or its rotation.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub joint: &'a Joint,
    pub shifts: bool,
    pub turns: bool,
    /// Its rotation and scale, if they never change.
    fixed: Option<Linear>,
}

impl<'a> Link<'a> {
    pub fn new(joint: &'a Joint, shifts: bool, turns: bool) -> Self {
        let link = Self { joint, shifts, turns, fixed: joint.matrix };
        let is_fixed = joint.scale.spread == 0.0 && (joint.rotation.spread == 0.0 || !turns);
        Self { fixed: is_fixed.then(|| link.linear(0.0)), ..link }
    }

    pub fn linear(&self, time: f32) -> Linear {
        self.fixed.unwrap_or_else(|| {
            let Joint { rotation, scale, .. } = self.joint;
            let rotation = if self.turns { rotation.at(time) } else { [0.0, 0.0, 0.0, 1.0] };
            Linear::new(rotation, scale.at(time))
        })
    }

    pub fn offset(&self, time: f32) -> Vector {
        if self.shifts { self.joint.translation.at(time) } else { [0.0; 3] }
    }

    /// The units of work for one moment. Turning takes a sine and an arc tangent.
    pub fn cost(&self) -> usize {
        if self.fixed.is_some() { 1 } else { 3 }
    }

    /// Whether it never mirrors or skews what is below it.
    pub fn is_even(&self) -> bool {
        !self.joint.changes_shape && self.linear(0.0).is_even(ROUNDING)
    }

    /// About the most that it magnifies by.
    pub fn gain(&self) -> f64 {
        self.linear(0.0).size() + self.joint.scale.spread
    }
}
