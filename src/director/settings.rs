//! What a director knows of a camera besides its rig's config.

use crate::blend::Blend;
use crate::config::{choice, config};
use crate::select::PlayerState;

choice! {
    /// How a camera begins when it becomes live.
    pub enum HandOver as "HAND_OVER" {
        /// As if it had never run.
        Afresh,
        /// As it was left, moved along with the hero.
        Resume,
        /// With the heading and the pitch that are on screen.
        Inherit,
    }
}

config! {
    /// When a director chooses a camera, and how it blends to it.
    pub struct Settings {
        /// Submitted cameras under the highest priority are dropped.
        priority: i32 = 0,
        /// The camera counts only while the player has one of these flags. With none, it always does.
        when: PlayerState = PlayerState::NONE,
        /// It does not count while the player has one of these.
        unless: PlayerState = PlayerState::NONE,
        /// Whether it lies over the other cameras, which stay live beneath it. It can then give
        /// itself a weight, and a combat camera can lock to what is beneath.
        overlay: bool = false,
        /// How it comes in, unless the pair of cameras has a blend of its own.
        blend_in: Blend = Blend::ease(1.0),
        /// How an overlay goes out. Any other camera goes as the next comes in.
        blend_out: Blend = Blend::ease(1.0),
        /// How it begins when it becomes live.
        hand_over: HandOver = HandOver::Afresh,
        /// Whether the level's bounds, shake and collision apply to it.
        level_effects: bool = true,
        /// Whether to hold the height while the hero is airborne and above where the jump began.
        jump_correction: bool = false,
        /// How long the tween up to a higher landing takes.
        landing_time: f32 [time] = 0.5,
        /// A hero who jumps higher than this takes the camera along, and so stays on screen.
        max_jump: Option<f32> [length] = None,
    }
}
