//! A table of measures, each against its target.

use std::ops::{Range, RangeInclusive};
use std::process::ExitCode;

pub fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

pub struct Table {
    pub seeds: Range<u64>,
    misses: u32,
}

impl Table {
    /// Reads `[GAMES] [FIRST_SEED]` from the command line, and prints the heading.
    pub fn begin(usual_first: u64) -> Self {
        let argument =
            |index, usual| std::env::args().nth(index).map_or(usual, |text| text.parse().expect("a whole number"));
        let (count, first): (u64, u64) = (argument(1, 200), argument(2, usual_first));
        println!("| Seeds {first} to {} | Measured | Target |\n|---|---|---|", first + count - 1);
        Self { seeds: first..first + count, misses: 0 }
    }

    /// The first quarter of the seeds.
    pub fn few_seeds(&self) -> Range<u64> {
        self.seeds.start..self.seeds.start + (self.seeds.end - self.seeds.start).div_ceil(4)
    }

    pub fn row(&mut self, measure: &str, value: f64, target: RangeInclusive<u64>) {
        let holds = (*target.start() as f64..=*target.end() as f64).contains(&value);
        self.misses += u32::from(!holds);
        let target = match target.into_inner() {
            (0, most) => format!("≤ {most}"),
            (least, 100 | u64::MAX) => format!("≥ {least}"),
            (least, most) => format!("{least}–{most}"),
        };
        println!("| {measure} | {value:.1} | {target}{} |", if holds { "" } else { " **missed**" });
    }

    pub fn end(self) -> ExitCode {
        ExitCode::from(u8::from(self.misses > 0))
    }
}
