//! What the game tells a director on each frame.

use core::any::Any;

use crate::batch::CameraId;
use crate::lane::Record;
use crate::math::Vec3;
use crate::select::PlayerState;
use crate::status::Status;

/// The input of a rig, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Feed<'a> {
    camera: Option<CameraId>,
    input: &'a dyn Any,
}

impl<'a> Feed<'a> {
    /// For every camera whose rig takes this type of input.
    pub fn all<I: Record<f32>>(input: &'a I) -> Self {
        Self { camera: None, input }
    }

    /// For one camera, which then takes no other.
    pub fn to<I: Record<f32>>(camera: CameraId, input: &'a I) -> Self {
        Self { camera: Some(camera), input }
    }
}

/// What the game tells a director on each frame. The director keeps none of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The step of the world's clock, which rigs and animations run on, in seconds.
    pub dt: f32,
    /// The step of the clock that blends run on, in seconds.
    pub blend_dt: f32,
    /// Where the hero is, for zones and drive rails. It also feeds rigs that need no more.
    pub hero: Vec3,
    /// What the player is doing.
    pub state: PlayerState,
    /// The inputs of the other rigs. A live camera with none holds its shot, and reports
    /// [`Status::NO_TARGET`].
    pub feeds: &'a [Feed<'a>],
}

impl<'a> Frame<'a> {
    /// A frame in which the world and the blends both advance by `dt` seconds.
    pub const fn new(dt: f32, hero: Vec3) -> Self {
        Self { dt, blend_dt: dt, hero, state: PlayerState::NONE, feeds: &[] }
    }

    /// This frame with another step for the blends, in seconds.
    #[must_use]
    pub const fn blend_dt(self, blend_dt: f32) -> Self {
        Self { blend_dt, ..self }
    }

    /// This frame with the player's state.
    #[must_use]
    pub const fn state(self, state: PlayerState) -> Self {
        Self { state, ..self }
    }

    /// This frame with inputs for the rigs.
    #[must_use]
    pub const fn feeds(self, feeds: &'a [Feed<'a>]) -> Self {
        Self { feeds, ..self }
    }

    /// A camera's input, or the flag that says why it has none.
    #[inline]
    pub(super) fn input<I: Copy + 'static>(
        &self,
        camera: CameraId,
        at_hero: fn(Vec3) -> Option<I>,
    ) -> Result<I, Status> {
        if let Some(own) = self.feeds.iter().find(|feed| feed.camera == Some(camera)) {
            return own.input.downcast_ref().copied().ok_or(Status::INPUT_REJECTED);
        }
        let shared = self.feeds.iter().filter(|feed| feed.camera.is_none()).map(|feed| feed.input);
        let mut offers = shared.chain([&self.hero as &dyn Any]);
        let offered = offers.find_map(|input| input.downcast_ref().copied());
        offered.or_else(|| at_hero(self.hero)).ok_or(Status::NO_TARGET)
    }
}
