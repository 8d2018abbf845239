//! A screen for two that splits as the players part, and joins as they meet.
//!
//! In the shared view the players are at `m ± h`, where their midpoint `m` is at depth `D`. Each
//! player's view is the shared one, slid by `±(1 - s)·h`, so it shows that player at `m ± s·h`. With
//! `s = 1` the two views are the same picture, which is why the join has no seam.
//!
//! Let `a` be the part of `h` across the line of sight to `m`, `z` its depth, and `ρ` the length of
//! `a` in units of the reach. The nearer player is in reach if `s·ρ ≤ D - s·|z|`. By that alone,
//! players on one line of sight would be split, by a line that flips as they cross. So the views
//! back off where needed to keep the nearer player at `D/2`, and the rule is
//!
//! ```text
//! s·r ≤ 1,    r = min(ρ + |z|, 2ρ) / D,    or r = ρ under an orthographic lens.
//! ```
//!
//! The line is square to `a`, and `a` is never short while `s < 1`.

use super::guarded;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::math::{Vec2, Vec3, vec2, vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Pose;

lanes! {
    /// How far two players part before their screen does.
    #[non_exhaustive]
    pub struct SplitLimits<L> {
        /// The farthest that a player is shown from the pair's midpoint, across and up, in screen
        /// units from 0.01 to 4. These are the half axes of an ellipse.
        pub reach: Vec2<L>,
        /// The views start to part this share of the reach early, and follow their players fully
        /// as much later. From 0, with which they start with a jerk, to 1.
        pub ease: L,
    }
}

impl<L: Lane> Default for SplitLimits<L> {
    /// Each player ends in the middle of their half, with an ease of a quarter.
    fn default() -> Self {
        Self::splat(SplitLimits { reach: vec2(0.5, 0.5), ease: 0.25 })
    }
}

impl<L: Lane> SplitLimits<L> {
    /// Sets [`reach`](Self#structfield.reach).
    #[must_use]
    pub const fn reach(self, reach: Vec2<L>) -> Self {
        Self { reach, ..self }
    }

    /// Sets [`ease`](Self#structfield.ease).
    #[must_use]
    pub const fn ease(self, ease: L) -> Self {
        Self { ease, ..self }
    }

    fn is_usable(&self) -> L::Mask {
        let reaches = self.reach.x.min(self.reach.y).at_least(0.01);
        reaches & self.reach.largest().at_most(4.0) & self.ease.clamp(0.0, 1.0).equals(self.ease)
    }
}

lanes! {
    /// Two views of the whole screen, and the line where one gives way to the other.
    #[non_exhaustive]
    pub struct Split<L> {
        /// Each player's shot. Both have the rotation, the lens and the cut of the shared one.
        pub shots: [Shot<L>; 2],
        /// A screen position on the dividing line: where both views show the way between the two.
        pub point: Vec2<L>,
        /// Points from the line into the second player's side, with the length that
        /// [`side`](Self::side) needs. The line runs along (`-normal.y`, `normal.x`).
        pub normal: Vec2<L>,
        /// How far the screen has split, from 0 to 1: fade or widen the line by it. At 0 the two
        /// shots are the same, so one is enough to render.
        pub amount: L,
    }
}

impl<L: Lane> Split<L> {
    /// How far a screen position is from the line, in halves of the screen's height. Show the
    /// first shot where this is negative, and the second elsewhere.
    #[inline(always)]
    pub fn side(&self, screen: Vec2<L>) -> L {
        self.normal.dot(screen - self.point)
    }

    #[inline(always)]
    fn joined(shot: Shot<L>) -> Self {
        Self { shots: [shot; 2], point: Vec2::ZERO, normal: vec2(L::ONE, L::ZERO), amount: L::ZERO }
    }
}

impl<L: Lane> Default for Split<L> {
    fn default() -> Self {
        Self::joined(Shot::default())
    }
}

/// Splits the shot that two `players` share, as far as it takes to keep each within reach.
///
/// `shared` comes from any camera that follows their midpoint. While they are near it is both
/// shots, bit for bit, unless one player comes nearer than 60% of the midpoint's depth: then the
/// views back off. There is no state, so the frame rate and rollback do not matter.
///
/// [`Status::OUT_OF_FRAME`] says that a player is off the screen all the same, since `shared` does
/// not show the midpoint near enough to its centre.
///
/// ```
/// use viewrig::solve::{SplitLimits, split};
/// use viewrig::{Camera, rig::Follow, vec2, vec3};
///
/// let mut camera = Camera::new(&Follow::default().arm(vec3(0.0, 12.0, 8.0)))?;
/// let players = [vec3(-30.0, 0.0, 0.0), vec3(30.0, 0.0, 0.0)];
/// let (shared, _) = camera.step(1.0 / 60.0, &players[0].lerp(players[1], 0.5));
///
/// let (screen, _) = split(&shared, players, &SplitLimits::default());
/// assert_eq!(screen.amount, 1.0);
/// assert!(screen.side(vec2(-0.5, 0.0)) < 0.0, "the left shows `screen.shots[0]`");
/// # Ok::<(), viewrig::ConfigError>(())
/// ```
pub fn split<L: Lane>(
    shared: &Shot<L>,
    players: [Vec3<L>; 2],
    limits: &SplitLimits<L>,
) -> (Split<L>, Status<L>) {
    let arguments = (*shared, players, *limits);
    guarded(arguments, Split::joined(*shared), |(shared, [first, second], limits), valid| {
        *valid &= limits.is_usable();
        let (lens, basis) = (shared.lens, shared.pose.rotation.basis());
        let half = ((second - first) * L::splat(0.5)).flush();
        let middle = basis.to_view((first - shared.pose.position + half).flush()).flush();
        let apart = basis.to_view(half).flush();

        let depth = middle.z.max(lens.near).max(1e-6);
        let slope = middle.xy().map(|across| (across / depth).clamp(-1e3, 1e3));
        let sight = lens.orthographic.select(Vec2::ZERO, slope.flush());
        let across = (apart.xy() - sight * apart.z).flush();
        let spread = across.zip(lens.half_size() * limits.reach, |a, b| a / b).flush().length();
        let near = (spread + apart.z.abs()).min(spread + spread) / depth;
        let (share, amount) = parted(lens.orthographic.select(spread, near).flush(), limits.ease);

        let back = backed_off(apart.z.abs() * share, depth).keep(!lens.orthographic);
        let retreat = vec3(sight.x, sight.y, L::ONE) * back.flush();
        let (slide, shown) = (half * (L::ONE - share), (apart * share).flush());
        let moved = |slide: Vec3<L>| {
            let position = (shared.pose.position + slide - basis.to_world(retreat)).flush();
            let target = (shared.target + slide).flush();
            Shot { pose: Pose { position, ..shared.pose }, target, ..shared }
        };
        let is_off = |seen: Vec3<L>| {
            lens.screen_of(seen.flush()).map(L::abs).largest().greater(1.0) | seen.z.less(lens.near)
        };
        let lost = is_off(middle + retreat - shown) | is_off(middle + retreat + shown);

        let toward = across.direction_or(vec2(L::ONE, L::ZERO));
        let answer = Split {
            shots: [moved(-slide), moved(slide)],
            point: lens.screen_of(middle).map(|at| at.clamp(-4.0, 4.0)).flush(),
            normal: vec2(toward.x * lens.aspect(), toward.y).flush(),
            amount,
        };
        (answer, Status::when(lost, Status::OUT_OF_FRAME))
    })
}

/// At least `nearness - depth/2`, with its corner rounded off.
#[inline(always)]
fn backed_off<L: Lane>(nearness: L, depth: L) -> L {
    let past = (nearness - depth * 0.4).max(0.0).flush();
    let rounded = past.min(depth * 0.2);
    rounded * (rounded / (depth * 0.4)) + (past - rounded)
}

/// The `s` for an `r` of the equations, and how far the screen has split.
///
/// The shown `s·r` leaves `r` at `1 - ease` along a parabola, which is level at `1 + ease`.
#[inline(always)]
fn parted<L: Lane>(ratio: L, ease: L) -> (L, L) {
    let start = L::ONE - ease;
    let amount = ((ratio - start) / (ease + ease).max(1e-9)).clamp(0.0, 1.0).flush();
    let shown = start + ease * amount * (L::splat(2.0) - amount);
    (amount.greater(0.0).select((shown / ratio.max(1e-9)).min(1.0), L::ONE), amount)
}
