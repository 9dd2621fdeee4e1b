//! `terra life run`.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use terra_life::format::Pattern;
use terra_life::{BigUint, Cells, Engine, Options, StepError, Universe};

use super::animation::Animation;
use super::input::Input;
use super::output::{Output, report};
use super::progress::Progress;
use crate::cli::failure::{self, WrongCall};
use crate::cli::interrupt::{self, Interruptible};
use crate::cli::{destination, values};
use crate::files::is_standard_stream;

const MAX_FRAMES: u32 = 2000;
/// A GIF without `--frames` shows every generation, up to this many frames.
const DEFAULT_FRAMES: u32 = 100;
/// A GIF's frames get one part in this many of the memory.
const FRAMES_SHARE: u64 = 8;

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many generations to advance: 1000000, 1e6 or 2^20; 0 only reads and converts
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::generations)]
    #[arg(required_unless_present = "to")]
    gens: Option<BigUint>,
    /// Instead, the generation to run to, counting those that the file has already had
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::generations)]
    #[arg(conflicts_with = "gens")]
    to: Option<BigUint>,
    /// Also print a result at the start and after every K generations
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = interval)]
    every: Option<BigUint>,
    /// How to compute; the result is the same
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::count(0..=1024_u16))]
    threads: Option<u16>,
    /// The most memory that the engine and a GIF's frames may take, in megabytes [default: 4000]
    #[arg(long, value_name = "MB", value_parser = values::count(1..=u32::MAX))]
    memory: Option<u32>,
    /// Write the result: .rle, .cells or .mc (each also with .gz), .png, or an animated .gif; - is RLE on standard output; may be repeated
    #[arg(short, long, value_name = "OUT", value_parser = Output::parser())]
    output: Vec<Output>,
    /// How many frames the .gif has, evenly spaced from the first generation to the last [default: up to 100]
    #[arg(long, value_name = "K", value_parser = values::count(1..=MAX_FRAMES))]
    frames: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// What `gens` or `to` comes to, once the pattern has been read.
    #[arg(skip)]
    span: BigUint,
}

