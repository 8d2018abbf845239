//! The other files that a scene names.

use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::{fs, io, io::Read, path::Path};

use super::error::Parsed;
#[cfg(feature = "gltf")]
use super::imports::Imports;
use super::source::{Source, Wanted};
use super::tracks::Tracks;
use crate::keys::Clip;
use crate::view::Lens;

pub(super) struct Files<'f> {
    #[cfg_attr(not(feature = "gltf"), allow(dead_code, reason = "only glTF files are read"))]
    source: Source<'f>,
    /// One for each clip that was imported.
    pub opened: Vec<String>,
    #[cfg(feature = "gltf")]
    imports: Imports,
}

/// Reads one byte too many at most, so that a file past the limit is refused quickly.
#[cfg(feature = "std")]
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.is_dir() {
        return Err(io::Error::other("this is a folder, not a scene file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

impl<'f> Files<'f> {
    pub fn new(source: Source<'f>) -> Self {
        Self {
            source,
            opened: Vec::new(),
            #[cfg(feature = "gltf")]
            imports: Imports::default(),
        }
    }

    #[cfg(not(feature = "gltf"))]
    pub fn clip(&mut self, wanted: &Wanted<'_>, _: &Lens, _: &mut Tracks) -> Parsed<Clip> {
        Err(wanted.gltf.error("needs a library that is built with the feature `gltf`"))
    }

    /// Imports a clip, for a camera with this lens.
    #[cfg(feature = "gltf")]
    pub fn clip(&mut self, wanted: &Wanted<'_>, lens: &Lens, tracks: &mut Tracks) -> Parsed<Clip> {
        let file = &wanted.gltf;
        file.require(self.opened.len() < 64, "within the 64 clips that a scene may import")?;
        let name = file.text()?.replace('\\', "/");
        let is_below =
            !name.contains(':') && name.split('/').all(|part| !matches!(part, "" | ".."));
        file.require(is_below, "a path in the scene's folder or below it")?;
        let clip = self.imports.clip(&mut self.source, &name, wanted)?.add(file, lens, tracks);
        self.opened.push(name);
        clip
    }
}
