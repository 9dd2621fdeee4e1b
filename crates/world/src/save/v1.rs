//! Format 1, in postcard. It holds fields and variants by position, so nothing here may ever change.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct World {
    pub bounds: Rect,
    pub realm: Rect,
    pub tiles: Tiles,
    pub seed: u64,
    pub now: u64,
    pub terrain_rule: Rule,
    pub laws: Vec<Rule>,
    pub erosion: bool,
    pub settlers: bool,
    pub next_founding: u64,
    pub foundings: u64,
    pub settlements: Vec<Settlement>,
    pub ruins: Vec<Ruin>,
    pub labels: Vec<Label>,
    pub powers: Vec<ActivePower>,
    pub storms: Vec<Storm>,
    pub sea: Sea,
    pub game: Option<Game>,
    pub chronicle: Vec<Entry>,
    pub history: History,
}

/// A byte a cell in each plane, as in format 2.
#[derive(Deserialize)]
pub(super) struct Tiles {
    pub kinds: Vec<u8>,
    pub natural_steps: Vec<u8>,
    pub fertility_gaps: Vec<u8>,
    pub crisis_ages: Vec<u8>,
    pub laws: Vec<u8>,
}

#[derive(Deserialize)]
pub(super) struct Rule {
    pub birth: u16,
    pub survival: u16,
}

#[derive(Deserialize)]
pub(super) struct Cell {
    pub x: i32,
    pub y: i32,
}

#[derive(Deserialize)]
pub(super) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Deserialize)]
pub(super) struct Settlement {
    pub at: Cell,
    pub name: String,
    pub tier: Tier,
    pub damage: u32,
    pub growth: u32,
    pub plague: Option<u8>,
    pub immune_until: u64,
    pub siting: Siting,
    pub harbour: bool,
}

#[derive(Deserialize)]
pub(super) struct Ruin {
    pub at: Cell,
    pub name: String,
    pub since: u64,
}

#[derive(Deserialize)]
pub(super) struct Label {
    pub at: Cell,
    pub text: String,
}

#[derive(Deserialize)]
pub(super) struct Touch {
    pub cell: Cell,
    pub delay: u32,
    pub effect: Effect,
}

#[derive(Deserialize)]
pub(super) struct ActivePower {
    pub power: Power,
    pub at: Cell,
    pub radius: i32,
    pub started: u64,
    pub ends: u64,
    pub touches: Vec<Touch>,
    pub cleared: u32,
}

#[derive(Deserialize)]
pub(super) struct Storm {
    pub at: Cell,
    pub radius: i32,
    pub rule: Rule,
    pub started: u64,
    pub ends: u64,
}

#[derive(Deserialize)]
pub(super) struct Glider {
    pub heading: Heading,
    pub storm: StormKind,
    pub origin: Cell,
    pub phase: u8,
}

#[derive(Deserialize)]
pub(super) struct Gun {
    pub heading: Heading,
    pub storm: StormKind,
    pub origin: Cell,
    pub generations: u64,
}

#[derive(Deserialize)]
pub(super) struct Reef {
    pub power: Power,
    pub at: Cell,
    pub cells: Vec<Cell>,
    pub expires: Option<u64>,
    pub faces: Heading,
    pub disturbed: u8,
}

#[derive(Deserialize)]
pub(super) struct Wreck {
    pub at: Cell,
    pub storm: StormKind,
}

#[derive(Deserialize)]
pub(super) struct Sea {
    pub cells: Vec<Cell>,
    pub gliders: Vec<Glider>,
    pub reefs: Vec<Reef>,
    pub guns: Vec<Gun>,
    pub wrecks: Vec<Wreck>,
    pub tide: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Omen {
    pub crisis: Crisis,
    pub at: Cell,
    pub radius: i32,
    pub due: u64,
}

#[derive(Deserialize)]
pub(super) struct Finale {
    pub started: u64,
    pub next_gun: u64,
}

#[derive(Deserialize)]
pub(super) struct Game {
    pub difficulty: Difficulty,
    pub scenario: Option<Scenario>,
    pub first_output: u64,
    pub energy: u32,
    pub age: Age,
    pub next_wave: u64,
    pub last_crisis: u64,
    pub dealt: u64,
    pub omens: Vec<Omen>,
    pub finale: Option<Finale>,
    /// `Some(None)` for a win.
    pub outcome: Option<Option<Loss>>,
}

#[derive(Deserialize)]
pub(super) struct Entry {
    pub tick: u64,
    pub text: String,
    pub major: bool,
}

#[derive(Deserialize)]
pub(super) struct Sample {
    pub tick: u64,
    pub food_percent: u32,
    pub settlements: [u32; 4],
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub sample: Sample,
    pub width: u32,
    pub height: u32,
    pub settlements: Vec<(Cell, Tier)>,
    pub runs: Vec<(Ground, u16)>,
}

#[derive(Deserialize)]
pub(super) struct History {
    pub interval: u64,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Age {
    Dawn,
    Strife,
    Storms,
    Finale,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Crisis {
    Drought,
    Famine,
    Plague,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Difficulty {
    Calm,
    Normal,
    Harsh,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Effect {
    Crack,
    Scar,
    Wet,
    Salt,
    Wash,
    Crater,
    Lava,
    Hardened,
    Reef,
    Raise,
    Sink,
    Cover,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Ground {
    Sea,
    Fertile,
    Barren,
    Drought,
    Famine,
    SeaLife,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Heading {
    SouthEast,
    SouthWest,
    NorthEast,
    NorthWest,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Loss {
    Deserted,
    OutOfTime,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Power {
    Earthquake,
    Tsunami,
    Volcano,
    Reef,
    Eater,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Scenario {
    Island,
    Archipelago,
    CraterLake,
    SpiceIslands,
    StormCoast,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Siting {
    Sound,
    Stranded,
    Landlocked,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum StormKind {
    Flood,
    Upheaval,
    Uplift,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Tier {
    Hamlet,
    Village,
    Town,
    City,
}
