//! Whether a pattern is still burning out, as a young soup is.
//!
//! Until it has, it does not repeat itself, so HashLife would lose on it. Its cost on tiles also says little about the
//! work ahead.

/// A pattern is cooling if it has less than this share of its cells, or of its cost, from one look to the next.
const CELLS_KEPT: f64 = 0.9;
const RATE_KEPT: f64 = 0.8;

#[derive(Clone, Copy, Default)]
struct Look {
    generations: f64,
    work: f64,
    population: f64,
    rate: f64,
}

/// It looks at the pattern whenever the generations or the work on tiles have doubled.
#[derive(Clone, Copy, Default)]
pub(super) struct Cooling {
    generations: f64,
    work: f64,
    last: Look,
    is_cooling: bool,
}

impl Cooling {
    /// Notes the cells that tiles start from, unless they are going on from an earlier slice.
    pub(super) fn start(&mut self, population: impl FnOnce() -> u64) {
        if self.generations == 0.0 {
            self.last.population = population() as f64;
        }
    }

    /// Notes a slice on tiles, and says whether the pattern is cooling.
    pub(super) fn after(&mut self, generations: f64, work: f64, population: impl FnOnce() -> u64) -> bool {
        self.generations += generations;
        self.work += work;
        if self.generations >= 2.0 * self.last.generations || self.work >= 2.0 * self.last.work {
            let (population, rate) = (population() as f64, work / generations);
            self.is_cooling = population < CELLS_KEPT * self.last.population || rate < RATE_KEPT * self.last.rate;
            self.last = Look { generations: self.generations, work: self.work, population, rate };
        }
        self.is_cooling
    }
}
