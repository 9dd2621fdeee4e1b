//! Reefs and eaters: still lifes in a glider's way, what comes of them, and where they work.

use serde::{Deserialize, Serialize};

use super::shapes::{BLOCK, BLOCK_LANES, EATER, EATER_LANES};
use super::{Lane, News, Sea, all_alive};
use crate::context::Context;
use crate::land::Map;
use crate::model::{Cell, Heading, Power, Rect};

/// An eater is whole again four generations after a meal. A reef out of shape for longer than this is lost.
const MAX_DISTURBED: u8 = 6;
/// Generations after a hit by which a clean collision has died down, and a mess has not.
const SETTLING: u64 = 40;
/// A clean hit leaves at most a block.
const CLEAN_LEFTOVERS: usize = 4;
/// How far around a reef its collision is judged.
const MESS_REACH: i32 = 20;
/// A glider that passes further off than this cannot touch a reef.
const TOUCH_REACH: i32 = 8;
/// The least room, in cells along a lane, between a glider and a new reef.
const LEAD: i32 = 5;
/// How much more a step off the middle of a lane counts than a step away from the pointer.
const OFF_CENTRE: i64 = 8;

/// A block or an eater in the sea.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reef {
    /// [`Power::Reef`] or [`Power::Eater`].
    pub power: Power,
    /// Where it was cast.
    pub at: Cell,
    /// Its live cells when whole.
    pub cells: Vec<Cell>,
    /// The tick at which it wears away. In Sandbox it never does.
    pub expires: Option<u64>,
    /// The heading of the gliders that an eater faces.
    pub(crate) faces: Heading,
    pub(crate) disturbed: u8,
}

/// What comes of a reef or an eater, found by running the sea ahead over the land as it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReefOutcome {
    /// No glider will touch it.
    Miss,
    /// It ends one glider cleanly, and is used up.
    Stops,
    /// It ends the glider and stands ready for the next.
    Swallows,
    /// The glider bursts into a mess.
    Mess {
        /// The debris a few seconds after the hit.
        debris: Vec<Cell>,
        /// Where debris reaches the shore and opens the storm after all, if it does by then.
        landfall: Option<Cell>,
    },
}

impl Reef {
    /// One that never wears away.
    pub(crate) fn lasting(power: Power, at: Cell, faces: Heading) -> Self {
        let (faces, picture) = if power == Power::Eater { (faces, EATER) } else { (Heading::SouthEast, BLOCK) };
        Self { power, at, cells: faces.draw(at, picture).collect(), expires: None, faces, disturbed: 0 }
    }

    /// Where its cells may be while it meets a glider.
    pub(super) fn working_area(&self) -> Rect {
        Rect::bounding(self.cells.iter().copied()).grown(3)
    }

    /// Whether it lies where it stops this lane's glider cleanly.
    pub(super) fn guards(&self, lane: &Lane) -> bool {
        let corner = if self.power == Power::Eater { self.at } else { near_corner(self.at, lane.heading) };
        let (along, aside) = lane.locate(corner);
        let fits = if self.power == Power::Eater { self.faces == lane.heading } else { !lane.gun };
        fits && clean_lanes(self.power).contains(&aside) && (0..=lane.length + 2).contains(&along)
    }
}

fn clean_lanes(power: Power) -> &'static [i32] {
    if power == Power::Eater { EATER_LANES } else { BLOCK_LANES }
}

/// A block is cast at its top-left cell: this is its cell nearest a glider of that heading.
fn near_corner(at: Cell, heading: Heading) -> Cell {
    let (dx, dy) = heading.step();
    at.offset((dx < 0).into(), (dy < 0).into())
}

impl Lane {
    /// The places at which a reef or an eater would meet its glider cleanly, those closest to `near` first.
    pub(crate) fn reef_sites(&self, power: Power, near: Cell) -> impl Iterator<Item = Cell> + use<> {
        let places = (LEAD..self.length).flat_map(|along| clean_lanes(power).iter().map(move |&aside| (along, aside)));
        let mut sites: Vec<_> = places.map(|(along, aside)| (self.aim(power, along, aside), aside)).collect();
        // A reef that only grazes the glider stops it too, but looks like a miss.
        sites.sort_by_key(|&(site, aside)| site.distance_squared(near) + OFF_CENTRE * i64::from(aside * aside));
        sites.into_iter().map(|(site, _)| site)
    }

