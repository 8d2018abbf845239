//! `viewrig crowd`: a camera for each walker of a recorded or a built-in crowd.

mod args;
mod batch;
mod built_in;
mod dynamic;
mod eyes;
mod faults;
mod lock_on;
mod neighbours;
mod page;
mod rigs;
mod sight;
mod simulation;
mod summary;
mod table;
mod timeline;
mod watch;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use indicatif::ProgressBar;
use viewrig::Rig;
use viewrig::lane::INSTRUCTION_SET;
use viewrig::scene::Scene;
use viewrig::scene::preview::Preview;

pub use args::Args;
use args::RigName;
use page::Page;
use rigs::CrowdRig;
use sight::{Sight, Stage};
use simulation::{Frame, Observer, simulate};
use summary::Summary;
use table::{MAX_CSV_ROWS, Table};
use timeline::Timeline;

use crate::console::report;
use crate::output::Destinations;
use crate::tracks::{self, Track};

/// The sum of every camera's frames.
const MAX_CAMERA_FRAMES: u64 = 1_000_000_000;

/// A run shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

pub fn run(args: &Args) -> Result<()> {
    let tracks = match &args.tracks {
        Some(path) => read(path, args).with_context(|| path.display().to_string())?,
        None => built_in::crowd(args.cameras),
    };
    let timeline = Timeline::new(&tracks, args.hz);
    if let Some(path) = &args.scene {
        return run_scene(args, &timeline, path);
    }

    let (lens, screen) = (args.lens(), args.screen.unwrap_or_default());
    if args.screen.is_some() && !matches!(args.rig, RigName::Aim | RigName::Leash) {
        report("note: this rig does not use --screen");
    }
    match args.rig {
        RigName::Follow => run_rig(args, &timeline, rigs::follow(lens)),
        RigName::Leash => run_rig(args, &timeline, rigs::leash(lens, screen)),
        RigName::Aim => run_rig(args, &timeline, rigs::aim(lens, screen)),
        RigName::Fit => run_rig(args, &timeline, rigs::fit(lens)),
        RigName::Dynamic => run_rig(args, &timeline, dynamic::DynamicRig::new(lens, &timeline)?),
        RigName::Orbit => run_rig(args, &timeline, rigs::orbit(lens)),
        RigName::LockOn => run_rig(args, &timeline, lock_on::lock_on(lens)),
        RigName::Eyes => {
            run_rig(args, &timeline, eyes::Eyes::new(lens, args.height, timeline.dt()))
        }
    }
}

fn check_length(args: &Args, frames: u64, what: &str) -> Result<()> {
    let (limit, scope) = match args.csv {
        Some(_) => (MAX_CSV_ROWS, " with --csv"),
        None => (MAX_CAMERA_FRAMES, ""),
    };
    ensure!(
        frames <= limit,
        "the run has {frames} {what} frames, over the limit of {limit}{scope}; lower --hz"
    );
    Ok(())
}

fn read(path: &Path, args: &Args) -> Result<Vec<Track>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let most = tracks::MAX_BYTES as u64;
    ensure!(file.metadata()?.len() <= most, "the file is over the limit of {} MiB", most >> 20);
    // A pipe has no length to check.
    file.take(most + 1).read_to_end(&mut bytes)?;
    // SQLite keeps the newest rows in a second file until its writer closes it.
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let is_whole = !fs::metadata(&log).is_ok_and(|metadata| metadata.len() > 0);
    ensure!(is_whole, "part of it is still in {}; let its writer finish", log.display());

    let recording = tracks::parse(&bytes, &args.track_options())?;
    report(format_args!("read {} as {}", path.display(), recording.format));
    recording.warnings.iter().for_each(|warning| report(format_args!("warning: {warning}")));
    Ok(recording.tracks)
}

fn outputs<'a>(
    args: &Args,
    timeline: &'a Timeline<'a>,
    stage: &Stage<'_>,
    destinations: &mut Destinations,
) -> Result<(Option<Table>, Option<Page<'a>>)> {
    let csv = destinations.create(args.csv.as_deref())?;
    let html = destinations.create(args.html.as_deref())?;
    let name = args.tracks.as_deref().and_then(Path::file_name);
    let title = name.map_or("built-in crowd".into(), |name| name.to_string_lossy());
    let rig = args.rig.to_possible_value().unwrap_or_default();
    let subtitle = match args.scene.as_deref().and_then(Path::file_name) {
        Some(scene) => format!("seen from {}", scene.to_string_lossy()),
        None => format!("{} rig", rig.get_name()),
    };
    let page = html.map(|file| Page::new(file, [&title, &subtitle], args, timeline, stage));
    Ok((csv.map(Table::new).transpose()?, page))
}

