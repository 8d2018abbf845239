//! Inertialised blends: the picture's offset from the new camera decays, and no old camera runs.
//!
//! The method is from David Bollo, "Inertialization". With the offset x, its drift v for the
//! whole time, and the progress p:
//!
//! ```text
//! offset(p) = (1 - p)³ · (x · (1 + 3p + 3p²) + v · (p + p²))
//! ```
//!
//! This quintic ends with no velocity or acceleration. It starts to pull as an ease does, so the
//! picture stays with the cameras even if it is interrupted on every frame.

use super::timer::{Blend, Timer};
use crate::lane::{Lane, Record, lanes};
use crate::math::{Quat, Vec3, atan2, exp};
use crate::shot::{Offset, Shot, ShotParams};
use crate::snapshot::SnapshotError;
use crate::snapshot::frame::Reader;

/// The curve overshoots when v is under -3.5x. To avoid that, it runs up to 3 times as fast.
const OVERSHOOT: f32 = 3.5;
const MOST_HASTE: f32 = 3.0;
/// In seconds.
const CARRY: f32 = 0.8;
const LONGEST_CARRY: f32 = 2.0;
/// For so many seconds, a blend starts over if its new camera jolts.
const SETTING_OFF: f32 = 0.1;
/// Added to a distance, in metres, so that one of 0 has a logarithm.
const NEAREST: f32 = 0.05;
/// A change of velocity that is near a kink, in radians a second.
const JOLT: f32 = 0.8;

lanes! {
    /// Two frames of a picture, which give its velocity.
    struct Trail<L> {
        before: Shot<L>,
        last: Shot<L>,
        /// The time between them. At 0 the velocity is not known.
        dt: L,
    }
}

impl Trail {
    /// Where the picture would be after `dt` more seconds. One with no known velocity stays.
    fn coasted(&self, dt: f32) -> ShotParams {
        self.run_on(dt).unwrap_or_else(|| in_zoom(&self.last))
    }

    /// The same, if its velocity is known, which a jump's is not.
    fn run_on(&self, dt: f32) -> Option<ShotParams> {
        let last = in_zoom(&self.last);
        let step = Offset::between(&in_zoom(&self.before), &last);
        if self.dt == 0.0 {
            return None;
        }
        let frames = Lane::min(dt / self.dt, 16.0).flush();
        if step.is_a_jump(reach(&last), self.dt) {
            return self.coasted_over_the_top(frames).map(|shot| in_zoom(&shot));
        }
        let mut coasted = step.added_to(&last, frames);
        // It closes on its target by a ratio, so that it never gets there: d' = d² / (d + closing).
        let closing = last.distance - coasted.distance;
        if closing > 0.0 {
            coasted.distance =
                (last.distance * (last.distance / (last.distance + closing))).flush();
        }
        Some(coasted)
    }

    /// Near the vertical, a picture that turns gently has a yaw and a roll that spin. Its pose goes on
    /// as it was going, for so many `frames`, unless that has jumped too.
    fn coasted_over_the_top(&self, frames: f32) -> Option<Shot> {
        let Self { before, mut last, dt } = *self;
        let turn = (last.pose.rotation * before.pose.rotation.inverse()).flush();
        let half = Vec3 { x: turn.x, y: turn.y, z: turn.z } * Lane::copysign(1.0, turn.w);
        let (moved, target) =
            (last.pose.position - before.pose.position, last.target - before.target);
        let is_gentle = half.length() < 5.0 * dt && moved.length() + target.length() < 100.0 * dt;
        let Vec3 { x, y, z } = (half * frames).flush();
        last.pose.rotation = (Quat { x, y, z, w: 1.0 } * last.pose.rotation).flush().normalized();
        last.pose.position = (last.pose.position + moved * frames).flush();
        last.target = (last.target + target * frames).flush();
        (is_gentle && is_steep(&self.last)).then_some(last)
    }

    /// Whether going on to `shot` after `dt` would jolt the picture, on a `lever` of so many times.
    fn is_jolted_by(&self, shot: &Shot, dt: f32, lever: f32) -> bool {
        let Some(coasted) = self.run_on(dt) else { return false };
        let miss = Offset::between(&coasted, &in_zoom(shot));
        Lane::sqrt(miss.dot(&miss, reach(&coasted))) * lever > JOLT * dt
    }

    /// How many times as far the picture is from what it goes round as from `subject`, if that is
    /// over twice. A turn then takes the eye past the subject so much the faster.
    fn lever(&self, subject: Vec3) -> f32 {
        let away = |point: Vec3| Lane::max((point - self.last.pose.position).length(), 2.0);
        let ratio = away(self.last.target) / away(subject);
        if ratio > 2.0 { Lane::min(ratio, 2.5) } else { 1.0 }
    }

