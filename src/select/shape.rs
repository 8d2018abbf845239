//! The volumes that a zone can have.

use crate::config::{self, Checked, require};
use crate::lane::Lane;
use crate::math::{Interval, Quat, Vec2, Vec3, vec2, vec3};

/// The most corners that a prism can have.
pub const MAX_CORNERS: usize = 32;

/// Room for enough corners to be refused.
#[cfg(any(feature = "director", feature = "capi"))]
pub(crate) type CornerRoom = heapless::Vec<Vec2, { MAX_CORNERS + 2 }>;

/// A volume of the world, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Shape<'a> {
    /// A box.
    Box {
        /// Its middle.
        center: Vec3,
        /// From the middle to each face, along its own axes.
        half_size: Vec3,
        /// How it is turned.
        rotation: Quat,
    },
    /// A ball.
    Sphere {
        /// Its middle.
        center: Vec3,
        /// Its radius, above 0.
        radius: f32,
    },
    /// A polygon on the ground plane, extruded upward. It may be concave.
    Prism {
        /// The world X and Z of each corner, in order, either way round.
        corners: &'a [Vec2],
        /// The world Y of its floor and its ceiling.
        heights: Interval,
    },
}

impl Shape<'_> {
    /// The box between any two opposite corners, along the world's axes.
    pub fn between(min: Vec3, max: Vec3) -> Self {
        Self::Box {
            center: (min + max) * 0.5,
            half_size: ((max - min) * 0.5).map(f32::abs),
            rotation: Quat::IDENTITY,
        }
    }

    /// This shape of a game's, as imported. A prism's corners go into `room`.
    #[cfg(any(feature = "director", feature = "capi"))]
    pub(crate) fn imported<'a>(
        self,
        how: &crate::convert::Conversion,
        room: &'a mut CornerRoom,
    ) -> Shape<'a> {
        match self {
            Self::Box { center, half_size, rotation } => Shape::Box {
                center: how.point(center),
                half_size: how.per_axis(half_size).map(|half| how.length(half)),
                rotation: how.rotation(rotation),
            },
            Self::Sphere { center, radius } => {
                Shape::Sphere { center: how.point(center), radius: how.length(radius) }
            }
            Self::Prism { corners, heights } => {
                let ground = corners.iter().map(|&corner| how.raised(corner, 0.0));
                *room = ground.map(|it| vec2(it.x, it.z)).take(room.capacity()).collect();
                let height = |height: f32| how.raised(Vec2::ZERO, height).y;
                let (low, high) = (height(heights.min), height(heights.max));
                let (min, max) = if height(1.0) > 0.0 { (low, high) } else { (high, low) };
                Shape::Prism { corners: room, heights: Interval::new(min, max) }
            }
        }
    }

    /// How far `point` is inside; negative outside.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        match *self {
            Self::Box { center, half_size, rotation } => {
                let local = rotation.inverse() * (point - center).flush();
                depth_from(local.map(f32::abs) - half_size)
            }
            Self::Sphere { center, radius } => radius - (point - center).flush().length(),
            Self::Prism { corners, heights } => {
                let beyond = Lane::max(heights.min - point.y, point.y - heights.max);
                depth_from(vec3(outside_polygon(corners, vec2(point.x, point.z)), beyond, f32::MIN))
            }
        }
    }

    /// The least and greatest of `(point - from) · direction` in the shape, for a unit direction.
    pub(super) fn extent(&self, from: Vec3, direction: Vec3) -> Interval {
        let about = |center: Vec3, reach: f32| {
            let middle = (center - from).dot(direction);
            Interval::new(middle - reach, middle + reach)
        };
        match *self {
            Self::Box { center, half_size, rotation } => {
                about(center, (rotation.inverse() * direction).map(f32::abs).dot(half_size))
            }
            Self::Sphere { center, radius } => about(center, radius),
            Self::Prism { corners, heights } => {
                let (middle, half) =
                    ((heights.min + heights.max) * 0.5, (heights.max - heights.min) * 0.5);
                let posts = corners
                    .iter()
                    .map(|at| about(vec3(at.x, middle, at.y), half * direction.y.abs()));
                posts.fold(Interval::new(f32::MAX, f32::MIN), |all, post| {
                    Interval::new(Lane::min(all.min, post.min), Lane::max(all.max, post.max))
                })
            }
        }
    }
}

/// A shape that has been checked, and holds its own corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Solid {
    /// The shape. A prism's own list is empty, and its corners are in `corners`.
    shape: Shape<'static>,
    corners: [Vec2; MAX_CORNERS],
    count: usize,
}

