//! Carrying a rig along with a frame of reference.
//!
//! The rig knows nothing of it. It works in the world turned about the hero, so that up is +Y, and
//! before each step it is teleported by the part of the hero's move that is not the hero's own. The
//! axes tip to each new up by the shortest turn from the last, so no direction is a pole.

use super::Reference;
use crate::assets::Assets;
use crate::debug::{Placed, Sink};
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::limits::MAX_TIME;
use crate::math::{Quat, Vec3, vec3};
use crate::rig::Rig;
use crate::shot::Shot;
use crate::solve::{Damper, Decay, TurnLag, rate_of};
use crate::view::Pose;

/// The most that the hero's own move is taken to be on each axis, in metres a step or a second.
const MAX_MOVE: f32 = 1e4;
/// A teleport that tips the up faster than this, in radians a second, takes the camera with it.
const MAX_SWAY: f32 = 3.0;
/// One over the time constant with which a camera takes up a platform's spin, and loses it.
const GRIP_RATE: f32 = 4.0;
/// The fastest that a platform is taken to spin, in radians a second.
const MAX_SPIN: f32 = 100.0;

lanes! {
    /// How a rig's axes stand in a frame of reference.
    #[repr(C)]
    pub struct Ride<L> {
        /// Whether it has had a step.
        begun: L::Mask,
        /// Whether the hero was teleported since the last step.
        warped: L::Mask,
        hero: Vec3<L>,
        /// The hero's own velocity in the rig's axes. It stands in for a move that cannot be measured.
        velocity: Vec3<L>,
        on_platform: L::Mask,
        platform: Pose<L>,
        platform_id: L::Bits,
        /// Whether the platform is so new that its spin is not yet known.
        boarding: L::Mask,
        /// How fast the platform turns about the up, and how much faster the axes do, in rad/s.
        spin: L,
        slip: L,
        // These four are in the platform's space, so that its turning leaves no rounding behind.
        up: Vec3<L>,
        /// Axes with that up.
        level: Quat<L>,
        tilt: TurnLag<L>,
        /// The same after damping, which are the rig's.
        axes: Quat<L>,
    }
}

impl<L: Lane> Ride<L> {
    pub const NEW: Self = Self {
        platform: Pose::IDENTITY,
        up: Vec3::Y,
        level: Quat::IDENTITY,
        axes: Quat::IDENTITY,
        ..Self::ZEROED
    };

    /// Makes a rig's state and its valid input ready for a step, or with no `dt` for settling.
    #[inline(always)]
    pub fn carry<R: Rig>(
        &mut self,
        (params, state): (&R::Params<L>, &mut R::State<L>),
        input: &mut R::Input<L>,
        reference: &Reference<L>,
        dt: Option<f32>,
    ) {
        let view = || R::shot(params, state).pose.rotation;
        let carried = self.advance(reference, R::rider(input), dt, &view);
        // It is no warp, and a config that can ride holds no position to shift.
        R::shift(&mut { *params }, state, carried);
        R::turn_input(input, self.rotation().inverse());
    }

    /// Takes a rig's shot to the world.
    #[inline(never)]
    pub fn to_world(self, shot: &Shot<L>) -> Shot<L> {
        let rotation = self.rotation();
        let turned = Pose::new(self.hero, rotation) * shot.translated(-self.hero);
        let Quat { x, y, z, .. } = rotation;
        (x.equals(0.0) & y.equals(0.0) & z.equals(0.0)).select(*shot, turned)
    }

    #[inline]
    pub fn teleport(&mut self, delta: Vec3<L>) {
        (self.hero, self.warped) = ((self.hero + delta).flush(), L::Mask::ALL);
    }

    #[inline]
    pub fn shift(&mut self, delta: Vec3<L>) {
        let platform = &mut self.platform.position;
        *platform = self.on_platform.select((*platform + delta).flush(), *platform);
        self.hero = (self.hero + delta).flush();
    }

