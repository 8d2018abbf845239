//! Closing a gap as soon as a fixed acceleration allows, by the same path at any frame rate.
//!
//! Take the sign so that braking at once would stop at a gap `x + v·|v|/2a ≥ 0`. The gap then
//! accelerates at `-a` up to the speed `w = √(a·x + v²/2)`, which takes `(v + w)/a`, and brakes for
//! `w/a`. With `r` of that time left, it is `a·r²/2`.
//!
//! Unlike damping, this arrives. A view that slides to a corner must, before it can go round.

use crate::lane::{Lane, Mask};

/// The gap and its velocity after `dt` seconds.
#[inline(always)]
pub(super) fn close<L: Lane>(gap: L, velocity: L, acceleration: L, dt: f32) -> (L, L) {
    let a = acceleration.max(1e-9);
    let sign = L::ONE.copysign(gap * a + velocity * velocity.abs() * 0.5);
    let (x, v) = (gap * sign, velocity * sign);
    let peak = (a * x + v * v * 0.5).max(0.0).sqrt();
    let gained = (a * dt).flush();
    // The speed that is left to brake from.
    let left = (v + peak + peak - gained).max(0.0).flush();
    let speeding = (x + (v - gained * 0.5) * dt, v - gained);
    let (x, v) = gained.at_most(v + peak).select(speeding, (left * (left / (a + a)), -left));
    ((x * sign).flush(), (v * sign).flush())
}
