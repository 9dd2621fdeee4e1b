//! The plainest stepper, which the tests hold every fast path to, and random inputs for it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Grid, Rule};

/// One generation, a cell at a time. `outside` gives the cells beyond the edge.
pub(crate) fn step(grid: &Grid, rule: Rule, outside: impl Fn(i32, i32) -> bool) -> Grid {
    let alive = |x, y| if grid.contains(x, y) { grid.get(x, y) } else { outside(x, y) };
    Grid::from_fn(grid.width(), grid.height(), |x, y| {
        let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let neighbours = around.iter().filter(|(dx, dy)| alive(x + dx, y + dy)).count();
        let counts = if alive(x, y) { rule.survival() } else { rule.birth() };
        counts >> neighbours & 1 == 1
    })
}

/// Random cells, at a density that depends on the seed so that every neighbour count turns up.
pub(crate) fn soup(width: u32, height: u32, seed: u64) -> Grid {
    let mut random = Pcg32::seed_from_u64(seed);
    let eighths = 1 + random.next_u32() % 7;
    Grid::from_fn(width, height, |_, _| random.next_u32() % 8 < eighths)
}

pub(crate) fn any_rule() -> impl Strategy<Value = Rule> {
    let random = any::<(u16, u16)>().prop_map(|(birth, survival)| Rule::new(birth, survival));
    prop_oneof![1 => Just(Rule::CONWAY), 3 => random]
}

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
