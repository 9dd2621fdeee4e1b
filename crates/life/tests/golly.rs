//! Terra against Golly's `bgolly`. These need Debian's `golly`, so `.ci/checks/golly` runs them and `cargo test` does not.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;
use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::{BigUint, Cells, Engine, Options, Rect, Topology, Universe, parse_rule, soup};

const COLLECTION: &str = "/usr/share/golly/Patterns";
const RULES: &str = "/usr/share/golly/Rules/";
/// Those under birth and survival rules, and five more under LifeHistory.
const LIFE_LIKE_PATTERNS: usize = 185 + 5;
/// Odd, and not a whole number of tile passes or one HashLife leap.
const GENERATIONS: u32 = 77;
/// A pattern with more cells is not expanded into tiles or RLE.
const LARGEST_EXPANDED: u32 = 2_000_000;

/// What bgolly makes of a file.
struct Answer {
    /// Unknown under LifeHistory, where it also counts the marks that dead cells carry.
    population: Option<BigUint>,
    cells: Cells,
    /// Only its HashLife saves a position, and that cannot run a strobing rule.
    is_placed: bool,
}

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golly");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

fn read(file: &Path) -> Result<Pattern, format::ReadError> {
    format::read(&fs::read(file).unwrap())
}

fn bgolly(file: &Path, start: &Universe, generations: u32) -> Answer {
    let is_placed = !start.rule().strobes();
    let is_history = String::from_utf8_lossy(&fs::read(file).unwrap()).contains("= LifeHistory");
    let (algorithm, extension) = match (is_history, is_placed) {
        (true, _) => ("RuleLoader", "mc"),
        (_, true) => ("HashLife", "mc"),
        _ => ("QuickLife", "rle"),
    };
    let saved = scratch(&format!("{}.answer.{extension}", file.file_name().unwrap().display()));
    let step = if start.topology().is_bounded() { 1 } else { generations.max(1) };
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-m", &(start.generation() + generations).to_string(), "-i", &step.to_string()]);
    let output = command.args(["-s", RULES, "-o"]).arg(&saved).arg(file).output().expect("bgolly is installed");
    let printed = String::from_utf8_lossy(&output.stdout);
    let population = printed.lines().last().and_then(|line| line.split_once(": ")?.1.replace(',', "").parse().ok());
    let population = population.unwrap_or_else(|| panic!("bgolly on {}: {output:?}", file.display()));
    let bytes = fs::read(&saved).unwrap();
    // What was saved without a position is read onto the plane, where no edge can clip it.
    let answer =
        if is_placed { format::read(&bytes) } else { format::read_under(&bytes, start.rule(), Topology::UNBOUNDED) };
    fs::remove_file(saved).unwrap();
    Answer {
        population: (!is_history).then_some(population),
        cells: answer.unwrap().universe.cells().clone(),
        is_placed,
    }
}

fn at_origin(cells: &Cells) -> Cells {
    cells.bounds().map_or_else(Cells::new, |bounds| cells.translated(-bounds.x, -bounds.y))
}

impl Answer {
    /// How a universe differs, if it does.
    fn fault(&self, universe: &Universe) -> Option<String> {
        if let Some(population) = self.population.as_ref().filter(|&theirs| *theirs != universe.population()) {
            Some(format!("{} cells, where bgolly has {population}", universe.population()))
        } else if universe.cells() == &self.cells {
            None
        } else if at_origin(universe.cells()) != at_origin(&self.cells) {
            Some("other cells".into())
        } else {
            self.is_placed.then(|| format!("at {:?}, not {:?}", universe.bounds(), self.cells.bounds()))
        }
    }
}

