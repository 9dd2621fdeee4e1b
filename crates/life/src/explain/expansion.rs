//! How the population of a pattern grows, when no more can be said of it.

use std::fmt;

/// Fewer counts than this show nothing.
const LEAST_COUNTS: usize = 12;
/// The counts may stray from a straight line by this share of what it rises.
const MOST_STRAY: f64 = 0.06;
/// How many times as steep the later half is as the earlier, if the growth is linear and if it is quadratic.
const LINEAR: std::ops::Range<f64> = 0.87..1.15;
const QUADRATIC: std::ops::Range<f64> = 1.3..2.6;

/// How a population has grown over the last three quarters of a run. It is an observation, and no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expansion {
    /// By as much in each generation, as a gun's, a puffer's or a wickstretcher's does.
    Linear,
    /// With the square of the time, as a breeder's, a spacefiller's or an explosion's does.
    Quadratic,
}

impl Expansion {
    /// Takes generations and their populations, in order.
    pub(super) fn of(counts: &[(u64, u64)]) -> Option<Self> {
        let end = counts.last()?.0;
        let from = |generation: u64| counts.partition_point(|count| count.0 < generation);
        let (first, middle) = (from(end / 4), from(end / 8 * 5));
        let steepening = slope(&counts[middle..])? / slope(&counts[first..middle])?;
        [(LINEAR, Self::Linear), (QUADRATIC, Self::Quadratic)]
            .into_iter()
            .find_map(|(range, expansion)| range.contains(&steepening).then_some(expansion))
    }
}

/// That of the best straight line, if it rises and the counts keep close to it.
fn slope(counts: &[(u64, u64)]) -> Option<f64> {
    if counts.len() < LEAST_COUNTS {
        return None;
    }
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        counts.iter().map(|&(time, cells)| of(time as f64, cells as f64)).sum::<f64>() / counts.len() as f64
    };
    let (mean_time, mean_cells) = (mean(&|time, _| time), mean(&|_, cells| cells));
    let slope =
        mean(&|time, cells| (time - mean_time) * (cells - mean_cells)) / mean(&|time, _| (time - mean_time).powi(2));
    let stray = mean(&|time, cells| (cells - mean_cells - slope * (time - mean_time)).powi(2)).sqrt();
    let rise = slope * (counts[counts.len() - 1].0 - counts[0].0) as f64;
    (stray < MOST_STRAY * rise).then_some(slope)
}

impl fmt::Display for Expansion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
        })
    }
}
