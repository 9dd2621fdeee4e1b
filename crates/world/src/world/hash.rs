//! The hash: the state of the simulation alone, whatever a save makes of it or the chronicle says of it.
//!
//! Each part is taken apart field by field, so that the compiler asks about any field that it gains.

use std::sync::Arc;

use terra_life::Rule;

use super::parts::World;
use crate::chance::mix;
use crate::context::Context;
use crate::hazards::sea::{Glider, Gun, Reef, Sea, Wreck};
use crate::land::relief::{Basis, Landform, Zone};
use crate::land::{Batches, Map, Retouch, Terrain};
use crate::model::*;
use crate::names::{NameSet, Names};
use crate::past::{Past, PeopleRecord, TownRecord, Trouble};
use crate::people::People;
use crate::places::{Homeland, Places, Unit};
use crate::powers::{ActivePower, Effect, Touch};
use crate::rules::Value;
use crate::society::{Bond, Change, Grant, Holding, Kinship, Landings, Nations, NewShore, Offer, Site, Society};
use crate::steward::{Finale, Game, Goal, Scheduler, Tally, Terms, Wave, WordedGoal};
use crate::support::field::Field;

impl World {
    /// A fingerprint of all that decides the world's future, the same on every machine. It does not depend on who gave
    /// the commands, nor on the chronicle, the history or the format of a save.
    pub fn hash(&self) -> u64 {
        let Self {
            cx,
            map,
            terrain,
            people,
            society,
            labels,
            storms,
            sea,
            powers,
            game,
            places,
            past,
            surveyor: _,
            chronicle: _,
            history: _,
            memory: _,
            events: _,
        } = self;
        let parts: [&dyn Fold; _] = [cx, map, terrain, people, &*labels.0, &storms.0, sea, &powers.0, game];
        let hash = fold_all(0, parts);
        let hash = if places.is_named() { places.fold(hash) } else { hash };
        let hash = IfSet(past.as_slice()).fold(hash);
        if cx.is_peoples() { society.fold(hash) } else { hash }
    }
}

trait Fold {
    /// Mixes itself into a hash.
    fn fold(&self, hash: u64) -> u64;
}

fn fold_all<const N: usize>(hash: u64, values: [&dyn Fold; N]) -> u64 {
    values.iter().fold(hash, |hash, value| value.fold(hash))
}

/// Values that add nothing to a hash when there are none.
struct IfSet<'a, T>(&'a [T]);

impl<T: Fold> Fold for IfSet<'_, T> {
    fn fold(&self, hash: u64) -> u64 {
        if self.0.is_empty() { hash } else { self.0.fold(hash) }
    }
}

/// Numbers, and enums by their variant's position.
macro_rules! fold_as_number {
    ($($kind:ty),+) => {$(
        impl Fold for $kind {
            fn fold(&self, hash: u64) -> u64 {
                mix(hash, *self as u64)
            }
        }
    )+};
}

fold_as_number!(bool, u8, i16, u16, u32, i32, u64);
fold_as_number!(usize, Biome, DisasterKind, LandmarkKind, NameSet, Tool, Wind);
fold_as_number!(Age, Crisis, Custom, Difficulty, Effect, Good, Heading, LinkKind, Loss, Power, Siting, StormKind, Tier);

/// Structs by all of their fields. Those of Peoples count only when they are set, so that Classic keeps its hashes.
macro_rules! fold_by_fields {
    ($($kind:ident { $($field:ident),+ $(; if set $($optional:ident),+)? $(; but not $($unused:ident),+)? })+) => {$(
        impl Fold for $kind {
            fn fold(&self, hash: u64) -> u64 {
                let Self { $($field,)+ $($($optional,)+)? $($($unused: _,)+)? } = self;
                fold_all(hash, [$($field,)+ $($(&IfSet($optional.as_slice()),)+)?])
            }
        }
    )+};
}

