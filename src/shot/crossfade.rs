//! The blend of one shot over another.

use core::f32::consts::PI;

use super::{Shot, ShotParams, wrapped};
use crate::lane::{Lane, Mask, Record, lanes};
use crate::limits::MAX_STATE;
use crate::math::{Angle, sin_cos, vec2};
use crate::status::Status;

/// A blend with more fragility than this is reported: two yaws over 151° apart.
pub const FRAGILE: f32 = 0.75;

lanes! {
    /// A blend of one shot over another. It takes the short way round when it starts, and keeps
    /// to that side however the two shots move. Make a new one for each blend.
    ///
    /// ```
    /// use viewrig::{Lens, Pose, Quat, Shot, Vec3, shot::Crossfade, vec3};
    ///
    /// let facing_origin = |yaw: f32| {
    ///     let rotation = Quat::from_yaw_pitch_roll(yaw, 0.0, 0.0);
    ///     let pose = Pose::new(rotation * vec3(0.0, 0.0, 5.0), rotation);
    ///     Shot::new(pose, Lens::default(), Vec3::ZERO)
    /// };
    /// let (halfway, _) = Crossfade::default().blend(&facing_origin(0.0), &facing_origin(2.0), 0.5);
    /// assert!((halfway.pose.position.length() - 5.0).abs() < 1e-5);
    /// ```
    #[derive(Default)]
    pub struct Crossfade<L> {
        // The last turn from one shot to the other in each angle that wraps.
        yaw: L,
        roll: L,
        azimuth: L,
        /// The side to which the up tips over, as `gimbal_of` gives it.
        tilt: L,
        /// Whether the second shot had any weight.
        begun: L::Mask,
    }
}

impl<L: Lane> Crossfade<L> {
    /// The shot at `weight`, from 0 to 1, of the way from `from` to `to`. At either end it is
    /// that shot exactly.
    ///
    /// Between a perspective and an orthographic lens it cuts to `to` as soon as that has any
    /// weight. A bad argument gives `from`, or the default if that is bad, and
    /// [`Status::INPUT_REJECTED`].
    pub fn blend(&mut self, from: &Shot<L>, to: &Shot<L>, weight: L) -> (Shot<L>, Status<L>) {
        let mut valid = L::Mask::ALL;
        let from = from.cleaned(MAX_STATE, &mut valid);
        let from = valid.select(from, Shot::default());
        let (to, weight) = (*to, weight).cleaned(MAX_STATE, &mut valid);
        let (to, weight) = valid.select((to, weight), (from, L::ZERO));

        let mut next = *self;
        let mixed = Shot::from(next.mix(&from.into(), &to.into(), weight));
        let unlike = from.lens.orthographic ^ to.lens.orthographic;
        let ended = weight.at_least(1.0) | (unlike & next.begun);
        let mut shot = ended.select(to, next.begun.select(mixed, from));
        shot.cut = (from.cut & !ended) | (to.cut & next.begun);
        shot.cut |= valid & unlike & (next.begun ^ self.begun);

        *self = valid.select(next, *self);
        let fragile = next.fragility().greater(FRAGILE) & next.begun & !ended;
        (
            shot,
            Status::when(fragile, Status::FRAGILE_BLEND)
                | Status::when(!valid, Status::INPUT_REJECTED),
        )
    }

    /// How much the two yaws would cancel halfway, as vectors: 0 if they agree, and 1 from half a
    /// turn apart.
    #[inline]
    pub fn fragility(&self) -> L {
        (L::ONE - sin_cos(self.yaw.abs().min(PI) * 0.5).1).clamp(0.0, 1.0)
    }

    /// Blends parameters that have the same kind of lens.
    #[inline]
    pub(crate) fn mix(
        &mut self,
        from: &ShotParams<L>,
        to: &ShotParams<L>,
        weight: L,
    ) -> ShotParams<L> {
        let weight = weight.clamp(0.0, 1.0);
        // At either end the side cannot be seen, so it is chosen afresh.
        let last = (weight.greater(0.0) & weight.less(1.0)).select(*self, Self::default());
        let continued = |last: L, turn: L| (last + wrapped(turn - last)).flush();
        let (turn, closeness) = from.yaw_to(to);
        // Between nearly opposed ups the least turn swings about, so the yaw follows it loosely.
        let grip = (closeness * closeness * 4.0).min(1.0);
        let grip = last.begun.select((grip * grip).flush(), L::ONE);
        let yaw = continued(last.yaw, turn);
        let yaw = grip.less(1.0).select((last.yaw + (yaw - last.yaw) * grip).flush(), yaw);
        let (gimbal, tilt) = from.gimbal_of(to, yaw, last.tilt);
        *self = Self {
            yaw,
            roll: continued(last.roll, to.roll - from.roll),
            azimuth: continued(last.azimuth, to.azimuth - from.azimuth),
            tilt,
            begun: weight.greater(0.0),
        };

        let mut near = *to;
        near.roll = from.roll + self.roll;
        near.azimuth = from.azimuth + self.azimuth;
        near.gimbal = gimbal;
        let yaw = from.heading() + Angle::from_radians(self.yaw * weight);
        let mut mixed = from.lerp(&near, weight);
        mixed.yaw = vec2(yaw.cos, yaw.sin).flush();
        mixed.gimbal = mixed.gimbal.normalized();
        mixed
    }
}

/// What an average asks of the crossfades that keep its sides.
#[cfg(feature = "director")]
impl Crossfade {
    /// The turn from the first shot's heading to the second's, in radians, on the kept side.
    pub(crate) fn yaw(&self) -> f32 {
        self.yaw
    }

    pub(crate) fn set_yaw(&mut self, yaw: f32) {
        self.yaw = yaw;
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.begun
    }

    /// Whether the roll or the azimuth goes over two thirds of a turn round.
    pub(crate) fn is_wound_up(&self) -> bool {
        Lane::max(self.roll.abs(), self.azimuth.abs()) > PI * 4.0 / 3.0
    }
}
