//! Where a pattern is written, and what is printed about it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use terra_life::format::{self, Format, Pattern};
use terra_life::{Bounds, Universe};

use crate::files;

/// A file to write, of the kind that its extension says.
#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    /// The format and whether it is gzipped, unless it is a GIF.
    still: Option<(Format, bool)>,
}

impl Output {
    pub fn parse(text: &str) -> Result<Self, String> {
        let still = Format::for_file(text);
        if still.is_none() && !text.to_ascii_lowercase().ends_with(".gif") {
            return Err("end the name in .rle, .cells or .mc (each also with .gz), .png or .gif".into());
        }
        Ok(Self { path: text.into(), still })
    }

    pub fn is_gif(&self) -> bool {
        self.still.is_none()
    }

    /// So that a slip in a folder's name does not cost a long run.
    pub fn check_folder(&self) -> Result<()> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
        folder.map_or(Ok(()), |folder| {
            bail!("cannot write {}: there is no folder {}", self.path.display(), folder.display())
        })
    }

    /// Keeps a run that stopped short, as `a.gen736.rle` for `a.rle`. Says where, unless that is a picture or taken.
    pub fn write_unfinished(&self, pattern: &Pattern) -> Option<PathBuf> {
        let (_, gzipped) = self.still.filter(|&(format, _)| format != Format::Png)?;
        let inner = if gzipped { self.path.with_extension("") } else { self.path.clone() };
        let (generation, extension) = (pattern.universe.generation(), inner.extension()?.display());
        let path = inner.with_extension(format!("gen{generation}.{extension}{}", if gzipped { ".gz" } else { "" }));
        let beside = Self { path, ..*self };
        (!beside.path.exists() && beside.write(pattern, &[]).is_ok()).then_some(beside.path)
    }

    /// Writes the pattern. A GIF shows `frames` instead, if there are any.
    pub fn write(&self, pattern: &Pattern, frames: &[Universe]) -> Result<()> {
        files::write_with(&self.path, |out| {
            Ok(match self.still {
                Some((format, false)) => format::write(pattern, format, out),
                Some((format, true)) => format::write_gzipped(pattern, format, out),
                None if frames.is_empty() => format::write_gif(std::slice::from_ref(&pattern.universe), out),
                None => format::write_gif(frames, out),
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
