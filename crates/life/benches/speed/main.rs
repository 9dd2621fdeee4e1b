//! Terra beside its peers, whole process against whole process, and then the kernel on its own.
//!
//! `cargo bench -p terra-life` runs everything. After `--`, workload numbers, `workloads`, `threads`, `sweep`,
//! `search`, `identify` or `kernel` choose parts. `ROUNDS` sets how often each program runs, `TERRA` names a binary to
//! use instead of building one, `APGSEARCH` one of apgsearch for B3/S23 and C1, and `GOLLY` the folder with Golly's
//! `Patterns` and `Rules`.
//! It needs `bgolly`, `bash` and GNU `time`.

mod answers;
mod case;
mod kernel;
mod process;
mod sweep;
mod threads;
mod workloads;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use self::process::{Measurement, measure};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEFAULT_ROUNDS: usize = 3;

struct Bench {
    terra: PathBuf,
    scratch: PathBuf,
    rounds: usize,
    /// The parts that were asked for. None means all.
    parts: Vec<String>,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` also runs this, without the flag and without optimisation.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let scratch = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(&scratch)?;
    let bench = Bench {
        terra: terra(&scratch)?,
        scratch,
        rounds: env::var("ROUNDS").map_or(Ok(DEFAULT_ROUNDS), |rounds| rounds.parse())?.max(1),
        parts: env::args().skip(1).filter(|argument| argument != "--bench").collect(),
    };
    workloads::report(&bench)?;
    if bench.is_chosen("threads") {
        threads::report(&bench)?;
    }
    if bench.is_chosen("sweep") {
        sweep::report(&bench)?;
    }
    if bench.is_chosen("search") {
        answers::report_search(&bench)?;
    }
    if bench.is_chosen("identify") {
        answers::report_identify(&bench)?;
    }
    if bench.is_chosen("kernel") {
        kernel::report(bench.rounds)?;
    }
    Ok(())
}

impl Bench {
    fn is_chosen(&self, part: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|chosen| chosen == part)
    }

    /// The programs take turns, and each is given its median time and its largest memory.
    fn in_turns(&self, commands: Vec<Command>) -> Result<Vec<Measurement>> {
        let mut all_runs: Vec<Vec<Measurement>> = commands.iter().map(|_| Vec::new()).collect();
        for _ in 0..self.rounds {
            for (command, runs) in commands.iter().zip(&mut all_runs) {
                runs.push(measure(command)?);
            }
        }
        let summary = |mut runs: Vec<Measurement>| Measurement {
            seconds: median(runs.iter().map(|run| run.seconds).collect()),
            elapsed: median(runs.iter().map(|run| run.elapsed).collect()),
            megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
            printed: runs.swap_remove(0).printed,
        };
        Ok(all_runs.into_iter().map(summary).collect())
    }
}

/// The real program, built for release without its window.
fn terra(scratch: &Path) -> Result<PathBuf> {
    if let Some(given) = env::var_os("TERRA") {
        return Ok(given.into());
    }
    // A folder of its own keeps this build from replacing one that has the window.
    let target = scratch.join("command-line");
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--no-default-features", "--package", "terra", "--target-dir"]).arg(&target);
    if !build.status()?.success() {
        return Err("terra did not build".into());
    }
    Ok(target.join("release/terra"))
}

fn mark(met: bool) -> &'static str {
    if met { "" } else { " **missed**" }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