    fn translate(&mut self, delta: Vec3) {
        (self.before, self.last) = (self.before.translated(delta), self.last.translated(delta));
    }
}

/// Whether a shot looks within 11° of the vertical.
pub(super) fn is_steep(shot: &Shot) -> bool {
    let rise = shot.pose.rotation.forward().dot(shot.up).flush();
    rise * rise > 0.96 * shot.up.length_squared()
}

/// A shot's parameters, with ln tan(fov / 2) for its field of view, or the logarithm of its height.
/// An offset in that is a ratio, which no zoom of the new camera can take to zero.
fn in_zoom(shot: &Shot) -> ShotParams {
    ShotParams { field_of_view: libm::logf(shot.lens.half_size().y), ..(*shot).into() }
}

/// Undoes [`in_zoom`].
fn out_of_zoom(params: ShotParams) -> ShotParams {
    let half = exp(Lane::clamp(params.field_of_view, -20.0, 20.0));
    let half = if params.orthographic { half } else { atan2(half, 1.0) };
    ShotParams { field_of_view: 2.0 * half, ..params }
}

/// The distance at which a shot's moves are judged.
fn reach(params: &ShotParams) -> f32 {
    Lane::max(params.distance, 2.0)
}

/// How much of the offset is left at a progress of `p`.
fn share(p: f32) -> f32 {
    let rest = 1.0 - p;
    (rest * rest * rest * (1.0 + 3.0 * (p + p * p))).flush()
}

/// How much of the drift has joined the offset by then.
fn drifted(p: f32) -> f32 {
    let rise = p + p * p;
    rise / (1.0 + 3.0 * rise)
}

/// How many times over a drift would close an offset from the `new` camera.
fn closing(offset: &Offset, drift: &Offset, new: &ShotParams) -> f32 {
    let along = |other: &Offset| offset.dot(other, reach(new));
    // An offset that is nothing beside its drift has no end to overshoot.
    let matters = along(offset) > 1e-4 * drift.dot(drift, reach(new));
    (-along(drift) / (along(offset) + 1e-4)).keep(matters)
}

#[derive(Clone, Copy, Debug)]
struct Decay {
    timer: Timer,
    offset: Offset,
    drift: Offset,
    /// If not 0, a distance d counts as scale · ln d. The offset of a picture that is nearer than
    /// the new camera is then a ratio, and cannot take the eye into its target.
    scale: f32,
    /// The old picture, run on. The new camera has no velocity until its second frame, so the
    /// drift is measured against this then.
    coasting: Option<Trail>,
}

impl Decay {
    fn scaled(&self, mut params: ShotParams) -> ShotParams {
        if self.scale > 0.0 {
            params.distance = self.scale * libm::logf(Lane::max(params.distance, 0.0) + NEAREST);
            // The clipping planes go along, so that they keep clear of the subject.
            [params.near, params.far] =
                [params.near, params.far].map(|it| libm::logf(Lane::max(it, 1e-6)));
        }
        params
    }

    /// Undoes [`scaled`](Self::scaled).
    fn unscaled(&self, mut params: ShotParams) -> ShotParams {
        if self.scale > 0.0 {
            params.distance = exp(Lane::clamp(params.distance / self.scale, -20.0, 20.0)) - NEAREST;
            [params.near, params.far] =
                [params.near, params.far].map(|it| exp(Lane::clamp(it, -13.0, 13.8)));
        }
        params
    }

    fn measure(&mut self, old: &Trail, new: &ShotParams, dt: f32, before: f32) {
        let now = Offset::between(&self.scaled(*new), &self.scaled(old.coasted(dt)));
        let change = now.since(&self.offset);
        // As a logarithm, a picture that is nearer than the new camera moves as many times farther.
        let last = ShotParams::from(old.last);
        let gain = Lane::max(self.scale / (last.distance + NEAREST), 1.0);
        if change.is_a_jump(Lane::max(reach(new), reach(&last)) * gain, dt) {
            return;
        }
        let drift =
            change.times(1.0 / Lane::max(drifted(self.timer.progress) - drifted(before), 1e-9));
        let closing = closing(&self.offset.plus(&drift, -drifted(before)), &drift, new);
        let haste = Lane::clamp(closing / OVERSHOOT, 1.0, MOST_HASTE);
        self.drift = drift.times(1.0 / haste);
        self.timer.hasten(haste);
        // The hastened curve must still go through the frame that was shown.
        let first = Lane::min(before * haste, self.timer.progress);
        let grown = share(before) / Lane::max(share(first), 0.5 * share(before) + 1e-9);
        self.offset = self.offset.times(grown).plus(&self.drift, -drifted(first));
    }

