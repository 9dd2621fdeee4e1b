//! The shape of a universe: the unbounded plane, or a grid whose edges are walled or joined.

use std::fmt;
use std::str::FromStr;

use crate::{Rect, RuleError};

/// The longest side of a bounded grid, as in Golly.
const MAX_SIDE: u32 = 2_000_000_000;
const MALFORMED: &str = "a bounded grid is written like :P30,20, :T30,20, :T30+5,20, :K30*,20, :C30,20 or :S30";

/// The unbounded plane, or one of Golly's bounded grids. It reads and prints as a rule's suffix, such as `:T30,20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    surface: Surface,
    across: Side,
    down: Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Surface {
    #[default]
    Plane,
    Torus,
    Klein,
    Cross,
    Sphere,
}

/// A pair of opposite edges. A cell that crosses one is mirrored along it if they are twisted, then shifted along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Side {
    /// Zero is infinite.
    length: u32,
    twisted: bool,
    shift: i64,
}

impl Topology {
    /// The plane without edges.
    pub const UNBOUNDED: Self = Self { surface: Surface::Plane, across: Side::INFINITE, down: Side::INFINITE };

    /// The number of columns, unless it is infinite.
    pub fn width(self) -> Option<u32> {
        Some(self.across.length).filter(|&length| length > 0)
    }

    /// The number of rows, unless it is infinite.
    pub fn height(self) -> Option<u32> {
        Some(self.down.length).filter(|&length| length > 0)
    }

    /// The first column, unless the width is infinite.
    pub fn left(self) -> Option<i64> {
        self.width().map(|width| -i64::from(width / 2))
    }

    /// The first row, unless the height is infinite.
    pub fn top(self) -> Option<i64> {
        self.height().map(|height| -i64::from(height / 2))
    }

    /// Whether there is an edge in any direction.
    pub fn is_bounded(self) -> bool {
        self != Self::UNBOUNDED
    }

    /// Whether the cell is on the grid.
    pub fn contains(self, x: i64, y: i64) -> bool {
        let within = |at: i64, first: Option<i64>, side: Side| {
            first.is_none_or(|first| (first..first + i64::from(side.length)).contains(&at))
        };
        within(x, self.left(), self.across) && within(y, self.top(), self.down)
    }

    /// Whether the grid is one copy of a pattern that fills the plane by plain repetition.
    pub(crate) fn is_plain_torus(self) -> bool {
        self.surface == Surface::Torus && self.across.shift == 0 && self.down.shift == 0
    }

    /// Whether it is bounded, and nothing crosses its edges.
    pub(crate) fn is_walled(self) -> bool {
        self.surface == Surface::Plane && self.is_bounded()
    }

    /// A plane or a plain torus with no side shorter than this, nor an infinite one. The unbounded plane stays as it is.
    pub(crate) fn simple_and_at_least(mut self, length: u32) -> Option<Self> {
        if self.is_bounded() {
            self.across.length = self.across.length.max(length);
            self.down.length = self.down.length.max(length);
        }
        (self.surface == Surface::Plane || self.is_plain_torus()).then_some(self)
    }

    /// The grid less `inset` cells at each edge. An infinite side reaches as far as cells can be listed.
    pub(crate) fn rect(self, inset: u32) -> Rect {
        let span = |first: Option<i64>, side: Side| {
            first.map_or((-1 << 62, 1 << 63), |first| {
                (first + i64::from(inset), side.length.saturating_sub(2 * inset).into())
            })
        };
        let ((x, width), (y, height)) = (span(self.left(), self.across), span(self.top(), self.down));
        Rect::new(x, y, width, height)
    }

    /// The number of cells between a rectangle on the grid and the nearest edge.
    pub(crate) fn clearance(self, inner: Rect) -> u64 {
        let grid = self.rect(0);
        let (left, top) = (inner.x.abs_diff(grid.x), inner.y.abs_diff(grid.y));
        left.min(top).min(grid.width - left - inner.width).min(grid.height - top - inner.height)
    }

    /// The cell of the grid that a cell just outside it stands for, unless that edge is a wall.
    pub(crate) fn joined(self, (x, y): (i64, i64)) -> Option<(i64, i64)> {
        let (left, top) = (self.left().unwrap_or(0), self.top().unwrap_or(0));
        let (x, y, across, down) = (x - left, y - top, self.across, self.down);
        let (sideways, vertically) = (across.crossings(x), down.crossings(y));
        let (x, y) = match self.surface {
            Surface::Plane => return None,
            // A corner is its own diagonal neighbour.
            Surface::Cross | Surface::Sphere if sideways != 0 && vertically != 0 => (x - sideways, y - vertically),
            Surface::Sphere => (y - vertically, x - sideways),
            _ => (across.after(x, vertically), down.after(y, sideways)),
        };
        Some((x + left, y + top))
    }

