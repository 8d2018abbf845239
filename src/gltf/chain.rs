//! A camera's node and its parents, folded into one track of positions and one of rotations.
//!
//! Where one channel alone decides the result, its keys are carried into the world as they are.
//! Otherwise the motion is sampled, more densely where it bends.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use super::error::{At, Result, fail};
use super::{Keys, MAX_KEYS};
use crate::keys::{Interpolation, Keyed, Track, TrackKind, slerp};
use crate::math::{Quat, Vec3};

/// How far sampled motion may stray: in metres, and in radians.
const POSITION_TOLERANCE: f32 = 2e-4;
const ROTATION_TOLERANCE: f32 = 1e-4;
/// How many times the stretch between two keys may be halved.
const HALVINGS: u32 = 12;

/// One node. A property that is not animated has one key.
pub struct Link {
    pub translation: Keys,
    pub rotation: Keys,
    pub scale: Keys,
}

/// From the camera up to the root.
pub struct Chain(pub Vec<Link>);

/// A value of the two tracks.
trait Sampled: Keyed + Default {
    fn numbers(self) -> impl Iterator<Item = f32>;
    fn from_numbers(numbers: &[f32]) -> Self;
    /// Whether this is near enough to `fraction` of the way between two others.
    fn is_between(self, from: Self, to: Self, fraction: f32) -> bool;
}

impl Sampled for Vec3 {
    fn numbers(self) -> impl Iterator<Item = f32> {
        <[f32; 3]>::from(self).into_iter()
    }

    fn from_numbers(numbers: &[f32]) -> Self {
        numbers.first_chunk().copied().map(Self::from).unwrap_or_default()
    }

    fn is_between(self, from: Self, to: Self, fraction: f32) -> bool {
        // Far from the origin, rounding alone is over the tolerance.
        (self - from.lerp(to, fraction)).length() <= POSITION_TOLERANCE + self.length() * 1e-6
    }
}

impl Sampled for Quat {
    fn numbers(self) -> impl Iterator<Item = f32> {
        <[f32; 4]>::from(self).into_iter()
    }

    fn from_numbers(numbers: &[f32]) -> Self {
        numbers.first_chunk().copied().map(Self::from).unwrap_or_default()
    }

    fn is_between(self, from: Self, to: Self, fraction: f32) -> bool {
        let Self { x, y, z, .. } = self.inverse() * slerp(from, to, fraction);
        Vec3 { x, y, z }.length() * 2.0 <= ROTATION_TOLERANCE
    }
}

impl Link {
    /// A vector of this node's space, in its parent's.
    fn turn(&self, vector: Vec3, time: f32) -> Vec3 {
        at::<Quat>(&self.rotation, time) * vector.zip(at(&self.scale, time), |a, b| a * b)
    }
}

impl Chain {
    pub fn position(&self) -> Result<Keys> {
        let position = |time: f32| {
            let place = |point, link: &Link| link.turn(point, time) + at(&link.translation, time);
            self.0.iter().fold(Vec3::ZERO, place)
        };
        // A node's turning and scaling matter only if the camera is off its origin.
        let (mut channels, mut is_off_origin) = (Vec::new(), false);
        for link in &self.0 {
            channels.extend([&link.rotation, &link.scale].into_iter().filter(|_| is_off_origin));
            channels.push(&link.translation);
            is_off_origin |= link.translation.values().iter().any(|&number| number != 0.0);
        }
        channels.retain(|channel| moves(channel));
        let mut above = self.0.iter().skip_while(|link| !moves(&link.translation));
        match (channels.len(), above.next()) {
            (1, Some(link)) => carried(&link.translation, position, |slope| {
                above.clone().fold(slope, |slope, link| link.turn(slope, 0.0))
            }),
            _ => sampled(&channels, position),
        }
    }

    /// A camera ignores scale, so this is the product of the rotations.
    pub fn rotation(&self) -> Result<Keys> {
        let rotations = || self.0.iter().map(|link| &link.rotation);
        let rotation = |time: f32| {
            let turn = |below: Quat, keys| at::<Quat>(keys, time) * below;
            rotations().fold(Quat::IDENTITY, turn).normalized()
        };
        let channels: Vec<&Keys> = rotations().filter(|keys| moves(keys)).collect();
        let [only] = channels[..] else { return sampled(&channels, rotation) };
        carried(only, rotation, |slope| {
            let turn =
                |below: Quat, keys| (if moves(keys) { slope } else { at(keys, 0.0) }) * below;
            rotations().fold(Quat::IDENTITY, turn)
        })
    }
}

