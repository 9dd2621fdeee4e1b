//! What settlers offer, and what a change would do to the settlements.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Cell, Good, Goods, Link, SettlementId, Tier};

/// Settlers who wait for the player to pick their site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// One to three.
    pub sites: Vec<Site>,
    /// The tick at which they came.
    pub since: u64,
    /// The tick at which they pick for themselves, or a `mover` stays where it is.
    pub ends: u64,
    /// On a full island, the poor settlement that would move to the site.
    pub mover: Option<SettlementId>,
    /// The ruin whose survivors they are.
    pub heirs_of: Option<Arc<str>>,
}

/// A place to settle, and what a settlement would have there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// Its cell.
    pub at: Cell,
    /// The id that the settlement would have.
    pub id: SettlementId,
    /// What it would make.
    pub good: Good,
    /// That, and what its links would bring.
    pub goods: Goods,
    /// Its links.
    pub links: Vec<Link>,
    /// What it would do to other settlements.
    pub changes: Vec<Change>,
    /// Whether it is on the shore that the player made last.
    pub is_on_new_shore: bool,
}

/// How one settlement would differ: each pair is before and after. Links count as open, even if they are closed now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The settlement.
    pub id: SettlementId,
    /// What it makes.
    pub good: (Good, Good),
    /// What it has.
    pub goods: (Goods, Goods),
    /// The highest tier that this allows.
    pub limit: (Tier, Tier),
}

/// How far from a site a pick may fall.
pub(super) const PICK_REACH: i32 = 2;

impl Offer {
    /// The site that a pick of this cell means.
    pub fn site_near(&self, cell: Cell) -> Option<&Site> {
        self.sites.iter().find(|site| site.at.within(PICK_REACH, cell))
    }
}
