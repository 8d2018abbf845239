//! The orbit, lock-on and chase rigs, a frame of reference, and each effect. Each iteration steps 1,024 cameras.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use viewrig::effect::{Bounds, Collision, CollisionInput, Shake, Volume};
use viewrig::math::sin_cos;
use viewrig::rig::{Chase, ChaseInput, LockOn, LockOnInput, Orbit, OrbitInput, Reference, Riding};
use viewrig::{Lens, Pose, Quat, Rig, Shot, vec2, vec3};

use common::{batch_of_structs, bench, frames, share, singles, target};

/// Registers `name/single` and `name/batch`, on the same configs and inputs.
fn both<R: Rig>(
    criterion: &mut Criterion,
    name: &str,
    config: impl Fn(usize) -> R,
    input: impl Fn(usize, usize) -> R::Input<f32>,
) {
    let frames = frames(input);
    bench(criterion, &format!("{name}/single"), |bencher| singles(bencher, &config, &frames));
    bench(criterion, &format!("{name}/batch"), |bencher| {
        batch_of_structs(bencher, &config, &frames)
    });
}

fn car(camera: usize, frame: usize) -> Pose {
    let sway = frame as f32 * 0.02;
    let rotation = Quat::from_yaw_pitch_roll(share(camera, 4) * 6.0 + sway, sway, -sway);
    Pose::new(target(camera, frame), rotation)
}

/// Every car turns, pitches and banks, with the drift, the bank and the widening on.
fn chase(criterion: &mut Criterion) {
    let config = |camera| Chase::default().drift(0.2 + share(camera, 3) * 0.5).bank(0.3).widen(0.3);
    both(criterion, "chase", config, |camera, frame| ChaseInput::new(car(camera, frame)));
}

/// Every camera is steered, with each kind of damping on.
fn orbit(criterion: &mut Criterion) {
    let config = |camera| {
        let orbit = Orbit::default().distance(3.0 + share(camera, 3) * 4.0);
        orbit.shoulder(vec2(0.5, 0.0)).turn_damping(0.1)
    };
    both(criterion, "orbit", config, |camera, frame| {
        let stick = vec2(share(camera, 4) - 0.5, frame as f32 / 7.0 - 0.5);
        OrbitInput::new(target(camera, frame)).stick(stick)
    });
    // Each is on a platform that turns, with an up that changes.
    both(
        criterion,
        "riding-orbit",
        |camera| Riding(config(camera)),
        |camera, frame| {
            let ground = Reference::WORLD.platform(car(camera, frame), 0).up(target(camera, frame));
            (ground, OrbitInput::new(target(camera, frame + 1)).stick(vec2(0.3, 0.1)))
        },
    );
}

/// Each enemy is 2 to 14 m from its hero, and both move.
fn lock_on(criterion: &mut Criterion) {
    let config = |camera| LockOn::default().hero_screen(vec2(-0.1 - share(camera, 3) * 0.2, -0.2));
    both(criterion, "lock-on", config, |camera, frame| {
        let (sin, cos) = sin_cos(share(camera, 4) * 6.0);
        let way = vec3(sin, 0.0, cos) * (2.0 + share(camera, 5) * 12.0);
        LockOnInput::new(target(camera, frame), target(camera, frame + 1) + way, 0)
    });
}

/// About half of the cameras are at their bounds, and a quarter touch a wall.
fn effects(criterion: &mut Criterion) {
    let shot = |camera, frame| {
        let target = target(camera, frame);
        Shot::new(Pose::new(target + vec3(0.0, 0.0, 6.0), Quat::IDENTITY), Lens::default(), target)
    };
    let volume = Volume::Box { min: vec3(10.0, 0.0, 10.0), max: vec3(85.0, 9.0, 85.0) };
    both(criterion, "bounds", |_| Bounds::default().volume(volume).soft_edge(1.0), shot);
    both(criterion, "shake", |camera| Shake::default().seed(camera as u32), shot);
    both(
        criterion,
        "collision",
        |_| Collision::default(),
        |camera, frame| {
            let touches = share(camera, 3) < 0.25 && frame % 2 == 0;
            CollisionInput::new(shot(camera, frame), touches.then_some(2.0))
        },
    );
    both(
        criterion,
        "collision-feel",
        |_| Collision::default().shoulder(true).feelers(true).slide(0.5),
        |camera, frame| {
            let shot: Shot = shot(camera, frame);
            let hit = if share(camera, 3) < 0.25 { 2.0 } else { f32::INFINITY };
            CollisionInput::anchored(shot, shot.target - vec3(0.5, 0.0, 0.0), [hit; _])
        },
    );
}

criterion_group!(benches, orbit, lock_on, chase, effects);
criterion_main!(benches);
