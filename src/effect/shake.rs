//! Seeded noise for a handheld look, and the impulses on top of it.

use super::impulse::{self, Impulse, Jolt, MAX_IMPULSES};
use crate::assets::Assets;
use crate::config::config;
use crate::error::{ConfigError, Error};
use crate::lane::{Bits, Lane, Mask, ROUNDER, Record, is_zero, lanes, spilled};
use crate::math::{Quat, Vec3, vec3};
use crate::rig::{Camera, Rig};
use crate::shot::Shot;
use crate::status::Status;

/// The clock has 2²² ticks to a cycle, and wraps after 1024 cycles.
const TICK_BITS: u32 = 22;

/// How often each wave of each axis swings in those 1024 cycles. They are whole numbers, so the
/// wrap is seamless, and primes, so nothing repeats before it.
const SWINGS: [[u32; 3]; 6] = [
    [1021, 2333, 4789],
    [1097, 2477, 5051],
    [941, 2203, 4513],
    [1061, 2411, 4933],
    [907, 2129, 4357],
    [983, 2269, 4657],
];

/// The share of the amplitude that each wave of an axis has.
const SHARES: [f32; 3] = [0.62, 0.26, 0.12];

config! {
    /// Shakes a camera with seeded noise, and with impulses on top of it.
    ///
    /// The input is a [`Shot`].
    pub struct Shake {
        /// Multiplies all noise and impulses: the player's setting. At 0 the shot passes unchanged.
        scale: f32 [0 to 10 One] = 1.0,
        /// Picks the noise.
        seed: u32 = 0,
        /// The largest displacement by noise, along the camera's X, Y and Z.
        translation: Vec3 [-1000 to 1000 OwnMetres] = Vec3::ZERO,
        /// The largest turn by noise about the camera's X, Y and Z: pitch, yaw and roll.
        rotation: Vec3 [-1 to 1 Radians] = vec3(0.006, 0.006, 0.002),
        /// The slowest swings of the noise. Finer ones are about 2 and 5 times as fast.
        frequency: f32 [0 to 100 Hertz] = 0.4,
    }
}

lanes! {
    #[repr(C)]
    pub struct ShakeParams<L> {
        scale: L,
        seed: L::Bits,
        translation: Vec3<L>,
        rotation: Vec3<L>,
        frequency: L,
    }
}

lanes! {
    #[repr(C)]
    pub struct ShakeState<L> {
        pub(super) unshaken: Shot<L>,
        /// In world axes.
        translation: Vec3<L>,
        rotation: Vec3<L>,
        /// An integer is as fine after any length of play as at the start.
        clock: L::Bits,
        /// The part of a tick that the clock is behind.
        carry: L,
        /// A bit for each of the `jolts` that is under way. The others are zero.
        busy: L::Bits,
        jolts: [Jolt<L>; MAX_IMPULSES],
    }
}

impl Rig for Shake {
    const NAME: &'static str = "shake";
    const IS_TRIMMED: bool = true;
    type Params<L: Lane> = ShakeParams<L>;
    type State<L: Lane> = ShakeState<L>;
    type Input<L: Lane> = Shot<L>;

    fn prepare(&self) -> Result<ShakeParams, ConfigError> {
        let Self { scale, seed, translation, rotation, frequency } = self.checked()?;
        impulse::check_length(translation)?;
        Ok(ShakeParams { scale, seed: scrambled(seed), translation, rotation, frequency })
    }

    fn start(_: &ShakeParams) -> ShakeState {
        ShakeState { unshaken: Shot::default(), ..Record::ZEROED }
    }

    #[inline(always)]
    fn used_words<L: Lane>(state: &ShakeState<L>, live: L::Mask) -> usize {
        let busy = live.select(state.busy, Record::ZEROED);
        let any = (0..L::WIDTH).fold(0, |any, lane| any | busy.lane(lane));
        let idle = MAX_IMPULSES.saturating_sub((u32::BITS - any.leading_zeros()) as usize);
        ShakeState::<L>::WORDS - idle * Jolt::<L>::WORDS
    }

    #[inline(always)]
    fn copy_state<L: Lane>(to: &mut ShakeState<L>, from: &ShakeState<L>) {
        if !(to.busy | from.busy).is(0).all() {
            to.jolts = from.jolts;
        }
        let ShakeState { unshaken, translation, rotation, clock, carry, busy, jolts: _ } = from;
        (to.unshaken, to.translation, to.rotation) = (*unshaken, *translation, *rotation);
        (to.clock, to.carry, to.busy) = (*clock, *carry, *busy);
    }

