//! Stricken cells and sick settlements, grouped as a player sees them.

use crate::land::{Layer, Map};
use crate::model::{Cell, Crisis, Rect};
use crate::people::People;
use crate::rules::Rules;
use crate::support::groups::gather;

/// Stricken cells are grouped by touching blocks of this side, so that a crack through an outbreak does not make two.
const BLOCK: i32 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Clear,
    Ungrouped,
    In(u32),
}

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

/// Every active outbreak, oldest first.
pub(crate) fn outbreaks(map: &Map, people: &People, rules: &Rules) -> Vec<Outbreak> {
    let stricken = map.cells_in(Layer::Stricken);
    let mut outbreaks = blight_outbreaks(map, Crisis::Drought, &stricken);
    outbreaks.extend(blight_outbreaks(map, Crisis::Famine, &stricken));
    outbreaks.extend(plague_outbreaks(people, rules));
    outbreaks.sort_by_key(|outbreak| std::cmp::Reverse(outbreak.age));
    outbreaks
}

fn blight_outbreaks(map: &Map, crisis: Crisis, stricken: &[Cell]) -> Vec<Outbreak> {
    let cells: Vec<_> = stricken.iter().copied().filter(|&cell| map.tile(cell).crisis == Some(crisis)).collect();
    let block = |cell: Cell| Cell::new(cell.x / BLOCK, cell.y / BLOCK);
    let area = Rect::bounding(cells.iter().copied().map(block)).grown(1);
    let slot = |block: Cell| ((block.y - area.y) * area.width + block.x - area.x) as usize;
    let mut blocks = vec![Block::Clear; area.area() as usize];
    cells.iter().for_each(|&cell| blocks[slot(block(cell))] = Block::Ungrouped);
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for &cell in &cells {
        if blocks[slot(block(cell))] == Block::Ungrouped {
            gather(block(cell), |member, found| {
                for near in Rect::around(member, 1).cells() {
                    if blocks[slot(near)] == Block::Ungrouped {
                        blocks[slot(near)] = Block::In(groups.len() as u32);
                        found.push(near);
                    }
                }
            });
            groups.push(Vec::new());
        }
        if let Block::In(group) = blocks[slot(block(cell))] {
            groups[group as usize].push(cell);
        }
    }
    groups.into_iter().map(|cells| Outbreak::new(crisis, cells, |cell| map.tile(cell).crisis_age)).collect()
}

fn plague_outbreaks(people: &People, rules: &Rules) -> Vec<Outbreak> {
    let sick = people.settlements.iter().filter(|settlement| settlement.plague.is_some());
    let mut ungrouped: Vec<_> = sick.map(|settlement| settlement.at).collect();
    let age = |cell| people.settlement_at(cell).and_then(|settlement| settlement.plague).unwrap_or(0);
    let mut outbreaks = Vec::new();
    while let Some(start) = ungrouped.pop() {
        let cells = gather(start, |cell, group| {
            group.extend(ungrouped.extract_if(.., |other| cell.within(rules.crises.plague_reach, *other)));
        });
        outbreaks.push(Outbreak::new(Crisis::Plague, cells, age));
    }
    outbreaks
}

impl Outbreak {
    fn new(crisis: Crisis, cells: Vec<Cell>, age_of: impl Fn(Cell) -> u8) -> Self {
        let middle = Rect::bounding(cells.iter().copied()).centre();
        let centre = cells.iter().copied().min_by_key(|cell| cell.distance_squared(middle)).unwrap_or(middle);
        Self { crisis, centre, age: cells.iter().map(|&cell| age_of(cell)).max().unwrap_or(0), cells }
    }
}
