//! The flags that say what map to make.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use terra_atlas::{
    Error, Heights, LandMode, Map, NameSet, Names, Picture, Recipe, Rgb, Shape, Source, Surface, Warning, Wind,
    is_picture,
};
use terra_life::Rule;
use terra_world::MAX_YEARS;

use crate::cli::failure::{WrongCall, tell};
use crate::cli::{destination, values};
use crate::files;

const USUAL_DENSITY: f64 = 0.5;
/// Two days of the world's time.
const MOST_TICKS: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Making {
    /// island, archipelago, noise, earth, continent, world, coast, fjords, inland-sea, atoll, isles, or a file: a picture,
    /// heights, a .terra save or a .cells grid (- is standard input) [default: island, or the key]
    source: Option<PathBuf>,
    /// The seed of the land, its relief and its names [default: 0, or a save's own]
    #[arg(long, value_name = "N", value_parser = values::any_count)]
    seed: Option<u64>,
    /// Cells across and down, up to 4096x4096 [default: 192x108; shapes 512x288; Earth 720x360; a picture's own, up to 1024]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u32, u32)>,
    /// For noise: each cell's chance of land; 0.4 gives islands and 0.55 caves [default: 0.5]
    #[arg(long, value_name = "D", value_parser = values::share)]
    density: Option<f64>,
    /// Steps of the terrain rule [default: 4 for what is generated, 0 for shapes, Earth and files]
    #[arg(long, value_name = "N", value_parser = values::count(0..=u32::MAX))]
    smooth: Option<u32>,
    /// The terrain rule, in any spelling or by a world's name [default: B5678/S45678]
    #[arg(long, value_name = "R")]
    rule: Option<Rule>,
    /// Leave one connected region of this kind, by cutting passages and filling tiny pockets
    #[arg(long, value_name = "KIND")]
    connect: Option<Connect>,
    /// Let N years pass, up to 5000: towns, roads, peoples, disasters and ruins; 500 fills a continent
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::count(0..=MAX_YEARS), help_heading = HISTORY)]
    years: u32,
    /// Show the map as it was in an earlier year of its history
    #[arg(long, value_name = "YEAR", value_parser = values::count(0..=MAX_YEARS), help_heading = HISTORY)]
    as_of: Option<u32>,
    /// How places are named: mixed, greek, norse, english, celtic, latin, slavic, finnish, arabic, japanese, polynesian,
    /// elvish, dwarvish, or a file with a name on each line [default: mixed]
    #[arg(long, value_name = "SET|FILE", help_heading = HISTORY)]
    names: Option<PathBuf>,
    /// Let N ticks pass, for towns and ruins on the coast and no change to the land; 30000 is enough for cities
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::count(0..=MOST_TICKS), help_heading = HISTORY)]
    settle: u64,
    /// What is land: dark, light (white on black), auto (scans and photographs), heights, key or a colour, '#rrggbb' [default: dark]
    #[arg(long, value_name = "MODE", value_parser = land_mode, help_heading = PICTURES)]
    land: Option<Reading>,
    /// The colour of the sea; with a colour for --land too, each pixel goes to the nearer
    #[arg(long, value_name = "#RRGGBB", help_heading = PICTURES)]
    sea: Option<Rgb>,
    /// Turn a drawn outline, small gaps and all, into a solid island
    #[arg(long, help_heading = PICTURES)]
    fill: bool,
    /// For heights: samples over N, in the file's own range, are land [default: that in F.json, or along the border]
    #[arg(long, value_name = "N", value_parser = values::count(0..=u16::MAX), help_heading = PICTURES)]
    sea_level: Option<u16>,
    /// For earth: real gives it its own heights and latitudes [default: seeded]
    #[arg(long, value_name = "KIND", help_heading = INLAND)]
    relief: Option<ReliefName>,
    /// A picture whose colours place biomes, mountains and rivers; docs/land.md lists them
    #[arg(long, value_name = "PICTURE", help_heading = INLAND)]
    key: Option<PathBuf>,
    /// Degrees north of the top and the bottom edge, such as 60,-10; it gives the map a climate
    #[arg(long, value_name = "TOP,BOTTOM", value_parser = latitudes, allow_hyphen_values = true, help_heading = INLAND)]
    latitude: Option<(f64, f64)>,
    /// Where the wind comes from, such as west or north-east [default: as on Earth at each latitude]
    #[arg(long, value_name = "DIRECTION", help_heading = INLAND)]
    wind: Option<Wind>,
}

const HISTORY: &str = "People and names";
const PICTURES: &str = "Reading a picture";
const INLAND: &str = "Relief and climate";

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Traced(LandMode),
    Heights,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ReliefName {
    Seeded,
    Real,
}

#[derive(Clone, Copy, ValueEnum)]
enum Connect {
    Land,
    Sea,
}

