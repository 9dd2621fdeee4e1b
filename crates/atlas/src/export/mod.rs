//! Map files, made in memory for the caller to write.

mod contour;
mod geojson;
mod json;
mod markdown;
mod raster;
mod svg;
mod table;
mod tile_art;
mod tiled;
mod tiled_objects;
mod tileset;
mod vtt;

use std::borrow::Cow;

pub use self::json::link_json;
use self::tileset::Tileset;
use crate::chart::Chart;
use crate::gazetteer::Gazetteer;
use crate::map::Map;
use crate::paint::{self, Page, Painting, Paper};
use crate::task::{Progress, Task};
use crate::{Error, fonts};

/// A kind of map file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// A picture, painted or on parchment.
    Png(Painting),
    /// Text with a character for each cell.
    Cells,
    /// A Sandbox save.
    Save,
    /// A Tiled map in XML, with its tileset's picture beside it.
    Tmx,
    /// A Tiled map in JSON, with its tileset's picture beside it.
    Tmj,
    /// Shapes for a drawing program.
    Svg,
    /// Shapes for a geographic information system.
    GeoJson,
    /// A PNG with a pixel for each cell: land black, sea white.
    Mask,
    /// A 16-bit grey PNG of heights, with a description beside it.
    HeightPng,
    /// Heights as little-endian 16-bit numbers, with a description beside them.
    HeightRaw,
    /// A picture for print, on one sheet or several, with the gazetteer if the painting asks for it.
    Pdf,
    /// The gazetteer in prose.
    Markdown,
    /// The gazetteer as a table.
    Csv,
    /// The whole map and its gazetteer, for a program.
    Json,
    /// A picture with its grid, and a cave's walls, for a virtual table.
    UniversalVtt,
}

impl Format {
    /// The usual end of its file's name, without the dot.
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Png(_) | Self::Mask | Self::HeightPng => "png",
            Self::Cells => "cells",
            Self::Save => "terra",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Svg => "svg",
            Self::GeoJson => "geojson",
            Self::HeightRaw => "r16",
            Self::Pdf => "pdf",
            Self::Markdown => "md",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::UniversalVtt => "dd2vtt",
        }
    }

    /// The name of the second file that goes beside one with this name, if this format has one.
    pub fn companion(&self, name: &str) -> Option<String> {
        match self {
            Self::Tmx | Self::Tmj => Some(tiled::tileset_name(name)),
            Self::HeightPng | Self::HeightRaw => Some(format!("{name}.json")),
            _ => None,
        }
    }

    /// Why it cannot be made of a map of this size, shown in this way, if that is known before any work.
    pub fn check(&self, look: &Painting, size: (u32, u32)) -> Result<(), Error> {
        self.effort(look, size).map(drop)
    }

    /// Its rough cost in time, to share out the progress bar.
    fn effort(&self, look: &Painting, size: (u32, u32)) -> Result<f32, Error> {
        const OF_A_SHEET: f32 = 60.0;
        Ok(match self {
            Self::Png(Painting { paper: Some(paper), .. }) => {
                Paper { sheets: (1, 1), ..*paper }.check().map(|()| OF_A_SHEET)?
            }
            Self::Png(painting) => painting.scale_for(size)?.pow(2) as f32,
            Self::Pdf => look.paper.unwrap_or_default().check().map(|()| OF_A_SHEET)?,
            Self::UniversalVtt => OF_A_SHEET,
            Self::Tmx | Self::Tmj => Tileset::new(look).map(|_| 0.2)?,
            _ => 0.2,
        })
    }

    fn needs_chart(&self) -> bool {
        !matches!(self, Self::Cells | Self::Save | Self::Mask)
    }
}

/// The contents of an exported file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The file that was asked for.
    pub main: Vec<u8>,
    /// The one that goes beside it, under the name that [`Format::companion`] gives.
    pub companion: Option<Vec<u8>>,
    /// The title and the names that it shows with boxes, since no font here has all their letters.
    pub unlettered: Vec<String>,
    /// In hundredths.
    grid_pixels: Option<u32>,
}

impl Export {
    /// In a picture with a grid, the pixels from the middle of one square or hexagon to the next.
    pub fn grid_pixels(&self) -> Option<f64> {
        self.grid_pixels.map(|hundredths| f64::from(hundredths) / 100.0)
    }
}

