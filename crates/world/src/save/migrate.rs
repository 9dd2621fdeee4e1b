//! From format 1 to format 2.

use std::sync::Arc;

use terra_life::Rule;

use super::tiles::Planes;
use super::v1;
use super::v2::WorldFile;
use crate::hazards::Storms;
use crate::hazards::sea::{Glider, Gun, Reef, Sea, Wreck};
use crate::land::{Batches, Terrain, first_batch};
use crate::model::*;
use crate::people::People;
use crate::places::Places;
use crate::powers::{ActivePower, Effect, Powers, Touch};
use crate::record::{Chronicle, Entry, Frame, Ground, History, Memory, Sample};
use crate::society::Society;
use crate::steward::{Finale, Game, Scheduler, Tally};

pub(super) fn from_v1(file: v1::World) -> WorldFile {
    let scenario = file.game.as_ref().and_then(|game| game.scenario).map(Scenario::upgrade);
    // Format 1 had no ids. The ruins take the first ones, and the settlements the next.
    let ruin_count = file.ruins.len() as u64;
    let last_id = ruin_count + file.settlements.len() as u64;
    let people = People {
        ruins: Arc::new((1..).zip(file.ruins).map(|(id, ruin)| upgrade_ruin(id, ruin)).collect()),
        settlements: (ruin_count + 1..).zip(file.settlements).map(|(id, town)| upgrade_settlement(id, town)).collect(),
        settlers: file.settlers,
        next_founding: file.next_founding,
        foundings: file.foundings.max(last_id),
        first_output: file.game.as_ref().map(|game| game.first_output),
    };
    WorldFile {
        seed: file.seed,
        now: file.now,
        difficulty: file.game.as_ref().map(|game| Difficulty::upgrade(game.difficulty)),
        ruleset: Ruleset::Classic,
        rules: scenario.map(|scenario| scenario.level().rules.changes()).unwrap_or_default(),
        bounds: Rect::upgrade(file.bounds),
        realm: Rect::upgrade(file.realm),
        planes: Planes::upgrade(file.tiles),
        batches: Batches::default(),
        basis: Default::default(),
        relief: Default::default(),
        terrain: Terrain {
            rule: Rule::upgrade(file.terrain_rule),
            laws: Vec::upgrade(file.laws),
            erosion: file.erosion,
        },
        people,
        society: Society::default(),
        labels: Labels(Arc::new(Vec::upgrade(file.labels))),
        storms: Storms(Vec::upgrade(file.storms)),
        sea: Sea::upgrade(file.sea),
        powers: Powers(Vec::upgrade(file.powers)),
        game: Option::upgrade(file.game),
        chronicle: Chronicle(Arc::new(Vec::upgrade(file.chronicle))),
        history: History::upgrade(file.history),
        memory: Memory::default(),
        places: Places::default(),
        past: None,
    }
}

fn upgrade_ruin(id: u64, ruin: v1::Ruin) -> Ruin {
    Ruin { id: SettlementId(id), at: Cell::upgrade(ruin.at), name: ruin.name.into(), since: ruin.since }
}

fn upgrade_settlement(id: u64, town: v1::Settlement) -> Settlement {
    Settlement {
        id: SettlementId(id),
        at: Cell::upgrade(town.at),
        name: town.name.into(),
        tier: Tier::upgrade(town.tier),
        damage: town.damage,
        plague: town.plague,
        immune_until: town.immune_until,
        siting: Siting::upgrade(town.siting),
        harbour: town.harbour,
        growth: town.growth,
        limit: None,
        custom: None,
    }
}

/// Today's form of something in format 1. Unlike `From`, it stays out of the public types' interface.
trait Upgrade {
    type Old;

    fn upgrade(old: Self::Old) -> Self;
}

impl Upgrade for Planes {
    type Old = v1::Tiles;

    /// Release 1 found the relief from the land as it was at each moment. So the saved land is the first batch.
    fn upgrade(v1::Tiles { kinds, natural_steps, fertility_gaps, crisis_ages, laws }: v1::Tiles) -> Self {
        let batches = kinds.iter().map(|kind| first_batch(kind & 1 == 1)).collect();
        Self { kinds, natural_steps, fertility_gaps, crisis_ages, laws, batches }
    }
}

impl Upgrade for Game {
    type Old = v1::Game;

