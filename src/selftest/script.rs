//! A seeded life of a batch: cameras come, go, change and step.

use super::rigs::Seeded;
use super::rng::FuzzRng;
use crate::assets::Assets;
use crate::batch::{Batch, Block};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::lane::{Lane, Record};
use crate::math::Vec3;
use crate::rig::{Follow, Rig};
use crate::shot::Shot;
use crate::snapshot;
use crate::status::Status;

/// The slots of a scene's batch: one block at the greatest width.
pub const SLOTS: usize = 16;

const EVENTS: usize = 160;

/// A batch that borrows its blocks.
pub type SliceBatch<'a, R, L> = Batch<R, L, &'a mut [Block<R, L>]>;

/// Lends an empty batch of [`SLOTS`] slots.
pub fn with_batch<R: Rig, L: Lane>(run: &mut dyn FnMut(&mut SliceBatch<'_, R, L>)) {
    fn lend<R: Rig, L: Lane, const BLOCKS: usize>(run: &mut dyn FnMut(&mut SliceBatch<'_, R, L>)) {
        run(&mut Batch::new(&mut [Block::EMPTY; BLOCKS][..]));
    }
    let lend = const {
        match L::WIDTH {
            1 => lend::<R, L, SLOTS>,
            4 => lend::<R, L, { SLOTS / 4 }>,
            8 => lend::<R, L, { SLOTS / 8 }>,
            _ => lend::<R, L, 1>,
        }
    };
    lend(run);
}

/// A target that wanders, and at times stands still, creeps or leaps.
#[derive(Clone, Copy, Debug)]
pub struct Hero {
    position: Vec3,
    stride: Vec3,
}

impl Hero {
    /// A hero somewhere in the world.
    #[inline]
    pub fn new(rng: &mut FuzzRng<'_>) -> Self {
        Self { position: rng.place(), stride: rng.offset(0.1) }
    }

    /// Its position on the next frame.
    #[inline]
    pub fn advance(&mut self, rng: &mut FuzzRng<'_>) -> Vec3 {
        if rng.rare(100) || self.position.length_squared() > 3e12 {
            *self = Self::new(rng);
        } else if rng.below(12) == 0 {
            self.stride = rng.offset(0.1);
        }
        self.position += self.stride;
        self.position
    }
}

/// One call on a batch. Those for one camera name its slot.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Event<R: Rig> {
    Add(R),
    Remove(usize),
    Configure(usize, R),
    Settle(usize),
    Teleport(usize, Vec3),
    ShiftOrigin(Vec3),
    /// Takes [`Script::inputs`].
    Step(f32),
}

/// What a step gave in each slot.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Frame {
    pub shots: [Shot; SLOTS],
    pub statuses: [Status; SLOTS],
}

impl Frame {
    /// Before any step.
    pub const BLANK: Self = Self { shots: Record::ZEROED, statuses: Record::ZEROED };
}

/// Gives events without end. A clone gives the same ones.
#[derive(Clone)]
pub struct Script<'a, R: Seeded> {
    /// The source of every choice.
    pub rng: FuzzRng<'a>,
    /// The inputs of the latest [`Event::Step`].
    pub inputs: [R::Input<f32>; SLOTS],
    heroes: [Hero; SLOTS],
    /// Adds to make in a row. Only full blocks take the fast path.
    adds: usize,
}

impl<'a, R: Seeded> Script<'a, R> {
    /// A script that starts by filling the batch.
    pub fn new(mut rng: FuzzRng<'a>) -> Self {
        let heroes = [(); SLOTS].map(|()| Hero::new(&mut rng));
        Self { rng, inputs: [Record::ZEROED; SLOTS], heroes, adds: SLOTS - 1 }
    }

