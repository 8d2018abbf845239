//! Exponential damping that gives the same path at any frame rate.

use core::ops::{Add, Mul, Sub};

use super::guarded;
use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_TIME;
use crate::math::{exp, polynomial};
use crate::status::Status;

/// What can be damped: a lane, a `Vec2` or a `Vec3`.
pub trait Damped<L: Lane>:
    Record<L> + Default + Add<Output = Self> + Sub<Output = Self> + Mul<L, Output = Self>
{
}

impl<L: Lane, T> Damped<L> for T where
    T: Record<L> + Default + Add<Output = T> + Sub<Output = T> + Mul<L, Output = T>
{
}

/// Moves `value` toward a still `goal` for `dt` seconds.
///
/// After `time_constant` seconds, 37% of the gap remains. With 0, any `dt` above 0 closes it.
pub fn damp<L: Lane, T: Damped<L>>(value: T, goal: T, time_constant: L, dt: L) -> (T, Status<L>) {
    damp_moving(value, goal, goal, time_constant, dt)
}

/// As [`damp`], for a goal that went steadily from `previous_goal` to `goal` during the step.
///
/// At a constant speed the lag is speed × `time_constant` on every frame, however uneven they are.
pub fn damp_moving<L: Lane, T: Damped<L>>(
    value: T,
    previous_goal: T,
    goal: T,
    time_constant: L,
    dt: L,
) -> (T, Status<L>) {
    let arguments = (value, previous_goal, goal, time_constant, dt);
    guarded(arguments, value, |(value, previous_goal, goal, time_constant, dt), valid| {
        *valid &= time_constant.min(dt).at_least(0.0) & time_constant.max(dt).at_most(MAX_TIME);
        let decay = Decay::new(rate_of(time_constant), dt);
        let moved = goal + decay.lag(value - previous_goal, goal - previous_goal);
        (dt.greater(0.0).select(moved, value), Status::OK)
    })
}

/// One over a time constant. For 0 it is large enough that the shortest step ends the decay.
#[inline(always)]
pub(crate) fn rate_of<L: Lane>(time_constant: L) -> L {
    L::ONE / time_constant.max(1e-12)
}

/// The factors of one step of damping.
#[derive(Clone, Copy)]
pub(crate) struct Decay<L: Lane> {
    /// The share of an old lag that goes: 1 - e⁻ˣ, where x is `dt` over the time constant.
    pub gain: L,
    /// The share of the goal's move that becomes lag: (1 - e⁻ˣ) / x.
    pub drag: L,
}

impl<L: Lane> Decay<L> {
    #[inline(always)]
    pub fn new(rate: L, dt: impl Into<L>) -> Self {
        // A minimax fit of `drag` for x up to 0.5. It needs no division, and cannot cancel.
        const FIT: [f32; 6] =
            [1.0, -0.5, 0.166_665_63, -0.041_649_93, 0.008_238_221, -0.001_164_287];

        let x = rate * dt.into();
        let drag = polynomial(x.min(0.5), FIT);
        let short = x.at_most(0.5);
        if short.all() {
            return Self { gain: x * drag, drag };
        }
        let long_gain = L::ONE - exp(-x);
        let long_drag = (long_gain / x.max(0.5)).keep(rate.less(1e11));
        Self { gain: short.select(x * drag, long_gain), drag: short.select(drag, long_drag) }
    }

    /// The lag behind a goal after the step, given the lag before it and the goal's move.
    #[inline(always)]
    pub fn lag<T: Damped<L>>(self, lag: T, moved: T) -> T {
        self.offset(lag, lag, moved)
    }

    /// As [`lag`](Self::lag), for an offset from a target that is `lag` away from its rest value.
    #[inline(always)]
    pub fn offset<T: Damped<L>>(self, offset: T, lag: T, moved: T) -> T {
        // Cleaning is only for its snap to zero.
        (offset - lag * self.gain - moved * self.drag).cleaned(0.0, &mut L::Mask::default())
    }
}
