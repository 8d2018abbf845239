//! A camera that turns to hold its target at a place on the screen.

use super::twist::{self, is_steep};
use super::{Rig, SavedState};
use crate::assets::Assets;
use crate::config::{self, Check, Checked, config};
use crate::debug::{Kind, Sink};
use crate::error::ConfigError;
use crate::lane::{Lane, Mask, Record, lanes, spilled, unspilled};
use crate::math::{Quat, Rect, Vec2, Vec3, vec2, vec3};
use crate::shot::Shot;
use crate::solve::{Decay, SCREEN_TOLERANCE, Sight, Slew, aim, aim_along, rate_of};
use crate::status::Status;
use crate::view::{Lens, Pose};

/// Damping never lets the target get farther out than this, unless its zone does.
const EDGE: f32 = 0.98;

/// Where an [`Aim`] camera stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum AimEye {
    /// At this world position.
    Fixed(Vec3),
    /// Behind the target.
    Trailing {
        /// The way from the target to the camera at rest, in world axes and metres.
        arm: Vec3,
        /// The time constant of the camera's position, in seconds.
        damping: f32,
    },
}

impl AimEye {
    /// The arm and the damping of the default eye.
    pub(crate) const TRAILING: (Vec3, f32) = (vec3(0.0, 2.0, 6.0), 0.4);
}

impl Check for AimEye {
    fn check(self, _: &'static str) -> Checked<Self> {
        Ok(match self {
            Self::Fixed(position) => Self::Fixed(config::point("eye", position)?),
            Self::Trailing { arm, damping } => Self::Trailing {
                arm: config::point("eye.arm", arm)?,
                damping: config::time("eye.damping", damping)?,
            },
        })
    }
}

config! {
    /// Turns, without roll, to keep its target at a screen position or in a dead zone round it.
    ///
    /// When the target passes under or over it, the picture takes about a second to turn upright.
    /// The input is the target's position.
    pub struct Aim {
        /// Where the camera stands: at a position, or trailing the target by an arm.
        eye: AimEye = AimEye::Trailing { arm: AimEye::TRAILING.0, damping: AimEye::TRAILING.1 },
        /// Where the target goes on the screen.
        screen: Vec2 [screen] = Vec2::ZERO,
        /// How far the target may stray to each side before the camera turns.
        dead_zone: Vec2 [0 to 4 ScreenUnits] = Vec2::ZERO,
        /// The time constant of the turn. The target stays on screen all the same.
        damping: f32 [time] = 0.0,
        /// What the camera sees.
        lens: Lens = Lens::default(),
    }
}

lanes! {
    #[repr(C)]
    pub struct AimParams<L> {
        /// The arm, or the world position if `fixed`.
        eye: Vec3<L>,
        eye_rate: L,
        fixed: L::Mask,
        /// Whether there is neither a dead zone nor damping.
        exact: L::Mask,
        /// Whether it is `exact` and the lens is perspective, which is the fastest case.
        plain: L::Mask,
        /// The screen position. Under an orthographic lens, its tangents are metres.
        sight: Sight<L>,
        zone: Rect<L>,
        turn_rate: L,
        lens: Lens<L>,
    }
}

lanes! {
    #[repr(C)]
    pub struct AimState<L> {
        target: Vec3<L>,
        /// From the target to the eye.
        offset: Vec3<L>,
        /// The upright rotation, which the shot may be twisted from.
        rotation: Quat<L>,
        /// How far the target was outside its zone, in screen units.
        excess: Vec2<L>,
        /// The turn about the line to the target that would make the shot upright.
        twist: Slew<L>,
        /// Whether the last step was steep or twisted, so that the twist's velocity is known.
        twisting: L::Mask,
    }
}

impl Rig for Aim {
    const NAME: &'static str = "aim";
    const STATE_VERSION: u32 = 2;
    type Params<L: Lane> = AimParams<L>;
    type State<L: Lane> = AimState<L>;
    type Input<L: Lane> = Vec3<L>;

