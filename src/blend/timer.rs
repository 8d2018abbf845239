//! The time and curve of a blend, and the timer that runs along it.

use crate::config::{self, Check, Checked};
use crate::lane::{Lane, lanes};
use crate::limits::MAX_TIME;
use crate::math::smoothstep;

/// How long a blend takes, and the Hermite curve of its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Blend {
    /// The duration, in seconds, up to 3600. 0 is a cut.
    pub time: f32,
    /// The slope of the curve at its start, from 0 to 3: 0 eases, and 1 is the average rate.
    pub start_slope: f32,
    /// The slope at its end.
    pub end_slope: f32,
    /// Whether the old camera stops at once, and the picture's offset from the new one decays from
    /// the velocity that it had. The slopes are then unused.
    #[cfg_attr(feature = "serde", serde(default))]
    pub inertial: bool,
    /// Whether the distance goes with the field of view, so that the subject's size and its place
    /// on the screen stay between those of the two shots.
    #[cfg_attr(feature = "serde", serde(default))]
    pub hold_size: bool,
}

impl Blend {
    /// No blend: the next frame is the new camera's, and has its cut flag set.
    pub const CUT: Self = Self::ease(0.0);

    /// Starts and ends gently, in `time` seconds.
    pub const fn ease(time: f32) -> Self {
        Self::hermite(time, 0.0, 0.0)
    }

    /// At a steady rate, in `time` seconds.
    pub const fn linear(time: f32) -> Self {
        Self::hermite(time, 1.0, 1.0)
    }

    /// With these slopes at its two ends, in `time` seconds.
    pub const fn hermite(time: f32, start_slope: f32, end_slope: f32) -> Self {
        Self { time, start_slope, end_slope, inertial: false, hold_size: false }
    }

    /// This blend with another `inertial`.
    #[must_use]
    pub const fn inertial(self, inertial: bool) -> Self {
        Self { inertial, ..self }
    }

    /// This blend with another `hold_size`.
    #[must_use]
    pub const fn hold_size(self, hold_size: bool) -> Self {
        Self { hold_size, ..self }
    }
}

crate::convert::spatial! { Blend {} }

impl Check for Blend {
    fn check(self, name: &'static str) -> Checked<Self> {
        let [time, start_slope, end_slope] = config::field(
            name,
            [self.time, self.start_slope, self.end_slope],
            "from 0 to 3600 s, with slopes from 0 to 3",
            is_blend,
        )?;
        Ok(Self { time, start_slope, end_slope, ..self })
    }
}

/// Steeper slopes would take the curve out of 0 to 1.
fn is_blend([time, start, end]: [f32; 3]) -> bool {
    (0.0..=MAX_TIME).contains(&time) && (0.0..=3.0).contains(&start) && (0.0..=3.0).contains(&end)
}

/// How hard an ease may dolly the picture, in radians a second squared. A kink is 83.
const HARDEST: f32 = 60.0;

lanes! {
    #[derive(Default)]
    pub(super) struct Timer<L> {
        /// The share of the time that has run, from 0 to 1.
        pub progress: L,
        pub time: L,
        /// The slopes at a progress of 0 and of 1.
        slopes: [L; 2],
        /// What rounding took from `progress`, in millionths. Without it, a long blend would drift.
        lost: L,
        pub holds_size: L::Mask,
    }
}

impl Timer {
    pub fn new(blend: Blend) -> Self {
        let (time, slopes) = (blend.time, [blend.start_slope, blend.end_slope]);
        Self { progress: 0.0, time, slopes, lost: 0.0, holds_size: blend.hold_size }
    }

    /// The timer of a snapshot in format 1.
    pub fn upgraded((progress, time, slopes): (f32, f32, [f32; 2])) -> Self {
        Self { progress, time, slopes, ..Self::default() }
    }

    pub fn is_midway(&self) -> bool {
        self.progress > 0.0 && self.progress < 1.0
    }

    /// Whether it is midway along a curve that starts and ends at rest, and so has no corner.
    pub fn is_easing(&self) -> bool {
        self.is_midway() && self.slopes == [0.0; 2]
    }

    /// Goes to its end, or back to its start.
    pub fn finish(&mut self, forward: bool) {
        (self.progress, self.lost) = (if forward { 1.0 } else { 0.0 }, 0.0);
    }

    /// Becomes the timer that would have run `haste` times as fast from its start.
    pub fn hasten(&mut self, haste: f32) {
        self.progress = Lane::min(self.progress * haste, 1.0);
        self.time = (self.time / haste).flush();
    }

    /// Takes another blend, to run from here. Midway the curve stays, or the weight would jump.
    pub fn turn(&mut self, blend: Blend, forward: bool) {
        self.time = blend.time;
        if !self.is_midway() {
            let Blend { start_slope: start, end_slope: end, .. } = blend;
            self.slopes = if forward { [start, end] } else { [end, start] };
            self.holds_size = blend.hold_size;
        }
    }

    /// Runs for `dt` seconds, and says whether that was a cut.
    pub fn run(&mut self, dt: f32, forward: bool) -> bool {
        let (goal, sign) = if forward { (1.0, 1.0) } else { (0.0, -1.0) };
        let cut = self.time == 0.0 && f64::from(self.progress) != goal;
        let now = f64::from(self.progress) + f64::from(self.lost) * 1e-6;
        let step = if self.time > 0.0 { f64::from(dt) / f64::from(self.time) } else { 1.0 };
        // The slack keeps rounding from adding a frame.
        if step * 1.01 >= (goal - now) * sign {
            self.finish(forward);
        } else if step > 0.0 {
            let next = now + step * sign;
            self.progress = Lane::clamp(next as f32, 0.0, 1.0).flush();
            self.lost = (((next - f64::from(self.progress)) * 1e6) as f32).flush();
        }
        cut
    }

    pub fn weight(&self) -> f32 {
        let (t, [start, end]) = (self.progress, self.slopes);
        let rest = 1.0 - t;
        Lane::clamp(smoothstep(t) + t * rest * (start * rest - end * t), 0.0, 1.0).flush()
    }

    /// The weight for the distance, between cameras that are `from` and `to` metres from their
    /// targets. An ease that would leave the nearer with a jerk, or stop there with one, spends more
    /// of its time at that end. It accelerates there by k · 6 · (far - near) / time², where
    ///
    /// ```text
    /// weight from the nearer = k·w / (1 - w + k·w),    and k = √(near / far) balances both ends.
    /// ```
    pub fn weight_of_distance(&self, from: f32, to: f32) -> f32 {
        let (near, far) = (Lane::max(Lane::min(from, to), 2.0), Lane::max(from, to));
        let gentle = HARDEST * self.time * self.time * near / Lane::max(6.0 * (far - near), 1e-3);
        let (k, weight) =
            (Lane::max(gentle, Lane::sqrt(near / Lane::max(far, 2.0))), self.weight());
        let warped = |w: f32| (k * w / (1.0 - w + k * w)).flush();
        match (k < 1.0 && self.is_easing(), from < to) {
            (false, _) => weight,
            (true, true) => warped(weight),
            (true, false) => 1.0 - warped(1.0 - weight),
        }
    }

    pub fn is_valid(&self) -> bool {
        let [start, end] = self.slopes;
        (0.0..=1.0).contains(&self.progress)
            && self.lost.abs() <= 1.0
            && is_blend([self.time, start, end])
    }
}
