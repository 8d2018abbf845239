//! The step of a lock-on camera.

use core::f32::consts::PI;

use super::config::{LockOn, LockOnInput, LockOnParams};
use super::pair::Separation;
use crate::assets::Assets;
use crate::debug::{Kind, Sink, point, screen_mark};
use crate::error::ConfigError;
use crate::lane::{Bits, Lane, Mask, Record, lanes, unless_any};
use crate::math::{Angle, Interval, Quat, Vec2, Vec3, smoothstep, vec2, vec3};
use crate::rig::{Rig, SavedState};
use crate::shot::Shot;
use crate::solve::{Damper, Slew, SlewLimits};
use crate::status::Status;
use crate::view::{Lens, Pose};

lanes! {
    // The eye is placed from the hero, so whatever limits the angles, the hero stays in place.
    #[repr(C)]
    pub struct LockOnState<L> {
        hero: Vec3<L>,
        /// From the hero to the enemy.
        way: Vec3<L>,
        enemy_id: L::Bits,
        yaw: Angle<L>,
        pitch: Angle<L>,
        distance: L,
        /// How much of a change of enemy is left, from 1 to 0.
        switch_left: L,
        hero_lag: Vec3<L>,
        way_lag: Vec3<L>,
        /// How far the yaw and pitch, in radians, were from their goals when the enemy changed.
        switch_turn: Vec2<L>,
        switch_distance: L,
        yaw_slew: Slew<L>,
        pitch_slew: Slew<L>,
        distance_slew: Slew<L>,
        /// Whether their velocities are known. After settling, they are those of the first step.
        under_way: L::Mask,
        /// Whether the view was inherited, and so outlasts the next settling.
        inheriting: L::Mask,
        hero_coast: Vec3<L>,
        way_coast: Vec3<L>,
    }
}

impl Rig for LockOn {
    const NAME: &'static str = "lock-on";
    const STATE_VERSION: u32 = 2;
    const RIDING_NAME: Option<&'static str> = Some("riding-lock-on");
    type Params<L: Lane> = LockOnParams<L>;
    type State<L: Lane> = LockOnState<L>;
    type Input<L: Lane> = LockOnInput<L>;

    fn prepare(&self) -> Result<LockOnParams, ConfigError> {
        self.params()
    }

    fn start(params: &LockOnParams) -> LockOnState {
        let pitch = limited(params, Angle::ZERO).0;
        LockOnState { yaw: Angle::ZERO, pitch, distance: params.distance.max, ..Record::ZEROED }
    }

    fn upgrade(_: u32, saved: &mut SavedState<'_>) -> Option<LockOnState> {
        let (hero, way, enemy_id, yaw, pitch, distance) = saved.read()?;
        let (switch_left, hero_lag, way_lag, switch_turn, switch_distance) = saved.read()?;
        Some(LockOnState {
            hero,
            way,
            enemy_id,
            yaw,
            pitch,
            distance,
            switch_left,
            hero_lag,
            way_lag,
            switch_turn,
            switch_distance,
            ..Record::ZEROED
        })
    }

    fn inherit(params: &LockOnParams, state: &mut LockOnState, on_screen: &Shot) {
        let Pose { position, rotation } = on_screen.pose;
        (state.yaw, state.pitch) = (rotation.heading(), limited(params, rotation.elevation()).0);
        state.distance = params.distance.clamp((on_screen.target - position).flush().length());
        state.inheriting = true;
    }