fn interval(text: &str) -> Result<BigUint, String> {
    match values::generations(text)? {
        zero if zero == BigUint::ZERO => Err("write a number of generations, at least 1".into()),
        interval => Ok(interval),
    }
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
    pub fn run(mut self) -> Result<()> {
        self.drop_repeated_outputs();
        self.check()?;
        let mut pattern = self.input.read()?;
        self.span = self.span_from(pattern.universe.generation())?;
        let (options, frame_bytes) = self.share_memory();
        pattern.universe.set_options(options);
        let mut animation = Animation::new(pattern.universe.clone(), frame_bytes);
        if self.files().next().is_some() {
            interrupt::postpone();
        }

        let stepped = self.advance(&mut pattern.universe, &mut animation);
        // A clone leaves the engine's memory behind, which writing may need.
        pattern.universe = pattern.universe.clone();
        let written = match stepped {
            Ok(()) => self.write_outputs(&pattern, &animation),
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => Err(self.stopped_short(&pattern, &error)),
        };
        failure::combine([report(&pattern.universe, self.json, &self.paths(|_| true)), written])
    }

    fn drop_repeated_outputs(&mut self) {
        for output in std::mem::take(&mut self.output) {
            if !self.output.iter().any(|earlier| earlier.repeats(&output)) {
                self.output.push(output);
            }
        }
    }

    fn check(&self) -> Result<()> {
        let no_gif = || WrongCall("--frames needs an output that ends in .gif".into());
        ensure!(self.has_gif() || self.frames.is_none(), no_gif());
        let bits = self.gens.iter().chain(&self.to).map(BigUint::bits).sum::<u64>();
        ensure!(bits <= Cells::MAX_BITS.into(), "{}; lower {}", StepError::TooFar, self.length_flag());
        destination::protect(&self.input.file, &self.paths(|output| !output.holds_cells()))?;
        destination::check(&self.paths(|_| true))
    }

    fn length_flag(&self) -> &'static str {
        if self.to.is_some() { "--to" } else { "--gens" }
    }

    fn span_from(&self, first: &BigUint) -> Result<BigUint> {
        let Some(last) = &self.to else { return Ok(self.gens.clone().unwrap_or_default()) };
        ensure!(last >= first, "the pattern is at generation {first} already, which is past --to {last}");
        Ok(last - first)
    }

    fn paths(&self, wanted: fn(&Output) -> bool) -> Vec<&Path> {
        self.output.iter().filter(|output| wanted(output)).map(|output| output.path.as_path()).collect()
    }

    fn files(&self) -> impl Iterator<Item = &Output> {
        self.output.iter().filter(|output| !is_standard_stream(&output.path))
    }

    fn has_gif(&self) -> bool {
        self.output.iter().any(Output::is_gif)
    }

    fn advance(&self, universe: &mut Universe, animation: &mut Animation) -> Result<()> {
        let mut progress = Progress::new(universe.generation(), &self.span);
        let mut next_result = BigUint::ZERO;
        for stop in self.stops() {
            // The last result is printed once the outputs are written.
            while let Some(interval) = self.every.as_ref().filter(|_| next_result <= stop && next_result < self.span) {
                progress.advance(universe, &next_result)?;
                interrupt::check()?;
                let printed = progress.suspend(|| report(universe, self.json, &self.paths(|_| true)));
                // A closed pipe does not stop work that has files to write.
                match printed {
                    Err(_) if self.files().next().is_some() => next_result.clone_from(&self.span),
                    Err(error) => return Err(error),
                    Ok(()) => next_result += interval,
                }
            }
            progress.advance(universe, &stop)?;
            if self.has_gif() {
                animation.add(&stop, universe);
            }
        }
        Ok(())
    }

    /// Tries every output, so that one which fails does not cost the others.
    fn write_outputs(&self, pattern: &Pattern, animation: &Animation) -> Result<()> {
        let (gifs, stills): (Vec<_>, Vec<_>) = self.output.iter().partition(|output| output.is_gif());
        let mut results = Vec::new();
        let mut cells_are_safe = self.span == BigUint::ZERO;
        for output in stills {
            let result = output.write(pattern);
            cells_are_safe |= result.is_ok() && output.holds_cells();
            results.push(result);
        }
        for output in gifs {
            results.push(destination::write(&output.path, |out| animation.write(&mut Interruptible(out))));
        }
        match failure::combine(results) {
            Err(error) if !cells_are_safe => Err(anyhow!("{error:#}{}", self.keep(pattern))),
            result => result,
        }
    }

    fn stopped_short(&self, pattern: &Pattern, error: &anyhow::Error) -> anyhow::Error {
        let advice = match error.downcast_ref() {
            Some(StepError::Memory { .. }) => format!("; raise --memory or lower {}", self.length_flag()),
            Some(_) => format!("; lower {}", self.length_flag()),
            None => String::new(),
        };
        let generation = pattern.universe.generation();
        anyhow!("stopped at generation {generation}, the last complete one: {error}{advice}{}", self.keep(pattern))
    }

    /// Writes the pattern beside an output, and returns the sentence that says so.
    fn keep(&self, pattern: &Pattern) -> String {
        let best = self.files().find(|output| output.holds_cells()).or(self.files().next());
        let Some(output) = best else { return String::new() };
        destination::keep_sentence("pattern", output.write_beside(pattern))
    }

    /// The engine's options, and the bytes left for a GIF's frames.
    fn share_memory(&self) -> (Options, u64) {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
        };
        let bytes = self.memory.map_or(Options::DEFAULT_MEMORY, |megabytes| u64::from(megabytes) << 20);
        let frame_bytes = if self.has_gif() { bytes / FRAMES_SHARE } else { 0 };
        let options = Options::default().engine(engine).threads(self.threads.unwrap_or(0).into());
        (options.memory(bytes - frame_bytes), frame_bytes)
    }

    /// The generations to stop at, counted from the start: each frame's, or only the last.
    fn stops(&self) -> Vec<BigUint> {
        let every_generation = u32::try_from(&self.span).map_or(u32::MAX, |gens| gens.saturating_add(1));
        match self.frames.unwrap_or(if self.has_gif() { every_generation.min(DEFAULT_FRAMES) } else { 1 }) {
            1 => vec![self.span.clone()],
            frames => (0..frames).map(|frame| &self.span * frame / (frames - 1)).collect(),
        }
    }
}
