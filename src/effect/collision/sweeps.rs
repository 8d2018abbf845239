//! The boom of a shot, and the sweeps that a frame asks for.

use super::config::{MAX_SWEEPS, Sweep};
use super::state::{CollisionParams, CollisionState};
use crate::lane::{Lane, Mask, Record, spilled};
use crate::limits::MAX_COORDINATE;
use crate::math::{Quat, Vec2, Vec3, sin_cos, vec3};
use crate::rig::driver::Tick;
use crate::shot::Shot;
use crate::view::Lens;

/// The probe is this much wider than the near plane, as physics engines round their answers.
const MARGIN: f32 = 1.05;
/// The path's probe is narrower than the boom's, so that it can leave a wall that the eye rests on.
pub(super) const PATH_RADIUS: f32 = 0.96;
/// The sweep to the shoulder goes this many metres past it, to find a wall a little early.
pub(super) const SHOULDER_MARGIN: f32 = 0.1;
/// The widest shoulder that is kept whole, in metres.
const KNEE: f32 = 2.0;
/// A boom that has slid looks this many radians back toward its own place.
const HOMING: f32 = 0.1;
/// The inner and the outer feelers to each side, and those above and below, in radians. They are
/// those of Unreal's Lyra.
const FEELERS: [f32; 3] = [0.28, 0.56, 0.35];

/// The line that the eye may be pulled in along. Its vectors are in world axes.
#[derive(Clone, Copy)]
pub(super) struct Boom<L: Lane> {
    pub anchor: Vec3<L>,
    /// From the anchor to the shoulder, before any wall.
    pub shoulder: Vec3<L>,
    pub origin: Vec3<L>,
    /// From the origin to the eye, before any pull.
    pub arm: Vec3<L>,
    pub full: L,
    /// The shot, once it has slid and tucked.
    pub shot: Shot<L>,
}

impl<L: Lane> Boom<L> {
    /// The eye, no farther from the origin than `length`.
    #[inline(always)]
    pub fn eye(&self, length: L) -> Vec3<L> {
        let position = (self.origin + self.arm * (length / self.full.max(1e-9))).flush();
        length.less(self.full).select(position, self.shot.pose.position)
    }

    /// The right and the up that it swings about.
    #[inline(always)]
    fn hinges(shot: &Shot<L>) -> (Vec3<L>, Vec3<L>) {
        (shot.pose.rotation.right().flush(), shot.up.direction_or(Vec3::Y).flush())
    }

    /// The turn that swings the eye to the right and up by these angles.
    #[inline]
    fn swing(shot: &Shot<L>, angles: Vec2<L>) -> Quat<L> {
        let (right, up) = Self::hinges(shot);
        (Quat::from_axis_angle(up, angles.x).flush()
            * Quat::from_axis_angle(right, -angles.y).flush())
        .flush()
    }
}

impl<L: Lane> CollisionParams<L> {
    /// The boom of a shot whose anchor is `anchor` from its target. Only `anchored` lanes have a
    /// shoulder, and slide.
    #[inline(always)]
    pub(super) fn boom(
        &self,
        state: &CollisionState<L>,
        shot: &Shot<L>,
        anchor: Vec3<L>,
        anchored: L::Mask,
    ) -> Boom<L> {
        let way = self.pivot + anchor;
        let (anchor, arm) = (shot.target + way, (shot.pose.position - shot.target - way).flush());
        let plain = Boom {
            anchor,
            shoulder: Vec3::ZERO,
            origin: anchor,
            arm,
            full: arm.length(),
            shot: *shot,
        };
        let bent = anchored & (self.shoulder | state.feel.slide.length_squared().greater(0.0));
        if bent.any() { self.bent(state, plain, bent) } else { plain }
    }

    #[inline(never)]
    fn bent(&self, state: &CollisionState<L>, plain: Boom<L>, lanes: L::Mask) -> Boom<L> {
        let (Boom { anchor, mut shot, .. }, feel) = (plain, state.feel);
        let (beside, [across, up]) = (lanes & self.shoulder, feel.shoulder.slews);
        let behind = shot.pose.rotation * vec3(across.gap, up.gap, L::ZERO);
        let shoulder = (shoulder_of(&shot, plain.arm) - behind.flush()).flush();
        let shoulder = beside.select(shoulder, Vec3::ZERO);
        let along = (plain.arm - shoulder).flush();

        let slid = lanes & feel.slide.length_squared().greater(0.0);
        let swing = Boom::swing(&shot, feel.slide);
        let swung = ((swing * along).flush(), (swing * shot.pose.rotation).flush().normalized());
        let (arm, rotation) = slid.select(swung, (along, shot.pose.rotation));
        let origin = beside.select((anchor + shoulder * (L::ONE - feel.tuck)).flush(), anchor);
        let moved = slid | (beside & feel.tuck.greater(0.0));
        shot.pose.position = moved.select((origin + arm).flush(), shot.pose.position);
        shot.pose.rotation = rotation;
        Boom { anchor, shoulder, origin, arm, full: arm.length(), shot }
    }

    #[inline(always)]
    pub(super) fn radius(&self, lens: &Lens<L>) -> L {
        let spread = lens.orthographic.select(L::ONE, lens.near);
        let reach = |low: L, high: L| low.abs().max(high.abs()) * spread;
        let corner = vec3(reach(lens.left, lens.right), reach(lens.bottom, lens.top), lens.near);
        self.radius.max(corner.length() * MARGIN)
    }

