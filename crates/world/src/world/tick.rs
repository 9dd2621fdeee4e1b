//! The order of a tick.

use super::parts::World;
use crate::people::Hardship;
use crate::steward::Board;
use crate::{hazards, land};

impl World {
    /// Lets a sixtieth of a second pass. A game that is over stands still.
    pub fn tick(&mut self) {
        self.tick_with(Hardship::Harms);
    }

    /// Like [`World::tick`], but hunger and a lost shore only stop a settlement's growth.
    #[doc(hidden)]
    pub fn tick_without_hardship(&mut self) {
        self.tick_with(Hardship::Spares);
    }

    fn tick_with(&mut self, hardship: Hardship) {
        if self.outcome().is_some() {
            return;
        }
        let first_event = self.events.len();
        self.history.record(&self.map, &self.people, &self.sea, &self.cx);
        self.tick_land_and_people(hardship);
        self.settle_and_trade();
        self.play_scripted_waves();
        self.keep_tally(first_event);
        self.step_game();
        self.map.batches.tick();
        self.follow_events(first_event);
    }

    /// One of the ticks of a year of history.
    pub(crate) fn tick_in_year(&mut self) {
        self.tick_land_and_people(Hardship::Harms);
        let (society, mut parts) = self.society_parts();
        society.step(&mut parts);
        self.map.batches.tick();
        if !self.events.is_empty() {
            self.record_and_forget_events();
        }
    }

    fn tick_land_and_people(&mut self, hardship: Hardship) {
        if self.pass_time() {
            self.sea.step(&mut self.map, &mut self.storms, &self.cx, &mut self.events);
        }
        if self.cx.now.is_multiple_of(self.cx.rules.crises.spread_every) {
            land::recover_soil(&mut self.map, &self.cx.rules.soil);
            hazards::spread_crises(&mut self.map, &mut self.people, &self.society.links, &self.cx, &mut self.events);
            self.people.check_sitings(&self.map, &self.cx.rules);
        }
        self.advance_powers();
        self.people.live(hardship, &mut self.map, &self.cx, &mut self.events);
    }

    /// A tick of the land and the powers alone, to see where they come to rest.
    pub(super) fn tick_land(&mut self) {
        self.pass_time();
        self.advance_powers();
        self.map.batches.tick();
        let (society, mut parts) = self.society_parts();
        society.follow_changes(&mut parts);
    }

    /// Moves the clock on, and steps the land if that is due. Says whether it was.
    fn pass_time(&mut self) -> bool {
        self.cx.now += 1;
        let is_due = self.cx.now.is_multiple_of(self.cx.rules.terrain_every);
        if is_due {
            self.step_terrain(self.terrain.erosion);
            self.storms.close_spent(&mut self.map, self.cx.now);
        }
        is_due
    }

    fn advance_powers(&mut self) {
        self.powers.advance(&mut self.map, &mut self.people, &mut self.society, &self.cx, &mut self.events);
    }

    fn settle_and_trade(&mut self) {
        if self.past.is_some() {
            let (society, mut parts) = self.society_parts();
            return society.step_in_place(&mut parts);
        }
        // In a game of Peoples settlers come in landings.
        if !(self.cx.is_peoples() && self.cx.is_game()) {
            self.people.settle(&self.map, &self.cx, &mut self.events);
        }
        if self.cx.is_peoples() {
            let (society, mut parts) = self.society_parts();
            society.step(&mut parts);
        }
    }

    pub(super) fn play_scripted_waves(&mut self) {
        let Some(game) = &mut self.game else { return };
        for command in game.scheduler.take_scripted(&game.terms, &self.map, &self.cx, &mut self.events) {
            // A wave comes to nothing if the player has taken its place away.
            let _ = self.apply_for_level(&command);
        }
    }

    fn step_game(&mut self) {
        let Self { game: Some(game), map, people, society, sea, storms, cx, events, .. } = self else { return };
        game.step(&mut Board { map, people, society, sea, storms, cx, events });
    }
}
