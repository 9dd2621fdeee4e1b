//! Catagolue's names for objects, such as `xq4_153`: a prefix, then strips five rows high, a character a column.
//! Many states take several layers of strips, joined by `_`.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::error::Result;
use super::text::{Lines, quoted};
use crate::analysis::{Cell, area_of};
use crate::grid::set_bits;
use crate::{Automaton, Cells, CellsBuilder, States};

const STRIP_HEIGHT: usize = 5;
/// As many as Generations with 256 states takes.
const MAX_LAYERS: usize = 10;
const WORD: usize = u64::BITS as usize;
/// The gaps that `y` and a digit can stand for.
const LONG_GAPS: std::ops::RangeInclusive<usize> = 4..=39;
const WITH_CELLS: [&str; 3] = ["xs", "xp", "xq"];
const WITHOUT_CELLS: [&str; 3] = ["yl", "ov", "zz"];

/// Whether a line starts as an apgcode does.
pub fn is_code(line: &str) -> bool {
    let Some((prefix, rest)) = line.split_once('_') else { return false };
    let Some((kind, number)) = prefix.split_at_checked(2) else { return false };
    (WITH_CELLS.contains(&kind) && !number.is_empty() || WITHOUT_CELLS.contains(&kind))
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && !rest.is_empty()
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut code = None;
    for line in lines.filled() {
        match line.text.split_once(' ') {
            Some(("#r" | "#R", rule)) => draft.set_rule(rule, &line)?,
            _ if line.text.starts_with(['#', '!']) => draft.notes.read_line(line.text),
            _ if code.is_none() => code = Some(line),
            _ => return Err(line.error("something follows the apgcode; give one code in a file")),
        }
    }
    let Some(line) = code else { return Ok(States::default()) };
    let states = decode(line.text, draft.automaton());
    let states = states.map_err(|why| line.error(format!("the apgcode {} {why}", quoted(line.text))))?;
    let area = states.bounds().and_then(|bounds| bounds.to_rect());
    let (left, top) = area.map(|area| draft.corner_for(area.width, area.height)).unwrap_or_default();
    Ok(states.translated(left, top))
}

/// The layers that hold a cell, a bit for each. A dying cell is in the second, and those above count down its time.
fn layers_of(state: u8, automaton: &Automaton) -> u16 {
    match u16::from(state) {
        state @ 2.. if automaton.decays() => 2 + 4 * (automaton.states() - 1 - state),
        state => state,
    }
}

fn decode(code: &str, automaton: &Automaton) -> std::result::Result<States, &'static str> {
    const OTHER_RULE: &str = "has states that this rule lacks; give its rule too, as in a line `#R 345/2/4`";
    let (prefix, layers) = code.split_once('_').unwrap_or_default();
    if WITHOUT_CELLS.iter().any(|kind| prefix.starts_with(kind)) {
        return Err("names a class of objects and holds no cells; only xs, xp and xq codes do");
    }
    if layers.split('_').count() > MAX_LAYERS {
        return Err(OTHER_RULE);
    }
    let layers = layers.split('_').map(decode_layer).collect::<std::result::Result<Vec<_>, _>>()?;
    if let [live] = &layers[..] {
        return Ok(live.clone().into());
    }
    let states: BTreeMap<_, _> =
        (1..automaton.states()).map(|state| (layers_of(state as u8, automaton), state as u8)).collect();
    let occupied = layers.iter().fold(Cells::new(), |all, layer| all.union(layer));
    let cell = |(x, y)| {
        let bits = layers.iter().rev().fold(0, |bits, layer| bits << 1 | u16::from(layer.get(x, y)));
        Ok((x, y, *states.get(&bits).ok_or(OTHER_RULE)?))
    };
    occupied.live_cells().map(cell).collect()
}

fn decode_layer(strips: &str) -> std::result::Result<Cells, &'static str> {
    let mut builder = CellsBuilder::new();
    let (mut x, mut top) = (0, 0);
    let mut characters = strips.chars();
    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let digit = characters.next().and_then(|digit| digit.to_digit(36));
                x += *LONG_GAPS.start() as i64 + i64::from(digit.ok_or("has a `y` without a digit after it")?);
            }
            'z' => (x, top) = (0, top + STRIP_HEIGHT as i64),
            _ => {
                let column = character.to_digit(32).ok_or("has more than digits and letters in it")?;
                set_bits(column.into()).for_each(|y| builder.add_bits(x, top + i64::from(y), 1));
                x += 1;
            }
        }
    }
    Ok(builder.finish())
}

/// Writes codes, and keeps its room from one to the next.
#[derive(Default)]
pub struct Encoder {
    /// Strip after strip, each a whole number of words of `used`. Between codes, both are all zeros.
    columns: Vec<u8>,
    /// A bit for each column that has a cell.
    used: Vec<u64>,
    code: String,
}

