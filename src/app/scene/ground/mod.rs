//! Keeps the ground's textures true to a world, tile by tile, with work that grows with what changed.

mod bake;
mod fades;
mod first_survey;
mod plane;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use eframe::egui::Context;
use terra_atlas::{Relief, Task};
use terra_world::{Holding, Rect, Ruleset, World};
use web_time::Instant;

use super::gpu::Outbox;
use super::lands::differing;
use fades::Fades;
use first_survey::{Finding, FirstSurvey};
use survey::Survey;

/// The greatest distances that the textures hold, in cells; for a river, in feature units.
pub const SHORE_REACH: f32 = 4.0;
pub const DEPTH_REACH: f32 = 16.0;
pub const RIVER_REACH: f32 = 2.0;
/// The depth that stands for water with land all round it.
pub const LAKE_DEPTH: f32 = -2.0;
/// A slope of 1 climbs the full height in this many feature units.
pub const RELIEF_RUN: f32 = 7.0;
/// The coast keeps this far from every cell's centre.
pub const COAST_CLEARANCE: f32 = 0.16;

const TILE_SIDE: i32 = 64;
/// A map of up to this many cells is complete in its first frame.
const SMALL_MAP: i64 = 1 << 16;
/// This many are baked in a frame whatever the time: the layers of one tile that follow the world.
const URGENT_BAKES: usize = 3;
/// The time that a frame gives to baking; and while a large map is coming in, or its land is at rest. A change fades in
/// over many frames, so one that is baked a frame late does not show.
const SPARE_TIME: Duration = Duration::from_micros(800);
const LOADING_TIME: Duration = Duration::from_millis(8);
/// Past this many changed areas it is quicker to bake everything than to look for what differs.
const MOST_AREAS_COMPARED: usize = 256;
/// The relief is brought up to date once the land has been still this long, or has kept changing this long.
const QUIET_SECONDS: f32 = 1.0;
const RESTLESS_SECONDS: f32 = 8.0;

pub type Texels = Vec<[u8; 4]>;

/// The textures, in the order of their bindings. The first three follow the world at once; the others, and the lakes
/// in the coast, follow the last survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Soil,
    Coast,
    /// Only in Peoples.
    Country,
    Climate,
    Relief,
    Cover,
}

impl Layer {
    pub const ALL: [Self; 6] = [Self::Soil, Self::Coast, Self::Country, Self::Climate, Self::Relief, Self::Cover];
    const SURVEYED: [Self; 3] = [Self::Climate, Self::Relief, Self::Cover];
}

/// A tile's row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileIndex(i32, i32);

impl TileIndex {
    /// The tiles that hold an area of the map.
    fn over(area: Rect) -> impl Iterator<Item = Self> {
        let span = |start: i32, length: i32| start / TILE_SIDE..(start + length + TILE_SIDE - 1) / TILE_SIDE;
        let rows = span(area.y, area.height).filter(move |_| area.area() > 0);
        rows.flat_map(move |row| span(area.x, area.width).map(move |column| Self(row, column)))
    }

    /// Its cells on a map.
    pub fn area(self, map: Rect) -> Rect {
        Rect::new(self.1 * TILE_SIDE, self.0 * TILE_SIDE, TILE_SIDE, TILE_SIDE).intersection(map)
    }
}

/// How long the land has differed from the last survey, and how long since it last changed, in seconds.
#[derive(Clone, Copy, Default)]
struct Staleness {
    age: f32,
    quiet: f32,
}

impl Staleness {
    /// A brush or a power has changed the relief itself, and the user is watching for it.
    const PRESSING: Self = Self { age: f32::INFINITY, quiet: 0.0 };
}

pub struct Ground {
    /// The world as the textures will show it.
    seen: World,
    fades: Fades,
    /// Tiles to bake: those that follow the world, and those that follow the survey.
    urgent: BTreeSet<(TileIndex, Layer)>,
    leisurely: BTreeSet<(TileIndex, Layer)>,
    last_urgent: Option<(TileIndex, Layer)>,
    survey: Option<Arc<Survey>>,
    first_survey: Option<FirstSurvey>,
    surveying: Option<Task<Relief>>,
    stale: Option<Staleness>,
    loading: bool,
    /// The relief that is being worked out has been retouched.
    is_awaited: bool,
}

