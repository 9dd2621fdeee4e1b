//! Whether the land and sea around a settlement can keep it.

use super::People;
use crate::land::Map;
use crate::model::{Cell, Rect, Settlement, Siting};
use crate::rules::{Rules, Ways};

pub(crate) fn has_sea_near(at: Cell, is_sea: impl Fn(Cell) -> bool, rules: &Rules) -> bool {
    Rect::around(at, rules.people.harbour_reach).cells().any(is_sea)
}

/// How a settlement would lie if these cells were sea.
pub(crate) fn siting(settlement: &Settlement, is_sea: impl Fn(Cell) -> bool, rules: &Rules) -> Siting {
    let mut land = Rect::around(settlement.at, 2).cells().filter(|&cell| cell != settlement.at && !is_sea(cell));
    if Ways::of(settlement.custom).needs_no_shore {
        Siting::Sound
    } else if land.nth(rules.people.least_land - 1).is_none() {
        Siting::Stranded
    } else if settlement.harbour && !has_sea_near(settlement.at, is_sea, rules) {
        Siting::Landlocked
    } else {
        Siting::Sound
    }
}

impl People {
    pub fn check_sitings(&mut self, map: &Map, rules: &Rules) {
        for settlement in &mut self.settlements {
            settlement.siting = siting(settlement, |cell| map.is_sea(cell), rules);
        }
    }
}