    /// Ends the impulses that have started.
    #[inline]
    fn settle<L: Lane>(
        params: &ShakeParams<L>,
        state: &mut ShakeState<L>,
        shot: &Shot<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        for jolt in &mut state.jolts {
            jolt.age = jolt.end.keep(jolt.age.greater(0.0));
        }
        Self::step(params, state, shot, 0.0, assets)
    }

    #[inline(always)]
    fn step<L: Lane>(
        params: &ShakeParams<L>,
        state: &mut ShakeState<L>,
        shot: &Shot<L>,
        dt: f32,
        _: &dyn Assets,
    ) -> Status<L> {
        tick(state, params.frequency * dt);
        let ([a, b, c, d, e, f], clock) = (SWINGS, (state.clock, params.seed));
        let (mut translation, mut rotation) = (Vec3::ZERO, Vec3::ZERO);
        if !is_zero::<L>(&params.rotation) {
            rotation = noises(params.rotation, [a, b, c], clock);
        }
        if !is_zero::<L>(&(params.translation, state.busy)) {
            if !is_zero::<L>(&params.translation) {
                translation = shot.pose.rotation * noises(params.translation, [d, e, f], clock);
            }
            if !state.busy.is(0).all() {
                let (eye, noise) =
                    (spilled(&shot.pose.position), spilled(&(translation, rotation)));
                (translation, rotation) = jolted(state, eye, noise, dt);
            }
            (translation, rotation) =
                ((translation.flush() * params.scale).flush(), rotation.flush());
        }
        (state.unshaken, state.translation) = (*shot, translation);
        state.rotation = (rotation * params.scale).flush();
        Status::OK
    }

    #[inline(always)]
    fn shot<L: Lane>(_: &ShakeParams<L>, state: &ShakeState<L>) -> Shot<L> {
        let mut shot = state.unshaken;
        let Vec3 { x, y, z } = state.rotation * L::splat(0.5);
        let turned = (shot.pose.rotation * Quat { x, y, z, w: L::ONE }).flush().scaled_to_unit();
        let turns = state.rotation.length_squared().greater(0.0);
        shot.pose.rotation = turns.select(turned, shot.pose.rotation);
        shot.pose.position += state.translation;
        shot
    }

    /// The impulses go along, so that the shake has no break.
    fn teleport<L: Lane>(_: &ShakeParams<L>, state: &mut ShakeState<L>, delta: Vec3<L>) {
        state.unshaken = state.unshaken.translated(delta);
        for (index, jolt) in state.jolts.iter_mut().enumerate() {
            let moved = (jolt.position + delta).flush();
            jolt.position = state.busy.has(1 << index).select(moved, jolt.position);
        }
    }
}

/// Advances the impulses, and adds what they do to a camera at `eye`.
#[inline(never)]
fn jolted<L: Lane>(
    state: &mut ShakeState<L>,
    eye: Vec3<L>,
    (mut translation, mut rotation): (Vec3<L>, Vec3<L>),
    dt: f32,
) -> (Vec3<L>, Vec3<L>) {
    for (index, jolt) in state.jolts.iter_mut().enumerate() {
        let busy = state.busy.has(1 << index);
        if busy.any() {
            jolt.suit(busy & jolt.age.equals(0.0), dt);
            jolt.age = busy.select(jolt.age + dt, jolt.age);
            let (push, turn) = jolt.felt_at(eye);
            (translation, rotation) =
                busy.select((translation + push, rotation + turn), (translation, rotation));
            let ended = busy & jolt.age.at_least(jolt.end);
            if ended.any() {
                let freed = state.busy & L::Bits::splat(!(1 << index));
                (state.busy, *jolt) = ended.select((freed, Jolt::ZEROED), (state.busy, *jolt));
            }
        }
    }
    (translation, rotation)
}

/// Advances the clock by so many cycles, which are under 2²².
#[inline(always)]
fn tick<L: Lane>(state: &mut ShakeState<L>, cycles: L) {
    let integer = |whole: L| {
        (whole + ROUNDER).to_bits().wrapping_add(L::Bits::splat(ROUNDER.to_bits().wrapping_neg()))
    };
    let whole_cycles = cycles.nearest_whole();
    let ticks = (cycles - whole_cycles) * (1u32 << TICK_BITS) as f32 + state.carry;
    let whole_ticks = ticks.nearest_whole();
    state.carry = (ticks - whole_ticks).flush();
    let step = integer(whole_cycles).shift_left(TICK_BITS).wrapping_add(integer(whole_ticks));
    state.clock = state.clock.wrapping_add(step);
}

