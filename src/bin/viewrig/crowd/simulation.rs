//! The frame loop: cameras come and go with their tracks, and are stepped in batches.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use viewrig::lane::{Lane, Record as _};
use viewrig::{Assets, CameraId, Shot, Status, VecBatch};

use super::neighbours::{Grid, Neighbour};
use super::point::Point;
use super::rigs::{CrowdRig, Input, Surroundings};
use super::timeline::{Cursor, Life, Timeline};

/// Cameras in each batch, and in each part of one. Empty ones are skipped, so a crowd that has gone
/// costs nothing.
const SQUAD: usize = 256;
const PART: usize = 16;

/// A hero this far from its camera's origin, in metres, gets a new one.
const ROAMING: f64 = 128.0;

/// One camera's frame.
pub struct Record<'a> {
    pub id: &'a str,
    /// In the world.
    pub hero: Point,
    /// The world point that the shot is relative to.
    pub origin: Point,
    pub shot: Shot,
    pub status: Status,
}

/// Is given the time and the records of each frame that has a camera.
pub type Observer<'a> = dyn FnMut(f64, &[Record<'_>]) -> Result<()> + 'a;

struct Squad<C: CrowdRig, L: Lane> {
    batch: VecBatch<C::Rig, L>,
    inputs: Vec<Input<C>>,
    shots: Vec<Shot>,
    statuses: Vec<Status>,
    /// The parts that have new input.
    due: [bool; SQUAD / PART],
}

impl<C: CrowdRig, L: Lane> Squad<C, L> {
    fn new() -> Self {
        Self {
            batch: VecBatch::with_capacity(SQUAD),
            inputs: vec![Input::<C>::ZEROED; SQUAD],
            shots: vec![Shot::default(); SQUAD],
            statuses: vec![Status::OK; SQUAD],
            due: [false; _],
        }
    }

    /// Steps the parts that are due, and gives the time that took.
    fn step(&mut self, assets: &dyn Assets, dt: f32) -> Result<Duration> {
        let due = std::mem::take(&mut self.due);
        if !due.contains(&true) {
            return Ok(Duration::ZERO);
        }
        let started = Instant::now();
        for (mut part, _) in self.batch.parts(PART).zip(due).filter(|(_, is_due)| *is_due) {
            let outputs = (&mut self.shots[part.slots()], &mut self.statuses[part.slots()]);
            part.step_with(assets, dt, &self.inputs[part.slots()], outputs)?;
        }
        Ok(started.elapsed())
    }
}

struct Walker<'a, C: CrowdRig> {
    life: &'a Life<'a>,
    number: u32,
    cursor: Cursor<'a>,
    origin: Point,
    jumped: Point,
    squad: usize,
    camera: CameraId,
    memory: C::Memory,
}

impl<C: CrowdRig> Walker<'_, C> {
    fn as_neighbour(&self) -> Neighbour {
        Neighbour { number: self.number, hero: self.cursor.hero() }
    }

    /// Walks on, and takes the camera along through jumps and to a new origin.
    fn advance<L: Lane>(&mut self, time: f64, batch: &mut VecBatch<C::Rig, L>) -> Result<()> {
        self.jumped = self.cursor.advance(time);
        let mut warp = self.jumped;
        let offset = self.cursor.hero() - self.origin;
        if offset.length_squared() > ROAMING * ROAMING {
            self.origin = self.origin + offset.rounded();
            warp = warp - offset.rounded();
        }
        if warp != Point::default() && batch.teleport(self.camera, warp.narrowed()).is_err() {
            batch.settle(self.camera)?;
        }
        Ok(())
    }
}

/// Runs every frame, and gives the time that the batches took to step.
pub fn simulate<C: CrowdRig, L: Lane>(
    timeline: &Timeline<'_>,
    rig: &mut C,
    observe: &mut Observer<'_>,
) -> Result<Duration> {
    let mut waiting = (0..).zip(timeline.lives()).peekable();
    let (mut squads, mut walkers) = (Vec::<Squad<C, L>>::new(), Vec::<Walker<'_, C>>::new());
    let (mut grid, origin) = (C::NEIGHBOUR_RADIUS.map(Grid::new), timeline.bounds().0.rounded());
    let (mut records, mut stepping, mut frame) = (Vec::new(), Duration::ZERO, 0);
    loop {
        if walkers.is_empty() {
            let Some((_, next)) = waiting.peek() else { return Ok(stepping) };
            frame = next.first_frame;
        }
        let time = timeline.time(frame);
        while let Some((number, life)) = waiting.next_if(|(_, life)| life.first_frame == frame) {
            let (squad, camera) = enlist(&mut squads, rig.config())?;
            let (cursor, memory) = (Cursor::new(life.track, time), C::Memory::default());
            let jumped = Point::default();
            walkers.push(Walker { life, number, cursor, origin, jumped, squad, camera, memory });
        }

        for walker in &mut walkers {
            walker.advance(time, &mut squads[walker.squad].batch)?;
        }
        if let Some(grid) = &mut grid {
            grid.fill(walkers.iter().map(Walker::as_neighbour));
        }
        for walker in &mut walkers {
            let (origin, jumped, grid) = (walker.origin, walker.jumped, grid.as_ref());
            let around = Surroundings { walker: walker.as_neighbour(), origin, jumped, grid };
            let squad = &mut squads[walker.squad];
            squad.inputs[walker.camera.slot()] = rig.input(&mut walker.memory, &around);
            squad.due[walker.camera.slot() / PART] = true;
        }

        records.clear();
        for Walker { life, cursor, origin, squad, camera, .. } in &walkers {
            let (squad, slot) = (&mut squads[*squad], camera.slot());
            stepping += squad.step(rig.assets(), timeline.dt())?;
            let (id, shot, status) = (&life.track.id, squad.shots[slot], squad.statuses[slot]);
            rig.observe(&squad.inputs[slot], &shot);
            records.push(Record { id, hero: cursor.hero(), origin: *origin, shot, status });
        }
        observe(time, &records)?;

        for walker in walkers.extract_if(.., |walker| walker.life.last_frame == frame) {
            squads[walker.squad].batch.remove(walker.camera)?;
        }
        frame += 1;
    }
}

/// Adds a camera to the first squad with room.
fn enlist<C: CrowdRig, L: Lane>(
    squads: &mut Vec<Squad<C, L>>,
    config: &C::Rig,
) -> Result<(usize, CameraId)> {
    let index = squads.iter().position(|squad| squad.batch.len() < SQUAD).unwrap_or_else(|| {
        squads.push(Squad::new());
        squads.len() - 1
    });
    Ok((index, squads[index].batch.add(config).context("cannot add a camera")?))
}
