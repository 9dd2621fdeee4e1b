//! Roads and borders as the user has drawn them. They are laid over the layout each time that it is renewed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::claim::runs_of;
use super::country::Country;
use super::holding::Run;
use super::{Parts, Society};
use crate::model::{Cell, EventKind, Link, LinkKind, Refusal, SettlementId, path_through};
use crate::people::People;

/// Land that belongs to a settlement, or to none, however far it lies.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Grant {
    pub run: Run,
    pub to: Option<SettlementId>,
}

/// What is left of a run without some others, which are in order and do not overlap.
fn without((y, x, length): Run, cuts: &[Run]) -> Vec<Run> {
    let in_row = cuts[cuts.partition_point(|cut| cut.0 < y)..].iter().take_while(|cut| cut.0 == y);
    let (mut from, past, mut left) = (x, x + length, Vec::new());
    for &(_, cut_from, cut_length) in in_row.chain([&(y, past, 0)]) {
        left.push((y, from, cut_from.min(past) - from));
        from = from.max(cut_from + cut_length);
    }
    left.retain(|&(.., length)| length > 0);
    left
}

impl Society {
    /// A settlement's land, from what it would claim by itself.
    pub(super) fn with_grants(&self, id: SettlementId, claimed: &Arc<[Run]>, country: &Country) -> Arc<[Run]> {
        if self.grants.is_empty() {
            return claimed.clone();
        }
        let granted: Vec<_> = self.grants.iter().map(|grant| grant.run).collect();
        let own = self.grants.iter().filter(|grant| grant.to == Some(id));
        let own = own.flat_map(|&Grant { run: (y, x, length), .. }| (x..x + length).map(move |x| Cell::new(x, y)));
        let mut runs = runs_of(&Vec::from_iter(own.filter(|&cell| country.kind(cell).is_land())));
        runs.extend(claimed.iter().flat_map(|&run| without(run, &granted)));
        runs.sort_unstable();
        runs.into()
    }

    /// Puts the user's links in the place of those between the same ends, and forgets edits whose settlements have gone.
    pub(super) fn redraw(&mut self, links: &mut Vec<Link>, people: &People) {
        let stands = |id| people.get(id).is_some();
        self.drawn_links.retain(|link| stands(link.from) && stands(link.to));
        let is_drawn = |link: &Link| self.drawn_links.iter().any(|drawn| drawn.ends() == link.ends());
        links.retain(|link| !is_drawn(link) && !self.removed_links.contains(&link.ends()));
        links.extend(self.drawn_links.iter().cloned());
        links.sort_by_key(Link::ends);
    }

    /// Forgets the grants to settlements that have gone, so that their land is free again.
    pub(super) fn drop_stale_grants(&mut self, people: &People) {
        self.grants.retain(|grant| grant.to.is_none_or(|id| people.get(id).is_some()));
    }

    pub fn draw_link(&mut self, corners: &[Cell], parts: &mut Parts) -> Result<(), Refusal> {
        let end = |corner: Option<&Cell>| parts.people.nearest_settlement(*corner?);
        let (first, last) = end(corners.first()).zip(end(corners.last())).ok_or(Refusal::NeedsTwoEnds)?;
        if first.id == last.id {
            return Err(Refusal::NeedsTwoEnds);
        }
        let mut cells = path_through(&[&[first.at], &corners[1..corners.len() - 1], &[last.at]].concat());
        if first.id > last.id {
            cells.reverse();
        }
        let country = self.country_now(parts.map, parts.surveyor, parts.cx);
        let dry = cells.iter().filter(|&&cell| country.kind(cell).is_land()).count();
        let kind = if 2 * dry > cells.len() { LinkKind::Road } else { LinkKind::Ferry };
        let (from, to) = (first.id.min(last.id), first.id.max(last.id));
        self.drawn_links.retain(|link| link.ends() != (from, to));
        self.drawn_links.push(Link { from, to, kind, cells: cells.into(), closed: None, cut: None });
        self.renew(parts);
        Ok(())
    }

