//! Under any submissions, reloads and moves, a director's weights sum to 1, its shot is valid, its
//! tree stays bounded, and a snapshot replays bit for bit.

#![no_main]

use viewrig::blend::Blend;
use viewrig::director::{ClearShot, Director, Feed, Frame, HandOver, Settings};
use viewrig::keys::{Clip, Interpolation, Track};
use viewrig::lane::Record;
use viewrig::rig::{Aim, AimEye, Animated, Combat, CombatInput, Drive, Follow};
use viewrig::rig::{Chase, Leash, LockOn, LockOnInput, Orbit, Reference};
use viewrig::select::{PlayerState, Shape, Weight};
use viewrig::selftest::kit::FuzzRng;
use viewrig::view::GateFit;
use viewrig::{Lens, Pose, Quat, Shot, Status, Vec3, vec3};

const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

/// From 0 to 2, and at times a limit or any bits.
fn amount(rng: &mut FuzzRng<'_>) -> f32 {
    match rng.below(256) {
        254 => f32::from_bits(rng.word()),
        255 => rng.pick([1e-9, 1e-4, 3600.0, 1e6, f32::NAN]),
        steps => steps as f32 / 128.0,
    }
}

fn point(rng: &mut FuzzRng<'_>) -> Vec3 {
    (vec3(amount(rng), amount(rng), amount(rng)) - vec3(1.0, 1.0, 1.0)) * 8.0
}

fn blend(rng: &mut FuzzRng<'_>) -> Blend {
    let curve = Blend::hermite(amount(rng), rng.pick([0.0, 1.0, 3.0]), rng.pick([0.0, 1.0, 3.0]));
    curve.inertial(rng.below(3) == 1).hold_size(rng.below(3) == 1)
}

fn settings(rng: &mut FuzzRng<'_>) -> Settings {
    let usual = Settings::default().priority(rng.pick([0, 0, 1, -1])).overlay(rng.below(3) == 1);
    let usual = usual.hand_over(rng.pick([HandOver::Afresh, HandOver::Resume, HandOver::Inherit]));
    let usual = usual.jump_correction(rng.flip()).landing_time(amount(rng));
    let usual = usual.max_jump(rng.flip().then(|| amount(rng)));
    usual.when(PlayerState(rng.pick([0, 0, 1, 2]))).blend_in(blend(rng)).blend_out(blend(rng))
}

fn weight(rng: &mut FuzzRng<'_>) -> Weight {
    let (amount, point) = (amount(rng), point(rng));
    rng.pick([Weight::Alone, Weight::Fixed(amount), Weight::Along(point), Weight::Inward(amount)])
}

fn configure(rng: &mut FuzzRng<'_>, director: &mut Director, name: &str) {
    let (size, aspect, point) = (amount(rng), amount(rng), point(rng));
    let shifted = Lens::from_tangents(size, size + aspect, -1.0, size);
    let lens = rng.pick([
        Lens::default(),
        Lens::perspective(size, aspect),
        Lens::orthographic(size, aspect),
        shifted,
    ]);
    let clip = Clip::default().position(0).aim(rng.pick([1, 1, 1, 2]));
    let _ = match rng.below(9) {
        0 => director.set_config(name, &Follow::default().arm(point).lens(lens)),
        1 => director.set_config(name, &Aim::default().eye(AimEye::Fixed(point)).lens(lens)),
        2 => director.set_config(
            name,
            &Animated::default().clip(clip).drive(Drive::Loop).up(point).lens(lens),
        ),
        3 => director.set_config(name, &Combat::new(clip).lock(size > 1.0).rotate(true).lens(lens)),
        4 => director.set_config(name, &Chase::default().arm(point).widen(size).lens(lens)),
        5 => director.set_config(name, &Orbit::default().pivot(point).lens(lens)),
        6 => director.set_config(name, &Leash::default().distance(size).lens(lens)),
        7 => director.set_config(name, &LockOn::default().damping(size)),
        _ => director.set_config(name, &Combat::default().lens(lens)),
    };
}

