//! The flags that say what files to write, and the writing of them.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use terra_atlas::{CellSize, Format, GridShape, Map, Painting, Recipe, Source, Style};
use terra_world::MAX_SIDE;

use crate::cli::failure::{WrongCall, tell};
use crate::cli::{destination, values};
use crate::files::is_standard_stream;

const FILES: &str = "Files to write";
const LOOK: &str = "The look of a .png";

#[derive(clap::Args)]
pub struct Outputs {
    /// A .png, .cells, .terra, .tmx, .tmj, .svg or .geojson file; - is .cells on standard output; may be given more than once
    #[arg(short, long = "output", value_name = "OUT", help_heading = FILES)]
    outputs: Vec<PathBuf>,
    /// A .png with a pixel for each cell: land black, sea white
    #[arg(long, value_name = "F", help_heading = FILES)]
    mask: Vec<PathBuf>,
    /// 16-bit heights as .png or .r16, described in F.json
    #[arg(long, value_name = "F", help_heading = FILES)]
    heightmap: Vec<PathBuf>,
    /// Pixels a cell [default: 8, or less on a large map; on parchment, enough to print]
    #[arg(long, value_name = "N", value_parser = values::count(1..=u32::MAX), help_heading = LOOK)]
    scale: Option<u32>,
    /// Colour, or ink on parchment with a compass and a scale bar
    #[arg(long, default_value = "painted", help_heading = LOOK)]
    style: StyleName,
    /// Lay a grid over the map
    #[arg(long, value_name = "SHAPE", help_heading = LOOK)]
    grid: Option<GridName>,
    /// Cells across a square or hexagon [default: 6, or more on a large map]
    #[arg(long, value_name = "N", requires = "grid", value_parser = values::count(1..=u32::MAX), help_heading = LOOK)]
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
    /// Checks the names and the places before any work is done.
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
        check_places(&files)?;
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

fn check_places(files: &[(PathBuf, Format)]) -> Result<()> {
    let mut companions: Vec<PathBuf> = Vec::new();
    for path in files.iter().filter_map(|(path, format)| companion(path, format)) {
        // A `.tmx` and a `.tmj` may share their tileset.
        if !companions.iter().any(|earlier| destination::is_same(earlier, &path)) {
            companions.push(path);
        }
    }
    let paths = files.iter().map(|(path, _)| path).chain(&companions);
    destination::check(&paths.map(PathBuf::as_path).collect::<Vec<_>>())
}

fn format_of(path: &Path, flag: &str, formats: &[Format]) -> Result<Format, WrongCall> {
    if is_standard_stream(path) {
        let format = formats.iter().find(|format| matches!(format, Format::Cells | Format::Mask));
        return format.cloned().ok_or_else(|| WrongCall(format!("{flag} writes two files, so it needs a name, not -")));
    }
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
    let name = name(path);
    let companion = format.companion(&name)?;
    // A name that only gains an extension keeps any bytes that are not UTF-8.
    Some(match companion.strip_prefix(&format!("{name}.")) {
        Some(extension) => path.with_added_extension(extension),
        None => path.with_file_name(companion),
    })
}

/// Whether a file of this format is a later version of the source, and so may replace it.
fn updates(format: &Format, source: &Source) -> bool {
    matches!(
        (format, source),
        (Format::Save, Source::Save(_)) | (Format::Cells, Source::Grid(_)) | (Format::Mask, Source::Picture(_))
    )
}

impl Plan {
    /// Makes the checks that need the source, which are still before the work.
    pub fn check_against(&self, recipe: &Recipe, input: Option<&Path>, key: Option<&Path>) -> Result<()> {
        let size = recipe.size.unwrap_or(recipe.source.usual_size());
        for (path, format) in &self.0 {
            if let Some(key) = key {
                destination::protect(key, &[path])?;
            }
            if let Some(input) = input {
                let companion = companion(path, format);
                let mut written = Vec::from_iter(companion.as_deref());
                if !updates(format, &recipe.source) {
                    written.push(path);
                }
                destination::protect(input, &written)?;
            }
            // The recipe refuses a larger map, with the limit that matters.
            if let Format::Png(painting) = format
                && size.0.max(size.1) <= MAX_SIDE
            {
                painting.scale_for(size)?;
            }
        }
        Ok(())
    }

    pub fn for_result(&self) -> Box<dyn Write> {
        destination::for_result(&self.0.iter().map(|(path, _)| path.as_path()).collect::<Vec<_>>())
    }

    pub fn write(self, map: Map) -> Result<()> {
        let wanted = self.0.iter().map(|(path, format)| (format.clone(), name(path))).collect();
        let exports = super::finish("Drawing the map", map.export(wanted))??;
        let mut files = Vec::new();
        for ((path, format), export) in self.0.into_iter().zip(exports) {
            let beside = companion(&path, &format).zip(export.companion);
            files.extend([(path, export.main)].into_iter().chain(beside));
        }
        // Standard output comes after the files, which a closed pipe must not cost.
        let (streams, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|(path, _)| is_standard_stream(path));
        write_together(&files)?;
        write_together(&streams)
    }
}

/// No file takes the place of an old one until all are written, so a map never gets out of step with its tileset.
fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let [(path, bytes), rest @ ..] = files else { return Ok(()) };
    let mut later_failure = None;
    let result = destination::write(path, |out| {
        out.write_all(bytes)?;
        out.flush()?;
        later_failure = write_together(rest).err();
        anyhow::ensure!(later_failure.is_none());
        Ok(())
    });
    later_failure.map_or(result, Err)
}
