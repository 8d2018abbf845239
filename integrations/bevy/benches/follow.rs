//! What each of 1,024 follow cameras adds to a frame of a Bevy app: through the plugin, and through
//! the system that a game would write in glam.

use std::time::{Duration, Instant};

use bevy_app::{App, PostUpdate, Update};
use bevy_camera::{Camera, Camera3d};
use bevy_ecs::prelude::*;
use bevy_math::{Vec3, ops};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use bevy_viewrig::{CameraRig, Follows, ToViewrig, ViewrigPlugin};
use bevy_window::{PrimaryWindow, Window};
use viewrig::rig::Follow;

const CAMERAS: usize = 1024;
const FRAMES: u32 = 10;

/// Its velocity.
#[derive(Component)]
struct Walker(Vec3);

#[derive(Component)]
struct PlainFollow {
    target: Entity,
    arm: Vec3,
    /// The reciprocal of the time constant.
    rate: f32,
}

fn walk(time: Res<Time>, mut walkers: Query<(&Walker, &mut Transform)>) {
    let step = time.delta_secs() * ops::cos(time.elapsed_secs() * 0.5);
    walkers.iter_mut().for_each(|(walker, mut at)| at.translation += walker.0 * step);
}

fn follow_plainly(
    time: Res<Time>,
    targets: Query<&Transform, Without<PlainFollow>>,
    mut cameras: Query<(&PlainFollow, &mut Transform)>,
) {
    let dt = time.delta_secs();
    cameras.iter_mut().for_each(|(follow, mut camera)| {
        let Ok(target) = targets.get(follow.target) else { return };
        let share = 1.0 - ops::exp(-follow.rate * dt);
        camera.translation = camera.translation.lerp(target.translation + follow.arm, share);
        camera.look_at(target.translation, Vec3::Y);
    });
}

/// An app with the walkers and their cameras, which `drive` gives a target, an arm and a damping.
fn app<B: Bundle>(drive: impl Fn(Entity, Vec3, f32) -> B) -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin).add_systems(Update, walk);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let world = app.world_mut();
    world.spawn((Window::default(), PrimaryWindow));
    for index in 0..CAMERAS {
        let (sin, cos) = ops::sin_cos(index as f32);
        let walker =
            world.spawn((Walker(Vec3::new(sin, 0.0, cos) * 1.5), Transform::default())).id();
        let (arm, damping) = (Vec3::new(sin, 2.0, 6.0 + cos), 0.2 + 0.1 * sin);
        world.spawn((
            Camera3d::default(),
            Transform::from_translation(arm),
            drive(walker, arm, damping),
        ));
    }
    app
}

fn cameras(app: &mut App) -> Vec<Transform> {
    let world = app.world_mut();
    world.query_filtered::<&Transform, With<Camera>>().iter(world).copied().collect()
}

fn main() {
    let idle = app(|_, _, _| ());
    let mut plain = app(|target, arm, damping| PlainFollow { target, arm, rate: damping.recip() });
    plain.add_systems(PostUpdate, follow_plainly);
    let mut plugin = app(|target, arm, damping| {
        let config = Follow::default().arm(arm.to_viewrig()).damping(damping);
        (CameraRig::new(config), Follows::new(target))
    });
    plugin.add_plugins(ViewrigPlugin);

    // `cargo test` only checks that the two agree.
    let is_timed = std::env::args().any(|argument| argument == "--bench");

    // They take turns, and the best round counts, so that other work on the machine does not.
    let (mut apps, mut best) = ([idle, plain, plugin], [Duration::MAX; 3]);
    for _ in 0..if is_timed { 2000 } else { 1 } {
        for (app, best) in apps.iter_mut().zip(&mut best) {
            let started = Instant::now();
            (0..FRAMES).for_each(|_| app.update());
            *best = started.elapsed().min(*best);
        }
    }

    let [_, plain, plugin] = apps.each_mut().map(cameras);
    assert_eq!((plain.len(), plugin.len()), (CAMERAS, CAMERAS));
    for (a, b) in plain.iter().zip(&plugin) {
        let is_near = a.translation.distance(b.translation) < 0.03;
        assert!(is_near && a.rotation.angle_between(b.rotation) < 0.01, "{a:?} is not {b:?}");
    }

    if !is_timed {
        return;
    }
    let [idle, plain, plugin] = best.map(|time| time.as_secs_f64() * 1e9 / f64::from(FRAMES));
    println!("A frame with no camera driven: {:.1} µs", idle / 1e3);
    for (name, frame) in [("A plain system in glam", plain), ("bevy_viewrig", plugin)] {
        println!("{name}: {:.1} ns for each camera", (frame - idle) / CAMERAS as f64);
    }
}
