//! What a second thread gains, by the clock.

use crate::case::Case;
use crate::case::Input::{self, Collected, Soup};
use crate::{Bench, Result, mark};

/// The input, the generations, the engine, and how many times quicker two threads should be than one.
const CASES: &[(Input, u64, &str, f64)] = &[
    (Soup(2048, "B3/S23"), 16384, "auto", 1.6),
    (Soup(2048, "B3/S23:T2048,2048"), 512, "auto", 1.6),
    (Soup(2048, "B3/S23:T2048,2048"), 8192, "auto", 1.6),
    (Soup(256, "B1357/S1357"), 2047, "auto", 1.6),
    (Soup(256, "B1357/S1357"), 2047, "tiles", 1.6),
    (Soup(1024, "B34/S34"), 4096, "auto", 1.6),
    (Collected("HashLife/metacatacryst.mc"), 1 << 44, "hashlife", 1.4),
];

pub fn report(bench: &Bench) -> Result<()> {
    println!("\n| Workload | Engine | One thread | Two | Gain (target) |\n|---|---|---|---|---|");
    for &(input, generations, engine, target) in CASES {
        let case = Case { input, generations };
        let file = case.file(bench)?;
        let runs = bench.in_turns(vec![case.run(bench, &file, engine, 1), case.run(bench, &file, engine, 2)])?;
        if runs[0].printed != runs[1].printed {
            return Err(format!("{case}: one thread says {}, but two say {}", runs[0].printed, runs[1].printed).into());
        }
        let (one, two) = (runs[0].elapsed, runs[1].elapsed);
        let gain = one / two;
        println!("| {case} | `{engine}` | {one:.3} s | {two:.3} s | {gain:.2}× ({target}){} |", mark(gain >= target));
    }
    Ok(())
}
