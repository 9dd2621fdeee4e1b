//! What one settlement wins against its neighbours: its land, its riches and its links.

use std::sync::Arc;

use super::country::{CellKind, Country};
use super::holding::{Richness, Run};
use super::layout::Seat;
use super::reach::{Cost, Reach, UNREACHED};
use crate::model::{Cell, Good, Link, LinkKind, Rect, SIDES};
use crate::rules::{Rules, Ways};

#[derive(Default)]
pub(super) struct Claim {
    pub runs: Arc<[Run]>,
    pub richness: Richness,
    /// Its links to newer settlements, in their order. All are open.
    pub links: Vec<Link>,
}

/// For each cell of an area, the settlement that is nearest.
struct Nearest {
    area: Rect,
    /// Each is a cost above a place in a list, so that the least is the nearest and, of two as near, the earlier.
    owners: Vec<u32>,
}

impl Nearest {
    fn among(seats: &[&Seat], area: Rect) -> Self {
        let mut nearest = Self { area, owners: vec![u32::MAX; area.area() as usize] };
        for (place, seat) in (0..).zip(seats) {
            let shared = area.intersection(seat.reach.area);
            for y in shared.y..shared.y + shared.height {
                let start = nearest.index(Cell::new(shared.x, y));
                for (owner, &cost) in nearest.owners[start..].iter_mut().zip(seat.reach.costs_in_row(shared, y)) {
                    *owner = (*owner).min(u32::from(cost) << Cost::BITS | place);
                }
            }
        }
        nearest
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.area.y) * self.area.width + cell.x - self.area.x) as usize
    }

    #[inline]
    fn owner(&self, cell: Cell) -> Option<usize> {
        let owner = self.owners[self.index(cell)];
        (owner >> Cost::BITS != u32::from(UNREACHED)).then_some((owner as u16).into())
    }

    /// The cells that one settlement wins, row by row.
    fn cells_of(&self, place: usize) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.owners.len() / 2);
        for (y, row) in (self.area.y..).zip(self.owners.chunks(self.area.width as usize)) {
            let is_won = |owner: u32| usize::from(owner as u16) == place && owner >> Cost::BITS != u32::from(UNREACHED);
            cells.extend((self.area.x..).zip(row).filter(|&(_, &owner)| is_won(owner)).map(|(x, _)| Cell::new(x, y)));
        }
        cells
    }
}

/// Where a link would pass from one settlement's cell to another's. The least is the best: a road before a ferry, and
/// then the shortest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    is_by_water: bool,
    cost: u32,
    near: Cell,
    far: Cell,
}

impl Crossing {
    fn between(own: &Seat, near: Cell, other: &Seat, far: Cell) -> Option<Self> {
        let (here, there) = (own.reach.kind(near), other.reach.kind(far));
        let is_barred = |kind, cell, seat: &Seat| kind == CellKind::Mountain && cell != seat.at;
        let is_barred = is_barred(here, near, own) || is_barred(there, far, other);
        let can_climb = || [own, other].iter().any(|seat| Ways::of(seat.custom).crosses_mountains);
        let cost = u32::from(own.reach.cost(near)) + u32::from(other.reach.cost(far));
        let crossing = Self { is_by_water: !here.is_land(), cost, near, far };
        (here.is_land() == there.is_land() && (!is_barred || can_climb())).then_some(crossing)
    }

    fn link(self, own: &Seat, other: &Seat) -> Link {
        let mut cells: Vec<_> = own.reach.way_home(self.near).collect();
        cells.reverse();
        cells.extend(other.reach.way_home(self.far));
        let kind = if self.is_by_water { LinkKind::Ferry } else { LinkKind::Road };
        Link { from: own.id, to: other.id, kind, cells: cells.into(), closed: None, cut: None }
    }
}

/// How much a cell counts toward its settlement's good, from 100 beside it to 1 far off.
fn nearness(cost: u32) -> u32 {
    const FAR: u32 = 2_000;
    (FAR.saturating_sub(cost).pow(2) * 100 / FAR.pow(2)).max(1)
}

impl Claim {
    /// `seats` are all whose reach overlaps that of `own`, itself included, oldest first.
    pub fn new(own: &Seat, seats: &[&Seat], country: &Country, rules: &Rules) -> Self {
        let nearest = Nearest::among(seats, own.reach.area);
        let own_place = seats.partition_point(|seat| seat.id < own.id);
        let mut cells = nearest.cells_of(own_place);
        let mut crossings: Vec<Option<Crossing>> = vec![None; seats.len()];
        for &near in &cells {
            for (dx, dy) in SIDES {
                let far = near.offset(dx, dy);
                let Some(place) = nearest.owner(far).filter(|&place| place > own_place) else { continue };
                let Some(found) = Crossing::between(own, near, seats[place], far) else { continue };
                crossings[place] = Some(crossings[place].map_or(found, |best| best.min(found)));
            }
        }
        let links = seats.iter().zip(crossings).filter_map(|(other, crossing)| Some(crossing?.link(own, other)));
        cells.retain(|&cell| own.reach.kind(cell).is_land());
        Self {
            runs: runs_of(&cells).into(),
            richness: richness_of(&cells, &own.reach, country, rules),
            links: links.collect(),
        }
    }
}

pub(super) fn runs_of(cells: &[Cell]) -> Vec<Run> {
    let runs = cells.chunk_by(|left, right| left.offset(1, 0) == *right);
    runs.map(|run| (run[0].y, run[0].x, run.len() as i32)).collect()
}

fn richness_of(land: &[Cell], reach: &Reach, country: &Country, rules: &Rules) -> Richness {
    let (mut shares, stretch) = (Richness::default(), rules.stretch.unwrap_or(100));
    for &cell in land {
        let share = nearness(u32::from(reach.cost(cell)) * 100 / stretch);
        if let Some(good) = reach.kind(cell).good() {
            shares[good as usize] += share;
        }
        let water =
            SIDES.into_iter().map(|(dx, dy)| cell.offset(dx, dy)).find(|&side| reach.kind(side) == CellKind::Water);
        shares[Good::Fish as usize] += match (water, rules.stretch) {
            // A history's boats fish any shore, whose length grows more slowly than the land behind it.
            (Some(_), Some(stretch)) => share * stretch / 100,
            (Some(water), None) if country.is_sheltered(water) => share,
            _ => 0,
        };
    }
    let unstretched = |share: u32| (u64::from(share) * 100 * 100 / u64::from(stretch).pow(2)) as u32;
    std::array::from_fn(|good| unstretched(shares[good]) * rules.trade.weights[good])
}
