//! The frame loop: cameras come and go with their tracks, and are stepped in batches.

use std::time::Duration;

use anyhow::{Context, Result};
use viewrig::rail::Point;
use viewrig::{CameraId, Shot, Status};

use super::batch::{BufferedBatch, Buffers};
use super::neighbours::{Grid, Neighbour};
use super::rigs::{CrowdRig, Surroundings};
use super::timeline::{Cursor, Lifetime, Timeline};

/// A hero this far from its camera's origin, in metres, gets a new one.
const ORIGIN_RADIUS: f64 = 128.0;

/// One camera's frame.
pub struct CameraFrame<'a> {
    pub id: &'a str,
    /// In the world.
    pub hero: Point,
    /// The world point that the shot is relative to.
    pub origin: Point,
    pub shot: Shot,
    pub status: Status,
}

impl CameraFrame<'_> {
    /// In the world.
    pub fn eye(&self) -> Point {
        self.origin + self.shot.pose.position.into()
    }
}

/// One walker's frame.
pub struct WalkerFrame<'a> {
    pub id: &'a str,
    /// In the world.
    pub feet: Point,
}

/// Unless the cameras are a scene's, each is that of the walker at the same place.
pub struct Frame<'a> {
    /// From 0, at the earliest sample.
    pub number: u64,
    pub time: f64,
    pub cameras: &'a [CameraFrame<'a>],
    pub walkers: &'a [WalkerFrame<'a>],
}

/// Is called with each frame that has any camera.
pub type Observer<'a> = dyn FnMut(&Frame<'_>) -> Result<()> + 'a;

struct Walker<'a, C: CrowdRig> {
    lifetime: &'a Lifetime<'a>,
    number: u32,
    cursor: Cursor<'a>,
    origin: Point,
    /// The part of this frame's move that was a jump.
    jumped: Point,
    /// The index of the batch that has its camera.
    batch: usize,
    camera: CameraId,
    memory: C::Memory,
}

impl<C: CrowdRig> Walker<'_, C> {
    fn as_neighbour(&self) -> Neighbour {
        Neighbour { number: self.number, hero: self.cursor.hero() }
    }

    /// Moves the hero on to `time`. The camera is teleported with it on a jump, and when the
    /// origin changes.
    fn advance(&mut self, time: f64, batch: &mut BufferedBatch<C::Rig>) -> Result<()> {
        self.jumped = self.cursor.advance(time);
        let mut delta = self.jumped;
        let offset = self.cursor.hero() - self.origin;
        if offset.length_squared() > ORIGIN_RADIUS * ORIGIN_RADIUS {
            self.origin = self.origin + whole_metres(offset);
            delta = delta - whole_metres(offset);
        }
        if delta != Point::default() {
            batch.cameras.translate(self.camera, delta.narrowed())?;
        }
        Ok(())
    }
}

/// An origin in whole metres adds to a camera's coordinates without rounding.
fn whole_metres(point: Point) -> Point {
    Point(point.0.map(f64::round))
}

/// Runs every frame, and gives the time that the batches took to step.
pub fn simulate<C: CrowdRig>(
    timeline: &Timeline<'_>,
    rig: &mut C,
    width: usize,
    observe: &mut Observer<'_>,
) -> Result<Duration> {
    let mut waiting = (0..).zip(timeline.lifetimes()).peekable();
    let (mut batches, mut walkers) =
        (Vec::<BufferedBatch<C::Rig>>::new(), Vec::<Walker<'_, C>>::new());
    let (mut grid, origin) =
        (C::NEIGHBOUR_RADIUS.map(Grid::new), whole_metres(timeline.bounds().0));
    let (mut cameras, mut figures) = (Vec::new(), Vec::new());
    let (mut stepping, mut frame) = (Duration::ZERO, 0);
    loop {
        if walkers.is_empty() {
            let Some((_, next)) = waiting.peek() else { return Ok(stepping) };
            frame = next.first_frame;
        }
        let time = timeline.time(frame);
        while let Some((number, lifetime)) =
            waiting.next_if(|(_, lifetime)| lifetime.first_frame == frame)
        {
            let batch = batches.iter().position(|it| !it.cameras.is_full()).unwrap_or_else(|| {
                batches.push(BufferedBatch::new(width));
                batches.len() - 1
            });
            let camera = batches[batch].cameras.add(rig.config()).context("cannot add a camera")?;
            let (cursor, memory) = (Cursor::new(lifetime.track, time), C::Memory::default());
            let jumped = Point::default();
            walkers.push(Walker {
                lifetime,
                number,
                cursor,
                origin,
                jumped,
                batch,
                camera,
                memory,
            });
        }

        for walker in &mut walkers {
            walker.advance(time, &mut batches[walker.batch])?;
        }
        if let Some(grid) = &mut grid {
            grid.fill(walkers.iter().map(Walker::as_neighbour));
        }
        for walker in &mut walkers {
            let (origin, jumped, grid) = (walker.origin, walker.jumped, grid.as_ref());
            let (track, hero) = (walker.lifetime.track, walker.as_neighbour());
            let around = Surroundings { walker: hero, track, time, origin, jumped, grid };
            batches[walker.batch].set_input(walker.camera, rig.input(&mut walker.memory, &around));
        }

        cameras.clear();
        figures.clear();
        for Walker { lifetime, cursor, origin, batch, camera, .. } in &walkers {
            let (batch, slot) = (&mut batches[*batch], camera.slot());
            stepping += batch.step(rig.assets(), timeline.dt())?;
            let Buffers { inputs, shots, statuses, .. } = &batch.buffers;
            let (id, shot, status) = (&lifetime.track.id, shots[slot], statuses[slot]);
            rig.observe(&inputs[slot], &shot);
            cameras.push(CameraFrame { id, hero: cursor.hero(), origin: *origin, shot, status });
            figures.push(WalkerFrame { id, feet: cursor.feet() });
        }
        observe(&Frame { number: frame, time, cameras: &cameras, walkers: &figures })?;

        for walker in walkers.extract_if(.., |walker| walker.lifetime.last_frame == frame) {
            batches[walker.batch].cameras.remove(walker.camera)?;
        }
        frame += 1;
    }
}
