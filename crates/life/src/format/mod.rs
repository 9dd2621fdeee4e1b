//! Pattern files: reading whatever people have, and writing what other programs read.
//!
//! ```
//! use terra_life::format::{self, Format};
//!
//! let mut pattern = format::read(b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!")?;
//! pattern.universe.advance(4u32)?;
//! let mut text = Vec::new();
//! format::write(&pattern, Format::Plaintext, &mut text)?;
//! assert_eq!(text, b"!Name: Glider\n.O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
pub(crate) mod apgcode;
mod dblife;
mod detect;
mod draft;
mod enclosed;
mod error;
mod life10x;
mod macrocell;
mod mcell;
mod notes;
mod picture;
mod plaintext;
mod rle;
mod runs;
mod several;
pub(crate) mod text;
mod warning;
mod zip;

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

#[doc(hidden)]
pub use self::apgcode::is_code as is_apgcode;
use self::detect::{Found, Syntax};
use self::draft::{Draft, RuleChoice};
use self::enclosed::Enclosed;
pub use self::error::ReadError;
pub use self::notes::Notes;
#[doc(hidden)]
pub use self::picture::GifWriter;
pub use self::picture::write_gif;
pub use self::plaintext::write_grid;
#[doc(hidden)]
pub use self::several::{Section, Splitter, read_each};
pub use self::text::characters as decode_text;
pub use self::warning::Warning;
use self::zip::Archive;
use crate::{Automaton, Cells, Grid, Rule, RuleFiles, Topology, Universe};

/// How much of a file is looked at to tell whether it is a pattern.
const GLANCE_BYTES: usize = 1 << 20;

/// What a pattern file holds.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells, the rule, the grid and the generation.
    pub universe: Universe,
    /// The name, the author and the comments.
    pub notes: Notes,
    /// Whether the file had cells outside its bounded grid, which were dropped.
    pub clipped: bool,
    /// Signs that the file was misread, to show to whoever brought it.
    pub warnings: Vec<Warning>,
    /// Whether RLE is written with the rule's `.rule` file after it. It is set if that is where the rule was found, or
    /// in the pattern's zip archive.
    pub encloses_rule: bool,
}

impl Pattern {
    /// A pattern to be written.
    pub fn new(universe: Universe, notes: Notes) -> Self {
        Self { universe, notes, clipped: false, warnings: Vec::new(), encloses_rule: false }
    }
}

/// Reads RLE, plaintext, Life 1.05 or 1.06, dblife, macrocell, MCell or an apgcode, known by its content. It may be
/// gzipped, or in a zip archive.
///
/// The pattern's rule is always a [`Rule`]: LifeHistory is read as Life, and other families are refused. [`read_any`]
/// takes them all.
pub fn read(bytes: &[u8]) -> Result<Pattern, ReadError> {
    read_with(bytes, RuleChoice::OnlyCounting, &())
}

/// Like [`read`], but under this rule and on this grid, whatever the file says.
pub fn read_under(bytes: &[u8], rule: Rule, topology: Topology) -> Result<Pattern, ReadError> {
    read_any_under(bytes, rule.into(), topology)
}

/// Like [`read`], for a rule of any family, with every state. A `.rule` file is looked for after the pattern in the
/// same text, then in its zip archive, and then in `files`.
pub fn read_any(bytes: &[u8], files: &dyn RuleFiles) -> Result<Pattern, ReadError> {
    read_with(bytes, RuleChoice::Any, files)
}

/// Like [`read_any`], but under this rule and on this grid, whatever the file says.
pub fn read_any_under(bytes: &[u8], automaton: Automaton, topology: Topology) -> Result<Pattern, ReadError> {
    read_with(bytes, RuleChoice::Forced(automaton, topology), &())
}

fn read_with(bytes: &[u8], choice: RuleChoice, files: &dyn RuleFiles) -> Result<Pattern, ReadError> {
    let archive = zip::is_archive(bytes).then(|| Archive::new(bytes)).transpose().map_err(ReadError::new)?;
    let unpacked = archive.as_ref().map(Archive::first_pattern).transpose().map_err(ReadError::new)?;
    let text = text::decode(unpacked.as_deref().unwrap_or(bytes))?;
    let (text, rules) = enclosed::split(&text);
    if text.trim().is_empty() && !rules.is_empty() {
        return Err(ReadError::new("it is a rule file; a pattern that uses it must come before its @RULE line"));
    }
    let files = Enclosed { text: rules, archive: archive.as_ref(), elsewhere: files, was_used: false.into() };
    let mut pattern = read_text(text, Draft::new(choice, &files))?;
    pattern.encloses_rule = files.was_used.get();
    let count = archive.as_ref().map_or(1, Archive::pattern_count);
    if count > 1 {
        pattern.warnings.push(Warning::FirstInArchive(count));
    }
    Ok(pattern)
}

