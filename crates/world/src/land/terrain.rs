//! The terrain step: the world's rule everywhere, except where a law or a storm puts another in its place.

use serde::{Deserialize, Serialize};
use terra_life::{Edge, Grid, Rule};

use super::map::{CHUNK, Layer, Map, Mask, chunk_area, masked_cells};
use crate::context::Context;
use crate::model::{Cell, Rect, Refusal, Storm, rule_text};

const MAX_LAWS: usize = u8::MAX as usize;

/// The Life rules that the land steps under.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terrain {
    #[serde(with = "rule_text")]
    pub rule: Rule,
    /// What [`Tile::law`](crate::Tile::law) refers to.
    #[serde(with = "rule_text::list")]
    pub laws: Vec<Rule>,
    /// Whether the rule and the laws are running.
    pub erosion: bool,
}

impl Default for Terrain {
    fn default() -> Self {
        Self { rule: Rule::TERRAIN, laws: Vec::new(), erosion: true }
    }
}

impl Terrain {
    pub fn set_rule(&mut self, rule: Rule, map: &mut Map) {
        self.rule = rule;
        map.wake(map.bounds());
    }

    /// Puts cells under a rule of their own, or with `None` gives them back to the terrain rule.
    pub fn lay_down_law(
        &mut self,
        rule: Option<Rule>,
        cells: impl Iterator<Item = Cell>,
        map: &mut Map,
    ) -> Result<(), Refusal> {
        let law = rule.map_or(Ok(0), |rule| self.law_number(rule))?;
        cells.for_each(|cell| map.edit(cell, |tile| tile.law = law));
        Ok(())
    }

    fn law_number(&mut self, rule: Rule) -> Result<u8, Refusal> {
        let index = self.laws.iter().position(|&law| law == rule).unwrap_or(self.laws.len());
        if index == MAX_LAWS {
            return Err(Refusal::TooMany { what: "different laws", limit: MAX_LAWS });
        }
        if index == self.laws.len() {
            self.laws.push(rule);
        }
        Ok(index as u8 + 1)
    }

    /// Steps every awake chunk at once. Without `erode`, only storms change the land.
    ///
    /// `held` gives the cells near an area that stay land, or sea, whatever the rule says.
    pub fn step<Held: Iterator<Item = (Cell, bool)>>(
        &self,
        map: &mut Map,
        erode: bool,
        storms: &[Storm],
        held: impl Fn(Rect) -> Held,
        cx: &Context,
    ) {
        if !erode && storms.is_empty() {
            return;
        }
        for storm in storms {
            map.wake(storm.area());
        }
        let flips = |place: Cell| {
            let area = chunk_area(place);
            let before = map.mask(place, Layer::Land);
            let surroundings = surroundings(map, place);
            let mut after = if erode { self.eroded(map, place, &surroundings) } else { *before };
            for storm in storms {
                let disc = area.disc(storm.at, cx.rules.storm_radius(storm, cx.now));
                overrule(&mut after, &surroundings, storm.rule, disc);
            }
            for (cell, land) in held(area).filter(|&(cell, _)| area.contains(cell)) {
                set_bit(&mut after, cell, land);
            }
            std::array::from_fn(|row| (before[row] ^ after[row]) & on_map(map, place, row as i32))
        };
        let steps: Vec<(Cell, Mask)> = map.awake_chunks().into_iter().map(|place| (place, flips(place))).collect();
        if erode {
            // A chunk sleeps until a change in or beside it wakes it again.
            steps.iter().for_each(|&(place, _)| map.sleep(place));
        }
        for (place, flips) in &steps {
            for cell in masked_cells(*place, flips) {
                map.edit(cell, |tile| tile.set_land(!tile.land));
            }
        }
    }

    /// What the terrain rule and the laws make of one chunk's land.
    fn eroded(&self, map: &Map, place: Cell, surroundings: &Grid) -> Mask {
        let mut after = stepped(surroundings, self.rule);
        for (law, &rule) in (1..=u8::MAX).zip(&self.laws) {
            let lawful = masked_cells(place, map.mask(place, Layer::UnderLaw));
            overrule(&mut after, surroundings, rule, lawful.filter(|&cell| map.tile(cell).law == law));
        }
        after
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
