//! The rooms of a composer or a confiner.

use alloc::vec::Vec;

use super::error::Parsed;
use super::node::{Node, Value};
use super::values::triple;
use crate::math::{Vec2, Vec3};
use crate::rooms::{MAX_ROOMS, MAX_WALLS, Rooms};

impl Value for Rooms {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let [plane, origin, shapes] = node.keys(["plane", "origin", "shapes"])?;
        let planes =
            [("xy", [Vec3::X, Vec3::Y]), ("xz", [Vec3::X, Vec3::Z]), ("yz", [Vec3::Y, Vec3::Z])];
        let [first, second] = plane.word(&planes)?;
        shapes.require(shapes.is_list(), "a list of rooms")?;
        let empty = Self::on_plane(origin.given().map_or(Ok(Vec3::ZERO), triple)?, first, second);
        Ok(node.axes.value(shapes.items(MAX_ROOMS)?.iter().try_fold(empty, with_room)?))
    }
}

fn with_room(rooms: Rooms, room: &Node<'_>) -> Parsed<Rooms> {
    let [min, max, rectangles, polygon] = room.keys(["min", "max", "rectangles", "polygon"])?;
    max.only_with(&min)?;
    let more = match Node::choice([&min, &rectangles, &polygon])? {
        None => return Err(room.error("needs `min` and `max`, `rectangles` or `polygon`")),
        Some(0) => rooms.rectangles(&[rectangle([min, max])?]),
        Some(1) => {
            let each = |part: &Node<'_>| part.keys(["min", "max"]).and_then(rectangle);
            rooms.rectangles(&rectangles.items(16)?.iter().map(each).collect::<Parsed<Vec<_>>>()?)
        }
        // The first corner may be repeated at the end.
        Some(_) => rooms.polygon(
            &polygon.items(MAX_WALLS + 1)?.iter().map(Vec2::read).collect::<Parsed<Vec<_>>>()?,
        ),
    };
    more.map_err(|error| room.expected(error.requirement()))
}

fn rectangle([min, max]: [Node<'_>; 2]) -> Parsed<[Vec2; 2]> {
    let (low, high): (Vec2, Vec2) = (min.get()?, max.get()?);
    max.require(low.x < high.x && low.y < high.y, "above `min` on both axes")?;
    Ok([low, high])
}
