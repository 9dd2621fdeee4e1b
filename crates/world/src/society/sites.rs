//! Where settlers could live, and what they would have there.

use std::sync::Arc;

use super::Society;
use super::country::Country;
use super::landings::NewShore;
use super::layout::{Layout, Place};
use super::network::Network;
use super::offer::Site;
use crate::context::Context;
use crate::land::Map;
use crate::land::relief::Surveyor;
use crate::model::{Cell, Rect, SettlementId, Tier};
use crate::people::{People, is_good_site, is_spaced};
use crate::rules::Rules;

/// On new shore, settlers keep as near as they can to this many neighbours.
const NEIGHBOURS_SOUGHT: usize = 3;

/// The world as settlers find it, in which sites and changes to the land can be tried.
pub(crate) struct Prospect<'a> {
    pub layout: Arc<Layout>,
    /// What the layout makes of the settlements.
    pub network: Network,
    /// On a full island, the settlement that would move.
    pub mover: Option<SettlementId>,
    people: &'a People,
    rules: &'a Rules,
}

impl Society {
    pub fn prospect<'a>(&self, map: &Map, surveyor: &Surveyor, people: &'a People, cx: &'a Context) -> Prospect<'a> {
        let layout = self.layout_now(map, surveyor, people, cx);
        let network = Network::of(&layout, |id| self.holding(id).map(|holding| holding.good), &cx.rules);
        let mover = match &self.landings.offer {
            Some(offer) => offer.mover,
            None if people.settlements.len() < cx.rules.landings.most => None,
            None => poorest(&network, people),
        };
        Prospect { layout, network, mover, people, rules: &cx.rules }
    }
}

/// Of the settlements that are not cities, the one with fewest goods, and then the least missed and the smallest.
fn poorest(network: &Network, people: &People) -> Option<SettlementId> {
    let mut missed = vec![0; network.nodes.len()];
    for (index, node) in network.nodes.iter().enumerate() {
        network.sole_suppliers(index).for_each(|supplier| missed[supplier] += node.goods.count().pow(2));
    }
    let towns =
        people.settlements.iter().zip(&network.nodes).zip(missed).filter(|((town, _), _)| town.tier < Tier::City);
    towns.min_by_key(|((town, node), missed)| (node.goods.count(), *missed, town.tier)).map(|((town, _), _)| town.id)
}

impl Prospect<'_> {
    /// Whether anyone would come to a new site: settlers, or on a full island a mover.
    pub fn has_settlers(&self) -> bool {
        self.people.settlers && (self.mover.is_some() || self.people.settlements.len() < self.rules.landings.most)
    }

    /// The id that a settlement on a new site would have.
    pub fn newcomer(&self) -> SettlementId {
        self.mover.unwrap_or(SettlementId(self.people.foundings + 1))
    }

    fn neighbours(&self) -> impl Iterator<Item = Cell> {
        self.people.settlements.iter().filter(|town| Some(town.id) != self.mover).map(|town| town.at)
    }

    /// Whether a cell is far enough from every settlement that would stay.
    pub fn has_room_at(&self, cell: Cell) -> bool {
        is_spaced(cell, self.neighbours(), self.rules) && self.people.settlement_at(cell).is_none()
    }

    /// Whether the founding rule permits a site.
    pub fn is_fit(&self, cell: Cell, map: &Map) -> bool {
        is_good_site(map, cell, self.rules) && map.realm().contains(cell) && self.has_room_at(cell)
    }

    /// The distance from a cell to its nearest neighbours, squared and summed.
    pub fn remoteness(&self, cell: Cell) -> i64 {
        let mut nearest = [i64::MAX; NEIGHBOURS_SOUGHT];
        for distance in self.neighbours().map(|other| other.distance_squared(cell)) {
            nearest[NEIGHBOURS_SOUGHT - 1] = distance.min(nearest[NEIGHBOURS_SOUGHT - 1]);
            nearest.sort_unstable();
        }
        nearest.into_iter().filter(|&distance| distance < i64::MAX).sum()
    }

    /// The cell of a new shore that settlers would choose, of those that are `fit`.
    pub fn site_on(&self, shore: NewShore, fit: impl Fn(Cell) -> bool) -> Option<Cell> {
        let cells = Rect::around(shore.at, shore.radius + 1).disc(shore.at, shore.radius + 1);
        cells.filter(|&cell| fit(cell)).min_by_key(|&cell| self.remoteness(cell))
    }

    /// The settlements in another country, with a newcomer if a site is given.
    pub fn sketch(&self, country: Country, site: Option<Cell>) -> (Layout, Network) {
        let id = self.newcomer();
        let custom = self.people.get(id).and_then(|mover| mover.custom);
        let layout = match site {
            Some(at) => self.layout.with(country, Place { id, at, custom }, self.rules),
            None => self.layout.changed_to(country, self.layout.places(), self.rules),
        };
        let stayed = |other| self.network.get(other).filter(|_| site.is_none() || other != id);
        let network = Network::of(&layout, |other| stayed(other).map(|node| node.good), self.rules);
        (layout, network)
    }

    /// What a settlement would have on a site, and do to the others.
    pub fn site(&self, at: Cell, is_on_new_shore: bool) -> Site {
        let id = self.newcomer();
        let (layout, network) = self.sketch(self.layout.country.clone(), Some(at));
        let own = network.get(id).expect("a sketch holds its newcomer");
        let links = layout.links().filter(|link| link.beyond(id).is_some()).cloned().collect();
        let mut changes = network.changes_since(&self.network, self.rules);
        changes.retain(|change| change.id != id);
        Site { at, id, good: own.good, goods: own.goods, links, changes, is_on_new_shore }
    }

    /// The site on a new shore, if it is fit and, for a mover, no worse than where it lives.
    pub fn site_on_new_shore(&self, shore: NewShore, map: &Map) -> Option<Site> {
        let site = self.site(self.site_on(shore, |cell| self.is_fit(cell, map))?, true);
        self.is_worth_moving(site.goods.count()).then_some(site)
    }

    pub fn is_worth_moving(&self, goods: usize) -> bool {
        self.mover.and_then(|mover| self.network.get(mover)).is_none_or(|mover| goods > mover.goods.count())
    }
}
