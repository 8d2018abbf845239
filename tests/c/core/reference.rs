//! The runs of rigs.c and solvers.c through the Rust API, which must give the same hashes.

mod parts;

use std::any::Any;

use viewrig::effect::{Bounds, Collision, CollisionInput, Face, Hull, Impulse, Shake, Volume};
use viewrig::keys::{Clip, Interpolation::Linear, Track};
use viewrig::rail::{ArrayRail, Curve};
use viewrig::rig::*;
use viewrig::view::{self, Api, Axes, Depth, GateFit, View};
use viewrig::{Assets, Creature, Interval, Lens, Library, Pose, Quat, Rect, Shot, Sphere, Status};
use viewrig::{Vec2, Vec3, interpolate, lane::Record, selftest, solve, vec2, vec3};

const DT: f32 = 1.0 / 60.0;
const START: Pose = Pose::new(vec3(1.0, 2.0, 9.0), Quat { x: 0.0, y: 0.6, z: 0.0, w: 0.8 });

fn noise(camera: u32, frame: u32, salt: u32) -> f32 {
    let bits = (camera * 7919 + frame * 104_729 + salt * 31 + 1).wrapping_mul(2_654_435_761);
    ((bits ^ bits >> 15).wrapping_mul(2_246_822_519) >> 8) as f32 / 8_388_608.0 - 1.0
}

struct Hash(u64);

impl Hash {
    const FIRST: Self = Self(0xcbf2_9ce4_8422_2325);

    fn mix(&mut self, value: impl Record<f32>) {
        value.words(&mut |word| self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x100_0000_01b3));
    }

    fn take<T: Record<f32>>(&mut self, answer: (T, Status)) -> T {
        self.mix(answer);
        answer.0
    }
}

/// What one camera's config is made from.
struct Seed {
    camera: u32,
    a: f32,
    b: f32,
    lens: Lens,
}

impl Seed {
    fn new(camera: u32) -> Self {
        let (a, b) = (noise(camera, 0, 1), noise(camera, 0, 2) + 1.0);
        let lens = [Lens::perspective(0.5 + b, 1.5), Lens::orthographic(9.0, 1.5)];
        Self { camera, a, b, lens: lens[usize::from(camera % 5 == 4)] }
    }

    fn pick<T: Copy, const N: usize>(&self, choices: [T; N]) -> T {
        choices[self.camera as usize % N]
    }
}

/// What one camera's input in one frame is made from.
struct Moment {
    frame: u32,
    a: f32,
    b: f32,
    hero: Vec3,
    other: Vec3,
    shot: Shot,
}

impl Moment {
    fn new(camera: u32, frame: u32) -> Self {
        let (a, b) = (noise(camera, frame, 3), noise(camera, frame, 4));
        let x = if (camera, frame) == (4, 7) { f32::NAN } else { noise(camera, 0, 5) * 9.0 };
        let hero = vec3(x + a * 0.1, b * 0.2, frame as f32 * -0.1);
        let shot = Shot::new(at(vec3(hero.x, hero.y, hero.z + 6.0)), Lens::default(), hero);
        Self { frame, a, b, hero, other: vec3(hero.x + 3.0, 1.0, hero.z - 4.0), shot }
    }
}

fn at(position: Vec3) -> Pose {
    Pose::new(position, Quat::IDENTITY)
}

