//! On any config and input, orbit, lock-on and the effects give a valid shot, the same in a batch
//! as alone, and a state that a snapshot restores. Bounds and collision keep their promises.

#![no_main]

use common::bits;
use viewrig::effect::*;
use viewrig::lane::{F32x4, Record};
use viewrig::rig::{LockOn, LockOnInput, Orbit, OrbitInput, OrbitView};
use viewrig::selftest::kit::FuzzRng;
use viewrig::*;

/// Mostly `usual` or a small number, and at times a limit or any bits, which a config may refuse.
fn number(rng: &mut FuzzRng<'_>, usual: f32) -> f32 {
    const LIMITS: [f32; 10] = [0.0, 1e-9, 1e-6, 1e-3, 1.0, 1.570_796_4, 60.0, 1e3, 3600.0, 1e6];
    match rng.below(64) {
        0..32 => usual,
        32..56 => rng.between(-4.0, 4.0),
        56..61 => rng.pick(LIMITS) * rng.pick([1.0, -1.0]),
        _ => f32::from_bits(rng.word()),
    }
}

fn pair(rng: &mut FuzzRng<'_>, usual: f32) -> Vec2 {
    vec2(number(rng, -usual), number(rng, usual))
}

fn point(rng: &mut FuzzRng<'_>, usual: f32) -> Vec3 {
    vec3(number(rng, usual), number(rng, usual), number(rng, usual))
}

fn range(rng: &mut FuzzRng<'_>, min: f32, max: f32) -> Interval {
    Interval::new(number(rng, min), number(rng, max))
}

fn lens(rng: &mut FuzzRng<'_>) -> Lens {
    let [left, right, bottom, top] = [-1.0, 1.0, -0.5, 0.5].map(|edge| number(rng, edge));
    let lens = Lens::from_tangents(left, right, bottom, top);
    Lens { orthographic: rng.flip(), ..lens.clipped(number(rng, 0.1), number(rng, 1e3)) }
}

fn pose(rng: &mut FuzzRng<'_>) -> Pose {
    let Vec3 { x, y, z } = point(rng, 0.0);
    Pose::new(point(rng, 4.0), Quat::from_yaw_pitch_roll(x, y, z))
}

fn shot(rng: &mut FuzzRng<'_>) -> Shot {
    let mut shot = Shot::new(pose(rng), lens(rng), point(rng, 0.0));
    shot.cut = rng.flip();
    shot
}

type Four<R> = ArrayBatch<R, F32x4, 1>;

