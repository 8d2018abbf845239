//! Taking the roll out of a rotation, through loops and rolls.
//!
//! Two roll-free rotations face any direction: (yaw, pitch) is upright, and (yaw + π, π - pitch) is
//! inverted. Near the vertical the yaw spins, so there its change is held back, and the camera takes
//! whichever of the two is nearer. That carries it over the top of a loop. Away from the vertical a
//! spring lets go of what was held, and the camera turns upright once its target has.

use core::f32::consts::{FRAC_PI_2, PI};

use super::config::ChaseParams;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{Angle, Basis, Quat, Slope, Vec3, polynomial, smoothstep, vec3};
use crate::shot::wrapped;
use crate::solve::Damper;

/// The cosines of the pitches from which some of the yaw is held back, and all of it.
const STEEP: f32 = 0.5;
const SHEER: f32 = 0.2;
/// One over the time constant of letting go.
const RIGHTING_RATE: f32 = 1.6;

lanes! {
    #[repr(C)]
    pub struct Levelling<L> {
        /// The yaw of the upright rotation.
        heading: Angle<L>,
        inverted: L::Mask,
        /// In radians: a roll if the binding takes the pitch, and a yaw if not.
        held: L,
        coast: L,
    }
}

impl<L: Lane> Levelling<L> {
    /// Upright, for a target that is turned so.
    #[inline(always)]
    pub(super) fn upright(target: Quat<L>) -> Self {
        Self { heading: target.heading(), ..Self::ZEROED }
    }

    /// The part of the target's rotation that the binding takes.
    #[inline(always)]
    pub(super) fn bind(
        &mut self,
        params: &ChaseParams<L>,
        (target, axes): (Quat<L>, &Basis<L>),
        dt: f32,
    ) -> Quat<L> {
        let unlevelled = params.whole.select(target, Quat::IDENTITY);
        let nose = axes.forward.flush();
        let heading = Angle::along(-nose.x, -nose.z, self.heading);
        let before = core::mem::replace(&mut self.heading, heading);
        let ground = nose.ground_squared().sqrt();
        let pitch = Slope { sin: nose.y, cos: ground, length: L::ONE };
        let half = params.pitched.select(pitch.upright_half(), (L::ZERO, L::ONE));
        let mut level = Quat::from_halves(Slope::from(heading).half(), half).flush();

        let unsettled = self.inverted | !self.held.equals(0.0) | !self.coast.equals(0.0);
        let held = params.levelled & (unsettled | ground.less(STEEP));
        if held.any() {
            let mut next = *self;
            let turn = next.hold_back(params, axes, ground, (heading - before).radians(), dt);
            (*self, level) = held.select((next, (level * turn).flush()), (*self, level));
        }
        params.levelled.select(level, unlevelled)
    }

    /// Gives the turn from the upright rotation, whose yaw has `swung` by so many radians.
    #[cold]
    #[inline(never)]
    fn hold_back(
        &mut self,
        params: &ChaseParams<L>,
        target: &Basis<L>,
        ground: L,
        swung: L,
        dt: f32,
    ) -> Quat<L> {
        let share = smoothstep(((L::splat(STEEP) - ground) / (STEEP - SHEER)).clamp(0.0, 1.0));
        // Nose up, a yaw to the left is a roll to the right.
        let sense = params.pitched.select(L::ONE.copysign(-target.forward.y), L::ONE);
        let held = self.held - (swung * sense * share).flush();
        let held = held.abs().greater(PI).select(wrapped(held), held);

        let nearer = ground.less(STEEP) & held.abs().greater(FRAC_PI_2);
        let righted = ground.at_least(STEEP) & self.inverted & target.up.y.greater(0.0);
        // It rolls upright the way that its target has.
        let side = nearer.select(-held, target.right.y);
        let flips = nearer | righted;
        let held = flips.select(held + L::splat(PI).copysign(side), held);
        self.inverted = self.inverted ^ flips;

        let spring = Damper::spring(((L::ONE - share) * RIGHTING_RATE).flush(), dt);
        let held = spring.step(held, &mut self.coast, L::ZERO);
        let rests = held.abs().max(self.coast.abs()).less(1e-5);
        (self.held, self.coast) = rests.select(Record::ZEROED, (held, self.coast));
        let radians = self.held + L::splat(PI).keep(self.inverted);
        Quat::from_axis_angle(params.pitched.select(Vec3::Z, Vec3::Y), radians).flush()
    }
}

/// The `bound` rotation, leaned into a drift and a bank. `velocity` is in its own axes.
#[inline(always)]
pub(super) fn leaned<L: Lane>(
    params: &ChaseParams<L>,
    (bound, axes): (Quat<L>, &Basis<L>),
    target: &Basis<L>,
    velocity: Vec3<L>,
) -> Quat<L> {
    let leans = params.drift.greater(0.0) | !params.bank.equals(0.0);
    if !leans.any() {
        return bound;
    }
    let travel = vec3(velocity.x, velocity.y.keep(params.pitched), velocity.z);
    let slip = travel.xy() * (L::ONE / travel.length().max(params.drift_speed));
    let drift = (axes.right * angle_of(slip.y) - axes.up * angle_of(slip.x)) * params.drift;
    let bank = target.forward * (angle_of(target.right.dot(axes.up)) * params.bank);
    leans.select((Quat::from_scaled_axis((drift - bank).flush()) * bound).flush(), bound)
}

/// The start of the arcsine's series. It is within 4% up to 60°, and has no corner at 90°.
#[inline(always)]
fn angle_of<L: Lane>(sine: L) -> L {
    let sine = sine.flush();
    sine * polynomial(sine * sine, [1.0, 1.0 / 6.0, 3.0 / 40.0])
}
