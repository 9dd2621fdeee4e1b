//! Where a gun can stand, and how one makes room for itself in a cramped sea.

use super::board::Board;
use crate::hazards::sea::{Glider, Gun, Lane, approach};
use crate::land::{self, Map};
use crate::model::{Cell, Heading, Rect, StormKind};

/// Lanes are tried through these columns on either side of each settlement.
const ASIDE: [i32; 7] = [0, -2, 2, -4, 4, -6, 6];
/// The shortest lane, which has room for an eater, and the longest that is tried.
const LANE_CELLS: (i32, i32) = (14, 44);
/// A lane needs open water this far to each side.
const LANE_REACH: i32 = 3;
/// The squares of open water along a lane overlap about this many times.
const LANE_OVERLAP: i64 = 4;
/// Gliders on lanes that come closer than this may collide.
const LANE_SPACING: i32 = 8;

/// A gun, and the length of its lane in cells.
#[derive(Clone, Copy)]
pub(super) struct GunSite {
    gun: Gun,
    length: i32,
}

impl GunSite {
    fn lane_cells(self) -> impl Iterator<Item = Cell> + Clone {
        let shot = self.gun.shot();
        (0..=self.length).map(move |along| shot.heading.place(shot.centre(), (along, along)))
    }

    /// All that must be sea.
    fn areas(self) -> impl Iterator<Item = Rect> {
        self.lane_cells().map(|cell| Rect::around(cell, LANE_REACH)).chain([self.gun.water()])
    }
}

impl Board<'_> {
    /// Whether a gun has open, empty water around it.
    pub(super) fn has_room_for(&self, gun: &Gun) -> bool {
        self.is_inside_realm(gun)
            && self.sea.is_empty_in(gun.keep_out_under(&self.cx.rules))
            && gun.water().cells().all(|cell| self.map.is_sea(cell))
    }

    fn is_inside_realm(&self, gun: &Gun) -> bool {
        self.map.realm().intersection(gun.water()) == gun.water()
    }

    /// Whether a gun's gliders would sail past every other gun.
    pub(super) fn spares_other_guns(&self, gun: &Gun) -> bool {
        !Lane::of(gun.shot(), self.map, &self.cx.rules).cells().any(|cell| self.sea.is_near_gun(cell, &self.cx.rules))
    }

    /// The site that sinks the least land and aims best at a settlement.
    pub(super) fn cheapest_gun_site(&self, storm: StormKind) -> Option<GunSite> {
        let land = LandCounts::new(self.map);
        let mut sites = Vec::new();
        for town in &self.people.settlements {
            for target in ASIDE.map(|columns| town.at.offset(columns, 0)) {
                let ends = Heading::ALL.map(|heading| approach(self.map, target, heading, storm).next());
                for end in ends.into_iter().flatten() {
                    self.price_sites_behind(end, &land, &mut sites);
                }
            }
        }
        sites.sort_by_key(|&(cost, _)| cost);
        let sailed: Vec<_> = self.lanes().iter().flat_map(Lane::cells).collect();
        sites.into_iter().map(|(_, site)| site).find(|&site| self.is_free(site, &sailed))
    }

    /// Adds the sites whose gliders pass `end`, just off the coast. A site costs the cells that it sinks, and the
    /// square of the distance by which it misses the nearest settlement.
    fn price_sites_behind(&self, end: Glider, land: &LandCounts, sites: &mut Vec<(i64, GunSite)>) {
        let Some(landfall) = Lane::of(end, self.map, &self.cx.rules).landfall else { return };
        let miss = self.people.settlements.iter().map(|town| town.at.distance_squared(landfall)).min().unwrap_or(0);
        let mut land_on_lane = 0;
        for length in 1..=LANE_CELLS.1 {
            let start = end.heading.place(end.centre(), (-length, -length));
            if !self.map.realm().contains(start) {
                return;
            }
            land_on_lane += land.inside(Rect::around(start, LANE_REACH).intersection(self.map.realm()));
            let gun = Gun::behind(Glider::new(start, end.heading, end.storm));
            if length >= LANE_CELLS.0 && self.is_inside_realm(&gun) {
                sites.push((land.inside(gun.water()) + land_on_lane / LANE_OVERLAP + miss, GunSite { gun, length }));
            }
        }
    }

    /// Whether a site keeps away from settlements, from the sea's Life, and from the cells that gliders have `sailed`.
    fn is_free(&self, site: GunSite, sailed: &[Cell]) -> bool {
        let keep_out = site.gun.keep_out_under(&self.cx.rules);
        let is_near =
            |reach, cell: Cell| keep_out.contains(cell) || site.lane_cells().any(|own| own.within(reach, cell));
        self.sea.guns.iter().all(|other| !other.water().overlaps(keep_out))
            && !self
                .people
                .settlements
                .iter()
                .any(|town| keep_out.contains(town.at) || site.areas().any(|area| area.contains(town.at)))
            && !sailed.iter().any(|&cell| is_near(LANE_SPACING, cell))
            && !self.sea.cells.iter().any(|&cell| is_near(LANE_REACH + 1, cell))
            && !site.lane_cells().any(|cell| self.sea.is_near_gun(cell, &self.cx.rules))
    }

    /// Sinks the land that is in a gun's way, and raises it.
    pub(super) fn raise_gun_on(&mut self, site: GunSite) {
        for area in site.areas() {
            land::sink(self.map, area);
        }
        self.sea.raise_gun(site.gun, self.cx, self.events);
    }
}

/// A summed-area table of the realm's land.
struct LandCounts {
    realm: Rect,
    /// For each corner between cells, row by row, the land above it and to its left.
    sums: Vec<Vec<i64>>,
}

impl LandCounts {
    fn new(map: &Map) -> Self {
        let realm = map.realm();
        let mut sums = vec![vec![0; realm.width as usize + 1]; realm.height as usize + 1];
        for cell in realm.cells() {
            let (x, y) = ((cell.x - realm.x) as usize, (cell.y - realm.y) as usize);
            sums[y + 1][x + 1] = i64::from(map.is_land(cell)) + sums[y + 1][x] + sums[y][x + 1] - sums[y][x];
        }
        Self { realm, sums }
    }

    /// The land cells in an area of the realm.
    fn inside(&self, area: Rect) -> i64 {
        let (left, top) = ((area.x - self.realm.x) as usize, (area.y - self.realm.y) as usize);
        let (right, bottom) = (left + area.width as usize, top + area.height as usize);
        self.sums[bottom][right] - self.sums[bottom][left] - self.sums[top][right] + self.sums[top][left]
    }
}
