//! Packing the inputs of a batch from the engine's own memory.

use core::any::Any;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Range;

use super::array::{Strided, lanes};
use super::game_axes::GameAxes;
use super::inputs::{MAX_CREATURES, MAX_SPHERES, MAX_WORDS, resting, word, words_in};
use crate::batch::{Inputs, localised};
use crate::convert::{Conversion, Spatial};
use crate::interpolate::Origin;
use crate::lane::{Lane, Record, prefetch, spilled, unspilled};
use crate::math::Vec3;
use crate::rig::DynamicInput;
use crate::rig::input::Input;
use crate::targets::{Creatures, Spheres};
use crate::view::{Axes, Pose};

const SPHERES: usize = MAX_SPHERES as usize;
const CREATURES: usize = MAX_CREATURES as usize;

type Row<L> = [MaybeUninit<L>; 4];

#[derive(Clone)]
pub struct Source<I> {
    pub axes: GameAxes,
    pub origin: Option<Origin>,
    pub structs: Strided,
    /// Null for structs.
    pub columns: *const *const f32,
    /// In each input that C has.
    pub words: usize,
    pub slots: Range<usize>,
    pub input: PhantomData<I>,
}

impl<I: Input> Source<I> {
    /// Up to four words of each struct, from word `first` on. The rest are zeros.
    #[inline(always)]
    fn row<L: Lane>(&self, slots: &Range<usize>, first: usize, words: usize) -> Row<L> {
        let structs = self.structs.from(slots.start);
        L::from_rows(|lane| {
            let mut row = [0.0; 4];
            if lane < lanes(slots) {
                // SAFETY: a batch asks only for slots under `count`, which have these words.
                unsafe { structs.at::<f32>(lane).add(first).copy_to(row.as_mut_ptr(), words) };
            }
            row
        })
        .map(MaybeUninit::new)
    }

    /// Packs the shorter inputs of an earlier revision.
    #[inline(never)]
    fn read_earlier<L: Lane, P: Record<L>>(&self, slots: Range<usize>, packed: &mut P) {
        let mut words = resting::<I>(&self.axes).into_iter().enumerate();
        *packed = P::from_words(&mut || {
            let (index, rest) = words.next().unwrap_or_default();
            let given = match (index < self.words, self.columns.is_null()) {
                (false, _) => return Record::splat(rest),
                (true, false) => self.column::<L>(&slots, index),
                // SAFETY: a row is always written whole.
                (true, true) => unsafe { self.row::<L>(&slots, index, 1)[0].assume_init() },
            };
            word::<I, L>(index, given).to_bits()
        });
    }

    #[inline(always)]
    fn column<L: Lane>(&self, slots: &Range<usize>, word: usize) -> L {
        // SAFETY: there is a column for each word, and a batch asks only for slots under `count`.
        unsafe {
            let values = self.columns.add(word).read().add(self.slots.start + slots.start);
            L::from_fn(|lane| if lane < lanes(slots) { values.add(lane).read() } else { 0.0 })
        }
    }
}

impl<I: Input> crate::batch::Sealed for Source<I> {}

impl<I: Input> Inputs<I> for Source<I> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    fn read<L: Lane, P: Record<L, Single = I>>(&self, slots: Range<usize>, packed: &mut P) {
        if let (Some(origin), true) = (&self.origin, (packed as &dyn Any).is::<Vec3<L>>()) {
            let positions = self.structs.from(slots.start);
            return aside(packed, |packed| {
                let points = (packed as &mut dyn Any).downcast_mut().into_iter();
                points.for_each(|it| {
                    read_world::<L>(positions, lanes(&slots), origin, &self.axes, it)
                });
            });
        }
        self.read_as_given(slots, packed);
        if let Some(how) = self.axes.how() {
            aside(packed, |packed| import::<I::Packed<L>>(packed, how));
        }
    }
}

/// Makes a rare call on a copy of a small input, which the usual path can then keep in registers.
#[inline(always)]
fn aside<L: Lane, P: Record<L>>(packed: &mut P, call: impl FnOnce(&mut P)) {
    if P::WORDS > 16 {
        return call(packed);
    }
    let mut copy = spilled(packed);
    call(&mut copy);
    *packed = unspilled(copy);
}

#[inline(never)]
fn read_world<L: Lane>(
    positions: Strided,
    used: usize,
    origin: &Origin,
    axes: &GameAxes,
    points: &mut Vec3<L>,
) {
    *points = localised(
        axes.how().unwrap_or(&const { Axes::NATIVE.importing() }),
        origin,
        |lane, axis| {
            // SAFETY: a batch asks only for slots that the array was checked to hold.
            if lane < used {
                unsafe { positions.at::<f64>(lane).add(axis % 3).read() }
            } else {
                0.0
            }
        },
    );
}

