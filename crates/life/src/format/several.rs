//! Several patterns, one after another in a text or a stream, or side by side in a zip archive.

use super::detect::{is_comment, signature};
use super::draft::{Draft, RuleChoice};
use super::enclosed::{self, Enclosed};
use super::text::{self, Line};
use super::zip::{self, Archive};
use super::{Pattern, ReadError, apgcode, plaintext, read_text, rle};
use crate::{Automaton, RuleFiles, Topology};

/// What the lines so far are in the middle of.
#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    /// At most comments, which belong to the next pattern.
    #[default]
    Nothing,
    Rle,
    Plaintext,
    /// A format that starts with a signature, and has no end mark.
    Signed,
}

/// One pattern's text.
pub struct Section {
    /// The number of its first line.
    pub line: usize,
    /// Its lines.
    pub text: String,
}

/// Cuts lines into patterns as they come. RLE and apgcodes are complete at once, and others when the next one starts.
#[derive(Default)]
pub struct Splitter {
    within: Within,
    text: String,
    first_line: usize,
    lines: usize,
    skipped: Option<(usize, usize)>,
}

impl Splitter {
    /// Takes a line without its end. Returns the patterns that it completes.
    pub fn push(&mut self, raw: &str) -> Vec<Section> {
        self.lines += 1;
        let raw = text::tidy(raw.into());
        let raw = raw.trim_ascii_end();
        let raw = raw.strip_prefix("[code]").unwrap_or(raw);
        let raw = raw.strip_suffix("[/code]").unwrap_or(raw);
        let line = Line { number: self.lines, text: raw.trim_ascii(), raw };
        let mut complete = Vec::new();
        if self.starts_another(&line) {
            complete.extend(self.finish());
        }
        if self.within == Within::Nothing && !self.begin(&line) {
            return complete;
        }
        if self.text.is_empty() {
            self.first_line = line.number;
        }
        self.text.extend([raw, "\n"]);
        let ends_rle = self.within == Within::Rle && !is_comment(&line) && line.text.contains('!');
        if ends_rle || self.within == Within::Rle && (line.text == "!" || apgcode::is_code(line.text)) {
            complete.extend(self.finish());
        }
        complete
    }

    /// The pattern that is under way, at the end of the text.
    pub fn finish(&mut self) -> Option<Section> {
        let section = Section { line: self.first_line, text: std::mem::take(&mut self.text) };
        (std::mem::take(&mut self.within) != Within::Nothing).then_some(section)
    }

    /// How many lines were no part of any pattern, and the number of the first.
    pub fn skipped(&self) -> Option<(usize, usize)> {
        self.skipped
    }

    fn starts_another(&self, line: &Line) -> bool {
        let is_start = signature(line).is_some() || rle::is_header(line.text) || apgcode::is_code(line.text);
        match self.within {
            Within::Nothing => false,
            Within::Plaintext => !line.text.is_empty() && !plaintext::is_row(line.text),
            Within::Rle | Within::Signed => is_start,
        }
    }

    /// Says whether the line is wanted.
    fn begin(&mut self, line: &Line) -> bool {
        if signature(line).is_some() {
            self.within = Within::Signed;
        } else if is_comment(line) {
            return true;
        } else if line.text.is_empty() || line.text.starts_with("```") {
            return false;
        } else if rle::is_header(line.text) || apgcode::is_code(line.text) || rle::is_bare_body([line.text].into_iter())
        {
            self.within = Within::Rle;
        } else if plaintext::is_row(line.text) {
            self.within = Within::Plaintext;
        } else {
            self.skipped.get_or_insert((0, line.number)).0 += 1;
            self.text.clear();
            return false;
        }
        true
    }
}

/// Reads every pattern in a text or a zip archive, under `rule` if there is one. `visit` is told where each is, and says
/// whether to go on. Returns what [`Splitter::skipped`] does for a text.
pub fn read_each(
    bytes: &[u8],
    rule: Option<&(Automaton, Topology)>,
    files: &dyn RuleFiles,
    visit: &mut dyn FnMut(String, Result<Pattern, ReadError>) -> bool,
) -> Result<Option<(usize, usize)>, ReadError> {
    let read = |text: &str, rules: &str, archive: Option<&Archive>| {
        let choice = rule.cloned().map_or(RuleChoice::Any, |(automaton, grid)| RuleChoice::Forced(automaton, grid));
        let files = Enclosed { text: rules, archive, elsewhere: files, was_used: false.into() };
        read_text(text, Draft::new(choice, &files))
    };
    if zip::is_archive(bytes) {
        let archive = Archive::new(bytes).map_err(ReadError::new)?;
        for (name, unpacked) in archive.each_pattern() {
            let pattern = unpacked.map_err(ReadError::new).and_then(|bytes| {
                let text = text::decode(&bytes)?;
                let (text, rules) = enclosed::split(&text);
                read(text, rules, Some(&archive))
            });
            if !visit(name.into(), pattern) {
                break;
            }
        }
        return Ok(None);
    }
    let text = text::decode(bytes)?;
    let (text, rules) = enclosed::split(&text);
    let mut splitter = Splitter::default();
    for line in text.lines().map(Some).chain([None]) {
        let sections = match line {
            Some(line) => splitter.push(line),
            None => splitter.finish().into_iter().collect(),
        };
        if !sections.into_iter().all(|section| visit(section.line.to_string(), read(&section.text, rules, None))) {
            break;
        }
    }
    Ok(splitter.skipped())
}
