//! A rule, made ready for the kernel.

use std::sync::Arc;

use super::diagram::Diagram;
use super::logic::{Circuit, Shape};
use super::lookup::Lookup;
use crate::Automaton;
use crate::automaton::{BlockRule, Family, Neighbourhood};

/// How one bit for each cell is stepped.
#[derive(Clone, Debug)]
pub(crate) enum Logic {
    Counting(Circuit),
    Diagram(Box<Diagram>),
}

impl Logic {
    pub(crate) fn new(rule: &BlockRule) -> Self {
        match rule.counts() {
            Some(rule) => Self::Counting(Circuit::new(rule)),
            None => Self::Diagram(Box::new(Diagram::new(rule))),
        }
    }
}

/// How tiles step the bit planes of many states.
#[derive(Clone, Copy)]
pub(super) enum Method {
    /// The logic steps the cells in state 1, and a counter with this many states does the rest.
    Generations(u16),
    /// The logic steps the lowest plane, and the others follow it.
    History(Neighbourhood),
    Lookup,
}

/// A rule as it acts on the cells that differ from the background, in even and in odd generations.
#[derive(Clone)]
pub(crate) struct Program {
    logic: [Logic; 2],
    strobes: bool,
    planes: usize,
    pub(super) many_states: Option<(Method, Arc<Lookup>)>,
}

impl Program {
    /// For any rule but Larger than Life.
    pub(crate) fn new(automaton: &Automaton) -> Self {
        let of_two_states = |block: u16| std::array::from_fn(|place| (block >> (8 - place) & 1) as u8);
        let rule = automaton.block_rule();
        let rule = rule.unwrap_or_else(|| BlockRule::from_fn(|block| automaton.next(of_two_states(block)) == 1));
        let logic = [false, true].map(|odd| match rule.counts() {
            Some(rule) => Logic::Counting(Circuit::new(rule.on_differences(odd))),
            None => Logic::new(&BlockRule::from_fn(|block| rule.next_difference(block, odd))),
        });
        let method = match automaton.0 {
            Family::Generations(_, states) => Method::Generations(states),
            Family::History(rule) => Method::History(rule.neighbourhood()),
            _ => Method::Lookup,
        };
        let many_states = (automaton.states() > 2).then(|| (method, Arc::new(Lookup::new(automaton))));
        Self { logic, strobes: automaton.strobes(), planes: automaton.planes(), many_states }
    }

    /// Whether a step from this generation differs from a step from an even one.
    pub(crate) fn phase(&self, odd: bool) -> bool {
        odd && self.strobes
    }

    pub(crate) fn logic(&self, odd: bool) -> &Logic {
        &self.logic[usize::from(odd)]
    }

    /// The bits that a state takes.
    pub(crate) fn planes(&self) -> usize {
        self.planes
    }

    /// The part of [`Program::weight`] that goes with the rows that are stepped, and not with the cells in them.
    pub(crate) fn weight_of_rows(&self) -> u64 {
        if matches!(self.many_states, Some((Method::Lookup, _))) { 0 } else { self.weight() }
    }

    /// About how many times as long as Life it takes to step a window.
    pub(crate) fn weight(&self) -> u64 {
        const NODES_PER_WEIGHT: usize = 8;
        const LOOKUP_WEIGHT: u64 = 60;
        let logic = match &self.logic[0] {
            Logic::Counting(circuit) if circuit.shape() == Shape::Conway || self.planes == 1 => 1,
            Logic::Counting(_) => 2,
            Logic::Diagram(diagram) => 1 + (diagram.work() / NODES_PER_WEIGHT) as u64,
        };
        match self.many_states {
            None => logic,
            Some((Method::Lookup, _)) => LOOKUP_WEIGHT,
            Some(_) => logic + self.planes as u64,
        }
    }
}
