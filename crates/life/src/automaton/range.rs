//! Larger than Life: births and survivals by the number of live cells within a range.

use std::fmt;
use std::ops::RangeInclusive;

use super::Neighbourhood;

const MAX_RANGE: u32 = 500;
/// A checkerboard or a drawn neighbourhood costs work for each of its cells, so it is kept smaller.
const MAX_PATCHY_RANGE: u32 = 50;
const MALFORMED: &str = "a Larger than Life rule is written like R5,C0,M1,S34..58,B34..45,NM or R5,C0,S33-57,B34-45";

type Counts = Vec<RangeInclusive<u32>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RangeRule {
    pub range: u32,
    pub states: u16,
    /// What follows the `N`, in capitals.
    shape: String,
    /// Whether a cell counts itself. HROT's spelling has no such field, and there it never does.
    middle: Option<bool>,
    survival: Counts,
    birth: Counts,
    /// The number of neighbours.
    size: u32,
}

impl RangeRule {
    /// Reads Golly's spelling, HROT's, or Kellie Evans's five numbers.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let text = match text.split(',').collect::<Vec<_>>()[..] {
            [range, b1, b2, s1, s2] if !text.starts_with('r') => format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"),
            _ => text.to_ascii_uppercase(),
        };
        let (text, shape) = text.split_once(",N").unwrap_or((&text, "M"));
        let (text, birth) = text.split_once(",B").ok_or(MALFORMED)?;
        let (text, survival) = text.split_once(",S").ok_or(MALFORMED)?;
        let (text, middle) = match text.split_once(",M") {
            Some((text, middle @ ("0" | "1"))) => (text, Some(middle == "1")),
            _ => (text, None),
        };
        let (range, states) = text.strip_prefix('R').and_then(|text| text.split_once(",C")).ok_or(MALFORMED)?;
        let (range, states) = (number(range)?, number(states)?);
        if !(1..=MAX_RANGE).contains(&range) || states > 256 {
            return Err(format!("its range (R) must be from 1 to {MAX_RANGE}, and its states (C) at most 256"));
        }
        let (survival, birth) = (counts(survival)?, counts(birth)?);
        if middle.is_some() && (survival.len(), birth.len()) != (1, 1) {
            return Err(MALFORMED.into());
        }
        let states = states.max(2) as u16;
        let mut rule = Self { range, states, shape: shape.into(), middle, survival, birth, size: 0 };
        rule.check_shape()?;
        let offsets = -(range as i32)..=range as i32;
        let row = |dy| offsets.clone().filter(|&dx| rule.has_neighbour(dx, dy)).count() as u32;
        rule.size = offsets.clone().map(row).sum();
        rule.check_counts()?;
        Ok(rule)
    }

    fn check_shape(&self) -> Result<(), String> {
        let digits = ((2 * self.range + 1).pow(2) / 4) as usize;
        let is_drawn = |drawing: &str| drawing.len() == digits && drawing.bytes().all(|byte| byte.is_ascii_hexdigit());
        match self.shape.split_at_checked(1).unwrap_or_default() {
            ("B" | "D" | "@", _) if self.range > MAX_PATCHY_RANGE => {
                Err(format!("with a checkerboard or a drawn neighbourhood, the range is at most {MAX_PATCHY_RANGE}"))
            }
            ("M" | "N" | "C" | "2" | "B" | "D" | "+" | "X" | "*" | "#" | "H" | "A" | "3", "") => Ok(()),
            ("@", drawing) if is_drawn(drawing.trim_end_matches('H')) => Ok(()),
            ("@", _) => Err(format!("at its range, a drawn neighbourhood (N@) has {digits} hexadecimal digits")),
            ("W" | "G" | "L", _) => Err("Terra runs no weighted (NW), Gaussian (NG) or triangular (NL) rule".into()),
            _ => Err("its neighbourhood (N) is none of M, N, C, 2, B, D, +, X, *, #, H, A, 3 and @".into()),
        }
    }

    fn check_counts(&self) -> Result<(), String> {
        let most = self.size + u32::from(self.counts_itself());
        if self.birth.iter().chain(&self.survival).any(|counts| *counts.end() > most) {
            return Err(format!("its neighbourhood has {most} cells, so counts stop at {most}"));
        }
        if self.states > 2 && self.next(false, 0) {
            return Err("a rule with more than two states cannot have B0".into());
        }
        Ok(())
    }

    fn counts_itself(&self) -> bool {
        self.middle == Some(true)
    }

    /// Whether the cell at this offset is a neighbour. A cell is not its own.
    pub(crate) fn has_neighbour(&self, dx: i32, dy: i32) -> bool {
        let range = self.range as i32;
        if (dx, dy) == (0, 0) || dx.abs().max(dy.abs()) > range {
            return false;
        }
        match self.shape.as_bytes()[0] {
            b'N' => dx.abs() + dy.abs() <= range,
            b'C' => dx * dx + dy * dy <= range * range + range,
            b'2' => dx * dx + dy * dy <= range * range,
            b'B' => (dx + dy) % 2 != 0,
            b'D' => (dx + dy) % 2 == 0,
            b'+' => dx == 0 || dy == 0,
            b'X' => dx.abs() == dy.abs(),
            b'*' => dx == 0 || dy == 0 || dx.abs() == dy.abs(),
            b'#' => dx.abs() == 1 || dy.abs() == 1,
            b'H' => (dx - dy).abs() <= range,
            b'A' => dx == 0 || dy == 0 || dx == dy,
            b'3' => dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0,
            b'@' => {
                let bit = ((dy + range) * (2 * range + 1) + dx + range) as usize - usize::from((dy, dx) > (0, 0));
                let digit = char::from(self.shape.as_bytes()[1 + bit / 4]).to_digit(16).unwrap_or(0);
                digit >> (3 - bit % 4) & 1 == 1
            }
            _ => true,
        }
    }

    pub(super) fn lattice(&self) -> Neighbourhood {
        let is_hexagonal = self.shape.ends_with('H') || matches!(self.shape.as_str(), "A" | "3");
        if is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore }
    }

    pub(crate) fn size(&self) -> u32 {
        self.size
    }

    /// Whether a cell with this many live neighbours is born, or survives.
    pub(crate) fn next(&self, alive: bool, neighbours: u32) -> bool {
        let count = neighbours + u32::from(alive && self.counts_itself());
        let listed = if alive { &self.survival } else { &self.birth };
        listed.get(listed.partition_point(|counts| *counts.end() < count)).is_some_and(|counts| counts.contains(&count))
    }

    pub(crate) fn background(&self, odd_generation: bool) -> bool {
        self.next(false, 0) && (odd_generation || self.next(true, self.size))
    }
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| MALFORMED.into())
}

