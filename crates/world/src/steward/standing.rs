//! How far each goal is met.

use std::sync::Arc;

use super::Game;
use super::goal::{Goal, Spot, WordedGoal};
use crate::context::Context;
use crate::hazards::Storms;
use crate::hazards::sea::Sea;
use crate::land::{Layer, Map, are_joined};
use crate::model::{Cell, Crisis, Link, LinkKind, Settlement, Siting, TICKS_PER_SECOND, Tier, Time};
use crate::people::{People, siting};
use crate::society::{Holding, Society};

/// How a goal or a star stands now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// What is asked.
    pub goal: Goal,
    /// The same in a few words: the level's own, or else [`Goal::describe`]'s.
    pub words: String,
    /// Whether it is met at this moment.
    pub holds: bool,
    /// Whether it is one that is met from the start, such as "Lose no settlement", and is lost for good once it is not.
    pub is_a_limit: bool,
    /// Such as "2 of 3", if there is something to count.
    pub progress: Option<String>,
    /// While it is not met, a sentence on what is wrong.
    pub shortfall: Option<String>,
    /// The places that it is about.
    pub spots: Vec<Spot>,
    /// How far it is from being met, in whatever it counts.
    pub gap: u32,
}

/// What a goal counts, and the count that meets it.
#[derive(Clone, Copy)]
enum Count {
    AtLeast(u32, u32),
    AtMost(u32, u32),
}

impl Count {
    fn whether(holds: bool) -> Self {
        Self::AtLeast(holds.into(), 1)
    }

    fn none_of(count: usize) -> Self {
        Self::AtMost(count as u32, 0)
    }

    fn gap(self) -> u32 {
        match self {
            Self::AtLeast(reached, least) => least.saturating_sub(reached),
            Self::AtMost(reached, most) => reached.saturating_sub(most),
        }
    }
}

/// All that a goal is judged by.
pub(crate) struct Judge<'a> {
    pub game: &'a Game,
    pub map: &'a Map,
    pub people: &'a People,
    pub society: &'a Society,
    pub sea: &'a Sea,
    pub storms: &'a Storms,
    pub cx: &'a Context,
}

