//! The inputs of the rigs. In C each is the words of the Rust input, in order.

use core::any::TypeId;
use core::ffi::c_void;

use super::argument::slice;
use super::config::Config;
use super::declare::{constants, structs};
use super::fault::{ERROR_KIND, Outcome, at_least, require};
use super::game_axes::GameAxes;
use crate::catalog::each;
use crate::effect::{self, CollisionInput};
use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::Interval;
use crate::rig::Rig;
use crate::rig::input::Input;
use crate::shot::Shot;
use crate::targets::Sphere;

constants! {
    CONSTANTS;
    MAX_SPHERES = 8, MAX_CREATURES = 7, MAX_SLACKS = 7, MAX_SWEEPS = effect::MAX_SWEEPS as u32
}

structs! {
    STRUCTS;
    RawCreature { sphere: Sphere, weight: f32, priority: u32, id: u32 }
    RawSlack { radii: Interval, id: u32 }
}

/// It goes up by one in each release that gives an input a field.
pub const REVISION: usize = 2;

/// The most words in an input, rounded up to whole rows of four.
pub const MAX_WORDS: usize = 84;

/// Room for any input.
pub type Words = [u32; MAX_WORDS];

/// A rig as C knows it.
pub trait Exported: Rig<Input<f32>: Input> + Config + Clone + Send + 'static {}

impl<R: Rig<Input<f32>: Input> + Config + Clone + Send + 'static> Exported for R {}

const _: () = each!(all, R => {
    type I = <R as Rig>::Input<f32>;
    assert!(I::WORDS <= MAX_WORDS && size_of::<I>() <= 4 * MAX_WORDS && align_of::<I>() <= 4);
    assert!(words_in::<I>(REVISION) == I::WORDS, "an input has a field from a later revision");
});

/// Runs `$body` with `$rig` as the type of a kind, in a group of the catalog. It gives an `Outcome`.
macro_rules! with_rig {
    ($group:ident, $kind:expr, $rig:ident => $body:expr) => {
        'found: {
            $crate::catalog::each!($group, $rig => {
                if const { $crate::capi::built::has(<$rig as $crate::rig::Rig>::NAME) } && $kind == KIND {
                    break 'found ($body);
                }
            });
            Err($crate::capi::fault::Fault::Argument(
                $crate::capi::fault::ERROR_KIND,
                "kind",
                "one that this call and this build of the library know",
            ))
        }
    };
}
pub(super) use with_rig;

/// The words that an input has in a revision.
#[inline]
pub const fn words_in<I: Input>(revision: usize) -> usize {
    let (mut words, mut fields) = (I::WORDS, I::FIELDS);
    while let [earlier @ .., last] = fields
        && last.since > revision
    {
        (words, fields) = (words - last.words, earlier);
    }
    words
}

/// Refuses a size in bytes that the input has had in no revision.
pub fn check_size<I: Input>(size: usize) -> Outcome {
    at_least(size, 4 * words_in::<I>(1), "input", "bytes")?;
    let mut revisions = I::FIELDS.iter().map(|field| field.since).chain([1]);
    let known = revisions.any(|revision| size == 4 * words_in::<I>(revision));
    require(known, ERROR_KIND, "input", "the struct that this rig takes")
}

/// The words of an input at rest.
pub fn resting<I: Input>(axes: &GameAxes) -> Words {
    let mut words = [0; MAX_WORDS];
    let mut places = words.iter_mut();
    axes.export(I::default()).words(&mut |word| places.next().map_or((), |place| *place = word));
    words
}

/// The word at `index` of an input, from what C has there. Engines report a sweep that missed as
/// infinity or as their largest number.
#[inline(always)]
pub fn word<I: Input, L: Lane>(index: usize, word: L) -> L {
    let hits = Shot::<f32>::WORDS..Shot::<f32>::WORDS + effect::MAX_SWEEPS;
    if TypeId::of::<I>() != TypeId::of::<CollisionInput>() || !hits.contains(&index) {
        return word;
    }
    word.greater(MAX_COORDINATE).select(L::from(MAX_COORDINATE), word)
}

/// One input, as C handed it in.
#[derive(Clone, Copy)]
pub struct AnyInput<'a>(&'a [u32], usize);

impl<'a> AnyInput<'a> {
    /// # Safety
    ///
    /// Unless it is null or misaligned, `input` points to `size` bytes.
    #[inline]
    pub unsafe fn new(input: *const c_void, size: usize) -> Outcome<Self> {
        // SAFETY: the contract is the same.
        Ok(Self(unsafe { slice(input.cast(), size / 4, "input") }?, size))
    }

    /// This input of a game's, in the library's axes. Apart from [`read`](Self::read), it costs a
    /// native step nothing.
    pub fn imported<'r, I: Input>(
        self,
        axes: &GameAxes,
        room: &'r mut Words,
    ) -> Outcome<AnyInput<'r>> {
        let mut given: AnyInput<'_> = self;
        if self.0.len() < I::WORDS {
            check_size::<I>(self.1)?;
            *room = resting::<I>(axes);
            room.iter_mut().zip(self.0).for_each(|(place, word)| *place = *word);
            given = AnyInput(room, 4 * I::WORDS);
        }
        let input: I = axes.import(given.read()?);
        let mut places = room.iter_mut();
        input.words(&mut |word| places.next().map_or((), |place| *place = word));
        Ok(AnyInput(room, 4 * I::WORDS))
    }

    /// The input, if it is one number.
    #[cfg(feature = "director")]
    pub fn number(self) -> Outcome<&'a f32> {
        let word = self.0.first().filter(|_| self.1 == 4);
        let word = word.ok_or(super::fault::Fault::Argument(ERROR_KIND, "input", "one float"))?;
        // SAFETY: any word is an `f32`.
        Ok(unsafe { &*core::ptr::from_ref(word).cast() })
    }

    /// The fields that an earlier revision lacks are at rest.
    #[inline]
    pub fn read<I: Input>(self) -> Outcome<I> {
        check_size::<I>(self.1)?;
        let rest = (self.0.len() < I::WORDS).then(|| resting::<I>(&GameAxes::NATIVE));
        let mut indices = 0..;
        Ok(I::from_words(&mut || {
            let index = indices.next().unwrap_or(0);
            let given = self.0.get(index).or_else(|| rest.as_ref()?.get(index));
            word::<I, f32>(index, f32::from_bits(given.copied().unwrap_or(0))).to_bits()
        }))
    }
}
