//! `terra life`: Life patterns without a window.

mod animation;
mod identify;
mod output;
mod progress;
mod run;
mod soup;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use serde_json::json;
use terra_life::format::{self, Pattern};
use terra_life::library::World;
use terra_life::{Automaton, Topology, parse_automaton};

use crate::cli::failure::{WrongCall, tell};
use crate::files;
use crate::rule_folders::RuleFolders;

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
    /// A pattern: RLE, plaintext, Life 1.05 or 1.06, dblife, macrocell, MCell or an apgcode, also gzipped or in a zip; - is standard input
    file: PathBuf,
    /// Override the file's rule: B36/S23, B2-a/S12, 345/2/4, a name, or with a bounded grid as in B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_dirs: RuleDirs,
}

#[derive(Args)]
struct RuleDirs {
    /// A folder of .rule files; may be repeated
    #[arg(long = "rule-dir", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl RuleDirs {
    /// Every place where a rule for this pattern may be.
    fn for_pattern(&self, pattern: Option<&Path>) -> Result<RuleFolders> {
        for folder in &self.folders {
            ensure!(folder.is_dir(), "--rule-dir: there is no folder {}", folder.display());
        }
        Ok(RuleFolders::new(pattern, self.folders.iter().cloned().chain(RuleFolders::own_folder())))
    }
}

fn rule_flag(text: &str, folders: &RuleFolders) -> Result<(Automaton, Topology), WrongCall> {
    parse_automaton(text, folders).map_err(|error| WrongCall(format!("--rule: {error}")))
}

impl Input {
    fn read(&self) -> Result<Pattern> {
        let folders = self.rule_dirs.for_pattern(Some(&self.file))?;
        let rule = self.rule.as_ref().map(|rule| rule_flag(rule, &folders)).transpose()?;
        let (bytes, name) = (files::read(&self.file)?, files::display_name(&self.file));
        let pattern = match rule {
            Some((automaton, topology)) => format::read_any_under(&bytes, automaton, topology),
            None => format::read_any(&bytes, &folders),
        };
        let pattern = pattern.with_context(|| name.clone())?;
        for warning in &pattern.warnings {
            tell(format_args!("warning: {name}: {warning}"));
        }
        Ok(pattern)
    }
}
