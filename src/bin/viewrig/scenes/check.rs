//! `viewrig check`: validates and plays scenes, for a game's CI.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use viewrig::scene::preview::check;

use super::{counted, open};

#[derive(clap::Args)]
pub struct Args {
    /// Scene files
    #[arg(required = true, value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// Fail on a warning too
    #[arg(long)]
    deny_warnings: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut broken, mut warned, mut out) = (0, 0, io::stdout().lock());
    for path in &args.scenes {
        let warnings = match open(path).and_then(|scene| Ok(check(&scene)?)) {
            Ok(warnings) => warnings,
            Err(error) if args.scenes.len() == 1 => return Err(error),
            Err(error) => {
                eprintln!("error: {error:#}");
                broken += 1;
                continue;
            }
        };
        for warning in &warnings {
            writeln!(out, "warning: {}: {warning}", path.display())?;
        }
        writeln!(out, "{}: {}", path.display(), counted(warnings.len(), "warning"))?;
        warned += warnings.len();
    }
    ensure!(broken == 0, "{} could not be read", counted(broken, "scene"));
    ensure!(
        warned == 0 || !args.deny_warnings,
        "{}, with --deny-warnings",
        counted(warned, "warning")
    );
    Ok(())
}
