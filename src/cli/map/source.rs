//! The flags that say what map to make.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use terra_atlas::{LandMode, Map, Recipe, Rgb, Source, Surface, Warning};
use terra_life::Rule;

use crate::cli::failure::{WrongCall, tell};
use crate::cli::values;
use crate::files;

const USUAL_DENSITY: f64 = 0.5;
/// Two days of the world's time.
const MOST_TICKS: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Making {
    /// island, archipelago, noise, earth, or a file: a picture, a .terra save or a .cells grid (- is standard input)
    #[arg(default_value = "island")]
    source: PathBuf,
    /// The seed of the land, its relief and its names [default: 0, or a save's own]
    #[arg(long, value_name = "N", value_parser = values::any_count)]
    seed: Option<u64>,
    /// Cells across and down, up to 4096x4096 [default: 192x108; Earth 720x360; a picture's own, up to 1024]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u32, u32)>,
    /// For noise: each cell's chance of land; 0.4 gives islands and 0.55 caves [default: 0.5]
    #[arg(long, value_name = "D", value_parser = values::share)]
    density: Option<f64>,
    /// Steps of the terrain rule [default: 4 for what is generated, 0 for Earth and files]
    #[arg(long, value_name = "N", value_parser = values::count(0..=u32::MAX))]
    smooth: Option<u32>,
    /// The terrain rule, in any spelling or by a world's name [default: B5678/S45678]
    #[arg(long, value_name = "R")]
    rule: Option<Rule>,
    /// Leave one connected region of this kind, by cutting passages and filling tiny pockets
    #[arg(long, value_name = "KIND")]
    connect: Option<Connect>,
    /// Let N ticks of history pass first, for named towns and ruins; 30000 is enough for cities
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::count(0..=MOST_TICKS))]
    settle: u64,
    /// What is land: dark, light (white on black), auto (scans and photographs) or a colour, '#rrggbb' [default: dark]
    #[arg(long, value_name = "MODE", value_parser = land_mode, help_heading = PICTURES)]
    land: Option<LandMode>,
    /// The colour of the sea; with a colour for --land too, each pixel goes to the nearer
    #[arg(long, value_name = "#RRGGBB", help_heading = PICTURES)]
    sea: Option<Rgb>,
    /// Turn a drawn outline, small gaps and all, into a solid island
    #[arg(long, help_heading = PICTURES)]
    fill: bool,
}

const PICTURES: &str = "Reading a picture";

#[derive(Clone, Copy, ValueEnum)]
enum Connect {
    Land,
    Sea,
}

impl Making {
    pub fn recipe(&self) -> Result<Recipe> {
        let mode = self.land_mode()?;
        let mut recipe = Recipe::new(self.source()?);
        let is_picture = matches!(recipe.source, Source::Picture(_));
        if !is_picture && (self.land.is_some() || self.sea.is_some() || self.fill) {
            tell("warning: --land, --sea and --fill are for pictures, and do nothing here");
        }
        (recipe.tracing.mode, recipe.tracing.fill) = (mode, self.fill);
        (recipe.seed, recipe.size, recipe.settle) = (self.seed, self.size, self.settle);
        (recipe.rule, recipe.smooth) = (self.rule, self.smooth);
        recipe.connect = self.connect.map(|connect| match connect {
            Connect::Land => Surface::Land,
            Connect::Sea => Surface::Sea,
        });
        if self.rule.is_some() && self.smooth.is_none() && recipe.source.usual_smoothing() == 0 {
            tell("warning: this source gets no terrain steps, so --rule leaves its land as it is; add --smooth N");
        }
        if let Source::Save(world) = &recipe.source {
            let is_resized = self.size.is_some_and(|size| size != recipe.source.usual_size());
            if (is_resized || self.seed.is_some_and(|seed| seed != world.seed())) && !world.settlements().is_empty() {
                tell("warning: at another size or seed, a save's settlements start again as hamlets; add --settle N");
            }
        }
        Ok(recipe)
    }

    /// The file that the recipe's source was read from, if any.
    pub fn file(&self, recipe: &Recipe) -> Option<&Path> {
        match recipe.source {
            Source::Picture(_) | Source::Grid(_) | Source::Save(_) => Some(&self.source),
            _ => None,
        }
    }

    pub fn make(&self, recipe: Recipe) -> Result<Map> {
        let map = super::finish("Making the map", recipe.make())??;
        for &warning in map.warnings() {
            tell(format_args!("warning: {}", advice(warning, &files::display_name(&self.source))));
        }
        Ok(map)
    }

    fn source(&self) -> Result<Source> {
        Ok(match self.source.to_str() {
            Some("noise") => Source::Noise(self.density.unwrap_or(USUAL_DENSITY)),
            _ if self.density.is_some() => bail!(WrongCall("--density is for noise: try `terra map noise`".into())),
            Some("island") => Source::Island,
            Some("archipelago") => Source::Archipelago,
            Some("earth") => Source::Earth,
            Some(word) if word.chars().all(char::is_alphabetic) && !self.source.exists() => {
                bail!(
                    "cannot read {word}: there is no such file; the built-in sources are island, archipelago, noise and earth"
                )
            }
            _ => read_source(&self.source)?,
        })
    }

    fn land_mode(&self) -> Result<LandMode> {
        Ok(match (self.land, self.sea) {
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
        Warning::Heights { land, sea } | Warning::Coloured { land, sea } => {
            format!("{source}: {warning}. Try --land '{land}' --sea '{sea}', or a .terra or .cells file of the map")
        }
        Warning::NobodySettled => format!("{source}: {warning}. Try --settle 30000"),
        _ => format!("{source}: {warning}"),
    }
}

/// Reads a picture, a save or a grid, whichever the file holds.
pub fn read_source(path: &Path) -> Result<Source> {
    Source::open(&files::read(path)?).with_context(|| format!("cannot read {}", files::display_name(path)))
}

fn land_mode(text: &str) -> Result<LandMode, &'static str> {
    match text.to_lowercase().as_str() {
        "dark" => Ok(LandMode::Dark),
        "light" => Ok(LandMode::Light),
        "auto" => Ok(LandMode::Auto),
        colour => colour
            .parse()
            .map(LandMode::Land)
            .or(Err("it is dark, light, auto or a colour in quotes, such as '#3a7d44'")),
    }
}
