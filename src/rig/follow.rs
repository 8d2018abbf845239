//! A damped arm that looks at its target.

use super::Rig;
use crate::assets::Assets;
use crate::config::config;
use crate::debug::{Kind, Sink, point};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Native, is_zero, lanes, spilled, unless_any, unspilled};
use crate::math::{Quat, Vec3, vec3};
use crate::shot::Shot;
use crate::solve::{Decay, Gaze, half_yaw, look, rate_of};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// An arm is top-down if the square of its slope is over this, which is about 80°.
const TOP_DOWN: f32 = 32.0;

config! {
    /// Trails its target at the end of an arm, and looks at it.
    ///
    /// The input is the target's position.
    pub struct Follow {
        /// The way from the target to the camera at rest, in world axes. Steeper than 80°, it is
        /// top-down: the camera tips toward the target, and keeps its heading.
        arm: Vec3 [offset] = vec3(0.0, 2.0, 6.0),
        /// The time constant of the camera's position. Higher is smoother, and trails farther.
        damping: f32 [time] = 0.2,
        /// Follows the point that the target will reach in this time. 0 turns it off, and the same
        /// as `damping` cancels the steady lag.
        look_ahead: f32 [time] = 0.0,
        /// The time constant of that point. Raise it if the view sways when the target turns.
        look_ahead_damping: f32 [time] = 0.4,
        /// The farthest that point gets from the target.
        look_ahead_limit: f32 [length] = 2.0,
        /// Whether to look ahead of climbs and falls too.
        look_ahead_vertical: bool = false,
        /// What the camera sees.
        lens: Lens = Lens::default(),
    }
}

lanes! {
    #[repr(C)]
    pub struct FollowParams<L> {
        arm: Vec3<L>,
        rate: L,
        top_down: L::Mask,
        look_ahead: L,
        look_ahead_rate: L,
        look_ahead_limit: L,
        look_ahead_vertical: L::Mask,
        lens: Lens<L>,
    }
}

lanes! {
    // Offsets keep their precision far from the origin, where world positions would stall.
    #[repr(C)]
    pub struct FollowState<L> {
        target: Vec3<L>,
        /// From the target to the point that is followed.
        lead: Vec3<L>,
        /// From the point that is followed to the eye.
        offset: Vec3<L>,
        rotation: Quat<L>,
    }
}

impl Rig for Follow {
    const NAME: &'static str = "follow";
    type Params<L: Lane> = FollowParams<L>;
    type State<L: Lane> = FollowState<L>;
    type Input<L: Lane> = Vec3<L>;

    fn prepare(&self) -> Result<FollowParams, ConfigError> {
        let config = self.checked()?;
        Ok(FollowParams {
            arm: config.arm,
            rate: rate_of(config.damping),
            top_down: config.arm.y * config.arm.y > config.arm.ground_squared() * TOP_DOWN + 1e-12,
            look_ahead: config.look_ahead,
            look_ahead_rate: rate_of(config.look_ahead_damping),
            look_ahead_limit: config.look_ahead_limit,
            look_ahead_vertical: config.look_ahead_vertical,
            lens: config.lens,
        })
    }

    fn start(params: &FollowParams) -> FollowState {
        at_rest(params, Vec3::ZERO, &Quat::IDENTITY)
    }

    #[inline]
    fn settle<L: Lane>(
        params: &FollowParams<L>,
        state: &mut FollowState<L>,
        target: &Vec3<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        *state = at_rest(params, *target, &state.rotation);
        Status::OK
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &FollowParams<L>,
        state: &mut FollowState<L>,
        target: &Vec3<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let mut moved = *target - state.target;
        if !is_zero::<L>(&(params.look_ahead, state.lead)) {
            let lead = lead(params, state.lead, moved, dt);
            moved += lead - state.lead;
            state.lead = lead;
        }
        let offset =
            Decay::new(params.rate, dt).offset(state.offset, state.offset - params.arm, moved);
        (state.target, state.offset) = (*target, offset);
        state.rotation = if params.top_down.any() {
            unspilled::<L, _>(overhead(params, spilled(&offset), spilled(&state.rotation)))
        } else if Native::WIDTH > 1 {
            look(-offset, &state.rotation)
        } else {
            // A chip with no SIMD has little flash to spare.
            look_along(offset, &state.rotation)
        };
        Status::OK
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &FollowParams<L>, state: &FollowState<L>) -> Shot<L> {
        let focus = state.target + state.lead;
        Shot::new(Pose::new(focus + state.offset, state.rotation), params.lens, focus)
    }