pub fn keys(
    kind: TrackKind,
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<f32>,
) -> Result<Keys> {
    match kind {
        TrackKind::Number => Track::numbers(interpolation, times, values),
        TrackKind::Point => Track::points(interpolation, times, values),
        TrackKind::Rotation => Track::rotations(interpolation, times, values),
    }
    .at("its keys")
}

fn at<T: Sampled>(keys: &Keys, time: f32) -> T {
    keys.sample(time).unwrap_or_default()
}

/// Exporters key properties that never change, too, with some rounding.
fn moves(keys: &Keys) -> bool {
    let mut all = keys.values().chunks_exact((keys.values().len() / keys.times().len()).max(1));
    let first = all.next().unwrap_or_default();
    let same = |key: &[f32]| key.iter().zip(first).all(|(a, b)| (a - b).abs() <= b.abs() * 1e-6);
    let is_sloped = keys.interpolation() == Interpolation::Cubic && {
        let slopes = first.chunks((first.len() / 3).max(1)).step_by(2);
        slopes.flatten().any(|&slope| slope != 0.0)
    };
    keys.times().len() > 1 && (is_sloped || !all.all(same))
}

/// One channel's keys, with the world's values and slopes.
fn carried<T: Sampled>(
    channel: &Keys,
    value: impl Fn(f32) -> T,
    slope: impl Fn(T) -> T,
) -> Result<Keys> {
    let (times, mut values) = (channel.times(), Vec::new());
    if channel.interpolation() == Interpolation::Cubic {
        let width = T::default().numbers().count();
        for (&time, key) in times.iter().zip(channel.values().chunks_exact(width * 3)) {
            let slope = |part| slope(T::from_numbers(key.get(part * width..).unwrap_or_default()));
            values.extend([slope(0), value(time), slope(2)].into_iter().flat_map(T::numbers));
        }
    } else {
        values.extend(times.iter().flat_map(|&time| value(time).numbers()));
    }
    keys(T::KIND, channel.interpolation(), times.into(), values)
}

/// Keys for a value that depends on any number of channels.
fn sampled<T: Sampled>(channels: &[&Keys], value: impl Fn(f32) -> T) -> Result<Keys> {
    let is_stepped = |channel: &&Keys| channel.interpolation() == Interpolation::Step;
    let all_stepped = channels.iter().all(is_stepped);
    let mut stops: Vec<f32> = vec![0.0];
    for channel in channels {
        stops.extend(channel.times());
        if is_stepped(channel) && !all_stepped {
            // The old value holds until the last instant.
            let late = channel.times().iter().filter(|&&time| time > 1e-6);
            stops.extend(late.map(|time| time.next_down()));
        }
    }
    stops.sort_by(f32::total_cmp);
    stops.dedup();

    let mut times = vec![0.0];
    for (&from, &to) in iter::zip(&stops, stops.iter().skip(1)) {
        let halvings = if all_stepped { 0 } else { HALVINGS };
        refine(&mut times, (from, to), halvings, &value);
        if times.len().max(stops.len()) > MAX_KEYS {
            fail!("with its parents' motion, it is over the limit of {MAX_KEYS} keys");
        }
    }
    let values = times.iter().flat_map(|&time| value(time).numbers()).collect();
    let interpolation = if all_stepped { Interpolation::Step } else { Interpolation::Linear };
    keys(T::KIND, interpolation, times, values)
}

/// Adds `to`, after as many times before it as a straight line needs to follow the value.
fn refine<T: Sampled>(
    times: &mut Vec<f32>,
    (from, to): (f32, f32),
    halvings: u32,
    value: &impl Fn(f32) -> T,
) {
    let is_straight = || {
        let (first, last) = (value(from), value(to));
        // Uneven, so that neither an S-curve nor whole turns pass for straight.
        [0.21, 0.5, 0.83].into_iter().all(|fraction| {
            let time = from + (to - from) * fraction;
            value(time).is_between(first, last, (time - from) / (to - from))
        })
    };
    let middle = (from + to) * 0.5;
    if halvings > 0 && from < middle && middle < to && !is_straight() {
        refine(times, (from, middle), halvings - 1, value);
        refine(times, (middle, to), halvings - 1, value);
    } else {
        times.push(to);
    }
}
