//! Rooms as a config holds them.

use super::outline::{self, Outline};
use crate::config::{self, Check, Checked, require};
use crate::convert::{Conversion, Spatial};
use crate::error::ConfigError;
use crate::lane::{Lane, Record, lanes};
use crate::math::{Vec2, Vec3};

/// The most rooms in one [`Rooms`].
pub const MAX_ROOMS: usize = 16;
/// The most walls in one [`Rooms`]. A room that is a plain rectangle needs none.
pub const MAX_WALLS: usize = 32;

lanes! {
    /// The box round a room.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub(crate) struct Room<L> {
        pub min: Vec2<L>,
        pub max: Vec2<L>,
    }
}

lanes! {
    /// A side of a room, which lies to its left.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[repr(C)]
    pub(crate) struct Wall<L> {
        pub from: Vec2<L>,
        pub to: Vec2<L>,
        /// Counted from 1. The walls that are not in use have 0, and come last.
        pub room: L::Bits,
        /// Whether the corner at `from` juts into the room.
        pub reflex: L::Mask,
    }
}

/// Up to [`MAX_ROOMS`] rooms on one plane, with up to [`MAX_WALLS`] walls among them.
///
/// The view moves freely within a room, and scrolls when its target goes into another. Where rooms
/// overlap, the target stays in the one that it came from. The default has no room, and holds
/// nothing back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rooms {
    pub(crate) origin: Vec3,
    pub(crate) axes: [Vec3; 2],
    pub(crate) count: u32,
    pub(crate) rooms: [Room; MAX_ROOMS],
    pub(crate) walls: [Wall; MAX_WALLS],
}

impl Rooms {
    /// No rooms yet, for a side view: corners are (X, Y), on the plane at this `z`.
    pub const fn upright(z: f32) -> Self {
        Self::on_plane(Vec3 { z, ..Vec3::ZERO }, Vec3::X, Vec3::Y)
    }

    /// No rooms yet, for a view from above: corners are (X, Z), on the ground at this `y`.
    pub const fn ground(y: f32) -> Self {
        Self::on_plane(Vec3 { y, ..Vec3::ZERO }, Vec3::X, Vec3::Z)
    }

    /// No rooms yet, on any plane. The corner (a, b) is at `origin + a·first + b·second`, and the two
    /// axes are unit vectors at a right angle.
    pub const fn on_plane(origin: Vec3, first: Vec3, second: Vec3) -> Self {
        let (rooms, walls) = (Record::ZEROED, Record::ZEROED);
        Self { origin, axes: [first, second], count: 0, rooms, walls }
    }

    /// With one more room: the rectangle from its lowest corner to its highest, in metres.
    pub fn rectangle(self, min: Vec2, max: Vec2) -> Result<Self, ConfigError> {
        self.rectangles(&[[min, max]])
    }

    /// With one more room: the union of up to 16 rectangles, each a lowest and a highest corner.
    /// They may overlap or abut, and the view can lie across several.
    pub fn rectangles(self, rectangles: &[[Vec2; 2]]) -> Result<Self, ConfigError> {
        self.with(&outline::of_rectangles(rectangles)?)
    }

    /// With one more room: a polygon, which may be concave but must not cross itself. Its corners
    /// go either way round.
    pub fn polygon(self, corners: &[Vec2]) -> Result<Self, ConfigError> {
        self.with(&outline::of_polygon(corners)?)
    }

    /// The number of rooms.
    pub const fn len(&self) -> usize {
        self.count as usize
    }

    /// Whether there is no room.
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn with(mut self, outline: &Outline) -> Checked<Self> {
        let room = self.rooms.get_mut(self.count as usize);
        let room = room.ok_or(ConfigError::new("rooms", "at most 16 rooms"))?;
        let corners = || outline.iter().map(|[from, _]| *from);
        let (min, max) = (corners().reduce(Vec2::min), corners().reduce(Vec2::max));
        *room = Room { min: min.unwrap_or_default(), max: max.unwrap_or_default() };
        self.count += 1;
        let is_square = |[from, to]: &[Vec2; 2]| from.x == to.x || from.y == to.y;
        if outline.len() == 4 && outline.iter().all(is_square) {
            return Ok(self);
        }
        let mut free = self.walls.iter_mut().filter(|wall| wall.room == 0);
        for &[from, to] in outline {
            let turns_right =
                |&[start, end]: &[Vec2; 2]| end == from && outline::turn(start, from, to) < 0.0;
            let reflex = outline.iter().any(turns_right);
            *free.next().ok_or(outline::TOO_MANY_WALLS)? =
                Wall { from, to, room: self.count, reflex };
        }
        Ok(self)
    }
}

impl Default for Rooms {
    fn default() -> Self {
        Self::upright(0.0)
    }
}

/// The plane turns with the axes, and what is drawn on it only changes its unit.
impl Spatial for Rooms {
    fn convert(&mut self, how: &Conversion) {
        (self.origin, self.axes) = (how.point(self.origin), self.axes.map(|it| how.direction(it)));
        let boxes = self.rooms.iter_mut().flat_map(|room| [&mut room.min, &mut room.max]);
        let walls = self.walls.iter_mut().flat_map(|wall| [&mut wall.from, &mut wall.to]);
        boxes.chain(walls).for_each(|corner| *corner = corner.map(|part| how.length(part)));
    }
}

impl Check for Rooms {
    fn check(self, _: &'static str) -> Checked<Self> {
        if self.is_empty() {
            return Ok(Self::default());
        }
        let origin = config::point("rooms.origin", self.origin)?;
        let is_square = |[first, second]: [Vec3; 2]| {
            let unit = |axis: Vec3| (axis.length_squared() - 1.0).abs();
            Lane::max(unit(first), unit(second)) < 1e-5 && first.dot(second).abs() < 1e-5
        };
        let axes =
            config::field("rooms.axes", self.axes, "unit vectors at a right angle", is_square)?;
        // C and `serde` can hand in what no call here has made.
        let (rooms, walls) =
            config::field("rooms", (self.rooms, self.walls), "within ±1e6 m", |_| true)?;
        let is_sound = self.len() <= MAX_ROOMS
            && rooms.iter().all(|room| room.min.min(room.max) == room.min)
            && walls.iter().all(|wall| wall.room <= self.count)
            && walls.iter().is_sorted_by_key(|wall| wall.room == 0);
        require(is_sound, "rooms", "as the calls that add a room leave them")?;
        Ok(Self { origin, axes, rooms, walls, ..self })
    }
}
