//! The sea's Life layer: true B3/S23, in which land and everything off the map are dead.
//!
//! The live cells are the truth. Gliders, reefs and guns are only names for groups of them, checked against the cells
//! after every generation and forgotten when they no longer match.

mod gun_site;
mod lane;
mod reef;
mod shapes;
#[cfg(test)]
mod tests;

use terra_life::{Edge, Grid, Rule};

pub use lane::Lane;
pub(crate) use lane::approach;
pub use reef::{Reef, ReefOutcome};
pub use shapes::Heading;
use shapes::{GLIDER, GUN, GUN_CORNER, GUN_PERIOD, MUZZLE};

use crate::balance::BALANCE;
use crate::event::EventKind;
use crate::geometry::{Cell, Rect};
use crate::map::Map;
use crate::storm::StormKind;
use crate::world::World;

/// How far from a collision its debris still carries the glider's storm.
const WRECK_REACH: i32 = 24;

/// A glider, and the storm that it brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glider {
    /// Where it is going.
    pub heading: Heading,
    /// What it brings.
    pub storm: StormKind,
    pub(crate) origin: Cell,
    pub(crate) phase: u8,
}

impl Glider {
    pub(crate) fn new(centre: Cell, heading: Heading, storm: StormKind) -> Self {
        Self { heading, storm, origin: heading.place(centre, (-1, -2)), phase: 0 }
    }

    /// Its five live cells.
    pub fn cells(&self) -> [Cell; 5] {
        GLIDER[usize::from(self.phase % 4)].map(|cell| self.heading.place(self.origin, cell))
    }

    /// Its middle, which moves along its lane.
    pub fn centre(&self) -> Cell {
        self.heading.place(self.origin, (1, 2))
    }

    /// The same glider a generation later.
    fn next(self) -> Self {
        match self.phase {
            0..3 => Self { phase: self.phase + 1, ..self },
            _ => Self { phase: 0, origin: self.heading.place(self.origin, (1, 1)), ..self },
        }
    }

    /// What ends its voyage before its next generation, if anything.
    fn arrival(self, map: &Map) -> Option<Arrival> {
        let mut cells = self.cells().into_iter().chain(self.next().cells());
        let landfall = cells.clone().find(|&cell| map.is_land(cell)).map(Arrival::Landfall);
        landfall.or_else(|| cells.any(|cell| !map.realm().contains(cell)).then_some(Arrival::Gone))
    }
}

enum Arrival {
    Landfall(Cell),
    Gone,
}

/// A Gosper gun, which fires a glider every 30 generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gun {
    /// Where its gliders go.
    pub heading: Heading,
    /// What they bring.
    pub storm: StormKind,
    pub(crate) origin: Cell,
    pub(crate) generations: u64,
}

impl Gun {
    /// The gun whose gliders appear where `glider` is.
    pub(crate) fn behind(glider: Glider) -> Self {
        let (x, y) = MUZZLE.0;
        Self {
            heading: glider.heading,
            storm: glider.storm,
            origin: glider.heading.place(glider.origin, (-x, -y)),
            generations: 0,
        }
    }

    /// Its live cells as it rises.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.heading.draw(self.origin, GUN)
    }

    /// All that it covers as it works.
    pub fn area(&self) -> Rect {
        Rect::bounding([self.origin, self.heading.place(self.origin, GUN_CORNER)])
    }

    /// The open water that it needs.
    fn water(&self) -> Rect {
        self.area().grown(2)
    }

    /// Where nothing can be cast: one stray cell would break it.
    pub fn keep_out(&self) -> Rect {
        self.area().grown(BALANCE.storms.gun_clearance)
    }

    /// Each of its gliders, as it first appears.
    pub(crate) fn shot(&self) -> Glider {
        Glider {
            heading: self.heading,
            storm: self.storm,
            origin: self.heading.place(self.origin, MUZZLE.0),
            phase: MUZZLE.1,
        }
    }
}

