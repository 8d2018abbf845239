//! One camera, in plain `f32`.

use core::fmt;

use super::Rig;
use super::driver::{Cameras, Tick, phase};
use crate::assets::Assets;
use crate::error::{ConfigError, Error};
use crate::lane::{Lane, Native, Record};
use crate::limits::MAX_STATE;
use crate::math::Vec3;
use crate::shot::Shot;
use crate::status::Status;

/// One camera: a rig's config and its state. It is `Copy`, so a copy is a checkpoint.
///
/// ```
/// use viewrig::{Camera, rig::Follow, vec3};
///
/// let mut camera = Camera::new(&Follow::default().arm(vec3(0.0, 2.0, 6.0)).damping(0.2))?;
/// let (shot, status) = camera.step(1.0 / 60.0, &vec3(10.0, 1.5, 0.0));
/// assert_eq!(shot.pose.position, vec3(10.0, 3.5, 6.0));
/// assert!(status.is_ok());
/// # Ok::<(), viewrig::ConfigError>(())
/// ```
pub struct Camera<R: Rig> {
    pub(crate) inner: Cameras<R, f32>,
}

impl<R: Rig> Camera<R> {
    /// A camera that settles on its first input, with a cut.
    pub fn new(config: &R) -> Result<Self, ConfigError> {
        Ok(Self { inner: Cameras::new(config.prepare()?) })
    }

    /// Replaces the config and keeps the state.
    pub fn set_config(&mut self, config: &R) -> Result<(), ConfigError> {
        self.inner.params = config.prepare()?;
        Ok(())
    }

    /// Advances by `dt` seconds. Bad input keeps the last output, and the status says so.
    #[inline]
    pub fn step(&mut self, dt: f32, input: &R::Input<f32>) -> (Shot, Status) {
        self.step_with(&(), dt, input)
    }

    /// As [`step`](Self::step), for a rig whose config names rails or tracks.
    #[inline]
    pub fn step_with(
        &mut self,
        assets: &dyn Assets,
        dt: f32,
        input: &R::Input<f32>,
    ) -> (Shot, Status) {
        let (tick, mut cleaned) = (Tick::new(dt), *input);
        if self.inner.all_running(self.inner.check(tick, &mut cleaned, assets)) {
            self.inner.step_running(tick, &cleaned, assets)
        } else if Native::WIDTH == 1 {
            // A chip with no SIMD has little flash to spare.
            self.step_mixed(assets, dt, input)
        } else {
            // Field by field, or the usual shot would go through memory too, and stall there.
            let (shot, status) = self.step_mixed(assets, dt, input);
            (shot.lane(0), status)
        }
    }

    #[cold]
    #[inline(never)]
    fn step_mixed(
        &mut self,
        assets: &dyn Assets,
        dt: f32,
        input: &R::Input<f32>,
    ) -> (Shot, Status) {
        let (tick, mut input) = (Tick::new(dt), *input);
        let verdict = self.inner.check(tick, &mut input, assets);
        self.inner.step_mixed(tick, &input, verdict, assets)
    }

    /// The last output again, without its cut.
    pub fn shot(&self) -> Shot {
        self.inner.shot()
    }

    /// The state, for a rig of your own. Those of this crate's rigs have no public field.
    pub const fn state(&self) -> &R::State<f32> {
        &self.inner.state
    }

    /// Makes the next step snap to where the camera would come to rest, with a cut.
    pub fn settle(&mut self) {
        self.inner.phase |= phase::NEW;
    }

    /// As [`settle`](Self::settle), but from the heading, the pitch and the distance of the shot
    /// that is on screen, as far as the rig has them to keep. A shot that is not valid is refused.
    pub fn inherit(&mut self, on_screen: &Shot) -> Result<(), Error> {
        let mut valid = true;
        let on_screen = on_screen.cleaned(MAX_STATE, &mut valid);
        if !valid {
            return Err(Error::OutOfRange);
        }
        R::inherit(&self.inner.params, &mut self.inner.state, &on_screen);
        self.settle();
        Ok(())
    }

    /// Moves along with a target that was warped by `delta` metres. The next step gives a cut.
    pub fn teleport(&mut self, delta: Vec3) -> Result<(), Error> {
        self.inner = self.inner.teleported(delta)?;
        Ok(())
    }

    /// Follows the world's origin to `new_origin`, which is subtracted from every position.
    pub fn shift_origin(&mut self, new_origin: Vec3) -> Result<(), Error> {
        self.inner = self.inner.shifted(new_origin)?;
        Ok(())
    }
}

impl<R: Rig> Clone for Camera<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rig> Copy for Camera<R> {}

impl<R: Rig> fmt::Debug for Camera<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Camera").field("rig", &R::NAME).field("shot", &self.shot()).finish()
    }
}

#[cfg(feature = "defmt")]
impl<R: Rig> defmt::Format for Camera<R> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "Camera {{ rig: {=str}, shot: {} }}", R::NAME, self.shot());
    }
}
