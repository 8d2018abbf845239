//! The CSV file: a row for each camera and frame.

use std::fmt::{Display, Write};

use anyhow::{Context, Result};

use super::simulation::CameraFrame;
use crate::output::Output;

pub const MAX_CSV_ROWS: u64 = 100_000_000;

const HEADER: &str = "time,id,x,y,z,qx,qy,qz,qw,fov_y_deg,aspect,hero_x,hero_y,hero_z,status";
const FAILED: &str = "cannot write the CSV file";

/// A CSV file, written a field at a time.
pub struct Rows {
    writer: csv::Writer<Output>,
    field: String,
}

impl Rows {
    pub fn new(file: Output, header: &str) -> Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
        writer.write_record(header.split(','))?;
        Ok(Self { writer, field: String::new() })
    }

    /// A number gets the fewest digits that give its bits back.
    pub fn add(&mut self, value: impl Display) -> Result<()> {
        self.field.clear();
        write!(self.field, "{value}")?;
        Ok(self.writer.write_field(&self.field)?)
    }

    pub fn add_id(&mut self, id: &str) -> Result<()> {
        // A spreadsheet would run such an id as a formula.
        let is_formula = id.starts_with(['=', '+', '-', '@']) && id.parse::<f64>().is_err();
        self.add(format_args!("{}{id}", if is_formula { "'" } else { "" }))
    }

    pub fn end_row(&mut self) -> Result<()> {
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

pub struct Table(Rows);

impl Table {
    pub fn new(file: Output) -> Result<Self> {
        Rows::new(file, HEADER).map(Self).context(FAILED)
    }

    pub fn add_frame(&mut self, time: f64, cameras: &[CameraFrame<'_>]) -> Result<()> {
        cameras.iter().try_for_each(|camera| self.add_row(time, camera)).context(FAILED)
    }

    pub fn finish(self) -> Result<()> {
        self.0.finish().context(FAILED)
    }

    fn add_row(&mut self, time: f64, camera: &CameraFrame<'_>) -> Result<()> {
        let (CameraFrame { id, hero, shot, status, .. }, rows) = (camera, &mut self.0);
        rows.add(time)?;
        rows.add_id(id)?;
        camera.eye().0.iter().try_for_each(|part| rows.add(part))?;
        <[f32; 4]>::from(shot.pose.rotation).iter().try_for_each(|part| rows.add(part))?;
        let edge = |tangent: f32| libm::atan(tangent.into());
        match shot.lens.orthographic {
            true => rows.add("")?,
            false => rows.add((edge(shot.lens.top) - edge(shot.lens.bottom)).to_degrees() as f32)?,
        }
        rows.add(shot.lens.aspect())?;
        hero.0.iter().try_for_each(|part| rows.add(part))?;
        rows.add(status)?;
        rows.end_row()
    }
}
