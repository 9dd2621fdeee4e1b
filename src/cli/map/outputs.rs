//! The flags that say what files to write, and the writing of them.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use terra_atlas::{Export, Format, Map, Painting, Recipe, Source, Surface, Theme};
use terra_world::MAX_SIDE;

use super::look::Look;
use crate::cli::destination;
use crate::cli::failure::{WrongCall, tell};
use crate::files::is_standard_stream;

const FILES: &str = "Files to write";

#[derive(clap::Args)]
pub struct Outputs {
    /// A .png, .pdf, .svg or .dd2vtt picture, a .md or .csv gazetteer, or a .terra, .json, .geojson, .tmx, .tmj or .cells map; - is .cells on standard output; may be given more than once
    #[arg(short, long = "output", value_name = "OUT", help_heading = FILES)]
    outputs: Vec<PathBuf>,
    /// A .png with a pixel for each cell: land black, sea white
    #[arg(long, value_name = "F", help_heading = FILES)]
    mask: Vec<PathBuf>,
    /// 16-bit heights as .png, .r16 or .raw, described in F.json
    #[arg(long, value_name = "F", help_heading = FILES)]
    heightmap: Vec<PathBuf>,
    #[command(flatten)]
    look: Look,
}

/// Each file to write, with its format, and how they show the map.
pub struct Plan(Vec<(PathBuf, Format)>, Painting);

impl Outputs {
    /// Checks the names and the places before any work is done.
    pub fn plan(&self) -> Result<Plan> {
        use Format::*;
        let painting = self.look.painting();
        let maps = [Png(painting.clone()), Cells, Save, Tmx, Tmj, Svg, GeoJson, Pdf, Markdown, Csv, Json, UniversalVtt];
        let flags: [(&str, &[PathBuf], &[Format]); 3] = [
            ("-o", &self.outputs, &maps),
            ("--mask", &self.mask, &[Mask]),
            ("--heightmap", &self.heightmap, &[HeightPng, HeightRaw]),
        ];
        let mut files = Vec::new();
        for (flag, paths, formats) in flags {
            for path in paths {
                files.push((path.clone(), format_of(path, flag, formats)?));
            }
        }
        check_places(&files)?;
        if let Some((flag, end)) = self.look.idle_flag(&Vec::from_iter(files.iter().map(|(_, format)| format))) {
            tell(format_args!("warning: {flag} would do nothing here; add -o NAME.{end}"));
        }
        Ok(Plan(files, painting))
    }
}

/// The ends that a format's file can have. Unity lists only `.raw`, and tables differ over Universal VTT's.
fn extensions(format: &Format) -> Vec<&'static str> {
    let other = match format {
        Format::HeightRaw => Some("raw"),
        Format::UniversalVtt => Some("uvtt"),
        _ => None,
    };
    [format.extension()].into_iter().chain(other).collect()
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
    let given = path.extension().unwrap_or_default();
    let fits = |format: &&Format| extensions(format).iter().any(|end| given.eq_ignore_ascii_case(end));
    formats.iter().find(fits).cloned().ok_or_else(|| {
        let ends: Vec<_> = formats.iter().flat_map(extensions).map(|end| format!(".{end}")).collect();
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
    pub fn check_against(&self, recipe: &Recipe, input: Option<&Path>, others: &[&Path]) -> Result<()> {
        let size = recipe.size.unwrap_or(recipe.source.usual_size());
        for (path, format) in &self.0 {
            let companion = companion(path, format);
            let mut written = Vec::from_iter(companion.as_deref());
            written.push(path);
            others.iter().try_for_each(|other| destination::protect(other, &written))?;
            if updates(format, &recipe.source) {
                written.pop();
            }
            input.into_iter().try_for_each(|input| destination::protect(input, &written))?;
            // The recipe refuses a larger map, with the limit that matters.
            if size.0.max(size.1) <= MAX_SIDE {
                format.check(&self.1, size)?;
            }
        }
        if self.1.theme == Theme::Cave && recipe.connect == Some(Surface::Land) {
            tell("warning: a cave's floor is the map's sea, so --connect land joins its rock; try --connect sea");
        }
        Ok(())
    }

    pub fn for_result(&self) -> Box<dyn Write> {
        destination::for_result(&self.0.iter().map(|(path, _)| path.as_path()).collect::<Vec<_>>())
    }

    /// Returns the pixels across a square or hexagon of the first picture that has a grid.
    pub fn write(self, map: Map) -> Result<Option<f64>> {
        let wanted = self.0.iter().map(|(path, format)| (format.clone(), name(path))).collect();
        let exports = crate::cli::progress::finish(map.export_as(self.1, wanted), "drawing the map")??;
        let grid_pixels = exports.iter().find_map(Export::grid_pixels);
        if let Some(export) = exports.iter().find(|export| !export.unlettered.is_empty()) {
            tell(format_args!("warning: {}", crate::words::unlettered(&export.unlettered)));
        }
        let mut files = Vec::new();
        for ((path, format), export) in self.0.into_iter().zip(exports) {
            let beside = companion(&path, &format).zip(export.companion);
            files.extend([(path, export.main)].into_iter().chain(beside));
        }
        // Standard output comes after the files, which a closed pipe must not cost.
        let (streams, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|(path, _)| is_standard_stream(path));
        write_together(&files)?;
        write_together(&streams)?;
        Ok(grid_pixels)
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
