//! `terra life run`.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use terra_life::format::Pattern;
use terra_life::{BigUint, Engine, Options, StepError, Universe};

use super::output::{Output, report};
use super::{Input, values};
use crate::cli::failure::WrongCall;

const MAX_FRAMES: i64 = 2000;
/// A GIF without `--frames` shows every generation, up to this many frames.
const DEFAULT_FRAMES: u32 = 100;
/// Runs shorter than this show no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
const PROGRESS_STEPS: u64 = 1000;

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many generations to advance: 1000000, 1e6 or 2^20; 0 only reads and converts
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::generations)]
    gens: BigUint,
    /// How to compute; the result is the same
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,
    /// The most memory that the engine may take, in megabytes
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// Write the result: .rle, .cells or .mc (each also with .gz), .png, or an animated .gif; may be repeated
    #[arg(short, long, value_name = "OUT", value_parser = Output::parse)]
    output: Vec<Output>,
    /// How many frames the .gif has, evenly spaced from the first generation to the last [default: up to 100]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// Pick one, and change as the run goes on
    Auto,
    /// Bit-parallel tiles, best for chaos
    Tiles,
    /// HashLife, best for regular patterns and long runs
    Hashlife,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let has_gif = self.output.iter().any(Output::is_gif);
        ensure!(has_gif || self.frames.is_none(), WrongCall("--frames needs an output that ends in .gif".into()));
        self.output.iter().try_for_each(Output::check_folder)?;
        let mut pattern = self.input.read()?;
        pattern.universe = pattern.universe.with_options(self.options());

        let mut progress = Progress::new(pattern.universe.generation(), &self.gens);
        let mut frames = Vec::new();
        let stepped = self.stops(has_gif).iter().try_for_each(|stop| {
            progress.advance(&mut pattern.universe, stop)?;
            frames.extend(has_gif.then(|| pattern.universe.clone()));
            Ok::<_, StepError>(())
        });
        drop(progress);
        if stepped.is_ok() {
            self.output.iter().try_for_each(|output| output.write(&pattern, &frames))?;
        }
        report(&pattern.universe, self.json)?;
        stepped.map_err(|error| self.stopped_short(&pattern, &error))
    }

    fn stopped_short(&self, pattern: &Pattern, error: &StepError) -> anyhow::Error {
        let stopped = format!("stopped at generation {}, the last complete one", pattern.universe.generation());
        if !matches!(error, StepError::Memory { .. }) {
            return anyhow!("{stopped}: {error}; lower --gens");
        }
        let kept = self.output.iter().find_map(|output| output.write_unfinished(pattern));
        let kept = kept.map(|path| format!(", which is now in {}", path.display())).unwrap_or_default();
        anyhow!("{stopped}{kept}: {error}; raise --memory or lower --gens")
    }

    fn options(&self) -> Options {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
        };
        let options = Options::default().engine(engine).threads(self.threads.unwrap_or(0).into());
        self.memory.map_or(options, |megabytes| options.memory(u64::from(megabytes) << 20))
    }

    /// The generations to stop at, counted from the start: each frame's, or only the last.
    fn stops(&self, has_gif: bool) -> Vec<BigUint> {
        let every_generation = u32::try_from(&self.gens).map_or(u32::MAX, |gens| gens.saturating_add(1));
        match self.frames.unwrap_or(if has_gif { every_generation.min(DEFAULT_FRAMES) } else { 1 }) {
            1 => vec![self.gens.clone()],
            frames => (0..frames).map(|frame| &self.gens * frame / (frames - 1)).collect(),
        }
    }
}

/// A bar on standard error, if that is a terminal and the run is long.
struct Progress {
    first: BigUint,
    total: BigUint,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    fn new(first: &BigUint, total: &BigUint) -> Self {
        Self { first: first.clone(), total: total.clone(), started: Instant::now(), bar: None }
    }

    fn advance(&mut self, universe: &mut Universe, stop: &BigUint) -> Result<(), StepError> {
        universe.schedule(&self.first + stop - universe.generation());
        universe.work(|generation| {
            if self.started.elapsed() > PROGRESS_DELAY {
                self.show(generation);
            }
            true
        })
    }

    fn show(&mut self, generation: &BigUint) {
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {elapsed} generation {wide_msg}");
            ProgressBar::new(PROGRESS_STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        if !bar.is_hidden() && self.total != BigUint::ZERO {
            bar.set_message(generation.to_string());
            bar.set_position(((generation - &self.first) * PROGRESS_STEPS / &self.total).try_into().unwrap_or(0));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
