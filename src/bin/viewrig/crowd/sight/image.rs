//! The picture that a scene's camera would take.

use anyhow::{Result, ensure};
use viewrig::Lens;

/// The folder and the ending of a sequence's pictures, as MOTChallenge has them.
pub const FOLDER: &str = "img1";
pub const ENDING: &str = ".jpg";

/// The width and the height in pixels.
pub fn size(lens: &Lens, height: u32) -> [f64; 2] {
    [(f64::from(lens.aspect()) * f64::from(height)).round().max(1.0), height.into()]
}

/// Refuses a camera's name that could not be a folder's, or a word of COLMAP's files.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    ensure!(
        is_plain,
        "the camera `{name}` names files, so it may have only letters, digits, - and _"
    );
    Ok(())
}
