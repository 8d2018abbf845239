//! The kernel and the solvers, against f64. `--nocapture` prints the measured errors.

#[path = "../common/mod.rs"]
mod common;

mod damping;
mod fits;
mod kernel;
mod leash;
mod placement;
mod widths;
