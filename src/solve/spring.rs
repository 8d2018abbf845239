//! A critically damped spring that gives the same path at any frame rate.
//!
//! With time constant τ and `ω = 2/τ`, a lag `e` behind the goal and a velocity `v` obey
//! `dv/dt = -ω²·e - 2ω·v`. The velocity is kept as a length, the *coast* `c = v/ω`, which stays in
//! range however short the step. For a goal that moves steadily by `m`, with `x = ω·dt`, `E = e⁻ˣ`
//! and `D = (1 - E)/x`, the exact step is
//!
//! ```text
//! e' = (E + x·E)·e + x·E·c - (2D - E)·m
//! c' = (E - x·E)·c - x·E·e + (D - E)·m.
//! ```
//!
//! - At a steady speed the lag is speed × τ, as with plain damping.
//! - With `dt = 0`, `E = D = 1`: the goal's move is all lag, and the coast is unchanged.

use super::damp::{Damped, Decay, rate_of};
use super::guarded;
use crate::lane::{Lane, Mask, Record};
use crate::limits::{MAX_COORDINATE, MAX_TIME};
use crate::status::Status;

/// Moves a value and its velocity for `dt` seconds, on a critically damped spring to a goal that
/// went steadily from `previous_goal` to `goal`.
///
/// It trails by speed × `time_constant`, as [`damp_moving`](super::damp_moving) does, but its
/// velocity never jumps. With a time constant of 0, any `dt` above 0 ends at the goal, at rest. A
/// step whose value would pass ±1e6, or whose velocity 1e6 a second, is refused.
pub fn spring<L: Lane, T: Damped<L>>(
    (value, velocity): (T, T),
    previous_goal: T,
    goal: T,
    time_constant: L,
    dt: L,
) -> ((T, T), Status<L>) {
    let arguments = ((value, velocity), previous_goal, goal, time_constant, dt);
    guarded(arguments, (value, velocity), |(held, previous_goal, goal, time, dt), valid| {
        *valid &= time.min(dt).at_least(0.0) & time.max(dt).at_most(MAX_TIME);
        let (rate, mut coast) = (rate_of(time), held.1 * (time * 0.5));
        coast.clean(0.0, &mut L::Mask::default());
        let lag =
            Damper::spring(rate, dt).step(held.0 - previous_goal, &mut coast, goal - previous_goal);
        let moved = dt.greater(0.0).select((goal + lag, coast * (rate + rate)), held);
        (moved.cleaned(MAX_COORDINATE, valid), Status::OK)
    })
}

/// The factors of one step of damping, which is plain in some lanes and a spring in others.
#[derive(Clone, Copy)]
pub(crate) struct Damper<L: Lane> {
    decay: Decay<L>,
    sprung: L::Mask,
    /// The x of the equations.
    phase: L,
}

impl<L: Lane> Damper<L> {
    /// `rate` is one over the time constant.
    #[inline(always)]
    pub fn new(rate: L, sprung: L::Mask, dt: impl Into<L>) -> Self {
        let (rate, dt) = (rate + rate.keep(sprung), dt.into());
        Self { decay: Decay::new(rate, dt), sprung, phase: rate * dt }
    }

    /// A spring in every lane.
    #[inline(always)]
    pub fn spring(rate: L, dt: impl Into<L>) -> Self {
        Self::new(rate, L::Mask::ALL, dt)
    }

    /// The lag behind a goal that `moved`. Lanes that are no spring have no coast.
    #[inline(always)]
    pub fn step<T: Damped<L>>(self, lag: T, coast: &mut T, moved: T) -> T {
        let mut next = (self.decay.lag(lag, moved), T::ZEROED);
        if self.sprung.any() {
            let Decay { gain, drag } = self.decay;
            let left = L::ONE - gain;
            let swap = self.phase * left;
            let sprung = (
                lag - lag * (gain - swap) + *coast * swap - moved * (drag + drag - left),
                *coast - *coast * (gain + swap) - lag * swap + moved * (drag - left),
            );
            // Cleaning is only for its snap to zero.
            next = self.sprung.select(sprung.cleaned(0.0, &mut L::Mask::default()), next);
        }
        *coast = next.1;
        next.0
    }
}
