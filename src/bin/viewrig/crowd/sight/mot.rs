//! Ground truth for trackers, in the layout of MOTChallenge: a sequence for each camera.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use viewrig::Rect;

use super::image;
use super::lookout::{Sighting, Sightings};
use crate::crowd::simulation::Frame;
use crate::crowd::table::Rows;
use crate::crowd::timeline::Timeline;
use crate::output::{Destinations, Output};

const FAILED: &str = "cannot write the files of --mot";

struct Sequence {
    truth: BufWriter<Output>,
    /// It waits for the first frame, which gives the size of the picture.
    info: Option<Output>,
}

pub struct Mot<'a> {
    timeline: &'a Timeline<'a>,
    image_height: u32,
    numbers: BTreeMap<&'a str, u32>,
    sequences: Vec<Sequence>,
}

impl<'a> Mot<'a> {
    pub fn new(
        folder: &Path,
        cameras: &[&str],
        timeline: &'a Timeline<'a>,
        image_height: u32,
        destinations: &mut Destinations,
    ) -> Result<Self> {
        let mut sequences = Vec::new();
        for name in cameras {
            image::check_name(name)?;
            let truth =
                BufWriter::new(destinations.create_in(&folder.join(name).join("gt"), "gt.txt")?);
            let info = Some(destinations.create_in(&folder.join(name), "seqinfo.ini")?);
            sequences.push(Sequence { truth, info });
        }
        let numbers = numbers(timeline);
        write_ids(destinations.create_in(folder, "ids.csv")?, &numbers).context(FAILED)?;
        Ok(Self { timeline, image_height, numbers: numbers.into_iter().collect(), sequences })
    }

    pub fn add_frame(&mut self, frame: &Frame<'_>, sightings: &Sightings) -> Result<()> {
        for (place, (camera, sequence)) in frame.cameras.iter().zip(&mut self.sequences).enumerate()
        {
            let size @ [width, height] = image::size(&camera.shot.lens, self.image_height);
            if let Some(mut info) = sequence.info.take() {
                let text = format!(
                    "[Sequence]\nname={}\nimDir={}\nframeRate={}\nseqLength={}\nimWidth={width}\n\
                     imHeight={height}\nimExt={}\n",
                    camera.id,
                    image::FOLDER,
                    self.timeline.hz(),
                    self.timeline.frames(),
                    image::ENDING,
                );
                info.write_all(text.as_bytes()).context(FAILED)?;
            }
            for sighting in sightings.of(place) {
                let (frame, id) =
                    (frame.number + 1, self.numbers[frame.walkers[sighting.walker].id]);
                let ([left, top, width, height], visibility) =
                    (pixels(sighting.bounds, size), visibility(sighting));
                // The two ones say that the row counts, and that it is of a pedestrian.
                writeln!(
                    sequence.truth,
                    "{frame},{id},{left:.3},{top:.3},{width:.3},{height:.3},1,1,{visibility:.4}"
                )
                .context(FAILED)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.sequences.iter_mut().try_for_each(|sequence| sequence.truth.flush()).context(FAILED)
    }
}

/// MOTChallenge's ids count from 1. Ours are kept if all fit, and else numbered as they appear.
fn numbers<'a>(timeline: &Timeline<'a>) -> Vec<(&'a str, u32)> {
    let ids = timeline.lifetimes().iter().map(|lifetime| lifetime.track.id.as_str());
    let own = |id: &'a str| {
        let number =
            id.parse::<i32>().ok().filter(|number| *number > 0 && number.to_string() == id);
        number.map(|number| (id, number as u32))
    };
    ids.clone().map(own).collect::<Option<_>>().unwrap_or_else(|| ids.zip(1..).collect())
}

fn write_ids(file: Output, numbers: &[(&str, u32)]) -> Result<()> {
    let mut rows = Rows::new(file, "mot_id,id")?;
    for (id, number) in numbers {
        rows.add(number)?;
        rows.add_id(id)?;
        rows.end_row()?;
    }
    rows.finish()
}

/// Left, top, width and height. The picture's top left corner is at (1, 1).
fn pixels(Rect { min, max }: Rect, [width, height]: [f64; 2]) -> [f64; 4] {
    let [left, bottom, right, top] = [min.x, min.y, max.x, max.y].map(|edge| f64::from(edge) / 2.0);
    [
        (0.5 + left) * width + 1.0,
        (0.5 - top) * height + 1.0,
        (right - left) * width,
        (top - bottom) * height,
    ]
}

/// MOTChallenge counts what the picture's border crops as hidden too.
fn visibility(Sighting { bounds, window, visible, .. }: &Sighting) -> f32 {
    let area = |Rect { min, max }: &Rect| (max.x - min.x) * (max.y - min.y);
    if area(window) < area(bounds) { visible * area(window) / area(bounds) } else { *visible }
}
