//! The `viewrig` command, run as a user runs it.

#![cfg(feature = "cli")]

mod command;
mod crowd;
mod layouts;
mod outputs;
mod recorded;
mod sight;
mod tables;