    fn prepare(&self) -> Result<AimParams, ConfigError> {
        let Self { eye, screen, dead_zone, damping, lens } = self.checked()?;
        let (eye, eye_damping, fixed) = match eye {
            AimEye::Fixed(position) => (position, 1.0, true),
            AimEye::Trailing { arm, damping } => (arm, damping, false),
        };
        let zone = Rect::around(screen, dead_zone);
        let zone = config::field("dead_zone", zone, "within ±4 of the screen's centre", |_| true)?;
        let exact = zone.min == zone.max && damping == 0.0;
        Ok(AimParams {
            eye,
            eye_rate: rate_of(eye_damping),
            fixed,
            exact,
            plain: exact && !lens.orthographic,
            sight: Sight::new(lens.extent_at(screen)),
            zone,
            turn_rate: rate_of(damping),
            lens,
        })
    }

    fn start(params: &AimParams) -> AimState {
        at_rest(params, Vec3::ZERO, &Quat::IDENTITY).0
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<AimState> {
        let (target, offset, rotation, excess) = saved.read()?;
        Some(AimState { target, offset, rotation, excess, ..Record::ZEROED })
    }

    #[inline]
    fn settle<L: Lane>(
        params: &AimParams<L>,
        state: &mut AimState<L>,
        target: &Vec3<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        let status;
        (*state, status) = at_rest(params, *target, &state.rotation);
        status
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &AimParams<L>,
        state: &mut AimState<L>,
        target: &Vec3<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let mut offset = (params.eye - *target).flush();
        if !params.fixed.all() {
            let (lag, moved) = (state.offset - params.eye, *target - state.target);
            let trailing = Decay::new(params.eye_rate, dt).offset(state.offset, lag, moved);
            offset = params.fixed.select(offset, trailing);
        }
        state.target = *target;
        if !(params.plain & !(is_steep(offset) | state.twisting)).all() {
            let offset = spilled(&offset);
            return unspilled::<L, _>(if params.plain.all() {
                turn_steeply(params, state, offset, dt)
            } else {
                turn_composed(params, state, offset, dt)
            });
        }
        (state.offset, state.excess) = (offset, Vec2::ZERO);
        let (rotation, status) = aim_along(-offset, &params.sight, L::Mask::NONE, &state.rotation);
        state.rotation = rotation;
        status
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &AimParams<L>, state: &AimState<L>) -> Shot<L> {
        let position = params.fixed.select(params.eye, state.target + state.offset);
        Shot::new(Pose::new(position, shown(state)), params.lens, state.target)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    fn teleport<L: Lane>(params: &AimParams<L>, state: &mut AimState<L>, delta: Vec3<L>) {
        state.target = (state.target + delta).flush();
        // A fixed eye cannot go along, so it turns at once.
        let (turned, _) = at_rest(params, state.target, &state.rotation);
        *state = params.fixed.select(turned, *state);
    }

    fn shift<L: Lane>(params: &mut AimParams<L>, state: &mut AimState<L>, delta: Vec3<L>) {
        state.target = (state.target + delta).flush();
        params.eye = params.fixed.select((params.eye + delta).flush(), params.eye);
    }

    fn draw(params: &AimParams, state: &AimState, _: &dyn Assets, sink: &mut dyn Sink) {
        Self::shot(params, state).draw(sink);
        sink.rect(Kind::SafeZone, params.zone);
    }
}

/// The turn for any config, with the eye at `offset`. In line, it would cost the plain one registers.
#[inline(never)]
fn turn_composed<L: Lane>(
    params: &AimParams<L>,
    state: &mut AimState<L>,
    offset: Vec3<L>,
    dt: f32,
) -> Status<L> {
    let last = shown(state);
    let before = core::mem::replace(&mut state.offset, offset);
    let (extent, still) = compose(params, state, last, offset - before, dt);
    state.excess = state.excess.map(|part| part.keep(!params.exact));
    let turned = aim(-state.offset, extent, params.lens.orthographic, &state.rotation);
    let (rotation, status) =
        if still.any() { still.select((state.rotation, Status::OK), turned) } else { turned };
    status | turn_to(state, rotation, before, dt)
}

/// The same where nothing is composed.
#[inline(never)]
fn turn_steeply<L: Lane>(
    params: &AimParams<L>,
    state: &mut AimState<L>,
    offset: Vec3<L>,
    dt: f32,
) -> Status<L> {
    let before = core::mem::replace(&mut state.offset, offset);
    state.excess = Vec2::ZERO;
    let (rotation, status) = aim_along(-offset, &params.sight, L::Mask::NONE, &state.rotation);
    status | turn_to(state, rotation, before, dt)
}

/// Takes the upright `rotation`, and holds back its twist. The offset was `before` on the last step.
#[inline(always)]
fn turn_to<L: Lane>(
    state: &mut AimState<L>,
    rotation: Quat<L>,
    before: Vec3<L>,
    dt: f32,
) -> Status<L> {
    let (previous, offset) = (core::mem::replace(&mut state.rotation, rotation), state.offset);
    let steep = is_steep(offset);
    if dt > 0.0 && (steep | state.twisting).any() {
        let way = state.twist.gap + twist::between(previous, rotation, offset);
        (state.twist, state.twisting) =
            twist::step((state.twist, state.twisting), way, (steep, || [before, offset]), dt);
    }
    Status::when(!state.twist.gap.equals(0.0), Status::YAW_LIMITED)
}

/// The rotation of the shot.
#[inline(always)]
fn shown<L: Lane>(state: &AimState<L>) -> Quat<L> {
    // Both ways take it as a value, so that it need not come back through memory.
    let upright = unspilled::<L, _>(state.rotation);
    match state.twist.gap.equals(0.0).all() {
        true => upright,
        false => unspilled::<L, _>(twisted(state, spilled(&upright))),
    }
}

#[cold]
#[inline(never)]
fn twisted<L: Lane>(state: &AimState<L>, upright: Quat<L>) -> Quat<L> {
    twist::held_back(upright, state.twist.gap, state.offset)
}

#[inline(never)]
fn at_rest<L: Lane>(
    params: &AimParams<L>,
    target: Vec3<L>,
    previous: &Quat<L>,
) -> (AimState<L>, Status<L>) {
    let offset = params.fixed.select((params.eye - target).flush(), params.eye);
    let (rotation, status) =
        aim(-offset, params.sight.tangents, params.lens.orthographic, previous);
    (AimState { target, offset, rotation, twisting: is_steep(offset), ..Record::ZEROED }, status)
}

/// Where the dead zone and the damping put the target, and the lanes that need not turn for it.
#[inline(always)]
fn compose<L: Lane>(
    params: &AimParams<L>,
    state: &mut AimState<L>,
    last: Quat<L>,
    moved: Vec3<L>,
    dt: f32,
) -> (Vec2<L>, L::Mask) {
    let view = last.basis().to_view(-state.offset);
    let screen = Rect::centered(L::splat(8.0), L::splat(8.0)).clamp(params.lens.screen_of(view));
    let inner = params.zone.clamp(screen);
    let outside = screen - inner;
    // To the camera, a target that strays farther is a zone that moves the other way.
    let damped = Decay::new(params.turn_rate, dt).lag(state.excess, state.excess - outside);
    // Damping may shrink what lies outside the zone, but never turn the camera away.
    let damped = damped.max(outside.min(Vec2::ZERO)).min(outside.max(Vec2::ZERO));

    let edge = vec2(L::splat(EDGE), L::splat(EDGE));
    let wanted =
        Rect::new(params.zone.min.min(-edge), params.zone.max.max(edge)).clamp(inner + damped);
    let near = |offset: Vec2<L>| offset.map(L::abs).largest().at_most(SCREEN_TOLERANCE);
    let paused = L::Mask::splat(dt == 0.0) & near(wanted - screen);
    let inside = near(outside) & state.twist.gap.equals(0.0);
    let still = (inside | paused) & view.z.greater(0.0) & !params.exact;

    let excess = (wanted - inner).flush();
    let frozen = paused & moved.length_squared().equals(0.0);
    state.excess = frozen.select(state.excess, excess);
    (params.exact.select(params.sight.tangents, params.lens.extent_at(wanted)), still)
}