    #[inline]
    fn settle<L: Lane>(
        params: &LockOnParams<L>,
        state: &mut LockOnState<L>,
        input: &LockOnInput<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        let way = (input.enemy - input.hero).flush();
        let separation = Separation::new(way);
        let easy = params.rays.easy_distance(&separation);
        let (own, inheriting) = (params.distance.clamp(easy), state.inheriting);
        let distance = inheriting.select(params.distance.clamp(state.distance), own);
        let (yaw, pitch, unreachable) =
            params.rays.angles(&separation, distance, (state.yaw, state.pitch));
        let (pitch, steep) = limited(params, pitch);
        let LockOnInput { hero, enemy_id, .. } = *input;
        let mut settled =
            LockOnState { hero, way, enemy_id, yaw, pitch, distance, ..Record::ZEROED };
        if inheriting.any() {
            // It leaves the inherited view as it would leave another enemy.
            let kept = LockOnState {
                yaw: state.yaw,
                pitch: state.pitch,
                switch_left: L::ONE,
                switch_turn: turn_from(state, yaw, pitch),
                switch_distance: (distance - own).flush(),
                under_way: L::Mask::ALL,
                ..settled
            };
            settled = inheriting.select(kept, settled);
        }
        *state = settled;
        report(params, state, easy, steep, unreachable)
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &LockOnParams<L>,
        state: &mut LockOnState<L>,
        input: &LockOnInput<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        let switched = !input.enemy_id.same(state.enemy_id);
        let separation = follow(params, state, input, switched, dt);
        let easy = params.rays.easy_distance(&separation);
        let mut distance = params.distance.clamp(easy);

        // A change of enemy goes round the hero. A straight line could go through the hero.
        let switching = switched | state.switch_left.greater(0.0);
        let mut weight = L::ZERO;
        if switching.any() {
            let left = switched.select(L::ONE, state.switch_left) - params.switch_rate * dt;
            let left = left.keep(left.greater(1e-6));
            weight = smoothstep(left);
            state.switch_left = left;
            state.switch_distance =
                switched.select((state.distance - distance).flush(), state.switch_distance);
            distance += state.switch_distance * weight;
            for slew in [&mut state.yaw_slew, &mut state.pitch_slew, &mut state.distance_slew] {
                slew.gap = slew.gap.keep(!switched);
            }
        }
        zoom(params, state, distance, dt);

        let (mut yaw, pitch, unreachable) =
            params.rays.angles(&separation, state.distance, (state.yaw, state.pitch));
        let (mut pitch, steep) = limited(params, pitch);
        if switched.any() {
            state.switch_turn = switched.select(turn_from(state, yaw, pitch), state.switch_turn);
        }
        if switching.any() {
            let turn = state.switch_turn * weight;
            let tweened = (
                yaw + Angle::from_radians(turn.x),
                limited(params, pitch + Angle::from_radians(turn.y)).0,
            );
            (yaw, pitch) = weight.greater(0.0).select(flushed(tweened), (yaw, pitch));
        }

        let (yaw_held, pitch_held) = turn(params, state, &separation, (yaw, pitch), dt);
        state.under_way |= L::Mask::splat(dt > 0.0);
        report(params, state, easy, steep | pitch_held, unreachable)
            | Status::when(yaw_held, Status::YAW_LIMITED)
    }

    #[inline(always)]
    fn shot<L: Lane>(params: &LockOnParams<L>, state: &LockOnState<L>) -> Shot<L> {
        let Vec3 { x, y, z } = params.rays.hero * state.distance;
        let arm = state.yaw.yaw(state.pitch.pitch(vec3(-x, -y, z)));
        let rotation = Quat::level(state.yaw.into(), state.pitch.into());
        Shot::new(Pose::new(state.hero + (state.hero_lag + arm), rotation), params.lens, state.hero)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        Some(&mut self.lens)
    }

    fn hero_mut<'a>(&self, input: &'a mut LockOnInput) -> Option<&'a mut Vec3> {
        Some(&mut input.hero)
    }

    #[inline(always)]
    fn rider<L: Lane>(input: &LockOnInput<L>) -> Vec3<L> {
        input.hero
    }

    #[inline(always)]
    fn turn_input<L: Lane>(input: &mut LockOnInput<L>, turn: Quat<L>) {
        input.enemy = (input.hero + turn * (input.enemy - input.hero).flush()).flush();
    }

    #[inline]
    fn teleport<L: Lane>(_: &LockOnParams<L>, state: &mut LockOnState<L>, delta: Vec3<L>) {
        state.hero = (state.hero + delta).flush();
    }

    fn draw(params: &LockOnParams, state: &LockOnState, _: &dyn Assets, sink: &mut dyn Sink) {
        let shot = Self::shot(params, state);
        shot.draw(sink);
        point(sink, Kind::Target, state.hero + state.way);
        for extent in [params.hero_extent, params.enemy_extent] {
            screen_mark(sink, params.lens.screen_of(vec3(extent.x, extent.y, 1.0)));
        }
        let back = (shot.pose.position - shot.target).direction_or(Vec3::Z);
        for limit in [params.distance.min, params.distance.max] {
            point(sink, Kind::BoomLimit, shot.target + back * limit);
        }
    }
}