impl Making {
    pub fn recipe(&self) -> Result<Recipe> {
        let mode = self.land_mode()?;
        let mut recipe = Recipe::new(self.source()?);
        let is_heights = matches!(recipe.source, Source::Heights(_));
        let is_misplaced = self.land.is_some() && !is_heights || self.sea.is_some() || self.fill;
        if !matches!(recipe.source, Source::Picture(_)) && is_misplaced {
            tell("warning: --land, --sea and --fill are for pictures, and do nothing here");
        }
        recipe.key = match (&self.key, &recipe.source) {
            (Some(_), Source::Picture(picture)) if self.is_own_key() => Some(picture.clone()),
            (path, _) => path.as_deref().map(|path| read_with(path, Picture::decode)).transpose()?,
        };
        (recipe.latitudes, recipe.wind) = (self.latitude, self.wind);
        (recipe.tracing.mode, recipe.tracing.fill) = (mode, self.fill);
        (recipe.seed, recipe.size, recipe.settle) = (self.seed, self.size, self.settle);
        (recipe.rule, recipe.smooth) = (self.rule, self.smooth);
        (recipe.years, recipe.as_of) = (self.years, self.as_of);
        recipe.names = self.names.as_deref().map(read_names).transpose()?;
        if self.settle > 0 && matches!(&recipe.source, Source::Save(world) if world.past().is_some()) {
            tell("warning: this save has a history, so --settle does nothing; try --years N");
        }
        recipe.connect = self.connect.map(|connect| match connect {
            Connect::Land => Surface::Land,
            Connect::Sea => Surface::Sea,
        });
        if self.rule.is_some() && self.smooth.is_none() && recipe.source.usual_smoothing() == 0 {
            tell("warning: this source gets no terrain steps, so --rule leaves its land as it is; add --smooth N");
        }
        if let Source::Save(world) = &recipe.source
            && self.seed.is_some_and(|seed| seed != world.seed())
            && !world.settlements().is_empty()
        {
            tell("warning: with another seed, a save's settlements start again as hamlets; add --settle N");
        }
        Ok(recipe)
    }

    fn path(&self) -> &Path {
        self.source.as_deref().or(self.key.as_deref()).unwrap_or(Path::new("island"))
    }

    fn is_own_key(&self) -> bool {
        self.key.as_deref().is_some_and(|key| key == self.path() || destination::is_same(key, self.path()))
    }

    /// The file that the recipe's source was read from, if any.
    pub fn file(&self, recipe: &Recipe) -> Option<&Path> {
        match recipe.source {
            Source::Picture(_) | Source::Grid(_) | Source::Save(_) | Source::Heights(_) => Some(self.path()),
            _ => None,
        }
    }

    /// The key and the list of names.
    pub fn other_files(&self) -> Vec<&Path> {
        self.key.as_deref().into_iter().chain(self.names.as_deref().filter(|names| names.is_file())).collect()
    }

    pub fn make(&self, recipe: Recipe) -> Result<Map> {
        let map = crate::cli::progress::finish(recipe.make(), "making the map")??;
        for &warning in map.warnings() {
            tell(format_args!("warning: {}", advice(warning, &files::display_name(self.path()))));
        }
        Ok(map)
    }

    fn source(&self) -> Result<Source> {
        let (path, is_real) = (self.path(), self.relief == Some(ReliefName::Real));
        let word = path.to_str().unwrap_or_default();
        let wants_heights = self.land == Some(Reading::Heights) || self.sea_level.is_some();
        // A call that read a file named `coast` before there was such a shape still does.
        let shape = word.parse().ok().filter(|_| !path.is_file());
        let source = match (word, shape) {
            ("noise", _) => Source::Noise(self.density.unwrap_or(USUAL_DENSITY)),
            _ if self.density.is_some() => bail!(WrongCall("--density is for noise: try `terra map noise`".into())),
            ("earth", _) if is_real => Source::RealEarth,
            ("earth", _) => Source::Earth,
            ("island", _) => Source::Island,
            ("archipelago", _) => Source::Archipelago,
            (_, Some(shape)) => Source::Shape(shape),
            _ if !word.is_empty() && word.chars().all(char::is_alphabetic) && !path.exists() => {
                let shapes = Vec::from_iter(Shape::ALL.iter().map(|shape| shape.name())).join(", ");
                bail!(
                    "cannot read {word}: there is no such file; the built-in sources are island, archipelago, noise and earth, and the shapes {shapes}"
                )
            }
            _ if wants_heights || Heights::is_raw_file(path) => Source::Heights(self.heights(path)?),
            _ => read_source(path)?,
        };
        if is_real && !matches!(source, Source::RealEarth) {
            bail!(WrongCall("--relief real is for earth: try `terra map earth --relief real`".into()));
        }
        if self.sea_level.is_some() && !matches!(source, Source::Heights(_)) {
            bail!(WrongCall("--sea-level is for a file of heights: try `terra map heights.png --land heights`".into()));
        }
        Ok(source)
    }

