//! A zone as debug shapes.

use super::{Shape, Zone};
use crate::debug::{Kind, Sink, cuboid};
use crate::math::{Vec2, vec3};
use crate::targets::Sphere;
use crate::view::Pose;

impl Zone {
    /// Draws the zone's outline, as an active one while it holds the hero.
    pub fn draw(&self, sink: &mut dyn Sink) {
        let kind = if self.is_occupied() { Kind::ActiveZone } else { Kind::Zone };
        match self.shape() {
            Shape::Box { center, half_size, rotation } => {
                cuboid(sink, kind, Pose::new(center, rotation), half_size);
            }
            Shape::Sphere { center, radius } => sink.sphere(kind, Sphere::new(center, radius)),
            Shape::Prism { corners, heights } => {
                let post = |at: &Vec2| [heights.min, heights.max].map(|y| vec3(at.x, y, at.y));
                let next = corners.iter().cycle().skip(1).map(post);
                for ([foot, top], [next_foot, next_top]) in corners.iter().map(post).zip(next) {
                    sink.line(kind, foot, top);
                    sink.line(kind, foot, next_foot);
                    sink.line(kind, top, next_top);
                }
            }
        }
    }
}
