//! Solving an island. A bot cures and guards, and what is left of the energy goes on whatever a look ahead shows to
//! bring the level's goals nearer. The best game so far is then played again from some moment, with other luck.

use rand_core::Rng;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use terra_world::{Bot, Cell, Command, Goal, Siting, Standing, TICKS_PER_SECOND, Tier, Tool, World};

use crate::play::{Game, Move, distance};
use crate::puzzle_search::{below, either_way};

const GAMES: u64 = 200;
const PLANS_EVERY: u64 = 3 * TICKS_PER_SECOND;
/// Long enough for an eruption to end and for lands to be renewed.
const LOOK_AHEAD: u64 = 4 * TICKS_PER_SECOND;
const IDEAS: usize = 8;
/// How far from a settlement the land is changed: far enough for new shore to have room for another.
const AROUND: i32 = 18;
/// The most that chance adds to the worth of a site or a custom.
const LUCK: usize = 40;

pub fn solve(start: &World, old: &[Move]) -> Game {
    let mut best = Game::replay(start, old);
    for first in (0..GAMES).step_by(2) {
        if best.is_perfect() {
            break;
        }
        let games: Vec<_> = (first..first + 2).into_par_iter().map(|attempt| vary(start, &best, attempt)).collect();
        let cost = |game: &Game| (distance(&game.end), game.end.now());
        best = games.into_iter().chain([best]).min_by_key(cost).expect("there is the old one");
    }
    best
}

/// Plays a game's moves up to some moment, and goes on from there.
fn vary(start: &World, game: &Game, attempt: u64) -> Game {
    let mut dice = Pcg32::new(attempt, 0);
    let from =
        if attempt < 4 || attempt.is_multiple_of(4) { 0 } else { below(&mut dice, game.end.now() as usize) as u64 };
    let (shapes_as_expert, mends) = (dice.next_u32().is_multiple_of(2), dice.next_u32().is_multiple_of(2));
    let mut player = Player { shapes_as_expert, mends, waits_until: 0, patience: below(&mut dice, 3) as u64, dice };
    Game::play(start, |world| {
        if world.now() >= from {
            return Vec::from_iter(player.decide(world));
        }
        game.moves.iter().filter(|(tick, _)| *tick == world.now()).map(|(_, command)| command.clone()).collect()
    })
}

struct Player {
    dice: Pcg32,
    /// Whether it also shapes the land as the expert does, for cities whatever the goals.
    shapes_as_expert: bool,
    /// Whether it tries to save every settlement that has lost its shore.
    mends: bool,
    /// How much it dawdles, which lets one power answer two troubles.
    patience: u64,
    waits_until: u64,
}

impl Player {
    fn decide(&mut self, world: &World) -> Option<Command> {
        if world.now() < self.waits_until {
            return None;
        }
        let command = self.pick(world).or_else(|| self.answer(world)).or_else(|| self.plan(world))?;
        self.waits_until = world.now() + below(&mut self.dice, (self.patience * TICKS_PER_SECOND) as usize) as u64;
        Some(command)
    }

    /// A site or a custom: mostly the best by a look ahead, and now and then any.
    fn pick(&mut self, world: &World) -> Option<Command> {
        if !world.now().is_multiple_of(TICKS_PER_SECOND) {
            return None;
        }
        let sites = world.offer().into_iter().flat_map(|offer| &offer.sites);
        let sites = sites.map(|site| (Command::Land { at: site.at }, if site.is_on_new_shore { LUCK } else { 0 }));
        let customs = world.nations().iter().flat_map(|nation| {
            nation.choices.iter().map(|&custom| (Command::Custom { people: nation.name.to_string(), custom }, 0))
        });
        let judged = sites.chain(customs).filter_map(|(choice, bonus)| {
            let luck = below(&mut self.dice, LUCK) + bonus;
            Some((outlook(world, Some(&choice), TICKS_PER_SECOND / 2)? + luck as i64, choice))
        });
        judged.max_by_key(|(worth, _)| *worth).map(|(_, choice)| choice)
    }

    fn answer(&self, world: &World) -> Option<Command> {
        let command = if self.shapes_as_expert { Bot::Expert } else { Bot::Firefighter }.decide(world)?;
        let is_cut_off = world.settlements().iter().any(|town| town.siting != Siting::Sound);
        if !self.mends && is_cut_off && matches!(command, Command::Paint { .. } | Command::Erase { .. }) {
            return None;
        }
        let mut after = world.clone();
        after.apply(&command).ok()?;
        let is_needless = world.outbreaks().is_empty() && world.lanes().is_empty();
        (!is_needless || distance(&after) <= distance(world)).then_some(command)
    }

