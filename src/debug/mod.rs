//! Shapes that show what a camera is doing, for the engine to draw.
//!
//! ```
//! use core::fmt::Arguments;
//! use viewrig::debug::{Kind, Sink};
//! use viewrig::rig::{Dynamic, DynamicInput};
//! use viewrig::{Camera, Rect, Sphere, Vec3};
//!
//! struct Printer;
//!
//! impl Sink for Printer {
//!     fn line(&mut self, kind: Kind, from: Vec3, to: Vec3) {
//!         println!("{}: {from:?} to {to:?} in {:?}", kind.name(), kind.color());
//!     }
//!     fn sphere(&mut self, _: Kind, _: Sphere) {}
//!     fn rect(&mut self, _: Kind, _: Rect) {}
//!     fn label(&mut self, _: Kind, _: Option<Vec3>, text: Arguments<'_>) {
//!         println!("{text}");
//!     }
//! }
//!
//! let mut camera = Camera::new(&Dynamic::<7>::default())?;
//! let (_, status) = camera.step(1.0 / 60.0, &DynamicInput::default());
//! camera.draw(&(), &mut Printer);
//! status.draw(&mut Printer);
//! # Ok::<(), viewrig::ConfigError>(())
//! ```

mod kind;
mod outline;

use core::fmt::Arguments;

pub use kind::Kind;
pub(crate) use outline::{arc, cuboid, screen_mark};

use crate::math::{Rect, Vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::targets::Sphere;
use crate::view::Pose;

/// Where shapes go. Positions are in the world. Nothing is allocated on the way here.
pub trait Sink {
    /// A straight line.
    fn line(&mut self, kind: Kind, from: Vec3, to: Vec3);
    /// A sphere. With no radius it marks a point.
    fn sphere(&mut self, kind: Kind, sphere: Sphere);
    /// A rectangle on the camera's screen. With no size it marks a point.
    fn rect(&mut self, kind: Kind, rect: Rect);
    /// Text at a position or, with none, on the next line of a list on the screen.
    fn label(&mut self, kind: Kind, position: Option<Vec3>, text: Arguments<'_>);
}

impl Status {
    /// Draws a label for each flag: a warning for what went wrong, or else an active constraint.
    pub fn draw(self, sink: &mut dyn Sink) {
        for (flag, name) in self.flags() {
            let kind = if flag.has_fault() { Kind::Warning } else { Kind::Constraint };
            sink.label(kind, None, format_args!("{name}"));
        }
    }
}

impl Shot {
    /// Draws the target, and the line from the camera to it.
    pub fn draw(&self, sink: &mut dyn Sink) {
        point(sink, Kind::BoomTarget, self.target);
        sink.line(Kind::Boom, self.pose.position, self.target);
    }
}

/// Lines through each of `points` in turn.
pub(crate) fn polyline(sink: &mut dyn Sink, kind: Kind, mut points: impl Iterator<Item = Vec3>) {
    let Some(first) = points.next() else { return };
    points.fold(first, |from, to| {
        sink.line(kind, from, to);
        to
    });
}

/// A marker at a position.
pub(crate) fn point(sink: &mut dyn Sink, kind: Kind, position: Vec3) {
    sink.sphere(kind, Sphere::new(position, 0.0));
}

/// A sink for shapes that are in the space of a pose.
pub(crate) struct Placed<'a>(pub Pose, pub &'a mut dyn Sink);

impl Sink for Placed<'_> {
    fn line(&mut self, kind: Kind, from: Vec3, to: Vec3) {
        self.1.line(kind, self.0 * from, self.0 * to);
    }

    fn sphere(&mut self, kind: Kind, sphere: Sphere) {
        self.1.sphere(kind, Sphere::new(self.0 * sphere.center, sphere.radius));
    }

    fn rect(&mut self, kind: Kind, rect: Rect) {
        self.1.rect(kind, rect);
    }

    fn label(&mut self, kind: Kind, position: Option<Vec3>, text: Arguments<'_>) {
        self.1.label(kind, position.map(|position| self.0 * position), text);
    }
}

/// A sink that takes its shapes in a game's axes.
#[cfg(any(feature = "director", feature = "capi"))]
pub(crate) struct Converted<'a>(pub crate::convert::Conversion, pub &'a mut dyn Sink);

#[cfg(any(feature = "director", feature = "capi"))]
impl Sink for Converted<'_> {
    fn line(&mut self, kind: Kind, from: Vec3, to: Vec3) {
        self.1.line(kind, self.0.point(from), self.0.point(to));
    }

    fn sphere(&mut self, kind: Kind, sphere: Sphere) {
        self.1.sphere(kind, self.0.value(sphere));
    }

    fn rect(&mut self, kind: Kind, rect: Rect) {
        self.1.rect(kind, rect);
    }

    fn label(&mut self, kind: Kind, position: Option<Vec3>, text: Arguments<'_>) {
        self.1.label(kind, self.0.value(position), text);
    }
}
