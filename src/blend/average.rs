//! The average of a node's cameras, which keeps its side when their yaws are opposed.
//!
//! Yaws add as vectors. Where those cancel, the direction of their sum whips round, so it gives
//! way to the mean of the angles, each of which is followed from frame to frame.

use core::f32::consts::PI;

use super::CameraLookup;
use super::member::{MAX_AVERAGED, Member};
use crate::lane::Lane;
use crate::math::{Angle, Vec2, atan2, smoothstep, vec2};
use crate::shot::{ShotParams, wrapped};

/// The sum's direction is taken whole while it reaches this far along the mean angle.
const FIRM: f32 = 0.5;

/// Each member's share of itself and those before it.
pub(super) fn weights(members: &[Member]) -> [f32; MAX_AVERAGED] {
    let (mut weights, mut sum) = ([0.0; MAX_AVERAGED], 0.0);
    for (weight, member) in weights.iter_mut().zip(members) {
        sum += member.share;
        *weight = member.share / Lane::max(sum, 1e-9);
    }
    weights
}

/// The average of the members' shots, and its fragility.
pub(super) fn average(members: &mut [Member], lookup: &impl CameraLookup) -> (ShotParams, f32) {
    let params = |member: &Member| ShotParams::from(lookup.shot(member.camera));
    let is_flat = |member: &Member| lookup.shot(member.camera).lens.orthographic;
    let mut mean = members.first().map_or_else(|| crate::shot::Shot::default().into(), params);
    let (first, weights) = (mean.heading(), weights(members));
    if members.iter().any(|member| is_flat(member) != mean.orthographic) {
        for (member, weight) in members.iter_mut().zip(weights).skip(1) {
            (mean, member.side) = (mean.average(&params(member), weight), Default::default());
        }
        return (mean, mean.fragility());
    }

    let fresh = !members.iter().any(|member| member.side.has_begun());
    for (member, weight) in members.iter_mut().zip(weights).skip(1) {
        let own = params(member);
        mean = member.side.mix(&mean, &own, weight);
    }
    // Where it cannot be seen, each angle goes to the side that is nearer to the sum.
    let mut fan = Fan::of(members);
    if let Some(nearer) = fan.nearer(members)
        && (fresh || Lane::min(fan.sum.x, nearer.sum.x) >= FIRM)
    {
        fan = nearer;
        fan.store(members);
    }
    let trust = smoothstep(Lane::clamp(fan.sum.x / FIRM, 0.0, 1.0).flush());
    let yaw = first + Angle::from_radians(fan.mean + atan2(fan.sum.y, fan.sum.x) * trust);
    mean.yaw = vec2(yaw.cos, yaw.sin).flush();
    (mean, Lane::clamp(1.0 - fan.sum.length(), 0.0, 1.0))
}

/// Whether the side that an average kept has become the long way round, by a third of a turn.
pub(super) fn is_wound_up(members: &[Member]) -> bool {
    let strayed = || {
        let Fan { sum, .. } = Fan::of(members);
        sum.x < 0.0 && sum.length() > 0.5
    };
    members.len() > 1 && (members.iter().any(|member| member.side.is_wound_up()) || strayed())
}

/// The members' yaws, in radians from that of the first.
struct Fan {
    yaws: [f32; MAX_AVERAGED],
    mean: f32,
    /// The weighted sum of the yaws as vectors, with X along the mean.
    sum: Vec2,
}

impl Fan {
    fn new(yaws: [f32; MAX_AVERAGED], members: &[Member]) -> Self {
        let shares = || members.iter().map(|member| member.share).zip(yaws);
        let mean = shares().map(|(share, yaw)| share * yaw).sum::<f32>().flush();
        let sum = shares().fold(Vec2::ZERO, |sum, (share, yaw)| {
            let Angle { sin, cos } = Angle::from_radians(yaw - mean);
            sum + vec2(cos, sin) * share
        });
        Self { yaws, mean, sum: sum.flush() }
    }

    /// A member's side holds its yaw from the mean of those before it.
    fn of(members: &[Member]) -> Self {
        let (mut yaws, mut mean) = ([0.0; MAX_AVERAGED], 0.0);
        for ((yaw, member), weight) in yaws.iter_mut().zip(members).zip(weights(members)).skip(1) {
            *yaw = mean + member.side.yaw();
            mean = (mean + member.side.yaw() * weight).flush();
        }
        Self::new(yaws, members)
    }

    fn store(&self, members: &mut [Member]) {
        let (weights, [mut mean, ..]) = (weights(members), self.yaws);
        for ((member, yaw), weight) in members.iter_mut().zip(self.yaws).zip(weights).skip(1) {
            member.side.set_yaw((yaw - mean).flush());
            mean = (mean + member.side.yaw() * weight).flush();
        }
    }

    /// The same yaws within half a turn of their sum, unless they already are.
    fn nearer(&self, members: &[Member]) -> Option<Self> {
        let heading = self.mean + atan2(self.sum.y, self.sum.x);
        let far = self.yaws.iter().take(members.len()).any(|yaw| (yaw - heading).abs() > PI);
        far.then(|| Self::new(self.yaws.map(|yaw| heading + wrapped(yaw - heading)), members))
    }
}
