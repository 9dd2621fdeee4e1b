//! The kernels of the other families on every instruction set, against the rule taken a cell at a time.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::engine::Runner;
use crate::kernel::Isa;
use crate::{BigUint, Engine, Options};

#[test]
fn every_instruction_set_steps_every_kind_of_program() {
    const GENERATIONS: i64 = 5;
    let rules =
        ["B2e3-a/S1c23-k4a", "345/2/4", "2-a3/34q/7", "B2/S34HHistory", "LifeSuper", "B2/S13VSuper", "WireWorld"];
    for (seed, rule) in (0..).zip(rules) {
        let (automaton, mut random) = (rule.parse::<Automaton>().unwrap(), Pcg32::seed_from_u64(seed));
        let area = |reach: i64| (-reach..30 + reach).flat_map(move |y| (-reach..70 + reach).map(move |x| (x, y)));
        let mut state = || (random.next_u32() % 2 * (random.next_u32() % u32::from(automaton.states()))) as u8;
        let start: States = area(0).map(|(x, y)| (x, y, state())).collect();
        let expected = (1..=GENERATIONS).fold(start.clone(), |states, reach| {
            let block = |x, y| std::array::from_fn(|at| states.get(x + at as i64 % 3 - 1, y + at as i64 / 3 - 1));
            area(reach).map(|(x, y)| (x, y, automaton.next(block(x, y)))).collect()
        });
        for (isa, engine) in Isa::all().into_iter().flat_map(|isa| [(isa, Engine::Tiles), (isa, Engine::HashLife)]) {
            let options = Options::default().engine(engine);
            let mut runner = Runner::new(&automaton, Topology::UNBOUNDED, options, isa, &start).unwrap();
            let mut left = BigUint::from(GENERATIONS as u64);
            while left != BigUint::ZERO {
                left -= runner.step(&left, false).unwrap();
            }
            assert_eq!(runner.states(), expected, "{rule} on {engine}, {isa:?}");
        }
    }
}
