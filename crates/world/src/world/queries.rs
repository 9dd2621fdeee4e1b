//! What can be read from a world.

use terra_life::{Grid, Rule};

use super::parts::World;
use crate::hazards::sea::{Glider, Gun, Lane, Reef};
use crate::hazards::{self, Outbreak};
use crate::land::corners::unsettled_corners;
use crate::land::relief::{Basis, Relief};
use crate::model::{
    Age, Cell, Command, Condition, Crisis, Difficulty, Event, Label, Omen, Outcome, Rect, Ruin, Scenario, Settlement,
    SettlementId, Siting, Storm, Tier, Tile,
};
use crate::people;
use crate::powers::ActivePower;
use crate::record::{Entry, Frame, Sample};
use crate::rules::Rules;
use crate::steward::{self, Game};
use crate::support::task::Task;

impl World {
    /// What has happened since the last call. Events pile up until they are taken.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The seed of its soil, relief, names and chance.
    pub fn seed(&self) -> u64 {
        self.cx.seed
    }

    /// Ticks since the world's start.
    pub fn now(&self) -> u64 {
        self.cx.now
    }

    /// The figures by which it runs.
    pub fn rules(&self) -> &Rules {
        &self.cx.rules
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

    /// The cells that are land but are shown as sea: those that the terrain rule leaves alone in the corners.
    #[doc(hidden)]
    pub fn hidden_corners(&self) -> Vec<Cell> {
        let size = (self.bounds().width, self.bounds().height);
        unsettled_corners(size, |x, y| self.map.is_land(Cell::new(x, y)), |cell| self.settlement_at(cell).is_some())
    }

    /// Its heights, cover and rivers. The first call surveys the whole map, for this world and all its clones; a
    /// later one costs only as much as the land has changed.
    #[doc(hidden)]
    pub fn relief(&self) -> Task<Relief> {
        self.surveyor.relief(&self.map, self.cx.seed)
    }

    /// Whether its relief may differ from that of a world that it was cloned from.
    #[doc(hidden)]
    pub fn is_reshaped_since(&self, older: &Self) -> bool {
        self.map.is_reshaped_since(&older.map)
    }

    /// Whether a brush or a power has changed its relief since then, in a way that no tile shows.
    #[doc(hidden)]
    pub fn is_retouched_since(&self, older: &Self) -> bool {
        self.map.is_retouched_since(&older.map)
    }

    /// What its relief was first surveyed from.
    #[doc(hidden)]
    pub fn basis(&self) -> &Basis {
        self.map.basis()
    }

    /// The rule that the land steps under.
    pub fn terrain_rule(&self) -> Rule {
        self.terrain.rule
    }

    /// The rules that [`Tile::law`] refers to.
    pub fn laws(&self) -> &[Rule] {
        &self.terrain.laws
    }

    /// Whether the terrain rule is running.
    pub fn erosion(&self) -> bool {
        self.terrain.erosion
    }

    /// The user's labels.
    pub fn labels(&self) -> &[Label] {
        &self.labels.0
    }

    /// Whether people found settlements unasked.
    pub fn settlers(&self) -> bool {
        self.people.settlers
    }

    /// Every settlement, oldest first.
    pub fn settlements(&self) -> &[Settlement] {
        &self.people.settlements
    }

    /// The settlement with this id, while it stands.
    pub fn settlement(&self, id: SettlementId) -> Option<&Settlement> {
        self.people.get(id)
    }

    /// The settlement on a cell.
    pub fn settlement_at(&self, cell: Cell) -> Option<&Settlement> {
        self.people.settlement_at(cell)
    }

    /// How many settlements are of this tier.
    pub fn count(&self, tier: Tier) -> usize {
        self.people.count(tier)
    }

    /// Every ruin, oldest first.
    pub fn ruins(&self) -> &[Ruin] {
        &self.people.ruins
    }

    /// The output of fertile land as a percentage of what all settlements need (or one hamlet, if there are none).
    pub fn food_percent(&self) -> u32 {
        self.people.food_percent(&self.map, &self.cx)
    }

    /// How one of this world's settlements fares.
    pub fn condition(&self, settlement: &Settlement) -> Condition {
        people::condition(settlement, self.food_percent(), &self.map, &self.cx.rules)
    }

    /// How a settlement lies at this very moment. Its own `siting` follows at the next spread tick.
    #[doc(hidden)]
    pub fn siting_now(&self, settlement: &Settlement) -> Siting {
        people::siting(settlement, |cell| self.map.is_sea(cell), &self.cx.rules)
    }

    /// Every active outbreak, oldest first. It takes time in proportion to the stricken land.
    pub fn outbreaks(&self) -> Vec<Outbreak> {
        hazards::outbreaks(&self.map, &self.people, &self.cx.rules)
    }

    /// The storms that are running.
    pub fn storms(&self) -> &[Storm] {
        &self.storms.0
    }

    /// Every live cell of the sea's Life layer, row by row.
    pub fn sea_life(&self) -> &[Cell] {
        &self.sea.cells
    }

    /// The gliders under sail.
    pub fn gliders(&self) -> &[Glider] {
        &self.sea.gliders
    }

    /// The guns that are firing.
    pub fn guns(&self) -> &[Gun] {
        &self.sea.guns
    }

    /// The reefs and eaters that stand.
    pub fn reefs(&self) -> &[Reef] {
        &self.sea.reefs
    }

    /// The lane of every gun, and then of every glider.
    pub fn lanes(&self) -> Vec<Lane> {
        self.sea.lanes(&self.map, &self.cx.rules)
    }

    /// The earthquakes, tsunamis and volcanoes that are under way.
    pub fn active_powers(&self) -> &[ActivePower] {
        &self.powers.0
    }

    /// Whether a power that ends this crisis has been cast, and has yet to reach one of these cells.
    #[doc(hidden)]
    pub fn is_cure_on_its_way(&self, crisis: Crisis, cells: &[Cell]) -> bool {
        self.powers.is_cure_on_its_way(crisis, cells, self.cx.now)
    }

    /// The game's difficulty; `None` in Sandbox.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.cx.difficulty
    }

