//! Rooms, as C builds them in a config.

use super::argument::{Destination, InOut};
use super::array::Items;
use super::declare::{calls, constants, structs};
use super::fault::{ERROR_FULL, Fault, Outcome};
use super::mirror::{Mirror, converted};
use crate::math::{Rect, Vec2, Vec3};
use crate::rooms::{self, Room, Rooms, Wall};

constants! { CONSTANTS; MAX_ROOMS = rooms::MAX_ROOMS as u32, MAX_WALLS = rooms::MAX_WALLS as u32 }

structs! {
    STRUCTS;
    RawWall { from: Vec2, to: Vec2, room: u32, reflex: u32 }
    RawRooms {
        origin: Vec3, axes: [Vec3; 2], count: u32, boxes: [Rect; rooms::MAX_ROOMS],
        walls: [RawWall; rooms::MAX_WALLS],
    }
}

converted! {
    Rooms as RawRooms:
        |RawRooms { origin, axes, count, boxes, walls }| {
            let wall = |RawWall { from, to, room, reflex }| Wall { from, to, room, reflex: reflex != 0 };
            let rooms = boxes.map(|Rect { min, max }| Room { min, max });
            Rooms { origin, axes, count, rooms, walls: walls.map(wall) }
        },
        |Rooms { origin, axes, count, rooms, walls }| {
            let wall = |it: Wall| RawWall { from: it.from, to: it.to, room: it.room, reflex: it.reflex.into() };
            let boxes = rooms.map(|Room { min, max }| Rect { min, max });
            RawRooms { origin, axes, count, boxes, walls: walls.map(wall) }
        };
}

/// A list that is too long for a room is left for the room to refuse, as far as it fits here.
fn listed<T: Mirror, U>(
    items: &Items<T>,
    name: &'static str,
    each: fn(T) -> U,
) -> Outcome<heapless::Vec<U, 64>> {
    let mut list = heapless::Vec::new();
    for item in items.iter() {
        list.push(each(item?)).or(Err(Fault::Argument(
            ERROR_FULL,
            name,
            "at most VIEWRIG_MAX_WALLS",
        )))?;
    }
    Ok(list)
}

calls! {
    CALLS;
    fn viewrig_rooms_add_rectangles(rooms: InOut<Rooms>, rectangles: Items<Rect>) {
        let corners = listed(&rectangles, "rectangles", |Rect { min, max }| [min, max])?;
        rooms.1.set(rooms.0.rectangles(&corners)?);
    }

    fn viewrig_rooms_add_polygon(rooms: InOut<Rooms>, corners: Items<Vec2>) {
        rooms.1.set(rooms.0.polygon(&listed(&corners, "corners", |corner| corner)?)?);
    }
}
