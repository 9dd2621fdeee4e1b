//! What one settlement holds, makes and gets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Cell, Good, Goods, NationId, Rect, SettlementId};

/// How rich a land is in each good, in the order of [`Good::ALL`].
pub(crate) type Richness = [u32; Good::ALL.len()];

/// Cells side by side in a row: the row, the first column and how many.
pub(crate) type Run = (i32, i32, i32);

/// A settlement's land and trade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holding {
    /// The settlement.
    pub id: SettlementId,
    /// What it makes.
    pub good: Good,
    /// Its own good, and those that come by open links.
    pub goods: Goods,
    /// How rich its land is in each good, in the order of [`Good::ALL`]. It makes the richest, unless the one that it
    /// made before is close behind.
    pub richness: Richness,
    /// Its people.
    pub nation: Option<NationId>,
    /// While it has too few goods for its tier, the tick at which it will fall one.
    pub falls_at: Option<u64>,
    /// Since when it has had too few goods for its tier. A moment of that brings no warning.
    pub(crate) short_since: Option<u64>,
    /// Its land, row by row.
    pub(crate) runs: Arc<[Run]>,
    /// Whether the user placed it, so that it never falls for lack of goods.
    pub(crate) placed: bool,
    /// The [`Trial`](super::customs::Trial)s that it has lived through, a bit each.
    pub(crate) trials: u8,
}

impl Holding {
    pub(crate) fn new(id: SettlementId, good: Good) -> Self {
        Self {
            id,
            good,
            goods: good.into(),
            richness: Richness::default(),
            nation: None,
            falls_at: None,
            short_since: None,
            runs: Arc::default(),
            placed: false,
            trials: 0,
        }
    }

    /// The cells of its land, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs.iter().flat_map(|&(y, x, length)| (x..x + length).map(move |x| Cell::new(x, y)))
    }

    /// Whether its land has any of an area's rows.
    pub fn may_reach(&self, area: Rect) -> bool {
        let rows = self.runs.first().zip(self.runs.last());
        rows.is_some_and(|(top, bottom)| top.0 < area.y + area.height && bottom.0 >= area.y)
    }

    /// Whether a cell is of its land.
    pub fn claims(&self, cell: Cell) -> bool {
        if !self.may_reach(Rect::around(cell, 0)) {
            return false;
        }
        let after = self.runs.partition_point(|&(y, x, _)| (y, x) <= (cell.y, cell.x));
        self.runs[..after].last().is_some_and(|&(y, x, length)| y == cell.y && cell.x < x + length)
    }

    /// Whether its land is just that of another holding, as of an older copy of the world.
    pub fn has_same_land(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.runs, &other.runs) || self.runs == other.runs
    }
}
