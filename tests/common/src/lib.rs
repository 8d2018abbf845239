//! What the tests share: seeded values, a reprojection in f64, a counting allocator and a level.

mod allocator;
pub mod level;
mod random;
pub mod rays;
mod reference;
mod shapes;
mod shots;

pub use allocator::{CountingAllocator, allocations_during};
pub use random::Rng;
pub use reference::{Projected, distance, narrow, pixels_off, project, widen, widen_quat};
pub use shapes::Shapes;
pub use shots::{KINK, angles, jolt, shot_from, turn_between, worst_jolt, wrapped};

use std::hint::black_box;

use viewrig::lane::Record;

/// A frame at 60 Hz.
pub const DT: f32 = 1.0 / 60.0;

/// Every word of a value, to compare bit for bit.
pub fn bits<T: Record<f32>>(value: &T) -> Vec<u32> {
    let mut words = Vec::with_capacity(T::WORDS);
    // Hidden from the optimiser, the push is compiled once and not for each word.
    value.words(&mut black_box::<&mut dyn FnMut(u32)>(&mut |word| words.push(word)));
    words
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
