//! The flags that say what files to write, and the writing of them.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ValueEnum, value_parser};
use terra_atlas::{CellSize, Format, GridShape, Map, Painting, Style};

use crate::cli::failure::{WrongCall, tell};
use crate::files;

const FILES: &str = "Files to write";
const LOOK: &str = "The look of a .png";

#[derive(clap::Args)]
pub struct Outputs {
    /// A .png, .cells, .terra, .tmx, .tmj, .svg or .geojson file; may be given more than once
    #[arg(short, long = "output", value_name = "OUT", help_heading = FILES)]
    outputs: Vec<PathBuf>,
    /// A .png with a pixel for each cell: land black, sea white
    #[arg(long, value_name = "F", help_heading = FILES)]
    mask: Vec<PathBuf>,
    /// 16-bit heights as .png or .r16, described in F.json
    #[arg(long, value_name = "F", help_heading = FILES)]
    heightmap: Vec<PathBuf>,
    /// Pixels a cell [default: 8, or less on a large map; on parchment, enough to print]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = LOOK)]
    scale: Option<u32>,
    /// Colour, or ink on parchment with a compass and a scale bar
    #[arg(long, default_value = "painted", help_heading = LOOK)]
    style: StyleName,
    /// Lay a grid over the map
    #[arg(long, value_name = "SHAPE", help_heading = LOOK)]
    grid: Option<GridName>,
    /// Cells across a square or hexagon [default: 6, or more on a large map]
    #[arg(long, value_name = "N", requires = "grid", value_parser = value_parser!(u32).range(1..), help_heading = LOOK)]
    grid_size: Option<u32>,
    /// The map's title
    #[arg(long, value_name = "TEXT", help_heading = LOOK)]
    title: Option<String>,
    /// How far it is across a cell, for the scale bar, such as '2 km' [default: 1 mile]
    #[arg(long, value_name = "DISTANCE", help_heading = LOOK)]
    cell_size: Option<CellSize>,
    /// Leave out the names, as for the players' copy
    #[arg(long, help_heading = LOOK)]
    no_names: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    Painted,
    Parchment,
}

#[derive(Clone, Copy, ValueEnum)]
enum GridName {
    Square,
    Hex,
}

/// Each file to write, with its format.
pub struct Plan(Vec<(PathBuf, Format)>);

impl Outputs {
    /// Checks the names before any work is done.
    pub fn plan(&self) -> Result<Plan> {
        let picture = Format::Png(self.painting());
        let maps = [picture, Format::Cells, Format::Save, Format::Tmx, Format::Tmj, Format::Svg, Format::GeoJson];
        let flags: [(&str, &[PathBuf], &[Format]); 3] = [
            ("-o", &self.outputs, &maps),
            ("--mask", &self.mask, &[Format::Mask]),
            ("--heightmap", &self.heightmap, &[Format::HeightPng, Format::HeightRaw]),
        ];
        let mut files = Vec::new();
        for (flag, paths, formats) in flags {
            for path in paths {
                files.push((path.clone(), format_of(path, flag, formats)?));
            }
        }
        refuse_clashes(&files)?;
        if self.painting() != Painting::default() && !files.iter().any(|(_, format)| matches!(format, Format::Png(_))) {
            tell("warning: the flags for the look of a map do nothing here; add -o NAME.png");
        }
        Ok(Plan(files))
    }

    fn painting(&self) -> Painting {
        let mut painting = Painting::default();
        painting.style = match self.style {
            StyleName::Painted => Style::Painted,
            StyleName::Parchment => Style::Parchment,
        };
        painting.grid = self.grid.map(|grid| match grid {
            GridName::Square => GridShape::Square,
            GridName::Hex => GridShape::Hex,
        });
        (painting.scale, painting.grid_size, painting.unnamed) = (self.scale, self.grid_size, self.no_names);
        painting.title = self.title.clone().unwrap_or_default();
        painting.cell_size = self.cell_size.clone().unwrap_or_default();
        painting
    }
}

/// Only companions may share a name: a `.tmx` and a `.tmj` have the same tileset.
fn refuse_clashes(files: &[(PathBuf, Format)]) -> Result<()> {
    let companions = files.iter().filter_map(|(path, format)| companion(path, format));
    let mut taken = companions.map(path::absolute).collect::<Result<BTreeSet<_>, _>>()?;
    for (path, _) in files {
        if !taken.insert(path::absolute(path)?) {
            bail!(WrongCall(format!("two outputs would be written to {}; give each its own name", path.display())));
        }
    }
    Ok(())
}

fn format_of(path: &Path, flag: &str, formats: &[Format]) -> Result<Format, WrongCall> {
    let fits = |format: &&Format| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(format.extension()));
    formats.iter().find(fits).cloned().ok_or_else(|| {
        let ends: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
        WrongCall(format!(
            "cannot tell what to write to {}: a name after {flag} ends in {}",
            path.display(),
            ends.join(", ")
        ))
    })
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn companion(path: &Path, format: &Format) -> Option<PathBuf> {
    format.companion(&name(path)).map(|name| path.with_file_name(name))
}

impl Plan {
    pub fn write(self, map: Map) -> Result<()> {
        let wanted = self.0.iter().map(|(path, format)| (format.clone(), name(path))).collect();
        let exports = super::finish("Drawing the map", map.export(wanted))?;
        let mut files = Vec::new();
        for ((path, format), export) in self.0.into_iter().zip(exports) {
            let beside = companion(&path, &format).zip(export.companion);
            files.extend([(path, export.main)].into_iter().chain(beside));
        }
        write_together(&files)
    }
}

/// No file takes the place of an old one until all are written, so a map never gets out of step with its tileset.
fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let [(path, bytes), rest @ ..] = files else { return Ok(()) };
    let mut later_failure = None;
    let result = files::write_with(path, |out| {
        out.write_all(bytes)?;
        out.flush()?;
        later_failure = write_together(rest).err();
        anyhow::ensure!(later_failure.is_none());
        Ok(())
    });
    later_failure.map_or(result, Err)
}
