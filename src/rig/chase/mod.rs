//! A camera on an arm that turns with a vehicle.

mod binding;
mod config;
mod motion;
mod view;

pub use config::{Binding, Chase, ChaseInput};
