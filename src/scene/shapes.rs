//! The volumes of zones, scenery and bounds.

use alloc::vec::Vec;

use super::error::Parsed;
use super::node::{Node, Value};
use super::values::{direction, triple};
use crate::effect::{Face, Hull, MAX_FACES, Volume};
use crate::math::{Quat, Vec2, Vec3};
use crate::select::{CornerRoom, Shape, Solid};
use crate::view::Pose;

/// The shape of `table`, from its keys `box`, `sphere` and `prism`.
pub(super) fn solid(table: &Node<'_>, [cuboid, sphere, prism]: [&Node<'_>; 3]) -> Parsed<Solid> {
    let checked =
        |node: &Node<'_>, shape: Shape<'_>| Solid::new(&shape).map_err(|error| node.refuse(error));
    match Node::choice([cuboid, sphere, prism])? {
        None => Err(table.error("needs one of `box`, `sphere` or `prism`")),
        Some(0) => {
            let (Pose { position: center, rotation }, size) = turned_box(cuboid)?;
            checked(cuboid, Shape::Box { center, half_size: size * 0.5, rotation })
        }
        Some(1) => ball(sphere)
            .and_then(|(center, radius)| checked(sphere, Shape::Sphere { center, radius })),
        Some(_) => {
            let [corners, heights] = prism.keys(["corners", "heights"])?;
            let corners: Vec<Vec2> = corners.get()?;
            let given = Shape::Prism { corners: &corners, heights: heights.get()? };
            checked(prism, given.imported(&prism.axes, &mut CornerRoom::new()))
        }
    }
}

/// The pose of a box's centre, and its size.
pub(super) fn turned_box(node: &Node<'_>) -> Parsed<(Pose, Vec3)> {
    let [min, max, center, size, rotation] =
        node.keys(["min", "max", "center", "size", "rotation"])?;
    Node::choice([&max, &center])?;
    let is_solid = |size: Vec3| size.x > 0.0 && size.y > 0.0 && size.z > 0.0;
    let (center, size) = if Node::choice([&min, &size])? == Some(0) || max.given().is_some() {
        let (low, high) = corners(&min, &max)?;
        max.require(is_solid(high - low), "above `min` on every axis")?;
        ((low + high) * 0.5, high - low)
    } else {
        size.require(is_solid(triple(&size)?), "above 0 on every axis")?;
        (center.get()?, size.get::<Vec3>()?.map(f32::abs))
    };
    Ok((Pose::new(center, rotation.or(Quat::IDENTITY)?), size))
}

/// The lowest and the highest corner, if the file's are in order.
fn corners(min: &Node<'_>, max: &Node<'_>) -> Parsed<(Vec3, Vec3)> {
    min.get::<Vec3>().and(max.get::<Vec3>())?;
    Ok(min.axes.corners(triple(min)?, triple(max)?))
}

pub(super) fn ball(node: &Node<'_>) -> Parsed<(Vec3, f32)> {
    let [center, radius] = node.keys(["center", "radius"])?;
    Ok((center.get()?, radius.length_within(None, 0.001, 1e6)?))
}

impl Value for Face {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let [point, normal] = node.keys(["point", "normal"])?;
        Ok(Self::new(point.get()?, direction(&normal)?))
    }
}

impl Value for Volume {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let corners = |node: &Node<'_>| {
            let [min, max] = node.keys(["min", "max"])?;
            let (low, high) = corners(&min, &max)?;
            max.require(low.min(high) == low, "at least min on every axis").map(|()| (low, high))
        };
        let [cuboid, level, sphere, convex] = node.keys(["box", "level", "sphere", "convex"])?;
        match Node::choice([&cuboid, &level, &sphere, &convex])? {
            None => Err(node.error("needs one of `box`, `level`, `sphere` or `convex`")),
            Some(0) => corners(&cuboid).map(|(min, max)| Self::Box { min, max }),
            Some(1) => corners(&level).map(|(min, max)| Self::Level { min, max }),
            Some(2) => ball(&sphere).map(|(center, radius)| Self::Sphere { center, radius }),
            Some(_) => {
                let [inside, faces] = convex.keys(["inside", "faces"])?;
                let hull = Hull::new(inside.get()?, &faces.get::<Vec<Face>>()?);
                hull.map(Self::Convex)
                    .map_err(|_| faces.expected(format_args!("at most {MAX_FACES}")))
            }
        }
    }
}
