//! Keeps a world's relief, and brings it up to date when it is asked for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::new_land::NewLand;
use super::plane::Plane;
use super::reading::Relief;
use super::{covering, routing, sinking};
use crate::land::batches::Batches;
use crate::land::map::{Map, chunk_area, chunks_over};
use crate::model::Cell;
use crate::support::field::grid_from_fn;
use crate::support::task::{Progress, Task};

/// The relief that was last worked out, for a world and all its clones. Any of them can go on from it, so an undo step
/// holds no relief of its own.
#[derive(Clone, Default)]
pub(crate) struct Surveyor(Arc<Mutex<Option<Surveyed>>>);

#[derive(Clone)]
struct Surveyed {
    /// The relief of the map as it was made.
    first: Relief,
    /// The map that the rest is true to; `None` for the map as it was made.
    map: Option<Map>,
    new_land: NewLand,
    /// The ground before the rivers are routed over it.
    sloped: Plane,
    /// `None` until the rivers have been routed over `sloped`.
    relief: Option<Relief>,
}

impl Surveyor {
    pub fn relief(&self, map: &Map, seed: u64) -> Task<Relief> {
        let (surveyor, map) = (self.clone(), map.clone());
        Task::new(|progress| async move {
            let mut surveyed = surveyor.bring_up_to_date(map, seed, progress.part(0.0, 0.97)).await;
            let relief = match surveyed.relief.take() {
                Some(relief) => relief,
                None => surveyed.route_rivers(progress.part(0.97, 1.0)).await,
            };
            *surveyor.latest() = Some(Surveyed { relief: Some(relief.clone()), ..surveyed });
            relief
        })
    }

    /// The heights and cover alone, at once: the rivers take most of the time on a large map.
    pub fn relief_without_rivers(&self, map: &Map, seed: u64) -> Relief {
        let (surveyor, map) = (self.clone(), map.clone());
        let surveyed =
            Task::new(|progress| async move { surveyor.bring_up_to_date(map, seed, progress).await }).finish();
        let (points, unsunk) = (surveyed.sloped.clone(), surveyed.new_land.points.clone());
        let relief = Relief { unit: surveyed.first.unit, points, unsunk, rivers: Arc::default() };
        *self.latest() = Some(surveyed);
        relief
    }

    /// Whether the land that the map was made with has been surveyed.
    pub fn has_surveyed(&self) -> bool {
        self.latest().is_some()
    }

    /// One that goes on from here by itself, for a world that is only a trial.
    pub fn fork(&self) -> Self {
        Self(Arc::new(Mutex::new(self.latest().clone())))
    }

    fn latest(&self) -> MutexGuard<'_, Option<Surveyed>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn bring_up_to_date(&self, map: Map, seed: u64, mut progress: Progress) -> Surveyed {
        let latest = self.latest().clone();
        let mut surveyed = match latest {
            Some(surveyed) => surveyed,
            None => {
                let surveyed = Surveyed::as_made(&map, seed, progress.part(0.0, 0.9)).await;
                *self.latest() = Some(surveyed.clone());
                progress = progress.part(0.9, 1.0);
                surveyed
            }
        };
        surveyed.update(map, seed, progress).await;
        surveyed
    }
}

impl Surveyed {
    async fn as_made(map: &Map, seed: u64, progress: Progress) -> Self {
        let size = (map.bounds().width, map.bounds().height);
        let was_land = |x, y| map.batch(Cell::new(x, y)) == Batches::FIRST;
        let land = grid_from_fn(size, progress.part(0.0, 0.01), was_land).await;
        let first = Relief::of_new_map(land, seed, progress.part(0.01, 1.0)).await;
        Self {
            map: None,
            new_land: NewLand::none(&first),
            sloped: first.points.clone(),
            relief: Some(first.clone()),
            first,
        }
    }

    async fn update(&mut self, map: Map, seed: u64, progress: Progress) {
        let reshaped: Vec<Cell> = match &self.map {
            Some(before) => map.reshaped_since(before).collect(),
            None => chunks_over(map.bounds()).filter(|&place| !map.is_as_made(place)).collect(),
        };
        if !reshaped.is_empty() {
            let before = self.map.as_ref();
            let mut stale =
                self.new_land.update(&map, before, &reshaped, &self.first, seed, progress.part(0.0, 0.7)).await;
            for &place in &reshaped {
                stale.extend(chunks_over(chunk_area(place).grown(sinking::REACH).intersection(map.bounds())));
            }
            for (done, &place) in stale.iter().enumerate() {
                sinking::slope_chunk(&mut self.sloped, &self.new_land.points, &map, place);
                covering::cover_chunk(&mut self.sloped, &self.new_land.points, &map, place);
                progress.part(0.7, 1.0).at(done as i32, stale.len() as i32).await;
            }
            self.relief = None;
        }
        self.map = Some(map);
    }

    async fn route_rivers(&self, progress: Progress) -> Relief {
        let (unit, unsunk) = (self.first.unit, self.new_land.points.clone());
        if self.sloped.changed_since(&self.first.points).is_empty() {
            return Relief { unsunk, ..self.first.clone() };
        }
        let surveyed: Vec<_> = self.first.rivers.iter().chain(self.new_land.rivers.values()).cloned().collect();
        let mut points = self.sloped.clone();
        let rivers = routing::route(&surveyed, &mut points, unit, progress).await;
        Relief { unit, points, unsunk, rivers: rivers.into() }
    }
}
