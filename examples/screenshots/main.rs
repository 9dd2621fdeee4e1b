//! Photographs the real app without a display, on a clock of its own. `scripts/screenshots` runs this.

mod peoples;
mod renderer;
mod shots;
mod stage;
mod staging;
mod studio;
mod voyage;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use self::shots::SHOTS;
use self::studio::Studio;

#[derive(Parser)]
struct Args {
    /// Where the PNG files go
    folder: PathBuf,
    /// The pictures to take [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SHOTS.iter().map(|(name, _)| name)))]
    shots: Vec<String>,
    #[arg(long, default_value_t = 7)]
    seed: u64,
    /// In points
    #[arg(long, default_value_t = 1280)]
    width: u16,
    #[arg(long, default_value_t = 720)]
    height: u16,
    /// Pixels a point
    #[arg(long, default_value_t = 1.0)]
    scale: f32,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let studio = Studio::new(&args)?;
    let wanted = SHOTS.iter().filter(|(name, _)| args.shots.is_empty() || args.shots.iter().any(|shot| shot == name));
    let failures: Vec<_> = wanted
        .filter_map(|(name, shoot)| shoot(&studio, name).err().map(|error| format!("{name}: {error:#}")))
        .collect();
    ensure!(failures.is_empty(), "cannot take {}", failures.join("; "));
    Ok(())
}
