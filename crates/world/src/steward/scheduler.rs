//! The scheduler: waves of threats, closer and larger as time passes and the people prosper.

use super::{Age, Game, Scenario};
use crate::balance::{BALANCE, TICKS_PER_SECOND};
use crate::crisis::Crisis;
use crate::dice::{Dice, Purpose};
use crate::event::EventKind;
use crate::geometry::{Cell, Rect};
use crate::sea::{Glider, Heading, Lane, approach};
use crate::storm::StormKind;
use crate::world::World;

const FULL_PRESSURE: u64 = 100;
/// Tries at finding a place for one threat.
const TRIES: usize = 60;
/// How far from its victim a drought or famine starts.
const PATCH_REACH: i32 = 11;
/// The nearest and the furthest that a twin starts from its sibling: near enough for one well-aimed power.
const TWIN_DROUGHT: (i32, i32) = (22, 32);
const TWIN_PLAGUE: (i32, i32) = (9, 30);
/// The shortest voyage that gives a player time to answer, and the longest that a glider makes.
const VOYAGE: (i32, usize) = (14, 70);

/// A crisis that has been announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omen {
    /// What is coming.
    pub crisis: Crisis,
    /// Where.
    pub at: Cell,
    /// How wide it will start.
    pub radius: i32,
    /// The tick at which it starts.
    pub due: u64,
}

fn under_pressure(pressure: u64, [slack, full]: [u64; 2]) -> u64 {
    (slack * (FULL_PRESSURE - pressure) + full * pressure) / FULL_PRESSURE
}

impl World {
    /// The crises that have been announced.
    pub fn omens(&self) -> &[Omen] {
        self.game.as_ref().map_or(&[], |game| &game.omens)
    }

    /// From 0 to [`FULL_PRESSURE`]: half from time and half from prosperity.
    fn pressure(&self) -> u64 {
        let figures = &BALANCE.steward;
        let from_time = self.now * FULL_PRESSURE / figures.pressure_time;
        let from_prosperity = u64::from(self.prosperity()) * FULL_PRESSURE / figures.pressure_tiers;
        from_time.midpoint(from_prosperity).min(FULL_PRESSURE)
    }

    pub(super) fn run_scheduler(&mut self, game: &mut Game) {
        let now = self.now;
        for omen in game.omens.extract_if(.., |omen| now >= omen.due) {
            // An omen comes to nothing if the player has made its town immune or sunk its land.
            if self.afflict(omen.crisis, omen.at, omen.radius).is_ok() {
                game.last_crisis = now;
            } else {
                game.next_wave = game.next_wave.min(game.last_crisis.saturating_add(BALANCE.steward.longest_lull));
            }
        }
        if self.now >= game.next_wave {
            self.send_wave(game);
        }
    }

    fn send_wave(&mut self, game: &mut Game) {
        let (pressure, mut dice) = (self.pressure(), self.dice(Purpose::Schedule));
        let figures = &BALANCE.steward;
        let stormy = game.age >= Age::Storms && game.finale.is_none();
        let glider = stormy && (game.scenario == Some(Scenario::StormCoast) || dice.chance(figures.glider_chance));
        let sailed = glider && self.send_glider(&mut dice);
        let compound = self.now >= figures.strife_from;
        let crises = 1 + u32::from(
            compound && dice.chance(under_pressure(pressure, [0, figures.compound_chance.into()]) as u32),
        );
        for _ in 0..crises {
            let crisis = deal(self.seed, game);
            let Some(first) = self.announce(game, crisis, &mut dice, |_| true) else { continue };
            let twin = match crisis {
                Crisis::Drought => TWIN_DROUGHT,
                Crisis::Plague => TWIN_PLAGUE,
                Crisis::Famine => continue,
            };
            if compound && dice.chance(figures.twin_chance) {
                self.announce(game, crisis, &mut dice, |cell| {
                    cell.within(twin.1, first) && !cell.within(twin.0 - 1, first)
                });
            }
        }
        let gap = under_pressure(pressure, game.level().gap) * u64::from(85 + dice.below(31)) / 100;
        game.next_wave = self.now + if sailed || !game.omens.is_empty() { gap } else { TICKS_PER_SECOND };
    }

