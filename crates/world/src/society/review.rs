//! Which links are closed, what each settlement gets, and what becomes of one that gets too little.

use super::network::Network;
use super::{Parts, Society};
use crate::context::Context;
use crate::land::Map;
use crate::model::{Break, Cause, Cell, Closure, EventKind, Link, LinkKind, SettlementId, TICKS_PER_SECOND};
use crate::people::{People, shrink};
use crate::rules::Ways;

/// A want of goods that is over sooner than this brings no warning.
const GRACE: u64 = 2 * TICKS_PER_SECOND;

fn ways_at_ends(link: &Link, people: &People) -> [&'static Ways; 2] {
    [link.from, link.to].map(|end| Ways::of(people.get(end).and_then(|town| town.custom)))
}

/// Where and why a link is closed. The reason that will last longest, or that the player can mend, comes first.
fn break_in(link: &Link, quarantined: &[SettlementId], is_shifting: bool, map: &Map, people: &People) -> Option<Break> {
    if let Some((at, _)) = link.cut {
        return Some(Break { at, why: Closure::Quake });
    }
    let is_road = link.kind == LinkKind::Road;
    let mut washout = None;
    for &at in link.cells.iter() {
        let tile = map.tile(at);
        let closes = |&crisis: &_| ways_at_ends(link, people).iter().all(|ways| ways.harm_from(crisis) > 0);
        if let Some(crisis) = tile.active_crisis().filter(|_| is_road).filter(closes) {
            return Some(Break { at, why: Closure::Blight(crisis) });
        }
        // A ferry may cross a lake, which is land: only a shore that is changing can wash a link out.
        if is_shifting && tile.land != is_road && at != link.cells[0] && Some(&at) != link.cells.last() {
            washout = washout.or(Some(Break { at, why: Closure::Washout }));
        }
    }
    let is_shut = quarantined.contains(&link.from) || quarantined.contains(&link.to);
    washout.or(is_shut.then(|| Break { at: link.middle(), why: Closure::Quarantine }))
}

impl Society {
    pub(super) fn review(&mut self, parts: &mut Parts) {
        self.review_links(parts);
        let network = Network::standing(&self.holdings, parts.people, self.links.iter().filter(|link| link.is_open()));
        for ((holding, town), node) in self.holdings.iter_mut().zip(&mut parts.people.settlements).zip(&network.nodes) {
            let limit = node.limit(&parts.cx.rules);
            (holding.goods, town.limit) = (node.goods, Some(limit));
            if limit < town.tier && !holding.placed {
                holding.short_since.get_or_insert(parts.cx.now);
            } else {
                (holding.short_since, holding.falls_at) = (None, None);
            }
        }
    }

    fn review_links(&mut self, parts: &mut Parts) {
        let quarantined = self.quarantined(parts.people);
        // A washout lasts only until the land is still, when the link is rerouted or lost.
        let lasting = |closed: Option<Break>| closed.map(|closed| closed.why).filter(|&why| why != Closure::Washout);
        for link in &mut self.links {
            link.cut = link.cut.filter(|&(_, heals)| parts.cx.now < heals);
            let closed = break_in(link, &quarantined, self.reshaping.is_some(), parts.map, parts.people);
            let before = lasting(std::mem::replace(&mut link.closed, closed));
            match (before, lasting(closed)) {
                (None, Some(why)) => parts.report(link, |from, to| EventKind::LinkClosed { from, to, why }),
                (Some(_), None) => parts.report(link, |from, to| EventKind::LinkOpened { from, to }),
                _ => {}
            }
        }
    }

    /// The wardens who have a sick neighbour.
    fn quarantined(&self, people: &People) -> Vec<SettlementId> {
        let has_wardens = |id| people.get(id).is_some_and(|town| Ways::of(town.custom).has_wardens);
        let sick = people.settlements.iter().filter(|town| town.plague.is_some());
        let neighbours = sick.flat_map(|town| self.links.iter().filter_map(|link| link.beyond(town.id)));
        neighbours.filter(|&id| has_wardens(id)).collect()
    }

    /// Warns those who have too few goods for their tier, and takes a tier from those who have held out their time.
    pub(super) fn wear_down_the_wanting(&mut self, parts: &mut Parts) {
        let cx = parts.cx;
        for (holding, town) in self.holdings.iter_mut().zip(&mut parts.people.settlements) {
            let Some(since) = holding.short_since.filter(|&since| cx.now >= since + GRACE) else { continue };
            let patience = cx.rules.trade.patience * u64::from(cx.difficulty_rules().patience) / 100;
            let falls_at = since + patience * u64::from(Ways::of(town.custom).patience) / 100;
            if holding.falls_at.replace(falls_at).is_none() {
                parts.events.push(cx.event_in(town, EventKind::Wanting { name: town.name.clone() }));
            }
            if cx.now >= falls_at {
                shrink(town, Cause::Want, cx, parts.events);
                (holding.short_since, holding.falls_at) = (None, None);
            }
        }
    }

    /// Cuts the roads over a cell that an earthquake has cracked.
    pub fn cut_roads_at(&mut self, cell: Cell, people: &People, cx: &Context) {
        let crosses =
            |link: &Link| link.cells[0].steps_to(cell) < link.cells.len() as i32 && link.cells.contains(&cell);
        for road in self.links.iter_mut().filter(|link| link.kind == LinkKind::Road && crosses(link)) {
            if ways_at_ends(road, people).iter().all(|ways| !ways.withstands_quakes) {
                road.cut = Some((cell, cx.now + cx.rules.trade.road_healing));
            }
        }
    }
}
