//! Rays against a scene's solid scenery.

use viewrig::effect::Sweep;
use viewrig::lane::Lane;
use viewrig::rail::Point;
use viewrig::scene::preview::{Form, Prop};
use viewrig::{Vec3, vec3};

pub struct Walls<'a> {
    scenery: &'a [Prop],
    /// The world point that rays are measured from.
    origin: Point,
}

impl<'a> Walls<'a> {
    pub fn new(scenery: &'a [Prop], origin: Point) -> Self {
        Self { scenery, origin }
    }

    pub fn cast(&self, rays: &[Sweep], blocked: &mut [bool]) {
        let ends =
            rays.iter().flat_map(|ray| [ray.origin, ray.origin + ray.direction * ray.length]);
        let bounds = ends.map(|end| (end, end)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some((min, max)) = bounds else { return };
        for prop in self.scenery.iter().filter(|prop| prop.solid) {
            let center = (Point::from(prop.pose.position) - self.origin).narrowed();
            if (center.max(min).min(max) - center).length() > reach(prop.form) {
                continue;
            }
            let to_local = prop.pose.rotation.inverse();
            for (ray, blocked) in rays.iter().zip(&mut *blocked).filter(|(_, blocked)| !**blocked) {
                let (origin, direction) =
                    (to_local * (ray.origin - center), to_local * ray.direction);
                *blocked =
                    Stretch { origin, direction, from: 0.0, to: ray.length }.meets(prop.form);
            }
        }
    }
}

/// The radius of a sphere round a form.
fn reach(form: Form) -> f32 {
    match form {
        Form::Box { size } => size.length() * 0.5,
        Form::Sphere { radius } => radius,
        Form::Cylinder { radius, height } => radius + height * 0.5,
        _ => 0.0,
    }
}

/// The part of a ray, in a form's own space, that is inside all that it has been cut by.
#[derive(Clone, Copy)]
struct Stretch {
    origin: Vec3,
    direction: Vec3,
    from: f32,
    to: f32,
}

impl Stretch {
    fn meets(self, form: Form) -> bool {
        let inside = match form {
            Form::Box { size } => [Vec3::X, Vec3::Y, Vec3::Z]
                .into_iter()
                .try_fold(self, |stretch, axis| stretch.within(axis, size.dot(axis) * 0.5)),
            Form::Sphere { radius } => self.within(vec3(1.0, 1.0, 1.0), radius),
            Form::Cylinder { radius, height } => self
                .within(vec3(1.0, 0.0, 1.0), radius)
                .and_then(|it| it.within(Vec3::Y, height * 0.5)),
            _ => None,
        };
        inside.is_some()
    }

    /// The part within `radius` of the origin, measured on some axes alone: one makes a slab, two
    /// a tube and three a ball.
    fn within(self, axes: Vec3, radius: f32) -> Option<Self> {
        let (origin, direction) = (self.origin * axes, self.direction * axes);
        let speed_squared = Lane::max(direction.length_squared(), 1e-20_f32);
        let nearest = -origin.dot(direction) / speed_squared;
        let room = radius * radius - (origin + direction * nearest).length_squared();
        let half = (Lane::max(room, 0.0_f32) / speed_squared).sqrt();
        let (from, to) = (Lane::max(self.from, nearest - half), Lane::min(self.to, nearest + half));
        (from < to).then_some(Self { from, to, ..self })
    }
}
