//! Placing a point on the screen by iteration on yaw and pitch.
//!
//! [`rotate_to`](super::rotate_to) is exact and far faster. These are here to compare it with.

use core::f32::consts::FRAC_PI_2;

use super::guarded;
use super::rotate::tangents;
use crate::lane::{Bits, Lane, Mask, Record, lanes};
use crate::math::{Angle, MIN_LENGTH_SQUARED, Quat, Rect, Vec2, Vec3, atan2, vec2, vec3};
use crate::status::Status;
use crate::view::{Lens, Pose};

const MAX_STEPS: usize = 10;

/// The residual of a point that is behind the camera, and the largest that is reported.
const LOST: f32 = 1e6;

lanes! {
    /// Where an iterative solver ended.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Convergence<L> {
        /// The best pose found.
        pub pose: Pose<L>,
        /// The steps tried, rejected ones included: at most 10.
        pub steps: L::Bits,
        /// How far the point is from its place on the worse axis, in screen units.
        pub residual: L,
    }
}

/// As [`rotate_to`](super::rotate_to), by Newton's method. A step that does not help is halved.
///
/// It stops within `tolerance`, in screen units, or sets [`Status::NOT_CONVERGED`].
pub fn rotate_newton<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    screen: Vec2<L>,
    tolerance: L,
) -> (Convergence<L>, Status<L>) {
    iterate::<L, Newton>(pose, lens, point, screen, tolerance)
}

/// As [`rotate_newton`], by the Levenberg-Marquardt method.
pub fn rotate_levenberg_marquardt<L: Lane>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    screen: Vec2<L>,
    tolerance: L,
) -> (Convergence<L>, Status<L>) {
    iterate::<L, LevenbergMarquardt>(pose, lens, point, screen, tolerance)
}

lanes! {
    /// A yaw and pitch, with the error there and its derivatives.
    struct Guess<L> {
        pitch: L,
        yaw: L,
        error: Vec2<L>,
        by_pitch: Vec2<L>,
        by_yaw: Vec2<L>,
        view: Vec3<L>,
    }
}

impl<L: Lane> Guess<L> {
    #[inline(always)]
    fn new(pitch: L, yaw: L, direction: Vec3<L>, wanted: Vec2<L>) -> Self {
        let pitch = pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
        let (tilt, turn) = (Angle::from_radians(pitch), Angle::from_radians(yaw));
        let level = (-turn).yaw(direction);
        let Vec3 { x: right, y: up, z: back } = (-tilt).pitch(level);
        Self {
            pitch,
            yaw,
            error: (wanted * -back - vec2(right, up)).flush(),
            by_pitch: (wanted * up - vec2(L::ZERO, back)).flush(),
            by_yaw: (vec2(level.z, -right * tilt.sin) - wanted * (right * tilt.cos)).flush(),
            view: vec3(right, up, -back),
        }
    }
}

/// How a method steps, and how its caution changes after a kept and a rejected step.
trait Method {
    const CAUTION: f32;
    /// The change of (pitch, yaw) to subtract.
    fn step<L: Lane>(guess: &Guess<L>, caution: L) -> Vec2<L>;
    fn adapt<L: Lane>(caution: L, kept: L::Mask) -> L;
}

struct Newton;

impl Method for Newton {
    const CAUTION: f32 = 1.0;

    #[inline(always)]
    fn step<L: Lane>(guess: &Guess<L>, length: L) -> Vec2<L> {
        solve_2x2(guess.by_pitch, guess.by_yaw, guess.error) * length
    }

    #[inline(always)]
    fn adapt<L: Lane>(length: L, kept: L::Mask) -> L {
        kept.select(L::ONE, length * 0.5)
    }
}

struct LevenbergMarquardt;

impl Method for LevenbergMarquardt {
    const CAUTION: f32 = 0.01;

    #[inline(always)]
    fn step<L: Lane>(guess: &Guess<L>, lambda: L) -> Vec2<L> {
        let Guess { by_pitch, by_yaw, error, .. } = *guess;
        let mixed = by_pitch.dot(by_yaw);
        solve_2x2(
            vec2(by_pitch.length_squared() + lambda, mixed),
            vec2(mixed, by_yaw.length_squared() + lambda),
            vec2(by_pitch.dot(error), by_yaw.dot(error)),
        )
    }

    #[inline(always)]
    fn adapt<L: Lane>(lambda: L, kept: L::Mask) -> L {
        kept.select(lambda * 0.5, lambda * 2.0)
    }
}

/// The weights of two columns that sum to `sum`, each cut to a radian.
#[inline(always)]
fn solve_2x2<L: Lane>(first: Vec2<L>, second: Vec2<L>, sum: Vec2<L>) -> Vec2<L> {
    let cross = |a: Vec2<L>, b: Vec2<L>| a.x * b.y - a.y * b.x;
    let determinant = cross(first, second);
    let scale = L::ONE / determinant.abs().greater(1e-12).select(determinant, L::splat(1e-12));
    (vec2(cross(sum, second), cross(first, sum)) * scale).map(|step| step.flush().clamp(-1.0, 1.0))
}

#[inline(always)]
fn iterate<L: Lane, M: Method>(
    pose: Pose<L>,
    lens: &Lens<L>,
    point: Vec3<L>,
    screen: Vec2<L>,
    tolerance: L,
) -> (Convergence<L>, Status<L>) {
    let arguments = (pose, *lens, point, Rect::new(screen, screen), tolerance);
    let unmoved = Convergence { pose, ..Convergence::default() };
    guarded(arguments, unmoved, |(pose, lens, point, spot, tolerance), valid| {
        *valid &= tolerance.at_least(0.0);
        let offset = (point - pose.position).flush();
        let squared = offset.length_squared();
        let (wanted, _) = tangents(lens.extent_at(spot.min), lens.orthographic, squared);
        // A unit direction makes the method the same at any distance.
        let direction = offset.direction_or(pose.rotation.forward());
        let distance = squared.sqrt();
        let residual_of = |guess: &Guess<L>| {
            let miss = (lens.screen_of(guess.view * distance) - spot.min).map(L::abs).largest();
            let visible = guess.view.z.greater(0.0) & squared.greater(MIN_LENGTH_SQUARED);
            visible.select(miss.min(LOST).flush(), L::splat(LOST))
        };

        let pitch = atan2(direction.y, direction.ground_squared().sqrt()) - atan2(wanted.y, L::ONE);
        let yaw = atan2(-direction.x, -direction.z) + atan2(wanted.x, L::ONE);
        let mut best = Guess::new(pitch, yaw, direction, wanted);
        let mut residual = residual_of(&best);
        let (mut caution, mut steps) = (L::splat(M::CAUTION), L::Bits::ZEROED);
        for _ in 0..MAX_STEPS {
            let active = residual.greater(tolerance);
            if !active.any() {
                break;
            }
            let step = M::step(&best, caution);
            let next = Guess::new(best.pitch - step.x, best.yaw - step.y, direction, wanted);
            let better = next.error.length_squared().less(best.error.length_squared());
            let kept = active & better & next.view.z.greater(0.0);
            best = kept.select(next, best);
            residual = residual_of(&best);
            caution = M::adapt(caution, kept);
            steps = active.select(steps.wrapping_add(L::Bits::splat(1)), steps);
        }

        let (yaw, pitch) = (Angle::from_radians(best.yaw), Angle::from_radians(best.pitch));
        let pose = Pose::new(pose.position, Quat::level(yaw.into(), pitch.into()).flush());
        let status = Status::when(residual.greater(tolerance), Status::NOT_CONVERGED);
        (Convergence { pose, steps, residual }, status)
    })
}
