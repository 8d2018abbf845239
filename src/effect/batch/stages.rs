//! The blocks of each effect that a batch has. A camera has the same slot in all of them.

use crate::batch::{Batch, Block, CameraId, Sealed, Storage};
use crate::effect::{Bounds, Collision, Confiner, Effects, Shake};
use crate::error::{ConfigError, Error};
use crate::lane::{Lane, Record};
use crate::math::Vec3;
use crate::rig::driver::phase;
use crate::rig::{Camera, Rig};
use crate::shot::Shot;

/// Something for each effect.
#[derive(Default)]
pub struct PerStage<B, C, S, K> {
    pub(crate) bounds: B,
    pub(crate) confiner: C,
    pub(crate) shake: S,
    pub(crate) collision: K,
}

/// An effect that the batch lacks has no blocks.
pub type Blocks<'a, L> = PerStage<
    &'a [Block<Bounds, L>],
    &'a [Block<Confiner, L>],
    &'a [Block<Shake, L>],
    &'a [Block<Collision, L>],
>;

pub type BlocksMut<'a, L> = PerStage<
    &'a mut [Block<Bounds, L>],
    &'a mut [Block<Confiner, L>],
    &'a mut [Block<Shake, L>],
    &'a mut [Block<Collision, L>],
>;

/// Runs `$body` for each effect in the chain's order, with each pattern bound to that field of its value.
macro_rules! per_stage {
    ($($pattern:pat in [$($borrow:tt)*] $value:expr),+ => $body:expr) => {{
        { $(let $pattern = $($borrow)* $value.bounds;)+ $body; }
        { $(let $pattern = $($borrow)* $value.confiner;)+ $body; }
        { $(let $pattern = $($borrow)* $value.shake;)+ $body; }
        { $(let $pattern = $($borrow)* $value.collision;)+ $body; }
    }};
}
pub(crate) use per_stage;

/// Room for effects: a [`Batch`] of an effect, or a tuple of up to four such.
pub trait Stages<L: Lane>: Sealed {
    /// Puts its blocks in their places, and gives how many effects that is.
    #[doc(hidden)]
    fn lend<'a>(&'a self, all: &mut Blocks<'a, L>) -> usize;

    #[doc(hidden)]
    fn lend_mut<'a>(&'a mut self, all: &mut BlocksMut<'a, L>);
}

impl<R: Rig, L: Lane, S> Sealed for Batch<R, L, S> {}

macro_rules! stages {
    ($($effect:ident $field:ident),+) => {
        $(impl<L: Lane, S: Storage<$effect, L>> Stages<L> for Batch<$effect, L, S> {
            #[inline]
            fn lend<'a>(&'a self, all: &mut Blocks<'a, L>) -> usize {
                all.$field = self.storage.as_ref();
                1
            }

            #[inline]
            fn lend_mut<'a>(&'a mut self, all: &mut BlocksMut<'a, L>) {
                all.$field = self.storage.as_mut();
            }
        })+
    };
}
stages!(Bounds bounds, Confiner confiner, Shake shake, Collision collision);

impl<A, B, C> Sealed for (A, B, C) {}
impl<A, B, C, D> Sealed for (A, B, C, D) {}

macro_rules! tuple_stages {
    ($($element:ident $index:tt),+) => {
        impl<L: Lane, $($element: Stages<L>),+> Stages<L> for ($($element,)+) {
            #[inline]
            fn lend<'a>(&'a self, all: &mut Blocks<'a, L>) -> usize {
                0 $(+ self.$index.lend(all))+
            }

            #[inline]
            fn lend_mut<'a>(&'a mut self, all: &mut BlocksMut<'a, L>) {
                $(self.$index.lend_mut(all);)+
            }
        }
    };
}
tuple_stages!(A 0, B 1);
tuple_stages!(A 0, B 1, C 2);
tuple_stages!(A 0, B 1, C 2, D 3);

impl<'a, L: Lane> Blocks<'a, L> {
    #[inline]
    pub(super) fn of(stages: &'a impl Stages<L>) -> Self {
        let mut all = Self::default();
        stages.lend(&mut all);
        all
    }

