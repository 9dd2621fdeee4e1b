//! What Peoples adds to Classic: lands, goods, links, landings, kinship, peoples and customs.
//!
//! | Step | Gives | When |
//! |---|---|---|
//! | [`renewal`] | each settlement's land, good and links | once the land is still, or a settlement comes or goes |
//! | [`review`] | which links are closed, and who has what | four times a second, and as the land changes |
//! | [`landings`] | settlers | in a game, as they are due |
//! | [`kinship`], [`nations`] | who belongs together | once a second |

mod claim;
mod country;
mod customs;
mod edits;
mod holding;
mod kinship;
mod landings;
mod layout;
mod nations;
mod network;
mod offer;
mod reach;
mod renewal;
mod resizing;
mod review;
mod sites;

use std::sync::Arc;

pub(crate) use country::{CellKind, Country};
pub(crate) use edits::Grant;
pub use holding::Holding;
pub(crate) use kinship::{Bond, Kinship};
pub(crate) use landings::{Landings, NewShore};
pub(crate) use layout::{Layout, Place};
pub(crate) use nations::{Nations, name_for_people};
pub(crate) use network::{Network, Node};
pub use offer::{Change, Offer, Site};
pub(crate) use renewal::same_link;
use serde::{Deserialize, Serialize};
pub(crate) use sites::Prospect;

use crate::context::Context;
use crate::land::Map;
use crate::land::relief::Surveyor;
use crate::model::{
    Cell, Command, Event, Link, Power, Rect, Refusal, Settlement, SettlementId, TICKS_PER_SECOND, Tier,
};
use crate::people::People;
use crate::rules::Ways;

const REVIEW_EVERY: u64 = TICKS_PER_SECOND / 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Society {
    /// One for each settlement, in their order.
    pub holdings: Vec<Holding>,
    /// In order of their ends.
    pub links: Vec<Link>,
    /// The first and the last tick at which the land has changed since lands were renewed.
    pub reshaping: Option<(u64, u64)>,
    pub landings: Landings,
    pub kinship: Kinship,
    pub nations: Nations,
    /// The links that the user drew, and the ends of those that the user removed.
    #[serde(default)]
    pub drawn_links: Vec<Link>,
    #[serde(default)]
    pub removed_links: Vec<(SettlementId, SettlementId)>,
    /// The land that the user gave away, row by row.
    #[serde(default)]
    pub grants: Vec<Grant>,
    /// The settlements whose people the user chose.
    #[serde(default)]
    pub sworn: Vec<SettlementId>,
    /// The layout that was last worked out. It only saves time: the next is the same without it.
    #[serde(skip)]
    pub layout: Option<Arc<Layout>>,
}

/// The parts of a world that a society reads and acts on.
pub(crate) struct Parts<'a> {
    pub map: &'a mut Map,
    pub surveyor: &'a Surveyor,
    pub people: &'a mut People,
    pub cx: &'a Context,
    pub events: &'a mut Vec<Event>,
}

impl Society {
    /// The society's part of a tick.
    pub fn step(&mut self, parts: &mut Parts) {
        self.follow_changes(parts);
        let now = parts.cx.now;
        self.lay_out_once(parts);
        if now.is_multiple_of(REVIEW_EVERY) {
            self.review(parts);
            self.wear_down_the_wanting(parts);
        }
        if parts.cx.is_game() {
            self.step_landings(parts);
        }
        if now.is_multiple_of(kinship::STEP_EVERY) {
            self.kinship.step(&self.links, parts);
            self.step_nations(parts);
        }
    }

    /// The same for a world whose history stands still: lands and links follow the land, and nothing else changes.
    pub fn step_in_place(&mut self, parts: &mut Parts) {
        self.follow_changes(parts);
        self.lay_out_once(parts);
        if parts.cx.now.is_multiple_of(REVIEW_EVERY) {
            self.review(parts);
            self.end_empty_peoples(parts);
        }
    }

