//! From a source to a map. The window and the command line both make theirs here.

use std::sync::Arc;

use terra_life::{Grid, Rule};
use terra_world::relief::{Basis, Landform, SEA_LEVEL};
use terra_world::{Cell, Climate, MAX_SIDE, MAX_YEARS, Past, SettlementId, World, generate};

use crate::connect::{Surface, connect};
use crate::distance::Shore;
use crate::field::{Extent, Field, extent, grid_from_fn};
use crate::key::Key;
use crate::map::Map;
use crate::picture::{LandMode, Picture, Tracing, misreading};
use crate::size::fitted;
use crate::source::Source;
use crate::task::{Progress, Task};
use crate::{Error, Names, Warning, Wind, settling};

/// The climate of a map that is given a wind and no latitudes.
const TEMPERATE: Climate = Climate::between(50, 35);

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
    /// A picture in the [`KEY_COLOURS`](crate::KEY_COLOURS), of the size of the map or of its source.
    pub key: Option<Picture>,
    /// The degrees north of the top and the bottom edge, which give the map a climate; see [`Source::usual_latitudes`].
    pub latitudes: Option<(f64, f64)>,
    /// Where the wind comes from. Left out, each latitude has the winds that it has on Earth.
    pub wind: Option<Wind>,
    /// How many ticks to let pass, for towns and ruins along the coast. They leave the land as it is.
    pub settle: u64,
    /// How to name rivers, ranges and the like, and the settlements that this recipe founds. Left out, only a history
    /// names its landmarks: as a save does, or else in mixed sets.
    pub names: Option<Names>,
    /// How many years of history to let pass, after any that a save has.
    pub years: u32,
    /// An earlier year of its history, to give the map as it was then.
    pub as_of: Option<u32>,
}

impl Recipe {
    /// The source with everything else as usual.
    pub fn new(source: Source) -> Self {
        let tracing = Tracing::default();
        let (key, latitudes, wind) = (None, None, None);
        Self {
            source,
            seed: None,
            tracing,
            size: None,
            rule: None,
            smooth: None,
            connect: None,
            key,
            latitudes,
            wind,
            settle: 0,
            names: None,
            years: 0,
            as_of: None,
        }
    }

    /// Makes the map.
    pub fn make(self) -> Task<Result<Map, Error>> {
        self.make_within(MAX_SIDE)
    }

    /// Makes the map for a preview: with no side over `longest`, if it is one that looks the same at any size.
    #[doc(hidden)]
    pub fn make_within(self, longest: u32) -> Task<Result<Map, Error>> {
        Task::new(|progress| async move {
            let (size, climate) = (self.checked_size()?, self.climate()?);
            self.check_years()?;
            let (width, height) = if climate.is_some() || self.needs_survey() { fitted(size, longest) } else { size };
            Ok(self.follow((width as i32, height as i32), climate, progress).await)
        })
    }

