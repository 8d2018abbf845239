//! The shapes that bounds can have.

use crate::config::{self, Checked};
use crate::debug::{Kind, Sink};
use crate::error::Error;
use crate::lane::{Lane, Mask, Record, lanes};
use crate::limits::MAX_STATE;
use crate::math::Vec3;

/// The most faces that a [`Hull`] has.
pub const MAX_FACES: usize = 12;

/// Rounds of Hildreth's method, which closes in on the nearest point of a hull.
const ROUNDS: usize = 6;

/// Where [`Bounds`](super::Bounds) keep a camera. Positions are in the world, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box a hull in")]
pub enum Volume {
    /// The eye stays in a box along the world's axes. Any two opposite corners will do.
    Box {
        /// The lowest corner.
        min: Vec3,
        /// The highest corner.
        max: Vec3,
    },
    /// The eye stays in a sphere.
    Sphere {
        /// Its centre.
        center: Vec3,
        /// Its radius.
        radius: f32,
    },
    /// The eye stays in a convex volume.
    Convex(Hull),
    /// The whole view stays on a flat rectangle: the level of a 2D game. The corners are equal
    /// on exactly one axis, such as Z for a side view and Y for a view from above.
    Level {
        /// The lowest corner.
        min: Vec3,
        /// The highest corner.
        max: Vec3,
    },
}

/// One side of a [`Hull`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Face {
    /// Any point on its plane.
    pub point: Vec3,
    /// The direction out of the volume, of any length.
    pub normal: Vec3,
}

impl Face {
    /// The face through `point` whose outside lies along `normal`.
    pub const fn new(point: Vec3, normal: Vec3) -> Self {
        Self { point, normal }
    }
}

/// A convex volume: the space behind up to [`MAX_FACES`] planes. It need not be closed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hull {
    pub(crate) inside: Vec3,
    pub(crate) faces: [Face; MAX_FACES],
    count: usize,
}

impl Hull {
    /// The volume behind `faces`. `inside` is a point well within it, such as its middle.
    ///
    /// More than [`MAX_FACES`] give [`Error::Full`].
    pub fn new(inside: Vec3, faces: &[Face]) -> Result<Self, Error> {
        let mut hull = Self { inside, faces: [Face::default(); MAX_FACES], count: faces.len() };
        hull.faces.get_mut(..faces.len()).ok_or(Error::Full)?.copy_from_slice(faces);
        Ok(hull)
    }

    /// The point within it.
    pub const fn inside(&self) -> Vec3 {
        self.inside
    }

    /// Its faces.
    pub fn faces(&self) -> &[Face] {
        self.faces.get(..self.count).unwrap_or_default()
    }

    /// The walls about the inner point, moved in by the soft edge, and how wide that edge can be.
    pub(super) fn walls(&self, mut soft_edge: f32) -> Checked<(Walls, f32)> {
        let inside = config::point("volume.inside", self.inside)?;
        let mut walls = Walls { count: self.count as f32, ..Record::ZEROED };
        for (wall, face) in walls.walls.iter_mut().zip(self.faces()) {
            let normal =
                config::point("volume.faces.normal", face.normal)?.direction_or(Vec3::ZERO);
            config::require(normal != Vec3::ZERO, "volume.faces.normal", "longer than 1e-7")?;
            let distance = (config::point("volume.faces.point", face.point)? - inside).dot(normal);
            config::require(distance >= 1e-3, "volume.inside", "at least 1 mm behind every face")?;
            *wall = Wall { normal: normal.flush(), distance };
            soft_edge = Lane::min(soft_edge, distance * 0.5);
        }
        walls.walls.iter_mut().take(self.count).for_each(|wall| wall.distance -= soft_edge);
        Ok((walls, soft_edge))
    }
}

lanes! {
    #[repr(C)]
    pub struct Wall<L> {
        normal: Vec3<L>,
        distance: L,
    }
}

lanes! {
    /// Planes round the origin. Those past `count` are zero, and hold nothing back.
    #[repr(C)]
    pub struct Walls<L> {
        count: L,
        walls: [Wall<L>; MAX_FACES],
    }
}

impl Walls {
    /// Draws the edges of the walls, once they are moved out by `outset`. An edge with no end stops
    /// after 100 m.
    pub(super) fn draw(&self, outset: f32, sink: &mut dyn Sink) {
        let walls =
            self.walls.iter().take(self.count as usize).map(|it| (it.normal, it.distance + outset));
        for (index, (a, from_a)) in walls.clone().enumerate() {
            for (b, from_b) in walls.clone().take(index) {
                let along = a.cross(b);
                let squared = along.length_squared();
                if squared < 1e-8 {
                    continue;
                }
                let start = (b.cross(along) * from_a + along.cross(a) * from_b) * (1.0 / squared);
                let (along, reach) = (along.direction_or(Vec3::X), MAX_STATE);
                let (low, high) =
                    walls.clone().fold((-reach, reach), |(low, high), (normal, distance)| {
                        let (rate, room) = (normal.dot(along), distance - normal.dot(start));
                        match rate {
                            1e-4.. => (low, Lane::min(high, room / rate)),
                            ..-1e-4 => (Lane::max(low, room / rate), high),
                            _ if room < -1e-3 * (1.0 + distance) => (reach, -reach),
                            _ => (low, high),
                        }
                    });
                if low < high {
                    let from = if low > -reach { low } else { Lane::min(high, 0.0) - 100.0 };
                    let to = if high < reach { high } else { Lane::max(low, 0.0) + 100.0 };
                    sink.line(Kind::Bounds, start + along * from, start + along * to);
                }
            }
        }
    }
}

impl<L: Lane> Walls<L> {
    /// `point` if it is inside, or else a point inside that is nearest to it, or close to that.
    #[inline]
    pub(super) fn confine(&self, point: Vec3<L>) -> Vec3<L> {
        let used = (0..MAX_FACES).take_while(|&index| self.count.greater(index as f32).any());
        let walls = self.walls.get(..used.count()).unwrap_or_default();
        let beyond = |wall: &Wall<L>, point: Vec3<L>| wall.normal.dot(point) - wall.distance;
        let outside = walls
            .iter()
            .fold(L::Mask::NONE, |outside, wall| outside | beyond(wall, point).greater(0.0));
        if !outside.any() {
            return point;
        }

        let (mut near, mut pushes) = (point, [L::ZERO; MAX_FACES]);
        for _ in 0..ROUNDS {
            for (wall, push) in walls.iter().zip(&mut pushes) {
                let needed = (*push + beyond(wall, near)).max(0.0).flush();
                near -= wall.normal * (needed - *push);
                *push = needed;
            }
            near = near.flush();
        }
        // In a sharp corner the rounds fall short. Going toward the origin always ends inside.
        let share = walls.iter().fold(L::ONE, |share, wall| {
            let reach = wall.normal.dot(near);
            reach.greater(wall.distance).select(share.min(wall.distance / reach.max(1e-9)), share)
        });
        outside.select(near * share, point)
    }
}
