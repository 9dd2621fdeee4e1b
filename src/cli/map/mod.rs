//! `terra map`: makes a map, and writes it in any number of formats.

mod look;
mod outputs;
mod source;

use std::io::Write;

use anyhow::Result;

use self::outputs::Outputs;
use self::source::Making;
pub use self::source::{advice, read_source};

/// Make a map from a seed or a picture, and write it for print, Tiled or a game engine.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  terra map continent --years 500 --style parchment --paper A3 --gazetteer -o campaign.pdf
  terra map --seed 7 --settle 30000 -o island.png -o island.tmx
  terra map sketch.jpg --land auto --fill --style parchment --grid hex -o map.png
  terra map noise --density 0.55 --connect sea --theme cave -o cave.dd2vtt
  terra map continent --seed 3 --latitude 60,10 --wind west -o continent.png
  terra map heights.png --land heights --sea-level 51 --key wish.png -o map.png
  terra map earth --size 1025x513 --heightmap earth.r16")]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    making: Making,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: Args) -> Result<()> {
    let plan = args.outputs.plan()?;
    let recipe = args.making.recipe()?;
    plan.check_against(&recipe, args.making.file(&recipe), &args.making.other_files())?;
    let map = args.making.make(recipe)?;
    let (width, height, land, seed) = (map.land().width(), map.land().height(), map.land().population(), map.seed());
    let (settlements, mut out) = (map.settlements(), plan.for_result());
    let grid_pixels = plan.write(map)?;
    if args.json {
        let grid = grid_pixels.map(|pixels| format!(r#","grid_pixels":{pixels}"#)).unwrap_or_default();
        writeln!(
            out,
            r#"{{"width":{width},"height":{height},"land":{land},"seed":{seed},"settlements":{settlements}{grid}}}"#
        )?;
    } else {
        let percent = 100.0 * land as f64 / (f64::from(width) * f64::from(height));
        let towns = match settlements {
            0 => String::new(),
            1 => " It has 1 settlement.".into(),
            _ => format!(" It has {settlements} settlements."),
        };
        let grid = grid_pixels
            .map(|pixels| format!(" Its grid is {pixels} pixels from one middle to the next."))
            .unwrap_or_default();
        writeln!(
            out,
            "A map of {width}x{height} cells, {land} of them land ({percent:.0}%), from seed {seed}.{towns}{grid}"
        )?;
    }
    Ok(())
}
