//! The scenes of calls that take one camera at any width.

use super::rigs::Seeded;
use super::rng::FuzzRng;
use crate::checksum::Checksum;
use crate::effect::{Impulse, Shake};
use crate::lane::Record;
use crate::rig::Camera;
use crate::view::{Api, ClipSpace, Depth, View};

const CASES: usize = 128;

#[inline]
pub(super) fn projection(rng: &mut FuzzRng<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    for _ in 0..CASES {
        let given = (rng.pose(), rng.lens());
        let (pose, lens) = rng.corrupted(given, 8);
        let Ok(view) = View::new(pose, lens) else { continue };
        let depths = [Depth::Finite, Depth::Infinite, Depth::Reversed, Depth::ReversedInfinite];
        let clip =
            ClipSpace::new(rng.pick([Api::OpenGl, Api::Direct3D, Api::Vulkan]), rng.pick(depths));
        let matrices = [view.projection(clip), view.view_projection(clip)].map(<[f32; 16]>::from);
        let point = pose.position + rng.offset(20.0);
        let seen = view.world_to_screen(point).map(|seen| (seen.position, seen.depth));
        let ray = view.screen_to_ray(rng.screen()).map(|ray| (ray.origin, ray.direction));
        let visible = view.frustum().intersects_sphere(point, rng.length(2.0));
        (matrices, seen.unwrap_or_default(), ray.unwrap_or_default(), visible)
            .words(&mut |word| hash.add(word));
    }
    hash.0
}

#[inline]
pub(super) fn impulse(rng: &mut FuzzRng<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    let Ok(mut camera) = Camera::new(&Shake::default()) else { return 0 };
    let hero = rng.place();
    for _ in 0..CASES {
        if rng.below(4) == 0 {
            let impulse = Impulse::default()
                .position(hero + rng.offset(10.0))
                .falloff(rng.lengths(40.0))
                .translation(rng.offset(0.2))
                .frequency(rng.length(20.0))
                .attack(rng.time() * 0.1)
                .decay(rng.time());
            let added = camera.add_impulse(&impulse);
            hash.add(added.is_ok().into());
            hash.add(added.or_else(|_| camera.add_or_replace_impulse(&impulse)).is_ok().into());
        }
        camera.step(rng.dt(), &Shake::input(rng, hero)).words(&mut |word| hash.add(word));
    }
    hash.0
}
