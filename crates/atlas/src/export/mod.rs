//! Map files, made in memory for the caller to write.

mod contour;
mod geojson;
mod raster;
mod svg;
mod tile_art;
mod tiled;
mod tileset;

use std::borrow::Cow;

use crate::Error;
use crate::chart::Chart;
use crate::map::Map;
use crate::paint::{self, Painting};
use crate::task::{Progress, Task};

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

    /// Its rough cost in time, to share out the progress bar.
    fn effort(&self, map: &Map) -> Result<f32, Error> {
        Ok(match self {
            Self::Png(painting) => painting.scale_for((map.land().width(), map.land().height()))?.pow(2) as f32,
            _ => 0.2,
        })
    }

    fn needs_chart(&self) -> bool {
        !matches!(self, Self::Cells | Self::Save | Self::Mask)
    }
}

/// The contents of an exported file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The file that was asked for.
    pub main: Vec<u8>,
    /// The one that goes beside it, under the name that [`Format::companion`] gives.
    pub companion: Option<Vec<u8>>,
}

impl Map {
    /// Makes a file for each format. With each goes the name that it will have, without its folder.
    pub fn export(self, files: Vec<(Format, String)>) -> Task<Result<Vec<Export>, Error>> {
        Task::new(|progress| export_all(self, files, progress))
    }
}

async fn export_all(mut map: Map, files: Vec<(Format, String)>, progress: Progress) -> Result<Vec<Export>, Error> {
    const CHART_EFFORT: f32 = 1.0;
    let efforts = files.iter().map(|(format, _)| format.effort(&map)).collect::<Result<Vec<_>, _>>()?;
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
        exports.push(export(&mut map, chart.as_ref(), format, name, progress).await?);
        spent += effort;
    }
    Ok(exports)
}

async fn export(
    map: &mut Map,
    chart: Option<&Chart>,
    format: &Format,
    name: &str,
    progress: Progress,
) -> Result<Export, Error> {
    let chart = || chart.expect("the chart is made for every format that needs it");
    let size = (map.land().width(), map.land().height());
    let main = match format {
        Format::Png(painting) => paint::picture(chart(), painting, painting.scale_for(size)?, progress).await,
        Format::Cells => terra_life::format::write_grid(map.land()).into_bytes(),
        Format::Save => map.world().to_save(),
        Format::Tmx => tiled::tmx(chart(), name, progress).await.into_bytes(),
        Format::Tmj => tiled::tmj(chart(), name, progress).await.into_bytes(),
        Format::Svg => svg::drawing(chart(), progress).await.into_bytes(),
        Format::GeoJson => geojson::features(chart(), progress).await.into_bytes(),
        Format::Mask => raster::mask(map.land(), progress).await,
        Format::HeightPng => raster::height_png(chart(), progress).await,
        Format::HeightRaw => raster::height_raw(chart(), progress).await,
    };
    let companion = match format {
        Format::Tmx | Format::Tmj => Some(tileset::picture()),
        Format::HeightPng | Format::HeightRaw => Some(raster::height_description(chart()).into_bytes()),
        _ => None,
    };
    Ok(Export { main, companion })
}

/// Text for an XML element or attribute.
fn xml(text: &str) -> Cow<'_, str> {
    quick_xml::escape::escape(text)
}
