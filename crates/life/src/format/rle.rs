//! Run-length encoding, the usual format, with Golly's `#CXRLE` line for the position and the generation.

use std::io::{self, Write};

use super::alphabet;
use super::draft::{Draft, pair};
use super::error::{Result, too_large};
use super::runs::{MAX_COORDINATE, RunReader};
use super::text::{Line, Lines, after};
use super::{Pattern, Warning, detect};
use crate::cells::Run;
use crate::{BigInt, BigUint, Cells, States};

const LINE_LENGTH: usize = 70;
/// At about a byte a cell, the largest file that can be read back.
const MAX_POPULATION: u32 = 500_000_000;

/// `x = 9, y = 8, rule = B3/S23`, and whatever follows on its line.
struct Header<'a> {
    width: u64,
    height: u64,
    rule: Option<&'a str>,
    body: &'a str,
}

impl<'a> Header<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (width, rest) = size(field(line, "x")?)?;
        let (height, rest) = size(field(rest, "y")?)?;
        let Some(rest) = field(rest, "rule") else {
            return Some(Self { width, height, rule: None, body: rest.trim_start_matches([',', ' ']) });
        };
        // A rule may have blanks in it, unless the body is on the same line.
        // Larger than Life's `N#` starts no comment.
        let plain = rest.replacen(",N#", ",N+", 1);
        let body_start = plain.find([' ', '\t', '#']).filter(|_| plain.contains(['$', '!', '#']));
        let (rule, body) = rest.split_at(body_start.unwrap_or(rest.len()));
        Some(Self { width, height, rule: Some(rule.trim_end_matches(',')).filter(|rule| !rule.is_empty()), body })
    }
}

/// What follows `name =`.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    Some(after(text.trim_start_matches([',', ' ', '\t']), name)?.trim_start().strip_prefix('=')?.trim_start())
}

/// A size and what follows it. One that makes no sense counts as zero, since only placing depends on it.
fn size(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len()));
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(0), rest))
}

pub fn is_header(line: &str) -> bool {
    Header::read(line).is_some()
}

/// Whether these lines are a body without a header. Prose is mostly lower-case letters too, so this is strict.
pub fn is_bare_body<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut has_cells = false;
    let mut has_structure = false;
    for byte in lines.flat_map(str::bytes) {
        match byte {
            b'!' => return has_cells,
            b'$' | b'0'..=b'9' => has_structure = true,
            b'o' | b'A' => has_cells = true,
            b'b' | b'.' | b'x'..=b'z' | b' ' | b'\t' => {}
            _ => return false,
        }
    }
    has_cells && has_structure
}

pub fn read(mut lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut rule = None;
    while let Some(line) = lines.peek().filter(|line| line.text.is_empty() || line.text.starts_with(['#', '!'])) {
        rule = read_comment(&line, draft)?.map(|text| (text, line)).or(rule);
        lines.next();
    }
    let header = lines.peek().and_then(|line| Some((Header::read(line.text)?, line)));
    let (width, height) = header.as_ref().map_or((0, 0), |(header, _)| (header.width, header.height));
    if let Some((text, line)) = header.as_ref().and_then(|(header, line)| Some((header.rule?, *line))).or(rule) {
        draft.set_rule(text, &line)?;
    }

    let (left, top) = draft.corner_for(width, height);
    let near = |at: &BigInt| i32::try_from(at).map_or(0, i64::from);
    let mut reader = RunReader::new(near(&left), near(&top), draft.alphabet);
    if let Some((header, line)) = &header {
        reader.read(Lines { rest: header.body, next_number: line.number })?;
        lines.next();
    }
    let length = reader.read(lines)?;
    let ended = reader.has_ended();
    // Once the last row is full, nothing but the `!` can be missing.
    let (x, y) = reader.position();
    let is_full = width > 0 && (x.abs_diff(near(&left)), y.abs_diff(near(&top)) + 1) == (width, height);
    if !ended && !is_full {
        draft.warnings.push(Warning::NoEndMark);
    }
    let states = reader.finish(&mut draft.warnings)?;
    // Counting the lines of a large pattern takes time, and nearly always nothing follows it.
    if !lines.rest[length..].trim_ascii().is_empty() {
        draft.warnings.extend(detect::another_pattern(lines.skip_bytes(length)).map(Warning::SecondPatternSkipped));
    }
    if let Some((_, line)) = header.filter(|_| states.is_empty() && !ended && width > 0) {
        return Err(line.error("no cells follow the header, so the pattern is cut short; copy it again"));
    }
    Ok(states.translated(&left - near(&left), &top - near(&top)))
}

