//! Hauls: their files, what is printed about one, and `terra life merge`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use terra_life::{Count, Haul, format};

use super::census::table;
use crate::cli::destination;
use crate::cli::failure::printable;
use crate::files;

/// In the text, which is for reading.
const SHOWN_SAMPLES: usize = 3;
const SHOWN_UNSETTLED: usize = 10;

#[derive(Args)]
pub struct Merge {
    /// Hauls of one rule, root and symmetry that share no soup
    #[arg(value_name = "HAUL", required = true)]
    hauls: Vec<PathBuf>,
    /// Write their sum, which may replace one of them
    #[arg(short, long, value_name = "HAUL")]
    output: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let outputs: Vec<_> = self.output.as_deref().into_iter().collect();
        destination::check(&outputs)?;
        let mut sum = read(&self.hauls[0])?;
        for (index, path) in self.hauls.iter().enumerate().skip(1) {
            let earlier = if index == 1 { files::display_name(&self.hauls[0]) } else { "those before it".into() };
            sum.merge(&read(path)?)
                .with_context(|| format!("cannot add {} to {earlier}", files::display_name(path)))?;
        }
        outputs.iter().try_for_each(|output| write(output, &sum))?;
        report(&sum, self.json, &outputs)
    }
}

pub fn read(path: &Path) -> Result<Haul> {
    let not_a_haul = || format!("{} is not a haul that Terra can read", files::display_name(path));
    serde_json::from_str(&format::decode_text(&files::read(path)?)).with_context(not_a_haul)
}

pub fn write(path: &Path, haul: &Haul) -> Result<()> {
    destination::write(path, |out| Ok(writeln!(out, "{}", serde_json::to_string(haul)?)?))
}

pub fn report(haul: &Haul, json: bool, outputs: &[&Path]) -> Result<()> {
    let text = if json { serde_json::to_string(&haul.summary())? } else { in_words(haul) };
    Ok(writeln!(destination::for_result(outputs), "{text}")?)
}

fn in_words(haul: &Haul) -> String {
    let counts = haul.counts();
    let (rule, root) = (printable(haul.rule()), printable(haul.root()));
    let mut text = format!("{rule}, {}, root {root}: ", haul.symmetry());
    text += &format!("{} soups left {} objects of {} kinds", haul.soups(), haul.objects(), counts.len());
    text += &table(&counts, |Count { apgcode, .. }| {
        let samples = haul.samples(apgcode);
        format!("in {}", listed(samples, SHOWN_SAMPLES, samples.len() > SHOWN_SAMPLES))
    });
    let unsettled = haul.unsettled_count();
    if unsettled > 0 {
        let soups = listed(haul.unsettled(), SHOWN_UNSETTLED, unsettled > SHOWN_UNSETTLED as u64);
        text += &format!("\n{unsettled} did not settle: {soups}");
    }
    text
}

fn listed(soups: &[u64], most: usize, has_more: bool) -> String {
    let numbers: Vec<_> = soups.iter().take(most).map(u64::to_string).collect();
    format!(
        "soup{} {}{}",
        if soups.len() == 1 { "" } else { "s" },
        numbers.join(", "),
        if has_more { ", …" } else { "" }
    )
}
