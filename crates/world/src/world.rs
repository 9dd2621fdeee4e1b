//! The world, its tick, and what can be read from it.

use std::sync::Arc;

use terra_life::{Grid, Rule};

use crate::balance::BALANCE;
use crate::chronicle::Entry;
use crate::dice::{Dice, Purpose};
use crate::edit::Label;
use crate::event::{Event, EventKind};
use crate::geometry::{Cell, Rect};
use crate::history::History;
use crate::map::{Layer, Map};
use crate::people::{Hardship, Ruin, Settlement};
use crate::power::ActivePower;
use crate::sea::Sea;
use crate::steward::Game;
use crate::storm::Storm;
use crate::tile::Tile;

/// A living world: a Sandbox, or with a budget, a scheduler and a goal, a game of Steward.
///
/// A clone is cheap, and shares the map's memory until one of the two changes it.
#[derive(Clone)]
pub struct World {
    pub(crate) seed: u64,
    pub(crate) now: u64,
    pub(crate) map: Map,
    pub(crate) terrain_rule: Rule,
    pub(crate) laws: Vec<Rule>,
    pub(crate) erosion: bool,
    pub(crate) settlers: bool,
    pub(crate) next_founding: u64,
    /// How many settlements there have ever been.
    pub(crate) foundings: u64,
    pub(crate) settlements: Vec<Settlement>,
    pub(crate) ruins: Arc<Vec<Ruin>>,
    pub(crate) labels: Arc<Vec<Label>>,
    pub(crate) powers: Vec<ActivePower>,
    pub(crate) storms: Vec<Storm>,
    pub(crate) sea: Sea,
    pub(crate) game: Option<Game>,
    pub(crate) chronicle: Arc<Vec<Entry>>,
    pub(crate) history: Arc<History>,
    pub(crate) events: Vec<Event>,
}

impl World {
    /// A Sandbox on this land, with erosion and settlers on. Land past [`MAX_SIDE`](crate::MAX_SIDE) is cut off.
    pub fn sandbox(land: &Grid, seed: u64) -> Self {
        Self::on(Map::new(land, None, seed), seed)
    }

    /// The same world as a Sandbox: without budget, scheduler or goal.
    pub fn into_sandbox(mut self) -> Self {
        if self.realm() != self.bounds() {
            self.map = Map::from_fn(self.bounds(), self.bounds(), |cell| self.map.tile(cell));
            // The time-lapse showed the realm alone.
            self.history = Arc::default();
        }
        self.sea.reefs.iter_mut().for_each(|reef| reef.expires = None);
        Self { game: None, ..self }
    }

    pub(crate) fn on(map: Map, seed: u64) -> Self {
        Self {
            seed,
            now: 0,
            map,
            terrain_rule: Rule::TERRAIN,
            laws: Vec::new(),
            erosion: true,
            settlers: true,
            next_founding: crate::TICKS_PER_SECOND,
            foundings: 0,
            settlements: Vec::new(),
            ruins: Arc::default(),
            labels: Arc::default(),
            powers: Vec::new(),
            storms: Vec::new(),
            sea: Sea::default(),
            game: None,
            chronicle: Arc::default(),
            history: Arc::default(),
            events: Vec::new(),
        }
    }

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
        self.record_history();
        self.now += 1;
        if self.now.is_multiple_of(BALANCE.terrain_every) {
            self.step_terrain(self.erosion);
            self.close_spent_storms();
            self.step_sea();
        }
        if self.now.is_multiple_of(BALANCE.crises.spread_every) {
            self.map.edit_layer(Layer::Recovering, Tile::recover);
            self.spread_crises();
            self.survey_sites();
        }
        self.advance_powers();
        self.live(hardship);
        self.settle();
        self.run_game();
    }

    pub(crate) fn emit(&mut self, at: impl Into<Option<Cell>>, kind: EventKind) {
        let event = Event { tick: self.now, at: at.into(), kind };
        self.write_chronicle(&event);
        self.events.push(event);
    }

    /// This tick's random stream for a purpose.
    pub(crate) fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, purpose, self.now)
    }

    /// What has happened since the last call. Events pile up until they are taken.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The seed of its soil, names and luck.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Ticks since the world's start.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The whole map.
    pub fn bounds(&self) -> Rect {
        self.map.bounds()
    }

    /// Where people live and crises start: the whole map, except for Steward on a large one.
    pub fn realm(&self) -> Rect {
        self.map.realm()
    }

    /// One cell. Off the map there is only empty sea.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.map.tile(cell)
    }

    /// A copy of the land.
    pub fn land(&self) -> Grid {
        self.map.land()
    }

    /// Areas that cover every tile that differs from `older`, in time that grows with their number if one world was
    /// cloned from the other.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        self.map.changed_since(&older.map)
    }

    /// The rule that the land steps under.
    pub fn terrain_rule(&self) -> Rule {
        self.terrain_rule
    }

    /// The rules that [`Tile::law`] refers to.
    pub fn laws(&self) -> &[Rule] {
        &self.laws
    }

    /// Whether the terrain rule is running.
    pub fn erosion(&self) -> bool {
        self.erosion
    }

    /// Whether people found settlements unasked.
    pub fn settlers(&self) -> bool {
        self.settlers
    }

    /// The user's labels.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The storms that are running.
    pub fn storms(&self) -> &[Storm] {
        &self.storms
    }
}
