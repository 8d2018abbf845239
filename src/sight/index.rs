//! One frame's subjects, and the loop over the cameras that look at them.

use core::fmt;

use super::boxes::boxes;
use super::columns::{MAX_SUBJECTS, numbers, store};
use super::config::Sight;
use super::find::{Looker, find};
use super::found::Found;
use super::grid::Grid;
use super::nearest;
use super::report::{List, Report, Seen, Tally, Walls, on_screen};
use super::shares::Sampler;
use super::subject::Subject;
use super::volumes::Volumes;
use super::walls::Questions;
use super::watcher::Watcher;
use crate::config::require;
use crate::error::Error;
use crate::lane::{Lane, MAX_WIDTH, Native, Record};
use crate::status::Status;
use crate::view::View;

/// One frame's subjects, sorted by where they are. Any number of threads may look at it at once.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    config: Sight,
    grid: Grid<'a>,
}

impl<'a> Index<'a> {
    /// The most subjects of one index.
    pub const MAX_SUBJECTS: usize = MAX_SUBJECTS;

    /// The words of memory for up to so many subjects.
    pub const fn words(subjects: usize) -> usize {
        Grid::words(if subjects < MAX_SUBJECTS { subjects } else { MAX_SUBJECTS })
    }

    /// Sorts the subjects into `memory`, whatever that holds. One that is not valid is left out,
    /// and keeps its number.
    #[inline]
    pub fn new(
        config: &Sight,
        subjects: impl IntoIterator<Item: Into<Subject>, IntoIter: ExactSizeIterator>,
        memory: &'a mut [u32],
    ) -> Result<Self, Error> {
        let (config, subjects) = (config.prepare()?, subjects.into_iter());
        let count = subjects.len();
        require(count <= MAX_SUBJECTS, "subjects", "at most 16,777,216")?;
        require(memory.len() >= Self::words(count), "memory", "as long as `Index::words` says")?;
        Ok(Self {
            config,
            grid: Grid::new(&mut subjects.map(Into::into), count, config.range, memory),
        })
    }

    /// The number of subjects, with any that are not valid.
    pub const fn len(&self) -> usize {
        self.grid.len()
    }

