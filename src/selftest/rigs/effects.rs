//! The effects, each of which is a rig whose input is a shot.

use super::{FuzzRng, Seeded};
use crate::effect::{Bounds, Collision, CollisionInput, Face, Hull, Shake, Volume};
use crate::math::{Vec3, vec3};
use crate::shot::Shot;

impl Seeded for Bounds {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        let (center, half) = (rng.place(), rng.offset(20.0).map(|half| half.abs() + 0.1));
        let flat = rng.pick([vec3(half.x, half.y, 0.0), vec3(half.x, 0.0, half.z)]);
        let faces = [(); 6].map(|()| rng.offset(20.0)).map(|out| Face::new(center + out, out));
        let ball = Volume::Sphere { center, radius: rng.length(20.0) };
        let volume = rng.pick([
            ball,
            Volume::Box { min: center - half, max: center + half },
            Volume::Level { min: center - flat, max: center + flat },
            Hull::new(center, &faces).map_or(ball, Volume::Convex),
        ]);
        Self::default()
            .volume(volume)
            .soft_edge(if rng.flip() { rng.length(2.0) } else { 0.0 })
            .keep_aim(rng.flip())
            .zoom_to_fit(rng.flip())
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> Shot {
        rng.shot(hero)
    }
}

impl Seeded for Shake {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        Self::default()
            .scale(rng.between(0.0, 3.0))
            .seed(rng.word())
            .translation(rng.offset(0.1).map(f32::abs))
            .rotation(rng.offset(0.02).map(f32::abs))
            .frequency(rng.length(10.0))
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> Shot {
        rng.shot(hero)
    }
}

impl Seeded for Collision {
    #[inline]
    fn config(rng: &mut FuzzRng<'_>) -> Self {
        Self::default()
            .radius(rng.length(0.5))
            .pivot(rng.offset(1.0))
            .hold(rng.time() * 0.1)
            .release_damping(rng.time())
            .occlusion_time(if rng.flip() { rng.time() * 0.1 } else { 0.0 })
            .min_distance(if rng.flip() { rng.length(2.0) } else { 0.0 })
            .shoulder(rng.flip())
            .feelers(rng.flip())
            .feeler_damping(rng.time())
            .slide(if rng.flip() { rng.between(0.0, 1.5) } else { 0.0 })
            .spring(rng.flip())
    }

    #[inline]
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> CollisionInput {
        let (shot, form) = (rng.shot(hero), rng.below(4));
        let mut hit = || match rng.below(8) {
            0 => Some(0.0),
            1 | 2 => Some(rng.length(10.0)),
            _ => None,
        };
        match form {
            0 => CollisionInput::new(shot, hit()),
            1 => CollisionInput::late(shot, hit()),
            _ => {
                let hits = [(); _].map(|()| hit().unwrap_or(f32::INFINITY));
                CollisionInput::anchored(shot, hero + rng.offset(1.0), hits)
            }
        }
    }
}
