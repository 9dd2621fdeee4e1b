//! Who makes what, and who gets it: the settlements as a graph.

use super::holding::{Holding, Richness};
use super::layout::Layout;
use super::offer::Change;
use crate::model::{Cell, Custom, Good, Goods, Link, SettlementId, Tier};
use crate::people::People;
use crate::rules::{Rules, Ways};

/// Artisans make a second good if their land is this rich in it, as a percentage of their first.
const SECOND_GOOD: u64 = 50;

#[derive(Clone)]
pub(crate) struct Node {
    pub id: SettlementId,
    pub at: Cell,
    pub custom: Option<Custom>,
    /// What it sends to its neighbours.
    pub good: Good,
    /// That, and any good that it keeps for itself.
    own: Goods,
    /// Its own goods, and those that links bring.
    pub goods: Goods,
}

impl Node {
    pub fn new(id: SettlementId, at: Cell, custom: Option<Custom>, good: Good) -> Self {
        Self { id, at, custom, good, own: good.into(), goods: good.into() }
    }

    fn with_second_good(mut self, richness: &Richness) -> Self {
        if Ways::of(self.custom).has_second_good {
            let enough = u64::from(richness[self.good as usize]) * SECOND_GOOD;
            let second = richest(richness, Some(self.good));
            if u64::from(richness[second as usize]) * 100 >= enough.max(1) {
                self.own = self.own.with(second);
            }
        }
        self
    }

    pub fn turn_to(&mut self, good: Good) {
        self.own = self.own.without(self.good.into()).with(good);
        self.good = good;
    }

    /// The highest tier that its goods allow.
    pub fn limit(&self, rules: &Rules) -> Tier {
        rules.tier_allowed(self.goods, self.custom)
    }

    /// How many more goods it needs to be a city.
    pub fn lacks(&self, rules: &Rules) -> usize {
        rules.goods_needed(Tier::City, self.custom).saturating_sub(self.goods.count())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Network {
    /// Oldest first.
    pub nodes: Vec<Node>,
    /// The links, as indices into `nodes`.
    pub edges: Vec<(usize, usize)>,
}

fn richest(richness: &Richness, but_not: Option<Good>) -> Good {
    let goods = Good::ALL.into_iter().rev().filter(|&good| Some(good) != but_not);
    goods.max_by_key(|&good| richness[good as usize]).unwrap_or(Good::Grain)
}

/// The good that a land is richest in, unless the one that it made `before` is close behind.
fn good_of(richness: &Richness, before: Option<Good>, custom: Option<Custom>, rules: &Rules) -> Good {
    let barred = Ways::of(custom).never_makes;
    let best = richest(richness, barred);
    let wealth = |good: Good| u64::from(richness[good as usize]);
    let is_close = |&old: &Good| Some(old) != barred && wealth(best) * 100 <= wealth(old) * u64::from(rules.trade.lead);
    before.filter(is_close).unwrap_or(best)
}

impl Network {
    /// The settlements as they are, joined by these links.
    pub fn standing<'a>(holdings: &[Holding], people: &People, links: impl Iterator<Item = &'a Link>) -> Self {
        let nodes = holdings.iter().filter_map(|holding| {
            let town = people.get(holding.id)?;
            Some(Node::new(town.id, town.at, town.custom, holding.good).with_second_good(&holding.richness))
        });
        Self::joining(nodes.collect(), links)
    }

    /// What a layout would make of settlements that made these goods before. Every link counts as open.
    pub fn of(layout: &Layout, before: impl Fn(SettlementId) -> Option<Good>, rules: &Rules) -> Self {
        let nodes = layout.seats.iter().map(|seat| {
            let good = good_of(&seat.claim.richness, before(seat.id), seat.custom, rules);
            Node::new(seat.id, seat.at, seat.custom, good).with_second_good(&seat.claim.richness)
        });
        Self::joining(nodes.collect(), layout.links())
    }

    fn joining<'a>(nodes: Vec<Node>, links: impl Iterator<Item = &'a Link>) -> Self {
        let mut network = Self { nodes, edges: Vec::new() };
        network.edges =
            links.filter_map(|link| Some((network.index_of(link.from)?, network.index_of(link.to)?))).collect();
        network.carry_goods();
        network
    }

    pub fn index_of(&self, id: SettlementId) -> Option<usize> {
        self.nodes.binary_search_by_key(&id, |node| node.id).ok()
    }

    pub fn get(&self, id: SettlementId) -> Option<&Node> {
        self.index_of(id).map(|index| &self.nodes[index])
    }

    fn both_ways(&self) -> impl Iterator<Item = (usize, usize)> {
        self.edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)])
    }

    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.both_ways().filter(move |&(from, _)| from == index).map(|(_, to)| to)
    }

    /// Works out every node's `goods` afresh.
    pub fn carry_goods(&mut self) {
        let mut imports = vec![Goods::default(); self.nodes.len()];
        for (from, to) in self.both_ways() {
            imports[to] = imports[to].with(self.nodes[from].good);
        }
        for (node, &imports) in self.nodes.iter_mut().zip(&imports) {
            node.goods = node.own.with(imports);
        }
        for &(one, other) in &self.edges {
            if [one, other].iter().all(|&end| Ways::of(self.nodes[end].custom).trades_far) {
                for (from, to) in [(one, other), (other, one)] {
                    self.nodes[to].goods = self.nodes[to].goods.with(imports[from]);
                }
            }
        }
    }

    /// The neighbours without each of which a node would have fewer goods.
    pub fn sole_suppliers(&self, index: usize) -> impl Iterator<Item = usize> {
        let makers = move |good| self.neighbours(index).filter(|&other| self.nodes[other].good == good).count();
        self.neighbours(index).filter(move |&other| {
            let good = self.nodes[other].good;
            !self.nodes[index].own.has(good) && makers(good) == 1
        })
    }

    /// How the settlements that are in both differ from those `before`.
    pub fn changes_since(&self, before: &Self, rules: &Rules) -> Vec<Change> {
        let pairs = before.nodes.iter().filter_map(|old| Some((old, self.get(old.id)?)));
        let changed = pairs.filter(|(old, new)| (old.good, old.goods) != (new.good, new.goods));
        let change = |(old, new): (&Node, &Node)| Change {
            id: old.id,
            good: (old.good, new.good),
            goods: (old.goods, new.goods),
            limit: (old.limit(rules), new.limit(rules)),
        };
        changed.map(change).collect()
    }
}