    fn checked_size(&self) -> Result<(u32, u32), Error> {
        let (width, height) = self.size.unwrap_or(self.source.usual_size());
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(Error::MapSize { width, height });
        }
        let source = match &self.source {
            Source::Picture(picture) => picture.size(),
            Source::Heights(heights) => heights.size(),
            _ => (width, height),
        };
        match self.key.as_ref().map(Picture::size) {
            Some(key) if key != source && key != (width, height) => Err(Error::KeySize { key, map: source }),
            _ => Ok((width, height)),
        }
    }

    fn check_years(&self) -> Result<(), Error> {
        let kept = self.saved().filter(|saved| saved.seed() == self.chosen_seed());
        let last = self.years.saturating_add(kept.and_then(World::past).map_or(0, Past::year));
        match self.as_of {
            _ if last > MAX_YEARS => Err(Error::TooManyYears(last)),
            Some(year) if year > last => Err(Error::YearNotReached { year, last }),
            _ => Ok(()),
        }
    }

    fn saved(&self) -> Option<&World> {
        if let Source::Save(world) = &self.source { Some(world) } else { None }
    }

    fn chosen_seed(&self) -> u64 {
        self.seed.or(self.saved().map(World::seed)).unwrap_or(0)
    }

    fn key_picture(&self) -> Option<&Picture> {
        match &self.source {
            Source::Picture(picture) if self.tracing.mode == LandMode::Key => self.key.as_ref().or(Some(picture)),
            _ => self.key.as_ref(),
        }
    }

    fn needs_survey(&self) -> bool {
        self.key_picture().is_some() || matches!(self.source, Source::Heights(_))
    }

    fn climate(&self) -> Result<Option<Climate>, Error> {
        let usual = self.source.usual_climate(self.chosen_seed());
        if (self.latitudes, self.wind) == (None, None) {
            return Ok(usual);
        }
        let mut climate = usual.unwrap_or(TEMPERATE);
        if let Some(latitudes) = self.latitudes.map(<[f64; 2]>::from) {
            latitudes
                .iter()
                .all(|degrees| (-90.0..=90.0).contains(degrees))
                .then_some(())
                .ok_or(Error::NotALatitude)?;
            climate.latitudes = latitudes.map(|degrees| (100.0 * degrees).round() as i16);
        }
        Ok(Some(Climate { wind: self.wind.or(climate.wind), ..climate }))
    }

    async fn follow(&self, size: Extent, climate: Option<Climate>, progress: Progress) -> Map {
        let seed = self.chosen_seed();
        let rule = self.rule.or(self.saved().map(World::terrain_rule)).unwrap_or(Rule::TERRAIN);
        let history_from = if self.settle > 0 || self.years > 0 || self.names.is_some() { 0.3 } else { 1.0 };
        let is_surveyed = climate.is_some() || self.needs_survey() || self.saved().is_some();
        let survey_from = history_from * if is_surveyed { 0.3 } else { 1.0 };
        let shaping = progress.part(0.0, survey_from);

        let RawLand { land: raw, samples, misread } = self.raw_land(size, seed, shaping.part(0.0, 0.5)).await;
        let (mut land, mut key) = (raw.clone(), None);
        if let Some(picture) = self.key_picture() {
            key.insert(Key::read(picture, size, shaping.part(0.5, 0.6)).await).bridge_rivers(&mut land);
        }
        land = smooth(land, rule, self.smooth.unwrap_or(self.source.usual_smoothing()), shaping.part(0.6, 0.8)).await;
        if let Some(surface) = self.connect {
            land = connect(land, surface, shaping.part(0.8, 1.0)).await;
        }

        let (mut map, surveying) =
            (Map { land, seed, rule, world: None, warnings: Vec::new() }, progress.part(survey_from, history_from));
        if let Some(saved) = self.saved() {
            map = settling::carry_over(saved, &raw, map, surveying.part(0.0, 0.5)).await.into();
        }
        map = self
            .give_relief(map, samples, climate, key, surveying.part(0.5 * f32::from(self.saved().is_some()), 1.0))
            .await;
        map.warnings.extend(misread.or_else(|| self.blank_picture(&map)));
        if history_from < 1.0 || self.as_of.is_some() {
            let warnings = std::mem::take(&mut map.warnings);
            map = Map { warnings, ..self.give_people(map.into_world(), progress.part(history_from, 1.0)).await.into() };
        }
        map.warnings.extend(self.empty_history(&map));
        map
    }

    async fn give_people(&self, mut world: World, progress: Progress) -> World {
        let settled_from = if self.years > 0 { 0.3 } else { 0.9 } * f32::from(self.settle > 0);
        let older = places_of(&world);
        // Ticks found nothing in a world that has a history.
        if self.settle > 0 && world.past().is_none() {
            world = settling::settle(world, self.settle, progress.part(0.0, settled_from)).await;
        }
        if let Some(names) = &self.names {
            world.name_places(names.clone(), progress.part(settled_from, settled_from + 0.1)).await;
            let new = places_of(&world).into_iter().filter(|place| !older.contains(place));
            new.for_each(|(_, at)| world.name_afresh(at));
        }
        if self.years > 0 {
            world = world.after_years(self.years).within(progress.part(settled_from + 0.1, 1.0)).await;
        }
        self.as_of.map(|year| world.in_year(year)).unwrap_or(world)
    }

    /// Gives a map whatever its relief follows from beside its seed. Its soil and its rivers then need a survey.
    async fn give_relief(
        &self,
        map: Map,
        samples: Option<Field<u16>>,
        climate: Option<Climate>,
        key: Option<Key>,
        progress: Progress,
    ) -> Map {
        let before = map.world.as_ref().map_or_else(Basis::default, |world| world.basis().clone());
        let mut basis = before.clone();
        basis.samples = samples.map(Arc::new).or(basis.samples);
        basis.landform = match self.source {
            Source::Shape(shape) => Landform::Shaped(shape),
            Source::RealEarth => Landform::Earth,
            _ => self.saved().map_or(Landform::Seeded, |saved| saved.basis().landform),
        };
        climate
            .filter(|&climate| Some(climate) != before.climate)
            .into_iter()
            .for_each(|climate| basis.set_climate(climate));
        key.iter().for_each(|key| basis.plant(&key.biomes));
        if basis == before {
            return map;
        }
        let mut world = map.into_world();
        world.set_basis(basis);
        world.fit_soil_to_climate(progress.part(0.0, 0.95)).await;
        if let Some(key) = key {
            world.draw_rivers(&key.rivers, progress.part(0.95, 1.0)).await;
        }
        world.into()
    }

    fn blank_picture(&self, map: &Map) -> Option<Warning> {
        if !matches!(self.source, Source::Picture(_) | Source::Heights(_)) || !map.is_nearly_blank() {
            return None;
        }
        Some(if 2 * map.land.population() > map.area() { Warning::NearlyAllLand } else { Warning::NearlyAllSea })
    }

    fn empty_history(&self, map: &Map) -> Option<Warning> {
        let world = map.world.as_ref()?;
        let has_waited = self.as_of.is_none() && (self.settle > 0 || self.years > 0);
        if !has_waited || !places_of(world).is_empty() {
            return None;
        }
        if self.years > 0 {
            return Some(Warning::NoLandToLiveOn);
        }
        let land = map.land.population() - world.hidden_corners().len() as u64;
        Some(if land == 0 || land == map.area() { Warning::NoCoastToSettle } else { Warning::NobodySettled })
    }

    async fn raw_land(&self, size: Extent, seed: u64, progress: Progress) -> RawLand {
        let (width, height) = (size.0 as u32, size.1 as u32);
        let (mut samples, mut misread) = (None, None);
        let land = match &self.source {
            Source::Island => generate::island(width, height, seed),
            Source::Archipelago => generate::archipelago(width, height, seed),
            Source::Noise(chance) => generate::noise(width, height, (chance * 1e6).round() as u32, seed),
            Source::Shape(shape) => shape.land(size, seed, progress).await,
            Source::Heights(heights) => {
                let samples = samples.insert(heights.fitted(size, progress.part(0.0, 0.8)).await);
                grid_from_fn(size, progress.part(0.8, 1.0), |x, y| samples[(x, y)] > SEA_LEVEL).await
            }
            Source::Earth | Source::RealEarth => generate::earth(width, height),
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
            Source::Save(world) => stretched(world, size, progress).await,
        };
        RawLand { land, samples, misread }
    }
}