fn play<R: Rig + 'static>(
    assets: &dyn Assets,
    config: impl Fn(Seed) -> R,
    input: impl Fn(Moment) -> R::Input<f32>,
) {
    let mut cameras: Vec<_> =
        (0..37).map(|i| Camera::new(&config(Seed::new(i))).unwrap()).collect();
    let (mut hash, step) = (Hash::FIRST, vec3(3.0, -1.0, 2.0));
    for frame in 0..40 {
        match frame {
            5 => {
                let camera: &mut dyn Any = &mut cameras[2];
                if let Some(shake) = camera.downcast_mut::<Camera<Shake>>() {
                    shake.add_impulse(&Impulse::default()).unwrap();
                } else if let Some(orbit) = camera.downcast_mut::<Camera<Orbit>>() {
                    orbit.take_over(at(vec3(1.0, 4.0, 7.0)), step).unwrap();
                }
            }
            7 => {
                let camera: &mut dyn Any = &mut cameras[4];
                if let Some(orbit) = camera.downcast_mut::<Camera<Orbit>>() {
                    orbit.set_view(OrbitView { distance: 3.0, ..orbit.view() }).unwrap();
                }
            }
            8 => {
                let on_screen = cameras[1].shot();
                cameras[6].inherit(&on_screen).unwrap();
            }
            10 => cameras[3].teleport(step).unwrap(),
            12 => cameras[20].set_config(&config(Seed::new(100))).unwrap(),
            15 => cameras[5].settle(),
            20 => cameras.iter_mut().for_each(|camera| camera.shift_origin(step).unwrap()),
            _ => {}
        }
        for (camera, index) in cameras.iter_mut().zip(0..) {
            hash.mix(camera.step_with(assets, DT, &input(Moment::new(index, frame))));
        }
    }
    let hash = cameras.iter().fold(hash.0, |hash, camera| hash ^ camera.state_hash());
    println!("{} {hash:016x}", R::NAME);
}

fn play_rigs() {
    let points = [[-9.0, 5.0, 9.0], [0.0, 6.0, 12.0], [9.0, 5.0, 9.0], [12.0, 4.0, 0.0]];
    let points = points.map(Vec3::from);
    let curve = Curve::nurbs(2, &points).unwrap().with_weights(&[1.0, 2.0, 1.0, 1.0]).unwrap();
    let curve = curve.with_knots(&[0.0, 0.0, 0.0, 0.25, 1.0, 1.0, 1.0]).unwrap();
    let times: &[f32] = &[0.0, 0.5];
    let tracks = [
        Track::points(Linear, times, &[0.0, 2.0, 6.0, 4.0, 3.0, 5.0]),
        Track::points(Linear, times, &[0.0, 1.0, 0.0, 1.0, 1.0, 0.0]),
        Track::numbers(Linear, times, &[1.0, 0.5]),
        Track::rotations(Linear, times, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.6, 0.0, 0.8]),
    ];
    let (rails, tracks) = ([ArrayRail::<16>::bake(&curve).unwrap()], tracks.map(Result::unwrap));
    let assets = &Library::new(&rails, &tracks);
    let clip = Clip::default().position(0).aim(1).field_of_view(2);

    let follow = |s: Seed| {
        let follow = Follow::default().arm(vec3(s.a, 2.0, 5.0)).look_ahead(s.b);
        follow.look_ahead_vertical(s.camera & 2 != 0).lens(s.lens)
    };
    play(assets, follow, |m| m.hero);
    let aim = |s: Seed| {
        let eye = s.pick([Aim::default().eye, AimEye::Fixed(vec3(s.a, 9.0, 30.0))]);
        Aim::default().eye(eye).screen(vec2(s.a * 0.5, 0.1)).lens(s.lens)
    };
    play(assets, aim, |m| m.hero);
    let leash = |s: Seed| Leash::default().start_yaw(s.a).lens(s.lens);
    play(assets, leash, |m| LeashInput::new(m.hero, m.a * 0.1));
    let methods = [FitMethod::Closest, FitMethod::PullBack, FitMethod::Zoom];
    let fit = |s: Seed| Fit::<8>::default().yaw(s.a).method(s.pick(methods)).lens(s.lens);
    play(assets, fit, |m| [Sphere::new(m.hero, 0.5), Sphere::new(m.other, 2.0)].into());
    let limits = [None, Some(Interval::new(-0.01, 0.02))];
    let orbit = |s: Seed| Orbit::default().yaw_limits(s.pick(limits)).shoulder(vec2(s.a, s.b));
    play(assets, orbit, |m| {
        OrbitInput::new(m.hero).stick(vec2(m.a, m.b)).mouse(vec2(m.b, 3.0)).zoom(m.a)
    });
    let lock_on = |s: Seed| LockOn::default().switch_time(s.b);
    play(assets, lock_on, |m| LockOnInput::new(m.hero, m.other, m.frame / 25));
    let dynamic = |s: Seed| {
        Dynamic::<7>::default()
            .dolly(s.pick([Dynamic::<7>::default().dolly, Dolly::Rail(0)]))
            .distance(s.pick([Distance::FrameAll, Distance::BoomRatio(0.5), Distance::Fixed(8.0)]))
            .fixed_pitch(s.pick([Some(-0.5), None, None, None]))
            .jump_correction(true)
            .on_platform(s.camera % 7 == 0)
    };
    play(assets, dynamic, |m| {
        let creature = Creature::new(77, Sphere::new(m.other, 1.0)).weight(2.0).priority(3);
        let input = DynamicInput::new(m.hero).airborne(m.frame & 8 != 0);
        let input = input.platform(at(vec3(0.0, m.a, 0.0)));
        if m.frame < 30 { input.creatures([creature]) } else { input }
    });
    let animated = |s: Seed| {
        let drive = s.pick([Drive::Once, Drive::Loop, Drive::Rail(0)]);
        Animated::default().clip(s.pick([clip, clip.rotation(3)])).drive(drive).speed(s.b + 1.0)
    };
    play(assets, animated, |m| m.hero);
    let combat = |s: Seed| {
        let angle = s.pick([None, Some(clip), Some(clip)]);
        Combat::default().angles([None, angle, None, None]).rotate(s.pick([false, true]))
    };
    play(assets, combat, |m| {
        let mut input = CombatInput::new(at(m.hero), m.frame as f32 * DT).over(m.shot.pose);
        input.width = 3.0;
        input
    });
    let bounds = |s: Seed| {
        let (center, max) = (vec3(s.a, 0.0, 0.0), vec3(2.0, 3.0, 1.0));
        let face = Face::new(vec3(0.0, 0.0, 2.0), vec3(0.0, 1.0, 1.0));
        Bounds::default().volume(s.pick([
            Volume::Box { min: vec3(-3.0, -2.0, -1.0), max },
            Volume::Sphere { center, radius: 4.0 },
            Volume::Convex(Hull::new(center, &[face]).unwrap()),
            Volume::Level { min: vec3(-3.0, -2.0, 1.0), max },
        ]))
    };
    play(assets, bounds, |m| m.shot);
    play(assets, |s| Shake::default().seed(s.camera), |m| m.shot);
    let collision = |s: Seed| Collision::default().hold(s.b * 0.1);
    play(assets, collision, |m| {
        CollisionInput::new(m.shot, (m.frame / 8 % 2 == 1).then_some(3.0 + m.a))
    });
}

