//! The terrain step: the world's rule everywhere, except where a law or a storm puts another in its place.

use terra_life::{Edge, Grid, Rule};

use crate::geometry::Cell;
use crate::map::{CHUNK, Layer, Map, Mask, chunk_area, masked_cells};
use crate::world::World;

impl World {
    /// Steps every awake chunk at once. Without `erode`, only storms change the land.
    pub(crate) fn step_terrain(&mut self, erode: bool) {
        if !erode && self.storms.is_empty() {
            return;
        }
        for storm in &self.storms {
            self.map.wake(storm.area());
        }
        let steps: Vec<_> =
            self.map.awake_chunks().into_iter().map(|place| (place, self.flips(place, erode))).collect();
        if erode {
            // A chunk sleeps until a change in or beside it wakes it again.
            steps.iter().for_each(|&(place, _)| self.map.sleep(place));
        }
        for (place, flips) in &steps {
            for cell in masked_cells(*place, flips) {
                self.map.edit(cell, |tile| tile.set_land(!tile.land));
            }
        }
    }

    /// The cells of one chunk that this step turns from land to sea or back.
    fn flips(&self, place: Cell, erode: bool) -> Mask {
        let area = chunk_area(place);
        let before = self.map.mask(place, Layer::Land);
        let mut after = *before;
        let surroundings = surroundings(&self.map, place);
        if erode {
            after = stepped(&surroundings, self.terrain_rule);
            for (law, &rule) in (1..=u8::MAX).zip(&self.laws) {
                let lawful = masked_cells(place, self.map.mask(place, Layer::UnderLaw));
                overrule(&mut after, &surroundings, rule, lawful.filter(|&cell| self.map.tile(cell).law == law));
            }
        }
        for storm in &self.storms {
            overrule(&mut after, &surroundings, storm.rule, area.disc(storm.at, storm.radius_at(self.now)));
        }
        let settled = self.settlements.iter().map(|settlement| (settlement.at, true));
        let erupting = self.powers.iter().flat_map(|power| power.held_cells(area));
        for (cell, land) in erupting.chain(settled).filter(|&(cell, _)| area.contains(cell)) {
            set_bit(&mut after, cell, land);
        }
        std::array::from_fn(|row| (before[row] ^ after[row]) & on_map(&self.map, place, row as i32))
    }
}

/// A chunk's land with a margin of one cell, in which all that is off the map is land.
fn surroundings(map: &Map, place: Cell) -> Grid {
    let side = CHUNK as u32 + 2;
    let mut grid = Grid::new(side, side);
    for y in -1..=CHUNK {
        let row = y.rem_euclid(CHUNK);
        let [left, middle, right] = [-1, 0, 1].map(|dx| {
            let place = place.offset(dx, y.div_euclid(CHUNK));
            u64::from(map.mask(place, Layer::Land)[row as usize] | !on_map(map, place, row))
        });
        grid.set_row((y + 1) as u32, &[(left >> (CHUNK - 1)) | (middle << 1) | ((right & 1) << (CHUNK + 1))]);
    }
    grid
}

/// The bits of a chunk's row that are on the map.
fn on_map(map: &Map, place: Cell, row: i32) -> u32 {
    let first = Cell::new(place.x * CHUNK, place.y * CHUNK + row);
    if !map.bounds().contains(first) {
        return 0;
    }
    u32::MAX >> (CHUNK - (map.bounds().width - first.x).min(CHUNK))
}

fn stepped(surroundings: &Grid, rule: Rule) -> Mask {
    let mut grid = surroundings.clone();
    grid.step(rule, Edge::Alive);
    std::array::from_fn(|row| (grid.row(row as u32 + 1)[0] >> 1) as u32)
}

/// Gives `cells` what `rule` makes of them.
fn overrule(after: &mut Mask, surroundings: &Grid, rule: Rule, cells: impl Iterator<Item = Cell>) {
    let mut ruled = None;
    for cell in cells {
        let ruled = ruled.get_or_insert_with(|| stepped(surroundings, rule));
        set_bit(after, cell, (ruled[(cell.y % CHUNK) as usize] >> (cell.x % CHUNK)) & 1 == 1);
    }
}

fn set_bit(mask: &mut Mask, cell: Cell, on: bool) {
    let (row, bit) = (&mut mask[(cell.y % CHUNK) as usize], 1 << (cell.x % CHUNK));
    *row = if on { *row | bit } else { *row & !bit };
}
