//! The bytes of a buffer: in the `.glb` file, in a data URI, or in a file nearby.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Component, Path};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::Document;
use super::budget::Budget;
use super::document::open_file;
use super::error::{At, GltfError, Result, fail};

/// Gives the bytes of a file, by its path from the glTF file's folder.
pub(crate) type Archive<'a> = &'a mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>;

/// Reads stretches of a document's buffers.
pub struct Buffers<'a> {
    pub document: &'a Document,
    pub budget: &'a mut Budget,
    archive: Option<Archive<'a>>,
    decoded: BTreeMap<usize, Vec<u8>>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        archive: Option<Archive<'a>>,
        budget: &'a mut Budget,
    ) -> Self {
        Self { document, budget, archive, decoded: BTreeMap::new() }
    }

    pub fn read(&mut self, buffer: usize, start: u64, length: usize) -> Result<Vec<u8>> {
        self.budget.copy(length)?;
        let uri = self.document.raw("buffers", buffer)?.get("uri").and_then(|uri| uri.as_str());
        self.stretch(buffer, uri, start, length).at(format_args!("buffers[{buffer}]"))
    }

    fn stretch(
        &mut self,
        buffer: usize,
        uri: Option<&str>,
        start: u64,
        length: usize,
    ) -> Result<Vec<u8>> {
        let bytes = match (uri, &self.document.binary) {
            (None, Some(binary)) if buffer == 0 => binary,
            (None, _) => fail!("it has no `uri`"),
            (Some(uri), _) if uri.starts_with("data:") => match self.decoded.entry(buffer) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(fresh) => {
                    self.budget.copy(uri.len())?;
                    fresh.insert(embedded(uri)?)
                }
            },
            (Some(uri), _) => match (&mut self.archive, self.decoded.entry(buffer)) {
                (None, _) => {
                    let folder = self.document.folder.as_deref();
                    return external(folder, uri, start, length).at(format_args!("{uri:?}"));
                }
                (Some(_), Entry::Occupied(known)) => known.into_mut(),
                (Some(read), Entry::Vacant(fresh)) => {
                    let bytes =
                        name_below(uri).and_then(|name| read(&name).map_err(GltfError::new));
                    let bytes = bytes.at(format_args!("{uri:?}"))?;
                    self.budget.copy(bytes.len())?;
                    fresh.insert(bytes)
                }
            },
        };
        let rest = usize::try_from(start).ok().and_then(|start| bytes.get(start..));
        let stretch = rest.and_then(|rest| rest.get(..length));
        stretch.map(Vec::from).ok_or_else(|| too_short(bytes.len() as u64))
    }
}

fn too_short(length: u64) -> GltfError {
    GltfError::new(format_args!("it is cut short: the keys lie past its {length} bytes"))
}

fn embedded(uri: &str) -> Result<Vec<u8>> {
    let Some((_, digits)) = uri.split_once(";base64,") else { fail!("its data is not base64") };
    STANDARD_NO_PAD.decode(digits.trim_end_matches('=')).at("its data is not base64")
}

fn name_below(uri: &str) -> Result<String> {
    let name = unescaped(uri).replace('\\', "/");
    let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.contains(':') || !Path::new(&name).components().all(is_below) {
        fail!("only a file in the folder of the glTF file, or below it, is read");
    }
    Ok(name.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/"))
}

fn external(folder: Option<&Path>, uri: &str, start: u64, length: usize) -> Result<Vec<u8>> {
    let name = name_below(uri)?;
    let Some(folder) = folder else { fail!("there is no folder to look for it in") };
    let (mut file, size) = open_file(&folder.join(name))?;
    if start.saturating_add(length as u64) > size {
        return Err(too_short(size));
    }
    let mut bytes = alloc::vec![0; length];
    let read = file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes));
    read.map(|()| bytes).map_err(GltfError::new)
}

/// Undoes `%20` and the like. Some exporters escape nothing, so any other `%` stands.
fn unescaped(uri: &str) -> String {
    let mut parts = uri.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let escape = part.split_at_checked(2);
        let escape = escape.and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', part));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into()
}
