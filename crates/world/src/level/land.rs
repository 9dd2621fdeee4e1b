//! Where a level's land comes from.

use terra_life::{Grid, Rule};

use crate::land::generate::{self, EARTH, USUAL_SIZE, USUAL_STEPS};
use crate::model::Rect;

#[derive(Clone)]
pub(super) enum Source {
    Island,
    Archipelago,
    CraterLake,
    Noise {
        percent: u32,
    },
    /// These pixels of the built-in Earth.
    Earth(Rect),
    Sea,
    Rows(Grid),
}

#[derive(Clone)]
pub(super) struct Land {
    pub source: Source,
    pub size: (u32, u32),
    pub smooth: u32,
    /// In place of the game's seed.
    pub seed: Option<u64>,
}

impl Default for Land {
    fn default() -> Self {
        Self { source: Source::Island, size: USUAL_SIZE, smooth: USUAL_STEPS, seed: None }
    }
}

impl Land {
    pub fn make(&self, seed: u64, rule: Rule) -> Grid {
        let (width, height) = self.size;
        let seed = self.seed.unwrap_or(seed);
        let rough = match &self.source {
            Source::Island => generate::island(width, height, seed),
            Source::Archipelago => generate::archipelago(width, height, seed),
            Source::CraterLake => generate::crater_lake(width, height, seed),
            Source::Noise { percent } => generate::noise(width, height, percent * 10_000, seed),
            Source::Earth(part) => {
                let pixel = |x, y| EARTH.get(part.x + x, part.y + y);
                generate::resample(&Grid::from_fn(part.width as u32, part.height as u32, pixel), width, height)
            }
            Source::Sea => Grid::new(width, height),
            Source::Rows(rows) => generate::resample(rows, width, height),
        };
        generate::smooth(rough, rule, self.smooth)
    }
}