    /// The cells just outside the grid that stand for this one. Being neighbours is mutual, so they are all next to the
    /// cells that its own outside neighbours stand for.
    pub(crate) fn copies(self, cell: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
        let outside = move |(x, y): (i64, i64)| {
            (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1)).filter(move |&(x, y)| !self.contains(x, y))
        };
        let across_the_edge = outside(cell).filter_map(move |at| self.joined(at));
        across_the_edge.flat_map(outside).filter(move |&at| self.joined(at) == Some(cell))
    }

    pub(crate) fn read(text: &str) -> Result<Self, &'static str> {
        let text: String = text.chars().filter(|c| !c.is_whitespace()).collect();
        let mut letters = text.chars();
        let surface = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
            None | Some('P') => Surface::Plane,
            Some('T') => Surface::Torus,
            Some('K') => Surface::Klein,
            Some('C') => Surface::Cross,
            Some('S') => Surface::Sphere,
            Some(_) => return Err(MALFORMED),
        };
        let (across, down) = letters.as_str().split_once(',').unwrap_or((letters.as_str(), ""));
        let across = Side::read(across)?;
        let down = if down.is_empty() { Side { length: across.length, ..Side::INFINITE } } else { Side::read(down)? };
        let topology = Self { surface, across, down };
        topology.fault().map_or_else(|| Ok(topology.canonical()), Err)
    }

    fn fault(self) -> Option<&'static str> {
        let Self { surface, across, down } = self;
        let infinite = across.length == 0 || down.length == 0;
        let shifted = across.shift != 0 || down.shift != 0;
        let straight_shift = [across, down].iter().any(|side| side.shift != 0 && !side.twisted);
        Some(match surface {
            Surface::Klein | Surface::Cross | Surface::Sphere if infinite => "only a plane or a torus can be infinite",
            Surface::Klein if across.twisted && down.twisted => "a Klein bottle has one twist (*), not two",
            Surface::Klein if straight_shift => "a Klein bottle's shift belongs on its twisted (*) side",
            Surface::Klein => return None,
            _ if across.twisted || down.twisted => "only a Klein bottle takes a twist (*)",
            Surface::Torus if shifted && infinite => "an infinite torus cannot be shifted",
            Surface::Torus if across.shift != 0 && down.shift != 0 => "a torus has one shift, not two",
            Surface::Sphere if across.length != down.length => "a sphere is square, as in :S30",
            Surface::Plane | Surface::Cross | Surface::Sphere if shifted => "only a torus or a Klein bottle can shift",
            _ => return None,
        })
    }

    fn canonical(mut self) -> Self {
        if self.across.length == 0 && self.down.length == 0 {
            return Self::UNBOUNDED;
        }
        self.down.twisted |= self.surface == Surface::Klein && !self.across.twisted;
        for side in [&mut self.across, &mut self.down] {
            side.twisted |= self.surface == Surface::Cross;
            side.shift %= i64::from(side.length.max(1));
            if side.twisted {
                // Every shift of a mirrored edge is the same, up to a move, as a shift of 0 or 1.
                side.shift = i64::from(side.shift != 0 && side.length % 2 == 0);
            }
        }
        self
    }
}

impl Side {
    const INFINITE: Self = Self { length: 0, twisted: false, shift: 0 };

    /// Whether a position is before this side (-1), on it (0) or past it (1).
    fn crossings(self, at: i64) -> i64 {
        at.checked_div_euclid(self.length.into()).unwrap_or(0)
    }

    /// Where a position along this side lands, once the side itself has been crossed that many times.
    fn after(self, at: i64, crossings: i64) -> i64 {
        let moved = if self.twisted && crossings != 0 { -1 - at - self.shift } else { at + crossings * self.shift };
        moved.checked_rem_euclid(self.length.into()).unwrap_or(moved)
    }

    fn read(text: &str) -> Result<Self, &'static str> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let length = if digits.is_empty() { Some(0) } else { digits.parse().ok().filter(|&n| n <= MAX_SIDE) };
        let length = length.ok_or("a bounded grid's side is at most 2000000000 cells")?;
        let (twisted, rest) = rest.strip_prefix('*').map_or((false, rest), |rest| (true, rest));
        let shift = match rest.chars().next() {
            None => 0,
            Some('+' | '-') => rest.parse().map_err(|_| MALFORMED)?,
            Some(_) => return Err(MALFORMED),
        };
        Ok(Self { length, twisted, shift })
    }
}

impl FromStr for Topology {
    type Err = RuleError;

    /// Reads a suffix such as `:T30,20`, with or without its colon. Nothing at all is the unbounded plane.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::read(text.trim().trim_start_matches(':')).map_err(|reason| RuleError::new(text, reason))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.surface {
            _ if !self.is_bounded() => return Ok(()),
            Surface::Sphere => return write!(f, ":S{}", self.across.length),
            Surface::Plane => 'P',
            Surface::Torus => 'T',
            Surface::Klein => 'K',
            Surface::Cross => 'C',
        };
        let side = |side: Side| {
            let twist = if side.twisted && self.surface == Surface::Klein { "*" } else { "" };
            let shift = if side.shift == 0 { String::new() } else { format!("{:+}", side.shift) };
            format!("{}{twist}{shift}", side.length)
        };
        write!(f, ":{letter}{},{}", side(self.across), side(self.down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_print_as_golly_prints_them() {
        let cases = [
            ("P30", ":P30,30"),
            (":t30,20", ":T30,20"),
            ("T30+35,20", ":T30+5,20"),
            ("T30,20-5", ":T30,20-5"),
            ("T,20", ":T0,20"),
            ("T0", ""),
            ("K30,20", ":K30,20*"),
            ("K30*+3,20", ":K30*+1,20"),
            ("K31*+1,20", ":K31*,20"),
            ("C30", ":C30,30"),
            ("S30", ":S30"),
        ];
        for (text, printed) in cases {
            assert_eq!(text.parse::<Topology>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn impossible_grids_are_refused() {
        let cases = "K30*,20* K30*,20+1 T30+5,20+1 T0,20+1 C0,5 S30,20 S0 P30+1,20 T30*,20 Q3 T3x T99999999999 T3,4,5";
        for text in cases.split(' ') {
            assert!(text.parse::<Topology>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_grid_is_centred_on_the_origin() {
        let grid: Topology = "P5,4".parse().unwrap();
        assert!(grid.contains(-2, -2) && grid.contains(2, 1));
        assert!(!grid.contains(-3, 0) && !grid.contains(3, 0) && !grid.contains(0, 2));
    }
}
