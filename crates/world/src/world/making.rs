//! What a map maker does to a whole world, beside commands: gives it a relief, draws on it, and copies it at another size.

use std::collections::BTreeSet;
use std::sync::Arc;

use terra_life::Grid;

use super::parts::World;
use crate::land::relief::{Basis, Relief, Surveyor, channels};
use crate::land::{Map, first_batch};
use crate::model::{Cell, Rect, Tile};
use crate::people::People;
use crate::support::field::{Extent, extent};
use crate::support::task::Progress;

#[doc(hidden)]
impl World {
    /// Has its first land surveyed from this basis. What was drawn on it stays.
    pub fn set_basis(&mut self, basis: Basis) {
        self.map.set_basis(basis);
        self.surveyor = Surveyor::default();
    }

    /// Makes the soil of deserts, tundra and ice poor, so that nobody settles there.
    pub async fn fit_soil_to_climate(&mut self, progress: Progress) {
        let (relief, bounds) = (self.relief().within(progress.part(0.0, 0.9)).await, self.bounds());
        for y in 0..bounds.height {
            for x in 0..bounds.width {
                if let Some(biome) = relief.climatic_biome(x, y) {
                    self.map.edit(Cell::new(x, y), |tile| tile.limit_soil(biome.soil()));
                }
            }
            progress.part(0.9, 1.0).at(y, bounds.height).await;
        }
    }

    /// Draws a river along each path of touching cells, from its first. A tributary should come before the river that it joins.
    pub async fn draw_rivers(&mut self, paths: &[Vec<Cell>], progress: Progress) {
        let relief = self.relief().within(progress).await;
        // Paths that lie wholly in water leave nothing to draw.
        _ = channels::draw(&relief, &mut self.map, paths);
    }

    /// The same world as a Sandbox on `land`, which is its own land at another size. Whatever is under way is dropped.
    pub async fn resized(&self, land: &Grid, progress: Progress) -> Self {
        let (from, to) = ((self.bounds().width, self.bounds().height), extent(land));
        let relief = self.relief().within(progress.part(0.0, 0.1)).await;
        let people = moved_people(&self.people, land, from);
        let mut world = Self::on(self.resized_map(land, &people), self.clone().into_sandbox().cx);
        world.set_basis(self.map.basis().copied(&relief, to, progress.part(0.1, 0.4)).await);
        world.copy_rivers(&relief, progress.part(0.4, 1.0)).await;
        world.map.take_reshaped();

        world.cx.rules = Arc::new(world.cx.rules.with_lands_grown_by(to.0.max(to.1), from.0.max(from.1)));
        world.society = self.society.resized(&people, from, to);
        for label in self.labels() {
            // Its text has been checked, and there are no more than before.
            _ = world.labels.write(label.at.resized(from, to), &label.text);
        }
        let (terrain, chronicle, memory) = (self.terrain.clone(), self.chronicle.clone(), self.memory.clone());
        let (places, past) = (self.places.resized(from, to), self.past.as_ref().map(|past| past.resized(from, to)));
        if let Some(past) = &past {
            world.cx.rules = Arc::new(world.cx.rules.with_history(past.unit.0));
        }
        Self { people, terrain, chronicle, memory, places, past, ..world }
    }

    fn resized_map(&self, land: &Grid, people: &People) -> Map {
        let (from, to) = ((self.bounds().width, self.bounds().height), extent(land));
        let settled: BTreeSet<_> = people.settlements.iter().map(|settlement| settlement.at).collect();
        let bounds = Rect::new(0, 0, to.0, to.1);
        Map::from_fn(bounds, bounds, &self.cx.rules, |cell| {
            let (old, land) = (self.tile(cell.resized(to, from)), land.get(cell.x, cell.y) || settled.contains(&cell));
            let fertility = if land { old.fertility.max(old.natural_fertility) } else { 0 };
            (if land == old.land { old } else { Tile { land, fertility, mark: None, ..old } }, first_batch(land))
        })
    }

    async fn copy_rivers(&mut self, original: &Relief, progress: Progress) {
        let relief = self.relief().within(progress).await;
        channels::copy(&relief, &mut self.map, original);
    }
}

/// The settlements and ruins on a map of another size. A harbour moves to the nearest shore, and of those that would
/// share a cell the greatest stays.
fn moved_people(people: &People, land: &Grid, from: Extent) -> People {
    let to = extent(land);
    let reach = 3 * (to.0 / from.0).max(to.1 / from.1) + 1;
    let is_sea = |cell: Cell| land.contains(cell.x, cell.y) && !land.get(cell.x, cell.y);
    let mut moved = people.clone();
    moved.first_output = None;
    moved.settlements.sort_by_key(|settlement| std::cmp::Reverse(settlement.tier));
    let mut taken = BTreeSet::new();
    moved.settlements.retain_mut(|settlement| {
        let at = settlement.at.resized(from, to);
        let suits = |&cell: &Cell| {
            land.get(cell.x, cell.y) && (!settlement.harbour || Rect::around(cell, 2).cells().any(is_sea))
        };
        let site = Rect::around(at, reach).cells().filter(suits).min_by_key(|cell| cell.distance_squared(at));
        settlement.at = site.unwrap_or(at);
        taken.insert(settlement.at)
    });
    moved.settlements.sort_by_key(|settlement| settlement.id);
    Arc::make_mut(&mut moved.ruins).iter_mut().for_each(|ruin| ruin.at = ruin.at.resized(from, to));
    moved
}
