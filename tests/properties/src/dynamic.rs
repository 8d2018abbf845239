//! A dynamic camera shows its top priority, and does not go to and fro on a still input.

use common::widen;
use viewrig::rig::{Dynamic, DynamicInput, Targeting};
use viewrig::selftest::kit::{FuzzRng, Hero, Seeded};
use viewrig::{Assets, Camera, Quat, Shot, Sphere, Status, Vec3};

use super::fit::assert_inside;
use super::oracle::slack;
use super::{assert_sound_shot, bits};

pub fn check(rng: &mut FuzzRng<'_>) {
    // Long time constants would only make the wait for rest longer.
    let config = <Dynamic>::config(rng).fade_time(0.3).landing_time(0.3).creature_damping(0.2);
    let config = config.dolly_damping(0.2).distance_damping(0.2);
    let Ok(mut camera) = Camera::new(&config) else { return };
    <Dynamic>::with_assets(&mut |assets| {
        let (mut hero, mut input, mut settled) = (Hero::new(rng), DynamicInput::default(), false);
        for _ in 0..4 {
            let feet = hero.advance(rng);
            input = <Dynamic>::input(rng, feet);
            let (shot, status) = camera.step_with(assets, rng.dt(), &input);
            assert_sound_shot(&shot, &(config, input));
            if !status.intersects(Status::INPUT_REJECTED | Status::ASSET_MISSING) {
                assert_promise(&config, &input, (shot, status), !settled);
                settled = true;
            }
        }
        assert_rests(&mut camera, assets, &input, &config);
    });
}

/// Creatures are promised where they really are only when they have settled at full influence.
fn assert_promise(
    config: &Dynamic,
    input: &DynamicInput<7>,
    output: (Shot, Status),
    settling: bool,
) {
    let (shot, status) = output;
    let ground = if config.on_platform { input.platform.rotation } else { Quat::IDENTITY };
    let hero = input.feet + ground * Vec3::Y * config.hero_height;
    let mut promised = vec![Sphere::new(hero, config.hero_radius)];
    for creature in input.creatures.as_slice().iter().filter(|_| settling) {
        // The seeded priority follows from the id.
        let is_top = creature.id % 4 >= config.hero_priority;
        if is_top && (creature.sphere.center - hero).length() < config.falloff.min * 0.99 - 1e-5 {
            promised.push(creature.sphere);
        }
    }
    if config.targeting == Targeting::Average {
        promised = vec![Sphere::new(shot.target, config.hero_radius)];
    }
    if !status.contains(Status::UNREACHABLE) {
        // A platform's space and the lag of a jump are rounded as well as the world.
        let elsewhere = widen(input.platform.position).length() * f64::from(config.on_platform)
            + f64::from(config.hero_radius);
        let screen = viewrig::Rect::centered(1.0, 1.0);
        assert_inside(&shot, &promised, screen, elsewhere * 2e-6, &(output, config, input));
    }
}

/// A camera that still travels goes one way. One that flickers or spins gets nowhere.
fn assert_rests(
    camera: &mut Camera<Dynamic>,
    assets: &dyn Assets,
    input: &DynamicInput<7>,
    config: &Dynamic,
) {
    let mut step = || camera.step_with(assets, 0.1, input).0;
    let mut last = step();
    for _ in 0..40 {
        let shots: [Shot; 24] = std::array::from_fn(|_| step());
        if shots.iter().all(|shot| bits(shot) == bits(&last)) {
            return;
        }
        let ahead = |shot: &Shot| shot.pose * (Vec3::Z * -1.0);
        let steady = |place: &dyn Fn(&Shot) -> Vec3| {
            let between = |a: &Shot, b: &Shot| widen(place(a)).distance(widen(place(b)));
            let path: f64 = shots.windows(2).map(|pair| between(&pair[0], &pair[1])).sum();
            // The eye is placed from the target, which a jump of kilometres leaves far below the feet.
            let [feet, target] =
                [input.feet, last.target].map(|it| slack(&last.pose, &last.lens, it));
            let noise = feet.max(target) + 1e-4;
            path <= between(&shots[0], &shots[23]) * 1.5 + noise * 24.0
        };
        if steady(&|shot| shot.pose.position) && steady(&ahead) {
            return;
        }
        last = shots[23];
    }
    panic!(
        "{:?} goes to and fro, for {config:?} and {input:?}",
        [step().pose, step().pose, step().pose]
    );
}