fn point_of(index: u32, salt: u32) -> Vec3 {
    vec3(noise(index, 1, salt) * 5.0, noise(index, 2, salt), noise(index, 3, salt) * 5.0)
}

fn play_solvers() {
    let lens = &Lens::perspective_horizontal(1.4, 1.5);
    let (zone, limits) = (Rect::new(vec2(-0.2, -0.1), vec2(0.3, 0.4)), &Default::default());
    let mut hash = Hash::FIRST;
    for i in 0..50 {
        let (point, other) = (point_of(i, 1), point_of(i, 2));
        let screen = vec2(noise(i, 0, 3) * 0.5, 0.2);
        let group =
            &viewrig::Spheres::<2>::from([Sphere::new(point, 1.0), Sphere::new(other, 0.5)]);
        let value = hash.take(solve::damp(START.position, point, 0.3, DT));
        let value = hash.take(solve::damp_moving(value, other, point, 0.3, DT));
        let ((value, velocity), status) = solve::spring((value, other), other, point, 0.3, DT);
        hash.mix((value, status, velocity));
        hash.mix(solve::look_at(START, point));
        hash.mix(solve::rotate_to(START, lens, point, screen));
        hash.mix(solve::rotate_into(START, lens, point, zone));
        let (found, status) = solve::rotate_newton(START, lens, point, screen, 1e-4);
        hash.mix((found.pose, status, found.steps, found.residual));
        let (found, status) = solve::rotate_levenberg_marquardt(START, lens, point, screen, 1e-4);
        hash.mix((found.pose, status));
        hash.mix(solve::translate_to(START, lens, point, screen, 7.0));
        hash.mix(solve::translate_into(START, lens, point, zone));
        hash.mix(solve::leash_position(START, point, 6.0, 2.0));
        hash.mix(solve::leash_angle(START, lens, point, screen, 6.0, -0.3, 0.1));
        let about = hash.take(solve::fit_about(START, lens, group, limits, point));
        hash.mix(solve::fit_closest(START, lens, group, limits));
        let zoomed = hash.take(solve::fit_zoom(START, lens, group, limits));
        hash.mix(interpolate::between(&about, &zoomed, 0.25));
        let players = [point, other + other];
        let (split, status) = solve::split(&about, players, &Default::default());
        hash.mix((split, status));
        let part = view::Viewport::new(i as usize % 3, 3, view::Layout::Stacked).unwrap();
        hash.mix((part.rect(), part.pixels([1281, 720]), part.aspect(1281.0 / 720.0)));
    }
    println!("solvers {:016x}", hash.0);
}

