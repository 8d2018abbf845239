//! The scenes of calls that take one camera at any width.

use super::dice::Dice;
use super::rigs::Seeded;
use crate::effect::{Impulse, Shake};
use crate::lane::Record;
use crate::rig::Camera;
use crate::snapshot::frame::Checksum;
use crate::view::{Api, ClipSpace, Depth, View};

const CASES: usize = 128;

#[inline]
pub(super) fn projection(dice: &mut Dice<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    for _ in 0..CASES {
        let given = (dice.pose(), dice.lens());
        let (pose, lens) = dice.spoiled(given, 8);
        let Ok(view) = View::new(pose, lens) else { continue };
        let depths = [Depth::Finite, Depth::Infinite, Depth::Reversed, Depth::ReversedInfinite];
        let clip =
            ClipSpace::new(dice.pick([Api::OpenGl, Api::Direct3D, Api::Vulkan]), dice.pick(depths));
        let matrices = [view.projection(clip), view.view_projection(clip)].map(<[f32; 16]>::from);
        let point = pose.position + dice.offset(20.0);
        let seen = view.world_to_screen(point).map(|seen| (seen.position, seen.depth));
        let ray = view.screen_to_ray(dice.screen()).map(|ray| (ray.origin, ray.direction));
        let visible = view.frustum().intersects_sphere(point, dice.length(2.0));
        (matrices, seen.unwrap_or_default(), ray.unwrap_or_default(), visible)
            .words(&mut |word| hash.add(word));
    }
    hash.0
}

#[inline]
pub(super) fn impulse(dice: &mut Dice<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    let Ok(mut camera) = Camera::new(&Shake::default()) else { return 0 };
    let hero = dice.place();
    for _ in 0..CASES {
        if dice.below(4) == 0 {
            let impulse = Impulse::default()
                .position(hero + dice.offset(10.0))
                .falloff(dice.lengths(40.0))
                .translation(dice.offset(0.2))
                .frequency(dice.length(20.0))
                .attack(dice.time() * 0.1)
                .decay(dice.time());
            hash.add(camera.add_impulse(&impulse).is_ok().into());
        }
        camera.step(dice.dt(), &Shake::input(dice, hero)).words(&mut |word| hash.add(word));
    }
    hash.0
}
