//! Renewing lands, goods and links. It waits for the land to be still, so that nothing flickers.

use std::sync::Arc;

use super::country::Country;
use super::holding::Holding;
use super::layout::{Layout, Place};
use super::network::Network;
use super::{Parts, Society};
use crate::context::Context;
use crate::land::Map;
use crate::land::relief::Surveyor;
use crate::model::{EventKind, Link, SettlementId, TICKS_PER_SECOND};
use crate::people::People;

/// Three terrain steps.
const STILL_FOR: u64 = 24;
/// Land that is never still, such as under a law, is read this often even so.
const LONGEST_WAIT: u64 = 8 * TICKS_PER_SECOND;

impl Society {
    /// Catches up with the land and the settlements, as far as is due.
    pub fn follow_changes(&mut self, parts: &mut Parts) {
        let now = parts.cx.now;
        let is_reshaped = parts.map.take_reshaped();
        if is_reshaped {
            self.reshaping = Some((self.reshaping.map_or(now, |(first, _)| first), now));
        }
        let is_due = |(first, last): (u64, u64)| {
            now.saturating_sub(last) >= STILL_FOR || now.saturating_sub(first) >= LONGEST_WAIT
        };
        let holders = self.holdings.iter().map(|holding| holding.id);
        if self.reshaping.is_some_and(is_due) || holders.ne(parts.people.settlements.iter().map(|town| town.id)) {
            self.renew(parts);
        } else if is_reshaped {
            self.review(parts);
        }
    }

    /// The country as it is at this very moment.
    pub fn country_now(&self, map: &Map, surveyor: &Surveyor, cx: &Context) -> Country {
        match &self.layout {
            Some(layout) if layout.country.is_of(map) => layout.country.clone(),
            Some(layout) => layout.country.updated(map, surveyor, cx.seed),
            None => Country::new(map, surveyor, cx.seed),
        }
    }

    /// The layout that the land and the settlements give at this very moment.
    pub fn layout_now(&self, map: &Map, surveyor: &Surveyor, people: &People, cx: &Context) -> Arc<Layout> {
        let places = || people.settlements.iter().map(Place::from);
        if let Some(layout) =
            self.layout.as_ref().filter(|layout| layout.country.is_of(map) && layout.places().eq(places()))
        {
            return layout.clone();
        }
        let country = self.country_now(map, surveyor, cx);
        let last = self.layout.clone().unwrap_or_else(|| Arc::new(Layout::unsettled(country.clone())));
        Arc::new(last.changed_to(country, places(), &cx.rules))
    }

    /// Works out a layout if there is none yet, as in a world that has just been made or opened.
    pub fn lay_out_once(&mut self, parts: &Parts) {
        if self.layout.is_none() {
            self.layout = Some(self.layout_now(parts.map, parts.surveyor, parts.people, parts.cx));
        }
    }

    pub fn renew(&mut self, parts: &mut Parts) {
        self.renew_after_move(None, parts);
    }

    /// A settlement that has `moved` has no habit of making its old good.
    pub(super) fn renew_after_move(&mut self, moved: Option<SettlementId>, parts: &mut Parts) {
        self.reshaping = None;
        if self.holdings.is_empty() && parts.people.settlements.is_empty() && self.landings.offer.is_none() {
            // Nothing needs the relief yet, and on a large map it is slow.
            return;
        }
        let layout = self.layout_now(parts.map, parts.surveyor, parts.people, parts.cx);
        self.drop_stale_grants(parts.people);
        self.renew_holdings(&layout, moved, parts);
        self.renew_links(&layout, parts);
        self.layout = Some(layout);
        self.review(parts);
        self.renew_offer(parts);
    }

    fn renew_holdings(&mut self, layout: &Layout, moved: Option<SettlementId>, parts: &mut Parts) {
        let made_before = |id| self.holding(id).filter(|_| Some(id) != moved).map(|holding| holding.good);
        let network = Network::of(layout, made_before, &parts.cx.rules);
        let mut holdings = Vec::with_capacity(layout.seats.len());
        for ((seat, node), town) in layout.seats.iter().zip(&network.nodes).zip(&parts.people.settlements) {
            if made_before(seat.id).is_some_and(|before| before != node.good) {
                let kind = EventKind::GoodChanged { name: town.name.clone(), good: node.good };
                parts.events.push(parts.cx.event_in(town, kind));
            }
            let before = self.holding(seat.id).cloned().unwrap_or_else(|| Holding::new(seat.id, node.good));
            // The window redraws a land only when it is not the very same.
            let runs = self.with_grants(seat.id, &seat.claim.runs, &layout.country);
            let runs = if before.runs == runs { before.runs.clone() } else { runs };
            holdings.push(Holding { good: node.good, richness: seat.claim.richness, runs, ..before });
        }
        self.holdings = holdings;
    }

    fn renew_links(&mut self, layout: &Layout, parts: &mut Parts) {
        let mut links: Vec<Link> = layout.links().cloned().collect();
        if parts.cx.rules.stretch.is_some() {
            links = worth_building(&links);
        }
        self.redraw(&mut links, parts.people);
        let old_links = std::mem::take(&mut self.links);
        for gone in old_links.iter().filter(|old| same_link(&links, old).is_none()) {
            parts.report(gone, |from, to| EventKind::Unlinked { from, to, kind: gone.kind });
        }
        for link in &mut links {
            match same_link(&old_links, link) {
                Some(old) => link.inherit(old),
                None => parts.report(link, |from, to| EventKind::Linked { from, to, kind: link.kind }),
            }
        }
        self.links = links;
    }
}

/// The links that are not much like going by way of a third settlement. They join all that the whole lot does.
fn worth_building(links: &[Link]) -> Vec<Link> {
    let length = |one: SettlementId, other: SettlementId| {
        let index = links.binary_search_by_key(&(one.min(other), one.max(other)), Link::ends).ok()?;
        Some(links[index].cells.len())
    };
    let has_a_way_round = |link: &Link| {
        let direct = link.cells.len();
        let mut ways = links.iter().filter_map(|leg| Some((leg.cells.len(), length(leg.beyond(link.from)?, link.to)?)));
        ways.any(|(out, on)| out.max(on) < direct && 2 * (out * out + on * on) < 3 * direct * direct)
    };
    links.iter().filter(|link| !has_a_way_round(link)).cloned().collect()
}

/// The link of the same kind between the same ends.
pub(crate) fn same_link<'a>(links: &'a [Link], like: &Link) -> Option<&'a Link> {
    let index = links.binary_search_by_key(&like.ends(), Link::ends).ok()?;
    Some(&links[index]).filter(|link| link.kind == like.kind)
}

impl Link {
    /// A road that has only changed its course is still cut, at the nearest cell.
    fn inherit(&mut self, old: &Self) {
        if self.cells == old.cells {
            self.cells = old.cells.clone();
        }
        let nearest = |to| self.cells.iter().copied().min_by_key(|cell| cell.distance_squared(to)).unwrap_or(to);
        self.cut = old.cut.map(|(at, heals)| (nearest(at), heals));
        self.closed = old.closed;
    }
}

impl Parts<'_> {
    /// Tells of a link by the names of its ends. One that was removed without a trace has none, and is not told of.
    pub(super) fn report(&mut self, link: &Link, kind: impl FnOnce(Arc<str>, Arc<str>) -> EventKind) {
        if let (Some(from), Some(to)) = (self.people.name_of(link.from), self.people.name_of(link.to)) {
            let at = link.closed.map_or_else(|| link.middle(), |closed| closed.at);
            self.events.push(self.cx.event(at, kind(from.clone(), to.clone())));
        }
    }
}
