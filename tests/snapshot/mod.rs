//! Rollback, and the samples that every release must open.

mod checkpoints;
mod format_2;
mod format_3;
mod frozen;
mod rollback;
mod upgrades;
