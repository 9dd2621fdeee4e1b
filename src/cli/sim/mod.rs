//! `terra sim`: games without a window.

mod play;
mod report;
mod start;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use terra_world::{Bot, Difficulty, Scenario};

use self::start::Start;
use super::failure::WrongCall;
use crate::script::Step;
use crate::{files, script};

/// Games played between two printings, for each thread: enough that a long game leaves no core idle for long.
const GAMES_A_THREAD: usize = 8;

#[derive(clap::Args)]
pub struct Sim {
    /// The first game's seed [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play this many seeds, on all cores
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How hard the game is [default: normal]
    #[arg(long, value_name = "D", value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Who plays
    #[arg(long, default_value = "idle", value_parser = one_of(Bot::ALL, Bot::name))]
    bot: Bot,
    /// Sandbox has no budget, scheduler or goal [default: steward]
    #[arg(long)]
    mode: Option<Mode>,
    /// The land to play on [default: island]
    #[arg(long, value_name = "NAME", conflicts_with = "map", value_parser = one_of(Scenario::ALL, Scenario::id))]
    scenario: Option<Scenario>,
    /// Play on a picture or a .cells grid, or go on from a .terra save
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Stop after N more ticks, 60 to the second [default: at the game's end]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Read commands, one JSON object a line
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Nobody founds a settlement unasked
    #[arg(long)]
    no_settlers: bool,
    /// Print each event as a JSON line, before the result
    #[arg(long)]
    events: bool,
    /// Like --events, with omens, ages, landfalls and guns too
    #[arg(long)]
    all_events: bool,
    /// Print each result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files to write, for one game")]
struct Outputs {
    /// The commands that were played, as a script
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The final world, as a save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The final world, as plain JSON
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// The run's sound
    #[arg(long, value_name = "FILE.wav")]
    audio: Option<PathBuf>,
    /// The world's history, as an animation
    #[arg(long, value_name = "FILE.gif")]
    timelapse: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    Steward,
    Sandbox,
}

/// Takes one of `choices` by its name, and lists them in the help.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let chosen =
        move |text: String| choices.iter().copied().find(|&choice| name(choice) == text).ok_or("no such choice");
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(chosen)
}

impl Sim {
    pub fn run(self) -> Result<()> {
        self.check_flags()?;
        let (start, steps) = (Start::new(&self)?, self.read_script()?);
        let first = self.seed.unwrap_or(0);
        let last =
            first.checked_add(self.games - 1).context(WrongCall("--seed plus --games is past the last seed".into()))?;
        let mut out = BufWriter::new(io::stdout().lock());
        if self.games == 1 {
            self.play(start.world(first)?, &steps, &mut out)?;
            return Ok(out.flush()?);
        }
        let batch = rayon::current_num_threads() * GAMES_A_THREAD;
        for from in (first..=last).step_by(batch) {
            let seeds = from..=last.min(from.saturating_add(batch as u64 - 1));
            let play = |seed| {
                let mut printed = Vec::new();
                self.play(start.world(seed)?, &steps, &mut printed).map(|()| printed)
            };
            for printed in seeds.into_par_iter().map(play).collect::<Vec<Result<_>>>() {
                out.write_all(&printed?)?;
            }
            out.flush()?;
        }
        Ok(())
    }

    fn check_flags(&self) -> Result<()> {
        let Outputs { record, save, state, audio, timelapse } = &self.outputs;
        let paths: Vec<_> = [record, save, state, audio, timelapse].into_iter().flatten().collect();
        ensure!(
            self.games == 1 || paths.is_empty(),
            WrongCall("--record, --save, --state, --audio and --timelapse write one game; leave --games out".into())
        );
        if let Some(twice) = (1..paths.len()).find(|&index| paths[..index].contains(&paths[index])) {
            return Err(
                WrongCall(format!("two outputs are both {}; give each its own file", paths[twice].display())).into()
            );
        }
        for (path, flag, extension) in [(audio, "--audio", "wav"), (timelapse, "--timelapse", "gif")] {
            let fits = path
                .as_ref()
                .is_none_or(|path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)));
            ensure!(fits, WrongCall(format!("{flag} writes a .{extension} file; name one")));
        }
        Ok(())
    }

    fn read_script(&self) -> Result<Vec<Step>> {
        let Some(path) = &self.script else { return Ok(Vec::new()) };
        script::parse(&files::read(path)?).with_context(|| format!("cannot read {}", files::display_name(path)))
    }
}
