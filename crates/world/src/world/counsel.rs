//! The one thing that would help a settlement most.

use super::ideas::{Idea, Plan, Planner};
use super::parts::World;
use crate::chance::{Dice, Purpose};
use crate::model::{Cell, Command, Good, Goods, Link, Rect, Settlement, SettlementId, Tier, listed};
use crate::society::Network;

/// How far from a settlement new shore is looked for.
const SHORE_REACH: i32 = 24;
const TRIES: usize = 7;
/// How many deeds are put to the proof.
const ROUNDS: u64 = 3;
/// What a good is worth to the settlement.
const ONE_GOOD: i64 = 1_000;

/// What a settlement lacks, and how it might get it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counsel {
    /// Such as "Needs a fourth good. Stone is at Megon, behind the ridge."
    pub text: String,
    /// A command that would do it, if one would.
    pub command: Option<Command>,
}

impl World {
    /// What would help a settlement most, if it lacks the goods to be a city. It takes a few milliseconds, and rests
    /// on a sketch, which can be wrong.
    #[doc(hidden)]
    pub fn counsel(&self, id: SettlementId) -> Option<Counsel> {
        self.counsel_by(id, |town| Some(self.shaping(town, 0)?.0))
    }

    /// The same, but with a deed only if the ghost would bear it out. It takes several times as long.
    #[doc(hidden)]
    pub fn proven_counsel(&self, id: SettlementId) -> Option<Counsel> {
        let is_proven = |(counsel, good): &(Counsel, Good)| {
            let Some(outlook) = counsel.command.as_ref().and_then(|command| self.outlook(command)) else {
                return false;
            };
            let outlook = outlook.finish();
            let mut changes = outlook.changes.iter().chain(outlook.site.iter().flat_map(|site| &site.changes));
            changes.any(|change| change.id == id && change.goods.1.without(change.goods.0).has(*good))
        };
        self.counsel_by(id, |town| Some((0..ROUNDS).filter_map(|round| self.shaping(town, round)).find(is_proven)?.0))
    }

    fn counsel_by(&self, id: SettlementId, shaping: impl FnOnce(&Settlement) -> Option<Counsel>) -> Option<Counsel> {
        let (town, goods) = (self.settlement(id)?, self.holding(id)?.goods);
        if goods.count() >= self.goods_needed(town, Tier::City) {
            return None;
        }
        let ordinal = ["first", "second", "third", "fourth", "fifth", "sixth"][goods.count()];
        let mut counsel =
            self.reopening(town, goods).or_else(|| shaping(town)).unwrap_or_else(|| self.nothing_near(town, goods));
        counsel.text = format!("Needs a {ordinal} good. {}", counsel.text);
        Some(counsel)
    }

    /// A closed link that would bring a good.
    fn reopening(&self, town: &Settlement, goods: Goods) -> Option<Counsel> {
        let through = |link: &Link| {
            let (other, closed) = (self.settlement(link.beyond(town.id)?)?, link.closed?);
            let good = self.holding(other.id).map(|holding| holding.good).filter(|&good| !goods.has(good))?;
            let (good, kind, why) = (good.title(), link.kind.name(), closed.why.name());
            let text = format!("{good} is at {}, but the {kind} is closed by {why}.", other.name);
            Some(Counsel { text, command: None })
        };
        self.links().iter().find_map(through)
    }

    /// A deed, and the good that it would bring. Each `round` tries other places.
    fn shaping(&self, town: &Settlement, round: u64) -> Option<(Counsel, Good)> {
        let prospect = self.prospect();
        let area = Rect::around(town.at, SHORE_REACH).intersection(self.realm());
        let settles = self.cx.is_game() && prospect.mover != Some(town.id);
        let planner =
            Planner { world: self, prospect: &prospect, area, settles, least_gain: ONE_GOOD / 2, tries: TRIES };
        let goods_in = |network: &Network| network.get(town.id).map_or(0, |node| node.goods.count());
        // Its own goods come first, but not at the price of another's being a city.
        let worth = |network: &Network| {
            let cities =
                network.nodes.iter().filter(|node| node.id != town.id && node.lacks(self.rules()) == 0).count();
            let trade: usize = network.nodes.iter().map(|node| node.goods.count().pow(2)).sum();
            goods_in(network) as i64 * ONE_GOOD + cities as i64 * ONE_GOOD * 2 / 3 + trade as i64 * ONE_GOOD / 100
        };
        let is_of_use = |network: &Network| goods_in(network) > goods_in(&prospect.network);
        // Keyed by the settlement and not by the time, so that the advice holds still.
        let idea = planner.best(worth, is_of_use, &mut Dice::new(self.seed() ^ round, Purpose::Counsel, town.id.0))?;
        let gained = idea.sketch.get(town.id)?.goods.without(prospect.network.get(town.id)?.goods);
        let good = gained.iter().next()?;
        Some((self.put_in_words(town, good, idea)?, good))
    }

    /// No single deed would do, so it names the nearest of the goods that are lacking.
    fn nothing_near(&self, town: &Settlement, goods: Goods) -> Counsel {
        let makers = self.settlements().iter().zip(self.holdings()).filter(|(_, holding)| !goods.has(holding.good));
        let Some((maker, holding)) = makers.min_by_key(|(other, _)| other.at.distance_squared(town.at)) else {
            let lacking: Vec<_> = Good::ALL.into_iter().filter(|&good| !goods.has(good)).map(Good::name).collect();
            return Counsel { text: format!("Nobody makes {} yet.", listed(&lacking, "or")), command: None };
        };
        let (good, way) = (holding.good.title(), direction(town.at, maker.at));
        let text = format!(
            "{good} is at {}, to the {way}, but only neighbours trade. Try helping another settlement.",
            maker.name
        );
        Counsel { text, command: None }
    }

    fn put_in_words(&self, town: &Settlement, good: Good, idea: Idea) -> Option<Counsel> {
        let deed = match idea.command {
            Command::Cast { power, .. } => format!("A {}", power.name()),
            _ => "A lake".into(),
        };
        let text = match idea.plan {
            Plan::Turn(id, _) if id == town.id => format!("{deed} in its land would give it {}.", good.name()),
            Plan::Turn(id, _) => format!("{deed} at {} would bring it {}.", self.settlement(id)?.name, good.name()),
            Plan::Settle { at, .. } => {
                let way = direction(town.at, at);
                format!("{deed} to the {way} would draw settlers, and bring it {}.", good.name())
            }
            Plan::Join(one, other, barrier) => {
                let other = self.settlement(if other == town.id { one } else { other })?;
                let remedy = if self.tile(barrier).land {
                    "behind the ridge. An earthquake would break a pass"
                } else {
                    "over the water. Raise land for a causeway"
                };
                format!("{} is at {}, {remedy}.", good.title(), other.name)
            }
        };
        Some(Counsel { text, command: Some(idea.command) })
    }
}

fn direction(from: Cell, to: Cell) -> String {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let down = (2 * dy.abs() > dx.abs()).then_some(if dy < 0 { "north" } else { "south" });
    let across = (2 * dx.abs() > dy.abs()).then_some(if dx < 0 { "west" } else { "east" });
    Vec::from_iter(down.into_iter().chain(across)).join("-")
}