impl Ground {
    pub fn new(ctx: &Context, world: &World) -> Self {
        let is_large = world.bounds().area() > SMALL_MAP;
        let mut ground = Self {
            seen: world.clone(),
            fades: Fades::default(),
            urgent: BTreeSet::new(),
            leisurely: BTreeSet::new(),
            last_urgent: None,
            survey: None,
            first_survey: is_large.then(|| FirstSurvey::start(ctx, world)),
            surveying: (!is_large).then(|| Relief::of(world)),
            stale: None,
            loading: is_large,
            is_awaited: false,
        };
        ground.invalidate(Layer::Soil, world.bounds());
        ground.invalidate(Layer::Coast, world.bounds());
        ground.invalidate(Layer::Country, world.bounds());
        if !ground.loading {
            while ground.work() {}
            ground.fades.advance(f32::INFINITY);
        }
        ground
    }

    pub fn outbox(&self) -> Arc<Outbox> {
        self.fades.outbox.clone()
    }

    /// What is still being made, while a large map comes in.
    pub fn loading(&self) -> Option<&'static str> {
        self.loading.then_some(if self.urgent.is_empty() {
            "Raising hills and rivers…"
        } else {
            "Drawing the land…"
        })
    }

    /// The relief that is shown, once there is one.
    pub fn relief(&self) -> Option<&Relief> {
        self.survey.as_deref().map(Survey::surveyed)
    }

    /// The size of hills and rivers, in cells.
    pub fn unit(&self) -> f32 {
        self.survey.as_deref().map_or(1.0, Survey::unit)
    }

    /// Does a frame's work, first on the cells that are `shown`, and says whether there is more to do.
    pub fn update(&mut self, world: &World, shown: Rect, seconds: f32) -> bool {
        let start = Instant::now();
        self.follow(world);
        self.renew_survey(seconds);
        let is_idle_on_large_map = self.stale.is_none() && world.bounds().area() > SMALL_MAP;
        let allowed = if self.loading || self.is_awaited || is_idle_on_large_map { LOADING_TIME } else { SPARE_TIME };
        // Slow frames give as large a share of their time as fast ones.
        let allowed =
            allowed.max(Duration::from_secs_f32(seconds * if self.loading || self.is_awaited { 0.5 } else { 0.05 }));
        for (baked, (tile, layer)) in (1..).zip(self.urgent_in_turn(shown)) {
            self.urgent.remove(&(tile, layer));
            self.bake(tile, layer);
            self.last_urgent = Some((tile, layer));
            if baked >= URGENT_BAKES && start.elapsed() >= allowed {
                break;
            }
        }
        let mut busy = true;
        while busy && start.elapsed() < allowed {
            busy = self.work();
        }
        busy |= self.first_survey.is_some();
        self.loading &= busy;
        self.is_awaited &= busy || self.stale.is_some();
        self.fades.advance(seconds) || busy || self.stale.is_some()
    }

    /// They go on from where the last frame stopped, so that a tile which keeps changing holds up no other.
    fn urgent_in_turn(&self, shown: Rect) -> Vec<(TileIndex, Layer)> {
        let tiles = TileIndex::over(shown.intersection(self.seen.bounds()));
        let in_view = tiles.flat_map(|tile| [Layer::Soil, Layer::Coast, Layer::Country].map(|layer| (tile, layer)));
        let mut queue = Vec::from_iter(in_view.filter(|key| self.urgent.contains(key)));
        let had_their_turn = queue.partition_point(|&key| Some(key) <= self.last_urgent);
        queue.rotate_left(had_their_turn);
        queue
    }

    fn follow(&mut self, world: &World) {
        let before = std::mem::replace(&mut self.seen, world.clone());
        let changed = world.changed_since(&before);
        let compare = changed.len() <= MOST_AREAS_COMPARED;
        for area in changed {
            self.invalidate(Layer::Soil, area);
            let (mut outline, mut covers_differ) = (area, !compare);
            if compare {
                outline = Rect::bounding(area.cells().filter(|&cell| {
                    let [now, then] = [world, &before].map(|world| world.tile(cell));
                    covers_differ |= now.cover != then.cover;
                    bake::coast_inputs(now) != bake::coast_inputs(then)
                }));
            }
            if covers_differ {
                self.invalidate(Layer::Country, area);
            }
            if outline.area() > 0 {
                self.invalidate(Layer::Coast, outline.grown(bake::COAST_MARGIN));
            }
        }
        if world.is_retouched_since(&before) {
            (self.stale, self.is_awaited) = (Some(Staleness::PRESSING), true);
        } else if world.is_reshaped_since(&before) {
            self.stale.get_or_insert_default().quiet = 0.0;
        }
        self.follow_farms(&before, world);
        self.follow_corners(&before, world);
        let is_same = |one: &Holding, other: &Holding| one.good == other.good && one.has_same_land(other);
        for holding in differing([before.holdings(), world.holdings()], is_same) {
            self.invalidate(Layer::Country, Rect::bounding(holding.cells()));
        }
    }

    /// Founding a hamlet on a lone corner shows it, though no tile changes.
    fn follow_corners(&mut self, before: &World, now: &World) {
        let [before, now] = [before, now].map(|world| BTreeSet::from_iter(world.hidden_corners()));
        for &corner in before.symmetric_difference(&now) {
            self.invalidate(Layer::Coast, Rect::around(corner, bake::COAST_MARGIN));
            self.stale.get_or_insert_default();
        }
    }

    fn follow_farms(&mut self, before: &World, now: &World) {
        let farms = |world: &World| world.settlements().iter().map(|place| (place.at, place.tier)).collect::<Vec<_>>();
        let (before, now) = (farms(before), farms(now));
        if before != now {
            for &(at, tier) in BTreeSet::from_iter(before).symmetric_difference(&BTreeSet::from_iter(now)) {
                self.invalidate(Layer::Coast, Rect::around(at, bake::FARM_RADII[tier as usize] as i32));
            }
        }
    }

    fn renew_survey(&mut self, seconds: f32) {
        let Some(stale) = &mut self.stale else { return };
        (stale.age, stale.quiet) = (stale.age + seconds, stale.quiet + seconds);
        let unit = self.survey.as_deref().map_or(1.0, Survey::unit);
        let is_free = self.surveying.is_none() && self.first_survey.is_none();
        if is_free && (stale.quiet > QUIET_SECONDS || stale.age > RESTLESS_SECONDS * unit) {
            self.stale = None;
            self.surveying = Some(Relief::of(&self.seen));
        }
    }

    fn invalidate(&mut self, layer: Layer, area: Rect) {
        if layer == Layer::Country && self.seen.ruleset() != Ruleset::Peoples {
            return;
        }
        let queue = if layer < Layer::Climate { &mut self.urgent } else { &mut self.leisurely };
        queue.extend(TileIndex::over(area.intersection(self.seen.bounds())).map(|tile| (tile, layer)));
    }

    /// Does the most pressing small piece of work, if there is any.
    fn work(&mut self) -> bool {
        if let Some((tile, layer)) = self.urgent.pop_first().or_else(|| self.leisurely.pop_first()) {
            self.bake(tile, layer);
        } else if let Some(first_survey) = &mut self.first_survey {
            match first_survey.take() {
                Ok(Finding::Survey(survey)) => self.adopt(survey),
                Ok(Finding::Tile(tile, layer, texels)) => self.fades.set((layer, tile), texels),
                Err(TryRecvError::Empty) => return false,
                Err(TryRecvError::Disconnected) => self.first_survey = None,
            }
        } else if let Some(task) = &mut self.surveying {
            if let Some(relief) = task.step() {
                self.surveying = None;
                self.show(Survey::new(relief, self.seen.bounds()));
            }
        } else {
            return false;
        }
        true
    }

    fn show(&mut self, survey: Survey) {
        let bounds = self.seen.bounds();
        for area in self.survey.as_ref().map_or(vec![bounds], |older| survey.changed_since(older)) {
            Layer::SURVEYED.into_iter().for_each(|layer| self.invalidate(layer, area));
        }
        self.adopt(Arc::new(survey));
    }

    fn adopt(&mut self, survey: Arc<Survey>) {
        for area in survey.waters_changed_since(self.survey.as_deref()) {
            self.invalidate(Layer::Coast, area.grown(bake::COAST_MARGIN));
        }
        self.survey = Some(survey);
    }

    fn bake(&mut self, tile: TileIndex, layer: Layer) {
        let area = tile.area(self.seen.bounds());
        let texels = match (layer, &self.survey) {
            (Layer::Soil, _) => bake::soil(&self.seen, area),
            (Layer::Coast, _) => bake::coast(&self.seen, self.relief(), area),
            (Layer::Country, _) => bake::country(&self.seen, area),
            (_, Some(survey)) => survey.bake(tile, layer),
            (_, None) => return,
        };
        self.fades.set((layer, tile), texels);
    }
}
