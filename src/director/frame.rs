//! What the game tells a director on each frame.

use core::any::{Any, type_name};

use crate::batch::CameraId;
use crate::catalog::each;
use crate::convert::{Conversion, Spatial};
use crate::lane::Record;
use crate::math::{Quat, Vec3};
use crate::rig::{Reference, Rig};
use crate::select::PlayerState;
use crate::status::Status;
use crate::view::Pose;

/// The input of a rig, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Feed<'a> {
    camera: Option<CameraId>,
    input: &'a dyn Any,
    /// The name of the input's type, or nothing for a field of view or a partner.
    kind: &'static str,
}

impl<'a> Feed<'a> {
    /// For every camera whose rig takes this type of input.
    pub fn all<I: Record<f32>>(input: &'a I) -> Self {
        Self { camera: None, input, kind: type_name::<I>() }
    }

    /// For one camera, which then takes no other.
    pub fn to<I: Record<f32>>(camera: CameraId, input: &'a I) -> Self {
        Self { camera: Some(camera), input, kind: type_name::<I>() }
    }

    /// Gives one camera of any rig this vertical field of view for the frame, with no lag. It is
    /// in radians, or a height in metres if the lens is orthographic.
    pub fn field_of_view(camera: CameraId, size: &'a f32) -> Self {
        Self { camera: Some(camera), input: size, kind: "" }
    }

    /// Says where the second subject is, such as whom the hero talks to or fights. A group that
    /// avoids crossing keeps to one side of the line between the two.
    pub fn partner(position: &'a Vec3) -> Self {
        Self { camera: None, input: position, kind: "" }
    }

    /// Whether its input would be an `I`, but for its capacity.
    fn is_resized<I>(&self) -> bool {
        let family = |name: &'static str| name.split_once('<').map_or(name, |(family, _)| family);
        family(self.kind) == family(type_name::<I>()) && !self.kind.starts_with(['(', '['])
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
    /// The hero's chest, for zones, drive rails and collision. It also feeds rigs that need no more.
    pub hero: Vec3,
    /// The point between the hero's feet, for orbit and dynamic cameras that have no feed. Without
    /// it, they take `hero` for the feet.
    pub feet: Option<Vec3>,
    /// Whether the hero is off the ground, for jump correction and for cameras that have no feed.
    pub airborne: bool,
    /// How the hero is turned, facing along its -Z, for cameras that go by that and have no feed.
    pub rotation: Option<Quat>,
    /// The hero's velocity over the ground, or zero, so that a chase camera can start at speed.
    pub velocity: Vec3,
    /// Which way is up, and what carries the hero. Without it, the ground is still and +Y is up.
    pub reference: Option<Reference>,
    /// What the player is doing.
    pub state: PlayerState,
    /// The inputs of the other rigs. A live camera with none holds its shot, and reports
    /// [`Status::NO_TARGET`].
    pub feeds: &'a [Feed<'a>],
    /// What imports the feeds, if they are in a game's axes.
    pub(crate) axes: Option<&'a Conversion>,
}

impl<'a> Frame<'a> {
    /// A frame in which the world and the blends both advance by `dt` seconds.
    pub const fn new(dt: f32, hero: Vec3) -> Self {
        Self {
            dt,
            blend_dt: dt,
            hero,
            feet: None,
            airborne: false,
            rotation: None,
            velocity: Vec3::ZERO,
            reference: None,
            state: PlayerState::NONE,
            feeds: &[],
            axes: None,
        }
    }

    /// This frame with the hero's feet.
    #[must_use]
    pub const fn feet(self, feet: Vec3) -> Self {
        Self { feet: Some(feet), ..self }
    }

    /// This frame with the hero off the ground, or on it.
    #[must_use]
    pub const fn airborne(self, airborne: bool) -> Self {
        Self { airborne, ..self }
    }