    /// The next event.
    pub fn event(&mut self) -> Event<R> {
        let rng = &mut self.rng;
        if self.adds > 0 {
            self.adds -= 1;
            return Event::Add(R::config(rng));
        }
        let slot = rng.below(SLOTS);
        match rng.below(48) {
            0..4 => Event::Add(R::config(rng)),
            4 => Event::Remove(slot),
            5..9 => Event::Configure(slot, R::config(rng)),
            9 => Event::Settle(slot),
            10 | 11 => Event::Teleport(slot, Self::warp(rng, self.heroes.get_mut(slot), 1.0)),
            12 => Event::ShiftOrigin(Self::warp(rng, &mut self.heroes, -1.0)),
            _ => {
                let times = rng.pick([2, 16, 1000, 1000]);
                for (input, hero) in self.inputs.iter_mut().zip(&mut self.heroes) {
                    let position = hero.advance(rng);
                    let clean = R::input(rng, position);
                    *input = rng.corrupted(clean, times);
                }
                Event::Step(rng.dt())
            }
        }
    }

    /// Makes an event's call. Only a step writes to `frame`.
    pub fn apply<L: Lane>(
        &self,
        event: &Event<R>,
        batch: &mut SliceBatch<'_, R, L>,
        assets: &dyn Assets,
        frame: &mut Frame,
    ) -> Result<(), Error> {
        let id = |slot: &usize| batch.id_at(*slot).ok_or(Error::UnknownCamera);
        match event {
            Event::Add(config) => batch.add(config).map(drop),
            Event::Remove(slot) => batch.remove(id(slot)?),
            Event::Configure(slot, config) => batch.set_config(id(slot)?, config),
            Event::Settle(slot) => batch.settle(id(slot)?),
            Event::Teleport(slot, delta) => batch.teleport(id(slot)?, *delta),
            Event::ShiftOrigin(origin) => batch.shift_origin(*origin),
            Event::Step(dt) => {
                let outputs = (&mut frame.shots, &mut frame.statuses);
                batch.step_with(assets, *dt, &self.inputs, outputs).map(drop)
            }
        }
    }

    fn warp<'h>(
        rng: &mut FuzzRng<'_>,
        heroes: impl IntoIterator<Item = &'h mut Hero>,
        sign: f32,
    ) -> Vec3 {
        let delta = rng.offset(30.0);
        heroes.into_iter().for_each(|hero| hero.position += delta * sign);
        rng.corrupted(delta, 8)
    }

    /// Plays so many events, and hashes all that they give.
    fn hash<L: Lane>(
        &mut self,
        events: usize,
        batch: &mut SliceBatch<'_, R, L>,
        hash: &mut Checksum,
    ) {
        R::with_assets(&mut |assets| {
            let mut frame = Frame::BLANK;
            for _ in 0..events {
                let event = self.event();
                hash.add(self.apply(&event, batch, assets, &mut frame).is_ok().into());
                if let Event::Step(_) = event {
                    frame.shots.words(&mut |word| hash.add(word));
                    frame.statuses.words(&mut |word| hash.add(word));
                }
            }
        });
        hash.add_long(batch.state_hash());
    }
}

/// The scene of a rig.
pub(super) fn play<R: Seeded, L: Lane>(rng: &mut FuzzRng<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    with_batch::<R, L>(&mut |batch| Script::new(rng.clone()).hash(EVENTS, batch, &mut hash));
    hash.0
}

/// Hashes the bytes of a snapshot, and what follows from restoring them.
pub(super) fn rollback<L: Lane>(rng: &mut FuzzRng<'_>) -> u64 {
    let mut hash = Checksum::NEW;
    with_batch::<Follow, L>(&mut |batch| {
        let mut script = Script::new(rng.clone());
        let mut saved = [0; snapshot::size::<Follow>(SLOTS)];
        script.hash(EVENTS / 4, batch, &mut hash);
        hash.add(batch.save(&mut saved).unwrap_or(0) as u32);
        saved.iter().for_each(|&byte| hash.add(byte.into()));
        script.hash(EVENTS / 4, batch, &mut hash);
        hash.add(batch.restore(&saved).unwrap_or(0) as u32);
        script.hash(EVENTS / 4, batch, &mut hash);
    });
    hash.0
}
