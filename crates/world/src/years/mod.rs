//! A history: years that pass over a world with no god, under the rules of Peoples.
//!
//! | Each year | Does |
//! |---|---|
//! | [`settling`] | founds a settlement, perhaps |
//! | [`growing`] | raises those that have earned it, and gives peoples their customs |
//! | [`disasters`] | brings one, perhaps; [`upheavals`] change the land |
//! | [`trouble`] | lays a drought, famine or plague on the map for the year |
//! | its ticks | do all that they do in a game: lands, links, harm, kinship and peoples |
//!
//! Nothing in a year depends on how many are still to come, so a short history is the start of a longer one.

mod disasters;
mod growing;
mod rewinding;
mod settling;
mod trouble;
mod upheavals;

use std::sync::Arc;

use crate::chance::{Dice, Purpose};
use crate::hazards::Storms;
use crate::hazards::sea::Sea;
use crate::land::relief::Relief;
use crate::model::{MAX_YEARS, Ruleset};
use crate::names::Names;
use crate::past::{Past, Scar};
use crate::places::Unit;
use crate::rules::YEAR;
use crate::support::task::{Progress, Task};
use crate::world::World;

/// A world in the course of one year.
struct Year<'a> {
    world: &'a mut World,
    number: u32,
    unit: Unit,
    /// As the year began.
    relief: Relief,
}

const HAS_A_PAST: &str = "a year passes only in a world with a history";

impl Year<'_> {
    fn past(&self) -> &Past {
        self.world.past.as_ref().expect(HAS_A_PAST)
    }

    fn past_mut(&mut self) -> &mut Past {
        self.world.past.as_mut().expect(HAS_A_PAST)
    }

    fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.world.seed(), purpose, self.number.into())
    }

    fn pass(mut self) {
        self.past_mut().year = self.number;
        self.settle();
        self.grow();
        let before = self.world.map.clone();
        let eruption = self.bring_disaster();
        self.lay_trouble();
        self.world.record_and_forget_events();
        (0..YEAR).for_each(|_| self.world.tick_in_year());
        self.lift_trouble();
        eruption.into_iter().for_each(|at| self.end_eruption(at));
        if let Some(scar) = Scar::between(&before, &self.world.map, self.number) {
            self.past_mut().scars.push(Arc::new(scar));
        }
        let (society, mut parts) = self.world.society_parts();
        society.end_year(&mut parts);
        self.world.record_and_forget_events();
    }
}

impl World {
    /// Lets years pass over a Sandbox, up to year [`MAX_YEARS`]. It goes on from any history that it has.
    #[doc(hidden)]
    pub fn after_years(self, years: u32) -> Task<Self> {
        Task::new(|progress| self.into_sandbox().pass_years(years, progress))
    }

    async fn pass_years(mut self, years: u32, progress: Progress) -> Self {
        let preparing = progress.part(0.0, 0.1);
        match self.names() {
            None => self.name_places(Names::default(), preparing).await,
            Some(_) => drop(self.relief().within(preparing).await),
        }
        let Past { year: first, unit, .. } = *self.begin_history();
        // It stays off, or it would round off what the disasters have done.
        self.terrain.erosion = false;
        let rules = self.cx.rules.clone();
        self.cx.rules = Arc::new(rules.while_years_pass(unit.0));
        // Whatever the user left running would run for centuries.
        (self.sea, self.storms) = (Sea::default(), Storms::default());
        let years = years.min(MAX_YEARS - first);
        for done in 0..years {
            let relief = self.relief().finish();
            Year { world: &mut self, number: first + done + 1, unit, relief }.pass();
            progress.part(0.1, 1.0).at(done as i32, years as i32).await;
        }
        self.cx.rules = rules;
        self
    }

    fn begin_history(&mut self) -> &Past {
        self.events.clear();
        if self.past.is_none() {
            self.switch_to(Ruleset::Peoples);
            let unit = Unit::of(&self.map);
            self.cx.rules = Arc::new(self.cx.rules.with_history(unit.0));
            (self.past, self.society.layout) = (Some(Past::new(unit)), None);
            let (society, mut parts) = self.society_parts();
            society.renew(&mut parts);
            self.record_and_forget_events();
        }
        self.past.as_ref().expect(HAS_A_PAST)
    }
}
