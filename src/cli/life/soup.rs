//! `terra life soup`.

use anyhow::{Result, ensure};
use clap::Args;
use terra_life::format::{Notes, Pattern};
use terra_life::{Rect, Rule, Topology, Universe, parse_rule, soup};

use super::output::{Output, report};
use super::values;
use crate::cli::failure::WrongCall;

#[derive(Args)]
pub struct Soup {
    /// Its width and height in cells. It is centred on the origin, as a bounded grid is
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: (u32, u32),
    /// Each cell's chance to be alive
    #[arg(long, value_name = "D", default_value = "0.5", value_parser = values::density)]
    density: f64,
    /// The same seed gives the same soup
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The rule to write in the file
    #[arg(long, default_value = "B3/S23", value_parser = parse_rule)]
    rule: (Rule, Topology),
    /// The file to write: .rle, .cells or .mc (each also with .gz), .png or .gif
    #[arg(short, long, value_name = "OUT", value_parser = Output::parse)]
    output: Output,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Soup {
    pub fn run(self) -> Result<()> {
        let Self { size: (width, height), rule: (rule, grid), density, seed, .. } = self;
        let area = Rect::new(-i64::from(width / 2), -i64::from(height / 2), width.into(), height.into());
        let fits = width <= grid.width().unwrap_or(width) && height <= grid.height().unwrap_or(height);
        ensure!(fits, WrongCall(format!("a soup of {width}x{height} does not fit on the grid {grid}")));
        let notes = Notes::named(format!("Soup {width}x{height}, density {density}, seed {seed}"));
        let pattern = Pattern::new(Universe::new(soup(area, density, seed), rule, grid), notes);
        self.output.write(&pattern, &[])?;
        report(&pattern.universe, self.json)
    }
}
