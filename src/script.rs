//! Scripts: one JSON command a line, such as `{"tick":0,"do":"tsunami","x":40,"y":30}`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use terra_life::Rule;
use terra_life::format::decode_text;
use terra_world::{Cell, Command, Crisis, Power};

const OTHER_VERBS: &str = "paint, erase, fill, found, rename, remove, label, storm, law";
const EXAMPLE: &str = r#"{"tick":0,"do":"tsunami","x":40,"y":30}"#;
const PLACES: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const NUMBERS: [(&str, RangeInclusive<i64>); 4] =
    [("tick", 0..=i64::MAX), ("x", PLACES), ("y", PLACES), ("radius", 0..=u32::MAX as i64)];

/// A command and the tick before which it is played.
pub struct Step {
    pub tick: u64,
    pub command: Command,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    tick: u64,
    #[serde(rename = "do")]
    verb: String,
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

/// Reads a script. Its steps come back in order of tick, and within a tick in the order written.
pub fn parse(bytes: &[u8]) -> Result<Vec<Step>> {
    let text = decode_text(bytes).replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    let written = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let steps = written.map(|(number, line)| parse_line(line).with_context(|| format!("line {number}")));
    let mut steps = steps.collect::<Result<Vec<_>>>()?;
    steps.sort_by_key(|step| step.tick);
    Ok(steps)
}

fn parse_line(text: &str) -> Result<Step> {
    let explain = |error: serde_json::Error| {
        // The parser sees one line, so its own line number would mislead.
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        anyhow!("{cause}; a line is like {EXAMPLE}")
    };
    let mut fields: serde_json::Map<String, Value> = serde_json::from_str(text).map_err(explain)?;
    for (name, range) in NUMBERS {
        if let Some(value) = fields.get_mut(name).filter(|value| name != "radius" || !value.is_null()) {
            tidy_number(name, value, range)?;
        }
    }
    let line: Line = serde_json::from_value(fields.into()).map_err(explain)?;
    Ok(Step { tick: line.tick, command: line.command()? })
}

fn tidy_number(name: &str, value: &mut Value, range: RangeInclusive<i64>) -> Result<()> {
    // Programs that hold every number as a float write 40 as 40.0.
    let whole_float = value.as_f64().filter(|&number| number == number as i64 as f64).map(|number| number as i64);
    let number = value.as_i64().or(whole_float).filter(|number| range.contains(number));
    let (least, most) = range.into_inner();
    *value =
        number.with_context(|| format!("\"{name}\" is {value}; give a whole number from {least} to {most}"))?.into();
    Ok(())
}

impl Line {
    fn command(self) -> Result<Command> {
        let (at, radius, verb) = (Cell::new(self.x, self.y), self.radius, self.verb.trim().to_lowercase());
        if let Some(&power) = Power::ALL.iter().find(|power| power.name() == verb) {
            return Ok(Command::Cast { power, at, radius });
        }
        if let Some(&crisis) = Crisis::ALL.iter().find(|crisis| crisis.name() == verb) {
            return Ok(Command::Afflict { crisis, at, radius });
        }
        let rule = self.rule.as_deref().map(str::parse::<Rule>).transpose()?;
        let text = self.text.with_context(|| format!("{verb} needs a \"text\""));
        Ok(match verb.as_str() {
            "paint" => Command::Paint { at, radius },
            "erase" => Command::Erase { at, radius },
            "fill" => Command::Fill { at },
            "found" => Command::Found { at },
            "rename" => Command::Rename { at, name: text? },
            "remove" => Command::Remove { at },
            "label" => Command::Label { at, text: text? },
            "storm" => {
                Command::Storm { rule: rule.context("a storm needs a \"rule\", such as \"B3/S23\"")?, at, radius }
            }
            "law" => Command::Law { rule, at, radius },
            _ => {
                let powers = Power::ALL.iter().map(|power| power.name());
                let known: Vec<_> = powers.chain(Crisis::ALL.iter().map(|crisis| crisis.name())).collect();
                bail!("there is no command {:?}; \"do\" is one of {}, {OTHER_VERBS}", self.verb, known.join(", "))
            }
        })
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Step {
    /// The line that reads back as this step.
    pub fn to_line(&self) -> Result<String> {
        let (verb, radius, rule, text) = match &self.command {
            Command::Cast { power, radius, .. } => (power.name(), *radius, None, None),
            Command::Afflict { crisis, radius, .. } => (crisis.name(), *radius, None, None),
            Command::Paint { radius, .. } => ("paint", *radius, None, None),
            Command::Erase { radius, .. } => ("erase", *radius, None, None),
            Command::Fill { .. } => ("fill", None, None, None),
            Command::Found { .. } => ("found", None, None, None),
            Command::Rename { name, .. } => ("rename", None, None, Some(name)),
            Command::Remove { .. } => ("remove", None, None, None),
            Command::Label { text, .. } => ("label", None, None, Some(text)),
            Command::Storm { rule, radius, .. } => ("storm", *radius, Some(*rule), None),
            Command::Law { rule, radius, .. } => ("law", *radius, *rule, None),
            other => bail!("a script cannot hold {other:?}"),
        };
        let Cell { x, y } = self.command.target().unwrap_or_default();
        let (rule, text) = (rule.map(|rule| rule.to_string()), text.cloned());
        Ok(serde_json::to_string(&Line { tick: self.tick, verb: verb.into(), x, y, radius, rule, text })?)
    }
}