/// Runs a file on every engine, and has bgolly run it and also Terra's own copies of it. Returns the differences.
fn faults(file: &Path, pattern: &Pattern) -> Vec<String> {
    let (start, name) = (&pattern.universe, file.file_name().unwrap().display());
    let is_small = start.population() <= LARGEST_EXPANDED.into();
    let answer = bgolly(file, start, GENERATIONS);
    let mut faults = Vec::new();
    for engine in [Engine::Auto, Engine::HashLife].into_iter().chain(is_small.then_some(Engine::Tiles)) {
        let mut universe = start.clone().with_options(Options::default().engine(engine));
        universe.advance(GENERATIONS).unwrap();
        faults.extend(answer.fault(&universe).map(|fault| format!("{name} on {engine}: {fault}")));
    }

    let mut later = pattern.clone();
    later.universe.advance(GENERATIONS - 2).unwrap();
    let mut last = later.universe.clone();
    last.advance(2_u8).unwrap();
    let formats = [(Format::Macrocell, "mc", answer.is_placed), (Format::Rle, "rle", is_small)];
    for (format, extension, _) in formats.into_iter().filter(|format| format.2) {
        let copy = scratch(&format!("{name}.copy.{extension}"));
        write(&later, format, &copy);
        let fault = bgolly(&copy, &later.universe, 2).fault(&last);
        faults.extend(fault.map(|fault| format!("{name} written as .{extension}: {fault}")));
        fs::remove_file(copy).unwrap();
    }
    faults
}

fn write(pattern: &Pattern, format: Format, file: &Path) {
    let write = if file.extension() == Some("gz".as_ref()) { format::write_gzipped } else { format::write };
    let mut bytes = Vec::new();
    write(pattern, format, &mut bytes).unwrap();
    fs::write(file, bytes).unwrap();
}

fn pattern_files(folder: &Path) -> Vec<PathBuf> {
    let is_script_or_archive =
        |path: &Path| ["lua", "py", "zip"].iter().any(|kind| path.extension() == Some(kind.as_ref()));
    let paths = fs::read_dir(folder).expect("golly is installed").map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { pattern_files(&path) } else { vec![path] });
    files.filter(|path| !is_script_or_archive(path)).collect()
}

#[test]
#[ignore = "needs golly"]
fn every_life_like_pattern_of_the_collection_runs_as_in_bgolly() {
    let files = pattern_files(Path::new(COLLECTION));
    let runs: Vec<_> = files.par_iter().filter_map(|file| Some(faults(file, &read(file).ok()?))).collect();
    assert_eq!(runs.concat(), [""; 0]);
    assert_eq!(runs.len(), LIFE_LIKE_PATTERNS);
}

#[test]
#[ignore = "needs golly"]
fn soups_run_as_in_bgolly_on_every_kind_of_grid() {
    let grids =
        " :P31,20 :T30,21 :T30+5,20 :T30,20-7 :K30*,20 :K30,21* :K30*+1,20 :K31,20*+1 :C30,21 :S25 :T0,20 :P30,0";
    let rules = ["B3/S23", "B34/S34", "B1357/S1357", "B368/S245", "B0123478/S01234678", "B03/S23"];
    let cases: Vec<_> =
        rules.iter().flat_map(|rule| grids.split(' ').map(move |grid| format!("{rule}{grid}"))).collect();
    let run = |(seed, text): (usize, &String)| {
        let (rule, topology) = parse_rule(text).unwrap();
        let cells = soup(Rect::new(-20, -20, 40, 40), 0.4, seed as u64);
        let pattern = Pattern::new(Universe::new(cells, rule, topology), Notes::default());
        let file = scratch(&format!("{}.rle", text.replace(['/', ':', '*'], "_")));
        write(&pattern, Format::Rle, &file);
        faults(&file, &pattern)
    };
    assert_eq!(cases.par_iter().enumerate().flat_map(run).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs golly"]
fn bgolly_reads_plaintext_and_gzip() {
    let mut start = Universe::default();
    start.set_cells(soup(Rect::new(0, 0, 100, 90), 0.4, 1));
    let mut last = start.clone();
    last.advance(GENERATIONS).unwrap();
    let pattern = Pattern::new(start, Notes::default());
    for (format, name) in [(Format::Plaintext, "a.cells"), (Format::Rle, "a.rle.gz"), (Format::Macrocell, "a.mc.gz")] {
        write(&pattern, format, &scratch(name));
        assert_eq!(bgolly(&scratch(name), &pattern.universe, GENERATIONS).fault(&last), None, "{name}");
    }
}