    /// The blocks that each effect has.
    pub(super) const fn lengths(&self) -> [usize; 4] {
        [self.bounds.len(), self.confiner.len(), self.shake.len(), self.collision.len()]
    }

    /// Refuses effects that there is no room for.
    pub(super) fn admit(&self, effects: &Effects) -> Result<(), ConfigError> {
        fn admit<E: Rig, L: Lane>(
            blocks: &[Block<E, L>],
            stage: &Option<Camera<E>>,
        ) -> Result<(), ConfigError> {
            let refusal = ConfigError::new(E::NAME, "an effect that the batch was made with");
            (stage.is_none() || !blocks.is_empty()).then_some(()).ok_or(refusal)
        }
        per_stage!(blocks in [] self, stage in [&] effects => admit(blocks, stage)?);
        Ok(())
    }

    /// A copy of one slot's effects, as if they were last given `input`. They can have started before
    /// their rig, which holds its shot while its input is bad.
    #[inline(never)]
    pub(super) fn effects(&self, slot: usize, input: Shot, mut started: bool) -> Effects {
        let mut effects = Effects::new();
        per_stage!(blocks in [] self, stage in [&mut] effects => {
            let cameras = blocks.get(slot / L::WIDTH).map(|block| &block.cameras);
            let cameras = cameras.filter(|cameras| cameras.phase.lane(slot) != 0);
            started |= cameras.is_some_and(|it| it.phase.lane(slot) & !phase::CUT == phase::LIVE);
            *stage = cameras.map(|cameras| Camera { inner: cameras.lane(slot) })
        });
        effects.taking_up(input, started)
    }

    /// Whether a restore has left any effect of a slot with no config.
    pub(super) fn needs_config(&self, slot: usize) -> bool {
        let mut phases = 0;
        per_stage!(blocks in [] self => {
            phases |= blocks.get(slot / L::WIDTH).map_or(0, |block| block.cameras.phase.lane(slot))
        });
        phases & phase::UNCONFIGURED != 0
    }

    #[inline(never)]
    pub(super) fn try_origin(&self, slots: usize, new_origin: Vec3) -> Result<(), Error> {
        let used = ..slots.div_ceil(L::WIDTH);
        per_stage!(blocks in [] self => Block::try_origin(blocks.get(used).unwrap_or_default(), new_origin)?);
        Ok(())
    }
}

impl<'a, L: Lane> BlocksMut<'a, L> {
    #[inline]
    pub(super) fn of(stages: &'a mut impl Stages<L>) -> Self {
        let mut all = Self::default();
        stages.lend_mut(&mut all);
        all
    }

    /// Gives a camera these effects and no others.
    #[inline(never)]
    pub(super) fn configure(self, id: CameraId, effects: &Effects) {
        let slot = id.slot();
        per_stage!(blocks in [] self, stage in [&] effects => {
            if let Some(block) = blocks.get_mut(slot / L::WIDTH) {
                block.generation.set_lane(slot, id.generation());
                block.configured.set_lane(slot, id.generation());
                let phase = stage.as_ref().map_or(0, |it| it.inner.phase & !phase::UNCONFIGURED);
                stage.iter().for_each(|it| block.cameras.set_lane(slot, &it.inner));
                block.cameras.phase.set_lane(slot, phase);
            }
        });
    }

    /// Puts back the states of [`Blocks::effects`], and takes away the stages that those lack.
    #[inline(never)]
    pub(super) fn put_states(self, slot: usize, effects: &Effects) {
        per_stage!(blocks in [] self, stage in [&] effects => {
            if let Some(Block { cameras, .. }) = blocks.get_mut(slot / L::WIDTH) {
                cameras.phase.set_lane(slot, stage.as_ref().map_or(0, |it| it.inner.phase));
                stage.iter().for_each(|it| cameras.state.set_lane(slot, it.inner.state));
            }
        });
    }

    #[inline(never)]
    pub(super) fn shift_origin(self, slots: usize, new_origin: Vec3) {
        let used = ..slots.div_ceil(L::WIDTH);
        per_stage!(blocks in [] self => Block::shift_origin(blocks.get_mut(used).unwrap_or_default(), new_origin));
    }
}
