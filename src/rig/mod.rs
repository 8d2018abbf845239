//! Cameras assembled from the solvers.
//!
//! A rig is its config type. Hand one to [`Camera::new`] or add it to a [`Batch`](crate::Batch).

mod aim;
mod animated;
mod camera;
mod chase;
mod combat;
mod composer;
mod draw;
pub(crate) mod driver;
mod dynamic;
#[cfg(feature = "director")]
mod external;
mod fit;
mod follow;
mod gimbal;
pub(crate) mod input;
mod leash;
mod lock_on;
mod orbit;
mod ride;
mod saved;
mod twist;

pub use aim::{Aim, AimEye};
pub use animated::{Animated, Drive, Progress};
pub use camera::Camera;
pub use chase::{Binding, Chase, ChaseInput};
pub use combat::{Combat, CombatInput, CombatTurn};
pub use composer::{Composer, ComposerInput};
pub use dynamic::{Distance, Dolly, DollyMotion, Dynamic, DynamicInput, RailWeight, Targeting};
#[cfg(feature = "director")]
#[doc(hidden)]
pub use external::External;
pub use fit::{Fit, FitMethod};
pub use follow::Follow;
pub use leash::{Leash, LeashInput};
pub use lock_on::{LockOn, LockOnInput};
pub use orbit::{Orbit, OrbitInput, OrbitView};
pub use ride::{Reference, Riding};
pub use saved::SavedState;
pub(crate) use saved::checked_record;

#[cfg(feature = "director")]
pub(crate) use animated::{Playback, Playhead};
#[cfg(feature = "director")]
pub(crate) use ride::Ride;

use core::any::Any;

use crate::assets::Assets;
use crate::convert::Spatial;
use crate::debug::Sink;
use crate::error::ConfigError;
use crate::lane::{Lane, Record};
use crate::math::{Quat, Vec3};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::{Lens, Pose};

/// A kind of camera. Implement it on a config type to have a rig of your own batched.
///
/// [`Camera`] and [`Batch`](crate::Batch) check the input, and keep the state of any lane that
/// they refuse. Such lanes, and vacant ones, are still stepped, with arbitrary values and NaN:
/// a rig must not panic or loop on them, nor let them change another lane.
pub trait Rig {
    /// Names the rig in snapshots.
    const NAME: &'static str;

    /// The version of [`State`](Self::State) in snapshots, from 1 to 256. When the state's fields
    /// change, add one to it and implement [`upgrade`](Self::upgrade).
    const STATE_VERSION: u32 = 1;

    /// The name of the rig in a [`Riding`], if it can take a frame of reference. Its config must
    /// hold no world position, and it must refuse no valid input.
    #[doc(hidden)]
    const RIDING_NAME: Option<&'static str> = None;

    /// Whether snapshots leave out the words of a state past [`used_words`](Self::used_words).
    #[doc(hidden)]
    const IS_TRIMMED: bool = false;

    /// The config once it is checked, with whatever can be worked out ahead.
    type Params<L: Lane>: Record<L, Single = Self::Params<f32>>;
    /// All that a step changes.
    type State<L: Lane>: Record<L, Single = Self::State<f32>>;
    /// What the game supplies on each frame.
    type Input<L: Lane>: Record<L, Single = Self::Input<f32>>;

    /// Checks the config.
    fn prepare(&self) -> Result<Self::Params<f32>, ConfigError>;

    /// The state before any input. It must give a valid shot.
    fn start(params: &Self::Params<f32>) -> Self::State<f32>;

    /// The state that stands for one of an earlier `version`, all of whose words it must read.
    #[inline]
    fn upgrade(_version: u32, _saved: &mut SavedState<'_>) -> Option<Self::State<f32>> {
        None
    }

    /// How many of a state's first words the `live` lanes use. The rest are zero.
    #[doc(hidden)]
    #[inline(always)]
    fn used_words<L: Lane>(_state: &Self::State<L>, _live: L::Mask) -> usize {
        Self::State::<L>::WORDS
    }

    /// Copies a state, or as much of it as either uses.
    #[doc(hidden)]
    #[inline(always)]
    fn copy_state<L: Lane>(to: &mut Self::State<L>, from: &Self::State<L>) {
        *to = *from;
    }

    /// The input when all that is known is where the hero stands, if the rig can work with that. A
    /// director falls back on it.
    #[inline]
    fn input_at(_hero: Vec3) -> Option<Self::Input<f32>> {
        None
    }

    /// As [`input_at`](Self::input_at), for a rig that goes by the hero's feet. A director tries
    /// this first.
    #[inline]
    fn input_at_feet(_feet: Vec3, _airborne: bool) -> Option<Self::Input<f32>> {
        None
    }

