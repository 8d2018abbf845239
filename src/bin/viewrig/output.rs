//! Output files that replace an existing one only once they are complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// Dropped without [`commit`](Self::commit), it leaves nothing behind.
pub struct OutputFile {
    file: File,
    /// `None` for a pipe or a device, which is written directly.
    draft: Option<TempPath>,
    path: PathBuf,
}

impl OutputFile {
    /// Refuses to replace `input`.
    pub fn create(path: &Path, input: Option<&Path>) -> Result<Self> {
        Self::open(path, input).with_context(|| format!("cannot write {}", path.display()))
    }

    fn open(path: &Path, input: Option<&Path>) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { file: File::create(path)?, draft: None, path: path.into() });
        }
        // A link is followed, not replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let input = input.and_then(|input| fs::canonicalize(input).ok());
        ensure!(input.as_ref() != Some(&path), "it is the input file");

        // Opened by hand, as a temporary file would be private to its owner.
        let draft = tempfile::Builder::new()
            .prefix(".viewrig-")
            .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        let (file, draft) = draft.into_parts();
        Ok(Self { file, draft: Some(draft), path })
    }

    pub fn replaces_the_same_file_as(&self, other: &Self) -> bool {
        self.draft.is_some() && self.path == other.path
    }

    pub fn commit(self) -> Result<()> {
        drop(self.file);
        let moved = self.draft.map_or(Ok(()), |draft| draft.persist(&self.path));
        moved.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