/// Takes in a line before the header. Returns the rule if it gives one, since the header's comes first.
fn read_comment<'a>(line: &Line<'a>, draft: &mut Draft) -> Result<Option<&'a str>> {
    let is_corner = |text: &str| pair(text, |word| word.parse::<i128>().ok()).is_some();
    if let Some(fields) = line.text.strip_prefix("#CXRLE") {
        for (name, value) in fields.replace(", ", ",").split_whitespace().filter_map(|field| field.split_once('=')) {
            match name {
                "Pos" => draft.set_corner(value, line)?,
                "Gen" => draft.set_generation(value, line)?,
                _ => {}
            }
        }
        return Ok(None);
    }
    match line.text.split_once([' ', '\t']) {
        Some(("#P" | "#R", corner)) if is_corner(corner) => draft.set_corner(corner, line)?,
        Some(("#r" | "#R", rule)) => return Ok(Some(rule)),
        _ if line.text.is_empty() => {}
        _ => draft.notes.read_line(line.text),
    }
    Ok(None)
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let universe = &pattern.universe;
    let (states, occupied) = (universe.states(), universe.states().occupied());
    let (left, top, width, height) =
        occupied.bounds().map(|bounds| (bounds.x, bounds.y, bounds.width, bounds.height)).unwrap_or_default();
    if occupied.population() > MAX_POPULATION.into() || *(&width).max(&height) > MAX_COORDINATE.into() {
        return Err(too_large("500 million live cells, or 2^61 cells across, for RLE"));
    }
    write!(out, "#CXRLE Pos={left},{top}")?;
    if *universe.generation() != BigUint::ZERO {
        write!(out, " Gen={}", universe.generation())?;
    }
    writeln!(out)?;
    pattern.notes.write_lines(out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}{}", universe.automaton(), universe.topology())?;
    let (states, corner) = match (i32::try_from(&left), i32::try_from(&top)) {
        (Ok(left), Ok(top)) => (states.clone(), (left.into(), top.into())),
        _ => (states.translated(-left, -top), (0, 0)),
    };
    match universe.automaton().states() {
        2 => write_body(live_runs(&states.plane(0)), corner, b'b', out)?,
        _ => write_body(state_runs(&states), corner, b'.', out)?,
    }
    match universe.automaton().rule_file().filter(|_| pattern.encloses_rule) {
        Some(rule) => write!(out, "\n{rule}"),
        None => Ok(()),
    }
}

/// A letter for a state, and perhaps a prefix before it.
type Letters = (Option<u8>, u8);

fn live_runs(cells: &Cells) -> impl Iterator<Item = (Run, Letters)> {
    cells.runs().map(|run| (run, (None, b'o')))
}

fn state_runs(states: &States) -> impl Iterator<Item = (Run, Letters)> {
    let mut cells = states.iter().peekable();
    std::iter::from_fn(move || {
        let (x, y, state) = cells.next()?;
        let mut len = 1;
        while cells.next_if_eq(&(x + len as i64, y, state)).is_some() {
            len += 1;
        }
        Some((Run { x, y, len }, alphabet::spelled(state)))
    })
}

fn write_body(
    runs: impl Iterator<Item = (Run, Letters)>,
    (left, top): (i64, i64),
    empty: u8,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut items = Items { out, line: [0; Items::ROOM], length: 0 };
    let (mut x, mut y) = (left, top);
    for (run, letters) in runs {
        if run.y != y {
            items.push(run.y.abs_diff(y), (None, b'$'))?;
            (x, y) = (left, run.y);
        }
        if run.x != x {
            items.push(run.x.abs_diff(x), (None, empty))?;
        }
        items.push(run.len, letters)?;
        x = run.x + run.len as i64;
    }
    items.push(1, (None, b'!'))?;
    items.write_line(items.length)
}

/// Wraps items into lines.
struct Items<'a> {
    out: &'a mut dyn Write,
    line: [u8; Items::ROOM],
    length: usize,
}

impl Items<'_> {
    /// A full line, the item that overflows it and a line break.
    const ROOM: usize = 2 * LINE_LENGTH;

    fn push(&mut self, count: u64, (prefix, letter): Letters) -> io::Result<()> {
        let start = self.length;
        if count < 10 {
            // The letter overwrites a count of one, which saves a branch that soups mispredict.
            self.line[start] = b'0' + count as u8;
            self.length += usize::from(count > 1);
        } else {
            write!(&mut self.line[start..], "{count}")?;
            self.length += count.ilog10() as usize + 1;
        }
        for letter in prefix.into_iter().chain([letter]) {
            self.line[self.length] = letter;
            self.length += 1;
        }
        if self.length > LINE_LENGTH { self.write_line(start) } else { Ok(()) }
    }

    /// Writes the line up to `end`, and starts the next with what is left.
    fn write_line(&mut self, end: usize) -> io::Result<()> {
        self.out.write_all(&self.line[..end])?;
        self.line.copy_within(end..self.length, 0);
        self.length -= end;
        self.out.write_all(b"\n")
    }
}
