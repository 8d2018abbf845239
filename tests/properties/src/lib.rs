//! What must hold for any input. The tests run each `check` on seeds, and `fuzz/` under a fuzzer.

pub mod batch;
pub mod cull;
pub mod dynamic;
pub mod effect_batch;
pub mod fit;
pub mod leash;
pub mod oracle;
pub mod play;
pub mod rooms;
pub mod screen;
pub mod sight;
pub mod snapshot;
pub mod split;

use std::fmt::Debug;

use common::bits;
use viewrig::lane::Record;
use viewrig::limits::MAX_COORDINATE;
use viewrig::selftest::kit::{EachRig, FuzzRng, Seeded, each_rig};
use viewrig::{Pose, Shot, Status};

/// A property of every rig.
trait RigProperty {
    fn check<R: Seeded>(rng: &mut FuzzRng<'_>);
}

/// Panics if a property does not hold for the case that the generator gives.
pub type Check = fn(&mut FuzzRng<'_>);

/// The name of each rig, and the property's check for it.
fn each_check<P: RigProperty>() -> Vec<(&'static str, Check)> {
    struct Checks<P>(Vec<(&'static str, Check)>, std::marker::PhantomData<P>);
    impl<P: RigProperty> EachRig for Checks<P> {
        fn rig<R: Seeded>(&mut self) {
            self.0.push((R::NAME, P::check::<R>));
        }
    }
    let mut checks = Checks::<P>(Vec::new(), std::marker::PhantomData);
    each_rig(&mut checks);
    checks.0
}

/// Arguments as a solver sees them, with tiny numbers at zero, if they are in range.
pub fn accepted<T: Record<f32>>(arguments: T) -> Option<T> {
    let mut valid = true;
    let cleaned = arguments.cleaned(MAX_COORDINATE, &mut valid);
    valid.then_some(cleaned)
}

/// Asserts that the answer is sound and is rejected just when it should be, and says if it was.
#[track_caller]
pub fn rejected(answer: &(Pose, Status), valid: bool, case: &dyn Debug) -> bool {
    assert_sound_pose(&answer.0, case);
    assert_eq!(answer.1 == Status::INPUT_REJECTED, !valid, "{answer:?} for {case:?}");
    !valid
}

#[track_caller]
pub fn assert_sound_pose(pose: &Pose, case: &dyn Debug) {
    assert_ordinary(pose, case);
    let drift = pose.rotation.dot(pose.rotation) - 1.0;
    assert!(drift.abs() < 2e-5, "{pose:?} has no unit rotation, for {case:?}");
}

#[track_caller]
pub fn assert_sound_shot(shot: &Shot, case: &dyn Debug) {
    assert_sound_pose(&shot.pose, case);
    let lens = shot.lens;
    assert_ordinary(&(shot.target, shot.up, [lens.left, lens.right, lens.bottom, lens.top]), case);
}

#[track_caller]
fn assert_ordinary(numbers: &(impl Record<f32> + Debug), case: &dyn Debug) {
    numbers.words(&mut |word| {
        let number = f32::from_bits(word);
        assert!(number == 0.0 || number.is_normal(), "{number:e} in {numbers:?}, for {case:?}");
    });
}

/// Runs with flush-to-zero and denormals-are-zero set, as engines often do.
pub fn flushing<T>(run: impl FnOnce() -> T) -> T {
    use std::arch::asm;
    use std::hint::black_box;

    // SAFETY: only this thread's handling of denormals changes, and it is put back below.
    #[cfg(target_arch = "x86_64")]
    let toggle = || unsafe {
        let mut control = 0_u32;
        asm!("stmxcsr [{0}]", "xor dword ptr [{0}], 0x8040", "ldmxcsr [{0}]", in(reg) &mut control);
    };
    #[cfg(target_arch = "aarch64")]
    let toggle = || unsafe {
        asm!("mrs {0}, fpcr", "eor {0}, {0}, #0x1000000", "msr fpcr, {0}", out(reg) _);
    };
    toggle();
    let halved = black_box(black_box(f32::MIN_POSITIVE) * 0.5);
    // Hiding the closure keeps the compiler from moving its arithmetic past a toggle.
    let answer = black_box(black_box(run)());
    toggle();
    assert_eq!(halved.to_bits(), 0, "flush-to-zero was not set");
    answer
}
