//! Seeded configs and inputs for each rig.
//!
//! Each rig of the catalog implements [`Seeded`]. With that it has a golden scene, and is in the
//! tests of rollback, lanes and flush-to-zero, in the firmware and in the fuzz targets.

mod basic;
mod directed;
mod effects;
mod flat;
mod played;
mod vehicles;

use super::rng::FuzzRng;
use crate::assets::Assets;
use crate::math::Vec3;
use crate::rig::Rig;

/// A rig that can make up its own configs and inputs. Mark each method `#[inline]`.
pub trait Seeded: Rig + Clone + Send + core::fmt::Debug + 'static {
    /// A config. Most must be valid, and with a typical generator all.
    fn config(rng: &mut FuzzRng<'_>) -> Self;

    /// A frame's input, with the main target at `hero`. The caller corrupts some.
    fn input(rng: &mut FuzzRng<'_>, hero: Vec3) -> Self::Input<f32>;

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
    crate::catalog::each!(rig, R => { each.rig::<R>() });
    // The riding rigs share their code, so the smallest stands for all.
    each.rig::<crate::rig::Riding<crate::rig::Leash>>();
    crate::catalog::each!(effect, R => { each.rig::<R>() });
}
