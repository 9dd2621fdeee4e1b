//! `terra sim`: games without a window.

mod outputs;
mod play;
mod report;
mod start;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use terra_sound::Recorder;
use terra_world::{Bot, Difficulty, Ruleset, Scenario, World};

use self::outputs::Outputs;
use self::start::Start;
use super::destination::{self, DeferredErrors};
use super::failure::{self, WrongCall};
use super::{interrupt, values};
use crate::files::{self, is_standard_stream};
use crate::script::{self, Step};

/// Games played between two printings, for each thread: enough that a long game leaves no core idle for long.
const GAMES_A_THREAD: usize = 8;

#[derive(clap::Args)]
pub struct Sim {
    /// The first game's seed [default: a level's own, or 0]
    #[arg(long, value_name = "N", value_parser = values::any_count)]
    seed: Option<u64>,
    /// Play this many seeds, on all cores
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = values::count(1..=u64::MAX))]
    games: u64,
    /// How hard the game is [default: normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Which game's rules to play by; a level or a save brings its own [default: classic]
    #[arg(long, value_name = "GAME", ignore_case = true, value_parser = one_of(Ruleset::ALL, Ruleset::name))]
    game: Option<Ruleset>,
    /// Who plays
    #[arg(long, default_value = "idle", value_parser = one_of(Bot::ALL, Bot::name))]
    bot: Bot,
    /// Sandbox has no budget, scheduler or goal [default: steward]
    #[arg(long)]
    mode: Option<Mode>,
    /// The land to play on [default: island]
    #[arg(long, value_name = "NAME", conflicts_with = "map", value_parser = one_of(Scenario::ALL, Scenario::id))]
    scenario: Option<Scenario>,
    /// Play a level: one that `terra levels` lists, or a .toml file of your own
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["map", "scenario"])]
    level: Option<PathBuf>,
    /// Play the level's recorded solution
    #[arg(long, requires = "level", conflicts_with_all = ["script", "bot", "mode"])]
    solution: bool,
    /// Play on a picture or a .cells grid, or go on from a .terra save
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Stop after N more ticks, 60 to the second [default: at the game's end]
    #[arg(long, value_name = "N", value_parser = values::any_count)]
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
    /// Like --events, with omens, ages, landfalls, guns, closed roads and changes of good too
    #[arg(long)]
    all_events: bool,
    /// Print each result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    outputs: Outputs,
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
    let chosen = move |text: String| {
        choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&text)).ok_or("no such choice")
    };
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(chosen)
}

impl Sim {
    pub fn run(self) -> Result<()> {
        self.check_flags()?;
        let start = Start::new(&self)?;
        let steps = if self.solution { start.solution()? } else { self.read_script()? };
        self.outputs.protect(start.file(), start.is_save(), self.script.as_deref())?;
        let first = self.seed.or(start.own_seed()).unwrap_or(0);
        let last =
            first.checked_add(self.games - 1).context(WrongCall("--seed plus --games is past the last seed".into()))?;
        if !self.outputs.paths().is_empty() {
            return self.play_for_files(start.world(first)?, &steps);
        }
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

    /// One game that neither a closed pipe nor a signal may throw away.
    fn play_for_files(&self, world: World, steps: &[Step]) -> Result<()> {
        // A game of Steward ends long before the limit, whatever --ticks says.
        if self.outputs.audio.is_some() && world.difficulty().is_none() {
            let most = Recorder::MAX_TICKS;
            ensure!(self.ticks <= Some(most), "--audio has a limit of six hours, which is {most} ticks; lower --ticks");
        }
        if !self.outputs.paths().into_iter().all(is_standard_stream) {
            interrupt::postpone();
        }
        let mut out = DeferredErrors::new(BufWriter::new(destination::for_result(&self.outputs.paths())));
        let played = self.play(world, steps, &mut out);
        failure::combine([out.finish(), played])
    }

    fn check_flags(&self) -> Result<()> {
        ensure!(
            self.games == 1 || self.outputs.paths().is_empty(),
            WrongCall("--record, --save, --state, --audio and --timelapse write one game; leave --games out".into())
        );
        for (flag, path) in [("--map", &self.map), ("--level", &self.level)] {
            ensure!(
                ![path, &self.script].iter().all(|path| path.as_deref().is_some_and(is_standard_stream)),
                WrongCall(format!("{flag} and --script cannot both read standard input; give one of them a file"))
            );
        }
        self.outputs.check()
    }

    fn read_script(&self) -> Result<Vec<Step>> {
        let Some(path) = &self.script else { return Ok(Vec::new()) };
        script::parse(&files::read(path)?).with_context(|| format!("cannot read {}", files::display_name(path)))
    }
}
