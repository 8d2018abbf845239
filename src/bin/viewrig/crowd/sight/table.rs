//! The table of `--sight`: a row for each walker in each camera's frustum.

use anyhow::{Context, Result};
use viewrig::Rect;

use super::lookout::{Sighting, Sightings};
use crate::crowd::simulation::Frame;
use crate::crowd::table::Rows;
use crate::output::Output;

const HEADER: &str = "time,id,seen,distance,left,bottom,right,top,visible";
const FAILED: &str = "cannot write the file of --sight";

pub struct Table(Rows);

impl Table {
    pub fn new(file: Output) -> Result<Self> {
        Rows::new(file, HEADER).map(Self).context(FAILED)
    }

    pub fn add_frame(&mut self, frame: &Frame<'_>, sightings: &Sightings) -> Result<()> {
        let time = frame.time.to_string();
        for (place, camera) in frame.cameras.iter().enumerate() {
            for sighting in sightings.of(place) {
                self.add_row(&time, [camera.id, frame.walkers[sighting.walker].id], sighting)
                    .context(FAILED)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.0.finish().context(FAILED)
    }

    fn add_row(&mut self, time: &str, ids: [&str; 2], sighting: &Sighting) -> Result<()> {
        let Sighting { distance, window: Rect { min, max }, visible, .. } = *sighting;
        self.0.add(time)?;
        ids.into_iter().try_for_each(|id| self.0.add_id(id))?;
        [distance, min.x, min.y, max.x, max.y, visible]
            .into_iter()
            .try_for_each(|it| self.0.add(it))?;
        self.0.end_row()
    }
}
