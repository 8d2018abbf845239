//! A random level of boxes and pillars, and the player who wanders through it.

use std::f32::consts::PI;

use parry3d::math::{Pose, Vector};
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, SharedShape};
use viewrig::effect::Sweep;
use viewrig::lane::Lane;
use viewrig::math::sin_cos;
use viewrig::rig::Reference;
use viewrig::selftest::kit::FuzzRng;
use viewrig::{Quat, Vec2, Vec3, vec2, vec3};

/// How long a play lasts, in seconds, and how far from the middle the hero gets, in metres.
pub const DURATION: f32 = 12.0;
pub const REACH: f32 = 12.0;

/// How long a hop takes, in seconds.
const HOP: f32 = 0.5;
/// The room that the hero's chest keeps round it, in metres.
const BODY: f32 = 0.35;

/// A sum of sines, so that any kink is the camera's own.
#[derive(Clone, Copy, Debug)]
struct Wave([(f32, f32, f32); 2]);

impl Wave {
    fn new(rng: &mut FuzzRng<'_>, size: f32, speed: f32) -> Self {
        let mut part =
            |size: f32, rate: f32| (size, rate * rng.between(0.3, 1.0), rng.between(0.0, 6.3));
        Self([part(size * 0.8, speed / size), part(size * 0.2, 2.5 * speed / size)])
    }

    fn at(&self, time: f32) -> f32 {
        self.0.iter().map(|(size, rate, phase)| size * sin_cos(rate * time + phase).0).sum()
    }
}

#[derive(Debug)]
pub struct World {
    waves: [Wave; 6],
    solids: Vec<(Pose, SharedShape)>,
    /// Whether the cameras get a frame of reference.
    pub afloat: bool,
    pub hops: bool,
}

impl World {
    pub fn new(rng: &mut FuzzRng<'_>) -> Self {
        let sizes =
            [(REACH, 4.0), (REACH, 4.0), (REACH, 1.5), (REACH, 1.5), (1.0, 1.5), (1.0, 1.0)];
        let waves = sizes.map(|(size, speed)| Wave::new(rng, size, speed));
        let floor = (Pose::translation(0.0, -5.0, 0.0), SharedShape::cuboid(60.0, 5.0, 60.0));
        let mut world = Self { waves, solids: vec![floor], afloat: false, hops: false };
        for _ in 0..rng.below(40) {
            let [x, z] = [(); 2].map(|()| rng.between(-16.0, 16.0));
            let [a, b, c] = [(); 3].map(|()| rng.between(0.03, 3.5));
            let (height, shape) = match rng.below(4) {
                0 => (3.0, SharedShape::cylinder(3.0, a * 0.3)),
                1 => (1.9 + b + 0.2, SharedShape::cuboid(a * 2.0, 0.2, c * 2.0)),
                _ => (b, SharedShape::cuboid(a, b, c)),
            };
            let pose = Pose::new(Vector::new(x, height, z), Vector::Y * rng.between(0.0, 3.2));
            let mut path = (0..=DURATION as u32 * 60 + 60).map(|at| world.chest(at as f32 / 60.0));
            if path.all(|at| shape.distance_to_point(&pose, vector(at), true) > BODY) {
                world.solids.push((pose, shape));
            }
        }
        world
    }

    pub fn feet(&self, time: f32) -> Vec3 {
        let rise = if self.is_airborne(time) { sin_cos(time % 3.0 * PI / HOP).0 } else { 0.0 };
        vec3(self.waves[0].at(time), 0.15 * rise * rise, self.waves[1].at(time))
    }

    pub fn is_airborne(&self, time: f32) -> bool {
        self.hops && time % 3.0 < HOP
    }

    pub fn chest(&self, time: f32) -> Vec3 {
        self.feet(time) + Vec3::Y * 1.5
    }

    /// The hero turns to and fro, and sways a little.
    pub fn rotation(&self, time: f32) -> Quat {
        let [yaw, pitch, roll] = [2, 4, 5].map(|wave| self.waves[wave].at(time));
        Quat::from_yaw_pitch_roll(yaw * 0.5, pitch * 0.08, roll * 0.08)
    }

    /// A raft that drifts and turns beneath the hero, with an up that wanders.
    pub fn reference(&self, time: f32) -> Option<Reference> {
        let [x, z, lean, list] = [2, 3, 4, 5].map(|wave| self.waves[wave].at(time));
        let raft =
            viewrig::Pose::new(vec3(x, 0.0, z) * 0.5, Quat::from_axis_angle(Vec3::Y, z * 0.1));
        let up = vec3(lean * 0.08, 1.0, list * 0.08);
        self.afloat.then_some(Reference::WORLD.platform(raft, 1).up(up).up_damping(0.2))
    }

    /// The enemy's chest. It walks through walls.
    pub fn enemy(&self, time: f32) -> Vec3 {
        vec3(self.waves[2].at(time), 1.5, self.waves[3].at(time))
    }

    /// The stick rests for a part of the time, so that recentring has its turn.
    pub fn stick(&self, time: f32) -> Vec2 {
        let eased = |value: f32| {
            let past = value - Lane::clamp(value, -0.4, 0.4);
            2.0 * past * past.abs()
        };
        vec2(eased(self.waves[4].at(time)), eased(self.waves[5].at(time)) * 0.5)
    }

    pub fn cast(&self, sweep: &Sweep) -> Option<f32> {
        let (start, probe) =
            (Pose::from_translation(vector(sweep.origin)), Ball::new(sweep.radius));
        let options = ShapeCastOptions::with_max_time_of_impact(sweep.length);
        let middle = vector(sweep.origin + sweep.direction * (sweep.length * 0.5));
        let near = self.solids.iter().filter(|(pose, shape)| {
            shape.distance_to_point(pose, middle, true) <= sweep.length * 0.5 + sweep.radius
        });
        let hits = near.filter_map(|(pose, shape)| {
            let direction = vector(sweep.direction);
            cast_shapes(&start, direction, &probe, pose, Vector::ZERO, &**shape, options).ok()?
        });
        hits.map(|hit| hit.time_of_impact).min_by(f32::total_cmp)
    }

    /// How far a point is from the nearest solid; 0 inside one.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let each = self.solids.iter().map(|(at, it)| it.distance_to_point(at, vector(point), true));
        each.min_by(f32::total_cmp).unwrap_or(f32::INFINITY)
    }
}

fn vector(point: Vec3) -> Vector {
    Vector::from_array(point.into())
}