impl Map {
    /// Makes a file for each format. With each goes the name that it will have, without its folder.
    pub fn export(self, files: Vec<(Format, String)>) -> Task<Result<Vec<Export>, Error>> {
        self.export_as(Painting::default(), files)
    }

    /// The same with a choice of title, grid, paper and so on, for each format but a PNG, which holds its own.
    pub fn export_as(self, look: Painting, files: Vec<(Format, String)>) -> Task<Result<Vec<Export>, Error>> {
        Task::new(|progress| export_all(self, look, files, progress))
    }
}

async fn export_all(
    mut map: Map,
    look: Painting,
    files: Vec<(Format, String)>,
    progress: Progress,
) -> Result<Vec<Export>, Error> {
    const CHART_EFFORT: f32 = 1.0;
    let size = (map.land().width(), map.land().height());
    let efforts = files.iter().map(|(format, _)| format.effort(&look, size)).collect::<Result<Vec<_>, _>>()?;
    let needs_chart = files.iter().any(|(format, _)| format.needs_chart());
    let mut spent = if needs_chart { CHART_EFFORT } else { 0.0 };
    let total = spent + efforts.iter().sum::<f32>();
    let mut chart = None;
    if needs_chart {
        chart = Some(Chart::new(map.world().clone(), progress.part(0.0, spent / total)).await);
    }
    let mut exports = Vec::new();
    for ((format, name), effort) in files.iter().zip(efforts) {
        let progress = progress.part(spent / total, (spent + effort) / total);
        exports.push(export(&mut map, chart.as_ref(), (format, &look), name, progress).await?);
        spent += effort;
    }
    Ok(exports)
}

async fn export(
    map: &mut Map,
    chart: Option<&Chart>,
    (format, look): (&Format, &Painting),
    name: &str,
    progress: Progress,
) -> Result<Export, Error> {
    let chart = || chart.expect("the chart is made for every format that needs it");
    let gazetteer = || Gazetteer::new(&chart().world, &chart().relief, look);
    let (mut lettered, mut grid_pixels) = (None, None);
    let main = match format {
        Format::Png(painting) => {
            let page = Page::of(chart(), painting)?;
            (lettered, grid_pixels) = (Some(painting), page.grid_pixels(painting));
            paint::picture(&page, painting, progress).await
        }
        Format::Pdf => paint::document(chart(), lettered.insert(look), progress).await?,
        Format::UniversalVtt => {
            let (page, pixels) = Page::in_squares(chart(), look)?;
            (lettered, grid_pixels) = (Some(look), Some(pixels as f32));
            vtt::scene(chart(), (&page, pixels), look, progress).await.into_bytes()
        }
        Format::Cells => terra_life::format::write_grid(map.land()).into_bytes(),
        Format::Save => map.world().to_save(),
        Format::Tmx => tiled::tmx(chart(), Tileset::new(look)?, name, progress).await.into_bytes(),
        Format::Tmj => tiled::tmj(chart(), Tileset::new(look)?, name, progress).await.into_bytes(),
        Format::Svg => svg::drawing(chart(), look, progress).await.into_bytes(),
        Format::GeoJson => geojson::features(chart(), progress).await.into_bytes(),
        Format::Mask => raster::mask(map.land(), progress).await,
        Format::HeightPng => raster::height_png(chart(), progress).await,
        Format::HeightRaw => raster::height_raw(chart(), progress).await,
        Format::Markdown => markdown::document(&gazetteer()).into_bytes(),
        Format::Csv => table::rows(&gazetteer()),
        Format::Json => json::whole_map(chart(), &gazetteer(), progress).await.into_bytes(),
    };
    let companion = match format {
        Format::Tmx | Format::Tmj => Some(Tileset::new(look)?.picture()),
        Format::HeightPng | Format::HeightRaw => Some(raster::height_description(chart()).into_bytes()),
        _ => None,
    };
    let unlettered = lettered.map(|painting| unlettered(chart(), painting)).unwrap_or_default();
    Ok(Export { main, companion, unlettered, grid_pixels: grid_pixels.map(|pixels| (100.0 * pixels).round() as u32) })
}

fn unlettered(chart: &Chart, painting: &Painting) -> Vec<String> {
    let texts =
        [painting.title.trim()].into_iter().chain(chart.names().filter(|_| !painting.unnamed || painting.gazetteer));
    texts.filter(|text| !fonts::can_letter(text)).map(String::from).collect()
}

/// Text for an XML element or attribute.
fn xml(text: &str) -> Cow<'_, str> {
    quick_xml::escape::escape(text)
}