    /// The sweep from the eye's last room to its goal, `length` along the boom. With no such room it tries the goal itself,
    /// which a boom with a shoulder does from the anchor.
    #[inline]
    pub(super) fn path(&self, state: &CollisionState<L>, boom: &Boom<L>, length: L) -> Sweep<L> {
        let goal = boom.eye(length);
        let afresh = boom.shoulder.length_squared().greater(0.0) & !state.path.known;
        let room = state.shot.pose.position + state.path.to_room;
        let origin = (state.path.known & !state.path.closed)
            .select(room, afresh.select(boom.anchor, goal))
            .flush();
        let (way, radius) = ((goal - origin).flush(), self.radius(&boom.shot.lens) * PATH_RADIUS);
        Sweep {
            origin,
            direction: way.direction_or(Vec3::Z),
            length: way.length().max(1e-3),
            radius,
        }
    }

    /// The only sweep of a frame. A shot that is not valid gets one of no length.
    #[inline(always)]
    pub(in crate::effect) fn sweep(&self, state: &CollisionState<L>, shot: &Shot<L>) -> Sweep<L> {
        let mut valid = L::Mask::ALL;
        let shot = shot.cleaned(MAX_COORDINATE, &mut valid);
        valid.select(self.sweep_of_valid(state, &shot), Sweep::nothing())
    }

    /// As [`sweep`](Self::sweep), for a shot that is clean and valid.
    #[inline(always)]
    pub(in crate::effect) fn sweep_of_valid(
        &self,
        state: &CollisionState<L>,
        shot: &Shot<L>,
    ) -> Sweep<L> {
        let boom = self.boom(state, shot, Vec3::ZERO, L::Mask::NONE);
        let mut sweep = along(boom.origin, boom.arm, boom.full, self.radius(&shot.lens));
        let due = state.path.due & !shot.cut;
        if due.any() {
            sweep = due.select(self.lone_path(state, &spilled(shot)), sweep);
        }
        sweep
    }

    #[inline(never)]
    fn lone_path(&self, state: &CollisionState<L>, shot: &Shot<L>) -> Sweep<L> {
        let boom = self.boom(state, shot, Vec3::ZERO, L::Mask::NONE);
        self.path(state, &boom, self.held(state, boom.full))
    }

    /// All the sweeps of a frame: the boom, the path, the shoulder, the way home from a slide, and
    /// the feelers. Those that are not needed have no length.
    pub(in crate::effect) fn sweeps(
        &self,
        state: &CollisionState<L>,
        shot: &Shot<L>,
        anchor: Vec3<L>,
        dt: f32,
    ) -> [Sweep<L>; MAX_SWEEPS] {
        let dt = Tick::new(dt).seconds();
        let (mut valid, dt) = (L::Mask::splat(dt.is_some()), dt.unwrap_or(0.0));
        let (shot, anchor) = (*shot, anchor - shot.target).cleaned(MAX_COORDINATE, &mut valid);
        let mut state = *state;
        state.take_cut(shot.cut);
        state.feel = self.moved_on(state.feel, &shot, anchor, dt);
        let boom = self.boom(&state, &shot, anchor, L::Mask::ALL);
        let (radius, slides) = (self.radius(&shot.lens), self.slide.greater(0.0));
        let swung = |turn: &dyn Fn() -> Quat<L>, needed: L::Mask| {
            if !needed.any() {
                return Sweep::nothing();
            }
            let arm = (turn() * boom.arm).flush();
            needed.select(along(boom.origin, arm, boom.full, radius), Sweep::nothing())
        };
        let (right, up) = Boom::hinges(&boom.shot);
        let feeler = |axis: Vec3<L>, radians: f32, needed| {
            let (sin, w) = sin_cos(radians * 0.5);
            let Vec3 { x, y, z } = (axis * L::splat(sin)).flush();
            swung(&|| Quat { x, y, z, w: L::splat(w) }, needed)
        };
        let ([inner, outer, above], slide) = (FEELERS, state.feel.slide);
        let home = || Boom::swing(&boom.shot, -slide.limited(L::splat(HOMING)));
        let reach = boom.shoulder.length();
        [
            along(boom.origin, boom.arm, boom.full, radius),
            self.path(&state, &boom, self.onward(&state, boom.full, dt.into()).0),
            along(
                boom.anchor,
                boom.shoulder,
                (reach + SHOULDER_MARGIN).keep(reach.greater(0.0)),
                radius,
            ),
            swung(&home, slide.length_squared().greater(0.0)),
            feeler(up, inner, self.feelers | slides),
            feeler(up, -inner, self.feelers | slides),
            feeler(up, outer, self.feelers),
            feeler(up, -outer, self.feelers),
            feeler(right, -above, slides),
            feeler(right, above, slides),
        ]
        .map(|sweep| valid.select(sweep, Sweep::nothing()))
    }
}

/// The part of an `arm` from the anchor to the eye that lies across the view. Past a knee k, a
/// width w gives 2k - k²/w, so a far anchor has no long shoulder.
#[inline(always)]
pub(super) fn shoulder_of<L: Lane>(shot: &Shot<L>, arm: Vec3<L>) -> Vec3<L> {
    let back = -shot.pose.rotation.forward().flush();
    let lateral = (arm - (back * arm.dot(back).flush()).flush()).flush();
    let ratio = (L::splat(KNEE) / lateral.length().max(KNEE)).flush();
    (lateral * (ratio * (-ratio + 2.0))).flush()
}

#[inline(always)]
fn along<L: Lane>(origin: Vec3<L>, way: Vec3<L>, length: L, radius: L) -> Sweep<L> {
    Sweep { origin, direction: way.direction_or(Vec3::Z), length, radius }
}

impl<L: Lane> Sweep<L> {
    /// One that needs no answer.
    #[inline(always)]
    pub(in crate::effect) fn nothing() -> Self {
        Self { direction: Vec3::Z, ..Self::default() }
    }
}
