//! `terra life identify`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use terra_life::identify;

use super::Input;
use crate::cli::values;

#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    input: Input,
    /// How many generations to wait for a repeat
    #[arg(long, value_name = "N", default_value = "4096", value_parser = values::count(1..=u64::MAX))]
    gens: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    kind: String,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    speed: Option<String>,
    after: u64,
}

impl Identify {
    pub fn run(self) -> Result<()> {
        let identity = identify(&self.input.read()?.universe, self.gens)?;
        let answer = Answer {
            kind: identity.kind.to_string(),
            period: identity.period,
            dx: identity.period.and(Some(identity.shift.0)),
            dy: identity.period.and(Some(identity.shift.1)),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name,
            speed: identity.speed(),
            after: identity.after,
        };
        let line = if self.json { serde_json::to_string(&answer)? } else { identity.to_string() };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}