/// Takes in the subjects, and gives the way between them after damping.
#[inline(always)]
fn follow<L: Lane>(
    params: &LockOnParams<L>,
    state: &mut LockOnState<L>,
    input: &LockOnInput<L>,
    switched: L::Mask,
    dt: f32,
) -> Separation<L> {
    let way = (input.enemy - input.hero).flush();
    if params.damped.any() {
        let damper = Damper::new(params.follow_rate.keep(params.damped), params.spring, dt);
        let (mut hero_coast, mut way_coast) = (state.hero_coast, state.way_coast);
        let hero_lag = damper.step(state.hero_lag, &mut hero_coast, input.hero - state.hero);
        let way_lag = damper.step(state.way_lag, &mut way_coast, way - state.way);
        let way_lags = switched.select(Record::ZEROED, (way_lag, way_coast));
        (state.hero_lag, state.hero_coast, (state.way_lag, state.way_coast)) =
            params.damped.select((hero_lag, hero_coast, way_lags), Record::ZEROED);
    } else {
        (state.hero_lag, state.hero_coast, state.way_lag, state.way_coast) = Record::ZEROED;
    }
    (state.hero, state.way, state.enemy_id) = (input.hero, way, input.enemy_id);
    Separation::new(way + state.way_lag)
}

/// The nearest pitch within the limits, and the lanes where that is another.
#[inline(always)]
fn limited<L: Lane>(params: &LockOnParams<L>, pitch: Angle<L>) -> (Angle<L>, L::Mask) {
    let (down, up) = (pitch.sin.less(0.0), pitch.sin.at_least(0.0));
    let upright = pitch.cos.at_least(0.0);
    let low = upright.select((pitch - params.lowest).sin.less(0.0), down);
    let high = upright.select((pitch - params.highest).sin.greater(0.0), up);
    (unless_any(low | high, pitch, || low.select(params.lowest, params.highest)), low | high)
}

/// How far the camera's yaw and pitch are from these, in radians.
#[inline(always)]
fn turn_from<L: Lane>(state: &LockOnState<L>, yaw: Angle<L>, pitch: Angle<L>) -> Vec2<L> {
    vec2((state.yaw - yaw).slight_radians(), (state.pitch - pitch).slight_radians())
}

/// Takes the distance as near to `goal` as its speed and its acceleration allow.
#[inline(always)]
fn zoom<L: Lane>(params: &LockOnParams<L>, state: &mut LockOnState<L>, goal: L, dt: f32) {
    let (distance, goal) = (params.distance.clamp(state.distance), params.distance.clamp(goal));
    let limits = SlewLimits {
        speed: params.zoom_speed,
        // Half of what a turn gives the eye, at 2 m or more.
        acceleration: params.turn_acceleration * (distance * 0.5).max(1.0),
        under_way: state.under_way,
    };
    let room = Interval::new(params.distance.min - distance, params.distance.max - distance);
    let (step, arrives) = state.distance_slew.slide(limits, goal - distance, Some(room), dt);
    let arrives = arrives & L::Mask::splat(dt > 0.0);
    state.distance = unless_any(!arrives, goal, || params.distance.clamp(distance + step));
}

