//! The same bits, rollback, the supported range, and the properties that the fuzzer checks.
//!
//! These are one program, so that each rig is compiled once for each width.

mod frozen;
mod layers;
mod properties;
mod rollback;
mod same_bits;
mod seeded;