/// One call between frames. Bad arguments are refused, which is part of the test.
fn act(rng: &mut FuzzRng<'_>, director: &mut Director) {
    let (name, other) = (rng.pick(NAMES), rng.pick(NAMES));
    match rng.below(28) {
        0..4 => drop(director.submit(name, None)),
        4..8 => drop(director.submit(name, Some(amount(rng)))),
        8 => drop(director.start(name)),
        9 => drop(director.stop(name)),
        10 => drop(director.set_settings(name, settings(rng))),
        11 => drop(director.set_blend(name, other, blend(rng))),
        12 => drop(director.set_ignored(name, &[other])),
        13 => drop(director.set_allowed(name, Some(&[other, rng.pick(NAMES)]))),
        14 => drop(director.remove_camera(name)),
        15 => drop(director.add_camera(name, &Follow::default(), settings(rng))),
        16 => {
            let ball = Shape::Sphere { center: point(rng), radius: amount(rng) * 8.0 };
            drop(director.set_zone(name, ball, &[(name, weight(rng)), (other, weight(rng))]));
        }
        17 => drop(director.remove_zone(name)),
        18 => drop(director.shift_origin(point(rng).limited(1e3))),
        19 => drop(director.teleport(point(rng).limited(1e3))),
        20 => director.settle(),
        22 => drop(director.set_post_value(name, "exposure", &[amount(rng)][..rng.below(2)])),
        21 => drop(director.restart(name)),
        24 | 25 => {
            let times = ClearShot::default().min_shot(amount(rng)).delay(amount(rng) / 8.0);
            let config = times.size(amount(rng)).height(amount(rng)).blend(blend(rng));
            let config = config.avoid_jump_cuts(rng.flip()).avoid_crossing(rng.flip());
            drop(director.set_group(
                rng.pick(["x", "y"]),
                &config,
                &[name, other, rng.pick(NAMES)],
            ));
        }
        26 => drop(director.remove_group(rng.pick(["x", "y"]))),
        27 => drop(director.set_aspect(amount(rng), rng.pick([GateFit::Vertical, GateFit::Fill]))),
        _ => configure(rng, director, name),
    }
}

fn level(nodes: usize) -> Director {
    let mut director = Director::with_nodes(nodes).unwrap();
    for (name, keys) in [("eye", [0.0, 1.0, 4.0, 0.0, 9.0, 0.0]), ("aim", [0.0; 6])] {
        director.set_track(
            name,
            Track::points(Interpolation::Linear, vec![0.0, 1.0], keys.to_vec()).unwrap(),
        );
    }
    for (index, name) in NAMES.iter().enumerate() {
        let arm = Quat::from_yaw_pitch_roll(index as f32, -0.3, 0.0) * vec3(0.0, 0.0, 6.0);
        director.add_camera(name, &Follow::default().arm(arm), Settings::default()).unwrap();
    }
    director
}

fn check(director: &Director, shot: Shot, status: Status) {
    let mut valid = true;
    shot.cleaned(1e8, &mut valid);
    assert!(valid, "{shot:?}");
    shot.words(&mut |word| assert!(word == 1 || !f32::from_bits(word).is_subnormal()));

    let tree = director.tree();
    assert!(tree.nodes().filter(|node| !node.is_overlay()).count() <= tree.capacity());
    assert!(
        tree.nodes().filter(|node| node.is_overlay() && !node.is_held()).count() <= NAMES.len()
    );
    assert!(tree.operations().iter().all(|operation| (0.0..=1.0).contains(&operation.weight)));
    let sum = director.live().map(|camera| camera.weight()).sum::<f32>() + tree.removed_weight();
    let shown = tree.nodes().next().is_some();
    assert!(if shown { (sum - 1.0).abs() < 1e-4 } else { !status.is_ok() }, "{sum} in {tree:?}");

    let eased = director.cameras().map(|camera| camera.eased_weight()).sum::<f32>();
    let mut exposure = [1.0];
    director.blend_post_value("exposure", &mut exposure);
    assert!(eased < 1.0001 && exposure[0].abs() <= 1.01e6, "{eased} gives {exposure:?}");
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rng = &mut FuzzRng::from_bytes(bytes);
    let mut director = level(2 + rng.below(7));
    let mut saved = Vec::new();
    // A longer input plays for longer.
    for _ in 0..bytes.len().div_ceil(32) {
        for _ in 0..rng.below(12) {
            act(rng, &mut director);
        }
        let (hero, state) = (point(rng), PlayerState(rng.below(4) as u32));
        let mut action = CombatInput::new(Pose::new(hero, Quat::IDENTITY), amount(rng));
        action.width = amount(rng);
        let duel = LockOnInput::new(hero, point(rng), 0);
        let feeds = [Feed::all(&action), Feed::all(&duel)];
        let frame = Frame::new(amount(rng) / 16.0, hero).blend_dt(amount(rng) / 16.0);
        let mut frame =
            frame.state(state).airborne(rng.flip()).feeds(&feeds[..rng.pick([2, 2, 1, 0])]);
        let platform = rng.pose();
        let ground = Reference::WORLD.up(point(rng)).up_damping(amount(rng));
        let aboard = ground.platform(platform, rng.below(2) as u32);
        (frame.rotation, frame.reference) =
            (Some(platform.rotation), rng.pick([None, Some(ground), Some(aboard)]));
        let (shot, status) = director.step(&frame);
        check(&director, shot, status);

        if rng.below(4) == 0 {
            saved.resize(director.max_snapshot_size(), 0);
            director.save(&mut saved).unwrap();
            let first = (director.step(&frame), director.state_hash());
            director.restore(&saved).unwrap();
            let again = (director.step(&frame), director.state_hash());
            assert_eq!(first, again);
        }
    }
});
