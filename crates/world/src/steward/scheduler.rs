//! The scheduler: a level's own waves, and random ones that come closer and larger as the people prosper.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::terms::Terms;
use crate::chance::{Dice, Purpose};
use crate::context::Context;
use crate::hazards::sea::Glider;
use crate::land::Map;
use crate::model::{Cell, Command, Crisis, Event, EventKind, Omen, Rect, TICKS_PER_SECOND};
use crate::rules::{Rules, Threat};
use crate::{hazards, powers};

const FULL_PRESSURE: u64 = 100;
/// Tries at finding a place for one threat.
const TRIES: usize = 60;
/// How far from its victim a drought or famine starts.
const PATCH_REACH: i32 = 11;
/// The nearest and the furthest that a twin starts from its sibling: near enough for one well-aimed power.
const TWIN_DROUGHT: (i32, i32) = (22, 32);
const TWIN_PLAGUE: (i32, i32) = (9, 30);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scheduler {
    pub next_wave: u64,
    pub last_crisis: u64,
    /// How many threats have been dealt from the deck.
    pub dealt: u64,
    pub omens: Vec<Omen>,
    /// How many of the level's own waves have been sent.
    pub scripted: u32,
    /// When the last wave's glider sets sail, if it has yet to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glider_due: Option<u64>,
}

impl Scheduler {
    pub fn new(rules: &Rules) -> Self {
        Self {
            next_wave: rules.steward.first_omen,
            last_crisis: 0,
            dealt: 0,
            omens: Vec::new(),
            scripted: 0,
            glider_due: None,
        }
    }

    /// The crises that have been announced, and the level's waves that have yet to be sent.
    pub fn still_to_come(&self, terms: &Terms) -> usize {
        self.omens.len() + terms.waves.len().saturating_sub(self.scripted as usize)
    }

    /// Takes the level's waves that are due. It announces the crises, and returns the other commands to be played.
    pub fn take_scripted(&mut self, terms: &Terms, map: &Map, cx: &Context, events: &mut Vec<Event>) -> Vec<Command> {
        let mut commands = Vec::new();
        let to_come = terms.waves.iter().skip(self.scripted as usize);
        for wave in to_come.take_while(|wave| wave.sent_at(&cx.rules) <= cx.now) {
            self.scripted += 1;
            if let Command::Afflict { crisis, at, .. } = wave.command {
                let radius = powers::radius_of(&wave.command, map, &cx.rules);
                self.announce(Omen { crisis, at, radius, due: wave.tick }, cx, events);
            } else {
                commands.push(wave.command.clone());
            }
        }
        commands
    }

    pub fn fulfil_omens(&mut self, board: &mut Board) {
        let cx = board.cx;
        for omen in self.omens.extract_if(.., |omen| cx.now >= omen.due) {
            // An omen comes to nothing if the player has made its town immune or sunk its land.
            if let Ok(event) = hazards::afflict(omen.crisis, omen.at, omen.radius, board.map, board.people, cx) {
                board.events.push(event);
                self.last_crisis = cx.now;
            } else {
                self.next_wave = self.next_wave.min(self.last_crisis.saturating_add(cx.rules.steward.longest_lull));
            }
        }
    }

    pub fn send_wave_if_due(&mut self, gliders_sail: bool, board: &mut Board) {
        let cx = board.cx;
        if self.glider_due.take_if(|&mut due| cx.now >= due).is_some() && gliders_sail {
            send_glider(board, &mut cx.dice(Purpose::LateGlider));
        }
        if cx.now < self.next_wave {
            return;
        }
        let figures = &cx.rules.steward;
        let pressure = pressure(board);
        let mut dice = cx.dice(Purpose::Schedule);
        // A certain glider takes no draw.
        let has_glider = gliders_sail && (figures.glider_chance == 100 || dice.chance(figures.glider_chance));
        let sailed = has_glider && figures.glider_lag == 0 && send_glider(board, &mut dice);
        let is_strife = cx.now >= figures.strife_from;
        let compound_chance = under_pressure(pressure, [0, figures.compound_chance.into()]) as u32;
        let crises = if is_strife && dice.chance(compound_chance) { 2 } else { 1 };
        for _ in 0..crises {
            let crisis = self.deal(cx.seed);
            let Some(first) = self.place_omen(crisis, board, &mut dice, |_| true) else { continue };
            let (nearest, furthest) = match crisis {
                Crisis::Drought => TWIN_DROUGHT,
                Crisis::Plague => TWIN_PLAGUE,
                Crisis::Famine => continue,
            };
            if is_strife && dice.chance(figures.twin_chance) {
                let is_twin = |cell: Cell| cell.within(furthest, first) && !cell.within(nearest - 1, first);
                self.place_omen(crisis, board, &mut dice, is_twin);
            }
        }
        let gap = under_pressure(pressure, cx.difficulty_rules().gap) * u64::from(85 + dice.below(31)) / 100;
        if has_glider && figures.glider_lag > 0 {
            self.glider_due = Some(cx.now + gap * u64::from(figures.glider_lag) / 100);
        }
        self.next_wave = cx.now + if sailed || !self.omens.is_empty() { gap } else { TICKS_PER_SECOND };
    }

