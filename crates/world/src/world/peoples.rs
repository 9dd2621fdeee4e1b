//! What can be read from a world of Peoples. In Classic each of these is empty.

use super::parts::World;
use crate::model::{Cell, Custom, Good, Link, Nation, NationId, Ruleset, Settlement, SettlementId, Tier};
use crate::record::{self, Entry};
use crate::society::{Holding, Offer};

impl World {
    /// Which game's rules it runs by.
    pub fn ruleset(&self) -> Ruleset {
        self.cx.rules.ruleset
    }

    /// Every road and ferry, in order of their ends.
    pub fn links(&self) -> &[Link] {
        &self.society.links
    }

    /// Each settlement's land and trade, in the order of [`World::settlements`].
    #[doc(hidden)]
    pub fn holdings(&self) -> &[Holding] {
        &self.society.holdings
    }

    /// One settlement's land and trade.
    #[doc(hidden)]
    pub fn holding(&self, id: SettlementId) -> Option<&Holding> {
        self.society.holding(id)
    }

    /// The settlement whose land a cell is.
    #[doc(hidden)]
    pub fn owner(&self, cell: Cell) -> Option<&Settlement> {
        self.society.owner(cell, &self.people)
    }

    /// How many land cells some settlement claims.
    pub fn claimed(&self) -> u32 {
        self.holdings().iter().flat_map(Holding::cells).filter(|&cell| self.map.is_land(cell)).count() as u32
    }

    /// How many different goods a settlement needs for a tier.
    #[doc(hidden)]
    pub fn goods_needed(&self, settlement: &Settlement, tier: Tier) -> usize {
        self.cx.rules.goods_needed(tier, settlement.custom)
    }

    /// The settlers who are waiting for the player to pick their site.
    #[doc(hidden)]
    pub fn offer(&self) -> Option<&Offer> {
        self.society.landings.offer.as_ref()
    }

    /// In a game, the tick from which the next settlers may come, unless the island is full.
    #[doc(hidden)]
    pub fn next_landing(&self) -> Option<u64> {
        self.society.landings.due(&self.people, self.rules()).filter(|_| self.cx.is_peoples() && self.cx.is_game())
    }

    /// The good that a land cell counts toward.
    #[doc(hidden)]
    pub fn good_at(&self, cell: Cell) -> Option<Good> {
        self.society.layout.as_ref()?.country.kind(cell).good()
    }

    /// Every people, oldest first.
    #[doc(hidden)]
    pub fn nations(&self) -> &[Nation] {
        &self.society.nations.list
    }

    /// The people with this id, while it lasts.
    #[doc(hidden)]
    pub fn nation(&self, id: NationId) -> Option<&Nation> {
        self.society.nations.get(id)
    }

    /// The people that a settlement belongs to.
    #[doc(hidden)]
    pub fn nation_of(&self, id: SettlementId) -> Option<&Nation> {
        self.nation(self.holding(id)?.nation?)
    }

    /// The kinship along a link, as a percentage of what makes its ends one people.
    #[doc(hidden)]
    pub fn kinship(&self, link: &Link) -> u32 {
        self.society.kinship.percent(link.ends())
    }

    /// Why a custom is among a people's choices, such as "They have lived through drought.", if it has a reason.
    #[doc(hidden)]
    pub fn root_of(&self, nation: &Nation, custom: Custom) -> Option<&'static str> {
        self.society.root_of(nation.id, custom)
    }

    /// The life of a settlement or a ruin, in a few short sentences, oldest first.
    #[doc(hidden)]
    pub fn biography(&self, id: SettlementId) -> &[Entry] {
        self.memory.biography(id)
    }

    /// The story of its towns and peoples so far, in a few sentences.
    #[doc(hidden)]
    pub fn saga(&self) -> Vec<String> {
        record::saga(&self.memory, &self.people, &self.society, self.outcome())
    }

    /// Whether a tick can run without first surveying the whole map, which takes seconds on a large one. Peoples reads
    /// the relief, so a window holds its clock until [`World::relief`] has finished once.
    #[doc(hidden)]
    pub fn is_ready_to_tick(&self) -> bool {
        !self.cx.is_peoples() || self.is_relief_at_hand()
    }

    /// Whether the relief can be read without first surveying a large map.
    #[doc(hidden)]
    pub fn is_relief_at_hand(&self) -> bool {
        /// A map this small is surveyed within a frame or two.
        const QUICK_CELLS: i64 = 100_000;
        self.bounds().area() <= QUICK_CELLS || self.surveyor.has_surveyed()
    }
}
