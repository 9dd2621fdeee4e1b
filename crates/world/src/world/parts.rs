//! What a world is made of.

use crate::context::Context;
use crate::hazards::Storms;
use crate::hazards::sea::Sea;
use crate::land::relief::Surveyor;
use crate::land::{Map, Terrain};
use crate::model::{Event, Labels};
use crate::past::Past;
use crate::people::People;
use crate::places::Places;
use crate::powers::Powers;
use crate::record::{Chronicle, History, Memory};
use crate::society::{Parts, Society};
use crate::steward::Game;

/// A living world: a Sandbox, or with a budget, a scheduler and a goal, a game of Steward.
///
/// A clone is cheap, and shares the map's memory until one of the two changes it.
#[derive(Clone)]
pub struct World {
    pub(crate) cx: Context,
    pub(crate) map: Map,
    pub(crate) terrain: Terrain,
    pub(crate) surveyor: Surveyor,
    pub(crate) people: People,
    /// Empty in Classic.
    pub(crate) society: Society,
    pub(crate) labels: Labels,
    pub(crate) storms: Storms,
    pub(crate) sea: Sea,
    pub(crate) powers: Powers,
    /// `None` in Sandbox.
    pub(crate) game: Option<Game>,
    pub(crate) chronicle: Chronicle,
    pub(crate) history: History,
    pub(crate) memory: Memory,
    pub(crate) places: Places,
    /// `None` until years have passed in it.
    pub(crate) past: Option<Past>,
    pub(crate) events: Vec<Event>,
}

impl World {
    /// A world at its first tick, with nothing on its map.
    pub(crate) fn on(map: Map, cx: Context) -> Self {
        Self {
            cx,
            map,
            terrain: Terrain::default(),
            surveyor: Surveyor::default(),
            people: People::default(),
            society: Society::default(),
            labels: Labels::default(),
            storms: Storms::default(),
            sea: Sea::default(),
            powers: Powers::default(),
            game: None,
            chronicle: Chronicle::default(),
            history: History::default(),
            memory: Memory::default(),
            places: Places::default(),
            past: None,
            events: Vec::new(),
        }
    }

    /// Steps the land. It stays under settlements, and where a volcano holds it.
    pub(super) fn step_terrain(&mut self, erode: bool) {
        let settled = self.people.settlements.iter().map(|settlement| (settlement.at, true));
        let held = |area| self.powers.held_cells(area).chain(settled.clone());
        self.terrain.step(&mut self.map, erode, &self.storms.0, held, &self.cx);
    }

    /// The society, and the parts that it acts on.
    pub(crate) fn society_parts(&mut self) -> (&mut Society, Parts<'_>) {
        let Self { society, map, surveyor, people, cx, events, .. } = self;
        (society, Parts { map, surveyor, people, cx, events })
    }

    /// Works out the lands of a world that has just been opened, so that asking about them is quick while it is paused.
    pub(crate) fn lay_out_if_quick(&mut self) {
        if self.cx.is_peoples() && self.is_ready_to_tick() {
            let (society, parts) = self.society_parts();
            society.lay_out_once(&parts);
        }
    }

    /// Notes what a game's goals may ask about, from this event on.
    pub(super) fn keep_tally(&mut self, first: usize) {
        if let Some(game) = &mut self.game {
            game.tally.note(&self.events[first..], &self.people);
        }
    }

    /// Ends a command or a tick: the society follows what has changed, and the events from this one on are recorded.
    pub(crate) fn follow_events(&mut self, first: usize) {
        if self.cx.is_peoples() {
            let (society, mut parts) = self.society_parts();
            society.follow_changes(&mut parts);
            society.remember(first, &mut parts);
            if self.past.is_some() {
                return self.keep_records(first);
            }
            for event in &self.events[first..] {
                self.memory.write(event, &self.people, &self.society);
            }
        }
        if let Some(game) = &mut self.game {
            game.terms.guide.teach(&mut game.lessons, &self.events[first..], self.cx.now);
        }
        let age = self.game.as_ref().map(Game::age);
        for event in &self.events[first..] {
            self.chronicle.write(event, &self.people, &self.sea, age);
        }
    }
}
