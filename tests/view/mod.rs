//! Lenses, matrices and axes for any engine.

// The references are computed with the system's maths on purpose.
#![allow(clippy::disallowed_methods)]

mod axes;
mod lenses;
mod matrices;
mod screen;
mod viewports;