impl Encoder {
    /// The code, without its prefix, of these cells as they lie.
    pub fn encode(&mut self, cells: &[Cell], automaton: &Automaton) -> &str {
        let area = area_of(cells);
        let words_across = (area.width as usize).div_ceil(WORD);
        let words = words_across * (area.height as usize).div_ceil(STRIP_HEIGHT);
        if self.used.len() < words {
            self.used.resize(words, 0);
            self.columns.resize(words * WORD, 0);
        }
        let used_layers = cells.iter().fold(1, |used, cell| used | layers_of(cell.state, automaton));
        self.code.clear();
        for layer in 0..=used_layers.ilog2() {
            for cell in cells.iter().filter(|cell| layers_of(cell.state, automaton) >> layer & 1 == 1) {
                let (x, y) = ((cell.x - area.x) as usize, (cell.y - area.y) as usize);
                let column = y / STRIP_HEIGHT * words_across * WORD + x;
                self.columns[column] |= 1 << (y % STRIP_HEIGHT);
                self.used[column / WORD] |= 1 << (column % WORD);
            }
            if layer > 0 {
                self.code.push('_');
            }
            self.take_layer(words, words_across);
        }
        &self.code
    }

    fn take_layer(&mut self, words: usize, words_across: usize) {
        const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
        let Some(last) = self.used[..words].iter().rposition(|&word| word != 0) else { return self.code.push('0') };
        for (number, strip) in self.used[..=last].chunks_mut(words_across).enumerate() {
            if number > 0 {
                self.code.push('z');
            }
            let mut next = number * words_across * WORD;
            for (word, first) in strip.iter_mut().zip((next..).step_by(WORD)) {
                for column in set_bits(std::mem::take(word)).map(|bit| first + bit as usize) {
                    if column > next {
                        push_gap(column - next, &mut self.code);
                    }
                    self.code.push(DIGITS[usize::from(std::mem::take(&mut self.columns[column]))].into());
                    next = column + 1;
                }
            }
        }
    }
}

/// Tells how long the code of two states would be, and keeps its room from one to the next.
#[derive(Default)]
pub struct Ruler {
    places: Vec<(i16, i16)>,
    /// As in [`Encoder`].
    used: Vec<u64>,
}

impl Ruler {
    /// For cells at these places, and for their mirror image from left to right.
    pub fn lengths(&mut self, places: impl Iterator<Item = (i16, i16)>) -> [usize; 2] {
        self.places.clear();
        self.places.extend(places);
        let (mut left, mut top, mut right, mut bottom) = (i16::MAX, i16::MAX, i16::MIN, i16::MIN);
        for &(x, y) in &self.places {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let (last_column, last_strip) =
            (usize::from(right.abs_diff(left)), usize::from(bottom.abs_diff(top)) / STRIP_HEIGHT);
        let words_across = last_column / WORD + 1;
        self.used.clear();
        self.used.resize(words_across * (last_strip + 1), 0);
        for &(x, y) in &self.places {
            let (x, strip) = (usize::from((x - left) as u16), usize::from((y - top) as u16 / STRIP_HEIGHT as u16));
            self.used[strip * words_across + x / WORD] |= 1 << (x % WORD);
        }
        let mut lengths = [last_strip; 2];
        for strip in self.used.chunks(words_across) {
            // The column after the last run of columns, and the characters from the first run to there.
            let (mut end, mut inner) = (None, 0);
            for (&word, first) in strip.iter().zip((0..).step_by(WORD)).filter(|(word, _)| **word != 0) {
                inner += word.count_ones() as usize;
                for (start, last) in set_bits(word & !(word << 1)).zip(set_bits(word & !(word >> 1))) {
                    match end.replace(first + last as usize + 1) {
                        Some(end) => inner += gap_length(first + start as usize - end),
                        None => lengths[0] += gap_length(first + start as usize),
                    }
                }
            }
            lengths[0] += inner;
            lengths[1] += inner + end.map_or(0, |end| gap_length(last_column + 1 - end));
        }
        lengths
    }
}

/// The characters that [`push_gap`] takes.
fn gap_length(gap: usize) -> usize {
    let rest = gap % LONG_GAPS.end();
    gap / LONG_GAPS.end() * 2 + usize::from(rest > 0) + usize::from(rest >= *LONG_GAPS.start())
}

fn push_gap(mut gap: usize, code: &mut String) {
    while gap >= *LONG_GAPS.start() {
        let part = gap.min(*LONG_GAPS.end());
        code.push('y');
        code.extend(char::from_digit((part - LONG_GAPS.start()) as u32, 36));
        gap -= part;
    }
    code.extend([None, Some('0'), Some('w'), Some('x')][gap]);
}