    fn plan(&mut self, world: &World) -> Option<Command> {
        let is_busy = !world.outbreaks().is_empty() || !world.active_powers().is_empty();
        let is_poor = world.energy() < Some(world.rules().steward.energy_cap * 2 / 5);
        if !world.now().is_multiple_of(PLANS_EVERY) || is_busy || is_poor {
            return None;
        }
        let ideas = self.ideas(world);
        let idle = ideas.first().and_then(|_| outlook(world, None, LOOK_AHEAD))?;
        let judged = ideas
            .into_iter()
            .filter_map(|idea| Some((outlook(world, Some(&idea), LOOK_AHEAD)? + new_site(world, &idea), idea)));
        judged.max_by_key(|(worth, _)| *worth).filter(|&(worth, _)| worth > idle + 5).map(|(_, idea)| idea)
    }

    /// The inspector's advice, and tools near the places of the goals that are not met.
    fn ideas(&mut self, world: &World) -> Vec<Command> {
        let is_open = |goal: &Standing| {
            !goal.holds && !goal.is_a_limit && !matches!(goal.goal, Goal::Survive { .. } | Goal::Calm {})
        };
        let open: Vec<_> = world.goal_standings().into_iter().chain(world.star_standings()).filter(is_open).collect();
        let tools: Vec<_> = Tool::ALL.iter().filter(|tool| !matches!(tool, Tool::Reef | Tool::Eater)).collect();
        let (towns, mut ideas) = (world.settlements(), Vec::new());
        if open.is_empty() || towns.is_empty() {
            return ideas;
        }
        for _ in 0..4 * IDEAS {
            let spots = &open[below(&mut self.dice, open.len())].spots;
            let mut end = || match spots.len() {
                0 => towns[below(&mut self.dice, towns.len())].at,
                count => spots[below(&mut self.dice, count)].at,
            };
            let (one, other) = (end(), end());
            let idea = if ideas.len() < 2
                && let Some(town) = world.settlement_at(one)
            {
                world.counsel(town.id).and_then(|counsel| counsel.command)
            } else {
                None
            };
            let idea =
                idea.unwrap_or_else(|| tools[below(&mut self.dice, tools.len())].at(self.place_near(one, other)));
            if ideas.len() < IDEAS && !ideas.contains(&idea) && world.footprint(&idea).refusal.is_none() {
                ideas.push(idea);
            }
        }
        ideas
    }

    /// Somewhere between two places, or around them if they are one.
    fn place_near(&mut self, one: Cell, other: Cell) -> Cell {
        let (percent, reach) = (below(&mut self.dice, 100) as i32, if one == other { AROUND } else { 3 });
        let between = one.offset((other.x - one.x) * percent / 100, (other.y - one.y) * percent / 100);
        between.offset(either_way(&mut self.dice, reach), either_way(&mut self.dice, reach))
    }
}

/// What the world is worth some ticks after a command, unless that is refused.
fn outlook(world: &World, command: Option<&Command>, ticks: u64) -> Option<i64> {
    let mut ahead = world.clone();
    command.map_or(Ok(()), |command| ahead.apply(command)).ok()?;
    (0..ticks).for_each(|_| ahead.tick());
    Some(promise(&ahead) - distance(&ahead) as i64 / 4)
}

/// What the site is worth that a command would offer to the next settlers, if they are soon due.
fn new_site(world: &World, command: &Command) -> i64 {
    let are_due = world.next_landing().is_some_and(|due| due < world.now() + 2 * PLANS_EVERY);
    let site = are_due.then(|| world.outlook(command)?.finish().site).flatten();
    site.map_or(0, |site| (site.goods.count() as i64).pow(3))
}

/// What will count later: the tiers that goods allow, most of all where a goal names the settlement.
fn promise(world: &World) -> i64 {
    let standings = [world.goal_standings(), world.star_standings()].concat();
    let is_named = |at| standings.iter().flat_map(|standing| &standing.spots).any(|spot| spot.at == at);
    let towns = world.settlements().iter().map(|town| {
        let allowed = i64::from(town.limit.unwrap_or(Tier::Hamlet).rank()).pow(3);
        let harm = i64::from(world.rules().damage_percent(town)) / 4;
        let is_cut_off = world.siting_now(town) != Siting::Sound;
        allowed * if is_named(town.at) { 4 } else { 1 } + 60 - harm - 50 * i64::from(is_cut_off)
    });
    towns.sum::<i64>() + i64::from(world.food_percent().min(140))
}