impl Solid {
    pub fn new(shape: &Shape<'_>) -> Checked<Self> {
        const SIZE: &str = "above 0 and at most 1e6 m";
        let (mut own, mut count) = ([Vec2::ZERO; MAX_CORNERS], 0);
        let shape = match *shape {
            Shape::Box { center, half_size, rotation } => Shape::Box {
                center: config::point("center", center)?,
                half_size: config::field("half_size", half_size, SIZE, |size| {
                    size.x > 0.0 && size.y > 0.0 && size.z > 0.0
                })?,
                rotation: config::field("rotation", rotation, "a unit quaternion", |_| true)?,
            },
            Shape::Sphere { center, radius } => Shape::Sphere {
                center: config::point("center", center)?,
                radius: config::field("radius", radius, SIZE, |radius| radius > 0.0)?,
            },
            Shape::Prism { corners, heights } => {
                require(corners.len() <= MAX_CORNERS + 1, "corners", "at most 32")?;
                // Editors often repeat a corner, or close the loop with the first one.
                for (corner, _) in edges(corners).filter(|(corner, next)| corner != next) {
                    require(count < MAX_CORNERS, "corners", "at most 32")?;
                    let corner =
                        config::field("corners", corner, "finite and within ±1e6 m", |_| true)?;
                    own.iter_mut().skip(count).take(1).for_each(|place| *place = corner);
                    count += 1;
                }
                check_polygon(own.get(..count).unwrap_or_default())?;
                let heights = config::field(
                    "heights",
                    heights,
                    "within ±1e6 m, with min under max",
                    |heights| heights.min < heights.max,
                )?;
                Shape::Prism { corners: &[], heights }
            }
        };
        Ok(Self { shape, corners: own, count })
    }

    #[inline]
    pub fn shape(&self) -> Shape<'_> {
        match self.shape {
            Shape::Prism { heights, .. } => Shape::Prism {
                corners: self.corners.get(..self.count).unwrap_or_default(),
                heights,
            },
            shape => shape,
        }
    }

    pub fn translate(&mut self, delta: Vec3) {
        match &mut self.shape {
            Shape::Box { center, .. } | Shape::Sphere { center, .. } => *center += delta,
            Shape::Prism { heights, .. } => {
                *heights = Interval::new(heights.min + delta.y, heights.max + delta.y);
                self.corners.iter_mut().for_each(|corner| *corner += vec2(delta.x, delta.z));
            }
        }
    }
}

/// The depth of a point that is so far beyond three pairs of faces.
fn depth_from(beyond: Vec3) -> f32 {
    let farthest = Lane::max(beyond.xy().largest(), beyond.z);
    if farthest > 0.0 { -beyond.max(Vec3::ZERO).flush().length() } else { -farthest }
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// The distance from the nearest edge; negative inside.
fn outside_polygon(corners: &[Vec2], point: Vec2) -> f32 {
    let (mut nearest, mut inside) = (f32::MAX, false);
    for (start, end) in edges(corners) {
        let (edge, offset) = ((end - start).flush(), (point - start).flush());
        let along =
            Lane::clamp(offset.dot(edge) / Lane::max(edge.length_squared(), 1e-12), 0.0, 1.0);
        nearest = Lane::min(nearest, (offset - edge * along.flush()).flush().length_squared());
        let spans = (start.y > point.y) != (end.y > point.y);
        inside ^= spans && (cross(edge, offset) > 0.0) == (end.y > start.y);
    }
    if inside { -Lane::sqrt(nearest) } else { Lane::sqrt(nearest) }
}

fn check_polygon(corners: &[Vec2]) -> Checked<()> {
    require(corners.len() >= 3, "corners", "at least 3 different points")?;
    let parts = |(start, end): (Vec2, Vec2), (a, b): (Vec2, Vec2)| {
        let (a, b) = (cross(end - start, a - start), cross(end - start, b - start));
        (a < 0.0 && b > 0.0) || (a > 0.0 && b < 0.0)
    };
    let crossing = edges(corners).any(|a| edges(corners).any(|b| parts(a, b) && parts(b, a)));
    require(!crossing, "corners", "a polygon whose edges do not cross")?;
    let first = corners.first().copied().unwrap_or_default();
    let area: f32 = edges(corners).map(|(start, end)| cross(start - first, end - first)).sum();
    require(area.abs() > 1e-6, "corners", "a polygon with some area")
}
