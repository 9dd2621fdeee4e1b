//! Figures that can be read without a world, and so are Classic's. A world's own are in [`Rules`](crate::Rules).

use crate::hazards::sea::Gun;
use crate::model::{Command, Difficulty, Power, Rect, Settlement, Storm, Tile};
use crate::rules::BALANCE;
use crate::rules::figures::DifficultyRules;

impl Command {
    /// What it costs in Classic, or `None` if Steward does not allow it.
    pub fn cost(&self) -> Option<u32> {
        BALANCE.cost(self)
    }
}

impl Power {
    /// Its price in Classic.
    pub fn cost(self) -> u32 {
        BALANCE.power_cost(self)
    }

    /// Its usual radius in Classic; for an earthquake, the beams' length.
    pub fn radius(self) -> i32 {
        BALANCE.power_radius(self)
    }
}

impl Difficulty {
    /// Its figures in Classic.
    pub fn level(self) -> &'static DifficultyRules {
        BALANCE.difficulty(self)
    }
}

impl Tile {
    /// Whether this is land that can be farmed in Classic.
    pub fn is_fertile(self) -> bool {
        BALANCE.is_fertile(self)
    }
}

impl Settlement {
    /// How close it is to losing a tier in Classic.
    pub fn damage_percent(&self) -> u32 {
        BALANCE.damage_percent(self)
    }

    /// How close it is to the next tier in Classic; 100 for a city.
    pub fn growth_percent(&self) -> u32 {
        BALANCE.growth_percent(self)
    }
}

impl Storm {
    /// Its radius at a tick in Classic. A flood drowns all that it covers, so it grows from a point.
    pub fn radius_at(&self, tick: u64) -> i32 {
        BALANCE.storm_radius(self, tick)
    }
}

impl Gun {
    /// Where nothing can be cast in Classic: one stray cell would break it.
    pub fn keep_out(&self) -> Rect {
        self.keep_out_under(&BALANCE)
    }
}
