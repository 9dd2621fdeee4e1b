//! Measures levels, or finds and records their solutions.
//!
//! ```console
//! cargo run --release -p terra-world --example levels -- [record | record-afresh] [NAME | FILE]...
//! ```
//!
//! With no level named it takes all of the Voyage's. It reads their files, so a change needs no new build. `record`
//! searches on from a level's old solution, and `record-afresh` without it. It exits 1 if any level misses.

mod island_search;
mod measure;
mod play;
mod puzzle_search;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use terra_world::{BuiltIn, Level, LevelKind, Line};

use crate::play::{Game, Move};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SOLUTION: &str = "\n[solution]\n";

fn file_of(name: &str) -> PathBuf {
    let Some(built_in) = BuiltIn::named(name) else { return name.into() };
    let (kind, name) = (built_in.level.kind().name(), built_in.name);
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("levels/{kind}s/{name}.toml"))
}

fn read(file: &Path) -> Result<Level> {
    let read = || -> Result<Level> {
        let level = Level::read(&fs::read(file)?)?;
        level.begin(None)?;
        Ok(level)
    };
    read().map_err(|why| format!("{}: {why}", file.display()).into())
}

/// A move as an inline table of TOML.
fn written((tick, command): &Move) -> Result<String> {
    const ORDER: [&str; 6] = ["tick", "do", "x", "y", "people", "custom"];
    let line = serde_json::to_value(Line::new(*tick, command))?;
    let fields = ORDER.iter().filter_map(|key| Some(format!("{key} = {}", line.get(key)?)));
    Ok(format!("  {{ {} }},\n", Vec::from_iter(fields).join(", ")))
}

/// Writes the best solution that it finds at the end of a level's file, if that has every star. Says whether it has.
fn record(file: &Path, is_afresh: bool) -> Result<bool> {
    let level = read(file)?;
    let (start, old) = (level.begin(None)?, if is_afresh { Vec::new() } else { play::solution(&level) });
    let best: Game = match level.kind() {
        LevelKind::Island => island_search::solve(&start, &old),
        LevelKind::Puzzle => puzzle_search::solve(&start, &old),
    };
    println!("{}: {} stars in {} moves", level.title(), best.end.stars(), best.moves.len());
    if best.is_perfect() {
        let text = fs::read_to_string(file)?.replace("\r\n", "\n");
        let rest = text.split(SOLUTION).next().unwrap_or_default();
        let moves: String = best.moves.iter().map(written).collect::<Result<_>>()?;
        fs::write(file, format!("{rest}{SOLUTION}moves = [\n{moves}]\n"))?;
    }
    for standing in best.end.goal_standings().into_iter().chain(best.end.star_standings()) {
        standing.shortfall.inspect(|shortfall| println!("  {shortfall}"));
    }
    Ok(best.is_perfect())
}

fn run() -> Result<bool> {
    let mut names: Vec<_> = std::env::args().skip(1).collect();
    let task = names.extract_if(..names.len().min(1), |first| matches!(&**first, "record" | "record-afresh")).next();
    if names.is_empty() {
        names.extend(BuiltIn::all().iter().map(|built_in| built_in.name.into()));
    }
    let files = names.iter().map(|name| file_of(name));
    let Some(task) = task else {
        return Ok(measure::print(&files.map(|file| read(&file)).collect::<Result<Vec<_>>>()?));
    };
    files.map(|file| record(&file, task == "record-afresh")).try_fold(true, |all, one| Ok(one? && all))
}

fn main() -> ExitCode {
    let holds = run().inspect_err(|why| eprintln!("error: {why}")).unwrap_or(false);
    ExitCode::from(u8::from(!holds))
}
