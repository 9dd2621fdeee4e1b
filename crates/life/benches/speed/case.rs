//! A pattern and a number of generations, and how each program is called on them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use crate::process::{Measurement, output};
use crate::{Bench, Result};

#[derive(Clone, Copy)]
pub enum Input {
    /// A square of this side, half alive, under this rule.
    Soup(u32, &'static str),
    /// A file of Golly's collection.
    Collected(&'static str),
    /// A name, its cells as RLE, and a rule.
    Small(&'static str, &'static str, &'static str),
}

#[derive(Clone, Copy)]
pub struct Case {
    pub input: Input,
    pub generations: u64,
}

/// bgolly's algorithms.
pub const QUICKLIFE: &str = "QuickLife";
pub const HASHLIFE: &str = "HashLife";
pub const GENERATIONS: &str = "Generations";
pub const LARGER: &str = "Larger than Life";
pub const RULE_FILE: &str = "RuleLoader";

fn golly_folder(name: &str) -> PathBuf {
    Path::new(&env::var_os("GOLLY").unwrap_or("/usr/share/golly".into())).join(name)
}

impl Case {
    /// The file that both programs read. Any but Golly's own is made afresh.
    pub fn file(&self, bench: &Bench) -> Result<PathBuf> {
        let file = bench.scratch.join("case.rle");
        match self.input {
            Input::Collected(name) => return Ok(golly_folder("Patterns").join(name)),
            Input::Small(_, cells, rule) => fs::write(&file, format!("x = 8, y = 8, rule = {rule}\n{cells}\n"))?,
            Input::Soup(side, rule) => {
                let size = format!("{side}x{side}");
                let arguments = ["life", "soup", "--size", &size, "--density", "0.5", "--rule", rule, "-o"];
                output(Command::new(&bench.terra).args(arguments).arg(&file))?;
            }
        }
        Ok(file)
    }

    /// `terra life run` or `identify`.
    pub fn terra(&self, bench: &Bench, subcommand: &str, file: &Path) -> Command {
        let mut command = Command::new(&bench.terra);
        command.args(["life", subcommand, "--json", "--gens", &self.generations.to_string()]).arg(file);
        command
    }

    pub fn run(&self, bench: &Bench, file: &Path, engine: &str, threads: u32) -> Command {
        let mut command = self.terra(bench, "run", file);
        command.args(["--engine", engine, "--threads", &threads.to_string()]);
        command
    }

    /// bgolly at its quickest. On a bounded grid it must go a generation at a time, and would count the cells at each.
    pub fn bgolly(&self, algorithm: &str, file: &Path) -> Command {
        let mut command = self.plain_bgolly(algorithm);
        match self.input {
            Input::Soup(_, rule) | Input::Small(.., rule) if rule.contains(':') => command.args(["-q", "-q"]),
            _ => command.args(["-i", &self.generations.to_string()]),
        };
        command.arg(file);
        command
    }

    fn plain_bgolly(&self, algorithm: &str) -> Command {
        let mut command = Command::new("bgolly");
        command.args(["-a", algorithm, "-M", "4000", "-m", &self.generations.to_string()]);
        command.arg("-s").arg(golly_folder("Rules/"));
        command
    }

    /// Fails unless each of Terra's runs has ended with bgolly's population.
    pub fn check(&self, algorithm: &str, file: &Path, theirs: &Measurement, ours: &[Measurement]) -> Result<()> {
        let expected = match bgolly_population(&theirs.printed) {
            Some(population) => population,
            None => {
                let printed = output(self.plain_bgolly(algorithm).args(["-i", "1"]).arg(file))?;
                bgolly_population(&printed).ok_or("bgolly gave no population")?
            }
        };
        let field = format!("\"population\":\"{expected}\"");
        match ours.iter().find(|run| !run.printed.contains(&field)) {
            Some(wrong) => Err(format!("{self}: bgolly has {expected} cells, but Terra says {}", wrong.printed).into()),
            None => Ok(()),
        }
    }
}

/// The last of bgolly's `generation: population` lines.
fn bgolly_population(printed: &str) -> Option<String> {
    let population = printed.lines().last()?.split_once(": ")?.1.replace(',', "");
    population.bytes().all(|digit| digit.is_ascii_digit()).then_some(population)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.input {
            Input::Soup(side, rule) => write!(f, "{side}² soup, {rule}")?,
            Input::Small(name, _, rule) => write!(f, "{name}, {rule}")?,
            Input::Collected(name) => f.write_str(name.rsplit('/').next().unwrap_or(name))?,
        }
        match self.generations {
            generations @ 0x1_0000.. if generations.is_power_of_two() => write!(f, ", 2^{}", generations.ilog2()),
            generations => write!(f, ", {generations}"),
        }
    }
}
