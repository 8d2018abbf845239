//! `viewrig play`: plays a scene into files, once or whenever it is saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use viewrig::scene::Scene;
use viewrig::scene::preview::{Preview, check};

use super::beacon::Beacon;
use super::outputs::{Outputs, Paths};
use super::{counted, open};
use crate::console::report;
use crate::output::Destinations;

const BUILT_IN: &str = include_str!("../../../../examples/scenes/arena.toml");

/// How often `--watch` looks at the files.
const POLL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// A scene file [default: a built-in arena]
    scene: Option<PathBuf>,
    #[command(flatten)]
    paths: Paths,
    /// Play again whenever the scene is saved, until interrupted; an open page follows
    #[arg(long, requires = "scene")]
    watch: bool,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.scene {
        None => play(&Scene::parse(BUILT_IN)?, &[], &args.paths, None),
        Some(path) if args.watch => watch(path, &args.paths),
        Some(path) => {
            open(path).and_then(|scene| play(&scene, &inputs(path, &scene), &args.paths, None))
        }
    }
}

/// The scene's file, and then those that it names.
fn inputs(path: &Path, scene: &Scene) -> Vec<PathBuf> {
    let beside = scene.files().map(|name| path.with_file_name(name));
    [path.into()].into_iter().chain(beside).collect()
}

/// With an `edition`, the page looks out for the next one.
fn play(scene: &Scene, inputs: &[PathBuf], paths: &Paths, edition: Option<&str>) -> Result<()> {
    let stem =
        inputs.first().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy();
    let title = scene.name().unwrap_or(&stem);
    let mut preview = Preview::new(scene)?;
    let mut destinations = Destinations::new(inputs);
    let mut outputs = Outputs::create(paths, &mut destinations, title)?;
    edition.into_iter().for_each(|edition| outputs.watched(edition));
    let (mut frames, mut end, mut changes) = (0, 0.0, Vec::<(f32, String)>::new());
    while let Some(frame) = preview.step() {
        let lead = preview.director().lead().map_or("", |camera| camera.name());
        if changes.last().map_or("", |(_, last)| last) != lead {
            changes.push((frame.time, lead.into()));
        }
        outputs.add_frame(&preview, &frame, lead)?;
        (frames, end) = (frames + 1, frame.time);
    }
    let warnings = check(scene)?;
    let length = format!("{end:.1} s, {}", counted(frames, "frame"));
    outputs.finish(&preview, &warnings, &length)?;

    let mut lines = vec![format!("{title}: {length}, {}", counted(warnings.len(), "warning"))];
    lines.extend(changes.iter().map(|(time, camera)| format!("{time:8.2} s  {camera}")));
    lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    if paths.all().next().is_none() {
        lines.push("To watch it, add --html replay.html and open that file in a browser.".into());
    }
    destinations.summary(lines.join("\n"))?;
    destinations.commit()?;
    paths.all().try_for_each(|path| destinations.summary(format_args!("wrote {}", path.display())))
}

/// A broken edit is reported, and leaves the last good files as they are.
fn watch(path: &Path, paths: &Paths) -> Result<()> {
    fs::metadata(path).map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))?;
    let (mut files, mut seen, mut last_error) = (vec![path.to_path_buf()], Vec::new(), None);
    let mut beacon = paths.html.as_deref().and_then(Beacon::beside);
    report(format_args!("Watching {}. Press Ctrl+C to stop.", path.display()));
    loop {
        let before = stamps(&files);
        sleep(POLL);
        let (now, changed) = (stamps(&files), before != seen);
        // Waits until an editor has stopped writing. A broken scene is tried again even with no
        // change, as a file that it lacks may have appeared.
        if now != before || !(changed || last_error.is_some()) {
            continue;
        }
        seen = now;
        let edition = Beacon::next_edition();
        let outcome = match open(path) {
            Ok(scene) => {
                files = inputs(path, &scene);
                seen.splice(1.., stamps(&files).into_iter().skip(1));
                last_error = None;
                let edition = beacon.is_some().then_some(edition.as_str());
                play(&scene, &files, paths, edition).map_err(|error| format!("{error:#}"))
            }
            Err(error) => {
                let message = format!("{error:#}");
                if last_error.replace(message.clone()).as_ref() == Some(&message) && !changed {
                    continue;
                }
                Err(message)
            }
        };
        let news = outcome.as_ref().map(|()| edition.as_str()).map_err(String::as_str);
        let told = beacon.as_mut().map_or(Ok(()), |beacon| beacon.tell(news, &files));
        // Where the page cannot be written, nor can the file beside it, and one message will do.
        if let Err(message) = outcome.and(told.map_err(|error| format!("{error:#}"))) {
            report(format_args!("error: {message}"));
        }
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file| fs::metadata(file).and_then(|it| Ok((it.modified()?, it.len()))).ok();
    files.iter().map(stamp).collect()
}