fn places_of(world: &World) -> Vec<(SettlementId, Cell)> {
    let ruins = world.ruins().iter().map(|ruin| (ruin.id, ruin.at));
    world.settlements().iter().map(|town| (town.id, town.at)).chain(ruins).collect()
}

/// A source's land at the map's size.
struct RawLand {
    land: Grid,
    /// Its heights, if it has any.
    samples: Option<Field<u16>>,
    /// What a picture seems to be, if it was misread.
    misread: Option<Warning>,
}

/// A world's land at another size. A larger one follows the coast as it is drawn, and so has no steps.
async fn stretched(world: &World, size: Extent, progress: Progress) -> Grid {
    let mut land = world.land();
    let from = extent(&land);
    if size.0 <= from.0 && size.1 <= from.1 {
        return generate::resample(&land, size.0 as u32, size.1 as u32);
    }
    world.hidden_corners().into_iter().for_each(|corner| land.set(corner.x, corner.y, false));
    let shore = Shore::new(&land, progress.part(0.0, 0.3)).await;
    let along = |cell: i32, from: i32, to: i32| (cell as f32 + 0.5) * from as f32 / to as f32;
    let is_land = |x, y| shore.between(along(x, from.0, size.0), along(y, from.1, size.1)) > 0.0;
    grid_from_fn(size, progress.part(0.3, 1.0), is_land).await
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
