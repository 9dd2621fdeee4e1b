//! `terra levels`: the Voyage's islands and puzzles.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use terra_world::BuiltIn;

#[derive(clap::Args)]
pub struct Levels {
    /// Print each level as JSON
    #[arg(long)]
    json: bool,
    /// Print the text of the level with this name, to make your own from
    #[arg(long, value_name = "NAME", conflicts_with = "json", value_parser = built_in)]
    text: Option<&'static BuiltIn>,
}

/// A struct and not a map, so that the fields keep this order.
#[derive(Serialize)]
struct Listing {
    name: &'static str,
    title: &'static str,
    kind: &'static str,
}

fn built_in(name: &str) -> Result<&'static BuiltIn, &'static str> {
    BuiltIn::named(name).ok_or("there is no such level; `terra levels` lists them")
}

impl Levels {
    pub fn run(self) -> Result<()> {
        let mut out = io::stdout().lock();
        if let Some(built_in) = self.text {
            return Ok(out.write_all(built_in.text.as_bytes())?);
        }
        let width = BuiltIn::all().iter().map(|built_in| built_in.name.len()).max().unwrap_or(0);
        for BuiltIn { name, level, .. } in BuiltIn::all() {
            let (title, kind) = (level.title(), level.kind().name());
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&Listing { name, title, kind })?)?;
            } else {
                writeln!(out, "{name:width$}  {kind}  {title}")?;
            }
        }
        Ok(())
    }
}
