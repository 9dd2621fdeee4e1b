//! Terra beside Golly's `bgolly`, whole process against whole process, and then the kernel on its own.
//!
//! `cargo bench -p terra-life` runs everything. After `--`, workload numbers or `kernel` choose a part. `ROUNDS` sets
//! how often each program runs, `TERRA` names a binary to use instead of building one, and `GOLLY_PATTERNS` is Golly's
//! pattern folder. It needs `bgolly` and GNU `time`.

mod kernel;
mod process;
mod workloads;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use self::process::{Measurement, measure, output};
use self::workloads::{WORKLOADS, Workload};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEFAULT_ROUNDS: usize = 3;
/// Terra may use this many times bgolly's memory, and this many megabytes more.
const MEMORY_TARGET: (f64, f64) = (1.5, 30.0);

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    // `cargo test --all-targets` also runs this, without the flag and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let is_chosen = |part: &str| arguments.len() == 1 || arguments.iter().any(|argument| argument == part);
    let rounds = env::var("ROUNDS").map_or(Ok(DEFAULT_ROUNDS), |rounds| rounds.parse())?.max(1);
    let chosen: Vec<_> = (1..).zip(WORKLOADS).filter(|(number, _)| is_chosen(&format!("{number}"))).collect();
    if !chosen.is_empty() {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        fs::create_dir_all(scratch)?;
        let terra = terra(scratch)?;
        println!(
            "| # | Workload | bgolly | 1 thread | Ratio (target) | 2 threads | Ratio (target) | MB, bgolly / Terra |"
        );
        println!("|---|---|---|---|---|---|---|---|");
        for (number, workload) in chosen {
            println!("| {number} | {} |", compare(workload, &terra, scratch, rounds)?);
        }
    }
    if is_chosen("kernel") {
        kernel::report(rounds)?;
    }
    Ok(())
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

/// One row of the table. The programs take turns, and each is given its median time and its largest memory.
fn compare(workload: &Workload, terra: &Path, scratch: &Path, rounds: usize) -> Result<String> {
    let file = workload.file(terra, scratch)?;
    let mut commands = [workload.timed_bgolly(&file), workload.terra(terra, &file, 1), workload.terra(terra, &file, 2)];
    let mut runs: [Vec<Measurement>; 3] = Default::default();
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(measure(command)?);
        }
    }
    let expected = match bgolly_population(&runs[0][0].printed) {
        Some(population) => population,
        None => bgolly_population(&output(&mut workload.bgolly(&file))?).ok_or("bgolly gave no population")?,
    };
    let field = format!("\"population\":\"{expected}\"");
    if let Some(wrong) = runs[1..].iter().flatten().find(|run| !run.printed.contains(&field)) {
        return Err(format!("{workload}: bgolly has {expected} cells, but Terra says {}", wrong.printed).into());
    }

    let peak = |runs: &[Vec<Measurement>]| runs.iter().flatten().map(|run| run.megabytes).fold(0.0, f64::max);
    let (their_memory, our_memory) = (peak(&runs[..1]), peak(&runs[1..]));
    let memory_mark = mark(our_memory <= their_memory * MEMORY_TARGET.0 + MEMORY_TARGET.1);
    let [theirs, one, two] = runs.map(|runs| median(runs.iter().map(|run| run.seconds).collect()));
    let [one, two] = [(one, workload.targets[0]), (two, workload.targets[1])].map(|(seconds, target)| {
        format!("{seconds:.3} s | {:.1}× ({target}){}", theirs / seconds, mark(theirs / seconds >= target))
    });
    Ok(format!("{workload} | {theirs:.2} s | {one} | {two} | {their_memory:.0} / {our_memory:.0}{memory_mark}"))
}

/// The last of bgolly's `generation: population` lines.
fn bgolly_population(printed: &str) -> Option<String> {
    let population = printed.lines().last()?.split_once(": ")?.1.replace(',', "");
    population.bytes().all(|digit| digit.is_ascii_digit()).then_some(population)
}

fn mark(met: bool) -> &'static str {
    if met { "" } else { " **missed**" }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