    fn anchor(state: &FollowState, _: Vec3) -> Option<Vec3> {
        Some(state.target)
    }

    fn teleport<L: Lane>(_: &FollowParams<L>, state: &mut FollowState<L>, delta: Vec3<L>) {
        state.target = (state.target + delta).flush();
    }

    fn draw(params: &FollowParams, state: &FollowState, _: &dyn Assets, sink: &mut dyn Sink) {
        Self::shot(params, state).draw(sink);
        point(sink, Kind::Target, state.target);
    }
}

#[inline]
fn at_rest<L: Lane>(
    params: &FollowParams<L>,
    target: Vec3<L>,
    previous: &Quat<L>,
) -> FollowState<L> {
    let rotation =
        look_along(params.arm, &params.top_down.select(untipped(params, *previous), *previous));
    FollowState { target, lead: Vec3::ZERO, offset: params.arm, rotation }
}

/// One copy serves all but the usual step, to save flash.
#[inline(never)]
fn look_along<L: Lane>(offset: Vec3<L>, previous: &Quat<L>) -> Quat<L> {
    look(-offset, previous)
}

/// A top-down rotation, pitched back by a quarter turn. Its Y and W are half of a yaw that no tipping
/// changes.
#[inline(always)]
fn untipped<L: Lane>(params: &FollowParams<L>, Quat { x, y, z, w }: Quat<L>) -> Quat<L> {
    let side = L::ONE.copysign(params.arm.y);
    Quat { x, y: y + z * side, z, w: w - x * side }
}

/// Turns a top-down camera to its target by the shortest arc from its rest. An upright one would
/// spin round whenever the lag took it over the target. Other lanes look as usual.
#[inline(never)]
fn overhead<L: Lane>(params: &FollowParams<L>, offset: Vec3<L>, previous: Quat<L>) -> Quat<L> {
    let arm = params.arm;
    let lengths = (arm.length_squared() * offset.length_squared()).sqrt();
    let (axis, cos) = (arm.cross(offset), lengths + arm.dot(offset));
    let arc = Quat { x: axis.x, y: axis.y, z: axis.z, w: cos };
    // A vertical arm rests at the heading that the camera has.
    let ((y, w), down) = (half_yaw(untipped(params, previous)), L::ONE.copysign(-arm.y));
    let (vertical, gaze) = (Quat { x: w * down, y, z: -y * down, w }, Gaze::along(-arm));
    let rest = unless_any(gaze.has_heading, vertical, || Quat::from_halves(gaze.yaw, gaze.pitch));
    let scale = L::ONE / lengths;
    let tipped = (arc * rest).map(|part| part * scale).flush().normalized();
    // Deriving the heading anew on each frame would let rounding creep.
    let change = (tipped.x - previous.x).abs().max((tipped.y - previous.y).abs());
    let change = change.max((tipped.z - previous.z).abs().max((tipped.w - previous.w).abs()));
    let tips = params.top_down & cos.greater(lengths * 1e-4 + 1e-9);
    let tipped = change.at_most(1e-6).select(previous, tipped);
    if tips.all() { tipped } else { tips.select(tipped, look_along(offset, &previous)) }
}

/// The lead after a step in which the target `moved`.
#[inline(always)]
fn lead<L: Lane>(params: &FollowParams<L>, lead: Vec3<L>, moved: Vec3<L>, dt: f32) -> Vec3<L> {
    let moved = vec3(moved.x, moved.y.keep(params.look_ahead_vertical), moved.z);
    let ahead = (moved * (params.look_ahead / Lane::max(dt, 1e-6))).flush();
    let goal = ahead.limited(params.look_ahead_limit);
    Decay::new(params.look_ahead_rate, dt).offset(lead, lead - goal, Vec3::ZERO)
}
