//! Jump correction for a camera of any rig, along the up of the frame's reference.

use super::{Frame, Settings};
use crate::lane::{Lane, lanes};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;
use crate::rig::Reference;
use crate::solve::{Jump, correct_jump};

/// In the air, the way that the lift is taken in follows a new up by this much a second, so that
/// a flip of gravity makes no pop.
const TIPPING: f32 = 4.0;

lanes! {
    /// What a camera remembers of the hero's jumps.
    pub(super) struct Jumps<L> {
        jump: Jump<L>,
        /// The feet and their up on the last frame: in the world, and in the space of any platform.
        feet: Vec3<L>,
        up: Vec3<L>,
        feet_aboard: Vec3<L>,
        up_aboard: Vec3<L>,
        on_platform: L::Mask,
        platform_id: L::Bits,
    }
}

impl Jumps {
    /// What follows the `last` after a frame. There is nothing while the setting is off, once the
    /// lift has eased away.
    #[inline]
    pub fn after(last: Option<Self>, frame: &Frame<'_>, settings: &Settings) -> Option<Self> {
        if !settings.jump_correction && last.is_none_or(|last| last.jump.lift() == 0.0) {
            return None;
        }
        let Reference { up, on_platform, platform, platform_id, .. } =
            frame.reference.unwrap_or(Reference::WORLD);
        let (feet, turn) = (frame.feet.unwrap_or(frame.hero), platform.rotation);
        let (mut up, feet_aboard) = (up.direction_or(turn.up()).flush(), platform.to_local(feet));
        let mut jump = Jump::default();
        if let Some(last) = last {
            // What a platform does is no part of a jump.
            let stayed = on_platform && last.on_platform && platform_id == last.platform_id;
            let (moved, last_up) = match stayed {
                true => (turn * (feet_aboard - last.feet_aboard).flush(), turn * last.up_aboard),
                false => (feet - last.feet, last.up),
            };
            let (moved, last_up) = (moved.flush(), last_up.flush());
            if last.jump.lift() > 0.0 {
                up = (last_up + (up - last_up).flush().limited(TIPPING * frame.dt).flush()).flush();
            }
            // On a curved world, a step is level at its middle.
            let climbed = moved.dot((last_up + up).flush()) * 0.5;
            (jump, _) = correct_jump(
                last.jump,
                Lane::clamp(climbed, -MAX_COORDINATE, MAX_COORDINATE),
                frame.airborne && settings.jump_correction,
                settings.max_jump.unwrap_or(MAX_COORDINATE),
                settings.landing_time,
                frame.dt,
            );
        }
        let up_aboard = (turn.inverse() * up).flush();
        Some(Self { jump, feet, up, feet_aboard, up_aboard, on_platform, platform_id })
    }

    /// From the point to show to the hero.
    pub fn lift(&self) -> Vec3 {
        (self.up * self.jump.lift()).flush()
    }

    pub fn shift(&mut self, delta: Vec3) {
        self.feet = (self.feet + delta).flush();
    }

    /// Whether a platform was warped too is not known, so the next move is measured in the world.
    pub fn teleport(&mut self, delta: Vec3) {
        self.shift(delta);
        self.on_platform = false;
    }
}
