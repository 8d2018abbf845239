//! The rigs that follow a point or a group.

use super::{Dice, Seeded};
use crate::math::{Vec2, Vec3, vec2};
use crate::rig::{Aim, AimEye, Fit, FitMethod, Follow, Leash, LeashInput};
use crate::targets::Spheres;

impl Seeded for Follow {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        Self::default()
            .arm(dice.offset(8.0))
            .damping(dice.time())
            .look_ahead(if dice.flip() { dice.time() } else { 0.0 })
            .look_ahead_damping(dice.time())
            .look_ahead_limit(dice.length(3.0))
            .look_ahead_vertical(dice.flip())
            .lens(dice.lens())
    }

    #[inline]
    fn input(_: &mut Dice<'_>, hero: Vec3) -> Vec3 {
        hero
    }
}

impl Seeded for Aim {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let trailing = AimEye::Trailing { arm: dice.offset(8.0), damping: dice.time() };
        let dead_zone = vec2(dice.between(0.0, 0.4), dice.between(0.0, 0.4));
        Self::default()
            .eye(if dice.flip() { trailing } else { AimEye::Fixed(dice.place()) })
            .screen(dice.screen())
            .dead_zone(dice.pick([dead_zone, Vec2::ZERO]))
            .damping(if dice.flip() { dice.time() } else { 0.0 })
            .lens(dice.lens())
    }

    #[inline]
    fn input(_: &mut Dice<'_>, hero: Vec3) -> Vec3 {
        hero
    }
}

impl Seeded for Leash {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        Self::default()
            .distance(1e-3 + dice.length(10.0))
            .pitch(dice.pitch())
            .start_yaw(dice.angle())
            .screen(dice.screen())
            .lens(dice.lens())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> LeashInput {
        LeashInput::new(hero, if dice.below(8) == 0 { dice.angle() * 0.1 } else { 0.0 })
    }
}

impl Seeded for Fit {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        Self::default()
            .yaw(dice.angle())
            .pitch(dice.pitch())
            .method(dice.pick([FitMethod::Closest, FitMethod::PullBack, FitMethod::Zoom]))
            .safe_zone(dice.zone())
            .distance(dice.lengths(60.0))
            .zoom(dice.zooms())
            .damping(dice.time())
            .guaranteed(dice.below(4) as u32)
            .lens(dice.lens())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> Spheres<8> {
        dice.spheres(hero)
    }
}
