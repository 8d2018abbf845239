//! One frame of a level with three cameras blending, beside 20 of `dolly`'s follow rigs. Then the
//! animated and combat rigs, for which each iteration steps 1,024 cameras.

mod common;

use std::hint::black_box;

use criterion::{Bencher, Criterion, criterion_group, criterion_main};
use viewrig::blend::Blend;
use viewrig::director::{ClearShot, Director, Feed, Frame, Settings};
use viewrig::effect::{Collision, Effects};
use viewrig::keys::{Clip, Interpolation, Track};
use viewrig::rig::{Animated, Combat, CombatInput, Dolly, Drive, Dynamic, DynamicInput, Follow};
use viewrig::{Camera, Pose, Quat, Rig, Vec3, vec3};
use viewrig_common::level;

use common::{CAMERAS, DT, batch_of, bench, cycle, dolly, frames, one_at_a_time, share, target};

/// The hero runs round a small loop in room 4.
fn heroes() -> Vec<Vec3> {
    (0..8).map(|frame| target(0, frame) - target(0, 0) + vec3(45.0, 1.5, 0.0)).collect()
}

/// Times the level while rooms 3, 4 and 5 blend: a follow rig, a clip on a drive rail and an aim.
fn three_blending(bencher: &mut Bencher<'_>, mut director: Director) {
    let inputs: Vec<(Vec3, DynamicInput<7>)> =
        heroes().into_iter().map(|hero| (hero, DynamicInput::new(hero))).collect();
    let step = |director: &mut Director, (hero, input): &(Vec3, DynamicInput<7>), blend_dt: f32| {
        director.step(&Frame::new(DT, *hero).blend_dt(blend_dt).feeds(&[Feed::all(input)]))
    };
    step(&mut director, &inputs[0], 0.2);
    for room in ["room3", "room5"] {
        director.start(room).expect("the room exists");
        step(&mut director, &inputs[0], 0.2);
    }
    // The blends' clock stands still, so that they never end. A frame does the same work.
    cycle(bencher, &inputs, |input| _ = black_box(step(&mut director, input, black_box(0.0))));
    assert_eq!(director.live().filter(|camera| camera.weight() > 0.05).count(), 3);
}

fn level_of_dynamic_cameras() -> Director {
    let mut director = level::level(50);
    for room in 3..=5 {
        let config: Dynamic =
            Dynamic::default().dolly(Dolly::Fixed(vec3(room as f32 * 10.0 + 5.0, 5.0, 12.0)));
        director.set_config(&format!("room{room}"), &config).expect("the config is valid");
    }
    director
}

/// Times an inertialised blend between two follow rigs, with collision that has all its feel.
fn inertia_among_walls(bencher: &mut Bencher<'_>) {
    let blend = Blend::ease(1.0).inertial(true).hold_size(true);
    let walls = Collision::default().shoulder(true).feelers(true).slide(0.5);
    let mut director = Director::new();
    director.set_effects(&Effects::new().collision(&walls).expect("the config is valid"));
    let step = |director: &mut Director, hero: Vec3, blend_dt: f32| {
        director.step_swept(&Frame::new(DT, hero).blend_dt(blend_dt), |_| black_box(Some(3.0)))
    };
    for (name, arm) in [("far", vec3(0.0, 2.0, 6.0)), ("side", vec3(5.0, 1.0, 0.0))] {
        let (config, settings) = (Follow::default().arm(arm), Settings::default().blend_in(blend));
        director.add_camera(name, &config, settings).expect("the config is valid");
        director.start(name).expect("the camera exists");
        (0..3).for_each(|_| _ = step(&mut director, heroes()[0], 0.1));
    }
    cycle(bencher, &heroes(), |&hero| _ = black_box(step(&mut director, hero, black_box(0.0))));
    assert!(director.tree().is_blending());
}

/// Times a group of eight follow rigs, of which one is shown and one more is scored on each frame.
fn clear_shot(bencher: &mut Bencher<'_>) {
    let mut director = Director::new();
    let cameras: [_; 8] = std::array::from_fn(|index| {
        let arm = Quat::from_yaw_pitch_roll(index as f32 * 0.8, -0.3, 0.0) * vec3(0.0, 0.0, 6.0);
        let config = Follow::default().arm(arm);
        director.add_camera(&index.to_string(), &config, Settings::default()).expect("it is valid")
    });
    director.set_group("all", &ClearShot::default(), &cameras).expect("the group is valid");
    director.start(cameras[0]).expect("the camera exists");
    cycle(bencher, &heroes(), |&hero| {
        black_box(director.step_swept(&Frame::new(DT, hero), |_| black_box(None)));
    });
}

