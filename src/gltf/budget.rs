//! The keys and the work that one import, or all those of a scene, may take.
//!
//! A small file can ask for a great deal, since channels share accessors and parents multiply
//! their motion. So each stage pays here before it runs.

use super::error::{Result, fail};
use super::{MAX_TOTAL_KEYS, MAX_WORK};

/// The bytes that count as one unit of work, when they are copied and when they are parsed.
const COPIED: usize = 64;
const PARSED: usize = 8;

/// What has been spent.
#[derive(Default)]
pub(crate) struct Budget {
    keys: usize,
    work: usize,
}

impl Budget {
    /// Pays for keys that are about to be read or made.
    pub(super) fn keys(&mut self, count: usize) -> Result<()> {
        self.keys = self.keys.saturating_add(count);
        if self.keys > MAX_TOTAL_KEYS {
            fail!(
                "it is over the budget of {MAX_TOTAL_KEYS} keys for a scene or an import; export fewer keys"
            );
        }
        Ok(())
    }

    /// Pays for work that is about to be done. [`MAX_WORK`] gives the unit.
    pub(super) fn work(&mut self, units: usize) -> Result<()> {
        self.work = self.work.saturating_add(units);
        if self.work > MAX_WORK {
            fail!(
                "it is over the budget of {MAX_WORK} units of work for a scene or an import; export the cameras alone, baked and without their parents"
            );
        }
        Ok(())
    }

    pub(super) fn copy(&mut self, bytes: usize) -> Result<()> {
        self.work(bytes / COPIED)
    }

    pub(super) fn parse(&mut self, bytes: usize) -> Result<()> {
        self.work(bytes / PARSED)
    }
}
