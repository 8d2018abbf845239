//! The other files that a scene names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use super::error::Parsed;
use super::node::Node;
use super::tracks::Tracks;
use crate::keys::Clip;
use crate::view::Lens;

/// Where other files come from.
#[allow(dead_code, reason = "only glTF files are read")]
pub(super) enum Source<'f> {
    Folder(&'f Path),
    Game(&'f mut dyn FnMut(&str) -> io::Result<Vec<u8>>),
}

pub(super) struct Files<'f> {
    #[allow(dead_code, reason = "only glTF files are read")]
    source: Source<'f>,
    /// One for each clip that was imported.
    pub opened: Vec<String>,
}

/// Reads one byte too many at most, so that a file past the limit is refused quickly.
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.is_dir() {
        return Err(io::Error::other("this is a folder, not a scene file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

impl<'f> Files<'f> {
    pub fn new(source: Source<'f>) -> Self {
        Self { source, opened: Vec::new() }
    }

    pub fn clip(&mut self, [file, ..]: [&Node<'_>; 3], _: &Lens, _: &mut Tracks) -> Parsed<Clip> {
        Err(file.error("needs a library that is built with the feature `gltf`"))
    }
}
