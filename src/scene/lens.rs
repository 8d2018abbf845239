//! A lens as a designer describes it.

use super::error::Parsed;
use super::node::Node;
use super::values::radians;
use crate::math::{Vec2, vec2};
use crate::view::{GateFit, Lens};

#[derive(Clone, Copy)]
enum Size {
    /// In degrees.
    Vertical(f32),
    Horizontal(f32),
    /// In millimetres, on a sensor of a given width.
    Focal(f32),
    /// Orthographic, in metres.
    Height(f32),
}

/// Kept apart, so that a camera can replace one of the scene's numbers and inherit the rest.
#[derive(Clone, Copy)]
pub(super) struct Optics {
    size: Size,
    sensor_width: f32,
    aspect: f32,
    near: f32,
    far: f32,
    shift: Vec2,
}

impl Optics {
    pub const DEFAULT: Self = Self {
        size: Size::Vertical(60.0),
        sensor_width: 36.0,
        aspect: 16.0 / 9.0,
        near: 0.1,
        far: 1000.0,
        shift: Vec2::ZERO,
    };

    /// These optics, with what the table replaces.
    pub fn read(self, node: &Node<'_>) -> Parsed<Self> {
        let [vertical, horizontal, focal, height, sensor_width, aspect, near, far, shift] = node
            .keys([
                "field_of_view",
                "horizontal_field_of_view",
                "focal_length",
                "orthographic_height",
                "sensor_width",
                "aspect",
                "near",
                "far",
                "shift",
            ])?;
        let size = match Node::choice([&vertical, &horizontal, &focal, &height])? {
            None => self.size,
            Some(0) => Size::Vertical(vertical.within(None, 0.1, 178.0)?),
            Some(1) => Size::Horizontal(horizontal.within(None, 0.1, 178.0)?),
            Some(2) => Size::Focal(focal.within(None, 1.0, 10_000.0)?),
            Some(_) => Size::Height(height.length_within(None, 0.001, 1e6)?),
        };
        let optics = Self {
            size,
            sensor_width: sensor_width.within(Some(self.sensor_width), 1.0, 1000.0)?,
            aspect: aspect.within(Some(self.aspect), 0.01, 100.0)?,
            near: near.length(Some(self.near))?,
            far: far.length(Some(self.far))?,
            shift: shift.or(self.shift)?,
        };
        optics.lens().checked().map(|_| optics).map_err(|error| node.refuse(error))
    }

    pub fn lens(&self) -> Lens {
        let lens = match self.size {
            Size::Vertical(degrees) => Lens::perspective(radians(degrees), self.aspect),
            Size::Horizontal(degrees) => {
                Lens::perspective_horizontal(radians(degrees), self.aspect)
            }
            Size::Focal(length) => Lens::physical(length, vec2(self.sensor_width, 1.0))
                .fitted(self.aspect, GateFit::Horizontal),
            Size::Height(metres) => Lens::orthographic(metres, self.aspect),
        };
        lens.clipped(self.near, self.far).shifted(self.shift)
    }
}
