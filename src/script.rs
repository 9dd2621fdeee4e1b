//! Scripts: one JSON command a line, such as `{"tick":0,"do":"tsunami","x":40,"y":30}`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use terra_life::format::decode_text;
use terra_world::{Command, Line};

const EXAMPLE: &str = r#"{"tick":0,"do":"tsunami","x":40,"y":30}"#;
const PLACES: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const NUMBERS: [(&str, RangeInclusive<i64>); 6] = [
    ("tick", 0..=i64::MAX),
    ("x", PLACES),
    ("y", PLACES),
    ("radius", 0..=u32::MAX as i64),
    ("fertility", 0..=u8::MAX as i64),
    ("amount", 0..=100),
];

/// A command and the tick before which it is played.
pub struct Step {
    pub tick: u64,
    pub command: Command,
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
    let tick = line.tick.with_context(|| format!("missing field `tick`; a line is like {EXAMPLE}"))?;
    Ok(Step { tick: tick.0, command: line.command().map_err(anyhow::Error::msg)? })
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

#[cfg(not(target_arch = "wasm32"))]
impl Step {
    /// The line that reads back as this step.
    pub fn to_line(&self) -> Result<String> {
        Ok(serde_json::to_string(&Line::new(self.tick, &self.command))?)
    }
}