    /// Whether it has just begun, and is not braking hard, which would pass for a jolt.
    fn is_setting_off(&self, new: &ShotParams) -> bool {
        self.timer.progress * self.timer.time < SETTING_OFF
            && closing(&self.offset, &self.drift, new) < 0.8 * OVERSHOOT
    }

    /// The picture, or `None` once it is the new camera's own.
    fn run(&mut self, trail: &Trail, shot: &Shot, dt: f32) -> Option<Shot> {
        let (before, new) = (self.timer.progress, in_zoom(shot));
        self.timer.run(dt, true);
        if before == 0.0 {
            // The curve's own braking over this frame.
            let rest = 1.0 - self.timer.progress;
            let old = trail.coasted(dt * rest * rest);
            self.scale = reach(&new).keep(old.distance < new.distance * 1.5 && !new.orthographic);
            self.offset = Offset::between(&self.scaled(new), &self.scaled(old));
            self.drift = self.offset.times(0.0);
            self.coasting = Some(Trail { before: trail.last, last: out_of_zoom(old).into(), dt });
        } else if let Some(old) = self.coasting.take_if(|_| dt > 0.0).filter(|_| !shot.cut) {
            self.measure(&old, &new, dt, before);
        }
        let p = self.timer.progress;
        if p == 1.0 || trail.last.lens.orthographic != new.orthographic {
            return None;
        }
        let (share, offset) = (share(p), self.offset.plus(&self.drift, drifted(p)));
        let at = |share: f32| out_of_zoom(self.unscaled(offset.added_to(&self.scaled(new), share)));
        let mut params = at(share);
        if self.timer.holds_size {
            params = params.holding_size(&at(0.0), &at(1.0), share);
        }
        Some(Shot { cut: shot.cut, ..params.into() })
    }
}

/// The tree's last two pictures, and the inertialised blend that is under way, if one is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inertia {
    trail: Option<Trail>,
    decay: Option<Decay>,
    /// If this frame jolts the picture, or the next does, the time to carry it over; or 0.
    jolts: [f32; 2],
    /// How much of the last frame's offset this frame kept. Each frame sets it anew.
    pub kept: f32,
    /// Whether this frame is a blend's first.
    pub begun: bool,
}

type DecayFields = (Timer, Offset, Offset, f32);

impl Inertia {
    pub const MOST_WORDS: usize = 4 + 2 * Trail::<f32>::WORDS + <DecayFields as Record<f32>>::WORDS;

    /// Takes on `blend` if it is inertialised and there is a picture to leave, and says so. A change
    /// that is not `seen` leaves the picture alone.
    pub fn take_on(&mut self, blend: Blend, seen: bool) -> bool {
        let Some(trail) = self.trail.filter(|_| blend.inertial && blend.time > 0.0) else {
            return false;
        };
        if seen {
            let params = trail.last.into();
            let none = Offset::between(&params, &params);
            let timer = Timer::new(blend);
            self.decay =
                Some(Decay { timer, offset: none, drift: none, scale: 0.0, coasting: None });
        }
        true
    }

    /// Lets the picture keep its velocity, where a timer of `time` seconds stops or turns midway.
    /// Over twice that time, it brakes no harder than the timer's ease set off.
    pub fn carry(&mut self, time: f32) {
        self.take_on(Blend::ease(Lane::min(2.0 * time, LONGEST_CARRY)).inertial(true), true);
    }

    /// A blend of `time` seconds has been frozen midway, which may jolt the next frame.
    pub fn expect_jolt(&mut self, time: f32) {
        // It is over before a like blend that has just begun.
        self.jolts[1] = Lane::min(time * 0.8, LONGEST_CARRY).flush();
    }

    /// Carries the picture through a jolt on this frame, even if the last one had one too.
    pub fn absorb_any_jolt(&mut self) {
        self.jolts[0] = Lane::max(self.jolts[0], CARRY);
    }

    pub fn end(&mut self) {
        (self.decay, self.jolts) = (None, [0.0; 2]);
    }

    pub fn is_running(&self) -> bool {
        self.decay.is_some()
    }

