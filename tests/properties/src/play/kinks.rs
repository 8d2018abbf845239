//! The check that a picture moves smoothly.

use viewrig::effect::Sweep;
use viewrig::{Pose, Shot, Status, Vec3};

use super::Tick;

/// In screen heights.
const KINK: f32 = 0.02;
/// What it adds to stop dead from the hero's top speed, 5.2 m/s, at the least distance of 2 m.
const STOP: f32 = 0.038;
/// A hard limit starts and stops a camera at once, and a blend between opposed cameras swings fast.
/// Their kinks are counted, and may be larger by that.
const FORCING: [Status; 4] =
    [Status::SAFE_ZONE, Status::DISTANCE_LIMITED, Status::CONFLICT, Status::FRAGILE_BLEND];

/// How far the motion into `c` differs from that into `b`, as a share of the screen's height, at
/// 60 Hz. A long frame has had the time to gain more speed.
fn kink([a, b, c]: [(Shot, Tick); 3], hero: Vec3) -> f32 {
    let change = |of: &dyn Fn(&Pose) -> Vec3| {
        let speed = |from: &Shot, to: &Shot, dt: f32| (of(&to.pose) - of(&from.pose)) * (1.0 / dt);
        (speed(&b.0, &c.0, c.1.dt) - speed(&a.0, &b.0, b.1.dt)).length()
    };
    let distance = (b.0.pose.position - hero).length();
    let moved = change(&|pose| pose.position) / if distance > 2.0 { distance } else { 2.0 };
    let turned = [change(&|pose| pose.rotation.forward()), change(&|pose| pose.rotation.up())];
    let frames = (b.1.dt + c.1.dt) * 30.0;
    let worst = turned.into_iter().fold(moved, |most, one| if one > most { one } else { most });
    worst / 60.0 / 1.155 / if frames > 1.0 { frames } else { 1.0 }
}

/// Whether one of a frame's sweeps was stopped where one of the `eyes` now is, or short of where
/// another starts, as a shoulder's is.
pub fn is_pushed(casts: &[(Sweep, Option<f32>)], eyes: &[Vec3]) -> bool {
    casts.iter().any(|&(sweep, hit)| {
        let Some(hit) = hit else { return false };
        let at = |length: f32| sweep.origin + sweep.direction * length;
        let cut_off = |start: Vec3| {
            let length = (start - sweep.origin).length();
            (start - at(length)).length() < 1e-3 && hit < length + 0.2
        };
        eyes.iter().any(|&eye| (eye - at(hit)).length() < 0.03)
            || casts.iter().any(|(other, _)| other.origin != sweep.origin && cut_off(other.origin))
    })
}

/// The frames since the last cut or instant pull-in.
#[derive(Default)]
pub struct Watch {
    frames: Vec<(Shot, Tick)>,
    /// For how many more frames a hard limit excuses a kink.
    forced: u32,
    /// The last frame's kink, and how much of that was not excused.
    last: [f32; 2],
    was_pushed: bool,
    /// Frames that kink, but were forced to or had built up to it.
    pub kinks: u32,
    pub judged: u32,
}

impl Watch {
    /// Takes a frame, and gives its kink if that is a fault.
    pub fn see(
        &mut self,
        (shot, status): (Shot, Status),
        tick: Tick,
        hero: Vec3,
        pushed: bool,
    ) -> Option<f32> {
        // What a shoulder's sweep finds moves the eye on the next frame.
        if shot.cut || pushed || self.was_pushed {
            self.frames.clear();
        }
        self.was_pushed = pushed;
        let is_forced = FORCING.iter().any(|&flag| status.contains(flag));
        self.forced = if is_forced { 3 } else { self.forced.saturating_sub(1) };
        self.frames.push((shot, tick));
        let kink = kink(*self.frames.last_chunk()?, hero);
        // An acceleration that has built up over frames is no corner. The first frame that can be
        // judged has none before it, so it is held to the one after.
        let own = kink - KINK - if self.forced > 0 { STOP } else { 0.0 };
        let [before, excess] = std::mem::replace(&mut self.last, [kink, own]);
        let is_corner = |excess: f32, beside: f32| excess > beside || excess > KINK;
        self.kinks += u32::from(kink > KINK);
        self.judged += 1;
        match self.frames.len() {
            3 => is_corner(own, KINK).then_some(kink),
            4 if is_corner(excess, kink) => Some(before),
            _ => is_corner(own, before).then_some(kink),
        }
    }
}
