//! The inputs of the rigs. Each is the words of the Rust input, in order.

use core::ffi::c_void;

use super::argument::slice;
use super::declare::{constants, structs};
use super::fault::{ERROR_KIND, Outcome, at_least, require};
use super::mirror::{Mirror, RawShot};
use super::sized::Headed;
use crate::effect::{Bounds, Collision, CollisionInput, Shake};
use crate::lane::{Lane, Mask, Record};
use crate::limits::MAX_COORDINATE;
use crate::math::{Vec2, Vec3};
use crate::rig::{Aim, Animated, Combat, CombatInput, Dynamic, DynamicInput, Fit, Follow};
use crate::rig::{Leash, LockOn, Orbit, Rig};
use crate::shot::Shot;
use crate::targets::Sphere;
use crate::view::Pose;

constants! { CONSTANTS; MAX_SPHERES = 8, MAX_CREATURES = 7 }

structs! {
    STRUCTS;
    RawLeashInput { target: Vec3, turn: f32 }
    RawFitInput { spheres: [Sphere; MAX_SPHERES as usize], count: u32 }
    RawOrbitInput { target: Vec3, stick: Vec2, mouse: Vec2, zoom: f32 }
    RawLockOnInput { hero: Vec3, enemy: Vec3, enemy_id: u32 }
    RawCreature { sphere: Sphere, weight: f32, priority: u32, id: u32 }
    RawDynamicInput {
        feet: Vec3, airborne: u32, creatures: [RawCreature; MAX_CREATURES as usize],
        creature_count: u32, platform: Pose,
    }
    RawCombatInput { synch: Pose, time: f32, width: f32, under: Pose }
    RawCollisionInput { shot: RawShot, hit: f32 }
}

/// The most words in an input, rounded up to whole rows of four.
pub const MAX_WORDS: usize = 64;

/// A rig as C knows it.
pub trait Exported: Rig + Mirror<Raw: Headed> + Clone + Send + 'static {
    const KIND: u32 = Self::Raw::KIND;
    const WORDS: usize = <Self::Input<f32> as Record<f32>>::WORDS;

    /// An input that is accepted, with everything at rest.
    fn rest() -> Self::Input<f32> {
        Record::ZEROED
    }

    /// The word at `index` of the input, from what C has there.
    #[inline(always)]
    fn word<L: Lane>(_index: usize, word: L) -> L {
        word
    }
}

macro_rules! exported {
    ($($rig:ty: $input:ty { $($item:item)* })+) => {
        $(
            impl Exported for $rig { $($item)* }
            const _: () = assert!(size_of::<$input>() == 4 * <$rig>::WORDS);
            const _: () = assert!(<$rig>::WORDS <= MAX_WORDS);
        )+
    };
}

exported! {
    Follow: Vec3 {}
    Aim: Vec3 {}
    Leash: RawLeashInput {}
    Fit: RawFitInput {}
    Orbit: RawOrbitInput {}
    LockOn: RawLockOnInput {}
    Dynamic: RawDynamicInput { fn rest() -> DynamicInput<7> { DynamicInput::default() } }
    Animated: Vec3 {}
    Combat: RawCombatInput { fn rest() -> CombatInput { CombatInput::new(Pose::IDENTITY, 0.0) } }
    Bounds: RawShot { fn rest() -> Shot { Shot::default() } }
    Shake: RawShot { fn rest() -> Shot { Shot::default() } }
    Collision: RawCollisionInput {
        fn rest() -> CollisionInput {
            CollisionInput::new(Shot::default(), None)
        }

        /// Engines report a miss as infinity or as their largest number.
        #[inline(always)]
        fn word<L: Lane>(index: usize, word: L) -> L {
            let missed = word.greater(MAX_COORDINATE) & L::Mask::splat(index + 1 == Self::WORDS);
            missed.select(L::from(MAX_COORDINATE), word)
        }
    }
}

/// Runs `$body` with `$rig` as the type of the rig or effect of a kind. It gives an `Outcome`.
macro_rules! with_rig {
    ($kind:expr, $rig:ident => $body:expr) => {
        $crate::capi::inputs::with_rig!($kind, $rig => $body;
            $crate::effect::Bounds, $crate::effect::Shake, $crate::effect::Collision)
    };
    ($kind:expr, $rig:ident => $body:expr; $($other:ty),+) => {
        $crate::capi::inputs::with_rig!(@among $kind, $rig => $body;
            $crate::rig::Follow, $crate::rig::Aim, $crate::rig::Leash, $crate::rig::Fit,
            $crate::rig::Orbit, $crate::rig::LockOn, $crate::rig::Dynamic, $crate::rig::Animated,
            $crate::rig::Combat, $($other),+)
    };
    (@among $kind:expr, $rig:ident => $body:expr; $($each:ty),+) => {
        match $kind {
            $(kind if kind == <$each as $crate::capi::inputs::Exported>::KIND => {
                type $rig = $each;
                $body
            })+
            _ => Err($crate::capi::fault::Fault::Argument(
                $crate::capi::fault::ERROR_KIND,
                "kind",
                "one that this call and this build of the library know",
            )),
        }
    };
}
pub(super) use with_rig;

pub fn check_size<R: Exported>(size: usize) -> Outcome {
    at_least(size, 4 * R::WORDS, "input", "bytes")?;
    require(size == 4 * R::WORDS, ERROR_KIND, "input", "the struct that this rig takes")
}

/// One input, as C handed it in.
#[derive(Clone, Copy)]
pub struct Input<'a>(&'a [u32], usize);

impl Input<'_> {
    /// # Safety
    ///
    /// Unless it is null or misaligned, `input` points to `size` bytes.
    #[inline]
    pub unsafe fn new(input: *const c_void, size: usize) -> Outcome<Self> {
        // SAFETY: the contract is the same.
        Ok(Self(unsafe { slice(input.cast(), size / 4, "input") }?, size))
    }

    #[inline]
    pub fn read<R: Exported>(self) -> Outcome<R::Input<f32>> {
        check_size::<R>(self.1)?;
        let word = |(index, &word)| R::word(index, f32::from_bits(word)).to_bits();
        let mut words = self.0.iter().enumerate().map(word);
        Ok(Record::from_words(&mut || words.next().unwrap_or(0)))
    }
}
