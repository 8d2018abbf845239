//! A camera that the game drives itself.

use super::Rig;
use crate::assets::Assets;
use crate::error::ConfigError;
use crate::lane::Lane;
use crate::math::Vec3;
use crate::shot::Shot;
use crate::status::Status;

/// A camera that shows the [`Shot`] that it is fed, such as a sequencer's or a debug fly-cam's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct External;

#[cfg(any(feature = "alloc", feature = "capi"))]
impl<D: ?Sized> crate::config::Fields<D> for External {
    const DOC: &str =
        " Shows the shot that it is fed, such as a sequencer's. Only a director runs it.";

    fn fields<'a>(&'a mut self) -> impl Iterator<Item = (&'static crate::config::Field, &'a mut D)>
    where
        D: 'a,
    {
        core::iter::empty()
    }
}

crate::convert::spatial! { External {} }

impl Rig for External {
    const NAME: &'static str = "external";
    type Params<L: Lane> = [L; 0];
    type State<L: Lane> = Shot<L>;
    type Input<L: Lane> = Shot<L>;

    fn prepare(&self) -> Result<[f32; 0], ConfigError> {
        Ok([])
    }

    fn start(_: &[f32; 0]) -> Shot {
        Shot::default()
    }

    fn settle<L: Lane>(
        _: &[L; 0],
        state: &mut Shot<L>,
        input: &Shot<L>,
        _: &dyn Assets,
    ) -> Status<L> {
        *state = *input;
        Status::OK
    }

    fn step<L: Lane>(
        params: &[L; 0],
        state: &mut Shot<L>,
        input: &Shot<L>,
        _: f32,
        assets: &dyn Assets,
    ) -> Status<L> {
        Self::settle(params, state, input, assets)
    }

    fn shot<L: Lane>(_: &[L; 0], state: &Shot<L>) -> Shot<L> {
        *state
    }

    fn teleport<L: Lane>(_: &[L; 0], state: &mut Shot<L>, delta: Vec3<L>) {
        *state = state.translated(delta);
    }
}
