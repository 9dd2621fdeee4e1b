//! `terra life soup`.

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use terra_life::format::{Notes, Pattern};
use terra_life::{Automaton, Rect, Soups, Symmetry, Topology, Universe, soup_under};

use super::input::{RuleDirs, rule_flag};
use super::output::{Output, report};
use super::search::soups_under;
use crate::cli::failure::WrongCall;
use crate::cli::{destination, values};

const MAX_CELLS: u64 = 1 << 30;

#[derive(Args)]
#[command(group(ArgGroup::new("which").required(true).args(["size", "index"])))]
pub struct Soup {
    /// Its width and height in cells, or one number for a square. It is centred on the origin, as a bounded grid is
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u32, u32)>,
    /// Each cell's chance to be alive: 0.4 or 40%
    #[arg(long, value_name = "D", default_value = "0.5", value_parser = values::share)]
    density: f64,
    /// The same seed gives the same soup
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::any_count)]
    seed: u64,
    /// Instead, the soup with this number in a search
    #[arg(long, value_name = "N", value_parser = values::any_count, conflicts_with_all = ["size", "density", "seed"])]
    index: Option<u64>,
    /// That search's root
    #[arg(long, value_name = "TEXT", default_value = Soups::DEFAULT_ROOT, conflicts_with = "size")]
    root: String,
    /// That search's symmetry
    #[arg(long, value_name = "S", default_value = "C1", conflicts_with = "size")]
    symmetry: Symmetry,
    /// The rule to write in the file
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    rule_dirs: RuleDirs,
    /// The file to write: .rle, .cells or .mc (each also with .gz), .png or .gif; - is RLE on standard output
    #[arg(short, long, value_name = "OUT", default_value = "-", value_parser = Output::parser())]
    output: Output,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Soup {
    pub fn run(self) -> Result<()> {
        let (automaton, grid) = rule_flag(&self.rule, &self.rule_dirs.for_pattern(None)?)?;
        let pattern = match self.size {
            Some(size) => self.random(size, automaton, grid)?,
            None => soups_under((automaton, grid), &self.root, self.symmetry)?.pattern(self.index.unwrap_or(0)),
        };
        self.output.write(&pattern)?;
        report(&pattern.universe, self.json, &[&self.output.path])
    }

    fn random(&self, (width, height): (u32, u32), automaton: Automaton, grid: Topology) -> Result<Pattern> {
        let Self { density, seed, .. } = *self;
        let too_large = || WrongCall("a soup has at most 2^30 cells, as in 32768x32768".into());
        ensure!(u64::from(width) * u64::from(height) <= MAX_CELLS, too_large());
        let area = Rect::new(-i64::from(width / 2), -i64::from(height / 2), width.into(), height.into());
        let fits = width <= grid.width().unwrap_or(width) && height <= grid.height().unwrap_or(height);
        ensure!(fits, WrongCall(format!("a soup of {width}x{height} does not fit on the grid {grid}")));
        destination::check(&[&self.output.path])?;
        let notes = Notes::named(format!("Soup {width}x{height}, density {density}, seed {seed}"));
        let states = soup_under(&automaton, area, density, seed);
        Ok(Pattern::new(Universe::of_states(states, automaton, grid), notes))
    }
}
