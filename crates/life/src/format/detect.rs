//! Tells the formats apart by content, and finds a pattern among the prose of a forum post.

use super::error::{ReadError, Result};
use super::text::{Line, Lines, after, quoted};
use super::{apgcode, dblife, plaintext, rle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Dblife,
    Macrocell,
    MCell,
    Apgcode,
}

const SIGNATURES: [(&str, Syntax); 4] = [
    ("[M2]", Syntax::Macrocell),
    ("#Life 1.05", Syntax::Life105),
    ("#Life 1.06", Syntax::Life106),
    ("#MCell", Syntax::MCell),
];

/// How forums and chats mark off a pattern.
const FENCES: [(&str, &str); 2] = [("[code", "[/code]"), ("```", "```")];

/// Where a text has its pattern.
pub struct Found<'a> {
    pub syntax: Syntax,
    pub lines: Lines<'a>,
    /// The rest of the text, if the pattern is between fences.
    pub after_fence: Lines<'a>,
}

pub fn detect(text: &str) -> Result<Found<'_>> {
    let lines = Lines::new(text);
    find(lines).ok_or_else(|| unrecognised(lines))
}

fn find(lines: Lines<'_>) -> Option<Found<'_>> {
    let unfenced = |(syntax, lines)| Found { syntax, lines, after_fence: Lines::new("") };
    if let Some(syntax) = at_start(lines) {
        return Some(unfenced((syntax, lines)));
    }
    if let Some((inner, after_fence)) = fenced(lines)
        && let Some(syntax) = at_start(inner)
    {
        return Some(Found { syntax, lines: inner, after_fence });
    }
    after_prose(lines).map(unfenced)
}

/// The line on which a pattern starts in the text that follows another.
pub fn another_pattern(rest: Lines) -> Option<usize> {
    let found = find(rest)?;
    // Remarks on a pattern often give its apgcode, or draw a part of it.
    if matches!(found.syntax, Syntax::Apgcode | Syntax::Plaintext) {
        return None;
    }
    let start = found.lines.filled().find(|line| !is_comment(line) || signature(line).is_some())?;
    Some(start.number)
}

/// The line of a second signature, where two files were joined.
pub fn second_signature(lines: Lines) -> Option<usize> {
    let mut signatures = lines.filter(|line| line.text.starts_with(['#', '[']) && signature(line).is_some());
    signatures.nth(1).map(|line| line.number)
}

pub fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['#', '!'])
}

pub fn signature(line: &Line) -> Option<Syntax> {
    SIGNATURES.iter().find(|(mark, _)| after(line.text, mark).is_some()).map(|&(_, syntax)| syntax)
}

/// The format of lines that hold a pattern and, before it, nothing but its comments.
fn at_start(lines: Lines) -> Option<Syntax> {
    let (mut has_blocks, mut has_bang_comments) = (false, false);
    for line in lines.filled() {
        if let Some(syntax) = signature(&line) {
            return Some(syntax);
        }
        has_blocks |= line.text.starts_with("#P");
        has_bang_comments |= line.text.starts_with('!');
        if is_comment(&line) {
            continue;
        }
        let content = || lines.filled().filter(|line| !is_comment(line));
        return if rle::is_header(line.text) {
            Some(Syntax::Rle)
        } else if apgcode::is_code(line.text) {
            Some(Syntax::Apgcode)
        } else if dblife::is_position(line.text) {
            Some(Syntax::Dblife)
        } else if rle::is_bare_body(content().map(|line| line.text)) {
            Some(Syntax::Rle)
        } else if plaintext::is_row(line.text) || has_bang_comments {
            Some(if has_blocks { Syntax::Life105 } else { Syntax::Plaintext })
        } else {
            None
        };
    }
    has_bang_comments.then_some(Syntax::Plaintext)
}

/// What stands between the first opening fence and its closing one, and what follows that.
fn fenced(lines: Lines<'_>) -> Option<(Lines<'_>, Lines<'_>)> {
    // Changing the case of ASCII letters moves nothing, so offsets into the copy hold for the text.
    let lower = lines.rest.to_ascii_lowercase();
    let opened = FENCES.iter().filter_map(|&(open, close)| Some((lower.find(open)? + open.len(), close)));
    let (tag_end, close) = opened.min()?;
    let start = tag_end + lower[tag_end..].find(if close == "```" { '\n' } else { ']' }).map_or(0, |at| at + 1);
    let end = lower[start..].find(close).map_or(lower.len(), |length| start + length);
    let inner = Lines { rest: &lines.rest[start..end], ..lines.skip_bytes(start) };
    Some((inner, lines.skip_bytes(lower.len().min(end + close.len()))))
}

/// After prose only a header or a signature is trusted. The comments just above it come along.
fn after_prose(mut lines: Lines<'_>) -> Option<(Syntax, Lines<'_>)> {
    let mut start = lines;
    while let Some(line) = lines.next() {
        if let Some(syntax) = signature(&line).or(rle::is_header(line.text).then_some(Syntax::Rle)) {
            return Some((syntax, start));
        }
        if !line.text.is_empty() && !is_comment(&line) {
            start = lines;
        }
    }
    None
}

fn unrecognised(lines: Lines) -> ReadError {
    const FORMATS: &str = "Terra reads RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes";
    match lines.filled().find(|line| !is_comment(line)) {
        Some(line) => line.error(format!("{} is not the start of a Life pattern; {FORMATS}", quoted(line.text))),
        None if lines.filled().next().is_some() => {
            ReadError::new("it holds comments but no cells; check that it was copied whole, with its line breaks")
        }
        None => ReadError::new(format!("it is empty; {FORMATS}")),
    }
}
