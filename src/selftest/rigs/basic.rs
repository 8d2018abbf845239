//! The rigs that follow a point or a group.

use super::{FuzzRng, Seeded};
use crate::math::{Interval, Vec2, Vec3, vec2, vec3};
use crate::rig::{Aim, AimEye, Fit, FitMethod, Follow, Leash, LeashInput};
use crate::targets::Spheres;

impl Seeded for Follow {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let arm = rng.offset(8.0);
        Self::default()
            .arm(if rng.rare(4) { vec3(arm.x * 0.02, arm.y, arm.z * 0.02) } else { arm })
            .damping(rng.time())
            .look_ahead(if rng.flip() { rng.time() } else { 0.0 })
            .look_ahead_damping(rng.time())
            .look_ahead_limit(rng.length(3.0))
            .look_ahead_vertical(rng.flip())
            .lens(rng.lens())
    }

    #[inline]
    fn input(_: &mut FuzzRng<'_>, hero: Vec3) -> Vec3 {
        hero
    }
}

impl Seeded for Aim {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let trailing = AimEye::Trailing { arm: rng.offset(8.0), damping: rng.time() };
        let dead_zone = vec2(rng.between(0.0, 0.4), rng.between(0.0, 0.4));
        Self::default()
            .eye(if rng.flip() { trailing } else { AimEye::Fixed(rng.place()) })
            .screen(rng.screen())
            .dead_zone(rng.pick([dead_zone, Vec2::ZERO]))
            .damping(if rng.flip() { rng.time() } else { 0.0 })
            .lens(rng.lens())
    }

    #[inline]
    fn input(_: &mut FuzzRng<'_>, hero: Vec3) -> Vec3 {
        hero
    }
}

impl Seeded for Leash {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        Self::default()
            .distance(1e-3 + rng.length(10.0))
            .pitch(rng.pitch())
            .start_yaw(rng.angle())
            .screen(rng.screen())
            .lens(rng.lens())
            .inherit_time(rng.time())
            .pitch_limits(Interval::new(-rng.pitch().abs(), rng.pitch().abs()))
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> LeashInput {
        let [turn, tilt] =
            [(); 2].map(|()| if rng.below(8) == 0 { rng.angle() * 0.1 } else { 0.0 });
        LeashInput::new(hero, turn).tilt(tilt)
    }
}

impl Seeded for Fit {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        Self::default()
            .yaw(rng.angle())
            .pitch(rng.pitch())
            .method(rng.pick([FitMethod::Closest, FitMethod::PullBack, FitMethod::Zoom]))
            .safe_zone(rng.zone())
            .distance(rng.lengths(60.0))
            .zoom(rng.zooms())
            .damping(rng.time())
            .guaranteed(rng.below(4) as u32)
            .lens(rng.lens())
            .spring(rng.flip())
            .join_damping(rng.time())
            .guarantee_newcomers(rng.flip())
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> Spheres<8> {
        rng.spheres(hero)
    }
}
