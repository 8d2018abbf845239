//! A third-person camera in a courtyard, with bounds, shake and collision against `parry3d`.
//!
//! `cargo run --example collision`

use parry3d::math::{Pose, Vector};
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, SharedShape};
use viewrig::effect::{Bounds, Collision, Effects, Impulse, Shake, Sweep, Volume};
use viewrig::rig::{Orbit, OrbitInput};
use viewrig::{Camera, Error, Vec3, vec2, vec3};

/// The game's geometry.
pub struct Courtyard {
    shapes: Vec<(Pose, SharedShape)>,
}

impl Default for Courtyard {
    /// A floor, two walls, a low roof, two pillars, a boulder and a ramp.
    fn default() -> Self {
        let at = Pose::translation;
        let tilted = Pose::new(Vector::new(6.0, 0.5, 6.0), Vector::new(0.0, 0.0, 0.4));
        let shapes = vec![
            (at(0.0, -0.5, 0.0), SharedShape::cuboid(14.0, 0.5, 14.0)),
            (at(0.0, 2.0, -9.0), SharedShape::cuboid(9.0, 2.0, 0.25)),
            (at(-9.0, 2.0, 0.0), SharedShape::cuboid(0.05, 2.0, 9.0)),
            (at(-6.0, 3.0, -6.0), SharedShape::cuboid(3.0, 0.2, 3.0)),
            (at(2.0, 2.5, 0.0), SharedShape::cylinder(2.5, 0.5)),
            (at(-2.0, 2.5, 2.0), SharedShape::capsule_y(2.5, 0.3)),
            (at(7.5, 0.8, -4.0), SharedShape::ball(1.5)),
            (tilted, SharedShape::cuboid(2.0, 0.2, 1.0)),
        ];
        Self { shapes }
    }
}

impl Courtyard {
    /// Answers a sweep: how far the sphere gets, if it hits anything.
    pub fn cast(&self, sweep: &Sweep) -> Option<f32> {
        let start = Pose::from_translation(vector(sweep.origin));
        let (probe, direction) = (Ball::new(sweep.radius), vector(sweep.direction));
        // At unit speed, the time of impact is a distance.
        let options = ShapeCastOptions::with_max_time_of_impact(sweep.length);
        let hits = self.shapes.iter().filter_map(|(pose, shape)| {
            cast_shapes(&start, direction, &probe, pose, Vector::ZERO, &**shape, options).ok()?
        });
        hits.map(|hit| hit.time_of_impact).min_by(f32::total_cmp)
    }

    /// How far a point is from the nearest shape; 0 inside one.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let distances = self.shapes.iter();
        let distances =
            distances.map(|(at, shape)| shape.distance_to_point(at, vector(point), true));
        distances.min_by(f32::total_cmp).unwrap_or(f32::INFINITY)
    }
}

fn vector(point: Vec3) -> Vector {
    Vector::from_array(point.into())
}

fn main() -> Result<(), Error> {
    const DT: f32 = 1.0 / 60.0;

    let courtyard = Courtyard::default();
    let volume = Volume::Box { min: vec3(-9.5, 0.0, -9.5), max: vec3(9.5, 6.0, 9.5) };
    let mut camera = Camera::new(&Orbit::default())?;
    let mut effects = Effects::new()
        .bounds(&Bounds::default().volume(volume).soft_edge(1.0))?
        .shake(&Shake::default())?
        .collision(&Collision::default())?;

    println!("time   boom  clearance  status");
    for frame in 0..900 {
        let time = frame as f32 * DT;
        let (sin, cos) = viewrig::math::sin_cos(time * 0.5);
        let hero = vec3(5.5 * sin, 0.0, 6.5 * cos);
        if frame == 300 {
            effects.add_impulse(&Impulse::default().position(hero))?;
        }

        let (shot, _) = camera.step(DT, &OrbitInput::new(hero).stick(vec2(0.3, 0.0)));
        let (shot, status) = effects.step(DT, &shot, |sweep| courtyard.cast(sweep));

        if frame % 30 == 0 {
            let boom = (shot.pose.position - shot.target).length();
            let clearance = courtyard.clearance(shot.pose.position);
            println!("{time:4.1} {boom:6.2} {clearance:10.2}  {status}");
        }
    }
    Ok(())
}
