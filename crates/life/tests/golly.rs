//! Terra against Golly's `bgolly`. These need Debian's `golly`, so `.ci/checks/golly` runs them and `cargo test` does not.

#[expect(dead_code, reason = "here bgolly is the definition of each rule")]
#[path = "families/random.rs"]
mod random;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use rayon::prelude::*;
use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::{Automaton, BigUint, Engine, Options, Rect, RuleFiles, States, Topology, Universe, soup};

use self::random::{Dice, Family};

const COLLECTION: &str = "/usr/share/golly/Patterns";
const RULES: &str = "/usr/share/golly/Rules/";
/// Of its 353 files, three are scripts and 19 are for von Neumann's automata.
const RUNNABLE_PATTERNS: usize = 331;
/// Odd, and not a whole number of tile passes or one HashLife leap.
const GENERATIONS: u32 = 77;
/// Larger than Life has no such steps, and at a range of 500 a generation takes a while.
const RANGE_GENERATIONS: u32 = 5;
/// A pattern with more cells is not expanded into tiles or RLE.
const LARGEST_EXPANDED: u32 = 2_000_000;
const GRIDS: [&str; 13] = [
    "",
    "P31,20",
    "T30,21",
    "T30+5,20",
    "T30,20-7",
    "K30*,20",
    "K30,21*",
    "K30*+1,20",
    "K31,20*+1",
    "C30,21",
    "S25",
    "T0,20",
    "P30,0",
];

/// What bgolly makes of a file.
struct Answer {
    rule: String,
    population: BigUint,
    states: States,
    /// Only its algorithms that hash save a position.
    is_placed: bool,
}

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golly");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

struct GollyRules;

impl RuleFiles for GollyRules {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        // Terra's own WireWorld is what is to be tested.
        let file = format!("{RULES}{name}.rule");
        Ok(fs::read(&file).ok().filter(|_| name != "WireWorld").map(|bytes| (bytes, file)))
    }

    fn places(&self) -> Vec<String> {
        vec![RULES.into()]
    }
}

fn is_larger_than_life(automaton: &Automaton) -> bool {
    automaton.to_string().contains(',')
}

fn is_two_state_map(automaton: &Automaton) -> bool {
    automaton.states() == 2 && automaton.to_string().starts_with("MAP")
}

/// Debian's Golly 3.3 has LifeHistory as a file. A later one has an algorithm for all such rules.
fn is_recent_golly() -> bool {
    env::var_os("BGOLLY").is_some()
}

/// bgolly's algorithm for a rule, and whether that saves a position.
fn algorithm(automaton: &Automaton) -> (&'static str, bool) {
    match automaton.block_rule() {
        None if is_larger_than_life(automaton) => ("Larger than Life", false),
        None => ("RuleLoader", true),
        Some(_) if automaton.without_marks().is_some() => {
            (if is_recent_golly() { "Super" } else { "RuleLoader" }, true)
        }
        Some(_) if automaton.states() > 2 => ("Generations", true),
        Some(_) if automaton.strobes() => ("QuickLife", false),
        Some(_) => ("HashLife", true),
    }
}

fn bgolly(file: &Path, start: &Universe, generations: u32) -> Answer {
    let (name, automaton) = (file.file_name().unwrap().display(), start.automaton());
    let (algorithm, is_placed) = algorithm(automaton);
    let folder = scratch(&format!("{name}.answer"));
    fs::create_dir_all(&folder).unwrap();
    let mut rules = RULES.to_owned();
    if let Some(text) = automaton.rule_file() {
        fs::write(folder.join(format!("{automaton}.rule")), text).unwrap();
        rules = format!("{}/", folder.display());
    }
    let saved = folder.join(if is_placed { "last.mc" } else { "last.rle" });
    let step = if start.topology().is_bounded() { 1 } else { generations.max(1) };
    let mut command = Command::new(env::var_os("BGOLLY").unwrap_or("bgolly".into()));
    command.args(["-a", algorithm, "-m", &(start.generation() + generations).to_string(), "-i", &step.to_string()]);
    let output = command.args(["-s", &rules, "-o"]).arg(&saved).arg(file).output().expect("bgolly is installed");
    let printed = String::from_utf8_lossy(&output.stdout);
    let population = printed.lines().last().and_then(|line| line.split_once(": ")?.1.replace(',', "").parse().ok());
    let population = population.unwrap_or_else(|| panic!("bgolly on {}: {output:?}", file.display()));
    let text = fs::read_to_string(&saved).unwrap();
    let rule = text.lines().find_map(|line| line.strip_prefix("#R ").or(line.split_once("rule = ").map(|pair| pair.1)));
    // What was saved without a position is read onto the plane, where no edge can clip it.
    let answer = format::read_any_under(text.as_bytes(), automaton.clone(), Topology::UNBOUNDED).unwrap();
    fs::remove_dir_all(folder).unwrap();
    Answer { rule: rule.unwrap().into(), population, states: answer.universe.states().clone(), is_placed }
}

