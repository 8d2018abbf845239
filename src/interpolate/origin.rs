//! A floating origin.

use crate::config;
use crate::error::{ConfigError, Error};
use crate::limits::MAX_COORDINATE;
use crate::math::Vec3;

/// The world's largest coordinate, in metres. Up to it an `f64` resolves 0.12 mm.
const MAX_WORLD: f64 = 1e12;

/// Converts between a large world in `f64` and the `f32` space near its cameras.
///
/// The origin is always at whole metres, so that a shift is exact in both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Origin {
    position: [f64; 3],
    radius: f32,
}

impl Origin {
    /// An origin near `position`, which [`follow`](Self::follow) keeps within `radius` metres of
    /// a point on each axis.
    pub fn new(position: [f64; 3], radius: f32) -> Result<Self, ConfigError> {
        config::require(is_in_world(position), "position", "finite and within ±1e12 m")?;
        let radius = config::field("radius", radius, "from 1 to 1e6 m", |radius| radius >= 1.0)?;
        Ok(Self { position: position.map(libm::round), radius })
    }

    /// Where the origin is in the world.
    pub const fn position(&self) -> [f64; 3] {
        self.position
    }

    /// A world position, as the cameras take it.
    pub fn to_local(&self, world: [f64; 3]) -> Vec3 {
        self.way_to(world).map(|metres| metres as f32).into()
    }

    /// A camera's position, in the world.
    pub fn to_world(&self, local: Vec3) -> [f64; 3] {
        let [x, y, z] = self.position;
        [x + f64::from(local.x), y + f64::from(local.y), z + f64::from(local.z)]
    }

    /// Moves the origin to `world` if that has left the radius, and gives what to hand to each
    /// `shift_origin`.
    ///
    /// A point that is not finite, or over 1e6 m away on an axis, is refused: start a new origin
    /// there, and settle the cameras.
    pub fn follow(&mut self, world: [f64; 3]) -> Result<Option<Vec3>, Error> {
        let way = self.way_to(world);
        let within = |limit: f32| way.iter().all(|metres| metres.abs() <= f64::from(limit));
        if !(is_in_world(world) && within(MAX_COORDINATE)) {
            return Err(Error::OutOfRange);
        }
        if within(self.radius) {
            return Ok(None);
        }
        let position = world.map(libm::round);
        let shift = self.to_local(position);
        self.position = position;
        Ok(Some(shift))
    }

    fn way_to(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [x - self.position[0], y - self.position[1], z - self.position[2]]
    }
}

fn is_in_world(position: [f64; 3]) -> bool {
    position.iter().all(|metres| metres.abs() <= MAX_WORLD)
}