fold_by_fields! {
    Cell { x, y }
    Rect { x, y, width, height }
    Terrain { rule, laws, erosion }
    Batches { current, ticks_left }
    Climate { latitudes, wind }
    Retouch { lift, floor, ceiling, planted, is_regraded, flow, is_spring, is_dried, is_crater }
    People { settlements, ruins, settlers, next_founding, foundings, first_output }
    Settlement { id, at, name, tier, damage, plague, immune_until, siting, harbour, growth; if set limit, custom }
    Ruin { id, at, name, since }
    Label { at, text }
    Storm { at, radius, rule, started, ends }
    Sea { cells, gliders, reefs, guns, wrecks, tide }
    Glider { heading, storm, origin, phase }
    Gun { heading, storm, origin, generations }
    Reef { power, at, cells, expires, faces, disturbed }
    Wreck { at, storm }
    ActivePower { power, at, radius, started, ends, touches, cleared; if set covers }
    Touch { cell, delay, effect }
    Terms { powers, random_waves, waves, goals; if set stars, hand; but not title, guide }
    Tally { used, spent, storms, harmed, fallen, ruined }
    Line { tick, verb, x, y, radius, rule, text, fertility, heading, storm, on; if set people, custom, amount, biome, through, name, tier }
    Scheduler { next_wave, last_crisis, dealt, omens, scripted; if set glider_due }
    Omen { crisis, at, radius, due }
    Finale { started, next_gun }
    Society { holdings, links, reshaping, landings, kinship, nations; if set drawn_links, removed_links, grants, sworn; but not layout }
    Grant { run, to }
    Holding { id, good, goods, richness, nation, falls_at, short_since, runs, placed, trials }
    Link { from, to, kind, cells, closed, cut }
    Break { at, why }
    Landings { offer, last, new_shores, heirs }
    NewShore { at, radius }
    Offer { sites, since, ends, mover, heirs_of }
    Site { at, id, good, goods, links, changes, is_on_new_shore }
    Change { id, good, goods, limit }
    Kinship { bonds }
    Bond { ends, strength }
    Nations { list, formed; but not voyagers, alias }
    Nation { id, name, banner, since, custom, choices }
    Banner { colour, pattern, emblem }
    Places { names, homelands, landmarks }
    Homeland { at, set }
    Landmark { kind, name, spine, breadth, is_shown }
    TownRecord { id, at, name, set, tier, good, people, founded, changed, fell, is_built_over }
    PeopleRecord { id, name, banner, set, custom, chief, formed, ended }
    Disaster { kind, name, year, at, near, landmark }
    Trouble { disaster, until, reach, sick }
}

impl Fold for Context {
    fn fold(&self, hash: u64) -> u64 {
        let Self { seed, now, rules, difficulty } = self;
        let mut hash = fold_all(hash, [seed, now, difficulty]);
        for (section, values) in rules.changes() {
            for (name, value) in values {
                hash = fold_all(hash, [&section, &name, &value]);
            }
        }
        hash
    }
}

impl Fold for Game {
    fn fold(&self, hash: u64) -> u64 {
        let Self { terms, energy, age, scheduler, finale, outcome, tally, scenario: _, lessons: _ } = self;
        let hash = fold_all(hash, [terms, energy, age, scheduler, finale, outcome]);
        if terms.reads_tally() { tally.fold(hash) } else { hash }
    }
}

impl Fold for WordedGoal {
    fn fold(&self, hash: u64) -> u64 {
        let Self { goal, text: _ } = self;
        goal.fold(hash)
    }
}

impl Fold for Past {
    fn fold(&self, hash: u64) -> u64 {
        let Self { year, unit, towns, peoples, disasters, trouble, happenings: _, scars: _ } = self;
        fold_all(hash, [year, unit, towns, peoples, disasters, trouble])
    }
}

impl Fold for Names {
    fn fold(&self, hash: u64) -> u64 {
        match self {
            Self::Mixed => fold_all(hash, [&0]),
            Self::Set(set) => fold_all(hash, [&1, set]),
            Self::List(list) => fold_all(hash, [&2, list]),
        }
    }
}

impl Fold for Map {
    fn fold(&self, hash: u64) -> u64 {
        let hash = fold_all(hash, [&self.bounds(), &self.realm(), &self.batches]);
        let hash = if self.basis().is_plain() { hash } else { self.basis().fold(hash) };
        let hash = self.retouches().iter().fold(hash, |hash, retouched| retouched.fold(hash));
        self.bounds().cells().fold(hash, |hash, cell| {
            let Tile { land, fertility, natural_fertility, crisis, crisis_age, mark, law, cover } = self.tile(cell);
            let crisis = crisis.map_or(0, |crisis| crisis as u8 + 1);
            let mark = mark.map_or(0, |mark| mark as u8 + 1) | (Cover::code(cover) << 6);
            let bytes = [land.into(), fertility, natural_fertility, crisis, crisis_age, mark, law, self.batch(cell)];
            mix(hash, u64::from_le_bytes(bytes))
        })
    }
}

