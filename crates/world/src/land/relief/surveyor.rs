//! Keeps a world's relief, and brings it up to date when it is asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use terra_life::Grid;

use super::basis::Landform;
use super::new_land::NewLand;
use super::plane::Plane;
use super::reading::Relief;
use super::retouching::{self, Waterworks};
use super::routing::Router;
use super::survey::{Patch, Setting, Survey};
use super::{covering, hollows, lakes, sinking};
use crate::land::batches::Batches;
use crate::land::map::{Map, chunk_area, chunks_over};
use crate::model::{Cell, Rect};
use crate::support::field::{extent, grid_from_fn};
use crate::support::task::{Progress, Task};

/// The relief that was last worked out, for a world and all its clones. Any of them can go on from it, so an undo step
/// holds no relief of its own.
#[derive(Clone, Default)]
pub(crate) struct Surveyor(Arc<Mutex<Option<Surveyed>>>);

#[derive(Clone)]
struct Surveyed {
    setting: Setting,
    /// The relief of the map as it was made, with rivers that run on through its hollows.
    first: Relief,
    /// The map that the rest is true to; `None` for the map as it was made.
    map: Option<Map>,
    new_land: NewLand,
    /// The ground before its pits are filled and the rivers are routed over it.
    ground: Plane,
    /// For each chunk that has any.
    waterworks: BTreeMap<Cell, Arc<Waterworks>>,
    /// `None` until water has run over `ground`.
    relief: Option<Relief>,
}

impl Surveyor {
    pub fn relief(&self, map: &Map, seed: u64) -> Task<Relief> {
        let (surveyor, map) = (self.clone(), map.clone());
        Task::new(|progress| async move {
            let mut surveyed = surveyor.bring_up_to_date(map.clone(), seed, progress.part(0.0, 0.95)).await;
            let relief = match surveyed.relief.take() {
                Some(relief) => relief,
                None => surveyed.run_water(&map, progress.part(0.95, 1.0)).await,
            };
            *surveyor.latest() = Some(Surveyed { relief: Some(relief.clone()), ..surveyed });
            relief
        })
    }

    /// The heights and cover alone, at once: water takes most of the time on a large map.
    pub fn dry_relief(&self, map: &Map, seed: u64) -> Relief {
        let (surveyor, map) = (self.clone(), map.clone());
        let surveyed =
            Task::new(|progress| async move { surveyor.bring_up_to_date(map, seed, progress).await }).finish();
        let (points, unsunk) = (surveyed.ground.clone(), surveyed.new_land.points.clone());
        let relief =
            Relief { points, unsunk, rivers: Arc::default(), lake_cells: Arc::default(), ..surveyed.first.clone() };
        *self.latest() = Some(surveyed);
        relief
    }

    /// The heights, cover and lakes, at once. It may lack the rivers.
    pub fn relief_with_lakes(&self, map: &Map, seed: u64) -> Relief {
        let may_have_lakes = map.basis().samples.is_some() || map.retouches().chunks().next().is_some();
        if may_have_lakes { self.relief(map, seed).finish() } else { self.dry_relief(map, seed) }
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
        surveyed.update(map, progress).await;
        surveyed
    }
}

/// The relief of the land that a map is made with, and the setting for any land that rises later.
pub(super) async fn first_relief(land: Grid, setting: &Setting, progress: Progress) -> (Relief, Setting) {
    let ((width, height), unit) = (extent(&land), setting.unit);
    let patch = Patch { corner: Cell::default(), land, older: None };
    let survey = Survey::new(&patch, setting, progress.part(0.0, 0.95)).await;
    let bounds = Rect::new(0, 0, width, height);
    let mut points = Plane::from_fn(bounds, progress.part(0.95, 0.99), |cell| survey.point((cell.x, cell.y))).await;
    let hollow_cells: Vec<_> = survey.hollow_cells().collect();
    let lake_cells = lakes::flood_the_large(&mut points, &hollow_cells, unit, progress.part(0.99, 1.0)).await.into();
    let lagoons = match setting.basis.landform {
        Landform::Shaped(shape) => shape.lagoons(setting.seed).map(Arc::new),
        _ => None,
    };
    let relief = Relief { unit, unsunk: points.clone(), points, rivers: survey.rivers.into(), lake_cells, lagoons };
    (relief, Setting { weather: survey.weather, ..setting.clone() })
}

