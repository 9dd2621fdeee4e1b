//! Cells drawn as rows of letters. A number before a letter repeats it, and a dot is an empty cell.

use std::fmt::Write;
use std::sync::Arc;

use toml::Spanned;

use super::text::{LevelError, Reader, Result};
use crate::land::MAX_SIDE;
use crate::land::relief::Zone;
use crate::model::{Biome, Cell, Rect};
use crate::support::field::Extent;

const EMPTY: char = '.';

/// What a letter of a level's land stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ground {
    Sea,
    /// Land, with whatever cover the seed gives it.
    Seeded,
    Planted(Biome),
    Vines,
    Lake,
}

impl Ground {
    pub(super) const LEGEND: &str =
        "sea is a dot, and land is O or a kind of country: g, f, h, m, s, d, v, j, w, t, u, n, i, l or V";

    pub(super) fn letter(self) -> char {
        match self {
            Self::Sea => EMPTY,
            Self::Seeded => 'O',
            Self::Planted(biome) => biome.letter(),
            Self::Vines => 'V',
            Self::Lake => 'l',
        }
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        let planted = Biome::ALL.iter().copied().map(Self::Planted);
        [Self::Sea, Self::Seeded, Self::Vines, Self::Lake]
            .into_iter()
            .chain(planted)
            .find(|kind| kind.letter() == letter)
    }

    pub(super) fn zone(self) -> Zone {
        match self {
            Self::Sea | Self::Seeded => Zone::NONE,
            Self::Planted(biome) => Zone::planted(biome),
            Self::Vines | Self::Lake => Zone::planted(Biome::Grassland).with_lake(self == Self::Lake),
        }
    }
}

/// Rows that have been read. They take room for their text, and not for their cells.
#[derive(Clone)]
pub(crate) struct Runs {
    pub size: Extent,
    /// Where the first row begins.
    corner: Cell,
    /// Of each run of one letter but the dot: its first cell from the corner, its length and the letter.
    runs: Arc<[(Cell, i32, char)]>,
}

impl Runs {
    pub fn moved_to(self, corner: Cell) -> Self {
        Self { corner, ..self }
    }

    pub fn letters(&self) -> impl Iterator<Item = (Cell, char)> {
        self.runs.iter().flat_map(move |&(first, length, letter)| {
            (0..length).map(move |along| (self.corner.offset(first.x + along, first.y), letter))
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.letters().map(|(cell, _)| cell)
    }

    pub fn count(&self) -> i64 {
        self.runs.iter().map(|&(_, length, _)| i64::from(length)).sum()
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.size.0, self.size.1)
    }
}

impl Reader {
    pub fn runs(&self, text: &Spanned<String>, is_known: impl Fn(char) -> bool, legend: &str) -> Result<Runs> {
        // TOML drops a line end that follows the opening quotes, so lines are counted back from the closing ones.
        let (last_line, lines) = (self.line_at(text.span().end - 1), text.get_ref().split('\n'));
        let line_of = |index: usize| (last_line + index + 1).saturating_sub(lines.clone().count());
        let (mut runs, mut size) = (Vec::new(), (0, 0));
        for (index, row) in lines.clone().map(str::trim).enumerate().filter(|(_, row)| !row.is_empty()) {
            let blame = |cause| LevelError { line: Some(line_of(index).max(self.line_of(text))), cause };
            let mut x = 0;
            for piece in row.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
                let mut digits = piece.chars();
                let letter = digits.next_back().unwrap_or(EMPTY);
                if letter != EMPTY && !is_known(letter) {
                    let fault =
                        if letter.is_ascii_digit() { "ends in a number".into() } else { format!("has {letter:?}") };
                    return Err(blame(format!("a row {fault}; {legend}")));
                }
                let length = if digits.as_str().is_empty() { Some(1) } else { digits.as_str().parse().ok() };
                let Some(length) = length.filter(|&length| length <= MAX_SIDE as i32 - x && size.1 < MAX_SIDE as i32)
                else {
                    return Err(blame(format!("the rows are too large; each side must be from 1 to {MAX_SIDE} cells")));
                };
                match runs.last_mut() {
                    _ if letter == EMPTY => {}
                    Some((first, so_far, same))
                        if *same == letter && Cell::offset(*first, *so_far, 0) == Cell::new(x, size.1) =>
                    {
                        *so_far += length;
                    }
                    _ => runs.push((Cell::new(x, size.1), length, letter)),
                }
                x += length;
            }
            size = (size.0.max(x), size.1 + 1);
        }
        if size.0 == 0 {
            return Err(self.blame(text, format!("the rows are empty; each side must be from 1 to {MAX_SIDE} cells")));
        }
        Ok(Runs { size, corner: Cell::default(), runs: runs.into() })
    }
}

/// An area as the shortest rows that read back at its full size.
pub(super) fn write(area: Rect, letter_at: impl Fn(Cell) -> char) -> String {
    let mut text = String::new();
    for y in area.y..area.y + area.height {
        let letters: Vec<_> = (area.x..area.x + area.width).map(|x| letter_at(Cell::new(x, y))).collect();
        let needed = letters.iter().rposition(|&letter| letter != EMPTY).map_or(1, |last| last + 1);
        for run in letters[..if y == area.y { letters.len() } else { needed }].chunk_by(|one, next| one == next) {
            match run.len() {
                1 | 2 => text.extend(run),
                length => write!(text, "{length}{}", run[0]).expect("memory takes any write"),
            }
        }
        text.push('\n');
    }
    text
}
