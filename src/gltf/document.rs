//! A file's JSON. Only the parts that a camera needs are ever looked at, so meshes, textures and
//! their extensions cannot get in the way.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::budget::Budget;
use super::error::{At, GltfError, Result, fail};
use super::{MAX_BYTES, MAX_JSON_BYTES, support};

/// A `.gltf` or `.glb` file.
#[derive(Clone)]
pub struct Document {
    root: Value,
    /// The binary chunk of a `.glb` file.
    pub(super) binary: Option<Vec<u8>>,
    pub(super) folder: Option<PathBuf>,
}

impl Document {
    /// Reads a file of either form, whatever its name. Errors do not repeat the path.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_within(path.as_ref(), &mut Budget::default())
    }

    pub(crate) fn open_within(path: &Path, budget: &mut Budget) -> Result<Self> {
        let (file, length) = open_file(path)?;
        within(length, MAX_BYTES, "file")?;
        budget.copy(length as usize)?;
        let mut bytes = Vec::new();
        file.take(length).read_to_end(&mut bytes).map_err(GltfError::new)?;
        Self::parse_within(&bytes, path.parent(), budget)
    }

    /// Reads a file of either form from memory. Buffers in files of their own are looked for in
    /// `folder`; with `None`, no file is ever opened.
    pub fn parse(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        Self::parse_within(bytes, folder, &mut Budget::default())
    }

    pub(crate) fn parse_within(
        bytes: &[u8],
        folder: Option<&Path>,
        budget: &mut Budget,
    ) -> Result<Self> {
        within(bytes.len() as u64, MAX_BYTES, "file")?;
        budget.copy(bytes.len())?;
        let (json, binary) = if bytes.starts_with(b"glTF") {
            let glb = split(bytes)?;
            (glb.json, glb.bin.map(Cow::into_owned))
        } else {
            (bytes.into(), None)
        };
        within(json.len() as u64, MAX_JSON_BYTES, "JSON")?;
        budget.parse(json.len())?;
        let root: Value =
            serde_json::from_str(text(&json)?.trim_end_matches('\0')).at("not valid JSON")?;
        support::check(&root)?;
        Ok(Self { root, binary, folder: folder.map(Path::to_path_buf) })
    }

    /// The name of each node that has a camera: its own, or else its camera's, or else `node N`.
    pub fn cameras(&self) -> Vec<String> {
        self.camera_nodes().map(|(_, _, name)| name.into()).collect()
    }

    /// The name of each animation: its own, or else `animation N`.
    pub fn animations(&self) -> Vec<String> {
        let named = |(index, animation)| {
            name_of(animation).map_or_else(|| format!("animation {index}"), String::from)
        };
        self.list("animations").iter().enumerate().map(named).collect()
    }

    /// The node's index, its camera's own name, and the name that it goes by.
    pub(crate) fn camera_nodes(&self) -> impl Iterator<Item = (usize, Option<&str>, Cow<'_, str>)> {
        self.list("nodes").iter().enumerate().filter_map(|(index, node)| {
            let camera = index_in(node.get("camera")?);
            let camera = camera.and_then(|camera| name_of(self.list("cameras").get(camera)?));
            let name = name_of(node).or(camera);
            Some((index, camera, name.map_or_else(|| format!("node {index}").into(), Cow::from)))
        })
    }

    pub(crate) fn node_names(&self) -> impl Iterator<Item = Option<&str>> {
        self.list("nodes").iter().map(name_of)
    }

    /// Pays for going through the nodes and the channels, as each clip of a scene does.
    pub(crate) fn pay_for_search(&self, budget: &mut Budget) -> Result<()> {
        let entries = |list: &str, inner: &str| -> usize {
            self.list(list).iter().map(|item| 1 + list_in(item, inner).len()).sum()
        };
        budget.work(entries("nodes", "children") + entries("animations", "channels"))
    }

    pub(super) fn list(&self, name: &str) -> &[Value] {
        list_in(&self.root, name)
    }

    pub(super) fn raw(&self, list: &str, index: usize) -> Result<&Value> {
        let Some(item) = self.list(list).get(index) else { fail!("{list}[{index}] is missing") };
        Ok(item)
    }

    /// One item of a list, as the type that `read` gives.
    pub(super) fn item<T>(
        &self,
        list: &str,
        index: usize,
        read: fn(Value) -> serde_json::Result<T>,
    ) -> Result<T> {
        read(self.raw(list, index)?.clone()).at(format_args!("{list}[{index}]"))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Document");
        fields.field("cameras", &self.cameras()).field("animations", &self.animations()).finish()
    }
}

pub(super) fn list_in<'a>(object: &'a Value, name: &str) -> &'a [Value] {
    object.get(name).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(super) fn index_in(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

/// Opens a plain file, since a pipe could block for ever, and gives its length.
pub(super) fn open_file(path: &Path) -> Result<(File, u64)> {
    let metadata = fs::metadata(path).map_err(GltfError::new)?;
    if !metadata.is_file() {
        fail!("not a plain file");
    }
    Ok((File::open(path).map_err(GltfError::new)?, metadata.len()))
}

fn name_of(item: &Value) -> Option<&str> {
    item.get("name")?.as_str().filter(|name| !name.is_empty())
}

fn within(length: u64, limit: usize, what: &str) -> Result<()> {
    if length > limit as u64 {
        fail!("the {what} is over the limit of {} MiB; export the cameras alone", limit >> 20);
    }
    Ok(())
}

fn split(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    // The `gltf` crate trusts the length to cover the header.
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    let whole = length.filter(|&length| length >= 20).and_then(|end| bytes.get(..end as usize));
    let Some(whole) = whole else {
        fail!("the .glb file is cut short: {} bytes is not the length in its header", bytes.len())
    };
    gltf::Glb::from_slice(whole).at("not a valid .glb file")
}

/// glTF is plain UTF-8, but editors and shells on Windows save it with a mark, or as UTF-16.
fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if is_broken {
        let line =
            text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|it| it.split('\n')).count();
        fail!("neither a .glb file nor {} text, at line {line}", encoding.name())
    }
    Ok(text)
}
