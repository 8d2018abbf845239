//! A rig that takes a frame of reference on each step.

use super::Reference;
use super::carry::Ride;
use crate::assets::Assets;
use crate::convert::InLanes;
use crate::debug::Sink;
use crate::error::ConfigError;
use crate::lane::Lane;
use crate::math::Vec3;
use crate::rig::{Rig, SavedState};
use crate::shot::Shot;
use crate::status::Status;
use crate::view::Lens;

/// An [`Orbit`](crate::rig::Orbit), [`Leash`](crate::rig::Leash), [`LockOn`](crate::rig::LockOn) or
/// [`Chase`](crate::rig::Chase) on a planet, a wall or a moving platform.
///
/// The input is a [`Reference`] and the rig's own input, both in the world. What the config says of
/// world axes, yaw and pitch holds in the frame of reference. Any other rig does not compile.
///
/// A director needs no wrapper: it gives these rigs its frame's reference.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Riding<R>(pub R);

impl<I: InLanes> InLanes for (Reference, I) {
    type Packed<L: Lane> = (Reference<L>, I::Packed<L>);
}

impl<R: Rig> Rig for Riding<R> {
    const NAME: &'static str = R::RIDING_NAME.expect("this rig takes no frame of reference");
    const STATE_VERSION: u32 = R::STATE_VERSION;
    type Params<L: Lane> = R::Params<L>;
    type State<L: Lane> = (Ride<L>, R::State<L>);
    type Input<L: Lane> = (Reference<L>, R::Input<L>);

    fn prepare(&self) -> Result<R::Params<f32>, ConfigError> {
        const { assert!(!Self::NAME.is_empty()) };
        self.0.prepare()
    }

    fn start(params: &R::Params<f32>) -> Self::State<f32> {
        (Ride::NEW, R::start(params))
    }

    fn upgrade(version: u32, saved: &mut SavedState<'_>) -> Option<Self::State<f32>> {
        Some((saved.read()?, R::upgrade(version, saved)?))
    }

    fn anchor((ride, state): &Self::State<f32>, hero: Vec3) -> Option<Vec3> {
        ride.anchor::<R>(state, hero)
    }

    fn hero_mut<'a>(&self, input: &'a mut Self::Input<f32>) -> Option<&'a mut Vec3> {
        self.0.hero_mut(&mut input.1)
    }

    fn lens_mut(&mut self) -> Option<&mut Lens> {
        self.0.lens_mut()
    }

    fn inherit(params: &R::Params<f32>, (ride, state): &mut Self::State<f32>, on_screen: &Shot) {
        *ride =
            Ride::inheriting::<R>((params, state), &Reference::WORLD.up(on_screen.up), on_screen);
    }

    #[inline(never)]
    fn settle<L: Lane>(
        params: &R::Params<L>,
        (ride, state): &mut Self::State<L>,
        &(ref reference, mut input): &Self::Input<L>,
        assets: &dyn Assets,
    ) -> Status<L> {
        ride.carry::<R>((params, state), &mut input, reference, None);
        R::settle(params, state, &input, assets)
    }

    // One copy of the rig's step serves every form of input and output.
    #[inline(never)]
    fn step<L: Lane>(
        params: &R::Params<L>,
        (ride, state): &mut Self::State<L>,
        &(ref reference, mut input): &Self::Input<L>,
        dt: f32,
        assets: &dyn Assets,
    ) -> Status<L> {
        ride.carry::<R>((params, state), &mut input, reference, Some(dt));
        R::step(params, state, &input, dt, assets)
    }

    #[inline(never)]
    fn shot<L: Lane>(params: &R::Params<L>, (ride, state): &Self::State<L>) -> Shot<L> {
        ride.to_world(&R::shot(params, state))
    }

    fn teleport<L: Lane>(
        params: &R::Params<L>,
        (ride, state): &mut Self::State<L>,
        delta: Vec3<L>,
    ) {
        ride.teleport(delta);
        R::teleport(params, state, delta);
    }

    fn shift<L: Lane>(
        params: &mut R::Params<L>,
        (ride, state): &mut Self::State<L>,
        delta: Vec3<L>,
    ) {
        ride.shift(delta);
        R::shift(params, state, delta);
    }

    fn draw(
        params: &R::Params<f32>,
        (ride, state): &Self::State<f32>,
        assets: &dyn Assets,
        sink: &mut dyn Sink,
    ) {
        ride.draw::<R>((params, state), assets, sink);
    }
}