/// Runs the crowd with one rig, and reports on it.
fn run_rig<C: CrowdRig>(args: &Args, timeline: &Timeline<'_>, mut rig: C) -> Result<()> {
    let usable = rig.config().prepare().map(drop);
    usable.map_err(|error| anyhow!("--fov and --aspect give no usable camera: {error}"))?;
    let cast = Cast {
        stage: Stage::default(),
        files: Vec::new(),
        cameras: timeline.lifetimes().len(),
        camera_frames: timeline.camera_frames(),
    };
    run_simulation(args, timeline, &cast, &mut |observe| {
        Ok((simulate(timeline, &mut rig, args.width(), observe)?, rig.summary_lines()))
    })
}

/// Lets the cameras of a scene watch the crowd, and reports on them.
fn run_scene(args: &Args, timeline: &Timeline<'_>, path: &Path) -> Result<()> {
    let scene = Scene::open(path).with_context(|| path.display().to_string())?;
    let scenes: Vec<_> = scene.each_camera_alone(args.hz as f32).collect();
    ensure!(!scenes.is_empty(), "{} has no camera", path.display());
    let names = scenes.iter().map(|(name, _)| name.as_str()).collect();
    let cast = Cast {
        stage: Stage { cameras: names, scenery: Preview::new(&scene)?.scenery() },
        files: scene.files().map(|name| path.with_file_name(name)).chain([path.into()]).collect(),
        cameras: scenes.len(),
        camera_frames: scenes.len() as u64 * timeline.frames(),
    };
    check_length(args, timeline.camera_frames(), "walker")?;
    run_simulation(args, timeline, &cast, &mut |observe| {
        let walkers = format!("walkers {}", timeline.lifetimes().len());
        Ok((watch::watch(timeline, &scenes, observe)?, vec![walkers]))
    })
}

/// The cameras of a run.
struct Cast<'a> {
    stage: Stage<'a>,
    /// The files that they were read from.
    files: Vec<PathBuf>,
    cameras: usize,
    camera_frames: u64,
}

/// Gives the time in the batches and the rig's own lines for the summary.
type Simulation<'a> = dyn FnMut(&mut Observer<'_>) -> Result<(Duration, Vec<String>)> + 'a;

fn run_simulation(
    args: &Args,
    timeline: &Timeline<'_>,
    cast: &Cast<'_>,
    simulate: &mut Simulation<'_>,
) -> Result<()> {
    check_length(args, cast.camera_frames, "camera")?;
    let mut destinations = Destinations::new(&[args.tracks.as_slice(), &cast.files].concat());
    let mut sight = Sight::new(args, timeline, &cast.stage, &mut destinations)?;
    let (mut table, mut page) = outputs(args, timeline, &cast.stage, &mut destinations)?;

    let (mut summary, started) = (Summary::default(), Instant::now());
    let progress = ProgressBar::new(cast.camera_frames);
    let mut observe = |frame: &Frame<'_>| {
        let Frame { time, cameras, .. } = *frame;
        summary.add_frame(cameras);
        if started.elapsed() > PROGRESS_DELAY {
            progress.set_position(summary.camera_frames());
        }
        let sightings = sight.as_mut().map(|sight| sight.add_frame(frame)).transpose()?;
        page.iter_mut().for_each(|page| page.add_frame(frame, sightings));
        table.as_mut().map_or(Ok(()), |table| table.add_frame(time, cameras))
    };
    let (width, outcome) = (args.width(), simulate(&mut observe));
    progress.finish_and_clear();
    let (stepping, mut lines) = outcome?;
    lines.extend(sight.map(Sight::finish).transpose()?.unwrap_or_default());
    table.map_or(Ok(()), Table::finish)?;
    page.map_or(Ok(()), Page::finish)?;

    let hint = wider_target().map(|level| {
        format!("; RUSTFLAGS=-Ctarget-cpu={level} builds for this processor's wider vectors")
    });
    report(format_args!(
        "{INSTRUCTION_SET}, width {width}: {:.1} ns a camera frame in the batch, {:.2} s in all{}",
        stepping.as_secs_f64() * 1e9 / summary.camera_frames() as f64,
        started.elapsed().as_secs_f64(),
        hint.unwrap_or_default()
    ));
    let has_heroes = args.scene.is_none() && args.rig != RigName::Eyes;
    destinations.summary(summary.report(cast.cameras, has_heroes, &lines))?;
    destinations.commit()
}

/// The target CPU that has this processor's widest vectors, if the build's are narrower.
fn wider_target() -> Option<&'static str> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;

        let has_v3 = has!("avx2") && has!("fma") && has!("bmi2");
        let has_v4 = has_v3 && has!("avx512vl") && has!("avx512bw") && has!("avx512dq");
        if has_v4 && !cfg!(target_feature = "avx512f") {
            return Some("x86-64-v4");
        } else if has_v3 && !cfg!(target_feature = "avx") {
            return Some("x86-64-v3");
        }
    }
    None
}
