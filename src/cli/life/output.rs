//! Where a pattern is written, and what is printed about it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use terra_life::format::{self, Format, Pattern};
use terra_life::{Bounds, Universe};

use crate::cli::destination;
use crate::cli::failure::{printable, tell};
use crate::files::is_standard_stream;

/// A longer generation is left out of a file's name, which has a limit of its own.
const MOST_DIGITS_IN_A_NAME: usize = 40;

/// A file to write, of the kind that its extension says.
#[derive(Clone)]
pub struct Output {
    pub path: PathBuf,
    /// The format and whether it is gzipped, unless it is a GIF.
    still: Option<(Format, bool)>,
}

impl Output {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::new)
    }

    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let still = if is_standard_stream(&path) { Some((Format::Rle, false)) } else { Format::for_file(&name) };
        if still.is_none() && !name.ends_with(".gif") {
            return Err("end the name in .rle, .cells or .mc (each also with .gz), .png or .gif");
        }
        Ok(Self { path, still })
    }

    pub fn is_gif(&self) -> bool {
        self.still.is_none()
    }

    /// Whether a run can go on from it, as it cannot from a picture.
    pub fn holds_cells(&self) -> bool {
        self.still.is_some_and(|(format, _)| format != Format::Png)
    }

    /// Whether it would write the same bytes to the same place.
    pub fn repeats(&self, other: &Self) -> bool {
        self.still == other.still && destination::is_same(&self.path, &other.path)
    }

    /// Writes one generation.
    pub fn write(&self, pattern: &Pattern) -> Result<()> {
        destination::write(&self.path, |out| write_as(self.still, pattern, out))?;
        if matches!(self.still, Some((Format::Plaintext, _))) && pattern.universe.automaton().states() > 2 {
            tell(format_args!(
                "warning: {}: plaintext holds the live cells without their marks; .rle keeps both",
                self.path.display()
            ));
        }
        Ok(())
    }

    /// Keeps the pattern beside this output and says where: in the same format if that can hold it, else as a macrocell.
    pub fn write_beside(&self, pattern: &Pattern) -> Result<PathBuf> {
        let generation = pattern.universe.generation().to_string();
        let mark = if generation.len() > MOST_DIGITS_IN_A_NAME { "last".into() } else { format!("gen{generation}") };
        let gzipped = self.still.is_some_and(|(_, gzipped)| gzipped);
        let inner = if gzipped { self.path.with_extension("") } else { self.path.clone() };
        let write = |extension: &str, still| {
            let extension = format!("{extension}{}", if gzipped { ".gz" } else { "" });
            destination::write_beside(&inner, &mark, &extension, |out| write_as(still, pattern, out))
        };
        if self.holds_cells()
            && let Some(extension) = inner.extension()
            && let Ok(path) = write(&extension.to_string_lossy(), self.still)
        {
            return Ok(path);
        }
        write("mc", Some((Format::Macrocell, gzipped)))
    }
}

fn write_as(still: Option<(Format, bool)>, pattern: &Pattern, out: &mut dyn Write) -> Result<()> {
    Ok(match still {
        Some((format, false)) => format::write(pattern, format, out),
        Some((format, true)) => format::write_gzipped(pattern, format, out),
        None => format::write_gif(std::slice::from_ref(&pattern.universe), out),
    }?)
}

/// Prints the rule, generation, population, background and bounds.
pub fn report(universe: &Universe, json: bool, outputs: &[&Path]) -> Result<()> {
    let rule = format!("{}{}", universe.automaton(), universe.topology());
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
    Ok(writeln!(destination::for_result(outputs), "{line}")?)
}

/// Prints what was found out about one pattern. `name` says which, where there are several.
pub fn print_answer(
    name: Option<&str>,
    json: bool,
    answer: &impl Serialize,
    text: impl FnOnce() -> String,
) -> Result<()> {
    #[derive(Serialize)]
    struct Named<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        #[serde(flatten)]
        answer: T,
    }
    let line = match name {
        _ if json => serde_json::to_string(&Named { file: name, answer })?,
        Some(name) => format!("{}: {}", printable(name), text()),
        None => text(),
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}