/// Steps two cameras, alone and side by side. `promise` sees each accepted step of the first,
/// and the camera before it.
fn run<R: Rig>(
    rng: &mut FuzzRng<'_>,
    config: impl Fn(&mut FuzzRng<'_>) -> R,
    input: impl Fn(&mut FuzzRng<'_>) -> R::Input<f32>,
    event: impl Fn(&mut FuzzRng<'_>, &mut Camera<R>, &mut Four<R>, CameraId),
    promise: impl Fn((&R, &Camera<R>), &R::Input<f32>, &Shot),
) -> Option<()> {
    let mut configs = [config(rng), config(rng)];
    let mut cameras = [Camera::new(&configs[0]).ok()?, Camera::new(&configs[1]).ok()?];
    let mut batch = Four::<R>::empty();
    let [id, _] = configs.each_ref().map(|config| batch.add(config).unwrap());
    let mut saved = vec![0; snapshot::size::<R>(1)];

    for _ in 0..12 {
        let first = &mut cameras[0];
        match rng.below(9) {
            1 => {
                let delta = point(rng, 1.0);
                assert_eq!(first.teleport(delta), batch.teleport(id, delta));
            }
            2 => {
                first.settle();
                batch.settle(id).unwrap();
            }
            3 => {
                let config = config(rng);
                if first.set_config(&config).is_ok() {
                    batch.set_config(id, &config).unwrap();
                    configs[0] = config;
                }
            }
            6 => {
                let on_screen = shot(rng);
                assert_eq!(first.inherit(&on_screen), batch.inherit(id, &on_screen));
            }
            4 | 5 => event(rng, first, &mut batch, id),
            _ => {}
        }
        let (dt, inputs) = (number(rng, 0.02), [input(rng), input(rng)]);
        let (mut shots, mut flags) = ([Shot::default(); 2], [Status::OK; 2]);
        let before = cameras[0].clone();
        batch.step(dt, &inputs, (&mut shots, &mut flags)).unwrap();
        for (slot, camera) in cameras.iter_mut().enumerate() {
            let (shot, status) = camera.step(dt, &inputs[slot]);
            assert_eq!((bits(&shot), status), (bits(&shots[slot]), flags[slot]));
            let mut valid = true;
            shot.cleaned(1e8, &mut valid);
            assert!(valid, "{shot:?}");
            assert!((shot.pose.rotation.dot(shot.pose.rotation) - 1.0).abs() < 1e-5, "{shot:?}");
            assert!(
                !bits(&shot).iter().any(|&word| word > 1 && f32::from_bits(word).is_subnormal())
            );

            let hash = camera.state_hash();
            camera.save(&mut saved).unwrap();
            camera.restore(&saved).unwrap();
            assert_eq!(camera.state_hash(), hash);
        }
        if !flags[0].contains(Status::INPUT_REJECTED) {
            promise((&configs[0], &before), &inputs[0], &shots[0]);
        }
    }
    Some(())
}

/// How much rounding may move a point that is worked out from these, in metres.
fn slack(points: &[Vec3]) -> f32 {
    1e-6 + 2e-6 * points.iter().map(|point| point.length()).sum::<f32>()
}

fn orbit(rng: &mut FuzzRng<'_>) -> Orbit {
    Orbit::default()
        .pivot(point(rng, 1.0))
        .shoulder(pair(rng, 0.3))
        .distance(number(rng, 5.0))
        .distance_limits(range(rng, 0.5, 50.0))
        .start_yaw(number(rng, 0.0))
        .pitch(number(rng, 0.0))
        .yaw_limits(rng.flip().then(|| range(rng, -1.0, 1.0)))
        .pitch_limits(range(rng, -1.0, 1.0))
        .stick_speed(pair(rng, 3.0))
        .mouse_sensitivity(pair(rng, 1.0))
        .damping(number(rng, 0.1))
        .turn_damping(number(rng, 0.1))
        .zoom_damping(number(rng, 0.1))
        .recenter(rng.flip())
        .recenter_delay(number(rng, 0.0))
        .recenter_damping(number(rng, 0.5))
        .take_over_damping(number(rng, 0.3))
        .lens(lens(rng))
        .spring(rng.flip())
        .recenter_on_facing(rng.flip())
}

fn lock_on(rng: &mut FuzzRng<'_>) -> LockOn {
    LockOn::default()
        .hero_screen(pair(rng, 0.3))
        .enemy_screen(pair(rng, -0.2))
        .distance(range(rng, 2.0, 6.0))
        .pitch_limits(range(rng, -1.0, 1.0))
        .turn_speed(number(rng, 10.0))
        .zoom_speed(number(rng, 30.0))
        .close_range(number(rng, 0.5))
        .switch_time(number(rng, 0.1))
        .damping(number(rng, 0.0))
        .lens(lens(rng))
        .turn_acceleration(number(rng, 40.0))
        .spring(rng.flip())
}

fn bounds(rng: &mut FuzzRng<'_>) -> Bounds {
    let (min, max) = (point(rng, -3.0), point(rng, 3.0));
    let volume = match rng.below(4) {
        0 => Volume::Box { min, max },
        1 => Volume::Sphere { center: min, radius: max.x },
        2 => Volume::Level { min, max: vec3(max.x, max.y, min.z) },
        _ => {
            let faces: Vec<_> =
                (0..rng.below(13)).map(|_| Face::new(point(rng, 2.0), point(rng, 1.0))).collect();
            Volume::Convex(Hull::new(min, &faces).unwrap())
        }
    };
    Bounds::default()
        .volume(volume)
        .soft_edge(number(rng, 0.5))
        .keep_aim(rng.flip())
        .zoom_to_fit(rng.flip())
}

fn is_inside(volume: &Volume, eye: Vec3) -> bool {
    match *volume {
        Volume::Box { min: one, max: other } => {
            (eye.max(one.min(other)).min(one.max(other)) - eye).length() <= slack(&[one, other])
        }
        Volume::Sphere { center, radius } => {
            (eye - center).length() <= radius + slack(&[center, eye])
        }
        Volume::Convex(hull) => hull.faces().iter().all(|face| {
            let beyond = (eye - face.point).dot(face.normal.direction_or(Vec3::ZERO));
            beyond <= slack(&[eye, face.point, hull.inside()])
        }),
        _ => true,
    }
}

fn shake(rng: &mut FuzzRng<'_>) -> Shake {
    let shake = Shake::default().seed(rng.word()).scale(number(rng, 1.0));
    shake.translation(point(rng, 0.1)).rotation(point(rng, 0.1)).frequency(number(rng, 1.0))
}

fn impulse(rng: &mut FuzzRng<'_>) -> Impulse {
    let impulse = Impulse::default().position(point(rng, 0.0)).falloff(range(rng, 5.0, 30.0));
    let impulse = impulse.translation(point(rng, 0.1)).rotation(point(rng, 0.1));
    impulse
        .frequency(number(rng, 9.0))
        .attack(number(rng, 0.1))
        .sustain(number(rng, 0.1))
        .decay(number(rng, 0.1))
}

fn collision(rng: &mut FuzzRng<'_>) -> Collision {
    Collision::default()
        .pivot(point(rng, 0.0))
        .hold(number(rng, 0.05))
        .release_damping(number(rng, 0.5))
        .occlusion_time(number(rng, 0.0))
        .min_distance(number(rng, 0.0))
        .shoulder(rng.flip())
        .feelers(rng.flip())
        .slide(number(rng, 0.5))
        .spring(rng.flip())
}

fn collision_input(rng: &mut FuzzRng<'_>) -> CollisionInput {
    if rng.flip() {
        CollisionInput::anchored(
            shot(rng),
            point(rng, 0.0),
            [(); MAX_SWEEPS].map(|()| number(rng, 2.0)),
        )
    } else {
        CollisionInput::new(shot(rng), rng.flip().then(|| number(rng, 2.0)))
    }
}

/// What a spring, a jump and a snap give back, they take again.
fn small_solvers(rng: &mut FuzzRng<'_>) -> Option<()> {
    let (mut sprung, mut jump) = ((Vec3::ZERO, Vec3::ZERO), solve::Jump::default());
    let is_ordinary = |word: u32| word << 1 == 0 || f32::from_bits(word).is_normal();
    for _ in 0..12 {
        let (goals, dt) = ([point(rng, 1.0), point(rng, 1.0)], number(rng, 0.02));
        let (next, status) = solve::spring(sprung, goals[0], goals[1], number(rng, 0.2), dt);
        assert!(status.is_ok() || next == sprung, "{next:?} after {sprung:?}");
        sprung = next;

        let [climbed, most, time] = [0.1, 2.0, 0.3].map(|usual| number(rng, usual));
        jump = solve::correct_jump(jump, climbed, rng.flip(), most, time, dt).0;
        assert!(jump.lift() >= 0.0, "{jump:?}");

        let (pose, size) = (pose(rng), number(rng, 0.1));
        let (snapped, status) = solve::snap_to_pixels(pose, size);
        let moved = (snapped.0.position - pose.position).length();
        assert!(!status.is_ok() || moved <= size + slack(&[pose.position]), "{pose:?}, {size}");
        assert!(snapped.1.x.abs() <= 0.5 && snapped.1.y.abs() <= 0.5, "{snapped:?}");
        let all = (sprung, jump.lift(), snapped);
        assert!(bits(&all).into_iter().all(is_ordinary), "{all:?}");
    }
    Some(())
}

fn check(rng: &mut FuzzRng<'_>) -> Option<()> {
    match rng.below(6) {
        5 => small_solvers(rng),
        0 => run(
            rng,
            orbit,
            |rng| {
                OrbitInput::new(point(rng, 0.0))
                    .stick(pair(rng, 0.0))
                    .mouse(pair(rng, 0.0))
                    .zoom(number(rng, 0.0))
                    .facing(point(rng, 0.0))
            },
            |rng, one, all, id| {
                let (pose, target) = (pose(rng), point(rng, 0.0));
                assert_eq!(one.take_over(pose, target), all.take_over(id, pose, target));
                if rng.flip() {
                    let Vec3 { x: yaw, y: pitch, z: distance } = point(rng, 1.0);
                    let view = OrbitView { yaw, pitch, distance };
                    assert_eq!(one.set_view(view), all.set_view(id, view));
                }
            },
            |_, _, _| {},
        ),
        1 => run(
            rng,
            lock_on,
            |rng| LockOnInput::new(point(rng, 0.0), point(rng, 0.0), rng.flip().into()),
            |_, _, _, _| {},
            |(config, _), input, shot| {
                let away = (shot.pose.position - input.hero).length();
                let beyond = (config.distance.clamp(away) - away).abs();
                assert!(config.damping > 0.0 || beyond <= slack(&[input.hero, shot.pose.position]));
            },
        ),
        2 => run(
            rng,
            bounds,
            shot,
            |_, _, _, _| {},
            |(config, _), _, shot| {
                assert!(is_inside(&config.volume, shot.pose.position), "{config:?} {shot:?}");
            },
        ),
        3 => run(
            rng,
            shake,
            shot,
            |rng, one, all, id| {
                let impulse = impulse(rng);
                assert_eq!(one.add_impulse(&impulse), all.add_impulse(id, &impulse));
            },
            |_, _, _| {},
        ),
        _ => run(
            rng,
            collision,
            collision_input,
            |_, _, _, _| {},
            |(config, before), input, shot| {
                // The eye may stay out if the boom starts in contact, is not what was swept, or
                // may be hidden. The play test holds those to real walls.
                let boom = Camera::new(config).unwrap().sweep(&input.shot);
                let is_boom = !input.anchored && before.sweep(&input.shot) == boom;
                let may_hide = config.occlusion_time > 0.0 || config.min_distance > 0.0;
                if !is_boom || may_hide || input.hit < 1e-6 {
                    return;
                }
                let (eye, target) = (shot.pose.position, shot.target);
                let beyond = (eye - target - config.pivot).length() - input.hit.abs();
                assert!(beyond <= slack(&[eye, target, config.pivot]));
            },
        ),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(&mut FuzzRng::from_bytes(bytes));
});