fn play_views() {
    let gates = [GateFit::Horizontal, GateFit::Vertical, GateFit::Fill, GateFit::Overscan];
    let apis = [Api::OpenGl, Api::Direct3D, Api::Metal, Api::Wgpu, Api::Vulkan];
    let depths = [Depth::Finite, Depth::Infinite, Depth::Reversed, Depth::ReversedInfinite];
    let mut hash = Hash::FIRST;
    for i in 0..50 {
        let (seed, point) = (Seed::new(i), point_of(i, 1));
        let lens = Lens::physical(35.0, vec2(36.0, 24.0)).fitted(2.0, seed.pick(gates));
        let lens = lens.jittered(view::jitter(i, 8), [640, 320]);
        hash.mix((lens, lens.fov_x(), lens.fov_y()));

        let axes = seed.pick([Axes::NATIVE, Axes::UNITY, Axes::UNREAL, Axes::BLENDER]);
        let clip = view::ClipSpace::new(seed.pick(apis), depths[i as usize / 5 % 4]).axes(axes);
        let view = View::new(START, lens).unwrap();
        let matrices = [view.view_matrix(clip), view.projection(clip), view.view_projection(clip)];
        hash.mix(matrices.map(|matrix| matrix.columns));
        let found = view.world_to_screen(point);
        hash.mix(found.map_or((Vec2::ZERO, 0.0, false), |it| (it.position, it.depth, true)));
        let ray = view.screen_to_ray(vec2(0.5, -0.25)).unwrap();
        hash.mix((ray.origin, ray.direction));
        hash.mix(view.frustum().planes().map(|plane| (plane.normal, plane.offset)));

        let conversions: [&dyn Fn(Pose) -> Pose; 8] = [
            &|pose| Pose::new(axes.point_to_engine(pose.position), pose.rotation),
            &|pose| Pose::new(axes.point_from_engine(pose.position), pose.rotation),
            &|pose| Pose::new(axes.direction_to_engine(pose.position), pose.rotation),
            &|pose| Pose::new(axes.direction_from_engine(pose.position), pose.rotation),
            &|pose| Pose::new(pose.position, axes.rotation_to_engine(pose.rotation)),
            &|pose| Pose::new(pose.position, axes.rotation_from_engine(pose.rotation)),
            &|pose| axes.pose_to_engine(pose),
            &|pose| axes.pose_from_engine(pose),
        ];
        let mut pose = Pose::new(point, START.rotation);
        for convert in conversions {
            pose = convert(pose);
            hash.mix(pose);
        }
    }
    println!("views {:016x}", hash.0);
}

fn main() {
    println!("golden {:016x}", selftest::run_at::<f32>().unwrap());
    play_rigs();
    play_solvers();
    play_views();
    parts::play().unwrap();
}
