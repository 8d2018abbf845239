//! Simple solids, to look at and to collide with.

use alloc::string::String;
use alloc::vec::Vec;

use super::color;
use crate::math::{Quat, Vec3, vec2, vec3};
use crate::scene::error::Parsed;
use crate::scene::node::Node;
use crate::scene::shapes::{ball, turned_box};
use crate::select::Shape;
use crate::view::Pose;

const MAX_PROPS: usize = 1024;

/// The shape of a piece of scenery about its centre, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A box.
    Box {
        /// Its width, height and depth.
        size: Vec3,
    },
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A cylinder about its own Y.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its height.
        height: f32,
    },
}

/// A piece of scenery in the preview.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Its label, which may be empty.
    pub name: String,
    /// Its shape.
    pub form: Form,
    /// Where its centre is, and how it is turned.
    pub pose: Pose,
    /// Its red, green and blue, if the scene gives them.
    pub color: Option<[u8; 3]>,
    /// Whether the camera collides with it.
    pub solid: bool,
}

impl Prop {
    /// How far a point is from it, in metres; negative inside.
    pub(in crate::scene) fn distance(&self, point: Vec3) -> f32 {
        let local = self.pose.rotation.inverse() * (point - self.pose.position);
        let from_box = |half: Vec3, point: Vec3| -Shape::between(-half, half).depth(point);
        match self.form {
            Form::Box { size } => from_box(size * 0.5, local),
            Form::Sphere { radius } => local.length() - radius,
            Form::Cylinder { radius, height } => {
                let out = vec2(local.x, local.z).length();
                from_box(vec3(radius, height * 0.5, radius), vec3(out, local.y, 0.0))
            }
        }
    }
}

pub(super) fn read(list: &Node<'_>) -> Parsed<Vec<Prop>> {
    list.one_or_more(MAX_PROPS)?.iter().map(prop).collect()
}

fn prop(node: &Node<'_>) -> Parsed<Prop> {
    let [name, cuboid, sphere, cylinder, paint, solid] =
        node.keys(["name", "box", "sphere", "cylinder", "color", "solid"])?;
    let (form, pose) = match Node::choice([&cuboid, &sphere, &cylinder])? {
        None => return Err(node.error("needs one of `box`, `sphere` or `cylinder`")),
        Some(0) => turned_box(&cuboid).map(|(pose, size)| (Form::Box { size }, pose))?,
        Some(1) => {
            let (center, radius) = ball(&sphere)?;
            (Form::Sphere { radius }, Pose::new(center, Quat::IDENTITY))
        }
        Some(_) => {
            let [base, radius, height, rotation] =
                cylinder.keys(["base", "radius", "height", "rotation"])?;
            let (radius, height) =
                (radius.length_within(None, 0.001, 1e6)?, height.length_within(None, 0.001, 1e6)?);
            let base = Pose::new(base.get()?, rotation.or(Quat::IDENTITY)?);
            (
                Form::Cylinder { radius, height },
                Pose::new(base * (Vec3::Y * (height * 0.5)), base.rotation),
            )
        }
    };
    let name = name.given().map_or(Ok(""), Node::name)?.into();
    Ok(Prop { name, form, pose, color: color(&paint)?, solid: solid.or(true)? })
}
