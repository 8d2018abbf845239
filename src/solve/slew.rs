//! Following a goal exactly, as far as limits on speed and acceleration allow.
//!
//! A step may differ from the last by `k = acceleration·dt²`. Steps of `s`, `s - k`, … add up to
//! `s²/2k + s/2`, so the longest that can still stop within `d` is `s = √(k²/4 + 2k·d) - k/2`. The
//! value moves with its goal, and makes up any gap by such steps.

use crate::lane::{Lane, Mask, lanes};
use crate::math::Interval;
use crate::shot::wrapped;

lanes! {
    /// How a value stands to its goal.
    #[repr(C)]
    pub(crate) struct Slew<L> {
        /// From the value to the goal, after the last step.
        pub gap: L,
        pub velocity: L,
    }
}

/// How fast a [`Slew`] may go. Where the two conflict, the acceleration wins.
#[derive(Clone, Copy)]
pub(crate) struct SlewLimits<L: Lane> {
    pub speed: L,
    pub acceleration: L,
    /// The lanes whose velocity is known. The others start at any.
    pub under_way: L::Mask,
}

impl<L: Lane> Slew<L> {
    /// The step toward a goal that is now `way` off, and the lanes that arrive. It brakes so as to
    /// stay within any `room`, which is measured from the value.
    #[inline(always)]
    pub fn slide(
        &mut self,
        limits: SlewLimits<L>,
        way: L,
        room: Option<Interval<L>>,
        dt: f32,
    ) -> (L, L::Mask) {
        self.step::<false>(limits, way, room, dt)
    }

    /// How far the value is behind a goal that has `moved`.
    #[inline(always)]
    pub fn trail(&mut self, limits: SlewLimits<L>, moved: L, dt: f32) -> L {
        self.slide(limits, moved + self.gap, None, dt);
        self.gap
    }

    /// As [`slide`](Self::slide), for an angle in radians, which goes the short way round.
    #[inline(always)]
    pub fn turn(
        &mut self,
        limits: SlewLimits<L>,
        way: L,
        room: Option<Interval<L>>,
        dt: f32,
    ) -> (L, L::Mask) {
        self.step::<true>(limits, way, room, dt)
    }

    #[inline(always)]
    fn step<const IS_ANGLE: bool>(
        &mut self,
        limits: SlewLimits<L>,
        way: L,
        room: Option<Interval<L>>,
        dt: f32,
    ) -> (L, L::Mask) {
        let way = way.flush();
        if dt == 0.0 {
            return (L::ZERO, way.equals(0.0));
        }
        let short = |radians: L| {
            if IS_ANGLE && radians.abs().greater(3.0).any() { wrapped(radians) } else { radians }
        };
        let change = (limits.acceleration * (dt * dt)).flush();
        let stoppable = |within: L| {
            let longest = (change * (change * 0.25 + within + within)).sqrt() - change * 0.5;
            within.at_most(change).select(within, longest)
        };
        let (mut wanted, gap, most) = (way, self.gap.abs(), limits.speed * dt);
        if gap.greater(0.0).any() {
            // A camera that goes round at ω accelerates inward by ω², which must keep the limit too.
            let closing = if IS_ANGLE { limits.acceleration.sqrt() * (0.8 * dt) } else { most };
            let (closed, moved) = (stoppable(gap).min(closing), short(way - self.gap));
            wanted = closed.less(gap).select(moved + closed.copysign(self.gap), way);
        }
        let mut step = wanted.clamp(-most, most);
        let room = room.map(|room| Interval::new(room.min.min(0.0), room.max.max(0.0)));
        if let Some(room) = room {
            let (length, within) = (step.abs(), step.less(0.0).select(-room.min, room.max));
            let brakes = (length * (length + change)).greater(change * (within + within));
            if brakes.any() {
                step = brakes.select(length.min(stoppable(within)).copysign(step), step);
            }
        }
        let last = self.velocity * dt;
        let step = limits.under_way.select(step.clamp(last - change, last + change), step);
        let step = room.map_or(step, |room| room.clamp(step)).flush();
        *self = Self { gap: short((way - step).flush()), velocity: (step * (1.0 / dt)).flush() };
        (step, step.equals(way))
    }
}