fn at_origin(states: &States) -> States {
    states.bounds().map_or_else(States::default, |bounds| states.translated(-bounds.x, -bounds.y))
}

impl Answer {
    /// How a universe differs, if it does.
    fn fault(&self, universe: &Universe) -> Option<String> {
        let (states, rule) = (universe.states(), format!("{}{}", universe.automaton(), universe.topology()));
        if self.rule != rule {
            Some(format!("the rule {rule}, where bgolly has {}", self.rule))
        } else if self.population != states.population() {
            Some(format!("{} cells under {rule}, where bgolly has {}", states.population(), self.population))
        } else if *states == self.states {
            None
        } else if at_origin(states) != at_origin(&self.states) {
            Some(format!("other cells under {rule}"))
        } else {
            self.is_placed.then(|| format!("at {:?}, not {:?}", states.bounds(), self.states.bounds()))
        }
    }
}

/// Runs a file on every engine, and has bgolly run it and also Terra's own copies of it. Returns the differences.
fn faults(file: &Path, pattern: &Pattern) -> Vec<String> {
    let (start, name) = (&pattern.universe, file.file_name().unwrap().display());
    let is_small = start.states().population() <= LARGEST_EXPANDED.into();
    let (generations, engines) = match (is_larger_than_life(start.automaton()), is_small) {
        (true, _) => (RANGE_GENERATIONS, &[Engine::Auto][..]),
        (_, true) => (GENERATIONS, &[Engine::Auto, Engine::HashLife, Engine::Tiles][..]),
        (_, false) => (GENERATIONS, &[Engine::Auto, Engine::HashLife][..]),
    };
    let answer = bgolly(file, start, generations);
    let mut faults = Vec::new();
    for &engine in engines {
        let mut universe = start.clone().with_options(Options::default().engine(engine));
        universe.advance(generations).unwrap();
        faults.extend(answer.fault(&universe).map(|fault| format!("{name} on {engine}: {fault}")));
    }

    let mut later = pattern.clone();
    later.universe.advance(generations - 2).unwrap();
    let mut last = later.universe.clone();
    last.advance(2_u8).unwrap();
    // bgolly 3.3 runs a two-state macrocell wrongly under a `MAP` rule. Golly 5 agrees with Terra.
    let reads_macrocell = answer.is_placed && !is_two_state_map(start.automaton());
    let formats = [(Format::Macrocell, "mc", reads_macrocell), (Format::Rle, "rle", is_small)];
    for (format, extension, _) in formats.into_iter().filter(|format| format.2 && !later.universe.states().is_empty()) {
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

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("golly is installed").map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The differences on a file of the collection, unless it is a script or for one of von Neumann's automata.
fn faults_in_collected(file: &Path) -> Option<Vec<String>> {
    let name = file.file_name().unwrap().display().to_string();
    let pattern = match format::read_any(&fs::read(file).unwrap(), &GollyRules).map_err(|error| error.to_string()) {
        _ if name.ends_with(".lua") => return None,
        Err(why) if why.contains("von Neumann's automaton") || why.contains("archive holds no pattern") => return None,
        Err(why) => return Some(vec![format!("{name}: {why}")]),
        Ok(pattern) => pattern,
    };
    if !name.ends_with(".zip") {
        return Some(faults(file, &pattern));
    }
    // bgolly opens no archive.
    let copy = scratch(&format!("{name}.mc"));
    write(&pattern, Format::Macrocell, &copy);
    Some(faults(&copy, &pattern))
}

#[test]
#[ignore = "needs golly"]
fn every_pattern_of_the_collection_runs_as_in_bgolly() {
    let files = files_under(Path::new(COLLECTION));
    let runs: Vec<_> = files.par_iter().filter_map(|file| faults_in_collected(file)).collect();
    assert_eq!(runs.concat(), [""; 0]);
    assert_eq!(runs.len(), RUNNABLE_PATTERNS);
}

/// Runs a soup under each rule, on its grid.
fn soups_run_as_in_bgolly(title: &str, cases: Vec<(Automaton, &str)>) {
    let run = |(seed, (automaton, grid)): (usize, (Automaton, &str))| {
        let states = Dice::new(seed as u64).soup(Rect::new(-20, -20, 40, 40), automaton.states());
        let pattern = Pattern::new(Universe::of_states(states, automaton, grid.parse().unwrap()), Notes::default());
        let file = scratch(&format!("{title}-{seed}.rle"));
        write(&pattern, Format::Rle, &file);
        faults(&file, &pattern)
    };
    assert_eq!(cases.into_par_iter().enumerate().flat_map(run).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs golly"]
fn soups_run_as_in_bgolly_on_every_kind_of_grid() {
    let rules = ["B3/S23", "B34/S34", "B1357/S1357", "B368/S245", "B0123478/S01234678", "B03/S23", "LifeHistory"];
    let cases = rules.iter().flat_map(|rule| GRIDS.map(|grid| (rule.parse().unwrap(), grid)));
    soups_run_as_in_bgolly("grids", cases.collect());
}

#[test]
#[ignore = "needs golly"]
fn random_rules_of_each_family_run_as_in_bgolly() {
    use Family::*;
    let case = |family, seed| {
        let mut dice = Dice::new(seed);
        let grid = dice.pick(&GRIDS[..if family == Range { 3 } else { GRIDS.len() }]);
        (dice.sample(family).automaton(), if seed % 2 == 0 { "" } else { grid })
    };
    let families = [Hensel, Map, OtherLattice, Wolfram, Generations, Range, Table, Tree];
    let mut cases: Vec<_> = families.iter().flat_map(|&family| (0..24).map(move |seed| case(family, seed))).collect();
    cases.push(("MAPaTYAQIeZKeJYnFcjTKjz5Q".parse().unwrap(), ""));
    cases.push(("MAPaTYAQIeZKeJYnFcjTKjz5Q/3".parse().unwrap(), ""));
    soups_run_as_in_bgolly("random", cases);
}

/// Golly 3.3 lacks these, so this runs only where `BGOLLY` names the `bgolly` of Golly 4.3 or later.
#[test]
#[ignore = "needs a recent golly"]
fn super_history_and_hrot_run_as_in_a_recent_bgolly() {
    let histories = (0..24).map(|seed| Dice::new(seed).sample(Family::History).text);
    let marked = histories.chain(["LifeHistory".into(), "AntiLifeHistory".into()]);
    let marked = marked.flat_map(|rule| [rule.replace("History", "Super"), rule]);
    let shapes = ["M", "N", "C", "2", "B", "D", "+", "X", "*", "#", "H", "A", "3", "@a1b2c3d4e5f6"];
    let rules =
        marked.chain(shapes.map(|shape| format!("R3,C{},S1,3-5,B2,4-6,N{shape}", 3 * (shape.as_bytes()[0] % 2))));
    let rules = rules.chain(["R2,C0,S3-9,B0,5-7".into(), "R2,C0,S3-9,20-24,B0-2,5-7".into()]);
    soups_run_as_in_bgolly(
        "recent",
        rules.zip(GRIDS[..3].iter().cycle()).map(|(rule, &grid)| (rule.parse().unwrap(), grid)).collect(),
    );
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

#[test]
#[ignore = "needs golly"]
fn the_collection_s_guns_and_breeders_are_explained() {
    let cases = [
        ("Guns/period-52-glider-gun.rle", "gun of period 52, making 1 × glider"),
        ("Guns/2c5-spaceship-gun-p416.rle", "gun of period 416"),
        ("Puffers/zigzag-wickstretcher.rle", "linear growth"),
        ("Guns/Cordership-gun-p784.rle", "gun of period 1568, making 2 × xq96_"),
        ("Breeders/breeder.lif", "quadratic growth"),
        ("Breeders/spacefiller.rle", "quadratic growth"),
    ];
    for (file, expected) in cases {
        let pattern = format::read(&fs::read(format!("{COLLECTION}/Life/{file}")).unwrap()).unwrap();
        let sentence = terra_life::explain(&pattern.universe, 20_000).finish().unwrap().to_string();
        assert!(sentence.contains(expected), "{file}: {sentence}");
    }
}