    /// Carries the picture through an expected jolt. One that was jolting anyway is left to it, as
    /// inertia would only add lag.
    fn absorb_jolt(&mut self, shot: &Shot, dt: f32) {
        let [time, mut next] = self.jolts;
        // A camera that has just begun or resumed may set off with a jerk, which the picture would
        // show from nearer by. The blend then starts over, with the time that it has left.
        if let Some(Decay { timer, .. }) =
            self.decay.filter(|it| it.is_setting_off(&(*shot).into()))
        {
            next = Lane::max(next, (timer.time * (1.0 - timer.progress)).flush());
        }
        // Near the vertical, the second frame may fail to measure the drift.
        let unmeasured = self.decay.and_then(|decay| decay.coasting);
        let lever = self.decay.and(self.trail).map_or(1.0, |trail| trail.lever(shot.target));
        let is_frail = lever > 1.0 || unmeasured.is_some_and(|it| is_steep(&it.last));
        let time = Lane::max(time, CARRY.keep(is_frail));
        self.jolts = [Lane::max(time, next).keep(dt == 0.0), 0.0];
        let watched = time + next > 0.0 && dt > 0.0 && !shot.cut;
        let Some(trail) = self.trail.filter(|_| watched) else { return };
        let picture = self.decay.and_then(|mut decay| decay.run(&trail, shot, dt));
        if !trail.is_jolted_by(&picture.unwrap_or(*shot), dt, lever) {
            self.jolts[0] = next;
        } else if time > 0.0 && !self.is_beginning() {
            let holds_size = self.decay.is_some_and(|decay| decay.timer.holds_size);
            self.take_on(Blend::ease(time).inertial(true).hold_size(holds_size), true);
        }
    }

    fn is_beginning(&self) -> bool {
        self.decay.is_some_and(|decay| decay.timer.progress == 0.0)
    }

    /// Turns the frame's blend of cameras into its picture.
    pub fn show(&mut self, shot: &mut Shot, dt: f32) {
        self.absorb_jolt(shot, dt);
        (self.kept, self.begun) = (0.0, self.is_beginning());
        if let (Some(decay), Some(trail)) = (&mut self.decay, &self.trail) {
            let before = Lane::max(share(decay.timer.progress), 1e-9);
            match decay.run(trail, shot, dt) {
                Some(picture) => {
                    (*shot, self.kept) = (picture, share(decay.timer.progress) / before)
                }
                None => self.decay = None,
            }
        }
        let last = Shot { cut: false, ..*shot };
        match &mut self.trail {
            Some(trail) if !shot.cut && trail.last.lens.orthographic == last.lens.orthographic => {
                // A pause keeps the velocity.
                if dt > 0.0 || trail.last != last {
                    *trail = Trail { before: trail.last, last, dt };
                }
            }
            trail => *trail = Some(Trail { before: last, last, dt: 0.0 }),
        }
    }

    pub fn translate(&mut self, delta: Vec3) {
        let coasting = self.decay.iter_mut().flat_map(|decay| &mut decay.coasting);
        self.trail.iter_mut().chain(coasting).for_each(|trail| trail.translate(delta));
    }

    pub fn write(&self, sink: &mut dyn FnMut(u32)) {
        sink(self.jolts[0].to_bits());
        write_option(self.trail, sink);
        write_option(
            self.decay.map(|decay| (decay.timer, decay.offset, decay.drift, decay.scale)),
            sink,
        );
        write_option(self.decay.and_then(|decay| decay.coasting), sink);
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<Self, SnapshotError> {
        let jolts = [reader.record()?, 0.0];
        let trail: Option<Trail> = read_option(reader)?;
        let fields: Option<DecayFields> = read_option(reader)?;
        let coasting: Option<Trail> = read_option(reader)?;
        let decay = fields.map(|(timer, offset, drift, scale)| Decay {
            timer,
            offset,
            drift,
            scale,
            coasting,
        });
        let valid = jolts[0] >= 0.0
            && trail.iter().chain(&coasting).all(|trail| trail.dt >= 0.0)
            && decay.map_or(coasting.is_none(), |decay| decay.timer.is_valid() && trail.is_some());
        valid
            .then_some(Self { trail, decay, jolts, kept: 0.0, begun: false })
            .ok_or(SnapshotError::InvalidState)
    }
}

fn write_option(record: Option<impl Record<f32>>, mut sink: &mut dyn FnMut(u32)) {
    sink(record.is_some().into());
    record.iter().for_each(|record| record.words(&mut sink));
}

fn read_option<T: Record<f32>>(reader: &mut Reader<'_>) -> Result<Option<T>, SnapshotError> {
    reader.record::<bool>()?.then(|| reader.record()).transpose()
}
