//! The file by which `--watch` tells an open page of each save.
//!
//! A page that is opened from a file may not read other files, but it may run a script that lies
//! beside it. `replay/page/watch.js` runs this one a few times a second.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde_json::json;

use crate::drafts;
use crate::output::{Destinations, is_plain_file};

const SUFFIX: &str = ".watch.js";

pub struct Beacon {
    path: PathBuf,
    /// That of the last page that was written.
    edition: Option<String>,
}

impl Beacon {
    /// There is none for a page that goes to a stream.
    pub fn beside(page: &Path) -> Option<Self> {
        let mut path = page.as_os_str().to_owned();
        path.push(SUFFIX);
        is_plain_file(page).then(|| Self { path: path.into(), edition: None })
    }

    /// A name for the next page, which no earlier run has used either.
    pub fn next_edition() -> String {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string()
    }

    /// Tells of the edition that has been written, or of the error that kept it from being.
    pub fn tell(&mut self, outcome: Result<&str, &str>, inputs: &[PathBuf]) -> Result<()> {
        self.edition = outcome.ok().map(String::from).or(self.edition.take());
        let news = json!({ "edition": self.edition, "error": outcome.err() });
        let mut destinations = Destinations::new(inputs);
        if let Some(mut file) = destinations.create(Some(&self.path))? {
            let written = writeln!(file, "takeNews({news});").and_then(|()| file.flush());
            written.with_context(|| format!("cannot write {}", self.path.display()))?;
        }
        drafts::remove_on_signal(&self.path);
        destinations.commit()
    }
}