impl Surveyed {
    async fn as_made(map: &Map, seed: u64, progress: Progress) -> Self {
        let size = (map.bounds().width, map.bounds().height);
        let was_land = |x, y| map.batch(Cell::new(x, y)) == Batches::FIRST;
        let land = grid_from_fn(size, progress.part(0.0, 0.01), was_land).await;
        let setting = Setting::new(seed, map.basis().clone(), size);
        let (first, setting) = first_relief(land, &setting, progress.part(0.01, 1.0)).await;
        let (new_land, ground) = (NewLand::none(&first), first.points.clone());
        Self { setting, first, map: None, new_land, ground, waterworks: BTreeMap::new(), relief: None }
    }

    async fn update(&mut self, map: Map, progress: Progress) {
        let reshaped: Vec<Cell> = match &self.map {
            Some(before) => map.reshaped_since(before).into_iter().collect(),
            None => chunks_over(map.bounds()).filter(|&place| !map.is_as_made(place)).collect(),
        };
        if !reshaped.is_empty() {
            let (before, setting) = (self.map.as_ref(), &self.setting);
            let mut stale =
                self.new_land.update(&map, before, &reshaped, &self.first, setting, progress.part(0.0, 0.6)).await;
            for &place in &reshaped {
                stale.extend(chunks_over(chunk_area(place).grown(sinking::REACH).intersection(map.bounds())));
            }
            self.redo_ground(&map, &Vec::from_iter(stale), progress.part(0.6, 1.0)).await;
            self.relief = None;
        }
        self.map = Some(map);
    }

    async fn redo_ground(&mut self, map: &Map, chunks: &[Cell], progress: Progress) {
        let unsunk = &self.new_land.points;
        for (done, &place) in chunks.iter().enumerate() {
            sinking::slope_chunk(&mut self.ground, unsunk, map, place);
            covering::cover_chunk(&mut self.ground, unsunk, map, place);
            retouching::retouch_chunk(&mut self.ground, map, place);
            progress.nth(0, 2).at(done as i32, chunks.len() as i32).await;
        }
        for (done, &place) in chunks.iter().enumerate() {
            let works = retouching::drain_chunk(&mut self.ground, unsunk, map, place);
            if works == Waterworks::default() {
                self.waterworks.remove(&place);
            } else {
                self.waterworks.insert(place, Arc::new(works));
            }
            progress.nth(1, 2).at(done as i32, chunks.len() as i32).await;
        }
    }

    async fn run_water(&self, map: &Map, progress: Progress) -> Relief {
        let (unit, unsunk) = (self.setting.unit, self.new_land.points.clone());
        let is_as_made = self.waterworks.is_empty() && self.ground.changed_since(&self.first.points).is_empty();
        if is_as_made && map.basis().samples.is_none() && map.retouches().chunks().next().is_none() {
            return Relief { unsunk, ..self.first.clone() };
        }
        let listed = |list: fn(&Waterworks) -> &Vec<Cell>| -> Vec<Cell> {
            self.waterworks.values().flat_map(|works| list(works)).copied().collect()
        };
        let (mut points, springs) = (self.ground.clone(), listed(|works| &works.springs));
        let mut pits =
            hollows::empty(&mut points, &listed(|works| &works.disturbed), map, progress.part(0.0, 0.1)).await;
        pits.extend(listed(|works| &works.pits));
        // A spring must find a way out even where the survey left none, as in a lake that has been filled.
        pits.extend(springs.iter().filter_map(|&spring| points.way_down(spring).last()));
        let mut lake_cells = hollows::fill(&mut points, pits, progress.part(0.1, 0.5)).await;
        lakes::silt_up_the_narrow(&mut points, &lake_cells, map);
        lake_cells.extend(self.first.lake_cells.iter().filter(|&&cell| points.get(cell).zone.is_lake()));
        let lake_cells = lakes::flood_the_large(&mut points, &lake_cells, unit, progress.part(0.5, 0.6)).await;

        let surveyed: Vec<_> = self.first.rivers.iter().chain(self.new_land.rivers.values()).cloned().collect();
        let router = Router::new(&mut points, lake_cells, map, &self.setting);
        let (rivers, lake_cells) = router.route(&surveyed, &springs, progress.part(0.6, 1.0)).await;
        Relief {
            unit,
            points,
            unsunk,
            rivers: rivers.into(),
            lake_cells: lake_cells.into(),
            lagoons: self.first.lagoons.clone(),
        }
    }
}