/// `2..3` or `0,7-12,27`, in rising order and joined where they touch.
fn counts(text: &str) -> Result<Counts, String> {
    let mut listed = Counts::new();
    for item in text.split(',').filter(|item| !item.is_empty()) {
        let (least, most) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let counts = number(least)?..=number(most)?;
        if counts.is_empty() {
            return Err(format!("the counts {item} run backwards"));
        }
        listed.push(counts);
    }
    listed.sort_by_key(|counts| *counts.start());
    listed.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end().saturating_add(1);
        if touches {
            *kept = *kept.start()..=*next.end().max(kept.end());
        }
        touches
    });
    Ok(listed)
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |counts: &RangeInclusive<u32>| match (counts.start(), counts.end()) {
            (least, most) if self.middle.is_some() => format!("{least}..{most}"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least}-{most}"),
        };
        let list = |listed: &Counts| listed.iter().map(item).collect::<Vec<_>>().join(",");
        write!(f, "R{},C{}", self.range, if self.states > 2 { self.states } else { 0 })?;
        if let Some(middle) = self.middle {
            write!(f, ",M{}", u8::from(middle))?;
        }
        write!(f, ",S{},B{}", list(&self.survival), list(&self.birth))?;
        if self.middle.is_some() || self.shape != "M" {
            write!(f, ",N{}", self.shape)?;
        }
        Ok(())
    }
}
