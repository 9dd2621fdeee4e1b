//! Plaintext (`.cells`): a picture in `.` and `O`, under comments that start with `!`.
//!
//! The format has no place for a rule, so Terra adds comment lines for what would otherwise change the pattern's
//! meaning. Other programs pass over them.

use std::io::{self, Read, Write};

use super::draft::Draft;
use super::error::{ReadError, Result, too_large};
use super::text::{Line, Lines, quoted};
use super::{Pattern, Warning};
use crate::{CellsBuilder, Grid, Rule, States};

const MAX_AREA: u32 = 500_000_000;
const FIELDS: [&str; 5] = ["Name:", "Author:", "Rule:", "Position:", "Generation:"];

fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o')
}

/// Whether a line holds nothing but cells and blanks.
pub fn is_row(line: &str) -> bool {
    line.bytes().all(|byte| is_live(byte) || matches!(byte, b'.' | b' '))
}

/// The cells of a row, 64 to a word, lowest bit first.
fn words(row: &str) -> impl Iterator<Item = u64> {
    let word = |cells: &[u8]| cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(is_live(cell)));
    row.as_bytes().chunks(u64::BITS as usize).map(word)
}

pub fn add_row(builder: &mut CellsBuilder, left: i64, y: i64, row: &str) {
    for (x, word) in (left..).step_by(u64::BITS as usize).zip(words(row)).filter(|&(_, word)| word != 0) {
        builder.add_bits(x, y, word);
    }
}

/// Refuses a line that is not a row. Blanks can be dead cells only where dots are not.
pub fn check_row(line: &Line, blanks_are_dead: bool) -> Result<()> {
    match line.text.find(|c: char| !(matches!(c, '.' | 'O' | '*' | 'o') || c == ' ' && blanks_are_dead)) {
        Some(at) => Err(line.error(format!(
            "{} in column {} is not a cell; a row has `.` for dead and `O` or `*` for live",
            quoted(&line.text[at..]),
            at + 1
        ))),
        None => Ok(()),
    }
}

fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['!', '#'])
}

/// The rows of a picture, checked and measured.
struct Picture<'a> {
    lines: Lines<'a>,
    blanks_are_dead: bool,
    width: usize,
    height: usize,
}

impl<'a> Picture<'a> {
    fn measure(mut lines: Lines<'a>) -> Result<Self> {
        // An empty line is a dead row only under the comments and above another row.
        let mut rest = lines;
        let mut above_comments = true;
        while let Some(line) = rest.next().filter(|line| line.text.is_empty() || is_comment(line)) {
            above_comments &= line.text.is_empty();
            if above_comments || is_comment(&line) {
                lines = rest;
            }
        }
        let blanks_are_dead = !lines.filled().any(|line| !is_comment(&line) && line.text.contains('.'));
        let mut picture = Self { lines, blanks_are_dead, width: 0, height: 0 };
        for (index, line) in lines.filter(|line| !is_comment(line)).enumerate() {
            check_row(&line, blanks_are_dead)?;
            picture.width = picture.width.max(picture.row(line).len());
            picture.height = if line.text.is_empty() { picture.height } else { index + 1 };
        }
        Ok(picture)
    }