    fn upgrade(game: v1::Game) -> Self {
        let scenario: Option<Scenario> = Option::upgrade(game.scenario);
        Self {
            scenario,
            terms: scenario.map(|scenario| scenario.level().terms.clone()).unwrap_or_default(),
            energy: game.energy,
            age: Age::upgrade(game.age),
            scheduler: Scheduler {
                next_wave: game.next_wave,
                last_crisis: game.last_crisis,
                dealt: game.dealt,
                omens: Vec::upgrade(game.omens),
                scripted: 0,
                glider_due: None,
            },
            tally: Tally::default(),
            lessons: Vec::new(),
            finale: Option::upgrade(game.finale),
            outcome: game.outcome.map(|loss| loss.map_or(Outcome::Won, |why| Outcome::Lost(Loss::upgrade(why)))),
        }
    }
}

impl Upgrade for ActivePower {
    type Old = v1::ActivePower;

    fn upgrade(v1::ActivePower { power, at, radius, started, ends, touches, cleared }: v1::ActivePower) -> Self {
        let (power, at, touches) = (Power::upgrade(power), Cell::upgrade(at), Vec::upgrade(touches));
        Self { power, at, radius, started, ends, touches, cleared, covers: Vec::new() }
    }
}

impl Upgrade for Rule {
    type Old = v1::Rule;

    fn upgrade(rule: v1::Rule) -> Self {
        Self::new(rule.birth, rule.survival)
    }
}

impl Upgrade for Arc<str> {
    type Old = String;

    fn upgrade(text: String) -> Self {
        text.into()
    }
}

impl<T: Upgrade> Upgrade for Arc<T> {
    type Old = T::Old;

    fn upgrade(old: T::Old) -> Self {
        Self::new(T::upgrade(old))
    }
}

impl<T: Upgrade> Upgrade for Option<T> {
    type Old = Option<T::Old>;

    fn upgrade(old: Self::Old) -> Self {
        old.map(T::upgrade)
    }
}

impl<T: Upgrade> Upgrade for Vec<T> {
    type Old = Vec<T::Old>;

    fn upgrade(old: Self::Old) -> Self {
        old.into_iter().map(T::upgrade).collect()
    }
}

impl<A: Upgrade, B: Upgrade> Upgrade for (A, B) {
    type Old = (A::Old, B::Old);

    fn upgrade((first, second): Self::Old) -> Self {
        (A::upgrade(first), B::upgrade(second))
    }
}

macro_rules! unchanged {
    ($($plain:ty),+) => {$(
        impl Upgrade for $plain {
            type Old = Self;

            fn upgrade(old: Self) -> Self {
                old
            }
        }
    )+};
}

unchanged!(bool, u8, u16, u32, u64, i32, [u32; 4]);

/// Enums that still have these variants. They may have gained others.
macro_rules! same_variants {
    ($($name:ident { $($variant:ident),+ })+) => {$(
        impl Upgrade for $name {
            type Old = v1::$name;

            fn upgrade(old: v1::$name) -> Self {
                match old { $(v1::$name::$variant => Self::$variant),+ }
            }
        }
    )+};
}

/// Structs that still have just these fields. One that gains a field leaves this list for an `impl` of its own.
macro_rules! same_fields {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Upgrade for $name {
            type Old = v1::$name;

            fn upgrade(old: v1::$name) -> Self {
                Self { $($field: Upgrade::upgrade(old.$field)),+ }
            }
        }
    )+};
}

same_variants! {
    Age { Dawn, Strife, Storms, Finale }
    Crisis { Drought, Famine, Plague }
    Difficulty { Calm, Normal, Harsh }
    Effect { Crack, Scar, Wet, Salt, Wash, Crater, Lava, Hardened, Reef, Raise, Sink, Cover }
    Ground { Sea, Fertile, Barren, Drought, Famine, SeaLife }
    Heading { SouthEast, SouthWest, NorthEast, NorthWest }
    Loss { Deserted, OutOfTime }
    Power { Earthquake, Tsunami, Volcano, Reef, Eater }
    Scenario { Island, Archipelago, CraterLake, SpiceIslands, StormCoast }
    Siting { Sound, Stranded, Landlocked }
    StormKind { Flood, Upheaval, Uplift }
    Tier { Hamlet, Village, Town, City }
}

same_fields! {
    Cell { x, y }
    Rect { x, y, width, height }
    Label { at, text }
    Touch { cell, delay, effect }
    Storm { at, radius, rule, started, ends }
    Glider { heading, storm, origin, phase }
    Gun { heading, storm, origin, generations }
    Reef { power, at, cells, expires, faces, disturbed }
    Wreck { at, storm }
    Sea { cells, gliders, reefs, guns, wrecks, tide }
    Omen { crisis, at, radius, due }
    Finale { started, next_gun }
    Entry { tick, text, major }
    Sample { tick, food_percent, settlements }
    Frame { sample, width, height, settlements, runs }
    History { interval, frames }
}