fn twenty_dollies(bencher: &mut Bencher<'_>) {
    let mut rigs: Vec<_> = (0..20).map(dolly::rig).collect();
    cycle(bencher, &heroes(), |&hero| {
        let hero = mint::Point3::from(<[f32; 3]>::from(hero));
        rigs.iter_mut().for_each(|rig| _ = black_box(dolly::step(rig, black_box(DT), &hero)));
    });
}

fn director(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("director");
    group.bench_function("20-dolly-rigs", twenty_dollies);
    group.bench_function("50-cameras", |bencher| three_blending(bencher, level::level(50)));
    group.bench_function("50-cameras-dynamic", |bencher| {
        three_blending(bencher, level_of_dynamic_cameras())
    });
    group.bench_function("inertia-among-walls", inertia_among_walls);
    group.bench_function("clear-shot", clear_shot);
    group.bench_function("500-cameras", |bencher| three_blending(bencher, level::level(500)));
}

/// Position, rotation, field of view and aim, with 32 keys each over 8 s.
fn tracks() -> [Track<Vec<f32>>; 4] {
    let times = || (0..32).map(|key| key as f32 / 4.0).collect::<Vec<_>>();
    let point = |key: usize| [share(key, 1), 1.0 + share(key, 2), 3.0 + share(key, 3)];
    let turn = |key: usize| <[f32; 4]>::from(Quat::from_yaw_pitch_roll(share(key, 4), -0.2, 0.0));
    [
        Track::points(Interpolation::Cubic, times(), (0..96).flat_map(point).collect()),
        Track::rotations(Interpolation::Linear, times(), (0..32).flat_map(turn).collect()),
        Track::numbers(
            Interpolation::Linear,
            times(),
            (0..32).map(|key| 0.8 + share(key, 5) * 0.2).collect(),
        ),
        Track::points(
            Interpolation::Linear,
            times(),
            (0..32).flat_map(|key| [0.0, share(key, 6), 0.0]).collect(),
        ),
    ]
    .map(|track| track.expect("the keys are valid"))
}

fn single_and_batch<R: Rig>(
    criterion: &mut Criterion,
    config: impl Fn(usize) -> R + Copy,
    inputs: &[Vec<R::Input<f32>>],
) {
    let tracks = tracks();
    bench(criterion, &format!("{}/single", R::NAME), |bencher| {
        let camera = |index| Camera::new(&config(index)).expect("the config is valid");
        one_at_a_time(bencher, camera, inputs, |camera, dt, input| {
            camera.step_with(&tracks, dt, input).0.pose
        });
    });
    bench(criterion, &format!("{}/batch", R::NAME), |bencher| {
        let (mut batch, mut poses) = (batch_of(config), vec![Pose::IDENTITY; CAMERAS]);
        cycle(bencher, inputs, |inputs| {
            let status = batch.step_with(&tracks, black_box(DT), inputs, poses.as_mut_slice());
            assert!(status.is_ok_and(|status| status.is_ok()));
            black_box(&mut poses);
        });
    });
}

fn rigs(criterion: &mut Criterion) {
    let clip = Clip::default().position(0).rotation(1).field_of_view(2).aim(3);
    let animated =
        |camera| Animated::default().clip(clip).drive(Drive::Loop).speed(0.5 + share(camera, 7));
    single_and_batch(criterion, animated, &frames(target));

    let actions = frames(|camera, frame| {
        let synch = Pose::new(target(camera, frame), Quat::IDENTITY);
        let under = Pose::new(target(camera, 0) + vec3(2.0, 4.0, 9.0), Quat::IDENTITY);
        CombatInput::new(synch, share(camera, 8) * 7.0 + frame as f32 * DT).over(under)
    });
    single_and_batch(criterion, |_| Combat::new(clip).lock(true).rotate(true), &actions);
}

criterion_group!(benches, director, rigs);
criterion_main!(benches);
