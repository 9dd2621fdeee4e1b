//! The events of a history, from which its gazetteer is written and any of its years is rebuilt.
#![expect(missing_docs, reason = "the names of the fields say it all")]

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cause, Cell, Crisis, Custom, Good, NationId, SettlementId, Tier};

/// The most years that a world's history lasts.
pub const MAX_YEARS: u32 = 5_000;

/// Something that happened in a year, counted from 1. Year 0 is before the history began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Happening {
    pub year: u32,
    pub what: What,
}

/// `disaster` and `landmark` are places in the world's lists of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum What {
    Founded {
        town: SettlementId,
        origin: Origin,
        setting: Setting,
        landmark: Option<usize>,
        good: Good,
    },
    /// `suppliers` are neighbours that sent it goods, each a different one.
    Grew {
        town: SettlementId,
        tier: Tier,
        suppliers: Vec<(SettlementId, Good)>,
    },
    Shrank {
        town: SettlementId,
        tier: Tier,
        cause: Option<Cause>,
        disaster: Option<usize>,
    },
    Fell {
        town: SettlementId,
        cause: Cause,
        disaster: Option<usize>,
    },
    /// A ruin has gone under a new settlement.
    BuiltOver {
        town: SettlementId,
        by: SettlementId,
    },
    Struck {
        town: SettlementId,
        disaster: usize,
    },
    Turned {
        town: SettlementId,
        good: Good,
    },
    Sided {
        town: SettlementId,
        people: Option<NationId>,
        left: Option<NationId>,
    },
    Ferried {
        town: SettlementId,
        to: SettlementId,
    },
    Formed {
        people: NationId,
        town: SettlementId,
        parent: Option<NationId>,
    },
    /// A settlement has become its people's chief one.
    Led {
        people: NationId,
        town: SettlementId,
    },
    TookCustom {
        people: NationId,
        custom: Custom,
    },
    Ended {
        people: NationId,
    },
    Began {
        disaster: usize,
    },
    Passed {
        disaster: usize,
    },
}

impl What {
    /// The settlement that it happened to.
    pub fn town(&self) -> Option<SettlementId> {
        match *self {
            Self::Founded { town, .. }
            | Self::Grew { town, .. }
            | Self::Shrank { town, .. }
            | Self::Fell { town, .. }
            | Self::BuiltOver { town, .. }
            | Self::Struck { town, .. }
            | Self::Turned { town, .. }
            | Self::Sided { town, .. }
            | Self::Ferried { town, .. }
            | Self::Formed { town, .. }
            | Self::Led { town, .. } => Some(town),
            Self::TookCustom { .. } | Self::Ended { .. } | Self::Began { .. } | Self::Passed { .. } => None,
        }
    }
}

/// Where a settlement's founders came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// From beyond the map.
    Strangers,
    Settlers(SettlementId),
    Survivors(SettlementId),
    /// It grew up on the road between two others.
    Road(SettlementId, SettlementId),
    /// The user placed it, or it is older than the history.
    Unknown,
}

/// The ground that a settlement was founded on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Setting {
    Mouth,
    River,
    Lakeside,
    Shore,
    Foothills,
    Forest,
    Desert,
    Marsh,
    Hills,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DisasterKind {
    Drought,
    Famine,
    Plague,
    Eruption,
    Wave,
    /// A storm that lets the sea in.
    Flood,
    /// A storm that chokes a harbour with sand.
    Silting,
    Earthquake,
}

impl DisasterKind {
    /// What it harms a settlement with.
    pub fn cause(self) -> Cause {
        match self {
            Self::Drought => Cause::Crisis(Crisis::Drought),
            Self::Famine => Cause::Crisis(Crisis::Famine),
            Self::Plague => Cause::Crisis(Crisis::Plague),
            Self::Eruption => Cause::Crater,
            Self::Wave => Cause::Wave,
            Self::Flood => Cause::Stranded,
            Self::Silting => Cause::Landlocked,
            Self::Earthquake => Cause::Quake,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disaster {
    pub kind: DisasterKind,
    /// Without an article, such as "Grey Fever".
    pub name: Arc<str>,
    pub year: u32,
    pub at: Cell,
    /// The settlement nearest to where it began.
    pub near: SettlementId,
    /// The volcano, bay or pass that it made.
    pub landmark: Option<usize>,
}