    /// A settlement's cell; the larger it is, the likelier.
    pub(super) fn pick_victim(&self, dice: &mut Dice) -> Option<Cell> {
        let mut ticket = dice.below(self.prosperity());
        let victim = self.settlements.iter().find(|settlement| match ticket.checked_sub(settlement.tier.rank()) {
            Some(rest) => {
                ticket = rest;
                false
            }
            None => true,
        });
        victim.map(|settlement| settlement.at)
    }

    fn announce(
        &mut self,
        game: &mut Game,
        crisis: Crisis,
        dice: &mut Dice,
        suits: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let unclaimed = |cell: Cell| game.omens.iter().all(|omen| omen.crisis != crisis || omen.at != cell);
        let at = (0..TRIES).filter_map(|_| self.site_for(crisis, dice)).find(|&cell| unclaimed(cell) && suits(cell))?;
        let patch = under_pressure(self.pressure(), game.level().patch.map(|radius| radius as u64)) as i32;
        let radius = if crisis == Crisis::Plague { 0 } else { patch };
        game.omens.push(Omen { crisis, at, radius, due: self.now + BALANCE.steward.warning });
        self.emit(at, EventKind::Omen { crisis });
        Some(at)
    }

    fn site_for(&self, crisis: Crisis, dice: &mut Dice) -> Option<Cell> {
        let victim = self.pick_victim(dice);
        if crisis == Crisis::Plague {
            return victim.filter(|&cell| self.settlement_at(cell).is_some_and(|town| town.can_catch_plague(self.now)));
        }
        let cell = match victim {
            Some(victim) => dice.cell_near(victim, PATCH_REACH),
            None => dice.cell_in(self.realm()),
        };
        let is_open = |cell| self.realm().contains(cell) && self.map.tile(cell).can_be_stricken();
        Rect::around(cell, 1).cells().all(is_open).then_some(cell)
    }

    /// A glider's possible starts toward one of the settlements, nearest first.
    pub(super) fn pick_approach(&self, dice: &mut Dice) -> Vec<Glider> {
        let victim = self.pick_victim(dice).map(|victim| dice.cell_near(victim, 3));
        let (heading, storm) = (Heading::ALL[dice.below(4) as usize], StormKind::ALL[dice.below(3) as usize]);
        victim.map_or_else(Vec::new, |victim| approach(&self.map, victim, heading, storm).take(VOYAGE.1).collect())
    }

    /// Whether a glider from here leaves time to answer, crosses no other lane, and lands where people live.
    pub(super) fn is_fair_voyage(&self, glider: Glider) -> bool {
        let lane = Lane::of(glider, &self.map);
        let threatens =
            |landfall: Cell| self.settlements.iter().any(|town| landfall.within(BALANCE.storms.radius / 2, town.at));
        let course = Rect::bounding([lane.from, lane.to]).grown(4);
        let crosses = |other: &Lane| Rect::bounding([other.from, other.to]).intersection(course).area() > 0;
        lane.length() >= VOYAGE.0 && lane.landfall.is_some_and(threatens) && !self.lanes().iter().any(crosses)
    }

    fn send_glider(&mut self, dice: &mut Dice) -> bool {
        let mut starts = (0..TRIES).filter_map(|_| self.pick_approach(dice).pop());
        let glider = starts
            .find(|&glider| self.sea.is_empty_in(Rect::around(glider.centre(), 6)) && self.is_fair_voyage(glider));
        glider.map(|glider| self.launch(glider)).is_some()
    }
}

/// The next crisis from a deck of the three, reshuffled when it runs out, so that none is long absent.
fn deal(seed: u64, game: &mut Game) -> Crisis {
    let mut deck = [Crisis::Drought, Crisis::Famine, Crisis::Plague];
    let (round, card) = (game.dealt / 3, game.dealt % 3);
    // The first round keeps the order that the tutorial teaches.
    if round > 0 {
        Dice::new(seed, Purpose::Deck, round).shuffle(&mut deck);
    }
    game.dealt += 1;
    deck[card as usize]
}
