//! Format 1. These structs are frozen: a change is a new version, with a migration from this one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use terra_life::Rule;

use super::stored::{Stored, twin_enums, twin_structs};
use super::tiles::TilesFile;
use crate::history::History;
use crate::sea::{Sea, Wreck};
use crate::steward::{Finale, Game};
use crate::*;

twin_enums! {
    Age as AgeFile { Dawn, Strife, Storms, Finale }
    Crisis as CrisisFile { Drought, Famine, Plague }
    Difficulty as DifficultyFile { Calm, Normal, Harsh }
    Effect as EffectFile { Crack, Scar, Wet, Salt, Wash, Crater, Lava, Hardened, Reef, Raise, Sink, Cover }
    Ground as GroundFile { Sea, Fertile, Barren, Drought, Famine, SeaLife }
    Heading as HeadingFile { SouthEast, SouthWest, NorthEast, NorthWest }
    Loss as LossFile { Deserted, OutOfTime }
    Power as PowerFile { Earthquake, Tsunami, Volcano, Reef, Eater }
    Scenario as ScenarioFile { Island, Archipelago, CraterLake, SpiceIslands, StormCoast }
    Siting as SitingFile { Sound, Stranded, Landlocked }
    StormKind as StormKindFile { Flood, Upheaval, Uplift }
    Tier as TierFile { Hamlet, Village, Town, City }
}

type RuleFile = (u16, u16);
/// `None` for a win.
type OutcomeFile = Option<LossFile>;

twin_structs! {
    Cell as CellFile { x: i32, y: i32 }
    Rect as RectFile { x: i32, y: i32, width: i32, height: i32 }
    Settlement as SettlementFile {
        at: CellFile, name: Arc<str>, tier: TierFile, damage: u32, growth: u32,
        plague: Option<u8>, immune_until: u64, siting: SitingFile, harbour: bool,
    }
    Ruin as RuinFile { at: CellFile, name: Arc<str>, since: u64 }
    Label as LabelFile { at: CellFile, text: Arc<str> }
    Touch as TouchFile { cell: CellFile, delay: u32, effect: EffectFile }
    ActivePower as ActivePowerFile {
        power: PowerFile, at: CellFile, radius: i32, started: u64, ends: u64, touches: Vec<TouchFile>, cleared: u32,
    }
    Storm as StormFile { at: CellFile, radius: i32, rule: RuleFile, started: u64, ends: u64 }
    Glider as GliderFile { heading: HeadingFile, storm: StormKindFile, origin: CellFile, phase: u8 }
    Gun as GunFile { heading: HeadingFile, storm: StormKindFile, origin: CellFile, generations: u64 }
    Reef as ReefFile {
        power: PowerFile, at: CellFile, cells: Vec<CellFile>, expires: Option<u64>, faces: HeadingFile, disturbed: u8,
    }
    Wreck as WreckFile { at: CellFile, storm: StormKindFile }
    Sea as SeaFile {
        cells: Vec<CellFile>, gliders: Vec<GliderFile>, reefs: Vec<ReefFile>, guns: Vec<GunFile>,
        wrecks: Vec<WreckFile>, tide: Option<u64>,
    }
    Omen as OmenFile { crisis: CrisisFile, at: CellFile, radius: i32, due: u64 }
    Finale as FinaleFile { started: u64, next_gun: u64 }
    Game as GameFile {
        difficulty: DifficultyFile, scenario: Option<ScenarioFile>, first_output: u64, energy: u32, age: AgeFile,
        next_wave: u64, last_crisis: u64, dealt: u64, omens: Vec<OmenFile>, finale: Option<FinaleFile>, outcome: Option<OutcomeFile>,
    }
    Entry as EntryFile { tick: u64, text: Arc<str>, major: bool }
    Sample as SampleFile { tick: u64, food_percent: u32, settlements: [u32; 4] }
    Frame as FrameFile {
        sample: SampleFile, width: u32, height: u32, settlements: Vec<(CellFile, TierFile)>, runs: Vec<(GroundFile, u16)>,
    }
    History as HistoryFile { interval: u64, frames: Vec<FrameFile> }
}

impl Stored for Rule {
    type File = RuleFile;

    fn store(&self) -> RuleFile {
        (self.birth(), self.survival())
    }

    fn restore((birth, survival): RuleFile) -> Self {
        Self::new(birth, survival)
    }
}

impl Stored for Outcome {
    type File = OutcomeFile;

    fn store(&self) -> OutcomeFile {
        if let Self::Lost(why) = self { Some(why.store()) } else { None }
    }

    fn restore(file: OutcomeFile) -> Self {
        file.map_or(Self::Won, |why| Self::Lost(Loss::restore(why)))
    }
}

/// Declares the twin of the world: its map, and then these fields.
macro_rules! twin_world {
    ($($field:ident: $kind:ty),+ $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub(super) struct WorldFile { bounds: RectFile, realm: RectFile, tiles: TilesFile, $($field: $kind),+ }

        impl WorldFile {
            pub(super) fn of(world: &World) -> Self {
                let (bounds, realm) = (world.bounds().store(), world.realm().store());
                Self { bounds, realm, tiles: TilesFile::of(&world.map), $($field: world.$field.store()),+ }
            }

            pub(super) fn restore(self) -> Result<World, &'static str> {
                let map = self.tiles.restore(Rect::restore(self.bounds), Rect::restore(self.realm))?;
                Ok(World { map, events: Vec::new(), $($field: Stored::restore(self.$field)),+ })
            }
        }
    };
}

twin_world! {
    seed: u64, now: u64, terrain_rule: RuleFile, laws: Vec<RuleFile>, erosion: bool, settlers: bool,
    next_founding: u64, foundings: u64, settlements: Vec<SettlementFile>, ruins: Vec<RuinFile>, labels: Vec<LabelFile>,
    powers: Vec<ActivePowerFile>, storms: Vec<StormFile>, sea: SeaFile, game: Option<GameFile>,
    chronicle: Vec<EntryFile>, history: HistoryFile,
}
