//! The flags that say how a map is shown.

use clap::ValueEnum;
use terra_atlas::{CellSize, Format, GridShape, Painting, Paper, PaperSize, Style, Theme};

use crate::cli::values;

const LOOK: &str = "The look of the map";
const PRINT: &str = "Paper";

#[derive(clap::Args)]
pub struct Look {
    /// Pixels a cell [default: 8, or less on a large map; on parchment or in a cave, enough to print]
    #[arg(long, value_name = "N", value_parser = values::count(1..=u32::MAX), help_heading = LOOK)]
    scale: Option<u32>,
    /// Colour, or ink on parchment with a compass and a scale bar
    #[arg(long, default_value = "painted", help_heading = LOOK)]
    style: StyleName,
    /// Land and sea, or a cave in which the land is rock and the sea is floor
    #[arg(long, default_value = "land", help_heading = LOOK)]
    theme: ThemeName,
    /// Lay a grid over the map; hex has a point at the top, and hex-flat a side
    #[arg(long, value_name = "SHAPE", help_heading = LOOK)]
    grid: Option<GridName>,
    /// Cells across a square or hexagon [default: 6, or more on a large map; 2 in a cave]
    #[arg(long, value_name = "N", requires = "grid", value_parser = values::count(1..=u32::MAX), help_heading = LOOK)]
    grid_size: Option<u32>,
    /// Write its column and row in each square or hexagon
    #[arg(long, requires = "grid", help_heading = LOOK)]
    grid_numbers: bool,
    /// The map's title
    #[arg(long, value_name = "TEXT", help_heading = LOOK)]
    title: Option<String>,
    /// How far it is across a cell, for the scale bar and the gazetteer, such as '2 km' [default: 1 mile; 2.5 feet in a cave]
    #[arg(long, value_name = "DISTANCE", help_heading = LOOK)]
    cell_size: Option<CellSize>,
    /// Leave out the names, as for the players' copy
    #[arg(long, help_heading = LOOK)]
    no_names: bool,
    /// The pixels across a Tiled tile, from 4 to 512 [default: 16]
    #[arg(long, value_name = "N", value_parser = values::count(4..=512u32), help_heading = LOOK)]
    tile_size: Option<u32>,
    /// Fit a .png or a .pdf to A0 to A6, letter, legal, tabloid, or a size such as 600x900mm [default: A4 for a .pdf]
    #[arg(long, value_name = "SIZE", conflicts_with = "scale", help_heading = PRINT)]
    paper: Option<PaperSize>,
    /// Dots an inch, from 30 to 1200 [default: 300]
    #[arg(long, value_name = "N", conflicts_with = "scale", value_parser = values::count(30..=1200u32), help_heading = PRINT)]
    dpi: Option<u32>,
    /// The blank edge of the paper, in millimetres [default: 10]
    #[arg(long, value_name = "MM", conflicts_with = "scale", value_parser = millimetres, allow_hyphen_values = true, help_heading = PRINT)]
    margin: Option<f32>,
    /// Spread a .pdf over this many sheets across and down, which overlap by 10 mm
    #[arg(long, value_name = "WxH", conflicts_with = "scale", value_parser = values::size, help_heading = PRINT)]
    sheets: Option<(u32, u32)>,
    /// Put the gazetteer after the map in a .pdf
    #[arg(long, help_heading = PRINT)]
    gazetteer: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum StyleName {
    Painted,
    Parchment,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ThemeName {
    Land,
    Cave,
}

#[derive(Clone, Copy, ValueEnum)]
enum GridName {
    Square,
    Hex,
    HexFlat,
}

fn millimetres(text: &str) -> Result<f32, &'static str> {
    let number = text.trim().trim_end_matches("mm").trim().parse().ok();
    number.filter(|length| (0.0..=2_500.0).contains(length)).ok_or("write the millimetres, 0 or more, as in 10 or 12.5")
}

impl Look {
    pub fn painting(&self) -> Painting {
        let mut painting = Painting::default();
        painting.style = if self.style == StyleName::Parchment { Style::Parchment } else { Style::Painted };
        painting.theme = if self.theme == ThemeName::Cave { Theme::Cave } else { Theme::Land };
        painting.grid = self.grid.map(|grid| match grid {
            GridName::Square => GridShape::Square,
            GridName::Hex => GridShape::Hex,
            GridName::HexFlat => GridShape::FlatHex,
        });
        (painting.scale, painting.grid_size, painting.unnamed) = (self.scale, self.grid_size, self.no_names);
        (painting.grid_numbers, painting.tile_size, painting.gazetteer) =
            (self.grid_numbers, self.tile_size, self.gazetteer);
        painting.title = self.title.clone().unwrap_or_default();
        painting.cell_size = self.cell_size.clone().unwrap_or(painting.theme.usual_cell_size());
        painting.paper = (self.has_paper() || self.sheets.is_some()).then(|| self.paper());
        painting
    }

    fn has_paper(&self) -> bool {
        self.paper.is_some() || self.dpi.is_some() || self.margin.is_some()
    }

    fn paper(&self) -> Paper {
        let mut paper = Paper::default();
        paper.size = self.paper.unwrap_or(paper.size);
        (paper.dpi, paper.margin) = (self.dpi.unwrap_or(paper.dpi), self.margin.unwrap_or(paper.margin));
        paper.sheets = self.sheets.unwrap_or(paper.sheets);
        paper
    }

    /// The first flag that was given and changes none of these formats, with the end of a file's name that it would.
    pub fn idle_flag(&self, formats: &[&Format]) -> Option<(&'static str, &'static str)> {
        let pictures = ["png", "pdf", "dd2vtt"];
        let measured = ["png", "pdf", "dd2vtt", "md", "csv", "json"];
        let flags: [(&str, bool, &[&str]); 12] = [
            ("--scale", self.scale.is_some(), &["png", "dd2vtt"]),
            ("--style", self.style != StyleName::Painted, &pictures),
            ("--theme", self.theme != ThemeName::Land, &["tmx", "tmj", "png", "pdf", "dd2vtt"]),
            ("--grid", self.grid.is_some(), &measured),
            ("--grid-numbers", self.grid_numbers, &pictures),
            ("--title", self.title.is_some(), &["png", "pdf", "dd2vtt", "svg", "md", "json"]),
            ("--cell-size", self.cell_size.is_some(), &measured),
            ("--no-names", self.no_names, &pictures),
            ("--tile-size", self.tile_size.is_some(), &["tmx", "tmj"]),
            ("--paper, --dpi or --margin", self.has_paper(), &["pdf", "png"]),
            ("--sheets", self.sheets.is_some(), &["pdf"]),
            ("--gazetteer", self.gazetteer, &["pdf"]),
        ];
        let shown = || formats.iter().filter(|format| !matches!(format, Format::Mask | Format::HeightPng));
        let is_idle = |ends: &[&str]| !shown().any(|format| ends.contains(&format.extension()));
        flags.into_iter().find(|(_, is_given, ends)| *is_given && is_idle(ends)).map(|(flag, _, ends)| (flag, ends[0]))
    }
}