    /// Leaves nothing for later, so that the end of a year is the same however it was reached.
    pub fn end_year(&mut self, parts: &mut Parts) {
        if parts.map.take_reshaped() || self.reshaping.is_some() {
            self.renew(parts);
        } else {
            self.review(parts);
        }
    }

    /// Forgets all, and in Peoples begins again from the settlements that stand.
    pub fn begin_afresh(&mut self, parts: &mut Parts) {
        *self = Self::default();
        parts.map.take_reshaped();
        for settlement in &mut parts.people.settlements {
            (settlement.limit, settlement.custom) = (None, None);
        }
        if parts.cx.is_peoples() {
            self.follow_changes(parts);
            self.holdings.iter_mut().for_each(|holding| holding.placed = true);
        }
    }

    /// Notes that the user has just placed a settlement.
    pub fn mark_newest_as_placed(&mut self, parts: &mut Parts) {
        if parts.cx.is_peoples() {
            self.follow_changes(parts);
            self.holdings.iter_mut().last().into_iter().for_each(|holding| holding.placed = true);
        }
    }

    /// Whether a command of Peoples can be given.
    pub fn check(&self, command: &Command, is_game: bool, map: &Map, cx: &Context) -> Result<(), Refusal> {
        match command {
            Command::Land { at } => self.landings.site_near(*at, map, &cx.rules).map(drop),
            Command::Custom { people, custom } => {
                let nation = self.nations.named(people).ok_or(Refusal::NoSuchPeople)?;
                if is_game && !nation.choices.contains(custom) { Err(Refusal::NotAChoice) } else { Ok(()) }
            }
            Command::SetPeoples(_) if cx.is_game() => Err(Refusal::SandboxOnly),
            Command::Road { .. } | Command::RemoveRoad { .. } | Command::Claim { .. } | Command::FormPeople { .. }
                if !cx.is_peoples() =>
            {
                Err(Refusal::NeedsPeoples)
            }
            _ => Ok(()),
        }
    }

    /// What a command costs where it is aimed, as a percentage of its usual price.
    pub fn price_percent(&self, command: &Command, people: &People) -> u32 {
        let ways = |at| Ways::of(self.owner(at, people).and_then(|owner| owner.custom));
        match *command {
            Command::Cast { power: Power::Volcano, at, .. } => ways(at).volcano_cost,
            Command::Paint { at, .. } | Command::Erase { at, .. } => ways(at).brush_cost,
            _ => 100,
        }
    }

    pub fn holding(&self, id: SettlementId) -> Option<&Holding> {
        self.index_of(id).map(|index| &self.holdings[index])
    }

    fn index_of(&self, id: SettlementId) -> Option<usize> {
        self.holdings.binary_search_by_key(&id, |holding| holding.id).ok()
    }

    /// The settlement whose land a cell is.
    pub fn owner<'a>(&self, cell: Cell, people: &'a People) -> Option<&'a Settlement> {
        people.get(self.holdings.iter().find(|holding| holding.claims(cell))?.id)
    }

    /// The lands that may reach into an area, of those whose ways are `wanted`.
    pub fn lands_of(&self, people: &People, area: Rect, wanted: impl Fn(&Ways) -> bool) -> Vec<&Holding> {
        let towns = people.settlements.iter().filter(|town| wanted(Ways::of(town.custom)));
        towns.filter_map(|town| self.holding(town.id)).filter(|holding| holding.may_reach(area)).collect()
    }

    /// The settlements as they are, with every link counted as open.
    pub fn network(&self, people: &People) -> Network {
        Network::standing(&self.holdings, people, self.links.iter())
    }

    /// For each city, the settlements that alone bring it some good.
    pub fn sole_suppliers(&self, people: &People) -> Vec<SettlementId> {
        let network = self.network(people);
        let is_city = |&index: &usize| people.get(network.nodes[index].id).is_some_and(|town| town.tier == Tier::City);
        let suppliers = (0..network.nodes.len()).filter(is_city).flat_map(|city| network.sole_suppliers(city));
        suppliers.map(|supplier| network.nodes[supplier].id).collect()
    }
}
