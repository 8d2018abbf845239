//! What moves the time of an animation: a clock, or the hero along a rail.

use crate::assets::Assets;
use crate::config::{self, Checked, range};
use crate::lane::{Lane, Mask, lanes};
use crate::math::Vec3;
use crate::rail::{RailRef, Rails};

/// Another stretch of the rail takes over once it is nearer by this, in metres.
const MARGIN: f32 = 0.5;

/// What sets the time of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Drive {
    /// The clock, from 0 s. The last key holds.
    Once,
    /// The clock, round and round.
    Loop,
    /// The hero's nearest point on the rail with this index, whose length stands for the whole
    /// animation. Another stretch of the rail takes over only when it is 0.5 m nearer.
    Rail(u32),
}

config::unchecked!(Drive);

lanes! {
    #[repr(C)]
    pub struct Playback<L> {
        speed: L,
        looping: L::Mask,
        on_rail: L::Mask,
        rail: L::Bits,
    }
}

lanes! {
    #[derive(Default)]
    #[repr(C)]
    pub struct Playhead<L> {
        pub time: L,
        /// What rounding took from `time`. Without it, a long clip would drift from its sound.
        lost: L,
        /// On the drive rail, in metres.
        place: L,
    }
}

/// How far a clip or an animation has played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Progress {
    /// How far into it the camera is, in seconds.
    pub time: f32,
    /// The time of its last key, in seconds.
    pub duration: f32,
    /// Whether it is at its last key. A loop never ends.
    pub ended: bool,
}

/// How a playhead got to its time.
#[derive(Clone, Copy)]
pub struct Moved<L: Lane> {
    pub before: L,
    /// It went from one end to the other.
    pub wrapped: L::Mask,
    /// It went to another stretch of the rail.
    pub leapt: L::Mask,
}

impl Playback {
    pub fn progress(&self, head: &Playhead, duration: f32) -> Progress {
        Progress { time: head.time, duration, ended: !self.looping && head.time >= duration }
    }

    /// The drive rail, if there is one.
    pub fn rail<'a>(&self, assets: &'a dyn Assets) -> Option<RailRef<'a>> {
        assets.rail(self.rail).filter(|_| self.on_rail)
    }

    pub fn new(drive: Drive, speed: f32) -> Checked<Self> {
        let speed = config::within("speed", speed, range!(data 0 to 1000 One))?;
        let rail = if let Drive::Rail(rail) = drive { Some(rail) } else { None };
        let looping = drive == Drive::Loop;
        Ok(Self { speed, looping, on_rail: rail.is_some(), rail: rail.unwrap_or(0) })
    }
}

impl<L: Lane> Playback<L> {
    /// The lanes whose rail is not among the assets.
    #[inline(always)]
    pub fn missing(&self, assets: &dyn Assets) -> L::Mask {
        self.on_rail & !Rails::<L>::found(self.rail, self.on_rail, |index| assets.rail(index))
    }

    /// Moves the playhead on by `dt`. Without one it settles: a rail's nearest point is taken.
    #[inline(always)]
    pub fn advance(
        &self,
        head: &mut Playhead<L>,
        duration: L,
        hero: Vec3<L>,
        dt: Option<f32>,
        assets: &dyn Assets,
    ) -> Moved<L> {
        let before = head.time;
        let step = self.speed * dt.unwrap_or(0.0);
        let owed = step + head.lost;
        let time = before + owed;
        let lost = (owed - (time - before)).flush();
        let (time, lost) = step.greater(0.0).select((time, lost), (before, head.lost));
        let over = time.at_least(duration);
        let laps = (time / duration.max(1e-6)).min(4e6).whole_below();
        let time = (over & self.looping).select(time - laps * duration, time);
        head.time = time.clamp(0.0, duration).flush();
        head.lost = lost.keep(!self.on_rail & (self.looping | !over));
        let mut moved = Moved { before, wrapped: over & self.looping, leapt: L::Mask::NONE };

        if self.on_rail.any() {
            let rails = self.rails(assets);
            let (mut place, mut leapt) = (rails.nearest(hero), L::Mask::NONE);
            if dt.is_some() {
                (place, leapt) = keep_to_stretch(&rails, head.place, place, hero);
            }
            let time = (place / rails.length().max(1e-3) * duration).flush();
            let wrapped = ((place - head.place).abs() * 2.0).greater(rails.length());
            (head.time, head.place) = self.on_rail.select((time, place), (head.time, head.place));
            moved.wrapped |= self.on_rail & wrapped;
            moved.leapt = self.on_rail & leapt;
        }
        moved
    }

    #[inline(always)]
    fn rails<'a>(&self, assets: &'a dyn Assets) -> Rails<'a, L> {
        Rails::find(self.rail, self.on_rail, |index| assets.rail(index))
    }
}

/// The `nearest` place, unless that is on another stretch than the `last` and hardly nearer. The
/// mask marks a change of stretch.
#[inline]
fn keep_to_stretch<L: Lane>(
    rails: &Rails<'_, L>,
    last: L,
    nearest: L,
    hero: Vec3<L>,
) -> (L, L::Mask) {
    let far = (nearest - last).abs().greater(MARGIN);
    if !far.any() {
        return (nearest, L::Mask::NONE);
    }
    let (mut place, mut stride) = (last, L::ONE);
    let mut offset = rails.sample(place).seen_from(hero);
    for _ in 0..8 {
        let next =
            rails.wrapped(place - offset.dot(rails.sample(place).velocity()) * stride).flush();
        let next_offset = rails.sample(next).seen_from(hero);
        let nearer = next_offset.length_squared().less(offset.length_squared());
        (place, offset, stride) =
            nearer.select((next, next_offset, stride), (place, offset, stride * 0.5));
    }
    let best = rails.sample(nearest).seen_from(hero);
    let elsewhere = far & (best - offset).length().greater(MARGIN);
    let stay = elsewhere & offset.length().less(best.length() + MARGIN);
    (stay.select(place, nearest), elsewhere & !stay)
}
