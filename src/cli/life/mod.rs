//! `terra life`: Life patterns without a window.

mod animation;
mod census;
mod explore;
mod haul;
mod identify;
mod input;
mod output;
mod progress;
mod run;
mod search;
mod soup;

use std::io::{self, Write};

use anyhow::Result;
use clap::Subcommand;
use serde_json::json;
use terra_life::library::World;

#[derive(Subcommand)]
pub enum Life {
    /// Advance a pattern, convert it or draw it
    Run(run::Run),
    /// Tell what a pattern is: a still life, an oscillator, a spaceship, a gun, a puffer, a rake or a methuselah
    Identify(identify::Identify),
    /// Run a pattern until it settles, and count the objects that it leaves
    Census(census::Census),
    /// Count the objects that many random soups leave
    Search(search::Search),
    /// Add up the hauls of searches
    Merge(haul::Merge),
    /// Tell which transitions of its rule a pattern needs, and what switching some of them does
    Explore(explore::Explore),
    /// Write a seeded random start, or one soup of a search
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
            Self::Census(census) => census.run(),
            Self::Search(search) => search.run(),
            Self::Merge(merge) => merge.run(),
            Self::Explore(explore) => explore.run(),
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
