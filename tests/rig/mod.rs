//! The rigs. The helpers here make random follow, aim, leash, fit and composer cameras.

mod animated;
mod chase;
mod composer;
mod dynamic;
mod framing;
mod inherit;
mod leash;
mod lock_on;
mod motion;
mod orbit;
mod own;
mod riding;
mod rooms;
mod scenarios;
mod smoothness;
mod subjects;
mod tipped;

use common::Rng;
use viewrig::rig::{
    Aim, AimEye, Composer, ComposerInput, Fit, FitMethod, Follow, Leash, LeashInput,
};
use viewrig::{Camera, Rig, Shot, Sphere, Spheres, Vec3, vec3};

/// A rig as these tests drive it.
pub trait Subject: Rig + Copy {
    fn input(target: Vec3) -> Self::Input<f32>;
    fn random(rng: &mut Rng) -> Self;
}

impl Subject for Follow {
    fn input(target: Vec3) -> Vec3 {
        target
    }

    fn random(rng: &mut Rng) -> Self {
        let follow = Self::default().arm(rng.direction() * 6.0).damping(maybe(rng, 0.5));
        follow.look_ahead(maybe(rng, 0.5)).lens(rng.lens())
    }
}

impl Subject for Aim {
    fn input(target: Vec3) -> Vec3 {
        target
    }

    fn random(rng: &mut Rng) -> Self {
        let arm = rng.point(3.0) + Vec3::Z * 15.0;
        let eye =
            [AimEye::Fixed(arm), AimEye::Trailing { arm, damping: maybe(rng, 0.5) }][rng.below(2)];
        let dead_zone = viewrig::vec2(1.0, 0.5) * maybe(rng, 0.3);
        let aim = Self::default().eye(eye).screen(rng.screen(0.6)).dead_zone(dead_zone);
        aim.damping(maybe(rng, 0.5)).lens(rng.lens())
    }
}

impl Subject for Leash {
    fn input(target: Vec3) -> LeashInput {
        LeashInput::new(target, 0.0)
    }

    fn random(rng: &mut Rng) -> Self {
        let leash = Self::default().distance(rng.range(3.0, 9.0)).pitch(rng.range(-0.6, 0.3));
        leash.start_yaw(rng.range(-3.0, 3.0)).screen(rng.screen(0.7)).lens(rng.lens())
    }
}

impl Subject for Fit {
    fn input(target: Vec3) -> Spheres<8> {
        [Sphere::new(target, 0.5), Sphere::new(target + vec3(4.0, 0.0, -3.0), 1.0)].into()
    }

    fn random(rng: &mut Rng) -> Self {
        let method = [FitMethod::Closest, FitMethod::PullBack, FitMethod::Zoom][rng.below(3)];
        let fit = Self::default().yaw(rng.range(-3.0, 3.0)).pitch(rng.range(-1.5, 0.0));
        fit.method(method).damping(maybe(rng, 0.5)).lens(rng.lens())
    }
}

impl Subject for Composer {
    fn input(target: Vec3) -> ComposerInput {
        ComposerInput::new(target)
    }

    fn random(rng: &mut Rng) -> Self {
        let composer = Self::default().yaw(rng.range(-3.0, 3.0)).pitch(rng.range(-1.5, 0.0));
        let dead_zone = viewrig::Rect::centered(maybe(rng, 0.3), maybe(rng, 0.3));
        let damping = vec3(maybe(rng, 0.5), maybe(rng, 0.5), maybe(rng, 0.5));
        let composer = composer.screen(rng.screen(0.6)).dead_zone(dead_zone).damping(damping);
        composer.look_ahead(maybe(rng, 0.5)).look_ahead_facing(maybe(rng, 2.0)).lens(rng.lens())
    }
}

/// Zero half of the time.
fn maybe(rng: &mut Rng, most: f32) -> f32 {
    [0.0, rng.range(0.1 * most, most)][rng.below(2)]
}

pub fn configs<R: Subject>(count: usize) -> impl Iterator<Item = R> {
    let mut rng = Rng::new(20);
    (0..count).map(move |_| R::random(&mut rng))
}

fn step<R: Subject>(camera: &mut Camera<R>, dt: f32, target: Vec3) -> Shot {
    camera.step(dt, &R::input(target)).0
}

/// A winding walk near the origin, on a grid fine enough for a warp to be exact.
pub fn walk(frame: usize) -> Vec3 {
    let time = frame as f64 / 60.0;
    let at = |value: f64| ((value * 4096.0).round() / 4096.0) as f32;
    vec3(at(4.0 * time.sin()), at(0.5 * (3.0 * time).sin()), at(3.0 * (1.7 * time).cos()))
}

/// A module of tests that call a generic function for each rig.
macro_rules! for_every_rig {
    ($($test:ident),+ $(,)?) => {
        $(mod $test {
            $crate::rig::for_every_rig!(@each $test: follow Follow, aim Aim, leash Leash, fit Fit, composer Composer);
        })+
    };
    (@each $test:ident: $($name:ident $rig:ident),+) => {
        $(#[test]
        fn $name() {
            super::$test::<viewrig::rig::$rig>();
        })+
    };
}
pub(crate) use for_every_rig;
