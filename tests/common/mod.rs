//! What the tests share: seeded values, a reprojection in f64, and a counting allocator.

#![allow(dead_code, unused_imports)]

mod allocator;
mod random;
mod reference;
mod shapes;

pub use allocator::{CountingAllocator, allocations_during};
pub use random::Rng;
pub use reference::{Projected, distance, narrow, pixels_off, project, widen, widen_quat};
pub use shapes::Shapes;

use viewrig::lane::Record;

/// Every word of a value, to compare bit for bit.
pub fn bits<T: Record<f32>>(value: &T) -> Vec<u32> {
    let mut words = Vec::new();
    value.words(&mut |word| words.push(word));
    words
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