    /// The scenario that the game was started from, if any.
    pub fn scenario(&self) -> Option<Scenario> {
        self.game.as_ref()?.scenario
    }

    /// The title of the level that the game was started from, if any.
    pub fn level_title(&self) -> Option<&str> {
        self.game.as_ref()?.terms.title.as_deref()
    }

    /// Whether the game's level gives the player this power at all. Sandbox gives every one.
    #[doc(hidden)]
    pub fn allows(&self, command: &Command) -> bool {
        self.game.as_ref().is_none_or(|game| game.terms.allows(command))
    }

    /// The whole points in the pool; `None` in Sandbox.
    pub fn energy(&self) -> Option<u32> {
        self.game.as_ref().map(Game::energy)
    }

    /// Thousandths of a point of energy that come in each second.
    pub fn income(&self) -> u32 {
        if self.cx.is_game() { steward::income(&self.people, &self.cx) } else { 0 }
    }

    /// The game's age; `None` in Sandbox.
    pub fn age(&self) -> Option<Age> {
        self.game.as_ref().map(Game::age)
    }

    /// The crises that have been announced.
    pub fn omens(&self) -> &[Omen] {
        self.game.as_ref().map_or(&[], |game| &game.scheduler.omens)
    }

    /// During the finale, the ticks for which the cities must still hold.
    pub fn finale_ticks_left(&self) -> Option<u64> {
        Some(self.game.as_ref()?.finale?.ends(&self.cx.rules).saturating_sub(self.cx.now))
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.as_ref()?.outcome
    }

    /// Points for the people who are alive, less some for each ruin. A win adds a prize that is larger the sooner it
    /// came; any other game adds a little for how long it lasted.
    pub fn score(&self) -> u32 {
        steward::score(&self.people, self.outcome(), &self.cx)
    }

    /// The world's story, oldest first.
    pub fn chronicle(&self) -> &[Entry] {
        &self.chronicle.0
    }

    /// The world's figures at even intervals from its start, and then now.
    pub fn history(&self) -> Vec<Sample> {
        let now = Sample::new(&self.map, &self.people, &self.cx);
        self.history.frames.iter().map(|frame| frame.sample).chain([now]).collect()
    }

    /// Pictures of the realm at the same moments, all of one size.
    pub fn frames(&self) -> Vec<Frame> {
        let now = Frame::new(&self.map, &self.people, &self.sea, &self.cx);
        self.history.frames.iter().map(|frame| Frame::clone(frame)).chain([now]).collect()
    }
}
