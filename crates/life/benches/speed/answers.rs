//! The soup search beside apgsearch, and `identify` beside `run`.

use std::env;
use std::process::Command;

use crate::case::Case;
use crate::case::Input::{self, Collected, Small, Soup};
use crate::{Bench, Result, mark};

const SOUPS: &str = "50000";
const ROOT: &str = "terra_shared_";
/// Beside apgsearch, and for a second thread.
const SEARCH_TARGETS: (f64, f64) = (1.2, 1.8);

const IDENTIFIED: &[(Input, u64)] = &[
    (Small("acorn", "bo$3bo$2o2b3o!", "B3/S23"), 8192),
    (Collected("Life/Guns/period-52-glider-gun.rle"), 40_960),
    (Collected("Life/Guns/Cordership-gun-p784.rle"), 4096),
    (Collected("Life/Puffers/puffer-train.rle"), 40_960),
    (Collected("Life/Breeders/breeder.lif"), 4096),
    (Collected("Life/Breeders/spacefiller.rle"), 4096),
    (Soup(1024, "B3/S23"), 4096),
];

pub fn report_search(bench: &Bench) -> Result<()> {
    let terra = |threads| {
        let mut command = Command::new(&bench.terra);
        command.args(["life", "search", "--root", ROOT, "--soups", SOUPS, "--threads", threads]);
        command
    };
    let mut commands = vec![terra("1"), terra("2")];
    if let Some(apgsearch) = env::var_os("APGSEARCH") {
        // Without these flags it reports to a server, so it gets no network either. It writes a log where it runs.
        let mut command = Command::new("unshare");
        command.args(["-r", "-n", "-w"]).arg(&bench.scratch).arg(apgsearch);
        command.args(["-t", "1", "-v", "0", "-i", "1", "-n", SOUPS, "-s", ROOT]);
        commands.push(command);
    }
    let runs = bench.in_turns(commands)?;
    let (one, gain) = (&runs[0], runs[0].elapsed / runs[1].elapsed);
    println!("\n| {SOUPS} soups of Life, C1 | CPU time | MB | Ratio (target) |\n|---|---|---|---|");
    let mut beside = String::new();
    if let Some(theirs) = runs.get(2) {
        let ratio = theirs.seconds / one.seconds;
        println!("| apgsearch | {:.2} s | {:.0} | |", theirs.seconds, theirs.megabytes);
        beside = format!("{ratio:.2}× apgsearch ({}){}", SEARCH_TARGETS.0, mark(ratio >= SEARCH_TARGETS.0));
    }
    println!("| Terra, one thread | {:.2} s | {:.0} | {beside} |", one.seconds, one.megabytes);
    let beside = format!("{gain:.2}× one thread ({}){}", SEARCH_TARGETS.1, mark(gain >= SEARCH_TARGETS.1));
    println!("| Terra, two threads | {:.2} s | {:.0} | {beside} |", runs[1].seconds, runs[1].megabytes);
    Ok(())
}

pub fn report_identify(bench: &Bench) -> Result<()> {
    println!("\n| Pattern | `run` | `identify` |\n|---|---|---|");
    for &(input, generations) in IDENTIFIED {
        let case = Case { input, generations };
        let file = case.file(bench)?;
        let runs = bench.in_turns(vec![case.terra(bench, "run", &file), case.terra(bench, "identify", &file)])?;
        println!("| {case} | {:.3} s | {:.3} s |", runs[0].seconds, runs[1].seconds);
    }
    Ok(())
}
