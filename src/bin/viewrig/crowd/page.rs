//! The replay page of a crowd, thinned to a size that a browser plays well.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::args::{Args, RigName};
use super::faults::{Faults, Stretch};
use super::sight::{Sightings, Stage};
use super::simulation::Frame;
use super::timeline::{Lifetime, Timeline};
use crate::output::Output;
use crate::replay::{Coverage, Recorder};

/// The most that one page holds.
const MAX_CAMERA_FRAMES: u64 = 1_000_000;
const MAX_WALKERS: usize = 2000;
/// A page keeps at least this frame rate, and leaves walkers out instead.
const MIN_HZ: f64 = 15.0;

pub struct Page<'a> {
    file: Output,
    recorder: Recorder,
    timeline: &'a Timeline<'a>,
    /// One frame in so many is kept.
    stride: u64,
    walkers: BTreeSet<&'a str>,
    /// The frames of walkers, and of a scene's cameras, that still fit.
    room: u64,
    /// Whether each camera is a walker's.
    cameras_walk: bool,
    walker_height: f32,
    /// It covers every walker and frame, however the page is thinned.
    coverage: Option<Coverage>,
    /// So do these.
    faults: Faults,
    /// There is none if the cameras are a scene's.
    rig: Option<RigName>,
    subtitle: String,
}

impl<'a> Page<'a> {
    pub fn new(
        file: Output,
        [title, subtitle]: [&str; 2],
        args: &Args,
        timeline: &'a Timeline<'a>,
        stage: &Stage<'_>,
    ) -> Self {
        let (hz, all) = (timeline.hz(), timeline.lifetimes());
        let lifetimes = &all[..all.len().min(MAX_WALKERS)];
        let watching = stage.cameras.len() as u64 * timeline.frames();
        let walking: u64 = lifetimes.iter().map(Lifetime::frames).sum();
        let needed = (walking + watching).div_ceil(MAX_CAMERA_FRAMES);
        let stride = needed.min((hz / MIN_HZ) as u64).max(1);
        let watching = stage.cameras.len() as u64 * timeline.frames().div_ceil(stride);
        let most = MAX_CAMERA_FRAMES - watching.min(MAX_CAMERA_FRAMES / 2);

        // Walkers are taken in order of appearance until the page is full. The first is always
        // taken, and is cut short if it does not fit.
        let (mut walkers, mut total) = (BTreeSet::new(), 0);
        for lifetime in lifetimes {
            let frames = lifetime.last_frame / stride + 1 - lifetime.first_frame.div_ceil(stride);
            if total > 0 && total + frames > most {
                break;
            }
            total += frames;
            walkers.extend((frames > 0).then_some(lifetime.track.id.as_str()));
        }

        let omissions = [
            (walkers.len() < all.len())
                .then(|| format!("{} of {} walkers", walkers.len(), all.len())),
            (stride > 1).then(|| format!("1 frame in {stride}")),
            (total + watching > MAX_CAMERA_FRAMES)
                .then(|| format!("the first {MAX_CAMERA_FRAMES} frames")),
        ];
        let mut recorder = Recorder::new(title);
        omissions.into_iter().flatten().for_each(|text| recorder.omission(text));
        stage.scenery.iter().for_each(|prop| recorder.prop(prop));
        Self {
            file,
            recorder,
            timeline,
            stride,
            walkers,
            room: MAX_CAMERA_FRAMES,
            cameras_walk: stage.cameras.is_empty(),
            walker_height: args.height,
            faults: Faults::default(),
            rig: args.scene.is_none().then_some(args.rig),
            coverage: None,
            subtitle: subtitle.into(),
        }
    }

    /// There are `sightings` if the run asks what its cameras see.
    pub fn add_frame(&mut self, frame: &Frame<'_>, sightings: Option<&Sightings>) {
        if let Some(sightings) = sightings {
            let width = || Coverage::new(2.0 * self.timeline.bounds().1);
            let coverage = self.coverage.get_or_insert_with(width);
            for (walker, &cameras) in frame.walkers.iter().zip(sightings.coverage()) {
                coverage.add(walker.feet.0, cameras);
            }
        }
        let ended = self.faults.add_frame(frame);
        self.warn(ended);
        if !frame.number.is_multiple_of(self.stride) || self.room == 0 {
            return;
        }
        let (mut is_shown, mut count) = (vec![false; frame.walkers.len()], 0);
        let shown = frame.walkers.iter().enumerate().filter(|(_, it)| self.walkers.contains(it.id));
        for (place, walker) in shown.take(self.room as usize) {
            let cameras = sightings.map(|sightings| sightings.coverage()[place]);
            self.recorder.walker(walker.id, walker.feet.0, self.walker_height, cameras);
            (is_shown[place], count) = (true, count + 1);
        }
        for (place, camera) in frame.cameras.iter().enumerate() {
            if self.cameras_walk && !is_shown[place] {
                continue;
            }
            let output = (&camera.shot, camera.status);
            self.recorder.crowd_camera(camera.id, self.cameras_walk, camera.origin.0, output);
            count += u64::from(!self.cameras_walk);
            if let Some(sightings) = sightings {
                let seen = sightings.of(place).iter().filter(|it| is_shown[it.walker]);
                let boxes = seen.map(|it| (frame.walkers[it.walker].id, it.window, it.visible));
                self.recorder.boxes(camera.id, boxes);
            }
        }
        if count > 0 {
            self.room = self.room.saturating_sub(count);
            self.recorder.end_crowd_frame(frame.time);
        }
    }

    fn warn(&mut self, stretches: Vec<Stretch>) {
        for stretch in stretches {
            if !self.cameras_walk || self.walkers.contains(stretch.camera.as_str()) {
                self.recorder.warning(stretch.span, &stretch.camera, &stretch.text(self.rig));
            }
        }
    }

    pub fn finish(mut self) -> Result<()> {
        let (last, totals) = std::mem::take(&mut self.faults).finish();
        self.warn(last);
        totals.iter().for_each(|total| self.recorder.fault(total));
        self.coverage.iter().for_each(|coverage| self.recorder.coverage(coverage));
        self.recorder.write(&self.subtitle, self.file).context("cannot write the page")
    }
}
