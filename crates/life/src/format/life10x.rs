//! Life 1.05, which is blocks of picture, and Life 1.06, which is a list of cells.

use super::draft::{Draft, pair};
use super::error::Result;
use super::plaintext::{add_row, check_row};
use super::runs::MAX_COORDINATE;
use super::text::{Line, Lines, after, quoted};
use crate::{CellsBuilder, States};

pub fn read_blocks(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut builder = CellsBuilder::new();
    let (mut left, mut y) = (0, 0);
    for line in lines.filled() {
        if let Some(corner) = line.text.strip_prefix("#P") {
            (left, y) = if corner.is_empty() { (0, 0) } else { position(corner.trim(), &line)? };
        } else if line.text.starts_with('#') {
            read_comment(&line, draft)?;
        } else {
            check_row(&line, false)?;
            add_row(&mut builder, left, y, line.text);
            y += 1;
        }
    }
    Ok(builder.finish().into())
}

pub fn read_list(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut builder = CellsBuilder::new();
    for line in lines.filled() {
        if line.text.starts_with('#') {
            read_comment(&line, draft)?;
        } else {
            let (x, y) = position(line.text, &line)?;
            builder.add_bits(x, y, 1);
        }
    }
    Ok(builder.finish().into())
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<()> {
    match line.text.strip_prefix("#R") {
        Some(rule) => draft.set_rule(rule, line)?,
        None if line.text == "#N" => draft.set_rule("Life", line)?,
        None if after(line.text, "#Life").is_some() => {}
        None => draft.notes.read_line(line.text),
    }
    Ok(())
}

fn position(text: &str, line: &Line) -> Result<(i64, i64)> {
    let coordinate = |word: &str| word.parse::<i64>().ok().filter(|at| at.unsigned_abs() <= MAX_COORDINATE);
    pair(text, coordinate).ok_or_else(|| {
        line.error(format!("{} is not a position; write two whole numbers within ±2^61, x and y", quoted(text)))
    })
}
