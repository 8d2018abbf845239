//! Rendering between fixed steps, and worlds too large for `f32`.
//!
//! ```
//! use viewrig::interpolate::{FixedStep, Interpolator};
//! use viewrig::{Camera, rig::Follow, vec3};
//!
//! let mut camera = Camera::new(&Follow::default())?;
//! let (mut clock, mut shots) = (FixedStep::new(1.0 / 50.0)?, Interpolator::new());
//! // On each rendered frame:
//! for _ in 0..clock.advance(1.0 / 30.0) {
//!     shots.push(&camera.step(clock.dt(), &vec3(0.0, 1.5, 0.0)).0);
//! }
//! let shot = shots.sample(clock.fraction());
//! # assert!(shot.cut);
//! # Ok::<(), viewrig::ConfigError>(())
//! ```

mod clock;
mod origin;
mod shots;

pub use clock::FixedStep;
pub use origin::Origin;
pub use shots::{Interpolator, between};
