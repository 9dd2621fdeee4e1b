//! Where each way of naming begins, and where a history's first settlers come ashore.

use serde::{Deserialize, Serialize};

use super::Unit;
use crate::chance::{Dice, Purpose};
use crate::land::Map;
use crate::model::{AROUND, Cell};
use crate::names::{NameSet, Names};

const SAMPLES: usize = 6_000;
/// A map has two homelands, and one more for each so many square units of land.
const LAND_FOR_ONE: i64 = 3_200;
const FEWEST: usize = 3;
const MOST: usize = 10;
/// In units.
const LEAST_APART: i32 = 22;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Homeland {
    pub at: Cell,
    pub set: NameSet,
}

/// At least one, as far apart as they can be.
pub(super) fn choose(map: &Map, names: &Names, seed: u64) -> Vec<Homeland> {
    let (mut dice, unit) = (Dice::new(seed, Purpose::Homelands, 0), Unit::of(map));
    let samples: Vec<_> = (0..SAMPLES).map(|_| dice.cell_in(map.bounds())).filter(|&cell| map.is_land(cell)).collect();
    let land = map.bounds().area() * samples.len() as i64 / SAMPLES as i64 * 100 * 100 / i64::from(unit.0).pow(2);
    let wanted = ((2 + land / LAND_FOR_ONE) as usize).clamp(FEWEST, MOST);

    let best = samples.iter().map(|&cell| promise(cell, map, unit)).max();
    let mut sites: Vec<_> = samples.into_iter().filter(|&cell| Some(promise(cell, map, unit)) == best).collect();
    let mut chosen = vec![sites.pop().unwrap_or(map.bounds().centre())];
    while chosen.len() < wanted {
        let room = |site: &Cell| chosen.iter().map(|other| other.distance_squared(*site)).min();
        let is_apart = |site: &Cell| room(site) >= Some(i64::from(unit.times(LEAST_APART)).pow(2));
        let Some(site) = sites.iter().copied().max_by_key(room).filter(is_apart) else { break };
        chosen.push(site);
    }

    let mut sets = match names {
        Names::Set(set) => vec![*set],
        Names::List(_) => vec![NameSet::English],
        Names::Mixed => NameSet::ALL.iter().copied().filter(|set| set.is_human()).collect(),
    };
    dice.shuffle(&mut sets);
    chosen.into_iter().zip(sets.into_iter().cycle()).map(|(at, set)| Homeland { at, set }).collect()
}

/// The best is fertile, has more such land behind it, and lies by the sea.
fn promise(cell: Cell, map: &Map, unit: Unit) -> [bool; 3] {
    let around = |units| AROUND.map(|(dx, dy)| cell.offset(unit.times(units * dx), unit.times(units * dy)));
    let is_fertile = |cell: &Cell| map.tile(*cell).fertility > u8::MAX / 4;
    let hinterland = [around(5), around(11)].as_flattened().iter().filter(|cell| is_fertile(cell)).count();
    [is_fertile(&cell), hinterland >= 6, around(2).into_iter().any(|cell| map.is_sea(cell))]
}
