//! What a batch of effects needs beside its step.

use core::ops::Range;

use super::{Collision, CollisionInput, Impulse, MAX_SWEEPS, Shake, Sweep};
use crate::batch::{Batch, CameraId, Inputs, Outputs, Storage};
use crate::error::Error;
use crate::lane::{Lane, Record};
use crate::math::Vec3;
use crate::rig::driver::Cameras;
use crate::shot::Shot;
use crate::status::Status;

impl<L: Lane, S: Storage<Collision, L>> Batch<Collision, L, S> {
    /// Writes what to ask the physics about each slot's shot. A vacant slot, or one whose shot is
    /// not valid, gets a sweep of no length.
    pub fn sweeps(&self, shots: &[Shot], sweeps: &mut [Sweep]) -> Result<(), Error> {
        self.ask(
            shots,
            sweeps,
            |shot| shot,
            |cameras, shot, _, sweeps| {
                cameras.params.sweep(&cameras.upcoming(), shot).unpack(sweeps);
            },
        )
    }

    /// Writes all that there is to ask about each slot's shot and anchor, as
    /// [`Camera::sweeps`](crate::Camera::sweeps) does. Step with [`CollisionInput::anchored`].
    pub fn all_sweeps(
        &self,
        dt: f32,
        shots: &[(Shot, Vec3)],
        sweeps: &mut [[Sweep; MAX_SWEEPS]],
    ) -> Result<(), Error> {
        self.ask(
            shots,
            sweeps,
            |pair| &pair.0,
            |cameras, shot, pairs, sweeps| {
                let anchor = Vec3::<L>::gather(pairs, |pair| &pair.1);
                cameras
                    .params
                    .sweeps(&cameras.upcoming(), shot, anchor, dt)
                    .scatter(sweeps, |all| all);
            },
        )
    }

    /// Calls `write` for each block, with its shots packed, and its parts of `items` and `sweeps`.
    #[inline(always)]
    fn ask<T, U>(
        &self,
        items: &[T],
        sweeps: &mut [U],
        shot_of: impl Fn(&T) -> &Shot + Copy,
        write: impl Fn(&Cameras<Collision, L>, &Shot<L>, &[T], &mut [U]),
    ) -> Result<(), Error> {
        let needed = self.slots();
        let items = items.get(..needed).ok_or(Error::TooFewInputs { needed })?;
        let sweeps = sweeps.get_mut(..needed).ok_or(Error::TooFewOutputs { needed })?;
        let chunks = items.chunks(L::WIDTH).zip(sweeps.chunks_mut(L::WIDTH));
        for (block, (items, sweeps)) in self.storage.as_ref().iter().zip(chunks) {
            let cameras = &block.cameras;
            write(cameras, &cameras.shot_to_ask(&Shot::<L>::gather(items, shot_of)), items, sweeps);
        }
        Ok(())
    }

    /// Steps with the answers to the [`sweeps`](Self::sweeps) of these same shots. Each hit is
    /// how far its sweep got, in metres, or infinity for no hit.
    pub fn step_answered(
        &mut self,
        dt: f32,
        shots: &[Shot],
        hits: &[f32],
        outputs: impl Outputs,
    ) -> Result<Status, Error> {
        self.step(dt, Answered { shots, hits, late: false }, outputs)
    }

    /// As [`step_answered`](Self::step_answered), with the answers to the sweeps of the frame
    /// before. A cut makes its slot's answer void.
    pub fn step_late(
        &mut self,
        dt: f32,
        shots: &[Shot],
        hits: &[f32],
        outputs: impl Outputs,
    ) -> Result<Status, Error> {
        self.step(dt, Answered { shots, hits, late: true }, outputs)
    }
}

impl<L: Lane, S: Storage<Shake, L>> Batch<Shake, L, S> {
    /// As [`Camera::add_impulse`](crate::Camera::add_impulse), for one camera.
    pub fn add_impulse(&mut self, id: CameraId, impulse: &Impulse) -> Result<(), Error> {
        self.edit(id, |camera| camera.add_impulse(impulse))
    }

    /// As [`Camera::add_or_replace_impulse`](crate::Camera::add_or_replace_impulse), by id.
    pub fn add_or_replace_impulse(&mut self, id: CameraId, impulse: &Impulse) -> Result<(), Error> {
        self.edit(id, |camera| camera.add_or_replace_impulse(impulse))
    }
}

/// Two arrays, read as one of [`CollisionInput`].
struct Answered<'a> {
    shots: &'a [Shot],
    hits: &'a [f32],
    late: bool,
}

impl crate::batch::Sealed for Answered<'_> {}

impl Inputs<CollisionInput> for Answered<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.shots.len().min(self.hits.len())
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = CollisionInput>>(
        &self,
        slots: Range<usize>,
        packed: &mut P,
    ) {
        let (mut shot, mut hit) = (Shot::ZEROED, L::ZERO);
        self.shots.read::<L, _>(slots.clone(), &mut shot);
        self.hits.read::<L, L>(slots, &mut hit);
        // `P` is this very type, which only its words can tell the compiler.
        let mut words = [L::Bits::ZEROED; <CollisionInput as Record<f32>>::WORDS];
        let mut places = words.iter_mut();
        CollisionInput::answered(shot, hit, self.late).words(&mut |word| {
            if let Some(place) = places.next() {
                *place = word;
            }
        });
        let mut words = words.iter();
        *packed = P::from_words(&mut || words.next().copied().unwrap_or(Record::ZEROED));
    }
}
