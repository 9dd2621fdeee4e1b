//! Where a pattern is written, and what is printed about it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use terra_life::format::{self, Format, Pattern};
use terra_life::{Bounds, Universe};

use crate::files;

/// A file to write, of the kind that its extension says.
#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain(Format),
    Gzipped(Format),
    Gif,
}

impl Output {
    pub fn parse(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase();
        let format = |name: &str| Format::from_extension(Path::new(name).extension()?.to_str()?);
        let kind = match name.strip_suffix(".gz") {
            Some(inner) => format(inner).filter(|&format| format != Format::Png).map(Kind::Gzipped),
            None if name.ends_with(".gif") => Some(Kind::Gif),
            None => format(&name).map(Kind::Plain),
        };
        let kind = kind.ok_or("end the name in .rle, .cells or .mc (each also with .gz), .png or .gif")?;
        Ok(Self { path: text.into(), kind })
    }

    pub fn is_gif(&self) -> bool {
        self.kind == Kind::Gif
    }

    /// Writes the pattern. A GIF shows `frames` instead, if there are any.
    pub fn write(&self, pattern: &Pattern, frames: &[Universe]) -> Result<()> {
        files::write_with(&self.path, |out| {
            Ok(match self.kind {
                Kind::Plain(format) => format::write(pattern, format, out),
                Kind::Gzipped(format) => format::write_gzipped(pattern, format, out),
                Kind::Gif if frames.is_empty() => format::write_gif(std::slice::from_ref(&pattern.universe), out),
                Kind::Gif => format::write_gif(frames, out),
            }?)
        })
    }
}

/// Prints the rule, generation, population, background and bounds.
pub fn report(universe: &Universe, json: bool) -> Result<()> {
    let rule = format!("{}{}", universe.rule(), universe.topology());
    let (generation, population) = (universe.generation(), universe.population());
    let background = if universe.background() { "alive" } else { "dead" };
    // The JSON is spelled out because the bounds are numbers of any length. No field holds text that needs escaping.
    let bounds = match (universe.bounds(), json) {
        (Some(Bounds { x, y, width, height }), true) => {
            format!(r#"{{"x":{x},"y":{y},"width":{width},"height":{height}}}"#)
        }
        (Some(Bounds { x, y, width, height }), false) => format!("{width}x{height} from ({x}, {y})"),
        (None, true) => "null".into(),
        (None, false) => "none".into(),
    };
    let line = if json {
        format!(
            r#"{{"rule":"{rule}","generation":"{generation}","population":"{population}","background":"{background}","bounds":{bounds}}}"#
        )
    } else {
        format!("{rule}, generation {generation}: population {population}, background {background}, bounds {bounds}")
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}
