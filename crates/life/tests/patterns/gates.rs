//! The logic gates, by stepping their cells.

use terra_life::library::{Circuit, Gate};
use terra_life::{Universe, identify};

/// Long enough for a change to pass from any shutter to the lamp.
const SETTLING: u32 = 540;
const PERIOD: u32 = 30;

fn truth_table(gate: Gate) -> Vec<(Vec<bool>, bool)> {
    let pairs = [[false, false], [false, true], [true, false], [true, true]];
    match gate {
        Gate::Not => vec![(vec![false], true), (vec![true], false)],
        Gate::And => pairs.map(|[a, b]| (vec![a, b], a && b)).into(),
        _ => pairs.map(|[a, b]| (vec![a, b], a || b)).into(),
    }
}

fn switch(circuit: &Circuit, universe: &mut Universe, inputs: &[bool]) {
    inputs.iter().enumerate().for_each(|(input, &on)| circuit.set_input(universe, input, on));
}

#[test]
fn every_row_of_every_truth_table_holds_steadily() {
    for circuit in Gate::ALL.iter().map(|&gate| Circuit::new(gate)) {
        for (inputs, output) in truth_table(circuit.gate()) {
            assert_eq!(circuit.gate().expected(&inputs), output);
            let mut universe = circuit.pattern().universe;
            switch(&circuit, &mut universe, &inputs);
            universe.advance(SETTLING).unwrap();
            for _ in 0..PERIOD {
                universe.advance(1u32).unwrap();
                let read: Vec<_> = (0..inputs.len()).map(|input| circuit.input(&universe, input)).collect();
                assert_eq!((&read, circuit.output(&universe)), (&inputs, output), "{:?}", circuit.gate());
            }
            let identity = identify(&universe, PERIOD.into()).unwrap();
            assert_eq!((identity.period, identity.after), (Some(PERIOD.into()), 0), "no glider may escape");
        }
    }
}

#[test]
fn switching_at_any_generation_leaves_no_debris() {
    for circuit in Gate::ALL.iter().map(|&gate| Circuit::new(gate)) {
        let table = truth_table(circuit.gate());
        let mut universe = circuit.pattern().universe;
        // 31 steps go through the gun's phases one by one, and each phase meets each row in turn.
        for turn in 0..PERIOD as usize * 4 {
            let inputs = &table[(turn + turn / PERIOD as usize) % table.len()].0;
            switch(&circuit, &mut universe, inputs);
            assert_eq!(circuit.input(&universe, 0), inputs[0]);
            universe.advance(if turn % 7 == 0 { 1 } else { PERIOD + 1 }).unwrap();
        }
        let mut fresh = circuit.pattern().universe;
        for universe in [&mut universe, &mut fresh] {
            switch(&circuit, universe, &table[1].0);
        }
        universe.advance(SETTLING).unwrap();
        fresh.advance(universe.generation().clone()).unwrap();
        assert_eq!(universe.cells(), fresh.cells(), "{:?}", circuit.gate());
    }
}

#[test]
fn a_gate_is_recognised_in_every_phase_but_not_by_its_name_alone() {
    for &gate in Gate::ALL {
        let mut pattern = Circuit::new(gate).pattern();
        for _ in 0..30 {
            pattern.universe.advance(31u8).unwrap();
            assert_eq!(Circuit::recognise(&pattern).map(|circuit| circuit.gate()), Some(gate));
        }
        pattern.universe.set_cells(pattern.universe.cells().translated(1, 0));
        assert!(Circuit::recognise(&pattern).is_none());
    }
}
