//! Stricken cells and sick settlements, grouped as a player sees them.

use terra_life::Grid;

use super::Crisis;
use crate::balance::BALANCE;
use crate::geometry::{Cell, Rect};
use crate::map::Layer;
use crate::world::World;

/// Stricken cells this close belong to one outbreak, so that a crack through it does not make two.
const BRIDGE: i32 = 2;

/// One patch of drought or famine, or one group of sick settlements.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outbreak {
    /// Which crisis.
    pub crisis: Crisis,
    /// The one of its cells that is nearest its middle.
    pub centre: Cell,
    /// Its cells, or for plague its settlements.
    pub cells: Vec<Cell>,
    /// The spread ticks that its oldest cell has lasted.
    pub age: u8,
}

impl World {
    /// Every active outbreak, oldest first. It takes time in proportion to the stricken land.
    pub fn outbreaks(&self) -> Vec<Outbreak> {
        let mut outbreaks = self.blight_outbreaks();
        outbreaks.extend(self.plague_outbreaks());
        outbreaks.sort_by_key(|outbreak| std::cmp::Reverse(outbreak.age));
        outbreaks
    }

    fn blight_outbreaks(&self) -> Vec<Outbreak> {
        let stricken = self.map.cells_in(Layer::Stricken);
        let area = Rect::bounding(stricken.iter().copied());
        let mut ungrouped = Grid::new(area.width as u32, area.height as u32);
        stricken.iter().for_each(|cell| ungrouped.set(cell.x - area.x, cell.y - area.y, true));
        let mut outbreaks = Vec::new();
        for &start in &stricken {
            let Some(crisis) = self.map.tile(start).crisis else { continue };
            let mut claim = |cell: Cell| {
                let (x, y) = (cell.x - area.x, cell.y - area.y);
                let free = ungrouped.get(x, y) && self.map.tile(cell).crisis == Some(crisis);
                if free {
                    ungrouped.set(x, y, false);
                }
                free
            };
            if claim(start) {
                let cells = gather(start, |cell, group| {
                    group.extend(Rect::around(cell, BRIDGE).cells().filter(|&near| claim(near)))
                });
                outbreaks.push(Outbreak::new(crisis, cells, |cell| self.map.tile(cell).crisis_age));
            }
        }
        outbreaks
    }

    fn plague_outbreaks(&self) -> Vec<Outbreak> {
        let sick = self.settlements.iter().filter(|settlement| settlement.plague.is_some());
        let mut ungrouped: Vec<_> = sick.map(|settlement| settlement.at).collect();
        let age = |cell| self.settlement_at(cell).and_then(|settlement| settlement.plague).unwrap_or(0);
        let mut outbreaks = Vec::new();
        while let Some(start) = ungrouped.pop() {
            let cells = gather(start, |cell, group| {
                group.extend(ungrouped.extract_if(.., |other| cell.within(BALANCE.crises.plague_reach, *other)));
            });
            outbreaks.push(Outbreak::new(Crisis::Plague, cells, age));
        }
        outbreaks
    }
}

/// Grows a group from `start`, letting each member add its neighbours.
fn gather(start: Cell, mut add_neighbours: impl FnMut(Cell, &mut Vec<Cell>)) -> Vec<Cell> {
    let mut group = vec![start];
    let mut visited = 0;
    while let Some(&cell) = group.get(visited) {
        add_neighbours(cell, &mut group);
        visited += 1;
    }
    group
}

impl Outbreak {
    fn new(crisis: Crisis, cells: Vec<Cell>, age_of: impl Fn(Cell) -> u8) -> Self {
        let middle = Rect::bounding(cells.iter().copied()).centre();
        let centre = cells.iter().copied().min_by_key(|cell| cell.distance_squared(middle)).unwrap_or(middle);
        Self { crisis, centre, age: cells.iter().map(|&cell| age_of(cell)).max().unwrap_or(0), cells }
    }
}
