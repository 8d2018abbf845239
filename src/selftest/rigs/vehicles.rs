//! The rigs for vehicles, planets and moving ground.

use super::{FuzzRng, Seeded};
use crate::math::{Quat, Vec3, vec3};
use crate::rig::{Binding, Chase, ChaseInput, Reference, Riding};
use crate::view::Pose;

/// A rotation that changes smoothly as the hero moves, and at times any.
#[inline]
fn rotation(rng: &mut FuzzRng<'_>, hero: Vec3) -> Quat {
    let Vec3 { x, y, z } = if rng.rare(8) { rng.offset(3.2) } else { hero * 0.3 };
    Quat::from_yaw_pitch_roll(x, y, z)
}

impl Seeded for Chase {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let maybe = |rng: &mut FuzzRng<'_>| if rng.flip() { rng.between(0.0, 1.0) } else { 0.0 };
        Self::default()
            .arm(rng.offset(6.0))
            .aim(rng.offset(2.0))
            .binding(rng.pick([Binding::Whole, Binding::NoRoll, Binding::Yaw, Binding::World]))
            .damping(vec3(rng.time(), rng.time(), rng.time()))
            .turn_damping(rng.time())
            .spring(rng.flip())
            .max_lag(rng.length(3.0))
            .drift(maybe(rng))
            .bank(maybe(rng))
            .widen(maybe(rng))
            .widen_speeds(rng.lengths(10.0))
            .look_ahead(if rng.flip() { rng.time() } else { 0.0 })
            .velocity_damping(rng.time())
            .lens(rng.lens())
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> ChaseInput {
        let input = ChaseInput::new(Pose::new(hero, rotation(rng, hero)));
        input.look_back(rng.below(16) == 0).velocity(rng.offset(6.0))
    }
}

impl<R: Seeded> Seeded for Riding<R> {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        Self(R::config(rng))
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> (Reference, R::Input<f32>) {
        let up = if rng.rare(6) { rng.pick([Vec3::ZERO, Vec3::Y, -Vec3::Y]) } else { hero };
        let ground = Reference::WORLD.up(up).up_damping(rng.time());
        let platform = Pose::new(hero * 0.5, rotation(rng, hero));
        let aboard = ground.platform(platform, rng.rare(12).into());
        (if rng.rare(6) { ground } else { aboard }, R::input(rng, hero))
    }
}
