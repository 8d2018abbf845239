//! The `viewrig` command.

mod crowd;
mod output;
mod replay;
mod tracks;

use std::process::ExitCode;

use clap::Parser;

/// Deterministic game cameras, one per SIMD lane.
#[derive(Parser)]
#[command(name = "viewrig", version)]
enum Command {
    /// Give each walker of a crowd a camera, and step them all in SIMD batches
    Crowd(crowd::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Crowd(args) => crowd::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
