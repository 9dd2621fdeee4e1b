//! The sea's Life layer: true B3/S23, in which land and everything off the map are dead.
//!
//! The live cells are the truth. Gliders, reefs and guns are only names for groups of them, checked against the cells
//! after every generation and forgotten when they no longer match.

mod glider;
mod lane;
mod reef;
mod shapes;

use glider::Arrival;
pub use glider::{Glider, Gun};
pub use lane::Lane;
pub(crate) use lane::approach;
pub use reef::{Reef, ReefOutcome};
use serde::{Deserialize, Serialize};
use shapes::GUN_PERIOD;
use terra_life::{Edge, Grid, Rule};

use super::storms::Storms;
use crate::context::Context;
use crate::land::{self, Map};
use crate::model::{Cell, Event, EventKind, Rect, Refusal, StormKind};
use crate::rules::Rules;

/// How far from a collision its debris still carries the glider's storm.
const WRECK_REACH: i32 = 24;

/// Where a glider broke up. If its debris reaches the shore, the storm opens there after all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wreck {
    pub(crate) at: Cell,
    pub(crate) storm: StormKind,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub(crate) fn launch(&mut self, glider: Glider, cx: &Context, events: &mut Vec<Event>) {
        self.add(glider.cells());
        self.gliders.push(glider);
        events.push(cx.event(glider.centre(), EventKind::GliderSailed { storm: glider.storm }));
    }

    pub(crate) fn raise_gun(&mut self, gun: Gun, cx: &Context, events: &mut Vec<Event>) {
        self.build_gun(gun);
        events.push(cx.event(gun.area().centre(), EventKind::GunRose { storm: gun.storm }));
    }

    /// Lays a glider that has sailed for some generations, wherever it is.
    pub(crate) fn lay_glider(&mut self, glider: Glider, generations: u8) {
        let glider = (0..generations).fold(glider, |glider, _| glider.next());
        self.add(glider.cells());
        self.gliders.push(glider);
    }

    /// Lays a gun some generations into its period, wherever it is.
    pub(crate) fn lay_gun(&mut self, gun: Gun, generations: u8) {
        let (area, generations) = (gun.water(), u64::from(generations) % GUN_PERIOD);
        let mut grid = Grid::new(area.width as u32, area.height as u32);
        gun.cells().for_each(|cell| grid.set(cell.x - area.x, cell.y - area.y, true));
        (0..generations).for_each(|_| grid.step(Rule::CONWAY, Edge::Dead));
        self.add(grid.live_cells().map(|(x, y)| Cell::new(area.x + x, area.y + y)));
        self.guns.push(Gun { generations, ..gun });
    }

    /// Whether a reef, a glider or a gun could be laid on these cells.
    pub(crate) fn check_room(&self, cells: impl Iterator<Item = Cell>, map: &Map) -> Result<(), Refusal> {
        let area = Rect::bounding(cells);
        if !area.cells().all(|cell| map.is_sea(cell)) {
            Err(Refusal::NeedsOpenSea)
        } else if !self.is_empty_in(area.grown(2)) {
            Err(Refusal::SeaIsBusy)
        } else {
            Ok(())
        }
    }

    /// One generation, and the storms that it brings ashore.
    pub(crate) fn step(&mut self, map: &mut Map, storms: &mut Storms, cx: &Context, events: &mut Vec<Event>) {
        if self.cells.is_empty() && self.guns.is_empty() && self.reefs.is_empty() && self.wrecks.is_empty() {
            return;
        }
        // In Steward a gun lasts as long as the siege. In Sandbox it is as fragile as any pattern.
        let guns_last = cx.is_game() && cx.rules.storms.guns_last;
        if guns_last {
            // Each storm that a gun lands can bring the coast further up its lane, until that reaches the gun itself.
            for gun in &self.guns {
                land::sink(map, gun.water());
            }
        }
        for news in self.generation(map, cx.now, &cx.rules) {
            match news {
                News::GunBroke(gun) if guns_last => {
                    self.clear(gun.water());
                    self.build_gun(gun);
                }
                News::GunBroke(_) => {}
                News::Sailed(glider) => {
                    events.push(cx.event(glider.centre(), EventKind::GliderSailed { storm: glider.storm }));
                }
                News::Stopped(glider) => events.push(cx.event(glider.centre(), EventKind::GliderStopped)),
                News::Landfall(at, storm) | News::Beached(at, storm) => {
                    storms.open(at, cx.rules.storms.radius, storm.rule(), cx, events);
                }
            }
        }
    }

    pub(crate) fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.extend(cells);
        self.cells.sort_unstable();
        self.cells.dedup();
    }

    pub(crate) fn is_near_gun(&self, cell: Cell, rules: &Rules) -> bool {
        self.guns.iter().any(|gun| gun.keep_out_under(rules).contains(cell))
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

    /// One generation of the sea alone.
    fn generation(&mut self, map: &Map, now: u64, rules: &Rules) -> Vec<News> {
        let mut news = Vec::new();
        self.land_gliders(map, &mut news);
        let beached = self.step_cells(map);
        self.follow_gliders(&mut news);
        self.follow_guns(&mut news);
        self.follow_reefs(now);
        self.follow_debris(&beached, now, rules, &mut news);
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

    fn follow_debris(&mut self, beached: &[Cell], now: u64, rules: &Rules, news: &mut Vec<News>) {
        let debris = self.debris();
        self.wrecks.retain(|wreck| {
            let near = |cell: &&Cell| wreck.at.within(WRECK_REACH, **cell);
            let landfall = beached.iter().find(near);
            news.extend(landfall.map(|&cell| News::Beached(cell, wreck.storm)));
            let hidden_by_reef =
                || self.reefs.iter().any(|reef| reef.disturbed > 0 && reef.at.within(WRECK_REACH, wreck.at));
            landfall.is_none() && (debris.iter().any(|cell| near(&cell)) || hidden_by_reef())
        });
        self.tide = (!debris.is_empty()).then(|| self.tide.unwrap_or(now + rules.storms.tide));
        if self.tide.take_if(|tide| now >= *tide).is_some() {
            self.cells.retain(|cell| debris.binary_search(cell).is_err());
        }
    }
}