    fn heights(&self, path: &Path) -> Result<Heights> {
        if matches!(self.land, Some(Reading::Traced(_))) {
            bail!(WrongCall("heights have a sea level and no other way to find land: use --land heights".into()));
        }
        let beside = path.with_added_extension("json");
        let description = beside.is_file().then(|| files::read(&beside)).transpose()?;
        read_with(path, |bytes| {
            let heights = if Heights::is_raw_file(path) || !is_picture(bytes) && self.size.is_some() {
                let heights = Heights::of_raw(bytes, self.size, description.as_deref())?;
                if let ((width, height), None, None) = (heights.size(), self.size, &description) {
                    tell(format_args!(
                        "warning: the heights are read as {width}x{height}; if they are not square, give --size"
                    ));
                }
                heights
            } else {
                Heights::of_picture(&Picture::decode(bytes)?, description.as_deref())?
            };
            let level = self.sea_level.unwrap_or(heights.sea_level());
            heights.with_sea_level(level)
        })
    }

    fn land_mode(&self) -> Result<LandMode> {
        let land = if let Some(Reading::Traced(mode)) = self.land { Some(mode) } else { None };
        Ok(match (land, self.sea) {
            (None, None) if self.is_own_key() => LandMode::Key,
            (land, None) => land.unwrap_or_default(),
            (None, Some(sea)) => LandMode::Sea(sea),
            (Some(LandMode::Land(land)), Some(sea)) if land != sea => LandMode::Between { land, sea },
            _ => {
                bail!(WrongCall("with --sea, --land must be another colour, such as '#3a7d44', or be left out".into()))
            }
        })
    }
}

/// A warning about the map made from `source`, with the flags to try.
pub fn advice(warning: Warning, source: &str) -> String {
    const MODES: &str = "Try --land light (white on black), --land auto (a scan or a photograph), --land '#rrggbb' and \
                         --sea '#rrggbb' (a coloured map), or --fill (an outline)";
    match warning {
        Warning::NearlyAllLand => format!("more than 98% of {source} was read as land. {MODES}"),
        Warning::NearlyAllSea => format!("less than 2% of {source} was read as land. {MODES}"),
        Warning::PaintedByTerra => {
            format!("{source}: {warning}. They are written by -o F.terra, -o F.cells and --mask F.png")
        }
        Warning::Heights { land, sea } => {
            format!("{source}: {warning}. Try --land heights with `terra map`, or --land '{land}' --sea '{sea}'")
        }
        Warning::Coloured { land, sea } => {
            format!(
                "{source}: {warning}. Try --land '{land}' --sea '{sea}', --land key, or a .terra or .cells file of the map"
            )
        }
        Warning::NobodySettled => format!("{source}: {warning}. Try --settle 30000"),
        _ => format!("{source}: {warning}"),
    }
}

/// Reads a picture, a save or a grid, whichever the file holds.
pub fn read_source(path: &Path) -> Result<Source> {
    read_with(path, Source::open)
}

fn read_names(path: &Path) -> Result<Names> {
    let word = path.to_str().unwrap_or_default();
    match word.parse::<NameSet>() {
        Ok(set) => Ok(Names::Set(set)),
        Err(_) if word.eq_ignore_ascii_case("mixed") => Ok(Names::Mixed),
        Err(sets) if word.chars().all(char::is_alphabetic) && !path.exists() => {
            bail!(WrongCall(format!("--names takes mixed, a set or a file, and {sets}")))
        }
        Err(_) => {
            Names::from_list(&files::read(path)?).with_context(|| format!("cannot read {}", files::display_name(path)))
        }
    }
}

fn read_with<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T> {
    decode(&files::read(path)?).with_context(|| format!("cannot read {}", files::display_name(path)))
}

fn land_mode(text: &str) -> Result<Reading, &'static str> {
    const MODES: &str = "it is dark, light, auto, heights, key or a colour in quotes, such as '#3a7d44'";
    Ok(Reading::Traced(match text.to_lowercase().as_str() {
        "heights" => return Ok(Reading::Heights),
        "dark" => LandMode::Dark,
        "light" => LandMode::Light,
        "auto" => LandMode::Auto,
        "key" => LandMode::Key,
        colour => LandMode::Land(colour.parse().or(Err(MODES))?),
    }))
}

fn latitudes(text: &str) -> Result<(f64, f64), &'static str> {
    let degrees = |text: &str| text.trim().parse().ok().filter(|degrees| (-90.0..=90.0).contains(degrees));
    let pair = text.split_once(',').and_then(|(top, bottom)| degrees(top).zip(degrees(bottom)));
    pair.ok_or("write the degrees north of the top and of the bottom, each from -90 to 90, as in 60,-10")
}
