//! From a source to a map. The window and the command line both make theirs here.

use terra_life::{Grid, Rule, format};
use terra_world::generate::{self, EARTH_SIZE, USUAL_SIZE, USUAL_STEPS};
use terra_world::{MAX_SIDE, World};

use crate::connect::{Surface, connect};
use crate::history;
use crate::map::Map;
use crate::picture::{LandMode, Picture, Tracing, is_picture, misreading};
use crate::size::{PICTURE_MAP_SIDE, fitted};
use crate::task::{Progress, Task};
use crate::{Error, Warning};

/// Where a map's land comes from.
#[derive(Clone)]
#[non_exhaustive]
pub enum Source {
    /// One island.
    Island,
    /// Several islands.
    Archipelago,
    /// Random cells, each land with this chance from 0 to 1. Smoothed, 0.4 gives islands and 0.55 caves.
    Noise(f64),
    /// The built-in Earth.
    Earth,
    /// No land at all.
    Sea,
    /// The land in a picture.
    Picture(Picture),
    /// Land given cell by cell.
    Grid(Grid),
    /// A saved world, with its settlements and labels.
    Save(Box<World>),
}

impl Source {
    /// Reads a picture, a `.terra` save or a `.cells` grid, known by its content.
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() {
            Err(Error::EmptyFile)
        } else if World::is_save(bytes) {
            Ok(Self::Save(Box::new(World::from_save(bytes)?)))
        } else if is_picture(bytes) {
            Picture::decode(bytes).map(Self::Picture)
        } else if format::looks_like_grid(bytes) {
            Ok(Self::Grid(format::read_grid(bytes, MAX_SIDE)?))
        } else {
            Err(Error::UnknownFile)
        }
    }

    /// The map's width and height when none is asked for.
    pub fn usual_size(&self) -> (u32, u32) {
        match self {
            Self::Island | Self::Archipelago | Self::Noise(_) | Self::Sea => USUAL_SIZE,
            Self::Earth => EARTH_SIZE,
            Self::Picture(picture) => fitted(picture.size(), PICTURE_MAP_SIDE),
            Self::Grid(grid) => (grid.width(), grid.height()),
            Self::Save(world) => (world.bounds().width as u32, world.bounds().height as u32),
        }
    }

    /// The terrain steps that it gets when no number is asked for: none for a coast that someone drew.
    pub fn usual_smoothing(&self) -> u32 {
        if matches!(self, Self::Island | Self::Archipelago | Self::Noise(_)) { USUAL_STEPS } else { 0 }
    }
}

/// How to make a map. Its steps are taken in the order of these fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct Recipe {
    /// Where the land comes from.
    pub source: Source,
    /// The seed of everything random. Left out, it is a save's own, or else 0.
    pub seed: Option<u64>,
    /// How to find the land, if the source is a picture.
    pub tracing: Tracing,
    /// Width and height in cells; see [`Source::usual_size`].
    pub size: Option<(u32, u32)>,
    /// The terrain rule, in place of the usual one or a save's.
    pub rule: Option<Rule>,
    /// How many terrain steps to take; see [`Source::usual_smoothing`].
    pub smooth: Option<u32>,
    /// What to join into one region.
    pub connect: Option<Surface>,
    /// How many ticks of history to let pass, for towns and ruins. They leave the coast as it is.
    pub settle: u64,
}

impl Recipe {
    /// The source with everything else as usual.
    pub fn new(source: Source) -> Self {
        let tracing = Tracing::default();
        Self { source, seed: None, tracing, size: None, rule: None, smooth: None, connect: None, settle: 0 }
    }

    /// Makes the map.
    pub fn make(self) -> Task<Result<Map, Error>> {
        Task::new(|progress| self.follow(progress))
    }

    async fn follow(self, progress: Progress) -> Result<Map, Error> {
        let (width, height) = self.size.unwrap_or(self.source.usual_size());
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(Error::MapSize { width, height });
        }
        let saved = if let Source::Save(world) = &self.source { Some(world) } else { None };
        let seed = self.seed.or(saved.map(|world| world.seed())).unwrap_or(0);
        let rule = self.rule.or(saved.map(|world| world.terrain_rule())).unwrap_or(Rule::TERRAIN);
        let land_share = if self.settle > 0 { 0.2 } else { 1.0 };
        let shaping = progress.part(0.0, land_share);
        let (land, misread) = self.raw_land(width, height, seed, shaping.part(0.0, 0.6)).await;
        let steps = self.smooth.unwrap_or(self.source.usual_smoothing());
        let mut land = smooth(land, rule, steps, shaping.part(0.6, 0.8)).await;
        if let Some(surface) = self.connect {
            land = connect(land, surface, shaping.part(0.8, 1.0)).await;
        }
        let mut map = Map { land, seed, rule, world: None, warnings: Vec::new() };
        if let Some(saved) = saved {
            map = history::carry_over(saved, map, shaping.part(1.0, 1.0)).await.into();
        }
        if self.settle > 0 {
            map = history::settle(map.into_world(), self.settle, progress.part(land_share, 1.0)).await.into();
        }
        map.warnings.extend(misread.or_else(|| self.blank_picture(&map)));
        map.warnings.extend(self.empty_history(&map));
        Ok(map)
    }

    fn blank_picture(&self, map: &Map) -> Option<Warning> {
        if !matches!(self.source, Source::Picture(_)) || !map.is_nearly_blank() {
            return None;
        }
        Some(if 2 * map.land.population() > map.area() { Warning::NearlyAllLand } else { Warning::NearlyAllSea })
    }

    fn empty_history(&self, map: &Map) -> Option<Warning> {
        let world = map.world.as_ref()?;
        if self.settle == 0 || !world.settlements().is_empty() || !world.ruins().is_empty() {
            return None;
        }
        let land = map.land.population() - world.hidden_corners().len() as u64;
        Some(if land == 0 || land == map.area() { Warning::NoCoastToSettle } else { Warning::NobodySettled })
    }

    /// The source's land at the map's size, and what a picture seems to be if it was misread.
    async fn raw_land(&self, width: u32, height: u32, seed: u64, progress: Progress) -> (Grid, Option<Warning>) {
        let mut misread = None;
        let land = match &self.source {
            Source::Island => generate::island(width, height, seed),
            Source::Archipelago => generate::archipelago(width, height, seed),
            Source::Noise(chance) => generate::noise(width, height, (chance * 1e6).round() as u32, seed),
            Source::Earth => generate::earth(width, height),
            Source::Sea => Grid::new(width, height),
            Source::Picture(picture) => {
                let traced = picture.land(self.tracing, (width, height), progress).await;
                // Any other mode was chosen by someone who looked at the picture.
                if self.tracing.mode == LandMode::Dark {
                    misread = misreading(picture, &traced);
                }
                generate::resample(&traced, width, height)
            }
            Source::Grid(grid) => generate::resample(grid, width, height),
            Source::Save(world) => generate::resample(&world.land(), width, height),
        };
        (land, misread)
    }
}

/// [`generate::smooth`] in rounds. Once a round changes nothing, no later one will.
async fn smooth(mut land: Grid, rule: Rule, steps: u32, progress: Progress) -> Grid {
    const ROUND: u32 = 8;
    for round in 0..steps / ROUND {
        let next = generate::smooth(land.clone(), rule, ROUND);
        if std::mem::replace(&mut land, next) == land {
            break;
        }
        progress.at(round as i32, (steps / ROUND) as i32).await;
    }
    generate::smooth(land, rule, steps % ROUND)
}