/// A batch packs its inputs as a `T`, but cannot say so.
#[inline(never)]
fn import<T: Spatial + 'static>(packed: &mut impl Any, how: &Conversion) {
    (packed as &mut dyn Any).downcast_mut::<T>().into_iter().for_each(|it| it.convert(how));
}

impl<I: Input> Source<I> {
    #[inline(always)]
    fn read_as_given<L: Lane, P: Record<L>>(&self, slots: Range<usize>, packed: &mut P) {
        let any = packed as &mut dyn Any;
        if let Some(input) = any.downcast_mut() {
            self.read_dynamic::<L>(&slots, input);
        } else if let Some(spheres) = any.downcast_mut::<Spheres<SPHERES, L>>() {
            self.read_set::<L, _>(&slots, 0, SPHERES, |count, item| spheres.fill(count, item));
        } else if const { words_in::<I>(1) < I::WORDS } && self.words < I::WORDS {
            aside(packed, |packed| self.read_earlier(slots, packed));
        } else {
            *packed = self.part(&slots, 0);
        }
    }

    /// Most of this input is two sets, whose spare places need no packing.
    #[inline(always)]
    fn read_dynamic<L: Lane>(&self, slots: &Range<usize>, input: &mut DynamicInput<CREATURES, L>) {
        const HERO: usize = <(Vec3, bool) as Record<f32>>::WORDS;
        const PLATFORM: usize = HERO + <Creatures<CREATURES> as Record<f32>>::WORDS;
        const SLACKS: usize = PLATFORM + <Pose as Record<f32>>::WORDS;
        const { assert!(SLACKS == words_in::<DynamicInput<CREATURES>>(1)) };
        let DynamicInput { feet, airborne, creatures, platform, slacks } = input;
        (*feet, *airborne) = self.part::<L, _>(slots, 0);
        self.read_set::<L, _>(slots, HERO, CREATURES, |count, item| creatures.fill(count, item));
        *platform = self.part(slots, PLATFORM);
        match self.words > SLACKS {
            true => self
                .read_set::<L, _>(slots, SLACKS, CREATURES, |count, item| slacks.fill(count, item)),
            false => slacks.fill(Record::ZEROED, |_| Record::ZEROED),
        }
        // These words of the next block's inputs are read however empty the sets are.
        let next = self.structs.from(slots.end);
        for lane in (0..L::WIDTH).filter(|_| self.columns.is_null()) {
            for word in [0, PLATFORM, self.words.wrapping_sub(1)] {
                prefetch(next.at::<f32>(lane).wrapping_add(word), 0..4);
            }
        }
    }

    /// Gives `fill` the counts of a set of so many `places`, and a way to pack each.
    #[inline(always)]
    fn read_set<L: Lane, T: Record<L>>(
        &self,
        slots: &Range<usize>,
        first: usize,
        places: usize,
        fill: impl FnOnce(L::Bits, &dyn Fn(usize) -> T),
    ) {
        let count = self.part::<L, L::Bits>(slots, first + places * T::WORDS);
        fill(count, &|index| self.part(slots, first + index * T::WORDS));
    }

    /// Packs the record that starts at word `first` of each input.
    #[inline(always)]
    fn part<L: Lane, P: Record<L>>(&self, slots: &Range<usize>, first: usize) -> P {
        if !self.columns.is_null() {
            let mut words = first..first + P::WORDS;
            return P::from_words(&mut || match words.next() {
                Some(index) => word::<I, L>(index, self.column::<L>(slots, index)).to_bits(),
                None => Record::ZEROED,
            });
        }
        let mut buffer = [const { MaybeUninit::<L>::uninit() }; MAX_WORDS];
        let mut rows = buffer.as_chunks_mut::<4>().0.iter_mut();
        for (index, row) in (0..P::WORDS / 4).zip(&mut rows) {
            *row = self.row(slots, first + 4 * index, 4);
        }
        // The last row is apart, so that each copy has a constant length.
        if let (Some(row), words @ 1..) = (rows.next(), P::WORDS % 4) {
            *row = self.row(slots, first + P::WORDS - words, words);
        }
        let mut words = (first..).zip(buffer.iter().take(P::WORDS));
        P::from_words(&mut || match words.next() {
            // SAFETY: the first `P::WORDS` were written.
            Some((index, given)) => word::<I, L>(index, unsafe { given.assume_init() }).to_bits(),
            None => Record::ZEROED,
        })
    }
}
