//! The commands `check` and `play`.

mod beacon;
pub mod check;
mod outputs;
pub mod play;
mod table;

use std::path::Path;

use anyhow::{Context, Result};
use viewrig::scene::Scene;

fn open(path: &Path) -> Result<Scene> {
    Scene::open(path).with_context(|| path.display().to_string())
}

/// A count with its noun.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
