//! `terra life identify`.

use anyhow::Result;
use clap::Args;
use terra_life::{Explanation, Kind, explain};

use super::input::Inputs;
use super::output::print_answer;
use crate::cli::progress;
use crate::cli::values;

#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    inputs: Inputs,
    /// How many generations to wait for an answer
    #[arg(long, value_name = "N", default_value = "4096", value_parser = values::count(1..=u64::MAX))]
    gens: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn run(self) -> Result<()> {
        self.inputs.answer_each(|pattern, name| {
            let explanation = progress::finish(explain(&pattern.universe, self.gens), "identifying")??;
            print_answer(name, self.json, &explanation, || sentence(&explanation))
        })
    }
}

/// The answer on one line.
pub fn sentence(explanation: &Explanation) -> String {
    let mut line = explanation.to_string();
    if let Some(measures) = &explanation.measures {
        if explanation.identity.kind != Kind::StillLife {
            let volatility = measures.volatility.map(|share| format!(", volatility {share:.2}")).unwrap_or_default();
            line +=
                &format!("; heat {}{volatility}, mod {}", (measures.heat * 100.0).round() / 100.0, measures.modulus);
        }
        if let Some((least, greatest)) = &measures.rule_range {
            line += &format!("; rules {least} to {greatest}");
        }
    } else if let Some(census) = explanation.census.as_ref().filter(|census| !census.objects.is_empty()) {
        let counts: Vec<_> = census.counts.iter().map(ToString::to_string).collect();
        line += &format!(": {}", counts.join(", "));
    }
    line
}
