//! Where a level's land comes from.

use std::sync::Arc;

use terra_life::{Grid, Rule};

use super::rows::{Ground, Runs};
use crate::land::generate::{self, EARTH, USUAL_SIZE, USUAL_STEPS};
use crate::land::relief::{Basis, Zone};
use crate::land::{Map, fertilise};
use crate::model::{Cell, Cover, Rect};
use crate::support::field::Field;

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
    Rows(Arc<Field<Ground>>),
}

#[derive(Clone)]
pub(super) struct Land {
    pub source: Source,
    pub size: (u32, u32),
    pub smooth: u32,
    /// In place of the game's seed.
    pub seed: Option<u64>,
    /// The poorest and the richest that any soil is.
    pub soil: Option<(u8, u8)>,
    /// Cells whose soil is given, each with its fertility.
    pub soil_patches: Vec<(Runs, u8)>,
}

impl Default for Land {
    fn default() -> Self {
        Self {
            source: Source::Island,
            size: USUAL_SIZE,
            smooth: USUAL_STEPS,
            seed: None,
            soil: None,
            soil_patches: Vec::new(),
        }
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
            Source::Rows(rows) => {
                let is_land = |x, y| rows[(x, y)] != Ground::Sea;
                generate::resample(&Grid::from_fn(rows.width as u32, rows.height as u32, is_land), width, height)
            }
        };
        generate::smooth(rough, rule, self.smooth)
    }

    /// Lays the vines that its rows show on a map of it, and returns the basis that gives their other cover.
    pub fn cover(&self, map: &mut Map) -> Basis {
        let is_plain = |ground: &Ground| matches!(ground, Ground::Sea | Ground::Seeded);
        let rows = match &self.source {
            Source::Rows(rows) if !rows.values.iter().all(is_plain) => rows,
            _ => return Basis::default(),
        };
        let size = (map.bounds().width, map.bounds().height);
        let zones = Field::tabulated(size, |x, y| {
            let cell = Cell::new(x, y);
            if !map.is_land(cell) {
                return Zone::NONE;
            }
            // Smoothing or stretching may have made land where the rows have sea.
            let drawn = cell.resized(size, rows.extent());
            let mut near = [drawn].into_iter().chain(Rect::around(drawn, 1).cells()).map(|at| rows.near(at.x, at.y));
            let ground = near.find(|&ground| ground != Ground::Sea).unwrap_or(Ground::Seeded);
            if ground == Ground::Vines {
                map.edit(cell, |tile| tile.cover = Some(Cover::Vines));
            }
            ground.zone()
        });
        Basis { zones: Some(Arc::new(zones)), ..Basis::default() }
    }

    /// Says whether it has any soil of its own.
    pub fn lay_soil(&self, map: &mut Map) -> bool {
        if let Some(limits) = self.soil {
            map.bounds().cells().for_each(|cell| map.edit(cell, |tile| tile.limit_soil(limits)));
        }
        for (runs, fertility) in &self.soil_patches {
            fertilise(map, runs.cells(), *fertility);
        }
        self.soil.is_some() || !self.soil_patches.is_empty()
    }
}
