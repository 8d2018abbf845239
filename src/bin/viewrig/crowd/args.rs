//! The flags of `viewrig crowd`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;
use viewrig::lane::{Lane, Native};
use viewrig::{Lens, Vec2, vec2};

use crate::tracks::{MAX_TRACKS, Options, RATES, Unit, Up};

const SIGHT: &str = "What the cameras see";

#[derive(clap::Args)]
pub struct Args {
    /// Tracks from PeTrack, JuPedSim, Vadere, Pathfinder or SUMO, or any table [default: a
    /// built-in crowd]
    pub tracks: Option<PathBuf>,
    /// The size of the built-in crowd
    #[arg(long, value_name = "N", default_value_t = 1024, conflicts_with = "tracks")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_TRACKS as i64))]
    pub cameras: u32,
    /// The kind of camera
    #[arg(long, value_enum, default_value_t = RigName::Follow)]
    pub rig: RigName,
    /// Cameras stepped at once; every width gives the same bits [default: the fastest]
    #[arg(long, value_enum)]
    pub lanes: Option<Width>,
    /// Camera frames a second
    #[arg(long, default_value_t = 60.0, value_parser = rate, allow_negative_numbers = true)]
    pub hz: f64,
    /// Frames a second of the file's `frame` column [default: the file's, or else 25]
    #[arg(long, value_name = "FPS", value_parser = rate, allow_negative_numbers = true)]
    track_fps: Option<f64>,
    /// The file's columns in order, such as id,frame,x,y,_ where _ is skipped
    #[arg(long, value_name = "NAMES", requires = "tracks", allow_hyphen_values = true)]
    columns: Option<String>,
    /// The file's unit: m, cm, mm, ft, in, or a number of metres [default: the file's, or else m]
    #[arg(long, value_name = "UNIT", requires = "tracks")]
    units: Option<Unit>,
    /// The file's axis that points up: y or z [default: that of its layout]
    #[arg(long, value_name = "AXIS", value_parser = up, requires = "tracks")]
    up: Option<Up>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", default_value_t = 60.0, value_parser = fov)]
    #[arg(allow_negative_numbers = true)]
    pub fov: f64,
    /// Width over height: a number, or a ratio
    #[arg(long, default_value = "16:9", value_parser = aspect, allow_negative_numbers = true)]
    pub aspect: f64,
    /// Where `aim` and `leash` hold the hero, from -1 to 1 with +Y up [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = screen, allow_hyphen_values = true)]
    pub screen: Option<Vec2>,
    /// Write a row for each camera and frame; - is standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a replay page, which works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    /// Write a row for each walker that each camera has in view; - is standard output
    #[arg(long, value_name = "FILE", help_heading = SIGHT)]
    pub sight: Option<PathBuf>,
    /// A walker's height
    #[arg(long, value_name = "METRES", default_value_t = 1.8, value_parser = size, help_heading = SIGHT)]
    #[arg(allow_negative_numbers = true)]
    pub height: f32,
    /// A walker's radius
    #[arg(long, value_name = "METRES", default_value_t = 0.25, value_parser = size, help_heading = SIGHT)]
    #[arg(allow_negative_numbers = true)]
    pub radius: f32,
    /// How far a camera sees
    #[arg(long, value_name = "METRES", default_value_t = 30.0, value_parser = range, help_heading = SIGHT)]
    #[arg(allow_negative_numbers = true)]
    pub range: f32,
    /// The least share of a walker, from 0 to 1, that a camera must see to cover it
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share, help_heading = SIGHT)]
    #[arg(allow_negative_numbers = true)]
    pub min_visible: f32,
    /// Let the cameras of a scene file watch the crowd among its scenery, in place of --rig
    #[arg(long, value_name = "FILE", help_heading = SIGHT)]
    #[arg(conflicts_with_all = ["rig", "fov", "aspect", "screen"])]
    pub scene: Option<PathBuf>,
    /// Write MOTChallenge ground truth for each camera of the scene
    #[arg(long, value_name = "FOLDER", requires = "scene", help_heading = SIGHT)]
    pub mot: Option<PathBuf>,
    /// Write the calibration of the scene's cameras, for OpenCV and COLMAP
    #[arg(long, value_name = "FOLDER", requires = "scene", help_heading = SIGHT)]
    pub calibration: Option<PathBuf>,
    /// The height of the pictures of --mot and --calibration
    #[arg(long, value_name = "PIXELS", default_value_t = 1080, help_heading = SIGHT)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=65_536))]
    pub image_height: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum RigName {
    /// A damped arm that looks at the hero
    Follow,
    /// A rod that the hero drags
    Leash,
    /// A trailing eye that turns to place the hero
    Aim,
    /// A fixed angle on the hero and up to 7 neighbours within 6 m
    Fit,
    /// From a rail round the scene, on the hero and up to 7 neighbours by priority
    Dynamic,
    /// A third-person camera that swings behind the hero
    Orbit,
    /// The hero on the left, and its nearest neighbour on the right
    LockOn,
    /// In the walker's head, facing the way that it walks
    Eyes,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Width {
    #[value(name = "1")]
    One = 1,
    #[value(name = "4")]
    Four = 4,
    #[value(name = "8")]
    Eight = 8,
    #[value(name = "16")]
    Sixteen = 16,
}

impl Args {
    pub fn track_options(&self) -> Options {
        Options {
            columns: self.columns.clone(),
            unit: self.units,
            rate: self.track_fps,
            up: self.up,
        }
    }

    pub fn width(&self) -> usize {
        self.lanes.map_or(Native::WIDTH, |width| width as usize)
    }

    pub fn lens(&self) -> Lens {
        // The far plane leaves room for a narrow lens to back off.
        Lens::perspective(self.fov.to_radians() as f32, self.aspect as f32).clipped(0.1, 1e5)
    }
}

fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

fn rate(text: &str) -> Result<f64, String> {
    within(text, RATES)
}

fn size(text: &str) -> Result<f32, String> {
    within(text, 0.001..=100.0).map(|metres| metres as f32)
}

fn range(text: &str) -> Result<f32, String> {
    within(text, 0.1..=1e5).map(|metres| metres as f32)
}

fn share(text: &str) -> Result<f32, String> {
    within(text, 0.0..=1.0).map(|share| share as f32)
}

fn up(text: &str) -> Result<Up, &'static str> {
    match text {
        "y" | "Y" => Ok(Up::Y),
        "z" | "Z" => Ok(Up::Z),
        _ => Err("expected y or z"),
    }
}

fn fov(text: &str) -> Result<f64, String> {
    within(text, 1.0..=170.0)
}

fn aspect(text: &str) -> Result<f64, String> {
    let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
    let side = |text: &str| within(text, 1e-3..=1e6).ok();
    let ratio = side(width).zip(side(height)).map(|(width, height)| width / height);
    let expected = "expected a number or a ratio such as 16:9, from 0.1 to 10";
    ratio.filter(|ratio| (0.1..=10.0).contains(ratio)).ok_or_else(|| expected.into())
}

fn screen(text: &str) -> Result<Vec2, String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y such as -0.3,0.2")?;
    Ok(vec2(within(x, -4.0..=4.0)? as f32, within(y, -4.0..=4.0)? as f32))
}
