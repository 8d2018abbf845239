//! Keeping a locked camera from whipping round, when the one beneath passes right by its target.

use crate::lane::{Lane, Mask};
use crate::math::Vec3;
use crate::shot::Shot;
use crate::solve::Decay;

/// The fastest that its heading turns, in radians a second, and one over the time constant of
/// catching up.
const SPEED: f32 = 6.0;
const RATE: f32 = 12.0;
/// Under this many metres from its target, that speed falls steadily to none.
const CLOSE_RANGE: f32 = 2.0;
/// A gaze this many radians from its target is on it.
const ON_TARGET: f32 = 1e-3;

/// The way to look after the `last` shot, in place of the `offset` to the target, and which of the
/// `lanes` then trail their target. Only one that is too `close` to frame it starts to trail.
#[inline(always)]
pub(super) fn trail<L: Lane>(
    last: &Shot<L>,
    offset: Vec3<L>,
    lanes: L::Mask,
    close: L::Mask,
    dt: f32,
) -> (Vec3<L>, L::Mask) {
    let (shown, before) = (last.pose.rotation.forward().flush(), last.target - last.pose.position);
    let gap = (shown - before.flush().direction_or(shown)).flush();
    let behind = gap.length().greater(ON_TARGET);
    let lanes = lanes & (close | behind) & before.flush().length_squared().greater(0.0);
    if !lanes.any() {
        return (offset, lanes);
    }
    let wanted = offset.direction_or(shown).flush();
    let left = (L::ONE - Decay::new(L::splat(RATE), dt).gain).keep(behind);
    let goal = (wanted + gap * left).flush().direction_or(wanted);
    // A steep gaze has less far to go round. Steeper still, it is the twist that is limited.
    let most = shown.ground_squared().max(0.25).sqrt() * (SPEED * dt);
    let most = (most * (offset.length() * (1.0 / CLOSE_RANGE)).min(1.0)).flush();
    let step = (goal - shown).flush().limited(most).flush();
    let gaze = (shown + step).flush().direction_or(wanted).flush();
    let trailing = lanes & (gaze - wanted).flush().length().greater(ON_TARGET);
    (trailing.select((gaze * offset.length().max(1e-3)).flush(), offset), trailing)
}
