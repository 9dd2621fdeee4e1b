//! What wins a game.

use serde::{Deserialize, Serialize};

use crate::model::{Cell, Tier, Time};
use crate::rules::Rules;

/// One condition of a win. A game is won on the first tick at which all of its goals are met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Goal {
    /// The rules' number of cities have stood through the finale.
    Siege {},
    /// Enough settlements stand that are of a tier or above it.
    Settlements {
        /// How many.
        count: u32,
        /// The least tier that counts.
        #[serde(default = "any_tier")]
        tier: Tier,
    },
    /// The game has lasted.
    Survive {
        /// How long.
        until: Time,
    },
    /// No crisis, storm or glider is about, and the level has none left to send.
    Calm {},
    /// A cell is land.
    Land {
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
    },
    /// A cell is sea.
    Sea {
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
    },
}

fn any_tier() -> Tier {
    Tier::Hamlet
}

impl Goal {
    /// The cell that it is about, if any.
    pub fn place(self) -> Option<Cell> {
        match self {
            Self::Land { x, y } | Self::Sea { x, y } => Some(Cell::new(x, y)),
            _ => None,
        }
    }

    /// What it asks of the player, in a few words.
    pub fn describe(self, rules: &Rules) -> String {
        let counted = |count: usize, tier: Tier| match (count, tier) {
            (1, Tier::Hamlet) => "a settlement".into(),
            (1, _) => format!("a {}", tier.name()),
            (_, Tier::Hamlet) => format!("{count} settlements"),
            (_, Tier::City) => format!("{count} cities"),
            _ => format!("{count} {}s", tier.name()),
        };
        match self {
            Self::Siege {} => {
                format!("Hold {} for {}", counted(rules.steward.goal_cities, Tier::City), Time(rules.steward.finale))
            }
            Self::Settlements { count, tier } => format!("Have {}", counted(count as usize, tier)),
            Self::Survive { until } => format!("Last until {until}"),
            Self::Calm {} => "End every trouble".into(),
            Self::Land { x, y } => format!("Have land at {x}, {y}"),
            Self::Sea { x, y } => format!("Have sea at {x}, {y}"),
        }
    }
}
