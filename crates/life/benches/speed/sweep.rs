//! Ordinary work of many kinds. `auto` should never be slower than bgolly, nor take twice as long as the better engine.

use crate::case::Input::{self, Collected, Small, Soup};
use crate::case::{Case, GENERATIONS, HASHLIFE, LARGER, QUICKLIFE, RULE_FILE};
use crate::process::finishes_within;
use crate::{Bench, Result, mark};

/// The rows that are printed of each ranking.
const WORST: usize = 5;
/// A rival is dropped if it takes this many times as long as `auto`, and this many seconds more.
const HOPELESS: (f64, f64) = (3.0, 0.1);

const GLIDER: &str = "bo$2bo$3o!";
const LWSS: &str = "bo2bo$o$o3bo$4o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const ACORN: &str = "bo$3bo$2o2b3o!";
const BOTH: &[&str] = &[QUICKLIFE, HASHLIFE];

/// The input, the generations, and the algorithms of bgolly that are worth trying.
const CASES: &[(Input, u64, &[&str])] = &[
    (Collected("Life/Guns/2c5-spaceship-gun-p690.rle"), 100_000, BOTH),
    (Collected("Life/Guns/Cordership-gun-p784.rle"), 20_000, BOTH),
    (Collected("Life/Guns/period-52-glider-gun.rle"), 1_000_000, BOTH),
    (Collected("Life/Guns/golly-ticker.rle"), 50_000, BOTH),
    (Collected("Life/Breeders/breeder.lif"), 50_000, BOTH),
    (Collected("Life/Breeders/switch-engine-breeder.rle"), 30_000, BOTH),
    (Collected("Life/Breeders/spacefiller.rle"), 10_000, BOTH),
    (Collected("Life/Puffers/puffer-train.rle"), 100_000, BOTH),
    (Collected("Life/Puffers/line-puffer-unstable.rle"), 10_000, BOTH),
    (Collected("Life/Rakes/spider-rake.rle"), 50_000, BOTH),
    (Collected("Life/Miscellaneous/twinprimes.rle"), 50_000, BOTH),
    (Collected("Life/Methuselahs/lidka-predecessor.rle"), 30_000, BOTH),
    (Soup(32, "B3/S23"), 1_000_000, BOTH),
    (Soup(128, "B3/S23"), 1_000_000, BOTH),
    (Soup(512, "B3/S23"), 200_000, BOTH),
    (Soup(256, "B36/S23"), 100_000, BOTH),
    (Soup(64, "B2/S"), 1500, BOTH),
    (Soup(512, "B3678/S34678"), 10_000, BOTH),
    (Small("glider", GLIDER, "B3/S23:T2560,1440"), 300_000, &[QUICKLIFE]),
    (Small("glider", GLIDER, "B3/S23:T1920,1080"), 300_000, &[QUICKLIFE]),
    (Small("glider", GLIDER, "B3/S23:T301,200"), 300_000, &[QUICKLIFE]),
    (Small("glider", GLIDER, "B3/S23:K800*,600"), 300_000, &[QUICKLIFE]),
    (Small("lightweight spaceship", LWSS, "B3/S23:T0,500"), 200_000, &[QUICKLIFE]),
    (Small("R-pentomino", R_PENTOMINO, "B3/S23:P20000,20000"), 200_000, &[QUICKLIFE]),
    (Small("R-pentomino", R_PENTOMINO, "B3/S23:P300,300"), 100_000, &[QUICKLIFE]),
    (Small("acorn", ACORN, "B3/S23:P2000,1000"), 50_000, &[QUICKLIFE]),
    (Small("acorn", ACORN, "B3/S23:T1000,1000"), 50_000, &[QUICKLIFE]),
    (Small("acorn", ACORN, "B3/S23:T5000,4000"), 50_000, &[QUICKLIFE]),
    (Small("acorn", ACORN, "B3/S23:C900,700"), 50_000, &[QUICKLIFE]),
    (Soup(512, "B3/S23:P512,512"), 5000, &[QUICKLIFE]),
    (Soup(512, "B3/S23:T512,512"), 10_000, &[QUICKLIFE]),
    (Soup(256, "B2-a/S12"), 50_000, BOTH),
    (Soup(512, "B2/S34H"), 20_000, BOTH),
    (Collected("Non-Totalistic/Sierpinski-builder.rle"), 100_000, BOTH),
    (Collected("Non-Totalistic/horiship-guns.rle"), 20_000, BOTH),
    (Soup(128, "12/34/3"), 20_000, &[GENERATIONS]),
    (Soup(200, "345/2/4:T200,200"), 1000, &[GENERATIONS]),
    (Soup(200, "/2/3:P200,200"), 1000, &[GENERATIONS]),
    (Collected("Generations/Sawfish.rle"), 5000, &[GENERATIONS]),
    (Collected("Larger-than-Life/BugGun.rle"), 2000, &[LARGER]),
    (Collected("Larger-than-Life/R100-NN-bug.rle"), 100, &[LARGER]),
    (Soup(300, "R4,C0,M1,S41..81,B41..81,NM:T300,300"), 1000, &[LARGER]),
    (Collected("Loops/Langtons-Loops.rle"), 2400, &[RULE_FILE]),
    (Collected("Loops/Langtons-Loops.rle"), 5000, &[RULE_FILE]),
    (Collected("Loops/Byl-Loop.rle"), 2000, &[RULE_FILE]),
    (Collected("WireWorld/primes.mc"), 10_000, &[RULE_FILE]),
];