/// Where a glider broke up. If its debris reaches the shore, the storm opens there after all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wreck {
    pub(crate) at: Cell,
    pub(crate) storm: StormKind,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sea {
    /// Sorted.
    pub(crate) cells: Vec<Cell>,
    pub(crate) gliders: Vec<Glider>,
    pub(crate) reefs: Vec<Reef>,
    pub(crate) guns: Vec<Gun>,
    pub(crate) wrecks: Vec<Wreck>,
    /// When the debris that now floats will be swept away.
    pub(crate) tide: Option<u64>,
}

/// What a generation brought.
enum News {
    Sailed(Glider),
    Stopped(Glider),
    GunBroke(Gun),
    Landfall(Cell, StormKind),
    /// A wreck's debris has reached the shore.
    Beached(Cell, StormKind),
}

fn all_alive(cells: &[Cell], pattern: &[Cell]) -> bool {
    pattern.iter().all(|cell| cells.binary_search(cell).is_ok())
}

impl Sea {
    fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.extend(cells);
        self.cells.sort_unstable();
        self.cells.dedup();
    }

    pub(crate) fn is_near_gun(&self, cell: Cell) -> bool {
        self.guns.iter().any(|gun| gun.keep_out().contains(cell))
    }

    pub(crate) fn is_empty_in(&self, area: Rect) -> bool {
        !self.cells.iter().any(|&cell| area.contains(cell))
    }

    /// Takes the guns away, and leaves the gliders that they have fired.
    pub(crate) fn sink_guns(&mut self) {
        for gun in std::mem::take(&mut self.guns) {
            self.clear(gun.water());
        }
    }

    /// Takes away every cell in an area, and the whole of any glider that touches it.
    fn clear(&mut self, area: Rect) {
        for glider in self.gliders.extract_if(.., |glider| glider.cells().iter().any(|&cell| area.contains(cell))) {
            self.cells.retain(|cell| !glider.cells().contains(cell));
        }
        self.cells.retain(|&cell| !area.contains(cell));
    }

    /// Lays a gun's cells afresh, at the start of its period.
    fn build_gun(&mut self, gun: Gun) {
        self.add(gun.cells());
        self.guns.push(gun);
    }

    /// One generation.
    fn step(&mut self, map: &Map, now: u64) -> Vec<News> {
        let mut news = Vec::new();
        self.land_gliders(map, &mut news);
        let beached = self.step_cells(map);
        self.follow_gliders(&mut news);
        self.follow_guns(&mut news);
        self.follow_reefs(now);
        self.follow_debris(&beached, now, &mut news);
        news
    }

    fn land_gliders(&mut self, map: &Map, news: &mut Vec<News>) {
        self.gliders.retain(|glider| {
            let Some(arrival) = glider.arrival(map) else { return true };
            if let Arrival::Landfall(cell) = arrival {
                news.push(News::Landfall(cell, glider.storm));
            }
            self.cells.retain(|cell| !glider.cells().contains(cell));
            false
        });
    }

    /// Steps the cells, and returns the land cells on which one would have been born.
    fn step_cells(&mut self, map: &Map) -> Vec<Cell> {
        self.cells.retain(|&cell| !map.is_land(cell));
        let area = Rect::bounding(self.cells.iter().copied()).grown(1).intersection(map.bounds());
        let mut grid = Grid::new(area.width as u32, area.height as u32);
        self.cells.iter().for_each(|cell| grid.set(cell.x - area.x, cell.y - area.y, true));
        grid.step(Rule::CONWAY, Edge::Dead);
        let alive = grid.live_cells().map(|(x, y)| Cell::new(area.x + x, area.y + y));
        let (beached, afloat) = alive.partition(|&cell| map.is_land(cell));
        self.cells = afloat;
        beached
    }

    fn follow_gliders(&mut self, news: &mut Vec<News>) {
        self.gliders.iter_mut().for_each(|glider| *glider = glider.next());
        for glider in self.gliders.extract_if(.., |glider| !all_alive(&self.cells, &glider.cells())) {
            self.wrecks.push(Wreck { at: glider.centre(), storm: glider.storm });
            news.push(News::Stopped(glider));
        }
    }

    fn follow_guns(&mut self, news: &mut Vec<News>) {
        self.guns.retain_mut(|gun| {
            gun.generations += 1;
            if !gun.generations.is_multiple_of(GUN_PERIOD) {
                return true;
            }
            let works = all_alive(&self.cells, &gun.shot().cells());
            if works {
                self.gliders.push(gun.shot());
                news.push(News::Sailed(gun.shot()));
            } else {
                news.push(News::GunBroke(*gun));
            }
            works
        });
    }

    /// Live cells that belong to no glider, reef or gun.
    fn debris(&self) -> Vec<Cell> {
        let reefs = self.reefs.iter().map(Reef::working_area);
        let owned: Vec<_> = reefs.chain(self.guns.iter().map(|gun| gun.area().grown(1))).collect();
        let sailing: Vec<_> = self.gliders.iter().flat_map(Glider::cells).collect();
        let is_debris = |cell: &Cell| !owned.iter().any(|area| area.contains(*cell)) && !sailing.contains(cell);
        self.cells.iter().copied().filter(is_debris).collect()
    }

    fn follow_debris(&mut self, beached: &[Cell], now: u64, news: &mut Vec<News>) {
        let debris = self.debris();
        self.wrecks.retain(|wreck| {
            let near = |cell: &&Cell| wreck.at.within(WRECK_REACH, **cell);
            let landfall = beached.iter().find(near);
            news.extend(landfall.map(|&cell| News::Beached(cell, wreck.storm)));
            let hidden_by_reef =
                || self.reefs.iter().any(|reef| reef.disturbed > 0 && reef.at.within(WRECK_REACH, wreck.at));
            landfall.is_none() && (debris.iter().any(|cell| near(&cell)) || hidden_by_reef())
        });
        self.tide = (!debris.is_empty()).then(|| self.tide.unwrap_or(now + BALANCE.storms.tide));
        if self.tide.take_if(|tide| now >= *tide).is_some() {
            self.cells.retain(|cell| debris.binary_search(cell).is_err());
        }
    }
}

