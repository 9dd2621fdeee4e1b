//! Ways to shape the land for more goods: for the inspector's counsel, and for the bots.
//!
//! A guess is judged on the graph of links alone. Only the best few are then sketched on the country.

use super::parts::World;
use crate::chance::Dice;
use crate::model::{AROUND, Cell, Command, Good, Power, Rect, SettlementId};
use crate::powers::Harm;
use crate::rules::Ways;
use crate::society::{CellKind, Network, Node, Prospect};

/// Random places at which a lake or a volcano is considered for newcomers.
const PLACES: usize = 70;
/// Settlements further apart than this are seldom linked.
const LINK_REACH: i32 = 29;
/// The nearest that a lake's or a crater's middle is put to a settlement.
const CLEARANCE: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plan {
    /// Make a settlement's land richest in another good.
    Turn(SettlementId, Good),
    /// Make new shore, as one would for the good that is `made`, for settlers who would make `good`.
    Settle { at: Cell, made: Good, good: Good },
    /// Open a road between two settlements, through what lies at this cell: a ridge or narrow water.
    Join(SettlementId, SettlementId, Cell),
}

pub(crate) struct Idea {
    pub plan: Plan,
    pub command: Command,
    pub sketch: Network,
    /// What it adds to the worth of the settlements.
    pub gain: i64,
}

pub(crate) struct Planner<'a> {
    pub world: &'a World,
    pub prospect: &'a Prospect<'a>,
    /// Where to look for new shore.
    pub area: Rect,
    /// Whether to count on settlers.
    pub settles: bool,
    /// The least gain for which a plan is worth a closer look.
    pub least_gain: i64,
    /// How many guesses are sketched.
    pub tries: usize,
}

/// The power or the brush that makes a good.
fn shaping_for(good: Good, at: Cell) -> Command {
    match good {
        Good::Wine => Command::cast(Power::Volcano, at),
        Good::Fish => Command::Erase { at, radius: None },
        _ => Command::cast(Power::Tsunami, at),
    }
}

