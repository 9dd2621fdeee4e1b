//! Storms: discs in which, for a while, another world's rule replaces the terrain rule.

use serde::{Deserialize, Serialize};
use terra_life::Rule;

use super::{Cell, Rect, rule_text};

const COPY: Rule = Rule::new(0b0_1010_1010, 0b0_1010_1010);
const ANTI_CONWAY: Rule = Rule::new(0b1_1001_1111, 0b1_1101_1111);

/// What a storm does to the land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StormKind {
    /// Conway's Life: the land drowns.
    Flood,
    /// Copy World: new fjords, lakes and islets.
    Upheaval,
    /// Anti-Conway: new land, and harbours cut off from the sea.
    Uplift,
}

impl StormKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Flood, Self::Upheaval, Self::Uplift];

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flood => "flood",
            Self::Upheaval => "upheaval",
            Self::Uplift => "uplift",
        }
    }

    /// The rule that a glider of this kind brings.
    pub fn rule(self) -> Rule {
        match self {
            Self::Flood => Rule::CONWAY,
            Self::Upheaval => COPY,
            Self::Uplift => ANTI_CONWAY,
        }
    }

    /// The kind that any rule is most like, judged by what it does to solid land and to the sea beside it.
    pub fn of(rule: Rule) -> Self {
        let keeps_solid_land = rule.survival() >> 7 == 0b11;
        let invades_open_sea = rule.birth() & 0b111 != 0;
        match (keeps_solid_land, invades_open_sea) {
            (true, _) => Self::Uplift,
            (false, true) => Self::Upheaval,
            (false, false) => Self::Flood,
        }
    }
}

/// A storm that is running.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Storm {
    /// Its centre.
    pub at: Cell,
    /// Its full radius.
    pub radius: i32,
    /// The rule inside it.
    #[serde(with = "rule_text")]
    pub rule: Rule,
    /// The tick at which it opened.
    pub started: u64,
    /// The tick at which it is over.
    pub ends: u64,
}

impl Storm {
    /// What it does to the land.
    pub fn kind(&self) -> StormKind {
        StormKind::of(self.rule)
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::around(self.at, self.radius)
    }
}