    /// Announces a crisis at a random place that `suits`, and returns the place.
    fn place_omen(
        &mut self,
        crisis: Crisis,
        board: &mut Board,
        dice: &mut Dice,
        suits: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let cx = board.cx;
        let unclaimed = |cell: Cell| self.omens.iter().all(|omen| omen.crisis != crisis || omen.at != cell);
        let at =
            (0..TRIES).filter_map(|_| site_for(crisis, board, dice)).find(|&cell| unclaimed(cell) && suits(cell))?;
        let patch = under_pressure(pressure(board), cx.difficulty_rules().patch.map(|radius| radius as u64)) as i32;
        let radius = if crisis == Crisis::Plague { 0 } else { patch };
        self.announce(Omen { crisis, at, radius, due: cx.now + cx.rules.steward.warning }, cx, board.events);
        Some(at)
    }

    fn announce(&mut self, omen: Omen, cx: &Context, events: &mut Vec<Event>) {
        self.omens.push(omen);
        events.push(cx.event(omen.at, EventKind::Omen { crisis: omen.crisis }));
    }

    /// The next crisis from a deck of the three, reshuffled when it runs out, so that none is long absent.
    fn deal(&mut self, seed: u64) -> Crisis {
        let mut deck = [Crisis::Drought, Crisis::Famine, Crisis::Plague];
        let (round, card) = (self.dealt / 3, self.dealt % 3);
        // The first round keeps the order that the tutorial teaches.
        if round > 0 {
            Dice::new(seed, Purpose::Deck, round).shuffle(&mut deck);
        }
        self.dealt += 1;
        deck[card as usize]
    }
}

/// From 0 to [`FULL_PRESSURE`]: half from time and half from prosperity.
fn pressure(board: &Board) -> u64 {
    let figures = &board.cx.rules.steward;
    let from_time = board.cx.now * FULL_PRESSURE / figures.pressure_time;
    let from_prosperity = u64::from(board.people.prosperity()) * FULL_PRESSURE / figures.pressure_tiers;
    from_time.midpoint(from_prosperity).min(FULL_PRESSURE)
}

fn under_pressure(pressure: u64, [slack, full]: [u64; 2]) -> u64 {
    (slack * (FULL_PRESSURE - pressure) + full * pressure) / FULL_PRESSURE
}

fn site_for(crisis: Crisis, board: &Board, dice: &mut Dice) -> Option<Cell> {
    let victim = board.pick_victim(if crisis == Crisis::Plague { Threat::Plague } else { Threat::Blight }, dice);
    if crisis == Crisis::Plague {
        let town = board.people.settlement_at(victim?)?;
        return town.can_catch_plague(board.cx.now).then_some(town.at);
    }
    let cell = match victim {
        Some(victim) => dice.cell_near(victim, PATCH_REACH),
        None => dice.cell_in(board.map.realm()),
    };
    let is_open = |cell| board.map.realm().contains(cell) && board.map.tile(cell).can_be_stricken();
    Rect::around(cell, 1).cells().all(is_open).then_some(cell)
}

fn send_glider(board: &mut Board, dice: &mut Dice) -> bool {
    let is_free = |glider: &Glider| board.sea.is_empty_in(Rect::around(glider.centre(), 6));
    let mut starts = (0..TRIES).filter_map(|_| board.pick_approach(dice).pop());
    let Some(glider) = starts.find(|glider| is_free(glider) && board.is_fair_voyage(*glider)) else { return false };
    board.sea.launch(glider, board.cx, board.events);
    true
}