impl Fold for Basis {
    fn fold(&self, hash: u64) -> u64 {
        let Self { landform, climate, samples, zones, moisture, unit, seed } = self;
        let landform = match landform {
            Landform::Seeded => 0,
            Landform::Earth => 1,
            Landform::Shaped(shape) => 2 + *shape as u8,
        };
        fold_all(hash, [&landform, climate, samples, zones, moisture, unit, &IfSet(seed.as_slice())])
    }
}

impl<T: Fold> Fold for Field<T> {
    fn fold(&self, hash: u64) -> u64 {
        self.values.fold(hash)
    }
}

impl Fold for Value {
    fn fold(&self, hash: u64) -> u64 {
        match self {
            Self::Switch(on) => on.fold(hash),
            Self::Number(number) => number.fold(hash),
            Self::List(numbers) => numbers.fold(hash),
        }
    }
}

impl Fold for Goal {
    fn fold(&self, hash: u64) -> u64 {
        match self {
            Self::Siege {} => fold_all(hash, [&0]),
            Self::Settlements { count, tier } => fold_all(hash, [&1, count, tier]),
            Self::Survive { until } => fold_all(hash, [&2, until]),
            Self::Calm {} => fold_all(hash, [&3]),
            Self::Land { x, y, radius: 0 } => fold_all(hash, [&4, x, y]),
            Self::Sea { x, y, radius: 0 } => fold_all(hash, [&5, x, y]),
            _ => serde_json::to_string(self).expect("plain data always serialises").fold(hash),
        }
    }
}

impl Fold for Outcome {
    fn fold(&self, hash: u64) -> u64 {
        match self {
            Self::Won => fold_all(hash, [&0]),
            Self::Lost(why) => fold_all(hash, [&1, why]),
        }
    }
}

impl Fold for Wave {
    fn fold(&self, hash: u64) -> u64 {
        Line::new(self.tick, &self.command).fold(hash)
    }
}

impl Fold for Rule {
    fn fold(&self, hash: u64) -> u64 {
        fold_all(hash, [&self.birth(), &self.survival()])
    }
}

impl Fold for Closure {
    fn fold(&self, hash: u64) -> u64 {
        match self {
            Self::Blight(crisis) => fold_all(hash, [&0, crisis]),
            Self::Quake => fold_all(hash, [&1]),
            Self::Washout => fold_all(hash, [&2]),
            Self::Quarantine => fold_all(hash, [&3]),
        }
    }
}

/// Structs that wrap one value.
macro_rules! fold_as_wrapped {
    ($($kind:ty),+) => {$(
        impl Fold for $kind {
            fn fold(&self, hash: u64) -> u64 {
                self.0.fold(hash)
            }
        }
    )+};
}

fold_as_wrapped!(Goods, NationId, SettlementId, Time, Unit, Zone);

impl<A: Fold, B: Fold> Fold for (A, B) {
    fn fold(&self, hash: u64) -> u64 {
        fold_all(hash, [&self.0, &self.1])
    }
}

impl<A: Fold, B: Fold, C: Fold> Fold for (A, B, C) {
    fn fold(&self, hash: u64) -> u64 {
        fold_all(hash, [&self.0, &self.1, &self.2])
    }
}

impl<T: Fold, const N: usize> Fold for [T; N] {
    fn fold(&self, hash: u64) -> u64 {
        self.as_slice().fold(hash)
    }
}

impl Fold for str {
    fn fold(&self, hash: u64) -> u64 {
        self.as_bytes().fold(hash)
    }
}

impl Fold for String {
    fn fold(&self, hash: u64) -> u64 {
        self.as_str().fold(hash)
    }
}

impl<T: Fold> Fold for [T] {
    fn fold(&self, hash: u64) -> u64 {
        self.iter().fold(mix(hash, self.len() as u64), |hash, item| item.fold(hash))
    }
}

impl<T: Fold> Fold for Vec<T> {
    fn fold(&self, hash: u64) -> u64 {
        self.as_slice().fold(hash)
    }
}

impl<T: Fold> Fold for Option<T> {
    fn fold(&self, hash: u64) -> u64 {
        self.as_slice().fold(hash)
    }
}

impl<T: Fold + ?Sized> Fold for Arc<T> {
    fn fold(&self, hash: u64) -> u64 {
        T::fold(self, hash)
    }
}
