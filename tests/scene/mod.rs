//! Scene files: their format, errors, reloading, preview and commands.

mod animation;
mod axes;
mod checks;
#[cfg(feature = "cli")]
mod commands;
mod errors;
mod format;
mod giant;
mod groups;
#[cfg(feature = "gltf")]
mod imports;
mod paths;
mod players;
mod previews;
mod reloading;
#[cfg(feature = "cli")]
mod schema;

use viewrig::scene::{Scene, SceneError};

const VERSION_1: &str = include_str!("../frozen/scene-v1.toml");

/// A scene from all but its first line.
#[track_caller]
fn scene(text: &str) -> Scene {
    Scene::parse(format!("version = 1\n{text}")).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn refusal(text: &str) -> SceneError {
    Scene::parse(format!("version = 1\n{text}")).expect_err(text)
}
