//! How far it is from one settlement to each cell near it, on foot or by boat, as if it had no neighbours.

use super::country::{CellKind, Country};
use crate::chance::mix;
use crate::model::{AROUND, Cell, Custom, Rect};
use crate::rules::{Rules, Ways};

/// A distance, in hundredths of a step over open ground.
pub(super) type Cost = u16;
pub(super) const UNREACHED: Cost = Cost::MAX;

/// Well within what a [`Cost`] can hold.
const FURTHEST: u32 = 30_000;
const STRAIGHT: u32 = 100;
const DIAGONAL: u32 = 141;
/// The most that uneven ground adds to a step. It makes roads wind and borders wander.
const UNEVENNESS: u64 = 16;
/// What mountains cost those who can cross them.
const MOUNTAIN_COST: u32 = 180;
/// What forest costs those who keep it.
const KEPT_FOREST_COST: u32 = 80;
/// The flood takes cells in bands this wide. No step is shorter, so the order within a band does not matter.
const BAND: u32 = 64;
/// Enough bands to hold the longest step.
const BANDS: usize = 8;

pub(super) struct Reach {
    home: Cell,
    /// Every cell that is reached, with a margin.
    pub area: Rect,
    /// The square that the lists below cover, row by row.
    window: Rect,
    costs: Vec<Cost>,
    kinds: Vec<CellKind>,
    /// Indices into [`AROUND`]: the step by which each cell was reached.
    steps: Vec<u8>,
}

impl Reach {
    pub fn new(home: Cell, custom: Option<Custom>, country: &Country, rules: &Rules) -> Self {
        let ways = Ways::of(custom);
        let stretched = |reach: u32| (reach * rules.stretch.unwrap_or(100) / 100).min(FURTHEST);
        let on_foot = stretched(rules.trade.reach as u32 * ways.reach);
        let by_boat = stretched(rules.trade.water_reach as u32 * ways.water_reach);
        let quickest = if ways.keeps_forest { KEPT_FOREST_COST } else { STRAIGHT };
        let window = Rect::around(home, (on_foot / quickest).max(by_boat / STRAIGHT) as i32 + 1);
        let kinds = country.read(window);
        let (costs, steps) = (vec![UNREACHED; kinds.len()], vec![0; kinds.len()]);
        let mut reach = Self { home, area: window, window, costs, kinds, steps };
        reach.flood([on_foot, by_boat], ways, rules);
        reach
    }

    /// Whether a change to these cells could change it.
    pub fn depends_on(&self, area: Rect) -> bool {
        let near = area.grown(1).intersection(self.area);
        (near.y..near.y + near.height).any(|y| self.costs_in_row(near, y).iter().any(|&cost| cost != UNREACHED))
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.window.y) * self.window.width + cell.x - self.window.x) as usize
    }

    /// For a cell of its area.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Cost {
        self.costs[self.index(cell)]
    }

    /// For a cell of its area.
    #[inline]
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.kinds[self.index(cell)]
    }

    /// One row of a part of its area.
    pub fn costs_in_row(&self, part: Rect, y: i32) -> &[Cost] {
        if part.width == 0 { &[] } else { &self.costs[self.index(Cell::new(part.x, y))..][..part.width as usize] }
    }

    /// The easiest way home from a cell that is reached, both ends included.
    pub fn way_home(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |&cell| {
            let (dx, dy) = AROUND[usize::from(self.steps[self.index(cell)])];
            (cell != self.home).then(|| cell.offset(-dx, -dy))
        })
    }

    /// Dijkstra's search, to these limits on foot and by boat.
    fn flood(&mut self, [on_foot, by_boat]: [u32; 2], ways: &Ways, rules: &Rules) {
        let step_costs =
            [STRAIGHT, DIAGONAL].map(|length| KINDS.map(|kind| length * ground_cost(kind, ways, rules) / 100));
        let limits =
            KINDS.map(|kind| if kind.is_land() { on_foot } else { by_boat * u32::from(kind == CellKind::Water) });
        let (home, width) = (self.index(self.home), self.window.width as isize);
        let mut bands: [Vec<(Cell, Cost)>; BANDS] = std::array::from_fn(|_| Vec::with_capacity(128));
        let mut taken = Vec::with_capacity(128);
        let (mut low, mut high) = (self.home, self.home);
        self.costs[home] = 0;
        bands[0].push((self.home, 0));
        for band in 0..=on_foot.max(by_boat) / BAND {
            std::mem::swap(&mut taken, &mut bands[band as usize % BANDS]);
            for (cell, cost) in taken.drain(..) {
                let index = self.index(cell);
                let kind = self.kinds[index];
                if self.costs[index] != cost {
                    continue;
                }
                (low, high) = (
                    Cell::new(low.x.min(cell.x), low.y.min(cell.y)),
                    Cell::new(high.x.max(cell.x), high.y.max(cell.y)),
                );
                // The foot of a mountain is claimed, but leads nowhere.
                if kind == CellKind::Mountain && !ways.crosses_mountains && index != home {
                    continue;
                }
                let unevenness = if kind.is_land() { (mix(0, cell.key()) % UNEVENNESS) as u32 } else { 0 };
                for (step, (dx, dy)) in AROUND.into_iter().enumerate() {
                    let next = index.wrapping_add_signed(dy as isize * width + dx as isize);
                    let next_kind = self.kinds[next] as usize;
                    let total = u32::from(cost) + unevenness + step_costs[usize::from(dx != 0 && dy != 0)][next_kind];
                    let is_shorter = (total < self.costs[next].into()) & (total <= limits[next_kind]);
                    if is_shorter && (index == home || self.can_step(index, dx, next, ways)) {
                        (self.costs[next], self.steps[next]) = (total as Cost, step as u8);
                        bands[(total / BAND) as usize % BANDS].push((cell.offset(dx, dy), total as Cost));
                    }
                }
            }
        }
        self.area = Rect::bounding([low, high]).grown(1);
    }

    /// Boats put out from home alone, and neither a road nor a boat slips between two corners.
    #[inline]
    fn can_step(&self, from: usize, dx: i32, to: usize, ways: &Ways) -> bool {
        let is_on_land = self.kinds[to].is_land();
        let is_like = |index: usize| {
            let kind = self.kinds[index];
            (kind.is_land() == is_on_land) & ((kind != CellKind::Mountain) | ways.crosses_mountains)
        };
        is_like(from) & (is_like(from.wrapping_add_signed(dx as isize)) | is_like(to.wrapping_add_signed(-dx as isize)))
    }
}

const KINDS: [CellKind; 8] = {
    use CellKind::*;
    [Open, Forest, Hills, Dry, Vines, Mountain, Water, Outside]
};

/// A percentage of a step over open ground.
fn ground_cost(kind: CellKind, ways: &Ways, rules: &Rules) -> u32 {
    match kind {
        CellKind::Forest if ways.keeps_forest => KEPT_FOREST_COST,
        CellKind::Forest => rules.trade.forest_cost,
        CellKind::Hills => rules.trade.hill_cost,
        CellKind::Mountain => MOUNTAIN_COST,
        _ => 100,
    }
}
