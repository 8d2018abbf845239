//! Checks that a build gives the same bits as every other, on hardware of your own.
//!
//! ```
//! let hash = viewrig::selftest::run()?;
//! println!("viewrig is deterministic here: {hash:016x}");
//! # Ok::<(), viewrig::selftest::Mismatch>(())
//! ```
//!
//! It runs seeded scenes of every rig and solver, degenerate input included, and compares a hash
//! of each scene's output with the one that this version gives everywhere. A program that does not
//! call it holds none of its code.

// All of this is generic or `#[inline]`, so that the library's own build generates no code for it.
#[cfg(feature = "director")]
mod directed;
mod golden;
mod rigs;
mod rng;
mod scalar;
mod script;
mod sight;
mod solvers;

use core::fmt;

use crate::checksum::Checksum;
use crate::lane::{Lane, Native};
use crate::snapshot::frame::tag;
use rigs::{EachRig, Seeded};
use rng::FuzzRng;

/// What the project's own tests, firmware and fuzz targets share. It is no part of the stable API.
#[doc(hidden)]
pub mod kit {
    #[cfg(feature = "director")]
    pub use super::directed::level;
    pub use super::rigs::{EachRig, Seeded, each_rig};
    pub use super::rng::FuzzRng;
    pub use super::script::{Event, Frame, Hero, SLOTS, Script, SliceBatch, with_batch};

    /// Visits the name of each scene, and the function that plays it and hashes its output.
    pub fn each_scene<L: super::Lane>(mut visit: impl FnMut(&'static str, super::Play)) {
        super::solvers::each_scene::<L>(&mut visit);
        each_rig(&mut super::RigScenes::<L>(&mut visit, core::marker::PhantomData));
        visit("projection", super::scalar::projection);
        visit("impulse", super::scalar::impulse);
        visit("sight", super::sight::crowd::<L>);
        visit("rollback", super::script::rollback::<L>);
    }

    /// The same for the scenes that need a heap.
    #[cfg(feature = "director")]
    pub fn each_directed_scene(mut visit: impl FnMut(&'static str, super::Play)) {
        visit("director", super::directed::director);
        visit("multi_view", super::directed::views);
    }

    /// Keeps the code that a director runs a camera of this rig with in a program.
    #[cfg(feature = "director")]
    pub fn keep_directed<R: crate::rig::Rig + Clone + Send + 'static>() {
        crate::director::keep_code::<R>();
    }
}

type Play = fn(&mut FuzzRng<'_>) -> u64;
type Visit<'a> = &'a mut dyn FnMut(&'static str, Play);

struct RigScenes<'a, L>(Visit<'a>, core::marker::PhantomData<L>);

impl<L: Lane> EachRig for RigScenes<'_, L> {
    fn rig<R: Seeded>(&mut self) {
        (self.0)(R::NAME, script::play::<R, L>);
    }
}

/// A scene whose output is not what it is on other machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Mismatch {
    /// The scene: the name of a rig or of a solver.
    pub scene: &'static str,
    /// The lane's width.
    pub width: usize,
    /// The hash that every target gives.
    pub expected: u64,
    /// The hash that this one gave.
    pub found: u64,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, width, expected, found } = self;
        write!(formatter, "`{scene}` at width {width} gave {found:016x}, not {expected:016x}")
    }
}

impl core::error::Error for Mismatch {}

/// Runs every scene as plain `f32` and at the [`Native`] width, and gives a hash of them all.
///
/// Call it on the thread that steps the cameras, since floating-point modes belong to a thread.
#[inline]
pub fn run() -> Result<u64, Mismatch> {
    let hash = run_at::<f32>()?;
    if Native::WIDTH == 1 { Ok(hash) } else { run_at::<Native>() }
}

/// As [`run`], at the width of `L` alone. The hash is the same.
pub fn run_at<L: Lane>() -> Result<u64, Mismatch> {
    check(L::WIDTH, |visit| kit::each_scene::<L>(visit))
}

/// As [`run`], for a director and for multi-view. It allocates, so it is a call of its own.
#[cfg(feature = "director")]
#[inline]
pub fn run_director() -> Result<u64, Mismatch> {
    check(1, |visit| kit::each_directed_scene(visit))
}

fn check(width: usize, each_scene: impl FnOnce(Visit<'_>)) -> Result<u64, Mismatch> {
    let (mut all, mut mismatch) = (Checksum::NEW, None);
    each_scene(&mut |scene, play| {
        let found = play(&mut FuzzRng::for_scene(scene));
        let golden = golden::HASHES.iter().find(|(name, _)| *name == scene);
        let expected = golden.map_or(0, |(_, hash)| *hash);
        if found != expected {
            mismatch.get_or_insert(Mismatch { scene, width, expected, found });
        }
        all.add_long(found);
    });
    mismatch.map_or(Ok(all.0), Err)
}

impl FuzzRng<'_> {
    /// The generator that a scene's golden hash is for.
    #[inline]
    pub fn for_scene(name: &str) -> Self {
        Self::new(tag(name))
    }
}

impl Checksum {
    #[inline]
    fn add_long(&mut self, long: u64) {
        self.add(long as u32);
        self.add((long >> 32) as u32);
    }
}
