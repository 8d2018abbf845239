//! A jolt that comes from a place in the world.

use micromath::F32;

use crate::config::{Checked, config, require};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, Vec3, smoothstep, vec3};

/// The most impulses that shake one camera at a time.
pub const MAX_IMPULSES: usize = 8;

/// Pitch, yaw and roll swing at these multiples of the frequency, so that they trace no line.
const DETUNE: [f32; 3] = [1.0, 0.79, 1.31];

/// A frame longer than this is a hitch, and says nothing of the frame rate. In seconds.
const LONGEST_FRAME: f32 = 0.05;

/// A turn shows as much as a displacement of its angle times this distance, in metres.
const LEVER: f32 = 5.0;

// Parts longer than a minute would swing coarsely, as the age lost precision.
config! {
    /// A blast, a hit or a footfall, for a camera with shake.
    pub struct Impulse {
        /// Where it happens, in the world.
        position: Vec3 [offset] = Vec3::ZERO,
        /// It has full strength up to `min` from the camera, and none from `max`.
        falloff: Interval [length] = Interval::new(5.0, 30.0),
        /// The largest displacement, in world axes.
        translation: Vec3 [-1000 to 1000 Metres] = vec3(0.0, -0.1, 0.0),
        /// The largest turn about the camera's X, Y and Z: pitch, yaw and roll.
        rotation: Vec3 [-1 to 1 Radians] = vec3(0.01, 0.005, 0.01),
        /// How fast it swings. At 0 it is one push that follows the envelope.
        frequency: f32 [0 to 100 Hertz] = 12.0,
        /// How long it takes to reach full strength.
        attack: f32 [0 to 60 Seconds] = 0.02,
        /// How long it stays at full strength.
        sustain: f32 [0 to 60 Seconds] = 0.05,
        /// How long it then takes to end.
        decay: f32 [0 to 60 Seconds] = 0.4,
    }
}

impl Impulse {
    pub(crate) fn jolt(&self) -> Checked<Jolt> {
        let Self { position, falloff, translation, rotation, frequency, attack, sustain, decay } =
            self.checked()?;
        check_length(translation)?;
        // The rates are state, so they stay in the range that a snapshot takes.
        let rate_of = |time: f32| 1.0 / Lane::max(time, 1e-6);
        Ok(Jolt {
            age: 0.0,
            end: attack + sustain + decay,
            attack_rate: rate_of(attack),
            decay_rate: rate_of(decay),
            frequency,
            position,
            falloff,
            translation,
            rotation,
        })
    }
}

pub(super) fn check_length(translation: Vec3) -> Checked<()> {
    require(translation.length() <= 1e3, "translation", "at most 1000 m long")
}

/// The sines of so many turns. They are scalar code in every lane, so every width has the same bits.
#[inline(always)]
fn waves<L: Lane>(turns: [L; 3]) -> [L; 3] {
    if L::WIDTH == 1 {
        let wave = |index: usize| L::splat(sine(turns[index].lane(0)));
        return [wave(0), wave(1), wave(2)];
    }
    let mut values = [0.0; 3 * 16];
    let used = values.get_mut(..3 * L::WIDTH).unwrap_or_default();
    for (part, turns) in used.chunks_exact_mut(L::WIDTH).zip(turns) {
        turns.scatter(part, |value| value);
    }
    sines(used);
    let wave = |index: usize| L::from_fn(|lane| values[index * L::WIDTH + lane]);
    [wave(0), wave(1), wave(2)]
}

/// Apart from its caller, this is a loop that the compiler can vectorise.
#[inline(never)]
fn sines(turns: &mut [f32]) {
    turns.iter_mut().for_each(|turns| *turns = sine(*turns));
}

#[inline(always)]
fn sine(turns: f32) -> f32 {
    F32(turns).sin_turns().0
}

lanes! {
    /// An impulse under way.
    #[repr(C)]
    pub struct Jolt<L> {
        pub(super) age: L,
        pub(super) end: L,
        attack_rate: L,
        decay_rate: L,
        frequency: L,
        pub(super) position: Vec3<L>,
        falloff: Interval<L>,
        translation: Vec3<L>,
        rotation: Vec3<L>,
    }
}

impl<L: Lane> Jolt<L> {
    /// Slows a jolt that starts now to a third of the frame rate, if frames of `dt` would miss it.
    ///
    /// A wave of half a cycle a frame is sampled at its zeros, and a faster one looks slow.
    #[inline]
    pub(super) fn suit(&mut self, starts: L::Mask, dt: f32) {
        let dt = Lane::clamp(dt, 1e-6, LONGEST_FRAME);
        let cycles = self.frequency * dt;
        let strobes = cycles.greater(0.42) | (cycles * DETUNE[2] - 0.5).abs().less(0.023);
        self.frequency = (starts & strobes).select(L::splat(1.0 / (3.0 * dt)), self.frequency);
    }

    /// The most that it can still move the picture of a camera at `eye`, in metres.
    pub(super) fn left_at(&self, eye: Vec3<L>) -> L {
        let size = self.translation.length() + self.rotation.length() * LEVER;
        (self.nearness(eye) * self.fading()).flush() * size
    }

    #[inline(always)]
    fn nearness(&self, eye: Vec3<L>) -> L {
        let Interval { min, max } = self.falloff;
        smooth((max - (eye - self.position).flush().length()) / (max - min).max(1e-9))
    }

    #[inline(always)]
    fn fading(&self) -> L {
        smooth((self.end - self.age) * self.decay_rate)
    }

    /// The displacement and the turn that it gives a camera at `eye`.
    #[inline]
    pub(super) fn felt_at(&self, eye: Vec3<L>) -> (Vec3<L>, Vec3<L>) {
        let strength = self.nearness(eye) * smooth(self.age * self.attack_rate) * self.fading();
        let [x, y, z] = waves(DETUNE.map(|detune| (self.age * self.frequency * detune).flush()));
        let swings =
            self.frequency.greater(0.0).select(vec3(x, y, z), vec3(L::ONE, L::ONE, L::ONE));
        let swings = (swings * strength.flush()).flush();
        (self.translation * swings.x, self.rotation * swings)
    }
}

#[inline(always)]
fn smooth<L: Lane>(share: L) -> L {
    smoothstep(share.clamp(0.0, 1.0).flush()).flush()
}
