//! The other files that a scene names.

use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
#[cfg(feature = "std")]
use std::{fs, io, io::Read, path::Path};

use super::error::Parsed;
use super::node::Node;
use super::tracks::Tracks;
use crate::keys::Clip;
use crate::view::Lens;

/// Where other files come from.
#[cfg_attr(not(feature = "gltf"), allow(dead_code, reason = "only glTF files are read"))]
pub(super) enum Source<'f> {
    Nowhere(PhantomData<&'f ()>),
    #[cfg(feature = "std")]
    Folder(&'f Path),
    #[cfg(feature = "std")]
    Game(&'f mut dyn FnMut(&str) -> io::Result<Vec<u8>>),
}

pub(super) struct Files<'f> {
    #[cfg_attr(not(feature = "gltf"), allow(dead_code, reason = "only glTF files are read"))]
    source: Source<'f>,
    /// One for each clip that was imported.
    pub opened: Vec<String>,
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
        Self { source, opened: Vec::new() }
    }

    #[cfg(not(feature = "gltf"))]
    pub fn clip(&mut self, [file, ..]: [&Node<'_>; 3], _: &Lens, _: &mut Tracks) -> Parsed<Clip> {
        Err(file.error("needs a library that is built with the feature `gltf`"))
    }

    /// Imports a clip, by the keys `gltf`, `camera` and `animation`, for a camera with this lens.
    #[cfg(feature = "gltf")]
    pub fn clip(
        &mut self,
        [file, camera, animation]: [&Node<'_>; 3],
        lens: &Lens,
        tracks: &mut Tracks,
    ) -> Parsed<Clip> {
        use super::tracks::Holds;
        use crate::keys::{Interpolation, Track};

        let document = self.open(file)?;
        let pick = |node: &Node<'_>, sort: &str, names: Vec<String>| {
            let index =
                node.given().map(|node| node.lookup(sort, names.iter().map(String::as_str)));
            Ok(index.transpose()?.and_then(|index| names.get(index).cloned()))
        };
        let camera = pick(camera, "glTF camera", document.cameras())?;
        let animation = pick(animation, "glTF animation", document.animations())?;
        let (camera, animation) = (camera.as_deref(), animation.as_deref());
        let imported = match &mut self.source {
            Source::Game(read) => {
                let name = self.opened.last().map_or("", String::as_str);
                let folder = name.trim_end_matches(|letter| letter != '/');
                let mut beside = |path: &str| read(&alloc::format!("{folder}{path}"));
                document.import_from(Some(&mut beside), camera, animation)
            }
            _ => document.import(camera, animation),
        };
        let imported = imported.map_err(|error| file.error(error))?;

        let own = imported.lens();
        let alike = own.orthographic == lens.orthographic;
        file.require(alike, "of a camera that is orthographic exactly if the `lens` is")?;
        let (holds, size) = match own.orthographic {
            true => (Holds::Numbers, own.top - own.bottom),
            false => (Holds::Angles, own.fov_y()),
        };
        let still = Track::numbers(Interpolation::Linear, alloc::vec![0.0], alloc::vec![size]);
        let mut keys = imported.tracks().iter().cloned().chain(still.ok());
        let mut add = |part: &str, holds: Holds| {
            let name = alloc::format!("{}.{part}", file.key());
            keys.next().map(|track| tracks.add(file, name, holds, track)).transpose()
        };
        Ok(Clip {
            position: add("position", Holds::Points)?,
            rotation: add("rotation", Holds::Rotations)?,
            field_of_view: add("field_of_view", holds)?,
            aim: None,
        })
    }

    #[cfg(feature = "gltf")]
    fn open(&mut self, file: &Node<'_>) -> Parsed<crate::gltf::Document> {
        use alloc::string::ToString;

        use crate::gltf::Document;

        file.require(self.opened.len() < 64, "within the 64 clips that a scene may import")?;
        let name = file.text()?.replace('\\', "/");
        let is_below =
            !name.contains(':') && name.split('/').all(|part| !matches!(part, "" | ".."));
        file.require(is_below, "a path in the scene's folder or below it")?;
        let document = match &mut self.source {
            Source::Nowhere(_) => Err("this scene was not opened from a folder".into()),
            Source::Folder(folder) => {
                Document::open(folder.join(&name)).map_err(|it| it.to_string())
            }
            Source::Game(read) => read(&name)
                .map_err(|error| error.to_string())
                .and_then(|bytes| Document::parse(&bytes, None).map_err(|it| it.to_string())),
        };
        let document = document.map_err(|error| file.error(format_args!("`{name}`: {error}")));
        self.opened.push(name);
        document
    }
}
