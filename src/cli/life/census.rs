//! `terra life census`.

use anyhow::{Result, ensure};
use clap::Args;
use terra_life::{Count, census};

use super::input::Inputs;
use super::output::print_answer;
use crate::cli::progress;
use crate::cli::values;

#[derive(Args)]
pub struct Census {
    #[command(flatten)]
    inputs: Inputs,
    /// How many generations to wait for it to settle
    #[arg(long, value_name = "N", default_value_t = terra_life::Census::DEFAULT_GENERATIONS)]
    #[arg(value_parser = values::count(1..=u64::MAX))]
    gens: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Census {
    pub fn run(self) -> Result<()> {
        self.inputs.answer_each(|pattern, name| {
            let limit = terra_life::Census::MAX_POPULATION;
            ensure!(pattern.universe.population() <= limit.into(), "a census takes at most {limit} cells");
            let census = progress::finish(census(&pattern.universe, self.gens), "waiting for it to settle")??;
            print_answer(name, self.json, &census, || format!("{census}{}", table(&census.counts, |_| String::new())))
        })
    }
}

/// A line for each kind of object, each after a line break. `remark` ends it.
pub fn table(counts: &[Count], remark: impl Fn(&Count) -> String) -> String {
    /// A longer code only pushes its own line out of step.
    const WIDEST_CODE: usize = 24;
    let digits = counts.first().map_or(0, |first| first.count.to_string().len());
    let code_width = counts.iter().map(|count| count.apgcode.len()).max().unwrap_or(0).min(WIDEST_CODE);
    let name_width = counts.iter().filter_map(|count| count.name).map(str::len).max().unwrap_or(0);
    let line = |count: &Count| {
        let (number, code, name) = (count.count, &count.apgcode, count.name.unwrap_or(""));
        format!("\n  {number:digits$}  {code:code_width$}  {name:name_width$}  {}", remark(count)).trim_end().to_owned()
    };
    counts.iter().map(line).collect()
}