/// The same for the yaw and the pitch. It gives the lanes in which each falls short.
#[inline(always)]
fn turn<L: Lane>(
    params: &LockOnParams<L>,
    state: &mut LockOnState<L>,
    separation: &Separation<L>,
    (yaw, pitch): (Angle<L>, Angle<L>),
    dt: f32,
) -> (L::Mask, L::Mask) {
    // Going round at ω, the eye accelerates inward by ω². A change of enemy keeps to that limit too,
    // and so does a first step, which starts at any speed.
    let (mut fastest, gentle) =
        (params.turn_speed, state.switch_left.greater(0.0) | !state.under_way);
    if gentle.any() {
        fastest = gentle.select(fastest.min(params.turn_acceleration.sqrt() * 0.9), fastest);
    }
    let limits = |apart: L| SlewLimits {
        speed: (fastest * (apart * params.per_close_range).min(1.0)).flush(),
        acceleration: params.turn_acceleration,
        under_way: state.under_way,
    };
    let (yaw_limits, pitch_limits) = (limits(separation.ground), limits(separation.length));
    // A little more than the radians, with no arctangent.
    let roughly = |way: Angle<L>| {
        way.cos.greater(0.0).select(way.sin * (L::splat(2.0) - way.cos), L::splat(PI)).flush()
    };
    let room =
        Interval::new(-roughly(state.pitch - params.lowest), roughly(params.highest - state.pitch));
    let way = -turn_from(state, yaw, pitch);
    let yaw_step = state.yaw_slew.turn(yaw_limits, way.x, None, dt);
    let pitch_step = state.pitch_slew.turn(pitch_limits, way.y, Some(room), dt);
    let held = (!yaw_step.1, !pitch_step.1);
    if dt == 0.0 {
        return held;
    }
    state.yaw = stepped(state.yaw, yaw, yaw_step);
    let short = stepped(state.pitch, pitch, pitch_step);
    state.pitch = if pitch_step.1.all() {
        short
    } else {
        // A pitch that new limits left outside comes in by steps.
        let overshot = !pitch_step.1 & !limited(params, state.pitch).1;
        overshot.select(limited(params, short).0, short)
    };
    held
}

/// `goal` in the lanes that arrive, and in the others `step` radians on from `angle`.
#[inline(always)]
fn stepped<L: Lane>(angle: Angle<L>, goal: Angle<L>, (step, arrives): (L, L::Mask)) -> Angle<L> {
    unless_any(!arrives, goal, || step.equals(0.0).select(angle, angle.turned(step)))
}

#[inline(always)]
fn flushed<L: Lane>(angles: (Angle<L>, Angle<L>)) -> (Angle<L>, Angle<L>) {
    let flush = |angle: Angle<L>| Angle { sin: angle.sin.flush(), cos: angle.cos.flush() };
    (flush(angles.0), flush(angles.1))
}

/// Projects the true subjects, so that the flags say what is on the screen.
#[inline(always)]
fn report<L: Lane>(
    params: &LockOnParams<L>,
    state: &LockOnState<L>,
    easy_distance: L,
    pitch_limited: L::Mask,
    unreachable: L::Mask,
) -> Status<L> {
    let displaced = |from_damped_hero: Vec3<L>, extent: Vec2<L>| {
        let Vec3 { x, y, z } = (-state.pitch).pitch((-state.yaw).yaw(from_damped_hero));
        let view = params.rays.hero * state.distance + vec3(x, y, -z);
        let error = (view.xy() - extent * view.z).map(L::abs) - params.tolerance * view.z;
        error.largest().at_least(0.0)
    };
    let mut hero = L::Mask::NONE;
    if params.damped.any() {
        hero = params.damped & displaced(-state.hero_lag, params.hero_extent);
    }
    let enemy = displaced(state.way - state.hero_lag, params.enemy_extent);
    let too_close = easy_distance.less(params.distance.min);
    Status::when(hero, Status::HERO_DISPLACED)
        | Status::when(enemy, Status::ENEMY_DISPLACED)
        | Status::when(too_close, Status::DISTANCE_LIMITED)
        | Status::when(pitch_limited, Status::PITCH_LIMITED)
        | Status::when(unreachable, Status::UNREACHABLE)
        | Status::when(enemy & (too_close | pitch_limited), Status::CONFLICT)
}