    /// Whether there is no subject.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The subjects that are not finite, out of range or of a negative size.
    pub fn rejected(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&subject| !self.grid.has(subject))
    }

    /// Fills in the report for these cameras. It gives the flags that any list or subject has,
    /// other than [`Status::VACANT`].
    #[inline]
    pub fn look(
        &self,
        cameras: impl IntoIterator<Item: Into<Watcher>, IntoIter: ExactSizeIterator>,
        report: Report<'_>,
    ) -> Result<Status, Error> {
        self.look_in::<Native>(cameras, report)
    }

    /// As [`look`](Self::look), in lanes of `L`. The bits and their order are the same.
    #[inline]
    pub fn look_in<L: Lane>(
        &self,
        cameras: impl IntoIterator<Item: Into<Watcher>, IntoIter: ExactSizeIterator>,
        report: Report<'_>,
    ) -> Result<Status, Error> {
        let cameras = cameras.into_iter();
        let count = cameras.len();
        self.check(count, &report)?;
        Ok(self.fill::<L>(&mut cameras.map(Into::into), count, report))
    }

    fn check(&self, cameras: usize, report: &Report<'_>) -> Result<(), Error> {
        let Report { lists, seen, scratch, boxes, visible, tallies, .. } = report;
        let beside = "as long as the room for seen subjects";
        require(lists.len() >= cameras, "lists", "one for each camera")?;
        require(
            scratch.len() >= Report::words(self.len()),
            "scratch",
            "as long as `Report::words` says",
        )?;
        require(boxes.as_ref().is_none_or(|boxes| boxes.len() >= seen.len()), "boxes", beside)?;
        require(
            visible.as_ref().is_none_or(|shares| shares.len() >= seen.len()),
            "visible",
            beside,
        )?;
        let has_tallies = tallies.as_ref().is_none_or(|tallies| tallies.len() >= self.len());
        Ok(require(has_tallies, "tallies", "one for each subject")?)
    }

    #[inline(never)]
    fn fill<L: Lane>(
        &self,
        cameras: &mut dyn Iterator<Item = Watcher>,
        count: usize,
        report: Report<'_>,
    ) -> Status {
        let Report { lists, seen, scratch, mut tallies, mut walls, .. } = report;
        let (mut all_boxes, mut all_shares) = (report.boxes, report.visible);
        let rejected = |is_rejected| Status::when(is_rejected, Status::INPUT_REJECTED);
        for (subject, tally) in
            tallies.as_deref_mut().into_iter().flatten().take(self.len()).enumerate()
        {
            *tally = Tally { status: rejected(!self.grid.has(subject)), ..Tally::default() };
        }
        let has_shares = all_shares.is_some() || (walls.is_some() && tallies.is_some());
        let has_boxes = has_shares || all_boxes.is_some() || tallies.is_some();
        let (mut found, room) =
            (Found::new(scratch, self.len()), seen.len().min(u32::MAX as usize));
        let (mut first, mut flags) = (0, rejected(self.grid.accepted < self.len()));

        let mut block = [Watcher::VACANT; MAX_WIDTH];
        let mut volumes = Volumes::<L>::new(&self.grid, self.config.range, &[]);
        for (number, list) in lists.iter_mut().take(count).enumerate() {
            let lane = number % L::WIDTH;
            if lane == 0 {
                block
                    .iter_mut()
                    .take(L::WIDTH)
                    .for_each(|it| *it = cameras.next().unwrap_or(Watcher::VACANT));
                volumes = Volumes::new(&self.grid, self.config.range, &block);
            }
            let camera = &block[lane % MAX_WIDTH];
            let view = if has_boxes { View::new(camera.pose, camera.lens).ok() } else { None };
            if !volumes.valid.lane(lane) || (has_boxes && view.is_none()) {
                *list = List { first: first as u32, len: 0, found: 0, status: camera.refusal() };
                flags |= rejected(list.status != Status::VACANT);
                continue;
            }
            find(&self.grid, &Looker { volumes: &volumes, lane, own: camera.own }, &mut found);
            let len = found.count.min(self.config.limit as usize).min(room - first);
            let needed = if tallies.is_some() { found.count } else { len };
            if len < found.count || self.config.nearest_first {
                nearest::sort::<L>(&mut found, needed);
            }
            if let Some(view) = &view {
                boxes::<L>(
                    &self.grid,
                    view,
                    if has_shares { found.count } else { needed },
                    &mut found,
                );
                if has_shares {
                    self.shares::<L>(view, needed, &mut found, walls.as_deref_mut());
                }
            }

            let status = Status::when(len < found.count, Status::TARGETS_FULL);
            *list =
                List { first: first as u32, len: len as u32, found: found.count as u32, status };
            let pairs = found.subjects.iter().zip(&*found.distances);
            for (seen, (&subject, &distance)) in part(Some(seen), list).iter_mut().zip(pairs) {
                *seen = Seen { subject, distance: f32::from_bits(distance) };
            }
            for (place, bounds) in part(all_boxes.as_deref_mut(), list).iter_mut().enumerate() {
                *bounds = found.boxes(place);
            }
            for (share, &bits) in
                part(all_shares.as_deref_mut(), list).iter_mut().zip(&*found.visible)
            {
                *share = f32::from_bits(bits);
            }
            if let Some(tallies) = &mut tallies {
                self.tally(
                    &found,
                    report.first_camera.wrapping_add(number as u32),
                    has_shares,
                    tallies,
                );
            }
            (first, flags) = (first + len, flags | status);
        }
        flags
    }

    /// Fills in the visible shares of the first `count` subjects.
    #[inline(never)]
    fn shares<L: Lane>(
        &self,
        view: &View,
        count: usize,
        found: &mut Found<'_>,
        mut walls: Option<&mut Walls<'_>>,
    ) {
        let (sampler, mut questions) = (Sampler::new(view), Questions::new());
        for place in 0..count {
            let samples = sampler.sample::<L>(&self.grid, found, place);
            store(found.visible, place, samples.share());
            if let Some(walls) = &mut walls {
                questions.add(&sampler, &samples, place, self.config.rays);
                if place + 1 == count || !questions.has_room_for(self.config.rays) {
                    questions.ask(walls, found.visible);
                }
            }
        }
    }

    fn tally(&self, found: &Found<'_>, camera: u32, has_shares: bool, tallies: &mut [Tally]) {
        for (place, &subject) in found.subjects.iter().take(found.count).enumerate() {
            let visible = if has_shares { numbers(found.visible, place) } else { 1.0 };
            let counts = visible > 0.0 && visible >= self.config.min_visible;
            let window = on_screen(found.boxes(place)).filter(|_| counts);
            if let (Some(window), Some(tally)) = (window, tallies.get_mut(subject as usize)) {
                let span = (window.max - window.min).flush();
                let size = span.x * span.y * 0.25 * visible;
                tally.merge(&Tally { cameras: 1, best: camera, size, status: Status::OK });
            }
        }
    }
}

/// A list's part of an output, if that was asked for.
#[inline(always)]
fn part<'a, T>(output: Option<&'a mut [T]>, list: &List) -> &'a mut [T] {
    output.and_then(|output| output.get_mut(list.range())).unwrap_or_default()
}

impl fmt::Debug for Index<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Index")
            .field("config", &self.config)
            .field("len", &self.len())
            .finish()
    }
}