impl World {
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

    pub(crate) fn launch(&mut self, glider: Glider) {
        self.sea.add(glider.cells());
        self.sea.gliders.push(glider);
        self.emit(glider.centre(), EventKind::GliderSailed { storm: glider.storm });
    }

    pub(crate) fn raise_gun(&mut self, gun: Gun) {
        self.sea.build_gun(gun);
        self.emit(gun.area().centre(), EventKind::GunRose { storm: gun.storm });
    }

    fn sink(&mut self, area: Rect) {
        for cell in area.cells() {
            if self.map.is_land(cell) {
                self.map.set_land(cell, false);
            }
        }
    }

    pub(crate) fn step_sea(&mut self) {
        if self.sea.cells.is_empty()
            && self.sea.guns.is_empty()
            && self.sea.reefs.is_empty()
            && self.sea.wrecks.is_empty()
        {
            return;
        }
        // In Steward a gun lasts as long as the siege. In Sandbox it is as fragile as any pattern.
        let guns_last = self.game.is_some();
        if guns_last {
            // Each storm that a gun lands can bring the coast further up its lane, until that reaches the gun itself.
            for gun in self.sea.guns.clone() {
                self.sink(gun.water());
            }
        }
        for news in self.sea.step(&self.map, self.now) {
            match news {
                News::GunBroke(gun) if guns_last => {
                    self.sea.clear(gun.water());
                    self.sea.build_gun(gun);
                }
                News::GunBroke(_) => {}
                News::Sailed(glider) => self.emit(glider.centre(), EventKind::GliderSailed { storm: glider.storm }),
                News::Stopped(glider) => self.emit(glider.centre(), EventKind::GliderStopped),
                News::Landfall(at, storm) | News::Beached(at, storm) => {
                    self.open_storm(at, BALANCE.storms.radius, storm.rule())
                }
            }
        }
    }
}
