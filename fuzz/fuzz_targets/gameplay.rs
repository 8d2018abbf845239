//! On any config and input, orbit, lock-on and the effects give a valid shot, the same in a batch
//! as alone, and a state that a snapshot restores. Bounds and collision keep their promises.

#![no_main]

use viewrig::effect::*;
use viewrig::lane::{F32x4, Record};
use viewrig::rig::{LockOn, LockOnInput, Orbit, OrbitInput};
use viewrig::*;

/// Values from the fuzzer's bytes: mostly ordinary, sometimes at a limit, sometimes any bits.
struct Source<'a>(std::slice::Iter<'a, u8>);

impl Source<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    /// A number, which is `usual` for a byte of zero.
    fn number(&mut self, usual: f32) -> f32 {
        const EDGES: [f32; 10] = [0.0, 1e-9, 1e-6, 1e-3, 1.0, 1.570_796_4, 60.0, 1e3, 3600.0, 1e6];
        match self.byte() {
            0..128 => usual,
            128..224 => f32::from(self.byte() as i8) / 32.0,
            byte @ 224..244 => {
                EDGES[usize::from(byte - 224) / 2] * [1.0, -1.0][usize::from(byte % 2)]
            }
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    fn pair(&mut self, usual: f32) -> Vec2 {
        vec2(self.number(-usual), self.number(usual))
    }

    fn point(&mut self, usual: f32) -> Vec3 {
        vec3(self.number(usual), self.number(usual), self.number(usual))
    }

    fn range(&mut self, min: f32, max: f32) -> Interval {
        Interval::new(self.number(min), self.number(max))
    }

    fn lens(&mut self) -> Lens {
        let [left, right, bottom, top] = [-1.0, 1.0, -0.5, 0.5].map(|edge| self.number(edge));
        let lens = Lens::from_tangents(left, right, bottom, top);
        Lens { orthographic: self.flag(), ..lens.clipped(self.number(0.1), self.number(1e3)) }
    }

    fn pose(&mut self) -> Pose {
        let Vec3 { x, y, z } = self.point(0.0);
        Pose::new(self.point(4.0), Quat::from_yaw_pitch_roll(x, y, z))
    }

    fn shot(&mut self) -> Shot {
        let mut shot = Shot::new(self.pose(), self.lens(), self.point(0.0));
        shot.cut = self.flag();
        shot
    }
}

type Four<R> = ArrayBatch<R, F32x4, 1>;

fn words(shot: &Shot) -> Vec<u32> {
    let mut words = Vec::new();
    shot.words(&mut |word| words.push(word));
    words
}

/// Steps two cameras, alone and side by side. `promise` sees each accepted step of the first.
fn run<R: Rig>(
    source: &mut Source,
    config: impl Fn(&mut Source) -> R,
    input: impl Fn(&mut Source) -> R::Input<f32>,
    event: impl Fn(&mut Source, &mut Camera<R>, &mut Four<R>, CameraId),
    promise: impl Fn(&R, &R::Input<f32>, &Shot),
) -> Option<()> {
    let mut configs = [config(source), config(source)];
    let mut cameras = [Camera::new(&configs[0]).ok()?, Camera::new(&configs[1]).ok()?];
    let mut batch = Four::<R>::empty();
    let [id, _] = configs.each_ref().map(|config| batch.add(config).unwrap());
    let mut saved = vec![0; snapshot::size::<R>(1)];

    for _ in 0..12 {
        let first = &mut cameras[0];
        match source.byte() % 8 {
            1 => {
                let delta = source.point(1.0);
                assert_eq!(first.teleport(delta), batch.teleport(id, delta));
            }
            2 => {
                first.settle();
                batch.settle(id).unwrap();
            }
            3 => {
                let config = config(source);
                if first.set_config(&config).is_ok() {
                    batch.set_config(id, &config).unwrap();
                    configs[0] = config;
                }
            }
            4 | 5 => event(source, first, &mut batch, id),
            _ => {}
        }
        let (dt, inputs) = (source.number(0.02), [input(source), input(source)]);
        let (mut shots, mut flags) = ([Shot::default(); 2], [Status::OK; 2]);
        batch.step(dt, &inputs, (&mut shots, &mut flags)).unwrap();
        for (slot, camera) in cameras.iter_mut().enumerate() {
            let (shot, status) = camera.step(dt, &inputs[slot]);
            assert_eq!((words(&shot), status), (words(&shots[slot]), flags[slot]));
            let mut valid = true;
            shot.cleaned(1e8, &mut valid);
            assert!(valid, "{shot:?}");
            assert!((shot.pose.rotation.dot(shot.pose.rotation) - 1.0).abs() < 1e-5, "{shot:?}");
            assert!(
                !words(&shot).iter().any(|&word| word > 1 && f32::from_bits(word).is_subnormal())
            );

            let hash = camera.state_hash();
            camera.save(&mut saved).unwrap();
            camera.restore(&saved).unwrap();
            assert_eq!(camera.state_hash(), hash);
        }
        if !flags[0].contains(Status::INPUT_REJECTED) {
            promise(&configs[0], &inputs[0], &shots[0]);
        }
    }
    Some(())
}

/// How much rounding may move a point that is worked out from these, in metres.
fn slack(points: &[Vec3]) -> f32 {
    1e-6 + 2e-6 * points.iter().map(|point| point.length()).sum::<f32>()
}

fn orbit(s: &mut Source) -> Orbit {
    Orbit::default()
        .pivot(s.point(1.0))
        .shoulder(s.pair(0.3))
        .distance(s.number(5.0))
        .distance_limits(s.range(0.5, 50.0))
        .start_yaw(s.number(0.0))
        .pitch(s.number(0.0))
        .yaw_limits(s.flag().then(|| s.range(-1.0, 1.0)))
        .pitch_limits(s.range(-1.0, 1.0))
        .stick_speed(s.pair(3.0))
        .mouse_sensitivity(s.pair(1.0))
        .damping(s.number(0.1))
        .turn_damping(s.number(0.1))
        .zoom_damping(s.number(0.1))
        .recenter(s.flag())
        .recenter_delay(s.number(0.0))
        .recenter_damping(s.number(0.5))
        .take_over_damping(s.number(0.3))
        .lens(s.lens())
}

fn lock_on(s: &mut Source) -> LockOn {
    LockOn::default()
        .hero_screen(s.pair(0.3))
        .enemy_screen(s.pair(-0.2))
        .distance(s.range(2.0, 6.0))
        .pitch_limits(s.range(-1.0, 1.0))
        .turn_speed(s.number(10.0))
        .zoom_speed(s.number(30.0))
        .close_range(s.number(0.5))
        .switch_time(s.number(0.1))
        .damping(s.number(0.0))
        .lens(s.lens())
}

fn bounds(s: &mut Source) -> Bounds {
    let (min, max) = (s.point(-3.0), s.point(3.0));
    let volume = match s.byte() % 4 {
        0 => Volume::Box { min, max },
        1 => Volume::Sphere { center: min, radius: max.x },
        2 => Volume::Level { min, max: vec3(max.x, max.y, min.z) },
        _ => {
            let faces: Vec<_> =
                (0..s.byte() % 13).map(|_| Face::new(s.point(2.0), s.point(1.0))).collect();
            Volume::Convex(Hull::new(min, &faces).unwrap())
        }
    };
    Bounds::default()
        .volume(volume)
        .soft_edge(s.number(0.5))
        .keep_aim(s.flag())
        .zoom_to_fit(s.flag())
}

fn is_inside(volume: &Volume, eye: Vec3) -> bool {
    match *volume {
        Volume::Box { min, max } => (eye.max(min).min(max) - eye).length() <= slack(&[min, max]),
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

fn shake(s: &mut Source) -> Shake {
    let shake = Shake::default().seed(s.byte().into()).scale(s.number(1.0));
    shake.translation(s.point(0.1)).rotation(s.point(0.1)).frequency(s.number(1.0))
}

fn impulse(s: &mut Source) -> Impulse {
    let impulse = Impulse::default().position(s.point(0.0)).falloff(s.range(5.0, 30.0));
    let impulse = impulse.translation(s.point(0.1)).rotation(s.point(0.1));
    impulse
        .frequency(s.number(9.0))
        .attack(s.number(0.1))
        .sustain(s.number(0.1))
        .decay(s.number(0.1))
}

fn collision(s: &mut Source) -> Collision {
    Collision::default().pivot(s.point(0.0)).hold(s.number(0.05)).release_damping(s.number(0.5))
}

fn check(s: &mut Source) -> Option<()> {
    match s.byte() % 5 {
        0 => run(
            s,
            orbit,
            |s| {
                OrbitInput::new(s.point(0.0))
                    .stick(s.pair(0.0))
                    .mouse(s.pair(0.0))
                    .zoom(s.number(0.0))
            },
            |s, one, all, id| {
                let (pose, target) = (s.pose(), s.point(0.0));
                assert_eq!(one.take_over(pose, target), all.take_over(id, pose, target));
            },
            |_, _, _| {},
        ),
        1 => run(
            s,
            lock_on,
            |s| LockOnInput::new(s.point(0.0), s.point(0.0), s.flag().into()),
            |_, _, _, _| {},
            |config, input, shot| {
                let away = (shot.pose.position - input.hero).length();
                let beyond = (config.distance.clamp(away) - away).abs();
                assert!(config.damping > 0.0 || beyond <= slack(&[input.hero, shot.pose.position]));
            },
        ),
        2 => run(
            s,
            bounds,
            |s| s.shot(),
            |_, _, _, _| {},
            |config, _, shot| {
                assert!(is_inside(&config.volume, shot.pose.position), "{config:?} {shot:?}");
            },
        ),
        3 => run(
            s,
            shake,
            |s| s.shot(),
            |s, one, all, id| {
                let impulse = impulse(s);
                assert_eq!(one.add_impulse(&impulse), all.add_impulse(id, &impulse));
            },
            |_, _, _| {},
        ),
        _ => run(
            s,
            collision,
            |s| CollisionInput::new(s.shot(), s.flag().then(|| s.number(2.0))),
            |_, _, _, _| {},
            |config, input, shot| {
                let (eye, target) = (shot.pose.position, shot.target);
                let beyond = (eye - target - config.pivot).length() - input.hit.abs();
                assert!(beyond <= slack(&[eye, target, config.pivot]));
            },
        ),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(&mut Source(bytes.iter()));
});
