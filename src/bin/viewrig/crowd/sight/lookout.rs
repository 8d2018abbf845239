//! What each camera of a frame sees of its walkers.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use viewrig::effect::Sweep;
use viewrig::lane::{F32x4, F32x8, F32x16};
use viewrig::rail::Point;
use viewrig::scene::preview::Prop;
use viewrig::sight::{Index, List, Report, Seen, Sight, Subject, Watcher, on_screen};
use viewrig::{Pose, Rect};

use super::walls::Walls;
use crate::crowd::args::{Args, RigName};
use crate::crowd::simulation::Frame;

/// The side of a tile, in metres, unless the range needs more. The cameras of a tile share an
/// origin, so that `f32` loses nothing in a wide crowd.
const TILE: f64 = 1024.0;
const MAX_PAIRS_A_FRAME: usize = 10_000_000;

/// One walker in one camera's frustum.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// Its place among the frame's walkers.
    pub walker: usize,
    pub distance: f32,
    /// The box of all of it, and the part of that on the screen.
    pub bounds: Rect,
    pub window: Rect,
    /// It is 1 if shares were not asked for.
    pub visible: f32,
}

/// What the cameras of one frame see.
#[derive(Default)]
pub struct Sightings {
    all: Vec<Sighting>,
    lists: Vec<Range<usize>>,
    coverage: Vec<u32>,
    min_visible: f32,
}

impl Sightings {
    /// What the frame's camera at this place has in view, nearest first.
    pub fn of(&self, camera: usize) -> &[Sighting] {
        &self.all[self.lists[camera].clone()]
    }

    /// Whether enough of the walker is visible for the camera to cover it.
    pub fn covers(&self, sighting: &Sighting) -> bool {
        sighting.visible > 0.0 && sighting.visible >= self.min_visible
    }

    /// For each of the frame's walkers, the number of cameras that cover it.
    pub fn coverage(&self) -> &[u32] {
        &self.coverage
    }
}

pub struct Lookout<'a> {
    config: Sight,
    height: f32,
    radius: f32,
    /// Whether each camera is in the head of the walker at its own place.
    in_heads: bool,
    has_shares: bool,
    width: usize,
    scenery: &'a [Prop],
    /// The middle of the first tile.
    middle: Point,
    memory: Vec<u32>,
    buffers: Buffers,
    sightings: Sightings,
}

/// What the library writes for one camera.
#[derive(Default)]
struct Buffers {
    scratch: Vec<u32>,
    seen: Vec<Seen>,
    boxes: Vec<Rect>,
    visible: Vec<f32>,
}

impl<'a> Lookout<'a> {
    /// `middle` is that of the crowd. Visible shares take most of the time, and can be left out.
    pub fn new(args: &Args, middle: Point, scenery: &'a [Prop], has_shares: bool) -> Self {
        Self {
            config: Sight::default().range(args.range).nearest_first(has_shares).rays(32),
            height: args.height,
            radius: args.radius,
            in_heads: args.rig == RigName::Eyes,
            has_shares,
            width: args.width(),
            scenery,
            middle,
            memory: Vec::new(),
            buffers: Buffers::default(),
            sightings: Sightings { min_visible: args.min_visible, ..Sightings::default() },
        }
    }

    pub fn look(&mut self, frame: &Frame<'_>) -> Result<&Sightings> {
        let (middle, side) = (self.middle, TILE.max(f64::from(self.config.range + self.height)));
        let tiled = |points: &mut dyn Iterator<Item = Point>| {
            let mut tiles = BTreeMap::<[i64; 3], Vec<usize>>::new();
            for (place, point) in points.enumerate() {
                let tile = (point - middle).0.map(|part| (part / side).round() as i64);
                tiles.entry(tile).or_default().push(place);
            }
            tiles
        };
        let walkers = tiled(&mut frame.walkers.iter().map(|walker| walker.feet));
        let cameras = tiled(&mut frame.cameras.iter().map(|camera| camera.eye()));

        self.sightings.all.clear();
        self.sightings.lists.resize(frame.cameras.len(), 0..0);
        for ([x, y, z], cameras) in cameras {
            let around =
                (0..27).map(|step| [x + step % 3 - 1, y + step / 3 % 3 - 1, z + step / 9 - 1]);
            let mut near: Vec<usize> =
                around.filter_map(|it| walkers.get(&it)).flatten().copied().collect();
            near.sort_unstable();
            let origin = middle + Point([x, y, z].map(|tile| tile as f64 * side));
            self.look_in_tile(frame, origin, &cameras, &near)?;
        }

        let mut coverage = vec![0; frame.walkers.len()];
        let covered = self.sightings.all.iter().filter(|it| self.sightings.covers(it));
        covered.for_each(|sighting| coverage[sighting.walker] += 1);
        self.sightings.coverage = coverage;
        Ok(&self.sightings)
    }

    /// `cameras` and `walkers` are places in the frame, in order.
    fn look_in_tile(
        &mut self,
        frame: &Frame<'_>,
        origin: Point,
        cameras: &[usize],
        walkers: &[usize],
    ) -> Result<()> {
        let Buffers { scratch, seen, boxes, visible } = &mut self.buffers;
        let (count, Sightings { all, lists, .. }) = (walkers.len(), &mut self.sightings);
        self.memory.resize(Index::words(count), 0);
        scratch.resize(Report::words(count), 0);
        seen.resize(count, Seen::default());
        boxes.resize(count, Rect::default());
        visible.resize(count, 1.0);
        let feet = walkers.iter().map(|&walker| (frame.walkers[walker].feet - origin).narrowed());
        let subjects = feet.map(|feet| Subject::capsule(feet, self.height, self.radius));
        let index = Index::new(&self.config, subjects, &mut self.memory)?;

        for &place in cameras {
            let camera = &frame.cameras[place];
            let pose = Pose::new((camera.eye() - origin).narrowed(), camera.shot.pose.rotation);
            let own = walkers.binary_search(&place).ok().filter(|_| self.in_heads);
            let watcher =
                [Watcher::new(pose, camera.shot.lens).inside(own.map_or(u32::MAX, |it| it as u32))];
            let walls = Walls::new(self.scenery, origin);
            let mut cast = |rays: &[Sweep], blocked: &mut [bool]| walls.cast(rays, blocked);

            let mut list = [List::default()];
            let mut report = Report::new(&mut list, seen, scratch).boxes(boxes);
            if self.has_shares {
                report = report.visible(visible);
            }
            if !self.scenery.is_empty() {
                report = report.walls(&mut cast);
            }
            match self.width {
                1 => index.look_in::<f32>(watcher, report),
                4 => index.look_in::<F32x4>(watcher, report),
                8 => index.look_in::<F32x8>(watcher, report),
                _ => index.look_in::<F32x16>(watcher, report),
            }?;

            let first = all.len();
            all.extend(list[0].range().filter_map(|at| {
                let (Seen { subject, distance }, bounds) = (seen[at], boxes[at]);
                let (walker, window) = (walkers[subject as usize], on_screen(bounds)?);
                Some(Sighting { walker, distance, bounds, window, visible: visible[at] })
            }));
            lists[place] = first..all.len();
            ensure!(
                all.len() <= MAX_PAIRS_A_FRAME,
                "at {} s the cameras see over the limit of {MAX_PAIRS_A_FRAME} walkers; lower --range",
                frame.time
            );
        }
        Ok(())
    }
}