#[inline(always)]
fn noises<L: Lane>(
    amplitude: Vec3<L>,
    [x, y, z]: [[u32; 3]; 3],
    clock: (L::Bits, L::Bits),
) -> Vec3<L> {
    // With no branch between them, the nine waves overlap.
    vec3(noise(amplitude.x, x, clock), noise(amplitude.y, y, clock), noise(amplitude.z, z, clock))
}

/// One axis of the noise, within ±`amplitude`.
#[inline(always)]
fn noise<L: Lane>(amplitude: L, swings: [u32; 3], (clock, seed): (L::Bits, L::Bits)) -> L {
    let [slow, middle, fast] = swings;
    let (slow, middle) = (wave::<L>(slow, clock, seed), wave::<L>(middle, clock, seed));
    let sum = slow * SHARES[0] + middle * SHARES[1] + wave::<L>(fast, clock, seed) * SHARES[2];
    (sum * amplitude).flush()
}

#[inline(always)]
fn wave<L: Lane>(swings: u32, clock: L::Bits, seed: L::Bits) -> L {
    let start = seed.wrapping_mul(L::Bits::splat(scrambled(swings) | 1));
    sine(clock.wrapping_mul(L::Bits::splat(swings)).wrapping_add(start))
}

/// The sine of a phase that has 2³² to a turn, as a parabola and its square. With t from -1 to 1:
///
/// ```text
/// y = 4t · (1 - |t|)        sin πt ≈ y + 0.225 · (y·|y| - y)
/// ```
///
/// It has the bits of `micromath`'s, which takes any angle and so cannot stay in lanes.
#[inline(always)]
fn sine<L: Lane>(phase: L::Bits) -> L {
    const HALF_TURN: f32 = 2_147_483_648.0;
    let t = (phase & L::Bits::splat(!0xff)).to_float();
    let y = t * (4.0 / (HALF_TURN * HALF_TURN)) * (L::splat(HALF_TURN) - t.abs());
    y + (y * y.abs() - y) * 0.225
}

/// Spreads neighbouring numbers far apart.
#[inline(always)]
const fn scrambled(value: u32) -> u32 {
    // 2³² over the golden ratio.
    const GOLDEN: u32 = 0x9E37_79B9;
    let value = value.wrapping_add(1).wrapping_mul(GOLDEN);
    let value = (value ^ (value >> 15)).wrapping_mul(GOLDEN);
    value ^ (value >> 16)
}

impl Camera<Shake> {
    /// Starts an impulse with the next step. While [`MAX_IMPULSES`] are under way it gives
    /// [`Error::Full`].
    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        let (jolt, state) = (impulse.jolt()?, &mut self.inner.state);
        let index = state.busy.trailing_ones();
        *state.jolts.get_mut(index as usize).ok_or(Error::Full)? = jolt;
        state.busy |= 1 << index;
        Ok(())
    }

    /// As [`add_impulse`](Self::add_impulse), but when [`MAX_IMPULSES`] are under way it drops the
    /// one with the least strength left at the camera, which may be the new one.
    pub fn add_or_replace_impulse(&mut self, impulse: &Impulse) -> Result<(), Error> {
        let added = self.add_impulse(impulse);
        if added != Err(Error::Full) {
            return added;
        }
        let (new, state) = (impulse.jolt()?, &mut self.inner.state);
        let eye = state.unshaken.pose.position;
        let weakest =
            state.jolts.iter_mut().min_by(|a, b| a.left_at(eye).total_cmp(&b.left_at(eye)));
        if let Some(weakest) = weakest.filter(|old| old.left_at(eye) <= new.left_at(eye)) {
            *weakest = new;
        }
        Ok(())
    }

    /// The last shot before it was shaken.
    pub fn unshaken(&self) -> Shot {
        Shot { cut: false, ..self.inner.state.unshaken }
    }
}

#[test]
fn the_sine_in_lanes_has_the_bits_of_micromath() {
    for phase in (0..=u32::MAX).step_by(40_961).chain([1 << 30, 1 << 31, 3 << 30, u32::MAX]) {
        let wanted = micromath::F32((phase >> 8) as f32 / 16_777_216.0).sin_turns().0;
        assert_eq!(sine::<f32>(phase).to_bits(), wanted.to_bits(), "{phase}");
    }
}
