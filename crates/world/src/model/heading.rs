//! The four ways that a glider can sail.

use serde::{Deserialize, Serialize};

use super::Cell;

/// A diagonal direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Heading {
    /// Right and down.
    SouthEast,
    /// Left and down.
    SouthWest,
    /// Right and up.
    NorthEast,
    /// Left and up.
    NorthWest,
}

impl Heading {
    /// All four.
    pub const ALL: [Self; 4] = [Self::SouthEast, Self::SouthWest, Self::NorthEast, Self::NorthWest];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::SouthEast => "south-east",
            Self::SouthWest => "south-west",
            Self::NorthEast => "north-east",
            Self::NorthWest => "north-west",
        }
    }

    /// One step in this direction: each part is 1 or −1.
    pub fn step(self) -> (i32, i32) {
        [(1, 1), (-1, 1), (1, -1), (-1, -1)][self as usize]
    }

    /// Where a pattern's cell (x, y) lies, if its cell (0, 0) is at `origin`.
    pub(crate) fn place(self, origin: Cell, (x, y): (i32, i32)) -> Cell {
        let (dx, dy) = self.step();
        origin.offset(x * dx, y * dy)
    }

    /// The reverse of [`Heading::place`].
    pub(crate) fn locate(self, origin: Cell, cell: Cell) -> (i32, i32) {
        let (dx, dy) = self.step();
        ((cell.x - origin.x) * dx, (cell.y - origin.y) * dy)
    }

    /// The cells of a picture in `O` and `.`.
    pub(crate) fn draw(self, origin: Cell, picture: &'static [&'static str]) -> impl Iterator<Item = Cell> {
        (0..).zip(picture).flat_map(move |(y, row)| {
            (0..).zip(row.bytes()).filter(|&(_, letter)| letter == b'O').map(move |(x, _)| self.place(origin, (x, y)))
        })
    }
}
