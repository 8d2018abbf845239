//! Where a run's outputs go. None replaces a file until all have succeeded.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{console, drafts};

pub type Output = Box<dyn Write>;

/// The outputs of one run. Dropped without [`commit`](Self::commit), it leaves nothing behind.
pub struct Destinations {
    inputs: Vec<PathBuf>,
    files: Vec<PathBuf>,
    /// The folders that were made for them.
    folders: Vec<PathBuf>,
    takes_stdout: bool,
}

impl Destinations {
    /// No output may replace one of `inputs`.
    pub fn new(inputs: &[PathBuf]) -> Self {
        let inputs = inputs.iter().filter(|path| path.is_file()).flat_map(fs::canonicalize);
        Self {
            inputs: inputs.collect(),
            files: Vec::new(),
            folders: Vec::new(),
            takes_stdout: false,
        }
    }

    /// `-` is standard output. Flush the output before the commit.
    pub fn create(&mut self, path: Option<&Path>) -> Result<Option<Output>> {
        let open =
            |path: &Path| self.open(path).context(format!("cannot write {}", path.display()));
        path.map(open).transpose()
    }

    /// A file in a folder, which is made if it is not there.
    pub fn create_in(&mut self, folder: &Path, name: &str) -> Result<Output> {
        let missing = folder.ancestors().filter(|it| !it.as_os_str().is_empty() && !it.exists());
        self.folders.splice(..0, missing.map(PathBuf::from).collect::<Vec<_>>());
        let path = folder.join(name);
        let file = fs::create_dir_all(folder).map_err(Into::into).and_then(|()| self.open(&path));
        file.with_context(|| format!("cannot write {}", path.display()))
    }

    fn open(&mut self, path: &Path) -> Result<Output> {
        let is_dash = path == Path::new("-");
        let absolute = std::path::absolute(path)?;
        let folder = fs::canonicalize(absolute.parent().unwrap_or(&absolute))?;
        // A link is followed, not replaced.
        let real =
            fs::canonicalize(path).unwrap_or(folder.join(path.file_name().unwrap_or_default()));
        ensure!(is_dash || !self.inputs.contains(&real), "it is the input file");
        // Opening such a stream again would lose its position, and wipe a log.
        if is_dash || is_open_as(path, io::stdout()) {
            ensure!(!self.takes_stdout, "two outputs go to standard output");
            self.takes_stdout = true;
            return Ok(Box::new(io::stdout()));
        } else if is_open_as(path, io::stderr()) {
            return Ok(Box::new(io::stderr()));
        }
        if !is_plain_file(path) {
            return Ok(Box::new(File::options().append(true).open(path)?));
        }
        ensure!(!self.files.contains(&real), "two outputs name the same file");
        let draft = drafts::create(&real)?;
        self.files.push(real);
        Ok(Box::new(draft))
    }

    /// Writes to standard output, or to standard error if an output has taken that.
    pub fn summary(&self, text: impl Display) -> Result<()> {
        if !self.takes_stdout {
            return console::print(text);
        }
        console::report(text);
        Ok(())
    }

    /// Puts the files in place.
    pub fn commit(&self) -> Result<()> {
        if self.files.is_empty() { Ok(()) } else { drafts::commit() }
    }
}

impl Drop for Destinations {
    fn drop(&mut self) {
        drafts::discard();
        // Only an empty folder can be removed, so those of a run that succeeded stay.
        self.folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// Whether `path` is, or would be, a file that an output replaces: no stream, device or folder.
pub fn is_plain_file(path: &Path) -> bool {
    let folder =
        std::path::absolute(path).and_then(|it| fs::canonicalize(it.parent().unwrap_or(&it)));
    let is_descriptor =
        folder.is_ok_and(|folder| fs::canonicalize("/dev/fd").is_ok_and(|it| it == folder));
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let is_stream =
        path == Path::new("-") || is_open_as(path, io::stdout()) || is_open_as(path, io::stderr());
    !(is_descriptor || is_folder || is_stream || fs::metadata(path).is_ok_and(|it| !it.is_file()))
}

/// Whether `path` leads to what `stream` writes to. Any number of outputs may share `/dev/null`.
#[cfg(unix)]
fn is_open_as(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    let stream = stream.as_fd().try_clone_to_owned().and_then(|it| File::from(it).metadata());
    let is_same = |named| stream.is_ok_and(|stream| identity(stream) == identity(named));
    path != Path::new("/dev/null") && fs::metadata(path).is_ok_and(is_same)
}

#[cfg(not(unix))]
fn is_open_as(_: &Path, _: impl Write) -> bool {
    false
}
