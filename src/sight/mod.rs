//! What each of many cameras sees of many moving subjects.
//!
//! ```
//! use viewrig::sight::{Index, List, Report, Seen, Sight, Subject};
//! use viewrig::{Shot, vec3};
//!
//! let walkers = [5.0, -5.0].map(|z| Subject::capsule(vec3(0.0, -1.0, z), 1.8, 0.25));
//! let (mut memory, mut scratch) = ([0; Index::words(2)], [0; Report::words(2)]);
//! let (mut lists, mut seen) = ([List::default()], [Seen::default(); 2]);
//!
//! let index = Index::new(&Sight::default(), walkers, &mut memory)?;
//! index.look([Shot::default()], Report::new(&mut lists, &mut seen, &mut scratch))?;
//! assert_eq!((lists[0].len, seen[0].subject), (1, 1));
//! # Ok::<(), viewrig::Error>(())
//! ```
//!
//! On each frame, sort the [`Subject`]s into an [`Index`], and let any number of jobs
//! [`look`](Index::look) at it. Each says in a [`Report`] what it wants, and where.

mod columns;
mod config;
mod subject;
mod watcher;

mod found;
mod grid;
mod report;
mod volumes;

mod boxes;
mod find;
mod nearest;
mod shares;
mod walls;

mod index;

pub use config::Sight;
pub use index::Index;
pub use report::{List, MAX_RAYS, Report, Seen, Tally, Walls, on_screen};
pub use subject::Subject;
pub use watcher::Watcher;
