//! The files of David Bell's dblife: a picture with counts in its rows, under a line that says where it starts.

use super::draft::Draft;
use super::error::Result;
use super::text::{Line, Lines, quoted};
use crate::{CellsBuilder, States};

/// A move such as `4k10h@!`: `h`, `j`, `k` and `l` go left, down, up and right, as in vi.
pub fn is_position(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@');
    moves.is_some_and(|moves| moves.bytes().all(|byte| byte.is_ascii_digit() || b"hjkl".contains(&byte)))
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut builder = CellsBuilder::new();
    let (mut left, mut y) = (0, 0);
    for line in lines {
        if let Some(comment) = line.text.strip_prefix(['!', '#']) {
            draft.notes.add_comment(comment);
            continue;
        }
        let (is_move, mut x) = (is_position(line.text), left);
        for item in line.text.split_inclusive(|c: char| !c.is_ascii_digit()) {
            match counted(item, &line)? {
                (count, 'h') if is_move => left -= count,
                (count, 'l') if is_move => left += count,
                (count, 'k') if is_move => y -= count,
                (count, 'j') if is_move => y += count,
                (_, '@' | '!') if is_move => {}
                (count, '.') => x += count,
                (count, 'O' | 'o' | '*') => {
                    builder.add_run(x, y, count as u64);
                    x += count;
                }
                _ => return Err(not_an_item(item, &line)),
            }
        }
        y += i64::from(!is_move);
    }
    Ok(builder.finish().into())
}

/// A count and the character after it. The counts of a whole file cannot add up past 64 bits.
fn counted(item: &str, line: &Line) -> Result<(i64, char)> {
    let (at, letter) = item.char_indices().last().unwrap_or_default();
    let count = if at == 0 { Ok(1) } else { item[..at].parse::<u32>() };
    Ok((count.map_err(|_| not_an_item(item, line))?.into(), letter))
}

fn not_an_item(item: &str, line: &Line) -> super::ReadError {
    line.error(format!("{} is not dblife, whose rows have `.` and `O` with counts under 2^32", quoted(item)))
}
