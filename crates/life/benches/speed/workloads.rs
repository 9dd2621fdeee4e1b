//! The nine workloads, and how each program is called on them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use self::Input::{Collected, Soup};
use crate::Result;
use crate::process::output;

enum Input {
    /// A square of this side, half alive, under this rule. bgolly is quicker on these with QuickLife.
    Soup(u32, &'static str),
    /// A file of Golly's collection. bgolly is quicker on these with HashLife.
    Collected(&'static str),
}

pub struct Workload {
    input: Input,
    generations: u64,
    /// How many times quicker than bgolly Terra should be, on one thread and on two.
    pub targets: [f64; 2],
}

pub const WORKLOADS: &[Workload] = &[
    Workload { input: Soup(2048, "B3/S23"), generations: 16384, targets: [3.0, 4.5] },
    Workload { input: Soup(2048, "B3/S23:T2048,2048"), generations: 512, targets: [40.0; 2] },
    Workload { input: Soup(1024, "B34/S34"), generations: 4096, targets: [6.0, 9.0] },
    Workload { input: Soup(256, "B1357/S1357"), generations: 2047, targets: [7.0, 10.0] },
    Workload { input: Soup(4096, "B5678/S45678"), generations: 256, targets: [4.0; 2] },
    Workload { input: Collected("Life/Methuselahs/ark2.rle"), generations: 1 << 19, targets: [3.0; 2] },
    Workload { input: Collected("HashLife/metacatacryst.mc"), generations: 1 << 30, targets: [2.0; 2] },
    Workload { input: Collected("HashLife/metapixel-p216-gun.mc.gz"), generations: 1 << 20, targets: [1.5; 2] },
    Workload {
        input: Collected("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
        generations: 1 << 30,
        targets: [2.4; 2],
    },
];

impl Workload {
    /// The file that both programs read. A soup is made afresh.
    pub fn file(&self, terra: &Path, scratch: &Path) -> Result<PathBuf> {
        match self.input {
            Collected(name) => {
                let collection = env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
                Ok(Path::new(&collection).join(name))
            }
            Soup(side, rule) => {
                let (file, size) = (scratch.join("soup.rle"), format!("{side}x{side}"));
                let arguments = ["life", "soup", "--size", &size, "--density", "0.5", "--rule", rule, "-o"];
                output(Command::new(terra).args(arguments).arg(&file))?;
                Ok(file)
            }
        }
    }

    pub fn terra(&self, terra: &Path, file: &Path, threads: u32) -> Command {
        let mut command = Command::new(terra);
        command.args(["life", "run", "--engine", "auto", "--json", "--threads", &threads.to_string()]);
        command.args(["--gens", &self.generations.to_string()]).arg(file);
        command
    }

    /// bgolly at its quickest. On a torus it must go a generation at a time, and would count the cells at each.
    pub fn timed_bgolly(&self, file: &Path) -> Command {
        let is_bounded = matches!(self.input, Soup(_, rule) if rule.contains(':'));
        self.bgolly_with(
            if is_bounded { ["-q".into(), "-q".into()] } else { ["-i".into(), self.generations.to_string()] },
            file,
        )
    }

    /// bgolly, printing the population of every generation.
    pub fn bgolly(&self, file: &Path) -> Command {
        self.bgolly_with(["-i".into(), "1".into()], file)
    }

    fn bgolly_with(&self, flags: [String; 2], file: &Path) -> Command {
        let algorithm = if matches!(self.input, Soup(..)) { "QuickLife" } else { "HashLife" };
        let mut command = Command::new("bgolly");
        command.args(["-a", algorithm, "-M", "4000", "-m", &self.generations.to_string()]).args(flags).arg(file);
        command
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.input {
            Soup(side, rule) => write!(f, "{side}² soup, {rule}, {}", self.generations),
            Collected(name) => write!(f, "{}, 2^{}", name.rsplit('/').next().unwrap_or(name), self.generations.ilog2()),
        }
    }
}
