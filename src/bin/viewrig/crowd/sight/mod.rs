//! What the cameras of a run see of its walkers, and the files that say so.

mod calibration;
mod figures;
mod image;
mod lookout;
mod mot;
mod table;
mod walls;

use anyhow::{Result, ensure};
use viewrig::scene::preview::Prop;

use calibration::Calibration;
use figures::Figures;
use lookout::Lookout;
pub use lookout::Sightings;
use mot::Mot;
use table::Table;

use super::args::{Args, RigName};
use super::simulation::Frame;
use super::table::MAX_CSV_ROWS;
use super::timeline::Timeline;
use crate::console::report;
use crate::output::Destinations;

/// What a scene adds to a run. Without one, both are empty.
#[derive(Default)]
pub struct Stage<'a> {
    /// The names of its cameras, in their order in each frame.
    pub cameras: Vec<&'a str>,
    pub scenery: &'a [Prop],
}

pub struct Sight<'a> {
    lookout: Lookout<'a>,
    has_shares: bool,
    stage: &'a Stage<'a>,
    timeline: &'a Timeline<'a>,
    figures: Figures,
    table: Option<Table>,
    mot: Option<Mot<'a>>,
    calibration: Option<Calibration>,
}

impl<'a> Sight<'a> {
    /// There is none if the flags ask nothing of what is seen.
    pub fn new(
        args: &Args,
        timeline: &'a Timeline<'a>,
        stage: &'a Stage<'a>,
        destinations: &mut Destinations,
    ) -> Result<Option<Self>> {
        ensure!(args.height >= 2.0 * args.radius, "--height must be at least twice --radius");
        let has_shares = args.sight.is_some() || args.scene.is_some();
        if !has_shares && args.rig != RigName::Eyes {
            return Ok(None);
        }
        let (names, pixels) = (&stage.cameras, args.image_height);
        let mot = args.mot.as_deref().map(|it| Mot::new(it, names, timeline, pixels, destinations));
        let mot = mot.transpose()?;
        let calibration =
            args.calibration.as_deref().map(|it| Calibration::new(it, names, pixels, destinations));
        // The page marks those who are hidden.
        let needs_shares = has_shares || args.html.is_some();
        Ok(Some(Self {
            lookout: Lookout::new(args, timeline.bounds().0, stage.scenery, needs_shares),
            has_shares,
            stage,
            timeline,
            figures: Figures::default(),
            mot,
            calibration: calibration.transpose()?,
            table: destinations.create(args.sight.as_deref())?.map(Table::new).transpose()?,
        }))
    }

    /// Writes what the frame's cameras see, and gives it too.
    pub fn add_frame(&mut self, frame: &Frame<'_>) -> Result<&Sightings> {
        let sightings = self.lookout.look(frame)?;
        self.figures.add_frame(frame, sightings);
        ensure!(
            self.figures.seen <= MAX_CSV_ROWS || (self.table.is_none() && self.mot.is_none()),
            "what is seen takes over the limit of {MAX_CSV_ROWS} rows; lower --hz or --range"
        );
        self.table.iter_mut().try_for_each(|table| table.add_frame(frame, sightings))?;
        self.mot.iter_mut().try_for_each(|mot| mot.add_frame(frame, sightings))?;
        self.calibration.iter_mut().try_for_each(|calibration| calibration.add_frame(frame))?;
        Ok(sightings)
    }

    /// Gives the lines for the summary.
    pub fn finish(self) -> Result<Vec<String>> {
        self.table.map_or(Ok(()), Table::finish)?;
        self.mot.map_or(Ok(()), Mot::finish)?;
        self.calibration.map_or(Ok(()), Calibration::finish)?;
        if self.figures.seen == 0 && !self.stage.cameras.is_empty() {
            let [x, _, z] = self.timeline.bounds().0.0;
            report(format_args!(
                "warning: no camera has a walker in view; the crowd is round x = {x:.1}, z = {z:.1}"
            ));
        }
        Ok(self.figures.lines(self.has_shares, &self.stage.cameras))
    }
}
