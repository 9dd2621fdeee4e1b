//! Catagolue's names for objects, such as `xq4_153`: a prefix, then strips five rows high, a character a column.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::error::Result;
use super::text::{Line, Lines, quoted};
use crate::{Cells, CellsBuilder, States};

const STRIP_HEIGHT: i64 = 5;
/// The gaps that `y` and a digit can stand for.
const LONG_GAPS: std::ops::RangeInclusive<i64> = 4..=39;
const WITH_CELLS: [&str; 3] = ["xs", "xp", "xq"];
const WITHOUT_CELLS: [&str; 3] = ["yl", "ov", "zz"];

pub fn is_code(line: &str) -> bool {
    let Some((prefix, rest)) = line.split_once('_') else { return false };
    let Some((kind, number)) = prefix.split_at_checked(2) else { return false };
    (WITH_CELLS.contains(&kind) && !number.is_empty() || WITHOUT_CELLS.contains(&kind))
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && !rest.is_empty()
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut cells = None;
    for line in lines.filled() {
        match line.text.split_once(' ') {
            Some(("#r" | "#R", rule)) => draft.set_rule(rule, &line)?,
            _ if line.text.starts_with(['#', '!']) => draft.notes.read_line(line.text),
            _ if cells.is_none() => cells = Some(decode(&line)?),
            _ => return Err(line.error("something follows the apgcode; give one code in a file")),
        }
    }
    let cells = cells.unwrap_or_default();
    let area = cells.bounds().and_then(|bounds| bounds.to_rect());
    let (left, top) = area.map(|area| draft.corner_for(area.width, area.height)).unwrap_or_default();
    Ok(cells.translated(left, top).into())
}

fn decode(line: &Line) -> Result<Cells> {
    let wrong = |why: &str| line.error(format!("the apgcode {} {why}", quoted(line.text)));
    let (prefix, strips) = line.text.split_once('_').unwrap_or_default();
    if WITHOUT_CELLS.iter().any(|kind| prefix.starts_with(kind)) {
        return Err(wrong("names a class of objects and holds no cells; only xs, xp and xq codes do"));
    }
    let mut builder = CellsBuilder::new();
    let (mut x, mut top) = (0, 0);
    let mut characters = strips.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let digit = characters.next().and_then(|digit| digit.to_digit(36));
                x += LONG_GAPS.start() + i64::from(digit.ok_or_else(|| wrong("has a `y` without a digit after it"))?);
            }
            'z' => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                let column = character.to_digit(32).ok_or_else(|| wrong("has more than digits and letters in it"))?;
                (0..STRIP_HEIGHT).filter(|y| column >> y & 1 == 1).for_each(|y| builder.add_bits(x, top + y, 1));
                x += 1;
            }
        }
    }
    Ok(builder.finish())
}

/// The code, without its prefix, of these cells as they lie.
pub fn encode(cells: &[(i64, i64)]) -> String {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut columns = BTreeMap::new();
    for (x, y) in cells.iter().map(|(x, y)| (x - left, y - top)) {
        *columns.entry((y / STRIP_HEIGHT, x)).or_insert(0) |= 1 << (y % STRIP_HEIGHT);
    }
    let mut code = String::new();
    let (mut strip, mut next_x) = (0, 0);
    for ((column_strip, x), column) in columns {
        while strip < column_strip {
            code.push('z');
            (strip, next_x) = (strip + 1, 0);
        }
        push_gap(x - next_x, &mut code);
        code.extend(char::from_digit(column, 32));
        next_x = x + 1;
    }
    code
}

fn push_gap(mut gap: i64, code: &mut String) {
    while gap >= *LONG_GAPS.start() {
        let part = gap.min(*LONG_GAPS.end());
        code.push('y');
        code.extend(char::from_digit((part - LONG_GAPS.start()) as u32, 36));
        gap -= part;
    }
    code.push_str(["", "0", "w", "x"][gap as usize]);
}