    fn row(&self, line: Line<'a>) -> &'a str {
        if self.blanks_are_dead { line.raw.trim_start_matches('\t') } else { line.text }
    }

    fn rows(&self) -> impl Iterator<Item = &'a str> {
        self.lines.filter(|line| !is_comment(line)).take(self.height).map(|line| self.row(line))
    }
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<States> {
    lines.filter(is_comment).try_for_each(|line| read_comment(&line, draft))?;
    let picture = Picture::measure(lines)?;
    // The picture's lines start below its own comments, so a name among them is another file's.
    let mut from_second_name = picture.lines.filled().skip_while(|line| !line.text.starts_with("!Name:"));
    if let Some(name) = from_second_name.next()
        && from_second_name.any(|line| !is_comment(&line))
    {
        draft.warnings.push(Warning::SecondPatternMerged(name.number));
    }
    let mut builder = CellsBuilder::new();
    for (y, row) in (0..).zip(picture.rows()) {
        add_row(&mut builder, 0, y, row);
    }
    let (left, top) = draft.corner_for(picture.width as u64, picture.height as u64);
    Ok(builder.finish().translated(left, top).into())
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<()> {
    let Some(text) = line.text.strip_prefix('!') else {
        match line.text.split_once(' ') {
            Some(("#r" | "#R", rule)) => draft.set_rule(rule, line)?,
            _ => draft.notes.read_line(line.text),
        }
        return Ok(());
    };
    match text.split_once(':').map(|(field, value)| (field, value.trim())) {
        Some(("Name", name)) if draft.notes.name.is_empty() => draft.notes.name = name.into(),
        Some(("Author", author)) if draft.notes.author.is_empty() => draft.notes.author = author.into(),
        Some(("Rule", rule)) => draft.set_rule(rule, line)?,
        Some(("Position", corner)) if draft.set_corner(corner, line).is_ok() => {}
        Some(("Generation", generation)) if draft.set_generation(generation, line).is_ok() => {}
        _ => draft.notes.add_comment(text),
    }
    Ok(())
}

pub fn read_grid(lines: Lines, max_side: u32) -> Result<Grid> {
    let picture = Picture::measure(lines)?;
    let side = |length: usize| u32::try_from(length).ok().filter(|length| (1..=max_side).contains(length));
    let (Some(width), Some(height)) = (side(picture.width), side(picture.height)) else {
        let Picture { width, height, .. } = picture;
        return Err(ReadError::new(format!("the grid is {width}×{height} cells; each side must be 1 to {max_side}")));
    };
    let mut grid = Grid::new(width, height);
    let words_in_row = grid.row(0).len();
    for (y, row) in (0..).zip(picture.rows()) {
        grid.set_row(y, &words(row).chain(std::iter::repeat(0)).take(words_in_row).collect::<Vec<_>>());
    }
    Ok(grid)
}

/// A grid as plaintext, with every row at full width.
pub fn write_grid(grid: &Grid) -> String {
    let row = |y| (0..grid.width() as i32).map(move |x| if grid.get(x, y) { 'O' } else { '.' }).chain(['\n']);
    (0..grid.height() as i32).flat_map(row).collect()
}

pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    if pattern.universe.automaton().states() > 2 {
        let message =
            "plaintext holds only two states, and this pattern needs more; write RLE (.rle) or a macrocell (.mc)";
        let universe =
            pattern.universe.without_marks().ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, message))?;
        return write(&Pattern::new(universe, pattern.notes.clone()), out);
    }
    let Some(bounds) = pattern.universe.bounds() else {
        write_comments(pattern, out)?;
        return writeln!(out, ".");
    };
    let width = u64::try_from(&bounds.width).ok().filter(|_| &bounds.width * &bounds.height <= MAX_AREA.into());
    let width = width.ok_or_else(|| too_large("500 million cells in its bounding box, for plaintext"))?;
    write_comments(pattern, out)?;
    let mut fill = |cell: u8, length: u64| io::copy(&mut io::repeat(cell).take(length), out).map(drop);
    let (mut x, mut y) = (0, 0);
    for run in pattern.universe.cells().translated(-bounds.x, -bounds.y).runs() {
        while y < run.y {
            fill(b'.', width - x)?;
            fill(b'\n', 1)?;
            (x, y) = (0, y + 1);
        }
        fill(b'.', run.x as u64 - x)?;
        fill(b'O', run.len)?;
        x = run.x as u64 + run.len;
    }
    fill(b'.', width - x)?;
    fill(b'\n', 1)
}

fn write_comments(Pattern { universe, notes, .. }: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let (rule, topology) = (universe.automaton(), universe.topology());
    notes.write_fields(["!Name: ", "!Author: "], out)?;
    if rule.as_rule() != Some(Rule::CONWAY) || topology.is_bounded() {
        writeln!(out, "!Rule: {rule}{topology}")?;
    }
    if let Some(bounds) = universe.bounds().filter(|_| topology.is_bounded()) {
        writeln!(out, "!Position: {},{}", bounds.x, bounds.y)?;
    }
    if rule.strobes() {
        writeln!(out, "!Generation: {}", universe.generation())?;
    }
    notes.comment_lines().try_for_each(|line| {
        // The reader drops one leading blank, and takes nothing after one for a field.
        let guard = line.starts_with(' ') || FIELDS.iter().any(|field| line.starts_with(field));
        writeln!(out, "!{}{line}", if guard { " " } else { "" })
    })
}