    /// Its last place at which a collision stays clear of the coast.
    pub(crate) fn offshore(&self) -> Cell {
        self.place((self.length - TOUCH_REACH).max(LEAD), 0)
    }

    /// Where to cast so that a reef or eater lies at this place on the lane.
    fn aim(&self, power: Power, along: i32, aside: i32) -> Cell {
        let corner = self.place(along, aside);
        let shift = if power == Power::Eater { Cell::default() } else { near_corner(Cell::default(), self.heading) };
        corner.offset(-shift.x, -shift.y)
    }
}

impl Sea {
    pub(crate) fn add_reef(&mut self, reef: Reef) {
        self.add(reef.cells.iter().copied());
        self.reefs.push(reef);
    }

    pub(super) fn follow_reefs(&mut self, now: u64) {
        self.reefs.retain_mut(|reef| {
            reef.disturbed = if all_alive(&self.cells, &reef.cells) { 0 } else { reef.disturbed.saturating_add(1) };
            let worn = reef.disturbed == 0 && reef.expires.is_some_and(|expires| now >= expires);
            if worn {
                self.cells.retain(|cell| !reef.cells.contains(cell));
            }
            !worn && reef.disturbed <= MAX_DISTURBED
        });
    }

    /// The reef that a cast here makes. An eater turns to face the nearest lane.
    pub(crate) fn reef_at(&self, power: Power, at: Cell, map: &Map, cx: &Context) -> Reef {
        let lanes = if power == Power::Eater { self.lanes(map, &cx.rules) } else { Vec::new() };
        let nearest = lanes.into_iter().min_by_key(|lane| lane.distance_squared(at));
        let expires = cx.is_game().then_some(cx.now + cx.rules.storms.reef_life);
        Reef { expires, ..Reef::lasting(power, at, nearest.map_or(Heading::SouthEast, |lane| lane.heading)) }
    }

    /// Runs a copy of the sea ahead with the reef in it. `None` for another power, or where no reef can stand.
    pub(crate) fn foresee_reef(&self, power: Power, at: Cell, map: &Map, cx: &Context) -> Option<ReefOutcome> {
        if power.cures().is_some() || !map.bounds().contains(at) {
            return None;
        }
        let reef = self.reef_at(power, at, map, cx);
        self.check_room(reef.cells.iter().copied(), map).ok()?;
        let every = cx.rules.terrain_every;
        let lanes = self.lanes(map, &cx.rules);
        let passing = lanes.iter().filter(|lane| lane.distance_squared(at) <= i64::from(TOUCH_REACH).pow(2));
        // A gun may take a whole period to fire.
        let horizon = passing.map(|lane| lane.ticks_left / every + SETTLING).max().unwrap_or(0);
        let mut sea = self.clone();
        sea.add_reef(reef.clone());
        let mut future = (cx.now / every + 1..).map(|step| sea.generation(map, step * every, &cx.rules));
        let is_hit = |news: &News| matches!(news, News::Stopped(glider) if glider.centre().within(TOUCH_REACH, at));
        if !future.by_ref().take(horizon as usize).flatten().any(|news| is_hit(&news)) {
            return Some(ReefOutcome::Miss);
        }
        let aftermath: Vec<News> = future.take(SETTLING as usize).flatten().collect();
        Some(self.judge_hit(&reef, &sea, &aftermath))
    }

    /// What a reef's hit has left in the `later` sea, given the news since the hit.
    fn judge_hit(&self, reef: &Reef, later: &Self, aftermath: &[News]) -> ReefOutcome {
        let is_near = |cell: Cell| reef.at.within(MESS_REACH, cell);
        let landfall = aftermath.iter().find_map(|news| match *news {
            News::Beached(cell, _) if is_near(cell) => Some(cell),
            _ => None,
        });
        let older = self.debris();
        let mut debris = later.debris();
        debris.retain(|&cell| is_near(cell) && older.binary_search(&cell).is_err());
        if landfall.is_some() || debris.len() > CLEAN_LEFTOVERS {
            ReefOutcome::Mess { debris, landfall }
        } else if later.reefs.iter().any(|other| other.at == reef.at) {
            ReefOutcome::Swallows
        } else {
            ReefOutcome::Stops
        }
    }
}