impl Planner<'_> {
    /// Of the ideas that are `of_use` and harm nobody, the one that adds most to what `worth` makes of the settlements.
    pub fn best(
        &self,
        worth: impl Fn(&Network) -> i64,
        of_use: impl Fn(&Network) -> bool,
        dice: &mut Dice,
    ) -> Option<Idea> {
        let before = worth(&self.prospect.network);
        let gain = |network: &Network| {
            Some(worth(network) - before).filter(|&gain| gain >= self.least_gain && of_use(network))
        };
        let plans = self.turns().chain(self.joins()).chain(self.shores(dice));
        let mut guesses: Vec<_> = plans.filter_map(|plan| Some((plan, gain(&self.guess(plan))?))).collect();
        // A guess that fails once must not be the only one that is ever tried.
        guesses.sort_by_cached_key(|&(_, gain)| -gain * i64::from(50 + dice.below(50)));
        let aimed = guesses.into_iter().filter_map(|(plan, _)| Some((plan, self.command_for(plan, dice)?)));
        let is_harmless = |(_, command): &(Plan, Command)| {
            self.world.forecast(command).harmed.iter().all(|&(_, harm)| harm == Harm::Battered)
        };
        let ideas = aimed.take(2 * self.tries).filter(is_harmless).take(self.tries).filter_map(|(plan, command)| {
            let sketch = self.world.sketch(self.prospect, &command, matches!(plan, Plan::Settle { .. }))?;
            Some(Idea { plan, command, gain: gain(&sketch)?, sketch })
        });
        ideas.max_by_key(|idea| idea.gain)
    }

    fn nodes(&self) -> &[Node] {
        &self.prospect.network.nodes
    }

    fn is_allowed(&self, good: Good) -> bool {
        self.world.allows(&shaping_for(good, Cell::default()))
    }

    fn turns(&self) -> impl Iterator<Item = Plan> {
        let can_turn = |node: &Node, good| {
            let has_its_ground = good != Good::Grain || node.good == Good::Timber || node.good == Good::Wine;
            good != node.good
                && has_its_ground
                && Ways::of(node.custom).never_makes != Some(good)
                && self.is_allowed(good)
        };
        self.nodes().iter().flat_map(move |node| {
            let goods = [Good::Wine, Good::Fish, Good::Grain].into_iter().filter(move |&good| can_turn(node, good));
            goods.map(|good| Plan::Turn(node.id, good))
        })
    }

    fn joins(&self) -> impl Iterator<Item = Plan> {
        let pairs = (0..self.nodes().len()).flat_map(|newer| (0..newer).map(move |older| (older, newer)));
        pairs.filter(|pair| !self.prospect.network.edges.contains(pair)).filter_map(|(older, newer)| {
            let (one, other) = (&self.nodes()[older], &self.nodes()[newer]);
            let barrier = Some(one.at)
                .filter(|at| at.within(LINK_REACH, other.at))
                .and_then(|at| self.barrier_between(at, other.at))?;
            self.world.allows(&self.opening(barrier)).then_some(Plan::Join(one.id, other.id, barrier))
        })
    }

    /// The middle of the mountains on the straight line between two cells, or else of water that one dab would span.
    fn barrier_between(&self, from: Cell, to: Cell) -> Option<Cell> {
        let steps = from.steps_to(to).max(1);
        let line = (0..=steps).map(|step| from.offset((to.x - from.x) * step / steps, (to.y - from.y) * step / steps));
        let [ridge, water] = [CellKind::Mountain, CellKind::Water]
            .map(|kind| Vec::from_iter(line.clone().filter(|&cell| self.prospect.layout.country.kind(cell) == kind)));
        let is_narrow = water.len() < 2 * self.world.rules().steward.brush_radius as usize;
        ridge.get(ridge.len() / 2).or(water.get(water.len() / 2).filter(|_| is_narrow)).copied()
    }

    fn opening(&self, barrier: Cell) -> Command {
        if self.world.tile(barrier).land {
            Command::cast(Power::Earthquake, barrier)
        } else {
            Command::Paint { at: barrier, radius: None }
        }
    }

    fn shores(&self, dice: &mut Dice) -> Vec<Plan> {
        let places = if self.settles && self.prospect.has_settlers() { PLACES } else { 0 };
        let nearest = self.world.rules().people.spacing * 3 / 4;
        let is_apart = |at: Cell| self.nodes().iter().all(|node| !node.at.within(nearest, at));
        let places = (0..places).map(|_| dice.cell_in(self.area)).filter(|&at| is_apart(at));
        let plans = places.flat_map(|at| {
            let lake = self.world.tile(at).land.then(|| (Good::Fish, self.good_around(at).unwrap_or(Good::Fish)));
            let shores = lake.into_iter().chain([(Good::Wine, Good::Wine)]).filter(|&(made, _)| self.is_allowed(made));
            shores.map(move |(made, good)| Plan::Settle { at, made, good })
        });
        plans.collect()
    }

    /// The good that cannot be made, if there is so much of it round a lake that settlers there would not fish.
    fn good_around(&self, lake: Cell) -> Option<Good> {
        let country = &self.prospect.layout.country;
        let ground = AROUND.map(|(dx, dy)| country.kind(lake.offset(dx * CLEARANCE, dy * CLEARANCE)).good());
        let cells = |good| ground.iter().filter(|&&other| other == Some(good)).count();
        [(Good::Stone, 3), (Good::Wool, 5), (Good::Timber, 6)]
            .into_iter()
            .find(|&(good, least)| cells(good) >= least)
            .map(|(good, _)| good)
    }

    fn guess(&self, plan: Plan) -> Network {
        let mut network = self.prospect.network.clone();
        let index_of = |id| self.prospect.network.index_of(id).unwrap_or_default();
        match plan {
            Plan::Turn(id, good) => network.nodes[index_of(id)].turn_to(good),
            Plan::Join(one, other, _) => network.edges.push((index_of(one), index_of(other))),
            Plan::Settle { at, good, .. } => {
                let newcomer = Node::new(self.prospect.newcomer(), at, None, good);
                let index = network.index_of(newcomer.id).unwrap_or(network.nodes.len());
                network.nodes.splice(index..network.nodes.len().min(index + 1), [newcomer]);
                network.edges.retain(|&(one, other)| one != index && other != index);
                let linked =
                    (0..network.nodes.len()).filter(|&other| other != index && would_touch(at, other, &network));
                let edges: Vec<_> = linked.map(|other| (other, index)).collect();
                network.edges.extend(edges);
            }
        }
        network.carry_goods();
        network
    }

    fn command_for(&self, plan: Plan, dice: &mut Dice) -> Option<Command> {
        let at = |id| self.prospect.network.get(id).map(|node| node.at);
        match plan {
            Plan::Turn(id, Good::Grain) => Some(shaping_for(Good::Grain, at(id)?)),
            Plan::Turn(id, good) => Some(shaping_for(good, self.heart_of(id, dice)?)),
            Plan::Settle { at, made, .. } => Some(shaping_for(made, at)),
            Plan::Join(.., barrier) => Some(self.opening(barrier)),
        }
    }

    /// A place well inside a settlement's land, and clear of the settlement.
    fn heart_of(&self, id: SettlementId, dice: &mut Dice) -> Option<Cell> {
        const TRIES: usize = 12;
        const FEELER: i32 = 5;
        let (holding, home) = (self.world.holding(id)?, self.world.settlement(id)?.at);
        let is_clear = |at: &Cell| self.nodes().iter().all(|node| !node.at.within(CLEARANCE, *at));
        let held_around = |at: &Cell| {
            let feelers = Rect::around(Cell::default(), 1).cells().map(|way| at.offset(way.x * FEELER, way.y * FEELER));
            feelers.filter(|&cell| holding.claims(cell)).count()
        };
        (0..TRIES * 3).map(|_| dice.cell_near(home, 2 * CLEARANCE)).filter(is_clear).take(TRIES).max_by_key(held_around)
    }
}

/// Whether a newcomer's land would touch that of a node: no third settlement is nearer to the point between them.
fn would_touch(at: Cell, other: usize, network: &Network) -> bool {
    let other = network.nodes[other].at;
    let middle = at.midpoint(other);
    let is_between = |third: &Node| {
        third.at != at && third.at != other && third.at.distance_squared(middle) < at.distance_squared(middle)
    };
    at.within(LINK_REACH, other) && !network.nodes.iter().any(is_between)
}
