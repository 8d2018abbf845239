//! A node and its parents, folded into one track of positions or of rotations.
//!
//! Where one channel alone decides the result, its keys are carried over as they are. Otherwise
//! the motion is sampled.

use alloc::vec::Vec;
use core::ptr;

use super::Keys;
use super::budget::Budget;
use super::error::Result;
use super::exact::{Linear, Vector, plus, value};
use super::joint::{Joint, Link, ROUNDING};
use super::sampling::{keys, sampled};
use crate::keys::{Interpolation, TrackKind};
use crate::math::{Basis, Quat, Vec3};

/// A channel that moves a node by less than this, in metres, is an exporter's rounding.
const STILL: f64 = 2e-5;

/// The motion of a node, as seen from a synch joint. Each list goes from its node up to the root,
/// and that of the world is empty.
pub struct Chain<'a> {
    own: Vec<Link<'a>>,
    synch: Vec<Link<'a>>,
}

impl<'a> Chain<'a> {
    pub fn new(own: &[&'a Joint], synch: &[&'a Joint]) -> Self {
        let whole = |joints: &[&'a Joint]| -> Vec<_> {
            joints.iter().map(|joint| Link::new(joint, true, true)).collect()
        };
        let (mut own, mut synch) = (whole(own), whole(synch));
        // A parent of both moves them alike. It turns them alike too, unless it is skewed from above.
        let mut is_even = true;
        for (one, other) in own.iter_mut().rev().zip(synch.iter_mut().rev()) {
            if ptr::eq(one.joint, other.joint) {
                *one = Link::new(one.joint, false, !is_even);
                *other = *one;
                is_even &= one.is_even();
            }
        }
        Self { own, synch }
    }

    pub fn position(&self, budget: &mut Budget) -> Result<Keys> {
        let position = |time: f32| {
            let [point, ..] = place(&self.own, time);
            if self.synch.is_empty() {
                return point;
            }
            let [origin, up, back] = place(&self.synch, time);
            Linear::facing(up, back).undo(plus(point, origin, -1.0))
        };
        let (mut channels, mut reach) = (Vec::new(), 0.0);
        for links in [&self.own, &self.synch] {
            reach += shifting(links, &mut channels);
        }
        channels.extend(turning(&self.synch, STILL / (2.0 * reach)));
        let Some((only, at)) = self.sole(&channels, |joint| &joint.translation.keys) else {
            return sampled(&channels, position, self.cost(), budget);
        };

        let parts = if only.interpolation() == Interpolation::Cubic { 3 } else { 1 };
        budget.keys(only.times().len() * parts)?;
        budget.work(only.times().len() * self.cost())?;
        let ([_, up, back], above) = (place(&self.synch, 0.0), self.own.iter().skip(at + 1));
        let slopes = Linear(Linear::IDENTITY.0.map(|axis| {
            let axis = above.clone().fold(axis, |axis, link| link.linear(0.0).apply(axis));
            Linear::facing(up, back).undo(axis)
        }));
        let mut values = Vec::with_capacity(only.values().len());
        for (key, &time) in only.times().iter().enumerate() {
            for part in 0..parts {
                let slope = || slopes.apply(value(only, key * parts + part));
                let vector = if part == parts / 2 { position(time) } else { slope() };
                values.extend(vector.map(|number| number as f32));
            }
        }
        keys(TrackKind::Point, only.interpolation(), only.times().into(), values)
    }

    /// The rotation of the node's global transform, with its scale then removed.
    pub fn rotation(&self, budget: &mut Budget) -> Result<Keys> {
        let seen = |links: &[Link<'_>], time: f32| match self.synch.is_empty() {
            true => orientation(links, time),
            false => orientation(&self.synch, time).inverse() * orientation(links, time),
        };
        let channels: Vec<_> =
            turning(&self.own, ROUNDING).chain(turning(&self.synch, ROUNDING)).collect();
        let sole = self.sole(&channels, |joint| &joint.rotation.keys);
        let sole = sole.map(|(only, at)| (only, self.own.split_at(at + 1)));
        let Some((only, (lower, above))) = sole.filter(|(_, it)| it.1.iter().all(Link::is_even))
        else {
            return sampled(&channels, |time| seen(&self.own, time), self.cost(), budget);
        };

        // Each value and each slope q becomes above × q × below.
        budget.keys(only.values().len() / 4)?;
        let mut lower = lower.to_vec();
        lower.last_mut().into_iter().for_each(|link| *link = Link::new(link.joint, true, false));
        let (above, below) = (seen(above, 0.0), orientation(&lower, 0.0));
        let turned = |&key: &[f32; 4]| <[f32; 4]>::from(above * Quat::from(key) * below);
        let values = only.values().as_chunks().0.iter().flat_map(turned).collect();
        keys(TrackKind::Rotation, only.interpolation(), only.times().into(), values)
    }

    /// The only channel and the place of its link, if it is that `property` of the node or a parent.
    fn sole(&self, all: &[&'a Keys], property: fn(&Joint) -> &Keys) -> Option<(&'a Keys, usize)> {
        let &[only] = all else { return None };
        Some((only, self.own.iter().position(|link| ptr::eq(property(link.joint), only))?))
    }

    /// The work of one moment.
    fn cost(&self) -> usize {
        self.own.iter().chain(&self.synch).map(Link::cost).sum()
    }
}

/// Where the first link's origin, +Y and +Z are in the world.
fn place(links: &[Link<'_>], time: f32) -> [Vector; 3] {
    let [_, up, back] = Linear::IDENTITY.0;
    links.iter().fold([[0.0; 3], up, back], |[origin, up, back], link| {
        let linear = link.linear(time);
        [plus(linear.apply(origin), link.offset(time), 1.0), linear.apply(up), linear.apply(back)]
    })
}

fn orientation(links: &[Link<'_>], time: f32) -> Quat {
    let [_, up, back] = place(links, time);
    let narrow = |axis: Vector| Vec3::from(axis.map(|number| number as f32));
    let [right, up, back] = Linear::facing(up, back).0.map(narrow);
    Quat::with_axes(Basis { right, up, forward: -back })
}

/// Adds the channels that move the first link's origin, and gives about how far out that gets.
fn shifting<'a>(links: &[Link<'a>], channels: &mut Vec<&'a Keys>) -> f64 {
    // Each is judged by what it does in the world, however large its own numbers are.
    let mut reach = 0.0;
    for (at, link) in links.iter().enumerate() {
        let Joint { translation, rotation, scale, .. } = link.joint;
        let above: f64 = links.iter().skip(at + 1).map(Link::gain).product();
        let arm = reach * link.gain();
        let moves = [
            (&translation.keys, link.shifts, translation.spread),
            (&rotation.keys, link.turns, 2.0 * rotation.spread * arm),
            (&scale.keys, true, scale.spread * reach),
        ];
        let felt = moves.into_iter().filter(|&(_, counts, by)| counts && by * above > STILL);
        channels.extend(felt.map(|(keys, ..)| keys));
        reach = if link.shifts { arm + translation.most } else { arm };
    }
    reach
}

/// The channels that turn the first link. A quaternion must change by more than `least`.
fn turning<'a>(links: &[Link<'a>], least: f64) -> impl Iterator<Item = &'a Keys> {
    links.iter().flat_map(move |link| {
        let Joint { rotation, scale, changes_shape, .. } = link.joint;
        let turns = link.turns && rotation.spread > least;
        [turns.then_some(&rotation.keys), changes_shape.then_some(&scale.keys)]
            .into_iter()
            .flatten()
    })
}
