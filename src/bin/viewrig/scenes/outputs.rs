//! The files that `play` writes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use viewrig::gltf::Recording;
use viewrig::scene::preview::{Preview, PreviewFrame, Warning};

use super::table::Table;
use crate::output::{Destinations, Output};
use crate::replay::{Actor, Recorder, Solid};

#[derive(clap::Args)]
pub struct Paths {
    /// Write a row for each frame; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a replay page, which works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the camera as glTF, which is binary if the name ends in .glb
    #[arg(long, value_name = "FILE")]
    gltf: Option<PathBuf>,
}

impl Paths {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.html, &self.gltf].into_iter().flatten()
    }
}

pub struct Outputs {
    table: Option<Table>,
    page: Option<(Recorder, Output)>,
    /// The flag is whether the file is binary.
    camera: Option<(Recording, Output, bool)>,
}

impl Outputs {
    pub fn create(paths: &Paths, destinations: &mut Destinations, title: &str) -> Result<Self> {
        let mut create = |path: &Option<PathBuf>| destinations.create(path.as_deref());
        let extension = paths.gltf.as_deref().and_then(Path::extension);
        let is_binary = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("glb"));
        Ok(Self {
            table: create(&paths.csv)?.map(Table::new).transpose()?,
            page: create(&paths.html)?.map(|file| (Recorder::new(title), file)),
            camera: create(&paths.gltf)?.map(|file| (Recording::new(title), file, is_binary)),
        })
    }

    /// Makes the page look out for a later edition than this.
    pub fn watched(&mut self, edition: &str) {
        self.page.iter_mut().for_each(|(recorder, _)| recorder.watched(edition));
    }

    pub fn add_frame(
        &mut self,
        preview: &Preview<'_>,
        frame: &PreviewFrame,
        lead: &str,
    ) -> Result<()> {
        let hero = preview.panes().first().and_then(|pane| preview.actors().get(pane.actor));
        if let (Some(table), Some(hero)) = (&mut self.table, hero) {
            table.add_row(frame, lead, hero.feet(frame.time))?;
        }
        if let Some((recording, ..)) = &mut self.camera {
            recording.push(frame.time, &frame.shot).context("cannot write the glTF file")?;
        }
        if let Some((recorder, _)) = &mut self.page {
            record(recorder, preview, frame);
        }
        Ok(())
    }

    pub fn finish(self, preview: &Preview<'_>, warnings: &[Warning], note: &str) -> Result<()> {
        if let Some((recording, mut file, is_binary)) = self.camera {
            let bytes =
                if is_binary { recording.to_glb()? } else { recording.to_gltf()?.into_bytes() };
            let written = file.write_all(&bytes).and_then(|()| file.flush());
            written.context("cannot write the glTF file")?;
        }
        if let Some((mut recorder, file)) = self.page {
            preview.scenery().iter().for_each(|prop| recorder.prop(prop));
            for Warning { time, until, camera, problem, detail, .. } in warnings {
                let text = format!("{}: {detail}", problem.name());
                recorder.warning([*time, *until].map(f64::from), camera, &text);
            }
            recorder.write(note, file).context("cannot write the page")?;
        }
        self.table.map_or(Ok(()), Table::finish)
    }
}

fn record(recorder: &mut Recorder, preview: &Preview<'_>, frame: &PreviewFrame) {
    if !recorder.takes_frame(frame.time.into()) {
        return;
    }
    preview.director().live().for_each(|camera| recorder.weight(camera.name(), camera.weight()));
    for (index, actor) in preview.actors().iter().enumerate() {
        if actor.is_present(frame.time) {
            recorder.actor(&Actor {
                name: actor.name(),
                pose: actor.pose(frame.time),
                speed: actor.velocity(frame.time).length(),
                body: actor.form().and_then(Solid::of),
                height: actor.height(),
                is_hero: index == 0,
                color: actor.color(),
            });
        }
    }
    for camera in preview.director().cameras() {
        camera.score().into_iter().for_each(|score| recorder.score(camera.name(), score));
    }
    if recorder.takes_shapes() {
        preview.draw(recorder);
    }
    if preview.panes().len() > 1 {
        for (place, pane) in preview.panes().iter().enumerate() {
            recorder.pane(place, preview.actors()[pane.actor].name(), pane.rect, &pane.shot);
            if place > 0 && preview.split().is_none() && recorder.takes_shapes() {
                preview.draw_pane(place, recorder);
            }
        }
    }
    preview.split().into_iter().for_each(|split| recorder.divider(split));
    recorder.end_frame(frame.time.into(), &frame.shot, preview.views());
}
