//! Headsets and other displays with many views.

// The references are computed with the system's maths on purpose.
#![allow(clippy::disallowed_methods)]

mod comfort;
mod culling;
mod displays;
mod frames;
mod hardware;
mod runtime;
