//! Keys for a value that depends on any number of channels, denser where it bends.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::budget::Budget;
use super::error::{At, Result, fail};
use super::exact::{Vector, length, plus};
use super::{Keys, MAX_KEYS};
use crate::keys::{Interpolation, Track, TrackKind, slerp};
use crate::math::{Quat, Vec3};

/// How far sampled motion may stray: in metres, and in radians.
const POSITION_TOLERANCE: f64 = 2e-4;
const ROTATION_TOLERANCE: f64 = 1e-4;
/// Where a piece is tested. They are uneven, so that neither an S-curve nor whole turns pass for straight.
const PROBES: [f32; 3] = [0.21, 0.5, 0.83];
/// No piece is cut shorter than this, in seconds.
const SHORTEST: f32 = 1e-6;

/// A position or a rotation.
pub trait Sampled: Copy {
    const KIND: TrackKind;
    fn numbers(self) -> [f32; 4];
    /// How many tolerances this is from `fraction` of the way between two others.
    fn stray(self, from: Self, to: Self, fraction: f64) -> f64;
}

impl Sampled for Vector {
    const KIND: TrackKind = TrackKind::Point;

    fn numbers(self) -> [f32; 4] {
        let [x, y, z] = self;
        [x as f32, y as f32, z as f32, 0.0]
    }

    fn stray(self, from: Self, to: Self, fraction: f64) -> f64 {
        length(plus(plus(self, from, fraction - 1.0), to, -fraction)) / POSITION_TOLERANCE
    }
}

impl Sampled for Quat {
    const KIND: TrackKind = TrackKind::Rotation;

    fn numbers(self) -> [f32; 4] {
        self.into()
    }

    fn stray(self, from: Self, to: Self, fraction: f64) -> f64 {
        let Self { x, y, z, .. } = self.inverse() * slerp(from, to, fraction as f32);
        f64::from(Vec3 { x, y, z }.length() * 2.0) / ROTATION_TOLERANCE
    }
}

pub fn keys(
    kind: TrackKind,
    interpolation: Interpolation,
    times: Vec<f32>,
    values: Vec<f32>,
) -> Result<Keys> {
    Track::new(kind, interpolation, times, values).at("its keys")
}

type Key = (f32, [f32; 4]);

/// A time that is to be cut into equal pieces, each of which is then tested.
struct Stretch {
    from: f32,
    to: f32,
    pieces: usize,
}

/// `cost` is the work of one call of `value`. Each round of cuts is paid for before it starts.
pub fn sampled<T: Sampled>(
    channels: &[&Keys],
    value: impl Fn(f32) -> T,
    cost: usize,
    budget: &mut Budget,
) -> Result<Keys> {
    let all_stepped = channels.iter().all(|it| it.interpolation() == Interpolation::Step);
    let stops = stops(channels, all_stepped, budget)?;
    make_room(0, stops.len(), budget)?;
    budget.work(stops.len() * cost)?;
    let mut found: Vec<Key> = stops.iter().map(|&time| (time, value(time).numbers())).collect();
    if all_stepped {
        return track::<T>(Interpolation::Step, &found);
    }

    // A baked cut stays one span, or it would play as a whip pan.
    let coarse = track::<T>(Interpolation::Linear, &found)?;
    let spans = stops.iter().zip(stops.iter().skip(1)).enumerate();
    let moves = spans.filter(|(key, _)| !coarse.borrowed().is_jump(*key));
    let mut open: Vec<_> = moves.map(|(_, (&from, &to))| Stretch { from, to, pieces: 1 }).collect();
    while !open.is_empty() {
        let pieces = open.iter().fold(0, |sum: usize, it| sum.saturating_add(it.pieces));
        make_room(found.len(), pieces - open.len(), budget)?;
        budget.work((pieces * (PROBES.len() + 1) + open.len()).saturating_mul(cost))?;
        for stretch in mem::take(&mut open) {
            stretch.cut(&value, &mut found, &mut open);
        }
    }
    found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    track::<T>(Interpolation::Linear, &found)
}

/// The times of all the channels' keys, in order.
fn stops(channels: &[&Keys], all_stepped: bool, budget: &mut Budget) -> Result<Vec<f32>> {
    let mut stops = vec![0.0];
    for channel in channels {
        budget.work(channel.times().len())?;
        stops.extend(channel.times().iter().map(|time| time.abs()));
        if channel.interpolation() == Interpolation::Step && !all_stepped {
            // The old value holds until the last instant.
            let late = channel.times().iter().filter(|&&time| time > SHORTEST);
            stops.extend(late.map(|time| time.next_down()));
        }
    }
    stops.sort_by(f32::total_cmp);
    stops.dedup();
    Ok(stops)
}

fn make_room(held: usize, more: usize, budget: &mut Budget) -> Result<()> {
    if held.saturating_add(more) > MAX_KEYS {
        fail!("with its parents' motion, it is over the limit of {MAX_KEYS} keys");
    }
    budget.keys(more)
}

fn track<T: Sampled>(interpolation: Interpolation, found: &[Key]) -> Result<Keys> {
    let mut values = Vec::with_capacity(found.len() * T::KIND.width());
    found.iter().for_each(|(_, numbers)| values.extend(numbers.iter().take(T::KIND.width())));
    keys(T::KIND, interpolation, found.iter().map(|(time, _)| *time).collect(), values)
}

impl Stretch {
    /// Adds the keys between its pieces to `found`, and the pieces that still bend to `open`.
    fn cut<T: Sampled>(
        &self,
        value: impl Fn(f32) -> T,
        found: &mut Vec<Key>,
        open: &mut Vec<Self>,
    ) {
        let share = |from: f32, time: f32| f64::from(time) - f64::from(from);
        let step = share(self.from, self.to) / self.pieces as f64;
        let (mut from, mut first) = (self.from, value(self.from));
        for piece in 1..=self.pieces {
            let is_last = piece == self.pieces;
            let to =
                if is_last { self.to } else { (f64::from(self.from) + step * piece as f64) as f32 };
            let last = value(to);
            let strays = PROBES.map(|fraction| {
                let time = from + (to - from) * fraction;
                value(time).stray(first, last, share(from, time) / share(from, to))
            });
            let stray = strays.into_iter().fold(0.0, f64::max);
            // A chord's error goes with the square of its length. Times must stay apart in `f32`.
            let wanted = (1.05 * stray.sqrt()) as usize;
            let shortest = f64::from(SHORTEST).max(2.0 * share(to.next_down(), to));
            let pieces = wanted.saturating_add(1).min((share(from, to) / shortest) as usize);
            if stray > 1.0 && pieces > 1 {
                open.push(Self { from, to, pieces });
            }
            if !is_last {
                found.push((to, last.numbers()));
            }
            (from, first) = (to, last);
        }
    }
}
