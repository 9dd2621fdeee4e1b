//! The names on a map: which set each part of it uses, and what its landmarks are called.

mod homelands;
mod landmarks;
mod setting;
mod spine;

use std::sync::Arc;

pub(crate) use homelands::Homeland;
use serde::{Deserialize, Serialize};
pub(crate) use setting::setting_of;

use self::landmarks::Find;
use crate::chance::{Dice, Purpose, mix};
use crate::land::Map;
use crate::land::relief::Relief;
use crate::model::{Cell, Landmark, LandmarkKind};
use crate::names::{Coiner, NameSet, Names, Subject};
use crate::people::People;
use crate::support::field::Extent;

/// Within this many units, two names are neighbours.
const NEIGHBOURHOOD: i32 = 48;

/// The map's size of features, in hundredths of a cell.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit(pub u32);

impl Unit {
    pub const LEAST: u32 = 25;
    pub const MOST: u32 = 6_400;

    #[expect(clippy::float_arithmetic, reason = "a product gives the same bits on every machine")]
    pub fn of(map: &Map) -> Self {
        Self((100.0 * map.unit()) as u32)
    }

    /// So many units, in cells.
    pub fn times(self, units: i32) -> i32 {
        units * self.0 as i32 / 100
    }
}

/// Empty until something has been named.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Places {
    pub names: Names,
    pub homelands: Vec<Homeland>,
    /// A history knows each by its place here, so none is ever taken out.
    pub landmarks: Arc<Vec<Landmark>>,
}

impl Places {
    pub fn is_named(&self) -> bool {
        !self.homelands.is_empty()
    }

    pub fn choose_names(&mut self, names: Names, map: &Map, seed: u64) {
        self.homelands = homelands::choose(map, &names, seed);
        self.names = names;
    }

    /// The set that is used around a cell.
    pub fn set_at(&self, cell: Cell) -> NameSet {
        let nearest = self.homelands.iter().min_by_key(|homeland| homeland.at.distance_squared(cell));
        nearest.map_or(NameSet::Greek, |homeland| homeland.set)
    }

    /// `others` are names in use that are no landmark's.
    fn coin<'a>(
        &'a self,
        subject: Subject,
        (at, set): (Cell, NameSet),
        others: impl Iterator<Item = (Cell, &'a Arc<str>)>,
        map: &Map,
        seed: u64,
    ) -> String {
        let (mut coiner, near) = (Coiner::default(), Unit::of(map).times(NEIGHBOURHOOD));
        let mut count = 0;
        for (place, name) in others.chain(self.landmarks.iter().map(|landmark| (landmark.middle(), &landmark.name))) {
            coiner.avoid(name, at.within(near, place));
            count += 1;
        }
        coiner.coin(subject, &self.names, set, &mut Dice::new(seed, Purpose::PlaceNames, mix(count, at.key())))
    }

    pub fn name_for_settlement<'a>(
        &'a self,
        (at, set): (Cell, NameSet),
        others: impl Iterator<Item = (Cell, &'a Arc<str>)>,
        map: &Map,
        seed: u64,
    ) -> Arc<str> {
        self.coin(Subject::Settlement, (at, set), others, map, seed).into()
    }

    /// Names the landmarks that have no name yet.
    pub fn name_landmarks(&mut self, relief: &Relief, map: &Map, people: &People, seed: u64) {
        if !self.is_named() {
            self.choose_names(Names::default(), map, seed);
        }
        self.add_new(landmarks::find(relief, map.bounds()), relief, map, people, seed);
    }

    /// The same for the lakes alone.
    pub fn name_lakes(&mut self, relief: &Relief, map: &Map, people: &People, seed: u64) {
        self.add_new(landmarks::lakes(relief).collect(), relief, map, people, seed);
    }

    fn add_new(&mut self, finds: Vec<Find>, relief: &Relief, map: &Map, people: &People, seed: u64) {
        let known = self.landmarks.clone();
        for find in finds {
            let reach = i64::from(find.breadth.max(Unit::of(map).times(2))).pow(2);
            let covers = |old: &Landmark| {
                let shared = find.spine.iter().filter(|&&cell| old.distance_squared(cell) <= reach).count();
                old.kind == find.kind && old.stands_in(relief) && 3 * shared >= find.spine.len()
            };
            if !known.iter().any(covers) {
                self.add(find, map, people, seed);
            }
        }
    }

    /// Names a volcano, a bay or a pass that has just been made, and returns its place in the list.
    pub fn name_spot(
        &mut self,
        kind: LandmarkKind,
        (at, breadth): (Cell, i32),
        map: &Map,
        people: &People,
        seed: u64,
    ) -> usize {
        self.add(Find::spot(kind, at, breadth), map, people, seed);
        self.landmarks.len() - 1
    }

    fn add(&mut self, Find { kind, spine, breadth, forms }: Find, map: &Map, people: &People, seed: u64) {
        let at = spine[spine.len() / 2];
        let word = self.coin(Subject::Landmark, (at, self.set_at(at)), people.named(), map, seed);
        let earlier = self.landmarks.iter().filter(|landmark| landmark.kind == kind).count();
        let name = forms[earlier % forms.len()].replace('*', &word).into();
        Arc::make_mut(&mut self.landmarks).push(Landmark { kind, name, spine, breadth, is_shown: true });
    }

    pub fn resized(&self, from: Extent, to: Extent) -> Self {
        let landmark = |landmark: &Landmark| Landmark {
            spine: landmark.spine.iter().map(|cell| cell.resized(from, to)).collect(),
            breadth: landmark.breadth * to.0 / from.0,
            ..landmark.clone()
        };
        let homeland = |homeland: &Homeland| Homeland { at: homeland.at.resized(from, to), ..*homeland };
        Self {
            names: self.names.clone(),
            homelands: self.homelands.iter().map(homeland).collect(),
            landmarks: Arc::new(self.landmarks.iter().map(landmark).collect()),
        }
    }
}
