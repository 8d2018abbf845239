//! The solvers, against f64. `--nocapture` prints the measured errors.

mod damping;
mod fits;
mod leash;
mod placement;
mod split;
mod widths;
