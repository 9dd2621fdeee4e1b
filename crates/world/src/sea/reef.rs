//! Reefs and eaters: still lifes in a glider's way, what comes of them, and where they work.

use super::shapes::{BLOCK, BLOCK_LANES, EATER, EATER_LANES};
use super::{Heading, Lane, News, Sea, all_alive};
use crate::balance::BALANCE;
use crate::command::{Command, Refusal};
use crate::geometry::{Cell, Rect};
use crate::power::Power;
use crate::world::World;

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
/// Run-aheads that one search for a clean site may spend.
const MAX_TRIALS: usize = 10;
/// How much more a step off the middle of a lane counts than a step away from the pointer.
const OFF_CENTRE: i64 = 8;

/// A block or an eater in the sea.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Where its cells may be while it meets a glider.
    pub(super) fn working_area(&self) -> Rect {
        Rect::bounding(self.cells.iter().copied()).grown(3)
    }

    /// Whether it lies where it stops this lane's glider cleanly.
    pub(super) fn guards(&self, lane: &Lane) -> bool {
        let corner = if self.power == Power::Eater { self.at } else { near_corner(self.at, lane.heading) };
        let (along, aside) = lane.locate(corner);
        let fits = if self.power == Power::Eater { self.faces == lane.heading } else { !lane.gun };
        fits && clean_lanes(self.power).contains(&aside) && (0..=lane.length() + 2).contains(&along)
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

/// Where to cast so that a reef or eater lies at this place on a lane.
fn aim(power: Power, lane: &Lane, along: i32, aside: i32) -> Cell {
    let corner = lane.place(along, aside);
    let shift = if power == Power::Eater { Cell::default() } else { near_corner(Cell::default(), lane.heading) };
    corner.offset(-shift.x, -shift.y)
}

impl Sea {
    fn add_reef(&mut self, reef: Reef) {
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
}

impl World {
    /// The reef that a cast here makes. An eater turns to face the nearest lane.
    pub(crate) fn reef_at(&self, power: Power, at: Cell) -> Reef {
        let (faces, picture) = if power == Power::Eater {
            let nearest = self.lanes().into_iter().min_by_key(|lane| lane.distance_squared(at));
            (nearest.map_or(Heading::SouthEast, |lane| lane.heading), EATER)
        } else {
            (Heading::SouthEast, BLOCK)
        };
        let expires = self.game.as_ref().map(|_| self.now + BALANCE.storms.reef_life);
        Reef { power, at, cells: faces.draw(at, picture).collect(), expires, faces, disturbed: 0 }
    }

    pub(crate) fn check_sea_room(&self, cells: impl Iterator<Item = Cell>) -> Result<(), Refusal> {
        let area = Rect::bounding(cells);
        if !area.cells().all(|cell| self.map.is_sea(cell)) {
            Err(Refusal::NeedsOpenSea)
        } else if !self.sea.is_empty_in(area.grown(2)) {
            Err(Refusal::SeaIsBusy)
        } else {
            Ok(())
        }
    }

    pub(crate) fn drop_reef(&mut self, power: Power, at: Cell) {
        self.sea.add_reef(self.reef_at(power, at));
    }

    /// Runs a copy of the sea ahead with the reef in it. `None` for another power, or where no reef can stand.
    pub(crate) fn foresee_reef(&self, power: Power, at: Cell) -> Option<ReefOutcome> {
        if power.cures().is_some() || !self.bounds().contains(at) {
            return None;
        }
        let reef = self.reef_at(power, at);
        self.check_sea_room(reef.cells.iter().copied()).ok()?;
        let passing =
            self.lanes().into_iter().filter(|lane| lane.distance_squared(at) <= i64::from(TOUCH_REACH).pow(2));
        // A gun may take a whole period to fire.
        let horizon = passing.map(|lane| lane.ticks_left / BALANCE.terrain_every + SETTLING).max().unwrap_or(0);
        let mut sea = self.sea.clone();
        sea.add_reef(reef.clone());
        let mut ticks = (self.now / BALANCE.terrain_every + 1..).map(|step| step * BALANCE.terrain_every);
        let touched = |news: &News| matches!(news, News::Stopped(glider) if glider.centre().within(TOUCH_REACH, at));
        if !ticks.by_ref().take(horizon as usize).any(|now| sea.step(&self.map, now).iter().any(touched)) {
            return Some(ReefOutcome::Miss);
        }
        Some(self.aftermath(sea, &reef, ticks))
    }

    fn aftermath(&self, mut sea: Sea, reef: &Reef, ticks: impl Iterator<Item = u64>) -> ReefOutcome {
        let near = |cell: &Cell| reef.at.within(MESS_REACH, *cell);
        let (older, mut landfall) = (self.sea.debris(), None);
        for now in ticks.take(SETTLING as usize) {
            let beached = sea.step(&self.map, now).into_iter().find_map(|news| match news {
                News::Beached(cell, _) => Some(cell).filter(near),
                _ => None,
            });
            landfall = landfall.or(beached);
        }
        let debris: Vec<_> =
            sea.debris().into_iter().filter(|cell| near(cell) && older.binary_search(cell).is_err()).collect();
        if landfall.is_some() || debris.len() > CLEAN_LEFTOVERS {
            ReefOutcome::Mess { debris, landfall }
        } else if sea.reefs.iter().any(|other| other.at == reef.at) {
            ReefOutcome::Swallows
        } else {
            ReefOutcome::Stops
        }
    }

    /// A place on `lane`, as close to `near` as can be, where a reef or an eater stops it cleanly.
    pub fn clean_site(&self, power: Power, lane: &Lane, near: Cell) -> Option<Cell> {
        let places =
            (LEAD..lane.length()).flat_map(|along| clean_lanes(power).iter().map(move |&aside| (along, aside)));
        let mut sites: Vec<_> = places.map(|(along, aside)| (aim(power, lane, along, aside), aside)).collect();
        // A reef that only grazes the glider stops it too, but looks like a miss.
        sites.sort_by_key(|&(site, aside)| site.distance_squared(near) + OFF_CENTRE * i64::from(aside * aside));
        let is_free = |&site: &Cell| {
            let refusal = self.footprint(&Command::cast(power, site)).refusal;
            matches!(refusal, None | Some(Refusal::TooDear { .. }))
        };
        let wanted = if power == Power::Eater { ReefOutcome::Swallows } else { ReefOutcome::Stops };
        sites
            .into_iter()
            .map(|(site, _)| site)
            .filter(is_free)
            .take(MAX_TRIALS)
            .find(|&site| self.foresee_reef(power, site).as_ref() == Some(&wanted))
    }

    /// The best place to answer a lane: off the coast, where the most gliders are still to pass.
    pub fn suggest_site(&self, lane: &Lane) -> Option<Cell> {
        let offshore = (lane.length() - TOUCH_REACH).max(LEAD);
        self.clean_site(lane.answer(), lane, lane.place(offshore, 0))
    }

    /// Moves a reef or an eater to a clean place on the lane beside it, where the difficulty allows. Any other command
    /// comes back as it is.
    pub fn snap(&self, command: Command) -> Command {
        let Command::Cast { power: power @ (Power::Reef | Power::Eater), at, .. } = command else { return command };
        if self.game.as_ref().is_some_and(|game| !game.level().snaps) || !self.bounds().contains(at) {
            return command;
        }
        let reach = i64::from(BALANCE.storms.snap_reach).pow(2);
        let beside = self.lanes().into_iter().filter(|lane| lane.distance_squared(at) <= reach);
        let lane = beside.min_by_key(|lane| (lane.guarded, lane.answer() != power, lane.distance_squared(at)));
        lane.and_then(|lane| self.clean_site(power, &lane, at)).map_or(command, |site| Command::cast(power, site))
    }
}
