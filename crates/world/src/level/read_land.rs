//! Reading a level's `[land]`.

use std::sync::Arc;

use terra_life::Rule;
use toml::Spanned;

use super::file::{LandFile, SourceName};
use super::land::{Land, Source};
use super::rows::Ground;
use super::text::{Reader, Result};
use crate::land::generate::{EARTH, USUAL_SIZE, USUAL_STEPS};
use crate::land::{MAX_SIDE, Terrain};
use crate::model::Rect;
use crate::support::field::Field;

const MAX_SMOOTHING: u32 = 1_000;

impl Reader {
    pub fn land(&self, land: &Spanned<LandFile>) -> Result<Land> {
        let file = land.get_ref();
        if let Some(density) = file.density.as_ref().filter(|_| file.source != Some(SourceName::Noise)) {
            return Err(self.blame(density, "density is for source = \"noise\""));
        }
        if let Some(part) = file.part.as_ref().filter(|_| file.source != Some(SourceName::Earth)) {
            return Err(self.blame(part, "part is for source = \"earth\""));
        }
        let source = match (file.source, &file.rows) {
            (Some(SourceName::Island), None) => Source::Island,
            (Some(SourceName::Archipelago), None) => Source::Archipelago,
            (Some(SourceName::CraterLake), None) => Source::CraterLake,
            (Some(SourceName::Noise), None) => {
                Source::Noise { percent: self.at_most(&file.density, "density", 100)?.unwrap_or(50) }
            }
            (Some(SourceName::Earth), None) => Source::Earth(self.part_of_earth(file)?),
            (Some(SourceName::Sea), None) => Source::Sea,
            (None, Some(rows)) => Source::Rows(Arc::new(self.rows(rows)?)),
            _ => return Err(self.blame(land, "the land needs either a source, such as \"island\", or rows")),
        };
        let (mut size, smooth) = match &source {
            Source::Rows(rows) => ((rows.width as u32, rows.height as u32), 0),
            _ => (USUAL_SIZE, USUAL_STEPS),
        };
        if let Some(sides) = &file.size {
            if !sides.get_ref().iter().all(|side| (1..=MAX_SIDE).contains(side)) {
                return Err(self.blame(sides, format!("each side must be from 1 to {MAX_SIDE} cells")));
            }
            size = (*sides.get_ref()).into();
        }
        let smooth = self.at_most(&file.smooth, "smooth", MAX_SMOOTHING)?.unwrap_or(smooth);
        let soil = file.soil.as_ref().map(|limits| self.soil(limits)).transpose()?;
        Ok(Land { source, size, smooth, seed: file.seed, soil, soil_patches: Vec::new() })
    }

    fn at_most(&self, number: &Option<Spanned<u32>>, key: &str, most: u32) -> Result<Option<u32>> {
        match number {
            Some(number) if *number.get_ref() > most => {
                Err(self.blame(number, format!("{key} must be from 0 to {most}")))
            }
            _ => Ok(number.as_ref().map(|number| *number.get_ref())),
        }
    }

    fn part_of_earth(&self, file: &LandFile) -> Result<Rect> {
        let (across, down) = (EARTH.width(), EARTH.height());
        let Some(part) = &file.part else { return Ok(Rect::new(0, 0, across as i32, down as i32)) };
        let [x, y, width, height] = *part.get_ref();
        if width == 0 || height == 0 || x.saturating_add(width) > across || y.saturating_add(height) > down {
            return Err(
                self.blame(part, format!("part is [x, y, width, height] inside Earth's {across}×{down} pixels"))
            );
        }
        Ok(Rect::new(x as i32, y as i32, width as i32, height as i32))
    }

    fn rows(&self, text: &Spanned<String>) -> Result<Field<Ground>> {
        let runs = self.runs(text, |letter| Ground::from_letter(letter).is_some(), Ground::LEGEND)?;
        let mut rows = Field::filled(runs.size, Ground::Sea);
        for (cell, letter) in runs.letters() {
            rows[(cell.x, cell.y)] = Ground::from_letter(letter).unwrap_or(Ground::Sea);
        }
        Ok(rows)
    }

    fn soil(&self, limits: &Spanned<[u8; 2]>) -> Result<(u8, u8)> {
        let cause = "soil is [poorest, richest], each from 0 to 255";
        limits.get_ref().is_sorted().then(|| (*limits.get_ref()).into()).ok_or_else(|| self.blame(limits, cause))
    }

    pub fn terrain(&self, file: &LandFile) -> Result<Terrain> {
        let rule = match &file.rule {
            Some(text) => text.get_ref().parse().map_err(|error| self.blame(text, error))?,
            None => Rule::TERRAIN,
        };
        Ok(Terrain { rule, erosion: file.erosion.unwrap_or(true), ..Terrain::default() })
    }
}
