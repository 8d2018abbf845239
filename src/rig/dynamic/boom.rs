//! Swinging the boom about the dolly, and placing the camera from it.

use super::angles::Bearing;
use super::framing::{FramingParams, Placement, View};
use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{Vec2, Vec3, vec2};
use crate::status::Status;
use crate::targets::LogicalTargets;

/// A push under this share of the scene's size is rounding, and the boom stays still.
const ROUNDING: f32 = 4e-6;

/// The tangent of the widest angle between the boom and the way to its target: 56°.
const WIDEST: f32 = 1.5;

/// The most swings that settling takes.
const SETTLING_SWINGS: usize = 96;

lanes! {
    pub(super) struct Boom<L> {
        /// Relative to the hero.
        pub dolly: Vec3<L>,
        pub bearing: Bearing<L>,
        /// The size that frames all along the boom.
        pub size: L,
        /// The last turn that tracking asked for, and the share of it that was made.
        pub push: Vec2<L>,
        pub trust: L,
    }
}

/// What the boom's swing depends on in one frame.
pub(super) struct Swing<'a, const N: usize, L: Lane> {
    pub params: &'a FramingParams<L>,
    pub targets: &'a LogicalTargets<N, L>,
    /// Where the dolly is now, relative to the hero.
    pub dolly: Vec3<L>,
}

impl<const N: usize, L: Lane> Swing<'_, N, L> {
    /// Turns the boom toward where tracking would take its far end. `gain` damps the size.
    #[inline(always)]
    pub fn advance(&self, boom: Boom<L>, gain: L, dt: f32) -> Boom<L> {
        let params = self.params;
        let view = View::new(params, self.targets, boom.bearing.basis());
        let (target, dolly) =
            (view.basis.to_view(self.targets.boom_target), view.basis.to_view(self.dolly));
        let (depth, zoom, _) =
            params.distance(target.z, dolly.z, view.framing_size(boom.size, gain));
        let camera = Placement { pan: view.basis.to_view(boom.dolly).xy(), depth, zoom };
        let tracked = view.track(&camera).0;

        // The boom never looks far from its target. Asked to, it would spin for ever.
        let level = (-boom.bearing.yaw).yaw(self.targets.boom_target - self.dolly);
        let leeway = vec2(-level.z, target.z - dolly.z).max(Vec2::ZERO) * L::splat(WIDEST);
        let mut push = tracked.max(target.xy() - leeway).min(target.xy() + leeway) - camera.pan;
        push.x += level.z.max(0.0).copysign(level.x);

        // A turn moves each target by its distance from the dolly. Reckoning with the farthest
        // that any can be keeps the boom from overshooting.
        let length = (target.z - dolly.z).max(level.map(L::abs).xy().largest() * 0.25).max(1e-3);
        let aside = camera.pan.map(L::abs);
        let spread = (self.targets.radius + target.z.abs() + aside.x + aside.y) * params.secant;
        let lever = vec2(length * boom.bearing.pitch.cos.max(0.2), length);
        let rounding = (length + spread + depth.abs()) * ROUNDING;
        let push = push
            .zip(lever, |push, lever| push.keep(push.abs().greater(rounding)) / (lever + spread));

        // A narrow zone off the centre can amplify a turn all the same. Each rebound halves it.
        let rebounds = push.dot(boom.push).less(0.0);
        let trust = (boom.trust * rebounds.select(L::splat(0.5), L::splat(1.1))).clamp(1e-3, 1.0);

        // As the dolly moves, the far end stays where it is.
        let slide = (camera.pan - dolly.xy()).zip(lever, L::div);
        let most = (params.turn_speed * dt).min(1.0);
        let turn = (push * trust + slide).map(|tangent| tangent.clamp(-most, most).flush());
        let (bearing, size) = (boom.bearing.turned(turn), params.size(&camera));
        Boom { dolly: self.dolly, bearing, size, push: push.flush(), trust }
    }

    /// The boom at rest, from a start that points at the boom target.
    #[inline(never)]
    pub fn settled(&self, fallback: Bearing<L>) -> Boom<L> {
        let bearing = fallback.toward((self.targets.boom_target - self.dolly).flush());
        let mut boom = Boom { dolly: self.dolly, bearing, trust: L::ONE, ..Boom::ZEROED };
        for _ in 0..SETTLING_SWINGS {
            let next = self.advance(boom, L::ONE, 1.0);
            if next == core::mem::replace(&mut boom, next) {
                break;
            }
        }
        boom
    }

    /// The camera: on the boom, turned about itself to the bearing of `view`, and tracked again.
    #[inline(always)]
    pub fn camera(
        &self,
        boom: &Boom<L>,
        view: &View<'_, N, L>,
        framing: L,
    ) -> (Placement<L>, Status<L>) {
        let (params, target) = (self.params, self.targets.boom_target);
        let along = boom.bearing.basis().forward;
        let dolly_depth = self.dolly.dot(along);
        let (depth, _, on_boom) = params.distance(target.dot(along), dolly_depth, boom.size);
        let eye = view.basis.to_view(self.dolly - along * (dolly_depth + depth));

        let forward = view.basis.forward;
        let (target_depth, dolly_depth) = (target.dot(forward), self.dolly.dot(forward));
        let (mut depth, zoom, mut status) = params.distance(target_depth, dolly_depth, framing);
        if !params.frames_all.all() {
            let (stayed, limited) = params.near_target(target_depth, -eye.z);
            (depth, status) =
                params.frames_all.select((depth, status), (stayed, on_boom | limited));
        }

        let camera = Placement { pan: eye.xy(), depth, zoom };
        let (pan, tracked) = view.track(&camera);
        (Placement { pan, ..camera }, status | tracked)
    }
}
