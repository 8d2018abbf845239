//! Seeded configs and inputs for each rig.
//!
//! A rig that implements [`Seeded`] and is listed in [`each_rig`] has a golden scene, and is in the
//! tests of rollback, lanes and flush-to-zero, in the firmware and in the fuzz targets.

use super::dice::Dice;
use crate::assets::Assets;
use crate::math::{Interval, Vec2, Vec3, vec2};
use crate::rig::{Aim, Eye, Fit, FitMethod, Follow, Leash, LeashInput, Rig};
use crate::targets::Spheres;

/// A rig that can make up its own configs and inputs. Mark each method `#[inline]`.
pub trait Seeded: Rig + Clone + core::fmt::Debug {
    /// A config. Most must be valid, and with calm dice all.
    fn config(dice: &mut Dice<'_>) -> Self;

    /// A frame's input, with the main target at `hero`. The caller spoils some.
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> Self::Input<f32>;

    /// Lends the rails and tracks that the configs name.
    #[inline]
    fn with_assets(run: &mut dyn FnMut(&dyn Assets)) {
        run(&());
    }
}

/// Something to do for every rig.
pub trait EachRig {
    /// Does it for `R`.
    fn rig<R: Seeded>(&mut self);
}

/// Visits every rig.
pub fn each_rig(each: &mut impl EachRig) {
    each.rig::<Follow>();
    each.rig::<Aim>();
    each.rig::<Leash>();
    each.rig::<Fit>();
}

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
        let trailing = Eye::Trailing { arm: dice.offset(8.0), damping: dice.time() };
        let dead_zone = vec2(dice.between(0.0, 0.4), dice.between(0.0, 0.4));
        Self::default()
            .eye(if dice.flip() { trailing } else { Eye::Fixed(dice.place()) })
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
            .zone(dice.zone())
            .distance(dice.lengths(60.0))
            .zoom(Interval::new(dice.between(0.2, 1.0), dice.between(1.0, 4.0)))
            .damping(dice.time())
            .guaranteed(dice.below(4) as u32)
            .lens(dice.lens())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> Spheres<8> {
        dice.spheres(hero)
    }
}
