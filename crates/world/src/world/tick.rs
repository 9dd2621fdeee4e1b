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
        self.cx.now += 1;
        if self.cx.now.is_multiple_of(self.cx.rules.terrain_every) {
            self.step_terrain(self.terrain.erosion);
            self.storms.close_spent(&mut self.map, self.cx.now);
            self.sea.step(&mut self.map, &mut self.storms, &self.cx, &mut self.events);
        }
        if self.cx.now.is_multiple_of(self.cx.rules.crises.spread_every) {
            land::recover_soil(&mut self.map, &self.cx.rules.soil);
            hazards::spread_crises(&mut self.map, &mut self.people, &self.cx, &mut self.events);
            self.people.check_sitings(&self.map, &self.cx.rules);
        }
        self.powers.advance(&mut self.map, &mut self.people, &self.cx, &mut self.events);
        self.people.live(hardship, &mut self.map, &self.cx, &mut self.events);
        self.people.settle(&self.map, &self.cx, &mut self.events);
        self.play_scripted_waves();
        self.step_game();
        self.map.batches.tick();
        self.chronicle_events(first_event);
    }

    fn play_scripted_waves(&mut self) {
        let Some(game) = &mut self.game else { return };
        for command in game.scheduler.take_scripted(&game.terms, &self.cx, &mut self.events) {
            // A wave comes to nothing if the player has taken its place away.
            let _ = self.apply_for_level(&command);
        }
    }

    fn step_game(&mut self) {
        let Self { game: Some(game), map, people, sea, storms, cx, events, .. } = self else { return };
        game.step(&mut Board { map, people, sea, storms, cx, events });
    }
}
