//! `terra life`: Life patterns without a window.

mod animation;
mod identify;
mod output;
mod progress;
mod run;
mod soup;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use serde_json::json;
use terra_life::format::{self, Pattern};
use terra_life::library::World;
use terra_life::{Rule, Topology, parse_rule};

use crate::cli::failure::tell;
use crate::files;

#[derive(Subcommand)]
pub enum Life {
    /// Advance a pattern, convert it or draw it
    Run(run::Run),
    /// Tell whether a pattern is a still life, an oscillator or a spaceship
    Identify(identify::Identify),
    /// Write a seeded random start
    Soup(soup::Soup),
    /// List the named worlds
    Rules {
        /// Print a JSON object for each world
        #[arg(long)]
        json: bool,
    },
}

impl Life {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Run(run) => run.run(),
            Self::Identify(identify) => identify.run(),
            Self::Soup(soup) => soup.run(),
            Self::Rules { json } => list_worlds(json),
        }
    }
}

fn list_worlds(json: bool) -> Result<()> {
    let mut out = io::stdout().lock();
    for World { name, rule, about, .. } in World::all() {
        if json {
            writeln!(out, "{}", json!({ "name": name, "rule": rule.to_string(), "about": about }))?;
        } else {
            writeln!(out, "{name:<12} {rule:<19} {about}")?;
        }
    }
    Ok(())
}

#[derive(Args)]
struct Input {
    /// A pattern: RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not; - is standard input
    file: PathBuf,
    /// Override the file's rule: B36/S23, 23/36, a world's name, or with a bounded grid as in B3/S23:T64,64
    #[arg(long, value_parser = parse_rule)]
    rule: Option<(Rule, Topology)>,
}

impl Input {
    fn read(&self) -> Result<Pattern> {
        let (bytes, name) = (files::read(&self.file)?, files::display_name(&self.file));
        let pattern = match self.rule {
            Some((rule, topology)) => format::read_under(&bytes, rule, topology),
            None => format::read(&bytes),
        };
        let pattern = pattern.with_context(|| name.clone())?;
        for warning in &pattern.warnings {
            tell(format_args!("warning: {name}: {warning}"));
        }
        Ok(pattern)
    }
}