    /// As [`input_at`](Self::input_at), for a rig that goes by how the hero is turned. A director
    /// tries this before the others, if its frame has a rotation.
    #[inline]
    fn input_at_pose(_hero: Pose, _feet: Vec3) -> Option<Self::Input<f32>> {
        None
    }

    /// Tells an input that a director has made from its frame whether the hero is off the ground.
    #[inline]
    fn set_airborne(_input: &mut Self::Input<f32>, _airborne: bool) {}

    /// Adds the hero's velocity to an input that a director made.
    #[doc(hidden)]
    #[inline]
    fn set_velocity(_input: &mut Self::Input<f32>, _velocity: Vec3) {}

    /// The point of an input that goes with the hero, which a director's jump correction lowers.
    /// Unless overridden, an input that is a position is that point, and any other has none.
    #[inline]
    fn hero_mut<'a>(&self, input: &'a mut Self::Input<f32>) -> Option<&'a mut Vec3> {
        (input as &mut dyn Any).downcast_mut()
    }

    /// The weight that a camera gives itself as a director's overlay, from 0 to 1.
    #[doc(hidden)]
    #[inline]
    fn own_weight(_params: &Self::Params<f32>, _state: &Self::State<f32>) -> f32 {
        1.0
    }

    /// Where collision's sweeps start, if the shot's target can lie in a wall while the `hero`
    /// does not.
    #[inline]
    fn anchor(_state: &Self::State<f32>, _hero: Vec3) -> Option<Vec3> {
        None
    }

    /// The config's lens, if the rig frames by it. A director gives it a frame's field of view;
    /// for any other rig it zooms the finished shot.
    #[inline]
    fn lens_mut(&mut self) -> Option<&mut Lens> {
        None
    }

    /// A feed, for a director in a game's axes to convert. A type of input that this crate has needs
    /// nothing here, and any other is refused there without it.
    #[inline]
    fn spatial(_input: &mut Self::Input<f32>) -> Option<&mut dyn Spatial> {
        None
    }

    /// Turns the indices of assets in a state into a form that is the same in any director, or back.
    #[doc(hidden)]
    #[inline]
    fn toggle_indices(_params: &Self::Params<f32>, _state: &mut Self::State<f32>) {}

    /// The point of an input that a frame of reference turns about.
    #[doc(hidden)]
    #[inline(always)]
    fn rider<L: Lane>(_input: &Self::Input<L>) -> Vec3<L> {
        Vec3::ZERO
    }

    /// Turns the rest of an input about that point.
    #[doc(hidden)]
    #[inline(always)]
    fn turn_input<L: Lane>(_input: &mut Self::Input<L>, _turn: Quat<L>) {}

    /// Takes the heading and the pitch of the shot that is on screen, in a state that is about to
    /// [`settle`](Self::settle). A rig that has none of its own to keep does nothing.
    #[inline]
    fn inherit(_params: &Self::Params<f32>, _state: &mut Self::State<f32>, _on_screen: &Shot) {}

    /// The reason why a lane cannot step on this valid input, if there is one.
    #[inline(always)]
    fn refusal<L: Lane>(
        _params: &Self::Params<L>,
        _input: &Self::Input<L>,
        _assets: &dyn Assets,
    ) -> Status<L> {
        Status::OK
    }

    /// Snaps to where the camera would come to rest if the input never changed.
    fn settle<L: Lane>(
        params: &Self::Params<L>,
        state: &mut Self::State<L>,
        input: &Self::Input<L>,
        assets: &dyn Assets,
    ) -> Status<L>;

    /// Advances by `dt` seconds, which is from 0 to 3600.
    fn step<L: Lane>(
        params: &Self::Params<L>,
        state: &mut Self::State<L>,
        input: &Self::Input<L>,
        dt: f32,
        assets: &dyn Assets,
    ) -> Status<L>;

    /// The output for a state.
    fn shot<L: Lane>(params: &Self::Params<L>, state: &Self::State<L>) -> Shot<L>;

    /// Moves the camera along with a target that was warped by `delta`.
    fn teleport<L: Lane>(params: &Self::Params<L>, state: &mut Self::State<L>, delta: Vec3<L>);

    /// Adds `delta` to every world position. A rig whose config holds one overrides this.
    #[inline(always)]
    fn shift<L: Lane>(params: &mut Self::Params<L>, state: &mut Self::State<L>, delta: Vec3<L>) {
        Self::teleport(params, state, delta);
    }

    /// Draws what the camera works with. Unless overridden, that is the shot's target and the
    /// line to it.
    fn draw(
        params: &Self::Params<f32>,
        state: &Self::State<f32>,
        _assets: &dyn Assets,
        sink: &mut dyn Sink,
    ) {
        Self::shot(params, state).draw(sink);
    }
}
