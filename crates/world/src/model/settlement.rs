//! Where people live, and what they leave.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Crisis, Custom};

/// What a settlement is known by, whatever it is named. A world counts them from 1, and gives none out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SettlementId(pub u64);

/// A settlement's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    /// Newly founded.
    Hamlet,
    /// The second tier.
    Village,
    /// The third tier.
    Town,
    /// The largest.
    City,
}

impl Tier {
    /// From the smallest up.
    pub const ALL: [Self; 4] = [Self::Hamlet, Self::Village, Self::Town, Self::City];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["hamlet", "village", "town", "city"][self as usize]
    }

    /// 1 for a hamlet to 4 for a city.
    pub fn rank(self) -> u32 {
        self as u32 + 1
    }
}

/// A place where people live.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settlement {
    /// Its identity.
    pub id: SettlementId,
    /// Its cell, which stays land.
    pub at: Cell,
    /// Its name.
    pub name: Arc<str>,
    /// Its size.
    pub tier: Tier,
    /// In thousandths of a point; see [`Settlement::damage_percent`].
    pub damage: u32,
    /// If it has the plague, for how many spread ticks.
    pub plague: Option<u8>,
    /// Plague cannot reach it before this tick.
    pub immune_until: u64,
    /// Whether the land and sea around it can keep it.
    pub siting: Siting,
    /// Whether it was founded near the sea, and so needs it.
    pub harbour: bool,
    pub(crate) growth: u32,
    /// In Peoples, the highest tier that its goods allow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<Tier>,
    /// In Peoples, its people's custom.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub custom: Option<Custom>,
}

impl Settlement {
    pub(crate) fn hamlet(id: SettlementId, at: Cell, name: Arc<str>, harbour: bool) -> Self {
        Self {
            id,
            at,
            name,
            tier: Tier::Hamlet,
            damage: 0,
            growth: 0,
            plague: None,
            immune_until: 0,
            siting: Siting::Sound,
            harbour,
            limit: None,
            custom: None,
        }
    }

    /// Whether it is neither sick nor immune at this tick.
    pub fn can_catch_plague(&self, tick: u64) -> bool {
        self.plague.is_none() && tick >= self.immune_until
    }
}

/// What an abandoned settlement leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruin {
    /// The settlement that it was.
    pub id: SettlementId,
    /// Its cell, which may since have sunk.
    pub at: Cell,
    /// The settlement's name.
    pub name: Arc<str>,
    /// The tick at which it was abandoned.
    pub since: u64,
}

/// How a settlement lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Siting {
    /// It has land around it, and sea if it needs it.
    Sound,
    /// Too little land is left around it.
    Stranded,
    /// It is a harbour with no sea near.
    Landlocked,
}

/// How a settlement fares: the answer to "why isn't it growing?".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// A crisis is harming it.
    Stricken(Crisis),
    /// It has too little land around it. Raising land helps.
    Stranded,
    /// Its harbour is cut off from the sea. Sinking land helps.
    Landlocked,
    /// The food ratio is under 1.
    Hungry,
    /// There is enough food to live on, but too little to grow.
    ShortOfFood,
    /// It is growing, at this percentage of the fastest rate.
    Growing(u32),
    /// It is a city, and all is well.
    Thriving,
    /// It has too few different goods to grow, or to stay as it is.
    ShortOfGoods,
}