impl Judge<'_> {
    pub fn holds(&self, goal: &Goal) -> bool {
        self.count(goal).gap() == 0
    }

    pub fn standing(&self, WordedGoal { text, goal }: &WordedGoal) -> Standing {
        let count = self.count(goal);
        let (Count::AtLeast(reached, target) | Count::AtMost(reached, target)) = count;
        let clock = |ticks: u32| Time(ticks.into());
        let progress = match goal {
            Goal::Siege {} => self.siege_progress(),
            Goal::Survive { .. } | Goal::Within { .. } => Some(format!(
                "{} left",
                clock(target.saturating_sub(reached).next_multiple_of(TICKS_PER_SECOND as u32))
            )),
            Goal::Land { .. } | Goal::Sea { .. } => (target > 1).then(|| format!("{}%", reached * 100 / target)),
            Goal::Calm {} => (self.still_to_come() > 0).then(|| format!("{} to come", self.still_to_come())),
            Goal::Fed { .. } => Some(format!("{}%", reached.min(999))),
            Goal::Grown { name, .. } => self.town(name).map(|town| format!("a {}", town.tier.name())),
            Goal::Peoples { count: 1, size: 2.. } => Some(format!("{reached} of {target}")),
            Goal::Peoples { count, size } => Some(format!("{} of {count}", self.peoples_of(*size))),
            _ if goal.is_a_limit() => (target > 0).then(|| format!("{reached} of {target}")),
            _ => (target > 1).then(|| format!("{} of {target}", reached.min(target))),
        };
        let culprits = self.culprits(goal);
        let places = goal.names().into_iter().chain(culprits.iter().copied()).filter_map(|name| self.place_of(name));
        let mut spots: Vec<_> = places.map(|at| Spot { at, radius: 0 }).chain(goal.spot()).collect();
        spots.dedup();
        let shortfall = || match (text, goal.spot()) {
            // Only the level's own words tell one mark from another.
            (Some(text), Some(_)) => format!("This is not met: “{text}”."),
            _ => goal.shortfall(reached, culprits.first().map(|name| &***name)),
        };
        Standing {
            goal: goal.clone(),
            words: text.as_deref().map_or_else(|| goal.describe(&self.cx.rules), String::from),
            holds: count.gap() == 0,
            is_a_limit: goal.is_a_limit(),
            progress,
            shortfall: (count.gap() > 0).then(shortfall),
            spots,
            gap: count.gap(),
        }
    }

    fn siege_progress(&self) -> Option<String> {
        let rules = &self.cx.rules;
        Some(match self.game.finale {
            Some(finale) => format!("{} left", Time(finale.ends(rules).saturating_sub(self.cx.now))),
            None => format!("{} of {}", self.people.count(Tier::City), rules.steward.goal_cities),
        })
    }

    fn count(&self, goal: &Goal) -> Count {
        let (towns, tally) = (&self.people.settlements, &self.game.tally);
        let ticks = |ticks: u64| ticks.min(i32::MAX as u64) as u32;
        match goal {
            Goal::Siege {} => {
                Count::whether(self.game.finale.is_some_and(|finale| self.cx.now >= finale.ends(&self.cx.rules)))
            }
            Goal::Settlements { count, tier } => {
                Count::AtLeast(towns.iter().filter(|town| town.tier >= *tier).count() as u32, *count)
            }
            Goal::Survive { until } => Count::AtLeast(ticks(self.cx.now), ticks(until.0)),
            Goal::Calm {} => Count::whether(self.is_calm()),
            Goal::Land { .. } | Goal::Sea { .. } => {
                let cells = || goal.spot().into_iter().flat_map(|spot| self.map.bounds().disc(spot.at, spot.radius));
                let right = cells().filter(|&cell| self.map.is_land(cell) == matches!(goal, Goal::Land { .. }));
                Count::AtLeast(right.count() as u32, cells().count() as u32)
            }
            Goal::Grown { name, tier } => {
                Count::AtLeast(self.town(name).map_or(0, |town| town.tier.rank()), tier.rank())
            }
            Goal::Cured { crisis: Crisis::Plague } => {
                Count::none_of(towns.iter().filter(|town| town.plague.is_some()).count())
            }
            Goal::Cured { crisis } => {
                let stricken = self.map.cells_in(Layer::Stricken).into_iter();
                Count::none_of(stricken.filter(|&cell| self.map.tile(cell).crisis == Some(*crisis)).count())
            }
            Goal::Fed { percent } => Count::AtLeast(self.people.food_percent(self.map, self.cx), *percent),
            Goal::Joined { from, to } => Count::whether(self.are_joined(from, to) == Some(true)),
            Goal::Apart { from, to } => Count::whether(self.are_joined(from, to) == Some(false)),
            Goal::NoGuns {} => Count::none_of(self.sea.guns.len()),
            Goal::Linked { from, to, by } => {
                let ends = self.town(from).zip(self.town(to));
                let joins = |link: &Link| ends.is_some_and(|(from, to)| link.beyond(from.id) == Some(to.id));
                Count::whether(self.open_links(*by).any(joins))
            }
            Goal::Links { count, by } => Count::AtLeast(self.open_links(*by).count() as u32, *count),
            Goal::Makes { name, good } => Count::whether(self.holding(name).is_some_and(|own| own.good == *good)),
            Goal::Gets { name, good } => Count::whether(self.holding(name).is_some_and(|own| own.goods.has(*good))),
            Goal::Goods { name, count } => {
                Count::AtLeast(self.holding(name).map_or(0, |own| own.goods.count() as u32), *count)
            }
            Goal::Peoples { count, size } => {
                let (size, largest) = ((*size).max(1), self.sizes_of_peoples().into_iter().take(*count as usize));
                Count::AtLeast(largest.map(|members| members.min(size)).sum(), count.saturating_mul(size))
            }
            Goal::Kin { from, to } => {
                let [one, other] = [from, to].map(|name| self.holding(name).and_then(|own| own.nation));
                Count::whether(one.is_some() && one == other)
            }
            Goal::Within { time } => Count::AtMost(ticks(self.cx.now), ticks(time.0)),
            Goal::Powers { most, tool } => Count::AtMost(tally.uses(*tool), *most),
            Goal::Energy { most } => Count::AtMost(tally.spent, *most),
            Goal::Storms { most } => Count::AtMost(tally.storms, *most),
            Goal::Shore { .. } | Goal::Unharmed { .. } | Goal::NoFall { .. } | Goal::NoRuin { .. } => {
                Count::none_of(self.culprits(goal).len())
            }
        }
    }

    /// The settlements because of which a goal is not met, if it is about each one's fate.
    fn culprits<'a>(&'a self, goal: &'a Goal) -> Vec<&'a Arc<str>> {
        let among = |names: &'a [Arc<str>], only: &Option<Arc<str>>| {
            names.iter().filter(|&name| only.as_ref().is_none_or(|only| only == name)).collect()
        };
        let is_sound = |town: &Settlement| siting(town, |cell| self.map.is_sea(cell), &self.cx.rules) == Siting::Sound;
        match goal {
            Goal::Shore { name: Some(name) } => {
                Vec::from_iter((!self.town(name).is_some_and(is_sound)).then_some(name))
            }
            Goal::Shore { name: None } => {
                self.people.settlements.iter().filter(|town| !is_sound(town)).map(|town| &town.name).collect()
            }
            Goal::Unharmed { name } => among(&self.game.tally.harmed, name),
            Goal::NoFall { name } => among(&self.game.tally.fallen, name),
            Goal::NoRuin { name } => among(&self.game.tally.ruined, name),
            _ => Vec::new(),
        }
    }

    fn still_to_come(&self) -> usize {
        self.game.scheduler.still_to_come(&self.game.terms)
    }

    fn is_calm(&self) -> bool {
        let is_coming = self.still_to_come() > 0 || !self.sea.gliders.is_empty();
        let is_sick = self.people.settlements.iter().any(|settlement| settlement.plague.is_some());
        !is_coming && !is_sick && self.storms.0.is_empty() && !self.map.has_any(Layer::Stricken)
    }

    fn town(&self, name: &str) -> Option<&Settlement> {
        self.people.settlements.iter().find(|town| *town.name == *name)
    }

    /// Where a settlement stands, or else its ruin.
    fn place_of(&self, name: &str) -> Option<Cell> {
        let ruin = || self.people.ruins.iter().find(|ruin| *ruin.name == *name).map(|ruin| ruin.at);
        self.town(name).map(|town| town.at).or_else(ruin)
    }

    fn holding(&self, name: &str) -> Option<&Holding> {
        self.society.holding(self.town(name)?.id)
    }

    /// `None` unless both stand.
    fn are_joined(&self, from: &str, to: &str) -> Option<bool> {
        Some(are_joined(self.map, self.town(from)?.at, self.town(to)?.at))
    }

    fn open_links(&self, by: Option<LinkKind>) -> impl Iterator<Item = &Link> {
        self.society.links.iter().filter(move |link| link.is_open() && by.is_none_or(|kind| kind == link.kind))
    }

    /// How many settlements each people has, largest first.
    fn sizes_of_peoples(&self) -> Vec<u32> {
        let nations = self.society.nations.list.iter();
        let mut sizes: Vec<_> = nations.map(|nation| self.society.members(Some(nation.id)).len() as u32).collect();
        sizes.sort_unstable_by(|one, other| other.cmp(one));
        sizes
    }

    fn peoples_of(&self, size: u32) -> usize {
        self.sizes_of_peoples().into_iter().filter(|&members| members >= size).count()
    }
}
