//! The numbered workloads, each with a target beside bgolly.

use crate::case::Input::{self, Collected, Soup};
use crate::case::{Case, GENERATIONS, HASHLIFE, LARGER, QUICKLIFE, RULE_FILE};
use crate::{Bench, Result, mark};

/// Terra may use this many times bgolly's memory, and this many megabytes more.
const MEMORY_TARGET: (f64, f64) = (1.5, 30.0);

/// The input, the generations, bgolly's best algorithm, and how many times quicker Terra should be on one thread.
const WORKLOADS: &[(Input, u64, &str, f64)] = &[
    (Soup(2048, "B3/S23"), 16384, QUICKLIFE, 6.0),
    (Soup(2048, "B3/S23:T2048,2048"), 512, QUICKLIFE, 40.0),
    (Soup(1024, "B34/S34"), 4096, QUICKLIFE, 6.0),
    (Soup(256, "B1357/S1357"), 2047, QUICKLIFE, 7.0),
    (Soup(4096, "B5678/S45678"), 256, QUICKLIFE, 4.0),
    (Collected("Life/Methuselahs/ark2.rle"), 1 << 19, HASHLIFE, 3.0),
    (Collected("HashLife/metacatacryst.mc"), 1 << 30, HASHLIFE, 2.0),
    (Collected("HashLife/metapixel-p216-gun.mc.gz"), 1 << 20, HASHLIFE, 1.5),
    (Collected("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 30, HASHLIFE, 2.4),
    (Soup(2048, "B3/S2-i34q"), 8192, QUICKLIFE, 2.0),
    (Soup(512, "B2e3-a/S1c23-k4a"), 4096, QUICKLIFE, 4.0),
    (Soup(256, "/2/3"), 1024, GENERATIONS, 30.0),
    (Soup(256, "345/2/4"), 1024, GENERATIONS, 15.0),
    (Soup(1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024"), 1000, LARGER, 6.0),
    (Collected("WireWorld/primes.mc"), 1 << 20, RULE_FILE, 2.0),
    (Collected("Loops/Evoloop.rle"), 1 << 13, RULE_FILE, 2.0),
];

pub fn report(bench: &Bench) -> Result<()> {
    let is_chosen = |number: &usize| bench.is_chosen("workloads") || bench.is_chosen(&number.to_string());
    let chosen: Vec<_> = (1..=WORKLOADS.len()).filter(is_chosen).collect();
    if !chosen.is_empty() {
        println!(
            "\n| # | Workload | bgolly | Terra | Ratio (target) | Gain from a second thread | MB, bgolly / Terra |"
        );
        println!("|---|---|---|---|---|---|---|");
    }
    for number in chosen {
        let (input, generations, algorithm, target) = WORKLOADS[number - 1];
        let case = Case { input, generations };
        let file = case.file(bench)?;
        let runs = bench.in_turns(vec![
            case.bgolly(algorithm, &file),
            case.run(bench, &file, "auto", 1),
            case.run(bench, &file, "auto", 2),
        ])?;
        let (theirs, one, two) = (&runs[0], &runs[1], &runs[2]);
        case.check(algorithm, &file, theirs, &runs[1..])?;
        let ratio = theirs.seconds / one.seconds;
        let megabytes = one.megabytes.max(two.megabytes);
        let most_megabytes = theirs.megabytes * MEMORY_TARGET.0 + MEMORY_TARGET.1;
        let speed =
            format!("{:.2} s | {:.3} s | {ratio:.1}× ({target}){}", theirs.seconds, one.seconds, mark(ratio >= target));
        let memory = format!("{:.0} / {megabytes:.0}{}", theirs.megabytes, mark(megabytes <= most_megabytes));
        println!("| {number} | {case} | {speed} | {:.1}× | {memory} |", one.elapsed / two.elapsed);
    }
    Ok(())
}