struct Row {
    case: Case,
    auto: f64,
    /// The times of bgolly and of the better engine, over `auto`'s. They are infinite if those were hopeless.
    ratios: [f64; 2],
}

pub fn report(bench: &Bench) -> Result<()> {
    let mut rows = Vec::new();
    for &(input, generations, algorithms) in CASES {
        let row = compare(bench, Case { input, generations }, algorithms)?;
        eprintln!("{}: {:.3} s, {:.2?}", row.case, row.auto, row.ratios);
        rows.push(row);
    }
    for (index, (rival, target)) in [("bgolly", 1.0), ("the better engine", 0.5)].into_iter().enumerate() {
        rows.sort_by(|a, b| a.ratios[index].total_cmp(&b.ratios[index]));
        println!("\n| The worst of {} beside {rival} | `auto` | Ratio (target {target}) |\n|---|---|---|", rows.len());
        for Row { case, auto, ratios } in &rows[..WORST] {
            println!("| {case} | {auto:.3} s | {:.2}×{} |", ratios[index], mark(ratios[index] >= target));
        }
    }
    Ok(())
}

fn compare(bench: &Bench, case: Case, algorithms: &[&str]) -> Result<Row> {
    let file = case.file(bench)?;
    let auto = || case.run(bench, &file, "auto", 1);
    let limit = bench.in_turns(vec![auto()])?[0].elapsed * HOPELESS.0 + HOPELESS.1;
    let mut commands = vec![auto()];
    for engine in ["tiles", "hashlife"] {
        let command = case.run(bench, &file, engine, 1);
        if finishes_within(&command, limit)? {
            commands.push(command);
        }
    }
    let (ours, mut tried) = (commands.len(), Vec::new());
    for algorithm in algorithms {
        let command = case.bgolly(algorithm, &file);
        if finishes_within(&command, limit)? {
            commands.push(command);
            tried.push(algorithm);
        }
    }
    let runs = bench.in_turns(commands)?;
    if let Some(algorithm) = tried.first() {
        case.check(algorithm, &file, &runs[ours], &runs[..ours])?;
    }
    let best =
        [&runs[ours..], &runs[1..ours]].map(|runs| runs.iter().map(|run| run.seconds).fold(f64::INFINITY, f64::min));
    Ok(Row { case, auto: runs[0].seconds, ratios: best.map(|seconds| seconds / runs[0].seconds) })
}
