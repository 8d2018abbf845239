//! What the side sweeps do: tuck the shoulder in, ease in ahead of a wall, and slide along it.
//!
//! Each changes only the next frame's boom, or shortens this one, so none can put the eye in a wall.

use super::state::{CollisionParams, Feel, Shoulder};
use super::sweeps::{Boom, SHOULDER_MARGIN, shoulder_of};
use crate::lane::{Lane, Mask, Record};
use crate::math::{Vec2, Vec3, vec2};
use crate::shot::Shot;
use crate::solve::{Damper, Decay, Slew, SlewLimits};

/// How much of what the inner and the outer feelers find counts.
const WEIGHTS: [f32; 2] = [0.75, 0.5];
/// How fast a boom that is wholly blocked slides, and the fastest that it comes back, in rad/s.
const SLIDE_SPEED: f32 = 1.5;
const HOME_SPEED: f32 = 0.6;
/// One over the time constants of coming back, and of a change of speed.
const HOME_RATE: f32 = 3.0;
const SPEED_RATE: f32 = 12.0;
/// The sine of the pitch from which a slide is held back.
const STEEP: f32 = 0.87;
/// The most that a shoulder on a spring moves across the view, in m/s and m/s².
const SHOULDER_SPEED: f32 = 8.0;
const SHOULDER_ACCELERATION: f32 = 30.0;
/// A longer step would overshoot what the sweeps saw.
const LONGEST_STEP: f32 = 0.05;

impl<L: Lane> CollisionParams<L> {
    /// The feel once the shoulder and the slide have moved for `dt`. It comes before the sweeps, or
    /// the boom would move by the frame before's `dt`, and judder.
    #[inline(never)]
    pub(super) fn moved_on(
        &self,
        old: Feel<L>,
        shot: &Shot<L>,
        anchor: Vec3<L>,
        dt: f32,
    ) -> Feel<L> {
        let (mut shoulder, eases) = (Shoulder::ZEROED, self.shoulder & self.spring);
        if self.shoulder.any() {
            let arm = (shot.pose.position - shot.target - (self.pivot + anchor)).flush();
            let wanted = shot.pose.rotation.basis().to_view(shoulder_of(shot, arm)).xy().flush();
            shoulder.wanted = self.shoulder.select(wanted, Vec2::ZERO);
            if eases.any() {
                let moved = old.known.select(wanted - old.shoulder.wanted, Vec2::ZERO);
                shoulder.slews = eases.select(old.shoulder.trailing(moved, dt), shoulder.slews);
            }
        }
        let mut coast = old.tuck_coast;
        let released = Damper::new(self.rate, self.spring, dt).step(old.tuck, &mut coast, L::ZERO);
        let tuck = old.least_tuck.max(released);
        let tucked = tuck.greater(1e-4);

        let swung = old.slide + old.slide_speed * L::splat(Lane::min(dt, LONGEST_STEP));
        let slide = swung.flush().limited(self.slide).flush();
        let is_home =
            slide.length_squared().less(1e-8) & old.slide_speed.length_squared().less(1e-6);
        let (slide, slide_speed) = (is_home | self.slide.equals(0.0))
            .select((Vec2::ZERO, Vec2::ZERO), (slide, old.slide_speed));
        let tuck_coast = coast.keep(tucked & released.greater(old.least_tuck));
        Feel {
            tuck: tuck.keep(tucked),
            tuck_coast,
            slide,
            slide_speed,
            known: L::Mask::ALL,
            shoulder,
            ..old
        }
    }

    /// The feel after a step in which the boom was `free` so far. `hits` are of all sweeps but that.
    #[inline(never)]
    pub(super) fn feel(
        &self,
        old: Feel<L>,
        boom: &Boom<L>,
        free: L,
        hits: &[L; 9],
        dt: f32,
    ) -> Feel<L> {
        let [_, reach, home, right, left, far_right, far_left, up, down] = *hits;
        let lacking = |hit: L| (L::ONE - hit.clamp(0.0, boom.full) / boom.full.max(1e-6)).flush();
        let usable = free.greater(0.0);

        let width = boom.shoulder.length();
        let forced = (L::ONE - (reach - SHOULDER_MARGIN) / width.max(1e-6)).clamp(0.0, 1.0);

        let sensed = (lacking(right).max(lacking(left)) * WEIGHTS[0])
            .max(lacking(far_right).max(lacking(far_left)) * WEIGHTS[1]);
        let gain = Decay::new(self.feeler_rate, dt).gain;
        let shyness = old.shyness + (sensed.keep(usable) - old.shyness) * gain;

        // A blocked boom swings toward the side with more room, but not over the top.
        let mut toward = vec2(lacking(left) - lacking(right), lacking(down) - lacking(up)).flush();
        let above = boom.shot.up.direction_or(Vec3::Y);
        let rise = boom.arm.dot(above).flush();
        toward.y = toward.y.keep(rise.abs().less(boom.full * 0.9) | (toward.y * rise).less(0.0));
        let push = toward * (lacking(free) * SLIDE_SPEED / toward.length().max(0.01)).flush();
        let pull = (old.slide * L::splat(-HOME_RATE)).limited(L::splat(HOME_SPEED));
        let is_open = home.at_least(boom.full) & free.at_least(boom.full);
        let mut wanted = usable.select(is_open.select(pull, push.flush()), Vec2::ZERO);
        // A view that has slid too steep backs off, since past the vertical it would have no heading.
        let dive = -boom.shot.pose.rotation.forward().flush().dot(above).flush();
        let excess =
            ((dive.abs() - STEEP) * 10.0).clamp(0.0, 1.0).keep((dive * old.slide.y).greater(0.0));
        let retreat = (old.slide.y * -HOME_RATE).clamp(-SLIDE_SPEED, SLIDE_SPEED);
        wanted.y = (wanted.y + (retreat - wanted.y) * excess).flush();
        // It slows as it nears its limit, as it does on its way home.
        let ahead = (old.slide + wanted * L::splat(1.0 / HOME_RATE)).flush().limited(self.slide);
        let wanted =
            ((ahead - old.slide) * L::splat(HOME_RATE)).flush().limited(SLIDE_SPEED.into());
        let gain = Decay::new(L::splat(SPEED_RATE), Lane::min(dt, LONGEST_STEP)).gain;
        let speed = (old.slide_speed + (wanted - old.slide_speed) * gain).flush();

        let has_shoulder = width.greater(0.0);
        Feel {
            tuck: old.tuck.keep(has_shoulder),
            tuck_coast: old.tuck_coast.keep(has_shoulder),
            least_tuck: forced.flush().keep(has_shoulder),
            shyness: shyness.keep(shyness.greater(1e-4) & self.feelers),
            slide_speed: self.slide.equals(0.0).select(Vec2::ZERO, speed),
            ..old
        }
    }
}

impl<L: Lane> Shoulder<L> {
    /// A scroll or a blend can take the anchor across the view at tens of metres a second. A
    /// pulled-in eye that kept up with that would flash past the hero.
    #[inline(always)]
    fn trailing(mut self, moved: Vec2<L>, dt: f32) -> [Slew<L>; 2] {
        let (speed, acceleration) = (SHOULDER_SPEED.into(), SHOULDER_ACCELERATION.into());
        let limits = SlewLimits { speed, acceleration, under_way: L::Mask::ALL };
        for (slew, moved) in self.slews.iter_mut().zip([moved.x, moved.y]) {
            slew.trail(limits, moved, dt);
        }
        self.slews
    }
}