    /// This frame with the hero's rotation.
    #[must_use]
    pub const fn rotation(self, rotation: Quat) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// This frame with the hero's velocity, in metres a second.
    #[must_use]
    pub const fn velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// This frame with a frame of reference.
    #[must_use]
    pub const fn reference(self, reference: Reference) -> Self {
        Self { reference: Some(reference), ..self }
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

    /// The input that a director makes of the hero for a camera with no feed, if the rig can work
    /// with that. It lets one frame drive a [`Camera`](crate::Camera) or a batch too.
    #[inline]
    pub fn hero_input<R: Rig>(&self) -> Option<R::Input<f32>> {
        if let Some(&position) = (&self.hero as &dyn Any).downcast_ref() {
            return Some(position);
        }
        let feet = self.feet.unwrap_or(self.hero);
        let mut input =
            (self.rotation.and_then(|it| R::input_at_pose(Pose::new(self.hero, it), feet)))
                .or_else(|| R::input_at_feet(feet, self.airborne))
                .or_else(|| R::input_at(self.hero));
        input.iter_mut().for_each(|input| R::set_airborne(input, self.airborne));
        input.iter_mut().for_each(|input| R::set_velocity(input, self.velocity));
        input
    }

    /// This frame of a game's, in the library's axes. Each feed follows when a camera takes it.
    pub(crate) fn imported(self, how: &'a Conversion) -> Self {
        Self {
            hero: how.point(self.hero),
            feet: how.value(self.feet),
            rotation: self.rotation.map(|rotation| how.rotation(rotation)),
            velocity: how.point(self.velocity),
            reference: how.value(self.reference),
            axes: Some(how),
            ..self
        }
    }

    /// Copies the input of a feed to `place`, if it is of the rig's type and can be had in the
    /// library's axes.
    #[inline]
    fn take<R: Rig>(&self, feed: &Feed<'_>, place: &mut Option<R::Input<f32>>) -> bool {
        let Some(input) = feed.input.downcast_ref() else { return false };
        let input = place.insert(*input);
        if let Some(how) = self.axes {
            if let Some(own) = R::spatial(input) {
                own.convert(how);
            } else if let Some(known) = known_input(input) {
                known.convert(how);
            } else {
                *place = None;
            }
        }
        place.is_some()
    }

    /// Puts a camera's input, if it has one, in the empty `place`, as it may be too large to move.
    /// It gives the flags that say what was wrong with its feeds.
    #[inline]
    pub(super) fn input<R: Rig>(
        &self,
        camera: CameraId,
        place: &mut Option<R::Input<f32>>,
    ) -> Status {
        let inputs = self.feeds.iter().filter(|feed| !feed.kind.is_empty());
        if let Some(own) = inputs.clone().find(|feed| feed.camera == Some(camera)) {
            return Status::when(!self.take::<R>(own, place), Status::INPUT_REJECTED);
        }
        let mut shared = inputs.filter(|feed| feed.camera.is_none());
        if shared.clone().any(|feed| self.take::<R>(feed, place)) {
            return Status::OK;
        }
        *place = self.hero_input::<R>();
        let takes_hero = (&self.hero as &dyn Any).is::<R::Input<f32>>();
        let misfit = !takes_hero && shared.any(Feed::is_resized::<R::Input<f32>>);
        Status::when(misfit, Status::INPUT_REJECTED)
            | Status::when(place.is_none(), Status::NO_TARGET)
    }

    pub(super) fn partner(&self) -> Option<Vec3> {
        let feed = self.feeds.iter().find(|feed| feed.kind.is_empty() && feed.camera.is_none());
        feed?.input.downcast_ref().map(|&point| self.axes.map_or(point, |how| how.point(point)))
    }

    #[inline]
    pub(super) fn field_of_view(&self, camera: CameraId) -> Option<f32> {
        let own =
            self.feeds.iter().find(|feed| feed.kind.is_empty() && feed.camera == Some(camera));
        own?.input.downcast_ref().copied()
    }
}

/// An input of any of this crate's rigs.
#[inline(never)]
fn known_input(input: &mut dyn Any) -> Option<&mut dyn Spatial> {
    each!(camera, R => {
        if input.is::<<R as Rig>::Input<f32>>() {
            return Some(input.downcast_mut::<<R as Rig>::Input<f32>>()?);
        }
    });
    None
}