    /// From the rig's axes to the world's.
    #[inline(always)]
    fn rotation(&self) -> Quat<L> {
        (self.platform.rotation * self.axes).flush()
    }

    /// Gives the part of the hero's move that the rig must not see. `view` is the rig's rotation.
    #[inline(never)]
    fn advance(
        &mut self,
        reference: &Reference<L>,
        hero: Vec3<L>,
        dt: Option<f32>,
        view: &dyn Fn() -> Quat<L>,
    ) -> Vec3<L> {
        let Reference { on_platform, platform, platform_id, .. } = *reference;
        let boards = (on_platform ^ self.on_platform) | !platform_id.same(self.platform_id);
        // A camera that starts on a platform has its yaw from that.
        let keeps_heading = boards & (self.begun | L::Mask::splat(dt.is_some()));
        if keeps_heading.any() {
            *self = keeps_heading.select(self.boarded(platform.rotation), *self);
        }
        self.slip_round(reference, boards, dt);
        let before = self.axes;
        let tipped = self.tip(reference, dt, view);

        let stood = boards.select(platform, self.platform).to_local(self.hero);
        let walked = (platform.to_local(hero) - stood).flush();
        // On a curved world, a step is level in the axes of its middle.
        let first = self.warped.select(self.axes, before).inverse() * walked;
        let own = (first + self.axes.inverse() * walked) * L::splat(0.5);
        // Where a new platform was a frame ago is not known, nor whether one was warped too. A warp
        // to another up moves the feet and the chest by different ways.
        let unknown = (on_platform & (boards | self.warped)) | (self.warped & tipped) | !self.begun;
        let bounded = |way: Vec3<L>| way.map(|part| part.clamp(-MAX_MOVE, MAX_MOVE).flush());
        let own = bounded(unknown.select(self.velocity * L::splat(dt.unwrap_or(0.0)), own));
        match dt {
            None => self.velocity = Vec3::ZERO,
            Some(dt) if dt > 0.0 => self.velocity = bounded(own * L::splat(1.0 / dt)),
            Some(_) => {}
        }

        let carried = self.begun.select((hero - self.hero - own).flush(), Vec3::ZERO);
        (self.begun, self.warped, self.hero) = (L::Mask::ALL, L::Mask::NONE, hero);
        (self.on_platform, self.platform, self.platform_id) = (on_platform, platform, platform_id);
        carried
    }

    /// The same axes, in the space of a platform that is turned so.
    #[cold]
    #[inline(never)]
    fn boarded(&self, platform: Quat<L>) -> Self {
        let turn = (platform.inverse() * self.platform.rotation).flush();
        let [level, axes] = [self.level, self.axes].map(|it| (turn * it).flush().normalized());
        let [lag, coast] = [self.tilt.lag, self.tilt.coast].map(|it| (turn * it).flush());
        Self { up: level.up().flush(), level, tilt: TurnLag { lag, coast }, axes, ..*self }
    }

    /// Keeps the axes' rate of turn through a change of platform, and eases it to the new one's.
    #[inline(always)]
    fn slip_round(&mut self, reference: &Reference<L>, boards: L::Mask, dt: Option<f32>) {
        let Some(dt) = dt else {
            (self.boarding, self.spin, self.slip) = Record::ZEROED;
            return;
        };
        let kept = (self.slip + self.spin).clamp(-MAX_SPIN, MAX_SPIN).keep(!self.warped);
        let mut next = (self.boarding, self.spin, self.slip);
        if dt > 0.0 {
            let Quat { x, y, z, w } =
                self.platform.rotation.inverse() * reference.platform.rotation;
            let turned = vec3(x, y, z).flush().dot(self.up) * L::splat(2.0).copysign(w);
            let spin = (turned.flush() * (1.0 / dt)).clamp(-MAX_SPIN, MAX_SPIN).flush();
            let measured = (L::Mask::NONE, spin, self.slip - spin.keep(self.boarding));
            next = self.warped.select(next, measured);
        }
        (self.boarding, self.spin, self.slip) = boards.select((!self.warped, L::ZERO, kept), next);

        let slips = !self.slip.equals(0.0) & L::Mask::splat(dt > 0.0);
        if slips.any() {
            let left = Decay::new(L::splat(GRIP_RATE), dt).lag(self.slip, L::ZERO);
            let turn =
                Quat::from_axis_angle(Vec3::Y, (self.slip - left) * (1.0 / GRIP_RATE)).flush();
            let turned = [self.level, self.axes].map(|it| (it * turn).flush().normalized());
            [self.level, self.axes] = slips.select(turned, [self.level, self.axes]);
            self.slip = slips.select(left.keep(left.abs().greater(1e-4)), self.slip);
        }
    }

