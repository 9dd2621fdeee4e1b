//! The turns and reflections that a rule cannot tell apart.

use super::Cell;
use crate::automaton::{BlockRule, Family, RangeRule};
use crate::{Automaton, Neighbourhood};

/// A matrix, row by row, that maps the lattice onto itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation([i64; 4]);

impl Orientation {
    const AS_IT_LIES: Self = Self([1, 0, 0, 1]);

    /// Those under which the rule is the same. Nothing is known of a rule file, so it has only one.
    pub(crate) fn all_for(automaton: &Automaton) -> Vec<Self> {
        let mut all = Self::of_lattice(automaton.neighbourhood());
        all.retain(|orientation| match (&automaton.0, automaton.block_rule()) {
            (Family::Range(rule), _) => orientation.keeps_neighbours(rule),
            (_, Some(rule)) => rule.is_isotropic() || orientation.keeps_table(&rule),
            _ => *orientation == Self::AS_IT_LIES,
        });
        all
    }

    fn of_lattice(neighbourhood: Neighbourhood) -> Vec<Self> {
        let mut all = Vec::new();
        let mut matrix = Self::AS_IT_LIES.0;
        while !all.contains(&Self(matrix)) {
            let [a, b, c, d] = matrix;
            all.extend([Self(matrix), Self([c, d, a, b])]);
            matrix = if neighbourhood == Neighbourhood::Hexagonal { [a - c, b - d, a, b] } else { [-c, -d, a, b] };
        }
        all
    }

    pub(crate) fn apply(self, cell: Cell) -> Cell {
        let (x, y) = self.place(cell.x, cell.y);
        Cell { y, x, ..cell }
    }

    /// The same, and then reflected from left to right.
    pub(super) fn mirrored(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([-a, -b, c, d])
    }

    pub(super) fn place(self, x: i64, y: i64) -> (i64, i64) {
        let [a, b, c, d] = self.0;
        (a * x + b * y, c * x + d * y)
    }

    fn keeps_neighbours(self, rule: &RangeRule) -> bool {
        let range = i64::from(rule.range);
        let has = |(x, y): (i64, i64)| rule.has_neighbour(x as i32, y as i32);
        (-range..=range).all(|y| (-range..=range).all(|x| has((x, y)) == has(self.place(x, y))))
    }

    fn keeps_table(self, rule: &BlockRule) -> bool {
        let turned = |block: u16| {
            let places = (0..9).filter(|place| block >> place & 1 == 1);
            let places = places.map(|place| self.place(place % 3 - 1, place / 3 - 1));
            // Only the two corners that a hexagon lacks can leave the block.
            let inside = places.filter(|(x, y)| x.abs() <= 1 && y.abs() <= 1);
            inside.fold(0, |turned, (x, y)| turned | 1 << (3 * (y + 1) + x + 1))
        };
        (0..1 << 9).all(|block| rule.next(block) == rule.next(turned(block)))
    }
}