    pub fn remove_link(&mut self, at: Cell, reach: i32, parts: &mut Parts) -> Result<(), Refusal> {
        let distance = |link: &Link| link.cells.iter().map(|cell| cell.distance_squared(at)).min();
        let near = self.links.iter().filter(|link| distance(link) <= Some(i64::from(reach).pow(2)));
        let ends = near.min_by_key(|link| distance(link)).ok_or(Refusal::NoRoad)?.ends();
        self.drawn_links.retain(|link| link.ends() != ends);
        self.removed_links.push(ends);
        self.renew(parts);
        Ok(())
    }

    /// Leads the user's links on to a settlement that has been moved.
    pub fn follow_move(&mut self, from: Cell, to: Cell, parts: &mut Parts) {
        for link in &mut self.drawn_links {
            let mut corners = link.cells.to_vec();
            let last = corners.len() - 1;
            [0, last].into_iter().filter(|&end| link.cells[end] == from).for_each(|end| corners[end] = to);
            link.cells = path_through(&corners).into();
        }
        self.renew(parts);
    }

    /// `cells` are row by row.
    pub fn claim(&mut self, at: Cell, cells: &[Cell], people: Option<&str>, parts: &mut Parts) -> Result<(), Refusal> {
        let nation = people.map(|name| self.nations.named(name).ok_or(Refusal::NoSuchPeople)).transpose()?;
        let nation = nation.map(|nation| nation.id);
        let towns = &parts.people.settlements;
        for index in (0..towns.len()).filter(|&index| cells.binary_search(&towns[index].at).is_ok()) {
            self.holdings[index].nation = nation;
            self.swear(index);
        }
        let members = self.members(nation).into_iter().map(|index| &towns[index]).filter(|_| nation.is_some());
        let to = members.min_by_key(|town| town.at.distance_squared(at)).map(|town| town.id);
        let given = runs_of(cells);
        let kept = |grant: &Grant| {
            let to = grant.to;
            without(grant.run, &given).into_iter().map(move |run| Grant { run, to })
        };
        self.grants = self.grants.iter().flat_map(kept).chain(given.iter().map(|&run| Grant { run, to })).collect();
        self.grants.sort_by_key(|grant| grant.run);
        self.follow_new_sides(parts);
        Ok(())
    }

    pub fn form_by_hand(&mut self, at: Cell, parts: &mut Parts) -> Result<(), Refusal> {
        let index = parts.people.settlements.iter().position(|town| town.at == at).ok_or(Refusal::NothingThere)?;
        let parent = self.holdings[index].nation.take().and_then(|nation| self.nations.get(nation));
        self.form(&[index], parent.map(|parent| parent.name.clone()), parts);
        self.swear(index);
        self.follow_new_sides(parts);
        Ok(())
    }

    fn swear(&mut self, index: usize) {
        if !self.sworn.contains(&self.holdings[index].id) {
            self.sworn.push(self.holdings[index].id);
        }
    }

    fn follow_new_sides(&mut self, parts: &mut Parts) {
        self.end_empty_peoples(parts);
        self.spread_customs(parts);
        self.renew(parts);
    }

    /// Ends each people that has no settlement left.
    pub fn end_empty_peoples(&mut self, parts: &mut Parts) {
        let holdings = &self.holdings;
        let is_empty = |id| holdings.iter().all(|holding| holding.nation != Some(id));
        for nation in self.nations.list.extract_if(.., |nation| is_empty(nation.id)) {
            parts.events.push(parts.cx.event(None, EventKind::PeopleEnded { name: nation.name }));
        }
    }

    /// Notes that the user has chosen a settlement's size, so that it never falls for lack of goods.
    pub fn mark_as_placed(&mut self, id: SettlementId) {
        self.holdings.iter_mut().filter(|holding| holding.id == id).for_each(|holding| holding.placed = true);
    }
}