    /// Turns the axes toward the reference's up, and gives the lanes where that is a new one.
    #[inline(always)]
    fn tip(
        &mut self,
        reference: &Reference<L>,
        dt: Option<f32>,
        view: &dyn Fn() -> Quat<L>,
    ) -> L::Mask {
        let given = reference.up.direction_or(Vec3::ZERO).flush();
        let up = (reference.platform.rotation.inverse() * given).flush();
        let up = given.length_squared().greater(0.5).select(up, Vec3::Y);
        let tips = !(up.x.equals(self.up.x) & up.y.equals(self.up.y) & up.z.equals(self.up.z));
        if tips.any() {
            // When gravity flips, the camera rolls over and keeps its heading.
            let ahead = || (self.level * view().heading().yaw(Vec3::Z)).flush();
            let turn = Quat::arc(self.level.up().flush(), up, ahead);
            let level = (turn * self.level).flush().normalized().flush();
            (self.up, self.level) = tips.select((up, level), (self.up, self.level));
        }

        let damped = reference.up_damping.greater(0.0) & L::Mask::splat(dt.is_some());
        let mut eased = (TurnLag::ZEROED, self.level);
        if damped.any() {
            let (mut tilt, turned) = (self.tilt, self.tilt.moved(self.axes, self.level));
            let rate = rate_of(reference.up_damping.min(MAX_TIME));
            let leaps = self.warped & turned.length().greater(MAX_SWAY * dt.unwrap_or(0.0));
            let turned = (tips & !leaps).select(turned, Vec3::ZERO);
            tilt.step(Damper::spring(rate, dt.unwrap_or(0.0)), turned);
            eased = damped.select((tilt, tilt.behind(self.level)), eased);
        }
        (self.tilt, self.axes) = eased;
        tips
    }
}

impl Ride {
    /// Starts afresh in `reference`, and has the rig inherit the shot that is on screen.
    pub fn inheriting<R: Rig>(
        (params, state): (&R::Params<f32>, &mut R::State<f32>),
        reference: &Reference,
        on_screen: &Shot,
    ) -> Self {
        let mut ride = Self::NEW;
        ride.advance(reference, on_screen.target, None, &|| on_screen.pose.rotation);
        let unturned = Pose::new(ride.hero, ride.rotation().inverse());
        R::inherit(params, state, &(unturned * on_screen.translated(-ride.hero)));
        ride
    }

    /// Where collision's sweeps start, in the world.
    pub fn anchor<R: Rig>(&self, state: &R::State<f32>, hero: Vec3) -> Option<Vec3> {
        R::anchor(state, hero).map(|anchor| self.hero + self.rotation() * (anchor - self.hero))
    }

    pub fn draw<R: Rig>(
        &self,
        (params, state): (&R::Params<f32>, &R::State<f32>),
        assets: &dyn Assets,
        sink: &mut dyn Sink,
    ) {
        let rotation = self.rotation();
        let about_hero = Pose::new(self.hero - rotation * self.hero, rotation);
        R::draw(params, state, assets, &mut Placed(about_hero, sink));
    }
}
