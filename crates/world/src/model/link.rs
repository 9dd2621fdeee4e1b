//! Roads and ferries.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Crisis, SettlementId};

/// How a link runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LinkKind {
    /// Over land.
    Road,
    /// Over water.
    Ferry,
}

impl LinkKind {
    /// In lower case.
    pub fn name(self) -> &'static str {
        ["road", "ferry"][self as usize]
    }
}

/// Why a link carries nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Closure {
    /// Drought or famine lies on the road.
    Blight(Crisis),
    /// An earthquake has cut the road.
    Quake,
    /// The road has sunk, or land has risen in the ferry's way.
    Washout,
    /// Wardens have shut it against the plague.
    Quarantine,
}

impl Closure {
    /// As in "closed by …".
    pub fn name(self) -> &'static str {
        match self {
            Self::Blight(crisis) => crisis.name(),
            Self::Quake => "an earthquake",
            Self::Washout => "the shifting shore",
            Self::Quarantine => "the wardens",
        }
    }
}

/// Where and why a link is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Break {
    /// A cell of the link.
    pub at: Cell,
    /// The reason.
    pub why: Closure,
}

/// A road or a ferry between two settlements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// The older of its two ends.
    pub from: SettlementId,
    /// The newer.
    pub to: SettlementId,
    /// Road or ferry.
    pub kind: LinkKind,
    /// From one settlement's cell to the other's, each beside the last, if only by a corner.
    pub cells: Arc<[Cell]>,
    /// `None` while it is open.
    pub closed: Option<Break>,
    /// Where an earthquake last cut it, and the tick at which that heals.
    pub(crate) cut: Option<(Cell, u64)>,
}

impl Link {
    /// Whether it carries goods.
    pub fn is_open(&self) -> bool {
        self.closed.is_none()
    }

    /// Its two settlements, the older first.
    pub fn ends(&self) -> (SettlementId, SettlementId) {
        (self.from, self.to)
    }

    /// Where it leads from this settlement, if that is one of its ends.
    pub fn beyond(&self, end: SettlementId) -> Option<SettlementId> {
        [(self.from, self.to), (self.to, self.from)].into_iter().find(|&(near, _)| near == end).map(|(_, far)| far)
    }

    /// The cell half-way along.
    pub fn middle(&self) -> Cell {
        self.cells[self.cells.len() / 2]
    }
}
