//! What a look writes, and where.

use core::fmt;
use core::ops::Range;

use super::columns::{MAX_SUBJECTS, padded};
use super::found::COLUMNS;
use crate::effect::Sweep;
use crate::math::Rect;
use crate::status::Status;

/// The most rays in one call of the [`Walls`].
pub const MAX_RAYS: usize = 256;

/// The game's physics. It gets rays, which are sweeps of no radius that end on a subject, and sets
/// the flag of each that meets a wall within its length. Subjects are no walls.
pub type Walls<'a> = dyn FnMut(&[Sweep], &mut [bool]) + 'a;

/// One subject in one camera's list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Seen {
    /// Its place among the subjects of the index.
    pub subject: u32,
    /// From the camera to its centre, in metres.
    pub distance: f32,
}

/// Where one camera's subjects are in a [`Report`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct List {
    /// The place of the first.
    pub first: u32,
    /// How many are listed.
    pub len: u32,
    /// How many are in view.
    pub found: u32,
    /// [`Status::TARGETS_FULL`] if only the nearest are listed. With [`Status::INPUT_REJECTED`] the
    /// camera is not valid, and with [`Status::VACANT`] there is none.
    pub status: Status,
}

impl List {
    /// Its places among the seen subjects, the boxes and the visible shares.
    #[inline]
    pub const fn range(&self) -> Range<usize> {
        self.first as usize..self.first.saturating_add(self.len) as usize
    }
}

/// The cameras that see one subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Tally {
    /// How many there are.
    pub cameras: u32,
    /// The one that shows it largest, and the lowest on a tie; `u32::MAX` for none.
    pub best: u32,
    /// The share of that camera's screen that its box covers, times any visible share.
    pub size: f32,
    /// [`Status::INPUT_REJECTED`] if the subject is not valid.
    pub status: Status,
}

impl Default for Tally {
    #[inline]
    fn default() -> Self {
        Self { cameras: 0, best: u32::MAX, size: 0.0, status: Status::OK }
    }
}

impl Tally {
    /// Adds the tally of other cameras. The order of merging changes nothing.
    #[inline]
    pub fn merge(&mut self, other: &Self) {
        if other.size > self.size || (other.size == self.size && other.best < self.best) {
            (self.best, self.size) = (other.best, other.size);
        }
        self.cameras = self.cameras.saturating_add(other.cameras);
        self.status |= other.status;
    }
}

/// The part of a subject's box that is on the screen, if any is.
#[inline]
pub fn on_screen(bounds: Rect) -> Option<Rect> {
    let screen = Rect::centered(1.0, 1.0);
    let (min, max) = (bounds.min.max(screen.min), bounds.max.min(screen.max));
    (min.x <= max.x && min.y <= max.y).then_some(Rect::new(min, max))
}

/// The memory of one job. What it has no place for is not worked out.
pub struct Report<'a> {
    pub(super) lists: &'a mut [List],
    pub(super) seen: &'a mut [Seen],
    pub(super) scratch: &'a mut [u32],
    pub(super) boxes: Option<&'a mut [Rect]>,
    pub(super) visible: Option<&'a mut [f32]>,
    pub(super) tallies: Option<&'a mut [Tally]>,
    pub(super) walls: Option<&'a mut Walls<'a>>,
    pub(super) first_camera: u32,
}

impl<'a> Report<'a> {
    /// The words of scratch that a job needs for an index of so many subjects.
    pub const fn words(subjects: usize) -> usize {
        COLUMNS * padded(if subjects < MAX_SUBJECTS { subjects } else { MAX_SUBJECTS })
    }

    /// A list for each camera, and the room that the lists fill one after another.
    pub const fn new(lists: &'a mut [List], seen: &'a mut [Seen], scratch: &'a mut [u32]) -> Self {
        Self {
            lists,
            seen,
            scratch,
            boxes: None,
            visible: None,
            tallies: None,
            walls: None,
            first_camera: 0,
        }
    }

    /// Asks for the box of each seen subject, in screen units. It holds all of the subject between
    /// the clipping planes, so it may reach off the screen, as far as ±4: see [`on_screen`].
    #[must_use]
    pub const fn boxes(mut self, boxes: &'a mut [Rect]) -> Self {
        self.boxes = Some(boxes);
        self
    }

    /// Asks how much of each seen subject's part on the screen is not hidden, from 0 to 1.
    #[must_use]
    pub const fn visible(mut self, shares: &'a mut [f32]) -> Self {
        self.visible = Some(shares);
        self
    }

    /// Asks for a tally of each subject. It counts cameras whose lists overflow too. It leaves out
    /// those from which the subject is hidden only if visible shares or walls are asked for.
    #[must_use]
    pub const fn tallies(mut self, tallies: &'a mut [Tally]) -> Self {
        self.tallies = Some(tallies);
        self
    }

    /// Lets walls hide subjects, in the visible shares and the tallies.
    #[must_use]
    pub const fn walls(mut self, walls: &'a mut Walls<'a>) -> Self {
        self.walls = Some(walls);
        self
    }

    /// The number that the tallies give this job's first camera, in place of 0.
    #[must_use]
    pub const fn first_camera(mut self, number: u32) -> Self {
        self.first_camera = number;
        self
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Report");
        fields
            .field("lists", &self.lists.len())
            .field("seen", &self.seen.len())
            .finish_non_exhaustive()
    }
}
