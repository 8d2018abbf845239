//! A jolt that comes from a place in the world.

use micromath::F32;

use crate::config::{self, Checked, config};
use crate::lane::{Lane, Mask, lanes};
use crate::math::{Interval, Vec3, smoothstep, vec3};

/// The most impulses that shake one camera at a time.
pub const MAX_IMPULSES: usize = 8;

/// Pitch, yaw and roll swing at these multiples of the frequency, so that they trace no line.
const DETUNE: [f32; 3] = [1.0, 0.79, 1.31];

config! {
    /// A blast, a hit or a footfall, for a camera with [`Shake`](super::Shake).
    pub struct Impulse {
        /// Where it happens, in the world.
        position: Vec3 = Vec3::ZERO,
        /// It has full strength up to `min` metres from the camera, and none from `max`.
        falloff: Interval = Interval::new(5.0, 30.0),
        /// The largest displacement, in world axes and metres.
        translation: Vec3 = vec3(0.0, -0.1, 0.0),
        /// The largest turn about the camera's X, Y and Z (pitch, yaw and roll), in radians.
        rotation: Vec3 [radians] = vec3(0.01, 0.005, 0.01),
        /// Swings per second. At 0 it is one push that follows the envelope.
        frequency: f32 = 12.0,
        /// How long it takes to reach full strength, in seconds.
        attack: f32 = 0.02,
        /// How long it stays there, in seconds.
        sustain: f32 = 0.05,
        /// How long it then takes to end, in seconds.
        decay: f32 = 0.4,
    }
}

impl Impulse {
    pub(super) fn checked(&self) -> Checked<Jolt> {
        // A longer one would swing coarsely, as its age lost precision.
        let time = |name, value: f32| {
            config::field(name, value, "from 0 to 60 s", |time| (0.0..=60.0).contains(&time))
        };
        let (attack, decay) = (time("attack", self.attack)?, time("decay", self.decay)?);
        let falloff = config::lengths("falloff", self.falloff)?;
        // The rates are state, so they stay in the range that a snapshot takes.
        let rate_of = |time: f32| 1.0 / Lane::max(time, 1e-6);
        Ok(Jolt {
            age: 0.0,
            end: attack + time("sustain", self.sustain)? + decay,
            attack_rate: rate_of(attack),
            decay_rate: rate_of(decay),
            frequency: frequency(self.frequency)?,
            position: config::point("position", self.position)?,
            falloff,
            translation: translation(self.translation)?,
            rotation: rotation(self.rotation)?,
        })
    }
}

pub(super) fn frequency(hertz: f32) -> Checked<f32> {
    config::field("frequency", hertz, "from 0 to 100 Hz", |hertz| (0.0..=100.0).contains(&hertz))
}

pub(super) fn translation(metres: Vec3) -> Checked<Vec3> {
    config::field("translation", metres, "at most 1000 m long", |metres| metres.length() <= 1e3)
}

pub(super) fn rotation(radians: Vec3) -> Checked<Vec3> {
    config::field("rotation", radians, "within ±1 radian on each axis", |radians| {
        <[f32; 3]>::from(radians).iter().all(|angle| angle.abs() <= 1.0)
    })
}

/// The sines of so many turns. They are scalar code in every lane, so every width has the same bits.
#[inline(always)]
pub(super) fn waves<L: Lane>(turns: [L; 3]) -> [L; 3] {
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
    /// The displacement and the turn that it gives a camera at `eye`.
    #[inline]
    pub(super) fn felt_at(&self, eye: Vec3<L>) -> (Vec3<L>, Vec3<L>) {
        let smooth = |share: L| smoothstep(share.clamp(0.0, 1.0).flush()).flush();
        let Interval { min, max } = self.falloff;
        let nearness = (max - (eye - self.position).flush().length()) / (max - min).max(1e-9);
        let strength = smooth(nearness)
            * smooth(self.age * self.attack_rate)
            * smooth((self.end - self.age) * self.decay_rate);
        let [x, y, z] = waves(DETUNE.map(|detune| (self.age * self.frequency * detune).flush()));
        let swings =
            self.frequency.greater(0.0).select(vec3(x, y, z), vec3(L::ONE, L::ONE, L::ONE));
        let swings = (swings * strength.flush()).flush();
        (self.translation * swings.x, self.rotation * swings)
    }
}
