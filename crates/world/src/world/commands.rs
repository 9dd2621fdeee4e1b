//! What a command would do, and doing it.

use std::sync::Arc;

use super::parts::World;
use crate::hazards::sea::{Glider, Gun};
use crate::land::relief::{Surveyor, channels, sculpting};
use crate::model::{Cell, Command, EventKind, MAX_PATH_CELLS, Power, Rect, Refusal, Ruleset};
use crate::powers::{self, ActivePower, Footprint, Forecast};
use crate::record::Memory;
use crate::rules::Rules;
use crate::society::NewShore;
use crate::steward::{self, Game};
use crate::{hazards, land};

impl World {
    /// Carries out a command. A refused one changes nothing, costs nothing and is also reported as an event.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        let first_event = self.events.len();
        let footprint = self.footprint(command);
        let (cost, result) = (footprint.cost, self.carry_out(command, footprint));
        match (result, &mut self.game) {
            (Err(why), _) => self.events.push(self.cx.event(command.target(), EventKind::Refused { why })),
            (Ok(()), Some(game)) => game.charge(command, cost),
            (Ok(()), None) => {}
        }
        self.keep_tally(first_event);
        self.follow_events(first_event);
        result
    }

    /// Carries out a command as freely as in Sandbox, even in a game: for setting up a test or a measure.
    #[doc(hidden)]
    pub fn apply_freely(&mut self, command: &Command) -> Result<(), Refusal> {
        let first_event = self.events.len();
        let result = self.apply_for_level(command);
        self.keep_tally(first_event);
        self.follow_events(first_event);
        result
    }

    /// Carries out a level's own command, which is as free as one in Sandbox.
    pub(super) fn apply_for_level(&mut self, command: &Command) -> Result<(), Refusal> {
        self.carry_out(command, self.footprint_in(None, command))
    }

    /// What a command would cost and touch. The command itself acts on exactly this.
    pub fn footprint(&self, command: &Command) -> Footprint {
        self.footprint_in(self.game.as_ref(), command)
    }

    /// A command's footprint, and what would come of it. For a reef this runs the sea ahead.
    pub fn forecast(&self, command: &Command) -> Forecast {
        powers::forecast(command, self.footprint(command), &self.map, &self.people, &self.sea, self.omens(), &self.cx)
    }

    /// A command's footprint within the limits of a game, or of none.
    fn footprint_in(&self, game: Option<&Game>, command: &Command) -> Footprint {
        let radius = powers::radius_of(command, &self.map, &self.cx.rules);
        let mut footprint = Footprint { cost: 0, radius, touches: Vec::new(), refusal: None };
        footprint.refusal = self.measure(game, command, &mut footprint).err();
        footprint
    }

    fn measure(&self, game: Option<&Game>, command: &Command, footprint: &mut Footprint) -> Result<(), Refusal> {
        if let Some(game) = game {
            if game.outcome.is_some() {
                return Err(Refusal::GameOver);
            }
            footprint.cost = game.price(command, &self.cx)? * self.society.price_percent(command, &self.people) / 100;
        }
        self.society.check(command, game.is_some(), &self.map, &self.cx)?;
        let Some(at) = command.target() else { return Ok(()) };
        let corners = command.corners();
        if corners.iter().chain([&at]).any(|&cell| !self.map.bounds().contains(cell)) {
            return Err(Refusal::OffMap);
        }
        if corners.windows(2).map(|pair| pair[0].steps_to(pair[1]).max(1) as usize).sum::<usize>() > MAX_PATH_CELLS {
            return Err(Refusal::TooMany { what: "cells along one river or range", limit: MAX_PATH_CELLS });
        }
        footprint.touches = powers::touches(command, at, footprint.radius, &self.map, &self.sea, &self.cx);
        if let Command::Cast { power, .. } = *command {
            powers::spare(power, &mut footprint.touches, &self.society, &self.people);
        }
        if let Some(game) = game {
            steward::check_aim(&game.terms, command, at, footprint, &self.map, &self.sea, &self.cx.rules)?;
        }
        if let Command::Cast { power: Power::Reef | Power::Eater, .. } | Command::Glider { .. } | Command::Gun { .. } =
            command
        {
            self.sea.check_room(footprint.cells(), &self.map)?;
        }
        match game.map(Game::energy) {
            Some(energy) if energy < footprint.cost => Err(Refusal::TooDear { cost: footprint.cost, energy }),
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, command: &Command, footprint: Footprint) -> Result<(), Refusal> {
        if let Some(why) = footprint.refusal {
            return Err(why);
        }
        let radius = footprint.radius;
        let Self { map, terrain, surveyor, people, labels, storms, sea, cx, events, .. } = self;
        let relief = |map: &_| surveyor.relief(map, cx.seed).finish();
        match *command {
            Command::Cast { power, at, .. } => self.cast(power, at, footprint),
            Command::Paint { at, .. } | Command::Erase { at, .. } => {
                let settled = people.settled_cells(Rect::around(at, radius));
                land::reshape(map, footprint.cells(), matches!(command, Command::Paint { .. }), &settled);
            }
            Command::Fill { at } => land::fill(map, at, &people.settled_cells(map.bounds())),
            Command::Fertilise { fertility, .. } => land::fertilise(map, footprint.cells(), fertility),
            Command::Found { at } => {
                let name = self.places.is_named().then(|| self.name_for_settlement(at, self.places.set_at(at)));
                self.people.found_by_hand(at, name, &self.map, &self.cx, &mut self.events)?;
                let (society, mut parts) = self.society_parts();
                society.mark_newest_as_placed(&mut parts);
            }
            Command::Rename { at, ref name } => people.rename(at, name)?,
            Command::Remove { at } => people.remove(at, map).or(labels.remove(at))?,
            Command::RemoveLabel { at } => labels.remove(at)?,
            Command::RemoveSettlement { at } => people.remove(at, map)?,
            Command::Label { at, ref text } => labels.write(at, text)?,
            Command::Afflict { crisis, at, .. } => events.push(hazards::afflict(crisis, at, radius, map, people, cx)?),
            Command::Storm { rule, at, .. } => {
                events.push(cx.event(at, EventKind::StormCast));
                storms.open(at, radius, rule, cx, events);
            }
            Command::Glider { at, heading, storm } => sea.launch(Glider::new(at, heading, storm), cx, events),
            Command::Gun { at, heading, storm } => {
                sea.raise_gun(Gun::behind(Glider::new(at, heading, storm)), cx, events)
            }
            Command::Law { rule, .. } => terrain.lay_down_law(rule, footprint.cells(), map)?,
            Command::SetErosion(on) => terrain.erosion = on,
            Command::Erode => self.step_terrain(true),
            Command::SetTerrainRule(rule) => terrain.set_rule(rule, map),
            Command::SetSettlers(on) => people.settlers = on,
            Command::Survey => {
                map.forget_relief();
                self.surveyor = Surveyor::default();
                // They hold the old relief.
                self.past.iter_mut().for_each(|past| past.scars.clear());
            }
            Command::Land { at } => {
                let (society, mut parts) = self.society_parts();
                society.land_at(at, &mut parts)?;
            }
            Command::Custom { ref people, custom } => {
                let (society, mut parts) = self.society_parts();
                society.take_up(people, custom, &mut parts)?;
            }
            Command::SetPeoples(on) => self.switch_to(if on { Ruleset::Peoples } else { Ruleset::Classic }),
            Command::Raise { at, amount, .. } => sculpting::heap(map, at, radius, amount.min(100).into()),
            Command::Lower { at, amount, .. } => sculpting::heap(map, at, radius, -i32::from(amount.min(100))),
            Command::Smooth { at, .. } => sculpting::smooth(&surveyor.dry_relief(map, cx.seed), map, at, radius),
            Command::Range { amount, .. } => {
                sculpting::range(map, &Vec::from_iter(footprint.cells()), radius, amount.min(100), cx.seed)
            }
            Command::Plant { at, biome, .. } => sculpting::plant(map, at, radius, biome, cx.seed),
            Command::Spring { at } => channels::spring(&relief(map), map, at)?,
            Command::River { .. } => channels::draw_downhill(&relief(map), map, footprint.cells().collect())?,
            Command::DryUp { at, .. } => channels::dry_up(&relief(map), map, at, radius)?,
            Command::Move { at, to } => self.move_place(at, to)?,
            Command::SetTier { at, tier } => self.set_tier(at, tier)?,
            Command::Road { .. } => {
                let (society, mut parts) = self.society_parts();
                society.draw_link(&command.corners(), &mut parts)?;
            }
            Command::RemoveRoad { at } => {
                let (reach, (society, mut parts)) = (sculpting::usual_radius(map) / 2, self.society_parts());
                society.remove_link(at, reach, &mut parts)?;
            }
            Command::Claim { at, ref people, .. } => {
                let (society, mut parts) = self.society_parts();
                society.claim(at, &Vec::from_iter(footprint.cells()), people.as_deref(), &mut parts)?;
            }
            Command::FormPeople { at } => {
                let (society, mut parts) = self.society_parts();
                society.form_by_hand(at, &mut parts)?;
            }
            Command::NameLandmarks => self.places.name_landmarks(&relief(map), map, people, cx.seed),
            Command::ChangeName { ref name, ref to } => self.change_name(name, to)?,
            Command::RemoveName { ref name } => self.remove_name(name)?,
        }
        if let Some(shore) = NewShore::made_by(command, radius).filter(|_| self.cx.is_peoples() && self.cx.is_game()) {
            self.society.landings.note(shore);
        }
        Ok(())
    }

    fn cast(&mut self, power: Power, at: Cell, footprint: Footprint) {
        self.events.push(self.cx.event(at, EventKind::Fired { power }));
        if let Power::Reef | Power::Eater = power {
            self.sea.add_reef(self.sea.reef_at(power, at, &self.map, &self.cx));
        } else {
            let mut active = ActivePower::new(power, at, footprint.radius, footprint.touches, &self.cx);
            let Self { map, surveyor, people, society, cx, events, .. } = self;
            if cx.is_peoples() {
                let country = society.country_now(map, surveyor, cx);
                active.covers = powers::covered_cells(&active, &country, society, people, &cx.rules);
            }
            self.powers.start(active, map, people, society, cx, events);
        }
    }

    /// Puts a Sandbox under another game's rules. No settlement that stands will fall for lack of goods, and a
    /// history goes with the peoples that it tells of.
    pub(crate) fn switch_to(&mut self, ruleset: Ruleset) {
        if ruleset != self.ruleset() {
            let rules = if self.past.take().is_some() { Rules::of(ruleset) } else { self.cx.rules.under(ruleset) };
            self.cx.rules = Arc::new(rules);
            self.memory = Memory::default();
            let (society, mut parts) = self.society_parts();
            society.begin_afresh(&mut parts);
        }
    }
}
