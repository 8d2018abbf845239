//! Hidden files that take the place of others all at once, or else leave nothing behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::{NamedTempFile, TempPath};

/// Each draft and the path that it is for. They are global so that a signal can remove them.
static DRAFTS: Mutex<Vec<(NamedTempFile, PathBuf)>> = Mutex::new(Vec::new());

/// A file that is of use only while the process runs.
static TRANSIENT: OnceLock<PathBuf> = OnceLock::new();

/// The signal that has come, or 0. The first use starts to watch for one.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let caught = Arc::new(AtomicUsize::new(0));
    let mut signals = vec![SIGINT, SIGTERM];
    // Off a terminal this may be `nohup`, under which a hang-up must stay ignored.
    #[cfg(unix)]
    signals
        .extend(io::IsTerminal::is_terminal(&io::stderr()).then_some(signal_hook::consts::SIGHUP));
    for signal in signals.drain(..) {
        // Without a handler the run is still right, and only an interruption leaves a draft.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
    }
    // A handler may not touch files, and the main thread may be stuck on a pipe.
    thread::spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(20));
            drop(lock());
        }
    });
    caught
});

/// After a signal, this removes the drafts and ends the process as the signal would have.
fn lock() -> MutexGuard<'static, Vec<(NamedTempFile, PathBuf)>> {
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let signal @ 1.. = SIGNAL.load(Ordering::SeqCst) as i32 {
        drafts.clear();
        let _ = TRANSIENT.get().map(fs::remove_file);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
    drafts
}

/// Starts a draft of `path`, with the permissions of the file that is there.
pub fn create(path: &Path) -> io::Result<File> {
    let mut drafts = lock();
    // Opened by hand, as a temporary file would be private to its owner.
    let draft = beside(path, |name| File::create_new(name))?;
    if let Ok(metadata) = fs::metadata(path) {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    let file = draft.as_file().try_clone()?;
    drafts.push((draft, path.into()));
    Ok(file)
}

/// Has a signal remove this file along with the drafts. A process has one such file.
pub fn remove_on_signal(path: &Path) {
    TRANSIENT.get_or_init(|| path.into());
}

pub fn discard() {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

/// Puts every draft in place. If one cannot be, those before it are undone.
pub fn commit() -> Result<()> {
    let mut drafts = lock();
    let (mut pending, mut replaced) = (drafts.drain(..), Vec::<(PathBuf, Option<TempPath>)>::new());
    while let Some((draft, path)) = pending.next() {
        match replace(&path, draft, pending.len() > 0) {
            Ok(backup) => replaced.push((path, backup)),
            Err(error) => {
                for (path, backup) in replaced {
                    match backup {
                        Some(backup) => backup.keep().map(|it| fs::rename(it, path))??,
                        None => fs::remove_file(path)?,
                    }
                }
                return Err(error).with_context(|| format!("cannot write {}", path.display()));
            }
        }
    }
    Ok(())
}

/// Gives a backup of the old file, if there was one and it may be needed.
fn replace(path: &Path, draft: NamedTempFile, may_undo: bool) -> io::Result<Option<TempPath>> {
    let mut backup = None;
    if path.exists() {
        // Some file systems report a full disk only here.
        draft.as_file().sync_data()?;
        let link =
            |name: &Path| fs::hard_link(path, name).or_else(|_| fs::copy(path, name).map(drop));
        backup = may_undo.then(|| beside(path, link)).transpose()?;
    }
    draft.into_temp_path().persist(path)?;
    Ok(backup.map(NamedTempFile::into_temp_path))
}

fn beside<F>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    tempfile::Builder::new().prefix(".viewrig-").make_in(path.parent().unwrap_or(path), make)
}
