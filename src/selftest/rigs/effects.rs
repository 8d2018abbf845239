//! The effects, each of which is a rig whose input is a shot.

use super::{Dice, Seeded};
use crate::effect::{Bounds, Collision, CollisionInput, Face, Hull, Shake, Volume};
use crate::math::{Vec3, vec3};
use crate::shot::Shot;

impl Seeded for Bounds {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        let (center, half) = (dice.place(), dice.offset(20.0).map(|half| half.abs() + 0.1));
        let flat = dice.pick([vec3(half.x, half.y, 0.0), vec3(half.x, 0.0, half.z)]);
        let faces = [(); 6].map(|()| dice.offset(20.0)).map(|out| Face::new(center + out, out));
        let ball = Volume::Sphere { center, radius: dice.length(20.0) };
        let volume = dice.pick([
            ball,
            Volume::Box { min: center - half, max: center + half },
            Volume::Level { min: center - flat, max: center + flat },
            Hull::new(center, &faces).map_or(ball, Volume::Convex),
        ]);
        Self::default()
            .volume(volume)
            .soft_edge(if dice.flip() { dice.length(2.0) } else { 0.0 })
            .keep_aim(dice.flip())
            .zoom_to_fit(dice.flip())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> Shot {
        dice.shot(hero)
    }
}

impl Seeded for Shake {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        Self::default()
            .scale(dice.between(0.0, 3.0))
            .seed(dice.word())
            .translation(dice.offset(0.1).map(f32::abs))
            .rotation(dice.offset(0.02).map(f32::abs))
            .frequency(dice.length(10.0))
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> Shot {
        dice.shot(hero)
    }
}

impl Seeded for Collision {
    #[inline]
    fn config(dice: &mut Dice<'_>) -> Self {
        Self::default()
            .radius(dice.length(0.5))
            .pivot(dice.offset(1.0))
            .hold(dice.time() * 0.1)
            .release_damping(dice.time())
    }

    #[inline]
    fn input(dice: &mut Dice<'_>, hero: Vec3) -> CollisionInput {
        let (shot, hit) = (dice.shot(hero), (dice.below(4) == 0).then(|| dice.length(10.0)));
        if dice.flip() { CollisionInput::new(shot, hit) } else { CollisionInput::late(shot, hit) }
    }
}