fn read_text(text: &str, mut draft: Draft) -> Result<Pattern, ReadError> {
    let Found { syntax, lines, after_fence } = detect::detect(text)?;
    let read = match syntax {
        Syntax::Rle => rle::read,
        Syntax::Plaintext => plaintext::read,
        Syntax::Life105 => life10x::read_blocks,
        Syntax::Life106 => life10x::read_list,
        Syntax::Dblife => dblife::read,
        Syntax::Macrocell => macrocell::read,
        Syntax::MCell => mcell::read,
        Syntax::Apgcode => apgcode::read,
    };
    let states = read(lines, &mut draft)?;
    if matches!(syntax, Syntax::Life105 | Syntax::Life106 | Syntax::Macrocell | Syntax::MCell) {
        // Two files read as one explain whatever else looks wrong.
        if let Some(line) = detect::second_signature(lines) {
            draft.warnings = vec![Warning::SecondPatternMerged(line)];
        }
    }
    draft.warnings.extend(detect::another_pattern(after_fence).map(Warning::SecondPatternSkipped));
    Ok(draft.finish(states))
}

/// Reads plaintext as a grid that keeps its dead margins: as wide as the longest row, with every row.
pub fn read_grid(bytes: &[u8], max_side: u32) -> Result<Grid, ReadError> {
    let text = text::decode(bytes)?;
    match detect::detect(&text)? {
        Found { syntax: Syntax::Plaintext, lines, .. } => plaintext::read_grid(lines, max_side),
        _ => Err(ReadError::new("it is a Life pattern but not a grid of `.` and `O`; convert it to a .cells file")),
    }
}

/// Whether this starts like a file that [`read`] knows. Reading it may still fail.
pub fn looks_like_pattern(bytes: &[u8]) -> bool {
    zip::is_archive(bytes) || glance(bytes).is_some()
}

/// Whether this starts like a file that [`read_grid`] knows.
pub fn looks_like_grid(bytes: &[u8]) -> bool {
    glance(bytes) == Some(Syntax::Plaintext)
}

fn glance(bytes: &[u8]) -> Option<Syntax> {
    detect::detect(&text::decode_start(bytes, GLANCE_BYTES)).ok().map(|found| found.syntax)
}

/// The ways to write one generation of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoded, with position and generation.
    Rle,
    /// Rows of `.` and `O`, which hold two states. Of History and Super, only the live cells are written.
    Plaintext,
    /// Golly's quadtree, which holds a pattern up to 2^1024 cells across.
    Macrocell,
    /// A picture.
    Png,
}

impl Format {
    /// The format that a file's name asks for, and whether it asks for gzip as well.
    pub fn for_file(name: &str) -> Option<(Self, bool)> {
        let name = name.to_ascii_lowercase();
        let (inner, gzipped) = name.strip_suffix(".gz").map_or((name.as_str(), false), |inner| (inner, true));
        let format = match inner.rsplit_once('.')?.1 {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "mc" => Self::Macrocell,
            "png" if !gzipped => Self::Png,
            _ => return None,
        };
        Some((format, gzipped))
    }
}

/// Writes a pattern. One that is too large for the format is refused before anything is written.
pub fn write(pattern: &Pattern, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if pattern.universe.states().level() > Cells::MAX_BITS {
        return Err(error::too_far());
    }
    match format {
        Format::Rle => rle::write(pattern, out),
        Format::Plaintext => plaintext::write(pattern, out),
        Format::Macrocell => macrocell::write(pattern, out),
        Format::Png => picture::write_png(pattern, out),
    }
}

/// Like [`write()`], through gzip.
pub fn write_gzipped(pattern: &Pattern, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let mut packed = BufWriter::new(GzEncoder::new(out, Compression::default()));
    write(pattern, format, &mut packed)?;
    packed.into_inner()?.try_finish()
}
