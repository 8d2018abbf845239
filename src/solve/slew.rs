//! Following a goal exactly, as far as limits on speed and acceleration allow.
//!
//! A step may differ from the last by `k = acceleration·dt²`. Steps of `s`, `s - k`, … add up to
//! `s²/2k + s/2`, so the longest that can still stop within `d` is `s = √(k²/4 + 2k·d) - k/2`. The
//! value moves with its goal, and makes up any gap by such steps.

use crate::lane::{Lane, Mask, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::Interval;
use crate::shot::wrapped;

/// The most that an angle turns in one step, in radians.
const MAX_TURN: f32 = 1e4;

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
    /// stay within `room`, which is measured from the value.
    #[inline(always)]
    pub fn slide(
        &mut self,
        limits: SlewLimits<L>,
        way: L,
        room: Interval<L>,
        dt: f32,
    ) -> (L, L::Mask) {
        self.step(limits, limits.speed, way, way - self.gap, room, dt)
    }

    /// How far the value is behind a goal that has `moved`, with room to go anywhere.
    #[inline(always)]
    pub fn trail(&mut self, limits: SlewLimits<L>, moved: L, dt: f32) -> L {
        let anywhere = Interval::new(L::splat(-MAX_COORDINATE), L::splat(MAX_COORDINATE));
        self.slide(limits, moved + self.gap, anywhere, dt);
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
        let room = room.unwrap_or(Interval::new(L::splat(-MAX_TURN), L::splat(MAX_TURN)));
        // A camera that goes round at ω accelerates inward by ω², which must keep the limit too.
        let closing = limits.acceleration.sqrt() * 0.8;
        let step = self.step(limits, closing, way, wrapped(way - self.gap), room, dt);
        self.gap = wrapped(self.gap);
        step
    }

    /// The goal has `moved` since the last step. A gap closes at a speed of up to `closing`.
    #[inline(always)]
    fn step(
        &mut self,
        limits: SlewLimits<L>,
        closing: L,
        way: L,
        moved: L,
        room: Interval<L>,
        dt: f32,
    ) -> (L, L::Mask) {
        let way = way.flush();
        if dt == 0.0 {
            return (L::ZERO, way.equals(0.0));
        }
        let change = (limits.acceleration * dt * dt).flush();
        let stoppable = |within: L| {
            let longest = (change * (change * 0.25 + within + within)).sqrt() - change * 0.5;
            within.at_most(change).select(within, longest)
        };
        let (mut wanted, gap) = (way, self.gap.abs());
        if gap.greater(0.0).any() {
            let closed = stoppable(gap).min(closing * dt);
            wanted = closed.less(gap).select(moved + closed.copysign(self.gap), way);
        }
        let (below, above) = ((-room.min).max(0.0), room.max.max(0.0));
        let most = stoppable(wanted.less(0.0).select(below, above)).min(limits.speed * dt);
        let step = wanted.clamp(-most, most);
        let last = self.velocity * dt;
        let step = limits.under_way.select(step.clamp(last - change, last + change), step);
        let step = step.clamp(-below, above).flush();
        *self = Self { gap: (way - step).flush(), velocity: (step / dt).flush() };
        (step, step.equals(way))
    }
}
