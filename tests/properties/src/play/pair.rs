//! A screen for two, which splits as the hero and the enemy part.

use common::bits;
use viewrig::director::{Director, Frame};
use viewrig::effect::Effects;
use viewrig::selftest::kit::FuzzRng;
use viewrig::solve::{SplitLimits, split};
use viewrig::{Status, vec2};

use super::kinks::Watch;
use super::world::World;
use super::{Tick, setup};
use crate::assert_sound_shot;

/// Two cameras over the players' midpoint take turns. The hero's half has collision of its own.
pub struct Pair {
    director: Director,
    limits: SplitLimits,
    effects: Effects,
    halves: [Watch; 2],
    /// Frames on which the screen was split.
    pub parted: u32,
}

impl Pair {
    pub fn new(rng: &mut FuzzRng<'_>) -> Self {
        let reach = vec2(rng.between(0.3, 0.6), rng.between(0.3, 0.6));
        let limits = SplitLimits::default().reach(reach).ease(rng.between(0.1, 1.0));
        let effects = setup::effects(rng, setup::Repertoire::Whole);
        Self {
            director: setup::overhead(rng),
            limits,
            effects,
            halves: Default::default(),
            parted: 0,
        }
    }

    pub fn check(&mut self, world: &World, tick: Tick) {
        let players = [world.chest(tick.time), world.enemy(tick.time)];
        self.director.submit(setup::NAMES[(tick.time / 4.0) as usize % 2], None).unwrap();
        let frame = Frame::new(tick.dt, players[0].lerp(players[1], 0.5));
        let (shared, status) = self.director.step_swept(&frame, |_| None);
        let (screen, flags) = split(&shared, players, &self.limits);
        assert!(!flags.contains(Status::INPUT_REJECTED), "{shared:?}: {tick:?}");
        self.parted += u32::from(screen.amount > 0.0);
        let is_seamless = screen.amount > 0.0 || bits(&screen.shots[0]) == bits(&screen.shots[1]);
        assert!(is_seamless, "a seam in {screen:?}: {tick:?}");

        for ((watch, shot), player) in self.halves.iter_mut().zip(screen.shots).zip(players) {
            assert_sound_shot(&shot, &tick);
            if let Some(kink) = watch.see((shot, status), tick, player, false) {
                panic!("a kink of {kink} in half of a screen, with {status}: {tick:?}");
            }
        }
        let cast = |sweep: &_| world.cast(sweep);
        let (half, _) = self.effects.step_anchored(tick.dt, &screen.shots[0], players[0], cast);
        assert!(world.clearance(half.pose.position) > 0.0, "{half:?} is inside: {tick:?}");
    }
}
