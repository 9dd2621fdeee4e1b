//! Formats 2 to 5: a postcard map from names to bytes. `world` is the world's parts in JSON, and the rest are planes of cells.
//!
//! A part gains a field with `#[serde(default)]` and needs no migration. A field that is renamed needs an `alias`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::relief::ReliefPlanes;
use super::tiles::Planes;
use crate::context::Context;
use crate::hazards::Storms;
use crate::hazards::sea::Sea;
use crate::land::relief::{Basis, Surveyor};
use crate::land::{Batches, Terrain};
use crate::model::{Difficulty, Labels, Rect, Ruleset};
use crate::past::Past;
use crate::people::People;
use crate::places::{Places, Unit};
use crate::powers::Powers;
use crate::record::{Chronicle, History, Memory};
use crate::rules::{Changes, Rules};
use crate::society::Society;
use crate::steward::Game;
use crate::world::World;

const PARTS: &str = "world";

type Sections<'a> = BTreeMap<&'a str, ByteBuf>;

#[derive(Serialize, Deserialize)]
pub(super) struct WorldFile {
    pub seed: u64,
    pub now: u64,
    pub difficulty: Option<Difficulty>,
    #[serde(default)]
    pub ruleset: Ruleset,
    /// Only what differs from its game's usual figures, so that a saved game follows a retuning as a new one does.
    pub rules: Changes,
    pub bounds: Rect,
    pub realm: Rect,
    #[serde(skip)]
    pub planes: Planes,
    pub batches: Batches,
    #[serde(default)]
    pub basis: Basis,
    #[serde(skip)]
    pub relief: ReliefPlanes,
    pub terrain: Terrain,
    pub people: People,
    #[serde(default)]
    pub society: Society,
    pub labels: Labels,
    pub storms: Storms,
    pub sea: Sea,
    pub powers: Powers,
    pub game: Option<Game>,
    pub chronicle: Chronicle,
    pub history: History,
    #[serde(default)]
    pub memory: Memory,
    #[serde(default)]
    pub places: Places,
    #[serde(default)]
    pub past: Option<Past>,
}

impl WorldFile {
    pub fn into_bytes(mut self) -> Vec<u8> {
        const PLAIN: &str = "plain data always serialises";
        let mut sections = Sections::from([(PARTS, serde_json::to_vec(&self).expect(PLAIN).into())]);
        for (name, plane) in self.planes.named().into_iter().chain(self.relief.named()) {
            sections.insert(name, std::mem::take(plane).into());
        }
        postcard::to_stdvec(&sections).expect(PLAIN)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut sections: Sections = postcard::from_bytes(bytes).ok()?;
        let mut file: Self = serde_json::from_slice(sections.get(PARTS)?).ok()?;
        for (name, plane) in file.planes.named().into_iter().chain(file.relief.named()) {
            *plane = sections.remove(name).unwrap_or_default().into_vec();
        }
        Some(file)
    }

    pub fn of(world: World) -> Self {
        let World {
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
            chronicle,
            history,
            memory,
            places,
            past,
            surveyor: _,
            events: _,
        } = world;
        let Context { seed, now, rules, difficulty } = cx;
        Self {
            seed,
            now,
            difficulty,
            ruleset: rules.ruleset,
            rules: rules.changes(),
            bounds: map.bounds(),
            realm: map.realm(),
            planes: Planes::of(&map),
            batches: map.batches,
            basis: Basis::clone(map.basis()),
            relief: ReliefPlanes::of(&map),
            terrain,
            people,
            society,
            labels,
            storms,
            sea,
            powers,
            game,
            chronicle,
            history,
            memory,
            places,
            past,
        }
    }

    pub fn into_world(self) -> Result<World, &'static str> {
        let mut rules = Rules::with_changes(self.ruleset, &self.rules).map_err(|_| "one of its rules is impossible")?;
        if let Some(Past { unit: Unit(unit), .. }) = self.past {
            if !(Unit::LEAST..=Unit::MOST).contains(&unit) {
                return Err("its history has an impossible scale");
            }
            rules = rules.with_history(unit);
        }
        let mut map = self.planes.into_map(self.bounds, self.realm, &rules)?;
        map.batches = self.batches;
        self.relief.lay_on(&mut map, self.basis)?;
        Ok(World {
            cx: Context { seed: self.seed, now: self.now, rules: Arc::new(rules), difficulty: self.difficulty },
            map,
            terrain: self.terrain,
            surveyor: Surveyor::default(),
            people: self.people,
            society: self.society,
            labels: self.labels,
            storms: self.storms,
            sea: self.sea,
            powers: self.powers,
            game: self.game,
            chronicle: self.chronicle,
            history: self.history,
            memory: self.memory,
            places: self.places,
            past: self.past,
            events: Vec::new(),
        })
    }
}
