//! Each people's country as a map shows it: the lands of its settlements, out to the crest of any mountains beside them.

use std::collections::VecDeque;

use terra_world::{Cell, Nation, Rect, World};

use crate::distance::Shore;
use crate::field::{Field, NEIGHBOURS, grid_from_fn};
use crate::relief::{Biome, Relief};
use crate::task::Progress;

/// How far a country goes on into mountains and water, in units of feature size.
const OVERHANG: f32 = 7.0;
const WILD: u16 = u16::MAX;
/// The land of a settlement that is of no people.
const FREE: u16 = u16::MAX - 1;
/// A shore that nobody claims, and the water off it.
const WILD_SHORE: u16 = u16::MAX - 2;

pub(crate) struct Realm {
    pub people: Nation,
    /// The part of the map that it lies in.
    pub area: Rect,
    border: Shore,
}

impl Realm {
    /// How many cells a place is inside its border; negative outside. The border runs on out to sea, so a coast is none.
    #[inline]
    pub fn depth(&self, x: f32, y: f32) -> f32 {
        const FAR_OUTSIDE: f32 = -1000.0;
        let (x, y) = (x - self.area.x as f32, y - self.area.y as f32);
        let is_near = (0.0..self.area.width as f32).contains(&x) && (0.0..self.area.height as f32).contains(&y);
        if is_near { self.border.between(x, y) } else { FAR_OUTSIDE }
    }
}

pub(crate) async fn realms(world: &World, relief: &Relief, progress: Progress) -> Vec<Realm> {
    if world.nations().is_empty() {
        return Vec::new();
    }
    let overhang = (OVERHANG * relief.unit()) as i32;
    let (owners, mut realms) = (owners(world, relief, overhang, progress.part(0.0, 0.4)).await, Vec::new());
    for (owner, people) in (0..).zip(world.nations()) {
        let progress = progress.part(0.4, 1.0).nth(owner.into(), world.nations().len());
        let lands = world.holdings().iter().filter(|holding| holding.nation == Some(people.id));
        let claimed = Rect::bounding(lands.flat_map(|holding| holding.cells()));
        if claimed.area() == 0 {
            continue;
        }
        let area = claimed.grown(overhang + 4).intersection(world.bounds());
        let size = (area.width, area.height);
        let is_own = Field::tabulated(size, |x, y| f32::from(owners[(area.x + x, area.y + y)] == owner));
        let shares = is_own.averaged(relief.unit() as i32);
        let inside = grid_from_fn(size, progress.nth(0, 2), |x, y| shares[(x, y)] > 0.5).await;
        realms.push(Realm { people: people.clone(), area, border: Shore::new(&inside, progress.nth(1, 2)).await });
    }
    realms
}

/// For each cell, its people's place in the world's list.
async fn owners(world: &World, relief: &Relief, overhang: i32, progress: Progress) -> Field<u16> {
    let mut owners = Field::filled((world.bounds().width, world.bounds().height), WILD);
    let is_empty_ground = |Cell { x, y }| {
        relief.is_lake(x, y) || matches!(relief.biome(x, y), None | Some(Biome::Mountains | Biome::Snow | Biome::Ice))
    };
    for holding in world.holdings() {
        let people = world.nations().iter().position(|people| Some(people.id) == holding.nation);
        holding.cells().for_each(|cell| owners[(cell.x, cell.y)] = people.map_or(FREE, |index| index as u16));
    }
    let claimed = world.holdings().iter().flat_map(|holding| holding.cells());
    let is_at_an_edge = |cell: &Cell| NEIGHBOURS.iter().any(|(dx, dy)| owners.near(cell.x + dx, cell.y + dy) == WILD);
    let mut frontier: VecDeque<_> = claimed.filter(is_at_an_edge).map(|cell| (cell, cell)).collect();
    for y in 0..owners.height {
        let is_wild_shore = |cell: &Cell| {
            let is_by_sea = || NEIGHBOURS.iter().any(|(dx, dy)| relief.height(cell.x + dx, cell.y + dy) == 0.0);
            owners[(cell.x, cell.y)] == WILD && !is_empty_ground(*cell) && is_by_sea()
        };
        for cell in Vec::from_iter((0..owners.width).map(|x| Cell::new(x, y)).filter(is_wild_shore)) {
            owners[(cell.x, cell.y)] = WILD_SHORE;
            frontier.push_back((cell, cell));
        }
        progress.at(0, 1).await;
    }
    let (mut done, most) = (0, frontier.len() * overhang as usize);
    while let Some((cell, start)) = frontier.pop_front() {
        for next in NEIGHBOURS.map(|(dx, dy)| cell.offset(dx, dy)) {
            let is_open = owners.contains(next.x, next.y) && owners[(next.x, next.y)] == WILD;
            if is_open && start.within(overhang, next) && is_empty_ground(next) {
                owners[(next.x, next.y)] = owners[(cell.x, cell.y)];
                frontier.push_back((next, start));
            }
        }
        done += 1;
        progress.now_and_then(done, most).await;
    }
    owners
}
